//! Each kind of graph node: adding one, reading its parameters, and changing them in a graph or in
//! an executable graph.

use std::sync::Arc;

use super::array_copy::DriverCopy;
use super::copy::{from_symbol, to_symbol};
use super::launch::Arguments;
use super::pool::{Access, PoolProperties};
use super::{In, Out, hip};
use crate::error::{Code, Error, Result, ensure, error};
use crate::event::{EVENTS, Event};
use crate::fill::Fill;
use crate::graph::executable::EXECUTABLES;
use crate::graph::memory::GraphMemory;
use crate::graph::{Node, NodeType, Work, graphs};
use crate::handle::Handle;
use crate::kernel::{Dimensions, Shape};
use crate::operation::{HostFunction, Operation};
use crate::strided::{Strided, Triple};
use crate::transfer::{CopyParameters, Transfer};
use crate::{peers, registry, runtime};

/// `hipKernelNodeParams`.
#[repr(C)]
struct KernelParameters {
    block: Dimensions,
    extra: In<usize>,
    /// A kernel's host address, or a module's function.
    kernel: usize,
    grid: Dimensions,
    each: In<In<u8>>,
    dynamic_shared: u32,
}

/// `hipMemsetParams`.
#[repr(C)]
struct FillParameters {
    address: usize,
    element_bytes: u32,
    height: usize,
    pitch: usize,
    value: u32,
    width: usize,
}

/// `hipMemAllocNodeParams`.
#[repr(C)]
struct AllocationParameters {
    pool: PoolProperties,
    /// The address of a list of [`Access`], and its length.
    access: [usize; 2],
    bytes: usize,
    address: usize,
}

/// `hipAccessPolicyWindow`.
#[repr(C)]
struct AccessWindow {
    _base: usize,
    _hit: u32,
    hit_ratio: f32,
    miss: u32,
    bytes: usize,
}

fn kernel(parameters: In<KernelParameters>) -> Result<Operation> {
    let KernelParameters { block, extra, kernel, grid, each, dynamic_shared } = parameters.get()?;
    let function = registry::kernel_or_function(kernel)?;
    let shape = Shape { grid, block, dynamic_shared: dynamic_shared as usize, cooperative: false };
    Arguments { each, extra }.launch(runtime::current()?, (function, kernel), shape)
}

fn copy(transfer: Transfer) -> Result<Operation> {
    let CopyParameters { from, to, .. } = transfer.parameters;
    ensure!([from, to].iter().all(|it| it.array != 0 || it.memory.address != 0), "a side is null");
    Ok(Operation::Copy(Box::new(transfer)))
}

fn linear_copy(transfer: Transfer) -> Result<Operation> {
    ensure!(!transfer.is_empty(), "the size is 0");
    ensure!(!transfer.overlaps(), "the source and the destination overlap");
    copy(transfer)
}

fn fill(parameters: In<FillParameters>) -> Result<Operation> {
    let FillParameters { address, element_bytes, height, pitch, value, width } =
        parameters.get()?;
    ensure!(
        matches!(element_bytes, 1 | 2 | 4),
        "elements have 1, 2 or 4 bytes, not {element_bytes}"
    );
    ensure!(width > 0 && height > 0, "the width or the height is 0");
    let (to, extent) = (Strided { address, pitch, slice_pitch: 0 }, Triple::new(width, height, 1));
    Fill::new(to, extent, element_bytes as usize, value.into()).map(Operation::Fill)
}

fn host(parameters: In<HostFunction>) -> Result<Operation> {
    let function = parameters.get()?;
    ensure!(function.function.is_some(), "the function is null");
    Ok(Operation::Host(function))
}

fn event(handle: Handle) -> Result<Arc<Event>> {
    EVENTS.get(handle).map_err(Error::recoded(Code::InvalidValue))
}

fn allocation(parameters: Out<AllocationParameters>) -> Result<Operation> {
    let given = parameters.get()?;
    ensure!(given.bytes > 0, "the size is 0");
    let list = In(given.access[0] as *const Access);
    let granted = list.list(given.access[1])?.iter().filter(|it| it.flags != 0);
    let ordinals =
        granted.map(|it| Ok(it.location.device()?.ordinal)).collect::<Result<Vec<_>>>()?;
    let memory = GraphMemory::reserve(given.pool.device()?, given.bytes)?;
    peers::grant(memory.address(), given.bytes, ordinals);
    parameters.set(AllocationParameters { address: memory.address(), ..given })?;
    Ok(Operation::Allocate(memory))
}

/// From a `hipGraphNodeParams`: a node's type, and after 16 bytes the parameters of that type.
fn any_work(parameters: Out<u32>) -> Result<Work> {
    use NodeType::*;
    const TYPES: [NodeType; 10] =
        [Kernel, Memcpy, Memset, Host, Graph, Empty, WaitEvent, EventRecord, MemAlloc, MemFree];
    let (number, own) = (parameters.get()?, parameters.0.wrapping_byte_add(16));
    let word = || In(own.cast::<usize>()).get();
    Ok(Work::Operation(match TYPES.into_iter().find(|&it| it as u32 == number) {
        Some(Kernel) => kernel(In(own.cast()))?,
        // Flags come first.
        Some(Memcpy) => copy(Transfer::new(In(own.wrapping_byte_add(16).cast()).get()?)?)?,
        Some(Memset) => fill(In(own.cast()))?,
        Some(Host) => host(In(own.cast()))?,
        Some(Graph) => return word().map(Work::Child),
        Some(Empty) => Operation::Nothing,
        Some(WaitEvent) => Operation::Wait(event(word()?)?),
        Some(EventRecord) => Operation::Record(event(word()?)?),
        Some(MemAlloc) => allocation(Out(own.cast()))?,
        Some(MemFree) => Operation::Free(GraphMemory::at(word()?)?),
        Some(Conditional) | None => {
            return Err(error!(InvalidValue, "no node has the type {number}"));
        }
    }))
}

/// Reads from a node's work, which `read` refuses if it is of another type.
fn read<T>(node: Handle, read: impl FnOnce(&Work) -> Option<T>) -> Result<T> {
    let mut graphs = graphs();
    let work = &graphs.node(node)?.work;
    read(work).ok_or_else(|| error!(InvalidValue, "the node's type is {:?}", work.node_type()))
}

/// The value in one kind of operation.
macro_rules! operation_of {
    ($node:expr, $kind:ident) => {
        read($node, |work| match work {
            Work::Operation(Operation::$kind(value)) => Some(value.clone()),
            _ => None,
        })
    };
}

fn with_kernel_node<T>(node: Handle, user: impl FnOnce(&mut Node) -> T) -> Result<T> {
    operation_of!(node, Launch)?;
    graphs().node(node).map(user)
}

const ACCESS_WINDOW: u32 = 1;
const COOPERATIVE: u32 = 2;
const PRIORITY: u32 = 8;

fn set_cooperative(node: Handle, cooperative: bool) -> Result {
    let launch = operation_of!(node, Launch)?.with_cooperative(cooperative)?;
    with_kernel_node(node, |it| it.work = Operation::Launch(launch).into())
}

fn check_attribute(attribute: u32) -> Result {
    let is_known = matches!(attribute, ACCESS_WINDOW | COOPERATIVE | PRIORITY);
    ensure!(is_known, "{attribute} is not a valid hipKernelNodeAttrID");
    Ok(())
}

/// Defines the calls that take the same parameters: to add a node and, if they are named, to change
/// one in a graph and in an executable graph. The body gives the node's work.
macro_rules! nodes {
    ($(fn $add:ident $(/ $set:ident / $set_executable:ident)? ($($parameters:tt)*) $body:block)*) => {$(
        nodes!(@add $add ($($parameters)*) $body);
        nodes!(@set $($set $set_executable)? ($($parameters)*) $body);
    )*};
    (@set $parameters:tt $body:block) => {};
    (@add $add:ident($($parameter:ident: $type:ty),* $(,)?) $body:block) => {
        hip! {
            fn $add(out: Out<Handle>, graph: Handle, after: In<Handle>, count: usize, $($parameter: $type),*) {
                out.create(|| {
                    graphs().graph(graph)?;
                    let work: Result<_> = $body;
                    graphs().add(graph, after.list(count)?, work?.into())
                })
            }
        }
    };
    (@set $set:ident $set_executable:ident($($parameter:ident: $type:ty),* $(,)?) $body:block) => {
        hip! {
            fn $set(node: Handle, $($parameter: $type),*) {
                let operation: Result<_> = $body;
                graphs().set(node, operation?)
            }

            fn $set_executable(executable: Handle, node: Handle, $($parameter: $type),*) {
                let operation: Result<_> = $body;
                EXECUTABLES.get(executable)?.set(node, operation?)
            }
        }
    };
}

nodes! {
    fn hipGraphAddEmptyNode() { Ok(Operation::Nothing) }

    fn hipGraphAddKernelNode / hipGraphKernelNodeSetParams / hipGraphExecKernelNodeSetParams(
        parameters: In<KernelParameters>,
    ) {
        kernel(parameters)
    }

    fn hipGraphAddMemcpyNode / hipGraphMemcpyNodeSetParams / hipGraphExecMemcpyNodeSetParams(
        parameters: In<CopyParameters>,
    ) {
        copy(Transfer::new(parameters.get()?)?)
    }

    fn hipDrvGraphAddMemcpyNode(parameters: In<DriverCopy>, _context: Handle) {
        copy(parameters.get()?.transfer()?)
    }

    fn hipGraphAddMemcpyNode1D / hipGraphMemcpyNodeSetParams1D / hipGraphExecMemcpyNodeSetParams1D(
        to: usize, from: usize, bytes: usize, direction: u32,
    ) {
        linear_copy(Transfer::linear(to, from, bytes, direction)?)
    }

    fn hipGraphAddMemcpyNodeToSymbol
        / hipGraphMemcpyNodeSetParamsToSymbol
        / hipGraphExecMemcpyNodeSetParamsToSymbol(
        symbol: usize, from: usize, bytes: usize, offset: usize, direction: u32,
    ) {
        linear_copy(to_symbol(symbol, from, bytes, offset, direction)?)
    }

    fn hipGraphAddMemcpyNodeFromSymbol
        / hipGraphMemcpyNodeSetParamsFromSymbol
        / hipGraphExecMemcpyNodeSetParamsFromSymbol(
        to: usize, symbol: usize, bytes: usize, offset: usize, direction: u32,
    ) {
        linear_copy(from_symbol(to, symbol, bytes, offset, direction)?)
    }

    fn hipGraphAddMemsetNode / hipGraphMemsetNodeSetParams / hipGraphExecMemsetNodeSetParams(
        parameters: In<FillParameters>,
    ) {
        fill(parameters)
    }

    fn hipGraphAddHostNode / hipGraphHostNodeSetParams / hipGraphExecHostNodeSetParams(
        parameters: In<HostFunction>,
    ) {
        host(parameters)
    }

    fn hipGraphAddChildGraphNode(child: Handle) { Ok(Work::Child(child)) }

    fn hipGraphAddEventRecordNode / hipGraphEventRecordNodeSetEvent / hipGraphExecEventRecordNodeSetEvent(
        handle: Handle,
    ) {
        event(handle).map(Operation::Record)
    }

    fn hipGraphAddEventWaitNode / hipGraphEventWaitNodeSetEvent / hipGraphExecEventWaitNodeSetEvent(
        handle: Handle,
    ) {
        event(handle).map(Operation::Wait)
    }

    fn hipGraphAddMemAllocNode(parameters: Out<AllocationParameters>) { allocation(parameters) }

    fn hipGraphAddNode(parameters: Out<u32>) { any_work(parameters) }

    fn hipGraphAddMemFreeNode(address: usize) { GraphMemory::at(address).map(Operation::Free) }
}

hip! {
    fn hipGraphKernelNodeGetParams(node: Handle, out: Out<KernelParameters>) {
        let launch = operation_of!(node, Launch)?;
        let Shape { grid, block, dynamic_shared, .. } = launch.shape;
        out.set(KernelParameters {
            block,
            extra: In(std::ptr::null()),
            kernel: launch.given_as,
            grid,
            each: In(launch.pointers().as_ptr().cast()),
            dynamic_shared: dynamic_shared as u32,
        })
    }

    fn hipGraphKernelNodeGetAttribute(node: Handle, attribute: u32, out: Out<[u64; 4]>) {
        check_attribute(attribute)?;
        if attribute == COOPERATIVE {
            return out.set([operation_of!(node, Launch)?.shape.cooperative.into(), 0, 0, 0]);
        }
        out.set(
            with_kernel_node(node, |it| it.attributes.get(&attribute).copied())?
                .unwrap_or_default(),
        )
    }

    fn hipGraphKernelNodeSetAttribute(node: Handle, attribute: u32, value: Out<[u64; 4]>) {
        const PERSISTING: u32 = 2;
        check_attribute(attribute)?;
        if attribute == ACCESS_WINDOW {
            let AccessWindow { hit_ratio, miss, bytes, .. } = value.of().get()?;
            ensure!(
                (0.0..=1.0).contains(&hit_ratio) && miss != PERSISTING,
                "the policy is invalid"
            );
            ensure!(bytes == 0, "accessPolicyMaxWindowSize is 0");
        }
        let value = value.get()?;
        if attribute == COOPERATIVE {
            return set_cooperative(node, value[0] as u32 != 0);
        }
        with_kernel_node(node, |it| it.attributes.insert(attribute, value)).map(drop)
    }

    fn hipGraphKernelNodeCopyAttributes(from: Handle, to: Handle) {
        let attributes = with_kernel_node(from, |it| it.attributes.clone())?;
        set_cooperative(to, operation_of!(from, Launch)?.shape.cooperative)?;
        with_kernel_node(to, |it| it.attributes = attributes)
    }

    fn hipGraphMemcpyNodeGetParams(node: Handle, out: Out<CopyParameters>) {
        out.set(operation_of!(node, Copy)?.parameters)
    }

    fn hipDrvGraphMemcpyNodeGetParams(node: Handle, out: Out<DriverCopy>) {
        out.set(DriverCopy::of(&*operation_of!(node, Copy)?)?)
    }

    fn hipDrvGraphMemcpyNodeSetParams(node: Handle, parameters: In<DriverCopy>) {
        let operation = copy(parameters.get()?.transfer()?)?;
        graphs().set(node, operation)
    }

    fn hipGraphMemsetNodeGetParams(node: Handle, out: Out<FillParameters>) {
        let Fill { to, extent, element_bytes, value, .. } = operation_of!(node, Fill)?;
        out.set(FillParameters {
            address: to.address,
            element_bytes: element_bytes as u32,
            height: extent.y,
            pitch: to.pitch,
            value: value as u32,
            width: extent.x,
        })
    }

    fn hipGraphHostNodeGetParams(node: Handle, out: Out<HostFunction>) {
        out.set(operation_of!(node, Host)?)
    }

    fn hipGraphChildGraphNodeGetGraph(node: Handle, out: Out<Handle>) {
        out.set(read(node, |work| if let &Work::Child(child) = work { Some(child) } else { None })?)
    }

    fn hipGraphExecChildGraphNodeSetParams(executable: Handle, node: Handle, child: Handle) {
        EXECUTABLES.get(executable)?.set_child(node, child)
    }

    fn hipGraphEventRecordNodeGetEvent(node: Handle, out: Out<Handle>) {
        out.set(operation_of!(node, Record)?.handle)
    }

    fn hipGraphEventWaitNodeGetEvent(node: Handle, out: Out<Handle>) {
        out.set(operation_of!(node, Wait)?.handle)
    }

    fn hipGraphMemAllocNodeGetParams(node: Handle, out: Out<AllocationParameters>) {
        let memory = operation_of!(node, Allocate)?;
        let (pool, bytes, address) =
            (PoolProperties::on(memory.device), memory.size(), memory.address());
        out.set(AllocationParameters { pool, access: [0; 2], bytes, address })
    }

    fn hipGraphMemFreeNodeGetParams(node: Handle, out: Out<usize>) {
        out.set(operation_of!(node, Free)?.address())
    }
}
