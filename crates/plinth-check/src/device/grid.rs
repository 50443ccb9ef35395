//! The groups of a launch. An OpenCL range that has smaller groups at its edges comes to the device in
//! several parts, and its groups are numbered through all of them.

use plinth_compiler::instrument::abi::ITEM_BITS;
use plinth_core::device::Shape;
use plinth_finding::WorkItem;
use plinth_spirv::WholeRange;

#[derive(Default)]
pub struct Grid {
    /// Those that have begun.
    parts: Vec<Part>,
    /// How many there are in the whole launch.
    pub groups: u64,
    pub items: u64,
}

struct Part {
    shape: Shape,
    /// The number and the id of its first group.
    first_number: u64,
    first_id: [u64; 3],
}

fn product<T: Into<u64>>(sizes: [T; 3]) -> u64 {
    sizes.into_iter().map(Into::into).fold(1, u64::saturating_mul)
}

impl Grid {
    /// Adds the part that runs next, and gives the number of its first group.
    pub fn begin(&mut self, shape: Shape, whole: Option<WholeRange>) -> u64 {
        let first_number = self.begun_groups();
        let first_id = whole.map_or([0; 3], |it| it.first_group);
        self.groups = whole.map_or(product(shape.group_count), |it| product(it.group_count));
        self.items = whole
            .map_or(self.groups.saturating_mul(product(shape.group_size)), |it| product(it.size));
        self.parts.push(Part { shape, first_number, first_id });
        first_number
    }

    fn begun_groups(&self) -> u64 {
        self.parts
            .last()
            .map_or(0, |it| it.first_number.saturating_add(product(it.shape.group_count)))
    }

    pub fn has_more_parts(&self) -> bool {
        self.begun_groups() < self.groups
    }

    /// The work-items in a group of the part that is running.
    pub fn group_items(&self) -> u64 {
        self.parts.last().map_or(1, |it| product(it.shape.group_size))
    }

    /// The ids of a work-item, which instrumented code knows by a number.
    pub fn work_item(&self, item: u64) -> WorkItem {
        let (group, local) = (item >> ITEM_BITS, item % (1 << ITEM_BITS));
        let part = self.parts.iter().rfind(|it| it.first_number <= group);
        let Part { shape, first_number, first_id } = part.expect("the first part starts at 0");
        let split = |linear: u64, sizes: [u32; 3]| {
            let [width, height, _] = sizes.map(u64::from);
            [linear % width, linear / width % height, linear / width / height]
        };
        let (group_id, local_id) =
            (split(group - first_number, shape.group_count), split(local, shape.group_size));
        let global = |axis: usize| {
            let first = group_id[axis] * u64::from(shape.group_size[axis]);
            shape.global_offset[axis].wrapping_add(first + local_id[axis])
        };
        let group_id = [0, 1, 2].map(|axis| first_id[axis] + group_id[axis]);
        WorkItem { global_id: [0, 1, 2].map(global), group_id, local_id }
    }
}
