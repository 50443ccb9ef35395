//! Rewrites a work-item's ids in terms of its lane and its vector's position in the group.
//!
//! The uniformity analysis then needs no special knowledge of ids: their shapes follow from the
//! arithmetic.

use plinth_llvm::{Builder, Module, Site, Value};

use super::Error;
use super::layout::{Layout, Mapping};
use crate::intrinsic::{Index, Intrinsic, KERNEL};

/// `void ()`: a yield point, at which the vector may be suspended so that the next one can run.
pub const YIELD: &str = "plinth.vector.yield";

pub fn yield_to_next(b: &Builder<'_>) {
    b.call(b.module.declare(YIELD, b.module.void().function(&[])), &[]);
}

/// The vectoriser's own intrinsics, all `i64 ()`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum VectorIndex {
    /// The work-item's lane in its vector.
    Lane,
    /// Where the vector starts in its row (axis 0), and which row that is (axes 1 and 2).
    Offset(usize),
    RowLength,
    /// The vector's number within its group, which is also its sub-group's id.
    Number,
}

const NAMES: [(VectorIndex, &str); 6] = [
    (VectorIndex::Number, "plinth.vector.number"),
    (VectorIndex::Lane, "plinth.vector.lane"),
    (VectorIndex::Offset(0), "plinth.vector.x"),
    (VectorIndex::Offset(1), "plinth.vector.y"),
    (VectorIndex::Offset(2), "plinth.vector.z"),
    (VectorIndex::RowLength, "plinth.vector.row_length"),
];

impl VectorIndex {
    pub fn declared_by(function: Value<'_>) -> Option<Self> {
        let name = function.name();
        NAMES.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    pub fn call<'m>(self, b: &Builder<'m>) -> Value<'m> {
        let name = NAMES.iter().find(|entry| entry.0 == self).expect("there are three axes").1;
        let function = b.module.declare(name, b.module.int(64).function(&[]));
        for attribute in ["memory", "nounwind", "willreturn", "speculatable"] {
            function.add_attribute(Site::Function, attribute, 0);
        }
        b.call(function, &[])
    }
}

/// The work-item's lane. With a width of 1 it is the constant 0, so the code stays scalar.
pub fn lane<'m>(b: &Builder<'m>, layout: &Layout) -> Value<'m> {
    if layout.width == 1 { b.module.i64(0) } else { VectorIndex::Lane.call(b) }
}

pub fn run(module: &Module, layout: &Layout) -> Result<(), Error> {
    let kernel = module.function(KERNEL).ok_or(Error::NoKernel)?;
    let b = module.builder();
    for (intrinsic, call) in Intrinsic::calls(module) {
        let ids = Ids { b: b.at_start(kernel.entry()), layout };
        let value = match intrinsic {
            Intrinsic::Index(Index::GlobalId, axis) => ids.global(axis),
            Intrinsic::Index(Index::GlobalSize, axis) => {
                b.mul(ids.launch(Index::GroupCount, axis), ids.size(axis))
            }
            Intrinsic::Index(Index::LocalId | Index::GroupId, _)
                if layout.mapping == Mapping::Fused =>
            {
                return Err(Error::NeedsGroupSize);
            }
            Intrinsic::Index(Index::LocalId, axis) => ids.local(axis),
            Intrinsic::SubGroupLane => {
                b.resize(VectorIndex::Lane.call(&b), call.ty(), false).set_no_wrap(true, true)
            }
            Intrinsic::SubGroupId => b.resize(VectorIndex::Number.call(&b), call.ty(), false),
            _ => continue,
        };
        let name = call.name();
        module.replace(call, value);
        value.named(&name);
    }
    Ok(())
}

struct Ids<'a, 'm> {
    b: &'a Builder<'m>,
    layout: &'a Layout,
}

impl<'m> Ids<'_, 'm> {
    fn launch(&self, index: Index, axis: usize) -> Value<'m> {
        Intrinsic::Index(index, axis).call(self.b, &[])
    }

    fn size(&self, axis: usize) -> Value<'m> {
        match self.layout.variant.group_size() {
            Some(size) => self.b.module.i64(size[axis].into()),
            None => self.launch(Index::GroupSize, axis),
        }
    }

    fn local(&self, axis: usize) -> Value<'m> {
        let (b, size) = (self.b, self.layout.variant.group_size());
        let in_row =
            || b.add(VectorIndex::Offset(0).call(b), lane(b, self.layout)).set_no_wrap(true, true);
        let size = match size {
            Some(size) if size[axis] == 1 => return b.module.i64(0),
            Some(size) if self.layout.mapping == Mapping::Linear => size,
            _ => return if axis == 0 { in_row() } else { VectorIndex::Offset(axis).call(b) },
        };
        // Vectors divide 32 bits faster. Shifts of the whole id are what `instcombine` can merge.
        let ty = b.module.int(if size.iter().all(|it| it.is_power_of_two()) { 64 } else { 32 });
        let mut id = b.resize(in_row(), ty, false).set_no_wrap(true, true);
        let (before, own, after) = (
            size[..axis].iter().product::<u32>(),
            size[axis],
            size[axis + 1..].iter().product::<u32>(),
        );
        id = match before {
            1 => id,
            _ if before.is_power_of_two() => b.lshr(id, ty.int(before.ilog2().into())),
            _ => b.udiv(id, ty.int(before.into())),
        };
        id = match after {
            1 => id,
            _ if own.is_power_of_two() => b.and(id, ty.int(i64::from(own) - 1)),
            _ => b.urem(id, ty.int(own.into())),
        };
        b.resize(id, b.module.int(64), true)
    }

    fn global(&self, axis: usize) -> Value<'m> {
        let (b, layout) = (self.b, self.layout);
        let mut first =
            b.mul(self.launch(Index::GroupId, axis), self.size(axis)).set_no_wrap(true, true);
        if axis == 0 && layout.mapping == Mapping::Fused && !layout.has_partial_vectors() {
            // This mask does not change the value. It tells the analysis that vectors are aligned.
            first = b.and(first, b.module.i64(-(layout.width as i64)));
        }
        let id = b.add(first, self.local(axis)).set_no_wrap(true, true);
        if layout.variant.plain_ids {
            id
        } else {
            b.add(id, self.launch(Index::GlobalOffset, axis))
        }
    }
}
