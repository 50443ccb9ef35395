//! Lowers [`Intrinsic::AddressSpace`] for the CPU, which has one flat address space.
//!
//! After inlining, a pointer can nearly always be traced to the cast that made it generic. One that
//! is loaded from memory or made from an integer is compared with the addresses of the local and
//! private variables instead. It is global if it lies in none of them.

use std::collections::HashMap;

use plinth_llvm::{Builder, Module, Opcode, Site, TypeKind, Value};

use super::abi::host;
use super::host_calls::call;
use crate::Error;
use crate::intrinsic::{DYNAMIC_LOCAL_REACH, Intrinsic, KERNEL, space};
use plinth_llvm::expression::Expr;

fn queries(module: &Module) -> Vec<Value<'_>> {
    let calls = Intrinsic::calls(module).into_iter();
    calls.filter(|(which, _)| *which == Intrinsic::AddressSpace).map(|(_, call)| call).collect()
}

pub fn run(module: &mut Module) -> Result<(), Error> {
    if queries(module).is_empty() {
        return Ok(());
    }
    for function in module.functions().filter(|it| !it.is_declaration() && it.name() != KERNEL) {
        function.add_attribute(Site::Function, "alwaysinline", 0);
    }
    module.run_passes("always-inline,function(sroa,early-cse)", None)?;

    let module = &*module;
    let builder = &module.builder();
    let has_dynamic_local =
        Intrinsic::calls(module).iter().any(|(which, _)| *which == Intrinsic::LocalBase);
    let mut tracer =
        Tracer { builder, has_dynamic_local, answers: HashMap::new(), pending: Vec::new() };
    for query in queries(module) {
        let answer = tracer.space_of(query.operand(0), query);
        module.replace(query, answer);
    }
    tracer.complete();
    Ok(())
}

struct Tracer<'m> {
    builder: &'m Builder<'m>,
    has_dynamic_local: bool,
    /// For each phi or select of pointers, the matching phi or select of their address spaces.
    answers: HashMap<Value<'m>, Value<'m>>,
    /// The keys of `answers` whose answer does not have its operands yet.
    pending: Vec<Value<'m>>,
}

impl<'m> Tracer<'m> {
    /// The space of `pointer`, as a value that can be used just before `user`.
    fn space_of(&mut self, pointer: Value<'m>, user: Value<'m>) -> Value<'m> {
        let module = self.builder.module;
        let known = |space: u32| module.i32(space.into());
        let mut origin = pointer;
        loop {
            match (origin.ty().kind(), origin.operation()) {
                (TypeKind::Pointer(space @ (space::GLOBAL | space::LOCAL)), _) => {
                    return known(space);
                }
                (_, Some(Opcode::Alloca)) => return known(space::GENERIC),
                (_, Some(Opcode::Gep | Opcode::AddrSpaceCast | Opcode::Freeze)) => {
                    origin = origin.operand(0)
                }
                (_, Some(Opcode::Phi | Opcode::Select)) => break,
                _ => return self.by_address(pointer, user),
            }
        }
        *self.answers.entry(origin).or_insert_with(|| {
            self.pending.push(origin);
            self.builder.before(origin);
            match origin.is(Opcode::Phi) {
                true => self.builder.phi(module.int(32)),
                false => {
                    // The real operands are set later. These are frozen so that the builder does
                    // not fold the select.
                    let unset = self.builder.freeze(known(space::GLOBAL));
                    self.builder.select(origin.operand(0), unset, unset)
                }
            }
        })
    }

    fn complete(&mut self) {
        while let Some(origin) = self.pending.pop() {
            let answer = self.answers[&origin];
            if origin.is(Opcode::Select) {
                for index in [1, 2] {
                    answer.set_operand(index, self.space_of(origin.operand(index), answer));
                }
                continue;
            }
            let mut by_block = HashMap::new();
            for (pointer, block) in origin.incoming() {
                let Some(end) = block.terminator() else { continue };
                answer.add_incoming(
                    *by_block.entry(block).or_insert_with(|| self.space_of(pointer, end)),
                    block,
                );
            }
        }
    }

    fn by_address(&self, pointer: Value<'m>, user: Value<'m>) -> Value<'m> {
        let (builder, module) = (self.builder.before(user), self.builder.module);
        let statics = module.globals().filter(|global| global.ty() == module.pointer(space::LOCAL));
        let statics =
            statics.map(|global| (global, module.size_of(global.value_type()), space::LOCAL));
        let dynamic = self
            .has_dynamic_local
            .then(|| (Intrinsic::LocalBase.call(builder, &[]), DYNAMIC_LOCAL_REACH, space::LOCAL));
        let first_instructions = builder.block().function().entry().instructions().into_iter();
        // The `alloca`s need not be at the top of the block: instrumentation clears each one's
        // shadow just before it.
        let privates =
            first_instructions.take_while(|&it| it != user).filter(|it| it.is(Opcode::Alloca));
        let privates = privates
            .map(|alloca| (alloca, module.size_of(alloca.allocated_type()), space::GENERIC));

        let address = Expr::new(self.builder, pointer).bits();
        let mut otherwise = address.with(module.i32(space::GLOBAL.into()));
        // A function that survived inlining is recursive. It cannot see its callers' variables, so
        // it asks the host whether the address is on the stack.
        if builder.block().function().name() != KERNEL {
            let on_stack = call(builder, host::IS_ON_STACK, address.ty(), &[address.value]);
            otherwise =
                otherwise.except(address.with(on_stack).differs(0), i64::from(space::GENERIC));
        }
        let variables = statics.chain(dynamic).chain(privates);
        let found = variables.fold(otherwise, |found, (start, size, space)| {
            found.except((address - address.with(start).bits()).ult(size as i64), i64::from(space))
        });
        found.value
    }
}

#[cfg(test)]
mod tests {
    use crate::filetest::{function_text, run};
    use crate::intrinsic::KERNEL;

    #[test]
    fn a_pointer_is_traced_or_its_address_is_tested() {
        run("cpu/address_spaces", |input| {
            let mut module = input.module();
            super::run(&mut module).unwrap();
            function_text(&module, KERNEL)
        });
    }
}
