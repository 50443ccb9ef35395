//! Launching a graph whose independent branches run at the same time.
//!
//! The launching stream runs one branch. It forks the others to streams that belong to the
//! executable graph, and joins them at the end.

use std::sync::Arc;

use super::schedule::{Schedule, Task};
use crate::device::Device;
use crate::error::Result;
use crate::marker::Marker;
use crate::operation::Operation;
use crate::stream::{Batch, Kind, STREAMS, Stream};

/// How many streams a discrete GPU gets for nodes that cannot block. One kernel fills a CPU, so
/// there more streams would only add the cost of their events.
const GPU_STREAMS: usize = 4;

/// A graph with its children expanded, each node after all that it depends on.
#[derive(Default)]
pub struct FlatGraph<'a> {
    operations: Vec<&'a Operation>,
    tasks: Vec<Task>,
}

impl<'a> FlatGraph<'a> {
    /// Returns the node's index.
    pub fn add(&mut self, operation: &'a Operation, after: Vec<usize>) -> usize {
        self.operations.push(operation);
        self.tasks.push(Task { after, may_block: operation.may_block() });
        self.tasks.len() - 1
    }

    /// Each node's operation, and the nodes that it follows.
    pub fn nodes(&self) -> impl Iterator<Item = (&Operation, &[usize])> {
        self.operations
            .iter()
            .zip(&self.tasks)
            .map(|(&operation, task)| (operation, &task.after[..]))
    }
}

/// The streams for all branches but the first, kept from one launch to the next.
#[derive(Default)]
pub struct SideStreams(Vec<Arc<Stream>>);

impl Drop for SideStreams {
    fn drop(&mut self) {
        for stream in &self.0 {
            // Its work goes on, and the device keeps any fault.
            let _ = stream.close();
        }
    }
}

impl SideStreams {
    /// Issues the graph as part of `batch`. Earlier launches must come before that batch.
    pub fn launch(&mut self, graph: &FlatGraph, batch: &mut Batch) -> Result {
        let device = batch.stream.device;
        let prompt_streams = if device.properties.integrated != 0 { 1 } else { GPU_STREAMS };
        let schedule = Schedule::new(&graph.tasks, prompt_streams);
        if schedule.streams <= 1 {
            return schedule.order.iter().try_for_each(|&it| graph.operations[it].append(batch));
        }
        let sides = self.reserve(device, schedule.streams - 1)?;
        // Loading a kernel on a GPU can wait for one that spins. So if branches may wait for each
        // other, none starts until all have been issued.
        let gate = schedule.may_block_across_streams.then(|| device.markers.take(false));
        let gate = gate.transpose()?;
        let mut fork = || {
            gate.clone().map_or(Ok(()), |gate| batch.wait(gate))?;
            let fork = batch.mark(false)?;
            for side in sides {
                side.append(|side| side.wait(fork.clone()))?;
            }
            issue(graph, &schedule, batch, sides)
        };
        let mut outcome = fork();
        // Whatever was issued before a failure must still be joined and allowed to run.
        for side in sides {
            outcome = outcome.and(side.append(|it| it.mark(false)).and_then(|end| batch.wait(end)));
        }
        outcome.and(gate.map_or(Ok(()), |gate| Ok(gate.signal()?)))
    }

    /// Has `append` add work to a stream of another device, as if that were part of `batch`.
    pub fn detour(
        &mut self,
        device: &'static Device,
        batch: &mut Batch,
        append: impl FnOnce(&mut Batch) -> Result,
    ) -> Result {
        let fork = batch.mark(false)?;
        let end = self.reserve(device, 1)?[0].append(|side| {
            side.wait(fork)?;
            append(side)?;
            side.mark(false)
        })?;
        batch.wait(end)
    }

    fn reserve(&mut self, device: &'static Device, count: usize) -> Result<&[Arc<Stream>]> {
        // A reset of the device destroys them all.
        if self.0.first().is_some_and(|it| it.device != device || STREAMS.get(it.handle).is_err()) {
            *self = Self::default();
        }
        while self.0.len() < count {
            self.0.push(Stream::new(device, Kind::NonBlocking, 0)?.named("a branch of a graph"));
        }
        Ok(&self.0[..count])
    }
}

/// Appends each node to its stream. An edge between two streams becomes a marker.
fn issue(
    graph: &FlatGraph,
    schedule: &Schedule,
    main: &mut Batch,
    sides: &[Arc<Stream>],
) -> Result {
    let stream_of = &schedule.stream_of;
    let elsewhere = |node: usize| {
        graph.tasks[node].after.iter().copied().filter(move |&it| stream_of[it] != stream_of[node])
    };
    let mut needs_marker = vec![false; graph.tasks.len()];
    for dependency in schedule.order.iter().flat_map(|&node| elsewhere(node)) {
        needs_marker[dependency] = true;
    }
    let mut markers: Vec<Option<Marker>> = vec![None; graph.tasks.len()];
    for &node in &schedule.order {
        let append = |batch: &mut Batch| {
            for marker in elsewhere(node).filter_map(|it| markers[it].clone()) {
                batch.wait(marker)?;
            }
            graph.operations[node].append(batch)?;
            needs_marker[node].then(|| batch.mark(false)).transpose()
        };
        markers[node] = match stream_of[node].checked_sub(1) {
            None => append(main)?,
            Some(side) => sides[side].append(append)?,
        };
    }
    Ok(())
}
