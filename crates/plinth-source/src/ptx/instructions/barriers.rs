//! The barriers of a block or of part of one, and `mbarrier` objects.
//!
//! SPIR-V has only the barrier for a whole block. The others are words of shared memory, on which
//! threads spin.

use plinth_llvm::expression::Expr;
use plinth_llvm::{AtomicOp, Ordering, Value};
use rspirv::spirv::Scope;

use crate::ptx::built_ins::{self, masked};
use crate::ptx::numbered_barriers::{self, in_block};
use crate::ptx::operands::Operands;
use crate::ptx::types::Ty;
use crate::ptx::{Outcome, fault};

pub fn barrier(it: &Operands) -> Outcome {
    while it.one_of(&["cta", "aligned"]).is_some() {}
    if it.has("warp") {
        it.required(&["sync"])?;
        masked("barrier", it.source(0, Ty::B32)?, it.word(0), it.word(0));
        return Ok(());
    }
    match (it.required(&["sync", "arrive", "red"])?, it.count()) {
        ("red", _) => return reduce(it),
        ("sync", ..=1) => {
            it.source(0, Ty::B32)?;
            built_ins::barrier(it.b, Scope::Workgroup);
        }
        (kind, _) => {
            let (number, threads) = (it.source(0, Ty::B32)?, it.source(1, Ty::B32)?);
            numbered_barriers::arrive(number, threads, kind == "sync");
        }
    }
    Ok(())
}

fn reduce(it: &Operands) -> Outcome {
    let (operation, ty) = (it.required(&["popc", "and", "or"])?, it.ty()?);
    if it.count() > 3 {
        return Err(fault!("reduces over part of a block"));
    }
    it.source(1, Ty::B32)?;
    let vote = it.source(2, Ty::Predicate)?;
    let (word, meet) = (numbered_barriers::word(it.word(numbered_barriers::VOTES)), || {
        built_ins::barrier(it.b, Scope::Workgroup)
    });
    // The word only grows, so no thread has to clear it.
    let before = in_block(Ordering::Relaxed).load(it.b, 32, word);
    meet();
    let counts = if operation == "and" { !vote } else { vote };
    it.b.atomic_rmw(AtomicOp::Add, word, counts.resize(32, false).value, Ordering::Relaxed)
        .set_scope("block");
    meet();
    let count = in_block(Ordering::Relaxed).load(it.b, 32, word) - before;
    let result = match operation {
        "popc" => count,
        "and" => count.equals(0),
        _ => count.differs(0),
    };
    it.result(ty, result)
}

/// An `mbarrier` holds the arrivals that it expects in each phase, those that are pending, and the
/// parity of its phase.
const COUNT_MASK: i64 = (1 << PENDING) - 1;
const PENDING: i64 = 20;
const PHASE: i64 = 63;

/// Gives the object's state before the arrival. With `drops`, later phases expect that many fewer.
fn arrive<'m>(object: Value<'m>, count: Expr<'m>, drops: bool) -> Expr<'m> {
    let count = count.resize(64, false);
    in_block(Ordering::AcqRel).update(count.builder(), 64, object, |old| {
        let new = old - (count << PENDING) - if drops { count } else { count.like(0) };
        let is_complete = (new >> PENDING & COUNT_MASK).equals(0);
        new.except(is_complete, (new | (new & COUNT_MASK) << PENDING) ^ (1 << PHASE))
    })
}

pub fn object(it: &Operands) -> Outcome {
    let operations =
        ["init", "inval", "arrive", "arrive_drop", "test_wait", "try_wait", "pending_count"];
    let (operation, space, state) = (it.required(&operations)?, it.space(), Ty::Bits(64));
    it.required(&["b64"])?;
    while it.one_of(&["release", "acquire", "relaxed", "cta", "noComplete"]).is_some() {}
    match operation {
        "init" => {
            let count = it.source(1, Ty::B32)?.resize(64, false);
            in_block(Ordering::Relaxed).store(count << PENDING | count, it.address(0, space)?);
            Ok(())
        }
        "inval" => it.address(0, space).map(drop),
        "arrive" | "arrive_drop" => {
            let count = if it.count() > 2 { it.source(2, Ty::B32)? } else { it.word(1) };
            it.result(state, arrive(it.address(1, space)?, count, operation == "arrive_drop"))
        }
        "pending_count" => it.result(Ty::B32, it.source(1, state)? >> PENDING & COUNT_MASK),
        _ => {
            let awaited = match it.has("parity") {
                true => it.source(2, Ty::B32)?.resize(64, false) & 1,
                false => it.source(2, state)? >> PHASE,
            };
            // The last operand may be a time for which to wait, which need not be used.
            if operation == "try_wait" && it.count() > 3 {
                it.source(3, Ty::B32)?;
            }
            let now = in_block(Ordering::Acquire).load(it.b, 64, it.address(1, space)?);
            it.result(Ty::Predicate, (now >> PHASE).differs(awaited))
        }
    }
}

/// The thread's copies are done already. Unless it says `.noinc`, the arrival was not expected, and
/// so changes nothing.
pub fn arrive_after_copies(it: &Operands) -> Outcome {
    it.required(&["arrive"]).and(it.required(&["b64"]))?;
    let object = it.address(0, it.space())?;
    if it.has("noinc") {
        arrive(object, it.word(1), false);
    }
    Ok(())
}
