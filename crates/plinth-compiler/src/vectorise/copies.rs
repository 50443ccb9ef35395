//! Turns `memcpy` and `memset` of a known length into loads and stores.
//!
//! A call could only be made once for each lane. Loads and stores are widened, and leave a private
//! array free to be interleaved.

use plinth_llvm::{IntPredicate, Module, Value};

use crate::intrinsic::KERNEL;

/// Up to this many words move in one access, and more in a loop.
const WORDS_AT_ONCE: u64 = 16;

pub fn run(module: &Module) {
    let b = module.builder();
    for call in module.function(KERNEL).map(Value::instructions).unwrap_or_default() {
        let name = call.callee().map(Value::name).unwrap_or_default();
        let is = |stem| name.starts_with(stem);
        if !(is("llvm.memcpy.") || is("llvm.memset.") || is("llvm.memmove.")) {
            continue;
        }
        let Some(bytes) = call.operand(2).as_u64().filter(|&bytes| bytes > 0) else { continue };
        // x86 needs no alignment, so only the length limits the word.
        let word = module.int(8 << bytes.trailing_zeros().min(2));
        let words = bytes / u64::from(word.bits() / 8);
        if words > WORDS_AT_ONCE && is("llvm.memmove.") {
            continue;
        }
        let (to, from) = (call.operand(0), call.operand(1));
        let ty =
            if (2..=WORDS_AT_ONCE).contains(&words) { word.vector(words as usize) } else { word };
        let step = |index| {
            let at = |base| b.gep(word, base, &[index], true);
            let value = match from.ty().is_pointer() {
                true => b.load(ty, at(from)).aligned(1),
                false => {
                    let pattern = b.mul(b.resize(from, word, false), word.int(0x0101_0101));
                    if ty.is_vector() { b.splat(pattern, ty.count()) } else { pattern }
                }
            };
            b.store(value, at(to)).aligned(1);
        };
        if words <= WORDS_AT_ONCE {
            b.before(call);
            step(module.i64(0));
        } else {
            let (done, before, head) = (b.split_before(call), b.block(), b.new_block("copy"));
            b.br(head);
            let index = b.at_end(head).phi(module.int(64));
            step(index);
            let next = b.add(index, module.i64(1)).set_no_wrap(true, true);
            index.add_incoming(module.i64(0), before);
            index.add_incoming(next, head);
            b.cond_br(b.icmp(IntPredicate::Eq, next, module.i64(words as i64)), done, head);
        }
        module.erase(call);
    }
}
