//! The loops of the entry: over groups, over regions, and over the vectors that run a region.

use std::mem::offset_of;

use plinth_llvm::{Block, IntPredicate, Value};
use rustc_hash::FxHashMap;

use super::super::idle::busy_extents;
use super::super::layout::{Mapping, TILE_VECTORS};
use super::Entry;
use crate::cpu::abi::Launch;

/// The most rows in a tile of fused groups. They share what they read along a column.
const TILE_ROWS: i64 = 16;

/// A loop that runs at least once. A loop known to run exactly once is not emitted.
struct Loop<'m> {
    counter: Value<'m>,
    end: Value<'m>,
    step: Value<'m>,
}

impl<'m> Entry<'_, 'm> {
    fn open(&self, name: &str, (start, end): (Value<'m>, Value<'m>), step: Value<'m>) -> Loop<'m> {
        if start.is_zero() && end.as_i64().is_some_and(|end| Some(end) <= step.as_i64()) {
            return Loop { counter: start, end, step };
        }
        let (before, head) = (self.b.block(), self.b.new_block(&format!("for.{name}")));
        self.b.br(head);
        let counter = self.b.at_end(head).phi(start.ty()).named(name);
        counter.add_incoming(start, before);
        Loop { counter, end, step }
    }

    /// Closes a nest of loops, which is given outermost first.
    fn close(&self, loops: Vec<Loop<'m>>) {
        for Loop { counter, end, step } in loops.into_iter().rev() {
            let (b, Some(head)) = (&self.b, counter.parent()) else { continue };
            let (next, done) = (b.add(counter, step).set_no_wrap(true, true), b.new_block("done"));
            counter.add_incoming(next, b.block());
            b.cond_br(b.icmp(IntPredicate::Ult, next, end), head, done);
            b.at_end(done);
        }
    }

    fn open_groups(&mut self) -> Loop<'m> {
        let groups = self.open("group", (self.first_group[0], self.end_group), self.module.i64(1));
        self.group = groups.counter;
        groups
    }

    /// Opens the outer loop for a kernel whose axes are interchanged. It renumbers the groups of
    /// the x-y plane so that y varies fastest. The caller's range of groups then maps to one or
    /// more runs along y, and across the launch every group still runs exactly once.
    fn open_interchanged_runs(&mut self) -> Loop<'m> {
        let [across, down] =
            [0, 1].map(|axis| self.dimension(offset_of!(Launch, group_count), axis));
        let sizes = [1, 0, 2].map(|axis| self.dimension(offset_of!(Launch, group_size), axis));
        let (b, long) = (&self.b, self.module.int(64));
        let row = b.mul(self.first_group[1], across);
        let runs =
            self.open("run", (b.add(row, self.group), b.add(row, self.end_group)), long.int(1));
        let (x, y) = (b.udiv(runs.counter, down), b.urem(runs.counter, down));
        let length =
            b.intrinsic("llvm.umin", &[long], &[b.sub(down, y), b.sub(runs.end, runs.counter)]);
        self.extents = [b.mul(length, sizes[0]), sizes[1], sizes[2]];
        (self.group, self.first_group[1]) = (x, y);
        Loop { step: length, ..runs }
    }

    /// Cuts a run of fused groups into tiles of at most [`TILE_VECTORS`].
    fn open_tiles(&mut self) -> Vec<Loop<'m>> {
        let (b, module) = (&self.b, self.module);
        let least = |a: Value<'m>, z| b.intrinsic("llvm.umin", &[a.ty()], &[a, z]);
        let rows = least(self.extents[1], module.i64(TILE_ROWS));
        let columns = b.mul(
            b.udiv(module.i64(TILE_VECTORS as i64), rows),
            module.i64(self.layout.width as i64),
        );
        let mut loops = Vec::new();
        for (axis, name, step) in
            [(2, "tile.z", module.i64(1)), (1, "tile.y", rows), (0, "tile.x", columns)]
        {
            let tiles = self.open(name, self.tile[axis], step);
            self.tile[axis] = (tiles.counter, least(b.add(tiles.counter, step), tiles.end));
            loops.push(tiles);
        }
        loops
    }

    /// Emits `body` inside the loops over vectors. `body` must end with a branch to the block that
    /// it is given.
    fn for_each_vector(&mut self, body: impl FnOnce(&mut Self, Block<'m>)) {
        let (module, long) = (self.module, self.module.int(64));
        let counter = self.counter;
        self.b.store(long.zero(), counter);
        let mut loops = Vec::new();
        for (axis, name, step) in [(2, "z", 1), (1, "y", 1), (0, "x", self.layout.width as i64)] {
            if axis == 0 && self.layout.interleaves_groups() {
                let row_start = self.b.load(long, counter);
                loops.push(self.open_groups());
                self.b.store(row_start, counter);
            }
            let inner = self.open(name, self.tile[axis], module.i64(step));
            self.offsets[axis] = inner.counter;
            loops.push(inner);
        }
        self.number = self.b.load(long, counter);
        let next = self.b.new_block("next");
        body(self, next);
        next.move_after(self.b.block());
        let b = self.b.at_end(next);
        b.store(b.add(self.number, long.int(1)).set_no_wrap(true, true), counter);
        self.close(loops);
    }

    /// The address of the current vector's element in a per-vector array.
    pub(super) fn for_this_vector(&self, array: Value<'m>) -> Value<'m> {
        self.b.gep(array.allocated_type().element(0), array, &[self.number], true)
    }

    /// Emits the body of the entry.
    pub(super) fn groups(&mut self) {
        let interchanged = self.layout.interchanged.then(|| self.open_interchanged_runs());
        self.tile = self.extents.map(|extent| (self.module.i64(0), extent));
        let loops = match self.layout.mapping {
            Mapping::Fused if self.layout.yields => self.open_tiles(),
            Mapping::Fused => Vec::new(),
            _ if self.layout.interleaves_groups() => Vec::new(),
            _ => vec![self.open_groups()],
        };
        let places =
            self.b.variable(self.module.int(32).array(self.layout.live_vectors())).named("places");
        if self.plan.in_step {
            self.regions_in_step(places);
        } else {
            self.regions_out_of_step(places);
        }
        self.close(interchanged.into_iter().chain(loops).collect());
        let mut instructions = self.plan.cfg.blocks.iter().flat_map(|block| block.instructions());
        if instructions.any(|instruction| instruction.has_metadata("nontemporal")) {
            self.b.intrinsic("llvm.x86.sse.sfence", &[], &[]);
        }
        self.b.ret(None);
    }

    /// The schedule for when all vectors reach the same barriers. Each region that follows a
    /// barrier gets its own loop over vectors.
    fn regions_in_step(&mut self, places: Value<'m>) {
        let (plan, int, function) = (self.plan, self.module.int(32), self.b.block().function());
        let regions = (0..plan.finished()).filter(|&region| !plan.regions[region].follows_yield);
        let starts: FxHashMap<_, _> = regions
            .clone()
            .chain([plan.finished()])
            .map(|region| (region, function.append_block("region")))
            .collect();
        let next = self.b.variable(int).named("next");
        self.b.br(starts[&0]);
        for region in regions {
            starts[&region].move_after(self.b.block());
            self.b.at_end(starts[&region]);
            let (shared, (yields, mut targets)) =
                (self.load_shared(region), plan.successors(region));
            let note = |this: &Self, following: usize| {
                if targets.contains(&following) {
                    this.b.store(int.int(following as i64), next);
                }
            };
            let whole = self.tile;
            if let Some(busy) =
                busy_extents(plan, region, self.layout).filter(|_| yields.is_empty())
            {
                self.tile = busy.map(|end| (self.module.i64(0), self.module.i64(end as i64)));
            }
            self.for_each_vector(|this, done| {
                this.regions(&[(region, this.b.block())], &shared, &|this, following| {
                    note(this, following);
                    if !yields.is_empty() {
                        this.b.store(int.int(following as i64), this.for_this_vector(places));
                    }
                    this.b.br(done);
                });
            });
            self.tile = whole;
            if !yields.is_empty() {
                self.round_robin(&yields, places, &note);
            }
            let last = targets.pop().unwrap_or(plan.finished());
            let choice = self.b.switch(self.b.load(int, next), starts[&last]);
            targets
                .iter()
                .for_each(|target| choice.add_case(int.int(*target as i64), starts[target]));
        }
        starts[&plan.finished()].move_after(self.b.block());
        self.b.at_end(starts[&plan.finished()]);
    }

    /// The schedule for when vectors may stop at different barriers or return early. Each resumes
    /// at the region that it recorded.
    fn regions_out_of_step(&mut self, places: Value<'m>) {
        let bytes = self.module.i64(self.module.size_of(places.allocated_type()) as i64);
        self.b.memset(places, self.module.int(8).zero(), bytes, 4);
        self.round_robin(&Vec::from_iter(0..self.plan.finished()), places, &|_, _| ());
    }

    /// Emits a round-robin loop that resumes each vector whose next region is one of `regions`,
    /// until none is left. No vector passes a barrier while another has only yielded. `note` is
    /// called with each region that a vector reaches.
    fn round_robin(&mut self, regions: &[usize], places: Value<'m>, note: &dyn Fn(&Self, usize)) {
        let (module, int, plan) = (self.module, self.module.int(32), self.plan);
        let follows_yield =
            |region: usize| plan.regions.get(region).is_some_and(|it| it.follows_yield);
        let mixes = regions.iter().any(|&it| follows_yield(it))
            && !regions.iter().all(|&it| follows_yield(it));
        let [again, yielded] =
            ["again", "yielded"].map(|name| self.b.variable(module.int(1)).named(name));
        let round = self.b.new_block("round");
        self.b.store(module.bool(false), yielded);
        self.b.br(round);
        let holds_barriers = self.b.at_end(round).load(module.int(1), yielded);
        for flag in [again, yielded] {
            self.b.store(module.bool(false), flag);
        }
        self.for_each_vector(|this, done| {
            let place = this.for_this_vector(places);
            let choice = this.b.switch(this.b.load(int, place), done);
            // Each spin loop starts a region, and those regions overlap heavily. They share one
            // copy of their code to keep it small.
            let together = if this.layout.has_spins { regions.len() } else { 1 };
            for some in regions.chunks(together) {
                let start = |&region: &usize| {
                    let start = this.b.new_block("region");
                    choice.add_case(int.int(region as i64), start);
                    this.b.at_end(start);
                    if mixes && !follows_yield(region) {
                        let [pass, held] = ["pass", "held"].map(|name| this.b.new_block(name));
                        this.b.cond_br(holds_barriers, held, pass);
                        this.b.at_end(held).store(module.bool(true), again);
                        this.b.br(done);
                        this.b.at_end(pass);
                    }
                    (region, this.b.block())
                };
                let starts: Vec<_> = some.iter().map(start).collect();
                this.regions(&starts, &FxHashMap::default(), &|this, following| {
                    note(this, following);
                    if mixes && follows_yield(following) {
                        this.b.store(module.bool(true), yielded);
                    }
                    if regions.contains(&following) {
                        this.b.store(module.bool(true), again);
                    }
                    this.b.store(int.int(following as i64), place);
                    this.b.br(done);
                });
            }
        });
        let done = self.b.new_block("rounds.done");
        self.b.cond_br(self.b.load(module.int(1), again), round, done);
        self.b.at_end(done);
    }
}
