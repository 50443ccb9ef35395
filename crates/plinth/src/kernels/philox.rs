//! Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011): 128 random bits from a counter and a key.

use crate::element::Kind;
use crate::spirv::Value;

const MULTIPLIERS: [u64; 2] = [0xd251_1f53, 0xcd9e_8d57];
const KEY_STEPS: [u64; 2] = [0x9e37_79b9, 0xbb67_ae85];
const ROUNDS: usize = 10;

/// The low and the high half of a `u64`.
fn split(word: Value<'_>) -> [Value<'_>; 2] {
    [word, word >> 32].map(|half| half.cast(Kind::U32))
}

/// The block whose counter is `position` and then `stream`. All are `u64`s, low words first.
pub(super) fn block<'k>(position: Value<'k>, stream: Value<'k>, seed: Value<'k>) -> [Value<'k>; 2] {
    let ([mut a, mut b], [mut c, mut d], mut key) = (split(position), split(stream), split(seed));
    for _ in 0..ROUNDS {
        let [a_low, a_high] = split(a.cast(Kind::U64) * MULTIPLIERS[0]);
        let [c_low, c_high] = split(c.cast(Kind::U64) * MULTIPLIERS[1]);
        [a, b, c, d] = [c_high ^ b ^ key[0], c_low, a_high ^ d ^ key[1], a_low];
        key = [key[0] + KEY_STEPS[0], key[1] + KEY_STEPS[1]];
    }
    [(a, b), (c, d)].map(|(low, high)| low.cast(Kind::U64) | (high.cast(Kind::U64) << 32))
}
