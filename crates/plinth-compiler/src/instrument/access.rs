//! The instructions that touch memory, each as one or two ranges of bytes.

use plinth_llvm::{Module, Opcode, Ordering, Value};
use smallvec::SmallVec;

use super::objects::{Objects, Roots, constant_offset};
use super::transfer::{Transfer, transfer};
use super::{Mode, Space};
use crate::analysis::{gep_terms, moved_type};

/// A load, a store, an atomic instruction, a copy or a fill.
pub struct Access<'m> {
    pub instruction: Value<'m>,
    /// A copy's destination comes before its source. Ranges that need no check are omitted.
    pub spans: SmallVec<[Span<'m>; 2]>,
}

/// The range of bytes that an instruction accesses through one pointer.
pub struct Span<'m> {
    /// The pointer's operand index.
    pub operand: usize,
    pub pointer: Value<'m>,
    pub roots: Roots,
    pub bytes: Value<'m>,
    /// What the offset must be a multiple of.
    pub alignment: u32,
    pub mode: Mode,
    /// It races with updates. [`Synchronisation`](super::Synchronisation) decides that.
    pub is_plain_read: bool,
}

impl<'m> Access<'m> {
    pub fn of(instruction: Value<'m>, objects: &mut Objects<'_, 'm>) -> Option<Self> {
        let module = objects.module;
        let mut span = |operand, bytes, alignment: u32, mode| {
            let pointer = instruction.operand(operand);
            let roots = objects.roots(pointer)?;
            let alignment = alignment.min(objects.known_alignment(&roots));
            Some(Span { operand, pointer, roots, bytes, alignment, mode, is_plain_read: false })
        };
        let spans: SmallVec<_> = if let Some(transfer) = transfer(instruction) {
            let target = span(0, instruction.operand(2), 1, Mode::Write);
            let source = (transfer == Transfer::Copy)
                .then(|| span(1, instruction.operand(2), 1, Mode::Read));
            target.into_iter().chain(source.flatten()).collect()
        } else {
            instruction.address()?;
            let bytes = module.i64(module.store_size_of(moved_type(instruction)) as i64);
            let operand = instruction.is(Opcode::Store).into();
            let mut span = span(operand, bytes, instruction.alignment(), Mode::Read)?;
            // Older CUDA code uses `volatile` global memory as relaxed atomics.
            let is_atomic = instruction.ordering() != Ordering::NotAtomic
                || instruction.is_volatile() && span.roots.space == Space::Global;
            if !instruction.is(Opcode::Load) {
                span.mode = if is_atomic { Mode::Update } else { Mode::Write };
            }
            SmallVec::from_iter([span])
        };
        (!spans.is_empty()).then_some(Self { instruction, spans })
    }

    /// Whether it writes memory that other work-items can read.
    pub fn is_shared_write(&self) -> bool {
        self.spans[0].mode != Mode::Read && self.spans[0].roots.space != Space::Private
    }
}

impl<'m> Span<'m> {
    /// The largest alignment that a type of its length can have, up to that of a vector.
    pub fn width(&self) -> u64 {
        1 << (self.bytes.as_u64().unwrap_or(1) | 16).trailing_zeros()
    }

    /// The size of the innermost element that its address indexes, or its own if that is more. It is at
    /// most that of a vector.
    pub fn element(&self, module: &'m Module) -> u64 {
        let indexed = constant_offset(module, self.pointer).0;
        let terms =
            (indexed.operation() == Some(Opcode::Gep)).then(|| gep_terms(module, indexed).1);
        let stride = terms.and_then(|it| it.last().map(|&(_, scale)| scale.unsigned_abs()));
        stride.max(self.bytes.as_u64()).unwrap_or(1).min(16)
    }

    /// A power of two that divides its offset and its length.
    pub fn grain(&self) -> u64 {
        1 << (self.bytes.as_u64().unwrap_or(1) | u64::from(self.alignment)).trailing_zeros()
    }
}
