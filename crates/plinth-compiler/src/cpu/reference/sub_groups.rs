//! Sub-group operations in reference mode. Each work-item brings its value to a [`Meeting`], and
//! then works out its own result from all the values there.

use std::collections::HashSet;
use std::mem::offset_of;

use plinth_llvm::{Builder, IntPredicate, Module, Opcode, Type, Value};

use super::{field, sites};
use crate::cpu::abi::{Item, Meeting, host};
use crate::cpu::host_calls::call;
use crate::intrinsic::{Combine, Intrinsic, Span, space};

pub fn lower(module: &Module, size: u32) {
    let meeting = functions_that_meet(module);
    let builder = module.builder();
    let defined = |function: &Value| meeting.contains(function) && !function.is_declaration();
    for function in module.functions().filter(defined).collect::<Vec<_>>() {
        let sites = sites::number(function, &|i| i.callee().is_some_and(|f| meeting.contains(&f)));
        for cycle in &sites.loops {
            let site = builder.at_start(cycle.head).phi(module.int(32));
            for from in cycle.head.predecessors() {
                let number = cycle.sites[usize::from(cycle.blocks.contains(&from))];
                site.add_incoming(module.i32(number.into()), from);
            }
            meet(builder.at_start(cycle.head), site, module.i64(0));
        }
        for (old, site) in sites.instructions {
            let site = module.i32(site.into());
            builder.before(old);
            let result = match Intrinsic::called_by(old) {
                Some(Intrinsic::SubGroupBarrier) => {
                    meet(&builder, site, module.i64(0));
                    module.erase(old);
                    continue;
                }
                Some(intrinsic) => operation(&builder, intrinsic, old, site, size),
                None => {
                    call(&builder, host::CALL, module.void(), &[site]);
                    call(builder.after(old), host::RETURN, module.void(), &[]);
                    continue;
                }
            };
            module.replace(old, result);
        }
    }
}

/// The intrinsics that wait for a sub-group, and the functions that may come to call them.
fn functions_that_meet(module: &Module) -> HashSet<Value<'_>> {
    use Intrinsic::*;
    let meets = |&function: &Value| {
        let intrinsic = Intrinsic::declared_by(function);
        matches!(intrinsic, Some(SubGroupBarrier | Ballot | Shuffle | Collective(..)))
    };
    let mut unvisited: Vec<_> = module.functions().filter(meets).collect();
    let mut found = HashSet::new();
    while let Some(function) = unvisited.pop() {
        if found.insert(function) {
            unvisited
                .extend(function.users().iter().filter_map(|call| Some(call.parent()?.function())));
        }
    }
    found
}

fn meet<'m>(builder: &Builder<'m>, site: Value<'m>, word: Value<'m>) -> Value<'m> {
    call(builder, host::MEET, builder.module.pointer(space::GENERIC), &[site, word])
}

fn operation<'m>(
    builder: &Builder<'m>,
    intrinsic: Intrinsic,
    old: Value<'m>,
    site: Value<'m>,
    size: u32,
) -> Value<'m> {
    let (module, arguments) = (builder.module, old.arguments());
    let (word, value) = (module.int(64), arguments[0]);
    assert!(value.ty().bits() <= 64, "a sub-group operation on {}", value.ty());
    let mut bits = match value.ty().is_pointer() {
        true => builder.cast(Opcode::PtrToInt, value, word),
        false => builder.resize(builder.bitcast(value, module.int(value.ty().bits())), word, false),
    };
    let lane = builder.resize(field(builder, module.int(32), offset_of!(Item, lane)), word, false);
    if intrinsic == Intrinsic::Ballot {
        bits = builder.binary(Opcode::Shl, bits, lane);
    }
    let meeting = meet(builder, site, bits);
    let (span, combine) = match intrinsic {
        Intrinsic::Collective(span, combine) => (span, combine),
        Intrinsic::Ballot => (Span::Reduce, Combine::Or),
        _ => {
            let source = builder.and(arguments[1], module.i32(i64::from(size) - 1));
            return value_of(builder, meeting, source, old.ty());
        }
    };
    let end = match span {
        Span::Reduce => module.i64(size.into()),
        Span::Inclusive => builder.add(lane, module.i64(1)),
        Span::Exclusive => lane,
    };
    builder.call(fold(module, combine, old.ty()), &[meeting, end])
}

/// What a lane brought. It is in the low bytes of its word.
fn value_of<'m>(
    builder: &Builder<'m>,
    meeting: Value<'m>,
    lane: Value<'m>,
    ty: Type<'m>,
) -> Value<'m> {
    let module = builder.module;
    let values = builder.offset(meeting, module.i64(offset_of!(Meeting, values) as i64));
    builder.load(ty, builder.gep(module.int(64), values, &[lane], true))
}

/// `T (ptr meeting, i64 end)`: combines, in order, the values of the lanes below `end` that came.
fn fold<'m>(module: &'m Module, combine: Combine, ty: Type<'m>) -> Value<'m> {
    let name = format!("fold.{}.{}", combine.name(), ty.mangled());
    module.function(&name).unwrap_or_else(|| {
        let word = module.int(64);
        let function =
            module.add_function(&name, ty.function(&[module.pointer(space::GENERIC), word]));
        let (meeting, end) = (function.parameters()[0], function.parameters()[1]);
        let [entry, test, body, done] =
            ["", "test", "body", "done"].map(|b| function.append_block(b));
        let builder = module.builder();
        let lanes =
            builder.at_end(entry).offset(meeting, module.i64(offset_of!(Meeting, lanes) as i64));
        let lanes = builder.load(word, lanes);
        builder.br(test);

        let (lane, total) = (builder.at_end(test).phi(word), builder.phi(ty));
        builder.cond_br(builder.icmp(IntPredicate::Ult, lane, end), body, done);

        let came = builder.at_end(body).binary(Opcode::LShr, lanes, lane);
        let came = builder.resize(came, module.int(1), false);
        let combined = combine.apply(&builder, total, value_of(&builder, meeting, lane, ty));
        total.add_incoming(combine.identity(ty), entry);
        total.add_incoming(builder.select(came, combined, total), body);
        lane.add_incoming(word.zero(), entry);
        lane.add_incoming(builder.add(lane, word.int(1)), body);
        builder.br(test);

        builder.at_end(done).ret(Some(total));
        function.make_internal()
    })
}
