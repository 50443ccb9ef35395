//! Asks whether any or all lanes of a mask are set, without packing all its registers into bits.

use plinth_llvm::{Builder, IntPredicate, Value};

/// Compares a mask, whose elements are 0 or -1, with the one whose elements are all `against`.
/// `predicate` is `Eq` or `Ne`.
pub fn test_lanes<'m>(
    b: &Builder<'m>,
    mut mask: Value<'m>,
    register_bits: u32,
    predicate: IntPredicate,
    against: i64,
) -> Value<'m> {
    let count = |mask: Value<'m>| mask.ty().count();
    while count(mask) as u32 * mask.ty().bits() > register_bits && count(mask) % 2 == 0 {
        let half = count(mask) / 2;
        let [low, high] = [0, half].map(|at| b.shuffle(mask, mask, at..at + half));
        mask = if against == 0 { b.or(low, high) } else { b.and(low, high) };
    }
    let signs = b.icmp(IntPredicate::Slt, mask, mask.ty().zero());
    let bits = b.bitcast(signs, b.module.int(count(mask) as u32));
    b.icmp(predicate, bits, bits.ty().int(against))
}
