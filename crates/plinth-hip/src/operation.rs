//! The work that a stream can do. A graph's node holds the same values, so a call validates its
//! arguments once, whether it is then issued, captured or added to a graph.

use std::sync::Arc;

use plinth_ze::Order;

use crate::array::images;
use crate::error::Result;
use crate::event::Event;
use crate::fill::Fill;
use crate::graph::conditional::Conditional;
use crate::graph::memory::GraphMemory;
use crate::kernel::Launch;
use crate::library;
use crate::stream::Batch;
use crate::transfer::Transfer;
use crate::{peers, tools};

/// `hipHostNodeParams`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HostFunction {
    pub function: Option<unsafe extern "C" fn(usize)>,
    pub data: usize,
}

impl HostFunction {
    pub fn call(self) {
        if let Some(function) = self.function {
            // SAFETY: the program gave the function for this purpose, with its argument.
            unsafe { function(self.data) };
        }
    }
}

#[derive(Clone)]
pub enum Operation {
    Nothing,
    Launch(Arc<Launch>),
    Copy(Box<Transfer>),
    Fill(Fill),
    Host(HostFunction),
    Library(Arc<library::Call>),
    Record(Arc<Event>),
    Wait(Arc<Event>),
    /// Only graphs have these two. A stream allocates from a pool at once.
    Allocate(Arc<GraphMemory>),
    Free(Arc<GraphMemory>),
    /// Only executable graphs have this.
    Conditional(Arc<Conditional>),
}

impl Operation {
    /// Whether it may wait for something that its stream does not order before it.
    pub fn may_block(&self) -> bool {
        match self {
            Self::Launch(launch) => {
                launch.function.description().uses.may_wait() || launch.function.may_launch
            }
            Self::Host(_) | Self::Wait(_) | Self::Conditional(_) => true,
            _ => false,
        }
    }

    /// New parameters for a node, with what the node's attributes have set in the `old` ones.
    pub fn in_place_of(self, old: &Self) -> Result<Self> {
        match (self, old) {
            (Self::Launch(new), Self::Launch(old)) => {
                new.with_cooperative(old.shape.cooperative).map(Self::Launch)
            }
            (new, _) => Ok(new),
        }
    }

    pub fn append(&self, batch: &mut Batch) -> Result {
        match self {
            Self::Nothing => {}
            Self::Launch(launch) => launch.append(batch)?,
            Self::Copy(transfer) => {
                peers::note_use(batch.stream.device, &[transfer.to.address, transfer.from.address]);
                transfer.append(batch.list, Order::NONE)?;
                images::append_refresh(transfer, batch)?;
            }
            Self::Fill(fill) => {
                peers::note_use(batch.stream.device, &[fill.to.address]);
                fill.append(batch.list, Order::NONE)?;
            }
            &Self::Host(function) => {
                batch.call(move |outcome| outcome.map(|()| function.call()).unwrap_or_default())?;
            }
            Self::Library(call) => call.append(batch)?,
            Self::Record(event) => event.append_record(batch)?,
            Self::Wait(event) => event.append_wait(batch)?,
            Self::Conditional(node) => node.append(batch)?,
            Self::Allocate(memory) => {
                memory.mark_allocated();
                tools::allocated(batch.list, memory.address());
            }
            Self::Free(memory) => {
                memory.mark_freed();
                tools::freed(batch.list, memory.address());
            }
        }
        Ok(())
    }
}
