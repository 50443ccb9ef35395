//! A device with queues of its own, which only moves when a test says so.

use std::any::Any;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;
use plinth_core::device::*;
use plinth_core::host::HostAddressSpace;
use plinth_core::{ErrorKind, Result, ensure};
use plinth_os::Pages;
use plinth_spirv::Program;

pub const MEMORY: u64 = 1 << 20;

/// What an engine was asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// A fill, with the first byte of its pattern.
    Fill(u8),
    Mark,
    Follow,
    /// The start of the graph that was made after so many others.
    Graph(usize),
}

/// A graph's nodes: each fill's byte, or `None` for a join, and the nodes that it follows.
pub type Nodes = Vec<(Option<u8>, Vec<usize>)>;

/// No graph can hold a fill of this byte.
pub const ALONE: u8 = 0xff;

#[derive(Default)]
struct Log {
    requests: Vec<Request>,
    /// Where the card has stopped among the fills of all its engines, if it has.
    stop: Option<usize>,
    broken: bool,
    allocated: usize,
    graphs: Vec<Nodes>,
}

impl Log {
    fn fills(&self) -> usize {
        self.requests
            .iter()
            .filter(|request| matches!(request, Request::Fill(_) | Request::Graph(_)))
            .count()
    }
}

pub struct Card {
    properties: Properties,
    log: Arc<Mutex<Log>>,
}

impl Card {
    /// If `is_host`, it stands for the host's processor instead, and is never asked for markers.
    pub fn new(is_host: bool) -> Arc<Self> {
        let properties = Properties { is_host, memory_bytes: MEMORY, ..Properties::default() };
        Arc::new(Self { properties, log: Arc::default() })
    }

    pub fn requests(&self) -> Vec<Request> {
        self.log.lock().requests.clone()
    }

    pub fn graphs_made(&self) -> Vec<Nodes> {
        self.log.lock().graphs.clone()
    }

    /// Finishes no fill that is begun from now on.
    pub fn pause(&self) {
        let mut log = self.log.lock();
        log.stop = Some(log.fills());
    }

    pub fn resume(&self) {
        self.log.lock().stop = None;
    }

    pub fn break_down(&self) {
        self.log.lock().broken = true;
    }
}

impl Device for Card {
    fn properties(&self) -> &Properties {
        &self.properties
    }

    fn free_memory(&self) -> Result<u64> {
        Ok(self.properties.memory_bytes)
    }

    fn allocate(&self, _: MemoryKind, size: usize, alignment: usize) -> Result<Box<dyn Memory>> {
        let mut log = self.log.lock();
        ensure!((log.allocated + size) as u64 <= MEMORY, OutOfDeviceMemory, "the card is full");
        log.allocated += size;
        Ok(Box::new(Block {
            pages: Pages::allocate(size, alignment)?,
            size,
            log: self.log.clone(),
        }))
    }

    fn import(&self, token: &IpcToken) -> Result<Box<dyn Memory>> {
        Ok(Box::new(Pages::import(token)?))
    }

    fn address_space(&self) -> &dyn AddressSpace {
        &HostAddressSpace
    }

    fn create_image(&self, _: &ImageDesc, _: Option<Pitched>) -> Result<Arc<dyn Image>> {
        Err(ErrorKind::Unsupported.because("no images"))
    }

    fn load(&self, _: Arc<Program>, _: &[usize]) -> Result<Arc<dyn Module>> {
        Err(ErrorKind::Unsupported.because("no kernels"))
    }

    fn graphs(&self) -> Option<&dyn Graphs> {
        Some(self)
    }

    fn create_engine(&self) -> Result<Box<dyn Engine>> {
        Ok(Box::new(Lane(self.log.clone())))
    }
}

impl Graphs for Card {
    fn accepts(&self, operation: Operation<'_>) -> bool {
        byte_of(operation) != ALONE
    }

    fn begin(&self) -> Result<Box<dyn GraphBuilder>> {
        Ok(Box::new(Builder(self.log.clone(), Vec::new())))
    }
}

fn byte_of(operation: Operation<'_>) -> u8 {
    let Operation::Fill { pattern, .. } = operation else { panic!("only fills are expected") };
    pattern[0]
}

struct Builder(Arc<Mutex<Log>>, Nodes);

impl GraphBuilder for Builder {
    unsafe fn add(&mut self, operation: Option<Operation<'_>>, after: &[usize]) -> Result<()> {
        self.1.push((operation.map(byte_of), after.into()));
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Arc<dyn Graph>> {
        let graphs = &mut self.0.lock().graphs;
        graphs.push(self.1);
        Ok(Arc::new(Made(graphs.len() - 1)))
    }
}

struct Made(usize);

impl Graph for Made {}

/// Memory that is slow to free, as a card's is.
struct Block {
    pages: Pages,
    size: usize,
    log: Arc<Mutex<Log>>,
}

impl Memory for Block {
    fn address(&self) -> usize {
        self.pages.address()
    }

    fn size(&self) -> usize {
        self.size
    }

    fn export(&self) -> Result<IpcToken> {
        self.pages.export()
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        thread::sleep(Duration::from_millis(20));
        self.log.lock().allocated -= self.size;
    }
}

struct Lane(Arc<Mutex<Log>>);

impl Engine for Lane {
    unsafe fn start(&mut self, operation: Operation<'_>) -> Result<()> {
        self.0.lock().requests.push(Request::Fill(byte_of(operation)));
        Ok(())
    }

    unsafe fn start_graph(&mut self, graph: &dyn Graph) -> Result<()> {
        let &Made(number) = (graph as &dyn Any).downcast_ref().unwrap();
        self.0.lock().requests.push(Request::Graph(number));
        Ok(())
    }

    fn mark(&mut self, _: bool) -> Result<Option<Arc<dyn Marker>>> {
        let mut log = self.0.lock();
        log.requests.push(Request::Mark);
        Ok(Some(Arc::new(Point { log: self.0.clone(), fills: log.fills() })))
    }

    fn follow(&mut self, marker: &dyn Marker) -> Result<bool> {
        let point = (marker as &dyn Any).downcast_ref::<Point>();
        let is_ours = point.is_some_and(|point| Arc::ptr_eq(&point.log, &self.0));
        self.0.lock().requests.extend(is_ours.then_some(Request::Follow));
        Ok(is_ours)
    }
}

struct Point {
    log: Arc<Mutex<Log>>,
    fills: usize,
}

impl Marker for Point {
    fn is_reached(&self) -> Result<bool> {
        let log = self.log.lock();
        match log.broken {
            true => Err(ErrorKind::DeviceLost.because("the card broke")),
            false => Ok(log.stop.is_none_or(|stop| self.fills <= stop)),
        }
    }

    /// Each fill takes a nanosecond.
    fn time(&self) -> Result<u64> {
        Ok(self.fills as u64)
    }
}
