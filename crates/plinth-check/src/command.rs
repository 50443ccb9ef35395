//! Commands, as findings and the trace name them.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use plinth_core::Order;
use plinth_core::observer::{Declaration, Launch, Purpose};
use plinth_finding::{Finding, Kind, Note, demangle, shorten};

use crate::site::Site;

pub struct Command(pub Arc<Declaration>);

impl Deref for Command {
    type Target = Declaration;
    fn deref(&self) -> &Declaration {
        &self.0
    }
}

impl Command {
    /// Its launch, if it is exactly one.
    pub fn launch(&self) -> Option<&Launch> {
        match self.purpose.launches() {
            [launch] => Some(launch),
            _ => None,
        }
    }

    pub fn note(&self) -> Note {
        self.site.note(format_args!("{self} was {}", self.site.language().words().submitted))
    }

    /// A finding at the call that appended it.
    pub fn finding(&self, kind: Kind, message: String) -> Finding {
        Finding { kernel: self.launch().map(kernel_name), ..self.site.finding(kind, message) }
    }
}

pub fn kernel_name(launch: &Launch) -> String {
    demangle(&launch.info().name)
}

/// What a command is, in a word or two.
pub fn noun(purpose: &Purpose) -> &'static str {
    match purpose {
        Purpose::Launch(_) => "launch",
        Purpose::Copy(_) => "copy",
        Purpose::Map(_) => "mapping",
        Purpose::Poll(_) => "poll",
        Purpose::Fill(_) => "fill",
        Purpose::Allocate(_) => "allocation",
        Purpose::Free(_) => "free",
        Purpose::Prefetch => "prefetch",
        Purpose::HostFunction => "host function",
        Purpose::Timestamps => "timestamp write",
        Purpose::Reset(_) => "reset",
        Purpose::Synchronisation => "wait",
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.launch(), &self.purpose) {
            (Some(launch), _) => write!(f, "the launch of `{}`", shorten(&kernel_name(launch))),
            (_, Purpose::Synchronisation) if self.order == Order::Barrier => {
                f.write_str("the barrier or signal")
            }
            (_, Purpose::Synchronisation) if self.waits.is_empty() => {
                f.write_str("the empty command")
            }
            (_, purpose) => write!(f, "the {}", noun(purpose)),
        }
    }
}

/// A number of bytes, in words.
pub struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} byte{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}
