//! The group sizes that a kernel may have, and the one that suits a launch.

use super::Kernel;
use crate::device::Usage;
use crate::{Result, ensure};

/// Large enough to hide a group's set-up, small enough to fill a multiprocessor with several.
const PREFERRED_GROUP_SIZE: u32 = 256;

impl Kernel {
    /// The most work-items that one of its groups can have.
    pub fn max_group_size(&self) -> u32 {
        self.limits().max_group_size
    }

    /// Sets the group size of later launches.
    pub fn set_group_size(&self, size: [u32; 3]) -> Result<()> {
        self.check_group_size(size)?;
        self.state.lock().group_size = size;
        Ok(())
    }

    #[inline]
    pub(super) fn check_group_size(&self, size: [u32; 3]) -> Result<()> {
        let (info, limits) = (self.info(), self.limits());
        let (name, extent, most) = (&info.name, limits.max_group_extent, limits.max_group_size);
        ensure!(
            (0..3).all(|axis| (1..=extent[axis]).contains(&size[axis]))
                && size.iter().map(|&length| u64::from(length)).product::<u64>() <= most.into(),
            InvalidGroupSize,
            "a group of {size:?} for kernel `{name}` is not 1 to {most} work-items within {extent:?}"
        );
        if let Some(required) = info.required_group_size {
            ensure!(
                size == required,
                InvalidGroupSize,
                "kernel `{name}` requires groups of {required:?}, not {size:?}"
            );
        }
        Ok(())
    }

    /// A group size that divides `global` along each axis.
    pub fn suggest_group_size(&self, global: [u32; 3]) -> Result<[u32; 3]> {
        ensure!(!global.contains(&0), InvalidGlobalWidth, "a global size of {global:?} is empty");
        if let Some(required) = self.info().required_group_size {
            return Ok(required);
        }
        let room = self.max_group_size().min(PREFERRED_GROUP_SIZE);
        Ok(suggest(global, self.limits().max_group_extent, room, self.sub_group_size()))
    }

    /// What its code for groups of the present size is like, if the device can tell.
    pub fn usage(&self) -> Result<Option<Usage>> {
        let size = self.state.lock().group_size;
        self.check_group_size(size)?;
        self.module.executable().code.usage(self.index, size)
    }

    /// How many of its groups, as they are set now, a cooperative launch can have.
    pub fn max_cooperative_groups(&self) -> Result<u32> {
        let size = self.state.lock().group_size;
        // One that the module requires has not been through `set_group_size`.
        self.check_group_size(size)?;
        let group_size = size.iter().product();
        let dynamic = self.local_bytes() - self.info().static_local_bytes;
        self.check_local_bytes(dynamic)?;
        self.module.executable().code.max_cooperative_groups(self.index, group_size, dynamic as u32)
    }
}

/// Fills x first, since neighbours along x share a vector, and there prefers whole sub-groups.
fn suggest(global: [u32; 3], extent: [u32; 3], mut room: u32, sub_group: u32) -> [u32; 3] {
    std::array::from_fn(|axis| {
        let divisors =
            (1..=room.min(extent[axis])).filter(|&size| global[axis].is_multiple_of(size));
        let whole = |size: u32| axis == 0 && size.is_multiple_of(sub_group);
        let size = divisors.max_by_key(|&size| (whole(size), size)).unwrap_or(1);
        room /= size;
        size
    })
}

#[cfg(test)]
mod tests {
    use super::suggest;

    #[test]
    fn suggestions_divide_the_range_into_whole_sub_groups_where_they_can() {
        let of = |global| suggest(global, [1024, 1024, 64], 256, 16);
        assert_eq!(of([1 << 20, 1, 1]), [256, 1, 1]);
        assert_eq!(of([1_000_000, 1, 1]), [160, 1, 1]);
        assert_eq!(of([1009, 1, 1]), [1, 1, 1]);
        assert_eq!(of([8, 100, 3]), [8, 25, 1]);
        assert_eq!(of([1, 1, 4096]), [1, 1, 64]);
    }
}
