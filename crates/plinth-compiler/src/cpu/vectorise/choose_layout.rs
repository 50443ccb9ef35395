//! Chooses a kernel's [`Layout`], from its variant and the operations that it uses.

use plinth_llvm::{Module, TypeKind, Value};

use super::layout::{Gathers, Layout, Mapping};
use super::variant::{Groups, SHORT_ROW_WIDTH};
use super::{Error, Options, interchange, shapes, width};
use crate::analysis::{Cfg, Spins, may_spin};
use crate::intrinsic::{Intrinsic, KERNEL, space};

/// Rows shorter than this are packed several to a vector.
const SHORTEST_ROW: usize = 8;

/// AMD's gathers are microcoded, and were slow before Zen 3, which brought VAES. Intel's were slowed
/// down against Downfall on all the cores that came before AVX-VNNI.
fn gathers() -> Gathers {
    match is_x86_feature_detected!("sse4a") {
        true if is_x86_feature_detected!("vaes") => Gathers::FastUnderMask,
        false if is_x86_feature_detected!("avxvnni") => Gathers::Fast,
        _ => Gathers::Slow,
    }
}

fn is_local(pointer: Value<'_>) -> bool {
    pointer.ty().kind() == TypeKind::Pointer(space::LOCAL)
}

impl Layout {
    /// Chooses the layout for the module's kernel, and may interchange its axes. If `lock_step` is
    /// set, no sub-group is split across two vectors.
    pub fn choose(module: &Module, options: &Options, lock_step: bool) -> Result<Self, Error> {
        let intrinsics: Vec<_> = Intrinsic::calls(module).into_iter().map(|call| call.0).collect();
        let has_local_memory =
            intrinsics.contains(&Intrinsic::LocalBase) || module.globals().any(is_local);
        let has_barriers = intrinsics.contains(&Intrinsic::Barrier);
        let kernel = module.function(KERNEL).ok_or(Error::NoKernel)?;
        let has_spins =
            may_spin(module) && !Spins::new(module, &Cfg::new(kernel)?).loops.is_empty();
        // A kernel that spins needs whole sub-groups too, since one lane may wait on its
        // sub-group's behalf for another sub-group.
        let sub_groups = has_spins || intrinsics.iter().any(|i| i.involves_sub_groups());
        let least = if lock_step { options.sub_group_size as usize } else { 1 };
        let trial = options.variant.trial_lanes();
        let interchanged = matches!(options.variant.groups, Groups::Fused { tall: true, .. })
            && !lock_step
            && interchange::run(module, trial)?;
        let analysis = shapes::analyse(module, trial)?;
        let preferred = width::preferred(&analysis, options.isa).max(least);

        let (mapping, width) = match options.variant.groups {
            Groups::Fused { .. } if sub_groups || has_local_memory => {
                return Err(Error::NeedsGroupSize);
            }
            Groups::Fused { short_rows, .. } if short_rows || interchanged => {
                (Mapping::Fused, preferred.min(SHORT_ROW_WIDTH).max(least))
            }
            Groups::Fused { .. } => (Mapping::Fused, preferred),
            Groups::Sized(size) => {
                let (row, items) = (size[0] as usize, size.iter().product::<u32>() as usize);
                let dividing = preferred.min(1 << row.trailing_zeros());
                let width = match () {
                    _ if sub_groups => options.sub_group_size as usize,
                    _ if preferred == 1 => 1,
                    _ if lock_step && row < items && row % least != 0 => {
                        least.min(items.next_power_of_two())
                    }
                    _ if lock_step => dividing.max(least).min(items.next_power_of_two()),
                    _ if row < SHORTEST_ROW => preferred.min(items.next_power_of_two()),
                    _ if dividing >= SHORTEST_ROW.min(preferred) => dividing,
                    _ => preferred.min(row.next_power_of_two()),
                };
                let by_rows = row == items
                    || row % width == 0
                    || !(sub_groups || lock_step) && row >= SHORTEST_ROW;
                (if by_rows { Mapping::Rows } else { Mapping::Linear }, width)
            }
        };
        Ok(Self {
            isa: options.isa,
            gathers: gathers(),
            variant: options.variant,
            mapping,
            interchanged,
            width,
            has_barriers,
            has_spins,
            yields: false,
            has_local_memory,
        })
    }
}
