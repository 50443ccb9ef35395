//! What the program has asked for: its objects, its commands, and what orders them.
//!
//! The model follows Level Zero's rules, not Plinth's. Plinth runs every list in order and keeps
//! alive whatever is in use; other drivers do neither.

mod clock;
mod command;
mod event;
mod history;
mod leaks;
mod object;
mod stream;

use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

use parking_lot::{Mutex, MutexGuard};
use rustc_hash::FxHashMap;

pub use command::{Action, Command, Launch, Run, Users};
pub use event::Event;
pub use history::Touch;
pub use object::{Argument, Class, Kernel, List, Object, State};
pub use stream::Stream;

/// A Level Zero handle.
pub type Handle = usize;

#[derive(Default)]
pub struct Model {
    /// Those that were destroyed stay, until the driver gives their handle out again.
    pub objects: FxHashMap<Handle, Object>,
    /// How many of each class have been made.
    counts: FxHashMap<Class, u64>,
    /// By the handle of a queue or an immediate list.
    pub streams: FxHashMap<Handle, Stream>,
    /// The runs that are over but that the host has not seen end.
    unseen: stream::Unseen,
    history: history::History,
}

impl Model {
    pub fn lock() -> MutexGuard<'static, Self> {
        static MODEL: LazyLock<Mutex<Model>> = LazyLock::new(Mutex::default);
        MODEL.lock()
    }
}

/// The host's logical time, which starts at 1. All of its threads share it, so whatever one has
/// seen is taken as known to all.
pub fn tick() -> u64 {
    static TIME: AtomicU64 = AtomicU64::new(1);
    TIME.fetch_add(1, SeqCst)
}
