//! Recorded work as CUDA graphs.

use std::any::Any;
use std::sync::Arc;
use std::{mem, ptr};

use cudarc::driver::sys::{self, CUgraph_st, CUgraphExec_st, CUgraphNode};
use parking_lot::Mutex;
use plinth_core::Result;
use plinth_core::device::{self, GraphBuilder, Graphs, Launch, Operation};

use crate::context::Context;
use crate::driver::{Handle, Stream, cuda, query};
use crate::module::Code;
use crate::transfer::Request;
use crate::{Gpu, launch};

impl Graphs for Gpu {
    fn accepts(&self, operation: Operation<'_>) -> bool {
        match operation {
            // The counter of a grid barrier is its stream's, and a graph runs in any stream.
            Operation::Launch(launch) => {
                Code::of(&launch).is_ok_and(|code| !code.has_grid_barriers && !launch.cooperative)
            }
            _ => self
                .context()
                .and_then(|it| it.run(|| Request::of(operation)))
                .is_ok_and(|it| it.is_some()),
        }
    }

    fn begin(&self) -> Result<Box<dyn GraphBuilder>> {
        let context = self.context()?;
        // SAFETY: the call takes only flags.
        let raw = Handle(context.run(|| unsafe { query!(cuGraphCreate(0)) })?);
        Ok(Box::new(Builder { context, raw, ends: Vec::new(), codes: Vec::new() }))
    }
}

struct Builder {
    context: &'static Context,
    raw: Handle<CUgraph_st>,
    /// CUDA's last node for each of the core's.
    ends: Vec<CUgraphNode>,
    codes: Vec<Arc<dyn device::Code>>,
}

impl Builder {
    /// Adds a node for each part of the launch, and leaves the last as the only one in `after`.
    fn add_launch(&mut self, launch: &Launch, after: &mut Vec<CUgraphNode>) -> Result<()> {
        let (code, [x, y, z]) = (Code::of(launch)?, launch.shape.group_size);
        self.codes.push(launch.code.clone());
        launch::for_each_part(code, launch, None, |parameter, [columns, rows, slices], local| {
            let mut parameters = [parameter.as_ptr().cast_mut().cast()];
            let description = sys::CUDA_KERNEL_NODE_PARAMS {
                func: code.function.0,
                gridDimX: columns,
                gridDimY: rows,
                gridDimZ: slices,
                blockDimX: x,
                blockDimY: y,
                blockDimZ: z,
                sharedMemBytes: local,
                kernelParams: parameters.as_mut_ptr(),
                // SAFETY: the other fields are pointers, which are null when unused.
                ..unsafe { mem::zeroed() }
            };
            // SAFETY: the nodes are this graph's, and CUDA copies the parameter.
            let node = self.context.run(|| unsafe {
                query!(cuGraphAddKernelNode_v2(self.raw.0, list(after), after.len(), &description))
            })?;
            *after = vec![node];
            Ok(())
        })
    }
}

/// CUDA wants no pointer with an empty list.
fn list(nodes: &[CUgraphNode]) -> *const CUgraphNode {
    nodes.first().map_or(ptr::null(), |_| nodes.as_ptr())
}

impl GraphBuilder for Builder {
    unsafe fn add(&mut self, operation: Option<Operation<'_>>, after: &[usize]) -> Result<()> {
        let mut after = Vec::from_iter(after.iter().map(|&it| self.ends[it]));
        if let Some(Operation::Launch(launch)) = operation {
            self.add_launch(&launch, &mut after)?;
            self.ends.push(after[0]);
            return Ok(());
        }
        let (graph, context, nodes, count) =
            (self.raw.0, self.context.raw(), list(&after), after.len());
        let request = operation.map(|it| self.context.run(|| Request::of(it))).transpose()?;
        let lost = || plinth_core::ErrorKind::InvalidArgument.because("a copy's memory has gone");
        let request = request.map(|it| it.ok_or_else(lost)).transpose()?;
        // SAFETY: guaranteed by the caller, and the nodes are this graph's.
        let node = self.context.run(|| unsafe {
            match request {
                Some(Request::Copy(it)) => {
                    query!(cuGraphAddMemcpyNode(graph, nodes, count, &it, context))
                }
                Some(Request::Fill(it)) => {
                    query!(cuGraphAddMemsetNode(graph, nodes, count, &it, context))
                }
                None => query!(cuGraphAddEmptyNode(graph, nodes, count)),
            }
        })?;
        self.ends.push(node);
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<Arc<dyn device::Graph>> {
        let (context, mut codes) = (self.context, mem::take(&mut self.codes));
        // SAFETY: the graph is alive.
        let raw = context.run(|| unsafe { query!(cuGraphInstantiateWithFlags(self.raw.0, 0)) })?;
        codes.sort_unstable_by_key(|code| Arc::as_ptr(code).addr());
        codes.dedup_by(|a, b| Arc::ptr_eq(a, b));
        Ok(Arc::new(Graph { context, raw: Mutex::new(Handle(raw)), codes }))
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        // SAFETY: the graph is ours, and what was instantiated from it does not need it.
        self.context.release(|| unsafe { cuda!(cuGraphDestroy(self.raw.0)) });
    }
}

pub struct Graph {
    context: &'static Context,
    /// CUDA does not let two threads use it at once.
    raw: Mutex<Handle<CUgraphExec_st>>,
    /// Each once.
    codes: Vec<Arc<dyn device::Code>>,
}

impl device::Graph for Graph {}

impl Graph {
    pub fn codes(&self) -> impl Iterator<Item = &Code> {
        self.codes.iter().filter_map(|code| (&**code as &dyn Any).downcast_ref())
    }

    /// # Safety
    /// What its operations name is alive.
    pub unsafe fn start(&self, stream: Stream) -> Result<()> {
        let raw = self.raw.lock();
        // SAFETY: guaranteed by the caller.
        self.context.run(|| unsafe { cuda!(cuGraphLaunch(raw.0, stream.0)) })
    }
}

impl Drop for Graph {
    fn drop(&mut self) {
        // SAFETY: the graph is ours, and the core has let its runs end.
        self.context.release(|| unsafe { cuda!(cuGraphExecDestroy(self.raw.get_mut().0)) });
    }
}
