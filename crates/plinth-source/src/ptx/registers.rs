//! The names that a function's PTX has declared, in their nested scopes.

use plinth_llvm::expression::{Expr, Variable};
use plinth_llvm::{Block, Builder, Value};
use rustc_hash::FxHashMap;

use super::{Outcome, fault};
use crate::writer::symbols::is_shared;

#[derive(Clone, Copy)]
pub enum Register<'m> {
    /// It holds a value's bits. A predicate is 0 or 1.
    Variable(Variable<'m>),
    /// An input of an `asm` statement that nothing writes, in its own type, or a variable's address.
    Fixed(Value<'m>),
    /// A shared variable, whose address has 32 bits as a value.
    Shared(Value<'m>),
}

impl<'m> Register<'m> {
    pub fn of_variable(address: Value<'m>) -> Self {
        if is_shared(address) { Self::Shared(address) } else { Self::Fixed(address) }
    }
}

#[derive(Default)]
struct Scope<'m> {
    registers: FxHashMap<String, Register<'m>>,
    /// For each `name<count>`, the count and the bits. Such a register is made when it is first used.
    series: FxHashMap<String, (u64, u32)>,
    labels: FxHashMap<String, Block<'m>>,
    targets: FxHashMap<String, Vec<Block<'m>>>,
}

/// A scope may be opened by one `asm` statement and closed by another.
pub struct Names<'m> {
    b: &'m Builder<'m>,
    scopes: Vec<Scope<'m>>,
    /// Whether the LLVM module was made from PTX, so that its names are PTX's.
    pub sees_module: bool,
}

impl<'m> Names<'m> {
    pub fn new(b: &'m Builder<'m>) -> Self {
        Self { b, scopes: vec![Scope::default()], sees_module: false }
    }

    pub fn open(&mut self) {
        self.scopes.push(Scope::default());
    }

    pub fn close(&mut self) -> Outcome {
        match self.scopes.len() {
            1 => Err(fault!("closes a scope that is not open")),
            count => {
                self.scopes.truncate(count - 1);
                Ok(())
            }
        }
    }

    fn innermost(&mut self) -> &mut Scope<'m> {
        self.scopes.last_mut().expect("the outermost is never closed")
    }

    pub fn variable(&self, name: &str, bits: u32) -> Variable<'m> {
        Variable::new(self.b, bits.max(8), name)
    }

    pub fn declare(&mut self, name: &str, count: Option<u64>, bits: u32) {
        if let Some(count) = count {
            self.innermost().series.insert(name.into(), (count, bits));
        } else {
            self.define(name, Register::Variable(self.variable(name, bits)));
        }
    }

    pub fn define(&mut self, name: &str, register: Register<'m>) {
        self.innermost().registers.insert(name.into(), register);
    }

    /// Names a register in every scope.
    pub fn bind(&mut self, name: String, register: Register<'m>) {
        self.scopes[0].registers.insert(name, register);
    }

    pub fn register(&mut self, name: &str) -> Option<Register<'m>> {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let number = name[stem.len()..].parse::<u64>().ok();
        for depth in (0..self.scopes.len()).rev() {
            let scope = &self.scopes[depth];
            if let Some(&known) = scope.registers.get(name) {
                return Some(known);
            }
            if let Some((&(count, bits), number)) = scope.series.get(stem).zip(number)
                && number < count
            {
                let register = Register::Variable(self.variable(name, bits));
                self.scopes[depth].registers.insert(name.into(), register);
                return Some(register);
            }
        }
        self.b.module.global(name).filter(|_| self.sees_module).map(Register::of_variable)
    }

    pub fn add_label(&mut self, name: &str, block: Block<'m>) {
        self.innermost().labels.insert(name.into(), block);
    }

    pub fn label(&self, name: &str) -> Outcome<Block<'m>> {
        let found = self.scopes.iter().rev().find_map(|scope| scope.labels.get(name));
        found.copied().ok_or_else(|| fault!("names `{name}`, which is no label here"))
    }

    pub fn add_targets(&mut self, name: &str, labels: &[&str]) -> Outcome {
        let blocks = labels.iter().map(|it| self.label(it)).collect::<Outcome<_>>()?;
        self.innermost().targets.insert(name.into(), blocks);
        Ok(())
    }

    pub fn targets(&self, name: &str) -> Outcome<Vec<Block<'m>>> {
        let found = self.scopes.iter().rev().find_map(|scope| scope.targets.get(name));
        found.cloned().ok_or_else(|| fault!("names `{name}`, which is no list of targets"))
    }

    /// No `asm` statement may jump into another.
    pub fn forget_labels(&mut self) {
        self.scopes.iter_mut().for_each(|scope| {
            scope.labels.clear();
            scope.targets.clear();
        });
    }
}

/// The bits of a scalar, or of a vector as one integer.
pub fn bits_of<'m>(b: &'m Builder<'m>, value: Value<'m>) -> Expr<'m> {
    match value.ty() {
        ty if ty.is_vector() => {
            Expr::new(b, b.bitcast(value, b.module.int(ty.bits() * ty.count() as u32)))
        }
        ty if ty.is_int() => Expr::new(b, value),
        _ => Expr::new(b, value).bits(),
    }
}
