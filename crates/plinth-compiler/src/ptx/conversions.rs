//! Lowers saturating float-to-integer conversions to the hardware's conversions, which already
//! saturate.

use plinth_llvm::Module;

use super::nvvm;
use crate::passes::saturation;
use plinth_llvm::expression::Expr;

pub(super) fn lower(module: &Module) {
    let builder = &module.builder();
    for (call, signed) in saturation::calls(module) {
        let x = Expr::new(builder.before(call), call.operand(0));
        module.replace(call, x.each(|x, _| convert(x, call.ty().bits(), signed)).value);
    }
}

fn convert(x: Expr, bits: u32, signed: bool) -> Expr {
    let to = match bits {
        32 => "i",
        64 => "ll",
        _ => return saturation::convert(x, bits, signed),
    };
    let (from, sign) = (if x.width() == 32 { "f" } else { "d" }, if signed { "" } else { "u" });
    let whole = nvvm(x.builder(), &format!("{from}2{sign}{to}.rz"), &[x.value]);
    // If either type has 64 bits, the hardware converts a NaN to the top bit instead of zero.
    if (x.width(), bits) == (32, 32) { whole } else { whole.except(x.is_nan(), 0) }
}
