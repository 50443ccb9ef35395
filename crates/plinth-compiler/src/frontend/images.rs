//! Image instructions, as the calls of [`crate::image`].

use plinth_llvm::Value;
use plinth_spirv::invalid;
use plinth_spirv::module::{ImageType, Type as SpirvType};
use plinth_spirv::spirv::{Dim, ImageOperands, Op};

use super::Result;
use super::step::{Outcome, Step};
use super::types::Class;
use crate::image::ImageCall;
use plinth_llvm::expression::Expr;

fn dimensions(image: ImageType) -> usize {
    match image.dim {
        Dim::Dim3D => 3,
        Dim::Dim2D => 2,
        _ => 1,
    }
}

impl<'m> Step<'_, 'm> {
    pub(super) fn image_operation(&self) -> Result<Outcome<'m>> {
        let (builder, module) = (self.builder, self.module);
        let (word, int) = (module.int(64), module.int(32));
        let pair = module.structure(&[word; 2], false);
        let image = || self.operand_as(0, word);
        let shape = || -> Result<_> {
            let ty = self.image_type()?;
            Ok([module.i32(dimensions(ty) as i64), module.bool(ty.arrayed)])
        };
        let query = |call: ImageCall, arguments: &[Value<'m>]| {
            let bits = Class::Int.check(self.result)?.bits();
            Ok(self.expr(call.call(builder, int, arguments)).resize(bits, false))
        };
        Ok(match self.op {
            Op::SampledImage => self.composite(pair, &[image()?, self.operand(1)?])?.into(),
            Op::ConvertHandleToImageINTEL => self.unsigned(0, 64)?.into(),
            Op::ConvertHandleToSampledImageINTEL => {
                let handle = self.unsigned(0, 64)?.value;
                self.composite(pair, &[handle, ImageCall::Sampler.call(builder, word, &[handle])])?
                    .into()
            }
            Op::Image => builder.extract(self.operand_as(0, pair)?, 0).into(),
            Op::ImageRead | Op::ImageFetch => {
                let ([x, y, z], [dimensions, arrayed]) = (self.integer_coordinates()?, shape()?);
                self.read(ImageCall::Read, &[image()?, x, y, z, dimensions, arrayed])?
            }
            Op::ImageSampleExplicitLod => {
                let (both, [dimensions, arrayed]) = (self.operand_as(0, pair)?, shape()?);
                let [x, y, z] = self
                    .coordinates()?
                    .map(|axis| if axis.is_float() { axis.precision(32) } else { axis.float(32, true) }.value);
                let [image, sampler] = [0, 1].map(|index| builder.extract(both, index));
                self.read(
                    ImageCall::Sample,
                    &[image, x, y, z, sampler, dimensions, arrayed, self.level()?],
                )?
            }
            Op::ImageWrite => {
                let [x, y, z] = self.integer_coordinates()?;
                let texel = self.numbers(2, Class::Scalar)?;
                let signed =
                    self.instruction.word(3).unwrap_or(0) & ImageOperands::SIGN_EXTEND.bits() != 0;
                let texel = if texel.is_float() {
                    texel.precision(32)
                } else {
                    texel.bits().resize(32, signed)
                };
                let mut parts = texel.parts();
                parts.resize(4, texel.with(texel.ty().scalar().zero()));
                let [dimensions, arrayed] = shape()?;
                ImageCall::Write.call(
                    builder,
                    module.void(),
                    &[image()?, x, y, z, Expr::vector(&parts).value, dimensions, arrayed],
                );
                Outcome::Done
            }
            Op::SubgroupImageBlockReadINTEL => {
                let (image, [x, y, _]) = (image()?, self.integer_coordinates()?);
                let bits = self.expr(Class::Scalar.check(self.result)?.zero()).bits();
                let read = |part: Expr<'m>, row| {
                    self.block_bytes([x, y], part, row).fold(part, |all, (shift, [x, y])| {
                        let byte = ImageCall::ReadByte.call(builder, module.int(8), &[image, x, y]);
                        all | self.expr(byte).resize(part.width(), false) << shift
                    })
                };
                bits.each(read).into()
            }
            Op::SubgroupImageBlockWriteINTEL => {
                let (image, [x, y, _]) = (image()?, self.integer_coordinates()?);
                let parts = self.numbers(2, Class::Scalar)?.bits().parts();
                for (row, part) in parts.into_iter().enumerate() {
                    for (shift, [x, y]) in self.block_bytes([x, y], part, row) {
                        let byte = (part >> shift).resize(8, false).value;
                        ImageCall::WriteByte.call(builder, module.void(), &[image, x, y, byte]);
                    }
                }
                Outcome::Done
            }
            Op::ImageQuerySize | Op::ImageQuerySizeLod => {
                let extent = |axis| -> Result<_> {
                    let whole = query(ImageCall::Extent, &[image()?, module.i32(axis as i64)])?;
                    if self.op == Op::ImageQuerySize || axis >= dimensions(self.image_type()?) {
                        return Ok(whole);
                    }
                    let level = self.unsigned(1, whole.width())?;
                    Ok(if level.value.is_zero() { whole } else { (whole >> (level & 15)).max(1) })
                };
                let extents =
                    (0..self.result.count().clamp(1, 3)).map(extent).collect::<Result<Vec<_>>>()?;
                if self.result.is_vector() { Expr::vector(&extents) } else { extents[0] }.into()
            }
            Op::ImageQueryOrder => query(ImageCall::ChannelOrder, &[image()?])?.into(),
            Op::ImageQueryFormat => query(ImageCall::ChannelType, &[image()?])?.into(),
            Op::ImageQueryLevels => query(ImageCall::Levels, &[image()?])?.into(),
            Op::ImageQuerySamples => Class::Int.check(self.result)?.int(1).into(),
            _ => Outcome::Unhandled,
        })
    }

    /// The first bit and the place of each byte of a block's component. The block starts at the byte
    /// `corner`, and has a row for each component, with one element for each lane.
    fn block_bytes(
        &self,
        corner: [Value<'m>; 2],
        component: Expr<'m>,
        row: usize,
    ) -> impl Iterator<Item = (i64, [Value<'m>; 2])> {
        let bytes = i64::from(component.width() / 8);
        let (x, y) =
            (self.expr(corner[0]) + self.lane() * bytes, self.expr(corner[1]) + row as i64);
        (0..bytes).map(move |byte| (8 * byte, [(x + byte).value, y.value]))
    }

    /// The level of detail that a sampling instruction names, or else 0.
    fn level(&self) -> Result<Value<'m>> {
        let given = ImageOperands::from_bits_truncate(self.instruction.word(2).unwrap_or(0));
        if !given.contains(ImageOperands::LOD) {
            return Ok(self.module.float(32).zero());
        }
        let level = self.numbers(3, Class::Scalar)?.parts()[0];
        Ok(if level.is_float() { level.precision(32) } else { level.float(32, true) }.value)
    }

    fn image_type(&self) -> Result<ImageType> {
        let id = self.instruction.word(0)?;
        match *self.spirv.ty(self.spirv_type(id)?)? {
            SpirvType::Image(image) | SpirvType::SampledImage(image) => Ok(image),
            _ => Err(invalid!("%{id} is not an image")),
        }
    }

    /// The axes that the image has, then zeros. OpenCL C passes four components for three axes.
    fn coordinates(&self) -> Result<[Expr<'m>; 3]> {
        let image = self.image_type()?;
        let axes = dimensions(image) + usize::from(image.arrayed);
        let given = self.numbers(1, Class::Int).or_else(|_| self.numbers(1, Class::Float))?.parts();
        if given.len() < axes {
            return Err(invalid!("the image has {axes} axes and the coordinate {}", given.len()));
        }
        Ok([0, 1, 2]
            .map(|axis| if axis < axes { given[axis] } else { self.expr(given[0].ty().zero()) }))
    }

    fn integer_coordinates(&self) -> Result<[Value<'m>; 3]> {
        let whole = |axis: Expr<'m>| {
            if axis.is_float() { axis.floor().int(32, true) } else { axis.resize(32, true) }
        };
        Ok(self.coordinates()?.map(|axis| whole(axis).value))
    }

    /// Reads a texel, and narrows it to the result's type.
    fn read(&self, call: ImageCall, arguments: &[Value<'m>]) -> Result<Outcome<'m>> {
        let result = Class::Scalar.check(self.result)?;
        let component =
            if result.scalar().is_float() { self.module.float(32) } else { self.module.int(32) };
        let texel = self.expr(call.call(self.builder, component.vector(4), arguments));
        let texel = if texel.is_float() {
            texel.precision(result.bits())
        } else {
            texel.resize(result.bits(), false)
        };
        Ok(match result.count() {
            4.. => texel,
            _ if !result.is_vector() => texel.parts()[0],
            count => Expr::vector(&texel.parts()[..count]),
        }
        .into())
    }
}
