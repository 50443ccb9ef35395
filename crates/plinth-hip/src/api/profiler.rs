//! NVTX's ranges and the profiler's calls, which `plinth trace` shows.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use plinth_os::clock::now;
use plinth_ze::Layer;

use super::{Text, hip};
use crate::{runtime, tools};

/// `NVTX_NO_PUSH_POP_TRACKING`, which is the answer when no tool listens.
const NOT_TRACKED: i32 = -2;

/// A range's name and its start.
type Open = (String, u64);

thread_local! {
    /// The thread's nested ranges, by their domains.
    static PUSHED: RefCell<BTreeMap<usize, Vec<Open>>> = const { RefCell::new(BTreeMap::new()) };
}

static STARTED: Mutex<BTreeMap<u64, Open>> = Mutex::new(BTreeMap::new());

fn tracer() -> Option<&'static Layer> {
    plinth_settings::get().trace.then(tools::layer).flatten()
}

fn open(name: &Text) -> Open {
    (name.text().unwrap_or_default(), now())
}

/// Gives `user` the thread's stack for a domain, unless the thread is ending.
fn with_stack(domain: usize, user: impl FnOnce(&Layer, &mut Vec<Open>) -> i32) -> i32 {
    let with = |tracer| {
        PUSHED.try_with(|it| user(tracer, it.borrow_mut().entry(domain).or_default())).ok()
    };
    tracer().and_then(with).unwrap_or(NOT_TRACKED)
}

/// Gives the range's level, from 0.
#[unsafe(no_mangle)]
extern "C" fn __plinth_push_range(domain: usize, name: Text) -> i32 {
    with_stack(domain, |_, stack| {
        stack.push(open(&name));
        stack.len() as i32 - 1
    })
}

/// Gives the range's level, or -1 if none is open.
#[unsafe(no_mangle)]
extern "C" fn __plinth_pop_range(domain: usize) -> i32 {
    with_stack(domain, |tracer, stack| {
        let Some((name, start)) = stack.pop() else { return -1 };
        // Those of different domains may overlap.
        tracer.mark_range(&name, start, domain == 0);
        stack.len() as i32
    })
}

#[unsafe(no_mangle)]
extern "C" fn __plinth_start_range(name: Text) -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    if tracer().is_none() {
        return 0;
    }
    let id = NEXT.fetch_add(1, Ordering::Relaxed);
    STARTED.lock().insert(id, open(&name));
    id
}

#[unsafe(no_mangle)]
extern "C" fn __plinth_end_range(id: u64) {
    let ended = tracer().and_then(|tracer| Some((tracer, STARTED.lock().remove(&id)?)));
    if let Some((tracer, (name, start))) = ended {
        tracer.mark_range(&name, start, false);
    }
}

// A trace always covers the whole run, so these are only seen in it as calls.
hip! {
    fn cudaProfilerStart() {
        runtime::current().map(drop)
    }

    fn cudaProfilerStop() {
        runtime::current().map(drop)
    }
}
