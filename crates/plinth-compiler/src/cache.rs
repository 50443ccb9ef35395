//! The kernel cache, with keys that belong to this build of the compiler.

use std::hash::Hash;

pub use plinth_cache::{Cache, Key, Usage};

/// The key of the code that this compiler makes of `inputs`.
pub fn key(inputs: impl Hash) -> Key {
    Key::of((env!("BUILD_IDENTITY"), plinth_llvm::version(), inputs))
}
