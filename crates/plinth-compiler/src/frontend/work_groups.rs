//! Work-group collectives and copies, in terms of sub-groups, local memory and barriers.
//!
//! All collectives of a kernel share two arrays in local memory, and each passes two barriers.
//! `partials` is written before the first and read between the two; `totals` is written between
//! them and read after. So no collective can overwrite what the one before still has to read.

use plinth_llvm::Value;
use plinth_spirv::spirv::{BuiltIn, Op};
use plinth_spirv::unsupported;

use super::Result;
use super::access::Access;
use super::built_ins::linear;
use super::step::{Outcome, Step};
use super::sub_groups::exchanged;
use super::types::Class;
use super::unit::Unit;
use crate::intrinsic::{Combine, Index, Intrinsic, Span, space};
use plinth_llvm::expression::Expr;

/// The largest work-group, of 1024, in the smallest sub-groups, of 8.
const MAX_SUB_GROUPS: u64 = 128;

/// An array in local memory with one scalar of any type for each sub-group.
#[derive(Clone, Copy)]
struct Scratch<'m>(Value<'m>);

impl<'m> Scratch<'m> {
    fn named(unit: &Unit<'m>, name: &str) -> Self {
        let existing = unit.module.globals().find(|global| global.name() == name);
        Self(existing.unwrap_or_else(|| {
            unit.local_variable(name, unit.module.int(64).array(MAX_SUB_GROUPS), 8)
        }))
    }

    fn slot(self, index: Expr<'m>) -> Value<'m> {
        let index = index.resize(64, false);
        index.builder().gep(index.ty(), self.0, &[index.value], true)
    }

    fn get(self, index: Expr<'m>, like: Expr<'m>) -> Expr<'m> {
        like.with(like.builder().load(like.ty(), self.slot(index)))
    }

    fn set(self, index: Expr<'m>, value: Expr<'m>) {
        value.builder().store(value.value, self.slot(index));
    }
}

impl<'m> Unit<'m> {
    /// One work-item combines the sub-groups' results in order, so all see the same sum of floats.
    pub(super) fn work_group_collective(
        &self,
        span: Span,
        combine: Combine,
        value: Expr<'m>,
    ) -> Expr<'m> {
        let (partials, totals) = (Scratch::named(self, "partials"), Scratch::named(self, "totals"));
        let apply =
            |a: Expr<'m>, b: Expr<'m>| a.with(combine.apply(self.builder, a.value, b.value));
        let within = |span| self.intrinsic(Intrinsic::Collective(span, combine), &[value]);
        let (id, is_first_lane) = (self.sub_group_id(), self.lane().equals(0));
        let zero = id.like(0);

        let partial = within(Span::Reduce);
        is_first_lane.then(|| partials.set(id, partial));
        self.intrinsic(Intrinsic::Barrier, &[]);
        (is_first_lane & id.equals(0)).then(|| {
            let start = [value.with(combine.identity(value.ty()))];
            let [total] = zero.count_up(self.sub_group_count(), 1, start, |index, [before]| {
                if span != Span::Reduce {
                    totals.set(index, before);
                }
                [apply(before, partials.get(index, value))]
            });
            if span == Span::Reduce {
                totals.set(zero, total);
            }
        });
        self.intrinsic(Intrinsic::Barrier, &[]);
        match span {
            Span::Reduce => totals.get(zero, value),
            _ => apply(totals.get(id, value), within(span)),
        }
    }

    fn work_group_broadcast(&self, value: Expr<'m>, is_source: Expr<'m>) -> Expr<'m> {
        let (partials, zero) = (Scratch::named(self, "partials"), self.expr(self.module.i32(0)));
        is_source.then(|| partials.set(zero, value));
        self.intrinsic(Intrinsic::Barrier, &[]);
        let result = partials.get(zero, value);
        self.intrinsic(Intrinsic::Barrier, &[]);
        result
    }
}

impl<'m> Step<'_, 'm> {
    /// The operands are those after the scope.
    pub(super) fn work_group_operation(&self) -> Result<Outcome<'m>> {
        let vote = |combine| {
            exchanged(self.scalar(0, Class::Bool)?, false, |x| {
                self.work_group_collective(Span::Reduce, combine, x)
            })
        };
        Ok(Outcome::from(match self.op {
            Op::GroupAll => vote(Combine::And)?,
            Op::GroupAny => vote(Combine::Or)?,
            Op::GroupBroadcast => {
                let id = self.numbers(1, Class::Int)?.resize(64, false).parts();
                let id = [0, 1, 2].map(|axis| id.get(axis).copied().unwrap_or(id[0].like(0)));
                let is_source =
                    self.local_index().equals(linear(id, self.indices(Index::GroupSize)));
                exchanged(self.numbers(0, Class::Scalar)?, false, |x| {
                    self.work_group_broadcast(x, is_source)
                })?
            }
            _ => return Ok(Outcome::Unhandled),
        }))
    }

    /// The group performs the copy at once, each work-item doing its share. Waiting for the event
    /// is then a barrier.
    pub(super) fn async_copy(&self, in_sub_group: bool) -> Result<Outcome<'m>> {
        let builder = self.builder;
        let (target, source) = (self.pointer(0)?, self.pointer(1)?);
        let (element, rest) = match self.op {
            Op::GroupAsyncCopy => (self.value_type(self.symbol, self.pointee(0)?)?, self.skip(2)),
            _ => {
                let bytes = self.known(2)?.filter(|bytes| (1..=128).contains(bytes));
                let bytes = bytes.ok_or_else(|| unsupported!("this size of element"))?;
                (self.module.int(8).array(bytes.into()), self.skip(3))
            }
        };
        let element = if element.is_void() { self.module.int(8) } else { element };
        let (count, stride) = (rest.unsigned(0, 64)?, rest.unsigned(1, 64)?);
        let (first, step) = match in_sub_group {
            true => (self.lane(), self.built_in(BuiltIn::SubgroupSize)?),
            false => (self.local_index(), self.group_items()),
        };
        // The stride is that of the side in global memory.
        let gathers = target.ty() == self.module.pointer(space::LOCAL);
        first.resize(64, false).count_up(count, step.resize(64, false), [], |index, []| {
            let (to, from) =
                if gathers { (index, index * stride) } else { (index * stride, index) };
            let access = Access::aligned(element.bits().div_ceil(8).next_power_of_two());
            let value =
                access.load(builder, element, builder.gep(element, source, &[from.value], true));
            access.store(builder, value, builder.gep(element, target, &[to.value], true));
            []
        });
        Ok(rest.operand(2)?.into())
    }
}
