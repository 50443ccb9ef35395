//! Maths, from NVIDIA's libdevice, whose errors are within OpenCL's bounds.

use plinth_llvm::{Builder, FastMath, Module, Opcode, Value};

use crate::Error;
use crate::intrinsic::{Intrinsic, Math};
use crate::passes::subnormals;
use plinth_llvm::expression::Expr;

const PREFIX: &str = "__nv_";

/// The functions that have a fast single-precision approximation of one or two instructions.
const COARSE: [Math; 8] = {
    use Math::*;
    [Sin, Cos, Tan, Exp, Exp10, Log, Log2, Log10]
};

/// Replaces the maths with calls into `libdevice`, and links in those functions.
pub(super) fn lower(module: &mut Module, libdevice: &[u8]) -> Result<(), Error> {
    call_library(module);
    let Some(needed) = module.functions().map(Value::name).find(|it| it.starts_with(PREFIX)) else {
        return Ok(());
    };
    if libdevice.is_empty() {
        let name = &needed[PREFIX.len()..];
        return Err(Error::Unsupported(format!("`{name}`: Plinth was built without libdevice")));
    }
    let own: Vec<_> =
        module.functions().filter(|it| !it.is_declaration()).map(Value::name).collect();
    module.link(libdevice)?;
    for function in module.functions().filter(|it| !it.is_declaration()) {
        if !own.contains(&function.name()) {
            function.make_internal();
        }
    }
    Ok(module.run_passes("globaldce", None)?)
}

/// Lets single precision treat subnormals as zero, which spares each approximate instruction the
/// scaling around it. CUDA's fast maths does the same.
pub(super) fn flush_subnormals(module: &mut Module) -> Result<(), Error> {
    subnormals::assume_flushed_floats(module);
    // libdevice reads the mode from a module flag.
    let flag = "!llvm.module.flags = !{!0}\n!0 = !{i32 4, !\"nvvm-reflect-ftz\", i32 1}";
    Ok(module.link(flag)?)
}

/// LLVM flushes `half` whenever it flushes `float`. Here the two have modes of their own.
pub(super) fn keep_subnormal_halves(ptx: &str) -> String {
    ptx.replace(".ftz.f16", ".f16").replace(".ftz.NaN.f16", ".NaN.f16")
}

fn call_library(module: &Module) {
    let builder = &module.builder();
    for (intrinsic, call) in Intrinsic::calls(module) {
        let Intrinsic::Math(function) = intrinsic else { continue };
        let is_relaxed = call.fast_math().contains(FastMath::APPROXIMATE) && call.ty().bits() == 32;
        if let (true, Math::Pow, &[x, y]) = (is_relaxed, function, &call.arguments()[..]) {
            let [x, y] = [x, y].map(|it| Expr::new(builder.before(call), it));
            module.replace(call, coarse_power(x, y).value);
            continue;
        }
        if let (Math::Hypot, 64, &[x, y]) = (function, call.ty().bits(), &call.arguments()[..]) {
            let [x, y] = [x, y].map(|it| Expr::new(builder.before(call), it));
            module.replace(call, hypotenuse(x, y).value);
            continue;
        }
        let coarse = is_relaxed && COARSE.contains(&function);
        let name = format!("{}{}", if coarse { "fast_" } else { "" }, function.name());
        module.replace(call, library(builder.before(call), &name, &call.arguments()));
    }
    for instruction in module.functions().flat_map(Value::instructions) {
        if let Some(operand) = reciprocal_root(instruction) {
            let result = Expr::new(builder.before(instruction), operand)
                .each(|x, _| x.with(library(builder, "rsqrt", &[x.value])));
            module.replace(instruction, result.value);
        }
    }
}

/// `hypot` of doubles. libdevice rounds the largest one up to infinity, however small the other side.
fn hypotenuse<'m>(x: Expr<'m>, y: Expr<'m>) -> Expr<'m> {
    let is_negligible =
        |side: Expr<'m>, other: Expr<'m>| side.abs().le(other.abs() * 2f64.powi(-27));
    x.with(library(x.builder(), "hypot", &[x.value, y.value]))
        .except(is_negligible(x, y), y.abs())
        .except(is_negligible(y, x), x.abs())
}

/// An approximate `pow`. libdevice's fast version is correct only for a positive `x`.
fn coarse_power<'m>(x: Expr<'m>, y: Expr<'m>) -> Expr<'m> {
    let magnitude = x.with(library(x.builder(), "fast_pow", &[x.abs().value, y.value]));
    let is_odd = (y * 0.5).floor().lt(y * 0.5);
    magnitude.except(is_odd, magnitude.copysign(x)).except(y.abs().le(0.0), 1.0)
}

fn library<'m>(builder: &Builder<'m>, name: &str, arguments: &[Value<'m>]) -> Value<'m> {
    let ty = arguments[0].ty();
    let name = format!("{PREFIX}{name}{}", if ty.bits() == 32 { "f" } else { "" });
    builder.call(builder.module.declare(&name, ty.function(&vec![ty; arguments.len()])), arguments)
}

/// The `x` of a `1 / sqrt(x)` that need not be rounded correctly.
fn reciprocal_root(division: Value<'_>) -> Option<Value<'_>> {
    let may_be_inexact = division.is(Opcode::FDiv)
        && (division.has_metadata("fpmath")
            || division.fast_math().contains(FastMath::APPROXIMATE));
    if !may_be_inexact
        || division.ty().bits() < 32
        || division.operand(0) != division.ty().real(1.0)
    {
        return None;
    }
    let root = division.operand(1);
    root.calls("llvm.sqrt.").then(|| root.operand(0))
}
