//! Commands as the program declared them.

use std::sync::Arc;

use plinth_spirv::{Kernel, Program};

use crate::device::MemoryKind;
use crate::object::Object;
use crate::order::Order;
use crate::site::CallSite;

/// A command that was appended in an observed call. It owns none of the command's resources.
pub struct Declaration {
    pub site: CallSite,
    pub purpose: Purpose,
    pub order: Order,
    /// Later commands of its queue need not start after it does.
    pub is_independent: bool,
    /// The events that it starts after.
    pub waits: Vec<Arc<Object>>,
    /// The event or fence that it signals when it is over.
    pub signal: Option<Arc<Object>>,
    /// The other objects that it needs: kernels, images, samplers, or the event that it resets.
    pub objects: Vec<Arc<Object>>,
}

/// What a command is for.
pub enum Purpose {
    /// One launch, or several that run one after another.
    Launch(Vec<Arc<Launch>>),
    /// A copy, with each of its sides that is not an image.
    Copy(Vec<Span>),
    /// A copy that brings the host's view of some memory up to date. Several may write one view.
    Map(Vec<Span>),
    /// A copy by which a runtime looks whether some command has written a flag yet.
    Poll(Vec<Span>),
    Fill(Span),
    /// To the program, the allocation at this address begins here, whatever it held before.
    Allocate(usize),
    /// To the program, it ends here. A runtime will free it later, or use it again.
    Free(usize),
    Prefetch,
    HostFunction,
    Timestamps,
    /// The reset of an event.
    Reset(Arc<Object>),
    /// It only waits and signals.
    Synchronisation,
}

/// The bytes from the first to the last that one side of a transfer names.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// The pointer that the program gave. A region starts some way after it.
    pub base: usize,
    pub address: usize,
    pub size: usize,
    pub is_written: bool,
}

/// A kernel with the settings that it was launched with.
pub struct Launch {
    pub kernel: Arc<Object>,
    pub(crate) program: Arc<Program>,
    pub(crate) index: usize,
    /// One for each parameter.
    pub arguments: Vec<LaunchArgument>,
    pub group_size: [u32; 3],
    /// `None` if it is read from memory when the launch runs.
    pub group_count: Option<[u32; 3]>,
    /// The kinds of allocation that it may reach through pointers that are not its arguments.
    pub indirect_access: Vec<MemoryKind>,
}

pub enum LaunchArgument {
    Unset,
    Value,
    Pointer(usize),
    /// This many bytes of local memory.
    Local(u32),
    /// An image or a sampler.
    Object(Arc<Object>),
}

impl Launch {
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// What its module says of the kernel.
    pub fn info(&self) -> &Kernel {
        &self.program.kernels()[self.index]
    }

    /// Its arguments that point to global memory.
    pub fn pointers(&self) -> impl Iterator<Item = usize> {
        self.arguments.iter().filter_map(|argument| match *argument {
            LaunchArgument::Pointer(address) => Some(address),
            _ => None,
        })
    }

    /// Its images and samplers.
    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.arguments.iter().filter_map(|argument| match argument {
            LaunchArgument::Object(object) => Some(object),
            _ => None,
        })
    }
}

impl Purpose {
    pub fn launches(&self) -> &[Arc<Launch>] {
        match self {
            Self::Launch(launches) => launches,
            _ => &[],
        }
    }

    pub fn spans(&self) -> &[Span] {
        match self {
            Self::Copy(spans) | Self::Map(spans) | Self::Poll(spans) => spans,
            Self::Fill(span) => std::slice::from_ref(span),
            _ => &[],
        }
    }
}
