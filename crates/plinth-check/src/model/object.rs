//! The objects behind handles, from their creation to their destruction.

use std::fmt;
use std::sync::Arc;

use plinth_finding::{Finding, Kind, Note};
use plinth_spirv::Program;

use super::{Command, Event, Handle, Model, Run, Users};
use crate::journal::report;
use crate::stack::CallSite;

macro_rules! classes {
    ($($variant:ident $type:literal $noun:literal;)+) => {
        /// A type of handle that programs create and destroy.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Class { $($variant,)+ }

        impl Class {
            /// The class of a C type, or of what it points to.
            pub fn of(ty: &str) -> Option<Self> {
                match ty.rsplit(' ').next()? { $($type => Some(Self::$variant),)+ _ => None }
            }

            pub fn noun(self) -> &'static str {
                match self { $(Self::$variant => $noun,)+ }
            }
        }
    };
}

classes! {
    Context "ze_context_handle_t" "context";
    Queue "ze_command_queue_handle_t" "command queue";
    List "ze_command_list_handle_t" "command list";
    Fence "ze_fence_handle_t" "fence";
    Pool "ze_event_pool_handle_t" "event pool";
    Event "ze_event_handle_t" "event";
    Image "ze_image_handle_t" "image";
    Sampler "ze_sampler_handle_t" "sampler";
    Module "ze_module_handle_t" "module";
    Kernel "ze_kernel_handle_t" "kernel";
    Physical "ze_physical_mem_handle_t" "physical memory";
}

pub struct Object {
    pub class: Class,
    /// Counts those of its class, from 1.
    pub number: u64,
    /// What it was made from, and must not outlive.
    pub parent: Option<Handle>,
    pub context: Handle,
    pub created: CallSite,
    pub destroyed: Option<CallSite>,
    pub users: Users,
    pub state: State,
}

#[derive(Default)]
pub enum State {
    #[default]
    None,
    /// A regular list. An immediate one is a [`Stream`](super::Stream).
    List(List),
    /// The last run of its last submission.
    Fence(Option<Arc<Run>>),
    /// What its events start as.
    Pool(Event),
    Event(Event),
    Module(Arc<Program>),
    Kernel(Kernel),
}

#[derive(Clone)]
pub struct List {
    pub in_order: bool,
    pub commands: Vec<Arc<Command>>,
}

#[derive(Clone)]
pub struct Kernel {
    /// Demangled.
    pub name: String,
    /// Empty unless findings are looked for.
    pub parameters: Arc<[plinth_spirv::Parameter]>,
    pub arguments: Vec<Option<Argument>>,
    pub group_size: [u32; 3],
    pub indirect: u32,
}

#[derive(Clone, Copy)]
pub struct Argument {
    pub size: usize,
    /// Its first eight bytes.
    pub word: usize,
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} #{}", self.class.noun(), self.number)
    }
}

impl Object {
    /// Where it was created and destroyed.
    pub fn notes(&self) -> Vec<Note> {
        let destroyed =
            self.destroyed.iter().map(|site| site.note(format_args!("{self} was destroyed")));
        [self.created.note(format_args!("{self} was created"))]
            .into_iter()
            .chain(destroyed)
            .collect()
    }
}

impl Model {
    pub fn create(
        &mut self,
        handle: Handle,
        class: Class,
        parent: Option<Handle>,
        created: CallSite,
        state: State,
    ) {
        let count = self.counts.entry(class).or_default();
        *count += 1;
        let number = *count;
        let context = parent.map_or(handle, |parent| self.context_of(parent));
        let users = Users::default();
        let object =
            Object { class, number, parent, context, created, destroyed: None, users, state };
        self.objects.insert(handle, object);
    }

    /// A handle that the model does not know can only be the driver's default context.
    pub fn context_of(&self, handle: Handle) -> Handle {
        self.objects.get(&handle).map_or(handle, |object| object.context)
    }

    pub fn state(&mut self, handle: Handle) -> Option<&mut State> {
        self.objects.get_mut(&handle).map(|object| &mut object.state)
    }

    pub fn name(&self, handle: Handle) -> String {
        self.objects.get(&handle).map_or("the default context".into(), Object::to_string)
    }

    pub fn notes(&self, handle: Handle) -> Vec<Note> {
        self.objects.get(&handle).map(Object::notes).unwrap_or_default()
    }

    /// The object, or the nearest one that it was made from, that has been destroyed.
    fn casualty(&self, handle: Handle) -> Option<&Object> {
        let parent = |object: &&Object| self.objects.get(&object.parent?);
        let line = std::iter::successors(self.objects.get(&handle), parent);
        // A handle that is given out again could make a cycle of it.
        line.take(3).find(|object| object.destroyed.is_some())
    }

    pub fn is_alive(&self, handle: Handle) -> bool {
        self.casualty(handle).is_none()
    }

    /// Reports a use at `site` of what has been destroyed. `user` completes "… OBJECT".
    pub fn check_alive(
        &self,
        handle: Handle,
        site: &CallSite,
        user: impl FnOnce() -> (String, Option<Note>),
    ) {
        let Some(dead) = self.casualty(handle) else { return };
        report(Kind::UseAfterDestroy, (site, dead.class), |kind| {
            let (object, (user, note)) = (&self.objects[&handle], user());
            let (why, own) = match std::ptr::eq(object, dead) {
                true => ("which was destroyed".into(), Vec::new()),
                false => (format!("whose {dead} was destroyed"), object.notes()),
            };
            Finding::new(kind, format!("{user} {object}, {why}"), site.stack.frames())
                .with(note.into_iter().chain(own).chain(dead.notes()))
        });
    }

    /// Reports that `site` does something to an object that a run in flight uses.
    pub fn check_idle(&self, handle: Handle, site: &CallSite, verb: &str) {
        let Some(object) = self.objects.get(&handle).filter(|it| it.destroyed.is_none()) else {
            return;
        };
        let children = self.objects.values().filter(|it| match object.class {
            Class::Context => it.context == handle,
            _ => it.parent == Some(handle),
        });
        let has_children = matches!(object.class, Class::Context | Class::Pool | Class::Module);
        let children = children.take(if has_children { usize::MAX } else { 0 });
        // Destroying a child under a run has been reported already.
        let mut all = [object].into_iter().chain(children.filter(|it| it.destroyed.is_none()));
        if let Some(run) = all.find_map(|it| it.users.in_flight()) {
            report(Kind::InFlight, site, |kind| {
                self.in_flight(kind, site, verb, object, run).with(object.notes())
            });
        }
    }

    /// The finding that `site` does something to `subject` that `run` may still use.
    pub fn in_flight(
        &self,
        kind: Kind,
        site: &CallSite,
        verb: &str,
        subject: &dyn fmt::Display,
        run: &Run,
    ) -> Finding {
        let (function, command, stream) = (site.function, &run.command, self.name(run.stream));
        let message = format!(
            "{function} {verb} {subject}, but nothing has waited for {command} on {stream}, which \
             uses it"
        );
        Finding::new(kind, message, site.stack.frames()).with([command.note()])
    }

    pub fn destroy(&mut self, handle: Handle, site: &CallSite) {
        if let Some(object) = self.objects.get_mut(&handle) {
            object.destroyed = Some(site.clone());
            // Work in flight may still signal an event.
            if object.users.in_flight().is_none() {
                (object.users, object.state) = Default::default();
                self.streams.remove(&handle);
            }
        }
    }
}
