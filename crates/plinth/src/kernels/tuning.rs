//! The shapes of work that suit a device.
//!
//! A GPU hides the wait for memory behind other threads, so it wants many work-items with several
//! loads each. A CPU runs a whole group on one thread, so it wants long consecutive runs.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// Whether each compute unit keeps many threads resident.
    pub gpu: bool,
    /// Whether its vectors hold sixteen floats. A CPU then also has twice the registers.
    pub wide: bool,
    /// A sub-group size that the device has, at most 32.
    pub lanes: u64,
    /// The most groups of a launch along its second dimension.
    pub max_rows: usize,
    pub local_bytes: u64,
}

impl Tuning {
    /// The size of a work-group that has no reason for another. Every device allows it.
    pub const GROUP: u64 = 256;

    pub fn of(device: &plinth_ze::Device) -> plinth_ze::Result<Self> {
        let (general, compute) = (device.properties()?, device.compute_properties()?);
        let gpu = general.numThreadsPerEU > 2;
        let wanted = if gpu { 32 } else { 16 };
        let sizes = compute.subGroupSizes.iter().take(compute.numSubGroupSizes as usize);
        let lanes =
            sizes.copied().filter(|&size| size <= 32).min_by_key(|size| size.abs_diff(wanted));
        Ok(Self {
            gpu,
            wide: general.physicalEUSimdWidth >= 16,
            lanes: lanes.unwrap_or(wanted).into(),
            max_rows: compute.maxGroupCountY as usize,
            local_bytes: compute.maxSharedLocalMemory.into(),
        })
    }
}
