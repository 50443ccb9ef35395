//! Scalarisation: a loop over the active lanes. It serves operations that have no vector form, and
//! slow paths where code size matters more than speed.

use plinth_llvm::{IntPredicate, Opcode, Type, Value};

use super::scattered::Indexed;
use super::{Form, Leaves, Widener, is_true};

/// The alignment of the buffers, and the most bytes that one holds for a lane.
const BUFFER_ALIGNMENT: u32 = 64;
const LANE_BYTES: u32 = 8;

/// A vector that the loop reads or writes a lane at a time.
#[derive(Clone, Copy)]
pub(super) struct Spilled<'m> {
    ty: Type<'m>,
    memory: Value<'m>,
}

/// Where the loop gets each lane's operand from.
enum Source<'m> {
    Affine,
    Parts(Vec<Spilled<'m>>),
    /// An address with a uniform base. Only its index vector is spilled.
    Index(Indexed<'m>, Spilled<'m>),
}

impl<'m> Widener<'_, 'm> {
    /// Whether a vector of `scalar` has the same memory layout as an array of it.
    pub(super) fn is_natural(scalar: Type<'m>) -> bool {
        scalar.is_scalar() && matches!(scalar.bits(), 8 | 16 | 32 | 64)
    }

    /// A mask has a byte for each lane, so that one can be written alone.
    fn in_memory(&self, ty: Type<'m>) -> Type<'m> {
        if ty.bits() == 1 { self.module.int(8).shaped_like(ty) } else { ty }
    }

    fn convert(&self, value: Value<'m>, ty: Type<'m>) -> Value<'m> {
        if value.ty() == ty { value } else { self.b.resize(value, ty, false) }
    }

    /// A stack slot for a vector. Lane loops never nest, so they all share a few buffers.
    fn spill_slot(&mut self, ty: Type<'m>, taken: &mut usize) -> Spilled<'m> {
        if !Self::is_natural(self.in_memory(ty).scalar()) {
            return Spilled { ty, memory: self.b.variable(ty) };
        }
        if *taken == self.buffers.len() {
            let bytes = self.module.int(8).array(u64::from(LANE_BYTES) * self.width() as u64);
            self.buffers.push(self.b.variable(bytes).aligned(BUFFER_ALIGNMENT).named("lanes"));
        }
        *taken += 1;
        Spilled { ty, memory: self.buffers[*taken - 1] }
    }

    pub(super) fn read_lane(
        &self,
        Spilled { ty, memory }: Spilled<'m>,
        lane: Value<'m>,
    ) -> Value<'m> {
        let element = self.in_memory(ty).scalar();
        if Self::is_natural(element) {
            return self.convert(
                self.b.load(element, self.b.gep(element, memory, &[lane], true)),
                ty.scalar(),
            );
        }
        self.b.extract_element(self.read_all(Spilled { ty, memory }), lane)
    }

    fn write_lane(&self, Spilled { ty, memory }: Spilled<'m>, lane: Value<'m>, value: Value<'m>) {
        let element = self.in_memory(ty).scalar();
        if Self::is_natural(element) {
            self.b.store(self.convert(value, element), self.b.gep(element, memory, &[lane], true));
        } else {
            self.write_all(
                memory,
                self.b.insert_element(self.read_all(Spilled { ty, memory }), value, lane),
            );
        }
    }

    fn read_all(&self, Spilled { ty, memory }: Spilled<'m>) -> Value<'m> {
        self.convert(self.b.load(self.in_memory(ty), memory).aligned(memory.alignment()), ty)
    }

    fn write_all(&self, memory: Value<'m>, vector: Value<'m>) {
        self.b
            .store(self.convert(vector, self.in_memory(vector.ty())), memory)
            .aligned(memory.alignment());
    }

    /// Writes a vector to the stack. `taken` counts the buffers that one loop uses.
    pub(super) fn spill(&mut self, vector: Value<'m>, taken: &mut usize) -> Spilled<'m> {
        let slot = self.spill_slot(vector.ty(), taken);
        self.write_all(slot.memory, vector);
        slot
    }

    /// Emits a loop that gives `body` the number of each set bit, if there are any, as an `i64`.
    pub(super) fn for_each_bit(&self, bits: Value<'m>, body: impl FnOnce(Value<'m>)) {
        let (b, long) = (&self.b, self.module.int(64));
        let (start, before) = (b.resize(bits, long, false), b.block());
        let [done, head] = ["bits.done", "bit"].map(|name| b.new_block(name));
        b.cond_br(b.icmp(IntPredicate::Eq, start, long.zero()), done, head);
        let left = b.at_end(head).phi(long);
        body(b.intrinsic("llvm.cttz", &[long], &[left, self.module.bool(true)]));
        let next = b.and(left, b.add(left, long.int(-1)));
        left.add_incoming(start, before);
        left.add_incoming(next, b.block());
        b.cond_br(b.icmp(IntPredicate::Eq, next, long.zero()), done, head);
        b.at_end(done);
    }

    /// Prepares a value to be read one lane at a time.
    fn source(&mut self, value: Value<'m>, taken: &mut usize) -> Source<'m> {
        if self.analysis.shape(value).affine().is_some_and(|affine| affine.is_exact()) {
            return Source::Affine;
        }
        let indexed = self.is_accessed(value).then(|| self.indexed(value)).flatten();
        let leaves = indexed
            .map_or_else(|| self.leaves(value), |indexed| Leaves::from_elem(indexed.index, 1));
        let slots: Vec<_> = leaves.into_iter().map(|leaf| self.spill(leaf, taken)).collect();
        indexed.map_or(Source::Parts(slots.clone()), |indexed| Source::Index(indexed, slots[0]))
    }

    /// Whether a value is used only as an address, and so is in bounds wherever it is used.
    fn is_accessed(&self, value: Value<'m>) -> bool {
        let accesses = |user: Value<'m>| {
            user.address() == Some(value) && user.operands().filter(|&o| o == value).count() == 1
        };
        value.ty().is_pointer() && value.users().into_iter().all(accesses)
    }

    /// Emits a loop that runs `body` for each active lane in ascending order, with that lane's
    /// `inputs`. The results have the type `result`, and are collected into vectors. With a full
    /// mask, the loop is unrolled `at_once` times.
    pub(super) fn for_each_lane(
        &mut self,
        inputs: &[Value<'m>],
        result: Type<'m>,
        at_once: usize,
        body: impl Fn(&Self, &[Value<'m>]) -> Value<'m>,
    ) -> Leaves<'m> {
        let mut taken = 0;
        let sources: Vec<_> = inputs.iter().map(|&input| self.source(input, &mut taken)).collect();
        let outputs: Vec<_> =
            self.leaf_types(result).into_iter().map(|ty| self.spill_slot(ty, &mut taken)).collect();

        // With a full mask the loop uses a counter. Otherwise it iterates over the mask's set bits.
        let (b, long, counts) = (&self.b, self.module.int(64), is_true(self.mask.all));
        let start =
            if counts { long.zero() } else { b.resize(self.bits_of(self.mask.lanes), long, false) };
        let (before, done, head) = (b.block(), b.new_block("lanes.done"), b.new_block("lane"));
        b.br(head);
        let state = b.at_end(head).phi(long);
        let at_once = if counts { at_once.min(self.width()) as i64 } else { 1 };
        for step in 0..at_once {
            let lane = match counts {
                true => b.add(state, long.int(step)),
                false => b.intrinsic("llvm.cttz", &[long], &[state, self.module.bool(true)]),
            };
            let values = inputs.iter().zip(&sources).map(|(&input, source)| match source {
                Source::Affine => self.value_in_lane(input, lane),
                Source::Parts(slots) => self.assemble(
                    input.ty(),
                    &mut slots.iter().map(|&slot| self.read_lane(slot, lane)),
                ),
                Source::Index(Indexed { base, scale, .. }, slot) => b.gep(
                    self.module.int(8).array(*scale),
                    *base,
                    &[self.read_lane(*slot, lane)],
                    false,
                ),
            });
            let value = body(self, &values.collect::<Vec<_>>());
            if !result.is_void() {
                outputs
                    .iter()
                    .zip(self.parts(value))
                    .for_each(|(&slot, part)| self.write_lane(slot, lane, part));
            }
        }
        let (next, end) = match counts {
            true => (b.add(state, long.int(at_once)), long.int(self.width() as i64)),
            false => (b.and(state, b.add(state, long.int(-1))), long.zero()),
        };
        state.add_incoming(start, before);
        state.add_incoming(next, b.block());
        b.cond_br(b.icmp(IntPredicate::Eq, next, end), done, head);
        b.at_end(done);
        outputs.into_iter().map(|slot| self.read_all(slot)).collect()
    }

    /// Runs a copy of `old` for each active lane.
    pub(super) fn copy_for_each_lane(&mut self, old: Value<'m>) -> Leaves<'m> {
        let operands: Vec<_> = old.operands().collect();
        self.for_each_lane(&operands, old.ty(), 1, |this, operands| {
            this.b.copy_with(old, operands.iter().copied())
        })
    }

    /// Extracts one lane of a value. `lane` is an `i64` that need not be constant.
    pub(super) fn lane_of(&mut self, value: Value<'m>, lane: Value<'m>) -> Value<'m> {
        if self.analysis.shape(value).affine().is_some_and(|affine| affine.is_exact()) {
            return self.value_in_lane(value, lane);
        }
        let leaves = self.leaves(value);
        self.assemble(
            value.ty(),
            &mut leaves.into_iter().map(|leaf| self.b.extract_element(leaf, lane)),
        )
    }

    /// The number, as an `i64`, of the first or the last active lane.
    pub(super) fn active_lane(&self, last: bool) -> Value<'m> {
        let (b, long) = (&self.b, self.module.int(64));
        if is_true(self.mask.all) {
            return long.int(if last { self.width() as i64 - 1 } else { 0 });
        }
        let bits = b.cast(Opcode::ZExt, self.bits_of(self.mask.lanes), long);
        let count = |name| b.intrinsic(name, &[long], &[bits, self.module.bool(true)]);
        if last { b.xor(count("llvm.ctlz"), long.int(63)) } else { count("llvm.cttz") }
    }

    pub(super) fn uniform_or_lanes(&self, old: Value<'m>, new: Value<'m>) -> Form<'m> {
        if self.is_uniform(old) {
            Form::Scalar(new)
        } else {
            Form::Lanes(Leaves::from_elem(new, 1))
        }
    }
}
