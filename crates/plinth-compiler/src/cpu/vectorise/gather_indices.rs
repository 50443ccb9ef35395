//! Gives gathers and scatters their 32-bit indices back.
//!
//! `instcombine` extends an index to 64 bits before its last `select`, as after a saturating conversion.
//! `licm` may move the whole address out of a loop. The back end then uses twice the instructions.

use plinth_llvm::{Builder, Module, Opcode, Value};

pub fn narrow(module: &Module) {
    let b = module.builder();
    for call in module.functions().flat_map(Value::instructions) {
        let place = usize::from(call.calls("llvm.masked.scatter."));
        if place == 0 && !call.calls("llvm.masked.gather.") {
            continue;
        }
        let address = call.operand(place);
        if !address.is(Opcode::Gep) || address.operand_count() != 2 {
            continue;
        }
        let (base, index) = (address.operand(0), address.operand(1));
        if let Some(words) = in_words(b.before(call), index, 0) {
            call.set_operand(
                place,
                b.copy_with(address, [base, b.resize(words, index.ty(), true)]),
            );
        }
    }
}

/// The 32-bit vector whose sign extension is `index`.
fn in_words<'m>(b: &Builder<'m>, index: Value<'m>, depth: u32) -> Option<Value<'m>> {
    let ty = b.module.int(32).shaped_like(index.ty());
    let fits = |at| {
        index
            .constant_element(at)
            .and_then(Value::as_i64)
            .is_some_and(|it| i32::try_from(it).is_ok())
    };
    match index.opcode() {
        None => {
            (index.is_constant() && (0..ty.count()).all(fits)).then(|| b.resize(index, ty, true))
        }
        Some(Opcode::Select) if depth < 4 => {
            let [yes, no] = [1, 2].map(|arm| in_words(b, index.operand(arm), depth + 1));
            Some(b.select(index.operand(0), yes?, no?))
        }
        Some(opcode) => {
            let extends =
                opcode == Opcode::SExt || opcode == Opcode::ZExt && index.is_non_negative();
            extends.then(|| index.operand(0)).filter(|it| it.ty() == ty)
        }
    }
}
