//! Says which spinning threads the others wait for at a point, and for how long.

use super::dispatcher::{Kinds, Loops};
use super::points::{Join, Patience};
use crate::analysis::{Positions, Release, SpinLoop, Spins};

pub(super) struct Waits<'a, 'm> {
    spins: &'a Spins<'a, 'm>,
    /// Each scheduled loop, its bit, and what its threads go on to.
    pub loops: Vec<(&'a SpinLoop<'m>, Loops, Positions)>,
    /// From here a thread may yet make a write that ends some wait.
    signalling: Positions,
}

impl<'a, 'm> Waits<'a, 'm> {
    pub fn new(spins: &'a Spins<'a, 'm>, scheduled: Vec<&'a SpinLoop<'m>>) -> Self {
        let paths = &spins.paths;
        // Past 32, loops share bits.
        let describe = |(spin, index): (&'a SpinLoop<'m>, u32)| {
            let starts =
                paths.exits(spin.header, spin.latch).chain([paths.position(spin.pause) + 1]);
            (spin, Loops::rotate_left(1, index), paths.onward(starts))
        };
        let loops = scheduled.into_iter().zip(0..).map(describe).collect();
        Self { spins, loops, signalling: paths.reach_back(&spins.releases, &paths.full_waits) }
    }

    fn select(&self, wanted: impl Fn(&SpinLoop<'m>) -> bool) -> Loops {
        self.loops.iter().filter(|it| wanted(it.0)).fold(0, |all, it| all | it.1)
    }

    pub fn kinds(&self) -> Kinds {
        Kinds {
            likely: self.select(|it| it.release <= Release::Likely),
            possible: self.select(|it| it.release == Release::Possible),
            handing_over: self.select(|it| it.hands_over && !it.has_leader),
        }
    }

    /// With `needs_all`, what follows would go wrong without the threads that spin.
    pub fn join(&self, position: usize, needs_all: bool) -> Join {
        let (node, awaited) = (self.spins.paths.node(position), self.loops.iter());
        let holding = self.select(|it| it.critical[position]);
        let releasing =
            if needs_all { holding } else { self.select(|it| it.before_release[position]) };
        Join {
            loops: awaited.filter(|it| it.2[position]).fold(0, |all, it| all | it.1),
            releasing,
            holding,
            trying: self.select(|it| (it.first_poll..=it.latch).contains(&node)),
            patience: match releasing {
                0 if self.signalling[position] => Patience::Long,
                0 => Patience::Endless,
                _ => Patience::ByRelease,
            },
        }
    }
}
