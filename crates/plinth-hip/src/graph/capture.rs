//! Stream capture: operations become nodes, and events carry dependencies between streams.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::memory::GraphMemory;
use super::{Graphs, graphs};
use crate::device::Device;
use crate::error::{Result, ensure, error, fail};
use crate::event::{Event, Point, Record, of_ended_capture};
use crate::handle::Handle;
use crate::marker::Marker;
use crate::operation::Operation;
use crate::stream::{Kind, STREAMS, Stream};

/// How many captures there are, so that streams need not take the lock when there are none.
static COUNT: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static THREAD_MODE: Cell<Mode> = const { Cell::new(Mode::Global) };
}

/// `hipStreamCaptureMode`: which threads are refused calls that cannot be captured.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Global,
    ThreadLocal,
    Relaxed,
}

impl Mode {
    pub fn new(value: u32) -> Result<Self> {
        let mode = [Self::Global, Self::ThreadLocal, Self::Relaxed].get(value as usize).copied();
        mode.ok_or_else(|| error!(InvalidValue, "{value} is not a valid hipStreamCaptureMode"))
    }

    pub fn exchange(self) -> Self {
        THREAD_MODE.replace(self)
    }
}

pub struct Capture {
    /// Its handle is also the capture's id.
    graph: Handle,
    origin: Handle,
    /// Whether the graph was made for the capture, and so ends with one that fails.
    owns_graph: bool,
    mode: Mode,
    thread: u32,
    is_invalid: bool,
    /// For each stream that takes part, the nodes that its next node will depend on.
    frontiers: BTreeMap<Handle, Frontier>,
    /// The nodes that the program removed from a frontier. They need not be joined.
    dropped: Vec<Handle>,
    /// The addresses of what the graph has allocated and not yet freed.
    allocated: BTreeSet<usize>,
}

/// The nodes that a stream's next node will depend on, without repeats and in the order of arrival.
#[derive(Default)]
struct Frontier {
    nodes: Vec<Handle>,
    known: BTreeSet<Handle>,
    /// By size, the graph's own memory that the stream has freed, and so may allocate again.
    freed: BTreeMap<usize, Vec<Arc<GraphMemory>>>,
}

impl Frontier {
    fn extend(&mut self, nodes: &[Handle]) {
        self.nodes.extend(nodes.iter().filter(|&&node| self.known.insert(node)));
    }

    /// Returns the previous nodes.
    fn replace(&mut self, nodes: &[Handle]) -> Vec<Handle> {
        let old = std::mem::take(self);
        self.extend(nodes);
        old.nodes
    }
}

impl Point {
    /// Invalidates the capture. Returns false if it has already ended.
    pub fn invalidate(&self) -> bool {
        graphs().captures.get_mut(&self.graph).map(Capture::invalidate).is_some()
    }
}

impl Event {
    /// What the host can wait for. An event that was never recorded counts as complete.
    pub fn marker(&self) -> Result<Option<Marker>> {
        let record = self.record.lock().clone();
        match record {
            Record::Issued(marker) => Ok(Some(marker)),
            Record::Captured(point) if point.invalidate() => {
                fail!(
                    CapturedEvent,
                    "the event stands for a node of a graph that is being captured"
                )
            }
            Record::Captured(_) => Err(of_ended_capture()),
            Record::Never => Ok(None),
        }
    }
}

/// What a program may ask about a capturing stream.
pub struct Status {
    pub graph: Handle,
    pub is_invalid: bool,
    /// The address and length of the frontier, valid until the stream's next call.
    pub frontier: (usize, usize),
}

fn any() -> bool {
    COUNT.load(Ordering::Acquire) > 0
}

impl Capture {
    fn invalidate(&mut self) {
        self.is_invalid = true;
    }

    fn check(&self) -> Result {
        ensure!(
            !self.is_invalid,
            StreamCaptureInvalidated,
            "a call that cannot be captured was made"
        );
        Ok(())
    }

    fn frontier(&mut self, stream: &Stream) -> &mut Frontier {
        self.frontiers.entry(stream.handle).or_default()
    }

    /// A stream's current position in the capture.
    fn point(&mut self, stream: &Stream) -> Result<Point> {
        self.check()?;
        Ok(Point { graph: self.graph, frontier: self.frontier(stream).nodes.clone() })
    }

    /// Whether the null stream would have to wait for it.
    fn blocks(&self, null: &Stream) -> bool {
        let blocks = |it: &Stream| it.kind == Kind::Blocking && it.device == null.device;
        self.frontiers.keys().any(|&stream| STREAMS.get(stream).is_ok_and(|it| blocks(&it)))
    }
}

impl Graphs {
    fn capture_of(&mut self, stream: &Stream) -> Option<&mut Capture> {
        self.captures.get_mut(self.capturing.get(&stream.handle)?)
    }

    /// Ends the capture that `origin` began.
    fn take_capture(&mut self, origin: &Stream) -> Option<Capture> {
        let graph = self.capture_of(origin).filter(|it| it.origin == origin.handle)?.graph;
        let capture = self.captures.remove(&graph)?;
        for stream in capture.frontiers.keys() {
            self.capturing.remove(stream);
        }
        COUNT.fetch_sub(1, Ordering::Release);
        Some(capture)
    }

    /// Makes a stream wait for an event. Returns true if the capture has absorbed the wait.
    fn capture_wait(&mut self, stream: &Stream, event: &Event) -> Result<bool> {
        let record = event.record.lock().clone();
        let own = self.capture_of(stream).map(|capture| capture.graph);
        let point = match record {
            Record::Never => return Ok(own.is_some()),
            Record::Captured(point) => point,
            Record::Issued(_) => {
                let Some(capture) = self.capture_of(stream) else { return Ok(false) };
                capture.invalidate();
                fail!(
                    StreamCaptureIsolation,
                    "the event was recorded outside the capture; a graph waits for such an event \
                     only with hipEventWaitExternal"
                );
            }
        };
        let Some(capture) = self.captures.get_mut(&point.graph) else {
            self.capture_of(stream).map(Capture::invalidate);
            return Err(of_ended_capture());
        };
        if stream.kind == Kind::Null {
            capture.invalidate();
            fail!(StreamCaptureImplicit, "the null stream cannot join a capture");
        }
        if own.is_some_and(|own| own != point.graph) {
            capture.invalidate();
            self.capture_of(stream).map(Capture::invalidate);
            fail!(StreamCaptureMerge, "the event belongs to another capture");
        }
        capture.check()?;
        capture.frontier(stream).extend(&point.frontier);
        self.capturing.insert(stream.handle, point.graph);
        Ok(true)
    }

    /// Records an event in a stream's capture, and says whether there is one.
    fn capture_record(&mut self, stream: &Stream, event: &Event) -> Result<bool> {
        let Some(capture) = self.capture_of(stream) else { return Ok(false) };
        *event.record.lock() = Record::Captured(capture.point(stream)?);
        Ok(true)
    }
}

/// Captures into a new graph, or into an existing one after some of its nodes.
pub fn begin(stream: &Stream, mode: Mode, into: Option<(Handle, &[Handle])>) -> Result {
    ensure!(stream.kind != Kind::Null, StreamCaptureUnsupported, "the null stream cannot capture");
    let mut graphs = graphs();
    ensure!(graphs.capture_of(stream).is_none(), IllegalState, "the stream is capturing already");
    let (graph, after) = into.unwrap_or_else(|| (graphs.create(), &[]));
    graphs.graph(graph)?.check_members(after)?;
    ensure!(!graphs.captures.contains_key(&graph), IllegalState, "the graph is being captured");
    let (origin, owns_graph, thread) = (stream.handle, into.is_none(), plinth_os::thread::id());
    let mut frontier = Frontier::default();
    frontier.extend(after);
    let frontiers = BTreeMap::from([(origin, frontier)]);
    let (is_invalid, dropped, allocated) = Default::default();
    let capture = Capture {
        graph,
        origin,
        owns_graph,
        mode,
        thread,
        is_invalid,
        frontiers,
        dropped,
        allocated,
    };
    graphs.captures.insert(graph, capture);
    graphs.capturing.insert(origin, graph);
    COUNT.fetch_add(1, Ordering::Release);
    Ok(())
}

pub fn end(stream: &Stream) -> Result<Handle> {
    let mut graphs = graphs();
    let not_capturing = || error!(IllegalState, "the stream is not capturing");
    let capture = graphs.capture_of(stream).ok_or_else(not_capturing)?;
    ensure!(capture.origin == stream.handle, StreamCaptureUnmatched, "another stream began it");
    let may_end = capture.mode == Mode::Relaxed || capture.thread == plinth_os::thread::id();
    ensure!(may_end, StreamCaptureWrongThread, "another thread began it");
    let mut capture = graphs.take_capture(stream).ok_or_else(not_capturing)?;
    let graph = graphs.graph(capture.graph)?;
    // A stream has rejoined if something depends on its last nodes.
    let mut joined: BTreeSet<_> = graph.edges().map(|(from, _)| from).collect();
    joined.extend(&capture.frontier(stream).nodes);
    joined.extend(&capture.dropped);
    let failure = if capture.is_invalid {
        error!(StreamCaptureInvalidated, "a call that cannot be captured was made")
    } else if !capture.frontiers.values().flat_map(|it| &it.nodes).all(|node| joined.contains(node))
    {
        error!(StreamCaptureUnjoined, "the first stream must wait for the others before it ends")
    } else {
        return Ok(capture.graph);
    };
    let removed = capture.owns_graph.then(|| graphs.remove(capture.graph));
    drop(graphs);
    drop(removed);
    Err(failure)
}

/// Whether a stream is capturing into a graph that the program had already.
pub fn is_into_existing_graph(stream: &Stream) -> bool {
    graphs().capture_of(stream).is_some_and(|capture| !capture.owns_graph)
}

/// Ends the capture that a stream began, since the stream is being destroyed.
pub fn abandon(stream: &Stream) {
    if any() {
        let mut graphs = graphs();
        let removed = graphs
            .take_capture(stream)
            .filter(|it| it.owns_graph)
            .map(|it| graphs.remove(it.graph));
        drop(graphs);
        drop(removed);
    }
}

/// Captures an operation, or gives it back to be issued.
pub fn try_capture(stream: &Stream, operation: Operation) -> Result<Option<Operation>> {
    if !any() {
        if let Operation::Wait(event) = &operation {
            event.marker()?;
        }
        return Ok(Some(operation));
    }
    let is_captured = match &operation {
        Operation::Wait(event) => graphs().capture_wait(stream, event)?,
        Operation::Record(event) => graphs().capture_record(stream, event)?,
        _ => return try_capture_as_node(stream, operation),
    };
    Ok((!is_captured).then_some(operation))
}

/// As [`try_capture`], but a record or a wait becomes a node too.
pub fn try_capture_as_node(stream: &Stream, operation: Operation) -> Result<Option<Operation>> {
    let mut graphs = graphs();
    let Some(capture) = graphs.capture_of(stream) else { return Ok(Some(operation)) };
    let Point { graph, frontier } = capture.point(stream)?;
    let mut freed = std::mem::take(&mut capture.frontier(stream).freed);
    match &operation {
        Operation::Allocate(memory) => _ = capture.allocated.insert(memory.address()),
        Operation::Free(memory) if capture.allocated.remove(&memory.address()) => {
            freed.entry(memory.size()).or_default().push(memory.clone());
        }
        _ => {}
    }
    let node = graphs.add(graph, &frontier, operation.into())?;
    if let Some(capture) = graphs.capture_of(stream) {
        *capture.frontier(stream) = Frontier { nodes: vec![node], known: [node].into(), freed };
    }
    Ok(None)
}

/// Memory of this size that a capturing stream has freed. Its next node comes after that free.
pub fn reuse(stream: &Stream, bytes: usize) -> Option<Arc<GraphMemory>> {
    graphs().capture_of(stream)?.frontier(stream).freed.get_mut(&bytes)?.pop()
}

pub fn is_capturing(stream: &Stream) -> bool {
    any() && graphs().capture_of(stream).is_some()
}

pub fn status(stream: &Stream) -> Result<Option<Status>> {
    let mut graphs = graphs();
    let blocked = stream.kind == Kind::Null && graphs.captures.values().any(|it| it.blocks(stream));
    ensure!(!blocked, StreamCaptureImplicit, "a blocking stream is capturing");
    Ok(graphs.capture_of(stream).map(|capture| {
        let (graph, is_invalid, frontier) =
            (capture.graph, capture.is_invalid, &capture.frontier(stream).nodes);
        Status { graph, is_invalid, frontier: (frontier.as_ptr() as usize, frontier.len()) }
    }))
}

pub fn set_frontier(stream: &Stream, nodes: &[Handle], replace: bool) -> Result {
    let mut graphs = graphs();
    let not_capturing = || error!(IllegalState, "the stream is not capturing");
    let graph = graphs.capture_of(stream).ok_or_else(not_capturing)?.graph;
    graphs.graph(graph)?.check_members(nodes)?;
    let capture = graphs.capture_of(stream).ok_or_else(not_capturing)?;
    if replace {
        let old = capture.frontier(stream).replace(nodes);
        capture.dropped.extend(old);
    } else {
        capture.frontier(stream).extend(nodes);
    }
    Ok(())
}

/// Invalidates the captures that `offends` picks, and says whether there were any.
fn invalidate_where(offends: impl Fn(&Capture) -> bool) -> bool {
    any()
        && graphs().captures.values_mut().filter(|it| offends(it)).map(Capture::invalidate).count()
            > 0
}

/// Refuses work in the null stream that would have to wait for a capturing stream.
pub fn forbid_implicit(stream: &Stream) -> Result {
    let is_invalid =
        stream.kind == Kind::Null && invalidate_where(|capture| capture.blocks(stream));
    ensure!(!is_invalid, StreamCaptureImplicit, "a blocking stream is capturing");
    Ok(())
}

/// Refuses a wait for a stream, or a graph launch in it, while its work is being captured.
pub fn forbid_if_capturing(stream: &Stream) -> Result {
    forbid_implicit(stream)?;
    let is_invalid = any() && graphs().capture_of(stream).map(Capture::invalidate).is_some();
    ensure!(!is_invalid, StreamCaptureUnsupported, "the stream is capturing");
    Ok(())
}

/// Refuses to wait for a device on which a stream is capturing.
pub fn forbid_device_wait(device: &Device) -> Result {
    let is_there =
        |capture: &Capture| STREAMS.get(capture.origin).is_ok_and(|it| it.device == device);
    ensure!(!invalidate_where(is_there), StreamCaptureUnsupported, "a stream is capturing");
    Ok(())
}

/// Refuses a call that a graph cannot replay, such as an allocation or a wait, unless the capture
/// modes allow it.
pub fn forbid_uncapturable() -> Result {
    let own_mode = THREAD_MODE.get();
    let offends = |capture: &Capture| match (own_mode, capture.mode) {
        (Mode::Relaxed, _) | (_, Mode::Relaxed) => false,
        (Mode::Global, Mode::Global) => true,
        _ => capture.thread == plinth_os::thread::id(),
    };
    ensure!(!invalidate_where(offends), StreamCaptureUnsupported, "a stream is capturing");
    Ok(())
}
