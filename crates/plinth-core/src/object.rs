//! The identity of each thing that programs create and destroy.

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use crate::site::CallSite;

/// A type of object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    Context,
    Queue,
    List,
    Fence,
    EventPool,
    Event,
    Image,
    Sampler,
    Module,
    Kernel,
    PhysicalMemory,
}

impl Class {
    const COUNT: usize = Self::PhysicalMemory as usize + 1;

    pub fn noun(self) -> &'static str {
        match self {
            Self::Context => "context",
            Self::Queue => "command queue",
            Self::List => "command list",
            Self::Fence => "fence",
            Self::EventPool => "event pool",
            Self::Event => "event",
            Self::Image => "image",
            Self::Sampler => "sampler",
            Self::Module => "module",
            Self::Kernel => "kernel",
            Self::PhysicalMemory => "physical memory",
        }
    }
}

/// Larger than the id of everything made before. Objects and allocations share the sequence.
pub type Id = u64;

static LAST_ID: AtomicU64 = AtomicU64::new(0);

pub(crate) fn next_id() -> Id {
    LAST_ID.fetch_add(1, Relaxed) + 1
}

pub(crate) fn last_id() -> Id {
    LAST_ID.load(Relaxed)
}

/// An object's identity. It owns none of the object's resources, so it may be kept for any time.
#[derive(Debug)]
pub struct Object {
    pub id: Id,
    pub class: Class,
    /// What it was made from. Only a context has none.
    pub parent: Option<Arc<Object>>,
    /// Counts the observed objects of its class, from 1. It is 0 if the program did not create it.
    pub number: u64,
    pub created: CallSite,
    pub(crate) destroyed: OnceLock<CallSite>,
    name: OnceLock<Box<str>>,
}

impl Object {
    pub(crate) fn new(class: Class, parent: Option<&Arc<Self>>, site: Option<&CallSite>) -> Self {
        static COUNTS: [AtomicU64; Class::COUNT] = [const { AtomicU64::new(0) }; _];
        Self {
            id: next_id(),
            class,
            parent: parent.cloned(),
            number: site.map_or(0, |_| COUNTS[class as usize].fetch_add(1, Relaxed) + 1),
            created: site.cloned().unwrap_or_default(),
            destroyed: OnceLock::new(),
            name: OnceLock::new(),
        }
    }

    /// Gives it the name that the program knows it by, if it is observed. The first one counts.
    pub fn name_as(&self, name: impl FnOnce() -> String) {
        if self.number != 0 {
            self.name.get_or_init(|| name().into());
        }
    }

    /// The call that destroyed it, if that was observed.
    pub fn destroyed(&self) -> Option<&CallSite> {
        self.destroyed.get()
    }

    /// Itself, its parent, and so on up to its context.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |object| object.parent.as_deref())
    }

    pub fn context(&self) -> &Self {
        self.lineage().last().unwrap_or(self)
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.name.get(), self.number) {
            (Some(name), _) => f.write_str(name),
            (_, 0) => write!(f, "the default {}", self.class.noun()),
            (_, number) => write!(f, "{} #{number}", self.class.noun()),
        }
    }
}
