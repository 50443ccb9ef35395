//! Blocks, branches and phis.
//!
//! Blocks are translated in the order in which they are reached from the entry, not in the module's
//! order. So every definition is seen before the uses that it dominates, whatever order the
//! producer chose, and unreachable blocks are skipped.

use std::collections::{HashMap, HashSet};

use plinth_llvm::{Block, Opcode, Value};
use plinth_spirv::invalid;
use plinth_spirv::module::{Id, Instruction, Instructions, Position};
use plinth_spirv::spirv::{LoopControl, Op};

use super::Result;
use super::body::Body;
use super::step::Step;
use super::types::{Class, coerce};
use crate::intrinsic::Intrinsic;

/// A larger count for partial unrolling is ignored.
const MOST_UNROLLED: u32 = 1024;

struct Graph<'b, 'm> {
    body: &'b Body<'m>,
    /// Where each block's instructions start.
    starts: HashMap<Id, Instructions<'m>>,
    blocks: HashMap<Id, Block<'m>>,
    pending: Vec<Id>,
    /// For each block, the label and the last LLVM block of each edge that enters it.
    edges: HashMap<Id, Vec<(Id, Block<'m>)>>,
    phis: Vec<(Id, Value<'m>, Instruction<'m>)>,
    /// The headers of the loops to unroll, each with its count if the unrolling is partial.
    unrolled: Vec<(Id, Option<u32>)>,
}

/// Translates the function's blocks, and gives the first.
pub(super) fn translate<'m>(body: &Body<'m>) -> Result<Block<'m>> {
    let mut instructions = body.spirv.body(body.spirv.function(body.symbol.id)?);
    let (mut starts, mut labels) = (HashMap::new(), Vec::new());
    while let Some(instruction) = instructions.next() {
        if instruction.op() == Some(Op::Label) {
            starts.insert(instruction.result, instructions.clone());
            labels.push(instruction.result);
        }
    }
    let (blocks, pending, edges, phis, unrolled) = Default::default();
    let mut graph = Graph { body, starts, blocks, pending, edges, phis, unrolled };
    let first = graph.block(labels.first().copied().unwrap_or(0))?;
    while let Some(label) = graph.pending.pop() {
        graph.translate_block(label)?;
    }
    for &(label, phi, instruction) in &graph.phis {
        graph.complete_phi(label, phi, instruction).map_err(|error| error.within(instruction))?;
    }
    graph.hint_loops();
    Ok(first)
}

impl<'m> Graph<'_, 'm> {
    fn block(&mut self, label: Id) -> Result<Block<'m>> {
        if !self.starts.contains_key(&label) {
            return Err(invalid!("%{label} is not a block of this function"));
        }
        Ok(*self.blocks.entry(label).or_insert_with(|| {
            self.pending.push(label);
            self.body.function.append_block(self.body.spirv.name(label))
        }))
    }

    fn translate_block(&mut self, label: Id) -> Result<()> {
        self.body.builder.at_end(self.blocks[&label]);
        let instructions = self.starts[&label].clone();
        let mut position = Position::new(self.body.spirv);
        if let Some(lines) = &self.body.lines {
            lines.go_to(&position.frames());
        }
        for instruction in instructions.take_while(|it| it.op() != Some(Op::Label)) {
            self.note_source(&mut position, &instruction);
            if self.translate(label, instruction).map_err(|error| error.within(instruction))? {
                return Ok(());
            }
        }
        Err(invalid!("the block %{label} does not end in a branch or a return"))
    }

    fn note_source(&self, position: &mut Position<'m>, instruction: &Instruction<'m>) {
        let Some(lines) = &self.body.lines else { return };
        if position.advance(instruction) {
            lines.go_to(&position.frames());
        }
        let Some(declaration) = self.body.spirv.declaration(instruction) else { return };
        if let Some(variable) =
            self.body.defined(declaration.memory).filter(|it| it.is(Opcode::Alloca))
        {
            variable.named(declaration.name);
        }
        if position.frames().len() == 1 {
            lines.declare(self.body, &declaration);
        }
    }

    /// Gives true if the instruction ends the block.
    fn translate(&mut self, label: Id, instruction: Instruction<'m>) -> Result<bool> {
        let (body, builder) = (self.body, self.body.builder);
        let step = Step::new(body, instruction)?;
        let result = body.function.value_type().result();
        match step.op {
            Op::Branch => drop(builder.br(self.edge(label, instruction.word(0)?)?)),
            Op::BranchConditional => {
                let condition = step.scalar(0, Class::Bool)?.value;
                let yes = self.edge(label, instruction.word(1)?)?;
                builder.cond_br(condition, yes, self.edge(label, instruction.word(2)?)?);
            }
            Op::Switch => self.switch(label, &step)?,
            Op::Return if result.is_void() => drop(builder.ret(None)),
            Op::Return => return Err(invalid!("the function must return a value")),
            Op::ReturnValue => drop(builder.ret(Some(step.operand_as(0, result)?))),
            Op::Unreachable => trap(body),
            Op::LoopMerge => {
                self.unrolled.extend(unrolling(instruction.from(2)).map(|count| (label, count)));
                return Ok(false);
            }
            Op::Phi => {
                // LLVM wants the phis first, wherever the module has them.
                let (block, resume) = (self.blocks[&label], builder.block());
                if block.last().is_some_and(|last| !last.is(Opcode::Phi)) {
                    builder.at_start(block);
                }
                let phi = builder.phi(step.sized_result()?);
                builder.at_end(resume);
                self.phis.push((label, phi, instruction));
                return body.bind(instruction.result, phi, instruction.result_type).map(|()| false);
            }
            _ => return step.translate().map(|()| false),
        }
        Ok(true)
    }

    /// Records an edge from the block being translated, and gives its target.
    fn edge(&mut self, from: Id, to: Id) -> Result<Block<'m>> {
        self.edges.entry(to).or_default().push((from, self.body.builder.block()));
        self.block(to)
    }

    fn switch(&mut self, label: Id, step: &Step<'_, 'm>) -> Result<()> {
        let selector = step.scalar(0, Class::Int)?;
        let default = self.edge(label, step.instruction.word(1)?)?;
        let switch = self.body.builder.switch(selector.value, default);
        let words = selector.width().div_ceil(32) as usize;
        let mut seen = HashSet::new();
        for case in step.instruction.from(2).chunks(words + 1) {
            let Some((&target, literal)) = case.split_last().filter(|_| case.len() > words) else {
                return Err(invalid!("a case has no target"));
            };
            let bits = literal.iter().rev().fold(0, |bits, &word| bits << 32 | u128::from(word));
            let value = self.body.number(bits, selector.ty());
            if !seen.insert(value) {
                return Err(invalid!("the case {bits} appears twice"));
            }
            switch.add_case(value, self.edge(label, target)?);
        }
        Ok(())
    }

    /// Attaches unrolling hints to each loop's back edges, where LLVM expects them. The first edge
    /// that reached the header is the entry edge.
    fn hint_loops(&self) {
        for (header, count) in &self.unrolled {
            let hint =
                if count.is_some() { "llvm.loop.unroll.count" } else { "llvm.loop.unroll.enable" };
            let edges = self.edges.get(header).into_iter().flatten().skip(1);
            for branch in edges.filter_map(|(_, block)| block.terminator()) {
                branch.set_counted_loop_hint(hint, count.map(|it| self.body.module.i32(it.into())));
            }
        }
    }

    fn complete_phi(&self, label: Id, phi: Value<'m>, instruction: Instruction<'m>) -> Result<()> {
        let pairs = instruction.operands.as_chunks().0.iter();
        let ids: HashMap<Id, Id> = pairs.map(|&[value, parent]| (parent, value)).collect();
        // LLVM wants an entry for each edge, and the same value on all edges from one block.
        let mut values = HashMap::new();
        for &(parent, block) in self.edges.get(&label).into_iter().flatten() {
            if let (None, Some(terminator)) = (values.get(&parent), block.terminator()) {
                let id =
                    ids.get(&parent).ok_or_else(|| invalid!("there is no value from %{parent}"))?;
                let value = self.body.value(*id)?;
                values
                    .insert(parent, coerce(self.body.builder.before(terminator), value, phi.ty())?);
            }
            phi.add_incoming(values[&parent], block);
        }
        if values.is_empty() {
            Err(invalid!("nothing branches to the block of this phi"))
        } else {
            Ok(())
        }
    }
}

/// Whether a loop's controls ask for unrolling, and by what count if they give one.
fn unrolling(operands: &[u32]) -> Option<Option<u32>> {
    let (&mask, numbers) = operands.split_first()?;
    let control = LoopControl::from_bits_truncate(mask);
    if !control.contains(LoopControl::PARTIAL_COUNT) {
        return control.contains(LoopControl::UNROLL).then_some(None);
    }
    // Each control from `DependencyLength` on has one literal operand, in the order of the mask's
    // bits.
    let earlier =
        mask & (LoopControl::PARTIAL_COUNT.bits() - LoopControl::DEPENDENCY_LENGTH.bits());
    let count = *numbers.get(earlier.count_ones() as usize)?;
    (2..=MOST_UNROLLED).contains(&count).then_some(Some(count))
}

/// Ends a block that must not be reached. Producers drop `__builtin_trap` and leave only its
/// `OpUnreachable`, so that has to be reported, not assumed away.
pub(super) fn trap(body: &Body) {
    let last = body.builder.block().last().and_then(Intrinsic::called_by);
    if !matches!(last, Some(Intrinsic::Trap | Intrinsic::AssertFail)) {
        body.intrinsic(Intrinsic::Trap, &[]);
    }
    body.builder.unreachable();
}
