//! Executable graphs: snapshots of a graph, which can be launched and updated.
//!
//! A launch comes after the launch before it, whichever stream that was in.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, Weak};

use parking_lot::Mutex;
use plinth_ze::Order;
use plinth_ze::abi::ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;

use super::branches::{FlatGraph, SideStreams};
use super::conditional::{Condition, Conditional};
use super::recorded::{List, Recorded};
use super::user_object::Reference;
use super::{Graphs, NodeType, Work, capture};
use crate::device::Device;
use crate::error::{Code, Result, ensure, error, fail};
use crate::handle::{Handle, Table};
use crate::memory::Kind;
use crate::operation::Operation;
use crate::stream::{Batch, End, Stream};

pub static EXECUTABLES: Table<Executable> =
    Table::new("executable graph", Code::InvalidValue, Code::InvalidValue);

pub struct Executable {
    graph: Handle,
    pub flags: u64,
    /// A launch in flight shares the plan, so a change copies it first.
    plan: Mutex<Arc<Plan>>,
    /// See [`Plan::locate`]. No change to the plan moves a step.
    paths: OnceLock<HashMap<Handle, Vec<usize>>>,
    launches: Mutex<Launches>,
}

#[derive(Default)]
struct Launches {
    last: Option<Arc<End>>,
    side_streams: SideStreams,
    recording: Recording,
}

/// The list that a plan is launched as.
#[derive(Default)]
struct Recording {
    /// Any change to the plan makes another, or moves it.
    plan: Weak<Plan>,
    state: RecordingState,
}

enum RecordingState {
    /// A list costs more to make than a launch does, so a graph that keeps changing gets none.
    AfterLaunches(u32),
    Made(Recorded),
    Impossible,
}

impl Default for RecordingState {
    fn default() -> Self {
        Self::AfterLaunches(2)
    }
}

impl Recording {
    fn of(plan: &Arc<Plan>, device: &'static Device) -> Self {
        let mut flat = FlatGraph::default();
        plan.flatten(None, &mut flat);
        let recorded = Recorded::new(&flat, plan.is_chain, device);
        Self {
            plan: Arc::downgrade(plan),
            state: recorded.map_or(RecordingState::Impossible, RecordingState::Made),
        }
    }

    /// The list for this launch, if there is one.
    fn list(&mut self, plan: &Arc<Plan>, device: &'static Device) -> Option<Arc<List>> {
        if !std::ptr::eq(self.plan.as_ptr(), &**plan) {
            *self = Self { plan: Arc::downgrade(plan), state: RecordingState::default() };
        }
        match &mut self.state {
            RecordingState::AfterLaunches(0) => *self = Self::of(plan, device),
            RecordingState::AfterLaunches(left) => *left -= 1,
            RecordingState::Made(_) | RecordingState::Impossible => {}
        }
        let RecordingState::Made(recorded) = &self.state else { return None };
        let list = recorded.list().filter(|it| it.device == device);
        if list.is_none() {
            self.state = RecordingState::default();
        }
        list
    }
}

#[derive(Clone)]
pub struct Plan {
    steps: Vec<Step>,
    /// Whether each step depends on the one before it, in child graphs too.
    is_chain: bool,
    /// Those of the graph and of the bodies within it.
    conditions: Vec<Arc<Condition>>,
    _user_objects: Vec<Arc<Reference>>,
}

#[derive(Clone)]
pub struct Step {
    node: Handle,
    /// The indices of the steps that it depends on, in order.
    after: Vec<usize>,
    body: Body,
    pub enabled: bool,
}

#[derive(Clone)]
enum Body {
    Operation(Operation),
    Child(Plan),
}

/// The failures among `hipGraphExecUpdateResult`.
#[derive(Clone, Copy, Debug)]
pub enum Mismatch {
    Topology = 2,
    NodeType = 3,
    Parameters = 5,
}

impl Step {
    pub fn node_type(&self) -> NodeType {
        match &self.body {
            Body::Operation(operation) => operation.node_type(),
            Body::Child(_) => NodeType::Graph,
        }
    }
}

/// Whether an executable graph may have `new` in place of `old`. As in CUDA, a copy keeps its
/// direction and whether each side is device memory, and a fill of several rows keeps its shape.
fn may_replace(old: &Operation, new: &Operation) -> bool {
    let on_device = |kind: Option<Kind>| kind == Some(Kind::Device);
    match (old, new) {
        (Operation::Copy(old), Operation::Copy(new)) => {
            old.parameters.direction == new.parameters.direction
                && old.kinds.map(on_device) == new.kinds.map(on_device)
        }
        (Operation::Fill(old), Operation::Fill(new)) if old.extent.y > 1 => {
            (old.extent, old.element_bytes) == (new.extent, new.element_bytes)
        }
        (Operation::Allocate(old), Operation::Allocate(new))
        | (Operation::Free(old), Operation::Free(new)) => old.size() == new.size(),
        _ => true,
    }
}

impl Plan {
    pub fn new(graphs: &mut Graphs, handle: Handle) -> Result<Self> {
        let graph = graphs.graph(handle)?;
        let (order, user_objects) = (graph.order()?, graph.user_objects.clone());
        let mut conditions = graph.conditions.clone();
        let index: HashMap<_, _> = order.iter().copied().zip(0..).collect();
        let step = |node: Handle| {
            let found = graphs.node(node)?;
            let mut after: Vec<_> = found.dependencies().map(|it| index[&it]).collect();
            after.sort_unstable();
            let body = match found.work.clone() {
                Work::Operation(operation) => Body::Operation(operation),
                Work::Child(child) => Body::Child(Self::new(graphs, child)?),
                Work::Conditional(condition, form, bodies) => {
                    let bodies = bodies.iter().map(|&body| Self::new(graphs, body));
                    let (bodies, side_streams) =
                        (bodies.collect::<Result<Vec<_>>>()?, Mutex::default());
                    conditions.extend(bodies.iter().flat_map(|it| it.conditions.iter().cloned()));
                    let node = Conditional { condition, form, bodies, side_streams };
                    Body::Operation(Operation::Conditional(node.into()))
                }
            };
            Ok(Step { node, after, body, enabled: true })
        };
        let steps: Vec<Step> = order.into_iter().map(step).collect::<Result<_>>()?;
        let is_chain = steps.iter().enumerate().all(|(index, step)| {
            step.after.last().copied() == index.checked_sub(1)
                && !matches!(&step.body, Body::Child(child) if !child.is_chain)
        });
        Ok(Self { steps, is_chain, conditions, _user_objects: user_objects })
    }

    /// The caller keeps the plan until the batch has completed.
    pub(super) fn append(&self, batch: &mut Batch, side_streams: &mut SideStreams) -> Result {
        if self.is_chain {
            return self.for_each(&mut |operation| operation.append(batch));
        }
        let mut flat = FlatGraph::default();
        self.flatten(None, &mut flat);
        side_streams.launch(&flat, batch)
    }

    /// Notes where each node's step is, as the indices of the children that hold it and its own.
    fn locate(&self, above: &[usize], paths: &mut HashMap<Handle, Vec<usize>>) {
        for (index, step) in self.steps.iter().enumerate() {
            let path = [above, &[index]].concat();
            if let Body::Child(child) = &step.body {
                child.locate(&path, paths);
            }
            paths.insert(step.node, path);
        }
    }

    fn step_at(&mut self, path: &[usize]) -> Option<&mut Step> {
        let (&index, below) = path.split_first()?;
        let step = self.steps.get_mut(index)?;
        if below.is_empty() {
            return Some(step);
        }
        let Body::Child(child) = &mut step.body else { return None };
        child.step_at(below)
    }

    /// Checks that `new` may replace this plan, and gives it this plan's node handles and enabled
    /// flags. An error names the offending node of `new`, if there is one.
    fn check_replacement(&self, new: &mut Self) -> Result<(), (Mismatch, Handle)> {
        if self.steps.len() != new.steps.len() {
            return Err((Mismatch::Topology, 0));
        }
        for (old, new) in self.steps.iter().zip(&mut new.steps) {
            let error_node = new.node;
            if old.node_type() != new.node_type() {
                return Err((Mismatch::NodeType, error_node));
            }
            if old.after != new.after {
                return Err((Mismatch::Topology, error_node));
            }
            match (&old.body, &mut new.body) {
                (Body::Child(old), Body::Child(new)) => old.check_replacement(new)?,
                (Body::Operation(old), Body::Operation(new)) if may_replace(old, new) => {}
                _ => return Err((Mismatch::Parameters, error_node)),
            }
            (new.node, new.enabled) = (old.node, old.enabled);
        }
        Ok(())
    }

    /// Gives `user` the operations that are enabled, in order.
    fn for_each(&self, user: &mut impl FnMut(&Operation) -> Result) -> Result {
        self.steps.iter().filter(|step| step.enabled).try_for_each(|step| match &step.body {
            Body::Operation(operation) => user(operation),
            Body::Child(child) => child.for_each(user),
        })
    }

    /// Adds the steps to `flat`, all of them after `start`, and returns their indices there.
    fn flatten<'a>(&'a self, start: Option<usize>, flat: &mut FlatGraph<'a>) -> Vec<usize> {
        let mut added = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            let mut after: Vec<usize> = step.after.iter().map(|&it| added[it]).collect();
            after.extend(start.filter(|_| step.after.is_empty()));
            added.push(match &step.body {
                Body::Operation(operation) if step.enabled => flat.add(operation, after),
                Body::Child(child) if step.enabled && !child.steps.is_empty() => {
                    let start = flat.add(&Operation::Nothing, after);
                    let all = child.flatten(Some(start), flat);
                    flat.add(&Operation::Nothing, all)
                }
                _ => flat.add(&Operation::Nothing, after),
            });
        }
        added
    }
}

impl Executable {
    const AUTO_FREE: u64 = 1;
    pub const UPLOAD: u64 = 2;
    const DEVICE_LAUNCH: u64 = 4;
    const ALL_FLAGS: u64 = 0xf;

    pub fn instantiate(graph: Handle, flags: u64) -> Result<Handle> {
        ensure!(flags <= Self::ALL_FLAGS, "{flags:#x} has unknown flags");
        ensure!(flags & Self::DEVICE_LAUNCH == 0, NotSupported, "kernels cannot launch graphs");
        let mut graphs = super::graphs();
        let plan = Plan::new(&mut graphs, graph)?;
        if graphs.graph(graph)?.has_memory_nodes || !plan.conditions.is_empty() {
            let is_first = EXECUTABLES.select(|other| other.graph == graph).is_empty();
            ensure!(
                is_first,
                NotSupported,
                "a graph with memory or conditions has one instance at a time"
            );
        }
        let launches = Mutex::new(Launches::default());
        let (plan, paths) = (Arc::new(plan), OnceLock::new());
        let handle =
            EXECUTABLES.add(Self { graph, flags, plan: Mutex::new(plan.clone()), paths, launches });
        // Recording may compile kernels, which must not hold up other threads' graphs.
        drop(graphs);
        let recording = Recording::of(&plan, crate::runtime::current()?);
        EXECUTABLES.get(handle)?.launches.lock().recording = recording;
        Ok(handle)
    }

    pub fn launch(&self, stream: &Stream) -> Result {
        let plan = self.plan.lock().clone();
        capture::forbid_if_capturing(stream)?;
        let Launches { last: last_launch, side_streams, recording } = &mut *self.launches.lock();
        let list = recording.list(&plan, stream.device);
        let may_be_allocated = list.is_none() && self.flags & Self::AUTO_FREE == 0;
        for step in plan.steps.iter().take_while(|_| may_be_allocated) {
            if let Body::Operation(Operation::Allocate(memory)) = &step.body {
                ensure!(!memory.is_allocated(), "the memory of the last launch has not been freed");
            }
        }
        // The stream's own order covers an earlier launch in it, whose end then needs no marker.
        last_launch.take_if(|end| end.is_in(stream));
        let earlier = last_launch.as_ref().map_or(Ok(None), |end| end.marker())?;
        stream.append(|batch| {
            *last_launch = Some(batch.end());
            earlier.map_or(Ok(()), |marker| batch.wait(marker))?;
            batch.hold(plan.clone());
            plan.conditions.iter().try_for_each(|it| it.append_default(batch))?;
            let Some(list) = list else { return plan.append(batch, side_streams) };
            batch.hold(list.clone());
            // SAFETY: the batch holds the list and the plan, and freeing memory waits for it.
            match unsafe { batch.list.execute(&list.commands, Order::NONE) } {
                // Some loaders lack the call.
                Err(error) if error.code() == ZE_RESULT_ERROR_UNSUPPORTED_FEATURE => {
                    recording.state = RecordingState::Impossible;
                    plan.append(batch, side_streams)
                }
                outcome => Ok(outcome?),
            }
        })
    }

    /// Calls `user` with the step of a node, which must still exist.
    pub fn with_step<T>(
        &self,
        node: Handle,
        user: impl FnOnce(&mut Step) -> Result<T>,
    ) -> Result<T> {
        super::graphs().node(node)?;
        let mut plan = self.plan.lock();
        let paths = self.paths.get_or_init(|| {
            let mut paths = HashMap::new();
            plan.locate(&[], &mut paths);
            paths
        });
        let step = paths.get(&node).and_then(|path| Arc::make_mut(&mut plan).step_at(path));
        user(step.ok_or_else(|| error!(InvalidValue, "the node is not in the executable graph"))?)
    }

    pub fn set(&self, node: Handle, new: Operation) -> Result {
        self.with_step(node, |step| {
            let (is, wanted) = (step.node_type(), new.node_type());
            ensure!(is == wanted, "the node's type is {is:?}, not {wanted:?}");
            let old = match &step.body {
                Body::Operation(old) if may_replace(old, &new) => old,
                _ => fail!(InvalidValue, "a copy's direction and a 2D fill's shape cannot change"),
            };
            step.body = Body::Operation(match (new.in_place_of(old)?, old) {
                (Operation::Launch(new), Operation::Launch(old)) => {
                    Operation::Launch(new.on_device_of(old)?)
                }
                (new, _) => new,
            });
            Ok(())
        })
    }

    pub fn set_child(&self, node: Handle, graph: Handle) -> Result {
        let mut new = Plan::new(&mut super::graphs(), graph)?;
        self.with_step(node, |step| {
            let Body::Child(old) = &mut step.body else {
                return Err(error!(InvalidValue, "the node has no child graph"));
            };
            old.check_replacement(&mut new)
                .map_err(|(why, _)| error!(InvalidValue, "{why:?} differs"))?;
            std::mem::swap(old, &mut new);
            Ok(())
        })
    }

    pub fn update(&self, mut new: Plan) -> Result<(), (Mismatch, Handle)> {
        let mut plan = self.plan.lock();
        plan.check_replacement(&mut new)?;
        let old = std::mem::replace(&mut *plan, Arc::new(new));
        drop(plan);
        drop(old);
        Ok(())
    }
}
