//! The function that back ends start from: it unpacks the arguments and calls the kernel.
//!
//! The kernel keeps a function of its own so that inlining turns its `noalias` parameters into
//! alias scopes.

use plinth_llvm::Site;
use plinth_spirv::{Kernel, ParameterKind, invalid};

use super::Result;
use super::access::Access;
use super::types::coerce;
use super::unit::Unit;
use crate::intrinsic::{Intrinsic, KERNEL, space};

pub(super) fn define<'m>(unit: &Unit<'m>) -> Result<()> {
    let (module, builder, kernel) = (unit.module, unit.builder, unit.kernel);
    let entry =
        module.add_function(KERNEL, module.void().function(&[module.pointer(space::GENERIC)]));
    entry.add_attribute(Site::Function, "nounwind", 0).add_attribute(
        Site::Function,
        "convergent",
        0,
    );
    // These attributes let LLVM read a by-value structure in place instead of copying it.
    let attributes =
        [("noalias", 0), ("readonly", 0), ("align", Kernel::ARGUMENT_ALIGNMENT.into())];
    for (name, value) in attributes {
        entry.add_attribute(Site::Parameter(0), name, value);
    }
    if kernel.argument_bytes > 0 {
        entry.add_attribute(Site::Parameter(0), "dereferenceable", kernel.argument_bytes.into());
    }
    let block = entry.parameters()[0].named("arguments");
    unit.start(entry, KERNEL, || None);

    let spirv = unit.program.module(kernel.function);
    let declared = spirv.function(kernel.function.id)?;
    if !declared.has_body() {
        return Err(invalid!("the entry point has no body"));
    }
    let function = unit.function(kernel.function)?;
    let mut arguments = Vec::new();
    let types = function.value_type().parameters();
    for ((parameter, &(id, _)), ty) in kernel.parameters.iter().zip(&declared.parameters).zip(types)
    {
        let address =
            builder.gep(module.int(8), block, &[module.i64(parameter.offset.into())], true);
        let alignment = 1 << (parameter.offset | Kernel::ARGUMENT_ALIGNMENT).trailing_zeros();
        let load = |ty| {
            Access { alignment: Some(alignment), invariant: true, ..Access::default() }
                .load(builder, ty, address)
        };
        let argument = match parameter.kind {
            ParameterKind::Value if ty.is_pointer() && spirv.decorations(id).by_value => address,
            ParameterKind::GlobalPointer => load(module.pointer(space::GLOBAL)),
            ParameterKind::LocalPointer => {
                let base = unit.intrinsic(Intrinsic::LocalBase, &[]).value;
                builder.gep(module.int(8), base, &[load(module.int(64))], true)
            }
            _ => load(ty),
        };
        arguments.push(coerce(builder, argument.named(&parameter.name), ty)?);
    }
    let field = |offset: u32| builder.gep(module.int(8), block, &[module.i64(offset.into())], true);
    arguments.extend(kernel.whole_range_offset.map(field));
    builder.call(function, &arguments);
    builder.ret(None);
    Ok(())
}
