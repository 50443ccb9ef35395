//! Summarises all that a kernel can reach. The walk keeps its own stack, so call depth is not
//! limited.

use std::collections::{BTreeSet, HashMap};

use crate::library::{self, Provided};
use crate::module::{Definition, Function, Global};
use crate::spirv::{BuiltIn, OpenclStd100Op, StorageClass};
use crate::{Error, Program, Symbol, Uses};

#[derive(Default)]
pub(crate) struct CallGraph {
    pub uses: Uses,
    pub static_local_bytes: u64,
    pub private_bytes: u64,
    pub inlined_bytes: u64,
    pub missing_imports: BTreeSet<String>,
    /// Whether an imported `Workgroup` variable stands for the dynamic local memory.
    pub dynamic_local_variable: bool,
}

enum Step {
    Enter(Symbol),
    Leave(Symbol),
}

impl CallGraph {
    pub fn of(program: &Program, kernel: Symbol) -> Result<Self, Error> {
        let mut graph = Self::default();
        // Each symbol's inlined size; `None` while it is on the path from the kernel.
        let mut seen: HashMap<Symbol, Option<u64>> = HashMap::new();
        let mut steps = vec![Step::Enter(kernel)];
        while let Some(step) = steps.pop() {
            let symbol = match step {
                Step::Enter(symbol) => program.resolve(symbol).unwrap_or(symbol),
                Step::Leave(symbol) => {
                    let size_of = |callee| *seen.get(&program.resolve(callee)?)?;
                    graph.inlined_bytes =
                        program.module(symbol).function(symbol.id).map_or(0, |function| {
                            let callees = successors(program, symbol, function).filter_map(size_of);
                            callees.fold(function.body_bytes(), u64::saturating_add)
                        });
                    // The kernel is left last.
                    seen.insert(symbol, Some(graph.inlined_bytes));
                    continue;
                }
            };
            if let Some(size) = seen.get(&symbol) {
                graph.uses.recursion |= size.is_none();
                continue;
            }
            seen.insert(symbol, None);
            steps.push(Step::Leave(symbol));
            let module = program.module(symbol);
            match module.definition(symbol.id) {
                _ if program.is_missing(symbol) => {
                    graph.missing_imports.insert(module.name(symbol.id).into());
                }
                Some(Definition::Function(function)) if program.resolve(symbol).is_some() => {
                    graph.uses |= function.uses;
                    let mut semantics = module.decorations(symbol.id).user_semantics.iter();
                    graph.uses.bindless_images |=
                        semantics.any(|it| it.starts_with("plinth.texture."));
                    graph.private_bytes =
                        graph.private_bytes.saturating_add(function.private_bytes);
                    steps.extend(successors(program, symbol, function).map(Step::Enter));
                }
                Some(Definition::Function(_)) => graph.add_provided(module.name(symbol.id)),
                Some(Definition::Global(global)) => graph.add_variable(program, symbol, global)?,
                _ => {}
            }
        }
        Ok(graph)
    }

    fn add_provided(&mut self, name: &str) {
        match library::recognise(name) {
            Some(Provided::BuiltIn(built_in)) => self.add_built_in(built_in),
            Some(Provided::AssertFail | Provided::Abort) => self.uses.assert = true,
            Some(Provided::OpenCl(OpenclStd100Op::printf)) => self.uses.printf = true,
            _ => {}
        }
    }

    fn add_variable(
        &mut self,
        program: &Program,
        symbol: Symbol,
        global: &Global,
    ) -> Result<(), Error> {
        let module = program.module(symbol);
        if let Some(built_in) = module.built_in(symbol.id) {
            self.add_built_in(built_in);
        } else if global.storage != StorageClass::Workgroup {
            self.uses.launches |= module.name(symbol.id) == "__plinth_launches";
        } else if program.is_declaration(symbol) {
            (self.uses.local_memory, self.dynamic_local_variable) = (true, true);
        } else {
            self.uses.local_memory = true;
            let alignment = module.variable_alignment(symbol.id, global.pointee)?;
            let start = self.static_local_bytes.checked_next_multiple_of(alignment);
            self.static_local_bytes =
                start.unwrap_or(u64::MAX).saturating_add(module.layout(global.pointee)?.size);
        }
        Ok(())
    }

    fn add_built_in(&mut self, built_in: BuiltIn) {
        use BuiltIn::*;
        match built_in {
            GlobalInvocationId | GlobalSize | GlobalLinearId => {}
            GlobalOffset => self.uses.global_offset = true,
            NumWorkgroups
            | WorkgroupSize
            | EnqueuedWorkgroupSize
            | WorkgroupId
            | LocalInvocationId
            | LocalInvocationIndex => self.uses.group_shape = true,
            WorkDim => self.uses.work_dim = true,
            SubgroupSize | SubgroupMaxSize | NumSubgroups | NumEnqueuedSubgroups => {
                (self.uses.sub_groups, self.uses.sub_group_size) = (true, true);
            }
            _ => self.uses.sub_groups = true,
        }
    }
}

fn successors(
    program: &Program,
    symbol: Symbol,
    function: &Function,
) -> impl Iterator<Item = Symbol> {
    let direct = function.references.iter().map(move |&id| Symbol { id, ..symbol });
    direct.chain(function.indirect_calls.iter().flat_map(|ty| program.indirect_targets_of(ty)))
}
