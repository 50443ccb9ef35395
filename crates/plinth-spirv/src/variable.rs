//! Program-scope variables: the memory that the runtime allocates when a module is created.
//!
//! Read-only data that nothing outside the kernel can name or point at is not listed. It becomes
//! part of the code.

use std::collections::HashSet;

use crate::module::{Bytes, Definition, Global};
use crate::spirv::StorageClass;
use crate::{Error, Program, Symbol, invalid, limits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// The names under which the host may ask for it.
    pub names: Vec<String>,
    pub size: u64,
    pub alignment: u64,
    /// The first bytes of its initial value; the rest are zero.
    pub initial: Vec<u8>,
    pub relocations: Vec<Relocation>,
}

/// The eight bytes at `offset`, which may be unaligned, start as another variable's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relocation {
    pub offset: u64,
    /// An index into [`Program::variables`].
    pub variable: usize,
    pub addend: i64,
}

impl Program {
    /// The variables, in the order in which compiled code expects their addresses.
    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    /// The index of the variable that the host knows as `name`.
    pub fn variable(&self, name: &str) -> Option<usize> {
        self.variables.iter().position(|variable| variable.names.iter().any(|it| it == name))
    }

    /// The index of the variable that `symbol` defines, if the runtime allocates it.
    pub fn variable_index(&self, symbol: Symbol) -> Option<usize> {
        self.variable_indices.get(&symbol).copied()
    }

    /// Whether code may hold its own copy of the variable `symbol`.
    pub fn is_compile_time_constant(&self, symbol: Symbol) -> bool {
        self.variable_index(symbol).is_none_or(|index| self.variables[index].relocations.is_empty())
            && self.is_read_only(symbol)
    }

    /// HIP's `__constant__` is decorated `Constant` too, yet the host writes it by name.
    fn is_read_only(&self, symbol: Symbol) -> bool {
        let module = self.module(symbol);
        let decorations = module.decorations(symbol.id);
        module.global(symbol.id).is_ok_and(|global| {
            global.initialiser.is_some()
                && decorations.host_name.is_none()
                && (global.storage == StorageClass::UniformConstant
                    || decorations.constant && decorations.linkage.is_none())
        })
    }

    /// The initial bytes of the variable `symbol`, with pointers to functions filled in.
    pub fn initial_bytes(&self, symbol: Symbol) -> Result<Bytes, Error> {
        let module = self.module(symbol);
        let Global { pointee, initialiser: Some(initialiser), .. } = *module.global(symbol.id)?
        else {
            return Ok(Bytes::default());
        };
        let Bytes { mut data, mut addresses, parts } = module.bytes(initialiser, pointee)?;
        addresses.retain(|&(at, id, _)| {
            let is_function = module.function(id).is_ok();
            if is_function && let Some(function) = self.resolve(Symbol { id, ..symbol }) {
                let place = at as usize..at as usize + 8;
                data.resize(data.len().max(place.end), 0);
                data[place].copy_from_slice(&self.function_token(function).to_le_bytes());
            }
            !is_function
        });
        Ok(Bytes { data, addresses, parts })
    }

    /// Which variables are listed depends on their own module alone, so that linking keeps them.
    pub(crate) fn describe_variables(&mut self) -> Result<(), Error> {
        let mut defined = Vec::new();
        let mut total = 0;
        for (symbol, definition) in self.definitions() {
            let Definition::Global(global) = definition else { continue };
            let is_memory =
                !matches!(global.storage, StorageClass::Input | StorageClass::Workgroup);
            let module = self.module(symbol);
            if is_memory
                && !self.is_declaration(symbol)
                && !module.name(symbol.id).starts_with("llvm.")
            {
                let place = || format!("the variable %{} `{}`", symbol.id, module.name(symbol.id));
                let bytes = self.initial_bytes(symbol).map_err(|error| error.within(place()))?;
                total += bytes.parts.max((bytes.data.len() + 8 * bytes.addresses.len()) as u64);
                limits::INITIALISER_BYTES.check(total)?;
                defined.push((symbol, bytes));
            }
        }
        let pointed_at: HashSet<Symbol> = defined
            .iter()
            .flat_map(|(symbol, bytes)| {
                bytes.addresses.iter().map(|&(_, id, _)| Symbol { id, ..*symbol })
            })
            .collect();
        defined.retain(|(symbol, bytes)| {
            !self.is_read_only(*symbol)
                || !bytes.addresses.is_empty()
                || pointed_at.contains(symbol)
                || self.module(*symbol).decorations(symbol.id).linkage.is_some()
        });
        self.variable_indices = defined.iter().map(|(symbol, _)| *symbol).zip(0..).collect();
        let variables =
            defined.into_iter().map(|(symbol, bytes)| self.describe_variable(symbol, bytes));
        self.variables = variables.collect::<Result<_, _>>()?;
        Ok(())
    }

    fn describe_variable(&self, symbol: Symbol, bytes: Bytes) -> Result<Variable, Error> {
        let module = self.module(symbol);
        let pointee = module.global(symbol.id)?.pointee;
        let mut relocations = Vec::new();
        for (offset, id, addend) in bytes.addresses {
            // A pointer to an import stays null until the import is linked.
            let Some(target) = self.resolve(Symbol { id, ..symbol }) else { continue };
            let variable = self.variable_index(target).ok_or_else(|| {
                invalid!("%{} is initialised with %{id}, which has no fixed address", symbol.id)
            })?;
            relocations.push(Relocation { offset, variable, addend });
        }
        let host_name = module.decorations(symbol.id).host_name.as_deref();
        let names = host_name.into_iter().chain([module.name(symbol.id)]);
        Ok(Variable {
            names: names.filter(|name| !name.is_empty()).map(String::from).collect(),
            size: module.layout(pointee)?.size,
            alignment: module.variable_alignment(symbol.id, pointee)?,
            initial: bytes.data,
            relocations,
        })
    }
}
