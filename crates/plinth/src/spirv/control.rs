//! Conditions and loops.

use rspirv::spirv::{Op, Word};

use super::value::Input;
use super::{Builder, Value};

impl Builder {
    fn labels<const N: usize>(&self) -> [Word; N] {
        std::array::from_fn(|_| self.0.borrow_mut().module.id())
    }

    /// Ends the current block with a branch, and starts the block `next`.
    fn branch(&self, op: Op, operands: &[Word], next: Word) {
        let mut state = self.0.borrow_mut();
        state.perform(op, operands);
        state.start_block(next);
    }

    pub fn when(&self, condition: Value<'_>, then: impl FnOnce()) {
        self.either(condition, then, || ());
    }

    pub fn either(&self, condition: Value<'_>, then: impl FnOnce(), otherwise: impl FnOnce()) {
        let [yes, no, end] = self.labels();
        self.branch(Op::BranchConditional, &[condition.id, yes, no], yes);
        then();
        self.branch(Op::Branch, &[end], no);
        otherwise();
        self.branch(Op::Branch, &[end], end);
    }

    /// `for i in (from..to).step_by(step)`.
    pub fn repeat<'k>(
        &'k self,
        from: Value<'k>,
        to: impl Input<'k>,
        step: u64,
        body: impl FnOnce(Value<'k>),
    ) {
        let [test, start, end] = self.labels();
        let counter = self.variable(from);
        self.branch(Op::Branch, &[test], test);
        let i = counter.get();
        self.branch(Op::BranchConditional, &[i.lt(to).id, start, end], start);
        body(i);
        counter.set(i + step);
        self.branch(Op::Branch, &[test], end);
    }
}
