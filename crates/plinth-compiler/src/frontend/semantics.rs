//! What SPIR-V cannot say of a function, stated in a `UserSemantic` decoration on it.
//!
//! Such a function still has a body, which other drivers run. docs/kernels.md lists the strings.

use plinth_llvm::{AtomicOp, Ordering};
use plinth_spirv::module::Decorations;
use plinth_spirv::unsupported;

use super::Result;
use super::step::{Outcome, Step};
use super::types::Class;
use crate::intrinsic::{
    HEAP_ALLOCATED, HEAP_FREEING, INSTRUCTION, Intrinsic, MATRIX_PRODUCT, Masked, READ_ONLY,
    TEXTURE, scope,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Semantic {
    /// A call is this operation on a mask, a value and a lane.
    Masked(Masked),
    /// A call is [`Intrinsic::ActiveLanes`].
    ActiveLanes,
    /// A call is this relaxed, device-wide operation on an address and a 32-bit limit.
    WrappingCounter(AtomicOp),
    /// A call is a relaxed, device-wide compare-and-swap of 16 bits, on an address, the expected value and
    /// the new one.
    NarrowSwap,
    /// A call is the fused multiply-add of three halves, which are passed and returned as floats.
    HalfFma,
    /// No work-item waits for another through the function's own atomic accesses.
    LockFree,
    /// The function gets this attribute, for the checker.
    HeapMark(&'static str),
}

impl Semantic {
    /// Strings that Plinth does not know are meant for other tools, and are ignored.
    pub fn of(function: &Decorations) -> Option<Self> {
        function.user_semantics.iter().find_map(|text| match text.strip_prefix("plinth.")? {
            "active_lanes" => Some(Self::ActiveLanes),
            "atomic_inc" => Some(Self::WrappingCounter(AtomicOp::UIncWrap)),
            "atomic_dec" => Some(Self::WrappingCounter(AtomicOp::UDecWrap)),
            "atomic_cas16" => Some(Self::NarrowSwap),
            "half_fma" => Some(Self::HalfFma),
            "lock_free" => Some(Self::LockFree),
            "heap_allocated" => Some(Self::HeapMark(HEAP_ALLOCATED)),
            "heap_freeing" => Some(Self::HeapMark(HEAP_FREEING)),
            other => Masked::parse(other.strip_prefix("masked_")?).map(Self::Masked),
        })
    }

    /// The attribute that tells a GPU's back end what a function stands for, and its value.
    pub fn stand_in(function: &Decorations) -> Option<(&'static str, &str)> {
        function.user_semantics.iter().find_map(|text| {
            let form_of = |it| Some((it, text.strip_prefix(it)?.strip_prefix('.')?));
            [MATRIX_PRODUCT, INSTRUCTION, TEXTURE, READ_ONLY].into_iter().find_map(form_of)
        })
    }
}

impl<'m> Step<'_, 'm> {
    /// Replaces a call, whose arguments are the operands, if its callee stands for an operation.
    pub(super) fn semantic_call(&self, callee: &Decorations) -> Result<Option<Outcome<'m>>> {
        let (intrinsic, operands) = match Semantic::of(callee) {
            Some(Semantic::Masked(operation)) => (Intrinsic::Masked(operation), 3),
            Some(Semantic::ActiveLanes) => (Intrinsic::ActiveLanes, 0),
            Some(Semantic::WrappingCounter(operation)) => {
                let (address, limit) = (self.pointer(0)?, self.unsigned(1, 32)?.value);
                let old = self.builder.atomic_rmw(operation, address, limit, Ordering::Relaxed);
                return Ok(Some(old.set_scope(scope::DEVICE).into()));
            }
            Some(Semantic::NarrowSwap) => {
                let (expected, new) = (self.unsigned(1, 16)?.value, self.unsigned(2, 16)?.value);
                let swap =
                    self.builder.cmpxchg(self.pointer(0)?, expected, new, [Ordering::Relaxed; 2]);
                return Ok(Some(self.builder.extract(swap.set_scope(scope::DEVICE), 0).into()));
            }
            Some(Semantic::HalfFma) => {
                let half = |index| self.scalar(index, Class::Float).map(|it| it.precision(16));
                return Ok(Some(
                    half(0)?.call("llvm.fma", &[half(1)?, half(2)?]).precision(32).into(),
                ));
            }
            Some(Semantic::LockFree | Semantic::HeapMark(_)) | None => return Ok(None),
        };
        if self.kernel.required_sub_group_size.is_some_and(|size| size > 32) {
            return Err(unsupported!("masked operations in sub-groups of more than 32"));
        }
        let operands: Result<Vec<_>> =
            (0..operands).map(|index| self.unsigned(index, 32)).collect();
        Ok(Some(self.intrinsic(intrinsic, &operands?).into()))
    }
}
