//! The options of `clBuildProgram` and `clCompileProgram`.

use super::words;

const VERSIONS: [(u8, u8); 5] = [(1, 0), (1, 1), (1, 2), (2, 0), (3, 0)];

const UNIFORM_GROUPS: &str = "-cl-uniform-work-group-size";

/// Options whose value may be joined to them or be the next word.
pub(super) const WITH_VALUE: [&str; 5] = ["-D", "-U", "-I", "-include", "-isystem"];

/// Options that both clang and the driver act on.
const MATHS: [&str; 4] = [
    "-cl-no-signed-zeros",
    "-cl-unsafe-math-optimizations",
    "-cl-finite-math-only",
    "-cl-fast-relaxed-math",
];

/// Options that only allow something, ask for what Plinth does anyway, or tune another vendor's
/// compiler. A `*` stands for any ending.
const WITHOUT_EFFECT: &[&str] = &[
    "-cl-denorms-are-zero",
    "-cl-fp32-correctly-rounded-divide-sqrt",
    "-cl-kernel-arg-info",
    "-cl-mad-enable",
    "-cl-no-subgroup-ifp",
    "-cl-opt-disable",
    "-cl-strict-aliasing",
    "-g",
    "-g0",
    "-gline-tables-only",
    "-O",
    "-O0",
    "-O1",
    "-O2",
    "-O3",
    "-O4",
    "-O5",
    // AMD
    "-fbin-*",
    "-fno-bin-*",
    "-save-temps*",
    // Arm
    "-cl-arm-*",
    // Intel
    "-cl-fp64-gen-emu",
    "-cl-intel-*",
    "-cl-poison-unsupported-fp64-kernels",
    "-cl-take-global-address",
    "-ftarget-*",
    "-profiling",
    "-ze-*",
    // NVIDIA
    "-cl-nv-*",
    "-nv-line-info",
];

/// Those of them that are followed by a value.
const WITH_IGNORED_VALUE: [&str; 6] = [
    "-s",
    "-igc_opts",
    "-cl-nv-arch",
    "-cl-nv-maxrregcount",
    "-cl-nv-opt-level",
    "-cl-intel-reqd-eu-thread-count",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildOptions {
    /// The major and the minor version of OpenCL C.
    pub version: (u8, u8),
    /// Arguments for `clang -cc1`.
    pub(super) clang: Vec<String>,
    /// Flags for the driver's compiler.
    pub(super) flags: Vec<&'static str>,
}

impl BuildOptions {
    /// Fails with a message that names the option at fault.
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::from_words(words::split(text)?)
    }

    /// Refuses bad options for a program that is already compiled, whatever language it was in.
    pub fn check(text: &str) -> Result<(), String> {
        let mut words = words::split(text)?;
        words.retain(|word| !word.starts_with("-cl-std="));
        Self::from_words(words).map(drop)
    }

    fn from_words(words: Vec<String>) -> Result<Self, String> {
        // The specification makes the highest 1.x the default.
        let mut options = Self { version: (1, 2), clang: Vec::new(), flags: Vec::new() };
        let mut words = words.into_iter();
        while let Some(word) = words.find(|word| !word.is_empty()) {
            options.add(&word, &mut words)?;
        }
        if options.version < (2, 0) {
            options.flags.push(UNIFORM_GROUPS);
        }
        options.flags.sort_unstable();
        options.flags.dedup();
        Ok(options)
    }

    fn add(&mut self, word: &str, rest: &mut impl Iterator<Item = String>) -> Result<(), String> {
        let mut next = || rest.next().ok_or_else(|| format!("the option `{word}` needs a value"));
        let word = if word == "-cl-no-signed-zeroes" { "-cl-no-signed-zeros" } else { word };
        let matches = |pattern: &&str| match pattern.strip_suffix('*') {
            Some(start) => word.starts_with(start),
            None => word == *pattern,
        };
        if let Some(option) = WITH_VALUE.into_iter().find(|it| word.starts_with(it)) {
            let value = if word == option { next()? } else { word[option.len()..].into() };
            if !value.is_empty() {
                self.clang.extend([option.into(), value]);
            }
        } else if let Some(name) = word.strip_prefix("-cl-std=").or(word.strip_prefix("-std=")) {
            let is_named = |(major, minor): &(u8, u8)| {
                name.eq_ignore_ascii_case(&format!("CL{major}.{minor}"))
            };
            self.version = VERSIONS.into_iter().find(is_named).ok_or_else(|| {
                format!("`{word}` names no version of OpenCL C; use CL1.0 to CL1.2, CL2.0 or CL3.0")
            })?;
        } else if let Some(option) = MATHS.into_iter().find(matches) {
            self.clang.push(option.into());
            self.flags.push(option);
        } else if let Some(flag) = [UNIFORM_GROUPS, "-plinth-reference"].into_iter().find(matches) {
            self.flags.push(flag);
        } else if ["-cl-single-precision-constant", "-w", "-W*"].iter().any(matches) {
            self.clang.push(word.into());
        } else if WITH_IGNORED_VALUE.contains(&word) {
            next()?;
        } else if !WITHOUT_EFFECT.iter().any(matches) {
            return Err(format!("the build option `{word}` is unknown"));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_joined_to_its_option_or_follows_it() {
        let options = BuildOptions::parse(r#"-D A=1 -DB -I "a b" -Ic -Werror"#).unwrap();
        assert_eq!(options.clang, ["-D", "A=1", "-D", "B", "-I", "a b", "-I", "c", "-Werror"]);
    }

    #[test]
    fn an_empty_value_does_not_take_the_next_option() {
        assert_eq!(BuildOptions::parse(r#"-I "" -DA "" -I ''"#).unwrap().clang, ["-D", "A"]);
    }

    #[test]
    fn only_opencl_c_2_and_later_allow_non_uniform_groups() {
        let is_uniform = |text| BuildOptions::parse(text).unwrap().flags == [UNIFORM_GROUPS];
        assert!(is_uniform("") && is_uniform("-cl-std=CL3.0 -cl-std=CL1.1"));
        assert!(is_uniform("-cl-std=CL2.0 -cl-uniform-work-group-size"));
        assert!(!is_uniform("-cl-std=cl2.0") && !is_uniform("-cl-std=CL3.0"));
    }

    #[test]
    fn other_vendors_options_have_no_effect() {
        let text = "-cl-nv-verbose -cl-nv-maxrregcount 32 -O3 -fno-bin-llvmir -s k.cl -g";
        assert_eq!(BuildOptions::parse(text), BuildOptions::parse(""));
    }

    #[test]
    fn a_bad_option_is_named() {
        for option in ["-cl-go-faster", "-cl-std=CL2.1", "-D", "kernel.cl", "-load"] {
            assert!(BuildOptions::parse(option).unwrap_err().contains(option), "{option}");
        }
    }
}
