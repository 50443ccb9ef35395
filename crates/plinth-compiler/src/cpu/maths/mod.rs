//! Lowers `plinth.math.*`, on scalars and on vectors of any width.
//!
//! A call spills every vector register, which costs more than computing a common function. So if
//! the processor has fused multiply-add, those functions are expanded inline. Their only branch
//! goes to the library for rare arguments. The other functions call SLEEF. Vectorised code and
//! reference mode use the same formulas.

#[path = "generated/constants.rs"]
mod constants;
mod exponentials;
mod formula;
mod logarithms;
mod roots;
mod sleef;
mod trigonometry;

use std::collections::HashMap;

use plinth_llvm::{FastMath, Module, Value};

use self::formula::{Formula, rarely};
pub use self::roots::mark as mark_reciprocal_roots;
use self::trigonometry::Angle;
use super::target::{Isa, Target};
use crate::intrinsic::{Intrinsic, Math};
use crate::passes::halves;
use plinth_llvm::expression::Expr;

pub fn lower(module: &Module, target: &Target) {
    roots::share_reciprocals(module, target);
    if !target.has_halves() {
        halves::expand_fma(module);
    }
    let builder = module.builder();
    // Lowering splits blocks, so they are listed first.
    let blocks = module.functions().flat_map(Value::blocks).map(|block| block.instructions());
    for instructions in blocks.collect::<Vec<_>>() {
        let mut angles = HashMap::new();
        for old in instructions {
            let operand = |value| Expr::new(&builder, value);
            let new = if let Some(Intrinsic::Math(function)) = Intrinsic::called_by(old) {
                builder.before(old);
                let arguments: Vec<_> = old.arguments().into_iter().map(operand).collect();
                let approximate = old.fast_math().contains(FastMath::APPROXIMATE);
                let library = |at| sleef::call(function, &arguments, approximate, target, at);
                match formula(function, &arguments, target, &mut angles) {
                    Some(Formula { value, rare: Some(rare) }) => {
                        rarely(value, rare, old, target, library)
                    }
                    Some(Formula { value, rare: None }) => value,
                    None => library(old),
                }
            } else if let Some(x) = roots::radicand(old, target) {
                builder.before(old);
                roots::reciprocal(operand(x), target, old)
            } else {
                continue;
            };
            module.replace(old, new.value);
        }
    }
}

/// `angles` caches the block's range reductions, since a sine and a cosine of one argument share
/// all their work.
fn formula<'m>(
    function: Math,
    arguments: &[Expr<'m>],
    target: &Target,
    angles: &mut HashMap<Value<'m>, Angle<'m>>,
) -> Option<Formula<'m>> {
    let x = arguments[0];
    let mut angle = || *angles.entry(x.value).or_insert_with(|| Angle::reduce(x));
    Some(match function {
        _ if target.isa == Isa::Sse2 => return None,
        Math::Exp => exponentials::exp(x, target),
        Math::Exp2 => exponentials::exp2(x, target),
        Math::Exp10 => exponentials::exp10(x, target),
        Math::Expm1 => exponentials::expm1(x),
        Math::Tanh => exponentials::tanh(x),
        Math::Erf if x.width() == 32 => exponentials::erf(x),
        Math::Erfc => exponentials::erfc(x, target),
        Math::Log => logarithms::log(x),
        Math::Log2 => logarithms::log2(x),
        Math::Log10 => logarithms::log10(x),
        Math::Pow => logarithms::pow(x, arguments[1], target),
        Math::Sin => angle().sin(),
        Math::Cos => angle().cos(),
        Math::Atan => trigonometry::atan(x),
        Math::Atan2 => trigonometry::atan2(x, arguments[1]),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lowers calls of `functions` on one argument.
    fn lowered(functions: &[&str], ty: &str, flags: &str, isa: Isa) -> String {
        let line =
            |text: &dyn Fn(&str) -> String| functions.iter().map(|f| text(f)).collect::<String>();
        let declarations = line(&|f| format!("declare {ty} @plinth.math.{f}.t({ty})\n"));
        let calls = line(&|f| format!("%{f} = call {flags} {ty} @plinth.math.{f}.t({ty} %x)\n"));
        let module =
            Module::parse(format!("{declarations} define void @f({ty} %x) {{ {calls} ret void }}"));
        let module = module.unwrap();
        lower(&module, &Target::baseline(isa));
        module.verify().unwrap();
        module.function("f").unwrap().to_string()
    }

    #[test]
    fn a_fused_multiply_add_of_halves_is_done_in_floats() {
        let module = Module::parse(
            "define <8 x half> @f(<8 x half> %x) {
               %y = call <8 x half> @llvm.fma.v8f16(<8 x half> %x, <8 x half> %x, <8 x half> %x)
               ret <8 x half> %y
             }",
        );
        let module = module.unwrap();
        lower(&module, &Target::baseline(Isa::Avx2));
        assert!(!module.function("f").unwrap().to_string().contains("llvm.fma"), "{module}");
    }

    #[test]
    fn a_vector_is_cut_into_the_widest_registers_that_it_fills() {
        for (ty, isa, callee, calls) in [
            ("<64 x float>", Isa::Avx512, "tanf16_u35avx512f", 4),
            ("<16 x double>", Isa::Avx2, "tand4_u35avx2(", 4),
            ("<8 x float>", Isa::Avx512, "tanf8_u35avx2(", 1),
            ("<12 x float>", Isa::Sse2, "tanf4_u35sse2", 3),
            ("double", Isa::Avx512, "tand2_u35avx2128", 1),
        ] {
            let text = lowered(&["tan"], ty, "", isa);
            assert_eq!(text.matches(callee).count(), calls, "{text}");
        }
    }

    #[test]
    fn only_an_approximate_call_gets_a_routine_beyond_the_bound() {
        assert!(lowered(&["cbrt"], "float", "", Isa::Avx2).contains("_u10"));
        assert!(lowered(&["cbrt"], "float", "afn", Isa::Avx2).contains("_u35"));
    }

    #[test]
    fn lanes_outside_sleefs_domain_go_to_the_c_library() {
        assert!(lowered(&["sinh"], "<16 x float>", "", Isa::Avx2).contains("@libm.sinh.v16f32"));
        assert!(lowered(&["asinh"], "double", "", Isa::Avx2).contains("@libm.asinh.f64"));
    }

    #[test]
    fn an_exponential_is_in_line_where_there_is_fused_multiply_add() {
        let calls_out = |isa| lowered(&["exp"], "<16 x double>", "", isa).contains("Sleef");
        assert_eq!([Isa::Sse2, Isa::Avx2, Isa::Avx512].map(calls_out), [true, false, false]);
    }

    #[test]
    fn an_argument_may_be_carried_round_a_loop_of_one_block() {
        let module = Module::parse(
            "declare float @plinth.math.pow.t(float, float)
            define void @f(i1 %again) {
                br label %loop
            loop:
                %x = phi float [ 2.0, %0 ], [ %y, %loop ]
                %y = call float @plinth.math.pow.t(float %x, float %x)
                br i1 %again, label %loop, label %done
            done:
                ret void
            }",
        );
        let module = module.unwrap();
        lower(&module, &Target::baseline(Isa::Avx2));
        module.verify().unwrap();
    }

    #[test]
    fn a_cosine_beside_a_sine_needs_no_more_arithmetic() {
        let arithmetic = |functions| {
            lowered(functions, "<8 x float>", "", Isa::Avx2).matches("llvm.fma").count()
        };
        assert_eq!(arithmetic(&["sin", "cos"]), arithmetic(&["sin"]));
    }
}
