//! Masked accesses to local and private memory, done on whole vectors.
//!
//! AVX2's masked stores can cost twenty times a plain one, and it has none for bytes. No other thread
//! sees this memory, so a store may read all its elements, blend, and write all back. The inactive
//! lanes may lie outside the variable. So each variable on the stack has a [`MARGIN`] on both sides.

use plinth_llvm::{Builder, IntPredicate, Opcode, Type, Value};

use super::super::Isa;
use super::Widener;
use super::transfer::Transfer;
use crate::analysis::root_of;
use crate::intrinsic::space;

/// The unused bytes before and after a variable, and so the longest access that may be blended.
const MARGIN: u64 = 512;
const HAS_MARGINS: &str = "plinth.margins";

/// The smallest unit in which memory is protected.
const PAGE: i64 = 4096;

/// Makes a variable of `bytes` with margins, and gives its address.
pub fn variable_with_margins<'m>(
    b: &Builder<'m>,
    bytes: u64,
    alignment: u32,
    name: &str,
) -> Value<'m> {
    let (byte, before) = (b.module.int(8), MARGIN.max(alignment.into()));
    let all = b.alloca(byte.array(before + bytes + MARGIN)).aligned(alignment).named(name);
    b.gep(byte, all.set_metadata(HAS_MARGINS, None, &[]), &[b.module.i64(before as i64)], true)
}

impl<'m> Widener<'_, 'm> {
    /// Whether an access of `bytes` under a mask should be done on the whole vector.
    pub(super) fn blends(&self, transfer: Transfer<'m>, bytes: u64) -> bool {
        let root = root_of(transfer.address);
        let is_owned = root.ty() == self.module.pointer(space::LOCAL) || self.has_margins(root);
        is_owned && self.layout.isa < Isa::Avx512 && bytes <= MARGIN
    }

    /// A local variable gets its margins when it moves to the stack.
    fn has_margins(&self, root: Value<'m>) -> bool {
        root.is_global_variable() && root.ty() == self.module.pointer(space::LOCAL)
            || root.is(Opcode::Alloca) && root.has_metadata(HAS_MARGINS)
    }

    /// An `i1` that says whether `bytes` at `start` are all mapped, given that one of them is.
    /// Dynamic local memory has a guard page in place of a margin.
    pub(super) fn is_mapped(&self, address: Value<'m>, start: Value<'m>, bytes: i64) -> Value<'m> {
        if self.has_margins(root_of(address)) && bytes as u64 <= MARGIN {
            return self.module.bool(true);
        }
        let (b, module) = (&self.b, self.module);
        let place = b.and(b.cast(Opcode::PtrToInt, start, module.int(64)), module.i64(PAGE - 1));
        b.freeze(b.icmp(IntPredicate::Ule, place, module.i64(PAGE - bytes)))
    }

    /// Loads or stores the elements of `ty` at `start` that `mask` names. If the access
    /// [`blends`](Self::blends), all of it must be [mapped](Self::is_mapped).
    pub(super) fn masked(
        &self,
        transfer: Transfer<'m>,
        ty: Type<'m>,
        start: Value<'m>,
        stored: Option<Value<'m>>,
        mask: Value<'m>,
    ) -> Value<'m> {
        if !self.blends(transfer, self.module.store_size_of(ty)) {
            return self.vector_access(transfer, ty, start, stored, Some(mask));
        }
        let (b, alignment) = (&self.b, transfer.old.alignment().min(ty.bits() / 8));
        let is_volatile = stored.is_none() && transfer.synchronises();
        // LLVM would turn the three steps back into a masked store, but for the `freeze`.
        let old = b.freeze(b.load(ty, start).aligned(alignment).set_volatile(is_volatile));
        match stored {
            Some(new) => b.store(b.select(mask, new, old), start).aligned(alignment),
            None if root_of(transfer.address).is(Opcode::Alloca) => old,
            // Another type's bits could be a subnormal number, which may be slow to compute with.
            None => b.select(mask, old, ty.zero()),
        }
    }
}
