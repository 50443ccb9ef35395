//! The description of an instrumented kernel that the checker needs to launch it and to report
//! findings.

pub use plinth_llvm::Location;

/// The objects and the sites that instrumented code refers to by number.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The first is [`Source::Found`].
    pub objects: Vec<Object>,
    /// The first is a placeholder that means no site.
    pub sites: Vec<Site>,
    pub habits: Habits,
    /// Some access goes through a pointer that could not be traced.
    pub looks_up: bool,
}

/// How a kernel synchronises, besides with barriers of its whole group.
#[derive(Clone, Copy, Debug, Default)]
pub struct Habits {
    /// It has sub-group barriers with no mask.
    pub sub_group_barriers: bool,
    pub volatile_local_memory: bool,
    /// It has `volatile` or atomic loads of global memory, by which the host may tell it something.
    pub reads_flags: bool,
    /// It may tell the host that some of its work is done.
    pub signals_host: bool,
    /// Whether it may is known only as it runs. See [`Event::Signal`](super::abi::Event::Signal).
    pub computes_scopes: bool,
}

/// Memory that the kernel's pointers come from.
#[derive(Clone, Debug)]
pub struct Object {
    pub source: Source,
    /// The granule size: the bytes that one [cell](super::abi::cell) covers. It divides every
    /// access's offset and size.
    pub grain: u64,
    /// The greatest alignment that any access to it assumes.
    pub alignment: u32,
    /// The largest alignment that anything accessed in it may have. Padding between its fields is narrower.
    pub widest: u64,
    /// The size of its elements, up to that of a vector. Padding at the end of one is narrower.
    pub element: u64,
}

/// Where an object comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// Any allocation that is looked up at run time, because its pointer could not be traced.
    Found,
    /// The allocation of the pointer at this offset in the argument block.
    Argument(u32),
    /// A program-scope variable, by its index.
    Variable(usize),
    /// The local memory of the parameter with this index.
    LocalArgument(usize),
    /// A variable that the kernel declares. Its name may be empty.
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
    /// `rejoin` is the site that shows that a work-item has gone round it, or 0.
    Barrier {
        rejoin: u64,
    },
    /// Code that comes after some barrier on every path, and that still has work to do.
    Rejoin,
    /// A masked operation or a shuffle.
    Exchange,
    /// A call of `malloc` or `free`.
    Heap,
    /// A private variable is declared without a value. Its name may be empty.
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

/// How an uninitialised value affects the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Branch,
    Address,
    /// A value computed from it is stored in global memory.
    Result,
    /// It is stored unchanged in global memory, which matters if the host can read that.
    Copy,
    Update,
    Print,
}

impl Plan {
    /// How many accesses are checked.
    pub fn accesses(&self) -> usize {
        self.sites.iter().filter(|it| matches!(it.action, Action::Access { .. })).count()
    }

    pub(super) fn new() -> Self {
        let nothing = Site { action: Action::Nothing, locations: Vec::new() };
        Self {
            objects: vec![Object::new(Source::Found)],
            sites: vec![nothing],
            habits: Habits::default(),
            looks_up: false,
        }
    }
}

impl Object {
    /// The size of the largest common access.
    const COARSEST_GRAIN: u64 = 16;

    pub(super) fn new(source: Source) -> Self {
        Self { source, grain: Self::COARSEST_GRAIN, alignment: 1, widest: 1, element: 1 }
    }
}

/// The optional checks. Bounds and lifetime are always checked, since the others depend on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Checks {
    /// Detect races within a launch, and record the bytes that it touches.
    pub races: bool,
    pub uninitialised: bool,
    pub barriers: bool,
}
