//! Finds the SPIR-V in one of clang's offload bundles.
//!
//! A bundle is the magic string, a count, and for each entry its offset, its size and its target's
//! name with the name's length. All numbers are 64 bits, little-endian.

use crate::error::{Result, ensure, error, fail};

const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
const MOST_ENTRIES: usize = 256;
const MOST_NAME_BYTES: usize = 1024;

/// The build flag for each feature that `plinth cc` may add to the target's name.
const FLAGS: [(&[u8], &str); 2] =
    [(b"fast-math+", "-cl-unsafe-math-optimizations"), (b"finite-math+", "-cl-finite-math-only")];

#[derive(Clone)]
pub struct Image {
    pub spirv: Vec<u8>,
    /// Whether it is to be linked with the others of its program or library.
    pub relocatable: bool,
    /// The flags to build it with.
    pub flags: Vec<&'static str>,
}

impl Image {
    pub fn from_file(bytes: &[u8]) -> Result<Self> {
        Self::read(|offset, size| bytes.get(offset..offset.checked_add(size)?))
    }

    /// HIP gives no size with an image in memory.
    ///
    /// # Safety
    /// `start` points to a whole bundle, or to readable bytes that differ from its magic string.
    pub unsafe fn from_memory(start: *const u8) -> Result<Self> {
        Self::read(|offset, size| {
            let end = start.addr().checked_add(offset)?.checked_add(size)?;
            // SAFETY: the caller's promise.
            isize::try_from(end)
                .is_ok()
                .then(|| unsafe { std::slice::from_raw_parts(start.add(offset), size) })
        })
    }

    fn read<'a>(bytes: impl Fn(usize, usize) -> Option<&'a [u8]>) -> Result<Self> {
        // Byte by byte, so that nothing past a short string is read.
        let is_bundle = (0..MAGIC.len()).all(|at| bytes(at, 1) == Some(&MAGIC[at..=at]));
        ensure!(is_bundle, InvalidImage, "this is not the output of `plinth cc --genco` or hipRTC");
        let cut_off = || error!(InvalidImage, "the offload bundle is cut off");
        let number = |at| {
            let word = bytes(at, 8).and_then(|word| word.try_into().ok());
            word.map(usize::from_le_bytes).ok_or_else(cut_off)
        };
        let mut at = MAGIC.len() + 8;
        for _ in 0..number(MAGIC.len())?.min(MOST_ENTRIES) {
            let (offset, size, length) = (number(at)?, number(at + 8)?, number(at + 16)?);
            ensure!(length <= MOST_NAME_BYTES, InvalidImage, "a target's name has {length} bytes");
            let target = bytes(at + 24, length).ok_or_else(cut_off)?;
            if target.starts_with(b"hip-spirv64") {
                let spirv = bytes(offset, size).ok_or_else(cut_off)?.to_vec();
                let has =
                    |feature: &[u8]| target.split(|&byte| byte == b':').any(|it| it == feature);
                let flags =
                    FLAGS.iter().filter(|(feature, _)| has(feature)).map(|it| it.1).collect();
                return Ok(Self { spirv, relocatable: has(b"relocatable+"), flags });
            }
            at += 24 + length;
        }
        fail!(NoBinaryForGpu, "the offload bundle has no SPIR-V; compile with `plinth cc`")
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
        assert_eq!(Image::from_file(&whole).unwrap().spirv, b"code");
        for length in 0..whole.len() {
            assert!(Image::from_file(&whole[..length]).is_err(), "{length}");
        }
    }

    #[test]
    fn features_of_the_target_become_build_flags() {
        let image = Image::from_file(&bundle("hip-spirv64----generic:relocatable+:fast-math+"));
        let Image { relocatable, flags, .. } = image.unwrap();
        assert!(relocatable && flags == ["-cl-unsafe-math-optimizations"]);
    }

    #[test]
    fn a_bundle_for_other_hardware_says_what_to_do() {
        let error = Image::from_file(&bundle("hipv4-amdgcn-amd-amdhsa--gfx90a")).err().unwrap();
        assert!(error.cause.contains("plinth cc"), "{}", error.cause);
    }
}
