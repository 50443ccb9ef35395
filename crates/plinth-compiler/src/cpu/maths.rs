//! Lowers `plinth.math.*`, at any width, to SLEEF.
//!
//! SLEEF has most functions at two accuracies, and each gets the faster one that is within
//! OpenCL's bound. A few are right on only part of the number line; the C library serves the rest,
//! out of line.

use plinth_llvm::{Builder, FastMath, FloatPredicate, IntPredicate, Module, Opcode, Site, Value};

use super::host_calls::call;
use super::target::{Isa, Target};
use crate::intrinsic::{Intrinsic, Math};

/// Where SLEEF's function is right. Pairs are for `float` and `double`.
#[derive(Clone, Copy)]
enum Domain {
    All,
    /// The argument's magnitude is at most this.
    Magnitude([f64; 2]),
    /// The magnitude of the arguments' quotient is at most this.
    Quotient([f64; 2]),
}

/// SLEEF's suffixes, which give an error bound in tenths of an ULP: the one within OpenCL's bound,
/// and the one for a call that may be approximate.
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

pub fn lower(module: &Module, target: &Target) {
    let builder = module.builder();
    for (intrinsic, old) in Intrinsic::calls(module) {
        if let Intrinsic::Math(function) = intrinsic {
            let lowering = Lowering { builder: builder.before(old), target, function, old };
            module.replace(old, lowering.result());
        }
    }
}

struct Lowering<'a, 'm> {
    builder: &'a Builder<'m>,
    target: &'a Target,
    function: Math,
    old: Value<'m>,
}

impl<'m> Lowering<'_, 'm> {
    fn result(&self) -> Value<'m> {
        let (builder, ty, arguments) = (self.builder, self.old.ty(), self.old.arguments());
        let (strict, relaxed, domain) = routine(self.function);
        let approximate = self.old.fast_math().contains(FastMath::APPROXIMATE);
        let sleef =
            |arguments: &[_]| self.sleef(if approximate { relaxed } else { strict }, arguments);
        let limit = |limits: [f64; 2]| ty.real(limits[usize::from(ty.bits() == 64)]);
        let magnitude = |index: usize| builder.intrinsic("llvm.fabs", &[ty], &[arguments[index]]);
        let limit = match domain {
            Domain::All => return sleef(&arguments),
            Domain::Magnitude(limits) => limit(limits),
            Domain::Quotient(limits) => builder.binary(Opcode::FMul, magnitude(1), limit(limits)),
        };
        // Lanes that are switched off may hold poison, and this is branched on.
        let outside = builder.freeze(builder.fcmp(FloatPredicate::Ogt, magnitude(0), limit));
        self.mend(sleef(&arguments), outside, &arguments)
    }

    /// Calls SLEEF once for each register's worth. A part-filled register repeats its elements,
    /// since a stray value could send it down a slow path.
    fn sleef(&self, accuracy: &str, arguments: &[Value<'m>]) -> Value<'m> {
        let (builder, ty) = (self.builder, arguments[0].ty());
        let count = ty.count();
        let bits =
            (count as u32 * ty.bits()).next_power_of_two().clamp(128, self.target.vector_bits());
        let width = (bits / ty.bits()) as usize;
        let extension = match (bits, self.target.isa) {
            (512, _) => "avx512f",
            (256, _) => "avx2",
            (_, Isa::Sse2) => "sse2",
            _ => "avx2128",
        };
        let precision = if ty.bits() == 32 { 'f' } else { 'd' };
        let name =
            format!("Sleef_{}{precision}{width}_{accuracy}{extension}", self.function.name());
        let piece = |first: usize| {
            let part = |&argument: &Value<'m>| match ty.is_vector() {
                true => {
                    builder.shuffle(argument, argument, (first..first + width).map(|i| i % count))
                }
                false => builder.splat(argument, width),
            };
            let parts: Vec<_> = arguments.iter().map(part).collect();
            call(builder, &name, parts[0].ty(), &parts).add_attribute(Site::Function, "memory", 0)
        };
        let mut pieces: Vec<_> = (0..count).step_by(width).map(piece).collect();
        while pieces.len() > 1 {
            let both = 0..2 * pieces[0].ty().count();
            let join = |pair: &[_]| builder.shuffle(pair[0], pair[pair.len() - 1], both.clone());
            pieces = pieces.chunks(2).map(join).collect();
        }
        match ty.is_vector() {
            true => builder.shuffle(pieces[0], pieces[0], 0..count),
            false => builder.extract(pieces[0], 0),
        }
    }

    /// `result`, with the C library's answer in the lanes that are `outside`.
    fn mend(&self, result: Value<'m>, outside: Value<'m>, arguments: &[Value<'m>]) -> Value<'m> {
        let (builder, module, ty) = (self.builder, self.builder.module, result.ty());
        let lanes = builder.bitcast(outside, module.int(ty.count() as u32));
        let any = builder.icmp(IntPredicate::Ne, lanes, lanes.ty().zero());
        let (usual, after) = (builder.block(), builder.split_before(self.old));
        let rare = after.function().append_block("outside_domain");
        let weights = [module.i32(1), module.i32(1 << 20)];
        builder.cond_br(any, rare, after).set_metadata("prof", Some("branch_weights"), &weights);

        let exact = builder.at_end(rare).call(self.by_lanes(), arguments);
        let mended = builder.select(outside, exact, result);
        builder.br(after);
        let merged = builder.at_start(after).phi(ty);
        merged.add_incoming(result, usual);
        merged.add_incoming(mended, rare);
        merged
    }

    /// A function like the one called, which asks the C library for each lane in double precision.
    fn by_lanes(&self) -> Value<'m> {
        let (module, ty) = (self.builder.module, self.old.ty());
        let name = format!("libm.{}.{}", self.function.name(), ty.mangled());
        module.function(&name).unwrap_or_else(|| {
            let signature = ty.function(&vec![ty; self.old.arguments().len()]);
            let function = module.add_function(&name, signature).make_internal();
            let (builder, double) = (module.builder(), module.float(64));
            let scalar = |arguments: Vec<Value<'m>>| {
                let widen = |argument| builder.cast(Opcode::FpExt, argument, double);
                let wide: Vec<_> = arguments.into_iter().map(widen).collect();
                let result = call(&builder, self.function.name(), double, &wide);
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
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lowered(function: &str, ty: &str, flags: &str, isa: Isa) -> String {
        let name = format!("@plinth.math.{function}");
        let module = Module::parse(format!(
            "declare {ty} {name}({ty})
             define {ty} @f({ty} %x) {{
               %y = call {flags} {ty} {name}({ty} %x)
               ret {ty} %y
             }}"
        ));
        let module = module.unwrap();
        lower(&module, &Target::baseline(isa));
        module.verify().unwrap();
        module.function("f").unwrap().to_string()
    }

    #[test]
    fn a_vector_is_cut_into_the_widest_registers_that_it_fills() {
        for (function, ty, isa, callee, calls) in [
            ("sin.v64f32", "<64 x float>", Isa::Avx512, "sinf16_u35avx512f", 4),
            ("sin.v16f64", "<16 x double>", Isa::Avx2, "sind4_u35avx2(", 4),
            ("sin.v8f32", "<8 x float>", Isa::Avx512, "sinf8_u35avx2(", 1),
            ("sin.v12f32", "<12 x float>", Isa::Sse2, "sinf4_u35sse2", 3),
            ("sin.f64", "double", Isa::Avx512, "sind2_u35avx2128", 1),
        ] {
            let text = lowered(function, ty, "", isa);
            assert_eq!(text.matches(callee).count(), calls, "{text}");
        }
    }

    #[test]
    fn only_an_approximate_call_gets_a_routine_beyond_the_bound() {
        assert!(lowered("cbrt.f32", "float", "", Isa::Avx2).contains("_u10"));
        assert!(lowered("cbrt.f32", "float", "afn", Isa::Avx2).contains("_u35"));
    }

    #[test]
    fn lanes_outside_the_domain_go_to_the_c_library() {
        assert!(
            lowered("sinh.v16f32", "<16 x float>", "", Isa::Avx2).contains("@libm.sinh.v16f32")
        );
        assert!(lowered("asinh.f64", "double", "", Isa::Avx2).contains("@libm.asinh.f64"));
    }
}
