//! Internal to Plinth: every environment variable that it reads, in one table.
//!
//! The environment is read once per process. Letter case and spaces make no difference, and an
//! empty variable counts as unset. A mistyped value is never guessed at: [`check`] names it with
//! the valid ones, and whoever starts up (the driver, the command) refuses to go on.

#![forbid(unsafe_code)]

mod log;
pub mod opencl;
mod value;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::LazyLock;

pub use log::start_logging;
use value::Value;
pub use value::{AffinityMask, Bytes, Count, DeviceChoice, Hierarchy, Isa, LogLevel};

/// Declares [`Settings`] and [`TABLE`] from one list of rows.
macro_rules! settings {
    ($($(#[doc = $doc:literal])+ $variable:ident => $field:ident: $type:ty = $default:literal;)+) => {
        /// The value of every setting.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Settings {
            $($(#[doc = $doc])+ pub $field: $type,)+
        }

        /// Every setting, as users see it.
        pub const TABLE: &[Setting] = &[$(Setting {
            variable: stringify!($variable),
            meaning: concat!($($doc),+).trim_ascii(),
            default: $default,
            valid: <$type as Value>::valid,
        }),+];

        impl Settings {
            /// Reads the settings from the variables that `lookup` gives.
            pub fn read(lookup: impl Fn(&str) -> Option<OsString>) -> Result<Self, Mistyped> {
                Ok(Self { $($field: read(stringify!($variable), $default, &lookup)?,)+ })
            }
        }
    };
}

settings! {
    /// Which devices are listed. `auto` is the NVIDIA GPUs if there are any, else the CPU. `opencl` is those of other vendors' OpenCL drivers.
    PLINTH_DEVICE => device: DeviceChoice = "auto";
    /// Lists the CPU as this many discrete devices.
    PLINTH_CPU_DEVICES => cpu_devices: Option<Count<64>> = "";
    /// Gives each of those devices this many tiles, which are its sub-devices.
    PLINTH_TILES => tiles: Option<Count<8>> = "";
    /// The memory of each of those devices. Unset, they divide the machine's between them.
    PLINTH_MEMORY => memory: Option<Bytes<{ 1 << 20 }>> = "";
    /// Whether those devices can access each other's memory.
    PLINTH_PEER_ACCESS => peer_access: bool = "on";
    /// Whether tiles are listed as sub-devices, as devices, or as devices that have a root.
    ZE_FLAT_DEVICE_HIERARCHY => hierarchy: Hierarchy = "composite";
    /// Keeps only these of the listed devices and their tiles, counted from 0.
    ZE_AFFINITY_MASK => affinity_mask: Option<AffinityMask> = "";
    /// Lists the CPU a second time, under the CPU device type.
    PLINTH_CPU_TYPE => cpu_type: bool = "off";
    /// Gives devices the IP version of an Intel GPU, without which oneMKL 2026 refuses them.
    PLINTH_INTEL_COMPAT => intel_compat: bool = "off";
    /// How many threads run kernels. Unset, as many as the affinity mask and CPU quota allow.
    PLINTH_THREADS => threads: Option<NonZeroUsize> = "";
    /// The widest instruction set that kernels may use, if the CPU has it.
    PLINTH_ISA => isa: Isa = "avx512";
    /// Runs work-items one at a time, unvectorised.
    PLINTH_REFERENCE => reference: bool = "off";
    /// Keeps compiled kernels on disk, in `$XDG_CACHE_HOME/plinth`.
    PLINTH_CACHE => cache: bool = "on";
    /// The most disk space that compiled kernels may take.
    PLINTH_CACHE_SIZE => cache_size: Bytes = "1G";
    /// The clang 22 that `plinth cc` runs. Unset, the one that `make` installed, else the `PATH`'s.
    PLINTH_CLANG => clang: Option<PathBuf> = "";
    /// How much is logged to standard error.
    PLINTH_LOG => log: LogLevel = "off";
    /// The kinds of mistake to look for, such as `all,-leak`. `plinth check` sets it.
    PLINTH_CHECK => check: Option<String> = "";
    /// Records calls and device work in the journal. `plinth trace` sets it.
    PLINTH_TRACE => trace: bool = "off";
    /// Counts in the journal how often kernels' lines run. `plinth coverage` sets it.
    PLINTH_COVERAGE => coverage: bool = "off";
    /// The work-items that a debugger sees: `all`, or a global id such as `5,0,0`. `plinth debug` sets it.
    PLINTH_DEBUG => debug: Option<String> = "";
    /// Names kernels in `/tmp/perf-PID.map`. Under `perf record` they are named anyway.
    PLINTH_PERF_MAP => perf_map: bool = "off";
    /// The calls that are made to fail, such as `zeImageCreate:1`. `plinth run --fail` sets it.
    PLINTH_FAIL => fail: Option<String> = "";
    /// The folder where each process writes its findings and its trace. Unset, findings are printed.
    PLINTH_JOURNAL => journal: Option<PathBuf> = "";
}

impl Settings {
    /// Whether the CPU stands for discrete devices, and not for one that shares the host's memory.
    pub fn has_discrete_cpus(&self) -> bool {
        self.cpu_devices.is_some() || self.tiles.is_some() || self.memory.is_some()
    }

    /// Whether they ask for devices or tools that only Plinth's driver has.
    pub fn needs_own_driver(&self) -> bool {
        let has_tool = self.check.is_some() || self.debug.is_some() || self.trace || self.coverage;
        has_tool || self.device != DeviceChoice::Auto || self.has_discrete_cpus()
    }

    /// Says why settings that are each valid do not go together.
    pub fn check_together(&self) -> Result<(), String> {
        let without_cpu = match self.device {
            DeviceChoice::Cuda => Some("cuda"),
            DeviceChoice::OpenCl => Some("opencl"),
            _ => None,
        };
        if let Some(choice) = without_cpu.filter(|_| self.has_discrete_cpus()) {
            return Err(format!(
                "PLINTH_CPU_DEVICES, PLINTH_TILES and PLINTH_MEMORY are for the CPU, which \
                 PLINTH_DEVICE={choice} leaves out"
            ));
        }
        let lists_tiles =
            self.hierarchy != Hierarchy::Composite && self.tiles.is_some_and(|it| it.0 > 1);
        match self.affinity_mask.as_ref().and_then(AffinityMask::first_tile) {
            Some((device, tile)) if lists_tiles => Err(format!(
                "ZE_AFFINITY_MASK has {device}.{tile}, but ZE_FLAT_DEVICE_HIERARCHY lists tiles as \
                 devices: give the tile's own number, or set that to COMPOSITE"
            )),
            _ => Ok(()),
        }
    }
}

/// One row of [`TABLE`].
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub variable: &'static str,
    pub meaning: &'static str,
    /// Empty if the setting has no value until it is given one.
    pub default: &'static str,
    /// Describes the values that it takes.
    pub valid: fn() -> String,
}

/// A variable whose value is not one that it takes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{variable}={value:?} is not valid: use {valid}")]
pub struct Mistyped {
    variable: &'static str,
    value: OsString,
    valid: String,
}

fn read<T: Value>(
    variable: &'static str,
    default: &str,
    lookup: impl Fn(&str) -> Option<OsString>,
) -> Result<T, Mistyped> {
    let given = lookup(variable).filter(|value| !value.as_encoded_bytes().trim_ascii().is_empty());
    let value = given.unwrap_or_else(|| default.into());
    T::from_variable(&value).ok_or_else(|| Mistyped { variable, value, valid: T::valid() })
}

impl Default for Settings {
    fn default() -> Self {
        Self::read(|_| None).expect("the table's defaults are valid")
    }
}

/// The settings of this process, or the first mistyped one. Call it when starting up.
pub fn check() -> Result<&'static Settings, &'static Mistyped> {
    static READ: LazyLock<Result<Settings, Mistyped>> =
        LazyLock::new(|| Settings::read(|variable| std::env::var_os(variable)));
    READ.as_ref()
}

/// The settings of this process, for code that runs after [`check`] has passed (else the defaults).
pub fn get() -> &'static Settings {
    static DEFAULTS: LazyLock<Settings> = LazyLock::new(Settings::default);
    check().unwrap_or_else(|_| &DEFAULTS)
}

/// The user's directory for caches, by the XDG rules: a relative path counts as unset.
pub fn cache_home() -> Option<PathBuf> {
    let absolute = |name| std::env::var_os(name).map(PathBuf::from).filter(|p| p.is_absolute());
    absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")))
}

/// Where compiled kernels are kept, whether or not [`Settings::cache`] is on.
pub fn cache_directory() -> Option<PathBuf> {
    Some(cache_home()?.join("plinth"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(variable: &str, value: &str) -> Result<Settings, Mistyped> {
        Settings::read(|name| (name == variable).then(|| value.into()))
    }

    #[test]
    fn case_and_spaces_make_no_difference() {
        assert_eq!(with("PLINTH_DEVICE", " CpU\n").unwrap().device, DeviceChoice::Cpu);
        assert_eq!(with("PLINTH_ISA", "AVX 2").unwrap().isa, Isa::Avx2);
        assert_eq!(with("PLINTH_CACHE_SIZE", "64 MiB").unwrap().cache_size, Bytes(64 << 20));
        assert_eq!(with("PLINTH_THREADS", " 3 ").unwrap().threads, NonZeroUsize::new(3));
        assert!(with("PLINTH_REFERENCE", "True").unwrap().reference);
    }

    #[test]
    fn a_blank_variable_is_unset() {
        for setting in TABLE {
            assert_eq!(with(setting.variable, "  "), Ok(Settings::default()));
        }
    }

    #[test]
    fn a_mistyped_value_is_named_with_the_valid_ones() {
        assert_eq!(
            with("PLINTH_DEVICE", "cuad").unwrap_err().to_string(),
            r#"PLINTH_DEVICE="cuad" is not valid: use auto, cpu, cuda, opencl or all"#
        );
        for (variable, value) in [
            ("PLINTH_THREADS", "0"),
            ("PLINTH_THREADS", "-1"),
            ("PLINTH_THREADS", "1000000"),
            ("PLINTH_CACHE_SIZE", "99999999999T"),
            ("PLINTH_CACHE_SIZE", "G"),
            ("PLINTH_CACHE", "2"),
            ("PLINTH_CPU_DEVICES", "0"),
            ("PLINTH_CPU_DEVICES", "65"),
            ("PLINTH_TILES", "1.5"),
            ("PLINTH_MEMORY", "512"),
            ("PLINTH_MEMORY", "-1G"),
            ("PLINTH_MEMORY", "1,5G"),
            ("PLINTH_MEMORY", "1.2.3G"),
            ("PLINTH_MEMORY", "2000000.5"),
            ("ZE_FLAT_DEVICE_HIERARCHY", "flatt"),
            ("ZE_AFFINITY_MASK", "0."),
            ("ZE_AFFINITY_MASK", "0,a"),
        ] {
            assert_eq!(with(variable, value).unwrap_err().variable, variable, "{value}");
        }
    }

    #[test]
    fn a_size_may_have_a_fraction_and_any_usual_unit() {
        for size in ["1.5G", "1.5 GB", "1.50GiB", "1536m", "1536Mi", "1572864k", "1610612736"] {
            assert_eq!(with("PLINTH_MEMORY", size).unwrap().memory, Some(Bytes(3 << 29)), "{size}");
        }
    }

    #[test]
    fn the_affinity_mask_keeps_devices_and_tiles() {
        let mask = with("ZE_AFFINITY_MASK", "2, 0.0,1.1,3.0.1").unwrap().affinity_mask.unwrap();
        assert_eq!([0, 1, 2, 3].map(|device| mask.keeps(device, 0)), [true, false, true, false]);
        assert_eq!([0, 1, 2, 3].map(|device| mask.keeps(device, 1)), [false, true, true, false]);
    }
}
