//! Graphs under construction.
//!
//! A node's handle must lead to its graph, a child graph belongs to a node, and a capture spans
//! streams, so all graphs and captures live under one lock.

pub mod branches;
pub mod capture;
pub mod conditional;
pub mod dot;
pub mod executable;
pub mod memory;
pub mod recorded;
mod schedule;
pub mod user_object;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};

use crate::error::{Result, ensure, error, fail};
use crate::handle::{self, Handle};
use crate::operation::Operation;
use conditional::{Condition, Form};
use user_object::Reference;

static GRAPHS: Mutex<Graphs> = Mutex::new(Graphs {
    graphs: BTreeMap::new(),
    graph_of_node: BTreeMap::new(),
    captures: BTreeMap::new(),
    capturing: BTreeMap::new(),
});

pub fn graphs() -> MutexGuard<'static, Graphs> {
    GRAPHS.lock()
}

pub struct Graphs {
    graphs: BTreeMap<Handle, Graph>,
    /// The graph of each node.
    graph_of_node: BTreeMap<Handle, Handle>,
    /// The captures in progress, by the graph that each builds.
    captures: BTreeMap<Handle, capture::Capture>,
    /// The graph of each stream that takes part in a capture.
    capturing: BTreeMap<Handle, Handle>,
}

#[derive(Default)]
pub struct Graph {
    /// Handles grow, so these are in the order of their creation.
    pub nodes: BTreeMap<Handle, Node>,
    pub user_objects: Vec<Arc<Reference>>,
    pub has_memory_nodes: bool,
    /// Those that were created for it.
    pub conditions: Vec<Arc<Condition>>,
    /// Whether a node owns it.
    is_child: bool,
    /// If it is a clone, its node for each of the original's.
    clones: BTreeMap<Handle, Handle>,
    edges_made: u64,
}

/// A kernel node's `hipKernelNodeAttrValue`s by their ids. They are hints, and only kept.
type Attributes = BTreeMap<u32, [u64; 4]>;

#[derive(Clone)]
pub struct Node {
    pub work: Work,
    pub attributes: Attributes,
    /// Keyed by the edge's serial number, and so in the order in which they were added.
    dependencies: BTreeMap<u64, Handle>,
    /// Each with its edge's serial number.
    dependents: BTreeMap<Handle, u64>,
}

impl Node {
    pub fn dependencies(&self) -> impl Iterator<Item = Handle> {
        self.dependencies.values().copied()
    }

    pub fn dependents(&self) -> impl Iterator<Item = Handle> {
        self.dependents.keys().copied()
    }
}

#[derive(Clone)]
pub enum Work {
    Operation(Operation),
    Child(Handle),
    /// The node owns its bodies. The program keeps a pointer to their list.
    Conditional(Arc<Condition>, Form, Arc<[Handle]>),
}

impl From<Operation> for Work {
    fn from(operation: Operation) -> Self {
        Self::Operation(operation)
    }
}

/// `hipGraphNodeType`.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeType {
    Kernel,
    Memcpy,
    Memset,
    Host,
    Graph,
    Empty,
    WaitEvent,
    EventRecord,
    MemAlloc = 10,
    MemFree,
    Conditional = 15,
}

impl Operation {
    pub fn node_type(&self) -> NodeType {
        match self {
            Self::Nothing => NodeType::Empty,
            Self::Launch(_) => NodeType::Kernel,
            Self::Copy(_) => NodeType::Memcpy,
            Self::Fill(_) => NodeType::Memset,
            Self::Host(_) | Self::Library(_) => NodeType::Host,
            Self::Record(_) => NodeType::EventRecord,
            Self::Wait(_) => NodeType::WaitEvent,
            Self::Allocate(_) => NodeType::MemAlloc,
            Self::Free(_) => NodeType::MemFree,
            Self::Conditional(_) => NodeType::Conditional,
        }
    }
}

impl Work {
    pub fn node_type(&self) -> NodeType {
        match self {
            Self::Operation(operation) => operation.node_type(),
            Self::Child(_) => NodeType::Graph,
            Self::Conditional(..) => NodeType::Conditional,
        }
    }

    /// The graphs that its node owns.
    fn graphs(&self) -> &[Handle] {
        match self {
            Self::Operation(_) => &[],
            Self::Child(child) => std::slice::from_ref(child),
            Self::Conditional(.., bodies) => bodies,
        }
    }
}

impl Graph {
    /// Each edge as a dependency and its dependent.
    pub fn edges(&self) -> impl Iterator<Item = (Handle, Handle)> {
        self.nodes.iter().flat_map(|(&to, node)| node.dependencies().map(move |from| (from, to)))
    }

    /// The nodes, each after its dependencies and otherwise in the order of their creation.
    pub fn order(&self) -> Result<Vec<Handle>> {
        let mut waiting: BTreeMap<_, _> =
            self.nodes.iter().map(|(&handle, node)| (handle, node.dependencies.len())).collect();
        let mut ready: BTreeSet<_> =
            waiting.iter().filter(|it| *it.1 == 0).map(|it| *it.0).collect();
        let mut order = Vec::new();
        while let Some(node) = ready.pop_first() {
            order.push(node);
            for next in self.nodes[&node].dependents() {
                if *waiting.entry(next).and_modify(|count| *count -= 1).or_default() == 0 {
                    ready.insert(next);
                }
            }
        }
        ensure!(order.len() == self.nodes.len(), "the graph has a cycle");
        Ok(order)
    }

    /// Whether it has state that two copies would share.
    pub fn has_conditions(&self) -> bool {
        let is_conditional = |node: &Node| matches!(node.work, Work::Conditional(..));
        !self.conditions.is_empty() || self.nodes.values().any(is_conditional)
    }

    /// The node that was cloned from `original`.
    pub fn clone_of(&self, original: Handle) -> Option<Handle> {
        self.clones.get(&original).copied().filter(|clone| self.nodes.contains_key(clone))
    }

    fn link(&mut self, from: Handle, to: Handle) {
        self.edges_made += 1;
        let edge = self.edges_made;
        self.nodes.entry(from).and_modify(|node| _ = node.dependents.insert(to, edge));
        self.nodes.entry(to).and_modify(|node| _ = node.dependencies.insert(edge, from));
    }

    fn unlink(&mut self, from: Handle, to: Handle) {
        if let Some(edge) = self.nodes.get_mut(&from).and_then(|node| node.dependents.remove(&to)) {
            self.nodes.entry(to).and_modify(|node| _ = node.dependencies.remove(&edge));
        }
    }

    fn check_members(&self, nodes: &[Handle]) -> Result {
        match nodes.iter().find(|node| !self.nodes.contains_key(node)) {
            Some(foreign) => fail!(InvalidValue, "{foreign:#x} is not a node of this graph"),
            None => Ok(()),
        }
    }
}

fn no_such(kind: &str, handle: Handle) -> crate::error::Error {
    error!(InvalidValue, "{handle:#x} is not a live {kind}")
}

impl Graphs {
    pub fn create(&mut self) -> Handle {
        let handle = handle::fresh();
        self.graphs.insert(handle, Graph::default());
        handle
    }

    pub fn graph(&mut self, handle: Handle) -> Result<&mut Graph> {
        self.graphs.get_mut(&handle).ok_or_else(|| no_such("graph", handle))
    }

    pub fn home(&mut self, node: Handle) -> Result<&mut Graph> {
        let home = *self.graph_of_node.get(&node).ok_or_else(|| no_such("node", node))?;
        self.graph(home)
    }

    pub fn node(&mut self, handle: Handle) -> Result<&mut Node> {
        self.home(handle)?.nodes.get_mut(&handle).ok_or_else(|| no_such("node", handle))
    }

    /// Returns the removed graphs. The caller drops them outside the lock, since that runs user
    /// objects' destructors.
    pub fn destroy(&mut self, handle: Handle) -> Result<Vec<Graph>> {
        ensure!(!self.graph(handle)?.is_child, "a child graph is destroyed only with its node");
        Ok(self.remove(handle))
    }

    fn remove(&mut self, handle: Handle) -> Vec<Graph> {
        let Some(graph) = self.graphs.remove(&handle) else { return Vec::new() };
        let mut removed: Vec<_> =
            graph.nodes.iter().flat_map(|(&it, node)| self.evict(it, node)).collect();
        removed.push(graph);
        removed
    }

    fn evict(&mut self, handle: Handle, node: &Node) -> Vec<Graph> {
        self.graph_of_node.remove(&handle);
        node.work.graphs().iter().flat_map(|&owned| self.remove(owned)).collect()
    }

    /// A child graph is cloned, and the node owns the clone.
    pub fn add(&mut self, graph: Handle, dependencies: &[Handle], work: Work) -> Result<Handle> {
        self.graph(graph)?.check_members(dependencies)?;
        let distinct = dependencies.iter().collect::<BTreeSet<_>>().len() == dependencies.len();
        ensure!(distinct, "a dependency is given twice");
        let node = self.place(graph, work, BTreeMap::new())?;
        let graph = self.graph(graph)?;
        for &from in dependencies {
            graph.link(from, node);
        }
        Ok(node)
    }

    /// Adds a conditional node with `count` empty bodies, and gives those too.
    pub fn add_conditional(
        &mut self,
        graph: Handle,
        dependencies: &[Handle],
        (condition, form, count): (usize, Form, usize),
    ) -> Result<(Handle, Arc<[Handle]>)> {
        let mut all = self.graphs.values().flat_map(|it| &it.conditions);
        let found = all.find(|it| it.handle() == condition).cloned();
        let condition = found.ok_or_else(|| no_such("conditional handle", condition))?;
        let bodies: Arc<[_]> = (0..count).map(|_| handle::fresh()).collect();
        let node =
            self.add(graph, dependencies, Work::Conditional(condition, form, bodies.clone()))?;
        self.graphs
            .extend(bodies.iter().map(|&it| (it, Graph { is_child: true, ..Graph::default() })));
        Ok((node, bodies))
    }

    fn own(&mut self, work: Work) -> Result<Work> {
        let Work::Child(child) = work else { return Ok(work) };
        let clone = self.clone_graph(child)?;
        self.graph(clone)?.is_child = true;
        Ok(Work::Child(clone))
    }

    /// Adds a node with no edges.
    fn place(&mut self, home: Handle, work: Work, attributes: Attributes) -> Result<Handle> {
        let (work, handle, (dependencies, dependents)) =
            (self.own(work)?, handle::fresh(), Default::default());
        let graph = self.graph(home)?;
        graph.has_memory_nodes |=
            matches!(work.node_type(), NodeType::MemAlloc | NodeType::MemFree);
        graph.nodes.insert(handle, Node { work, attributes, dependencies, dependents });
        self.graph_of_node.insert(handle, home);
        Ok(handle)
    }

    pub fn clone_graph(&mut self, original: Handle) -> Result<Handle> {
        let graph = self.graph(original)?;
        ensure!(
            !graph.has_memory_nodes,
            NotSupported,
            "a graph with memory nodes cannot be cloned"
        );
        ensure!(!graph.has_conditions(), NotSupported, "a graph with conditions cannot be cloned");
        let (nodes, user_objects) = (graph.nodes.clone(), graph.user_objects.clone());
        let edges: Vec<_> = graph.edges().collect();
        let (clone, mut clones) = (self.create(), BTreeMap::new());
        for (old, node) in nodes {
            clones.insert(old, self.place(clone, node.work, node.attributes)?);
        }
        let graph = self.graph(clone)?;
        for (from, to) in edges {
            graph.link(clones[&from], clones[&to]);
        }
        (graph.user_objects, graph.clones) = (user_objects, clones);
        Ok(clone)
    }

    /// Returns its child graphs, to be dropped as those from [`Self::destroy`] are.
    pub fn destroy_node(&mut self, handle: Handle) -> Result<Vec<Graph>> {
        let node = self.node(handle)?.clone();
        let graph = self.home(handle)?;
        ensure!(
            !graph.has_memory_nodes,
            NotSupported,
            "nodes cannot be removed from a graph with memory nodes"
        );
        let before = node.dependencies().map(|from| (from, handle));
        for (from, to) in before.chain(node.dependents().map(|to| (handle, to))) {
            graph.unlink(from, to);
        }
        graph.nodes.remove(&handle);
        Ok(self.evict(handle, &node))
    }

    /// Adds or removes edges: all of them, or none.
    pub fn connect(&mut self, graph: Handle, from: &[Handle], to: &[Handle], add: bool) -> Result {
        let graph = self.graph(graph)?;
        graph.check_members(from).and(graph.check_members(to))?;
        let edges = || from.iter().copied().zip(to.iter().copied());
        let mut seen = BTreeSet::new();
        for (from, to) in edges() {
            ensure!(from != to && seen.insert((from, to)), "an edge is a loop, or is given twice");
            let exists = graph.nodes[&from].dependents.contains_key(&to);
            ensure!(exists != add, "the edge {}", if add { "exists" } else { "does not exist" });
        }
        for (from, to) in edges() {
            if add { graph.link(from, to) } else { graph.unlink(from, to) }
        }
        Ok(())
    }

    /// Replaces a node's operation by another of its type.
    pub fn set(&mut self, node: Handle, operation: Operation) -> Result {
        let node = self.node(node)?;
        let (is, wanted) = (node.work.node_type(), operation.node_type());
        ensure!(is == wanted, "the node's type is {is:?}, not {wanted:?}");
        node.work = match &node.work {
            Work::Operation(old) => operation.in_place_of(old)?.into(),
            Work::Child(_) | Work::Conditional(..) => operation.into(),
        };
        Ok(())
    }
}
