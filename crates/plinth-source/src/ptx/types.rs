//! PTX's types.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ty {
    Predicate,
    Bits(u32),
    Unsigned(u32),
    Signed(u32),
    Float(Format),
    /// Two numbers in a word, the first in its low half.
    Pair(Format),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Half,
    Brain,
    /// A `float` of which only the top 19 bits count.
    Tensor,
    Single,
    Double,
}

impl Format {
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::Brain => 16,
            Self::Tensor | Self::Single => 32,
            Self::Double => 64,
        }
    }
}

impl Ty {
    pub const B32: Self = Self::Bits(32);
    pub const F32: Self = Self::Float(Format::Single);

    /// `name` is without its dot.
    pub fn named(name: &str) -> Option<Self> {
        use Format::*;
        let (letter, bits) = name.split_at_checked(1)?;
        Some(match (name, letter, bits.parse()) {
            ("pred", ..) => Self::Predicate,
            ("f16", ..) => Self::Float(Half),
            ("bf16", ..) => Self::Float(Brain),
            ("tf32", ..) => Self::Float(Tensor),
            ("f32", ..) => Self::Float(Single),
            ("f64", ..) => Self::Float(Double),
            ("f16x2", ..) => Self::Pair(Half),
            ("bf16x2", ..) => Self::Pair(Brain),
            (_, "b", Ok(bits @ (8 | 16 | 32 | 64 | 128))) => Self::Bits(bits),
            (_, "u", Ok(bits @ (8 | 16 | 32 | 64))) => Self::Unsigned(bits),
            (_, "s", Ok(bits @ (8 | 16 | 32 | 64))) => Self::Signed(bits),
            _ => return None,
        })
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Predicate => 1,
            Self::Bits(bits) | Self::Unsigned(bits) | Self::Signed(bits) => bits,
            Self::Float(format) => format.bits(),
            Self::Pair(_) => 32,
        }
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::Signed(_))
    }

    /// The format of a float, or of each of a pair.
    pub fn format(self) -> Option<Format> {
        match self {
            Self::Float(format) | Self::Pair(format) => Some(format),
            _ => None,
        }
    }

    /// The integer of the same sign that has this many bits.
    pub fn with_bits(self, bits: u32) -> Self {
        if self.is_signed() { Self::Signed(bits) } else { Self::Unsigned(bits) }
    }
}
