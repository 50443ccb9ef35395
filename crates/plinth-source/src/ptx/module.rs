//! Whole modules. Their variables and the heads of their functions are written as LLVM's text, and the
//! bodies are then built as those of `asm` statements are.
//!
//! A kernel takes its parameters by value. Any other function takes their addresses.

use plinth_llvm::expression::Expr;
use plinth_llvm::{Module, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::instructions::RETURN;
use super::operands::{Space, constant_bits};
use super::parser::{
    Declaration, Function, Initial, Item, Linkage, Operand, Parsed, Statement, parse_module,
};
use super::registers::{Names, Register};
use super::{Outcome, fault, statements, thread_state};
use crate::error::{Error, Position, Result};
use crate::writer::symbols::Symbols;
use crate::{Options, writer};

const LAYOUT: &str = "target datalayout = \"e-i64:64-i128:128-v16:16-v32:32-n16:32:64\"\n";

/// NVIDIA's name for a failed assertion, in terms of the driver's.
const ASSERTION: (&str, &str) = (
    "__assertfail",
    "declare void @__assert_fail(ptr, ptr, i32, ptr)
    define internal void @__assertfail(ptr %0, ptr %1, ptr %2, ptr %3, ptr %4) {
      %text = load ptr, ptr %0
      %file = load ptr, ptr %1
      %line = load i32, ptr %2
      %function = load ptr, ptr %3
      call void @__assert_fail(ptr %text, ptr %file, i32 %line, ptr %function)
      ret void
    }\n",
);

pub fn translate(text: &str, file: &str, options: &Options) -> Result<Vec<u32>> {
    let located = |(fault, part): (super::Fault, &str)| {
        let offset = part.as_ptr().addr() - text.as_ptr().addr();
        let line = text[..offset].matches('\n').count() as u32 + 1;
        match fault.within(part.lines().next().unwrap_or(part)) {
            Error::Unsupported { construct, .. } => Error::Unsupported {
                construct,
                position: Some(Position { file: file.into(), line, column: 0 }),
            },
            other => other,
        }
    };
    let items = parse_module(text).map_err(located)?;
    let functions = reachable(&items, options.relocatable);
    let module = Module::read(
        outline(&items, &functions, options.relocatable).map_err(located)?.as_bytes(),
    )?;
    for function in functions.iter().filter(|it| it.body.is_some()) {
        build(&module, function).map_err(located)?;
    }
    thread_state::provide(&module, &Symbols::of(&module, options))?;
    module.verify()?;
    writer::write(&module, options)
}

/// The functions that can run, each by its definition if it has one.
fn reachable<'i, 'a>(items: &'i [(Item<'a>, &str)], relocatable: bool) -> Vec<&'i Function<'a>> {
    let all = items
        .iter()
        .filter_map(|it| if let Item::Function(function) = &it.0 { Some(function) } else { None });
    let (defined, declared): (Vec<_>, Vec<_>) = all.partition(|it| it.body.is_some());
    let named: FxHashMap<_, _> = declared.iter().chain(&defined).map(|&it| (it.name, it)).collect();
    let mut found = defined;
    found.retain(|it| it.is_kernel || relocatable && it.linkage != Linkage::Internal);
    let (mut seen, mut next): (FxHashSet<_>, _) = (found.iter().map(|it| it.name).collect(), 0);
    while let Some(&function) = found.get(next) {
        for (statement, _) in function.body.iter().flatten() {
            let Statement::Instruction(instruction) = statement else { continue };
            for operand in &instruction.operands {
                if let Operand::Name(name) = operand
                    && instruction.opcode == "call"
                    && seen.insert(name)
                {
                    found.extend(named.get(name));
                }
            }
        }
        next += 1;
    }
    found
}

fn outline<'a>(
    items: &[(Item<'a>, &'a str)],
    functions: &[&Function],
    relocatable: bool,
) -> Parsed<'a, String> {
    let mut text = String::from(LAYOUT);
    for (item, part) in items {
        if let Item::Variable(variable) = item {
            text += &global(variable, relocatable).map_err(|fault| (fault, *part))?;
        }
    }
    for function in functions {
        let parameter = |it: &Declaration| match (function.is_kernel, it.count) {
            (false, _) => "ptr".into(),
            (true, None) => format!("i{}", it.ty.bits()),
            (true, Some(count)) => {
                format!("ptr byval([{count} x i{}]) align {}", it.ty.bits(), it.alignment)
            }
        };
        let parameters = Vec::from_iter(function.parameters.iter().map(parameter)).join(", ");
        let head = format!("void @\"{}\"({parameters})", function.name);
        text += &match (&function.body, function.linkage) {
            (None, _) if function.name == ASSERTION.0 => ASSERTION.1.into(),
            (None, _) => format!("declare {head}\n"),
            _ if function.is_kernel => format!("define ptx_kernel {head} {{ ret void }}\n"),
            (_, Linkage::Internal) => format!("define internal {head} {{ ret void }}\n"),
            (_, Linkage::Weak) => format!("define weak_odr {head} {{ ret void }}\n"),
            _ => format!("define {head} {{ ret void }}\n"),
        };
    }
    Ok(text)
}

/// The host can look up any global or constant variable, except one that a link must keep apart.
fn global(it: &Declaration, relocatable: bool) -> Outcome<String> {
    let (bits, count) = (it.ty.bits(), it.count.unwrap_or(1));
    let array = |count| format!("[{count} x i{bits}]");
    let definition = match (it.space, it.linkage) {
        (Some(Space::Shared), Linkage::External) => {
            format!("external addrspace(3) global {}", array(0))
        }
        (Some(Space::Shared), _) => format!("internal addrspace(3) global {} undef", array(count)),
        (Some(Space::Local) | None, _) => return Err(fault!("declares what only a function may")),
        (_, Linkage::External) => format!("external addrspace(1) global {}", array(count)),
        (_, linkage) => {
            let element = |initial: &Initial| match initial {
                Initial::Number(number) => {
                    let unused = 64 - bits.min(64);
                    Ok((
                        format!("i{bits}"),
                        (constant_bits(number, it.ty)? << unused >> unused).to_string(),
                    ))
                }
                Initial::Address(name, offset) if bits == 64 => {
                    let address =
                        format!("getelementptr (i8, ptr addrspace(1) @\"{name}\", i64 {offset})");
                    Ok(("ptr addrspace(1)".into(), address))
                }
                Initial::Address(..) => Err(fault!("puts an address in fewer than 64 bits")),
            };
            let mut fields: Vec<(String, String)> =
                it.initial.iter().map(element).collect::<Outcome<_>>()?;
            fields.push((array(count - fields.len() as u64), "zeroinitializer".into()));
            let types = Vec::from_iter(fields.iter().map(|it| &*it.0)).join(", ");
            let values =
                Vec::from_iter(fields.iter().map(|(ty, value)| format!("{ty} {value}"))).join(", ");
            let kind = match linkage {
                Linkage::Internal if relocatable => "internal addrspace(1)",
                Linkage::Weak => "weak_odr addrspace(1) externally_initialized",
                _ => "addrspace(1) externally_initialized",
            };
            format!("{kind} global <{{ {types} }}> <{{ {values} }}>")
        }
    };
    Ok(format!("@\"{}\" = {definition}, align {}\n", it.name, it.alignment))
}

fn build<'a>(module: &Module, function: &Function<'a>) -> Parsed<'a, ()> {
    let own = module.function(function.name).expect("it is in the outline");
    let (builder, end) = (module.builder(), own.instructions()[0]);
    let (b, mut names) = (&builder, Names::new(&builder));
    names.sees_module = true;
    let last = b.split_before(end);
    let first = b.block();
    b.at_end(first);
    names.add_label(RETURN, last);

    let mut results = Vec::<(_, Value)>::new();
    for (index, (it, value)) in function.parameters.iter().zip(own.parameters()).enumerate() {
        let register = match it.space {
            _ if !value.ty().is_pointer() => {
                let copy = b.variable(value.ty());
                b.store(value, copy);
                Register::Fixed(copy)
            }
            Some(_) => Register::Fixed(value),
            None => {
                let register = names.variable(it.name, it.ty.bits());
                match index < function.results {
                    true => results.push((register, value)),
                    false => register.set(Expr::new(b, b.load(module.int(it.ty.bits()), value))),
                }
                Register::Variable(register)
            }
        };
        names.define(it.name, register);
    }
    if let Some(body) = &function.body {
        statements::run(b, &mut names, body)?;
    }
    b.br(last);
    b.before(end);
    for (register, address) in results {
        b.store(register.get().value, address);
    }
    Ok(())
}
