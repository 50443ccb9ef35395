//! Long `memcpy`s and `memset`s as loops over words. LLVM's NVPTX target would loop over bytes.

use plinth_llvm::{Module, Site, Value};

use plinth_llvm::expression::Expr;

/// LLVM itself turns a shorter constant length into straight code.
const SHORTEST_LOOP: u64 = 128;
/// The bytes of the widest load.
const WIDEST_WORD: u64 = 16;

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
