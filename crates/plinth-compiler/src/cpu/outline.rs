//! Outlining: moves regions of a very long entry into functions of their own, to bound compile
//! time.
//!
//! LLVM's induction variable analysis, register allocator and schedulers all take time that is
//! quadratic in a function's length, or worse. A call costs little compared with a long region.

use std::ops::Range;

use plinth_llvm::{Block, Module, Opcode, Site, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// A block with more instructions than this is split into blocks of `PLAIN_BLOCK` instructions, so
/// that block counts measure its length.
const LONG_BLOCK: usize = 4000;
const PLAIN_BLOCK: usize = 10;

/// Lengths, in blocks.
#[derive(Clone, Copy)]
pub struct Lengths {
    /// A function of up to this length is left as it is.
    pub whole: usize,
    /// An outlined region has at least this length, and at most twice it.
    pub region: usize,
    /// A region may have one input or output for every `per_value` blocks of the function. Each
    /// slows the call, and a longer function justifies more of that cost.
    pub per_value: usize,
}

/// `function` must have no unreachable blocks, and all its `alloca`s must be in the entry block.
pub fn run<'m>(module: &'m Module, function: Value<'m>, lengths: Lengths) {
    let b = module.builder();
    // The entry block is not split, so that it keeps the `alloca`s.
    for instructions in function.blocks().into_iter().skip(1).map(Block::instructions) {
        if instructions.len() > LONG_BLOCK {
            // Split from the end, so that each instruction moves only once.
            let cuts = instructions.into_iter().rev().step_by(PLAIN_BLOCK);
            let cuts = cuts.take_while(|it| !it.is(Opcode::Phi));
            cuts.for_each(|cut| _ = b.br(b.split_before(cut)));
        }
    }
    let blocks = function.blocks();
    if blocks.len() > lengths.whole {
        // Work from the end, since a region may start in the block where the previous one ends.
        for range in regions(&blocks, lengths.region).into_iter().rev() {
            let region = Region::of(&blocks[range.start..=range.end]);
            if (region.inputs.len() + region.outputs.len()) * lengths.per_value <= blocks.len() {
                region.move_out(module);
            }
        }
    }
}

/// Finds single-entry, single-exit ranges of at least `least` blocks. Control enters a range only
/// at its first block. It leaves only to the block after the range, which has no other
/// predecessors.
fn regions(blocks: &[Block<'_>], least: usize) -> Vec<Range<usize>> {
    let places: FxHashMap<_, _> = blocks.iter().copied().zip(0..).collect();
    let neighbours = |of: fn(Block<'_>) -> Vec<Block<'_>>| -> Vec<Vec<usize>> {
        blocks.iter().map(|&block| of(block).iter().map(|other| places[other]).collect()).collect()
    };
    let (sources, targets) = (neighbours(|it| it.predecessors()), neighbours(|it| it.successors()));
    let end_from = |start: usize| {
        // The region must extend at least this far to contain both ends of every edge seen so far.
        let mut reach = start + least;
        for end in start + 1..blocks.len().min(start + 2 * least + 1) {
            let returns = blocks[end - 1].terminator()?.is(Opcode::Ret);
            let (from, to) = (&sources[end], &targets[end - 1]);
            if returns || from.iter().any(|&it| it < start) || to.iter().any(|&it| it <= start) {
                return None;
            }
            reach = from.iter().map(|it| it + 1).chain(to.iter().copied()).fold(reach, usize::max);
            if end >= reach {
                return Some(end);
            }
        }
        None
    };
    let (mut found, mut start) = (Vec::new(), 1);
    while start < blocks.len() {
        let end = end_from(start);
        found.extend(end.map(|end| start..end));
        start = end.unwrap_or(start + 1);
    }
    found
}

/// The code to outline. It starts after the first block's phis, and ends after the last block's
/// phis.
struct Region<'a, 'm> {
    blocks: &'a [Block<'m>],
    instructions: Vec<Value<'m>>,
    inputs: Vec<Value<'m>>,
    /// The values that are used outside the region, each with those users.
    outputs: Vec<(Value<'m>, Vec<Value<'m>>)>,
}

impl<'a, 'm> Region<'a, 'm> {
    fn of(blocks: &'a [Block<'m>]) -> Self {
        let (last, others) = blocks.split_last().expect("a region has two ends");
        let all = others.iter().flat_map(|block| block.instructions()).chain(last.phis());
        let instructions: Vec<_> = all.skip(blocks[0].phis().len()).collect();
        let inside: FxHashSet<_> = instructions.iter().copied().collect();
        let is_outer =
            |it: &Value<'m>| it.is_argument() || it.is_instruction() && !inside.contains(it);
        let mut seen = FxHashSet::default();
        let operands = instructions.iter().flat_map(|it| it.operands());
        let inputs = operands.filter(|it| is_outer(it) && seen.insert(*it)).collect();
        let with_users =
            |&it: &Value<'m>| (it, Vec::from_iter(it.users().into_iter().filter(is_outer)));
        let outputs = instructions.iter().map(with_users).filter(|it| !it.1.is_empty()).collect();
        Self { blocks, instructions, inputs, outputs }
    }

    /// Replaces the region with a call. Each output is returned through a variable of the caller's.
    fn move_out(self, module: &'m Module) {
        let Self { blocks, instructions, inputs, outputs } = self;
        let b = module.builder();
        let [rest, start] = [blocks[blocks.len() - 1], blocks[0]].map(|block| {
            let first = block.instructions().into_iter().find(|it| !it.is(Opcode::Phi));
            b.split_before(first.expect("a block has a terminator"))
        });
        b.at_end(blocks[0]);
        let variables: Vec<_> = outputs.iter().map(|(output, _)| b.variable(output.ty())).collect();
        let arguments = [&inputs[..], &variables].concat();
        let types: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
        let function = module.add_function("plinth.outlined", module.void().function(&types));
        function.make_internal().add_attribute(Site::Function, "nounwind", 0);
        b.call(function, &arguments);
        for ((output, users), variable) in outputs.iter().zip(variables) {
            substitute(users, &FxHashMap::from_iter([(*output, b.load(output.ty(), variable))]));
        }
        b.br(rest);

        b.at_end(function.append_block("")).br(start);
        for &block in [start].iter().chain(&blocks[1..]) {
            block.move_after(b.block());
            b.at_end(block);
        }
        for ((output, _), &variable) in outputs.iter().zip(&function.parameters()[inputs.len()..]) {
            b.store(*output, variable);
        }
        b.ret(None);
        substitute(&instructions, &inputs.into_iter().zip(function.parameters()).collect());
    }
}

fn substitute<'m>(users: &[Value<'m>], new: &FxHashMap<Value<'m>, Value<'m>>) {
    for &user in users {
        for (index, operand) in user.operands().enumerate() {
            if let Some(&value) = new.get(&operand) {
                user.set_operand(index, value);
            }
        }
    }
}
