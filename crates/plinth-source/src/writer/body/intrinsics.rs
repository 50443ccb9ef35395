//! Calls of LLVM's intrinsics, which clang makes of built-in functions.

use plinth_llvm::{FastMath, Ordering, Value};
use rspirv::spirv::{Op, OpenclStd100Op as Cl, Scope};

use super::Body;
use super::built_ins::opencl_named;
use super::values::{Int, Operand, Words};
use crate::error::{Result, unsupported};
use crate::writer::assembler::Typed;
use crate::writer::types::{is_standard, refusal};

const REDUCTION: &str = "vector.reduce.";

/// The name without the overloaded types at its end (`.v4f32`, `.p0.i64`).
fn stem(mut name: &str) -> &str {
    while let Some((rest, last)) = name.rsplit_once('.')
        && last.starts_with(['i', 'f', 'p', 'v', 'b'])
        && last.contains(|c: char| c.is_ascii_digit())
    {
        name = rest;
    }
    name
}

/// The instruction of `OpenCL.std` that does to each lane what a float intrinsic does.
fn opencl_equivalent(name: &str) -> Option<Cl> {
    match name {
        "maxnum" | "maximumnum" => Some(Cl::fmax),
        "minnum" | "minimumnum" => Some(Cl::fmin),
        "roundeven" | "nearbyint" => Some(Cl::rint),
        "acos" | "asin" | "atan" | "atan2" | "ceil" | "copysign" | "cos" | "cosh" | "exp"
        | "exp10" | "exp2" | "fabs" | "floor" | "fma" | "log" | "log10" | "log2" | "pow"
        | "rint" | "round" | "sin" | "sinh" | "sqrt" | "tan" | "tanh" | "trunc" => {
            opencl_named(name)
        }
        _ => None,
    }
}

impl<'m> Body<'_, 'm> {
    /// `name` is without `llvm.`.
    pub fn intrinsic(&self, name: &str, call: Value<'m>) -> Result<Option<Operand>> {
        match stem(name) {
            "assume"
            | "donothing"
            | "sideeffect"
            | "prefetch"
            | "var.annotation"
            | "fake.use"
            | "lifetime.start"
            | "lifetime.end"
            | "invariant.end"
            | "va_end"
            | "experimental.noalias.scope.decl" => {}
            "trap" | "debugtrap" | "ubsantrap" => self.trap(),
            "memcpy" | "memcpy.inline" => self.transfer("memcpy", call)?,
            "memset" | "memset.inline" => self.transfer("memset", call)?,
            "memmove" => self.transfer("memmove", call)?,
            // Clang emits this for `__syncthreads`.
            "nvvm.barrier.cta.sync.aligned.all" if call.operand(0).is_zero() => {
                let block = self.scope(Scope::Workgroup);
                self.code
                    .emit(Op::ControlBarrier, &[block, block, self.semantics(Ordering::SeqCst)]);
            }
            name @ ("va_start" | "va_copy") => {
                let (list, ty) = (self.pointer(call.operand(0))?, self.module.pointer(0));
                let start = match self.variadic_arguments.get().filter(|_| name == "va_start") {
                    Some(arguments) => Operand::Pointer(arguments),
                    None if name == "va_start" => return Err(unsupported!("`va_start` here")),
                    None => self.load(ty, self.pointer(call.operand(1))?, self.natural(ty))?,
                };
                self.store(&start, ty, list, self.natural(ty))?;
            }
            name => return self.function_intrinsic(name, call).map(Some),
        }
        Ok(None)
    }

    fn function_intrinsic(&self, name: &str, call: Value<'m>) -> Result<Operand> {
        let (ty, first) = (call.ty(), call.operand(0));
        let found = match name {
            "expect"
            | "expect.with.probability"
            | "annotation"
            | "ptr.annotation"
            | "launder.invariant.group"
            | "strip.invariant.group" => Some(self.operand(first)?),
            // Clang emits this to copy a texture reference.
            "nvvm.texsurf.handle.internal" => {
                Some(self.load(ty, self.pointer(first)?, self.natural(ty))?)
            }
            "invariant.start" | "is.constant" => Some(Operand::Words(self.zero(ty)?)),
            // The size is unknown, which is 0 when the minimum is requested and -1 for the maximum.
            "objectsize" => Some(
                [self.int(ty.bits(), -i64::from(call.operand(1).is_zero()))].into_iter().collect(),
            ),
            "ptrmask" if ty.is_pointer() => {
                let address = self.lane_bits(first)?[0].limbs[0];
                let kept = self.binary(Op::BitwiseAnd, address, self.index(call.operand(1), true)?);
                let (base, bytes) = (self.pointer(first)?, self.binary(Op::ISub, kept, address));
                Some(Operand::Pointer(self.indexed(Op::PtrAccessChain, base, self.byte(), bytes)))
            }
            _ if call.arguments().is_empty() => None,
            _ if name.starts_with(REDUCTION) => self.reduction(&name[REDUCTION.len()..], call)?,
            _ if first.ty().scalar().is_int() => self.integer_intrinsic(name, call)?,
            _ if first.ty().scalar().is_pointer() => None,
            _ => self.float_intrinsic(name, call)?,
        };
        found.ok_or_else(|| match name {
            "stacksave" => unsupported!("`alloca` or an array of variable length"),
            _ if name.starts_with("experimental.constrained.") => {
                unsupported!("the floating-point environment (-frounding-math, FENV_ACCESS)")
            }
            _ => unsupported!("the built-in function that clang compiles to `llvm.{name}`"),
        })
    }

    fn integer_intrinsic(&self, name: &str, call: Value<'m>) -> Result<Option<Operand>> {
        let (ty, signed) = (call.operand(0).ty(), name.starts_with('s'));
        let alike = call.arguments().into_iter().take_while(|it| it.ty() == ty);
        let arguments = alike.map(|it| self.ints(it)).collect::<Result<Vec<_>>>()?;
        let lanes =
            (0..ty.count()).map(|lane| Vec::from_iter(arguments.iter().map(|it| it[lane].clone())));
        let op = match name {
            "sadd.with.overflow" | "uadd.with.overflow" => Op::IAdd,
            "ssub.with.overflow" | "usub.with.overflow" => Op::ISub,
            "smul.with.overflow" | "umul.with.overflow" => Op::IMul,
            _ if ty.bits() == 1 => return Err(refusal(ty)),
            _ => {
                let results = lanes.map(|lane| self.integer_function(name, &lane));
                return Ok(results
                    .map(|it| Some(self.resize(&it?, call.ty().bits(), true)))
                    .collect());
            }
        };
        let (results, flags): (Vec<_>, Words) =
            lanes.map(|lane| self.overflowing(op, &lane[0], &lane[1], signed)).unzip();
        self.structure(call.ty(), &[results.into_iter().collect(), Operand::Words(flags)]).map(Some)
    }

    fn float_intrinsic(&self, name: &str, call: Value<'m>) -> Result<Option<Operand>> {
        let (ty, first) = (call.ty(), call.operand(0));
        let (xs, float_bits) = (self.words(first)?, first.ty().bits());
        let lanes = |index| {
            Ok::<_, crate::Error>(xs.clone().into_iter().zip(self.words(call.operand(index))?))
        };
        let unary = |op, x: Typed| self.opencl(op, x.ty, &[x.id]);
        // This is how OpenCL's compilers write a contraction, which stays within its expression.
        let contraction = (name == "fmuladd" && !self.options.is_hip()).then_some(Cl::mad);
        if let Some(op) = contraction.or_else(|| opencl_equivalent(name)) {
            let arguments = call.arguments().into_iter().map(|it| self.words(it));
            let (arguments, op) =
                (arguments.collect::<Result<Vec<_>>>()?, self.precision_of(op, call));
            let lane = |lane: usize| {
                self.opencl(op, xs[0].ty, &Vec::from_iter(arguments.iter().map(|it| it[lane].id)))
            };
            return Ok(Some((0..xs.len()).map(lane).collect()));
        }
        Ok(Some(match name {
            "canonicalize" | "arithmetic.fence" => Operand::Words(xs),
            "fmuladd" => {
                let flags = call.fast_math() | FastMath::CONTRACT;
                let products =
                    lanes(1)?.map(|(a, b)| self.allow(self.binary(Op::FMul, a, b), flags));
                let sums = products.zip(self.words(call.operand(2))?);
                sums.map(|(a, b)| self.allow(self.binary(Op::FAdd, a, b), flags)).collect()
            }
            "minimum" | "maximum" => {
                lanes(1)?.map(|(a, b)| self.extremum(a, b, name == "maximum")).collect()
            }
            "ldexp" | "powi" if call.operand(1).ty().bits() == 32 => {
                let op = if name == "ldexp" { Cl::ldexp } else { Cl::pown };
                let exponents = self.words(call.operand(1))?.into_iter().cycle();
                xs.iter()
                    .zip(exponents)
                    .map(|(x, n)| self.opencl(op, x.ty, &[x.id, n.id]))
                    .collect()
            }
            "is.fpclass" => {
                let classes = call.operand(1).as_u64().unwrap_or_default();
                self.lane_bits(first)?
                    .iter()
                    .map(|x| self.is_in_classes(x, first.ty(), classes))
                    .collect()
            }
            "lround" | "llround" | "lrint" | "llrint" | "fptosi.sat" | "fptoui.sat"
                if is_standard(ty.bits()) || ty.bits() > 64 =>
            {
                self.word_count(ty)?;
                let whole = |x| match name {
                    "lround" | "llround" => unary(Cl::round, x),
                    "lrint" | "llrint" => unary(Cl::rint, x),
                    _ => x,
                };
                xs.iter()
                    .map(|&x| self.clamp(whole(x), float_bits, ty.bits(), name != "fptoui.sat"))
                    .collect()
            }
            "sincos" => {
                let parts = [Cl::sin, Cl::cos].map(|op| xs.iter().map(|&x| unary(op, x)).collect());
                self.structure(ty, &parts)?
            }
            // OpenCL's forms store their second result through a pointer.
            "frexp" | "modf" if name == "modf" || ty.element(1).bits() == 32 => {
                let op = if name == "frexp" { Cl::frexp } else { Cl::modf };
                let second = self.private_variable(self.word_type(ty.element(1))?);
                let both = |x: &Typed| {
                    let first = self.opencl(op, x.ty, &[x.id, second.id]);
                    (first, self.op(Op::Load, second.pointee, &[second.id]))
                };
                let parts: (Words, Words) = xs.iter().map(both).unzip();
                self.structure(ty, &[Operand::Words(parts.0), Operand::Words(parts.1)])?
            }
            _ => return Ok(None),
        }))
    }

    /// The arguments are a vector, or a start value and then a vector.
    fn reduction(&self, operation: &str, call: Value<'m>) -> Result<Option<Operand>> {
        if call.ty().is_int() {
            let combine = |a: Option<Int>, b: Int| match (operation, &a?) {
                ("and", a) => Some(self.bitwise(Op::BitwiseAnd, a, &b)),
                ("or", a) => Some(self.bitwise(Op::BitwiseOr, a, &b)),
                ("xor", a) => Some(self.bitwise(Op::BitwiseXor, a, &b)),
                _ if b.bits == 1 => None,
                ("add", a) => Some(self.sum(Op::IAdd, a, &b)),
                ("mul", a) => Some(self.product(a, &b)),
                (_, a) => self.integer_function(operation, &[a.clone(), b]),
            };
            let mut lanes = self.ints(call.operand(0))?.into_iter();
            let first = lanes.next();
            return Ok(lanes.fold(first, combine).map(|it| Operand::Words(it.limbs)));
        }
        let mut lanes = Words::new();
        for argument in call.arguments() {
            lanes.extend(self.words(argument)?);
        }
        let combine = |a: Typed, &b: &Typed| match operation {
            "fadd" => Some(self.binary(Op::FAdd, a, b)),
            "fmul" => Some(self.binary(Op::FMul, a, b)),
            "fminimum" | "fmaximum" => Some(self.extremum(a, b, operation == "fmaximum")),
            _ => Some(self.opencl(opencl_named(operation)?, a.ty, &[a.id, b.id])),
        };
        Ok(lanes[1..].iter().try_fold(lanes[0], combine).map(Operand::from))
    }
}
