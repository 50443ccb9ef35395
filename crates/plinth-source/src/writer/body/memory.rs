//! Variables, addresses, loads, stores, copies and fills. Each touches just its own bytes.

use plinth_llvm::{Opcode, Ordering, Type, TypeKind, Value};
use rspirv::spirv::{Decoration, MemoryAccess, Op};

use super::Body;
use super::integers::Shift;
use super::values::{Int, Operand, Words};
use crate::error::{Result, unsupported};
use crate::writer::Pointer;
use crate::writer::assembler::{Id, Typed};
use crate::writer::symbols::is_shared;
use crate::writer::types::{is_aggregate, is_standard, is_standard_vector, refusal};
use crate::writer::variables::plain_name;

/// A longer fill or move is a loop.
const MOST_BYTES_AT_ONCE: u64 = 1024;

#[derive(Clone, Copy)]
pub struct Access {
    pub alignment: u64,
    pub volatile: bool,
}

impl Access {
    pub fn aligned(alignment: u64) -> Self {
        Self { alignment, volatile: false }
    }

    fn of(instruction: Value) -> Self {
        Self { alignment: instruction.alignment().into(), volatile: instruction.is_volatile() }
    }

    /// The access for the bytes `offset` further on.
    pub fn at(self, offset: u64) -> Self {
        Self { alignment: 1 << (self.alignment | offset).trailing_zeros(), ..self }
    }

    fn operands(self) -> [u32; 2] {
        let volatile = if self.volatile { MemoryAccess::VOLATILE } else { MemoryAccess::NONE };
        [(MemoryAccess::ALIGNED | volatile).bits(), self.alignment.min(1 << 31) as u32]
    }
}

/// The offsets and sizes of the standard integers that cover an integer's bytes.
fn pieces(bits: u32) -> impl Iterator<Item = (u32, u32)> {
    let size = bits.div_ceil(8);
    let piece = move |at: u32| (at < size).then(|| (at, 1 << (size - at).min(8).ilog2()));
    std::iter::successors(piece(0), move |&(at, bytes)| piece(at + bytes))
}

impl<'m> Body<'_, 'm> {
    pub fn aligned_variable(&self, ty: Type<'m>, alignment: u64) -> Result<Pointer> {
        let stored = self.stored(ty)?;
        let variable = self.private_variable(stored.id);
        if alignment > stored.alignment {
            self.out.decorate(variable.id, Decoration::Alignment, &[alignment as u32]);
        }
        Ok(variable)
    }

    pub fn temporary(&self, ty: Type<'m>) -> Result<Pointer> {
        self.size_of(ty)?;
        self.aligned_variable(ty, self.module.align_of(ty).into())
    }

    pub fn alloca(&self, it: Value<'m>) -> Result<Operand> {
        let count = it.operand(0).as_u64().filter(|_| it.parent() == Some(self.function.entry()));
        let ty = match count {
            Some(1) => it.allocated_type(),
            Some(count) => it.allocated_type().array(count),
            None => return Err(unsupported!("`alloca` or an array of variable length")),
        };
        self.aligned_variable(ty, it.alignment().into()).map(Operand::Pointer)
    }

    /// Clang keeps the initial value of `int *both[2] = {a, b}` in a constant even if `a` and `b`
    /// are `__shared__`, and so differ by block. Such a constant is made where it is used.
    pub fn variable_address(&self, variable: Value<'m>) -> Result<Pointer> {
        let local =
            variable.initialiser().filter(|&it| variable.is_read_only() && names_shared(it));
        let Some(initialiser) = local else {
            return self.variable(variable).inspect(|pointer| _ = self.refer_to(pointer.id));
        };
        if !is_only_read(variable) {
            let name = plain_name(variable);
            return Err(unsupported!(
                "a pointer to `{name}`, a static variable that holds addresses in shared memory"
            ));
        }
        let copy = self.aligned_variable(initialiser.ty(), self.alignment_of(variable).into())?;
        self.store_constant(initialiser, copy).map(|()| copy)
    }

    /// Fills a variable with a constant, part by part.
    pub fn store_constant(&self, constant: Value<'m>, variable: Pointer) -> Result {
        self.store_part(constant, variable, self.natural(constant.ty()))
    }

    fn store_part(&self, constant: Value<'m>, address: Pointer, access: Access) -> Result {
        let ty = constant.ty();
        if constant.is_undefined() {
            return Ok(());
        }
        if !is_aggregate(ty) {
            return self.store(&self.operand(constant)?, ty, address, access);
        }
        if constant.is_zero() {
            self.store_word(self.out.null(self.stored(ty)?.id), address, access);
            return Ok(());
        }
        for index in 0..ty.count() {
            let part = constant.constant_element(index).ok_or_else(|| refusal(ty))?;
            let offset = self.step(ty, index as i64, false)?.0;
            self.store_part(part, self.offset(address, offset), access.at(offset as u64))?;
        }
        Ok(())
    }

    pub fn offset(&self, address: Pointer, bytes: i64) -> Pointer {
        self.moved(Op::InBoundsPtrAccessChain, address, bytes)
    }

    fn moved(&self, op: Op, address: Pointer, bytes: i64) -> Pointer {
        match bytes {
            0 => address,
            _ => self.indexed(op, address, self.byte(), self.out.number(64, bytes as u64)),
        }
    }

    pub fn indexed(&self, op: Op, address: Pointer, element: Id, index: Typed) -> Pointer {
        let base = self.pointing_at(address, element);
        Pointer { id: self.op(op, self.typed(base).ty, &[base.id, index.id]).id, ..base }
    }

    pub fn element_address(&self, it: Value<'m>) -> Result<Operand> {
        if it.ty().is_vector() {
            return Err(refusal(it.ty()));
        }
        let op = if it.is_in_bounds() { Op::InBoundsPtrAccessChain } else { Op::PtrAccessChain };
        let (mut address, mut ty, mut bytes) =
            (self.pointer(it.operand(0))?, it.indexed_type(), 0_i64);
        for (position, index) in it.operands().skip(1).enumerate() {
            let (offset, part) = self.step(ty, index.as_i64().unwrap_or(0), position == 0)?;
            (bytes, ty) = (bytes.wrapping_add(offset), part);
            if index.as_i64().is_none() && self.size_of(part)? > 0 {
                let base = self.moved(op, address, std::mem::take(&mut bytes));
                address = self.indexed(op, base, self.stored(part)?.id, self.index(index, true)?);
            }
        }
        Ok(Operand::Pointer(self.moved(op, address, bytes)))
    }

    pub fn load_instruction(&self, it: Value<'m>) -> Result<Operand> {
        let address = self.pointer(it.operand(0))?;
        // An aggregate that is returned at once needs no copy of its own.
        let is_returned = || {
            let is_plain = !it.is_volatile() && it.alignment() >= self.module.align_of(it.ty());
            is_plain && it.next().is_some_and(|next| next.is(Opcode::Ret))
        };
        match it.ordering() {
            Ordering::NotAtomic if is_aggregate(it.ty()) && is_returned() => {
                Ok(Operand::Aggregate(address))
            }
            Ordering::NotAtomic => self.load(it.ty(), address, Access::of(it)),
            _ => self.atomic_load(it, address),
        }
    }

    pub fn store_instruction(&self, it: Value<'m>) -> Result {
        let (value, address) = (it.operand(0), self.pointer(it.operand(1))?);
        match it.ordering() {
            Ordering::NotAtomic => {
                self.store(&self.operand(value)?, value.ty(), address, Access::of(it))
            }
            _ => self.atomic_store(it, address),
        }
    }

    fn load_word(&self, ty: Id, address: Pointer, access: Access) -> Typed {
        let [mask, alignment] = access.operands();
        self.op(Op::Load, ty, &[self.pointing_at(address, ty).id, mask, alignment])
    }

    pub fn store_word(&self, word: Typed, address: Pointer, access: Access) {
        let [mask, alignment] = access.operands();
        self.code
            .emit(Op::Store, &[self.pointing_at(address, word.ty).id, word.id, mask, alignment]);
    }

    /// The offset of each lane of a scalar or a vector, with its access.
    fn lanes(&self, ty: Type<'m>, access: Access) -> Result<impl Iterator<Item = (i64, Access)>> {
        self.word_count(ty)?;
        if ty.is_vector() && !ty.bits().is_multiple_of(8) {
            return Err(refusal(ty));
        }
        let offsets = (0..ty.count() as u64).map(move |lane| lane * u64::from(ty.bits() / 8));
        Ok(offsets.map(move |offset| (offset as i64, access.at(offset))))
    }

    pub fn load(&self, ty: Type<'m>, address: Pointer, access: Access) -> Result<Operand> {
        if is_aggregate(ty) {
            let copy = self.temporary(ty)?;
            let alignment = access.alignment.min(self.module.align_of(ty).into());
            self.copy_bytes(copy, address, self.size_of(ty)?, Access { alignment, ..access });
            return Ok(Operand::Aggregate(copy));
        }
        if is_standard_vector(ty) {
            return self.split_vector(self.load_word(self.stored(ty)?.id, address, access), ty);
        }
        let mut words = Words::new();
        for (offset, access) in self.lanes(ty, access)? {
            let address = self.offset(address, offset);
            match ty.scalar().kind() {
                TypeKind::Int(bits) if !is_standard(bits) => {
                    words.extend(self.load_pieces(bits, address, access).limbs);
                }
                _ => words.push(self.load_word(self.word_type(ty)?, address, access)),
            }
        }
        Ok(Operand::Words(words))
    }

    fn load_pieces(&self, bits: u32, address: Pointer, access: Access) -> Int {
        let mut whole = self.int(bits.next_multiple_of(8), 0);
        for (at, bytes) in pieces(bits) {
            let (address, access) = (self.offset(address, at.into()), access.at(at.into()));
            let piece =
                Int::of(8 * bytes, self.load_word(self.out.int(8 * bytes), address, access));
            let piece = self.resize(&piece, whole.limb_bits(), false);
            let placed = self.shift_by(Shift::Left, &piece, at % 8 * 8).limbs[0];
            let limb = &mut whole.limbs[at as usize / 8];
            *limb = if at % 8 == 0 { placed } else { self.binary(Op::BitwiseOr, *limb, placed) };
        }
        self.resize(&whole, bits, false)
    }

    pub fn store(&self, value: &Operand, ty: Type<'m>, address: Pointer, access: Access) -> Result {
        if let Operand::Aggregate(source) = *value {
            let alignment = access.alignment.min(self.module.align_of(ty).into());
            self.copy_bytes(address, source, self.size_of(ty)?, Access { alignment, ..access });
            return Ok(());
        }
        let words = self.words_of(value, ty)?;
        if is_standard_vector(ty) {
            self.store_word(self.join_vector(&words), address, access);
            return Ok(());
        }
        let limbs = words.chunks(words.len() / ty.count());
        for ((offset, access), limbs) in self.lanes(ty, access)?.zip(limbs) {
            let address = self.offset(address, offset);
            match ty.scalar().kind() {
                TypeKind::Int(bits) if !is_standard(bits) => {
                    self.store_pieces(&Int { bits, limbs: limbs.into() }, address, access);
                }
                _ => self.store_word(limbs[0], address, access),
            }
        }
        Ok(())
    }

    fn store_pieces(&self, value: &Int, address: Pointer, access: Access) {
        let whole = self.resize(value, value.bits.next_multiple_of(8), false);
        for (at, bytes) in pieces(value.bits) {
            let limb = Int::of(whole.limb_bits(), whole.limbs[at as usize / 8]);
            let piece =
                self.resize(&self.shift_by(Shift::Right, &limb, at % 8 * 8), 8 * bytes, false);
            self.store_word(piece.limbs[0], self.offset(address, at.into()), access.at(at.into()));
        }
    }

    pub fn copy_bytes(&self, target: Pointer, source: Pointer, size: u64, access: Access) {
        if size > 0 {
            self.copy(target, source, self.out.number(64, size), [access; 2]);
        }
    }

    fn copy(&self, target: Pointer, source: Pointer, size: Typed, accesses: [Access; 2]) {
        if self.options.is_prepared() {
            // Before 1.4 a copy has one set of memory operands, and older drivers want bytes.
            let [to, from] = accesses;
            let alignment = to.alignment.min(from.alignment);
            let both = Access { alignment, volatile: to.volatile || from.volatile }.operands();
            let [target, source] = [target, source].map(|it| self.pointing_at(it, self.byte()).id);
            return self
                .code
                .emit(Op::CopyMemorySized, &[target, source, size.id, both[0], both[1]]);
        }
        let accesses = accesses.map(Access::operands);
        self.code.emit(
            Op::CopyMemorySized,
            &[&[target.id, source.id, size.id], accesses.as_flattened()].concat(),
        );
    }

    /// For `llvm.memcpy`, `llvm.memmove` and `llvm.memset`.
    pub fn transfer(&self, name: &str, call: Value<'m>) -> Result {
        let [target, source, size, volatile] = [0, 1, 2, 3].map(|index| call.operand(index));
        let access = |index| Access {
            alignment: call.argument_alignment(index),
            volatile: !volatile.is_zero(),
        };
        let (target, known) = (self.pointer(target)?, size.as_u64());
        let short = known.filter(|&bytes| bytes <= MOST_BYTES_AT_ONCE);
        let size = known
            .map_or_else(|| self.index(size, false), |bytes| Ok(self.out.number(64, bytes)))?;
        let byte_access = access(0).at(1);
        let byte_at =
            |base, index| self.indexed(Op::InBoundsPtrAccessChain, base, self.byte(), index);
        match (name, known, short) {
            (_, Some(0), _) => {}
            ("memcpy", ..) => {
                self.copy(target, self.pointer(source)?, size, [access(0), access(1)])
            }
            ("memmove", _, Some(bytes)) => {
                let (spare, plain) = (self.private_variable(self.bytes(bytes)), Access::aligned(1));
                self.copy(spare, self.pointer(source)?, size, [plain, access(1)]);
                self.copy(target, spare, size, [access(0), plain]);
            }
            ("memmove", ..) => {
                let (source, one) = (self.pointer(source)?, self.out.number(64, 1));
                let [to, from] = [target, source]
                    .map(|it| self.op(Op::ConvertPtrToU, size.ty, &[self.generic(it).id]));
                let (forwards, last) =
                    (self.test(Op::ULessThan, to, from), self.binary(Op::ISub, size, one));
                self.for_each_byte(size, |count| {
                    let index = self.select(forwards, count, self.binary(Op::ISub, last, count));
                    let byte = self.load_word(self.byte(), byte_at(source, index), byte_access);
                    self.store_word(byte, byte_at(target, index), byte_access);
                });
            }
            (_, Some(bytes), _) if source.is_zero() => {
                self.store_word(self.out.null(self.bytes(bytes)), target, access(0));
            }
            (_, _, Some(bytes)) if source.as_u64().is_some() => {
                let parts = vec![self.word(source)?.id; bytes as usize];
                let filled = self.out.constant(Op::ConstantComposite, self.bytes(bytes), &parts);
                self.store_word(filled, target, access(0));
            }
            _ => {
                let byte = self.word(source)?;
                self.for_each_byte(size, |index| {
                    self.store_word(byte, byte_at(target, index), byte_access)
                });
            }
        }
        Ok(())
    }

    fn for_each_byte(&self, size: Typed, act: impl FnOnce(Typed)) {
        let step = |state: &[Typed]| {
            act(state[0]);
            vec![self.binary(Op::IAdd, state[0], self.out.number(64, 1))]
        };
        self.repeat(
            &[self.out.number(64, 0)],
            |state| self.test(Op::ULessThan, state[0], size),
            step,
        );
    }
}

/// Whether a constant holds the address of a `__shared__` variable.
fn names_shared(constant: Value) -> bool {
    match constant.is_global_variable() || constant.is_function() {
        true => constant.is_global_variable() && is_shared(constant),
        false => constant.operands().any(names_shared),
    }
}

fn is_only_read(address: Value) -> bool {
    address.users().into_iter().all(|user| match user.operation() {
        Some(Opcode::Gep | Opcode::AddrSpaceCast) => is_only_read(user),
        Some(Opcode::Load) => true,
        _ => user.calls("llvm.memcpy."),
    })
}
