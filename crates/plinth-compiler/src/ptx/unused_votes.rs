//! Gives a use to each vote, match and reduction among part of a warp that has none.
//!
//! The parts of a warp take turns at such an instruction. If its result is unused, NVIDIA's assembler
//! (CUDA 13.0) leaves out the code that joins them again, and they go through barriers apart. The
//! instruction must stay, since threads on another branch may wait for it.

use plinth_llvm::expression::Expr;
use plinth_llvm::{Module, Value};

use super::{nvvm, register};

/// The instructions, and which operand is the mask.
const MASKS: [(&str, usize); 3] =
    [("llvm.nvvm.vote.", 0), ("llvm.nvvm.match.", 0), ("llvm.nvvm.redux.", 1)];

pub(super) fn keep(module: &Module) {
    let is_partial = |call: Value<'_>| {
        MASKS
            .iter()
            .any(|&(name, mask)| call.calls(name) && call.operand(mask).as_i64() != Some(-1))
    };
    let instructions = module.functions().flat_map(Value::instructions);
    let b = &module.builder();
    for call in Vec::from_iter(instructions.filter(|&it| is_partial(it) && !it.is_used())) {
        let rest = b.split_before(call.next().expect("a call does not end a block"));
        // A GPU has some multiprocessors, but the assembler does not know that.
        let result = Expr::new(b, call).resize(32, false);
        register(b, "nsmid").equals(0).then(|| _ = nvvm(b, "nanosleep", &[result.value]));
        b.br(rest);
    }
}
