//! Clang's offload bundle, the form in which HIP and CUDA programs hold their SPIR-V.
//!
//! It is the magic string, a count, and for each entry its offset, its size and its target's name
//! with the name's length. All numbers are 64 bits, little-endian. What SPIR-V cannot say follows
//! the target's name as features, such as `:relocatable+`. Built programs contain bundles, so this
//! format must stay readable.

pub const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";

const TARGET: &str = "hip-spirv64----generic";
const TEXT_HEADING: &str = "// Not PTX: an offload bundle of Plinth's, in hexadecimal";
pub const MOST_ENTRIES: usize = 256;
const MOST_NAME_BYTES: usize = 1024;

/// The number that stands in device code for the address of the function or kernel of a name. Like an
/// address, it is not null, fits in 47 bits, and leaves the low bits to C++.
pub fn function_number(name: &str) -> u64 {
    let mut bytes = [0; 8];
    blake3::Hasher::new().update(name.as_bytes()).finalize_xof().fill(&mut bytes);
    (u64::from_le_bytes(bytes) >> 18 | 1 << 46) & !0xf
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this is not PTX, or the output of `plinth cc --genco` or hipRTC")]
    NotABundle,
    #[error("the offload bundle is cut off")]
    CutOff,
    #[error("a target's name has {0} bytes")]
    LongName(usize),
    #[error("the offload bundle has no SPIR-V; compile with `plinth cc`")]
    OtherHardware,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bundle {
    pub spirv: Vec<u8>,
    /// Whether it is to be linked with the others of its program or library.
    pub relocatable: bool,
    /// Whether the driver may approximate and reorder.
    pub fast_maths: bool,
    /// Whether it may ignore infinities and NaNs.
    pub finite_maths: bool,
    /// The NVIDIA architecture that CUDA code was compiled as, such as 80.
    pub architecture: Option<u16>,
}

/// The build flags of linked code, which gets only the fast maths that all its parts have.
pub fn common_flags(all: &[Bundle]) -> String {
    let mut flags = all.first().map(Bundle::build_flags).unwrap_or_default();
    flags.retain(|flag| all.iter().all(|it| it.build_flags().contains(flag)));
    flags.join(" ")
}

/// The bytes of one bundle with an entry for each of `all`, which are to be linked.
pub fn join(all: &[Bundle]) -> Vec<u8> {
    let targets = Vec::from_iter(all.iter().map(Bundle::target));
    let table: usize = targets.iter().map(|target| 3 * 8 + target.len()).sum();
    let (mut bytes, mut code) = (MAGIC.to_vec(), Vec::new());
    let start = (MAGIC.len() + 8 + table).next_multiple_of(8);
    bytes.extend((all.len() as u64).to_le_bytes());
    for (bundle, target) in all.iter().zip(targets) {
        for number in [start + code.len(), bundle.spirv.len(), target.len()] {
            bytes.extend((number as u64).to_le_bytes());
        }
        bytes.extend(target.as_bytes());
        code.extend(&bundle.spirv);
    }
    bytes.resize(start, 0);
    [bytes, code].concat()
}

/// A bundle's bytes as text, for programs that ask for PTX and handle it as a string.
pub fn to_text(bytes: &[u8]) -> String {
    let lines = bytes.chunks(48).map(|line| hex::encode(line) + "\n");
    [format!("{TEXT_HEADING}\n")].into_iter().chain(lines).collect()
}

/// The bytes that [`to_text`] was given, if it wrote this.
pub fn from_text(text: &str) -> Option<Result<Vec<u8>, Error>> {
    let digits: String = text.strip_prefix(TEXT_HEADING)?.split_whitespace().collect();
    Some(hex::decode(digits).map_err(|_| Error::CutOff))
}

impl Bundle {
    fn target(&self) -> String {
        let features = [
            (self.relocatable, ":relocatable+"),
            (self.fast_maths, ":fast-math+"),
            (self.finite_maths, ":finite-math+"),
        ];
        let architecture = self.architecture.map(|number| format!(":sm_{number}+"));
        let features = features.into_iter().filter_map(|(on, name)| on.then_some(name));
        [TARGET].into_iter().chain(features).chain(architecture.as_deref()).collect()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        join(std::slice::from_ref(self))
    }

    /// Reads the bundle that `bytes` start with.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::all_from_bytes(bytes).map(|mut all| all.swap_remove(0))
    }

    /// Each entry that has SPIR-V, of which there is at least one.
    pub fn all_from_bytes(bytes: &[u8]) -> Result<Vec<Self>, Error> {
        Self::read(|offset, size| bytes.get(offset..offset.checked_add(size)?))
    }

    /// `bytes(offset, length)` reads the input. It is never asked for anything past the bundle's
    /// end, or past the first byte that differs from the magic string.
    pub fn read<'a>(bytes: impl Fn(usize, usize) -> Option<&'a [u8]>) -> Result<Vec<Self>, Error> {
        if !(0..MAGIC.len()).all(|at| bytes(at, 1) == Some(&MAGIC[at..=at])) {
            return Err(Error::NotABundle);
        }
        let number = |at| {
            let word = bytes(at, 8).and_then(|word| word.try_into().ok());
            word.map(usize::from_le_bytes).ok_or(Error::CutOff)
        };
        let (mut at, mut all) = (MAGIC.len() + 8, Vec::new());
        for _ in 0..number(MAGIC.len())?.min(MOST_ENTRIES) {
            let (offset, size, length) = (number(at)?, number(at + 8)?, number(at + 16)?);
            if length > MOST_NAME_BYTES {
                return Err(Error::LongName(length));
            }
            let target = bytes(at + 24, length).ok_or(Error::CutOff)?;
            if target.starts_with(b"hip-spirv64") {
                let features = || target.split(|&byte| byte == b':');
                let has = |name: &[u8]| features().any(|it| it == name);
                let architecture = |feature: &[u8]| {
                    let number = feature.strip_prefix(b"sm_")?.strip_suffix(b"+")?;
                    str::from_utf8(number).ok()?.parse().ok()
                };
                all.push(Self {
                    spirv: bytes(offset, size).ok_or(Error::CutOff)?.to_vec(),
                    relocatable: has(b"relocatable+"),
                    fast_maths: has(b"fast-math+"),
                    finite_maths: has(b"finite-math+"),
                    architecture: features().find_map(architecture),
                });
            }
            at += 24 + length;
        }
        if all.is_empty() { Err(Error::OtherHardware) } else { Ok(all) }
    }

    /// The flags to build its module with.
    pub fn build_flags(&self) -> Vec<&'static str> {
        let flags = [
            (self.fast_maths, "-cl-unsafe-math-optimizations"),
            (self.finite_maths, "-cl-finite-math-only"),
        ];
        flags.into_iter().filter_map(|(on, flag)| on.then_some(flag)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bundle(target: &str) -> Vec<u8> {
        let numbers = [1, 56 + target.len(), 4, target.len()].map(usize::to_le_bytes);
        [MAGIC, numbers.as_flattened(), target.as_bytes(), b"code"].concat()
    }

    #[test]
    fn a_bundle_that_is_cut_off_anywhere_is_refused() {
        let whole = bundle("hip-spirv64----generic");
        assert_eq!(Bundle::from_bytes(&whole).unwrap().spirv, b"code");
        for length in 0..whole.len() {
            assert!(Bundle::from_bytes(&whole[..length]).is_err(), "{length}");
        }
    }

    #[test]
    fn features_of_the_target_become_build_flags() {
        let read = Bundle::from_bytes(&bundle("hip-spirv64----generic:relocatable+:fast-math+"));
        let read = read.unwrap();
        assert!(read.relocatable && read.build_flags() == ["-cl-unsafe-math-optimizations"]);
        assert_eq!(Bundle::from_bytes(&read.to_bytes()).unwrap(), read);
    }

    #[test]
    fn several_entries_survive_being_text_with_other_line_ends() {
        let all =
            [1, 100].map(|size| Bundle { spirv: vec![size; size.into()], ..Bundle::default() });
        let bytes = from_text(&to_text(&join(&all)).replace('\n', "\r\n")).unwrap().unwrap();
        assert_eq!(Bundle::all_from_bytes(&bytes).unwrap(), all);
    }

    #[test]
    fn a_bundle_for_other_hardware_says_what_to_do() {
        let error = Bundle::from_bytes(&bundle("hipv4-amdgcn-amd-amdhsa--gfx90a")).unwrap_err();
        assert!(error.to_string().contains("plinth cc"), "{error}");
    }
}
