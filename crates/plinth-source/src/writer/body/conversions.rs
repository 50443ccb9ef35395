//! Casts. In HIP, one from a float to an integer clamps, as it does on GPUs.

use plinth_llvm::{Opcode, Type, Value};
use rspirv::spirv::{Decoration, Op, OpenclStd100Op as Cl, StorageClass};

use super::Body;
use super::integers::Shift;
use super::values::{Int, Operand, Words};
use crate::error::Result;
use crate::writer::assembler::{Id, Typed};
use crate::writer::types::{is_standard, refusal, word_bits};

impl<'m> Body<'_, 'm> {
    pub fn conversion(&self, opcode: Opcode, it: Value<'m>) -> Result<Operand> {
        use Opcode::*;
        let (source, ty) = (it.operand(0), it.ty());
        let (word, bits) = (self.word_count(ty).and(self.word_type(ty))?, ty.bits());
        let signed = matches!(opcode, SExt | SiToFp | FpToSi);
        Ok(match opcode {
            Trunc | ZExt | SExt | PtrToInt | PtrToAddr => {
                self.lane_bits(source)?.iter().map(|it| self.resize(it, bits, signed)).collect()
            }
            IntToPtr => {
                let lanes = self.ints(source)?.into_iter().map(|it| self.resize(&it, 64, false));
                Operand::Words(self.with_type(lanes, ty)?)
            }
            FpTrunc | FpExt => {
                self.words(source)?.iter().map(|it| self.op(Op::FConvert, word, &[it.id])).collect()
            }
            SiToFp | UiToFp => {
                self.ints(source)?.iter().map(|it| self.to_float(it, word, signed)).collect()
            }
            FpToSi | FpToUi => {
                let lanes = self.words(source)?.into_iter();
                lanes.map(|it| self.to_int(it, source.ty().bits(), bits, signed)).collect()
            }
            AddrSpaceCast if ty.is_vector() => return Err(refusal(ty)),
            // Clang spells a null pointer of OpenCL's named address spaces in this way.
            AddrSpaceCast if source.is_zero() && self.options.is_opencl() => {
                Operand::Words(self.zero(ty)?)
            }
            // A pointer keeps its known storage class until a use needs it to be generic.
            AddrSpaceCast => Operand::Pointer(match self.storage_class(ty)? {
                StorageClass::Generic => self.pointer(source)?,
                storage => self.in_storage(self.pointer(source)?, storage),
            }),
            _ if source.ty() == ty => self.operand(source)?,
            _ => {
                let lanes = self.regroup(&self.lane_bits(source)?, bits);
                Operand::Words(self.with_type(lanes.into_iter(), ty)?)
            }
        })
    }

    /// The bits of each lane of a scalar or a vector.
    pub fn lane_bits(&self, value: Value<'m>) -> Result<Vec<Int>> {
        let (ty, bits) = (value.ty().scalar(), value.ty().bits());
        if ty.is_int() {
            return self.ints(value);
        }
        let op = if ty.is_pointer() { Op::ConvertPtrToU } else { Op::Bitcast };
        let words = self.words(value)?.into_iter();
        Ok(words.map(|it| Int::of(bits, self.op(op, self.out.int(bits), &[it.id]))).collect())
    }

    /// The scalar or the vector whose lanes have these bits.
    pub fn with_type(&self, lanes: impl Iterator<Item = Int>, ty: Type<'m>) -> Result<Words> {
        let (words, word) = (lanes.flat_map(|lane| lane.limbs), self.word_type(ty)?);
        let op = if ty.scalar().is_pointer() { Op::ConvertUToPtr } else { Op::Bitcast };
        Ok(words.map(|it| if it.ty == word { it } else { self.op(op, word, &[it.id]) }).collect())
    }

    /// The same run of bits, in lanes of another width.
    fn regroup(&self, lanes: &[Int], bits: u32) -> Vec<Int> {
        let old = lanes[0].bits;
        let lane = |start: u32| {
            let sources = start / old..(start + bits).div_ceil(old);
            let parts = sources.map(|index| {
                let (lane, at) = (&lanes[index as usize], index * old);
                let low = self.shift_by(Shift::Right, lane, start.saturating_sub(at));
                self.shift_by(
                    Shift::Left,
                    &self.resize(&low, bits, false),
                    at.saturating_sub(start),
                )
            });
            parts.reduce(|all, part| self.bitwise(Op::BitwiseOr, &all, &part))
        };
        (0..old * lanes.len() as u32).step_by(bits as usize).filter_map(lane).collect()
    }

    fn to_float(&self, a: &Int, ty: Id, signed: bool) -> Typed {
        if a.bits <= 64 {
            let word = self.resize(a, word_bits(a.bits), signed).limbs[0];
            return self.op(if signed { Op::ConvertSToF } else { Op::ConvertUToF }, ty, &[word.id]);
        }
        if signed {
            let negative = self.is_negative(a);
            let size = self.to_float(&self.negated_if(negative, a), ty, false);
            return self.select(negative, self.op(Op::FNegate, ty, &[size.id]), size);
        }
        // The top 64 bits round like the whole number, provided that the lowest is a sticky bit for
        // all those below.
        let number = |value| self.out.number(64, value);
        let excess =
            self.binary(Op::ISub, number((a.bits - 64).into()), self.leading_zeros(a).limbs[0]);
        let dropped = self.opencl(Cl::s_max, excess.ty, &[excess.id, number(0).id]);
        let top = self.shift(Shift::Right, a, dropped);
        let is_exact = self.equal(&self.shift(Shift::Left, &top, dropped), a);
        let top =
            self.binary(Op::BitwiseOr, top.limbs[0], self.select(is_exact, number(0), number(1)));
        let exponent = self.op(Op::UConvert, self.out.int(32), &[dropped.id]);
        self.opencl(Cl::ldexp, ty, &[self.op(Op::ConvertUToF, ty, &[top.id]).id, exponent.id])
    }

    /// GPUs clamp to 32 or 64 bits, and a narrower integer is the low bits of that.
    fn to_int(&self, x: Typed, float_bits: u32, bits: u32, signed: bool) -> Int {
        // OpenCL C leaves the result open, and has `convert_int_sat` for those who want it clamped.
        if !self.options.is_hip() && is_standard(bits) {
            let op = if signed { Op::ConvertFToS } else { Op::ConvertFToU };
            return Int::of(bits, self.op(op, self.out.int(bits), &[x.id]));
        }
        let wide = if bits > 64 { bits } else { word_bits(bits).max(32) };
        let mut clamped = self.clamp(x, float_bits, wide, signed);
        if self.options.nvidia && (wide > 32 || float_bits == 64) {
            clamped = self.choose(self.test(Op::Unordered, x, x), &self.top_bit(wide), &clamped);
        }
        self.resize(&clamped, bits, false)
    }

    /// Rounds towards zero and clamps, with 0 for a NaN. `bits` is standard, or more than 64.
    pub fn clamp(&self, x: Typed, float_bits: u32, bits: u32, signed: bool) -> Int {
        if bits <= 64 {
            let op = if signed { Op::ConvertFToS } else { Op::ConvertFToU };
            let word = self.op(op, self.out.int(bits), &[x.id]);
            self.out.decorate(word.id, Decoration::SaturatedConversion, &[]);
            return Int::of(bits, word);
        }
        let (double, int) = (self.out.float(64), self.out.int(32));
        let x = if float_bits == 64 { x } else { self.op(Op::FConvert, double, &[x.id]) };
        let size = if signed { self.opencl(Cl::fabs, double, &[x.id]) } else { x };
        let number = |value| self.out.number(32, value);
        let exponent = self.opencl(Cl::ilogb, int, &[size.id]);
        let exponent =
            self.opencl(Cl::s_clamp, int, &[exponent.id, number(63).id, number(bits.into()).id]);
        let scale = self.binary(Op::ISub, number(63), exponent);
        let top = self.clamp(self.opencl(Cl::ldexp, double, &[size.id, scale.id]), 64, 64, false);
        let count =
            self.resize(&Int::of(32, self.binary(Op::ISub, exponent, number(63))), 64, false);
        let whole = self.shift(Shift::Left, &self.resize(&top, bits, false), count.limbs[0]);

        let end = self.double(2_f64.powi((bits - u32::from(signed)) as i32));
        let is_past = self.test(Op::FOrdGreaterThanEqual, size, end);
        if !signed {
            return self.choose(is_past, &self.int(bits, -1), &whole);
        }
        let (negative, least) =
            (self.test(Op::FOrdLessThan, x, self.double(0.0)), self.top_bit(bits));
        let greatest = self.sum(Op::ISub, &least, &self.int(bits, 1));
        self.choose(
            is_past,
            &self.choose(negative, &least, &greatest),
            &self.negated_if(negative, &whole),
        )
    }
}
