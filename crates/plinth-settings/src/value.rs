//! The kinds of value that settings take, and how users may spell them.

use std::ffi::OsStr;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// More threads than this is a typing mistake, and would exhaust the host's address space.
const MAX_THREADS: usize = 4096;

pub(crate) trait Value: Sized {
    /// Completes the sentence "use …".
    fn valid() -> String;

    /// Reads text that is in lower case and has no spaces.
    fn parse(text: &str) -> Option<Self>;

    fn from_variable(value: &OsStr) -> Option<Self> {
        Self::parse(&value.to_str()?.split_whitespace().collect::<String>().to_lowercase())
    }
}

/// Declares an enum whose values are words; the first spelling of each is the one advertised.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident {
        $($(#[$variant_doc:meta])* $variant:ident = $word:literal $(| $alias:literal)*,)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)+
        }

        impl Value for $name {
            fn valid() -> String {
                let [others @ .., last] = [$($word),+];
                format!("{} or {last}", others.join(", "))
            }

            fn parse(text: &str) -> Option<Self> {
                match text {
                    $($word $(| $alias)* => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    };
}

words! {
    /// Which devices the driver lists.
    DeviceChoice {
        /// The NVIDIA GPUs if there are any, else the CPU.
        Auto = "auto",
        Cpu = "cpu",
        Cuda = "cuda" | "nvidia" | "gpu",
        /// The devices of other vendors' OpenCL drivers.
        OpenCl = "opencl",
        /// The NVIDIA GPUs, then the CPU.
        All = "all",
    }
}

words! {
    /// How Level Zero lists devices that have tiles.
    Hierarchy {
        /// The devices are listed, and their tiles are their sub-devices.
        Composite = "composite" | "0",
        /// The tiles are listed, and have no root.
        Flat = "flat" | "1",
        /// The tiles are listed, and each has its device as its root.
        Combined = "combined" | "2",
    }
}

words! {
    /// An x86-64 instruction set, narrowest first.
    Isa {
        Sse2 = "sse2",
        Avx2 = "avx2",
        Avx512 = "avx512" | "avx-512",
    }
}

words! {
    /// How much is logged, quietest first.
    LogLevel {
        Off = "off" | "0",
        Error = "error",
        Warn = "warn" | "warning",
        Info = "info" | "on" | "1",
        Debug = "debug",
        Trace = "trace",
    }
}

impl Value for bool {
    fn valid() -> String {
        "on or off (also 1 or 0)".into()
    }

    fn parse(text: &str) -> Option<Self> {
        match text {
            "on" | "1" | "true" | "yes" => Some(true),
            "off" | "0" | "false" | "no" => Some(false),
            _ => None,
        }
    }
}

/// A number from 1 to `MOST`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count<const MOST: usize>(pub usize);

impl<const MOST: usize> Value for Count<MOST> {
    fn valid() -> String {
        format!("a whole number from 1 to {MOST}")
    }

    fn parse(text: &str) -> Option<Self> {
        text.parse().ok().filter(|count| (1..=MOST).contains(count)).map(Self)
    }
}

impl Value for NonZeroUsize {
    fn valid() -> String {
        Count::<MAX_THREADS>::valid()
    }

    fn parse(text: &str) -> Option<Self> {
        Self::new(Count::<MAX_THREADS>::parse(text)?.0)
    }
}

/// A list, which the component that uses it parses.
impl Value for String {
    fn valid() -> String {
        "a list between commas".into()
    }

    fn parse(text: &str) -> Option<Self> {
        Some(text.into())
    }

    /// Keeps the letter case, for that component's error messages.
    fn from_variable(value: &OsStr) -> Option<Self> {
        Self::parse(value.to_str()?)
    }
}

impl Value for PathBuf {
    fn valid() -> String {
        "a path".into()
    }

    fn parse(text: &str) -> Option<Self> {
        Some(text.into())
    }

    /// Case, spaces and bytes that are not UTF-8 are all part of a path.
    fn from_variable(value: &OsStr) -> Option<Self> {
        Some(value.into())
    }
}

impl<T: Value> Value for Option<T> {
    fn valid() -> String {
        T::valid()
    }

    fn parse(text: &str) -> Option<Self> {
        T::parse(text).map(Some)
    }

    fn from_variable(value: &OsStr) -> Option<Self> {
        if value.is_empty() { Some(None) } else { T::from_variable(value).map(Some) }
    }
}

/// A size of at least `LEAST` bytes. Its units are powers of 1024.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes<const LEAST: u64 = 0>(pub u64);

impl<const LEAST: u64> Value for Bytes<LEAST> {
    fn valid() -> String {
        let least = if LEAST == 0 { String::new() } else { format!(", from {}M up", LEAST >> 20) };
        format!("a number of bytes, or of K, M, G or T, such as 500M or 1.5G{least}")
    }

    fn parse(text: &str) -> Option<Self> {
        let digits = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
        let (count, unit) = text.split_at(digits);
        let shift = match unit {
            "" | "b" if !count.contains('.') => 0,
            "k" | "kb" | "ki" | "kib" => 10,
            "m" | "mb" | "mi" | "mib" => 20,
            "g" | "gb" | "gi" | "gib" => 30,
            "t" | "tb" | "ti" | "tib" => 40,
            _ => return None,
        };
        let bytes = count.parse::<f64>().ok()? * 2_f64.powi(shift);
        (LEAST as f64..u64::MAX as f64).contains(&bytes).then_some(Self(bytes as u64))
    }
}

/// Level Zero's list of visible devices, each `DEVICE` or `DEVICE.TILE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AffinityMask(Vec<(usize, Option<usize>)>);

impl AffinityMask {
    /// Whether this tile of the device with this index stays. A device that has no tiles is its own
    /// tile 0.
    pub fn keeps(&self, device: usize, tile: usize) -> bool {
        self.0.contains(&(device, None)) || self.0.contains(&(device, Some(tile)))
    }

    /// The first entry of the form `DEVICE.TILE`.
    pub(crate) fn first_tile(&self) -> Option<(usize, usize)> {
        self.0.iter().find_map(|&(device, tile)| Some((device, tile?)))
    }
}

impl Value for AffinityMask {
    fn valid() -> String {
        "devices or their tiles between commas, such as 0,2 or 0.1,1.0".into()
    }

    fn parse(text: &str) -> Option<Self> {
        let mut entries = Vec::new();
        for entry in text.split(',').filter(|entry| !entry.is_empty()) {
            let path = entry.split('.').map(|index| index.parse::<usize>().ok());
            let path = path.collect::<Option<Vec<_>>>()?;
            // A tile is a single part, so any other part of it names nothing.
            if path.iter().skip(2).all(|&part| part == 0) {
                entries.push((path[0], path.get(1).copied()));
            }
        }
        Some(Self(entries))
    }
}
