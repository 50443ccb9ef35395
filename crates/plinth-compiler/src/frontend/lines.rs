//! Carries the module's source positions over to LLVM's, for tools that report on a kernel.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use plinth_llvm::{Builder, LineTables, Subprogram, Value};
use plinth_spirv::module::Frame;

pub(super) struct Lines<'m> {
    builder: &'m Builder<'m>,
    tables: &'m LineTables<'m>,
    /// The function being translated.
    current: Cell<Option<Subprogram<'m>>>,
    /// The functions that the producer inlined.
    inlined: RefCell<HashMap<&'m str, Subprogram<'m>>>,
}

impl<'m> Lines<'m> {
    pub fn new(builder: &'m Builder<'m>, tables: &'m LineTables<'m>) -> Self {
        Self { builder, tables, current: Cell::default(), inlined: RefCell::default() }
    }

    /// Starts `function`, whose name in the module is `name`, at no line.
    pub fn enter(&self, function: Value<'m>, name: &str) {
        let subprogram = self.tables.subprogram(name);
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
                    .or_insert_with(|| self.tables.subprogram(frame.function)),
            };
            Some(self.tables.place(function, frame.file, [frame.line, frame.column], caller))
        });
        if let Some(place) = place {
            self.builder.locate(place);
        }
    }
}
