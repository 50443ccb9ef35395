//! Blocks, branches and loops.
//!
//! Each phi becomes a variable that its predecessors store to. So there are no forward references,
//! and one instruction may expand into several blocks.

use plinth_llvm::{Block, Opcode, Value};
use rspirv::spirv::{LoopControl, Op};
use rustc_hash::FxHashMap;

use super::values::{Int, Operand};
use super::{Body, unknown};
use crate::error::Result;
use crate::writer::Pointer;
use crate::writer::assembler::{Id, Typed};

/// SPIR-V's limit on the cases of a switch.
const MOST_CASES: usize = 16383;

/// A loop that `#pragma unroll` applies to.
struct Loop {
    /// The block that all its back edges pass through.
    latch: Id,
    control: Vec<u32>,
}

struct Graph<'m> {
    /// Each block's place in reverse postorder, and its label.
    blocks: FxHashMap<Block<'m>, (usize, Id)>,
    loops: FxHashMap<Block<'m>, Loop>,
    phis: FxHashMap<Value<'m>, Pointer>,
    /// The phis that each block gives a value to.
    outgoing: FxHashMap<Block<'m>, Vec<(Value<'m>, Value<'m>)>>,
}

impl<'m> Graph<'m> {
    fn target(&self, from: Block<'m>, to: Block<'m>) -> Id {
        let is_back_edge = self.blocks[&to].0 <= self.blocks[&from].0;
        self.loops.get(&to).filter(|_| is_back_edge).map_or(self.blocks[&to].1, |it| it.latch)
    }
}

fn unrolling(back_edge: Value) -> Option<Vec<u32>> {
    back_edge.loop_hints().into_iter().find_map(|(hint, count)| match hint.as_str() {
        "llvm.loop.unroll.enable" | "llvm.loop.unroll.full" => {
            Some(vec![LoopControl::UNROLL.bits()])
        }
        "llvm.loop.unroll.disable" => Some(vec![LoopControl::DONT_UNROLL.bits()]),
        "llvm.loop.unroll.count" => Some(vec![LoopControl::PARTIAL_COUNT.bits(), count? as u32]),
        _ => None,
    })
}

impl<'m> Body<'_, 'm> {
    pub fn write_blocks(&self) -> Result {
        let order = self.function.reverse_postorder();
        let graph = self.graph(&order)?;
        let mut exits = Vec::new();
        for (index, &block) in order.iter().enumerate() {
            if index > 0 {
                self.position.set(None);
                self.label(graph.blocks[&block].1);
            }
            if let Some(Loop { latch, control }) = graph.loops.get(&block) {
                // Kernels do not need structured control flow, so the merge block is a dummy that
                // is never reached.
                let (merge, rest) = (self.out.fresh(), self.out.fresh());
                self.code.emit(Op::LoopMerge, &[&[merge, *latch], &control[..]].concat());
                self.code.emit(Op::Branch, &[rest]);
                self.label(rest);
                exits.push((merge, *latch, graph.blocks[&block].1));
            }
            for instruction in block.instructions() {
                let written = self.write_instruction(&graph, block, instruction);
                written.map_err(|error| error.at(instruction))?;
            }
        }
        for (merge, latch, header) in exits {
            self.code.emit(Op::Label, &[latch]);
            self.code.emit(Op::Branch, &[header]);
            self.code.emit(Op::Label, &[merge]);
            self.code.emit(Op::Unreachable, &[]);
        }
        self.name_variables(&order);
        Ok(())
    }

    fn graph(&self, order: &[Block<'m>]) -> Result<Graph<'m>> {
        let blocks = order.iter().enumerate().map(|(index, &it)| (it, (index, self.out.fresh())));
        let (loops, phis, outgoing) = Default::default();
        let mut graph = Graph { blocks: blocks.collect(), loops, phis, outgoing };
        for (index, &block) in order.iter().enumerate() {
            for phi in block.phis() {
                graph.phis.insert(phi, self.temporary(phi.ty()).map_err(|error| error.at(phi))?);
                for (value, from) in phi.incoming() {
                    graph.outgoing.entry(from).or_default().push((phi, value));
                }
            }
            let header = block.successors().into_iter().find(|it| graph.blocks[it].0 <= index);
            let is_known =
                |control: &Vec<u32>| control.len() == 1 || self.options.minor_version() >= 4;
            let control = block.terminator().and_then(unrolling).filter(is_known);
            if let Some((header, control)) = header.zip(control) {
                graph
                    .loops
                    .entry(header)
                    .or_insert_with(|| Loop { latch: self.out.fresh(), control });
            }
        }
        Ok(graph)
    }

    /// Only variables that the source declares have names.
    fn name_variables(&self, blocks: &[Block<'m>]) {
        let instructions = blocks.iter().flat_map(|block| block.instructions());
        for (memory, declared) in instructions.flat_map(Value::declared_variables) {
            if let (true, Some(Operand::Pointer(variable))) =
                (memory.is(Opcode::Alloca), self.operands.borrow().get(&memory))
            {
                self.out.name(variable.id, &declared.name);
            }
        }
    }

    fn write_instruction(&self, graph: &Graph<'m>, block: Block<'m>, it: Value<'m>) -> Result {
        self.declare_before(it)?;
        self.locate(it);

        if it.is(Opcode::Phi) {
            self.bind(it, self.load(it.ty(), graph.phis[&it], self.natural(it.ty()))?);
        } else if Some(it) == block.terminator() {
            for &(phi, value) in graph.outgoing.get(&block).into_iter().flatten() {
                self.store(
                    &self.operand(value)?,
                    phi.ty(),
                    graph.phis[&phi],
                    self.natural(phi.ty()),
                )?;
            }
            self.terminate(graph, block, it)?;
        } else if let Some(result) = self.operation(it)? {
            self.bind(it, result);
        }
        Ok(())
    }

    fn terminate(&self, graph: &Graph<'m>, block: Block<'m>, it: Value<'m>) -> Result {
        let target = |to| graph.target(block, to);
        match (it.opcode(), &block.successors()[..]) {
            (Some(Opcode::Br), &[to]) => self.code.emit(Op::Branch, &[target(to)]),
            (Some(Opcode::Br), &[yes, no]) if yes == no => {
                self.code.emit(Op::Branch, &[target(yes)])
            }
            (Some(Opcode::Br), &[yes, no]) => {
                let condition = self.word(it.operand(0))?;
                self.code.emit(Op::BranchConditional, &[condition.id, target(yes), target(no)]);
            }
            (Some(Opcode::Switch), &[default, ..]) => {
                let cases = it.cases().into_iter().map(|(value, to)| (value, target(to)));
                self.switch_instruction(it.operand(0), &Vec::from_iter(cases), target(default))?;
            }
            (Some(Opcode::Ret), _) => match (it.operands().next(), self.result.get()) {
                (Some(value), None) => self.code.emit(Op::ReturnValue, &[self.word(value)?.id]),
                (Some(value), Some(result)) => {
                    self.store(
                        &self.operand(value)?,
                        value.ty(),
                        result,
                        self.natural(value.ty()),
                    )?;
                    self.code.emit(Op::Return, &[]);
                }
                (None, _) => self.code.emit(Op::Return, &[]),
            },
            (Some(Opcode::Unreachable), _) => self.code.emit(Op::Unreachable, &[]),
            _ => return Err(unknown(it)),
        }
        Ok(())
    }

    fn switch_instruction(
        &self,
        value: Value<'m>,
        cases: &[(Value<'m>, Id)],
        default: Id,
    ) -> Result {
        let selector = self.ints(value)?.remove(0);
        if selector.bits <= 64 {
            let cases = cases.iter().filter_map(|&(case, label)| Some((case.as_u64()?, label)));
            let bits = if selector.bits <= 32 { 32 } else { 64 };
            self.switch(&self.resize(&selector, bits, false), &Vec::from_iter(cases), default);
            return Ok(());
        }
        for &(case, label) in cases {
            let (matches, next) = (self.equal(&selector, &self.ints(case)?[0]), self.out.fresh());
            self.code.emit(Op::BranchConditional, &[matches.id, label, next]);
            self.label(next);
        }
        self.code.emit(Op::Branch, &[default]);
        Ok(())
    }

    /// `selector` has 32 or 64 bits.
    pub fn switch(&self, selector: &Int, mut cases: &[(u64, Id)], default: Id) {
        loop {
            let first;
            (first, cases) = cases.split_at(cases.len().min(MOST_CASES));
            let otherwise = if cases.is_empty() { default } else { self.out.fresh() };
            let mut operands = vec![selector.limbs[0].id, otherwise];
            for &(value, label) in first {
                operands
                    .extend(&[value as u32, (value >> 32) as u32][..selector.bits as usize / 32]);
                operands.push(label);
            }
            self.code.emit(Op::Switch, &operands);
            if cases.is_empty() {
                return;
            }
            self.label(otherwise);
        }
    }

    /// Emits a loop as part of one instruction. `step` computes the next state for as long as
    /// `goes_on` holds.
    pub fn repeat(
        &self,
        state: &[Typed],
        goes_on: impl FnOnce(&[Typed]) -> Typed,
        step: impl FnOnce(&[Typed]) -> Vec<Typed>,
    ) -> Vec<Typed> {
        let variables: Vec<_> = state.iter().map(|word| self.private_variable(word.ty)).collect();
        let [test, body, after] = [(); 3].map(|()| self.out.fresh());
        let enter = |state: &[Typed]| {
            for (variable, word) in variables.iter().zip(state) {
                self.code.emit(Op::Store, &[variable.id, word.id]);
            }
            self.code.emit(Op::Branch, &[test]);
        };
        enter(state);
        self.label(test);
        let state: Vec<_> =
            variables.iter().map(|it| self.op(Op::Load, it.pointee, &[it.id])).collect();
        self.code.emit(Op::BranchConditional, &[goes_on(&state).id, body, after]);
        self.label(body);
        enter(&step(&state));
        self.label(after);
        state
    }

    /// Emits a trap, which ends the launch. The code that follows goes in an unreachable block.
    pub fn trap(&self) {
        self.code.emit(Op::Unreachable, &[]);
        self.label(self.out.fresh());
    }
}
