//! Checks that the mask of each masked operation names its caller, and no lane that is elsewhere.
//!
//! Masked operations pair up by their kind, at any place in the kernel. So whatever is added to one must
//! be added to all of its kind, in the same order.

use plinth_llvm::Value;
use rustc_hash::FxHashMap;

use super::Action;
use super::abi::Event;
use super::probe::Probe;
use crate::intrinsic::{Intrinsic, Masked, space};
use plinth_llvm::expression::Expr;

/// For each masked operation, the ballot after it that says which lanes took part.
pub type Ballots<'m> = FxHashMap<Value<'m>, Value<'m>>;

pub fn add_ballots<'m>(probe: &Probe<'m>, instructions: &[Value<'m>]) -> Ballots<'m> {
    let ballot = |&call: &Value<'m>| {
        let operands = [call.operand(0), probe.module.i32(1), probe.module.i32(0)];
        (call, Intrinsic::Masked(Masked::Ballot).call(probe.builder.after(call), &operands))
    };
    instructions.iter().filter(|&&it| Intrinsic::is_masked(it)).map(ballot).collect()
}

/// A mask may name lanes that have returned, or that are about to. So a work-item notes an absent lane, and
/// reports it only if the two meet at the next barrier.
pub struct Absences<'a, 'm> {
    probe: &'a Probe<'m>,
    /// The variables that hold the operation's site, or 0, and the detail for the handler.
    site: Value<'m>,
    detail: Value<'m>,
}

impl<'a, 'm> Absences<'a, 'm> {
    pub fn new(probe: &'a Probe<'m>) -> Self {
        let [site, detail] = [(); 2].map(|()| {
            let variable = probe.top.variable(probe.module.int(64));
            probe.top.store(probe.module.i64(0), variable);
            variable
        });
        Self { probe, site, detail }
    }

    fn sub_group(&self, which: Intrinsic) -> Expr<'m> {
        self.probe.expr(which.call(self.probe.builder, &[])).resize(64, false)
    }

    fn report(&self, site: Expr<'m>, detail: Expr<'m>) {
        let place = (self.probe.module.pointer(space::GENERIC).zero(), site);
        self.probe.call_handler(Event::WrongMask, 0, Some(place), detail);
    }

    /// `instructions` are those of the kernel's entry.
    pub fn note(&self, instructions: &[Value<'m>], ballots: &Ballots<'m>) {
        let (probe, b) = (self.probe, self.probe.builder);
        for (call, &ballot) in instructions.iter().filter_map(|it| Some((*it, ballots.get(it)?))) {
            let site = probe.long(probe.site(call, Action::Exchange));
            let rest = b.split_before(ballot.next().expect("a block has a terminator"));
            let [mask, present] =
                [call.operand(0), ballot].map(|it| probe.expr(it).resize(64, false));
            let [lane, size] =
                [Intrinsic::SubGroupLane, Intrinsic::SubGroupSize].map(|it| self.sub_group(it));
            (mask >> lane & 1).equals(0).then(|| self.report(site, mask << 32 | lane));
            let existing =
                (probe.long(1) << (probe.group_items - probe.local + lane).umin(size)) - 1;
            let absent = mask & !present & existing;
            // Absent lanes mostly share one fate, so the lowest stands for them.
            let detail = mask << 32 | absent.call_total("llvm.cttz") & 63;
            for (variable, new) in [(self.site, site), (self.detail, detail)] {
                b.store(
                    absent.differs(0).select(new, new.with(b.load(new.ty(), variable))).value,
                    variable,
                );
            }
            b.br(rest);
        }
    }

    /// Follows a barrier. `has_come` says whether the work-item with a local id is there too.
    pub fn settle(&self, has_come: impl FnOnce(Expr<'m>) -> Expr<'m>) {
        let (probe, b) = (self.probe, self.probe.builder);
        let [site, detail] =
            [self.site, self.detail].map(|it| probe.expr(b.load(probe.module.int(64), it)));
        site.differs(0).then(|| {
            let other = probe.local - self.sub_group(Intrinsic::SubGroupLane) + (detail & 63);
            has_come(other).then(|| self.report(site, detail));
            b.store(probe.module.i64(0), self.site);
        });
    }
}
