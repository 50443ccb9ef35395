//! The observer behind `plinth trace`: it writes each call and each command's run to the journal.

use parking_lot::Mutex;
use plinth_core::Timestamps;
use plinth_core::observer::{Activity, Caller, Launch, Observer, Purpose, Run};
use plinth_finding::{Record, Work};
use rustc_hash::FxHashMap;

use crate::command::{Bytes, noun};
use crate::{journal, lambdas};

#[derive(Default)]
pub struct Tracer {
    /// Kernels' names by their mangled ones, since demangling takes longer than a launch.
    names: Mutex<FxHashMap<String, String>>,
}

impl Tracer {
    fn name_of(&self, launch: &Launch) -> String {
        let mut names = self.names.lock();
        names.entry(launch.info().name.clone()).or_insert_with(|| lambdas::name(launch)).clone()
    }
}

fn shape_of(launch: &Launch) -> String {
    let sides = |[x, y, z]: [u32; 3]| format!("{x}x{y}x{z}");
    let count = launch.group_count.map(|count| sides(count) + " ").unwrap_or_default();
    format!("{count}groups of {}", sides(launch.group_size))
}

impl Observer for Tracer {
    fn wants_stacks(&self) -> bool {
        false
    }

    fn on_call(&self, caller: &Caller, activity: &Activity<'_>) {
        if let Activity::Returned { result, times: Timestamps { start, end } } = *activity {
            let (name, thread) = (caller.function.into(), plinth_os::thread::id());
            journal::write(&Record::Call { name, thread, start, end, result: result.into() });
        }
        if let Activity::RangeEnded { name, start, is_nested } = *activity {
            let (thread, end) = (is_nested.then(plinth_os::thread::id), plinth_os::clock::now());
            journal::write(&Record::Range { name: name.into(), thread, start, end });
        }
    }

    fn on_end(&self, run: &Run<'_>, Timestamps { start, end }: Timestamps) {
        let purpose = &run.command.purpose;
        let (name, is_kernel, detail) = match (purpose, purpose.launches()) {
            (Purpose::Synchronisation | Purpose::Reset(_), _) => return,
            (_, [launch]) => (self.name_of(launch), true, shape_of(launch)),
            _ => {
                let size = purpose.spans().last().map(|span| Bytes(span.size as u64).to_string());
                (noun(purpose).into(), false, size.unwrap_or_default())
            }
        };
        let queue = run.queue.to_string();
        journal::write(&Record::Work(Work { name, is_kernel, queue, start, end, detail }));
    }
}
