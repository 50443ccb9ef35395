//! The integer functions.

use plinth_spirv::spirv::OpenclStd100Op as Cl;

use crate::frontend::Result;
use crate::frontend::conversions::saturate_int;
use crate::frontend::step::{Outcome, Step};
use crate::frontend::types::Class;
use plinth_llvm::expression::Expr;

fn full_product<'m>(a: Expr<'m>, b: Expr<'m>, signed: bool) -> Expr<'m> {
    a.resize(2 * a.width(), signed) * b.resize(2 * a.width(), signed)
}

pub(in crate::frontend) fn multiply_high<'m>(a: Expr<'m>, b: Expr<'m>, signed: bool) -> Expr<'m> {
    (full_product(a, b, signed) >> i64::from(a.width())).resize(a.width(), false)
}

impl<'m> Step<'_, 'm> {
    pub(super) fn integers(&self, op: Cl) -> Result<Outcome<'m>> {
        use Cl::*;
        let signed = matches!(
            op,
            s_abs_diff
                | s_add_sat
                | s_sub_sat
                | s_hadd
                | s_rhadd
                | s_clamp
                | s_max
                | s_min
                | s_mul_hi
                | s_mad_hi
                | s_mad_sat
        );
        let either = |name: &str, a: Expr<'m>, b| {
            a.call(&format!("llvm.{}{name}", if signed { 's' } else { 'u' }), &[b])
        };
        // A shift by one is out of range for a bool.
        let half = |x: Expr<'m>| x.shift_right(i64::from(x.width() > 1), signed);
        let one = || self.like_result(0, Class::Int);
        let two = || self.all_like_result::<2>(Class::Int);
        let three = || self.all_like_result::<3>(Class::Int);
        Ok(Outcome::from(match op {
            s_abs => one()?.abs(),
            u_abs => one()?,
            clz => one()?.call_total("llvm.ctlz"),
            ctz => one()?.call_total("llvm.cttz"),
            popcount => one()?.call("llvm.ctpop", &[]),
            s_max | u_max => two().map(|[a, b]| either("max", a, b))?,
            s_min | u_min => two().map(|[a, b]| either("min", a, b))?,
            s_add_sat | u_add_sat => two().map(|[a, b]| either("add.sat", a, b))?,
            s_sub_sat | u_sub_sat => two().map(|[a, b]| either("sub.sat", a, b))?,
            s_abs_diff | u_abs_diff => {
                two().map(|[a, b]| either("max", a, b) - either("min", a, b))?
            }
            s_hadd | u_hadd => two().map(|[a, b]| (a & b) + half(a ^ b))?,
            s_rhadd | u_rhadd => two().map(|[a, b]| (a | b) - half(a ^ b))?,
            s_mul_hi | u_mul_hi => two().map(|[a, b]| multiply_high(a, b, signed))?,
            s_mul24 | u_mul24 => two().map(|[a, b]| a * b)?,
            rotate => two().map(|[a, count]| a.call("llvm.fshl", &[a, count]))?,
            s_clamp | u_clamp => {
                three().map(|[x, low, high]| either("min", either("max", x, low), high))?
            }
            s_mad_hi | u_mad_hi => three().map(|[a, b, c]| multiply_high(a, b, signed) + c)?,
            s_mad24 | u_mad24 => three().map(|[a, b, c]| a * b + c)?,
            s_mad_sat | u_mad_sat => {
                let [a, b, c] = three()?;
                let exact = full_product(a, b, signed) + c.resize(2 * a.width(), signed);
                saturate_int(exact, a.width(), [signed; 2])
            }
            s_upsample | u_upsample => {
                let [high, low] = self.all_alike(Class::Int)?;
                let width = high.width();
                high.resize(2 * width, false) << i64::from(width) | low.resize(2 * width, false)
            }
            _ => return Ok(Outcome::Unhandled),
        }))
    }
}
