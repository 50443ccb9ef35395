//! Decides which of a vector's suspended lanes go on, and does the masked operations that they wait
//! at. It runs when every lane has been suspended or has left the range.

use plinth_llvm::{Builder, Opcode, Type, Value};

use super::super::ids::{self, VectorIndex};
use super::super::layout::Layout;
use super::super::masked::ballot;
use super::super::widen::ROWS;
use crate::cpu::abi::{hold, host};
use crate::cpu::{context, host_calls, waits};
use crate::intrinsic::{Combine, Intrinsic, Masked, Span, space};
use plinth_llvm::expression::{Expr, Variable};

/// What suspended lanes wait for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    /// Only for the others to have run.
    Spin,
    /// For the lanes that are behind them, and able to come.
    Join,
    /// For all the others.
    Barrier,
    Masked(Masked),
}

impl Wait {
    fn code(self) -> i64 {
        match self {
            Self::Spin => 0,
            Self::Join => 1,
            Self::Barrier => 2,
            Self::Masked(operation) => 3 + operation.number() as i64,
        }
    }
}

/// Later than every point.
const NOWHERE: i64 = i32::MAX as i64;

/// Whether a condition holds in some active lane.
pub fn any(condition: Expr<'_>) -> Expr<'_> {
    ballot(condition).differs(0)
}

/// Tells the device that the vector spins, and gives whether the lanes that it holds must go on.
/// See [`host::SPIN`].
pub fn report_spin(hold: Expr<'_>, polls_global: bool) -> Expr<'_> {
    let (b, module) = (hold.builder(), hold.builder().module);
    let arguments = [context::group(b), hold.value, module.i32(polls_global.into())];
    hold.with(host_calls::call(b, host::SPIN, module.int(32), &arguments)).differs(0)
}

/// An `i64` that the lanes of a vector share. Some exist for each point.
#[derive(Clone, Copy)]
pub enum Field {
    /// The lanes that have not left the range.
    Present,
    /// Not zero if some of them are out of the usual order.
    Split,
    /// The lanes that were spinning when last seen.
    Company(usize),
    Count(usize),
}

impl Field {
    fn index(self) -> usize {
        match self {
            Self::Present => 0,
            Self::Split => 1,
            Self::Company(point) => 2 + 2 * point,
            Self::Count(point) => 3 + 2 * point,
        }
    }
}

pub struct Scheduler<'m> {
    pub b: &'m Builder<'m>,
    pub layout: Layout,
    /// What lanes wait for at each point.
    waits: Vec<Wait>,
    /// Whether some loop polls memory that other groups can write.
    polls_global: bool,
    /// The vector's [`Field`]s.
    shared: Value<'m>,
    /// The point that a lane waits at or is on its way back to. See [`Self::RUNNING`].
    pub point: Variable<'m>,
    wait: Variable<'m>,
    /// False in the first copy of the range, and true in the second.
    pub has_parted: Variable<'m>,
    /// A masked operation's operands. Its result takes the place of the second.
    operands: [Variable<'m>; 3],
}

impl<'m> Scheduler<'m> {
    /// The `point` of a lane that is at none. Those that leave the range have lower ones.
    pub const RUNNING: i64 = -1;

    /// Starts the range's state before `at`.
    pub fn new(
        b: &'m Builder<'m>,
        layout: &Layout,
        at: Value<'m>,
        waits: Vec<Wait>,
        polls_global: bool,
    ) -> Self {
        let module = b.module;
        let fields = module.int(64).array(Field::Company(waits.len()).index() as u64);
        let all =
            module.add_global("suspension", fields.array(layout.live_vectors()), space::LOCAL);
        all.set_initialiser(all.value_type().undef()).make_internal().aligned(8);
        b.before(at);
        let shared = b.gep(fields, all, &[Self::vector_number(b, layout)], true);
        let [point, wait, mask, value, lane] =
            ["point", "wait", "mask", "value", "lane"].map(|name| Variable::new(b, 32, name));
        let has_parted = Variable::new(b, 1, "has_parted");
        let this = Self {
            b,
            layout: *layout,
            waits,
            polls_global,
            shared,
            point,
            wait,
            has_parted,
            operands: [mask, value, lane],
        };
        for variable in [wait, has_parted, mask, value, lane] {
            variable.set_to(0);
        }
        this.write(Field::Present, ballot(this.truth()));
        let zero = Expr::new(b, module.i64(0));
        let spinning = (0..this.waits.len()).filter(|&it| this.waits[it] == Wait::Spin);
        for field in
            spinning.flat_map(|it| [Field::Company(it), Field::Count(it)]).chain([Field::Split])
        {
            this.write(field, zero);
        }
        this
    }

    fn vector_number(b: &Builder<'m>, layout: &Layout) -> Value<'m> {
        if layout.live_vectors() > 1 { VectorIndex::Number.call(b) } else { b.module.i64(0) }
    }

    /// Memory that holds a `ty` for each lane of each vector, and the running lane's address in it.
    pub fn slot(&self, ty: Type<'m>) -> Value<'m> {
        let (b, width) = (self.b, self.layout.width as u64);
        let all =
            b.variable(ty.array(width * self.layout.live_vectors())).aligned(64).named("saved");
        all.set_metadata(ROWS, None, &[]);
        let own = b.gep(ty.array(width), all, &[Self::vector_number(b, &self.layout)], true);
        b.gep(ty, own, &[ids::lane(b, &self.layout)], true)
    }

    fn truth(&self) -> Expr<'m> {
        Expr::new(self.b, self.b.module.bool(true))
    }

    fn field(&self, field: Field) -> Value<'m> {
        self.b.gep(
            self.b.module.int(64),
            self.shared,
            &[self.b.module.i64(field.index() as i64)],
            true,
        )
    }

    pub fn read(&self, field: Field) -> Expr<'m> {
        Expr::new(self.b, self.b.load(self.b.module.int(64), self.field(field)))
    }

    pub fn write(&self, field: Field, value: Expr<'m>) {
        self.b.store(value.resize(64, false).value, self.field(field));
    }

    /// The lanes that are in the range, but not here.
    pub fn absent(&self) -> Expr<'m> {
        self.read(Field::Present) & !ballot(self.truth())
    }

    pub fn is_split(&self) -> Expr<'m> {
        self.read(Field::Split).differs(0)
    }

    pub fn note_split(&self, splits: Expr<'m>) {
        self.write(Field::Split, self.is_split() | splits);
    }

    /// Adds one to a point's count, and gives it.
    pub fn count(&self, point: usize) -> Expr<'m> {
        let count = self.read(Field::Count(point)) + 1;
        self.write(Field::Count(point), count);
        count
    }

    /// The address of the [`hold`] word of the lanes that wait to rejoin at `point`.
    fn hold_word(&self, point: Expr<'m>) -> Expr<'m> {
        let (b, module) = (self.b, self.b.module);
        let ty = module.int(32).array(self.waits.len() as u64);
        let words = module.add_global("holds", ty, space::GLOBAL);
        let kinds = vec![module.i32(hold::INDIRECT.into()); self.waits.len()];
        words.set_initialiser(ty.constant(&kinds)).make_internal();
        let word = b.gep(point.ty(), words, &[point.value], false);
        point.with(b.cast(Opcode::PtrToInt, word, module.int(64)))
    }

    pub fn yield_to_next(&self) {
        if self.layout.yields {
            ids::yield_to_next(self.b);
        }
    }

    /// Notes that the lane waits at a point, which stands before `instruction`.
    pub fn enqueue(&self, point: usize, instruction: Value<'m>) {
        self.point.set_to(point as i64);
        self.wait.set_to(self.waits[point].code());
        if let Wait::Masked(_) = self.waits[point] {
            for (variable, operand) in self.operands.iter().zip(instruction.operands()) {
                variable.set(Expr::new(self.b, operand).freeze());
            }
        }
    }

    /// What the masked operation gave that the lane waited at.
    pub fn result(&self) -> Expr<'m> {
        self.operands[1].get()
    }

    fn masked(&self, operation: Masked, operands: [Expr<'m>; 3]) -> Expr<'m> {
        operands[0].with(Intrinsic::Masked(operation).call(self.b, &operands.map(|it| it.value)))
    }

    /// Gives whether the lane goes on. Each time some do, so no program hangs here by itself: if all
    /// wait for lanes that will never come, the earliest go on without them.
    pub fn decide(&self) -> Expr<'m> {
        self.has_parted.set_to(1);
        let has_spins = self.waits.contains(&Wait::Spin);
        if has_spins {
            self.yield_to_next();
        }
        let (point, wait, present) = (self.point.get(), self.wait.get(), ballot(self.truth()));
        self.write(Field::Present, present);
        let earliest = |among: Expr<'m>| {
            let candidate = among.select(point, NOWHERE).value;
            point
                .with(Intrinsic::Collective(Span::Reduce, Combine::UMin).call(self.b, &[candidate]))
        };
        let operands = self.operands.map(Variable::get);
        let operations = Masked::ALL.iter().map(|it| it.0);
        let operations: Vec<_> =
            operations.filter(|&it| self.waits.contains(&Wait::Masked(it))).collect();

        let (spinning, is_masked) = (wait.equals(Wait::Spin.code()), wait.gt(Wait::Barrier.code()));
        let mut runnable = spinning;
        if !operations.is_empty() {
            let alike =
                |key: Expr<'m>| self.masked(Masked::Match, [key.like(-1), key, key.like(0)]);
            let missing =
                operands[0] & present.resize(32, false) & !(alike(operands[0]) & alike(wait));
            runnable = runnable | is_masked & missing.equals(0);
        }
        let [first_runnable, first_join, first_blocked, first_barrier] = [
            runnable,
            wait.equals(Wait::Join.code()),
            is_masked & !runnable,
            wait.equals(Wait::Barrier.code()),
        ]
        .map(earliest);

        let mut joins = first_join.lt(first_runnable);
        if has_spins {
            let outcome = Variable::new(self.b, 1, "joins");
            outcome.set(joins);
            (joins | any(runnable & !spinning) | !any(spinning)).then(|| waits::note_work(self.b));
            (any(spinning) & !joins).then(|| {
                let hold = first_join.differs(NOWHERE).select(self.hold_word(first_join), 0);
                outcome.set(report_spin(hold, self.polls_global));
            });
            joins = outcome.get();
        }
        let forced = first_blocked.except(first_blocked.equals(NOWHERE), first_barrier);
        let chosen =
            joins.select(first_join, first_runnable.equals(NOWHERE).select(forced, NOWHERE));
        let goes_on = runnable | point.equals(chosen);
        self.write(Field::Split, any(!goes_on | point.differs(earliest(goes_on))));

        for operation in operations.into_iter().filter(|&it| it != Masked::Barrier) {
            let is_due = goes_on & wait.equals(Wait::Masked(operation).code());
            is_due.then(|| self.operands[1].set(self.masked(operation, operands)));
        }
        goes_on
    }
}
