//! Describes a kernel: lays out its arguments and reads its execution modes.

use crate::call_graph::CallGraph;
use crate::declaration::{declarations, hinted_type};
use crate::module::{Id, Module, Type};
use crate::spirv::{ExecutionMode, StorageClass};
use crate::{
    Error, FloatModes, Kernel, Parameter, ParameterKind, Program, Symbol, invalid, limits,
    unsupported,
};

impl Program {
    pub(crate) fn describe_kernel(
        &self,
        name: &str,
        function: Symbol,
        warnings: &mut Vec<String>,
    ) -> Result<Kernel, Error> {
        let module = self.module(function);
        let graph = CallGraph::of(self, function)?;
        let (mut block, mut pointer_offsets) = (ArgumentBlock::default(), Vec::new());
        let parameters = &module.function(function.id)?.parameters;
        let mut declarations = declarations(module, name, parameters).into_iter();
        for (index, &(id, ty)) in parameters.iter().enumerate() {
            let (kind, size, alignment) = classify(module, id, ty)?;
            if kind == ParameterKind::GlobalPointer
                && module.pointer(ty)?.0 == StorageClass::Function
            {
                warnings.push(format!(
                    "parameter {index} of the kernel `{name}` points to private memory (the \
                     Function storage class), which the host cannot supply; it is treated as a \
                     pointer to global memory"
                ));
            }
            let is_copied = module.decorations(id).by_value;
            let declared = module.declared_alignment(id)?.filter(|_| is_copied);
            let held = if is_copied { pointee_or_itself(module, ty) } else { ty };
            let parameter = block.push(kind, size, alignment, module.name(id))?;
            parameter.declaration = declarations.next();
            parameter.alignment = declared.unwrap_or(alignment) as u32;
            if kind == ParameterKind::Value {
                parameter.significant_bytes = significant_bytes(module, held)? as u32;
                parameter.is_integer = matches!(module.ty(held)?, Type::Int(_) | Type::Bool);
            }
            find_pointers(module, held, parameter.offset, &mut pointer_offsets);
        }
        let has_local_parameter = block.has(ParameterKind::LocalPointer);
        if graph.dynamic_local_variable {
            if has_local_parameter {
                return Err(unsupported!("an imported local variable beside local parameters"));
            }
            block.push(ParameterKind::LocalPointer, 8, 8, "")?;
        }
        let mut uses = graph.uses;
        uses.local_memory |= has_local_parameter;

        let modes = Modes { module, function: function.id };
        use ExecutionMode::*;
        // Such a kernel must be run automatically, and the module's other kernels rely on that.
        if let Some(mode) =
            [Initializer, Finalizer].into_iter().find(|&mode| modes.operands(mode).is_some())
        {
            return Err(unsupported!("the execution mode {mode:?}"));
        }
        let floats = FloatModes::read(module, function.id);
        Ok(Kernel {
            name: name.into(),
            argument_bytes: block.bytes.next_multiple_of(Kernel::ARGUMENT_ALIGNMENT),
            whole_range_offset: None,
            parameters: block.parameters,
            pointer_offsets,
            required_group_size: modes.sizes(LocalSize, Some(LocalSizeId))?,
            group_size_hint: modes.sizes(LocalSizeHint, Some(LocalSizeHintId))?,
            min_resident_groups: (module.decorations(function.id).user_semantics.iter())
                .find_map(|text| text.strip_prefix("plinth.min_resident_groups.")?.parse().ok()),
            vector_type_hint: (modes.operands(VecTypeHint))
                .and_then(|operands| hinted_type(module, name, *operands.first()?)),
            requires_uniform_groups: module.is_opencl_c_1 || module.flags.uniform_groups,
            // DPC++ writes its named sizes ("automatic", "primary") as negative numbers.
            required_sub_group_size: modes
                .sizes(SubgroupSize, None)?
                .map(|[size]| size)
                .filter(|size| size.cast_signed() > 0),
            required_sub_group_count: modes
                .sizes(SubgroupsPerWorkgroup, Some(SubgroupsPerWorkgroupId))?
                .map(|[count]| count),
            static_local_bytes: graph.static_local_bytes,
            private_bytes: graph.private_bytes,
            inlined_bytes: graph.inlined_bytes,
            missing_imports: graph.missing_imports.into_iter().collect(),
            uses,
            floats: floats.clone().unwrap_or_default(),
            refused_mode: floats.err().or_else(|| {
                uses.narrow_pointers.then(|| {
                    crate::unsupported!(
                        "32-bit pointers in memory or as numbers; compile for spir64 or spirv64"
                    )
                })
            }),
            function,
        })
    }
}

/// A parameter's kind, size and alignment.
fn classify(module: &Module, id: Id, ty: Id) -> Result<(ParameterKind, u64, u64), Error> {
    let value = |ty| module.layout(ty).map(|it| (ParameterKind::Value, it.size, it.alignment));
    let kind = match *module.ty(ty)? {
        Type::Pointer { pointee, .. } if module.decorations(id).by_value => return value(pointee),
        Type::Pointer { storage: StorageClass::Workgroup, .. } => ParameterKind::LocalPointer,
        Type::Pointer { .. } => ParameterKind::GlobalPointer,
        Type::Image(_) => ParameterKind::Image,
        Type::Sampler => ParameterKind::Sampler,
        _ => return value(ty),
    };
    Ok((kind, 8, 8))
}

fn pointee_or_itself(module: &Module, ty: Id) -> Id {
    module.pointer(ty).map_or(ty, |(_, pointee)| pointee)
}

/// Where the last scalar in a `ty` ends.
fn significant_bytes(module: &Module, ty: Id) -> Result<u64, Error> {
    let last = module.part_count(ty).ok().and_then(|count| count.checked_sub(1));
    let size = module.layout(ty)?.size;
    let Some(last) = last else { return Ok(size) };
    let (part, offset) = module.part(ty, last as i64)?;
    Ok(size.min(offset as u64 + significant_bytes(module, part)?))
}

/// Adds the offsets of the pointers in a `ty` that lies at `offset`.
fn find_pointers(module: &Module, ty: Id, offset: u32, found: &mut Vec<u32>) {
    let holds_one = module.layout(ty).is_ok_and(|layout| layout.size >= 8);
    if !holds_one || found.len() == Kernel::MOST_POINTERS {
        return;
    }
    match module.ty(ty) {
        Ok(Type::Pointer { storage: StorageClass::Workgroup, .. }) => {}
        Ok(Type::Pointer { .. }) => found.push(offset),
        Ok(Type::Array { .. } | Type::Struct { .. }) => {
            let indices = 0..module.part_count(ty).unwrap_or(0) as i64;
            for (part, within) in indices.filter_map(|index| module.part(ty, index).ok()) {
                find_pointers(module, part, offset + within as u32, found);
            }
        }
        _ => {}
    }
}

#[derive(Default)]
struct ArgumentBlock {
    parameters: Vec<Parameter>,
    bytes: u32,
}

impl ArgumentBlock {
    fn push(
        &mut self,
        kind: ParameterKind,
        size: u64,
        alignment: u64,
        name: &str,
    ) -> Result<&mut Parameter, Error> {
        let offset = self.bytes.next_multiple_of(Kernel::ARGUMENT_ALIGNMENT.min(alignment as u32));
        limits::ARGUMENT_BYTES.check(u64::from(offset) + size)?;
        self.bytes = offset + size as u32;
        let (size, alignment, name) = (size as u32, alignment as u32, name.into());
        let (significant_bytes, is_integer) = (size, false);
        self.parameters.push(Parameter {
            kind,
            size,
            offset,
            alignment,
            significant_bytes,
            is_integer,
            name,
            declaration: None,
        });
        Ok(self.parameters.last_mut().expect("one was just added"))
    }

    fn has(&self, kind: ParameterKind) -> bool {
        self.parameters.iter().any(|parameter| parameter.kind == kind)
    }
}

struct Modes<'a> {
    module: &'a Module,
    function: Id,
}

impl Modes<'_> {
    fn operands(&self, mode: ExecutionMode) -> Option<&Vec<u32>> {
        let mut all = self.module.execution_modes(self.function).iter();
        all.rfind(|(number, _)| *number == mode as u32).map(|(_, operands)| operands)
    }

    /// The operands of a mode that takes literals, or of its `Id` form, which takes constants.
    fn sizes<const N: usize>(
        &self,
        literal: ExecutionMode,
        by_id: Option<ExecutionMode>,
    ) -> Result<Option<[u32; N]>, Error> {
        let operands = |mode| self.operands(mode);
        let values = match (operands(literal), by_id.and_then(operands)) {
            (Some(values), _) => values.clone(),
            (None, Some(ids)) => ids
                .iter()
                .map(|&id| Ok(u32::try_from(self.module.integer(id)?).unwrap_or(u32::MAX)))
                .collect::<Result<_, Error>>()?,
            (None, None) => return Ok(None),
        };
        let sizes: [u32; N] =
            values.try_into().map_err(|_| invalid!("the mode {literal:?} needs {N} operands"))?;
        Ok(Some(sizes).filter(|sizes| !sizes.contains(&0)))
    }
}
