//! The stated limits on a module. Each is far above what real clients bring, and each bounds the
//! time, memory or stack that reading and translating can take.

use crate::Error;

/// A named upper bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub what: &'static str,
    pub max: u64,
}

impl Limit {
    pub fn check(self, value: u64) -> Result<(), Error> {
        if value > self.max { Err(Error::Limit { limit: self, value }) } else { Ok(()) }
    }
}

pub const MODULE_BYTES: Limit = Limit { what: "the size of a module in bytes", max: 256 << 20 };
pub const ID: Limit = Limit { what: "an id", max: (1 << 24) - 1 };
pub const NESTING: Limit = Limit { what: "the nesting of a type or a constant", max: 128 };
pub const INTEGER_BITS: Limit = Limit { what: "the width of an integer in bits", max: 128 };
pub const VECTOR_COMPONENTS: Limit = Limit { what: "the length of a vector", max: 128 };
pub const TYPE_BYTES: Limit = Limit { what: "the size of a type in bytes", max: 1 << 46 };
pub const ALIGNMENT: Limit = Limit { what: "an alignment in bytes", max: 1 << 16 };
pub const ARGUMENT_BYTES: Limit =
    Limit { what: "the size of a kernel's arguments in bytes", max: 1 << 16 };
pub const INITIALISER_BYTES: Limit =
    Limit { what: "the initialised data of a module in bytes", max: 256 << 20 };
/// LLVM takes such a value apart into its scalars. Arrays in memory are not limited by this.
pub const VALUE_SCALARS: Limit =
    Limit { what: "the number of scalars in a structure or array held as a value", max: 1 << 14 };
pub const PRIVATE_BYTES: Limit =
    Limit { what: "the private memory of a work-item in bytes", max: 16 << 20 };
pub const STATIC_LOCAL_BYTES: Limit =
    Limit { what: "the static local memory of a kernel in bytes", max: 16 << 20 };
pub const INLINED_BYTES: Limit = Limit {
    what: "the size of a kernel with its calls inlined, in bytes of SPIR-V",
    max: 256 << 20,
};
