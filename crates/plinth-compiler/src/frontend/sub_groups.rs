//! Group instructions, and their meaning for a sub-group in terms of ballots, shuffles and scans.

use plinth_llvm::Value;
use plinth_spirv::spirv::{GroupOperation, Op, Scope};
use plinth_spirv::{invalid, unsupported};

use super::Result;
use super::access::Access;
use super::step::{Outcome, Step};
use super::types::{Class, coerce};
use crate::intrinsic::{Combine, Intrinsic, Span};
use plinth_llvm::expression::Expr;

/// No sub-group is larger, so a ballot fits in an `i64`.
const MAX_LANES: u32 = 64;

fn combination(op: Op) -> Option<(Combine, Class)> {
    use Op::*;
    Some(match op {
        GroupIAdd | GroupNonUniformIAdd => (Combine::Add, Class::Int),
        GroupFAdd | GroupNonUniformFAdd => (Combine::Add, Class::Float),
        GroupIMulKHR | GroupNonUniformIMul => (Combine::Mul, Class::Int),
        GroupFMulKHR | GroupNonUniformFMul => (Combine::Mul, Class::Float),
        GroupSMin | GroupNonUniformSMin => (Combine::SMin, Class::Int),
        GroupUMin | GroupNonUniformUMin => (Combine::UMin, Class::Int),
        GroupFMin | GroupNonUniformFMin => (Combine::FMin, Class::Float),
        GroupSMax | GroupNonUniformSMax => (Combine::SMax, Class::Int),
        GroupUMax | GroupNonUniformUMax => (Combine::UMax, Class::Int),
        GroupFMax | GroupNonUniformFMax => (Combine::FMax, Class::Float),
        GroupBitwiseAndKHR
        | GroupLogicalAndKHR
        | GroupNonUniformBitwiseAnd
        | GroupNonUniformLogicalAnd => (Combine::And, Class::Int),
        GroupBitwiseOrKHR
        | GroupLogicalOrKHR
        | GroupNonUniformBitwiseOr
        | GroupNonUniformLogicalOr => (Combine::Or, Class::Int),
        GroupBitwiseXorKHR
        | GroupLogicalXorKHR
        | GroupNonUniformBitwiseXor
        | GroupNonUniformLogicalXor => (Combine::Xor, Class::Int),
        _ => return None,
    })
}

/// Applies `function` to each component, converted to a type that back ends can exchange between
/// work-items: a float, or an integer of 8, 16, 32 or 64 bits.
pub(super) fn exchanged<'m>(
    value: Expr<'m>,
    signed: bool,
    mut function: impl FnMut(Expr<'m>) -> Expr<'m>,
) -> Result<Expr<'m>> {
    let width = value.width();
    if width > 64 {
        return Err(unsupported!("group operations on integers of more than 64 bits"));
    }
    if value.is_float() {
        return Ok(value.each(|part, _| function(part)));
    }
    let wide = value.bits().resize(width.next_power_of_two().max(8), signed);
    let result = wide.each(|part, _| function(part)).resize(width, false);
    Ok(value.with(coerce(value.builder(), result.value, value.ty())?))
}

impl<'m> Step<'_, 'm> {
    pub(super) fn group_operation(&self) -> Result<Outcome<'m>> {
        let name = self.instruction.name();
        if name.starts_with("Subgroup") {
            return self.sub_group_operation();
        }
        if !name.starts_with("Group") && self.op != Op::UntypedGroupAsyncCopyKHR {
            return Ok(Outcome::Unhandled);
        }
        let in_sub_group = match self.known(0)?.and_then(Scope::from_u32) {
            Some(Scope::Subgroup) => true,
            Some(Scope::Workgroup) => false,
            _ => {
                return Err(unsupported!("a group that is not a constant work-group or sub-group"));
            }
        };
        let rest = self.skip(1);
        match combination(self.op) {
            Some((combine, class)) => {
                rest.collective(combine, class, in_sub_group).map(Outcome::from)
            }
            None if matches!(self.op, Op::GroupAsyncCopy | Op::UntypedGroupAsyncCopyKHR) => {
                rest.async_copy(in_sub_group)
            }
            None if self.op == Op::GroupWaitEvents => {
                self.intrinsic(
                    if in_sub_group { Intrinsic::SubGroupBarrier } else { Intrinsic::Barrier },
                    &[],
                );
                Ok(Outcome::Done)
            }
            None if in_sub_group => rest.sub_group_operation(),
            None => rest.work_group_operation(),
        }
    }

    /// The span that the first operand names; `None` is a reduction over clusters.
    fn span(&self) -> Result<Option<Span>> {
        match GroupOperation::from_u32(self.instruction.word(0)?) {
            Some(GroupOperation::Reduce) => Ok(Some(Span::Reduce)),
            Some(GroupOperation::InclusiveScan) => Ok(Some(Span::Inclusive)),
            Some(GroupOperation::ExclusiveScan) => Ok(Some(Span::Exclusive)),
            Some(GroupOperation::ClusteredReduce) => Ok(None),
            _ => Err(unsupported!("partitioned group operations")),
        }
    }

    fn collective(&self, combine: Combine, class: Class, in_sub_group: bool) -> Result<Expr<'m>> {
        let value = self.like_result(1, class)?;
        let signed = matches!(combine, Combine::SMin | Combine::SMax);
        let result = match (self.span()?, in_sub_group) {
            (Some(span), true) => exchanged(value, signed, |x| {
                self.intrinsic(Intrinsic::Collective(span, combine), &[x])
            }),
            (Some(span), false) => {
                exchanged(value, signed, |x| self.work_group_collective(span, combine, x))
            }
            (None, true) => {
                let size = self.cluster_size(2)?;
                exchanged(value, signed, |x| self.clustered(combine, x, size))
            }
            (None, false) => Err(invalid!("only a sub-group has clusters")),
        }?;
        // The scan's identity is -0, but an empty sum must be +0.
        let starts_empty = self.span()? == Some(Span::Exclusive) && combine == Combine::Add;
        Ok(if starts_empty && class == Class::Float { result + 0.0 } else { result })
    }

    fn cluster_size(&self, index: usize) -> Result<i64> {
        let size = self.known(index)?.filter(|size| size.is_power_of_two());
        Ok(size
            .ok_or_else(|| invalid!("a cluster's size is not a constant power of two"))?
            .min(MAX_LANES)
            .into())
    }

    /// Reduces within clusters. A butterfly would be shorter, but would lose values that pass
    /// through inactive lanes.
    fn clustered(&self, combine: Combine, value: Expr<'m>, size: i64) -> Expr<'m> {
        let (first, active) = (self.lane() & -size, self.active_lanes());
        (0..size).fold(value.with(combine.identity(value.ty())), |total, index| {
            let other = self.intrinsic(Intrinsic::Shuffle, &[value, first + index]);
            let combined = total.with(combine.apply(self.builder, total.value, other.value));
            has_bit(active, first + index).select(combined, total)
        })
    }

    fn ballot(&self, condition: Expr<'m>) -> Expr<'m> {
        self.intrinsic(Intrinsic::Ballot, &[condition])
    }

    fn active_lanes(&self) -> Expr<'m> {
        self.ballot(self.expr(self.module.bool(true)))
    }

    fn first_active_lane(&self) -> Expr<'m> {
        self.active_lanes().call_total("llvm.cttz").resize(32, false)
    }

    /// The value of the operand `index` in the work-item `lane`.
    fn shuffled(&self, index: usize, lane: Expr<'m>) -> Result<Expr<'m>> {
        exchanged(self.numbers(index, Class::Scalar)?, false, |x| {
            self.intrinsic(Intrinsic::Shuffle, &[x, lane])
        })
    }

    /// The bits of a ballot that stand for lanes.
    fn ballot_bits(&self, index: usize) -> Result<Expr<'m>> {
        let words = self.like(index, self.module.int(32).vector(4))?.parts();
        Ok((words[0].resize(64, false) | words[1].resize(64, false) << 32) & self.whole_sub_group())
    }

    /// The operands are those after the scope, if the instruction has one.
    fn sub_group_operation(&self) -> Result<Outcome<'m>> {
        use Op::*;
        let (condition, lane) = (|| self.scalar(0, Class::Bool), || self.lane());
        let word = |index| self.unsigned(index, 32);
        let count =
            |value: Expr<'m>| Class::Int.check(self.result).map(|ty| value.resize(ty.bits(), true));
        Ok(Outcome::from(match self.op {
            GroupAll | GroupNonUniformAll | SubgroupAllKHR => self.ballot(!condition()?).equals(0),
            GroupAny | GroupNonUniformAny | SubgroupAnyKHR => self.ballot(condition()?).differs(0),
            GroupNonUniformAllEqual | SubgroupAllEqualKHR => {
                let differs = self
                    .numbers(0, Class::Scalar)?
                    .differs(self.shuffled(0, self.first_active_lane())?);
                self.ballot(differs.fold(|a, b| a | b)).equals(0)
            }
            GroupNonUniformElect => lane().equals(self.first_active_lane()),
            GroupNonUniformBroadcastFirst | SubgroupFirstInvocationKHR => {
                self.shuffled(0, self.first_active_lane())?
            }
            GroupBroadcast
            | GroupNonUniformBroadcast
            | GroupNonUniformShuffle
            | SubgroupShuffleINTEL
            | SubgroupReadInvocationKHR => {
                self.shuffled(0, self.numbers(1, Class::Int)?.parts()[0].resize(32, false))?
            }
            GroupNonUniformShuffleXor | SubgroupShuffleXorINTEL => {
                self.shuffled(0, lane() ^ word(1)?)?
            }
            GroupNonUniformShuffleUp => self.shuffled(0, lane() - word(1)?)?,
            GroupNonUniformShuffleDown => self.shuffled(0, lane() + word(1)?)?,
            GroupNonUniformRotateKHR => {
                let within = if self.instruction.operands.len() > 2 {
                    self.cluster_size(2)? - 1
                } else {
                    -1
                };
                self.shuffled(0, lane() & !within | (lane() + word(1)?) & within)?
            }
            GroupNonUniformQuadBroadcast => self.shuffled(0, lane() & !3 | word(1)? & 3)?,
            GroupNonUniformQuadSwap => self.shuffled(0, lane() ^ (word(1)? + 1))?,
            // The two operands are neighbouring windows of one sequence.
            SubgroupShuffleDownINTEL | SubgroupShuffleUpINTEL => {
                let (size, up) = (self.full_sub_group_size(), self.op == SubgroupShuffleUpINTEL);
                let place = if up { lane() + size - word(2)? } else { lane() + word(2)? };
                let (first, second) = (self.shuffled(0, place)?, self.shuffled(1, place)?);
                place
                    .lt(size)
                    .select(first, first.with(coerce(self.builder, second.value, first.ty())?))
            }
            GroupNonUniformBallot | SubgroupBallotKHR => {
                self.ballot_vector(self.ballot(condition()?))
            }
            GroupNonUniformInverseBallot => has_bit(self.ballot_bits(0)?, lane()),
            GroupNonUniformBallotBitExtract => has_bit(self.ballot_bits(0)?, word(1)?),
            GroupNonUniformBallotBitCount => {
                let bits = self.ballot_bits(1)?;
                let own = bits.like(1) << lane().resize(64, false);
                let counted = match self.span()? {
                    Some(Span::Inclusive) => bits & ((own << 1) - 1),
                    Some(Span::Exclusive) => bits & (own - 1),
                    _ => bits,
                };
                count(counted.call("llvm.ctpop", &[]))?
            }
            GroupNonUniformBallotFindLSB => count(self.ballot_bits(0)?.call_total("llvm.cttz"))?,
            GroupNonUniformBallotFindMSB => {
                count(-self.ballot_bits(0)?.call_total("llvm.ctlz") + 63)?
            }
            SubgroupBlockReadINTEL => {
                let (base, ty) = (self.pointer(0)?, Class::Scalar.check(self.result)?);
                self.expr(ty.zero()).each(|part, index| {
                    part.with(Access::default().load(
                        self.builder,
                        part.ty(),
                        self.block_element(base, part, index),
                    ))
                })
            }
            SubgroupBlockWriteINTEL => {
                let base = self.pointer(0)?;
                for (index, part) in self.numbers(1, Class::Scalar)?.parts().into_iter().enumerate()
                {
                    Access::default().store(
                        self.builder,
                        part.value,
                        self.block_element(base, part, index),
                    );
                }
                return Ok(Outcome::Done);
            }
            _ => return Ok(Outcome::Unhandled),
        }))
    }

    /// Each component of a block is a run with one element for each lane.
    fn block_element(&self, base: Value<'m>, like: Expr<'m>, component: usize) -> Value<'m> {
        let index = self.full_sub_group_size().resize(64, false) * component as i64
            + self.lane().resize(64, false);
        self.builder.gep(like.ty(), base, &[index.value], true)
    }
}

fn has_bit<'m>(bits: Expr<'m>, lane: Expr<'m>) -> Expr<'m> {
    (bits >> (lane.resize(64, false) & 63) & 1).differs(0)
}
