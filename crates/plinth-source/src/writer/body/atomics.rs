//! Atomic operations and fences, with their orderings and scopes.

use plinth_llvm::{AtomicOp, Ordering, Type, Value};
use rspirv::spirv::{Capability, MemorySemantics as Semantics, Op, Scope};

use super::Body;
use super::values::{Int, Operand};
use crate::error::{Result, unsupported};
use crate::writer::Pointer;
use crate::writer::assembler::{Id, Typed};
use crate::writer::types::is_standard;

/// LLVM's names for `nvptx64`, and one for a warp. Any other scope is the whole system.
const SCOPES: [(&str, Scope); 4] = [
    ("singlethread", Scope::Invocation),
    ("subgroup", Scope::Subgroup),
    ("block", Scope::Workgroup),
    ("device", Scope::Device),
];

impl<'m> Body<'_, 'm> {
    pub fn scope(&self, scope: Scope) -> Id {
        self.out.number(32, scope as u64).id
    }

    fn scope_of(&self, it: Value<'m>) -> Id {
        let named = SCOPES.into_iter().find(|(name, _)| it.has_scope(name));
        self.scope(named.map_or(Scope::CrossDevice, |(_, scope)| scope))
    }

    pub fn semantics(&self, ordering: Ordering) -> Id {
        let memory = Semantics::WORKGROUP_MEMORY | Semantics::CROSS_WORKGROUP_MEMORY;
        self.semantics_for(ordering, memory)
    }

    pub fn semantics_for(&self, ordering: Ordering, memory: Semantics) -> Id {
        let semantics = match ordering {
            Ordering::NotAtomic | Ordering::Unordered | Ordering::Relaxed => Semantics::RELAXED,
            Ordering::Acquire => Semantics::ACQUIRE | memory,
            Ordering::Release => Semantics::RELEASE | memory,
            Ordering::AcqRel => Semantics::ACQUIRE_RELEASE | memory,
            Ordering::SeqCst => Semantics::SEQUENTIALLY_CONSISTENT | memory,
        };
        self.out.number(32, semantics.bits().into()).id
    }

    pub fn fence(&self, it: Value<'m>) -> Result {
        self.code.emit(Op::MemoryBarrier, &[self.scope_of(it), self.semantics(it.ordering())]);
        Ok(())
    }

    /// The integer type that an atomic operation on a `ty` works in.
    pub fn atomic_word(&self, ty: Type<'m>) -> Result<Id> {
        self.word_type(ty)?;
        if !ty.is_scalar() || !is_standard(ty.bits()) {
            let bits = ty.bits() as usize * ty.count();
            return Err(unsupported!("an atomic operation on a vector or on {bits} bits"));
        }
        if ty.bits() == 64 {
            self.out.require(Capability::Int64Atomics);
        }
        Ok(self.out.int(ty.bits()))
    }

    /// The operands that every atomic instruction starts with.
    fn atomic_operands(&self, it: Value<'m>, address: Pointer, word: Id) -> Vec<Id> {
        vec![self.pointing_at(address, word).id, self.scope_of(it), self.semantics(it.ordering())]
    }

    pub fn atomic_result(&self, word: Typed, ty: Type<'m>) -> Result<Operand> {
        self.with_type([Int::of(ty.bits(), word)].into_iter(), ty).map(Operand::Words)
    }

    pub fn atomic_load(&self, it: Value<'m>, address: Pointer) -> Result<Operand> {
        let word = self.atomic_word(it.ty())?;
        let loaded = self.op(Op::AtomicLoad, word, &self.atomic_operands(it, address, word));
        self.atomic_result(loaded, it.ty())
    }

    pub fn atomic_store(&self, it: Value<'m>, address: Pointer) -> Result {
        let mut operands = self.atomic_operands(it, address, self.atomic_word(it.operand(0).ty())?);
        operands.push(self.lane_bits(it.operand(0))?[0].limbs[0].id);
        self.code.emit(Op::AtomicStore, &operands);
        Ok(())
    }

    pub fn compare_exchange(&self, it: Value<'m>) -> Result<Operand> {
        let ty = it.operand(1).ty();
        let word = self.atomic_word(ty)?;
        let mut operands = self.atomic_operands(it, self.pointer(it.operand(0))?, word);
        let (expected, new) = (self.lane_bits(it.operand(1))?, self.lane_bits(it.operand(2))?);
        let expected = expected[0].limbs[0];
        operands.extend([self.semantics(it.failure_ordering()), new[0].limbs[0].id, expected.id]);
        let old = self.op(Op::AtomicCompareExchange, word, &operands);
        let succeeded = self.test(Op::IEqual, old, expected);
        self.structure(it.ty(), &[self.atomic_result(old, ty)?, succeeded.into()])
    }

    pub fn read_modify_write(&self, it: Value<'m>) -> Result<Operand> {
        let (ty, address) = (it.ty(), self.pointer(it.operand(0))?);
        let word = self.atomic_word(ty)?;
        let op = match it.atomic_op() {
            Some(AtomicOp::Xchg) => Op::AtomicExchange,
            Some(AtomicOp::Add) => Op::AtomicIAdd,
            Some(AtomicOp::Sub) => Op::AtomicISub,
            Some(AtomicOp::And) => Op::AtomicAnd,
            Some(AtomicOp::Or) => Op::AtomicOr,
            Some(AtomicOp::Xor) => Op::AtomicXor,
            Some(AtomicOp::Max) => Op::AtomicSMax,
            Some(AtomicOp::Min) => Op::AtomicSMin,
            Some(AtomicOp::UMax) => Op::AtomicUMax,
            Some(AtomicOp::UMin) => Op::AtomicUMin,
            Some(AtomicOp::Nand) => return self.atomic_nand(it, address, word),
            Some(op @ (AtomicOp::FAdd | AtomicOp::FSub | AtomicOp::FMax | AtomicOp::FMin)) => {
                let value = self.word(it.operand(1))?;
                let operands = self.atomic_operands(it, address, value.ty);
                return Ok(self.float_atomic(op, operands, value, ty.bits()).into());
            }
            Some(AtomicOp::UIncWrap | AtomicOp::UDecWrap) | None => {
                return Err(unsupported!("this atomic operation"));
            }
        };
        let mut operands = self.atomic_operands(it, address, word);
        operands.push(self.lane_bits(it.operand(1))?[0].limbs[0].id);
        self.atomic_result(self.op(op, word, &operands), ty)
    }

    /// `operands` are the pointer, the scope and the semantics.
    pub fn float_atomic(
        &self,
        operation: AtomicOp,
        mut operands: Vec<Id>,
        mut value: Typed,
        bits: u32,
    ) -> Typed {
        use Capability::*;
        let width = bits as usize / 32;
        let op = if let AtomicOp::FAdd | AtomicOp::FSub = operation {
            let capability = [AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT][width];
            self.out.require(capability);
            self.out.extend("SPV_EXT_shader_atomic_float_add");
            if bits == 32 && self.options.is_hip() {
                self.out.text("plinth.atomic_sums_may_flush");
            }
            Op::AtomicFAddEXT
        } else {
            let capabilities =
                [AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT];
            self.out.require(capabilities[width]);
            if operation == AtomicOp::FMax { Op::AtomicFMaxEXT } else { Op::AtomicFMinEXT }
        };
        if operation == AtomicOp::FSub {
            value = self.op(Op::FNegate, value.ty, &[value.id]);
        }
        operands.push(value.id);
        self.op(op, value.ty, &operands)
    }

    /// SPIR-V has no atomic NAND, so this emits a compare-and-swap loop.
    fn atomic_nand(&self, it: Value<'m>, address: Pointer, word: Id) -> Result<Operand> {
        let (value, relaxed) = (self.word(it.operand(1))?, self.semantics(Ordering::Relaxed));
        let mut operands = self.atomic_operands(it, address, word);
        let first = self.op(Op::AtomicLoad, word, &[operands[0], operands[1], relaxed]);
        let attempt = |state: &[Typed]| {
            let new = self.op(Op::Not, word, &[self.binary(Op::BitwiseAnd, state[0], value).id]);
            operands.extend([relaxed, new.id, state[0].id]);
            let seen = self.op(Op::AtomicCompareExchange, word, &operands);
            vec![seen, self.test(Op::INotEqual, seen, state[0])]
        };
        Ok(self.repeat(&[first, self.out.truth(true)], |state| state[1], attempt)[0].into())
    }
}
