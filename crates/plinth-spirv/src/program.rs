//! Modules linked into a program.
//!
//! Linking copies and renumbers nothing: a [`Symbol`] is a module and an id in it, and an import is
//! resolved by name when it is followed.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::library;
use crate::module::{CallType, ConstantValue, Definition, Linkage, Module};
use crate::spirv::{LinkageType, StorageClass};
use crate::{BuildFlags, Error, Kernel, Source, Symbol, Variable, WholeRange, invalid};

/// One or more modules, parsed, specialised and linked.
#[derive(Clone, Debug, Default)]
pub struct Program {
    modules: Vec<Arc<Module>>,
    exports: HashMap<String, Symbol>,
    /// The functions that an indirect call may reach.
    pub(crate) indirect_targets: Vec<Symbol>,
    pub(crate) variables: Vec<Variable>,
    pub(crate) variable_indices: HashMap<Symbol, usize>,
    kernels: Vec<Kernel>,
    warnings: Vec<String>,
    digest: [u8; 32],
}

impl Program {
    /// Reads and links `sources`. An import that nothing defines is not an error here; see
    /// [`Kernel::missing_imports`].
    pub fn build(sources: &[Source]) -> Result<Self, Error> {
        let modules = sources.iter().map(|source| Module::read(source).map(Arc::new));
        let modules = modules.collect::<Result<Vec<_>, _>>()?;
        if modules.is_empty() {
            return Err(invalid!("a program needs at least one module"));
        }
        Self::assemble(modules, sources.len())
    }

    /// This program with its imports resolved against `others`, none of which is itself the result
    /// of this function.
    ///
    /// The kernels are this program's. The variables are this program's and then those of each of
    /// `others`, in order; only their relocations may differ.
    pub fn link(&self, others: &[&Self]) -> Result<Self, Error> {
        let programs = std::iter::once(self).chain(others.iter().copied());
        let modules = programs.flat_map(|program| program.modules.iter().cloned());
        Self::assemble(modules.collect(), self.modules.len())
    }

    /// This program, with kernels that each run a part of a [`WholeRange`].
    pub fn in_parts(&self) -> Self {
        let mut program = Self { digest: blake3::hash(&self.digest).into(), ..self.clone() };
        for kernel in &mut program.kernels {
            kernel.whole_range_offset = Some(kernel.argument_bytes);
            kernel.argument_bytes += size_of::<WholeRange>() as u32;
        }
        program
    }

    /// Links `modules`. The kernels are those of the first `own` of them.
    fn assemble(modules: Vec<Arc<Module>>, own: usize) -> Result<Self, Error> {
        let mut hasher = blake3::Hasher::new();
        for module in &modules {
            hasher.update(&module.digest);
        }
        let mut warnings: Vec<_> =
            modules[..own].iter().flat_map(|module| module.warnings.iter().cloned()).collect();
        let mut program = Self { modules, digest: hasher.finalize().into(), ..Self::default() };
        program.exports = program.find_exports(own)?;
        program.indirect_targets = program.find_indirect_targets();
        program.describe_variables()?;
        for (index, module) in program.modules[..own].iter().enumerate() {
            for entry in &module.entry_points {
                let function = Symbol { module: index, id: entry.function };
                let kernel = program.describe_kernel(&entry.name, function, &mut warnings);
                let kernel = kernel.map_err(|error| error.within(format!("`{}`", entry.name)))?;
                program.kernels.push(kernel);
            }
        }
        program.warnings = warnings;
        Ok(program)
    }

    /// The first strong definition of each name, else the first weak one. Modules that are built
    /// together must agree; those linked later are searched in order, like shared libraries.
    fn find_exports(&self, own: usize) -> Result<HashMap<String, Symbol>, Error> {
        let mut exports = HashMap::new();
        for (symbol, linkage) in self.linked(false) {
            let mut first = match exports.entry(linkage.name.clone()) {
                Entry::Vacant(entry) => {
                    entry.insert(symbol);
                    continue;
                }
                Entry::Occupied(first) => first,
            };
            match (self.linkage(*first.get()).map(|first| first.kind), linkage.kind) {
                (Some(LinkageType::LinkOnceODR), LinkageType::Export) => drop(first.insert(symbol)),
                // Producers without `LinkOnceODR` export inline functions from every module.
                (Some(LinkageType::Export), LinkageType::Export)
                    if symbol.module < own && self.conflicts(*first.get(), symbol) =>
                {
                    return Err(Error::DuplicateSymbol(linkage.name.clone()));
                }
                _ => {}
            }
        }
        Ok(exports)
    }

    /// Whether two definitions of one name cannot be copies of each other.
    fn conflicts(&self, a: Symbol, b: Symbol) -> bool {
        let shape = |symbol: Symbol| {
            let module = self.module(symbol);
            let size = |ty| module.layout(ty).ok().map(|layout| layout.size);
            match module.definition(symbol.id) {
                Some(Definition::Function(function)) => {
                    Ok(function.parameters.iter().map(|&(_, ty)| size(ty)).collect::<Vec<_>>())
                }
                _ => Err(module.global(symbol.id).ok().and_then(|global| size(global.pointee))),
            }
        };
        shape(a) != shape(b)
    }

    /// Every function whose address is taken, by a module or perhaps by the host.
    fn find_indirect_targets(&self) -> Vec<Symbol> {
        let calls_indirectly = |(_, definition): (Symbol, &Definition)| match definition {
            Definition::Function(function) => !function.indirect_calls.is_empty(),
            _ => false,
        };
        if !self.definitions().any(calls_indirectly) {
            return Vec::new();
        }
        // The translator exports a kernel's body under the kernel's name.
        let entry_points = self.modules.iter().flat_map(|module| &module.entry_points);
        let kernels: HashSet<&str> = entry_points.map(|entry| entry.name.as_str()).collect();
        let mut targets = Vec::new();
        for (symbol, definition) in self.definitions() {
            let module = self.module(symbol);
            let id = match definition {
                Definition::Constant(constant) => match constant.value {
                    ConstantValue::Function(id) => id,
                    _ => continue,
                },
                Definition::Function(_) if module.decorations(symbol.id).referenced_indirectly => {
                    symbol.id
                }
                Definition::Function(_)
                    if !module.marks_indirect_references
                        && self
                            .linkage(symbol)
                            .is_some_and(|it| !kernels.contains(it.name.as_str())) =>
                {
                    symbol.id
                }
                _ => continue,
            };
            let target = self.resolve(Symbol { id, ..symbol });
            targets
                .extend(target.filter(|target| self.module(*target).function(target.id).is_ok()));
        }
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    pub(crate) fn definitions(&self) -> impl Iterator<Item = (Symbol, &Definition)> {
        self.modules.iter().enumerate().flat_map(|(module, contents)| {
            contents.definitions().map(move |(id, definition)| (Symbol { module, id }, definition))
        })
    }

    fn linkage(&self, symbol: Symbol) -> Option<&Linkage> {
        self.module(symbol).decorations(symbol.id).linkage.as_ref()
    }

    /// The functions and variables with a linkage name that are, or are not, mere declarations.
    fn linked(&self, declarations: bool) -> impl Iterator<Item = (Symbol, &Linkage)> {
        self.definitions()
            .filter(|(_, it)| matches!(it, Definition::Function(_) | Definition::Global(_)))
            .filter(move |&(symbol, _)| self.is_declaration(symbol) == declarations)
            .filter_map(|(symbol, _)| Some((symbol, self.linkage(symbol)?)))
    }

    pub(crate) fn is_declaration(&self, symbol: Symbol) -> bool {
        let module = self.module(symbol);
        match module.definition(symbol.id) {
            Some(Definition::Function(function)) => !function.has_body(),
            Some(Definition::Global(global)) => {
                global.initialiser.is_none() && module.decorations(symbol.id).is_import()
            }
            _ => false,
        }
    }

    /// The module that holds `symbol`, which must come from this program.
    pub fn module(&self, symbol: Symbol) -> &Module {
        &self.modules[symbol.module]
    }

    /// The definition that `symbol` stands for; `None` for an import that no module defines,
    /// and for a function that Plinth replaces.
    pub fn resolve(&self, symbol: Symbol) -> Option<Symbol> {
        if library::replaces_definition(self.module(symbol).name(symbol.id)) {
            return None;
        }
        let exported = || self.exports.get(self.module(symbol).name(symbol.id)).copied();
        let is_weak = self.linkage(symbol).is_some_and(|it| it.kind == LinkageType::LinkOnceODR);
        if is_weak || self.is_declaration(symbol) { exported() } else { Some(symbol) }
    }

    /// Whether nothing defines the import `symbol`, neither a module nor Plinth.
    pub(crate) fn is_missing(&self, symbol: Symbol) -> bool {
        let module = self.module(symbol);
        self.resolve(symbol).is_none()
            && match module.global(symbol.id) {
                Ok(global) => {
                    !matches!(global.storage, StorageClass::Input | StorageClass::Workgroup)
                        && module.built_in(symbol.id).is_none()
                }
                Err(_) => library::recognise(module.name(symbol.id)).is_none(),
            }
    }

    pub fn kernels(&self) -> &[Kernel] {
        &self.kernels
    }

    pub fn kernel(&self, name: &str) -> Option<&Kernel> {
        self.kernels.iter().find(|kernel| kernel.name == name)
    }

    /// The functions that an indirect call with this many arguments may reach.
    pub fn indirect_targets(&self, arguments: usize) -> impl Iterator<Item = Symbol> {
        self.indirect_targets.iter().copied().filter(move |&target| {
            let function = self.module(target).function(target.id);
            function.is_ok_and(|function| function.parameters.len() == arguments)
        })
    }

    /// The functions that an indirect call of this type may reach.
    pub(crate) fn indirect_targets_of(&self, ty: &CallType) -> impl Iterator<Item = Symbol> {
        self.indirect_targets.iter().copied().filter(move |&target| {
            self.module(target).function(target.id).is_ok_and(|function| function.ty == *ty)
        })
    }

    /// The value of a pointer to `function`: a token that only an indirect call can use. It is the
    /// same in every program that the function's module is linked into.
    pub fn function_token(&self, function: Symbol) -> u64 {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&self.module(function).digest).update(&function.id.to_le_bytes());
        let mut bytes = [0; 8];
        hasher.finalize_xof().fill(&mut bytes);
        // Like an address, it is not null, fits in 47 bits, and leaves the low bits to C++.
        (u64::from_le_bytes(bytes) >> 18 | 1 << 46) & !0xf
    }

    /// The token of the exported function or the kernel `name`.
    pub fn function_pointer(&self, name: &str) -> Option<u64> {
        let function = self.exports.get(name).copied();
        let function = function.filter(|&it| {
            let module = self.module(it);
            let is_marked = module.decorations(it.id).referenced_indirectly;
            module.function(it.id).is_ok() && (is_marked || !module.marks_indirect_references)
        });
        Some(self.function_token(function.or_else(|| Some(self.kernel(name)?.function))?))
    }

    /// The names that the modules define, sorted.
    pub fn exports(&self) -> Vec<String> {
        sorted(self.exports.keys())
    }

    /// How the modules define `name`, if they do.
    pub fn export_linkage(&self, name: &str) -> Option<LinkageType> {
        Some(self.linkage(*self.exports.get(name)?)?.kind)
    }

    /// The names that the modules import, except those that Plinth defines; sorted.
    pub fn imports(&self) -> Vec<String> {
        let imports = self.linked(true);
        let imports = imports.filter(|&(it, _)| self.resolve(it).is_some() || self.is_missing(it));
        sorted(imports.map(|(_, linkage)| &linkage.name))
    }

    /// The imports that nothing defines, whether or not a kernel uses them; sorted.
    pub fn missing_imports(&self) -> Vec<String> {
        let missing = self.linked(true).filter(|&(symbol, _)| self.is_missing(symbol));
        sorted(missing.map(|(_, linkage)| &linkage.name))
    }

    /// What the build log should say although the build succeeded.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// A hash of all that shapes the code: modules, flags and specialisation constants.
    pub fn digest(&self) -> &[u8; 32] {
        &self.digest
    }

    /// What [`Program::build`] needs to make this program again.
    pub fn sources(&self) -> Vec<Source> {
        self.modules.iter().map(|module| module.source()).collect()
    }

    /// Whether an atomic sum of `float`s may flush subnormal numbers, as CUDA's does.
    pub fn atomic_sums_may_flush(&self) -> bool {
        self.modules.iter().any(|module| module.atomic_sums_may_flush)
    }

    /// The flags of the first module. Fast maths is applied module by module.
    pub fn flags(&self) -> BuildFlags {
        self.modules.first().map(|module| module.flags).unwrap_or_default()
    }
}

fn sorted<'a>(names: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut names: Vec<_> = names.cloned().collect();
    names.sort_unstable();
    names.dedup();
    names
}
