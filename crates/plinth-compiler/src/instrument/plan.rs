//! What the checker must know of an instrumented kernel, to launch it and to word its findings.

pub use plinth_llvm::Location;

/// The objects and the sites that instrumented code refers to by number.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The first is [`Source::Found`].
    pub objects: Vec<Object>,
    /// The first stands for no site.
    pub sites: Vec<Site>,
}

/// Memory that the kernel's pointers come from.
#[derive(Clone, Debug)]
pub struct Object {
    pub source: Source,
    /// The bytes that one [cell](super::abi::cell) covers. It divides every access's offset and size.
    pub grain: u64,
    /// The most that any access to it assumes.
    pub alignment: u32,
}

/// Where an object comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// Any allocation whose pointer is only met while the kernel runs.
    Found,
    /// The allocation of the pointer at this offset in the argument block.
    Argument(u32),
    /// A program-scope variable, by its index.
    Variable(usize),
    /// The local memory of the parameter with this index.
    LocalArgument(usize),
    /// A variable that the kernel's own code holds. Its name may be empty.
    Declared { space: Space, name: String, size: u64 },
}

/// The kinds of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Global,
    Constant,
    Local,
    Private,
}

impl Source {
    pub fn space(&self) -> Space {
        match *self {
            Self::Found | Self::Argument(_) | Self::Variable(_) => Space::Global,
            Self::LocalArgument(_) => Space::Local,
            Self::Declared { space, .. } => space,
        }
    }
}

/// A place in the kernel that a finding may name.
#[derive(Clone, Debug)]
pub struct Site {
    pub action: Action,
    /// The innermost function first.
    pub locations: Vec<Location>,
}

/// What happens at a site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Nothing,
    Access {
        mode: Mode,
        alignment: u32,
    },
    Barrier,
    /// A private variable of this name, which may be empty, begins with no value.
    Declaration(String),
    Use(Effect),
}

/// How memory is accessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Read,
    Write,
    /// An atomic or volatile write, which conflicts only with plain writes.
    Update,
}

/// How a value comes to matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Branch,
    Address,
    /// What is computed from it is stored in global memory.
    Result,
    Update,
}

impl Plan {
    pub(super) fn new() -> Self {
        let nothing = Site { action: Action::Nothing, locations: Vec::new() };
        Self { objects: vec![Object::new(Source::Found)], sites: vec![nothing] }
    }
}

impl Object {
    /// The largest access that is commonly made whole.
    const COARSEST_GRAIN: u64 = 16;

    pub(super) fn new(source: Source) -> Self {
        Self { source, grain: Self::COARSEST_GRAIN, alignment: 1 }
    }
}
