//! The one pass over a module's instructions that builds a [`Module`].

use std::collections::HashSet;
use std::iter::Peekable;

use super::binary::{self};
use super::{
    CallType, Definition, EntryPoint, Function, Global, Id, Instruction, InstructionSet,
    Instructions, Module, Type,
};
use crate::spirv::{AddressingModel, Capability, ExecutionModel, Op, SourceLanguage};
use crate::{BuildFlags, Error, Source, Uses, invalid, limits};

/// The id of each specialisation constant, and the size in bytes of a value for it.
pub fn specialisation_sizes(spirv: &[u8]) -> Result<Vec<(u32, usize)>, Error> {
    let module = Module::read(&Source::new(spirv))?;
    Ok(module.specialisable().map(|(id, size)| (id, size.min(8) as usize)).collect())
}

type Stream<'a> = Peekable<Instructions<'a>>;

impl Module {
    pub(crate) fn read(source: &Source) -> Result<Self, Error> {
        let words = binary::words(&source.spirv)?;
        let mut module = Self {
            flag_text: source.flags.clone(),
            specialisations: source.constants.clone(),
            digest: source.digest(),
            ..Self::default()
        };
        module.flags = BuildFlags::parse(&source.flags, &mut module.warnings);

        let mut stream = Instructions::all(&words).peekable();
        let mut has_memory_model = false;
        while let Some(instruction) = stream.next() {
            has_memory_model |= instruction.op() == Some(Op::MemoryModel);
            module.read_one(instruction, &mut stream).map_err(|error| match error {
                Error::Invalid(_) | Error::Limit { .. } => error.within(instruction),
                _ => error,
            })?;
        }
        if !has_memory_model {
            return Err(Error::Truncated("it ends before its OpMemoryModel".into()));
        }
        module.words = words;
        module.check_nothing_is_cut_off()?;
        module.find_references();
        module.warn_of_unused_specialisations();
        Ok(module)
    }

    fn read_one(&mut self, instruction: Instruction, stream: &mut Stream) -> Result<(), Error> {
        // An unknown instruction matters only if a kernel uses its result, and is reported then.
        let Some(op) = instruction.op() else { return Ok(()) };
        let definition = match op {
            Op::String => {
                let text = instruction.string(0).0;
                self.atomic_sums_may_flush |= text == "plinth.atomic_sums_may_flush";
                if let [topic, kernel, note] = text.splitn(3, '.').collect::<Vec<_>>()[..] {
                    self.kernel_notes.insert((topic.into(), kernel.into()), note.into());
                }
                Definition::String(text)
            }
            Op::ExtInstImport => {
                Definition::InstructionSet(instruction_set(instruction.string(0).0))
            }
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR => {
                Definition::Extended(instruction.position)
            }
            Op::Variable | Op::UntypedVariableKHR => self.read_global(&instruction)?,
            Op::Function => Definition::Function(read_function(&instruction, stream)?),
            Op::TypeForwardPointer => {
                return self.define(instruction.word(0)?, self.decode_type(&instruction));
            }
            Op::TypeStruct | Op::ConstantComposite | Op::SpecConstantComposite => {
                let operands = &continued(&instruction, stream);
                let mut whole: Instruction = instruction;
                whole.operands = operands;
                if op.is_type() { self.decode_type(&whole) } else { self.decode_constant(&whole) }
            }
            _ if instruction.result == 0 => return self.annotate(op, &instruction),
            _ if op.is_type() => self.decode_type(&instruction),
            Op::Undef | Op::ConstantFunctionPointerINTEL => self.decode_constant(&instruction),
            _ if op.is_constant() => self.decode_constant(&instruction),
            _ => return Ok(()),
        };
        self.define(instruction.result, definition)
    }

    fn annotate(&mut self, op: Op, instruction: &Instruction) -> Result<(), Error> {
        match op {
            Op::MemoryModel => match AddressingModel::from_u32(instruction.word(0)?) {
                Some(AddressingModel::Physical64) => {}
                Some(AddressingModel::Physical32) => self.is_32_bit = true,
                Some(model) => return Err(Error::Shader(format!("{model:?} addressing"))),
                None => return Err(invalid!("the addressing model is unknown")),
            },
            Op::Source => {
                // A version is written as 102000 for 1.2, or as 120.
                self.is_opencl_c_1 |= instruction.word(0) == Ok(SourceLanguage::OpenCL_C as u32)
                    && matches!(instruction.word(1), Ok(100..200 | 100_000..200_000));
            }
            Op::Capability => {
                self.marks_indirect_references |=
                    instruction.word(0) == Ok(Capability::IndirectReferencesINTEL as u32);
            }
            Op::EntryPoint => {
                let [model, function] = instruction.words()?;
                let name = instruction.string(2).0;
                if model != ExecutionModel::Kernel as u32 {
                    return Err(Error::Shader(format!("the entry point `{name}` is not a kernel")));
                }
                self.entry_points.push(EntryPoint { name, function });
            }
            Op::ExecutionMode | Op::ExecutionModeId => {
                let [function, mode] = instruction.words()?;
                let modes = self.execution_modes.entry(function).or_default();
                modes.push((mode, instruction.from(2).to_vec()));
            }
            Op::Name => drop(self.names.insert(instruction.word(0)?, instruction.string(1).0)),
            Op::Decorate | Op::DecorateId | Op::DecorateString => {
                self.decorations.entry(instruction.word(0)?).or_default().add(instruction)?;
            }
            Op::MemberDecorate => {
                let [structure, member] = instruction.words()?;
                let decorations = self.decorations.entry(structure).or_default();
                decorations.members.entry(member).or_default().add(instruction)?;
            }
            Op::GroupMemberDecorate => {
                let volatile = self.decorations(instruction.word(0)?).volatile;
                for &[structure, member] in instruction.from(1).as_chunks().0 {
                    let decorations = self.decorations.entry(structure).or_default();
                    decorations.members.entry(member).or_default().volatile |= volatile;
                }
            }
            Op::GroupDecorate => {
                let group = self.decorations(instruction.word(0)?).clone();
                for &target in instruction.from(1) {
                    self.decorations.entry(target).or_default().add_group(&group);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn define(&mut self, id: Id, definition: Definition) -> Result<(), Error> {
        limits::ID.check(id.into())?;
        // Only a pointer that was declared ahead is defined twice.
        let completes = |old: &Definition| match (old, &definition) {
            (
                Definition::Type(Type::Pointer { storage: declared, pointee: 0 }, _),
                Definition::Type(Type::Pointer { storage, .. }, _),
            ) => declared == storage,
            _ => false,
        };
        if id == 0 || self.definition(id).is_some_and(|old| !completes(old)) {
            return Err(invalid!("the id %{id} is not free"));
        }
        self.definitions.push((id, definition));
        self.slots.resize(self.slots.len().max(id as usize + 1), 0);
        self.slots[id as usize] = self.definitions.len() as u32;
        Ok(())
    }

    fn read_global(&self, instruction: &Instruction) -> Result<Definition, Error> {
        let pointer_type = instruction.result_type;
        let (storage, pointee) = self.pointer(pointer_type)?;
        let (pointee, initialiser) = match instruction.op() {
            Some(Op::Variable) => (pointee, instruction.word(1).ok()),
            _ => (instruction.word(1)?, instruction.word(2).ok()),
        };
        Ok(Definition::Global(Global { pointer_type, pointee, storage, initialiser }))
    }

    /// A module that was truncated between two instructions still names ids that it does not
    /// define.
    fn check_nothing_is_cut_off(&self) -> Result<(), Error> {
        let kernels = self.entry_points.iter().map(|entry| entry.function);
        let linked = self.decorations.iter().filter(|(_, all)| all.linkage.is_some());
        let linked = linked.filter(|(_, all)| !all.is_import()).map(|(id, _)| *id);
        let callees = self.definitions().flat_map(|(_, definition)| match definition {
            Definition::Function(function) => self.body(function),
            _ => Instructions::new(&[], 0..0),
        });
        let callees = callees.filter(|call| call.op() == Some(Op::FunctionCall));
        let callees = callees.filter_map(|call| call.word(0).ok());
        let lost = kernels.chain(linked).chain(callees).filter(|&id| self.definition(id).is_none());
        match lost.min() {
            Some(id) => {
                let entry = self.entry_points.iter().find(|entry| entry.function == id);
                let name = entry.map_or(self.name(id), |entry| &entry.name);
                Err(Error::Truncated(format!("it ends without defining %{id} `{name}`")))
            }
            None => Ok(()),
        }
    }

    fn specialisable(&self) -> impl Iterator<Item = (u32, u64)> {
        self.definitions().filter_map(|(id, definition)| match definition {
            Definition::Constant(constant) => {
                Some((self.decorations(id).spec_id?, self.layout(constant.ty).ok()?.size))
            }
            _ => None,
        })
    }

    fn warn_of_unused_specialisations(&mut self) {
        let known: HashSet<u32> = self.specialisable().map(|(id, _)| id).collect();
        for (id, _) in self.specialisations.iter().filter(|(id, _)| !known.contains(id)) {
            self.warnings.push(format!("the module has no specialisation constant with id {id}"));
        }
    }
}

fn instruction_set(name: String) -> InstructionSet {
    match name.as_str() {
        "OpenCL.std" => InstructionSet::OpenCl,
        "OpenCL.DebugInfo.100" | "SPIRV.debug" => InstructionSet::Debug { literals: true },
        _ if name.starts_with("NonSemantic.Shader.DebugInfo.") => {
            InstructionSet::Debug { literals: false }
        }
        "DebugInfo" => InstructionSet::NonSemantic,
        _ if name.starts_with("NonSemantic.") => InstructionSet::NonSemantic,
        _ => InstructionSet::Unknown(name),
    }
}

/// The operands of a composite, with those that did not fit in one instruction.
fn continued(first: &Instruction, stream: &mut Stream) -> Vec<u32> {
    let mut operands = first.operands.to_vec();
    while let Some(next) = stream.next_if(|next| next.name().ends_with("ContinuedINTEL")) {
        operands.extend(next.operands);
    }
    operands
}

fn read_function(header: &Instruction, stream: &mut Stream) -> Result<Function, Error> {
    let mut parameters = Vec::new();
    let mut start = None;
    for instruction in stream {
        match instruction.op() {
            Some(Op::FunctionParameter) if start.is_none() => {
                parameters.push((instruction.result, instruction.result_type));
            }
            Some(Op::Label) => start = start.or(Some(instruction.position)),
            Some(Op::Function) => return Err(invalid!("a function starts inside this one")),
            Some(Op::FunctionEnd) => {
                return Ok(Function {
                    result_type: header.result_type,
                    parameters,
                    body: start.unwrap_or(instruction.position)..instruction.position,
                    references: Vec::new(),
                    ty: CallType::default(),
                    indirect_calls: Vec::new(),
                    uses: Uses::default(),
                    private_bytes: 0,
                });
            }
            _ => {}
        }
    }
    Err(Error::Truncated(format!("it ends inside the function %{}", header.result)))
}
