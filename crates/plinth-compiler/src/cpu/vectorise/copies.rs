//! Expands `memcpy`, `memmove` and `memset` into loads and stores.
//!
//! A call would have to be made once for each lane. Loads and stores can be widened, and they allow
//! a private array to be interleaved. A copy of unknown length that involves no private memory
//! stays a call.

use plinth_llvm::{IntPredicate, Module, Opcode, Value};

use crate::analysis::{known_zeros, root_of};
use crate::intrinsic::KERNEL;

/// A copy of up to this many words becomes one access. A longer one becomes a loop.
const WORDS_AT_ONCE: u64 = 16;

pub fn run(module: &Module) {
    // A variable's lifetime differs between lanes, so the inliner's lifetime markers would be wrong
    // after widening.
    crate::passes::lifetimes::remove(module);
    let (b, long) = (module.builder(), module.int(64));
    for call in module.function(KERNEL).map(Value::instructions).unwrap_or_default() {
        let name = call.callee().map(Value::name).unwrap_or_default();
        let may_overlap = name.starts_with("llvm.memmove.");
        if !(name.starts_with("llvm.memcpy.") || name.starts_with("llvm.memset.") || may_overlap) {
            continue;
        }
        let [to, from, bytes] = [0, 1, 2].map(|index| call.operand(index));
        // x86 allows unaligned accesses, so only the length limits the word size.
        let shift = known_zeros(bytes).min(2);
        let at_once = bytes
            .as_u64()
            .map(|bytes| bytes >> shift)
            .filter(|words| (1..=WORDS_AT_ONCE).contains(words));
        let private = [to, from].into_iter().any(|pointer| root_of(pointer).is(Opcode::Alloca));
        if at_once.is_none() && (may_overlap || !private && !bytes.is_constant()) {
            continue;
        }
        let word = module.int(8 << shift);
        let ty =
            at_once.filter(|&words| words > 1).map_or(word, |words| word.vector(words as usize));
        let step = |index| {
            let at = |base| b.gep(word, base, &[index], true);
            let value = if from.ty().is_pointer() {
                b.load(ty, at(from)).aligned(1)
            } else {
                let pattern = b.mul(b.resize(from, word, false), word.int(0x0101_0101));
                if ty.is_vector() { b.splat(pattern, ty.count()) } else { pattern }
            };
            b.store(value, at(to)).aligned(1);
        };
        if at_once.is_some() {
            b.before(call);
            step(long.zero());
        } else {
            let (done, before, head) = (b.split_before(call), b.block(), b.new_block("copy"));
            let words = b.lshr(b.resize(bytes, long, false), long.int(shift.into()));
            b.cond_br(b.icmp(IntPredicate::Eq, words, long.zero()), done, head);
            let index = b.at_end(head).phi(long);
            step(index);
            let next = b.add(index, long.int(1)).set_no_wrap(true, true);
            index.add_incoming(long.zero(), before);
            index.add_incoming(next, head);
            b.cond_br(b.icmp(IntPredicate::Eq, next, words), done, head);
        }
        module.erase(call);
    }
}
