//! One launch of an instrumented kernel: the regions that it is given, and what it leaves in them.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use parking_lot::Mutex;
use plinth_compiler::instrument::abi::Region;
use plinth_compiler::instrument::{Mode, Object, Source};
use plinth_core::Role;
use plinth_core::device::Watcher;
use plinth_core::observer::{self, LaunchArgument};
use plinth_finding::{Kind, Language};
use plinth_spirv::ParameterKind;
use rustc_hash::FxHashMap;

use super::binding::{Binding, Target, Usability};
use super::grid::Grid;
use super::module::Instrumented;
use crate::allocation::Allocation;
use crate::checks::deadlock;
use crate::checks::peers::{self, Denial};
use crate::journal::report;
use crate::model::Model;
use crate::options::looks_for;
use crate::ordering::Run;
use crate::shadows::{Cells, Touch};

pub struct Launch<'a> {
    /// No other launch has it.
    pub number: u64,
    pub instrumented: &'a Instrumented,
    pub grid: Grid,
    pub run: Option<&'a Arc<Run>>,
    pub group_mask: u64,
    /// An address at which it would have faulted, had the access been made. Its other groups must not
    /// then wait for ever.
    pub fault: &'a Mutex<Option<usize>>,
    pub arguments: &'a [u8],
    pub allocations: Mutex<Bindings>,
    pub is_stalled: AtomicBool,
    /// It may have set a flag for the host.
    pub has_signalled: AtomicBool,
}

/// By the address of the allocation, and the grain.
pub type Bindings = FxHashMap<(usize, u64), Arc<Binding>>;

/// A launch of no more work-items than this runs on one thread, so that its findings never vary. Threads
/// can miss a race only between accesses that they make at the same moment.
const MOST_SERIAL_ITEMS: u64 = 1 << 16;

/// A launch that has only polled for this long may be waiting for the host.
const SHORTEST_STALL: Duration = Duration::from_millis(10);

impl Watcher for Launch<'_> {
    fn is_serial(&self) -> bool {
        self.instrumented.checks.races && self.grid.items <= MOST_SERIAL_ITEMS
    }

    fn on_stall(&self, duration: Duration) {
        let Some(run) = self.run.filter(|_| duration > SHORTEST_STALL) else { return };
        if !self.is_stalled.swap(true, Relaxed) {
            Model::lock().guards.flags.note_waiting(run);
        }
        deadlock::note_stall(run, duration);
    }
}

impl Launch<'_> {
    fn word(&self, offset: u32) -> usize {
        let bytes = self.arguments.get(offset as usize..).and_then(|rest| rest.first_chunk());
        bytes.map_or(0, |&bytes| usize::from_le_bytes(bytes))
    }

    /// The language of the call that submitted it, as far as that says.
    pub fn api(&self) -> Language {
        self.run.map(|run| Language::named(run.command.site.api)).unwrap_or_default()
    }

    fn details(&self) -> Option<&observer::Launch> {
        self.run?.command.launch()
    }

    pub fn bind_object(&self, index: usize) -> Arc<Binding> {
        let object = &self.instrumented.plan.objects[index];
        let own = |start, size| {
            Binding::new(Region { start, size, ..Region::default() }, Target::Object(index))
        };
        let address = match object.source {
            Source::Found => 0,
            Source::Argument(offset) => self.word(offset),
            Source::Variable(variable) => self.instrumented.variables[variable],
            Source::Declared { size, .. } => return own(0, size),
            Source::LocalArgument(parameter) => {
                let start = self.word(self.instrumented.kernel.parameters[parameter].offset) as u64;
                let most = plinth_compiler::intrinsic::DYNAMIC_LOCAL_REACH - start;
                return match self.details().map(|it| &it.arguments[parameter]) {
                    Some(&LaunchArgument::Local(size)) => own(start, most.min(size.into())),
                    Some(_) => own(start, 0),
                    None => own(start, most),
                };
            }
        };
        let Some(allocation) = Allocation::at(address) else {
            return Binding::new(Region::default(), Target::Unknown);
        };
        self.check_alignment(&allocation, object.alignment);
        self.bind(allocation, index)
    }

    fn check_alignment(&self, allocation: &Allocation, needed: u32) {
        if let Some(run) = self.run.filter(|_| (1..needed as usize).contains(&allocation.alignment))
        {
            report(Kind::UnderAligned, &allocation.site, |kind| {
                let message = format!(
                    "kernel `{}` needs {allocation} aligned to {needed} bytes, but it was asked \
                     for with an alignment of {}",
                    self.instrumented.name, allocation.alignment
                );
                run.command.finding(kind, message).with(allocation.notes())
            });
        }
    }

    /// `is_there` says whether the core still has the allocation's storage.
    pub fn usability(&self, allocation: &Allocation, is_there: bool) -> Usability {
        let is_freed = |run: &Arc<Run>| allocation.state.lifetime.lock().is_freed_for(run);
        if matches!(allocation.role, Role::Allocated(_))
            && (!is_there || self.run.is_some_and(is_freed))
        {
            return Usability::Freed;
        }
        if looks_for(Kind::PeerAccess)
            && self.denial(allocation, allocation.range.clone()).is_some()
        {
            return Usability::Foreign;
        }
        let Role::Allocated(kind) = allocation.role else { return Usability::Usable };
        let pointers = self
            .instrumented
            .kernel
            .parameters
            .iter()
            .filter(|it| it.kind == ParameterKind::GlobalPointer);
        let mut addresses = pointers.map(|parameter| self.word(parameter.offset));
        let is_declared = !looks_for(Kind::NotResident)
            || self.details().is_none_or(|launch| launch.indirect_access.contains(&kind))
            || allocation.is_resident()
            || addresses.any(|it| (allocation.range.start..=allocation.range.end).contains(&it));
        if is_declared { Usability::Usable } else { Usability::NotResident }
    }

    /// Why its device may not access a range of `allocation`.
    pub fn denial(&self, allocation: &Allocation, range: Range<usize>) -> Option<Denial> {
        peers::denial(self.run?, allocation, range)
    }

    /// The launch's one binding of `allocation` for accesses with the grain of the plan's `object`.
    pub fn bind(&self, allocation: Allocation, object: usize) -> Arc<Binding> {
        let Object { grain, widest, element, alignment, .. } =
            self.instrumented.plan.objects[object];
        allocation
            .state
            .shadows
            .widest
            .fetch_max(widest.max(element).max(alignment.into()) as usize, Relaxed);
        let mut allocations = self.allocations.lock();
        let binding = allocations.entry((allocation.range.start, grain)).or_insert_with(|| {
            let block = allocation.state.block.lock().clone();
            let usability = self.usability(&allocation, block.is_some());
            let mut region = Region { start: allocation.range.start as u64, ..Region::default() };
            let (mut cells, mut written) = (None, None);
            if usability == Usability::Usable {
                let has_cells = self.instrumented.checks.races && !allocation.is_internal();
                cells = has_cells.then(|| allocation.state.shadows.take_cells()).flatten();
                written = allocation.state.shadows.written();
                region = Region {
                    size: allocation.range.len() as u64,
                    storage: allocation.state.storage as u64,
                    cells: cells.as_ref().map_or(0, Cells::cells) as u64,
                    marks: cells.as_ref().map_or(0, Cells::marks) as u64,
                    written: written.as_ref().map_or(0, |it| it.range().start) as u64,
                    ..region
                };
            }
            Binding::holding(
                region,
                Target::Allocation(allocation, usability),
                cells,
                (block, written),
            )
        });
        binding.clone()
    }

    /// Tells the model what the launch has used.
    pub fn finish(&self) {
        let (bindings, mut touches) = (std::mem::take(&mut *self.allocations.lock()), Vec::new());
        let (mut used, mut flags) = (Vec::new(), Vec::new());
        for (&(start, grain), binding) in &bindings {
            let Target::Allocation(allocation, Usability::Usable) = &binding.target else {
                continue;
            };
            let touched = binding
                .cells
                .lock()
                .take()
                .map(|it| allocation.state.shadows.drain(it, grain as usize, start));
            if touched.as_ref().is_none_or(|(touches, _)| !touches.is_empty()) {
                used.push(allocation);
            }
            let is_updated = touched.as_ref().is_none_or(|&(_, is_updated)| is_updated);
            if is_updated && allocation.is_on_host() && self.has_signalled.load(Relaxed) {
                flags.push(allocation.range.clone());
            }
            // The host may set a flag at any time, even after the kernel has given up on it.
            let has_flags = allocation.is_on_host() && self.instrumented.plan.habits.reads_flags;
            let is_flag = |it: &Touch| {
                has_flags && it.mode == Mode::Read && it.range.len() <= size_of::<u64>()
            };
            touches.extend(touched.into_iter().flat_map(|it| it.0).filter(|it| !is_flag(it)));
        }
        if let Some(run) = self.run {
            for allocation in used {
                allocation.add_user(run);
            }
            let mut model = Model::lock();
            model.touch(run, &touches);
            model.guards.set_flags(run, flags);
        }
    }
}
