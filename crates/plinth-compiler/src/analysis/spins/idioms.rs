//! Recognises the small patterns of which locks and flags are made.

use plinth_llvm::{AtomicOp, Block, IntPredicate, Opcode, Ordering, Value};

use crate::intrinsic::{Index, Intrinsic};

/// Whether an instruction is atomic, `volatile` or a fence.
pub fn synchronises(instruction: Value<'_>) -> bool {
    instruction.is_volatile() || instruction.ordering() != Ordering::NotAtomic
}

/// Whether what a poll finds is compared with a number that an atomic update has drawn.
pub fn is_compared_with_ticket(poll: Value<'_>) -> bool {
    fn is_drawn(value: Value<'_>, depth: u32) -> bool {
        value.is(Opcode::AtomicRmw) && !is_read(value)
            || depth < 4
                && value.opcode().is_some_and(|it| it.is_integer_binary() || it.is_cast())
                && value.operands().any(|it| is_drawn(it, depth + 1))
    }
    let mut comparisons = poll.users().into_iter().filter(|it| it.is(Opcode::ICmp));
    comparisons.any(|it| it.operands().any(|other| other != poll && is_drawn(other, 0)))
}

/// Whether an access has the very address of one of `polls`.
pub fn is_at<'m>(polls: &[Value<'m>], access: Value<'m>) -> bool {
    let mut polled = polls.iter().filter_map(|poll| poll.address());
    access.address().is_some_and(|address| polled.any(|it| are_alike(it, address, 0)))
}

/// Whether two values are plainly computed in the same way. The analysis may run before anything has
/// merged them.
fn are_alike<'m>(a: Value<'m>, b: Value<'m>, depth: u32) -> bool {
    let [a, b] = [a, b].map(|mut value| {
        // A value leaves a loop through a phi.
        while let Some(only) = only_incoming(uncast(value)) {
            value = only;
        }
        uncast(value)
    });
    let is_pure = |it: Value<'m>| match it.opcode() {
        Some(Opcode::Gep) => b.is(Opcode::Gep) && a.indexed_type() == b.indexed_type(),
        Some(Opcode::Load) => it.has_metadata("invariant.load"),
        Some(Opcode::Call) => Intrinsic::called_by(it).is_some_and(Intrinsic::is_pure),
        opcode => opcode.is_some_and(|it| it.is_integer_binary() || it.is_cast()),
    };
    a == b
        || depth < 10
            && (a.opcode(), a.ty()) == (b.opcode(), b.ty())
            && is_pure(a)
            && a.operand_count() == b.operand_count()
            && a.operands().zip(b.operands()).all(|(a, b)| are_alike(a, b, depth + 1))
}

fn only_incoming(phi: Value<'_>) -> Option<Value<'_>> {
    let first = phi.is(Opcode::Phi).then(|| phi.operands().next())??;
    phi.operands().all(|it| it == first).then_some(first)
}

/// Whether a value is plainly computed from a phi of `block`.
pub fn follows_phi<'m>(value: Value<'m>, block: Block<'m>, depth: u32) -> bool {
    match value.is(Opcode::Phi) {
        true => value.parent() == Some(block),
        false => {
            depth < 6
                && value.is_instruction()
                && value.operands().any(|it| follows_phi(it, block, depth + 1))
        }
    }
}

/// Whether a branch's side is for one lane of each sub-group, as in `lane == 0`.
pub fn elects(condition: Value<'_>, side: usize) -> bool {
    // Unoptimised code negates a truth value, or compares it with zero.
    let is_truth = |it: Value<'_>| it.ty().bits() == 1;
    match condition.opcode() {
        Some(Opcode::Xor) if condition.operand(1).as_i64() == Some(-1) => {
            return elects(condition.operand(0), 1 - side);
        }
        Some(Opcode::Trunc | Opcode::Freeze) if is_truth(uncast(condition.operand(0))) => {
            return elects(uncast(condition.operand(0)), side);
        }
        Some(Opcode::ICmp)
            if is_truth(uncast(condition.operand(0))) && condition.operand(1).is_zero() =>
        {
            let is_negated = condition.int_predicate() == Some(IntPredicate::Eq);
            return elects(uncast(condition.operand(0)), side ^ usize::from(is_negated));
        }
        _ => {}
    }
    let is_lane = |mut value: Value<'_>| {
        while value.opcode().is_some_and(Opcode::is_cast) {
            value = value.operand(0);
        }
        match value.opcode() {
            Some(Opcode::And) => value.operand(1).as_u64() == Some(31),
            Some(Opcode::URem | Opcode::SRem) => value.operand(1).as_u64() == Some(32),
            // The vectoriser has made a local id of the vector's place and the lane's.
            Some(Opcode::Add) => {
                value.operand(0).calls("plinth.vector.x")
                    && value.operand(1).calls("plinth.vector.lane")
            }
            _ => {
                value.calls("plinth.vector.lane")
                    || matches!(
                        Intrinsic::called_by(value),
                        Some(Intrinsic::SubGroupLane | Intrinsic::Index(Index::LocalId, 0))
                    )
            }
        }
    };
    condition.int_predicate() == Some([IntPredicate::Eq, IntPredicate::Ne][side])
        && condition.operands().any(is_lane)
}

/// Whether an access leaves memory as it was.
pub fn is_read(access: Value<'_>) -> bool {
    let adds_nothing = || {
        matches!(access.atomic_op(), Some(AtomicOp::Add | AtomicOp::Sub | AtomicOp::Or))
            && access.operand(1).is_zero()
    };
    access.is(Opcode::Load) || adds_nothing()
}

/// Whether a value plainly follows from the kernel's arguments and the group's place alone.
pub fn is_launch_wide(value: Value<'_>, depth: u32) -> bool {
    use Index::{GlobalId, LocalId};
    let is_own = match Intrinsic::called_by(value) {
        Some(Intrinsic::Index(index, _)) => matches!(index, GlobalId | LocalId),
        Some(intrinsic) => !matches!(intrinsic, Intrinsic::LocalBase | Intrinsic::Variable),
        None => {
            value.is(Opcode::Phi)
                || value.is(Opcode::Call)
                || value.address().is_some() && !value.has_metadata("invariant.load")
        }
    };
    !value.is_instruction()
        || !is_own && depth < 8 && value.operands().all(|it| is_launch_wide(it, depth + 1))
}

pub fn uncast(mut value: Value<'_>) -> Value<'_> {
    use Opcode::*;
    while let Some(BitCast | Freeze | AddrSpaceCast | SExt | ZExt) = value.opcode() {
        value = value.operand(0);
    }
    value
}
