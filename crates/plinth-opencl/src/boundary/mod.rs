//! The shared C boundary in OpenCL's terms: its error codes, its counted handles, and the kinds of
//! parameter that only it has.

mod api;
mod counted;
mod info;
mod properties;

pub use plinth_abi::cl::*;
pub use plinth_boundary::{
    Address, Arguments, EntryPoint, Invocation, Parameter, Text, array, caused_by, entry_points,
    give_if_wanted, implicit_call,
};
pub use plinth_core::Call;

pub(crate) use self::api::declarations;
pub use self::api::{Callback, Handle, Ignored, Nothing, OpenCl};
pub use self::counted::{Object, Ref, release, release_objects, retain};
pub use self::info::{Info, Listing};
pub use self::properties::Properties;
pub use crate::error::{Error, Result};
pub(crate) use crate::error::{ensure, fail};
