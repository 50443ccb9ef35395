//! Decides in software which threads of a warp run, where the hardware's choice would not do.
//!
//! The GPU does not say which threads meet, and it neither holds a warp for one that spins nor lets
//! a thread choose whom to wait for. So the code is cut at [points]. A thread that comes to one goes
//! to the [dispatcher], where the whole warp meets and some of it is sent on to its next point.
//!
//! ```text
//! start -> ... -> point 0 --+      +--> after point 0 -> ... -> point 2 --+
//!           +---> point 1 --+      +--> after point 1 -> ... -> return    |
//!                           v      |                                      |
//!                          dispatcher <-----------------------------------+
//! ```
//!
//! The earliest point goes first, which is the order that the CPU's vectors keep. No thread waits
//! for another of its warp between two points, so nothing depends on the hardware's order. Code that
//! the whole warp is known to run together has no points, and most kernels have none at all.

mod dispatcher;
mod plan;
mod points;
mod saving;
mod waits;

use plinth_llvm::{Builder, Value};

use crate::intrinsic::{Intrinsic, KERNEL};
use dispatcher::Dispatcher;
pub(super) use plan::Plan;
use points::Cut;

impl<'m> Plan<'m> {
    /// Cuts the code. Gives each covered call that has no mask, with the lanes that make it together.
    pub(super) fn insert(self, b: &'m Builder<'m>) -> Vec<(Value<'m>, Value<'m>)> {
        if self.points.is_empty() {
            return Vec::new();
        }
        let entry = b.module.function(KERNEL).expect("portable IR has an entry").entry();
        let dispatcher = Dispatcher::new(b.at_start(entry), &self.points, self.kinds);
        for &(instruction, loops) in &self.head_starts {
            b.before(instruction);
            dispatcher.pass(loops);
        }
        let cuts: Vec<Cut<'m>> =
            self.points.iter().zip(0..).map(|(point, at)| point.cut(&dispatcher, at)).collect();
        let mut calls = Vec::new();
        for call in self.calls {
            b.before(call);
            let going = dispatcher.going();
            if Intrinsic::is_masked(call) {
                // One that names threads which will never come goes on without them.
                call.set_operand(0, (going & going.with(call.operand(0))).value);
            } else {
                calls.push((call, going.value));
            }
        }
        saving::run(b, &cuts, &self.dominators);
        dispatcher.connect(&cuts);
        calls
    }
}
