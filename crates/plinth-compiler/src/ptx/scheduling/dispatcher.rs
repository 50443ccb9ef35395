//! The loop in which a warp meets, and each of its sub-groups chooses who goes on.
//!
//! The first of these that has any threads goes:
//!
//! 1. those whose masked operations have all their lanes;
//! 2. those at the earliest join that waits for no spin loop;
//! 3. those that spin, for another turn. Where they want a lock, it is those that have waited longest;
//! 4. those at the earliest masked operation, which names threads that will never come;
//! 5. the whole warp, to its barrier.

use plinth_llvm::{Builder, Value};

use super::super::{nvvm, register};
use super::points::{Cut, Join, Patience, Point, Wait};
use crate::intrinsic::{Combine, Intrinsic, Masked, space};
use plinth_llvm::expression::{Expr, Variable};

/// A bit for each of some spin loops.
pub(super) type Loops = u32;

/// Some kinds of loop.
#[derive(Clone, Copy)]
pub(super) struct Kinds {
    /// Those whose threads are waited for less long, by their [`Release`](crate::analysis::Release).
    pub likely: Loops,
    pub possible: Loops,
    /// Those that hand over, and have no leader.
    pub handing_over: Loops,
}

/// How long threads are held, in nanoseconds. Nothing on a GPU can tell that a launch is stuck.
const LIKELY_LIMIT: i64 = 200_000_000;
const POSSIBLE_LIMIT: i64 = 2_000_000_000;
const LONGEST_LIMIT: i64 = 20_000_000_000;
/// A longer gap between two readings is taken for time in which the GPU ran another process.
const LONGEST_STEP: i64 = 10_000_000;

/// How many turns of spinning pass for each time that the clock is read. It is prime, so that no
/// loop of a few that take turns is always missed.
const TURNS_PER_READING: i64 = 13;

/// Later than every point.
const NOWHERE: i64 = i32::MAX as i64;

/// The values of [`Dispatcher::kind`].
mod kind {
    /// A join of each [`Patience`](super::Patience).
    pub const ENDLESS_JOIN: i64 = 0;
    pub const LONG_JOIN: i64 = 1;
    pub const JOIN: i64 = 2;
    pub const SPIN: i64 = 3;
    pub const BARRIER: i64 = 4;
    /// The number of the operation is added.
    pub const MASKED: i64 = 5;
}

/// What a kernel's points are of, so that no other test is made.
#[derive(Clone, Copy)]
struct Has {
    spins: bool,
    timed_joins: bool,
    masks: bool,
    barriers: bool,
}

/// The variables are each thread's own.
pub(super) struct Dispatcher<'m> {
    pub b: &'m Builder<'m>,
    has: Has,
    kinds: Kinds,
    point: Variable<'m>,
    kind: Variable<'m>,
    /// The thread's own loop, the loops that it waits for, or its mask.
    key: Variable<'m>,
    /// The loops that it has been let past.
    passed: Variable<'m>,
    /// The lanes that were last sent on, and the loops in which some were then spinning.
    going: Variable<'m>,
    spinning: Variable<'m>,
    turns: Variable<'m>,
    /// How often the warp has met since the thread came to its point.
    age: Variable<'m>,
    /// When the clock was last read, the lanes that were then at the thread's point, and how long they
    /// had been.
    last_reading: Variable<'m>,
    company: Variable<'m>,
    waited: Variable<'m>,
}

impl<'m> Dispatcher<'m> {
    /// The builder must be somewhere in the kernel.
    pub fn new(b: &'m Builder<'m>, points: &[Point<'m>], kinds: Kinds) -> Self {
        let any = |wanted: fn(Wait) -> bool| points.iter().any(|point| wanted(point.wait));
        let has = Has {
            spins: any(|it| matches!(it, Wait::Spin(_))),
            timed_joins: any(
                |it| matches!(it, Wait::Join(it) if it.patience != Patience::Endless && it.loops != 0),
            ),
            masks: any(|it| matches!(it, Wait::Masked(_))),
            barriers: any(|it| matches!(it, Wait::Barrier)),
        };
        let zeroed = |bits: u32, name: &str| {
            let variable = Variable::new(b, bits, name);
            b.after(variable.address);
            variable.set_to(0);
            variable
        };
        let [point, kind, key, passed, going, spinning, turns, age, company] =
            ["point", "kind", "key", "passed", "going", "spinning", "turns", "age", "company"]
                .map(|name| zeroed(32, name));
        let [last_reading, waited] = ["last_reading", "waited"].map(|name| zeroed(64, name));
        Self {
            b,
            has,
            kinds,
            point,
            kind,
            key,
            passed,
            going,
            spinning,
            turns,
            age,
            last_reading,
            company,
            waited,
        }
    }

    fn int(&self, value: i64) -> Expr<'m> {
        Expr::new(self.b, self.b.module.i32(value))
    }

    /// The lanes that the thread was last sent on with.
    pub fn going(&self) -> Expr<'m> {
        self.going.get()
    }

    /// Lets the thread go on without those that spin in `loops`.
    pub fn pass(&self, loops: Loops) {
        self.passed.set(self.passed.get() | i64::from(loops));
    }

    /// Notes that the thread waits at a point, which stands before `instruction`.
    pub fn enqueue(&self, number: i64, wait: Wait, instruction: Value<'m>) {
        let (kind, key) = match wait {
            Wait::Spin(own) => (kind::SPIN, self.int(own.into())),
            Wait::Barrier => (kind::BARRIER, self.int(0)),
            Wait::Masked(operation) => {
                let mask = Expr::new(self.b, instruction.operand(0)).freeze();
                (kind::MASKED + operation.number() as i64, mask)
            }
            Wait::Join(Join { loops, releasing, holding, patience, .. }) => {
                let passed = self.passed.get() & i64::from(releasing);
                // Several loops may poll the same flags.
                let alike = passed.differs(0).select(self.int(self.kinds.handing_over.into()), 0);
                let awaited = self.int(loops.into()) & !(passed | alike & i64::from(releasing));
                let kind = match patience {
                    Patience::Endless => kind::ENDLESS_JOIN,
                    Patience::Long => kind::LONG_JOIN,
                    Patience::ByRelease => kind::JOIN,
                };
                (kind, awaited.except((passed & i64::from(holding)).differs(0), 0))
            }
        };
        self.point.set_to(number);
        self.kind.set_to(kind);
        self.key.set(key);
        self.company.set_to(0);
        self.age.set_to(0);
    }

    /// Notes that the thread has been sent on from a point.
    pub fn dequeue(&self, wait: Wait) {
        match wait {
            Wait::Join(Join { loops, releasing, trying, .. }) => {
                let passed = self.passed.get() | self.spinning.get() & i64::from(loops);
                self.passed.set(passed & i64::from(releasing | trying));
            }
            Wait::Barrier => self.passed.set_to(0),
            Wait::Spin(_) | Wait::Masked(_) => {}
        }
    }

    /// Builds the loop, and leads every point through it.
    pub fn connect(&self, cuts: &[Cut<'m>]) {
        let (b, function) = (self.b, self.b.block().function());
        let [meet, send] = ["dispatch", "send"].map(|name| function.append_block(name));
        b.at_end(meet);
        nvvm(b, "bar.warp.sync", &[b.module.i32(-1)]);
        let goes = self.decide(cuts.len());
        self.going.set(self.ballot(goes));
        b.cond_br(goes.value, send, meet);
        b.at_end(send);
        let switch = b.switch(self.point.get().value, cuts[0].resume);
        for (cut, number) in cuts.iter().zip(0..) {
            cut.leave.terminator().expect("it leads on").set_successor(0, meet);
            if number > 0 {
                switch.add_case(b.module.i32(number), cut.resume);
            }
        }
    }

    /// An operation among the whole sub-group.
    fn across(&self, operation: Masked, value: Expr<'m>) -> Expr<'m> {
        let operands = [self.int(-1), value, self.int(0)].map(|it| it.value);
        value.with(Intrinsic::Masked(operation).call(self.b, &operands))
    }

    fn ballot(&self, condition: Expr<'m>) -> Expr<'m> {
        self.across(Masked::Ballot, condition.resize(32, false))
    }

    fn any_in_warp(&self, condition: Expr<'m>) -> Expr<'m> {
        nvvm(self.b, "vote.ballot.sync", &[self.int(-1).value, condition.value]).differs(0)
    }

    /// The first point of the threads that meet the condition.
    fn earliest(&self, among: Expr<'m>) -> Expr<'m> {
        self.across(Masked::Reduce(Combine::UMin), among.select(self.point.get(), NOWHERE))
    }

    /// Whether the thread goes on.
    fn decide(&self, points: usize) -> Expr<'m> {
        let (point, kind, key) = (self.point.get(), self.kind.get(), self.key.get());
        let (spins, is_masked) = (kind.equals(kind::SPIN), kind.ge(kind::MASKED));
        let mut may_join = kind.le(kind::JOIN);
        if self.has.spins {
            let spinning = self.across(Masked::Reduce(Combine::Or), spins.select(key, 0));
            self.spinning.set(spinning);
            let mut is_free = (key & spinning).equals(0);
            if self.has.timed_joins {
                is_free = is_free | self.has_waited_too_long(points);
            }
            may_join = may_join & is_free;
        }
        let first = self.earliest(may_join);
        let mut is_turn = spins & first.equals(NOWHERE);
        if self.kinds.handing_over != 0 {
            // Otherwise the hardware would let the same thread win each time.
            let age = self.age.get() + 1;
            self.age.set(age);
            is_turn = is_turn
                & age.equals(self.across(Masked::Reduce(Combine::UMax), spins.select(age, 0)));
        }
        let mut goes = point.equals(first) | is_turn;
        if self.has.masks {
            let alike = self.across(Masked::Match, kind) & self.across(Masked::Match, key);
            let present = self.ballot(kind.equals(kind));
            let is_complete = is_masked & (key & present & !alike).equals(0);
            goes = self.ballot(is_complete).differs(0).select(is_complete, goes);
        }
        if !self.has.masks && !self.has.barriers {
            return goes;
        }
        let outcome = Variable::new(self.b, 1, "goes");
        outcome.set(goes);
        (!self.any_in_warp(goes)).then(|| {
            outcome.set_to(1);
            if self.has.masks {
                outcome.set(point.equals(self.earliest(is_masked)) | !self.any_in_warp(is_masked));
            }
        });
        outcome.get()
    }

    /// Whether a thread that waits for others to stop spinning must go on without them. The time
    /// counts from when the last thread joined it.
    fn has_waited_too_long(&self, points: usize) -> Expr<'m> {
        let (kind, spinning) = (self.kind.get(), self.spinning.get());
        let (awaited, outcome) = (self.key.get() & spinning, Variable::new(self.b, 1, "is_late"));
        outcome.set_to(0);
        self.turns.set(self.turns.get() + spinning.differs(0).resize(32, false));
        self.turns.get().equals(TURNS_PER_READING).then(|| {
            self.turns.set_to(0);
            let company = self.across(Masked::Match, self.point.get());
            let is_timed = kind.equals(kind::LONG_JOIN) | kind.equals(kind::JOIN);
            (is_timed & awaited.differs(0)).then(|| {
                let now = register(self.b, "globaltimer");
                let waited = self.waited.get() + (now - self.last_reading.get()).umin(LONGEST_STEP);
                self.waited.set(company.equals(self.company.get()).select(waited, 0));
                self.company.set(company);
                self.last_reading.set(now);
                let awaits = |loops: Loops| {
                    kind.equals(kind::JOIN) & (awaited & i64::from(loops)).differs(0)
                };
                let limit = (now.like(LONGEST_LIMIT))
                    .except(awaits(self.kinds.possible), POSSIBLE_LIMIT)
                    .except(awaits(self.kinds.likely), LIKELY_LIMIT);
                let is_late = self.waited.get().gt(limit);
                outcome.set(self.has_parted(is_late, limit.equals(LONGEST_LIMIT), awaited, points));
            });
        });
        outcome.get()
    }

    /// Once time has run out at a point, no warp is held there for the same loops again: in this
    /// launch with `is_for_launch`, and else while the code is loaded.
    fn has_parted(
        &self,
        is_late: Expr<'m>,
        is_for_launch: Expr<'m>,
        awaited: Expr<'m>,
        points: usize,
    ) -> Expr<'m> {
        let (b, module) = (self.b, self.b.module);
        let ty = module.int(64).array(points as u64);
        let marks = module.add_global("has_parted", ty, space::GLOBAL);
        marks.set_initialiser(ty.zero()).make_internal();
        let word = b.gep(module.int(64), marks, &[self.point.get().value], true);
        let launch = (register(b, "gridid") + 1).resize(64, false) << 32;
        let mark = is_for_launch.select(launch, 0) | awaited.resize(64, false);
        is_late.then(|| _ = b.store(mark.value, word).set_volatile(true));
        is_late | mark.equals(mark.with(b.load(mark.ty(), word).set_volatile(true)))
    }
}
