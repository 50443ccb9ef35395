//! Transfer functions: the shape of an instruction's result, given the shapes of its operands.
//!
//! Each shape is returned with the [`Rule`] by which the widener computes the value, so analysis
//! and code generation cannot disagree.

use plinth_llvm::{IntPredicate, Module, Opcode, Value};

use super::{Affine, Lanes, Shape, gep_terms};

/// How the widener computes an instruction's result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// Once, from uniform operands.
    Scalar,
    /// In every lane.
    Lanewise,
    /// Apply the instruction to the base and the stride separately. This works for a sum, a product
    /// with a uniform value, an address computation, a cast that keeps the bits, and a `select`
    /// with a uniform condition.
    Distribute,
    /// Compute the base by applying the instruction to the operands' first lanes.
    FirstLane(Check),
}

/// The run-time check that confirms that a [`Rule::FirstLane`] result is affine.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Check {
    /// No check beyond those of the operands.
    Inherited,
    /// The instruction is monotonic in the operand `moving`. It is then enough that the operand
    /// does not wrap between the first and last lanes, and that the last lane's result is `base +
    /// lane * stride`.
    Monotonic { moving: usize, signed: bool },
    /// For an extension: the last lane's result is `base + lane * stride`.
    Extension,
    /// No lane of the operand `moving` equals the other operand.
    Misses { moving: usize },
    /// For a bitwise operation: it preserves the bits in which the lanes of `moving` differ.
    KeepsLaneBits { moving: usize },
    /// For a `select`: its condition has this value.
    Picks(bool),
}

type Answer = Option<(Rule, Affine)>;

/// Whether an [extended](Affine::extended) index can be used as a signed 32-bit index with no
/// check. It can if the access stays within an allocation under 2 GiB and the lanes are close
/// together. Then the first lane's index also fits, even if that lane is inactive.
pub fn is_short_index(gep: Value<'_>, affine: Affine, scale: i64, lanes: Lanes) -> bool {
    let bounded = gep.is_in_bounds() && !lanes.huge_allocations && scale >= 2;
    bounded && affine.extended && affine.span(lanes.width, 30).is_some()
}

/// A pure instruction, with what is known of its operands.
pub(super) struct Operation<'a, 'm> {
    pub module: &'m Module,
    pub instruction: Value<'m>,
    pub lanes: Lanes,
    pub shape: &'a dyn Fn(Value<'m>) -> Shape,
}

fn sum(a: Affine, b: Affine, sign: i64) -> Affine {
    Affine {
        stride: a.stride.zip(b.stride).map(|(a, b)| a.wrapping_add(b.wrapping_mul(sign))),
        zeros: a.zeros.min(b.zeros),
        fits: a.fits && b.fits,
        extended: a.extended || b.extended,
        speculative: a.speculative || b.speculative,
    }
}

fn scaled(affine: Affine, factor: Option<i64>, zeros: u32) -> Affine {
    let stride = match affine.stride {
        Some(0) => Some(0),
        stride => stride.zip(factor).map(|(stride, factor)| stride.wrapping_mul(factor)),
    };
    Affine { stride, zeros: (affine.zeros + zeros).min(64), ..affine }
}

fn speculate(stride: i64, fits: bool, check: Check) -> Answer {
    Some((Rule::FirstLane(check), Affine { speculative: true, fits, ..Affine::exact(stride, 0) }))
}

fn certain(stride: i64, zeros: u32) -> Answer {
    Some((Rule::FirstLane(Check::Inherited), Affine::exact(stride, zeros)))
}

impl<'m> Operation<'_, 'm> {
    pub fn classify(&self) -> (Rule, Shape) {
        let ty = self.instruction.ty();
        if self.instruction.operands().all(|operand| (self.shape)(operand).is_uniform()) {
            return (Rule::Scalar, Shape::Uniform { zeros: self.uniform_zeros() });
        }
        let tracked = |value: Value<'_>| {
            value.ty().is_pointer() || value.ty().is_int() && value.ty().bits() <= 64
        };
        let all_tracked = self.instruction.operands().chain([self.instruction]).all(tracked);
        let Some((rule, mut affine)) = all_tracked.then(|| self.affine_result()).flatten() else {
            return (Rule::Lanewise, Shape::Varying);
        };
        if ty.bits() == 64 {
            affine.fits = true;
        } else if !affine.fits {
            let unused = 64 - ty.bits();
            affine.stride = affine.stride.map(|stride| stride << unused >> unused);
        }
        if affine.stride == Some(0) && affine.is_exact() {
            return (rule, Shape::Uniform { zeros: affine.zeros });
        }
        (rule, Shape::Affine(affine))
    }

    fn affine(&self, operand: usize) -> Option<Affine> {
        (self.shape)(self.instruction.operand(operand)).affine()
    }

    fn uniform_zeros(&self) -> u32 {
        let zeros = |operand| self.affine(operand).map_or(0, |affine| affine.zeros);
        let known = match self.instruction.opcode() {
            Some(Opcode::Add | Opcode::Sub | Opcode::Or | Opcode::Xor) => zeros(0).min(zeros(1)),
            Some(Opcode::Mul) => zeros(0) + zeros(1),
            Some(Opcode::And) => zeros(0).max(zeros(1)),
            Some(Opcode::Shl) => {
                zeros(0) + self.instruction.operand(1).as_u64().unwrap_or(0).min(64) as u32
            }
            Some(Opcode::ZExt | Opcode::SExt | Opcode::Trunc) => zeros(0),
            Some(Opcode::Select) => zeros(1).min(zeros(2)),
            _ => 0,
        };
        known.min(64)
    }

    /// For a binary instruction with a uniform operand: the other operand's position and affine
    /// form, and the uniform operand.
    fn moving(&self) -> Option<(usize, Affine, Value<'m>)> {
        let fixed =
            (0..2).rfind(|&index| (self.shape)(self.instruction.operand(index)).is_uniform())?;
        Some((1 - fixed, self.affine(1 - fixed)?, self.instruction.operand(fixed)))
    }

    fn bits(&self) -> u32 {
        self.instruction.operand(0).ty().bits()
    }

    fn span(&self, affine: Affine) -> Option<i64> {
        affine.span(self.lanes.width, self.bits())
    }

    fn lane_bits(&self, affine: Affine) -> Option<u32> {
        affine.lane_bits(self.lanes.width, self.bits())
    }

    fn affine_result(&self) -> Answer {
        use Opcode::*;
        let instruction = self.instruction;
        let distributes = |affine: Affine, fits| {
            Some((Rule::Distribute, Affine { fits: affine.fits && fits, ..affine }))
        };
        let nsw = instruction.never_wraps(true);
        let special = match instruction.opcode()? {
            Add => distributes(sum(self.affine(0)?, self.affine(1)?, 1), nsw),
            Or if instruction.is_disjoint() => {
                distributes(sum(self.affine(0)?, self.affine(1)?, 1), true)
            }
            Sub => distributes(sum(self.affine(0)?, self.affine(1)?, -1), nsw),
            Xor if instruction.operand(1).as_i64() == Some(-1) => {
                distributes(sum(Affine::exact(0, 0), self.affine(0)?, -1), true)
            }
            Mul => self.moving().and_then(|(_, affine, factor)| {
                let zeros = (self.shape)(factor).affine()?.zeros;
                distributes(scaled(affine, factor.as_i64(), zeros), nsw)
            }),
            Shl => self.moving().filter(|moving| moving.0 == 0).and_then(|(_, affine, amount)| {
                let amount = amount.as_u64().map(|amount| amount.min(63) as u32);
                distributes(
                    scaled(affine, amount.map(|amount| 1 << amount), amount.unwrap_or(0)),
                    nsw,
                )
            }),
            Gep => return self.address(),
            Trunc => {
                let affine = self.affine(0)?;
                let extended = affine.extended && instruction.ty().bits() > 32;
                distributes(Affine { extended, ..affine }, nsw && !affine.extended)
            }
            PtrToInt | IntToPtr | AddrSpaceCast if self.bits() == instruction.ty().bits() => {
                distributes(Affine { zeros: 0, ..self.affine(0)? }, true)
            }
            Freeze => distributes(self.affine(0)?, false),
            SExt | ZExt => self.extension(),
            Select => return self.selection(),
            And | Or | Xor => self.bitwise(),
            LShr | AShr => self.shift(),
            UDiv | SDiv | URem | SRem => self.division(),
            ICmp => self.comparison(),
            Call => return self.clamp(),
            _ => return None,
        };
        // For any operation, operands of stride 0 give a result of stride 0.
        let has_zero_stride =
            |operand| (self.shape)(operand).affine().is_some_and(|affine| affine.stride == Some(0));
        match special {
            Some((Rule::Distribute, _)) => special,
            _ if instruction.operands().all(has_zero_stride) => {
                speculate(0, true, Check::Inherited)
            }
            _ => special,
        }
    }

    fn address(&self) -> Answer {
        let mut total = self.affine(0)?;
        for (index, scale) in gep_terms(self.module, self.instruction).1 {
            let mut affine = (self.shape)(index).affine().filter(|affine| affine.fits)?;
            affine.extended &= !is_short_index(self.instruction, affine, scale, self.lanes);
            total = sum(total, scaled(affine, Some(scale), 0), 1);
        }
        Some((Rule::Distribute, Affine { zeros: 0, ..total }))
    }

    /// The shape of a value that is affine, except that lanes after a wrap are off by a multiple of
    /// 2^`period`.
    fn wrapping(&self, affine: Affine, period: u32) -> Affine {
        let benign = period >= 32 && !self.lanes.huge_allocations;
        Affine {
            extended: benign,
            speculative: affine.speculative || affine.extended || !benign,
            fits: true,
            ..affine
        }
    }

    fn extension(&self) -> Answer {
        let affine = self.affine(0)?;
        let signed = self.instruction.is(Opcode::SExt) || self.instruction.is_non_negative();
        if signed && affine.fits {
            return Some((Rule::Distribute, affine));
        }
        if self.lane_bits(affine).is_some() {
            return certain(affine.stride?, affine.zeros);
        }
        let sane = self.bits() <= 32 && (self.span(affine).is_some() || affine.stride.is_none());
        sane.then_some((Rule::FirstLane(Check::Extension), self.wrapping(affine, self.bits())))
    }

    fn selection(&self) -> Answer {
        let [condition, yes, no] =
            [0, 1, 2].map(|index| (self.shape)(self.instruction.operand(index)));
        if condition.is_uniform() {
            return Some((Rule::Distribute, yes.either(no).affine()?));
        }
        condition.affine().filter(|affine| affine.stride == Some(0))?;
        let (yes, no) = (yes.affine()?, no.affine()?);
        if yes.stride == no.stride {
            return speculate(yes.stride?, yes.stride == Some(0), Check::Inherited);
        }
        // When selecting between an index and a constant border value, speculate on the index.
        let picks = no.stride == Some(0);
        speculate(if picks { yes.stride } else { no.stride }?, false, Check::Picks(picks))
    }

    fn bitwise(&self) -> Answer {
        let (moving, affine, mask) = self.moving()?;
        let (span, stride) = (self.span(affine)?, affine.stride?);
        let is_and = self.instruction.is(Opcode::And);
        let Some(mask) = mask.as_i64() else {
            return speculate(stride, false, Check::KeepsLaneBits { moving });
        };
        let kept = if is_and { mask.trailing_ones() } else { mask.trailing_zeros() };
        let always_zero = (1 << affine.zeros.min(stride.trailing_zeros()).min(16)) - 1;
        match self.lane_bits(affine) {
            Some(needed) if kept >= needed => certain(stride, affine.zeros.min(kept)),
            Some(needed) if is_and && mask.trailing_zeros() >= needed => {
                certain(0, mask.trailing_zeros())
            }
            // `instcombine` writes `zext(trunc x)` as this mask, less the bits that it knows are 0.
            _ if is_and && mask | always_zero == 0xffff_ffff && moving == 0 => {
                Some((Rule::FirstLane(Check::Extension), self.wrapping(affine, 32)))
            }
            _ if kept >= 62 || span.abs() < 1 << kept => {
                speculate(stride, false, Check::KeepsLaneBits { moving })
            }
            _ => None,
        }
    }

    fn shift(&self) -> Answer {
        let (0, affine, amount) = self.moving()? else { return None };
        let signed = self.instruction.is(Opcode::AShr);
        let monotonic = Check::Monotonic { moving: 0, signed };
        let Some(amount) = amount.as_u64().map(|amount| amount.min(63) as u32) else {
            return self.span(affine).and_then(|_| speculate(0, true, monotonic));
        };
        let stride = affine.stride?;
        if self.lane_bits(affine).is_some_and(|needed| needed <= amount) {
            return certain(0, affine.zeros.saturating_sub(amount));
        }
        if stride.trailing_zeros() >= amount && amount > 0 {
            // The shift drops no bit in which lanes differ. `instcombine` writes `sext(trunc x)` as
            // two shifts, and this is the second.
            let zeros = affine.zeros.saturating_sub(amount);
            let (period, narrow) = (
                self.bits().checked_sub(amount)?,
                Affine { stride: Some(stride >> amount), zeros, ..affine },
            );
            if narrow.lane_bits(self.lanes.width, period.max(1)).is_some() {
                return certain(stride >> amount, zeros);
            }
            narrow.span(self.lanes.width, period.max(1))?;
            return Some((Rule::FirstLane(Check::Extension), self.wrapping(narrow, period)));
        }
        (self.span(affine)?.unsigned_abs() < 1 << amount).then(|| speculate(0, true, monotonic))?
    }

    fn division(&self) -> Answer {
        let (0, affine, divisor) = self.moving()? else { return None };
        let span = self.span(affine)?;
        if divisor.as_u64().is_some_and(|divisor| divisor <= span.unsigned_abs()) {
            return None;
        }
        let opcode = self.instruction.opcode()?;
        let signed = matches!(opcode, Opcode::SDiv | Opcode::SRem);
        let check = Check::Monotonic { moving: 0, signed };
        match opcode {
            Opcode::UDiv | Opcode::SDiv => speculate(0, true, check),
            _ => speculate(affine.stride?, signed, check),
        }
    }

    fn comparison(&self) -> Answer {
        use IntPredicate::*;
        let (moving, affine, bound) = self.moving()?;
        self.span(affine).filter(|_| bound.ty().is_int())?;
        let predicate = self.instruction.int_predicate()?;
        if matches!(predicate, Eq | Ne) {
            return speculate(0, true, Check::Misses { moving });
        }
        // The result can change only at a multiple of 2^zeros, and an aligned vector never spans
        // one.
        let zeros = match (predicate, moving) {
            (Ult | Slt | Uge | Sge, 0) | (Ugt | Sgt | Ule | Sle, 1) => {
                (self.shape)(bound).affine()?.zeros
            }
            _ => bound.as_i64().map_or(0, i64::trailing_ones),
        };
        if self.lane_bits(affine).is_some_and(|needed| needed <= zeros) {
            return certain(0, 0);
        }
        speculate(0, true, Check::Monotonic { moving, signed: predicate.is_signed() })
    }

    fn clamp(&self) -> Answer {
        let name = self.instruction.callee()?.name();
        // These functions have a slope of at most 1. So if the first and last lanes fit the stride,
        // every lane between them does.
        let signed = match name.strip_prefix("llvm.")?.split('.').collect::<Vec<_>>()[..] {
            ["smin" | "smax" | "abs", _] | ["sadd" | "ssub", "sat", _] => true,
            ["umin" | "umax", _] | ["uadd" | "usub", "sat", _] => false,
            _ => return None,
        };
        let (moving, affine, _) = self.moving()?;
        self.span(affine).filter(|_| moving == 0 || !name.contains("sub"))?;
        speculate(affine.stride?, signed, Check::Monotonic { moving, signed })
    }
}
