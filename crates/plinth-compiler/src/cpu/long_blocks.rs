//! Puts a fence, which makes no code, between every few hundred registers' worth of loads in a block.
//!
//! LLVM's x86 back end compares each vector load with all the others that nothing orders it with.

use plinth_llvm::{Module, Opcode, Ordering, Value};

use crate::intrinsic::scope;

const MOST_BYTES: u64 = 8 << 10;

pub fn cut(module: &Module) {
    let builder = module.builder();
    for block in module.functions().flat_map(Value::blocks) {
        let mut bytes = 0;
        for load in block.instructions().into_iter().filter(|it| it.is(Opcode::Load)) {
            bytes += module.store_size_of(load.ty());
            if bytes > MOST_BYTES {
                builder.before(load).fence(Ordering::AcqRel).set_scope(scope::WORK_ITEM);
                bytes = 0;
            }
        }
    }
}
