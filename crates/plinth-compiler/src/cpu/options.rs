//! The options of the CPU back end, and the choice of a launch's variant.

use plinth_spirv::{Kernel, Program};

use super::Target;
use super::vectorise::Variant;
use crate::cache::Cache;
use crate::instrument::Checks;

/// The options that apply to every kernel of a device.
#[derive(Clone, Debug)]
pub struct Options {
    pub target: Target,
    /// Compile everything in reference mode.
    pub reference: bool,
    pub cache: Option<Cache>,
    /// The checks to instrument kernels with, if any.
    pub checks: Option<Checks>,
    /// Count how often each line runs. It does not go with checks.
    pub coverage: bool,
    /// Compile for a debugger, in reference mode. It goes with neither of those.
    pub debug: bool,
}

impl Options {
    pub fn from_settings() -> Self {
        let settings = plinth_settings::get();
        let cache = Cache::in_use().cloned();
        Self {
            target: Target::up_to(settings.isa),
            reference: settings.reference,
            cache,
            checks: None,
            coverage: settings.coverage,
            debug: settings.debug.is_some(),
        }
    }

    /// The variant that a launch needs, or the reason why `kernel` cannot be vectorised.
    pub fn variant(
        &self,
        program: &Program,
        kernel: &Kernel,
        group_size: [u32; 3],
        group_count: [u32; 3],
        global_offset: [u64; 3],
        huge_allocations: bool,
    ) -> Result<Variant, &'static str> {
        if self.reference || self.debug || program.flags().reference {
            return Err("the reference mode was asked for");
        }
        if kernel.uses.recursion {
            return Err("it is recursive");
        }
        let huge = huge_allocations || program.flags().huge_allocations;
        // Groups cannot be fused if work-items may wait for each other, or if checks are on, since
        // those track each group separately.
        let groups = kernel.uses.sees_sub_groups() || self.checks.is_some();
        Ok(Variant::of(groups, group_size, group_count, global_offset, huge))
    }
}
