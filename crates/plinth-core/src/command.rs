//! Commands: validated work that owns what it uses, and can be run any number of times.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::Result;
use crate::action::{Action, HostAction};
use crate::event::Event;
use crate::memory::map::Storage;
use crate::observer::{Call, Declaration, Observer, Purpose};
use crate::order::Order;

/// The events around a command.
#[derive(Clone, Default)]
pub struct Dependencies {
    /// It starts after all of these are signalled.
    pub waits: SmallVec<[Arc<Event>; 2]>,
    /// It signals this when it is over.
    pub signal: Option<Arc<Event>>,
}

/// Something for a list to do.
pub struct Command {
    pub(crate) action: Action,
    /// The allocations that it names.
    pub(crate) memory: SmallVec<[Arc<Storage>; 4]>,
    pub(crate) dependencies: Dependencies,
    pub(crate) order: Order,
    is_independent: bool,
    intent: Option<Intent>,
    pub(crate) observed: Option<Observed>,
}

/// What a command is for, where its action does not say.
#[derive(Clone, Copy)]
enum Intent {
    Map,
    Poll,
    Allocate(usize),
    Free(usize),
}

pub(crate) struct Observed {
    pub declaration: Arc<Declaration>,
    pub observers: &'static [Box<dyn Observer>],
}

impl Command {
    #[inline]
    pub(crate) fn new(action: Action) -> Self {
        Self {
            action,
            memory: SmallVec::new(),
            dependencies: Dependencies::default(),
            order: Order::Unordered,
            is_independent: false,
            intent: None,
            observed: None,
        }
    }

    /// Only waits for its events and signals its own.
    pub fn empty() -> Self {
        Self::new(Action::Nothing)
    }

    /// Like [`empty`](Self::empty), and orders the commands before it against those after it.
    pub fn barrier() -> Self {
        Self::empty().into_barrier()
    }

    /// Resets an event. It is a barrier too.
    pub fn reset(event: Arc<Event>) -> Result<Self> {
        event.require_plain("reset")?;
        Ok(Self::new(Action::Host(HostAction::Reset(event))).into_barrier())
    }

    /// Calls a function on some host thread. It is a barrier too.
    pub fn call(function: impl Fn() + Send + Sync + 'static) -> Self {
        Self::new(Action::Host(HostAction::Call(Box::new(function)))).into_barrier()
    }

    /// Makes it start after the earlier commands of its list, whatever the list's order.
    pub fn in_order(self) -> Self {
        Self { order: self.order.max(Order::InOrder), ..self }
    }

    /// Declares that later commands of its list are not held up by what it waits for.
    pub fn independent(self) -> Self {
        Self { is_independent: true, ..self }
    }

    /// Declares that a copy is for [mapping](Purpose::Map).
    pub fn for_mapping(self) -> Self {
        Self { intent: Some(Intent::Map), ..self }
    }

    /// Declares that a copy is for [polling](Purpose::Poll).
    pub fn for_polling(self) -> Self {
        Self { intent: Some(Intent::Poll), ..self }
    }

    /// Only marks where an allocation [begins](Purpose::Allocate).
    pub fn allocation_mark(address: usize) -> Self {
        Self { intent: Some(Intent::Allocate(address)), ..Self::empty() }
    }

    /// Only marks where an allocation [ends](Purpose::Free).
    pub fn free_mark(address: usize) -> Self {
        Self { intent: Some(Intent::Free(address)), ..Self::empty() }
    }

    fn into_barrier(self) -> Self {
        Self { order: Order::Barrier, ..self }
    }

    /// Gives it its events.
    #[inline]
    pub fn with(mut self, dependencies: Dependencies) -> Self {
        self.dependencies = dependencies;
        self
    }

    /// Completes it for a list that promises at least `order`.
    #[inline]
    pub(crate) fn declare(mut self, call: Call, order: Order) -> Arc<Self> {
        self.order = self.order.max(order);
        if let Some(observed) = call.observed() {
            let object = |event: &Arc<Event>| event.object.clone();
            let purpose = match (self.intent, self.action.purpose()) {
                (Some(Intent::Map), Purpose::Copy(spans)) => Purpose::Map(spans),
                (Some(Intent::Poll), Purpose::Copy(spans)) => Purpose::Poll(spans),
                (Some(Intent::Allocate(address)), _) => Purpose::Allocate(address),
                (Some(Intent::Free(address)), _) => Purpose::Free(address),
                (_, other) => other,
            };
            let declaration = Arc::new(Declaration {
                site: call.site(),
                purpose,
                order: self.order,
                is_independent: self.is_independent,
                waits: self.dependencies.waits.iter().map(object).collect(),
                signal: self.dependencies.signal.as_ref().map(object),
                objects: self.action.objects(),
            });
            self.observed = Some(Observed { declaration, observers: observed.observers() });
        }
        Arc::new(self)
    }

    pub(crate) fn uses(&self, storage: &Arc<Storage>) -> bool {
        match &self.action {
            Action::Graph(bundle) => bundle.commands.iter().any(|it| it.uses(storage)),
            _ => self.memory.iter().any(|used| Arc::ptr_eq(used, storage)),
        }
    }
}
