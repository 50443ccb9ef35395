//! Graphs as closed command lists, which a driver can start with one call to its GPU.
//!
//! A chain becomes an in-order list. Any other graph becomes a relaxed one, with an event for each node
//! that others follow. A driver may still run that in order, so none of its kernels may wait.
//!
//! A list owns the allocations that it names. So it is given up when one of them is freed, and whenever
//! else it would differ from the one that the graph would give now.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;
use plinth_ze::abi::*;
use plinth_ze::{CommandList, Event, EventPool, Order};

use super::branches::FlatGraph;
use crate::device::Device;
use crate::error::Result;
use crate::handle::{self, Handle};
use crate::operation::Operation;
use crate::{peers, tools};

static LISTS: Mutex<Lists> =
    Mutex::new(Lists { by_id: BTreeMap::new(), by_address: BTreeSet::new() });

struct Lists {
    by_id: BTreeMap<Handle, Arc<List>>,
    by_address: BTreeSet<(usize, Handle)>,
}

impl Lists {
    fn remove(&mut self, id: Handle) -> Option<Arc<List>> {
        let list = self.by_id.remove(&id)?;
        for &address in &list.addresses {
            self.by_address.remove(&(address, id));
        }
        Some(list)
    }
}

/// Gives up the lists that name any of these addresses.
pub fn forget_within(range: Range<usize>) {
    let mut lists = LISTS.lock();
    let ids =
        Vec::from_iter(lists.by_address.range((range.start, 0)..(range.end, 0)).map(|it| it.1));
    let removed = Vec::from_iter(ids.into_iter().map(|id| lists.remove(id)));
    drop((lists, removed));
}

pub fn forget_all() {
    let empty = Lists { by_id: BTreeMap::new(), by_address: BTreeSet::new() };
    let _removed = std::mem::replace(&mut *LISTS.lock(), empty);
}

pub struct List {
    pub device: &'static Device,
    pub commands: CommandList,
    _edges: Vec<Option<Event>>,
    addresses: BTreeSet<usize>,
}

/// A graph's claim on its list.
pub struct Recorded(Handle);

impl Recorded {
    /// `None` if the graph gains nothing by a list, or cannot be one. A failure is left for its nodes
    /// to meet, when they are launched one by one.
    pub fn new(graph: &FlatGraph, is_chain: bool, device: &'static Device) -> Option<Self> {
        let operations =
            || graph.nodes().map(|it| it.0).filter(|it| !matches!(it, Operation::Nothing));
        // Tools show each node as the program's call.
        let is_possible = device.layer.is_some() && tools::layer().is_none();
        let is_worth_it = operations().nth(1).is_some();
        if !(is_possible && is_worth_it && operations().all(|it| suits(it, is_chain, device))) {
            return None;
        }
        let (list, id) = (Arc::new(record(graph, is_chain, device).ok()?), handle::fresh());
        let mut lists = LISTS.lock();
        lists.by_address.extend(list.addresses.iter().map(|&address| (address, id)));
        lists.by_id.insert(id, list);
        Some(Self(id))
    }

    /// Unless it has been given up.
    pub fn list(&self) -> Option<Arc<List>> {
        LISTS.lock().by_id.get(&self.0).cloned()
    }
}

impl Drop for Recorded {
    fn drop(&mut self) {
        let _removed = LISTS.lock().remove(self.0);
    }
}

/// Outside a chain, a node must be one command.
fn suits(operation: &Operation, is_chain: bool, device: &'static Device) -> bool {
    match operation {
        Operation::Launch(launch) => {
            let usage = || launch.function.usage(device, launch.shape.block.0);
            let cannot_wait =
                || !operation.may_block() || matches!(usage(), Ok(Some(it)) if !it.may_wait);
            launch.is_plain_on(device) && (is_chain || cannot_wait())
        }
        Operation::Copy(copy) => {
            (is_chain || copy.is_dense()) && !crate::array::images::holds(copy.to.address)
        }
        Operation::Fill(fill) => is_chain || fill.is_dense(),
        _ => false,
    }
}

fn record(graph: &FlatGraph, is_chain: bool, device: &'static Device) -> Result<List> {
    let order = if is_chain {
        ZE_COMMAND_LIST_FLAG_IN_ORDER
    } else {
        ZE_COMMAND_LIST_FLAG_RELAXED_ORDERING
    };
    let flags = order | ZE_COMMAND_LIST_FLAG_MAXIMIZE_THROUGHPUT;
    let mut commands = CommandList::recording(&device.context, &device.ze, flags)?;
    let (waits, edges) = if is_chain { (Vec::new(), Vec::new()) } else { edges(graph, device)? };
    let mut addresses = BTreeSet::new();
    for (index, (operation, _)) in graph.nodes().enumerate() {
        let wait =
            Vec::from_iter(waits.get(index).into_iter().flatten().flat_map(|&it| &edges[it]));
        let order = Order { signal: edges.get(index).and_then(Option::as_ref), wait: &wait };
        let named = match operation {
            Operation::Launch(launch) => {
                addresses.extend(launch.addresses());
                launch.append_to(device, &commands, 0, order)?;
                continue;
            }
            Operation::Copy(copy) => {
                copy.append(&commands, order).map(|()| vec![copy.to.address, copy.from.address])?
            }
            Operation::Fill(fill) => {
                fill.append(&commands, order).map(|()| vec![fill.to.address])?
            }
            _ => continue,
        };
        peers::note_use(device, &named);
        addresses.extend(named);
    }
    if !is_chain {
        // SAFETY: the list is kept with its events.
        unsafe {
            commands.barrier(Order::NONE)?;
            edges.iter().flatten().try_for_each(|event| commands.reset_event(event))?;
        }
    }
    commands.close()?;
    Ok(List { device, commands, _edges: edges, addresses })
}

/// For each node, the commands that it waits for, and its event if any waits for it.
type Edges = (Vec<Vec<usize>>, Vec<Option<Event>>);

fn edges(graph: &FlatGraph, device: &Device) -> Result<Edges> {
    /// A node with no command passes on what it waits for. Past this many in all, that is too costly.
    const MAX_WAITS: usize = 1 << 22;
    let is_command = Vec::from_iter(graph.nodes().map(|(operation, _)| match operation {
        Operation::Copy(copy) => !copy.does_nothing(),
        Operation::Fill(fill) => !fill.extent.is_empty(),
        other => !matches!(other, Operation::Nothing),
    }));
    let (mut waits, mut count) = (Vec::<Vec<usize>>::new(), 0);
    let mut is_awaited = vec![false; is_command.len()];
    for (index, (_, after)) in graph.nodes().enumerate() {
        let commands_of = |it: &usize| if is_command[*it] { vec![*it] } else { waits[*it].clone() };
        let own = BTreeSet::from_iter(after.iter().flat_map(commands_of));
        count += own.len();
        crate::error::ensure!(count <= MAX_WAITS, NotSupported, "the graph has too many edges");
        for &it in own.iter().filter(|_| is_command[index]) {
            is_awaited[it] = true;
        }
        waits.push(own.into_iter().collect());
    }
    let pool = EventPool::new(&device.context, is_awaited.len() as u32)?;
    let events = is_awaited.into_iter().map(|it| it.then(|| pool.event()).transpose());
    Ok((waits, events.collect::<Result<_, _>>()?))
}
