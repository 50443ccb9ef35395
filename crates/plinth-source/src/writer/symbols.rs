//! Which functions and variables a module exports, and whose addresses its code takes.

use std::collections::BTreeSet;

use plinth_llvm::{Linkage, Module, Opcode, TypeKind, Value};
use rspirv::spirv::LinkageType;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Options;
use crate::ptx::SEMANTIC;

/// `ptx_kernel` and `spir_kernel`.
pub const KERNEL_CONVENTIONS: [u32; 2] = [71, 76];

/// What clang puts between the name of a static symbol that the host uses and its file's hash.
const EXTERNALISED: [&str; 2] = [".static.", ".intern."];

pub struct Symbols<'m> {
    /// The kernels and the exports.
    pub roots: Vec<Value<'m>>,
    /// The functions that an indirect call may reach.
    pub indirect_targets: Vec<Value<'m>>,
    /// The strings of each symbol's `annotate` attributes.
    pub annotations: FxHashMap<Value<'m>, BTreeSet<String>>,
    is_indirect_target: FxHashSet<Value<'m>>,
    reached: FxHashSet<Value<'m>>,
    /// Clang refers to a static symbol before it knows that the host uses it, and then defines it
    /// under another name. This maps each such declaration to its definition.
    renamed: FxHashMap<Value<'m>, Value<'m>>,
    /// The host sets these by name, even when they are static.
    textures: Vec<Value<'m>>,
    relocatable: bool,
}

pub fn is_kernel(value: Value) -> bool {
    value.is_function() && KERNEL_CONVENTIONS.contains(&value.calling_convention())
}

impl<'m> Symbols<'m> {
    pub fn of(module: &'m Module, options: &Options) -> Self {
        let mut symbols = Self {
            roots: Vec::new(),
            indirect_targets: Vec::new(),
            is_indirect_target: FxHashSet::default(),
            reached: FxHashSet::default(),
            annotations: FxHashMap::default(),
            renamed: FxHashMap::default(),
            textures: module.annotated("nvvm.annotations", "texture"),
            relocatable: options.relocatable,
        };
        for defined in module.globals().chain(module.functions()).filter(|it| !it.is_declaration())
        {
            let name = defined.name();
            let first_name = EXTERNALISED.iter().find_map(|mark| name.split_once(mark));
            let declared = first_name.and_then(|(it, _)| module.global(it).or(module.function(it)));
            symbols.renamed.extend(declared.filter(|it| it.is_declaration()).zip(Some(defined)));

            // Every module that uses an inline symbol defines it, so one is written only if it is
            // reached.
            let is_needed =
                defined.linkage() != Linkage::Inline || defined.is_externally_initialised();
            if is_kernel(defined) || is_needed && symbols.export(defined).is_some() {
                symbols.roots.push(defined);
            }
        }
        let built = module.functions().filter_map(|it| Some((it, it.string_attribute(SEMANTIC)?)));
        for (symbol, text) in module.annotations().into_iter().chain(built) {
            symbols.annotations.entry(symbol).or_default().insert(text);
        }
        symbols.find_indirect_targets();
        symbols
    }

    /// The function or variable that `value` stands for. Any other value stands for itself.
    pub fn resolve(&self, mut value: Value<'m>) -> Value<'m> {
        while let Some(aliasee) = value.aliasee() {
            value = aliasee;
        }
        self.renamed.get(&value).copied().unwrap_or(value)
    }

    /// How a definition is exported, if it is.
    pub fn export(&self, symbol: Value<'m>) -> Option<LinkageType> {
        let linkage = symbol.linkage();
        let is_exported = match linkage {
            _ if is_kernel(symbol) => false,
            _ if symbol.is_externally_initialised() && !is_shared(symbol) => true,
            Linkage::Internal => self.textures.contains(&symbol),
            // A function or a constant has no state, so it need be exported only if its address is
            // compared.
            Linkage::Inline if symbol.is_function() || symbol.is_read_only() => {
                self.relocatable && self.is_indirect_target.contains(&symbol)
            }
            Linkage::Inline | Linkage::Weak | Linkage::External => self.relocatable,
        };
        let is_weak = self.relocatable && matches!(linkage, Linkage::Inline | Linkage::Weak);
        is_exported.then_some(if is_weak { LinkageType::LinkOnceODR } else { LinkageType::Export })
    }

    /// Whether a kernel or an export can come to use a function.
    pub fn reaches(&self, function: Value<'m>) -> bool {
        self.reached.contains(&function)
    }

    /// `starts`, and the constants, variables and functions that they name, directly or not.
    pub fn reached_from(&self, starts: &[Value<'m>]) -> Vec<Value<'m>> {
        let mut seen: FxHashSet<_> = starts.iter().copied().collect();
        let (mut pending, mut all) = (starts.to_vec(), Vec::new());
        while let Some(value) = pending.pop() {
            all.push(value);
            for operand in users_in(value).into_iter().flat_map(Value::operands) {
                let operand = self.resolve(operand);
                let has_parts = operand.is_function()
                    || operand.is_global_variable()
                    || operand.operand_count() > 0;
                if operand.is_constant() && has_parts && seen.insert(operand) {
                    pending.push(operand);
                }
            }
        }
        all
    }

    fn find_indirect_targets(&mut self) {
        let reached = self.reached_from(&self.roots);
        for user in reached.iter().copied().flat_map(users_in) {
            let callee = user.is(Opcode::Call).then(|| user.operand_count() - 1);
            for (index, operand) in user.operands().enumerate() {
                let operand = self.resolve(operand);
                let is_address = operand.is_function() && callee != Some(index);
                if is_address && !is_kernel(operand) && self.is_indirect_target.insert(operand) {
                    self.indirect_targets.push(operand);
                }
            }
        }
        self.reached = reached.into_iter().collect();
    }
}

/// A function's instructions, or any other value itself.
fn users_in(value: Value) -> Vec<Value> {
    if value.is_function() { value.instructions() } else { vec![value] }
}

/// Whether a variable is `__shared__`. See `prepare::shared_objects` for those that are thread-local.
pub fn is_shared(variable: Value) -> bool {
    variable.ty().kind() == TypeKind::Pointer(3) || variable.is_thread_local()
}
