//! What a loop that spins does before each poll.

use plinth_llvm::{Builder, Opcode, Value};

use super::super::ids::yield_to_next;
use super::super::masked::ballot;
use super::scheduler::{Field, Scheduler, report_spin};
use crate::analysis::{Release, SpinLoop};
use crate::cpu::waits::hold_word;
use plinth_llvm::expression::{Expr, Variable};

/// How many iterations a vector spins before it yields.
const SPINS_PER_YIELD: i64 = 16;

/// Adds a yield point to a loop whose wait no lane of the vector can end. `entry` is the branch into
/// the loop. With `reports`, the device is told that the vector spins.
pub fn add_yield<'m>(
    b: &'m Builder<'m>,
    spin: &SpinLoop<'m>,
    entry: Value<'m>,
    yields: bool,
    reports: bool,
) {
    let spins = Variable::new(b.before(entry), 32, "spins");
    spins.set_to(0);
    let rest = b.split_before(spin.pause);
    spins.set(spins.get() + 1);
    (spins.get() % SPINS_PER_YIELD).equals(0).then(|| {
        if reports {
            report_spin(Expr::new(b, b.module.i64(0)), !spin.polled.is_local());
        }
        if yields {
            yield_to_next(b);
        }
    });
    b.br(rest);
}

/// Whether the lanes that spin make way for the others now. Those may count on lock-step, as when one
/// lane takes a lock for all, so they are held back until the device finds the group stuck.
/// `arrival` is the last branch before the first poll.
pub fn test<'m>(
    scheduler: &Scheduler<'m>,
    point: usize,
    spin: &SpinLoop<'m>,
    arrival: Value<'m>,
) -> Expr<'m> {
    let (b, block) = (scheduler.b, scheduler.b.block());
    let active = || ballot(Expr::new(b, b.module.bool(true)));
    if spin.hands_over {
        b.before(arrival);
        scheduler.write(Field::Company(point), active());
    }

    b.at_end(block);
    let is_due = (scheduler.count(point) % SPINS_PER_YIELD).equals(0);
    let mut gives_way = scheduler.is_split();
    if spin.hands_over {
        let has_left = scheduler.read(Field::Company(point)) & !active();
        gives_way = gives_way | has_left.differs(0);
        // Lanes that were suspended one by one may be resumed together, just before the poll.
        b.before(spin.pause);
        scheduler.write(Field::Company(point), active());
        b.at_end(block);
    }
    if spin.release == Release::Beside {
        return gives_way | is_due;
    }
    let outcome = Variable::new(b, 1, "gives_way");
    // A yield point in the second copy keeps all its values live, which is slow to compile. So there
    // lanes are held only for a leader. Any other loop gives way, and the scheduler yields for it.
    let has_parted = if spin.has_leader { is_due.like(0) } else { scheduler.has_parted.get() };
    outcome.set(gives_way | has_parted & is_due);
    (!has_parted).then(|| {
        (is_due & !gives_way).then(|| {
            scheduler.yield_to_next();
            let word =
                b.cast(Opcode::PtrToInt, hold_word(b.module, spin.release), b.module.int(64));
            let hold = scheduler.absent().differs(0).select(Expr::new(b, word), 0);
            outcome.set(report_spin(hold, !spin.polled.is_local()));
        })
    });
    outcome.get()
}
