//! A work-item's place in the launch, and how it talks to the others.

use rspirv::dr::Operand;
use rspirv::spirv::*;

use super::builder::ids;
use super::{Builder, Value};
use crate::element::Kind;

impl Builder {
    /// Loads a built-in variable.
    fn built_in(&self, built_in: BuiltIn, ty: Word) -> Word {
        let mut state = self.0.borrow_mut();
        let known = state.built_ins.iter().find(|(known, _)| *known == built_in).map(|row| row.1);
        let variable = known.unwrap_or_else(|| {
            let pointer = state.module.type_pointer(None, StorageClass::Input, ty);
            let id = state.module.variable(pointer, None, StorageClass::Input, None);
            state.module.decorate(id, Decoration::BuiltIn, [Operand::BuiltIn(built_in)]);
            state.built_ins.push((built_in, id));
            id
        });
        state.compute(Op::Load, ty, ids(&[variable]))
    }

    fn vector_type(&self, kind: Kind, len: u32) -> Word {
        let mut state = self.0.borrow_mut();
        let element = state.scalar(kind);
        state.module.type_vector(element, len)
    }

    fn component(&self, kind: Kind, vector: Word, index: u32) -> Value<'_> {
        let mut state = self.0.borrow_mut();
        let (ty, operands) =
            (state.scalar(kind), [Operand::IdRef(vector), Operand::LiteralBit32(index)]);
        Value { builder: self, id: state.compute(Op::CompositeExtract, ty, operands.into()), kind }
    }

    fn coordinate(&self, built_in: BuiltIn, dimension: u32) -> Value<'_> {
        let vector = self.built_in(built_in, self.vector_type(Kind::U64, 3));
        self.component(Kind::U64, vector, dimension)
    }

    pub fn global_id(&self, dimension: u32) -> Value<'_> {
        self.coordinate(BuiltIn::GlobalInvocationId, dimension)
    }

    pub fn local_id(&self, dimension: u32) -> Value<'_> {
        self.coordinate(BuiltIn::LocalInvocationId, dimension)
    }

    pub fn group_id(&self) -> Value<'_> {
        self.coordinate(BuiltIn::WorkgroupId, 0)
    }

    fn scope(&self, scope: Scope) -> Word {
        self.bits(Kind::U32, scope as u64).id
    }

    /// Waits for the whole work-group, and orders its use of local memory.
    pub fn barrier(&self) {
        let group = self.scope(Scope::Workgroup);
        let order = MemorySemantics::SEQUENTIALLY_CONSISTENT | MemorySemantics::WORKGROUP_MEMORY;
        let order = self.bits(Kind::U32, order.bits().into()).id;
        self.0.borrow_mut().perform(Op::ControlBarrier, &[group, group, order]);
    }

    pub fn requires(&self, capability: Capability) -> bool {
        self.0.borrow().capabilities.contains(&capability)
    }

    fn require(&self, capability: Capability) {
        self.0.borrow_mut().capabilities.insert(capability);
    }

    /// Requires sub-groups of `size`, at most 32, and gives the work-item's place in its own.
    pub fn lane(&self, size: u64) -> Value<'_> {
        self.require(Capability::SubgroupDispatch);
        self.0.borrow_mut().sub_group_size = Some(size as u32);
        self.sub_group_built_in(BuiltIn::SubgroupLocalInvocationId)
    }

    pub fn sub_group_id(&self) -> Value<'_> {
        self.sub_group_built_in(BuiltIn::SubgroupId)
    }

    fn sub_group_built_in(&self, built_in: BuiltIn) -> Value<'_> {
        let ty = self.0.borrow_mut().scalar(Kind::U32);
        Value { builder: self, id: self.built_in(built_in, ty), kind: Kind::U32 }.cast(Kind::U64)
    }
}

impl<'k> Value<'k> {
    /// The value that `lane` of this sub-group has.
    pub fn shuffle(self, lane: Self) -> Self {
        if self.kind.size() < 4 {
            return self.bits().cast(Kind::U32).shuffle(lane).reinterpret(self.kind);
        }
        let k = self.builder;
        k.require(Capability::GroupNonUniformShuffle);
        let operands = [k.scope(Scope::Subgroup), self.id, lane.cast(Kind::U32).id];
        k.compute(Op::GroupNonUniformShuffle, self.kind, &operands)
    }

    /// A `u32` with a bit for each lane of this sub-group in which the value is true.
    pub fn ballot(self) -> Self {
        let k = self.builder;
        k.require(Capability::GroupNonUniformBallot);
        let (ty, operands) = (k.vector_type(Kind::U32, 4), [k.scope(Scope::Subgroup), self.id]);
        let words = k.0.borrow_mut().compute(Op::GroupNonUniformBallot, ty, ids(&operands));
        k.component(Kind::U32, words, 0)
    }
}
