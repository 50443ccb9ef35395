//! Puts values into variables, so that blocks can be copied or joined up afresh.

use plinth_llvm::{Block, Builder, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// Where `user` needs `value`: at the end of a block, for a phi.
fn places_of_use<'m>(value: Value<'m>, user: Value<'m>) -> Vec<Block<'m>> {
    if !user.is(Opcode::Phi) {
        return Vec::from_iter(user.parent());
    }
    user.incoming().into_iter().filter(|it| it.0 == value).map(|it| it.1).collect()
}

/// The blocks at whose start `value` is live.
pub fn live_blocks(value: Value<'_>) -> FxHashSet<Block<'_>> {
    let elsewhere = |block: &Block<'_>| Some(*block) != value.parent();
    let uses = value.users().into_iter().flat_map(|user| places_of_use(value, user));
    let (mut work, mut live): (Vec<_>, _) =
        (uses.filter(elsewhere).collect(), FxHashSet::default());
    while let Some(block) = work.pop() {
        if live.insert(block) {
            work.extend(block.predecessors().into_iter().filter(elsewhere));
        }
    }
    live
}

fn end(block: Block<'_>) -> Value<'_> {
    block.terminator().expect("a block has a terminator")
}

/// Has the users of `value` outside its block read it from a new variable, if it has any.
pub fn demote_value<'m>(b: &Builder<'m>, value: Value<'m>) -> Option<Value<'m>> {
    let is_remote = |user: &Value<'m>| user.parent() != value.parent() || user.is(Opcode::Phi);
    let users: Vec<_> = value.users().into_iter().filter(is_remote).collect();
    if users.is_empty() {
        return None;
    }
    let variable = b.after(value).variable(value.ty()).named(&value.name());
    b.store(value, variable);
    for user in users {
        for index in (0..user.operand_count()).filter(|&index| user.operand(index) == value) {
            let at = if user.is(Opcode::Phi) { end(user.incoming()[index].1) } else { user };
            user.set_operand(index, b.before(at).load(value.ty(), variable));
        }
    }
    Some(variable)
}

/// Leaves `blocks` with no phis, and with no value that is used outside its block. Gives the variable
/// that holds each of those, and all the variables that it has made.
pub fn demote<'m>(
    b: &Builder<'m>,
    blocks: &[Block<'m>],
) -> (FxHashMap<Value<'m>, Value<'m>>, Vec<Value<'m>>) {
    let (mut variables, mut all) = (FxHashMap::default(), Vec::new());
    for value in blocks.iter().flat_map(|block| block.instructions()) {
        if let Some(variable) = demote_value(b, value) {
            variables.insert(value, variable);
            all.push(variable);
        }
    }
    for phi in blocks.iter().flat_map(|block| block.phis()) {
        let variable = b.before(phi).variable(phi.ty()).named(&phi.name());
        all.push(variable);
        for (value, from) in phi.incoming() {
            b.before(end(from)).store(value, variable);
        }
        b.module.replace(phi, b.after(phi).load(phi.ty(), variable));
    }
    (variables, all)
}
