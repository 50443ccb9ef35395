//! Marks every access to memory that is decorated `Volatile` or `Coherent` as volatile.
//!
//! A pointer is followed through address arithmetic, calls, and the variables that hold it.

use std::collections::HashSet;

use plinth_llvm::{Builder, Module, Opcode, Value};

use super::access::Access;
use crate::analysis::{known_zeros, root_of};
use plinth_llvm::expression::Expr;

/// The most levels of indirection through which a pointer to volatile memory is followed.
const MOST_INDIRECTIONS: u8 = 2;

/// The operand of LLVM's memory intrinsics that says whether they are volatile.
pub(super) const COPY_FLAG: usize = 3;

pub(super) fn run<'m>(builder: &'m Builder<'m>, pointers: Vec<Value<'m>>) {
    let module = builder.module;
    mark(module, pointers);
    let copies = module.functions().filter(|it| it.name().starts_with("llvm.memcpy."));
    for copy in copies.flat_map(Value::users).filter(|it| !it.operand(COPY_FLAG).is_zero()) {
        expand(builder, copy);
    }
}

fn mark<'m>(module: &'m Module, pointers: Vec<Value<'m>>) {
    // Each value, with the number of loads that lead from it to a pointer to volatile memory.
    let mut work: Vec<_> = pointers.into_iter().map(|pointer| (pointer, 0)).collect();
    let mut seen = HashSet::new();
    while let Some((value, depth)) = work.pop() {
        if depth > MOST_INDIRECTIONS || !seen.insert((value, depth)) {
            continue;
        }
        for user in value.users() {
            if user.is(Opcode::Store) && user.operand(0) == value {
                work.push((root_of(user.operand(1)), depth + 1));
            } else if user.address() == Some(value) && depth == 0 {
                user.set_volatile(true);
            } else if user.is(Opcode::Load) && user.ty().is_pointer() {
                work.push((user, depth - 1));
            } else if user.is(Opcode::Ret) {
                let calls = user.parent().into_iter().flat_map(|block| block.function().users());
                work.extend(calls.map(|call| (call, depth)));
            } else if user.calls("llvm.memcpy.") && depth == 0 {
                user.set_operand(COPY_FLAG, module.bool(true));
            } else if let Some(callee) = user.callee() {
                let pairs = user.arguments().into_iter().zip(callee.parameters());
                work.extend(pairs.filter(|pair| pair.0 == value).map(|pair| (pair.1, depth)));
            } else if user.address().is_none() && user.ty().bits() == 64 {
                work.push((user, depth));
            }
        }
    }
}

/// Expands a volatile copy into loads and stores, since the back ends' own expansions would not
/// keep it volatile.
fn expand<'m>(builder: &'m Builder<'m>, copy: Value<'m>) {
    let [to, from, bytes] = [0, 1, 2].map(|index| copy.operand(index));
    let alignment = copy.argument_alignment(0).max(1);
    let shift = known_zeros(bytes).min(alignment.trailing_zeros()).min(3);
    let (word, rest) = (builder.module.int(8 << shift), builder.split_before(copy));
    let access = Access { volatile: true, ..Access::aligned(1 << shift) };
    let words = Expr::new(builder, bytes) >> i64::from(shift);
    words.like(0).count_up(words, 1, [], |index, []| {
        let at = |base| builder.gep(word, base, &[index.value], true);
        access.store(builder, access.load(builder, word, at(from)), at(to));
        []
    });
    builder.br(rest);
    builder.module.erase(copy);
}
