//! Finds waits that can never end.
//!
//! Any thread may signal an event, so commands that wait for each other prove nothing. It is certain
//! only when no command can run and every thread of the process sleeps with no time limit. The
//! watchdog then says who waits for whom, and ends the process, which could only have been killed.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Once};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use plinth_core::device::RunId;
use plinth_core::observer::CallSite;
use plinth_core::{Blocked, Class, Object};
use plinth_finding::{Finding, Kind, Note};

use crate::journal::{self, report};
use crate::model::{Model, Target};
use crate::options::looks_for;
use crate::ordering::Run;
use crate::platform;
use crate::site::{Site, history_of};

const INTERVAL: Duration = Duration::from_millis(250);

/// A loop that polls may also count, or watch a clock, and give up by itself.
const LONGEST_STALL: Duration = Duration::from_secs(5);

/// The watchdog's thread, which changes nothing.
static WATCHDOG: AtomicU32 = AtomicU32::new(0);

pub fn start_watchdog() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| _ = plinth_os::thread::spawn("plinth-watchdog", watch));
}

/// Ends the process with a finding.
fn give_up(finding: Finding) -> ! {
    report(Kind::Deadlock, (), |_| finding);
    journal::close();
    // SAFETY: nothing else is running. What the program has printed is its own to keep.
    unsafe {
        libc::fflush(std::ptr::null_mut());
        libc::_exit(1)
    }
}

/// Notes that for `duration` the work-items of `run` on this thread have only polled. If that is so of
/// every thread that is not asleep, nothing is left that could end their wait.
pub fn note_stall(run: &Run, duration: Duration) {
    /// The threads that are stalled, each with when it last said so.
    static STALLED: Mutex<BTreeMap<u32, Instant>> = Mutex::new(BTreeMap::new());
    if duration < LONGEST_STALL || !looks_for(Kind::Deadlock) {
        return;
    }
    let (mut stalled, now, own) = (STALLED.lock(), Instant::now(), plinth_os::thread::id());
    if stalled.get(&own).is_some_and(|&last| now - last < INTERVAL) {
        return;
    }
    stalled.insert(own, now);
    stalled.retain(|_, &mut last| now - last < 2 * INTERVAL);
    let threads: Vec<_> = stalled.keys().copied().chain([WATCHDOG.load(Relaxed)]).collect();
    drop(stalled);
    if plinth_os::process::is_asleep_except(&threads) {
        let (item, seconds) =
            (run.command.site.language().words().work_item, LONGEST_STALL.as_secs());
        let message = format!(
            "{run} cannot end: for {seconds} s every running {item} has only polled memory, and \
             nothing that could change it is awake"
        );
        give_up(run.command.finding(Kind::Deadlock, message));
    }
}

fn watch() {
    WATCHDOG.store(plinth_os::thread::id(), Relaxed);
    let mut before = None;
    loop {
        thread::sleep(INTERVAL);
        let finding = find();
        let now = finding.as_ref().and_then(|_| plinth_os::thread::all_others_asleep());
        if let Some(finding) = finding.filter(|_| now.is_some() && now == before) {
            give_up(finding);
        }
        before = now;
    }
}

/// Why some wait cannot end, unless a thread of the program signals an event.
fn find() -> Option<Finding> {
    // The core's locks come before the model's.
    let blocked = platform::get()?.blocked_queues()?;
    let model = Model::lock();
    if blocked.iter().any(|it| model.events.is_shared(&it.event)) {
        return None;
    }
    model.waits.values().find_map(|wait| {
        Chain { model: &model, blocked: &blocked, notes: Vec::new() }
            .explain(wait.site.as_ref()?, &wait.target)
    })
}

/// Follows a wait from event to queue to event, until it meets one again or nothing signals.
struct Chain<'a> {
    model: &'a Model,
    blocked: &'a [Blocked],
    notes: Vec<Note>,
}

impl<'a> Chain<'a> {
    /// The event that a queue is stopped for.
    fn obstacle(&mut self, queue: &Object) -> Option<&'a Arc<Object>> {
        let Blocked { ticket, event, .. } = self.blocked.iter().find(|it| *it.queue == *queue)?;
        let command = &self.model.queues.run(RunId { queue: queue.id, ticket: *ticket })?.command;
        self.notes.push(command.site.note(format_args!(
            "{queue} is stopped at {command}, which waits for {event}; it was appended"
        )));
        Some(event)
    }

    fn explain(mut self, site: &CallSite, target: &'a Target) -> Option<Finding> {
        let mut event = match target {
            Target::Event(event, _) => Some(event).filter(|it| !self.model.events.is_shared(it))?,
            Target::Queue(queue) => self.obstacle(queue)?,
            Target::Device(_) => self.obstacle(&self.blocked.first()?.queue)?,
        };
        let mut met = Vec::new();
        let why = loop {
            if let Some(first) = met.iter().position(|&other| other == event) {
                let cycle: Vec<_> =
                    met[first..].iter().chain([&event]).map(|it| it.to_string()).collect();
                break format!("commands wait in a cycle, {}", cycle.join(" -> "));
            }
            met.push(event);
            let mut pending = self.model.queues.pending();
            let Some(run) = pending.find(|run| run.command.signal.as_ref() == Some(event)) else {
                self.notes.extend(history_of(event));
                break match event.class {
                    Class::Fence => format!("no submission signals {event}"),
                    _ => format!("no submitted command signals {event}, and no thread is awake to"),
                };
            };
            if event.class != Class::Fence {
                let (queue, command) = (&run.queue, &run.command);
                self.notes.push(command.site.note(format_args!(
                    "{event} would be signalled by {command} on {queue}, appended"
                )));
            }
            event = self.obstacle(&run.queue)?;
        };
        let message = format!("{} can never return: {why}", site.name());
        Some(site.finding(Kind::Deadlock, message).with(self.notes))
    }
}
