//! The places where lanes may be suspended, and the test that each makes.
//!
//! The test is the same in all active lanes, so lanes that were together stay so.

use plinth_llvm::{Block, Value};

use super::ranges::Range;
use super::scheduler::{Scheduler, Wait, any};
use super::spinning;
use crate::analysis::{Cfg, SpinLoop, Spins};
use crate::intrinsic::Intrinsic;

/// A suspension point, once it is in the code.
pub struct Point<'m> {
    /// The node that it was made in.
    pub node: usize,
    /// Where they save their values. It is still within their loops, which those then need not leave.
    pub save: Block<'m>,
    /// Where lanes go to be suspended. For now it leads straight to `resume`.
    pub suspend: Block<'m>,
    pub resume: Block<'m>,
}

/// A loop, by the instructions that stay what they are when blocks are split.
#[derive(Clone, Copy)]
struct Cycle<'m> {
    header: Block<'m>,
    /// The latch's branch.
    repeat: Value<'m>,
}

fn branch<'m>(cfg: &Cfg<'m>, node: usize) -> Value<'m> {
    cfg.blocks[node].terminator().expect("a node has a terminator")
}

impl<'m> Cycle<'m> {
    fn of(cfg: &Cfg<'m>, header: usize) -> Self {
        Self { header: cfg.blocks[header], repeat: branch(cfg, cfg.predecessors[header][1]) }
    }
}

enum Site<'a, 'm> {
    Before(Value<'m>, Wait),
    /// The end of an iteration, where lanes wait for each other before they go round again.
    Iteration(Cycle<'m>),
    /// With the branch before which the lanes that want to pass the loop are together.
    Spin(&'a SpinLoop<'m>, Value<'m>),
}

/// The places in a range that are to become points, in the order in which lanes come to them.
pub struct Sites<'a, 'm>(Vec<(usize, Site<'a, 'm>)>);

impl<'a, 'm> Sites<'a, 'm> {
    pub fn find(cfg: &Cfg<'m>, spins: &'a Spins<'_, 'm>, range: &Range) -> Self {
        let mut sites = Vec::new();
        for node in range.clone() {
            let mut has_joined = false;
            for instruction in cfg.blocks[node].instructions() {
                let spin = spins.loops.iter().find(|spin| spin.pause == instruction);
                if let Some(spin) = spin.filter(|spin| range.contains(&spin.header)) {
                    sites.push((
                        node,
                        Site::Spin(spin, branch(cfg, spin.first_poll.max(*range.start()))),
                    ));
                    has_joined = false;
                }
                let wait = match Intrinsic::called_by(instruction) {
                    Some(Intrinsic::Masked(operation)) => Wait::Masked(operation),
                    Some(Intrinsic::Barrier) => Wait::Barrier,
                    _ if !has_joined && spins.rejoins_at(instruction) => Wait::Join,
                    _ => continue,
                };
                has_joined = wait == Wait::Join;
                sites.push((node, Site::Before(instruction, wait)));
            }
            let back = cfg.successors[node].iter().find(|&&to| to <= node && range.contains(&to));
            if let Some(&header) = back.filter(|&&header| spins.rejoins_each_iteration(header)) {
                sites.push((node, Site::Iteration(Cycle::of(cfg, header))));
            }
        }
        Self(sites)
    }

    pub fn waits(&self) -> Vec<Wait> {
        let wait = |site: &Site<'_, '_>| match site {
            Site::Before(_, wait) => *wait,
            Site::Iteration(_) => Wait::Join,
            Site::Spin(..) => Wait::Spin,
        };
        self.0.iter().map(|(_, site)| wait(site)).collect()
    }

    /// Whether some loop polls memory that other groups can write.
    pub fn polls_global(&self) -> bool {
        self.0
            .iter()
            .any(|(_, site)| matches!(site, Site::Spin(spin, _) if !spin.polled.is_local()))
    }

    pub fn insert(self, scheduler: &Scheduler<'m>) -> Vec<Point<'m>> {
        let (b, waits) = (scheduler.b, self.waits());
        let insert = |(number, (node, site)): (usize, (usize, Site<'_, 'm>))| {
            let at = match site {
                Site::Before(instruction, _) => instruction,
                Site::Iteration(cycle) => b.split_edge(cycle.repeat, cycle.header),
                Site::Spin(spin, _) => spin.pause,
            };
            let rest = b.split_before(at);
            let must_wait = match (site, waits[number]) {
                (Site::Spin(spin, arrival), _) => spinning::test(scheduler, number, spin, arrival),
                (_, Wait::Masked(_)) => {
                    let absent = scheduler.absent().resize(32, false);
                    any((absent & absent.with(at.operand(0))).differs(0))
                }
                _ => scheduler.is_split(),
            };
            scheduler.note_split(must_wait);
            let mut save = b.block();
            must_wait.then(|| save = b.block());
            let [resume, suspend] = ["resume", "suspend"].map(|name| b.new_block(name));
            let weights = [1, 64].map(|weight| b.module.i32(weight));
            b.cond_br(must_wait.value, suspend, rest).set_metadata(
                "prof",
                Some("branch_weights"),
                &weights,
            );
            b.at_end(suspend);
            scheduler.enqueue(number, at);
            b.br(resume);
            if let Wait::Masked(_) = waits[number] {
                // The scheduler does the operation, so lanes come back after it.
                let after = b.split_before(at.next().expect("a call does not end a block"));
                b.br(after);
                b.at_end(resume);
                let given = scheduler.result().value;
                b.br(after);
                let result = b.at_start(after).phi(at.ty());
                at.replace_with(result);
                result.add_incoming(at, rest);
                result.add_incoming(given, resume);
            } else {
                b.at_end(resume).br(rest);
            }
            Point { node, save, suspend, resume }
        };
        self.0.into_iter().enumerate().map(insert).collect()
    }
}
