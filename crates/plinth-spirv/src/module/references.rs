//! What each function refers to and uses by itself. [`crate::call_graph`] sums these up.

use std::collections::HashSet;

use super::{
    CallType, ConstantValue, Definition, Function, Id, Instruction, InstructionSet, Module,
};
use crate::Uses;
use crate::spirv::{MemoryAccess, Op, OpenclStd100Op as Cl, Scope};

#[derive(Default)]
struct Summary {
    references: Vec<Id>,
    indirect_calls: Vec<CallType>,
    uses: Uses,
    private_bytes: u64,
}

impl Module {
    pub(super) fn find_references(&mut self) {
        for index in 0..self.definitions.len() {
            let Definition::Function(function) = &self.definitions[index].1 else { continue };
            let (ty, summary) = (self.function_type(function), self.summarise(function));
            if let Definition::Function(function) = &mut self.definitions[index].1 {
                function.ty = ty;
                function.references = summary.references;
                function.indirect_calls = summary.indirect_calls;
                function.uses = summary.uses;
                function.private_bytes = summary.private_bytes;
            }
        }
    }

    fn summarise(&self, function: &Function) -> Summary {
        let mut summary = Summary::default();
        let (mut operands, mut indirect_calls) = (Vec::new(), Vec::new());
        for instruction in self.body(function) {
            let mut ids = instruction.leading_ids();
            match instruction.op() {
                Some(Op::FunctionCall) => {
                    summary.references.extend(ids.split_off_first());
                }
                Some(Op::FunctionPointerCallINTEL) => {
                    indirect_calls.push(instruction);
                    summary.uses.assert = true;
                }
                Some(Op::ExtInst) => ids = self.extended_ids(&instruction, &mut summary.uses),
                Some(op @ (Op::Variable | Op::UntypedVariableKHR)) => {
                    ids = instruction.from(1);
                    let pointee = match op {
                        Op::Variable => self.pointer(instruction.result_type).map(|(_, ty)| ty),
                        _ => instruction.word(1),
                    };
                    let size =
                        pointee.and_then(|ty| self.layout(ty)).map_or(0, |layout| layout.size);
                    summary.private_bytes = summary.private_bytes.saturating_add(size);
                }
                Some(op) => self.note_uses(op, &instruction, &mut summary.uses),
                None => {}
            }
            operands.extend(ids.iter().filter(|&&id| self.definition(id).is_some()));
        }
        summary.uses.narrow_pointers = self.is_32_bit && self.sees_pointer_width(function);
        summary.indirect_calls = self.call_types(function, &indirect_calls);
        self.variables_in(operands, &mut summary.references);
        summary
    }

    /// Finds the variables among `pending`, and inside the constants among them.
    fn variables_in(&self, mut pending: Vec<Id>, found: &mut Vec<Id>) {
        let mut seen = HashSet::new();
        while let Some(id) = pending.pop() {
            match self.definition(id) {
                Some(Definition::Global(_)) if seen.insert(id) => found.push(id),
                Some(Definition::Constant(constant)) => match &constant.value {
                    ConstantValue::Address { variable, .. } if seen.insert(id) => {
                        pending.push(*variable);
                    }
                    ConstantValue::Composite(parts) if seen.insert(id) => pending.extend(parts),
                    ConstantValue::Operation(position) if seen.insert(id) => {
                        pending.extend(
                            self.operation(*position).iter().flat_map(|op| op.leading_ids()),
                        );
                    }
                    _ => {}
                },
                _ => {}
            }
        }
    }

    fn extended_ids<'a>(&self, instruction: &Instruction<'a>, uses: &mut Uses) -> &'a [Id] {
        let Ok([set, number]) = instruction.words() else { return &[] };
        let Some(Definition::InstructionSet(InstructionSet::OpenCl)) = self.definition(set) else {
            return &[];
        };
        let operands = instruction.from(2);
        match Cl::from_u32(number) {
            Some(Cl::printf) => uses.printf = true,
            Some(op) if crate::library::ends_with_literal(op) => {
                return operands.split_last().map_or(&[], |(_, ids)| ids);
            }
            _ => {}
        }
        operands
    }

    fn note_uses(&self, op: Op, instruction: &Instruction, uses: &mut Uses) {
        let name = instruction.name();
        let is_barrier = matches!(op, Op::ControlBarrier | Op::ControlBarrierWaitINTEL);
        if is_barrier || name.starts_with("Group") {
            let scope = instruction.word(0).and_then(|scope| self.integer(scope));
            if scope == Ok(Scope::Subgroup as u64) {
                uses.sub_group_operations = true;
            } else if is_barrier || op == Op::GroupWaitEvents {
                uses.barriers = true;
                uses.grid_barriers |= is_barrier && scope == Ok(Scope::Device as u64);
            } else if op == Op::GroupAsyncCopy {
                uses.group_shape = true;
            } else {
                // Work-group collectives are built from these.
                (uses.barriers, uses.sub_groups) = (true, true);
                (uses.group_shape, uses.local_memory) = (true, true);
            }
        }
        uses.bindless_images |=
            matches!(op, Op::ConvertHandleToImageINTEL | Op::ConvertHandleToSampledImageINTEL);
        uses.assert |= matches!(op, Op::Unreachable);
        uses.sub_group_operations |= name.starts_with("Subgroup");
        uses.sub_groups |= uses.sub_group_operations;
        uses.atomics |= name.starts_with("Atomic") || op == Op::MemoryBarrier;
        uses.volatile |= op == Op::Load
            && instruction.word(1).is_ok_and(|it| it & MemoryAccess::VOLATILE.bits() != 0);
    }
}
