//! Internal to Plinth: how a call of a C API becomes a call of a safe Rust function.
//!
//! An entry point is an ordinary function that returns a `Result`. [`Signature`] gives it the C
//! signature of an API function, and each of its parameters takes and checks some of the C
//! arguments, in order: see [`Parameter`]. A function whose parameters do not cover the C signature
//! exactly does not compile. Errors and panics become result codes.
//!
//! Each API names itself with a type that implements [`Api`], and is the first parameter of the
//! traits here. That lets the API's crate implement them for the core's types.

mod api;
mod entry;
mod handle;
mod host;
mod last_error;
pub mod outer_call;
mod parameter;
mod slots;
mod table;
mod tools;

pub use api::{Api, Resource};
pub use entry::{Body, Named, Outcome, Parameters, Reply, Signature};
pub use handle::{Closing, Foreign, Handle, NewHandle, object_of};
pub use host::{Devices, Host};
pub use last_error::{last_error, report};
pub use parameter::{
    Address, Arguments, Invocation, Parameter, Text, array, c_string, check_pointer, choice, flags,
    give, give_if_wanted, optional_array, output, required_text, text,
};
pub use slots::Slots;
pub use table::EntryPoint;
pub use tools::{Injection, Tools, caused_by, implicit_call};
