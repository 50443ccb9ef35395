//! PTX's sixteen barriers, which part of a block can use.
//!
//! SPIR-V has only the barrier for a whole block. Each of the others is a word of shared memory, which
//! counts the threads that have come in its low half, and its openings above that. As on a GPU, a warp
//! comes as a whole, and counts as 32 threads.

use plinth_llvm::expression::Expr;
use plinth_llvm::{Builder, Ordering, Value};
use rspirv::spirv::Scope;

use super::built_ins::{Atomicity, barrier, lane, masked};
use super::instructions::thread_index;
use super::thread_state::{SHARED, first_statement};

/// A shared variable, whose words start as zero. The barriers' come first.
pub const WORDS: &str = "ptx.barriers";
const COUNT: i64 = 16;
/// The word for reductions.
pub const VOTES: i64 = COUNT;
const WARP: i64 = 32;

pub fn in_block(ordering: Ordering) -> Atomicity {
    Atomicity { ordering, scope: "block" }
}

/// The address of one of the [`WORDS`].
pub fn word(index: Expr<'_>) -> Value<'_> {
    let (b, module) = (index.builder(), index.builder().module);
    let words = module.global(WORDS).unwrap_or_else(|| {
        let ty = module.int(32).array(VOTES as u64 + 1);
        module.add_global(WORDS, ty, SHARED).set_initialiser(ty.undef()).make_internal().aligned(4)
    });
    b.gep(module.int(32), words, &[index.value], true)
}

pub fn arrive<'m>(number: Expr<'m>, threads: Expr<'m>, waits: bool) {
    let (b, all, own) = (number.builder(), number.like(-1), word(number & (COUNT - 1)));
    masked("barrier", all, all, all);
    let first = masked("ballot", all, all, all).call_total("llvm.cttz");
    lane(b).equals(first).then(|| {
        let before = in_block(Ordering::AcqRel).update(b, 32, own, |old| {
            ((old & 0xffff) + WARP).ge(threads).select((old | 0xffff) + 1, old + WARP)
        });
        if waits {
            let [after, again] = [(); 2].map(|()| b.new_block(""));
            b.br(again);
            b.at_end(again);
            let now = in_block(Ordering::Acquire).load(b, 32, own);
            b.cond_br((now ^ before).ugt(0xffff).value, after, again);
            b.at_end(after);
        }
    });
    masked("barrier", all, all, all);
}

/// Has a kernel begin by clearing the words.
pub fn clear<'m>(b: &'m Builder<'m>, kernel: Value<'m>) {
    let rest = b.split_before(first_statement(kernel));
    thread_index(b).equals(0).then(|| {
        for index in 0..=VOTES {
            b.store(b.module.i32(0), word(Expr::new(b, b.module.i32(index))));
        }
    });
    barrier(b, Scope::Workgroup);
    b.br(rest);
}
