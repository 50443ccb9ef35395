//! Makes portable IR's entry a PTX kernel, whose one parameter is the argument block.

use plinth_llvm::{Module, Site};
use plinth_spirv::Kernel;

use super::abi::{WARP_SIZE, grid_bytes};
use super::variant::{Groups, Variant};
use crate::intrinsic::KERNEL;

const PTX_KERNEL_CONVENTION: u32 = 71;
/// No multiprocessor holds more blocks.
const MAX_RESIDENT_GROUPS: u32 = 32;

/// The entry's name. It is valid in PTX, profilers can demangle it, and it cannot clash with a
/// library's symbol.
pub(super) fn name(kernel: &Kernel) -> String {
    let allowed = |c: char| if c.is_ascii_alphanumeric() { c } else { '_' };
    let name: String = kernel.name.chars().take(1000).map(allowed).collect();
    if name.starts_with("_Z") { name } else { format!("kernel_{name}") }
}

/// The number of the variant's groups that limits registers as the kernel's launch bounds do.
fn min_resident_groups(kernel: &Kernel, variant: Variant) -> Option<u32> {
    let warps = |size: [u32; 3]| size.into_iter().fold(1, u32::saturating_mul).div_ceil(WARP_SIZE);
    let wanted = warps(kernel.group_size_hint?).saturating_mul(kernel.min_resident_groups?);
    let own = match variant.groups {
        Groups::Exactly(size) => warps(size),
        Groups::AtMost(items) => warps([items, 1, 1]),
    };
    (wanted > 0).then(|| (wanted / own).clamp(1, MAX_RESIDENT_GROUPS))
}

pub(super) fn define(module: &Module, kernel: &Kernel, variant: Variant) {
    let entry = module.function(KERNEL).expect("portable IR has an entry");
    let grid_bytes = if variant.takes_grid { grid_bytes(kernel.uses) } else { 0 };
    // A parameter cannot be empty.
    let words = ((u64::from(kernel.argument_bytes) + grid_bytes) / 8).max(1);
    // Since the parameter is also `readonly`, it is read in place even if its address is taken.
    entry.add_type_attribute(Site::Parameter(0), "byval", module.int(64).array(words));
    match variant.groups {
        Groups::Exactly([x, y, z]) => {
            entry.add_string_attribute("nvvm.reqntid", &format!("{x},{y},{z}"))
        }
        Groups::AtMost(items) => entry.add_string_attribute("nvvm.maxntid", &items.to_string()),
    };
    if let Some(groups) = min_resident_groups(kernel, variant) {
        entry.add_string_attribute("nvvm.minctasm", &groups.to_string());
    }
    if let Some(registers) = variant.max_registers {
        entry.add_string_attribute("nvvm.maxnreg", &registers.to_string());
    }
    entry.set_calling_convention(PTX_KERNEL_CONVENTION).named(&name(kernel));
}
