//! The happens-before relation between runs, derived from the ordering that the program declared.
//!
//! The core runs every list in order. Other drivers do not, so only what was declared counts here.

mod clock;
mod events;
mod queues;
mod run;

pub use clock::{Clock, RunNumber, tick};
pub use events::Events;
pub use queues::Queues;
pub use run::{Run, Users};
