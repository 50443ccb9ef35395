//! Branches and calls.

use plinth_llvm::expression::Expr;

use crate::ptx::operands::Operands;
use crate::ptx::parser::Operand;
use crate::ptx::types::Ty;
use crate::ptx::{Outcome, fault, thread_state};
use crate::writer::symbols::is_kernel;

/// The label of a function's end, which no program can write.
pub const RETURN: &str = "the end of a function";

pub fn branch(it: &Operands) -> Outcome {
    it.has("uni");
    let name = if it.opcode == "ret" { RETURN } else { it.name(0)? };
    it.b.br(it.names().label(name)?);
    it.b.at_end(it.b.new_block(""));
    Ok(())
}

pub fn indexed_branch(it: &Operands) -> Outcome {
    it.required(&["idx"])?;
    it.has("uni");
    let (index, rest) = (it.source(0, Ty::B32)?, it.b.new_block(""));
    let switch = it.b.switch(index.value, rest);
    for (target, case) in it.names().targets(it.name(1)?)?.into_iter().zip(0..) {
        switch.add_case(it.word(case).value, target);
    }
    it.b.at_end(rest);
    Ok(())
}

pub fn stop(it: &Operands) -> Outcome {
    match it.opcode {
        "exit" => thread_state::exit(it.b),
        _ => _ = it.b.intrinsic("llvm.trap", &[], &[]),
    }
    Ok(())
}

/// A function is given the address of each result and argument. A register goes through memory.
pub fn call(it: &Operands) -> Outcome {
    it.has("uni");
    let list =
        |index| if let Ok(Operand::List(all)) = it.operand(index) { Some(&all[..]) } else { None };
    let (results, at) = list(0).map_or((&[][..], 0), |all| (all, 1));
    let (name, arguments) =
        (it.name(at)?, if at + 1 < it.count() { list(at + 1) } else { Some(&[][..]) });
    let callee =
        it.b.module.function(name).filter(|&callee| it.names().sees_module && !is_kernel(callee));
    let (callee, arguments) =
        callee.zip(arguments).ok_or_else(|| fault!("calls no function of its module"))?;
    if callee.parameters().len() != results.len() + arguments.len() {
        return Err(fault!("has the wrong number of results and arguments"));
    }
    let (mut addresses, mut returned) = (Vec::new(), Vec::new());
    for (index, operand) in results.iter().chain(arguments).enumerate() {
        let name = if let Operand::Name(name) = operand { Some(*name) } else { None };
        if let Some(address) = name.and_then(|name| it.pointer_in(name)) {
            addresses.push(address);
            continue;
        }
        let ty = Ty::Bits(if let Operand::Single(_) = operand { 32 } else { 64 });
        let spill = it.b.variable(it.b.module.int(64));
        match index < results.len() {
            true => returned.push((operand, spill)),
            false => _ = it.b.store(it.read(operand, ty)?.value, spill),
        }
        addresses.push(spill);
    }
    if addresses.iter().any(|address| address.ty() != it.b.module.pointer(0)) {
        return Err(fault!("has an argument that is no parameter or register"));
    }
    it.b.call(callee, &addresses);
    returned.into_iter().try_for_each(|(operand, spill)| {
        let Operand::Name(name) = operand else {
            return Err(fault!("has a result of the wrong kind"));
        };
        let bits = it.read_name(name)?.width().min(64);
        it.write(operand, Ty::Bits(bits), Expr::new(it.b, it.b.load(it.b.module.int(bits), spill)))
    })
}
