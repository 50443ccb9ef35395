//! Clang's offload bundle, the form in which programs hold their device code.
//!
//! It is the magic string, a count, and for each entry its offset, its size and its target's name
//! with the name's length. All numbers are 64 bits, little-endian.

const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";

/// The runtime links modules of the second kind with each other when it loads them.
const TARGETS: [&str; 2] = ["hip-spirv64----generic", "hip-spirv64----relocatable"];

pub fn wrap(module: &[u32], relocatable: bool) -> Vec<u8> {
    let target = TARGETS[usize::from(relocatable)];
    let offset = (MAGIC.len() + 4 * 8 + target.len()).next_multiple_of(8);
    let mut bundle = MAGIC.to_vec();
    for number in [1, offset, size_of_val(module), target.len()] {
        bundle.extend((number as u64).to_le_bytes());
    }
    bundle.extend(target.as_bytes());
    bundle.resize(offset, 0);
    bundle.extend(module.iter().flat_map(|word| word.to_le_bytes()));
    bundle
}
