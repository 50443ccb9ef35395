//! Samplers, which are plain bits on every device, so that a module's constants can hold them.

/// What a coordinate outside the image reads. The values are SPIR-V's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Addressing {
    None = 0,
    ClampToEdge = 1,
    ClampToBorder = 2,
    Repeat = 3,
    Mirror = 4,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    pub addressing: Addressing,
    pub normalised: bool,
    pub linear: bool,
}

impl Sampler {
    pub const NORMALISED: u64 = 1;
    pub const ADDRESSING: u64 = 0b111 << 1;
    pub const LINEAR: u64 = 1 << 5;

    /// The sampler as kernels hold it, in the bits of OpenCL C's `sampler_t`.
    pub fn word(self) -> u64 {
        let flag = |set, bit| if set { bit } else { 0 };
        flag(self.normalised, Self::NORMALISED)
            | (self.addressing as u64) << 1
            | flag(self.linear, Self::LINEAR)
    }
}
