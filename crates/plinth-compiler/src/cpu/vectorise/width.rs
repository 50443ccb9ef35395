//! The cost model that chooses how many work-items a vector holds.
//!
//! For code that streams, one cache line of the kernel's most common element type is enough. A loop
//! that is bound by the latency of a recurrence needs several registers of independent work, as
//! long as its values still fit in the register file.

use plinth_llvm::{Opcode, Value};
use rustc_hash::FxHashMap;

use super::layout::register_file;
use super::{Isa, grid_stride};
use crate::analysis::{Shape, Uniformity, moved_type};
use crate::intrinsic::Intrinsic;

const LINE_BITS: usize = 512;
const WIDEST: usize = 64;

/// The width limit for divergent loops, in which finished lanes idle until the last one exits.
const WIDEST_DIVERGENT: usize = 32;

/// Vector operations that start in each cycle.
const ISSUE_WIDTH: u32 = 2;

/// An instruction's latency in cycles, and its cost in vector operations.
fn cost(instruction: Value<'_>) -> (u32, u32) {
    use Opcode::*;
    match instruction.opcode() {
        Some(Phi | Freeze | BitCast | ExtractElement | InsertElement | ShuffleVector | Gep) => {
            (0, 0)
        }
        Some(FAdd | FSub | FMul | FCmp | SiToFp | UiToFp | FpToSi | FpToUi) => (4, 1),
        Some(Mul | Load) => (7, 1),
        Some(FDiv | UDiv | SDiv | URem | SRem) => (16, 12),
        Some(Call) if Intrinsic::called_by(instruction).is_some() => (60, 24),
        Some(Call) if instruction.ty().scalar().is_float() => (4, 1),
        _ => (2, 1),
    }
}

pub fn operations(instruction: Value<'_>) -> usize {
    cost(instruction).1 as usize
}

/// An innermost loop, or the whole kernel if it has no loop.
struct Body<'a, 'm> {
    analysis: &'a Uniformity<'m>,
    /// Its instructions that work on vectors, in order.
    instructions: Vec<Value<'m>>,
    header: Option<usize>,
}

impl<'a, 'm> Body<'a, 'm> {
    fn new(
        analysis: &'a Uniformity<'m>,
        nodes: std::ops::Range<usize>,
        header: Option<usize>,
    ) -> Self {
        let varies = |value| analysis.shape(value) == Shape::Varying;
        let all = nodes.flat_map(|node| analysis.cfg.blocks[node].instructions());
        Self { analysis, instructions: all.filter(|&i| varies(i)).collect(), header }
    }

    /// The innermost loop without barriers that is estimated to take the most time.
    fn hottest(analysis: &'a Uniformity<'m>) -> Self {
        let cfg = &analysis.cfg;
        let innermost = (0..cfg.exit()).filter_map(|header| {
            let nodes = header..cfg.latch(header)? + 1;
            let plain = |node: usize| {
                cfg.header[node] == Some(header)
                    && !cfg.blocks[node].instructions().into_iter().any(Intrinsic::is_barrier)
            };
            nodes.clone().all(plain).then(|| Self::new(analysis, nodes, Some(header)))
        });
        let depth = |body: &Self| body.header.map_or(0, |header| cfg.depth(header));
        let hottest =
            innermost.max_by_key(|body| u64::from(body.operations()) << (3 * depth(body)).min(30));
        hottest
            .filter(|body| body.operations() > 0)
            .unwrap_or_else(|| Self::new(analysis, 0..cfg.exit(), None))
    }

    fn operations(&self) -> u32 {
        self.instructions.iter().map(|&instruction| cost(instruction).1).sum()
    }

    /// The most common element width, 32 or 64 bits.
    fn element_bits(&self) -> usize {
        let data = self
            .instructions
            .iter()
            .filter(|i| !i.ty().is_pointer() && !i.opcode().is_some_and(Opcode::is_cast));
        let bits = data.map(|&i| moved_type(i).bits()).filter(|&bits| bits > 1);
        let (long, all) =
            bits.fold((0, 0), |(long, all), bits| (long + usize::from(bits == 64), all + 1));
        if 2 * long > all { 64 } else { 32 }
    }

    /// The latency of the loop's critical recurrence, in cycles for one iteration.
    fn recurrence(&self, latency: impl Fn(Value<'m>) -> u32) -> u32 {
        let header = self.header.map(|header| self.analysis.cfg.blocks[header]);
        let mut ready = FxHashMap::default();
        let mut iterate = || {
            let before = ready.clone();
            for &instruction in &self.instructions {
                let times = if instruction.is(Opcode::Phi) && instruction.parent() == header {
                    &before
                } else {
                    &ready
                };
                let inputs =
                    instruction.operands().filter_map(|operand| times.get(&operand).copied());
                ready.insert(instruction, inputs.max().unwrap_or(0) + latency(instruction));
            }
            ready.values().copied().max().unwrap_or(0)
        };
        // The first iterations also include chains that are not loop-carried, so compare two later
        // ones.
        let [_, second, _, fourth] = [(); 4].map(|()| iterate());
        (fourth - second).div_ceil(2)
    }

    /// An estimate of register pressure: the most vectors that are live at once.
    fn pressure(&self) -> usize {
        let end = self.instructions.len();
        let mut lives: FxHashMap<_, _> =
            self.instructions.iter().enumerate().map(|(at, &i)| (i, (at, at))).collect();
        for (at, instruction) in self.instructions.iter().enumerate() {
            for operand in
                instruction.operands().filter(|&o| self.analysis.shape(o) == Shape::Varying)
            {
                // A value that is live-in or loop-carried is live to the end of the body.
                let life = lives.entry(operand).or_insert((0, end));
                life.1 = if life.0 > at { end } else { life.1.max(at) };
            }
        }
        let mut changes = vec![0isize; end + 1];
        for (value, (from, to)) in
            lives.into_iter().filter(|(value, _)| value.ty().bits() > 1 && !value.ty().is_pointer())
        {
            changes[from] += value.ty().count() as isize;
            changes[to] -= value.ty().count() as isize;
        }
        changes
            .into_iter()
            .scan(0, |live, change| Some(*live + change).inspect(|&now| *live = now))
            .max()
            .unwrap_or(0) as usize
    }

    /// Whether the loop consists mostly of independent gathers, as over a row of a sparse matrix.
    /// Scalar code does those as fast, and leaves no lane idle.
    fn only_gathers(&self) -> bool {
        let scattered = |access: &&Value<'m>| {
            access.address().is_some_and(|a| self.analysis.shape(a) == Shape::Varying)
        };
        let gathers = self.instructions.iter().filter(scattered).count() as u32;
        let casts =
            self.instructions.iter().filter(|i| i.opcode().is_some_and(Opcode::is_cast)).count()
                as u32;
        3 * gathers + casts >= self.operations()
            && self.recurrence(|i| i.is(Opcode::Load).into()) == 0
    }

    /// Whether it mostly moves the fields of long records of an odd size, which take more shuffles than
    /// scalar code takes instructions.
    fn only_moves_records(&self) -> bool {
        let is_awkward = |access: &Value<'m>| {
            let stride = access.address().and_then(|it| self.analysis.shape(it).affine()?.stride);
            stride.is_some_and(|it| (20..=64).contains(&it) && it.count_ones() > 1)
        };
        let all = self.analysis.cfg.blocks.iter().flat_map(|block| block.instructions());
        let accesses = Vec::from_iter(
            all.filter(|it| it.address().is_some() && !it.has_metadata("invariant.load")),
        );
        accesses.iter().all(is_awkward)
            && accesses.iter().any(|it| it.is(Opcode::Store))
            && 3 * accesses.iter().map(|&it| moved_type(it).count() as u32).sum::<u32>()
                >= self.operations()
    }

    /// Whether any access is interleaved or scattered. The cost of those grows faster than the
    /// width.
    fn shuffles(&self) -> bool {
        let shuffled = |access: &Value<'m>| {
            let shape = access.address().map(|address| self.analysis.shape(address));
            let size = i64::from(moved_type(*access).bits() / 8);
            shape.is_some_and(|shape| {
                shape
                    .affine()
                    .is_none_or(|affine| affine.stride.is_none_or(|stride| stride.abs() > size))
            })
        };
        self.instructions.iter().any(shuffled)
    }
}

pub fn preferred(analysis: &Uniformity<'_>, isa: Isa) -> usize {
    let (cfg, divergence) = (&analysis.cfg, &analysis.divergence);
    let body = Body::hottest(analysis);
    let (register_bits, registers) = register_file(isa);
    let (bits, operations) = (body.element_bits(), body.operations().max(1));
    let per_line = (LINE_BITS / register_bits).min(2);
    let wanted = match body.header {
        Some(header) => {
            let bound = (body.recurrence(|i| cost(i).0) * ISSUE_WIDTH)
                .div_ceil(operations)
                .next_power_of_two() as usize;
            let grid_stride = grid_stride::find(analysis)
                .get(&header)
                .is_some_and(|stride_loop| !stride_loop.long_strides.is_empty());

            let diverges = divergence.loop_diverges(cfg, header);
            if diverges && !grid_stride && body.only_gathers() {
                return 1;
            }
            let least = if grid_stride || diverges { 2 } else { bits / 16 };
            let most = match () {
                _ if grid_stride => 2,
                _ if diverges => (WIDEST_DIVERGENT * bits / register_bits).min(4),
                _ => 8,
            };
            if body.shuffles() && bound < 2 { 1 } else { bound.clamp(least, most) }
        }
        None if body.only_moves_records() => return 1,
        // The processor cannot overlap a long computation with the next vector's, so give it two
        // registers of work.
        None if operations >= 32 && !body.shuffles() => 2,
        None => 1,
    };
    let fitting = (registers / body.pressure().max(1)).max(1);
    // Use at least a cache line even if that spills, unless shuffles need the registers too.
    let count = wanted.max(per_line).min(1 << fitting.ilog2()).max(if body.shuffles() {
        1
    } else {
        per_line
    });
    (count * register_bits / bits).clamp(4, WIDEST)
}
