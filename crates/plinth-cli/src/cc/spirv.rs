//! Turns the SPIR-V that LLVM writes into the SPIR-V that a HIP program means.
//!
//! - Kernels ask for sub-groups of 32, which are the warps.
//! - `ContractionOff`, which the back end puts on every kernel, goes unless it was asked for.
//! - A pointer argument reaches the generic space by a cast, not through an integer, so that the
//!   driver knows where it points.
//! - The back end's own helper functions are not exported, so modules can be linked.
//! - A phi or a selection of structures has their type. The back end calls it a 32-bit integer.

use std::collections::{BTreeSet, HashMap};

use plinth_spirv::spirv::{Capability, Decoration, ExecutionMode, Op, StorageClass};
use plinth_spirv::{Program, Source};
use rspirv::grammar::{INSTRUCTION_TABLE, OperandKind};

const HEADER_WORDS: usize = 5;
const WARP_SIZE: u32 = 32;

type Id = u32;

#[derive(Clone, Copy)]
struct Instruction<'a> {
    opcode: u16,
    operands: &'a [u32],
}

impl Instruction<'_> {
    fn op(self) -> Option<Op> {
        Op::from_u32(self.opcode.into())
    }
}

fn instructions(module: &[u32]) -> impl Iterator<Item = Instruction<'_>> {
    let mut rest = module.get(HEADER_WORDS..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (whole, after) = rest.split_at_checked((rest.first()? >> 16) as usize)?;
        let (&first, operands) = whole.split_first()?;
        rest = after;
        Some(Instruction { opcode: first as u16, operands })
    })
}

fn emit(module: &mut Vec<u32>, opcode: u16, operands: &[u32]) {
    module.push((operands.len() as u32 + 1) << 16 | u32::from(opcode));
    module.extend(operands);
}

#[derive(Default)]
struct Types {
    of_value: HashMap<Id, Id>,
    storage: HashMap<Id, u32>,
    aggregates: BTreeSet<Id>,
    /// The pointer that each integer was made from.
    addresses: HashMap<Id, Id>,
}

impl Types {
    fn of(module: &[u32]) -> Self {
        let has_type = |operands: &[rspirv::grammar::LogicalOperand]| {
            operands.first().is_some_and(|it| it.kind == OperandKind::IdResultType)
        };
        let typed = INSTRUCTION_TABLE.iter().filter(|entry| has_type(entry.operands));
        let typed: BTreeSet<u16> = typed.map(|entry| entry.opcode as u16).collect();
        let mut types = Self::default();
        let mut choices: Vec<(Id, &[Id])> = Vec::new();
        for instruction in instructions(module) {
            match (instruction.op(), instruction.operands) {
                (Some(Op::TypePointer), &[id, storage, _]) => types.storage.extend([(id, storage)]),
                (Some(Op::TypeStruct | Op::TypeArray), &[id, ..]) => types.aggregates.extend([id]),
                (Some(Op::ConvertPtrToU), &[_, id, from]) => types.addresses.extend([(id, from)]),
                (Some(Op::Phi), [_, id, values @ ..])
                | (Some(Op::Select), [_, id, _, values @ ..]) => choices.push((*id, values)),
                _ => {}
            }
            if let (true, &[ty, id, ..]) =
                (typed.contains(&instruction.opcode), instruction.operands)
            {
                types.of_value.insert(id, ty);
            }
        }
        while let Some((id, ty)) = choices.iter().find_map(|&(id, values)| {
            let found = values.iter().find_map(|&value| types.aggregate_of(value));
            found.filter(|_| types.aggregate_of(id).is_none()).map(|ty| (id, ty))
        }) {
            types.of_value.insert(id, ty);
        }
        types
    }

    fn aggregate_of(&self, value: Id) -> Option<Id> {
        self.of_value.get(&value).copied().filter(|ty| self.aggregates.contains(ty))
    }

    fn points_to(&self, ty: Id, storage: StorageClass) -> bool {
        self.storage.get(&ty) == Some(&(storage as u32))
    }

    /// The global pointer that `integer` is the address of, with its type.
    fn global_pointer(&self, integer: Id) -> Option<(Id, Id)> {
        let pointer = *self.addresses.get(&integer)?;
        let ty = *self.of_value.get(&pointer)?;
        self.points_to(ty, StorageClass::CrossWorkgroup).then_some((pointer, ty))
    }
}

pub fn adapt(module: &[u32], contract: bool) -> Vec<u32> {
    const BOUND: usize = 3;
    let types = Types::of(module);
    let mut adapted = module[..HEADER_WORDS.min(module.len())].to_vec();
    emit(&mut adapted, Op::Capability as u16, &[Capability::SubgroupDispatch as u32]);
    let mut kernels = Vec::new();
    // A cast keeps the pointee, so each global pointer type gets a generic twin.
    let mut twins = HashMap::new();
    let generic: HashMap<Id, Id> = instructions(module)
        .filter_map(|it| match (it.op(), it.operands) {
            (Some(Op::TypePointer), &[id, _, to]) if types.points_to(id, StorageClass::Generic) => {
                Some((to, id))
            }
            _ => None,
        })
        .collect();
    for instruction in instructions(module) {
        let Instruction { opcode, operands } = instruction;
        if instruction.op() != Some(Op::EntryPoint) {
            for kernel in kernels.drain(..) {
                let mode = [kernel, ExecutionMode::SubgroupSize as u32, WARP_SIZE];
                emit(&mut adapted, Op::ExecutionMode as u16, &mode);
            }
        }
        match (instruction.op(), operands) {
            (Some(Op::EntryPoint), &[_, kernel, ..]) => kernels.push(kernel),
            (Some(Op::ExecutionMode), &[_, mode])
                if contract && mode == ExecutionMode::ContractionOff as u32 =>
            {
                continue;
            }
            (Some(Op::Decorate), &[_, decoration, a, b, ..])
                if decoration == Decoration::LinkageAttributes as u32
                    && [a, b].map(u32::to_le_bytes).as_flattened() == b"spirv.ll" =>
            {
                continue;
            }
            (Some(Op::TypePointer), &[id, _, to])
                if types.points_to(id, StorageClass::CrossWorkgroup) =>
            {
                let twin = generic.get(&to).copied().unwrap_or_else(|| {
                    let twin = adapted[BOUND];
                    adapted[BOUND] += 1;
                    emit(&mut adapted, opcode, &[twin, StorageClass::Generic as u32, to]);
                    twin
                });
                twins.insert(id, twin);
            }
            (Some(Op::ConvertUToPtr), &[ty, id, integer])
                if types.points_to(ty, StorageClass::Generic) =>
            {
                let origin = types.global_pointer(integer);
                if let Some((pointer, &twin)) =
                    origin.and_then(|(it, ty)| Some((it, twins.get(&ty)?)))
                {
                    let cast = adapted[BOUND];
                    adapted[BOUND] += 1;
                    emit(&mut adapted, Op::PtrCastToGeneric as u16, &[twin, cast, pointer]);
                    let retype = if twin == ty { Op::CopyObject } else { Op::Bitcast };
                    emit(&mut adapted, retype as u16, &[ty, id, cast]);
                    continue;
                }
            }
            (Some(Op::Phi | Op::Select), [_, id, rest @ ..]) => {
                if let Some(ty) = types.aggregate_of(*id) {
                    emit(&mut adapted, opcode, &[&[ty, *id], rest].concat());
                    continue;
                }
            }
            _ => {}
        }
        emit(&mut adapted, opcode, operands);
    }
    adapted
}

/// Finds now what would otherwise fail only when a kernel is launched.
pub fn check(module: &[u32], relocatable: bool) -> Result<(), String> {
    let bytes: Vec<u8> = module.iter().flat_map(|word| word.to_le_bytes()).collect();
    let program = Program::build(&[Source::new(bytes)]).map_err(|error| error.to_string())?;
    match program.kernels().iter().find(|it| !relocatable && !it.missing_imports.is_empty()) {
        None => Ok(()),
        Some(kernel) => Err(format!(
            "the kernel {} needs {}, which this file does not define. If another file does, \
             compile both with -fgpu-rdc",
            kernel.name,
            kernel.missing_imports.join(", ")
        )),
    }
}
