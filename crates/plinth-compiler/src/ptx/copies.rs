//! `memcpy`s and `memset`s as accesses to words. LLVM's NVPTX target would loop over the bytes of a long
//! one, and move a short one in words of at most 8 bytes.

use plinth_llvm::{Module, Opcode, Site, Value};

use plinth_llvm::expression::Expr;

use crate::analysis::root_of;

/// LLVM itself turns a shorter constant length into straight code.
const SHORTEST_LOOP: u64 = 128;
/// The bytes of the widest load.
const WIDEST_WORD: u64 = 16;

/// Makes loads and stores of each short copy that involves no private variable. Each side then keeps
/// its own alignment, and LLVM may find a greater one.
pub(super) fn split_short(module: &Module) {
    let builder = module.builder();
    let instructions = module.functions().flat_map(Value::instructions);
    for call in instructions.filter(|it| it.calls("llvm.memcpy.") && it.operand(3).is_zero()) {
        let is_private = |index| root_of(call.operand(index)).is(Opcode::Alloca);
        let is_short =
            |&bytes: &u64| bytes <= SHORTEST_LOOP / 2 && bytes.is_multiple_of(WIDEST_WORD);
        let bytes =
            call.operand(2).as_u64().filter(|it| is_short(it) && !is_private(0) && !is_private(1));
        let Some(bytes) = bytes else { continue };
        builder.before(call);
        let at = |side, offset: u64| builder.offset(call.operand(side), module.i64(offset as i64));
        let [to, from] = [0, 1].map(|side| call.argument_alignment(side).min(WIDEST_WORD) as u32);
        let load =
            |offset| (offset, builder.load(module.int(32).vector(4), at(1, offset)).aligned(from));
        for (offset, word) in Vec::from_iter((0..bytes).step_by(WIDEST_WORD as usize).map(load)) {
            builder.store(word, at(0, offset)).aligned(to);
        }
        module.erase(call);
    }
}

/// Adds a word loop before each long copy. The call remains to handle the leftover bytes.
pub(super) fn widen(module: &Module) {
    let builder = &module.builder();
    for call in module.functions().flat_map(Value::instructions) {
        let name = call.callee().map(Value::name).unwrap_or_default();
        let copies = name.starts_with("llvm.memcpy.");
        if !copies && !name.starts_with("llvm.memset.") {
            continue;
        }
        let [to, from, bytes, volatile] = [0, 1, 2, 3].map(|index| call.operand(index));
        let pointers = if copies { 0..2 } else { 0..1 };
        let width =
            pointers.map(|index| call.argument_alignment(index)).fold(WIDEST_WORD, u64::min);
        if width == 1 || !volatile.is_zero() || bytes.as_u64().is_some_and(|it| it < SHORTEST_LOOP)
        {
            continue;
        }
        let rest = builder.split_before(call);
        let word = module.int(8).vector(width as usize);
        let bytes = Expr::new(builder, bytes);
        let whole = bytes & -(width as i64);
        bytes.like(0).count_up(whole, width as i64, [], |offset, []| {
            let value = match copies {
                true => {
                    builder.load(word, builder.offset(from, offset.value)).aligned(width as u32)
                }
                false => builder.splat(from, width as usize),
            };
            builder.store(value, builder.offset(to, offset.value)).aligned(width as u32);
            []
        });
        call.set_operand(0, builder.offset(to, whole.value));
        if copies {
            call.set_operand(1, builder.offset(from, whole.value));
        }
        call.set_operand(2, (bytes - whole).value);
        builder.br(rest);
        // The pointers have moved by whole words, and may have lost any greater alignment.
        for index in 0..=usize::from(copies) {
            call.add_attribute(Site::Parameter(index), "align", width);
        }
    }
}
