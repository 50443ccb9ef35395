//! What the core tells tools such as the checker and the tracer.
//!
//! Every method that changes or waits for something takes the [`Call`] that it serves. An observed
//! call gives each [`Activity`] to its [`Observer`], and leaves a [`Declaration`] in each command
//! that it appends. An unobserved call is a null pointer, and costs a branch at each of these
//! places.

mod activity;
mod call;
mod declaration;

pub use crate::site::{Backtrace, CallSite, Caller};
pub use activity::{Activity, BadHandle, Granted, Mistake, Observer, Run, WaitTarget};
pub(crate) use call::notify;
pub use call::{Call, ObservedCall};
pub use declaration::{Declaration, Launch, LaunchArgument, Purpose, Span};
