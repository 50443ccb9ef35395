//! The places at which a thread goes to the dispatcher, and what it waits for there.

use plinth_llvm::{Block, Value};

use super::dispatcher::{Dispatcher, Loops};
use crate::intrinsic::Masked;
use plinth_llvm::expression::Variable;

/// How many iterations a loop makes for each time that it gives way, if no one waits for it to.
const SPINS_PER_TURN: i64 = 8;

pub(super) struct Point<'m> {
    pub place: Place<'m>,
    pub wait: Wait,
}

#[derive(Clone, Copy)]
pub(super) enum Place<'m> {
    /// Before all that a block holds when it is cut.
    Start(Block<'m>),
    Before(Value<'m>),
    /// Between a latch's branch and the header.
    BackEdge {
        branch: Value<'m>,
        header: Block<'m>,
    },
    /// The same, in only some of the iterations since the branch `entry`.
    SomeBackEdges {
        entry: Value<'m>,
        branch: Value<'m>,
        header: Block<'m>,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Wait {
    /// Only for the others to have run. It has the bit of its loop.
    Spin(Loops),
    /// For the threads that are behind.
    Join(Join),
    /// For the whole warp.
    Barrier,
    /// For the lanes that the call names.
    Masked(Masked),
}

#[derive(Clone, Copy)]
pub(super) struct Join {
    /// The spin loops whose threads are on their way here.
    pub loops: Loops,
    /// The loops that a thread can still release from here, and those of them whose lock it may hold.
    /// One that was let past such a loop goes on without its threads, and a holder without any.
    pub releasing: Loops,
    pub holding: Loops,
    /// The loops that it may have passed although it has not left them.
    pub trying: Loops,
    pub patience: Patience,
}

/// How long threads wait for those that spin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Patience {
    /// They write nothing that could end a wait.
    Endless,
    /// At most they signal to a third party, or they need the others first.
    Long,
    /// It depends on the loop.
    ByRelease,
}

impl Join {
    /// Whether threads that have passed `earlier` together have no more to wait for here.
    pub fn follows_from(self, earlier: Self) -> bool {
        earlier.releasing & !self.releasing == 0 && earlier.holding & !self.holding == 0
    }
}

/// A point, once it is in the code. For now the one block leads straight to the other.
pub(super) struct Cut<'m> {
    pub leave: Block<'m>,
    pub resume: Block<'m>,
}

impl<'m> Point<'m> {
    pub fn cut(&self, dispatcher: &Dispatcher<'m>, number: i64) -> Cut<'m> {
        let b = dispatcher.b;
        let at = match self.place {
            Place::Start(block) => block.instructions()[block.phis().len()],
            Place::Before(instruction) => instruction,
            Place::BackEdge { branch, header } => b.split_edge(branch, header),
            Place::SomeBackEdges { entry, branch, header } => {
                let spins = Variable::new(b.before(entry), 32, "spins");
                spins.set_to(0);
                let rest = b.split_before(b.split_edge(branch, header));
                spins.set(spins.get() + 1);
                let turn = b.new_block("turn");
                b.cond_br((spins.get() % SPINS_PER_TURN).equals(0).value, turn, rest);
                b.at_end(turn).br(rest)
            }
        };
        let resume = b.split_before(at);
        dispatcher.enqueue(number, self.wait, at);
        let leave = b.block();
        b.br(resume);
        b.before(at);
        dispatcher.dequeue(self.wait);
        Cut { leave, resume }
    }
}
