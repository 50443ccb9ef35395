//! Keeps a pair of 16-bit numbers in one register across a loop.
//!
//! A structure of two is split into its fields wherever it is built from them. LLVM joins the halves
//! again in straight code, but leaves two phis, which each iteration would have to pack and unpack.

use plinth_llvm::expression::Expr;
use plinth_llvm::{Module, Opcode, Value};

use crate::Error;

/// Each round joins the phis of one more enclosing loop or branch.
const MAX_ROUNDS: usize = 4;

pub(super) fn join_phis(module: &mut Module) -> Result<(), Error> {
    for _ in 0..MAX_ROUNDS {
        if !join_once(module) {
            break;
        }
        module.run_passes("function(instcombine<no-verify-fixpoint>,adce,early-cse)", None)?;
    }
    Ok(())
}

fn join_once(module: &Module) -> bool {
    let (builder, mut changed) = (module.builder(), false);
    for pair in module.functions().flat_map(Value::instructions) {
        let Some([low, high]) = halves_of(module, pair) else { continue };
        let whole = builder.before(low).phi(pair.ty());
        let mut packed = Vec::new();
        for (first, block) in low.incoming() {
            let second = high
                .incoming()
                .into_iter()
                .find(|it| it.1 == block)
                .expect("they are in one block")
                .0;
            let known = packed.iter().find(|&&(_, it)| it == block).map(|&(value, _)| value);
            let value = known.unwrap_or_else(|| {
                builder.before(block.terminator().expect("a predecessor has a terminator"));
                let [first, second] =
                    [first, second].map(|it| Expr::new(&builder, it).resize(32, false));
                (second << 16 | first).value
            });
            packed.push((value, block));
            whole.add_incoming(value, block);
        }
        pair.replace_with(whole);
        changed = true;
    }
    changed
}

/// The two phis of one block that `pair` packs, the low half first.
fn halves_of<'m>(module: &'m Module, pair: Value<'m>) -> Option<[Value<'m>; 2]> {
    if !pair.is(Opcode::Or) || pair.ty() != module.int(32) || !pair.is_used() {
        return None;
    }
    let phi_in = |it: Value<'m>| {
        it.is(Opcode::ZExt)
            .then(|| it.operand(0))
            .filter(|it| it.is(Opcode::Phi) && it.ty() == module.int(16))
    };
    let shifted = |it: Value<'m>| {
        (it.is(Opcode::Shl) && it.operand(1).as_u64() == Some(16)).then(|| it.operand(0))
    };
    let in_order =
        |low, high| Some([phi_in(pair.operand(low))?, phi_in(shifted(pair.operand(high))?)?]);
    in_order(0, 1).or_else(|| in_order(1, 0)).filter(|[low, high]| low.parent() == high.parent())
}
