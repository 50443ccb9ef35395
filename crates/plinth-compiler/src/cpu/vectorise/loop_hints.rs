//! Suits the hints that ask for loops to be unrolled to a CPU.
//!
//! A vector instruction may be four machine instructions, and a few thousand of those overflow the
//! processor's cache of decoded ones. So a `#pragma unroll` that would make long code is dropped, unless
//! it frees a private array. The short steps of a tree are unrolled without one, so that
//! [`idle`](super::idle) can tell which vectors take part in each.

use plinth_llvm::{Module, Opcode, Value};
use rustc_hash::FxHashSet;

use super::Error;
use crate::analysis::{Cfg, root_of};
use crate::intrinsic::{Intrinsic, KERNEL};
use crate::passes::unrolling::iterations;

/// The most instructions that a hint may unroll a loop to.
const LONGEST: u64 = 600;

/// The most instructions in one step of a tree.
const LONGEST_STEP: u64 = 64;

/// The most elements in a tree: two for each work-item of the largest group.
const WIDEST_TREE: u64 = 2048;

fn asks(branch: Value<'_>) -> bool {
    let hints = branch.loop_hints();
    let mut kinds = hints.iter().filter_map(|(hint, _)| hint.strip_prefix("llvm.loop.unroll."));
    kinds.any(|kind| ["enable", "full", "count"].contains(&kind))
}

/// Whether [`run`] could have anything to do. This needs no canonical form.
pub fn may_apply(kernel: Value<'_>) -> bool {
    let has = |test: fn(Value<'_>) -> bool| kernel.instructions().into_iter().any(test);
    has(asks) || has(Intrinsic::is_barrier) && has(is_scaled_counter)
}

/// Whether it is a phi that is multiplied or divided on its way round a loop.
fn is_scaled_counter<'m>(phi: Value<'m>) -> bool {
    use Opcode::*;
    let is_next = |it: Value<'m>| {
        matches!(it.opcode(), Some(Mul | Shl | LShr | AShr | UDiv | SDiv)) && it.operand(0) == phi
    };
    phi.is(Phi) && phi.operands().any(is_next)
}

pub fn run(module: &Module) -> Result<(), Error> {
    let cfg = Cfg::new(module.function(KERNEL).ok_or(Error::NoKernel)?)?;
    let mut sizes = Vec::from_iter(cfg.blocks.iter().map(|it| it.instructions().len() as u64));
    for header in (0..cfg.exit()).rev() {
        let Some(latch) = cfg.latch(header) else { continue };
        let Some(branch) = cfg.blocks[latch].terminator() else { continue };
        let body =
            Vec::from_iter(cfg.blocks[header..=latch].iter().flat_map(|it| it.instructions()));
        let (size, count) = (sizes[header..=latch].iter().sum::<u64>(), iterations(&cfg, header));
        let counters = cfg.blocks[header].phis();
        let is_step = size <= LONGEST_STEP
            && (header..=latch).all(|node| cfg.header[node] == Some(header))
            && body.iter().any(|&it| Intrinsic::is_barrier(it))
            && ends_a_step(branch);
        if is_step {
            branch.set_loop_hint("llvm.loop.unroll.full");
        }
        let Some(count) = count else { continue };
        let unrolled = size.saturating_mul(count);
        if asks(branch) && unrolled > LONGEST && !frees_an_array(&body, &counters) {
            branch.remove_metadata("llvm.loop");
        } else if asks(branch) || unrolled <= LONGEST {
            sizes[header..=latch].iter_mut().for_each(|size| *size = size.saturating_mul(count));
        }
    }
    Ok(())
}

/// Whether a branch tests a counter that is doubled or halved between two constants, as a tree's is.
fn ends_a_step<'m>(branch: Value<'m>) -> bool {
    use Opcode::*;
    let is_small = |it: Value<'m>| it.as_u64().is_some_and(|it| it <= WIDEST_TREE);
    let Some(test) = branch.condition().filter(|it| it.is(ICmp) && is_small(it.operand(1))) else {
        return false;
    };
    let is_shift = |it: Value<'m>| {
        matches!(it.opcode(), Some(Shl | LShr | AShr | UDiv | SDiv)) && it.operand(1).is_constant()
    };
    let phi = if is_shift(test.operand(0)) { test.operand(0).operand(0) } else { test.operand(0) };
    phi.is(Phi)
        && phi.operands().any(is_small)
        && phi.operands().any(|it| is_shift(it) && it.operand(0) == phi)
}

/// Whether the counters index a private array, in a loop with no branch on data. Across such branches
/// the elements would not stay in registers anyway.
fn frees_an_array<'m>(body: &[Value<'m>], counters: &[Value<'m>]) -> bool {
    let inside = FxHashSet::from_iter(body.iter().copied());
    let sources = |roots: &mut dyn Iterator<Item = Value<'m>>| {
        let (mut work, mut seen) = (Vec::from_iter(roots), FxHashSet::default());
        while let Some(value) = work.pop() {
            if inside.contains(&value) && seen.insert(value) && value.address().is_none() {
                work.extend(value.operands());
            }
        }
        seen
    };
    let addresses = body.iter().filter_map(|it| it.address());
    let indices = sources(&mut addresses.filter(|&it| root_of(it).is(Opcode::Alloca)));
    let tests = sources(&mut body.iter().filter_map(|it| it.condition()));
    counters.iter().any(|it| indices.contains(it)) && !tests.iter().any(|it| it.is(Opcode::Load))
}
