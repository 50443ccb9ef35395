//! Calls to SLEEF.
//!
//! It has most functions at two accuracies. Each call uses the faster one that meets OpenCL's
//! bound. A few functions are correct only on part of their domain, and the C library handles the
//! other arguments.

use plinth_llvm::{IntPredicate, Module, Opcode, Site, Type, Value};

use super::formula::{Real, by_registers, rarely};
use crate::cpu::{Isa, Target, host_calls};
use crate::intrinsic::Math;
use plinth_llvm::expression::Expr;

/// The arguments for which SLEEF's function is correct. Each pair is for `float` and `double`.
#[derive(Clone, Copy)]
enum Domain {
    All,
    /// The argument's magnitude is at most this.
    Magnitude([f64; 2]),
    /// The magnitude of the arguments' quotient is at most this.
    Quotient([f64; 2]),
}

/// SLEEF's name suffixes for a function, and its domain. A suffix is an error bound in tenths of an
/// ULP. The first meets OpenCL's bound, and the second is for a call that may be approximate.
fn routine(function: Math) -> (&'static str, &'static str, Domain) {
    use Domain::*;
    use Math::*;
    match function {
        // OpenCL allows these 4 ULP or more.
        Acos | Asin | Atan | Atan2 | Cos | Hypot | Sin | Tan | Tanh => ("u35", "u35", All),
        Cosh | Sinh => ("u35", "u35", Magnitude([88.0, 709.0])),
        // It allows these 3 or fewer.
        Cbrt | Exp2 | Exp10 | Log | Log2 => ("u10", "u35", All),
        // These come at one accuracy.
        Atanh | Erf | Exp | Expm1 | Lgamma | Log10 | Pow | Tgamma => ("u10", "u10", All),
        Acosh | Asinh => ("u10", "u10", Magnitude([1.8e19, 1.3e154])),
        Log1p => ("u10", "u10", Magnitude([1e38, 1e307])),
        Erfc => ("u15", "u15", All),
        // The front end has reduced the argument.
        Cospi | Sinpi => ("u05", "u05", All),
        Fmod | Remainder => ("", "", Quotient([1e37, 1e300])),
    }
}

/// Builds a call before the instruction `at`.
pub fn call<'m>(
    function: Math,
    arguments: &[Expr<'m>],
    approximate: bool,
    target: &Target,
    at: Value<'m>,
) -> Expr<'m> {
    let (x, (strict, relaxed, domain)) = (arguments[0], routine(function));
    let (builder, ty) = (x.builder(), x.ty());
    let bits = (ty.count() as u32 * ty.bits()).next_power_of_two().clamp(128, target.vector_bits());
    let extension = match (bits, target.isa) {
        (512, _) => "avx512f",
        (256, _) => "avx2",
        (_, Isa::Sse2) => "sse2",
        _ => "avx2128",
    };
    let (precision, accuracy) = (x.pick(['f', 'd']), if approximate { relaxed } else { strict });
    let name =
        format!("Sleef_{}{precision}{}_{accuracy}{extension}", function.name(), bits / ty.bits());
    let value = by_registers(arguments, bits, |parts| {
        host_calls::call(builder, &name, parts[0].ty(), parts).add_attribute(
            Site::Function,
            "memory",
            0,
        )
    });
    let limit = match domain {
        Domain::All => return value,
        Domain::Magnitude(limits) => x.like(x.pick(limits)),
        Domain::Quotient(limits) => arguments[1].abs() * x.pick(limits),
    };
    rarely(value, x.abs().gt(limit), at, target, |_| {
        let arguments: Vec<_> = arguments.iter().map(|argument| argument.value).collect();
        x.with(builder.call(by_lanes(builder.module, function, ty, arguments.len()), &arguments))
    })
}

/// Defines a function that calls the C library once for each lane, in double precision.
fn by_lanes<'m>(module: &'m Module, math: Math, ty: Type<'m>, arity: usize) -> Value<'m> {
    let name = format!("libm.{}.{}", math.name(), ty.mangled());
    module.function(&name).unwrap_or_else(|| {
        let signature = ty.function(&vec![ty; arity]);
        let function = module.add_function(&name, signature).make_internal();
        let (builder, double) = (module.builder(), module.float(64));
        let scalar = |arguments: Vec<Value<'m>>| {
            let widen = |argument| builder.cast(Opcode::FpExt, argument, double);
            let wide: Vec<_> = arguments.into_iter().map(widen).collect();
            let result = host_calls::call(&builder, math.name(), double, &wide);
            builder.cast(Opcode::FpTrunc, result, ty.scalar())
        };
        let entry = function.append_block("");
        builder.at_end(entry);
        if !ty.is_vector() {
            builder.ret(Some(scalar(function.parameters())));
            return function;
        }
        let [body, done] = ["lane", "done"].map(|name| function.append_block(name));
        builder.br(body);
        let (lane, before) = (builder.at_end(body).phi(module.int(32)), builder.phi(ty));
        let element = |argument| builder.extract_element(argument, lane);
        let result = scalar(function.parameters().into_iter().map(element).collect());
        let after = builder.insert_element(before, result, lane);
        let next = builder.add(lane, module.i32(1));
        builder.cond_br(
            builder.icmp(IntPredicate::Ult, next, module.i32(ty.count() as i64)),
            body,
            done,
        );
        for (phi, first, later) in [(lane, module.i32(0), next), (before, ty.zero(), after)] {
            phi.add_incoming(first, entry);
            phi.add_incoming(later, body);
        }
        builder.at_end(done).ret(Some(after));
        function
    })
}
