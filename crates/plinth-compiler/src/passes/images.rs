//! Expands [`ImageCall`]s to plain IR over a [`Descriptor`], following OpenCL's formulas.
//!
//! The only branches depend on the image and the sampler, so they stay uniform when vectorised, and
//! a component that the kernel does not use is never loaded. No coordinate reaches outside the
//! image: a read there gives the border colour, and a write is dropped.

use std::mem::offset_of;

use plinth_llvm::{Builder, Module, Opcode, Type, Value};
use plinth_spirv::{Addressing, ChannelType, Sampler};

use crate::image::{Component, Descriptor, ImageCall};
use crate::intrinsic::space;
use plinth_llvm::expression::{Expr, Variable};

/// Storage that has no address, and is reached a whole texel at a time.
pub trait Opaque<'m> {
    /// Whether the image is in such storage.
    fn holds(&self) -> Expr<'m>;

    /// The words of a texel of `bytes`.
    fn load(&self, place: [Expr<'m>; 3], bytes: Expr<'m>) -> [Expr<'m>; 4];

    fn store(&self, place: [Expr<'m>; 3], bytes: Expr<'m>, words: [Expr<'m>; 4]);
}

pub fn run(module: &Module) {
    expand(&module.builder(), |_, _| None);
}

/// `opaque` gives the storage that a call's image may be in, other than memory.
pub fn expand<'m>(
    builder: &'m Builder<'m>,
    opaque: impl Fn(ImageCall, Value<'m>) -> Option<Box<dyn Opaque<'m> + 'm>>,
) {
    let module = builder.module;
    for (kind, call) in ImageCall::calls(module) {
        let rest = builder.split_before(call);
        let arguments: Vec<_> =
            call.arguments().into_iter().map(|it| Expr::new(builder, it)).collect();
        let image = Image { opaque: opaque(kind, call), ..Image::at(builder, arguments[0]) };
        let place = || [arguments[1], arguments[2], arguments[3]];
        let result = match kind {
            ImageCall::Read => {
                Some(Expr::vector(&image.fetch(place(), image.contains(place()), call.ty())))
            }
            ImageCall::Sample => {
                let (dimensions, arrayed) = kind.shape(call).unwrap_or_default();
                let sampler = SamplerWord(arguments[4]);
                Some(Expr::vector(&image.sample(place(), sampler, dimensions, arrayed, call.ty())))
            }
            ImageCall::Fetch => {
                let place = [arguments[1], arguments[1].like(0), arguments[1].like(0)];
                Some(Expr::vector(&image.fetch(place, image.contains(place), call.ty())))
            }
            ImageCall::Sampler => Some(image.field(offset_of!(Descriptor, sampler), 64)),
            ImageCall::Levels => Some(image.field(offset_of!(Descriptor, levels), 32)),
            ImageCall::Write => {
                image.contains(place()).then(|| image.write(place(), arguments[4]));
                None
            }
            ImageCall::ReadByte => {
                let (address, _) = image.byte(arguments[1], arguments[2]);
                Some(address.with(builder.load(call.ty(), address.value)))
            }
            ImageCall::WriteByte => {
                let (address, inside) = image.byte(arguments[1], arguments[2]);
                inside.then(|| _ = builder.store(arguments[3].value, address.value));
                None
            }
            ImageCall::Extent => {
                Some(image.extent(arguments[1].value.as_u64().unwrap_or(0) as usize))
            }
            ImageCall::ChannelOrder => Some(image.field(offset_of!(Descriptor, channel_order), 32)),
            ImageCall::ChannelType => Some(image.field(offset_of!(Descriptor, channel_type), 32)),
        };
        builder.br(rest);
        match result {
            Some(result) => module.replace(call, result.value),
            None => module.erase(call),
        }
    }
}

#[derive(Clone, Copy)]
struct SamplerWord<'m>(Expr<'m>);

impl<'m> SamplerWord<'m> {
    fn has(self, bit: u64) -> Expr<'m> {
        (self.0 & bit as i64).differs(0)
    }

    fn addresses(self, addressing: Addressing) -> Expr<'m> {
        let mode = Sampler { addressing, normalised: false, linear: false }.word();
        (self.0 & Sampler::ADDRESSING as i64).equals(mode as i64)
    }

    /// Converts a coordinate to texels, with whole repeats and mirrorings removed.
    fn texels(self, coordinate: Expr<'m>, extent: Expr<'m>) -> Expr<'m> {
        let (size, normalised) = (extent.float(32, true), self.has(Sampler::NORMALISED));
        let period = size.except(normalised, 1.0);
        let turns = coordinate / period;
        let repeated = coordinate - turns.floor() * period;
        let mirrored = (coordinate - (turns * 0.5).rint() * 2.0 * period).abs();
        let folded = coordinate
            .except(self.addresses(Addressing::Repeat), repeated)
            .except(self.addresses(Addressing::Mirror), mirrored);
        // Every texel beyond these bounds is outside the image, and a value within them converts
        // safely to an integer.
        (folded * normalised.select(size, 1.0)).max(-2.0).min(size + 2.0)
    }
}

/// One component's place in a texel; see [`Component`].
struct Field<'m> {
    start: Expr<'m>,
    bits: Expr<'m>,
    constant: Expr<'m>,
    written: Expr<'m>,
}

impl<'m> Field<'m> {
    /// The bits of a word that the field does not fill; meaningless for an empty field.
    fn spare(&self) -> Expr<'m> {
        -self.bits & 31
    }

    /// The shift that aligns a 10- or 11-bit float with the layout of a `half`.
    fn half_shift(&self) -> Expr<'m> {
        (-self.bits + 15).max(0)
    }
}

struct Image<'m> {
    builder: &'m Builder<'m>,
    descriptor: Value<'m>,
    opaque: Option<Box<dyn Opaque<'m> + 'm>>,
}

impl<'m> Image<'m> {
    fn at(builder: &'m Builder<'m>, word: Expr<'m>) -> Self {
        Self {
            builder,
            opaque: None,
            descriptor: builder.cast(
                Opcode::IntToPtr,
                word.value,
                builder.module.pointer(space::GLOBAL),
            ),
        }
    }

    fn load(&self, offset: usize, ty: Type<'m>) -> Expr<'m> {
        let address = self.builder.offset(self.descriptor, self.builder.module.i64(offset as i64));
        Expr::new(
            self.builder,
            self.builder.load(ty, address).set_metadata("invariant.load", None, &[]),
        )
    }

    fn field(&self, offset: usize, bits: u32) -> Expr<'m> {
        self.load(offset, self.builder.module.int(bits))
    }

    fn extent(&self, axis: usize) -> Expr<'m> {
        self.field(offset_of!(Descriptor, extent) + 4 * axis, 32)
    }

    fn pitch(&self, axis: usize) -> Expr<'m> {
        self.field(offset_of!(Descriptor, pitch) + 8 * axis, 64)
    }

    fn is(&self, channel: ChannelType) -> Expr<'m> {
        self.field(offset_of!(Descriptor, channel), 32).equals(channel as i64)
    }

    fn is_signed(&self) -> Expr<'m> {
        self.is(ChannelType::Sint) | self.is(ChannelType::Snorm)
    }

    fn component(&self, index: usize) -> Field<'m> {
        let base = offset_of!(Descriptor, components) + index * size_of::<Component>();
        Field {
            start: self.field(base + offset_of!(Component, start), 32),
            bits: self.field(base + offset_of!(Component, bits), 32),
            constant: self.field(base + offset_of!(Component, constant), 32),
            written: self.field(base + offset_of!(Component, written), 32).differs(0),
        }
    }

    /// The greatest integer in a field.
    fn largest(&self, field: &Field<'m>) -> Expr<'m> {
        field.bits.like(-1) >> field.spare() >> self.is_signed().resize(32, false)
    }

    /// What a field holds for the value 1.
    fn unit(&self, field: &Field<'m>) -> Expr<'m> {
        (self.is(ChannelType::Unorm) | self.is(ChannelType::Snorm))
            .select(self.largest(field).float(32, false), 1.0)
    }

    fn contains(&self, place: [Expr<'m>; 3]) -> Expr<'m> {
        let [x, y, z] = [0, 1, 2].map(|axis| place[axis].ult(self.extent(axis)));
        x & y & z
    }

    /// The place within the image that is nearest to `place`.
    fn nearest(&self, place: [Expr<'m>; 3]) -> [Expr<'m>; 3] {
        [0, 1, 2].map(|axis| place[axis].min(self.extent(axis) - 1).max(0))
    }

    /// The address of the texel nearest to `place`.
    fn texel(&self, place: [Expr<'m>; 3]) -> Expr<'m> {
        let data = self.load(offset_of!(Descriptor, data), self.descriptor.ty());
        let place = self.nearest(place);
        let [x, y, z] = [0, 1, 2].map(|axis| place[axis].resize(64, false) * self.pitch(axis));
        data.with(self.builder.offset(data.value, (x + y + z).value))
    }

    /// The address of a row's byte, or of its like in the nearest texel, and whether it is inside.
    fn byte(&self, byte: Expr<'m>, row: Expr<'m>) -> (Expr<'m>, Expr<'m>) {
        let size = self.pitch(0).resize(32, false);
        let rest = byte.binary(Opcode::SRem, size);
        let within = rest.except(rest.lt(0), rest + size);
        let place = [(byte - within).binary(Opcode::SDiv, size), row, row.like(0)];
        let texel = self.texel(place);
        let address = self.builder.offset(texel.value, within.resize(64, false).value);
        (texel.with(address), self.contains(place))
    }

    /// Each component of the texel nearest to `place`, in the top bits of a word.
    fn load_fields(&self, place: [Expr<'m>; 3]) -> [Expr<'m>; 4] {
        let to_top = |word: Expr<'m>, shift: Expr<'m>, field: &Field<'m>| {
            word << ((field.spare() - shift) & 31)
        };
        let from_memory = || {
            let texel = self.texel(place);
            [0, 1, 2, 3].map(|index| {
                let field = self.component(index);
                // The aligned word that holds a field lies in the same page as the field.
                let byte = (field.start >> 3).resize(64, false);
                let skew = (texel.bits() + byte) & 3;
                let address = self.builder.offset(texel.value, (byte - skew).value);
                let word = texel.with(self.builder.load(field.bits.ty(), address));
                to_top(word, (skew.resize(32, false) << 3) + (field.start & 7), &field)
            })
        };
        let Some(opaque) = &self.opaque else { return from_memory() };
        let tops = [(); 4].map(|()| Variable::new(self.builder, 32, "field"));
        opaque.holds().then(|| {
            let words = opaque.load(self.nearest(place), self.pitch(0).resize(32, false));
            for (index, top) in tops.iter().enumerate() {
                let field = self.component(index);
                let choose = |word: Expr<'m>, it: usize| {
                    word.except((field.start >> 5).equals(it as i64), words[it])
                };
                top.set(to_top((1..4).fold(words[0], choose), field.start & 31, &field));
            }
        });
        (!opaque.holds()).then(|| {
            for (top, loaded) in tops.iter().zip(from_memory()) {
                top.set(loaded);
            }
        });
        tops.map(|top| top.get())
    }

    /// The components at `place` as the elements of `ty`, or the border colour unless `inside`.
    fn fetch(&self, place: [Expr<'m>; 3], inside: Expr<'m>, ty: Type<'m>) -> [Expr<'m>; 4] {
        let tops = self.load_fields(place);
        [0, 1, 2, 3].map(|index| {
            let (field, top) = (self.component(index), inside.select(tops[index], 0));
            let value =
                self.is_signed().select(top.shift_right(field.spare(), true), top >> field.spare());
            let is_constant = field.bits.equals(0);
            match ty.scalar().is_float() {
                true => {
                    self.decode(value, &field).except(is_constant, field.constant.float(32, true))
                }
                false => value.except(is_constant, field.constant),
            }
        })
    }

    fn decode(&self, value: Expr<'m>, field: &Field<'m>) -> Expr<'m> {
        let half = (value << field.half_shift()).resize(16, false).reinterpreted().precision(32);
        let float = half.except(field.bits.equals(32), value.reinterpreted());
        let scaled = self.is_signed().select(value.float(32, true), value.float(32, false))
            / self.unit(field);
        // The most negative value would decode to less than -1.
        scaled
            .except(self.is(ChannelType::Snorm) & scaled.lt(-1.0), -1.0)
            .except(self.is(ChannelType::Float), float)
    }

    fn sample(
        &self,
        coordinates: [Expr<'m>; 3],
        sampler: SamplerWord<'m>,
        dimensions: usize,
        arrayed: bool,
        ty: Type<'m>,
    ) -> [Expr<'m>; 4] {
        let is_float = ty.scalar().is_float();
        let linear = sampler.has(Sampler::LINEAR) & i64::from(is_float);
        let zero = self.extent(0).like(0);
        let mut first = [zero; 3];
        let mut fractions = Vec::new();
        for axis in 0..dimensions {
            let texels = sampler.texels(coordinates[axis], self.extent(axis));
            let texels = texels.except(linear, texels - 0.5);
            first[axis] = texels.floor().int(32, true);
            fractions.push(linear.select(texels - texels.floor(), 0.0));
        }
        if arrayed {
            let layers = self.extent(dimensions).float(32, true);
            first[dimensions] = coordinates[dimensions].rint().max(0.0).min(layers).int(32, true);
        }

        // Bit `axis` of a corner's number says whether it is the second texel along that axis.
        let corner = |number: Expr<'m>| {
            let (mut place, mut inside, mut weight) =
                (first, linear.like(1), coordinates[0].like(1.0));
            for (axis, &fraction) in fractions.iter().enumerate() {
                let (step, extent) = (number >> axis as i64 & 1, self.extent(axis));
                let index = first[axis] + step;
                let wrapped = index
                    .except(index.lt(0), index + extent)
                    .except(index.ge(extent), index - extent);
                place[axis] = index.except(sampler.addresses(Addressing::Repeat), wrapped);
                inside = inside & index.ult(extent);
                weight = weight * step.equals(0).select(-fraction + 1.0, fraction);
            }
            (self.fetch(place, inside | !sampler.addresses(Addressing::ClampToBorder), ty), weight)
        };
        if !is_float {
            return corner(zero).0;
        }
        let corners = linear.select(zero.like(1 << dimensions), 1);
        zero.count_up(corners, 1, [coordinates[0].like(-0.0); 4], |number, sum| {
            let (texel, weight) = corner(number);
            [0, 1, 2, 3].map(|index| texel[index].mad(weight, sum[index]))
        })
    }

    /// A component as its field holds it: rounded and saturated.
    fn encode(&self, value: Expr<'m>, field: &Field<'m>) -> Expr<'m> {
        let largest = self.largest(field);
        if !value.is_float() {
            let signed = value.min(largest).max(!largest);
            return value
                .except(self.is(ChannelType::Uint), value.umin(largest))
                .except(self.is(ChannelType::Sint), signed);
        }
        let unsigned_half = value.except(field.bits.lt(16) & value.sign_bit(), 0.0);
        let half = unsigned_half.precision(16).bits().resize(32, false) >> field.half_shift();
        let float = half.except(field.bits.equals(32), value.bits());
        // A double holds every field's range exactly.
        let high = largest.float(64, false);
        let scaled = (value.except(value.is_nan(), 0.0) * self.unit(field)).rint().precision(64);
        let whole = scaled.min(high).max(self.is_signed().select(-high, 0.0));
        let whole = self.is_signed().select(whole.int(32, true), whole.int(32, false));
        whole.except(self.is(ChannelType::Float), float)
    }

    fn write(&self, place: [Expr<'m>; 3], texel: Expr<'m>) {
        let mut words = [place[0].like(0); 4];
        for (index, value) in texel.parts().into_iter().enumerate() {
            let field = self.component(index);
            let bits =
                self.encode(value, &field) << field.spare() >> field.spare() << (field.start & 31);
            for (word, position) in words.iter_mut().zip(0i64..) {
                *word =
                    *word | (field.written & (field.start >> 5).equals(position)).select(bits, 0);
            }
        }
        let Some(opaque) = &self.opaque else { return self.store(place, words) };
        opaque.holds().then(|| opaque.store(place, self.pitch(0).resize(32, false), words));
        (!opaque.holds()).then(|| self.store(place, words));
    }

    /// A neighbour may be written at the same time, so exactly the texel's bytes are stored.
    fn store(&self, place: [Expr<'m>; 3], words: [Expr<'m>; 4]) {
        let (address, size) = (self.texel(place), self.pitch(0));
        let store = |value: Expr<'m>, offset: Expr<'m>| {
            self.builder
                .store(value.value, self.builder.offset(address.value, offset.value))
                .aligned(1);
        };
        for (word, offset) in words.into_iter().zip([0i64, 4, 8, 12]) {
            size.ge(offset + 4).then(|| store(word, size.like(offset)));
        }
        // The sizes that are left are 1, 2, 3 and 6.
        let last = size.lt(4).select(words[0], words[1]);
        (size & 2).differs(0).then(|| store(last.resize(16, false), size & 4));
        (size & 1)
            .differs(0)
            .then(|| store(last.except(size.equals(3), last >> 16).resize(8, false), size & 2));
    }
}

#[cfg(test)]
mod tests {
    use crate::filetest::{function_text, run};
    use crate::intrinsic::KERNEL;

    #[test]
    fn image_calls_become_plain_code() {
        run("passes/images", |input| {
            let mut module = input.module();
            super::run(&module);
            // Simplified, so that the text shows what a kernel pays for.
            let passes = "function(early-cse,instcombine<no-verify-fixpoint>,simplifycfg,adce)";
            module.run_passes(passes, None).unwrap();
            function_text(&module, KERNEL)
        });
    }
}
