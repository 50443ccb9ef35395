//! Computes each pointer's origin at run time: its region, and its offset within that region.

use std::mem::offset_of;

use plinth_llvm::{Opcode, Value};
use rustc_hash::FxHashMap;

use super::Space;
use super::abi::{Event, Region};
use super::objects::{FOUND, Objects, Step};
use super::probe::Probe;
use crate::analysis::gep_terms;
use crate::intrinsic::space;
use plinth_llvm::expression::Expr;

#[derive(Clone, Copy)]
pub struct Origin<'m> {
    pub region: Value<'m>,
    pub offset: Expr<'m>,
}

impl<'m> Origin<'m> {
    /// The origin in the form that [`Probe::call_handler`] takes.
    pub fn place(self) -> Option<(Value<'m>, Expr<'m>)> {
        Some((self.region, self.offset))
    }
}

pub struct Origins<'a, 'm> {
    probe: &'a Probe<'m>,
    objects: &'a Objects<'a, 'm>,
    known: FxHashMap<Value<'m>, Origin<'m>>,
}

impl<'a, 'm> Origins<'a, 'm> {
    pub fn new(probe: &'a Probe<'m>, objects: &'a Objects<'a, 'm>) -> Self {
        Self { probe, objects, known: FxHashMap::default() }
    }

    pub fn of(&mut self, pointer: Value<'m>) -> Origin<'m> {
        if let Some(&origin) = self.known.get(&pointer) {
            return origin;
        }
        let probe = self.probe;
        let origin = match self.objects.step(pointer) {
            Step::Derived(base) => {
                let Origin { region, mut offset } = self.of(base);
                if pointer.operation() == Some(Opcode::Gep) {
                    self.go_after(pointer);
                    let (constant, terms) = gep_terms(probe.module, pointer);
                    let scaled = |(index, scale)| probe.expr(index).resize(64, true) * scale;
                    offset = terms.into_iter().map(scaled).fold(offset, |sum, term| sum + term);
                    offset = offset + constant;
                }
                Origin { region, offset }
            }
            Step::Rebuilt { bits, from } => {
                let Origin { region, offset } = self.of(from);
                self.go_after(pointer);
                Origin { region, offset: offset + (probe.expr(bits) - probe.expr(from).bits()) }
            }
            Step::Choice if self.objects.is_mixed(pointer) => self.root(pointer, FOUND),
            Step::Choice => self.choice(pointer),
            Step::Root(_) => self.root(pointer, self.objects.of_root(pointer)),
            Step::Nothing => Origin { region: probe.region(FOUND), offset: probe.long(0) },
        };
        self.known.insert(pointer, origin);
        origin
    }

    /// Positions the builder after the definition of `pointer`. Code for an argument or a constant
    /// goes after the entry's setup code.
    fn go_after(&self, pointer: Value<'m>) {
        let (builder, start) = (self.probe.builder, self.probe.body.predecessors()[0]);
        match pointer.is_instruction() {
            true => builder.after(pointer),
            false => builder.before(start.terminator().expect("a block has a terminator")),
        };
    }

    fn root(&self, pointer: Value<'m>, object: usize) -> Origin<'m> {
        let (probe, start) = (self.probe, offset_of!(Region, start));
        if self.objects.entries[object].object.source.space() != Space::Global {
            return Origin { region: probe.region(object), offset: probe.long(0) };
        }
        self.go_after(pointer);
        let address = probe.expr(pointer).bits();
        if object != FOUND {
            let offset = address - probe.field(object, start);
            return Origin { region: probe.region(object), offset };
        }
        let found =
            probe.call_handler(Event::Find, 0, Some((probe.region(FOUND), address)), probe.long(0));
        let region = probe.pointer(found, probe.module.pointer(space::GENERIC));
        Origin { region, offset: address - probe.field_of(region, start) }
    }

    fn choice(&mut self, pointer: Value<'m>) -> Origin<'m> {
        let (probe, b) = (self.probe, self.probe.builder);
        if pointer.is(Opcode::Select) {
            let [yes, no] = [1, 2].map(|arm| self.of(pointer.operand(arm)));
            self.go_after(pointer);
            let condition = probe.expr(pointer.operand(0));
            let region = b.select(condition.value, yes.region, no.region);
            return Origin { region, offset: condition.select(yes.offset, no.offset) };
        }
        let region = b.before(pointer).phi(probe.module.pointer(space::GENERIC));
        let origin = Origin { region, offset: probe.expr(b.phi(probe.module.int(64))) };
        self.known.insert(pointer, origin);
        for (value, block) in pointer.incoming() {
            let from = self.of(value);
            region.add_incoming(from.region, block);
            origin.offset.value.add_incoming(from.offset.value, block);
        }
        origin
    }
}
