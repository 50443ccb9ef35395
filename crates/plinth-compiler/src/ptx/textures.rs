//! Lowers image reads to the texture units, where the image has a texture object for the sampler.
//!
//! That is known only at run time. So each read keeps its portable call on the other side of a
//! uniform branch, for [`crate::passes::images`] to expand.

use std::mem::offset_of;

use plinth_llvm::{Builder, Module, Opcode, Value};
use plinth_spirv::{Addressing, Sampler};

use super::abi::Texture;
use crate::Error;
use crate::image::{Component, Descriptor, ImageCall};
use crate::intrinsic::space;
use plinth_llvm::expression::Expr;

/// The sampler that is equivalent to a read without one.
const UNSAMPLED: Sampler =
    Sampler { addressing: Addressing::ClampToBorder, normalised: false, linear: false };

/// Inline assembly, since LLVM's own intrinsics crash on a texture object that was loaded.
const FETCH: &str = r#"
define {T, T, T, T} @texture.T(i64 %object, float %x, float %y) alwaysinline {
  %texel = call {T, T, T, T} asm "tex.2d.v4.PTX.f32 {$0, $1, $2, $3}, [$4, {$5, $6}];", "=r,=r,=r,=r,l,f,f"(i64 %object, float %x, float %y) memory(read) nounwind willreturn
  ret {T, T, T, T} %texel
}"#;

pub(super) fn lower(module: &mut Module) -> Result<(), Error> {
    if ImageCall::calls(module).is_empty() {
        return Ok(());
    }
    for (ty, ptx) in [("float", "f32"), ("i32", "s32")] {
        module.link(FETCH.replace("PTX", ptx).replace('T', ty))?;
        module.function(&format!("texture.{ty}")).map(Value::make_internal);
    }
    branch_to_hardware(module);
    Ok(())
}

fn branch_to_hardware(module: &Module) {
    let builder = &module.builder();
    let calls = ImageCall::calls(module);
    // The texture cache does not see a kernel's own writes, which only unsampled reads may expect.
    let writes =
        calls.iter().any(|&(kind, _)| matches!(kind, ImageCall::Write | ImageCall::WriteByte));
    for (kind, call) in calls {
        let argument = |index| Expr::new(builder, call.operand(index));
        let constant = |index| call.operand(index).as_u64();
        builder.before(call);
        let (sampler, x, y) = match kind {
            ImageCall::Read if !writes => {
                let centre = |index| argument(index).float(32, true) + 0.5;
                (argument(0).like(UNSAMPLED.word() as i64), centre(1), centre(2))
            }
            ImageCall::Sample => match (constant(5), constant(6)) {
                (Some(1), Some(0)) => (argument(4), argument(1), argument(1).like(0.5)),
                (Some(2), Some(0)) => (argument(4), argument(1), argument(2)),
                _ => continue,
            },
            _ => continue,
        };
        let image = Image::at(builder, call.operand(0));
        let object = image.object(sampler);

        let software = builder.split_before(call);
        let hardware = builder.new_block("");
        builder.cond_br(object.equals(0).value, software, hardware);
        let rest = builder.split_before(call.next().expect("a block ends in a terminator"));
        builder.br(rest);
        builder.at_end(hardware);
        let texel = image.fetch(object, x, y, call.ty().scalar().is_float());
        builder.br(rest);
        let either = builder.at_start(rest).phi(call.ty());
        call.replace_with(either);
        either.add_incoming(call, software);
        either.add_incoming(texel.value, hardware);
    }
}

struct Image<'m> {
    builder: &'m Builder<'m>,
    texture: Value<'m>,
}

impl<'m> Image<'m> {
    fn at(builder: &'m Builder<'m>, word: Value<'m>) -> Self {
        let pointer = builder.module.pointer(space::GLOBAL);
        Self { builder, texture: builder.cast(Opcode::IntToPtr, word, pointer) }
    }

    fn load(&self, offset: Expr<'m>, bits: u32) -> Expr<'m> {
        let address = self.builder.offset(self.texture, offset.value);
        let value = self.builder.load(self.builder.module.int(bits), address);
        offset.with(value.set_metadata("invariant.load", None, &[]))
    }

    fn object(&self, sampler: Expr<'m>) -> Expr<'m> {
        let slot = sampler & Texture::LOW_BITS as i64 | (sampler & Sampler::LINEAR as i64) >> 1;
        self.load(slot * 8 + offset_of!(Texture, objects) as i64, 64)
    }

    /// An image has objects only if each component is its own channel or a constant.
    fn fetch(&self, object: Expr<'m>, x: Expr<'m>, y: Expr<'m>, is_float: bool) -> Expr<'m> {
        let fetch =
            self.builder.module.function(if is_float { "texture.float" } else { "texture.i32" });
        let arguments = [object, x, y].map(|it| it.value);
        let channels = self.builder.call(fetch.expect("both were linked"), &arguments);
        Expr::vector(&[0, 1, 2, 3].map(|index| {
            let component = offset_of!(Texture, descriptor)
                + offset_of!(Descriptor, components)
                + index * size_of::<Component>();
            let field = |offset| self.load(object.like((component + offset) as i64), 32);
            let constant = field(offset_of!(Component, constant));
            x.with(self.builder.extract(channels, index)).except(
                field(offset_of!(Component, bits)).equals(0),
                if is_float { constant.float(32, true) } else { constant },
            )
        }))
    }
}
