//! Copies a range, and joins both copies to the scheduler.
//!
//! A resumed lane goes through the header of each loop around its point, so loops keep one entry.
//! From its point on it is in the kernel's own control flow, and meets other lanes as any would.

use plinth_llvm::{Block, Builder, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::points::Point;
use super::ranges::Range;
use super::scheduler::Scheduler;
use super::variables::{self, Slot};
use crate::analysis::Cfg;
use crate::passes::variables::{demote, live_blocks};

fn end(block: Block<'_>) -> Value<'_> {
    block.terminator().expect("a block has a terminator")
}

/// `start` is the branch into the range, which holds `points`.
pub fn run<'m>(
    scheduler: &Scheduler<'m>,
    cfg: &Cfg<'m>,
    range: &Range,
    start: Value<'m>,
    points: &[Point<'m>],
) {
    let (b, point) = (scheduler.b, scheduler.point);
    let first = start.parent().expect("the branch is in a block").successors()[0];
    let mut blocks = blocks_from(first, |block| {
        cfg.node(block).is_none_or(|node| node != *range.start() && range.contains(&node))
    });
    let exits = split_exits(b, &blocks);
    blocks.extend(exits.iter().flat_map(|exit| &exit.from));
    variables::hoist(b, &blocks, start);

    let values = blocks.iter().flat_map(|block| block.instructions());
    let live = values.map(|value| (value, live_blocks(value)));
    let live: Vec<_> =
        live.filter(|it| points.iter().any(|point| it.1.contains(&point.resume))).collect();
    let (variables, all_variables) = demote(b, &blocks);
    b.before(start);
    let saved: Vec<_> = live
        .into_iter()
        .map(|(value, live)| {
            (variables[&value], Slot::new(scheduler, variables[&value].allocated_type()), live)
        })
        .collect();

    // Every way out of either copy leads to the gate, so that no lane is left pending while the
    // scheduler goes round.
    let function = first.function();
    let [left, gate, schedule, dispatch, round] =
        ["left", "gate", "schedule", "dispatch", "round"].map(|name| function.append_block(name));
    b.at_end(left).br(gate);
    b.at_end(round).br(gate);
    b.at_end(gate);
    let leaving = b.switch(point.get().value, schedule);
    let mut ways_out = Vec::new();
    for (Exit { from, to }, number) in exits.into_iter().zip((i64::MIN..Scheduler::RUNNING).rev()) {
        leaving.add_case(b.module.i32(number), to);
        for block in from {
            b.before(end(block));
            point.set_to(number);
            ways_out.push(block);
        }
    }
    for Point { save, suspend, resume, .. } in points {
        for (variable, slot, _) in saved.iter().filter(|it| it.2.contains(resume)) {
            let ty = variable.allocated_type();
            slot.save(b.before(end(*save)), b.load(ty, *variable));
            b.store(slot.restore(b.at_start(*resume), ty), *variable);
        }
        b.at_start(*resume);
        point.set_to(Scheduler::RUNNING);
        ways_out.push(*suspend);
    }
    let mut copies = copy_blocks(b, &blocks);
    for block in ways_out {
        end(block).set_successor(0, left);
        end(copies[&block]).set_successor(0, round);
    }

    b.at_end(schedule);
    // A lane restores what it needs, but it would seem that the dispatch can skip that.
    for variable in all_variables {
        b.store(variable.allocated_type().poison(), variable);
    }
    b.cond_br(scheduler.decide().value, dispatch, round);
    b.at_end(dispatch);
    let outermost = b.switch(point.get().value, round);
    let mut switches = FxHashMap::default();
    for (number, Point { node, resume, .. }) in points.iter().enumerate() {
        let headers =
            std::iter::successors(cfg.header[*node], |&inner| cfg.header[cfg.parent[inner]]);
        let mut target = copies[resume];
        for header in headers.take_while(|header| range.contains(header)) {
            let switch = *switches.entry(header).or_insert_with(|| {
                let (body, top) = (copies[&cfg.blocks[header]], function.append_block("dispatch"));
                body.as_value().replace_with(top.as_value());
                copies.insert(cfg.blocks[header], top);
                b.at_end(top);
                b.switch(point.get().value, body)
            });
            switch.add_case(b.module.i32(number as i64), target);
            target = copies[&cfg.blocks[header]];
        }
        outermost.add_case(b.module.i32(number as i64), target);
    }
}

/// The blocks that can be reached from `first` while `is_inside` holds, each after its dominators.
fn blocks_from<'m>(first: Block<'m>, is_inside: impl Fn(Block<'m>) -> bool) -> Vec<Block<'m>> {
    let (mut blocks, mut seen, mut next) = (vec![first], FxHashSet::from_iter([first]), 0);
    while let Some(block) = blocks.get(next) {
        blocks
            .extend(block.successors().into_iter().filter(|&to| is_inside(to) && seen.insert(to)));
        next += 1;
    }
    blocks
}

/// The ways from the range to one block after it.
struct Exit<'m> {
    /// Blocks that each lie on one edge, and only branch.
    from: Vec<Block<'m>>,
    /// A block with no phis, through which they all go.
    to: Block<'m>,
}

fn split_exits<'m>(b: &Builder<'m>, blocks: &[Block<'m>]) -> Vec<Exit<'m>> {
    let function = blocks[0].function();
    let returned = function.append_block("returned");
    b.at_end(returned).ret(None);
    for &block in blocks.iter().filter(|block| block.successors().is_empty()) {
        b.module.erase(end(block));
        b.at_end(block).br(returned);
    }
    let mut targets = Vec::new();
    for to in blocks.iter().flat_map(|block| block.successors()) {
        if !blocks.contains(&to) && !targets.contains(&to) {
            targets.push(to);
        }
    }
    let exit = |target: Block<'m>| {
        let to = function.append_block("exit");
        let mut from = Vec::new();
        let phis = target.phis();
        let carried: Vec<_> = phis.iter().map(|phi| b.at_end(to).variable(phi.ty())).collect();
        for &block in blocks.iter().filter(|block| block.successors().contains(&target)) {
            let edge = function.append_block("leave");
            b.at_end(edge);
            for (phi, &variable) in phis.iter().zip(&carried) {
                let incoming = phi.incoming().into_iter().find(|it| it.1 == block);
                b.store(incoming.expect("a phi has a value for each edge").0, variable);
            }
            b.br(to);
            let sides = block.successors().into_iter().enumerate().filter(|it| it.1 == target);
            sides.for_each(|(side, _)| end(block).set_successor(side, edge));
            from.push(edge);
        }
        for (phi, variable) in phis.into_iter().zip(carried) {
            let (arriving, fresh) =
                (b.at_end(to).load(phi.ty(), variable), b.before(phi).phi(phi.ty()));
            fresh.add_incoming(arriving, to);
            for (value, block) in phi.incoming().into_iter().filter(|it| !blocks.contains(&it.1)) {
                fresh.add_incoming(value, block);
            }
            b.module.replace(phi, fresh);
        }
        b.at_end(to).br(target);
        Exit { from, to }
    };
    targets.into_iter().map(exit).collect()
}

/// Copies blocks whose values are not used outside them.
fn copy_blocks<'m>(b: &Builder<'m>, blocks: &[Block<'m>]) -> FxHashMap<Block<'m>, Block<'m>> {
    let copy = |&block: &Block<'m>| (block, block.function().append_block(&block.name()));
    let copies: FxHashMap<_, _> = blocks.iter().map(copy).collect();
    let mut values: FxHashMap<_, _> =
        copies.iter().map(|(old, new)| (old.as_value(), new.as_value())).collect();
    for block in blocks {
        b.at_end(copies[block]);
        for old in block.instructions() {
            debug_assert!(!old.is(Opcode::Phi));
            let operands = old.operands().map(|it| values.get(&it).copied().unwrap_or(it));
            let new = b.copy_with(old, operands);
            values.insert(old, new);
        }
    }
    copies
}
