//! The floating-point semantics that follow from a kernel's modes, its build flags and an
//! instruction's decorations.

use plinth_llvm::FastMath;
use plinth_spirv::spirv::{FPFastMathMode, FPRoundingMode as Rounding, Op};
use plinth_spirv::{FloatMode, unsupported};

use super::Result;
use super::step::Step;
use crate::passes::subnormals;
use plinth_llvm::expression::Expr;

impl<'m> Step<'_, 'm> {
    fn float_mode(&self) -> FloatMode {
        let scalar = self.result.scalar();
        if scalar.is_float() { self.kernel.floats.of(scalar.bits()) } else { FloatMode::default() }
    }

    /// The fast-math flags that the kernel, its build flags and this instruction allow.
    pub fn fast_math(&self) -> FastMath {
        use FPFastMathMode as Mode;
        let (kernel, decorations) = (self.float_mode(), self.decorations());
        // `FPFastMathDefault` overrides the build flags.
        let is_stated = kernel.fast_math.is_some();
        let flags = if is_stated { Default::default() } else { self.spirv.flags.fast_math };
        let mode = decorations.fast_math.or(kernel.fast_math).unwrap_or(Mode::NONE);
        let asks = |bit| mode.intersects(bit | Mode::FAST);
        let finite = flags.finite && !kernel.keeps_special_values;
        let unsigned_zeros = flags.no_signed_zeros && !kernel.keeps_special_values;
        let contracts = flags.algebraic || !is_stated && !self.kernel.floats.contraction_off;
        let rewrites = !decorations.no_contraction && decorations.max_error.is_none();
        [
            (FastMath::NO_NANS, finite || asks(Mode::NOT_NAN)),
            (FastMath::NO_INFINITIES, finite || asks(Mode::NOT_INF)),
            (FastMath::NO_SIGNED_ZEROS, unsigned_zeros || asks(Mode::NSZ)),
            (FastMath::RECIPROCAL, rewrites && (flags.algebraic || asks(Mode::ALLOW_RECIP))),
            (FastMath::REASSOCIATE, rewrites && (flags.algebraic || asks(Mode::ALLOW_REASSOC))),
            (FastMath::APPROXIMATE, rewrites && (flags.algebraic || asks(Mode::FAST))),
            (FastMath::CONTRACT, rewrites && (contracts || asks(Mode::ALLOW_CONTRACT))),
        ]
        .into_iter()
        .fold(FastMath::NONE, |all, (flag, allowed)| if allowed { all | flag } else { all })
    }

    /// The rounding mode of a floating-point result, or `None` for round-to-nearest.
    pub fn directed_rounding(&self) -> Option<Rounding> {
        let rounding = self.decorations().rounding.or(self.float_mode().rounding);
        rounding.filter(|&mode| mode != Rounding::RTE && self.result.scalar().is_float())
    }

    /// Refuses directed rounding for atomic and group arithmetic, which always rounds to nearest.
    pub fn check_rounding(&self) -> Result<()> {
        use Op::*;
        let always_nearest = matches!(
            self.op,
            AtomicFAddEXT | GroupFAdd | GroupFMulKHR | GroupNonUniformFAdd | GroupNonUniformFMul
        );
        match self.directed_rounding() {
            Some(mode) if always_nearest => {
                Err(unsupported!("this instruction rounded by {mode:?}"))
            }
            _ => Ok(()),
        }
    }

    /// `x`, or zero if it is subnormal and the kernel flushes those.
    pub fn flushed(&self, x: Expr<'m>) -> Expr<'m> {
        if self.kernel.floats.flushes(x.width()) { subnormals::flush(x) } else { x }
    }

    /// Flushes a result that was constant-folded. A later pass flushes instructions, but would not
    /// see this one.
    pub fn flushed_if_constant(&self, x: Expr<'m>) -> Expr<'m> {
        if x.value.is_constant() { self.flushed(x) } else { x }
    }
}
