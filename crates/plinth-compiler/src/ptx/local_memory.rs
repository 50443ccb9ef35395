//! Lays out a group's local memory in CUDA's shared memory.

use plinth_llvm::{Module, Value};

use crate::intrinsic::{Intrinsic, space};

/// The assembler refuses more static shared memory than this. The rest must be dynamic.
const MAX_STATIC_BYTES: u64 = 48 << 10;
/// The largest alignment of an OpenCL type.
const ALIGNMENT: u64 = 128;
const WIDEST_WORD: u64 = 16;

/// Returns the bytes of dynamic shared memory that precede the local pointer arguments' memory.
///
/// Variables remain separate globals where possible, since LLVM then knows that they do not alias.
pub(super) fn lay_out(module: &Module) -> u64 {
    let is_local = |global: &Value| global.ty() == module.pointer(space::LOCAL) && global.is_used();
    let mut variables: Vec<_> = module.globals().filter(is_local).collect();
    let size = |variable: Value| module.size_of(variable.value_type());
    let alignment = |variable: Value| u64::from(variable.alignment()).max(1);
    // Programs move the rows of a tile in wide words, and clang gives those the tile's own alignment.
    for variable in variables.iter().filter(|&&it| size(it).is_multiple_of(WIDEST_WORD)) {
        variable.aligned(alignment(*variable).max(WIDEST_WORD) as u32);
    }
    let padded: u64 = variables.iter().map(|&it| size(it) + alignment(it)).sum();
    if padded + ALIGNMENT <= MAX_STATIC_BYTES {
        variables.clear();
    }

    let widest = variables.iter().map(|&it| alignment(it)).fold(ALIGNMENT, u64::max);
    let dynamic = module.add_global("plinth_local", module.int(8).array(0), space::LOCAL);
    dynamic.aligned(widest as u32);
    let builder = module.builder();
    // Offsets from a global are constants, so nothing is built here.
    builder.at_start(module.functions().find(|it| !it.is_declaration()).expect("an entry").entry());
    let at = |offset: u64| builder.offset(dynamic, module.i64(offset as i64));
    let mut end = 0u64;
    for variable in variables {
        let start = end.next_multiple_of(alignment(variable));
        variable.replace_with(at(start));
        end = start + size(variable);
    }
    let end = end.next_multiple_of(ALIGNMENT);
    for (intrinsic, call) in Intrinsic::calls(module) {
        if intrinsic == Intrinsic::LocalBase {
            module.replace(call, at(end));
        }
    }
    end
}
