//! Avoids a signed minimum of an unsigned maximum.
//!
//! NVIDIA's assembler (CUDA 13.0) takes such a pair with constants for a clamp, whose result cannot be
//! negative, and drops the masks that follow.

use plinth_llvm::expression::Expr;
use plinth_llvm::{Module, Value};

pub(super) fn make_unsigned(module: &Module) {
    let is_mixed = |it: &Value<'_>| {
        it.calls("llvm.smin")
            && it.ty().scalar().bits() <= 64
            && it.operands().any(|it| it.calls("llvm.umax"))
    };
    let b = &module.builder();
    for call in Vec::from_iter(module.functions().flat_map(Value::instructions).filter(is_mixed)) {
        let sign = i64::MIN >> (64 - call.ty().scalar().bits());
        let [x, y] = [0, 1].map(|it| Expr::new(b.before(call), call.operand(it)) ^ sign);
        module.replace(call, (x.call("llvm.umin", &[y]) ^ sign).value);
    }
}
