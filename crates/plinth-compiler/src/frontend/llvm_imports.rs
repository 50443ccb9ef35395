//! Calls to LLVM's intrinsics, which producers leave as imports when SPIR-V has no equivalent.
//!
//! Only those listed here are accepted, and their types are checked. An intrinsic that a back end
//! cannot select is a fatal error in LLVM.

use plinth_spirv::spirv::OpenclStd100Op as Cl;
use plinth_spirv::{invalid, unsupported};

use super::Result;
use super::conversions::saturate_float;
use super::opencl::{Precision, frexp};
use super::step::{Outcome, Step};
use super::types::Class;
use crate::intrinsic::Combine;
use plinth_llvm::expression::Expr;

/// The name without the overloaded types at its end (`.v4f32`, `.p0.i64`).
fn stem(mut name: &str) -> &str {
    while let Some((rest, last)) = name.rsplit_once('.')
        && last.contains(|c: char| c.is_ascii_digit())
    {
        name = rest;
    }
    name
}

fn opencl_equivalent(name: &str) -> Option<Cl> {
    Some(match name {
        "abs" => Cl::s_abs,
        "smax" => Cl::s_max,
        "smin" => Cl::s_min,
        "umax" => Cl::u_max,
        "umin" => Cl::u_min,
        "ctlz" => Cl::clz,
        "cttz" => Cl::ctz,
        "ctpop" => Cl::popcount,
        "sadd.sat" => Cl::s_add_sat,
        "uadd.sat" => Cl::u_add_sat,
        "ssub.sat" => Cl::s_sub_sat,
        "usub.sat" => Cl::u_sub_sat,
        "maxnum" | "maximumnum" => Cl::fmax,
        "minnum" | "minimumnum" => Cl::fmin,
        "fmuladd" => Cl::mad,
        "powi" => Cl::pown,
        "roundeven" => Cl::rint,
        // LLVM's forms return a structure, while OpenCL's store their second result through a
        // pointer.
        "frexp" | "modf" | "sincos" => return None,
        _ => return plinth_spirv::library::c_maths(name),
    })
}

fn reduction(name: &str) -> Option<(Combine, Class)> {
    match name {
        "fadd" => Some((Combine::Add, Class::Float)),
        "fmul" => Some((Combine::Mul, Class::Float)),
        _ => {
            let combine = Combine::ALL.iter().find(|combine| combine.name() == name)?;
            Some((*combine, if name.starts_with('f') { Class::Float } else { Class::Int }))
        }
    }
}

impl<'m> Step<'_, 'm> {
    /// Translates a call of `llvm.NAME`, whose arguments are the operands.
    pub(super) fn llvm_import(&self, full_name: &str) -> Result<Outcome<'m>> {
        let name = stem(full_name);
        if let Some(op) = opencl_equivalent(name) {
            return self.opencl(op);
        }
        let same = &format!("llvm.{name}");
        Ok(Outcome::from(match name {
            "assume"
            | "donothing"
            | "sideeffect"
            | "prefetch"
            | "var.annotation"
            | "invariant.end"
            | "lifetime.start"
            | "lifetime.end"
            | "experimental.noalias.scope.decl"
            | "fake.use"
            | "stackrestore"
            | "dbg.declare"
            | "dbg.value"
            | "dbg.label"
            | "dbg.assign" => return Ok(Outcome::Done),
            "invariant.start" | "is.constant" | "stacksave" => {
                self.expr(self.sized_result()?.zero())
            }
            "expect"
            | "expect.with.probability"
            | "annotation"
            | "ptr.annotation"
            | "ssa.copy"
            | "launder.invariant.group"
            | "strip.invariant.group"
            | "canonicalize" => self.expr(self.operand(0)?),
            "arithmetic.fence" => self.like_result(0, Class::Float)?.freeze(),
            "memcpy" | "memcpy.inline" | "memmove" | "memset" | "memset.inline" => {
                self.bytes(name)?
            }
            "bswap" if self.result.bits().is_multiple_of(16) => {
                self.like_result(0, Class::Int)?.call(same, &[])
            }
            "bitreverse" => self.like_result(0, Class::Int)?.call(same, &[]),
            "fshl" | "fshr" => {
                self.all_like_result(Class::Int).map(|[a, b, count]| a.call(same, &[b, count]))?
            }
            "maximum" | "minimum" => {
                self.all_like_result(Class::Float).map(|[a, b]| a.call(same, &[b]))?
            }
            "sadd.with.overflow" | "uadd.with.overflow" | "ssub.with.overflow"
            | "usub.with.overflow" | "smul.with.overflow" | "umul.with.overflow" => {
                self.all_alike(Class::Int).map(|[a, b]| a.call(same, &[b]))?
            }
            "scmp" | "ucmp" => {
                let ([a, b], bits) =
                    (self.all_alike(Class::Int)?, Class::Int.check(self.result)?.bits());
                let (less, greater) =
                    if name == "scmp" { (a.lt(b), a.gt(b)) } else { (a.ult(b), a.ugt(b)) };
                greater.resize(bits, false) - less.resize(bits, false)
            }
            "fptosi.sat" | "fptoui.sat" | "lround" | "llround" | "lrint" | "llrint" => {
                let x = self.numbers(0, Class::Float)?;
                let whole = match name {
                    "lround" | "llround" => x.call("llvm.round", &[]),
                    "lrint" | "llrint" => x.rint(),
                    _ => x,
                };
                saturate_float(whole, Class::Int.check(self.result)?.bits(), name != "fptoui.sat")
            }
            "frexp" => {
                let (fraction, exponent) = frexp(self.numbers(0, Class::Float)?);
                self.expr(self.composite(self.result, &[fraction.value, exponent.value])?)
            }
            "is.fpclass" => {
                let classes =
                    self.known(1)?.ok_or_else(|| invalid!("the classes are not a constant"))?;
                is_in_classes(self.numbers(0, Class::Float)?, classes)
            }
            "ptrmask" => {
                let pointer = self.scalar(0, Class::Pointer)?;
                let cleared = pointer.bits() & !self.unsigned(1, 64)?;
                self.expr(self.builder.offset(pointer.value, (-cleared).value))
            }
            _ => match name.strip_prefix("vector.reduce.").and_then(reduction) {
                // The operands are the vector, or a start value and then the vector.
                Some((combine, class)) => {
                    let vector =
                        self.numbers(self.instruction.operands.len().saturating_sub(1), class)?;
                    let start = (self.instruction.operands.len() > 1)
                        .then(|| self.like(0, vector.ty().scalar()));
                    let parts = start.transpose()?.into_iter().chain(vector.parts());
                    parts
                        .reduce(|a, b| a.with(combine.apply(self.builder, a.value, b.value)))
                        .unwrap_or(vector)
                }
                None => return Err(unsupported!("the intrinsic `llvm.{full_name}`")),
            },
        }))
    }

    /// Copies or fills memory, and returns the destination as the C library does.
    fn bytes(&self, name: &str) -> Result<Expr<'m>> {
        let (target, count) = (self.pointer(0)?, self.unsigned(2, 64)?.value);
        if name.starts_with("memset") {
            self.builder.memset(target, self.unsigned(1, 8)?.value, count, 1);
        } else if name.starts_with("memcpy") {
            self.builder.memcpy(target, self.pointer(1)?, count, 1);
        } else {
            let arguments = [target, self.pointer(1)?, count, self.module.bool(false)];
            let overloads = [0, 1, 2].map(|index| arguments[index].ty());
            self.builder.intrinsic("llvm.memmove", &overloads, &arguments);
        }
        Ok(self.expr(target))
    }
}

/// LLVM's ten classes: signalling and quiet NaN, then from minus infinity up to plus infinity.
fn is_in_classes(x: Expr, classes: u32) -> Expr {
    let precision = Precision::of(x);
    let (size, negative) = (x.abs(), x.sign_bit());
    let quiet = (x.bits() & 1 << (precision.digits - 2)).differs(0);
    let tiny = size.lt(precision.smallest_normal());
    let by_size = [x.is_infinite(), x.is_finite() & !tiny, tiny & size.gt(0.0), size.equals(0.0)];
    let tests = [x.is_nan() & !quiet, x.is_nan() & quiet]
        .into_iter()
        .chain(by_size.map(|test| test & negative))
        .chain(by_size.into_iter().rev().map(|test| test & !negative));
    tests
        .zip(0..)
        .filter(|(_, bit)| classes >> bit & 1 == 1)
        .fold(quiet.like(0), |any, (test, _)| any | test)
}
