//! What a command does when it runs.

use std::any::Any;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use crate::device::{self, Device, Pitched, Place};
use crate::dispatch::Dispatch;
use crate::event::Event;
use crate::object::Object;
use crate::observer::{Purpose, Span};
use crate::replay::Bundle;

pub(crate) enum Action {
    Nothing,
    /// Boxed, since a command is moved several times on its way to the device.
    Launch(Box<Dispatch>),
    Copy {
        to: usize,
        from: usize,
        size: usize,
    },
    Fill {
        to: usize,
        size: usize,
        pattern: SmallVec<[u8; 16]>,
    },
    CopyRegion {
        to: Corner,
        from: Corner,
        extent: [usize; 3],
    },
    Prefetch {
        address: usize,
        size: usize,
    },
    /// The work of several recorded commands.
    Graph(Box<Bundle>),
    Host(HostAction),
}

/// What the host does, once the device has finished all the work before it.
pub(crate) enum HostAction {
    Call(Box<dyn Fn() + Send + Sync>),
    Reset(Arc<Event>),
    /// Resets events that were only a graph's edges. If nothing else has used them, it has nothing to
    /// do, and need not wait for the device.
    ResetEdges(Vec<Arc<Event>>),
    /// Has another device do a transfer, because only that one can reach the memory.
    Delegate(Arc<dyn Device>, Box<Action>),
    WriteClock {
        to: usize,
    },
    /// Writes each event's timestamps to the address beside it. If there is an array at `offsets`,
    /// its element for that event is added to the address.
    WriteTimestamps {
        queries: Vec<(Arc<Event>, usize)>,
        offsets: Option<usize>,
    },
    /// Launches with the group counts at `counts`: all of `launches`, or as many as `limit` holds.
    LaunchIndirect {
        launches: Vec<Dispatch>,
        counts: usize,
        limit: Option<usize>,
    },
}

/// The first corner of a box of bytes.
pub(crate) enum Corner {
    /// A point in linear memory, and the pointer that the program counted it from.
    Memory(Pitched, usize),
    /// A point in an image, in bytes, rows and slices.
    Image(ImageRef, [usize; 3]),
    /// All the planes of a media image, as one row.
    Planes(ImageRef, Pitched),
}

pub(crate) struct ImageRef {
    pub object: Arc<Object>,
    pub storage: Arc<dyn device::Image>,
    /// The memory that it lies over.
    pub _over: Option<Arc<dyn Any + Send + Sync>>,
}

impl Corner {
    pub fn place(&self) -> Place<'_> {
        match self {
            Self::Memory(pitched, _) | Self::Planes(_, pitched) => Place::Memory(*pitched),
            Self::Image(image, origin) => Place::Image { image: &*image.storage, origin: *origin },
        }
    }
}

impl Action {
    /// The linear memory that a copy or a fill writes, and then that which it reads.
    pub fn spans(&self) -> SmallVec<[Span; 2]> {
        let span = |address, size, is_written| Span { base: address, address, size, is_written };
        match *self {
            Self::Copy { to, from, size } => {
                smallvec![span(to, size, true), span(from, size, false)]
            }
            Self::Fill { to, size, .. } => smallvec![span(to, size, true)],
            Self::CopyRegion { ref to, ref from, extent } => {
                let side = |(corner, is_written): (&Corner, _)| match *corner {
                    Corner::Memory(it, base) => {
                        Some(Span { base, ..span(it.address, it.span(extent), is_written) })
                    }
                    Corner::Image(..) | Corner::Planes(..) => None,
                };
                [(to, true), (from, false)].into_iter().filter_map(side).collect()
            }
            _ => SmallVec::new(),
        }
    }

    /// Its description for observers.
    pub fn purpose(&self) -> Purpose {
        let launches = |all: &[Dispatch]| {
            Purpose::Launch(all.iter().flat_map(|it| it.declared.clone()).collect())
        };
        match self {
            // Commands that are observed do not become graphs.
            Self::Nothing | Self::Graph(_) | Self::Host(HostAction::ResetEdges(_)) => {
                Purpose::Synchronisation
            }
            Self::Launch(launch) => launches(std::slice::from_ref(launch)),
            Self::Copy { .. } | Self::CopyRegion { .. } => Purpose::Copy(self.spans().into_vec()),
            Self::Fill { .. } => Purpose::Fill(self.spans()[0]),
            Self::Prefetch { .. } => Purpose::Prefetch,
            Self::Host(HostAction::Call(_)) => Purpose::HostFunction,
            Self::Host(HostAction::Reset(event)) => Purpose::Reset(event.object.clone()),
            Self::Host(HostAction::Delegate(_, transfer)) => transfer.purpose(),
            Self::Host(HostAction::WriteClock { .. } | HostAction::WriteTimestamps { .. }) => {
                Purpose::Timestamps
            }
            Self::Host(HostAction::LaunchIndirect { launches: all, .. }) => launches(all),
        }
    }

    /// The objects that it needs.
    pub fn objects(&self) -> Vec<Arc<Object>> {
        match self {
            Self::CopyRegion { to, from, .. } => {
                let image = |corner: &Corner| match corner {
                    Corner::Image(image, _) | Corner::Planes(image, _) => {
                        Some(image.object.clone())
                    }
                    Corner::Memory(..) => None,
                };
                [to, from].into_iter().filter_map(image).collect()
            }
            Self::Host(HostAction::Reset(event)) => vec![event.object.clone()],
            Self::Host(HostAction::Delegate(_, transfer)) => transfer.objects(),
            _ => (self.purpose().launches().iter())
                .flat_map(|launch| std::iter::once(&launch.kernel).chain(launch.objects()))
                .cloned()
                .collect(),
        }
    }
}
