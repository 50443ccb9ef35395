//! Offers each instruction to the handlers in turn, until one translates it.

use plinth_llvm::Value;
use plinth_spirv::module::{Definition, InstructionSet};
use plinth_spirv::spirv::Op;
use plinth_spirv::{invalid, unsupported};

use super::Result;
use super::step::{Outcome, Step};
use super::types::{Class, coerce};

type Handler<'s, 'm> = fn(&Step<'s, 'm>) -> Result<Outcome<'m>>;

impl<'s, 'm> Step<'s, 'm> {
    /// Translates an instruction that is neither a terminator nor a phi.
    pub fn translate(&self) -> Result<()> {
        self.check_rounding()?;
        let value = self.first_of(&[
            Self::memory,
            Self::access_chain,
            Self::arithmetic,
            Self::conversion,
            Self::composite_operation,
            Self::call,
            Self::extended,
            Self::atomic,
            Self::group_operation,
            Self::image_operation,
            Self::hint,
        ])?;
        let (Some(value), false) = (value, self.result.is_void()) else { return Ok(()) };
        if value.is_instruction() && value.name().is_empty() {
            value.named(self.spirv.name(self.instruction.result));
        }
        self.bind(self.instruction.result, value, self.instruction.result_type)
    }

    /// Translates the operation inside an `OpSpecConstantOp`.
    pub fn constant_operation(&self) -> Result<Option<Value<'m>>> {
        self.first_of(&[
            Self::access_chain,
            Self::arithmetic,
            Self::conversion,
            Self::composite_operation,
        ])
    }

    fn first_of(&self, handlers: &[Handler<'s, 'm>]) -> Result<Option<Value<'m>>> {
        for handler in handlers {
            return match handler(self)? {
                Outcome::Unhandled => continue,
                Outcome::Value(_) | Outcome::Done if self.result.is_void() => Ok(None),
                Outcome::Done => Ok(None),
                // LLVM folds operations such as division by zero to poison, but in OpenCL their
                // result is only unspecified.
                Outcome::Value(value) if value.is_undefined() => Ok(Some(self.result.zero())),
                Outcome::Value(value) if value.ty().is_pointer() && self.result.is_pointer() => {
                    Ok(Some(value))
                }
                Outcome::Value(value) => coerce(self.builder, value, self.result).map(Some),
            };
        }
        Err(unsupported!("the instruction Op{}", self.instruction.name()))
    }

    fn extended(&self) -> Result<Outcome<'m>> {
        if !matches!(self.op, Op::ExtInst | Op::ExtInstWithForwardRefsKHR) {
            return Ok(Outcome::Unhandled);
        }
        let [set, number] = self.instruction.words()?;
        match self.spirv.definition(set) {
            Some(Definition::InstructionSet(InstructionSet::OpenCl)) => {
                let op = plinth_spirv::spirv::OpenclStd100Op::from_u32(number);
                self.skip(2)
                    .opencl(op.ok_or_else(|| unsupported!("OpenCL.std instruction {number}"))?)
            }
            Some(Definition::InstructionSet(
                InstructionSet::Debug { .. } | InstructionSet::NonSemantic,
            )) => Ok(Outcome::Done),
            Some(Definition::InstructionSet(InstructionSet::Unknown(name))) => {
                Err(unsupported!("the instruction set `{name}`"))
            }
            _ => Err(invalid!("%{set} is not an instruction set")),
        }
    }

    /// Instructions that are only hints, and can be ignored.
    fn hint(&self) -> Result<Outcome<'m>> {
        use Op::*;
        Ok(match self.op {
            Nop
            | Line
            | NoLine
            | SelectionMerge
            | LoopControlINTEL
            | LifetimeStart
            | LifetimeStop
            | RestoreMemoryINTEL
            | AssumeTrueKHR
            | UntypedPrefetchKHR
            | SubgroupBlockPrefetchINTEL
            | ControlBarrierArriveINTEL
            | AliasDomainDeclINTEL
            | AliasScopeDeclINTEL
            | AliasScopeListDeclINTEL => Outcome::Done,
            // Only variable-length arrays would move the stack, and those are refused.
            SaveMemoryINTEL => self.sized_result()?.zero().into(),
            ExpectKHR | FPGARegALTERA => self.operand(0)?.into(),
            ArithmeticFenceEXT => self.like_result(0, Class::Float)?.freeze().into(),
            _ => Outcome::Unhandled,
        })
    }
}
