//! Expands saturating float-to-integer conversions, which LLVM's x86 back end would scalarise.

use plinth_llvm::{Module, Value};

use plinth_llvm::expression::Expr;

/// Every such conversion in `module`, and whether its result is signed.
pub fn calls(module: &Module) -> Vec<(Value<'_>, bool)> {
    let declared =
        [("llvm.fptosi.sat.", true), ("llvm.fptoui.sat.", false)].map(|(name, signed)| {
            let functions = module.functions().filter(move |it| it.name().starts_with(name));
            functions.flat_map(Value::users).map(move |call| (call, signed))
        });
    declared.into_iter().flatten().collect()
}

pub fn run(module: &Module) {
    let builder = &module.builder();
    for (call, signed) in calls(module) {
        let x = Expr::new(builder.before(call), call.operand(0));
        module.replace(call, convert(x, call.ty().bits(), signed).value);
    }
}

/// The lower bound is exactly representable as a float, so one instruction clamps to it and also
/// handles NaN.
pub(crate) fn convert(x: Expr, bits: u32, signed: bool) -> Expr {
    let end = 2f64.powi(bits as i32 - i32::from(signed));
    let least = if signed { -end } else { 0.0 };
    let whole = x.gt(least).select(x, least).int(bits, signed);
    let clamped = whole.except(x.ge(end), whole.like(-1) >> i64::from(signed));
    if signed { clamped.except(x.is_nan(), 0) } else { clamped }
}
