//! The work-group and sub-group functions, Intel's included.

use rspirv::spirv::{Capability, GroupOperation, Op, Scope};

use super::{Body, Call, Outcome, row};
use crate::error::{Result, unsupported};
use crate::writer::opaque::is_opaque;

const SPANS: [(&str, GroupOperation); 4] = [
    ("reduce_", GroupOperation::Reduce),
    ("scan_inclusive_", GroupOperation::InclusiveScan),
    ("scan_exclusive_", GroupOperation::ExclusiveScan),
    ("clustered_reduce_", GroupOperation::ClusteredReduce),
];

/// The collectives that a whole group reaches, for signed integers, unsigned ones and floats.
const UNIFORM: [(&str, [Op; 3]); 3] = [
    ("add", [Op::GroupIAdd, Op::GroupIAdd, Op::GroupFAdd]),
    ("min", [Op::GroupSMin, Op::GroupUMin, Op::GroupFMin]),
    ("max", [Op::GroupSMax, Op::GroupUMax, Op::GroupFMax]),
];

/// Those of the active lanes.
const NON_UNIFORM: [(&str, [Op; 3]); 10] = [
    ("add", [Op::GroupNonUniformIAdd, Op::GroupNonUniformIAdd, Op::GroupNonUniformFAdd]),
    ("mul", [Op::GroupNonUniformIMul, Op::GroupNonUniformIMul, Op::GroupNonUniformFMul]),
    ("min", [Op::GroupNonUniformSMin, Op::GroupNonUniformUMin, Op::GroupNonUniformFMin]),
    ("max", [Op::GroupNonUniformSMax, Op::GroupNonUniformUMax, Op::GroupNonUniformFMax]),
    ("and", [Op::GroupNonUniformBitwiseAnd; 3]),
    ("or", [Op::GroupNonUniformBitwiseOr; 3]),
    ("xor", [Op::GroupNonUniformBitwiseXor; 3]),
    ("logical_and", [Op::GroupNonUniformLogicalAnd; 3]),
    ("logical_or", [Op::GroupNonUniformLogicalOr; 3]),
    ("logical_xor", [Op::GroupNonUniformLogicalXor; 3]),
];

/// How a function's arguments and result differ from its instruction's, which start with a scope.
#[derive(Clone, Copy)]
enum Form {
    Plain,
    /// The result is a bool.
    Test,
    /// So is the argument.
    Vote,
    /// Only the argument is.
    Ballot,
    Count(GroupOperation),
}

const OTHERS: [(&str, (Op, Form)); 23] = [
    ("all", (Op::GroupAll, Form::Vote)),
    ("any", (Op::GroupAny, Form::Vote)),
    ("broadcast", (Op::GroupBroadcast, Form::Plain)),
    ("elect", (Op::GroupNonUniformElect, Form::Test)),
    ("non_uniform_all", (Op::GroupNonUniformAll, Form::Vote)),
    ("non_uniform_any", (Op::GroupNonUniformAny, Form::Vote)),
    ("non_uniform_all_equal", (Op::GroupNonUniformAllEqual, Form::Test)),
    // In SPIR-V 1.4, the lane of `OpGroupNonUniformBroadcast` must be a constant.
    ("non_uniform_broadcast", (Op::GroupNonUniformShuffle, Form::Plain)),
    ("broadcast_first", (Op::GroupNonUniformBroadcastFirst, Form::Plain)),
    ("ballot", (Op::GroupNonUniformBallot, Form::Ballot)),
    ("inverse_ballot", (Op::GroupNonUniformInverseBallot, Form::Test)),
    ("ballot_bit_extract", (Op::GroupNonUniformBallotBitExtract, Form::Test)),
    ("ballot_bit_count", count(GroupOperation::Reduce)),
    ("ballot_inclusive_scan", count(GroupOperation::InclusiveScan)),
    ("ballot_exclusive_scan", count(GroupOperation::ExclusiveScan)),
    ("ballot_find_lsb", (Op::GroupNonUniformBallotFindLSB, Form::Plain)),
    ("ballot_find_msb", (Op::GroupNonUniformBallotFindMSB, Form::Plain)),
    ("shuffle", (Op::GroupNonUniformShuffle, Form::Plain)),
    ("shuffle_xor", (Op::GroupNonUniformShuffleXor, Form::Plain)),
    ("shuffle_up", (Op::GroupNonUniformShuffleUp, Form::Plain)),
    ("shuffle_down", (Op::GroupNonUniformShuffleDown, Form::Plain)),
    ("rotate", (Op::GroupNonUniformRotateKHR, Form::Plain)),
    ("clustered_rotate", (Op::GroupNonUniformRotateKHR, Form::Plain)),
];

const fn count(span: GroupOperation) -> (Op, Form) {
    (Op::GroupNonUniformBallotBitCount, Form::Count(span))
}

const INTEL_SHUFFLES: [(&str, Op); 4] = [
    ("shuffle", Op::SubgroupShuffleINTEL),
    ("shuffle_xor", Op::SubgroupShuffleXorINTEL),
    ("shuffle_up", Op::SubgroupShuffleUpINTEL),
    ("shuffle_down", Op::SubgroupShuffleDownINTEL),
];

impl<'m> Body<'_, 'm> {
    pub(super) fn group_function(&self, call: &Call<'_, 'm>) -> Result<Outcome> {
        match call.name.split_once("_group_") {
            Some(("work", name)) => self.group_operation(call, Scope::Workgroup, name),
            Some(("sub", name)) => self.group_operation(call, Scope::Subgroup, name),
            Some(("intel_sub", name)) => self.intel_operation(call, name),
            _ => Ok(Outcome::Unknown),
        }
    }

    fn intel_operation(&self, call: &Call<'_, 'm>, name: &str) -> Result<Outcome> {
        if let Some(op) = row(&INTEL_SHUFFLES, name) {
            return self.result_of(call, op, &self.whole_arguments(call)?);
        }
        let is_on_image = is_opaque(call.argument(0)?.ty());
        if name.starts_with("block_read") && is_on_image {
            return self.result_of(
                call,
                Op::SubgroupImageBlockReadINTEL,
                &self.whole_arguments(call)?,
            );
        }
        if name.starts_with("block_write") && is_on_image {
            self.out.require(Capability::SubgroupImageBlockIOINTEL);
            self.code.emit(Op::SubgroupImageBlockWriteINTEL, &self.whole_arguments(call)?);
            return Ok(Outcome::Done);
        }
        if name.starts_with("block_read") {
            let address = self.address_argument(call, 0, self.word_type(call.result)?)?;
            return self.result_of(call, Op::SubgroupBlockReadINTEL, &[address]);
        }
        if name.starts_with("block_write") {
            let address =
                self.address_argument(call, 0, self.word_type(call.argument(1)?.ty())?)?;
            self.out.require(Capability::SubgroupBufferBlockIOINTEL);
            self.code.emit(Op::SubgroupBlockWriteINTEL, &[address, self.whole_argument(call, 1)?]);
            return Ok(Outcome::Done);
        }
        self.group_operation(call, Scope::Subgroup, name)
    }

    fn group_operation(&self, call: &Call<'_, 'm>, group: Scope, name: &str) -> Result<Outcome> {
        if name.starts_with("clustered_") {
            let size = call.arguments.last().and_then(|it| it.as_u64());
            if !size.is_some_and(u64::is_power_of_two) {
                return Err(unsupported!("a cluster size that is not a constant power of two"));
            }
        }
        let Some((op, form)) = row(&OTHERS, name) else {
            return self.collective(call, group, name);
        };
        let mut operands = vec![self.scope(group)];
        match form {
            Form::Vote | Form::Ballot => operands.push(self.predicate(call, 0)?.id),
            Form::Count(span) => operands.extend([span as u32, self.whole_argument(call, 0)?]),
            // A local id of two or three dimensions is a vector.
            _ if op == Op::GroupBroadcast && call.arguments.len() > 2 => {
                let id = call.arguments[1..].iter().map(|&it| self.word(it));
                let id = self.join_vector(&id.collect::<Result<Vec<_>>>()?);
                operands.extend([self.whole_argument(call, 0)?, id.id]);
            }
            Form::Plain | Form::Test => operands.extend(self.whole_arguments(call)?),
        }
        match form {
            Form::Test | Form::Vote => {
                Ok(self.as_int(self.instruction(op, self.out.bool(), &operands)))
            }
            _ => self.result_of(call, op, &operands),
        }
    }

    fn collective(&self, call: &Call<'_, 'm>, group: Scope, name: &str) -> Result<Outcome> {
        let is_uniform = !name.starts_with("non_uniform_") && !name.starts_with("clustered_");
        let table = if is_uniform { &UNIFORM[..] } else { &NON_UNIFORM };
        let found = SPANS.iter().find_map(|&(prefix, span)| {
            Some((span, row(table, name.trim_start_matches("non_uniform_").strip_prefix(prefix)?)?))
        });
        let Some((span, ops)) = found else { return Ok(Outcome::Unknown) };
        self.out.require(match span {
            _ if is_uniform => Capability::Groups,
            GroupOperation::ClusteredReduce => Capability::GroupNonUniformClustered,
            _ => Capability::GroupNonUniformArithmetic,
        });
        let op = call.element()?.kind.pick(ops);
        let mut operands = vec![self.scope(group), span as u32];
        operands.extend(self.whole_arguments(call)?);
        if !name.contains("logical_") {
            return self.result_of(call, op, &operands);
        }
        operands[2] = self.predicate(call, 0)?.id;
        Ok(self.as_int(self.instruction(op, self.out.bool(), &operands)))
    }
}
