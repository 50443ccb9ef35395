//! The statements of an `asm` statement or a function, with their scopes and labels.

use plinth_llvm::{Block, Builder};

use super::operands::Space;
use super::parser::{Body, Declaration, Parsed, Statement};
use super::registers::{Names, Register};
use super::thread_state::SHARED;
use super::{Outcome, fault, instructions};

pub fn run<'a, 'm>(b: &'m Builder<'m>, names: &mut Names<'m>, body: &Body<'a>) -> Parsed<'a, ()> {
    let block = |it: &Statement| {
        if let Statement::Label(name) = it { Some(b.new_block(name)) } else { None }
    };
    let blocks: Vec<_> = body.iter().map(|it| block(&it.0)).collect();
    // A branch may come before its label, so those of a scope are named as it is entered.
    for (index, ((statement, text), labels)) in
        body.iter().zip(labels_by_scope(body, &blocks)).enumerate()
    {
        labels.into_iter().for_each(|(name, block)| names.add_label(name, block));
        run_one(b, names, statement, blocks[index]).map_err(|fault| (fault, *text))?;
    }
    Ok(())
}

/// For the first statement that the body has in each scope, that scope's labels.
fn labels_by_scope<'a, 'm>(
    body: &Body<'a>,
    blocks: &[Option<Block<'m>>],
) -> Vec<Vec<(&'a str, Block<'m>)>> {
    let (mut all, mut outer, mut first) = (vec![Vec::new(); body.len()], Vec::new(), 0);
    for (index, (statement, _)) in body.iter().enumerate() {
        match statement {
            Statement::Open => outer.push(std::mem::replace(&mut first, index + 1)),
            Statement::Close => first = outer.pop().unwrap_or(index + 1),
            Statement::Label(name) => all[first].extend(blocks[index].map(|it| (*name, it))),
            _ => {}
        }
    }
    all
}

fn run_one<'m>(
    b: &'m Builder<'m>,
    names: &mut Names<'m>,
    statement: &Statement,
    label: Option<Block<'m>>,
) -> Outcome {
    match statement {
        Statement::Open => names.open(),
        Statement::Close => names.close()?,
        Statement::Label(_) => {
            let block = label.expect("each label has a block");
            b.br(block);
            b.at_end(block);
        }
        Statement::Registers(ty, declared) => {
            declared.iter().for_each(|&(name, count)| names.declare(name, count, ty.bits()));
        }
        Statement::Variable(declaration) => {
            names.define(declaration.name, variable(b, declaration)?)
        }
        Statement::Targets(name, labels) => names.add_targets(name, labels)?,
        Statement::Instruction(instruction) => instructions::lower(b, names, instruction)?,
    }
    Ok(())
}

fn variable<'m>(b: &Builder<'m>, it: &Declaration) -> Outcome<Register<'m>> {
    let ty = b.module.int(it.ty.bits()).array(it.count.unwrap_or(1));
    let address = match it.space.filter(|_| it.initial.is_empty()) {
        Some(Space::Local) => b.variable(ty).named(it.name),
        // The dot keeps it from other functions.
        Some(Space::Shared) => b
            .module
            .add_global(&format!("{}.", it.name), ty, SHARED)
            .set_initialiser(ty.undef())
            .make_internal(),
        _ => return Err(fault!("declares what only a module may")),
    };
    address.aligned(it.alignment);
    Ok(if it.space == Some(Space::Shared) {
        Register::Shared(address)
    } else {
        Register::Fixed(address)
    })
}
