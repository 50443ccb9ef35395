//! Replaces the functions that [stand for](INSTRUCTION) one instruction, where the GPU has it.
//!
//! Those are mostly arithmetic on `half` and `bfloat16` numbers and their pairs. A function takes the
//! instruction's operands in order. A structure comes by its address, and a result that is one is
//! stored through a first parameter.

use plinth_llvm::{AtomicOp, FastMath, Module, Opcode, Ordering, Type, Value};

use super::Target;
use crate::Error;
use crate::intrinsic::{INSTRUCTION, space};

type Names = &'static [&'static str];

const HALVES: Names = &["f16", "f16x2"];
const BFLOATS: Names = &["bf16", "bf16x2"];
const ARITHMETIC: Names = &["add", "sub", "mul", "add.rn", "sub.rn", "mul.rn"];
const SUM: &str = "atom.add.noftz";
const EXTREMES: Names = &["min", "max", "min.NaN", "max.NaN"];

/// Operations, their types, their operands, and the first compute capability that has them. An operand
/// is of the result's type (`=`), a `float` (`f`) or an address (`a`).
const FORMS: &[(Names, Names, &str, u32)] = &[
    (ARITHMETIC, HALVES, "==", 70),
    (&["add.sat", "sub.sat", "mul.sat"], HALVES, "==", 70),
    (&["fma.rn", "fma.rn.sat"], HALVES, "===", 70),
    (&["neg", "abs"], HALVES, "=", 70),
    (&[SUM], HALVES, "a=", 70),
    (&["cvt.rn"], &["f16.f32"], "f", 70),
    (&["dp4a"], &["s32.s32", "u32.u32"], "===", 70),
    (&["prmt"], &["b32"], "===", 70),
    (EXTREMES, HALVES, "==", 80),
    (EXTREMES, BFLOATS, "==", 80),
    (&["fma.rn.relu"], HALVES, "===", 80),
    (&["fma.rn", "fma.rn.relu"], BFLOATS, "===", 80),
    (&["neg", "abs"], BFLOATS, "=", 80),
    (&["cvt.rn"], &["bf16.f32"], "f", 80),
    (&["cvt.rn"], &["f16x2.f32", "bf16x2.f32"], "ff", 80),
    (ARITHMETIC, BFLOATS, "==", 90),
    (&[SUM], BFLOATS, "a=", 90),
];

struct Instruction {
    name: String,
    /// Of the result.
    bits: u32,
    operands: &'static str,
}

impl Instruction {
    /// The assembler may fuse a product and a sum that name no rounding, if that is allowed.
    fn named(name: &str, target: Target, may_fuse: bool) -> Option<Self> {
        let (operation, ty, operands) =
            FORMS.iter().find_map(|&(operations, types, operands, first)| {
                let mut pairs =
                    operations.iter().flat_map(|&it| types.iter().map(move |&ty| (it, ty)));
                let (operation, ty) = pairs.find(|(it, ty)| {
                    name.strip_prefix(it).and_then(|rest| rest.strip_prefix('.')) == Some(ty)
                })?;
                (first <= target.capability()).then_some((operation, ty, operands))
            })?;
        let is_rounded =
            !may_fuse && ARITHMETIC[..3].contains(&&operation[..3]) && !operation.ends_with(".rn");
        let name =
            if is_rounded { format!("{}.rn{}", &name[..3], &name[3..]) } else { name.into() };
        let is_single = ty.split('.').next().is_some_and(|it| it.ends_with("f16"));
        Some(Self { name, bits: if is_single { 16 } else { 32 }, operands })
    }

    fn types<'m>(&self, module: &'m Module) -> Vec<Type<'m>> {
        let of = |operand| match operand {
            'f' => module.float(32),
            'a' => module.pointer(space::GENERIC),
            _ => module.int(self.bits),
        };
        self.operands.chars().map(of).collect()
    }

    fn definition(&self, module: &Module) -> String {
        let Self { name, bits, operands } = self;
        let own = if *bits == 16 { 'h' } else { 'r' };
        let (mut text, mut constraints, mut parameters) =
            (String::new(), format!("={own}"), Vec::new());
        for ((operand, ty), number) in operands.chars().zip(self.types(module)).zip(1..) {
            text += &if operand == 'a' { format!(", [${number}]") } else { format!(", ${number}") };
            constraints.extend([
                ',',
                match operand {
                    'a' => 'l',
                    'f' => 'f',
                    _ => own,
                },
            ]);
            parameters.push(format!("{ty} %a{number}"));
        }
        let parameters = parameters.join(", ");
        let (kind, clobbers, effects) = match operands.contains('a') {
            true => ("sideeffect", ",~{memory}", ""),
            false => ("", "", "memory(none)"),
        };
        format!(
            r#"define i{bits} @{name}({parameters}) alwaysinline nounwind {{
              %result = call i{bits} asm {kind} "{name} $0{text};", "{constraints}{clobbers}"({parameters})
                {effects} nounwind willreturn
              ret i{bits} %result
            }}"#
        )
    }
}

pub(super) fn lower(module: &mut Module, target: Target) -> Result<(), Error> {
    let mut instructions = module.functions().flat_map(Value::instructions);
    let may_fuse = instructions.any(|it| it.fast_math().contains(FastMath::CONTRACT));
    drop(instructions);
    let found = module.functions().filter_map(|function| {
        let name = function.string_attribute(INSTRUCTION)?;
        Some((function.name(), Instruction::named(&name, target, may_fuse)?))
    });
    for (portable, instruction) in Vec::from_iter(found) {
        // An internal function of the same name gives way to it.
        module.link(instruction.definition(module))?;
        let [portable, native] =
            [&portable, &instruction.name].map(|it| module.function(it).expect("it is defined"));
        native.make_internal();
        for call in portable.users().into_iter().filter(|it| it.callee() == Some(portable)) {
            replace(module, call, native, &instruction.types(module));
        }
    }
    Ok(())
}

/// Gives the atomic sums their instructions. Until now each was an `atomicrmw` of integers, with the
/// instruction's name for its scope, so that lock-step and the search for waits saw an access.
pub(super) fn lower_sums(module: &mut Module, target: Target) -> Result<(), Error> {
    let names = HALVES.iter().chain(BFLOATS).map(|ty| format!("{SUM}.{ty}"));
    for instruction in names.filter_map(|name| Instruction::named(&name, target, false)) {
        let name = &instruction.name;
        let is_it = |it: &Value| it.is(Opcode::AtomicRmw) && it.has_scope(name);
        if !module.functions().flat_map(Value::instructions).any(|it| is_it(&it)) {
            continue;
        }
        module.link(instruction.definition(module))?;
        let (builder, native) = (module.builder(), module.function(name).expect("it is defined"));
        native.make_internal();
        for sum in module.functions().flat_map(Value::instructions).filter(is_it) {
            let generic = module.pointer(space::GENERIC);
            let address = builder.before(sum).cast(Opcode::AddrSpaceCast, sum.operand(0), generic);
            module.replace(sum, builder.call(native, &[address, sum.operand(1)]));
        }
    }
    Ok(())
}

/// A call that does not suit the instruction is left as it is.
fn replace<'m>(module: &'m Module, call: Value<'m>, native: Value<'m>, types: &[Type<'m>]) {
    let (builder, arguments, result) =
        (module.builder(), call.arguments(), native.value_type().result());
    let (stored, operands) = match &arguments[..] {
        [first, others @ ..] if call.ty().is_void() && first.ty().is_pointer() => {
            (Some(*first), others)
        }
        all if call.ty() == result => (None, all),
        _ => return,
    };
    let suits = |(operand, &ty): (&Value, &Type)| {
        operand.ty() == ty || operand.ty().is_pointer() && !ty.is_pointer()
    };
    if operands.len() != types.len() || !operands.iter().zip(types).all(suits) {
        return;
    }
    builder.before(call);
    let value_of = |(&operand, &ty): (&Value<'m>, &Type<'m>)| {
        if operand.ty() == ty { operand } else { builder.load(ty, operand) }
    };
    let operands = Vec::from_iter(operands.iter().zip(types).map(value_of));
    let value = match native.name() {
        name if name.starts_with(SUM) => builder
            .atomic_rmw(AtomicOp::Add, operands[0], operands[1], Ordering::Relaxed)
            .set_scope(&name),
        _ => builder.call(native, &operands),
    };
    match stored {
        Some(address) => {
            builder.store(value, address);
            module.erase(call);
        }
        None => module.replace(call, value),
    }
}
