//! Judges an access of the host's to a protected page of the mirror, and lets it go on.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use plinth_compiler::instrument::Mode;
use plinth_core::observer::{Backtrace, Purpose};
use plinth_finding::{Finding, Kind};
use plinth_os::fault::{Cause, Fault, Handler, Stage};
use plinth_os::memory::Protection;
use plinth_os::{Stack, library, step};

use super::mirror::{self, pages_of, protect};
use crate::allocation::Allocation;
use crate::history::{describe_bytes, verb};
use crate::journal::{self, report};
use crate::model::Model;
use crate::ordering::Run;
use crate::platform;
use crate::site::{Site, frames};

pub static HANDLER: Handler = Handler::new(Stage::Retry, handle);

/// After this long, a kernel with atomic or `volatile` accesses is taken to be waiting for the host.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

thread_local! {
    /// The allocations and addresses whose pages are open for one instruction. It may need several.
    static STEPPED: Cell<[Option<(usize, usize)>; 4]> = const { Cell::new([None; _]) };
}

fn handle(fault: &mut Fault<'_>) -> bool {
    static STACKS: Mutex<Vec<Stack>> = Mutex::new(Vec::new());
    let Cause::Access { address, is_write, is_protected: true } = fault.cause else { return false };
    if mirror::behind(address).is_none() {
        return false;
    }
    // The fault is in the program's own code, so locks are free, but the stack may be small.
    let spare = journal::is_ours().then(|| STACKS.lock().pop());
    let stepped = Cell::new(None);
    if let Some(mut large_stack) = spare.and_then(|it| it.or_else(|| Stack::new(8 << 20, 1).ok())) {
        let (stack, registers) = (super::backtrace(fault), &fault.registers);
        large_stack.run(&|| {
            let Some(allocation) = Allocation::at(address) else { return };
            let is_exact = is_write || !may_read_ahead(registers.instruction());
            let bytes = if is_exact { registers.accessed(address) } else { address..address + 1 };
            let is_right = check(&allocation, bytes, is_write, &stack);
            // A later access to the same page may be wrong.
            let mut model = Model::lock();
            let page = pages_of(&(address..address + 1));
            let is_in_use = model
                .history
                .in_flight(page.clone())
                .any(|it| !model.guards.flags.may_announce(it.0));
            if model.guards.may_step(&allocation, is_right && is_in_use) {
                stepped.set(Some((allocation.range.start, address)));
            } else {
                model.guards.flags.note_access(&page);
            }
        });
        STACKS.lock().push(large_stack);
    }
    if !protect(&(address..address + 1), Protection::ReadWrite) {
        mirror::open_all();
    }
    if stepped.get().is_some() && step::once(&mut fault.registers, close_again) {
        let [first, second, third, _] = STEPPED.get();
        STEPPED.set([stepped.get(), first, second, third]);
    }
    true
}

/// Whether an instruction is in one of the C library's functions that read whole vectors past the end of
/// their data, as `strlen` and `memcmp` do. `memmove`, which is `memcpy` too, does not.
fn may_read_ahead(instruction: usize) -> bool {
    let object = |address| library::locate(address).map(|it| it.base);
    let copy = libc::memmove as *const () as usize;
    object(instruction) == object(copy) && library::function_around(instruction) != Some(copy)
}

fn close_again() {
    let model = Model::lock();
    for (start, address) in STEPPED.take().into_iter().flatten() {
        model.guards.close_page(start, address);
    }
}

/// Checks the buffer of a system call, and gives an address at which it is not protected.
pub extern "C" fn redirect(address: usize, size: usize, is_written: bool) -> usize {
    let Some(behind) = mirror::behind(address) else { return address };
    let frame = 0_u8;
    let stack = Backtrace::above(std::hint::black_box(&raw const frame).addr());
    let _ = std::panic::catch_unwind(|| {
        if let Some(allocation) =
            (size > 0 && journal::is_ours()).then(|| Allocation::at(address)).flatten()
        {
            check(&allocation, address..address.saturating_add(size), is_written, &stack);
        }
    });
    behind
}

/// Returns false if the access is a mistake.
fn check(allocation: &Allocation, range: Range<usize>, is_write: bool, stack: &Backtrace) -> bool {
    let mode = if is_write { Mode::Write } else { Mode::Read };
    let finding = |kind, range, rest| {
        let message = format!(
            "the host {} {}, which {rest}",
            verb(mode),
            describe_bytes(Some(allocation), range)
        );
        Finding::new(kind, message, frames(stack)).spoken_in(allocation.site.language())
    };
    // The instructions of an unrolled loop are one mistake, and so are its calls of a library.
    let callers = stack.addresses().get(1..);
    if allocation.is_freed() {
        report(Kind::UseAfterFree, (callers, allocation.id), |kind| {
            finding(kind, range, "was freed".into()).with(allocation.notes())
        });
        return false;
    }
    await_claims(allocation);
    let mut model = Model::lock();
    model.guards.flags.note_access(&range);
    let Some((run, touch)) = (model.history.in_flight(range)).find(|(run, touch)| {
        (is_write || touch.mode != Mode::Read) && !model.guards.flags.may_announce(run)
    }) else {
        return true;
    };
    report(Kind::HostRace, (callers, mode == Mode::Write, &run.command.site), |kind| {
        let rest = format!("{run} {}, and nothing has waited for that", verb(touch.mode));
        finding(kind, touch.range, rest).with([run.command.note()]).with(allocation.notes())
    });
    false
}

/// Waits until it is known what the runs in flight touch of an allocation, unless they need the host.
fn await_claims(allocation: &Allocation) {
    let start = Instant::now();
    loop {
        let mut model = Model::lock();
        let running: Vec<_> = model.queues.running().cloned().collect();
        let needs_host = |run: &Arc<Run>| {
            matches!(run.command.purpose, Purpose::HostFunction)
                || model.guards.flags.may_wait_for_host(run)
        };
        if !model.guards.is_claimed(allocation) && !model.guards.flags.are_unknown() {
            return;
        }
        if running.iter().any(needs_host) {
            return model.guards.flags.assume_seen();
        }
        for run in running.iter().filter(|_| start.elapsed() > LONGEST_WAIT) {
            if run.command.purpose.launches().iter().any(|it| it.info().uses.may_wait()) {
                model.guards.flags.note_waiting(run);
            }
        }
        // The core's locks come before the model's.
        drop(model);
        if platform::get().is_none_or(|platform| platform.blocked_queues().is_some()) {
            return Model::lock().guards.flags.assume_seen();
        }
        std::thread::sleep(
            (start.elapsed() / 8).clamp(Duration::from_micros(20), Duration::from_millis(5)),
        );
    }
}
