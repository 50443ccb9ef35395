//! Has a structure that is passed by value read where it lies among the arguments.
//!
//! Each work-item gets a copy of its own, in case it writes to it. LLVM takes the copy apart unless
//! an array in it is indexed at run time, and then every work-item would copy up to kilobytes.

use plinth_llvm::{Module, Opcode, Value};
use plinth_spirv::Kernel;

use crate::analysis::gep_terms;

/// `entry` has had its calls inlined.
pub fn read_in_place<'m>(module: &'m Module, entry: Value<'m>) {
    let (b, block) = (module.builder(), entry.parameters()[0]);
    // In order, so that a copy of a copy is one of the arguments by the time that it is seen.
    let mut copies = entry.instructions();
    copies.retain(|&it| it.calls("llvm.memcpy."));
    for copy in copies {
        let [variable, from, bytes] = [0, 1, 2].map(|index| copy.operand(index));
        let is_whole = variable.is(Opcode::Alloca)
            && variable.operand(0).as_u64() == Some(1)
            && bytes.as_u64() == Some(module.size_of(variable.allocated_type()));
        let Some(offset) = offset_in(module, block, from).filter(|_| is_whole) else { continue };
        let Some(uses) = other_uses(variable, copy) else { continue };
        let aligned = 1 << (offset | i64::from(Kernel::ARGUMENT_ALIGNMENT)).trailing_zeros();
        for user in uses {
            if user.is(Opcode::Load) {
                user.aligned(user.alignment().min(aligned)).set_metadata(
                    "invariant.load",
                    None,
                    &[],
                );
            } else if user.calls("llvm.memcpy.") {
                user.remove_attribute(plinth_llvm::Site::Parameter(1), "align");
            } else {
                module.erase(user);
            }
        }
        module.erase(copy);
        b.at_start(entry.entry());
        module.replace(variable, b.gep(module.int(8), block, &[module.i64(offset)], true));
    }
}

fn offset_in<'m>(module: &'m Module, block: Value<'m>, mut address: Value<'m>) -> Option<i64> {
    let mut offset = 0_i64;
    while address != block {
        let (step, terms) = address.is(Opcode::Gep).then(|| gep_terms(module, address))?;
        offset = offset.checked_add(step).filter(|_| terms.is_empty())?;
        address = address.operand(0);
    }
    Some(offset)
}

/// The reads of a variable and its lifetime's markers, if nothing but `copy` can write it.
fn other_uses<'m>(variable: Value<'m>, copy: Value<'m>) -> Option<Vec<Value<'m>>> {
    let (mut uses, mut pointers) = (Vec::new(), vec![variable]);
    while let Some(pointer) = pointers.pop() {
        for user in pointer.users().into_iter().filter(|&user| user != copy) {
            let is_read = user.is(Opcode::Load) && !user.is_volatile()
                || user.calls("llvm.memcpy.") && user.operand(0) != pointer;
            match () {
                _ if user.is(Opcode::Gep) => pointers.push(user),
                _ if is_read || user.calls("llvm.lifetime.") => uses.push(user),
                _ => return None,
            }
        }
    }
    Some(uses)
}

#[cfg(test)]
mod tests {
    use crate::filetest::{function_text, run};
    use crate::intrinsic::KERNEL;

    #[test]
    fn only_a_copy_that_is_never_written_goes() {
        run("arguments", |input| {
            let module = input.module();
            super::read_in_place(&module, module.function(KERNEL).unwrap());
            function_text(&module, KERNEL)
        });
    }
}
