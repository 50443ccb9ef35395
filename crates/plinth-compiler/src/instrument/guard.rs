//! Guards each memory access with its checks.
//!
//! An access inside its region updates the shadow memory and is redirected to the region's storage.
//! Any other access calls the handler, which returns the address to use or skips the access. A
//! skipped load returns zero, so that one run can find further bugs.

use std::mem::offset_of;

use plinth_llvm::{Opcode, Ordering, Value};

use super::abi::{Event, Region, Table};
use super::access::{Access, Span};
use super::barriers::{Epoch, barriers_of};
use super::masks::{self, Absences, Ballots};
use super::objects::{Entry, FOUND, Objects, Shadows};
use super::origin::{Origin, Origins};
use super::probe::Probe;
use super::races::{Cells, Races};
use super::speculation::SPECULATIVE;
use super::synchronisation::{self, Synchronisation};
use super::taint::Taints;
use super::{Action, Checks, Mode, Source, Space, heap};
use crate::intrinsic::{Intrinsic, KERNEL, space};
use plinth_llvm::expression::Expr;

pub struct Guards<'a, 'm> {
    pub probe: &'a Probe<'m>,
    pub objects: &'a Objects<'a, 'm>,
    pub checks: Checks,
    pub races: Races<'a, 'm>,
    pub taints: Taints<'a, 'm>,
}

/// A span, with the values that its checks need.
pub struct Side<'a, 'm> {
    pub span: &'a Span<'m>,
    pub origin: Origin<'m>,
    pub site: u64,
    pub is_reported: bool,
}

/// The address of an object's shadow memory, and whether it exists in this launch.
#[derive(Clone, Copy)]
pub struct Shadow<'m> {
    pub base: Value<'m>,
    pub exists: Expr<'m>,
}

impl<'a, 'm> Guards<'a, 'm> {
    /// Instruments one function. `accesses` are its memory accesses.
    pub fn run(
        probe: &Probe<'m>,
        objects: &Objects<'_, 'm>,
        accesses: &[Access<'m>],
        synchronisation: &Synchronisation<'m>,
        checks: Checks,
    ) {
        let (instructions, barriers) =
            (probe.function.instructions(), barriers_of(probe.function, accesses));
        let epoch = Epoch::new(probe, checks.races && synchronisation.has_turns);
        let has_ballots = checks.uninitialised || checks.barriers;
        let ballots =
            if has_ballots { masks::add_ballots(probe, &instructions) } else { Ballots::default() };
        let taints =
            Taints::new(probe, checks.uninitialised.then_some(&instructions), accesses, &ballots);
        let mut this = Guards { probe, objects, checks, races: Races::new(probe, &epoch), taints };

        // Compute origins and taints first, before any block is split.
        let mut origins = Origins::new(probe, objects);
        let sides: Vec<_> =
            accesses.iter().map(|it| this.sides(it, synchronisation, &mut origins)).collect();
        let (uses, stored) = this.uses(&instructions, accesses, &sides);

        this.begin();
        for it in uses {
            probe.before(it.instruction, || this.report_use(it));
        }
        let guard = |((access, sides), taint): ((&Access<'m>, &Vec<_>), _)| {
            probe.before(access.instruction, || this.guard(access.instruction, sides, taint))
        };
        let results: Vec<_> = accesses.iter().zip(&sides).zip(stored).map(guard).collect();
        let absences = (checks.barriers && !ballots.is_empty()).then(|| Absences::new(probe));
        if checks.races || checks.barriers {
            epoch.count(&barriers, checks.barriers, absences.as_ref());
            epoch.count_turns(&instructions);
        }
        if let Some(absences) = absences {
            absences.note(&instructions, &ballots);
        }
        heap::call_handler(probe, &instructions);
        synchronisation::report_scopes(probe);
        for (access, result) in accesses.iter().zip(results) {
            match result {
                Some(result) => probe.module.replace(access.instruction, result),
                None => probe.module.erase(access.instruction),
            }
        }
    }

    fn sides<'s>(
        &self,
        access: &'s Access<'m>,
        synchronisation: &Synchronisation<'m>,
        origins: &mut Origins<'_, 'm>,
    ) -> Vec<Side<'s, 'm>> {
        let side = |span: &'s Span<'m>| {
            let action = Action::Access { mode: span.mode, alignment: span.alignment };
            Side {
                span,
                origin: origins.of(span.pointer),
                site: self.probe.site(access.instruction, action),
                is_reported: synchronisation.reports_at(access.instruction, span.roots.space),
            }
        };
        access.spans.iter().map(side).collect()
    }

    fn size(&self, object: usize) -> Expr<'m> {
        let known = self.objects.entries[object].size().map(|size| self.probe.long(size));
        known.unwrap_or_else(|| self.probe.field(object, offset_of!(Region, size)))
    }

    /// Declares the objects that escape, and clears the group's shadows.
    fn begin(&self) {
        let (probe, b) = (self.probe, self.probe.builder);
        let is_entry = probe.function.name() == KERNEL;
        let is_here = |entry: &Entry<'m>| match entry.variable.filter(|it| it.is_instruction()) {
            Some(variable) => variable.parent() == Some(probe.function.entry()),
            None => is_entry,
        };
        let entries = || self.objects.entries.iter().enumerate().filter(|(_, it)| is_here(it));
        // This goes before the look-ups that `Origins` inserted after the entry block.
        b.before(probe.function.entry().terminator().expect("a block has a terminator"));
        for (object, entry) in entries().filter(|(_, entry)| entry.escapes) {
            let start = offset_of!(Region, start);
            let address = match (entry.variable, &entry.object.source) {
                (Some(variable), _) => probe.expr(variable).bits(),
                (None, Source::LocalArgument(_)) => {
                    probe.field(object, start)
                        + probe.expr(Intrinsic::LocalBase.call(b, &[])).bits()
                }
                _ => continue,
            };
            let (place, Shadows { cells, written }) =
                (Some((probe.region(object), address)), entry.shadows);
            let written = written.map_or(probe.long(0), |it| probe.expr(it).bits());
            probe.call_handler(Event::Declare, 0, place, written);
            if let Some(cells) = cells {
                probe.call_handler(Event::Cells, 0, place, probe.expr(cells).bits());
            }
        }
        probe.ahead_of(probe.body, || {
            let mut clears = false;
            for (object, entry) in
                entries().filter(|(_, it)| it.object.source.space() == Space::Local)
            {
                let Shadows { cells, written } = entry.shadows;
                for (shadow, unit) in [(cells, entry.object.grain as i64), (written, 8)] {
                    let Some(shadow) = shadow else { continue };
                    let words = (self.size(object) + (unit - 1)) / unit;
                    probe.local.count_up(words, probe.group_items, [], |word, []| {
                        probe.store(probe.long(0), shadow, word * 8);
                        []
                    });
                    clears = true;
                }
            }
            if clears {
                Intrinsic::Barrier.call(b, &[]);
            }
        });
    }

    /// Selects `of(object)` for whichever of the kernel's own objects `side` points into.
    fn choose(
        &self,
        side: &Side<'_, 'm>,
        of: impl Fn(usize) -> Option<Value<'m>>,
    ) -> Option<Value<'m>> {
        let (probe, mut objects) = (self.probe, side.span.roots.objects.iter().copied());
        let first = of(objects.next()?)?;
        objects.try_fold(first, |others, object| {
            let is_this = probe.expr(side.origin.region).equals(probe.expr(probe.region(object)));
            Some(probe.builder.select(is_this.value, of(object)?, others))
        })
    }

    /// Loads a field of the [`Region`] of a global-memory access.
    fn field(&self, side: &Side<'_, 'm>, offset: usize) -> Expr<'m> {
        match side.span.roots.objects.iter().collect::<Vec<_>>()[..] {
            [&object] if object != FOUND => self.probe.field(object, offset),
            _ => self.probe.field_of(side.origin.region, offset),
        }
    }

    fn global(&self, address: Expr<'m>) -> Value<'m> {
        self.probe.pointer(address, self.probe.module.pointer(space::GLOBAL))
    }

    pub(super) fn shadow(
        &self,
        side: &Side<'_, 'm>,
        field: usize,
        own: fn(Shadows<'m>) -> Option<Value<'m>>,
    ) -> Option<Shadow<'m>> {
        if side.span.roots.space == Space::Global {
            let address = self.field(side, field);
            return Some(Shadow { base: self.global(address), exists: address.differs(0) });
        }
        let base = self.choose(side, |object| own(self.objects.entries[object].shadows))?;
        Some(Shadow { base, exists: self.probe.expr(self.probe.module.bool(true)) })
    }

    fn with_cells(&self, side: &Side<'_, 'm>, build: impl FnOnce(&Cells<'m>)) {
        let shadow = || self.shadow(side, offset_of!(Region, cells), |own| own.cells);
        let Some(Shadow { base, exists }) = self.checks.races.then(shadow).flatten() else {
            return;
        };
        let &Side { span, origin, site, is_reported } = side;
        let grain =
            span.roots.objects.first().map_or(1, |&it| self.objects.entries[it].object.grain);
        exists.then(|| {
            let marks = (span.roots.space == Space::Global)
                .then(|| self.global(self.field(side, offset_of!(Region, marks))));
            build(&Cells {
                base,
                marks,
                origin,
                bytes: self.bytes(side),
                grain,
                site,
                is_reported,
            });
        });
    }

    pub(super) fn bytes(&self, side: &Side<'_, 'm>) -> Expr<'m> {
        self.probe.expr(side.span.bytes).resize(64, false)
    }

    fn is_inside(&self, side: &Side<'_, 'm>) -> Expr<'m> {
        let own = (side.span.roots.space != Space::Global)
            .then(|| self.choose(side, |object| Some(self.size(object).value)));
        let size = own.flatten().map(|size| self.probe.expr(size));
        let size = size.unwrap_or_else(|| self.field(side, offset_of!(Region, size)));
        let (limit, offset) =
            ((size + 1).call("llvm.usub.sat", &[self.bytes(side)]), side.origin.offset);
        offset.ult(limit) & (offset & i64::from(side.span.alignment - 1)).equals(0)
    }

    /// Clones `instruction` with `pointers` as its addresses.
    fn redirected(
        &self,
        instruction: Value<'m>,
        sides: &[Side<'_, 'm>],
        pointers: &[Value<'m>],
    ) -> Value<'m> {
        let copy = self.probe.builder.copy(instruction);
        sides.iter().zip(pointers).for_each(|(side, &it)| copy.set_operand(side.span.operand, it));
        copy
    }

    /// Emits the checked replacement for `instruction`, and returns its result. `taint` is the
    /// stored value's taint.
    fn guard(
        &self,
        instruction: Value<'m>,
        sides: &[Side<'_, 'm>],
        taint: Option<Expr<'m>>,
    ) -> Option<Value<'m>> {
        let (probe, b, ty) = (self.probe, self.probe.builder, instruction.ty());
        let result = (!ty.is_void()).then(|| probe.top.variable(ty));
        let keep = |value| result.into_iter().for_each(|variable| _ = b.store(value, variable));
        if let Some(&variable) = self.taints.loads.get(&instruction) {
            b.store(probe.module.i32(0), variable);
        }
        let inside = sides.iter().map(|side| self.is_inside(side)).reduce(|a, b| a & b)?;
        let [after, outside, usual] =
            ["checked", "outside", "inside"].map(|name| b.new_block(name));
        b.cond_br(inside.value, usual, outside);

        b.at_end(usual);
        keep(self.inside(instruction, sides, taint));
        b.br(after);

        b.at_end(outside);
        if result.is_some() {
            keep(ty.zero());
        }
        let ask = |side: &Side<'_, 'm>| {
            probe.call_handler(Event::BadAccess, side.site, side.origin.place(), self.bytes(side))
        };
        let answers: Vec<_> = sides.iter().map(ask).collect();
        let is_global = |side: &Side| side.span.roots.space == Space::Global;
        if sides.iter().any(is_global) {
            answers.iter().map(|it| it.differs(0)).reduce(|a, b| a & b)?.then(|| {
                let pointer = |(side, &answer): (&Side<'_, 'm>, _)| match is_global(side) {
                    true => probe.pointer(answer, side.span.pointer.ty()),
                    false => side.span.pointer,
                };
                let pointers: Vec<_> = sides.iter().zip(&answers).map(pointer).collect();
                let copy = self.redirected(instruction, sides, &pointers);
                if copy.address().is_some() && copy.ordering() == Ordering::NotAtomic {
                    copy.aligned(1);
                }
                keep(copy);
                // Without the mark, LLVM would merge this with the in-bounds access, and both would
                // become a gather.
                probe.mark_rare();
            });
        }
        b.br(after);
        b.at_end(after);
        result.map(|variable| b.load(ty, variable))
    }

    /// Emits the access and its shadow updates for the case where every side is in bounds.
    fn inside(
        &self,
        instruction: Value<'m>,
        sides: &[Side<'_, 'm>],
        taint: Option<Expr<'m>>,
    ) -> Value<'m> {
        let (probe, b) = (self.probe, self.probe.builder);
        let pointer = |side: &Side<'_, 'm>| match side.span.roots.space {
            Space::Global => {
                let storage = self.field(side, offset_of!(Region, storage));
                b.offset(probe.pointer(storage, side.span.pointer.ty()), side.origin.offset.value)
            }
            _ => side.span.pointer,
        };
        let pointers: Vec<_> = sides.iter().map(pointer).collect();
        let stored = instruction.is(Opcode::Store).then(|| instruction.operand(0));
        let stored =
            stored.filter(|value| value.ty().bits() >= 8).map(|it| probe.expr(it).freeze());
        // The opaque zero offset stops LLVM from forwarding the value that was just stored.
        let differs = || {
            let zero = probe.word(offset_of!(Table, zero));
            stored.map(|new| {
                probe
                    .load(new.ty(), pointers[0], zero)
                    .bits()
                    .differs(new.bits())
                    .fold(|a, b| a | b)
            })
        };
        let always = probe.expr(probe.module.bool(true));
        for side in sides.iter().filter(|_| !instruction.has_metadata(SPECULATIVE)) {
            self.with_cells(side, |cells| match side.span.mode {
                Mode::Write => self.races.before_write(cells, || differs().unwrap_or(always)),
                mode => self.races.read(cells, mode, side.span.is_plain_read),
            });
        }
        self.follow_definedness(instruction, sides, taint);
        let copy = self.redirected(instruction, sides, &pointers);
        if let Some(value) = stored {
            copy.set_operand(0, value.value);
        }
        if sides[0].span.mode == Mode::Write {
            self.with_cells(&sides[0], |cells| self.races.after_write(cells, differs()));
        }
        copy
    }
}
