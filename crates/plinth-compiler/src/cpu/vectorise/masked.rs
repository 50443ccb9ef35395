//! Masked operations among the lanes that are active, in terms of those with no mask.
//!
//! That is the whole of one unless it has to wait, which is for [`suspend`](super::suspend).

use plinth_llvm::{Module, Value};

use crate::intrinsic::{Intrinsic, Masked, Span};
use plinth_llvm::expression::Expr;

/// Returns whether there were any.
pub fn lower(module: &Module) -> bool {
    let (b, mut found) = (&module.builder(), false);
    for (intrinsic, call) in Intrinsic::calls(module) {
        let result = match intrinsic {
            Intrinsic::ActiveLanes => {
                ballot(Expr::new(b.before(call), module.bool(true))).resize(32, false)
            }
            Intrinsic::Masked(operation) => {
                let [mask, value, lane] = [0, 1, 2].map(|index| Expr::new(b, call.operand(index)));
                let rest = needs_loop(operation, mask.value).then(|| b.split_before(call));
                if rest.is_none() {
                    b.before(call);
                }
                let result = compute(operation, mask, value, lane);
                if let Some(rest) = rest {
                    b.br(rest);
                }
                result
            }
            _ => continue,
        };
        module.replace(call, result.value);
        found = true;
    }
    found
}

fn needs_loop(operation: Masked, mask: Value<'_>) -> bool {
    operation == Masked::Match || matches!(operation, Masked::Reduce(_)) && !mask.is_constant()
}

fn call<'m>(intrinsic: Intrinsic, operands: &[Expr<'m>]) -> Expr<'m> {
    let values: Vec<_> = operands.iter().map(|operand| operand.value).collect();
    operands[0].with(intrinsic.call(operands[0].builder(), &values))
}

/// An `i64` with a bit for each active lane in which `condition` holds.
pub fn ballot(condition: Expr<'_>) -> Expr<'_> {
    call(Intrinsic::Ballot, &[condition])
}

fn compute<'m>(operation: Masked, mask: Expr<'m>, value: Expr<'m>, lane: Expr<'m>) -> Expr<'m> {
    match operation {
        Masked::Barrier => {
            Intrinsic::SubGroupBarrier.call(mask.builder(), &[]);
            mask.like(0)
        }
        Masked::Shuffle => call(Intrinsic::Shuffle, &[value, lane]),
        Masked::Ballot => ballot(value.differs(0)).resize(32, false) & mask,
        Masked::Match => for_each_class(value, |_, lanes| lanes) & mask,
        Masked::Reduce(combine) => {
            let reduce = |value| call(Intrinsic::Collective(Span::Reduce, combine), &[value]);
            let nothing = value.with(combine.identity(value.ty()));
            match needs_loop(operation, mask.value) {
                true => for_each_class(mask, |member, _| reduce(member.select(value, nothing))),
                false => reduce(value),
            }
        }
    }
}

/// Goes through the sets of lanes with equal keys. `body` is told whether the lane is in the set,
/// and all that are; each lane keeps what it gives for its own.
fn for_each_class<'m>(
    key: Expr<'m>,
    body: impl FnOnce(Expr<'m>, Expr<'m>) -> Expr<'m>,
) -> Expr<'m> {
    let (b, key) = (key.builder(), key.freeze());
    let all = ballot(key.with(b.module.bool(true))).resize(32, false);
    let (before, done, head) = (b.block(), b.new_block("classes.done"), b.new_block("class"));
    b.br(head);
    b.at_end(head);
    let [left, kept] = [(); 2].map(|()| key.with(b.phi(key.ty())));
    let member = key.equals(call(Intrinsic::Shuffle, &[key, left.call_total("llvm.cttz")]));
    let lanes = ballot(member).resize(32, false);
    let (result, rest) = (member.select(body(member, lanes), kept), left & !lanes);
    for (phi, first, next) in [(left, all, rest), (kept, key.like(0), result)] {
        phi.value.add_incoming(first.value, before);
        phi.value.add_incoming(next.value, head);
    }
    b.cond_br(rest.differs(0).value, head, done);
    b.at_end(done);
    result
}
