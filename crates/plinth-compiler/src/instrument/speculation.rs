//! Keeps loads that an optimiser may have hoisted from counting as races.
//!
//! A compiler may read a variable in local memory early, or in work-items that go on to discard it. So
//! such a load counts where its value is needed, and a second load is put there to stand for it.

use plinth_llvm::{Block, Module, Opcode, TypeKind, Value};

use super::flow::reached;
use super::objects::constant_offset;
use crate::intrinsic::{Intrinsic, space};
use plinth_llvm::expression::Expr;

/// Marks a load that is in no race, since others stand for it.
pub const SPECULATIVE: &str = "plinth.speculative";

/// A load with more users than this, direct or not, is left as it is.
const MOST_USERS: usize = 16;

/// The value is needed before an instruction, perhaps only if a condition has a value.
type Need<'m> = (Value<'m>, Option<(Value<'m>, bool)>);

pub fn run<'m>(module: &'m Module, function: Value<'m>) {
    let is_candidate = |load: &Value<'m>| {
        let is_plain = load.is(Opcode::Load)
            && !load.is_volatile()
            && load.ordering() == plinth_llvm::Ordering::NotAtomic;
        let base = || constant_offset(module, load.operand(0)).0;
        is_plain
            && base().is_global_variable()
            && base().ty().kind() == TypeKind::Pointer(space::LOCAL)
    };
    let loads = function.instructions().into_iter().filter(is_candidate);
    let moved: Vec<_> = loads.filter_map(|load| Some((load, needs(load)?))).collect();
    let b = module.builder();
    for (load, needs) in moved {
        for (place, condition) in needs {
            let rest = b.split_before(place);
            match condition {
                Some((condition, is_true)) => {
                    Expr::new(&b, condition).equals(i64::from(is_true)).then(|| _ = b.copy(load))
                }
                None => _ = b.copy(load),
            }
            b.br(rest);
        }
        load.set_metadata(SPECULATIVE, None, &[]);
    }
}

/// `None` if the load is to count where it is.
fn needs(load: Value<'_>) -> Option<Vec<Need<'_>>> {
    let (home, mut needs, mut users) = (load.parent()?, Vec::new(), 0);
    let mut work = vec![load];
    while let Some(value) = work.pop() {
        for user in value.users() {
            users += 1;
            let is_pure =
                !user.ty().is_void() && user.address().is_none() && !user.is(Opcode::Call);
            if users > MOST_USERS {
                return None;
            } else if user.is(Opcode::Phi) {
                for (_, from) in user.incoming().into_iter().filter(|it| it.0 == value) {
                    let end = from.terminator().filter(|it| it.is(Opcode::Br))?;
                    let is_first = from.successors().first() == user.parent().as_ref();
                    needs.push((end, end.condition().map(|it| (it, is_first))));
                }
            } else if user.is(Opcode::Select) && is_one_arm(value, user) {
                needs.push((user, Some((user.operand(0), user.operand(1) == value))));
            } else if is_pure {
                work.push(user);
            } else {
                needs.push((user, None));
            }
        }
    }
    let is_certain =
        |&(place, condition): &Need| condition.is_none() && place.parent() == Some(home);
    let is_moved = !needs.is_empty() && !needs.iter().any(is_certain);
    (is_moved && needs.iter().all(|need| !may_synchronise(load, need.0))).then_some(needs)
}

fn is_one_arm<'m>(value: Value<'m>, select: Value<'m>) -> bool {
    let condition = select.operand(0);
    condition != value && !condition.ty().is_vector() && select.operand(1) != select.operand(2)
}

/// Whether something on a way from `load` to `place` may order memory.
fn may_synchronise<'m>(load: Value<'m>, place: Value<'m>) -> bool {
    let orders = |it: Value| Intrinsic::called_by(it).is_some_and(Intrinsic::orders_memory);
    let after_load = || std::iter::successors(Some(load), |it| it.next());
    let (Some(home), Some(end)) = (load.parent(), place.parent()) else { return true };
    if after_load().take_while(|&it| it != place).any(orders) {
        return true;
    }
    let before = |block: Block<'m>| {
        Vec::from_iter(block.predecessors().into_iter().filter(|&it| it != home))
    };
    end != home
        && (end.instructions().into_iter().take_while(|&it| it != place).any(orders)
            || reached(before(end), before).into_iter().flat_map(Block::instructions).any(orders))
}
