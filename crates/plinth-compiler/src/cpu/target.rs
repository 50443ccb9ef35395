//! The processor that code is generated for.

use std::arch::is_x86_feature_detected as has;

use plinth_llvm::Machine;
pub use plinth_settings::Isa;

const TRIPLE: &str = "x86_64-unknown-linux-gnu";

/// Feature overrides for code that is vectorised throughout. By default LLVM limits Intel's servers
/// to 256 bits, and on most processors expands a masked gather into a branch for each lane.
///
/// AMD's SSE4a has no VEX encoding, and one such instruction amid AVX code costs hundreds of
/// cycles.
const WIDE: &str = "-prefer-256-bit,+fast-gather,-sse4a";

/// This machine's processor, or an older one whose code it can run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub isa: Isa,
    cpu: String,
    features: String,
}

impl Target {
    /// The best target that this machine supports, up to `cap`.
    pub fn up_to(cap: Isa) -> Self {
        let isa = widest_isa();
        if cap < isa {
            return Self::baseline(cap);
        }
        let (cpu, features) = Machine::host();
        Self { isa, cpu, features: format!("{features},{WIDE}") }
    }

    /// A generic processor that has `isa`, whether or not this machine does.
    pub fn baseline(isa: Isa) -> Self {
        let (cpu, features) = match isa {
            Isa::Sse2 => ("x86-64", ""),
            Isa::Avx2 => ("x86-64-v3", WIDE),
            Isa::Avx512 => ("x86-64-v4", WIDE),
        };
        Self { isa, cpu: cpu.into(), features: features.into() }
    }

    /// The width of a vector register.
    pub fn vector_bits(&self) -> u32 {
        match self.isa {
            Isa::Sse2 => 128,
            Isa::Avx2 => 256,
            Isa::Avx512 => 512,
        }
    }

    /// Whether it has instructions for arithmetic on halves.
    pub fn has_halves(&self) -> bool {
        self.features.split(',').any(|feature| feature == "+avx512fp16")
    }

    pub fn machine(&self) -> Result<Machine, plinth_llvm::Error> {
        Machine::new(TRIPLE, &self.cpu, &self.features, true)
    }
}

/// The widest instruction set of this machine, by the x86-64 feature levels v3 and v4.
fn widest_isa() -> Isa {
    let avx2 = [
        has!("avx2"),
        has!("fma"),
        has!("f16c"),
        has!("bmi1"),
        has!("bmi2"),
        has!("lzcnt"),
        has!("movbe"),
    ];
    let avx512 =
        [has!("avx512f"), has!("avx512bw"), has!("avx512cd"), has!("avx512dq"), has!("avx512vl")];
    match (avx2.contains(&false), avx512.contains(&false)) {
        (true, _) => Isa::Sse2,
        (false, true) => Isa::Avx2,
        (false, false) => Isa::Avx512,
    }
}

#[cfg(test)]
mod tests {
    use plinth_llvm::{Module, Output};

    use super::*;

    #[test]
    fn avx_code_for_amd_has_no_sse4a() {
        let inserts = |features: &str| {
            let picks = [0, 1, 16, 17, 18, 19, 20, 21].map(|lane| format!("i32 {lane}")).join(", ");
            let text = format!(
                "define <8 x i8> @f(<16 x i8> %a, <16 x i8> %b) {{
                    %c = shufflevector <16 x i8> %a, <16 x i8> %b, <8 x i32> <{picks}>
                    ret <8 x i8> %c
                }}"
            );
            let target = Target { isa: Isa::Avx2, cpu: "znver3".into(), features: features.into() };
            let mut module = Module::parse(&text).unwrap();
            let assembly = module.emit(&target.machine().unwrap(), Output::Assembly).unwrap();
            String::from_utf8_lossy(&assembly).contains("insertq")
        };
        assert_eq!([inserts(""), inserts(WIDE)], [true, false]);
    }
}
