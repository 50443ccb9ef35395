//! Running groups that may wait for each other.
//!
//! Such a group pauses when it has long seen nothing change. Its thread then resumes the other groups
//! that it has begun, and begins more, each on a stack of its own. Groups begin in rising order, and
//! the [`most_resident`] lowest that have not ended all make progress, however few threads come.

use std::cell::{Cell, UnsafeCell};
use std::ops::Range;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use plinth_compiler::cpu::Mode;
use plinth_compiler::cpu::abi::{Group, Polls, SUB_GROUP_SIZES};
use plinth_core::device::{Health, Launch, Watcher};

use crate::fault::{self, Cancellation, Fault, Progress, Workspace};
use crate::limits::{self, GROUPS_PER_THREAD};
use crate::module::Code;
use crate::schedule::Unclaimed;
use crate::stalls::{Census, GroupStall, LaunchStall, Parting};

/// A group pauses after this many polls even if they see changes, since it may wait for many words.
const POLLS_PER_SLICE: u32 = 1 << 16;
/// A group that is known to be waiting pauses again after this many, unless one sees a change.
const POLLS_WHILE_WAITING: u32 = 8;
/// A thread begins more than its share of the groups once none has ended for this long.
const STALLED: Duration = Duration::from_millis(5);
/// A thread whose groups have all been idle for this long offers its core to other threads.
const IDLE: Duration = Duration::from_micros(50);
/// After a fault in other work, a launch is ended once none of its groups has for this long: the first
/// if a thread's groups see no change, the second in any case. What it waits for may never run.
const AFTER_FAULT: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(10)];

/// More than occupancy promises on a small machine, since programs count on a GPU's size unasked.
fn most_resident() -> u64 {
    (GROUPS_PER_THREAD * limits::threads()).max(256) as u64
}

/// Takes a workspace's local memory and its context, and gives what runs a group there.
pub type Prepare<'a> = dyn Fn(*mut u8, *mut Group) -> Box<dyn FnMut(u64) + 'a> + 'a;

/// What the threads of a launch share.
pub struct Grid<'a> {
    name: &'a str,
    cancellation: &'a Cancellation,
    health: &'a Health,
    watcher: Option<&'a dyn Watcher>,
    groups: u64,
    /// At most, in each group.
    sub_groups: u32,
    /// How many polls that see no change make a group pause. Each of its work-items gets to look
    /// twice, since they may be waiting for one another.
    unchanged_limit: u32,
    polls_per_slice: u32,
    stack_bytes: usize,
    /// It may lag behind while the thread that ran them has not paused.
    ended: AtomicU64,
    /// The workspaces in which a group is running or suspended.
    residents: AtomicU64,
    /// How often a group has come to a grid barrier.
    arrivals: AtomicU64,
    stall: Mutex<LaunchStall>,
}

impl<'a> Grid<'a> {
    pub fn new(
        code: &'a Code,
        groups: u64,
        launch: &Launch<'a>,
        stack_bytes: usize,
        cancellation: &'a Cancellation,
        health: &'a Health,
    ) -> Self {
        let items: u32 = launch.shape.group_size.iter().product();
        let (ended, residents, arrivals, stall) = Default::default();
        let unchanged_limit = 2 * items + 32;
        // A poll in reference mode takes a hundred times as long.
        let polls_per_slice =
            if code.mode == Mode::Vectorised { POLLS_PER_SLICE } else { 2 * unchanged_limit };
        let width = match code.mode {
            Mode::Vectorised => SUB_GROUP_SIZES[0],
            Mode::Reference(needs) => needs.sub_group_size,
        };
        Self {
            name: &code.name,
            cancellation,
            health,
            watcher: launch.watcher,
            groups,
            sub_groups: items.div_ceil(width),
            unchanged_limit,
            polls_per_slice,
            stack_bytes,
            ended,
            residents,
            arrivals,
            stall,
        }
    }

    fn census(&self) -> Census {
        let (residents, ended) = (self.residents.load(Acquire), self.ended.load(Acquire));
        let are_all = residents >= (self.groups - ended).min(most_resident());
        Census { ended, residents: are_all.then_some(residents) }
    }

    /// Runs `chunk` to its end on this thread, with whatever of the `rest` it waits for.
    ///
    /// # Safety
    /// What runs a group is fit for [`Workspace::start`].
    pub unsafe fn run(
        &self,
        chunk: Range<u64>,
        rest: Unclaimed<'_>,
        prepare: &Prepare<'_>,
    ) -> Result<(), Fault> {
        let (next, end, ended) = (Cell::new(chunk.start), Cell::new(chunk.end), Cell::new(0));
        // SAFETY: the caller's.
        unsafe { Worker { grid: self, next, end, ended }.schedule(rest, prepare) }
    }
}

/// One thread's part of a launch.
struct Worker<'a> {
    grid: &'a Grid<'a>,
    /// The groups that it has taken and not begun.
    next: Cell<u64>,
    end: Cell<u64>,
    /// Those that have ended and are not yet counted in the grid.
    ended: Cell<u64>,
}

/// A workspace that runs one group after another, for as long as its thread has any.
struct Resident<'a> {
    workspace: Workspace<'a>,
    state: Box<UnsafeCell<State<'a>>>,
    code: Box<dyn FnMut() + 'a>,
}

/// A resident's context. Its kernel has the address of the first field, and passes that to the
/// functions of `abi::host`.
#[repr(C)]
struct State<'a> {
    group: Group,
    grid: &'a Grid<'a>,
    stall: GroupStall,
    /// Whether it has done nothing but wait since it was resumed.
    is_idle: bool,
}

impl Worker<'_> {
    unsafe fn schedule(&self, rest: Unclaimed<'_>, prepare: &Prepare<'_>) -> Result<(), Fault> {
        let grid = self.grid;
        let share = grid.groups.div_ceil(limits::threads() as u64).min(GROUPS_PER_THREAD as u64);
        // SAFETY: the caller's.
        let mut paused = Vec::from_iter(unsafe { self.begin(prepare) }?);
        let (mut last_end, mut last_work) = (None, None);
        while !paused.is_empty() {
            let (now, ended) = (Instant::now(), grid.ended.load(Relaxed));
            let (_, since) = *last_end
                .insert(last_end.filter(|&(before, _)| before == ended).unwrap_or((ended, now)));
            let is_stalled = now - since > STALLED;
            // Their number at most doubles in a round, since the wait may be a short one.
            for _ in 0..paused.len() {
                if !(is_stalled || (paused.len() as u64) < share) || !self.has_next(rest) {
                    break;
                }
                // SAFETY: the caller's.
                let Some(resident) = unsafe { self.begin(prepare) }? else { break };
                paused.push(resident);
            }
            let mut are_idle = true;
            let mut index = 0;
            while index < paused.len() {
                let resident = &mut paused[index];
                // SAFETY: it is suspended.
                let progress = self.after_slice(unsafe { resident.workspace.resume() })?;
                // SAFETY: its code is not running.
                are_idle &=
                    progress == Progress::Suspended && unsafe { (*resident.state.get()).is_idle };
                match progress {
                    Progress::Over => drop(paused.remove(index)),
                    Progress::Suspended => index += 1,
                }
            }
            if now - since > AFTER_FAULT[usize::from(!are_idle)] && !paused.is_empty() {
                (grid.health)().map_err(|error| Fault::Elsewhere(error.to_string()))?;
            }
            if !are_idle {
                last_work = None;
            } else if now - *last_work.get_or_insert(now) > IDLE {
                thread::yield_now();
            }
            if let (Some(watcher), Some(last_work)) = (grid.watcher, last_work) {
                watcher.on_stall(now - last_work.max(since));
            }
        }
        Ok(())
    }

    /// Whether it has a group that may begin now, if need be by taking one.
    fn has_next(&self, rest: Unclaimed<'_>) -> bool {
        let limit = self.grid.ended.load(Relaxed) + most_resident();
        if self.next.get() == self.end.get()
            && let Some(group) = rest.take_below(limit)
        {
            self.next.set(group);
            self.end.set(group + 1);
        }
        self.next.get() < self.end.get().min(limit)
    }

    /// Runs groups in a new workspace, which it gives if one of them pauses.
    unsafe fn begin<'a, 'p: 'a>(
        &'a self,
        prepare: &Prepare<'p>,
    ) -> Result<Option<Box<Resident<'a>>>, Fault> {
        let (grid, workspace) =
            (self.grid, Workspace::new(self.grid.stack_bytes, Some(self.grid.cancellation))?);
        let polls = Polls { unchanged_limit: grid.unchanged_limit, ..Polls::default() };
        let (group, stall) =
            (Group { polls, ..Group::default() }, GroupStall::new(grid.sub_groups));
        let state = Box::new(UnsafeCell::new(State { group, grid, stall, is_idle: false }));
        let context = state.get();
        let mut run_group = prepare(workspace.local_memory(), context.cast());
        let code = Box::new(move || {
            while self.next.get() < self.end.get() && !grid.cancellation.is_cancelled() {
                // SAFETY: the resident owns the state, and no group is running in it.
                unsafe { (*context).begin_group() };
                run_group(self.next.replace(self.next.get() + 1));
                self.ended.set(self.ended.get() + 1);
            }
        });
        let mut resident = Box::new(Resident { workspace, state, code });
        grid.residents.fetch_add(1, Release);
        // SAFETY: guaranteed by the caller, and the box keeps the code in its place.
        let progress =
            self.after_slice(unsafe { resident.workspace.start(&raw mut resident.code) })?;
        Ok((progress == Progress::Suspended).then_some(resident))
    }

    /// Counts what has ended while a resident ran.
    fn after_slice(&self, progress: Result<Progress, Fault>) -> Result<Progress, Fault> {
        if let ended @ 1.. = self.ended.take() {
            self.grid.ended.fetch_add(ended, Release);
        }
        if matches!(progress, Ok(Progress::Over)) {
            self.grid.residents.fetch_sub(1, Release);
        }
        progress
    }
}

impl State<'_> {
    fn begin_group(&mut self) {
        self.group.has_advanced = true;
        self.renew_polls();
    }

    fn renew_polls(&mut self) {
        let polls = &mut self.group.polls;
        (polls.left, polls.left_unchanged) = (self.grid.polls_per_slice, polls.unchanged_limit);
    }
}

// The rest run in a resident, and are given its context. The public ones are the functions of
// `abi::host`.

unsafe fn give_way(state: *mut State<'_>, is_idle: bool) {
    // SAFETY: a resident is running, and kernels hold no locks.
    unsafe {
        (*state).is_idle = is_idle;
        fault::suspend();
    }
}

pub unsafe extern "C" fn pause(group: *mut Group) {
    let state = group.cast::<State<'_>>();
    // SAFETY: the context is the running resident's.
    unsafe {
        let (grid, Polls { left, left_unchanged, .. }) = ((*state).grid, &(*group).polls);
        let saw_nothing = *left_unchanged == 0;
        give_way(state, grid.polls_per_slice - left <= grid.unchanged_limit);
        (*state).renew_polls();
        if saw_nothing {
            (*group).polls.left_unchanged = POLLS_WHILE_WAITING;
        }
    }
}

pub unsafe extern "C" fn spin(
    group: *mut Group,
    hold: Option<&AtomicU32>,
    polls_global: u32,
) -> u32 {
    // SAFETY: the context is the running resident's.
    let State { group, grid, stall, .. } = unsafe { &mut *group.cast::<State<'_>>() };
    let parting = stall.report((group, &grid.stall), || grid.census(), hold, polls_global != 0);
    if parting == Some(Parting::Timeout) {
        tracing::warn!(
            "in `{}`, lanes have waited long for others of their sub-group that spin, and go on \
             without them",
            grid.name
        );
    }
    parting.is_some().into()
}

pub unsafe extern "C" fn grid_barrier(group: *mut Group) {
    let state = group.cast::<State<'_>>();
    // SAFETY: the context is the running resident's, and nothing here needs dropping.
    unsafe {
        let grid = (*state).grid;
        let (groups, most) = (grid.groups, most_resident());
        if groups > most {
            fault::abandon(Fault::GridTooLarge { groups, most });
        }
        let all = (grid.arrivals.fetch_add(1, AcqRel) / groups + 1) * groups;
        for round in 0_u64.. {
            // A group that has passed this barrier and ended is counted among the arrivals first.
            let has_lost_one = grid.ended.load(Acquire) > 0;
            if grid.arrivals.load(Acquire) >= all {
                break;
            } else if has_lost_one {
                fault::abandon(Fault::GridBarrierMissed);
            }
            spin(group, None, 1);
            give_way(state, round > 0);
        }
        (*group).has_advanced = true;
    }
}
