//! Internal to Plinth: what kernels print and how they fail, as the host reads it.
//!
//! [`printf`] makes the text on every device. A kernel that cannot call the host leaves records in
//! memory, as [`layout`] describes, for a [`Mailbox`] to read.

pub mod layout;
pub mod printf;
mod reader;

pub use reader::{Mailbox, Poller};
