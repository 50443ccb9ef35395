//! Marks the loops that index a private array for full unrolling, so that the array can live in
//! registers.
//!
//! LLVM judges each loop by its own size, and does not unroll one with a long body. GPU compilers
//! do, and kernels rely on it: `float sum[4]` with `for (i = 0; i < 4; i++)` around each statement
//! is how they keep four values in flight.

use std::collections::{BTreeMap, BTreeSet};

use plinth_llvm::{Module, Opcode, Value};
use rustc_hash::FxHashSet;

use crate::analysis::{Cfg, elements, root_of};
use crate::intrinsic::Intrinsic;

/// A back end's limits on unrolling.
#[derive(Clone, Copy)]
pub struct Budget {
    pub array_bytes: u64,
    /// The instructions that the kernel may gain.
    pub growth: u64,
    /// The size, in instructions, to count for an access to non-private memory.
    pub access_size: u64,
}

/// The size, in instructions, to count for an intrinsic such as a maths function.
const CALL_SIZE: u64 = 20;

/// Marks the loops for LLVM's unroller, and returns whether there were any.
pub fn mark<'m>(module: &'m Module, kernel: Value<'m>, budget: Budget) -> bool {
    let Ok(cfg) = Cfg::new(kernel) else { return false };
    let counts: BTreeMap<_, _> =
        (0..cfg.exit()).filter_map(|header| Some((header, iterations(&cfg, header)?))).collect();
    let size = |instruction: Value<'m>| match instruction.address() {
        Some(address) if !root_of(address).is(Opcode::Alloca) => budget.access_size,
        _ if Intrinsic::called_by(instruction).is_some() => CALL_SIZE,
        _ => 1,
    };
    let sizes: Vec<u64> =
        cfg.blocks.iter().map(|block| block.instructions().into_iter().map(size).sum()).collect();
    let growth = |unrolled: &BTreeSet<usize>| {
        let mut copies = vec![1_u64; sizes.len()];
        for header in unrolled {
            let body = &mut copies[*header..=cfg.latch(*header).unwrap_or(*header)];
            body.iter_mut().for_each(|count| *count = count.saturating_mul(counts[header]));
        }
        let added = copies.iter().zip(&sizes).map(|(count, size)| size.saturating_mul(count - 1));
        added.fold(0, u64::saturating_add)
    };

    let mut chosen = BTreeSet::new();
    for array in cfg.blocks[0].instructions().into_iter().filter(|it| it.is(Opcode::Alloca)) {
        let is_small = module.size_of(array.allocated_type()) <= budget.array_bytes;
        let Some(accesses) = is_small.then(|| elements(module, array)).flatten() else { continue };
        let indices = accesses.iter().flat_map(|access| &access.terms).map(|term| term.0);
        let Some(loops) = deciding_loops(&cfg, &counts, indices.collect()) else { continue };
        let more = &chosen | &loops;
        if growth(&more) <= budget.growth {
            chosen = more;
        }
    }
    for latch in chosen.iter().filter_map(|&header| cfg.blocks[cfg.latch(header)?].terminator()) {
        latch.set_loop_hint("llvm.loop.unroll.full");
    }
    !chosen.is_empty()
}

/// A bound on the iterations of a loop that counts from one constant to another.
pub fn iterations(cfg: &Cfg<'_>, header: usize) -> Option<u64> {
    let latch = cfg.latch(header)?;
    let leaves = |&node: &usize| cfg.successors[node].iter().any(|&to| to > latch);
    let tests = [header, latch].into_iter().filter(leaves);
    let tests = tests.filter_map(|node| cfg.blocks[node].terminator()?.condition());
    let bounds = tests.filter(|test| test.is(Opcode::ICmp)).filter_map(|test| {
        let (counter, end) = (test.operand(0), test.operand(1).as_i64()?);
        let phi = if counter.is(Opcode::Add) { counter.operand(0) } else { counter };
        let incoming = (phi.is(Opcode::Phi) && phi.parent() == Some(cfg.blocks[header]))
            .then(|| phi.incoming())?;
        let start = incoming.iter().find_map(|(value, _)| value.as_i64())?;
        let (next, _) =
            incoming.iter().find(|(it, _)| it.is(Opcode::Add) && it.operand(0) == phi)?;
        let steps = end.abs_diff(start).checked_div(next.operand(1).as_i64()?.unsigned_abs())?;
        Some(steps.saturating_add((counter == phi).into()).max(1))
    });
    bounds.min()
}

/// The counted loops that must be unrolled to make all of `values` constant, or `None` if unrolling
/// cannot do that.
fn deciding_loops<'m>(
    cfg: &Cfg<'m>,
    counts: &BTreeMap<usize, u64>,
    mut values: Vec<Value<'m>>,
) -> Option<BTreeSet<usize>> {
    let (mut loops, mut seen) = (BTreeSet::new(), FxHashSet::default());
    while let Some(value) = values.pop() {
        if value.is_constant() || !seen.insert(value) {
            continue;
        }
        match value.opcode()? {
            Opcode::Phi => {
                let node = cfg.node(value.parent()?)?;
                if cfg.latch(node).is_some() {
                    loops.insert(*counts.get_key_value(&node)?.0);
                } else {
                    // For a phi at a join, the conditions of the branches before it must become
                    // constant too.
                    let before = &cfg.blocks[cfg.parent[node]..node];
                    values.extend(before.iter().filter_map(|it| it.terminator()?.condition()));
                }
            }
            Opcode::Call | Opcode::Load | Opcode::AtomicRmw | Opcode::CmpXchg => return None,
            _ => {}
        }
        values.extend(value.operands());
    }
    Some(loops)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::filetest::{function_text, run};
    use crate::intrinsic::KERNEL;

    #[test]
    fn only_loops_that_would_free_an_array_are_marked() {
        run("passes/unrolling", |input| {
            let module = input.module();
            let budget = Budget { array_bytes: 64, growth: 100, access_size: 1 };
            mark(&module, module.function(KERNEL).unwrap(), budget);
            function_text(&module, KERNEL)
        });
    }
}
