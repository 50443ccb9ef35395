//! What each instruction does. A file has the instructions of one section of PTX's manual.

mod atomics;
mod barriers;
mod bits;
mod comparisons;
mod control;
mod conversions;
mod floats;
mod integers;
mod matrices;
mod memory;
mod rounding;
mod special_registers;
mod video;
mod warps;

use plinth_llvm::Builder;

use super::operands::Operands;
use super::parser::Instruction;
use super::registers::Names;
use super::types::Ty;
use super::{Outcome, fault};
pub use control::RETURN;
pub use special_registers::{special_register, thread_index};

type Lowering = for<'a, 'm> fn(&Operands<'a, 'm>) -> Outcome;

fn lowering(opcode: &str, is_float: bool) -> Option<Lowering> {
    Some(match opcode {
        "add" | "sub" | "mul" | "mad" | "fma" | "div" | "rcp" | "sqrt" if is_float => {
            floats::arithmetic
        }
        "min" | "max" if is_float => floats::extreme,
        "abs" | "neg" | "copysign" if is_float => floats::sign,
        "rsqrt" | "sin" | "cos" | "lg2" | "ex2" | "tanh" => floats::function,
        "testp" => floats::class,
        "add" | "sub" | "addc" | "subc" => integers::sum,
        "mul" | "mad" | "madc" => integers::product,
        "mul24" | "mad24" => integers::short_product,
        "div" | "rem" | "min" | "max" => integers::binary,
        "abs" | "neg" => integers::sign,
        "sad" => integers::difference,
        "dp4a" | "dp2a" => integers::dot_product,
        "and" | "or" | "xor" | "not" | "cnot" => bits::logic,
        "lop3" => bits::truth_table,
        "shl" | "shr" => bits::shift,
        "shf" => bits::funnel_shift,
        "popc" | "clz" | "brev" | "bfind" => bits::count,
        "fns" => bits::nth_set_bit,
        "bfe" | "bfi" => bits::field,
        "bmsk" | "szext" => bits::mask,
        "prmt" => bits::permute,
        "set" | "setp" => comparisons::compare,
        "selp" | "slct" => comparisons::select,
        "cvt" => conversions::convert,
        "mov" => memory::copy,
        "ld" | "ldu" => memory::load,
        "st" => memory::store,
        "cvta" => memory::convert_address,
        "isspacep" => memory::is_in_space,
        "cp" => memory::asynchronous_copy,
        "prefetch" | "prefetchu" | "applypriority" | "discard" | "createpolicy" => memory::hint,
        "atom" | "red" => atomics::update,
        "membar" | "fence" => atomics::fence,
        "bar" | "barrier" => barriers::barrier,
        "mbarrier" => barriers::object,
        "shfl" => warps::shuffle,
        "vote" => warps::vote,
        "match" => warps::match_values,
        "redux" => warps::reduce,
        "activemask" => warps::active_mask,
        "mma" => matrices::multiply,
        "ldmatrix" => matrices::load,
        "movmatrix" => matrices::transpose,
        "vadd" | "vsub" | "vabsdiff" | "vmin" | "vmax" | "vshl" | "vshr" | "vset" => video::scalar,
        _ if video::is_packed(opcode) => video::packed,
        "bra" | "ret" => control::branch,
        "brx" => control::indexed_branch,
        "call" => control::call,
        "exit" | "trap" | "brkpt" => control::stop,
        // A pause may be as short as nothing, and nothing counts events.
        "nanosleep" => |it| it.word_type().and(it.source(0, Ty::B32)).map(drop),
        "pmevent" => |it| (it.has("mask"), it.constant(0)).1.map(drop),
        // A kernel starts only when the one before it has finished.
        "griddepcontrol" => |it| it.required(&["wait", "launch_dependents"]).map(drop),
        _ => return None,
    })
}

pub fn lower<'m>(b: &'m Builder<'m>, names: &mut Names<'m>, instruction: &Instruction) -> Outcome {
    let it = Operands::new(b, names, instruction);
    let lowering = lowering(it.opcode, it.is_float());
    let lowering = lowering.ok_or_else(|| fault!("is no instruction that Plinth knows"))?;
    let mut outcome = Ok(());
    match &instruction.guard {
        Some(guard) => it.read(guard, Ty::Predicate)?.then(|| outcome = lowering(&it)),
        None => outcome = lowering(&it),
    }
    outcome.and_then(|()| it.finish())
}
