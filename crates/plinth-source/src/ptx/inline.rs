//! `asm` statements: their operands, and the control flow within them.

use plinth_llvm::expression::Variable;
use plinth_llvm::{Builder, Module, Opcode, Type, Value};
use rustc_hash::FxHashSet;

use super::parser::{Operand, Statement, parse};
use super::registers::{Names, Register, bits_of};
use super::{Outcome, fault, statements};
use crate::error::Result;

/// What an operand's number follows, to make it the name of a register.
const OPERAND: &str = "%";

/// Whether an instruction is an `asm` statement that is not empty.
pub fn is_statement(it: Value) -> bool {
    it.is(Opcode::Call)
        && it.called().is_inline_assembly()
        && !it.called().assembly()[0].trim().is_empty()
}

pub fn lower<'m>(module: &'m Module, function: Value<'m>) -> Result {
    let builder = module.builder();
    let mut names = Names::new(&builder);
    for call in function.instructions().into_iter().filter(|&it| is_statement(it)) {
        replace(&builder, &mut names, call).map_err(|error| error.at(call))?;
    }
    Ok(())
}

/// An operand of a statement, by its number.
#[derive(Clone, Copy)]
enum Binding<'m> {
    /// With its first value, if it is read too.
    Output(Type<'m>, Option<Value<'m>>),
    Input(Value<'m>),
    /// It is written into the text.
    Constant(i64),
}

fn bindings<'m>(call: Value<'m>, constraints: &str) -> Outcome<Vec<Binding<'m>>> {
    let constraints: Vec<_> =
        constraints.split_terminator(',').filter(|it| !it.starts_with('~')).collect();
    let outputs = constraints.iter().filter(|it| it.starts_with('=')).count();
    let (mut all, mut arguments) = (Vec::new(), call.arguments().into_iter());
    for constraint in constraints {
        if constraint.contains('*') {
            return Err(fault!("has an operand in memory"));
        }
        let binding = if constraint.starts_with('=') {
            Binding::Output(
                if outputs > 1 { call.ty().element(all.len()) } else { call.ty() },
                None,
            )
        } else {
            let value = arguments.next().ok_or_else(|| fault!("lacks an operand"))?;
            let tied = constraint.parse().ok().and_then(|number: usize| all.get_mut(number));
            if let Some(Binding::Output(_, first)) = tied {
                *first = Some(value);
            }
            match value.as_i64() {
                Some(_) if matches!(constraint, "n" | "i") && value.ty().bits() == 1 => {
                    Binding::Constant((!value.is_zero()).into())
                }
                Some(constant) if matches!(constraint, "n" | "i") => Binding::Constant(constant),
                _ => Binding::Input(value),
            }
        };
        let ty = match binding {
            Binding::Output(ty, _) => ty,
            Binding::Input(value) => value.ty(),
            Binding::Constant(_) => call.arguments()[0].ty(),
        };
        if !ty.is_scalar() && (!ty.is_vector() || ty.scalar().is_pointer()) {
            return Err(fault!("has an operand of the type {ty}"));
        }
        all.push(binding);
    }
    Ok(all)
}

/// Undoes clang's escapes, and gives each operand its name or its value.
fn expand(template: &str, bindings: &[Binding]) -> String {
    let (mut text, mut rest) = (String::new(), template);
    while let Some((before, after)) = rest.split_once('$') {
        text += before;
        let braced = after.strip_prefix('{').and_then(|it| it.split_once('}'));
        let digits = after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len());
        let single = after.split_at_checked(digits.max(1)).unwrap_or(("", after));
        let (escape, following) = braced.unwrap_or(single);
        let number = escape.split(':').next().and_then(|it| it.parse::<usize>().ok());
        text += &match (escape, number) {
            (_, Some(number)) => match bindings.get(number) {
                Some(Binding::Constant(value)) => value.to_string(),
                _ => format!("{OPERAND}{number}"),
            },
            ("(", _) => "{".into(),
            (")", _) => "}".into(),
            // Labels are a statement's own in any case.
            (":uid", _) => "0".into(),
            _ => escape.into(),
        };
        rest = following;
    }
    text + rest
}

fn replace<'m>(b: &'m Builder<'m>, names: &mut Names<'m>, call: Value<'m>) -> Result {
    let [template, constraints] = call.called().assembly();
    let bindings = bindings(call, &constraints).map_err(|it| it.within(&expand(&template, &[])))?;
    let text = expand(&template, &bindings);
    let statements = parse(&text).map_err(|(fault, text)| fault.within(text))?;

    let rest = b.split_before(call);
    let head = b.block();
    b.before(call).at_end(head);
    let outputs = bind(b, names, &bindings, &written(&statements));
    statements::run(b, names, &statements).map_err(|(fault, text)| fault.within(text))?;
    names.forget_labels();
    b.br(rest);

    b.before(call);
    let results: Vec<_> = outputs.into_iter().map(|(ty, it)| value_of(it, ty)).collect();
    match results[..] {
        [] => b.module.erase(call),
        [only] => b.module.replace(call, only),
        _ => {
            let insert = |all, (index, &it): (usize, &Value<'m>)| b.insert(all, it, index);
            b.module.replace(call, results.iter().enumerate().fold(call.ty().undef(), insert));
        }
    }
    Ok(())
}

/// The names that may be written. Some programs use an input for their own ends.
fn written<'a>(statements: &[(Statement<'a>, &str)]) -> FxHashSet<&'a str> {
    let mut found = FxHashSet::default();
    for (statement, _) in statements {
        let Statement::Instruction(instruction) = statement else { continue };
        let parts = match instruction.operands.first() {
            Some(Operand::Vector(parts)) => &parts[..],
            first => first.map(std::slice::from_ref).unwrap_or_default(),
        };
        for part in parts {
            match *part {
                Operand::Name(name) => found.extend([name]),
                Operand::Both(name, other) => found.extend([name, other]),
                _ => {}
            }
        }
    }
    found
}

fn width(ty: Type) -> u32 {
    ty.bits() * ty.count() as u32
}

/// Gives each output's type and register.
fn bind<'m>(
    b: &'m Builder<'m>,
    names: &mut Names<'m>,
    bindings: &[Binding<'m>],
    written: &FxHashSet<&str>,
) -> Vec<(Type<'m>, Variable<'m>)> {
    let mut outputs = Vec::new();
    for (number, &binding) in bindings.iter().enumerate() {
        let name = format!("{OPERAND}{number}");
        let (ty, first) = match binding {
            Binding::Output(ty, first) => (ty, first),
            Binding::Input(value) if written.contains(&*name) => (value.ty(), Some(value)),
            Binding::Input(value) => {
                names.bind(name, Register::Fixed(value));
                continue;
            }
            Binding::Constant(_) => continue,
        };
        let variable = names.variable(&name, width(ty));
        if let Some(first) = first {
            variable.set(bits_of(b, first).resize(width(ty).max(8), false));
        }
        if let Binding::Output(..) = binding {
            outputs.push((ty, variable));
        }
        names.bind(name, Register::Variable(variable));
    }
    outputs
}

fn value_of<'m>(variable: Variable<'m>, ty: Type<'m>) -> Value<'m> {
    let bits = variable.get().resize(width(ty), false);
    let opcode = if ty.is_pointer() { Opcode::IntToPtr } else { Opcode::BitCast };
    bits.builder().cast(opcode, bits.value, ty)
}
