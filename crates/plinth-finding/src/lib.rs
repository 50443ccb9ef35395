//! Internal to Plinth: what the checker and the `plinth` command say to each other.
//!
//! The command passes [`Kinds`] down in a variable. Each process that loads the
//! driver answers with a journal: a file of [`Record`]s, one line of JSON each, written as things
//! happen so that a crash loses none.

#![forbid(unsafe_code)]

mod finding;
mod kind;
mod language;
mod names;

use serde::{Deserialize, Serialize};

pub use finding::{Finding, Frame, Note, WorkItem};
pub use kind::{Kind, Kinds, UnknownKind};
pub use language::{Language, Placement, Words};
pub use names::{demangle, is_library_code, runtime_function, shorten};

/// A line of a journal. Times are in nanoseconds, on one clock for the whole machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Record {
    /// The first line.
    Process(Process),
    /// Why the driver lists no device.
    NoDevice(String),
    /// The process has begun to use a device.
    DeviceUsed,
    Finding(Box<Finding>),
    /// The finding with this index has now been met `count` times.
    Repeats {
        finding: usize,
        count: u64,
    },
    Call {
        name: String,
        thread: u32,
        start: u64,
        end: u64,
        result: String,
    },
    /// A span of time that the program has named. One with no thread may overlap others.
    Range {
        name: String,
        thread: Option<u32>,
        start: u64,
        end: u64,
    },
    Work(Work),
    Coverage(Coverage),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Process {
    pub id: u32,
    pub program: String,
    /// Its MPI rank.
    pub rank: Option<u32>,
}

impl Process {
    pub fn current() -> Self {
        let ranks = ["OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK", "SLURM_PROCID"];
        Self {
            id: std::process::id(),
            program: std::env::current_exe().unwrap_or_default().to_string_lossy().into_owned(),
            rank: ranks.iter().find_map(|name| std::env::var(name).ok()?.parse().ok()),
        }
    }
}

/// A command that a device has run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Work {
    pub name: String,
    pub is_kernel: bool,
    /// The name of its queue or immediate list.
    pub queue: String,
    pub start: u64,
    pub end: u64,
    /// Its shape or its size.
    pub detail: String,
}

/// The counters of one kernel's lines.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Coverage {
    /// The file in the journal's folder that holds them, each in 8 bytes of the machine's order.
    pub counters: String,
    /// The index of the kernel's first counter there.
    pub first: usize,
    pub files: Vec<String>,
    /// For each counter, the lines that it counts, each with the index of its file.
    pub lines: Vec<Vec<(usize, u32)>>,
}
