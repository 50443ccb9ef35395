//! What the boundary needs to know of an API, and of the things that its handles stand for.

use std::any::Any;
use std::fmt::Display;
use std::sync::Arc;

use plinth_core::{Error, Object};

use crate::slots::Slots;

/// A C API.
pub trait Api: 'static {
    /// What its functions fail with.
    type Error: From<Error> + Display;

    /// As users know it.
    const NAME: &str;

    /// An error's result code, as 32 bits.
    fn code(error: &Self::Error) -> u32;

    /// The name of a result code.
    fn result_name(code: u32) -> Option<&'static str>;

    /// Whether this result of a function shows a mistake, and is not how a program asks a question.
    fn is_mistake(_function: &str, _code: u32) -> bool {
        false
    }

    /// Its handles.
    fn slots() -> &'static Slots;
}

/// Something that a handle can stand for.
pub trait Resource<A: Api>: Any + Send + Sync {
    /// What the C handle points to.
    type Opaque;
    /// For errors, with its article.
    const NAME: &'static &'static str;

    /// Its identity, if it is one of the core's objects.
    fn object(&self) -> Option<&Arc<Object>> {
        None
    }
}
