//! Carries the module's source positions over to LLVM's, for tools that report on a kernel.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use plinth_llvm::{Builder, LineTables, Subprogram, Value};
use plinth_spirv::module::{Declaration, Frame};

use super::body::Body;
use super::variables::Variables;

pub(super) struct Lines<'m> {
    builder: &'m Builder<'m>,
    tables: &'m LineTables<'m>,
    /// The function being translated.
    current: Cell<Option<Subprogram<'m>>>,
    /// The functions that the producer inlined.
    inlined: RefCell<HashMap<&'m str, Subprogram<'m>>>,
    /// Only for a debugger.
    variables: Option<Variables<'m>>,
}

impl<'m> Lines<'m> {
    pub fn new(
        builder: &'m Builder<'m>,
        tables: &'m LineTables<'m>,
        is_for_debugger: bool,
    ) -> Self {
        let variables = is_for_debugger.then(|| Variables::new(tables));
        Self { builder, tables, current: Cell::default(), inlined: RefCell::default(), variables }
    }

    /// A debugger shows a name as it is given.
    fn subprogram(&self, name: &str, start: Frame) -> Subprogram<'m> {
        let symbol = (self.variables.is_some() && name.starts_with("_Z"))
            .then(|| cpp_demangle::Symbol::new(name).ok());
        let options = cpp_demangle::DemangleOptions::new().no_params().no_return_type();
        let plain = symbol.flatten().and_then(|it| it.demangle(&options).ok());
        self.tables.subprogram(plain.as_deref().unwrap_or(name), start.file, start.line)
    }

    pub fn declare(&self, body: &Body<'m>, declaration: &Declaration<'m>) {
        if let Some((variables, function)) = self.variables.as_ref().zip(self.current.get()) {
            variables.declare(body, function, declaration);
        }
    }

    /// Starts `function`, whose name in the module is `name`, at no line. Only a debugger needs the
    /// function's `first_line`.
    pub fn enter(
        &self,
        function: Value<'m>,
        name: &str,
        first_line: impl FnOnce() -> Option<Frame<'m>>,
    ) {
        let start = self.variables.as_ref().and_then(|_| first_line());
        let subprogram = self.subprogram(name, start.unwrap_or_default());
        function.set_subprogram(subprogram);
        self.current.set(Some(subprogram));
        self.go_to(&[Frame::default()]);
    }

    /// `frames` go from the innermost to the current function.
    pub fn go_to(&self, frames: &[Frame<'m>]) {
        let mut inlined = self.inlined.borrow_mut();
        let place = frames.iter().rev().fold(None, |caller, frame| {
            let function = match self.current.get() {
                Some(current) if caller.is_none() => current,
                _ => *inlined
                    .entry(frame.function)
                    .or_insert_with(|| self.subprogram(frame.function, Frame::default())),
            };
            Some(self.tables.place(function, frame.file, [frame.line, frame.column], caller))
        });
        if let Some(place) = place {
            self.builder.locate(place);
        }
    }
}
