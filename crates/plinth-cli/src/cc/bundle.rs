//! Clang's offload bundle, the form in which programs hold their device code.
//!
//! It is the magic string, a count, and for each entry its offset, its size and its target's name
//! with the name's length. All numbers are 64 bits, little-endian.

use super::Invocation;

const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";

pub fn wrap(module: &[u32], invocation: &Invocation) -> Vec<u8> {
    // What SPIR-V cannot say goes to the runtime as features of the target. Programs keep these.
    let features = [
        (invocation.relocatable, ":relocatable+"),
        (invocation.fast_maths, ":fast-math+"),
        (invocation.finite_maths, ":finite-math+"),
    ];
    let features = features.into_iter().filter_map(|(on, name)| on.then_some(name));
    let target: String = ["hip-spirv64----generic"].into_iter().chain(features).collect();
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
