//! A points-to analysis: which memory objects an address may refer to.
//!
//! It assumes that two arguments of a kernel do not alias, nor does the memory reachable from them.
//! That may be false, so no optimisation relies on it. It is used only to tell which accesses a
//! program intends to communicate through.

use plinth_llvm::{Module, Opcode, Ordering, TypeKind, Value};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::{gep_terms, moved_type};
use crate::intrinsic::{Intrinsic, KERNEL, space};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Root<'m> {
    Private,
    /// The kernel's argument block.
    Arguments,
    /// The pointer at this offset in the argument block.
    Argument(i64),
    /// A static variable, or the index of a program-scope variable.
    Variable(Value<'m>),
    DynamicLocal,
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Object<'m> {
    root: Root<'m>,
    /// The object is any memory reachable through pointers stored in the root.
    indirect: bool,
}

impl Object<'_> {
    fn is_local(self) -> bool {
        let is_local =
            |variable: Value<'_>| variable.ty().kind() == TypeKind::Pointer(space::LOCAL);
        !self.indirect
            && matches!(self.root, Root::Variable(variable) if is_local(variable))
                | (self.root == Root::DynamicLocal)
    }
}

/// The objects, other than private ones, that an address may point into.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Objects<'m>(SmallVec<[Object<'m>; 2]>);

impl<'m> Objects<'m> {
    pub fn of(module: &'m Module, address: Value<'m>) -> Self {
        let (mut found, mut seen) = (Self::default(), FxHashSet::default());
        // Each entry is a value, and whether the address was loaded from memory that the value
        // points to.
        let mut work = vec![(address, false)];
        while let Some((value, indirect)) = work.pop() {
            if !seen.insert((value, indirect)) {
                continue;
            }
            let mut follow = |values: &mut dyn Iterator<Item = Value<'m>>| {
                work.extend(values.map(|value| (value, indirect)));
                None
            };
            use Opcode::*;
            let root = match value.operation() {
                Some(Alloca) => Some(if indirect { Root::Unknown } else { Root::Private }),
                Some(Gep | AddrSpaceCast | IntToPtr | PtrToInt | BitCast | Freeze | Sub) => {
                    follow(&mut value.operands().take(1))
                }
                Some(Phi | Add | And | Or) => follow(&mut value.operands()),
                Some(Select) => follow(&mut value.operands().skip(1)),
                // These compute an index that is added to an address, not a pointer.
                Some(Mul | Shl | SExt | ZExt) => None,
                Some(Load) => {
                    argument_offset(module, value.operand(0)).map(Root::Argument).or_else(|| {
                        work.push((value.operand(0), true));
                        None
                    })
                }
                Some(Call) => Some(match Intrinsic::called_by(value) {
                    Some(Intrinsic::LocalBase) => Root::DynamicLocal,
                    Some(Intrinsic::Variable) => Root::Variable(value.operand(0)),
                    _ => Root::Unknown,
                }),
                None if value.is_global_variable() => Some(Root::Variable(value)),
                None if value.is_argument() => match parameter(module, value) {
                    Some((function, index)) if function.name() != KERNEL => {
                        let calls = function.users().into_iter().filter(|it| it.is(Call));
                        follow(&mut calls.map(|call| call.operand(index)))
                    }
                    _ => Some(Root::Arguments),
                },
                None if value.is_constant() => None,
                _ => Some(Root::Unknown),
            };
            match root {
                None | Some(Root::Private) => {}
                Some(Root::Arguments) if !indirect => {}
                Some(Root::Arguments | Root::Unknown) => found.add(&Self::unknown()),
                Some(root) => found.add(&Self(smallvec![Object { root, indirect }])),
            }
        }
        found
    }

    pub fn unknown() -> Self {
        Self(smallvec![Object { root: Root::Unknown, indirect: false }])
    }

    pub fn add(&mut self, other: &Self) {
        for object in &other.0 {
            if !self.0.contains(object) {
                self.0.push(*object);
            }
        }
    }

    /// Whether no other work-item can reach the address.
    pub fn is_private(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether no other group can reach the address.
    pub fn is_local(&self) -> bool {
        self.0.iter().all(|object| object.is_local())
    }

    pub fn has_local(&self) -> bool {
        self.0.iter().any(|object| object.is_local())
    }

    /// Whether both addresses were traced to the same known object.
    pub fn shares_with(&self, other: &Self) -> bool {
        self.0.iter().any(|object| object.root != Root::Unknown && other.0.contains(object))
    }

    /// Whether objects that count as different may yet be the same global memory. Two of the
    /// kernel's pointers can be only if `aliased_arguments`.
    pub fn may_alias(&self, other: &Self, aliased_arguments: bool) -> bool {
        let may_alias = |a: &Object<'m>, b: &Object<'m>| match (a.root, b.root) {
            _ if a.is_local() || b.is_local() => false,
            _ if a.indirect || b.indirect => true,
            (Root::Argument(_), Root::Argument(_)) => aliased_arguments,
            (Root::Variable(_), Root::Variable(_)) => false,
            _ => true,
        };
        self.may_overlap(other) || self.0.iter().any(|a| other.0.iter().any(|b| may_alias(a, b)))
    }

    /// Whether one may be reached through pointers that are stored in the other, as in a list.
    pub fn is_linked_to(&self, other: &Self) -> bool {
        self.0.iter().any(|a| other.0.iter().any(|b| a.root == b.root))
    }

    pub fn may_overlap(&self, other: &Self) -> bool {
        let is_unknown = |it: &Self| it.0.iter().any(|object| object.root == Root::Unknown);
        !self.is_private()
            && !other.is_private()
            && (self.shares_with(other) || is_unknown(self) || is_unknown(other))
    }
}

fn parameter<'m>(module: &'m Module, argument: Value<'m>) -> Option<(Value<'m>, usize)> {
    let function = argument.users().into_iter().find_map(Value::parent).map(|it| it.function());
    let mut functions = function.into_iter().chain(module.functions());
    functions.find_map(|it| Some((it, it.parameters().iter().position(|&p| p == argument)?)))
}

/// The offset of an address in the kernel's argument block, if it points there and the offset is
/// constant.
pub fn argument_offset<'m>(module: &'m Module, mut address: Value<'m>) -> Option<i64> {
    let mut offset = 0i64;
    while let Some(Opcode::Gep | Opcode::AddrSpaceCast) = address.opcode() {
        if address.is(Opcode::Gep) {
            let (constant, terms) = gep_terms(module, address);
            offset = terms.is_empty().then_some(offset.wrapping_add(constant))?;
        }
        address = address.operand(0);
    }
    (module.function(KERNEL)?.parameters().first() == Some(&address)).then_some(offset)
}

/// A read or a write of memory that other work-items may reach.
#[derive(Clone)]
pub struct SharedAccess<'m> {
    pub instruction: Value<'m>,
    pub address: Value<'m>,
    pub objects: Objects<'m>,
    /// `None` if that is only known at run time.
    pub bytes: Option<u64>,
    pub reads: bool,
    pub writes: bool,
}

impl<'m> SharedAccess<'m> {
    /// The accesses that `instruction` makes, in order. A copy makes two.
    pub fn of(module: &'m Module, instruction: Value<'m>) -> SmallVec<[Self; 2]> {
        let access = |address, bytes, reads, writes| {
            let objects = Objects::of(module, address);
            (!objects.is_private()).then_some(Self {
                instruction,
                address,
                objects,
                bytes,
                reads,
                writes,
            })
        };
        if let Some(address) = instruction.address() {
            let bytes = Some(module.store_size_of(moved_type(instruction)));
            let (reads, writes) = (!instruction.is(Opcode::Store), !instruction.is(Opcode::Load));
            let varies = !instruction.has_metadata("invariant.load");
            return varies
                .then(|| access(address, bytes, reads, writes))
                .flatten()
                .into_iter()
                .collect();
        }
        if !instruction.calls("llvm.mem") {
            return SmallVec::new();
        }
        let [to, from, bytes] = [0, 1, 2].map(|index| instruction.operand(index));
        let read = from.ty().is_pointer().then(|| access(from, bytes.as_u64(), true, false));
        read.flatten().into_iter().chain(access(to, bytes.as_u64(), false, true)).collect()
    }

    pub fn is_atomic(&self) -> bool {
        self.instruction.ordering() != Ordering::NotAtomic
    }

    /// Whether the access is atomic or `volatile`, which means that others may use the memory
    /// concurrently.
    pub fn synchronises(&self) -> bool {
        self.is_atomic() || self.instruction.is_volatile()
    }
}
