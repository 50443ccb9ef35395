//! Expands the image calls that the texture units do not serve. The texels of a CUDA array have no
//! address, so surface instructions load and store them.

use std::mem::offset_of;

use plinth_llvm::expression::Expr;
use plinth_llvm::{Builder, Module, Value};
use plinth_spirv::Uses;

use super::abi::Texture;
use super::textures::{Geometry, Image};
use crate::Error;
use crate::image::ImageCall;
use crate::passes::images::{self, Opaque};

/// Each size of a texel, with the instruction's type and its registers.
const SIZES: [(u32, &str, &str); 5] = [
    (1, "b8", "half"),
    (2, "b16", "half"),
    (4, "b32", "$0"),
    (8, "v2.b32", "$0, $1"),
    (16, "v4.b32", "$0, $1, $2, $3"),
];

fn name(geometry: Geometry, stores: bool) -> String {
    format!("surface.{}.{}", geometry.name(), if stores { "store" } else { "load" })
}

/// A function that loads or stores a texel of any size. It takes the texel's words in either case.
/// A load bypasses the first cache, which does not see the kernel's own stores.
fn definition(geometry: Geometry, stores: bool) -> String {
    const WORDS: &str = "{i32, i32, i32, i32}";
    let place = match geometry {
        Geometry::Layered => "[$8, {$11, $9, $10, $10}]",
        Geometry::Volume => "[$8, {$9, $10, $11, $11}]",
        Geometry::Flat | Geometry::Buffer => "[$8, {$9, $10}]",
    };
    let (shape, mut cases, mut blocks) = (geometry.name(), String::new(), String::new());
    let operands = "i32 %a, i32 %b, i32 %c, i32 %d, i64 %surface, i32 %x, i32 %y, i32 %z";
    for (bytes, ty, registers) in SIZES {
        let access = match stores {
            true => {
                format!("cvt.u16.u32 half, $0; sust.b.{shape}.{ty}.zero {place}, {{{registers}}};")
            }
            false if bytes < 4 => {
                format!("suld.b.{shape}.cg.{ty}.zero {{half}}, {place}; cvt.u32.u16 $0, half;")
            }
            false => format!("suld.b.{shape}.cg.{ty}.zero {{{registers}}}, {place};"),
        };
        cases += &format!("i32 {bytes}, label %of{bytes} ");
        blocks += &format!(
            r#"of{bytes}:
              %words{bytes} = call {WORDS} asm sideeffect "{{ .reg .b16 half; {access} }}",
                "=r,=r,=r,=r,0,1,2,3,l,r,r,r,~{{memory}}"({operands})
              ret {WORDS} %words{bytes}
            "#
        );
    }
    format!(
        "define {WORDS} @{}({operands}, i32 %bytes) alwaysinline nounwind {{
          switch i32 %bytes, label %of16 [ {cases} ]
          {blocks}
        }}",
        name(geometry, stores)
    )
}

/// The shape of a call's image, if that could be in an array. A flat one is so only if it is bindless.
fn shape_of(kind: ImageCall, call: Value<'_>, uses: Uses) -> Option<(usize, bool)> {
    kind.shape(call).filter(|&it| uses.bindless_images || Geometry::of(it) != Geometry::Flat)
}

pub(super) fn lower(module: &mut Module, uses: Uses) -> Result<(), Error> {
    let needed = ImageCall::calls(module).into_iter().filter_map(|(kind, call)| {
        Some((Geometry::of(shape_of(kind, call, uses)?), kind == ImageCall::Write))
    });
    for (geometry, stores) in Vec::from_iter(needed) {
        if module.function(&name(geometry, stores)).is_none() {
            module.link(definition(geometry, stores))?;
            module.function(&name(geometry, stores)).map(Value::make_internal);
        }
    }
    let builder = &module.builder();
    images::expand(builder, |kind, call| {
        let shape = shape_of(kind, call, uses)?;
        let object = Image::at(builder, call.operand(0)).field(offset_of!(Texture, surface), 64);
        Some(Box::new(Surface { builder, object, shape }))
    });
    Ok(())
}

struct Surface<'m> {
    builder: &'m Builder<'m>,
    object: Expr<'m>,
    shape: (usize, bool),
}

impl<'m> Surface<'m> {
    fn call(
        &self,
        stores: bool,
        [x, y, z]: [Expr<'m>; 3],
        bytes: Expr<'m>,
        [a, b, c, d]: [Expr<'m>; 4],
    ) -> Value<'m> {
        // To portable IR, the layers of a 1D array are its rows.
        let (y, z) = if self.shape == (1, true) { (z, y) } else { (y, z) };
        let function = self.builder.module.function(&name(Geometry::of(self.shape), stores));
        let arguments = [a, b, c, d, self.object, x * bytes, y, z, bytes].map(|it| it.value);
        self.builder.call(function.expect("it was linked"), &arguments)
    }
}

impl<'m> Opaque<'m> for Surface<'m> {
    fn holds(&self) -> Expr<'m> {
        self.object.differs(0)
    }

    fn load(&self, place: [Expr<'m>; 3], bytes: Expr<'m>) -> [Expr<'m>; 4] {
        let words = self.call(false, place, bytes, [bytes.like(0); 4]);
        [0, 1, 2, 3].map(|index| bytes.with(self.builder.extract(words, index)))
    }

    fn store(&self, place: [Expr<'m>; 3], bytes: Expr<'m>, words: [Expr<'m>; 4]) {
        self.call(true, place, bytes, words);
    }
}
