//! Lowers image reads to the texture units, where the image has a texture object for the sampler.
//!
//! That is known only at run time. So each read keeps its portable call on the other side of a
//! uniform branch, for [`super::surfaces`] to expand. A read through a bindless image's own sampler
//! needs no branch, as long as the process has no such image that the hardware cannot read.

use std::mem::offset_of;

use plinth_llvm::expression::Expr;
use plinth_llvm::{Builder, Module, Opcode, Value};
use plinth_spirv::Sampler;

use super::Variant;
use super::abi::Texture;
use crate::Error;
use crate::image::{Component, Descriptor, ImageCall};
use crate::intrinsic::{TEXTURE, space};

/// How the hardware sees an image. One of one dimension has a single row, unless it is a buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Geometry {
    Buffer,
    Flat,
    Layered,
    Volume,
}

impl Geometry {
    pub fn of((dimensions, arrayed): (usize, bool)) -> Self {
        match (dimensions, arrayed) {
            (3, _) => Self::Volume,
            (_, true) => Self::Layered,
            _ => Self::Flat,
        }
    }

    pub fn name(self) -> &'static str {
        ["1d", "2d", "a2d", "3d"][self as usize]
    }
}

/// Inline assembly, since LLVM's own intrinsics crash on a texture object that was loaded. The
/// coordinates are bits, and those that a form lacks are ignored.
fn definition(geometry: Geometry, is_float: bool, has_level: bool) -> (String, String) {
    let (ty, texel) = if is_float { ("float", "f32") } else { ("i32", "s32") };
    let (index, coordinates) = match geometry {
        Geometry::Buffer => ("s32", "$5"),
        Geometry::Flat => ("f32", "$5, $6"),
        Geometry::Layered => ("f32", "$7, $5, $6, $6"),
        Geometry::Volume => ("f32", "$5, $6, $7, $7"),
    };
    let (prefix, level) = if has_level { (".level", ", $8") } else { ("", "") };
    let name = format!("tex{prefix}.{}.v4.{texel}.{index}", geometry.name());
    let (four, operands) = (
        format!("{{{ty}, {ty}, {ty}, {ty}}}"),
        "i64 %object, i32 %x, i32 %y, i32 %z, float %level",
    );
    let text = format!(
        r#"define {four} @{name}({operands}) alwaysinline nounwind {{
          %texel = call {four} asm "{name} {{$0, $1, $2, $3}}, [$4, {{{coordinates}}}]{level};",
            "=r,=r,=r,=r,l,r,r,r,f"({operands}) memory(none) nounwind willreturn
          ret {four} %texel
        }}"#
    );
    (name, text)
}

/// Replaces the calls of the functions that [stand for](TEXTURE) reads of bindless images.
pub(super) fn replace_stand_ins(module: &Module) {
    let builder = module.builder();
    let (word, float) = (module.int(64), module.float(32));
    for function in Vec::from_iter(module.functions()) {
        let Some(form) = function.string_attribute(TEXTURE) else { continue };
        let (shape, component) = form.split_once('.').unwrap_or((&form, ""));
        let texel = if component == "f32" { float } else { module.int(32) }.vector(4);
        let shape = [
            ("1d", 1, false),
            ("2d", 2, false),
            ("3d", 3, false),
            ("a1d", 1, true),
            ("a2d", 2, true),
        ]
        .into_iter()
        .find(|it| it.0 == shape);
        for call in function.users().into_iter().filter(|it| it.callee() == Some(function)) {
            let arguments = call.arguments();
            let types = Vec::from_iter(arguments.iter().skip(1).map(|it| it.ty()));
            let stores =
                call.ty().is_void() && arguments.first().is_some_and(|it| it.ty().is_pointer());
            builder.before(call);
            let value = match (shape, &arguments[..]) {
                (None, []) if form == "present" && call.ty().is_int() => {
                    module.replace(call, call.ty().int(1));
                    continue;
                }
                (Some((_, dimensions, arrayed)), &[_, image, x, y, z, level])
                    if stores && types == [word, float, float, float, float] =>
                {
                    let sampler = ImageCall::Sampler.call(&builder, word, &[image]);
                    let (dimensions, arrayed) = (module.i32(dimensions), module.bool(arrayed));
                    ImageCall::Sample.call(
                        &builder,
                        texel,
                        &[image, x, y, z, sampler, dimensions, arrayed, level],
                    )
                }
                (None, &[_, image, x])
                    if stores && form.starts_with("buffer.") && types == [word, module.int(32)] =>
                {
                    ImageCall::Fetch.call(&builder, texel, &[image, x])
                }
                _ => continue,
            };
            builder.store(value, arguments[0]).aligned(4);
            module.erase(call);
        }
    }
}

/// How the hardware would do a call.
#[derive(Clone, Copy)]
struct Form {
    geometry: Geometry,
    is_float: bool,
    has_level: bool,
}

impl Form {
    fn of(kind: ImageCall, call: Value<'_>, kernel_writes: bool) -> Option<Self> {
        let geometry = match kind {
            ImageCall::Fetch => Geometry::Buffer,
            // The texture cache does not see a kernel's own writes, which only these may expect.
            ImageCall::Read if kernel_writes => return None,
            ImageCall::Read | ImageCall::Sample => Geometry::of(kind.shape(call)?),
            _ => return None,
        };
        let has_level = kind == ImageCall::Sample && !call.operand(7).is_zero();
        Some(Self { geometry, is_float: call.ty().scalar().is_float(), has_level })
    }

    fn definition(self) -> (String, String) {
        definition(self.geometry, self.is_float, self.has_level)
    }
}

fn reads(module: &Module) -> Vec<(ImageCall, Value<'_>, Form)> {
    let calls = ImageCall::calls(module);
    let writes =
        calls.iter().any(|&(kind, _)| matches!(kind, ImageCall::Write | ImageCall::WriteByte));
    let with_form = |(kind, call)| Some((kind, call, Form::of(kind, call, writes)?));
    calls.into_iter().filter_map(with_form).collect()
}

pub(super) fn lower(module: &mut Module, variant: Variant) -> Result<(), Error> {
    let mut needed = Vec::from_iter(reads(module).into_iter().map(|it| it.2.definition()));
    needed.sort_unstable();
    needed.dedup();
    for (name, text) in needed {
        module.link(text)?;
        module.function(&name).map(Value::make_internal);
    }
    let builder = &module.builder();
    for (kind, call, form) in reads(module) {
        let image = Image::at(builder.before(call), call.operand(0));
        let own = image.own_object(kind, call);
        if let Some(object) = own.filter(|_| !variant.decoded_images) {
            module.replace(call, image.fetch(object, kind, call, form).value);
            continue;
        }
        let object = own.unwrap_or_else(|| image.object_for_sampler(kind, call));
        let software = builder.split_before(call);
        let hardware = builder.new_block("");
        builder.cond_br(object.equals(0).value, software, hardware);
        let rest = builder.split_before(call.next().expect("a block ends in a terminator"));
        builder.br(rest);
        builder.at_end(hardware);
        let texel = image.fetch(object, kind, call, form);
        builder.br(rest);
        let either = builder.at_start(rest).phi(call.ty());
        call.replace_with(either);
        either.add_incoming(call, software);
        either.add_incoming(texel.value, hardware);
    }
    Ok(())
}

pub(super) struct Image<'m> {
    builder: &'m Builder<'m>,
    texture: Value<'m>,
}

impl<'m> Image<'m> {
    pub fn at(builder: &'m Builder<'m>, word: Value<'m>) -> Self {
        let pointer = builder.module.pointer(space::GLOBAL);
        Self { builder, texture: builder.cast(Opcode::IntToPtr, word, pointer) }
    }

    fn load(&self, offset: Expr<'m>, bits: u32) -> Expr<'m> {
        let address = self.builder.offset(self.texture, offset.value);
        let value = self.builder.load(self.builder.module.int(bits), address);
        offset.with(value.set_metadata("invariant.load", None, &[]))
    }

    pub fn field(&self, offset: usize, bits: u32) -> Expr<'m> {
        self.load(Expr::new(self.builder, self.builder.module.i64(offset as i64)), bits)
    }

    /// The object that a bindless image has for itself, if that is what the call reads through.
    fn own_object(&self, kind: ImageCall, call: Value<'m>) -> Option<Expr<'m>> {
        let is_own_sampler = |it: Value| {
            ImageCall::called_by(it) == Some(ImageCall::Sampler) && it.operand(0) == call.operand(0)
        };
        let is_own = kind == ImageCall::Fetch
            || kind == ImageCall::Sample && is_own_sampler(call.operand(4));
        is_own.then(|| self.field(offset_of!(Texture, own), 64))
    }

    fn object_for_sampler(&self, kind: ImageCall, call: Value<'m>) -> Expr<'m> {
        let sampler = match kind {
            ImageCall::Sample => call.operand(4),
            _ => self.builder.module.i64(Texture::UNSAMPLED.word() as i64),
        };
        let sampler = Expr::new(self.builder, sampler);
        let slot = sampler & Texture::LOW_BITS as i64 | (sampler & Sampler::LINEAR as i64) >> 1;
        self.load(slot * 8 + offset_of!(Texture, objects) as i64, 64)
    }

    /// The bits of the hardware's x, y, and z or layer.
    fn coordinates(&self, kind: ImageCall, call: Value<'m>) -> [Expr<'m>; 3] {
        let given = |axis: usize| Expr::new(self.builder, call.operand(1 + axis));
        let Some((dimensions, arrayed)) = kind.shape(call) else { return [given(0); 3] };
        let along = |axis| {
            if kind == ImageCall::Read { given(axis).float(32, true) + 0.5 } else { given(axis) }
        };
        let x = along(0);
        let y = if dimensions > 1 { along(1) } else { x.like(0.5) };
        let z = match (arrayed, kind) {
            (false, _) => along(2).bits(),
            (true, ImageCall::Read) => given(dimensions),
            // The hardware clamps a layer from above, and reads only its low 16 bits.
            (true, _) => given(dimensions).rint().max(0.0).min(f64::from(u16::MAX)).int(32, true),
        };
        [x.bits(), y.bits(), z]
    }

    /// An image has objects only if its first component is its first channel, and each of the others
    /// is its own channel or a constant.
    fn fetch(&self, object: Expr<'m>, kind: ImageCall, call: Value<'m>, form: Form) -> Expr<'m> {
        let module = self.builder.module;
        let fetch = module.function(&form.definition().0).expect("it was linked");
        let [x, y, z] = self.coordinates(kind, call).map(|it| it.value);
        let level = if form.has_level { call.operand(7) } else { module.float(32).zero() };
        let channels = self.builder.call(fetch, &[object.value, x, y, z, level]);
        Expr::vector(&[0, 1, 2, 3].map(|index| {
            let channel = object.with(self.builder.extract(channels, index));
            if index == 0 {
                return channel;
            }
            let component = offset_of!(Texture, descriptor)
                + offset_of!(Descriptor, components)
                + index * size_of::<Component>();
            let constant = self.field(component + offset_of!(Component, constant), 32);
            channel.except(
                self.field(component + offset_of!(Component, bits), 32).equals(0),
                if form.is_float { constant.float(32, true) } else { constant },
            )
        }))
    }
}
