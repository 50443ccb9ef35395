//! PTX's sixteen barriers, which part of a block can use.
//!
//! SPIR-V has only the barrier for a whole block. Each of the others is a word of shared memory, which
//! counts the threads that have come in its low half, and its openings above that. As on a GPU, a warp
//! comes as a whole, and counts as 32 threads.

use plinth_llvm::expression::Expr;
use plinth_llvm::{AtomicOp, Builder, Module, Opcode, Ordering, Value};
use rspirv::spirv::Scope;

use super::built_ins::{Atomicity, barrier, lane, masked};
use super::instructions::{block_size, thread_index};
use super::thread_state::{SHARED, ask, calls, first_statement};

/// A shared variable, whose words start as zero. The barriers' come first.
pub const WORDS: &str = "ptx.barriers";
const COUNT: i64 = 16;
/// The word for reductions.
pub const VOTES: i64 = COUNT;
/// How many threads have exited in whole warps, and then how many in each warp.
const EXITED: i64 = VOTES + 1;
const LENGTH: i64 = EXITED + 1 + 32;
const WARP: i64 = 32;

/// Instructions call these, until it is known which numbers are used with a count.
const FOR_BLOCK: &str = "ptx.barrier_for_block";
const COUNTED: &str = "ptx.counted_barrier";

pub fn in_block(ordering: Ordering) -> Atomicity {
    Atomicity { ordering, scope: "block" }
}

/// The address of one of the [`WORDS`].
pub fn word(index: Expr<'_>) -> Value<'_> {
    let (b, module) = (index.builder(), index.builder().module);
    let words = module.global(WORDS).unwrap_or_else(|| {
        let ty = module.int(32).array(LENGTH as u64);
        module.add_global(WORDS, ty, SHARED).set_initialiser(ty.undef()).make_internal().aligned(4)
    });
    b.gep(module.int(32), words, &[index.value], true)
}

/// A barrier for all the threads that have not exited.
pub fn for_block(number: Expr<'_>) {
    let b = number.builder();
    ask(b, FOR_BLOCK, b.module.void(), &[number.value]);
}

pub fn for_some<'m>(number: Expr<'m>, threads: Expr<'m>, waits: bool) {
    let b = number.builder();
    ask(b, COUNTED, b.module.void(), &[number.value]);
    arrive(number, || threads, waits);
}

/// `needed` may become less while the warp waits.
fn arrive<'m>(number: Expr<'m>, needed: impl Fn() -> Expr<'m>, waits: bool) {
    let (b, all) = (number.builder(), number.like(-1));
    let own = word(number & (COUNT - 1));
    let opened =
        |state: Expr<'m>| state.except((state & 0xffff).ge(needed()), (state | 0xffff) + 1);
    masked("barrier", all, all, all);
    let first = masked("ballot", all, all, all).call_total("llvm.cttz");
    lane(b).equals(first).then(|| {
        let before = in_block(Ordering::AcqRel).update(b, 32, own, |old| opened(old + WARP));
        if waits {
            let [after, again] = [(); 2].map(|()| b.new_block(""));
            b.br(again);
            b.at_end(again);
            let now = in_block(Ordering::Acquire).load(b, 32, own);
            let (has_opened, next) = ((now ^ before).ugt(0xffff), opened(now));
            (!has_opened & next.differs(now))
                .then(|| _ = in_block(Ordering::AcqRel).compare_exchange(own, now, next));
            b.cond_br(has_opened.value, after, again);
            b.at_end(after);
        }
    });
    masked("barrier", all, all, all);
}

/// Makes each barrier for the block SPIR-V's own, unless it may have to meet one with a count. Barrier 0
/// is taken to do so only if a count names it outright. Says whether any needs [`count_exits`].
pub fn choose(module: &Module) -> bool {
    let (b, mut counts_exits) = (&module.builder(), false);
    let counted = calls(module, COUNTED);
    let numbers: Vec<_> = counted.iter().map(|call| call.operand(0).as_i64()).collect();
    counted.into_iter().for_each(|call| module.erase(call));
    for call in calls(module, FOR_BLOCK) {
        let number = Expr::new(b, call.operand(0));
        let own = number.value.as_i64();
        let may_meet =
            |&other: &Option<i64>| other == own || own != Some(0) && own.and(other).is_none();
        let rest = b.split_before(call);
        if numbers.iter().any(may_meet) {
            counts_exits = true;
            let exited = || in_block(Ordering::Acquire).load(b, 32, word(number.like(EXITED)));
            arrive(number, || ((block_size(b) + (WARP - 1)) & -WARP) - exited(), true);
        } else {
            barrier(b, Scope::Workgroup);
        }
        b.br(rest);
        module.erase(call);
    }
    counts_exits
}

pub fn count_exits<'m>(b: &'m Builder<'m>, kernel: Value<'m>) {
    let int = |value| Expr::new(b, b.module.i32(value));
    let add = |index: Expr<'m>, amount| {
        let sum = b.atomic_rmw(AtomicOp::Add, word(index), int(amount).value, Ordering::AcqRel);
        index.with(sum.set_scope("block"))
    };
    for exit in kernel.instructions().into_iter().filter(|it| it.is(Opcode::Ret)) {
        let rest = b.split_before(exit);
        let warp = thread_index(b) / WARP;
        let size = (block_size(b) - warp * WARP).umin(WARP);
        (add(warp + (EXITED + 1), 1) + 1).equals(size).then(|| _ = add(int(EXITED), WARP));
        b.br(rest);
    }
}

/// Has a kernel begin by clearing the words.
pub fn clear<'m>(b: &'m Builder<'m>, kernel: Value<'m>) {
    let int = |value| Expr::new(b, b.module.i32(value));
    let rest = b.split_before(first_statement(kernel));
    thread_index(b).equals(0).then(|| {
        int(0).count_up(int(LENGTH), 1, [], |index, []| {
            b.store(int(0).value, word(index));
            []
        });
    });
    barrier(b, Scope::Workgroup);
    b.br(rest);
}
