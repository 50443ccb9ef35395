//! Running groups in reference mode, one work-item at a time.
//!
//! If work-items wait for each other, each is a fibre. All run at the same place on the thread's
//! stack, and one that waits has its frames copied aside: private memory is never shared, so nothing
//! points into them meanwhile, and a group of 1,024 needs no more mappings than a group of one.

mod sub_group;

use std::ptr;
use std::sync::atomic::AtomicU32;

use plinth_compiler::cpu::Needs;
use plinth_compiler::cpu::abi::{Item, ItemEntry, Launch, Rendezvous};
use plinth_os::arch;
use sub_group::{Arrival, Next, SubGroup};

use crate::{debugger, residents};

/// The room left on the stack for the scheduler, above the fibres.
const SCHEDULER_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Ready,
    AtBarrier,
    AtRendezvous,
    Finished,
}

struct Fibre {
    state: State,
    /// The sites of the calls that it is in, outermost first, and then the one where it waits.
    sites: Vec<u32>,
    arrival: Arrival,
    /// Its part of the stack, while it is not running.
    frames: Vec<usize>,
}

/// One thread's state for running groups of a launch. A work-item has the address of the first
/// field as its context.
#[repr(C)]
pub struct Runner {
    item: Item,
    entry: ItemEntry,
    /// The copy of the kernel that a debugger knows.
    debugged: Option<ItemEntry>,
    args: *const u8,
    needs: Needs,
    rendezvous: Rendezvous,
    fibres: Vec<Fibre>,
    sub_groups: Vec<SubGroup>,
    running: usize,
    /// The stack pointers of the scheduler, and of the fibre that last ran.
    scheduler: usize,
    fibre: usize,
}

impl Runner {
    pub fn new(
        entry: ItemEntry,
        debugged: Option<ItemEntry>,
        needs: Needs,
        launch: &Launch,
        dynamic_local: *mut u8,
        static_local: *mut u8,
    ) -> Self {
        let (group_size, group_count) =
            (launch.group_size.map(u64::from), launch.group_count.map(u64::from));
        let item = Item {
            group: launch.group,
            global_id: [0; 3],
            local_id: [0; 3],
            group_id: [0; 3],
            global_size: [0, 1, 2].map(|axis| group_size[axis] * group_count[axis]),
            group_size,
            group_count,
            global_offset: launch.global_offset,
            sub_group_id: 0,
            lane: 0,
            dynamic_local,
            static_local,
            variables: launch.variables,
            host: launch.host,
        };
        let fibre = |_| Fibre {
            state: State::Finished,
            sites: Vec::new(),
            arrival: Arrival::default(),
            frames: Vec::new(),
        };
        let fibres =
            (0..if needs.waits { group_size.iter().product() } else { 0 }).map(fibre).collect();
        let rendezvous = Rendezvous { lanes: 0, values: [0; _] };
        Self {
            entry,
            debugged,
            args: launch.args,
            needs,
            item,
            rendezvous,
            fibres,
            sub_groups: Vec::new(),
            running: 0,
            scheduler: 0,
            fibre: 0,
        }
    }

    /// Runs one group.
    ///
    /// # Safety
    /// The launch and the memory given to [`Runner::new`] suit the kernel, and this thread is inside
    /// [`contain`](crate::fault::contain).
    pub unsafe fn run(&mut self, group: [u32; 3]) {
        self.item.group_id = group.map(u64::from);
        let (count, waits) =
            (self.item.group_size.iter().product::<u64>() as usize, self.needs.waits);
        let width = self.needs.sub_group_size as usize;
        let runner = ptr::from_mut(self);
        // SAFETY: guaranteed by the caller. Work-items use the runner too, so no reference to it is
        // kept while one runs.
        unsafe {
            if !waits {
                return (0..count).for_each(|index| {
                    (*runner).select(index);
                    (*runner).entry()((*runner).args, runner.cast());
                });
            }
            let base = (ptr::from_ref(&count).addr() - SCHEDULER_BYTES) & !15;
            (*runner).reset(arch::fibre_frame(start, runner), count.div_ceil(width));
            while (*runner).fibres.iter().any(|fibre| fibre.state != State::Finished) {
                for first in (0..count).step_by(width) {
                    let sub_group = first..count.min(first + width);
                    loop {
                        sub_group.clone().for_each(|index| resume(runner, index, base));
                        if !(*runner).convene(sub_group.clone()) {
                            break;
                        }
                    }
                }
                (*runner).open_barrier();
            }
        }
    }

    fn reset(&mut self, first_frame: [usize; 8], sub_groups: usize) {
        for fibre in &mut self.fibres {
            fibre.state = State::Ready;
            fibre.frames.clear();
            fibre.frames.extend(first_frame);
        }
        self.sub_groups.clear();
        self.sub_groups.resize(sub_groups, SubGroup::default());
    }

    /// Lets the work-items at a barrier go on, if no other can still come.
    fn open_barrier(&mut self) {
        if self.fibres.iter().all(|fibre| fibre.state != State::AtRendezvous) {
            for fibre in self.fibres.iter_mut().filter(|fibre| fibre.state == State::AtBarrier) {
                fibre.state = State::Ready;
            }
        }
    }

    /// Describes the work-item with the linear local id `index`.
    fn select(&mut self, index: usize) {
        let (item, linear) = (&mut self.item, index as u64);
        let [width, height, _] = item.group_size;
        item.local_id = [linear % width, linear / width % height, linear / width / height];
        item.global_id = [0, 1, 2].map(|axis| {
            let first = item.group_id[axis] * item.group_size[axis];
            item.global_offset[axis].wrapping_add(first + item.local_id[axis])
        });
        item.sub_group_id = index as u32 / self.needs.sub_group_size;
        item.lane = index as u32 % self.needs.sub_group_size;
        self.running = index;
    }

    /// Lets some work-items of a sub-group go on together, unless it must yield.
    fn convene(&mut self, items: std::ops::Range<usize>) -> bool {
        let sub_group = &mut self.sub_groups[items.start / self.needs.sub_group_size as usize];
        let fibres = &mut self.fibres[items];
        let group = self.item.group;
        // SAFETY: a kernel that has a group is running in the resident that owns it.
        let report = |hold: Option<&AtomicU32>, polls_global| unsafe {
            !group.is_null() && residents::spin(group, hold, polls_global) != 0
        };
        let Next::Meet(lanes) = sub_group.next(fibres, &report) else { return false };
        self.rendezvous.lanes = lanes;
        for (lane, fibre) in fibres.iter_mut().enumerate() {
            if self.rendezvous.lanes >> lane & 1 != 0 {
                self.rendezvous.values[lane] = fibre.arrival.value;
                fibre.state = State::Ready;
            }
        }
        true
    }

    /// The code for the running work-item.
    fn entry(&self) -> ItemEntry {
        let is_seen =
            |_: &ItemEntry| debugger::chosen_item().is_none_or(|it| it == self.item.global_id);
        self.debugged.filter(is_seen).unwrap_or(self.entry)
    }

    fn running(&mut self) -> &mut Fibre {
        &mut self.fibres[self.running]
    }
}

/// Runs a fibre, if it is ready, until it waits or finishes. Its frames end at `base`.
unsafe fn resume(runner: *mut Runner, index: usize, base: usize) {
    // SAFETY: the caller is `Runner::run`. The stack below `base` is free, and the frames go back to
    // where they were.
    unsafe {
        if (&(*runner).fibres)[index].state != State::Ready {
            return;
        }
        (*runner).select(index);
        let frames = &(*runner).running().frames;
        let top = (base as *mut usize).sub(frames.len());
        ptr::copy_nonoverlapping(frames.as_ptr(), top, frames.len());
        arch::switch_fibre(&raw mut (*runner).scheduler, top as usize);
        let top = (*runner).fibre;
        let frames = &mut (*runner).running().frames;
        frames.clear();
        frames.extend_from_slice(std::slice::from_raw_parts(
            top as *const usize,
            (base - top) / size_of::<usize>(),
        ));
    }
}

/// Goes back to the scheduler, until it makes the running fibre ready.
unsafe fn wait(runner: *mut Runner, state: State) {
    // SAFETY: the caller is a fibre.
    unsafe {
        (*runner).running().state = state;
        arch::switch_fibre(&raw mut (*runner).fibre, (*runner).scheduler);
    }
}

unsafe extern "C" fn start(runner: *mut Runner) {
    // SAFETY: only `resume` comes here. A finished fibre is never resumed.
    unsafe {
        (*runner).entry()((*runner).args, runner.cast());
        wait(runner, State::Finished);
    }
}

// The rest are the functions of `abi::host`, which only a running work-item calls.

pub unsafe extern "C" fn barrier(runner: *mut Runner) {
    // SAFETY: a work-item that can wait is a fibre.
    unsafe { wait(runner, State::AtBarrier) }
}

pub unsafe extern "C" fn meet(
    runner: *mut Runner,
    site: u32,
    wait: u32,
    mask: u32,
    value: u64,
    hold: Option<&'static AtomicU32>,
) -> *const Rendezvous {
    // SAFETY: a work-item that can wait is a fibre.
    unsafe {
        call(runner, site);
        (*runner).running().arrival = Arrival { wait, mask, value, hold };
        self::wait(runner, State::AtRendezvous);
        returned(runner);
        &raw const (*runner).rendezvous
    }
}

pub unsafe extern "C" fn call(runner: *mut Runner, site: u32) {
    // SAFETY: a work-item that can wait is a fibre.
    unsafe { (*runner).running().sites.push(site) }
}

pub unsafe extern "C" fn returned(runner: *mut Runner) {
    // SAFETY: a work-item that can wait is a fibre.
    unsafe { (*runner).running().sites.pop() };
}
