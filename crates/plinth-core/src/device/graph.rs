//! Graphs: operations that a device is given once, and can then begin any number of times at the
//! cost of one.

use std::any::Any;
use std::sync::Arc;

use super::Operation;
use crate::Result;

/// A device's way of making graphs.
pub trait Graphs {
    /// Whether a graph can hold the operation.
    fn accepts(&self, operation: Operation<'_>) -> bool;

    fn begin(&self) -> Result<Box<dyn GraphBuilder>>;
}

/// A graph under construction. Its nodes are numbered from 0, in the order of their adding.
pub trait GraphBuilder {
    /// Adds a node that starts when the nodes `after` have ended. They are distinct. A node without
    /// an operation only joins them.
    ///
    /// # Safety
    /// The operation was accepted, and what it names lasts as long as the graph may run.
    unsafe fn add(&mut self, operation: Option<Operation<'_>>, after: &[usize]) -> Result<()>;

    fn finish(self: Box<Self>) -> Result<Arc<dyn Graph>>;
}

/// What [`Engine::start_graph`](super::Engine::start_graph) takes. It keeps its kernels' code alive.
pub trait Graph: Any + Send + Sync {}
