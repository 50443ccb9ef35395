//! Traces each pointer to the objects that it may come from.
//!
//! An access is checked against the object that its pointer was derived from, not the one that it
//! lands in. So an overrun into a neighbouring object is still reported. A pointer that cannot be
//! traced is looked up at run time.

use std::collections::BTreeSet;

use plinth_llvm::{Module, Opcode, TypeKind, Value};
use plinth_spirv::{Kernel, ParameterKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Object, Plan, Source, Space};
use crate::analysis::gep_terms;
use crate::intrinsic::{Intrinsic, KERNEL, space};

/// The object number of [`Source::Found`].
pub const FOUND: usize = 0;

/// What a local argument's offset is a multiple of.
const LOCAL_ARGUMENT_ALIGNMENT: u32 = 16;

/// The objects that a pointer may come from, which are all in one space.
#[derive(Clone)]
pub struct Roots {
    pub space: Space,
    pub objects: BTreeSet<usize>,
}

/// One step from a pointer towards its objects.
pub enum Step<'m> {
    /// It is a `getelementptr` or a cast of this pointer.
    Derived(Value<'m>),
    /// It is an `inttoptr` of `bits`, which is computed from the pointer `from`.
    Rebuilt {
        bits: Value<'m>,
        from: Value<'m>,
    },
    /// It is a phi or a `select`.
    Choice,
    Root(Source),
    /// It is undefined, or it points into the argument block, which needs no check.
    Nothing,
}

/// The shadows of an object in local or private memory.
#[derive(Clone, Copy, Default)]
pub struct Shadows<'m> {
    pub cells: Option<Value<'m>>,
    pub written: Option<Value<'m>>,
}

pub struct Entry<'m> {
    pub object: Object,
    /// The variable, if it is one of the kernel's own.
    pub variable: Option<Value<'m>>,
    /// Its address escapes, and may come back as a pointer that cannot be traced. The checker is then
    /// told where it and its shadows are.
    pub escapes: bool,
    pub shadows: Shadows<'m>,
}

pub struct Objects<'k, 'm> {
    pub module: &'m Module,
    pub kernel: &'k Kernel,
    pub entries: Vec<Entry<'m>>,
    by_root: FxHashMap<Value<'m>, usize>,
    /// The objects behind each phi and `select`.
    choices: FxHashMap<Value<'m>, BTreeSet<usize>>,
}

/// Splits a pointer into a base pointer and a constant offset.
pub fn constant_offset<'m>(module: &'m Module, mut pointer: Value<'m>) -> (Value<'m>, i64) {
    let mut total = 0_i64;
    loop {
        match pointer.operation() {
            Some(Opcode::AddrSpaceCast) => {}
            Some(Opcode::Gep) => match gep_terms(module, pointer) {
                (offset, terms) if terms.is_empty() => total = total.wrapping_add(offset),
                _ => return (pointer, total),
            },
            _ => return (pointer, total),
        }
        pointer = pointer.operand(0);
    }
}

/// The pointers among the terms of an address that is computed as an integer.
fn pointer_terms<'m>(bits: Value<'m>, depth: u32, found: &mut Vec<Option<Value<'m>>>) {
    match bits.operation() {
        Some(Opcode::PtrToInt) => found.push(Some(bits.operand(0))),
        Some(Opcode::Add | Opcode::Sub | Opcode::And | Opcode::Or) if depth > 0 => {
            pointer_terms(bits.operand(0), depth - 1, found);
            let before = found.len();
            pointer_terms(bits.operand(1), depth - 1, found);
            if bits.operation() == Some(Opcode::Sub) {
                found[before..].fill(None);
            }
        }
        _ => {}
    }
}

impl<'k, 'm> Objects<'k, 'm> {
    pub fn new(module: &'m Module, kernel: &'k Kernel) -> Self {
        let entries = Plan::new().objects.into_iter().map(|it| Entry::new(it, None)).collect();
        let (by_root, choices) = Default::default();
        Self { module, kernel, entries, by_root, choices }
    }

    pub fn described(&self) -> Vec<Object> {
        self.entries.iter().map(|entry| entry.object.clone()).collect()
    }

    fn is_arguments(&self, pointer: Value<'m>) -> bool {
        pointer.is_argument()
            && self.module.function(KERNEL).is_some_and(|entry| entry.parameters()[0] == pointer)
    }

    /// Where in the argument block a value was loaded from.
    fn argument_offset(&self, value: Value<'m>) -> Option<u32> {
        let address = value.address().filter(|_| value.is(Opcode::Load))?;
        let (base, offset) = constant_offset(self.module, address);
        (self.is_arguments(base) && value.ty().bits() == 64).then_some(offset as u32)
    }

    /// The local parameter at `offset`, or else the first.
    fn local_argument(&self, offset: Option<u32>) -> Option<Step<'m>> {
        let index = self.kernel.parameters.iter().position(|parameter| {
            parameter.kind == ParameterKind::LocalPointer
                && offset.is_none_or(|offset| offset == parameter.offset)
        });
        Some(Step::Root(Source::LocalArgument(index?)))
    }

    pub fn step(&self, pointer: Value<'m>) -> Step<'m> {
        let module = self.module;
        let declared = |space, ty| {
            let (name, size) = (pointer.name(), module.size_of(ty));
            Step::Root(Source::Declared { space, name, size })
        };
        let argument =
            |value| Step::Root(self.argument_offset(value).map_or(Source::Found, Source::Argument));
        match pointer.operation() {
            _ if pointer.is_undefined() || self.is_arguments(pointer) => Step::Nothing,
            Some(Opcode::Gep) => {
                let base = pointer.operand(0);
                let is_local = Intrinsic::called_by(base) == Some(Intrinsic::LocalBase);
                let offset = is_local.then(|| self.argument_offset(pointer.operands().last()?));
                let root = offset.flatten().and_then(|offset| self.local_argument(Some(offset)));
                root.unwrap_or(Step::Derived(base))
            }
            Some(Opcode::AddrSpaceCast) => Step::Derived(pointer.operand(0)),
            Some(Opcode::Phi | Opcode::Select) => Step::Choice,
            Some(Opcode::IntToPtr) => {
                let (bits, mut terms) = (pointer.operand(0), Vec::new());
                pointer_terms(bits, 6, &mut terms);
                match terms[..] {
                    [Some(from)] if bits.ty().bits() == 64 => Step::Rebuilt { bits, from },
                    _ => argument(bits),
                }
            }
            Some(Opcode::Alloca) => match pointer.operand(0).as_u64() {
                Some(count) => declared(Space::Private, pointer.allocated_type().array(count)),
                None => Step::Nothing,
            },
            _ if pointer.is_global_variable() => match pointer.ty().kind() {
                TypeKind::Pointer(space::LOCAL) => declared(Space::Local, pointer.value_type()),
                _ => declared(Space::Constant, pointer.value_type()),
            },
            _ => match Intrinsic::called_by(pointer) {
                Some(Intrinsic::LocalBase) => self.local_argument(None).unwrap_or(Step::Nothing),
                Some(Intrinsic::Variable) => {
                    let index = pointer.operand(0).as_u64();
                    Step::Root(index.map_or(Source::Found, |it| Source::Variable(it as usize)))
                }
                _ => argument(pointer),
            },
        }
    }

    fn number(&mut self, root: Value<'m>, source: Source) -> usize {
        let is_own = matches!(source, Source::Declared { .. });
        let same = || self.entries.iter().position(|it| !is_own && it.object.source == source);
        let number = self.by_root.get(&root).copied().or_else(same).unwrap_or_else(|| {
            self.entries.push(Entry::new(Object::new(source), is_own.then_some(root)));
            self.entries.len() - 1
        });
        self.by_root.insert(root, number);
        number
    }

    /// The object number of a root that [`Self::roots`] has already seen.
    pub fn of_root(&self, root: Value<'m>) -> usize {
        self.by_root[&root]
    }

    /// Whether a phi or `select` mixes address spaces, so that its object must be looked up at run
    /// time.
    pub fn is_mixed(&self, choice: Value<'m>) -> bool {
        self.choices.get(&choice).is_some_and(|objects| self.space_of(objects).is_none())
    }

    fn space_of(&self, objects: &BTreeSet<usize>) -> Option<Space> {
        let mut spaces = objects.iter().map(|&it| self.entries[it].object.source.space());
        spaces.next().filter(|&first| spaces.all(|space| space == first))
    }

    /// `None` if the pointer needs no check.
    pub fn roots(&mut self, mut pointer: Value<'m>) -> Option<Roots> {
        let objects = loop {
            match self.step(pointer) {
                Step::Derived(from) | Step::Rebuilt { from, .. } => pointer = from,
                Step::Root(source) => break [self.number(pointer, source)].into(),
                Step::Choice => break self.behind(pointer),
                Step::Nothing => return None,
            }
        };
        match self.space_of(&objects) {
            Some(space) => Some(Roots { space, objects }),
            None if objects.is_empty() => None,
            None => {
                objects.iter().for_each(|&object| self.entries[object].escapes = true);
                Some(Roots { space: Space::Global, objects: [FOUND].into() })
            }
        }
    }

    fn behind(&mut self, choice: Value<'m>) -> BTreeSet<usize> {
        if let Some(objects) = self.choices.get(&choice) {
            return objects.clone();
        }
        let (mut objects, mut seen, mut work) =
            (BTreeSet::new(), FxHashSet::default(), vec![choice]);
        while let Some(pointer) = work.pop() {
            match self.step(pointer) {
                _ if !seen.insert(pointer) => {}
                Step::Derived(from) | Step::Rebuilt { from, .. } => work.push(from),
                Step::Choice => work.extend(pointer.operands().filter(|it| it.ty().is_pointer())),
                Step::Root(source) => _ = objects.insert(self.number(pointer, source)),
                Step::Nothing => {}
            }
        }
        self.choices.insert(choice, objects.clone());
        objects
    }

    /// The least known alignment of the objects in `roots`.
    pub fn known_alignment(&self, roots: &Roots) -> u32 {
        let each = roots.objects.iter().map(|&number| match self.entries[number].variable {
            Some(variable) => variable.alignment().max(1),
            None if roots.space == Space::Local => LOCAL_ARGUMENT_ALIGNMENT,
            None => u32::MAX,
        });
        each.min().unwrap_or(1)
    }
}

impl<'m> Entry<'m> {
    fn new(object: Object, variable: Option<Value<'m>>) -> Self {
        Self { object, variable, escapes: false, shadows: Shadows::default() }
    }

    /// The size, if it is known at compile time.
    pub fn size(&self) -> Option<u64> {
        match self.object.source {
            Source::Declared { size, .. } => Some(size),
            _ => None,
        }
    }
}
