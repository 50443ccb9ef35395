//! One instruction while it is translated: its modifiers and operands, each of which must be used.

use std::cell::{Cell, Ref, RefCell};

use plinth_llvm::expression::Expr;
use plinth_llvm::{Builder, Opcode, Value};

use super::instructions::special_register;
use super::parser::{Instruction, Operand};
use super::registers::{Names, Register, bits_of};
use super::types::{Format, Ty};
use super::{Outcome, fault, thread_state};

/// The state spaces. All but shared memory have the addresses of the generic one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Generic,
    Global,
    Shared,
    Local,
    Constant,
}

impl Space {
    /// Parameters are the thread's own memory.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "global" => Some(Self::Global),
            "shared" | "shared::cta" => Some(Self::Shared),
            "local" | "param" | "param::entry" | "param::func" => Some(Self::Local),
            "const" => Some(Self::Constant),
            _ => None,
        }
    }
}

pub struct Operands<'a, 'm> {
    pub b: &'m Builder<'m>,
    pub opcode: &'a str,
    names: RefCell<&'a mut Names<'m>>,
    /// Those that have not been taken.
    modifiers: RefCell<Vec<&'a str>>,
    operands: &'a [Operand<'a>],
    used: Cell<usize>,
}

impl<'a, 'm> Operands<'a, 'm> {
    pub fn new(b: &'m Builder<'m>, names: &'a mut Names<'m>, it: &'a Instruction<'a>) -> Self {
        let (names, modifiers) = (RefCell::new(names), RefCell::new(it.modifiers.clone()));
        Self { b, opcode: it.opcode, names, modifiers, operands: &it.operands, used: Cell::new(0) }
    }

    /// Refuses whatever has not been used.
    pub fn finish(&self) -> Outcome {
        match self.modifiers.borrow().first() {
            Some(modifier) => {
                Err(fault!("has the modifier `.{modifier}`, which Plinth lacks there"))
            }
            None if self.used.get() < self.count() => Err(fault!("has too many operands")),
            None => Ok(()),
        }
    }

    /// Takes the first modifier that means something.
    pub fn take<T>(&self, meaning: impl Fn(&'a str) -> Option<T>) -> Option<T> {
        let mut modifiers = self.modifiers.borrow_mut();
        let (index, found) =
            modifiers.iter().enumerate().find_map(|(index, it)| Some((index, meaning(it)?)))?;
        modifiers.remove(index);
        Some(found)
    }

    pub fn one_of(&self, choices: &[&str]) -> Option<&'a str> {
        self.take(|it| choices.contains(&it).then_some(it))
    }

    pub fn has(&self, modifier: &str) -> bool {
        self.one_of(&[modifier]).is_some()
    }

    pub fn required(&self, choices: &[&str]) -> Outcome<&'a str> {
        self.one_of(choices).ok_or_else(|| fault!("lacks one of `.{}`", choices.join("`, `.")))
    }

    /// Takes the next type.
    pub fn ty(&self) -> Outcome<Ty> {
        self.take(Ty::named).ok_or_else(|| fault!("lacks a type that Plinth knows"))
    }

    /// The same, if `suits` says that it does.
    pub fn ty_that(&self, suits: impl Fn(Ty) -> bool) -> Outcome<Ty> {
        Some(self.ty()?).filter(|&it| suits(it)).ok_or_else(|| fault!("has the wrong type"))
    }

    /// An integer type of up to 64 bits.
    pub fn integer_type(&self) -> Outcome<Ty> {
        self.ty_that(|it| it.format().is_none() && (8..=64).contains(&it.bits()))
    }

    pub fn word_type(&self) -> Outcome<Ty> {
        self.ty_that(|it| it.format().is_none() && it.bits() == 32)
    }

    /// Whether the next type is of floats.
    pub fn is_float(&self) -> bool {
        self.modifiers.borrow().iter().find_map(|it| Ty::named(it)).and_then(Ty::format).is_some()
    }

    pub fn space(&self) -> Space {
        self.take(Space::named).unwrap_or(Space::Generic)
    }

    pub fn count(&self) -> usize {
        self.operands.len()
    }

    pub fn operand(&self, index: usize) -> Outcome<&'a Operand<'a>> {
        self.used.set(self.used.get().max(index + 1));
        self.operands.get(index).ok_or_else(|| fault!("has too few operands"))
    }

    pub fn int(&self, bits: u32, value: i64) -> Expr<'m> {
        Expr::new(self.b, self.b.module.int(bits).int(value))
    }

    pub fn word(&self, value: i64) -> Expr<'m> {
        self.int(32, value)
    }

    fn register(&self, name: &str) -> Option<Register<'m>> {
        self.names.borrow_mut().register(name)
    }

    /// All the bits of a register.
    pub fn read_name(&self, name: &str) -> Outcome<Expr<'m>> {
        match self.register(name) {
            Some(Register::Variable(variable)) => Ok(variable.get()),
            Some(Register::Fixed(value)) => Ok(bits_of(self.b, value)),
            Some(Register::Shared(address)) => Ok(thread_state::to_shared(self.b, address)),
            None => special_register(self.b, name)
                .ok_or_else(|| fault!("names `{name}`, which is no register that Plinth knows")),
        }
    }

    /// The bits of an operand, as an integer that is as wide as `ty`.
    pub fn read(&self, operand: &Operand, ty: Ty) -> Outcome<Expr<'m>> {
        Ok(match *operand {
            Operand::Name(name) if ty == Ty::Predicate => self.read_name(name)?.differs(0),
            Operand::Not(name) if ty == Ty::Predicate => self.read_name(name)?.equals(0),
            Operand::Name(name) => self.read_name(name)?.resize(ty.bits(), ty.is_signed()),
            _ => self.int(ty.bits(), constant_bits(operand, ty)?),
        })
    }

    pub fn source(&self, index: usize, ty: Ty) -> Outcome<Expr<'m>> {
        self.read(self.operand(index)?, ty)
    }

    /// The operands that follow the first.
    pub fn sources<const N: usize>(&self, ty: Ty) -> Outcome<[Expr<'m>; N]> {
        let mut all = [self.word(0); N];
        for (index, value) in all.iter_mut().enumerate() {
            *value = self.source(index + 1, ty)?;
        }
        Ok(all)
    }

    pub fn constant(&self, index: usize) -> Outcome<i64> {
        self.source(index, Ty::Signed(64))?.value.as_i64().ok_or_else(|| fault!("needs a constant"))
    }

    /// The parts of an operand that must have `count`. One part needs no braces.
    pub fn parts(&self, index: usize, count: usize) -> Outcome<&'a [Operand<'a>]> {
        let parts = match self.operand(index)? {
            Operand::Vector(parts) => &parts[..],
            only => std::slice::from_ref(only),
        };
        if parts.len() == count { Ok(parts) } else { Err(fault!("needs a vector of {count}")) }
    }

    pub fn vector(&self, index: usize, count: usize, ty: Ty) -> Outcome<Vec<Expr<'m>>> {
        self.parts(index, count)?.iter().map(|it| self.read(it, ty)).collect()
    }

    /// Sets a register, which may be wider than `ty`, to a value's bits.
    pub fn write(&self, operand: &Operand, ty: Ty, value: Expr<'m>) -> Outcome {
        let Operand::Name(name) = *operand else {
            return Err(fault!("has a result of the wrong kind"));
        };
        match self.register(name) {
            Some(Register::Variable(variable)) => {
                let value = bits_of(self.b, value.value).resize(ty.bits(), false);
                variable
                    .set(value.resize(variable.address.allocated_type().bits(), ty.is_signed()));
                Ok(())
            }
            None if name == "_" => Ok(()),
            _ => Err(fault!("writes `{name}`, which is no register of its own")),
        }
    }

    pub fn result(&self, ty: Ty, value: Expr<'m>) -> Outcome {
        self.write(self.operand(0)?, ty, value)
    }

    /// Sets the result, and the predicate that may follow it after a `|`.
    pub fn results(&self, ty: Ty, value: Expr<'m>, predicate: Expr<'m>) -> Outcome {
        let Operand::Both(first, second) = *self.operand(0)? else { return self.result(ty, value) };
        self.write(&Operand::Name(first), ty, value)?;
        self.write(&Operand::Name(second), Ty::Predicate, predicate)
    }

    pub fn vector_result(&self, ty: Ty, values: &[Expr<'m>]) -> Outcome {
        let parts = self.parts(0, values.len())?;
        parts.iter().zip(values).try_for_each(|(part, &value)| self.write(part, ty, value))
    }

    /// The pointer that a register was given as, if it was. It tells which memory is meant.
    pub fn pointer_in(&self, name: &str) -> Option<Value<'m>> {
        let (Register::Fixed(value) | Register::Shared(value)) = self.register(name)? else {
            return None;
        };
        value.ty().is_pointer().then_some(value)
    }

    /// The pointer that an address in a space stands for.
    pub fn pointer(&self, address: Expr<'m>, space: Space) -> Value<'m> {
        match space {
            Space::Shared => thread_state::from_shared(address.resize(32, false)),
            _ => {
                let ty = self.b.module.pointer(u32::from(space == Space::Global));
                self.b.cast(Opcode::IntToPtr, address.resize(64, false).value, ty)
            }
        }
    }

    pub fn address(&self, index: usize, space: Space) -> Outcome<Value<'m>> {
        let Operand::Address(base, offset) = *self.operand(index)? else {
            return Err(fault!("needs an address in brackets"));
        };
        if let Some(pointer) = base.and_then(|it| self.pointer_in(it)) {
            return Ok(self.b.offset(pointer, self.b.module.i64(offset)));
        }
        let base = base.map_or(Ok(self.int(64, 0)), |it| self.read_name(it))?;
        Ok(self.b.offset(self.pointer(base, space), self.b.module.i64(offset)))
    }

    pub fn name(&self, index: usize) -> Outcome<&'a str> {
        let Operand::Name(name) = self.operand(index)? else { return Err(fault!("needs a name")) };
        Ok(name)
    }

    pub fn names(&self) -> Ref<'_, &'a mut Names<'m>> {
        self.names.borrow()
    }
}

pub fn constant_bits(operand: &Operand, ty: Ty) -> Outcome<i64> {
    let real = |value: f64| match (ty, ty.bits()) {
        (Ty::Float(Format::Single) | Ty::Bits(_), 32) => Ok((value as f32).to_bits().into()),
        (Ty::Float(_) | Ty::Bits(_), 64) => Ok(value.to_bits() as i64),
        _ => Err(fault!("has a constant of the wrong type")),
    };
    match *operand {
        Operand::Integer(value) if ty == Ty::Predicate => Ok((value != 0).into()),
        Operand::Integer(value) if ty.format().is_some() && value != 0 => real(value as f64),
        Operand::Integer(value) => Ok(value),
        Operand::Single(bits) if ty.bits() == 32 => Ok(bits.into()),
        Operand::Single(bits) => real(f32::from_bits(bits).into()),
        Operand::Real(value) => real(value),
        _ => Err(fault!("has an operand of the wrong kind")),
    }
}
