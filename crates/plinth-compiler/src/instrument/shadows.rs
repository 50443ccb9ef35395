//! Finds which of the kernel's own objects escape, and gives them all their shadow memory.

use plinth_llvm::{Module, Opcode, TypeKind, Value};

use super::access::Access;
use super::objects::{Entry, FOUND, Objects, Shadows};
use super::probe::local_words;
use super::transfer::transfer;
use super::{Checks, Space};
use crate::intrinsic::{DYNAMIC_LOCAL_REACH, Intrinsic};

impl<'m> Objects<'_, 'm> {
    /// Computes each object's granule size and whether it escapes, and then allocates shadow
    /// memory. Every access must be known. Returns whether any needs a look-up.
    pub fn finish<'a>(
        &mut self,
        accesses: impl Iterator<Item = &'a Access<'m>>,
        checks: Checks,
    ) -> bool
    where
        'm: 'a,
    {
        let spans: Vec<_> = accesses.flat_map(|access| &access.spans).collect();
        let looks_up = spans.iter().any(|span| span.roots.objects.contains(&FOUND));
        if looks_up {
            self.find_escapes();
        }
        // Objects that one pointer may come from are checked by the same code, so they need the
        // same granule size and escape status.
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for span in &spans {
                let entries = || span.roots.objects.iter().map(|&it| &self.entries[it]);
                let grain = entries().map(|it| it.object.grain).fold(span.grain(), u64::min);
                let escapes = entries().any(|it| it.escapes);
                for &number in &span.roots.objects {
                    let entry = &mut self.entries[number];
                    changed |= (entry.object.grain, entry.escapes) != (grain, escapes);
                    (entry.object.grain, entry.escapes) = (grain, escapes);
                    entry.object.alignment = entry.object.alignment.max(span.alignment);
                    entry.object.widest = entry.object.widest.max(span.width());
                    entry.object.element = entry.object.element.max(span.element(self.module));
                }
            }
            // So do local objects that a look-up may find.
            let is_found = |(number, it): &(usize, &mut Entry)| {
                *number == FOUND || it.escapes && it.object.source.space() == Space::Local
            };
            let mut found: Vec<_> = self.entries.iter_mut().enumerate().filter(is_found).collect();
            let grain = found.iter().map(|(_, it)| it.object.grain).min().unwrap_or(1);
            for (_, entry) in &mut found {
                changed |= std::mem::replace(&mut entry.object.grain, grain) != grain;
            }
        }
        // In a recursive kernel a look-up may find a frame that has gone, whose shadows must not be used.
        let (module, is_recursive) = (self.module, self.kernel.uses.recursion);
        for entry in self.entries.iter_mut().filter(|it| !(it.escapes && is_recursive)) {
            entry.add_shadows(module, checks);
        }
        looks_up
    }

    /// Puts a byte after each variable that escapes, so that a pointer to its end is not one to the
    /// next. It replaces the variables, and so comes last.
    pub fn pad(&self) {
        let (module, b) = (self.module, self.module.builder());
        for entry in self.entries.iter().filter(|it| it.escapes) {
            let (Some(old), Some(size)) = (entry.variable, entry.size()) else { continue };
            let (byte, alignment) = (module.int(8), old.alignment().max(1));
            if old.is_instruction() {
                module.replace(old, b.before(old).alloca(byte.array(size + 1)).aligned(alignment));
            } else if let (Some(contents), TypeKind::Pointer(space)) =
                (old.initialiser(), old.ty().kind())
            {
                let ty = module.structure(&[contents.ty(), byte], true);
                let new = module.add_global("", ty, space).make_internal();
                new.aligned(alignment.max(module.align_of(contents.ty())));
                match contents.is_undefined() {
                    true => new.set_initialiser(ty.undef()),
                    false => new.set_initialiser(ty.constant(&[contents, byte.zero()])),
                };
                if old.is_read_only() {
                    new.make_read_only();
                }
                old.replace_with(new);
            }
        }
    }

    fn find_escapes(&mut self) {
        let module = self.module;
        let in_code = module.functions().flat_map(Value::instructions);
        for user in in_code {
            let is_followed = |index: usize| match user.opcode() {
                Some(Opcode::Store) => index == 1,
                Some(Opcode::AtomicRmw | Opcode::CmpXchg) => index == 0,
                Some(Opcode::Load | Opcode::Gep | Opcode::AddrSpaceCast | Opcode::ICmp) => true,
                Some(Opcode::Phi | Opcode::Select) => true,
                _ => transfer(user).is_some() || Intrinsic::called_by(user).is_some(),
            };
            for (index, operand) in user.operands().enumerate() {
                match operand.ty().is_pointer() {
                    true if is_followed(index) || operand.is_function() => {}
                    true => self.escape(operand),
                    false if operand.is_constant() => self.escape_within(operand),
                    false => {}
                }
            }
        }
        for contents in module.globals().filter_map(Value::initialiser) {
            self.escape_within(contents);
        }
    }

    fn escape(&mut self, pointer: Value<'m>) {
        let objects = self.roots(pointer).map(|roots| roots.objects).unwrap_or_default();
        for object in objects {
            self.entries[object].escapes = true;
        }
    }

    fn escape_within(&mut self, constant: Value<'m>) {
        if !constant.ty().is_pointer() {
            constant.operands().for_each(|part| self.escape_within(part));
        } else if !constant.is_function() {
            self.escape(constant);
        }
    }
}

impl<'m> Entry<'m> {
    fn add_shadows(&mut self, module: &'m Module, checks: Checks) {
        let size = self.size().unwrap_or(DYNAMIC_LOCAL_REACH);
        let local = |name, words| local_words(module, name, words);
        self.shadows = match (self.object.source.space(), self.variable) {
            (Space::Local, _) => Shadows {
                cells: checks.races.then(|| local("cells", size.div_ceil(self.object.grain))),
                written: checks.uninitialised.then(|| local("written", size.div_ceil(8))),
            },
            (Space::Private, Some(variable)) if checks.uninitialised => {
                let (b, byte) = (module.builder(), module.int(8));
                let written = b.before(variable).alloca(byte.array(size)).aligned(16);
                b.memset(written, byte.zero(), module.i64(size as i64), 16);
                Shadows { cells: None, written: Some(written) }
            }
            _ => return,
        };
    }
}
