//! Makes a group that may be waiting for another give its thread up now and then.
//!
//! This runs on finished code, so it is the same for both modes and hinders no optimisation. Each
//! read of memory that another group may change is counted in the group's [`Polls`].

use std::mem::offset_of;

use plinth_llvm::{Builder, Module, Opcode, Site, Value};

use super::abi::{Group, Polls, host};
use super::context;
use super::host_calls::call;
use crate::analysis::polls_other_groups;
use plinth_llvm::expression::Expr;

pub fn count(module: &Module) {
    let (builder, mut number) = (&module.builder(), 0);
    for function in module.functions().filter(|it| !it.is_declaration()) {
        let mut polls = function.instructions();
        polls.retain(|&it| polls_other_groups(it));
        // Variables stay in the first block, ahead of anything that splits it.
        let start = function.entry().instructions();
        let Some(&first) = start.iter().find(|it| !it.is(Opcode::Alloca) && !polls.is_empty())
        else {
            continue;
        };
        builder.before(first);
        let late = start.iter().skip_while(|&&it| it != first).filter(|it| it.is(Opcode::Alloca));
        late.for_each(|&variable| builder.take(variable));
        let group = context::group(builder);
        for poll in polls {
            count_one(builder, poll, group, number);
            number += 1;
        }
    }
}

fn count_one<'m>(builder: &'m Builder<'m>, poll: Value<'m>, group: Value<'m>, number: usize) {
    let (module, Some(next)) = (builder.module, poll.next()) else { return };
    let rest = builder.split_before(next);
    let field = |offset: usize| {
        builder.offset(group, module.i64((offset_of!(Group, polls) + offset) as i64))
    };
    let load = |offset, bits| Expr::new(builder, builder.load(module.int(bits), field(offset)));

    let seen = offset_of!(Polls, seen) + number % Polls::default().seen.len() * size_of::<u64>();
    let digest = digest(builder, poll);
    let left = load(offset_of!(Polls, left), 32) - 1;
    let left_unchanged = load(offset_of!(Polls, left_unchanged), 32)
        .except(digest.differs(load(seen, 64)), load(offset_of!(Polls, unchanged_limit), 32))
        - 1;
    builder.store(digest.value, field(seen));
    builder.store(left.value, field(offset_of!(Polls, left)));
    builder.store(left_unchanged.value, field(offset_of!(Polls, left_unchanged)));
    left.umin(left_unchanged).equals(0).then(|| {
        call(builder, host::PAUSE, module.void(), &[group]).add_attribute(
            Site::Function,
            "cold",
            0,
        );
    });
    builder.br(rest);
}

/// A word that changes when the address does, or the value found there.
fn digest<'m>(builder: &'m Builder<'m>, poll: Value<'m>) -> Expr<'m> {
    let word = |value| Expr::new(builder, value).bits().resize(64, false);
    let Some(address) = poll.address() else { return word(builder.module.i64(0)) };
    let found = if poll.is(Opcode::CmpXchg) { builder.extract(poll, 0) } else { poll };
    if found.ty().is_scalar() { (word(address) << 16) + word(found) } else { word(address) }
}
