//! A function's writes to shared memory, and which of them can change what a loop polls.

use plinth_llvm::{Module, Opcode, Value};

use super::idioms::{is_launch_wide, uncast};
use super::paths::{Paths, Position, Positions};
use crate::analysis::{Objects, SharedAccess, gep_terms, moved_type};

pub struct Writes<'m> {
    module: &'m Module,
    all: Vec<(Position, SharedAccess<'m>)>,
    instructions: usize,
}

impl<'m> Writes<'m> {
    pub fn new(module: &'m Module, paths: &Paths<'_, 'm>) -> Self {
        let accesses = paths.instructions.iter().enumerate().flat_map(|(position, &it)| {
            SharedAccess::of(module, it).into_iter().map(move |access| (position, access))
        });
        let all = accesses.filter(|(_, access)| access.writes).collect();
        Self { module, all, instructions: paths.instructions.len() }
    }

    pub fn select(&self, wanted: impl Fn(&SharedAccess<'m>) -> bool) -> Positions {
        let mut set = Positions::with_capacity(self.instructions);
        set.extend(self.all.iter().filter(|(_, write)| wanted(write)).map(|it| it.0));
        set
    }

    /// Those to any of `objects`.
    pub fn to(&self, objects: &Objects<'m>) -> Positions {
        self.select(|write| may_hit(write, objects))
    }

    /// The same, without those that plainly miss the addresses of `polls`.
    pub fn seen_by(&self, polls: &[Value<'m>], objects: &Objects<'m>) -> Positions {
        self.select(|write| {
            may_hit(write, objects) && !polls.iter().all(|&poll| is_apart(self.module, write, poll))
        })
    }
}

fn may_hit<'m>(write: &SharedAccess<'m>, objects: &Objects<'m>) -> bool {
    write.objects.may_overlap(objects)
        || write.synchronises() && write.objects.is_linked_to(objects)
}

/// An address as a pointer, scaled indices and a constant. All but the constant are the same
/// throughout a group.
fn split<'m>(module: &'m Module, mut address: Value<'m>) -> Option<(Vec<(Value<'m>, i64)>, i64)> {
    let (mut terms, mut offset) = (Vec::new(), 0i64);
    while let Some(operation @ (Opcode::Gep | Opcode::AddrSpaceCast)) = address.operation() {
        if operation == Opcode::Gep {
            let (constant, indices) = gep_terms(module, address);
            offset = offset.wrapping_add(constant);
            for (index, scale) in indices {
                let mut index = uncast(index);
                while let Some(opcode @ (Opcode::Add | Opcode::Sub)) = index.opcode()
                    && let Some(step) = index.operand(1).as_i64()
                {
                    let step = if opcode == Opcode::Sub { step.wrapping_neg() } else { step };
                    offset = offset.wrapping_add(step.wrapping_mul(scale));
                    index = uncast(index.operand(0));
                }
                terms.push((index, scale));
            }
        }
        address = address.operand(0);
    }
    terms.push((address, 1));
    terms.iter().all(|term| is_launch_wide(term.0, 0)).then_some((terms, offset))
}

/// Whether no lane's write can touch what another lane of its group polls.
fn is_apart<'m>(module: &'m Module, write: &SharedAccess<'m>, poll: Value<'m>) -> bool {
    let gap = || {
        let (written, polled) = (split(module, write.address)?, split(module, poll.address()?)?);
        (written.0 == polled.0).then(|| i128::from(written.1) - i128::from(polled.1))
    };
    gap().zip(write.bytes).is_some_and(|(gap, bytes)| {
        gap >= module.store_size_of(moved_type(poll)).into() || -gap >= bytes.into()
    })
}
