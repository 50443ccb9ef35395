//! What tools add to every call: observers, and the failures that a user has asked for.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use plinth_core::observer::{Activity, CallSite, Mistake, ObservedCall, Observer};
use plinth_core::{Call, Timestamps};
use plinth_os::clock::now;

use crate::{Api, last_error, outer_call};

static TOOLS: OnceLock<Tools> = OnceLock::new();

#[derive(Default)]
pub struct Tools {
    pub observers: Vec<Box<dyn Observer>>,
    pub injections: Vec<Injection>,
}

/// A call that is to return an error and do nothing.
pub struct Injection {
    function: &'static str,
    /// Which call of the function it is, counted from 1.
    call: u64,
    code: u32,
    calls_so_far: AtomicU64,
}

impl Injection {
    pub fn new(function: &'static str, call: u64, code: u32) -> Self {
        Self { function, call, code, calls_so_far: AtomicU64::new(0) }
    }
}

impl Tools {
    /// Applies them to every later call. Only the first tools that are installed count.
    pub fn install(self) {
        if !self.observers.is_empty() || !self.injections.is_empty() {
            TOOLS.get_or_init(|| self);
        }
    }
}

thread_local! {
    /// Destructors take no argument that could carry this. It has no destructor of its own, since
    /// programs release objects while they exit.
    static CAUSE: RefCell<ManuallyDrop<Option<CallSite>>> =
        const { RefCell::new(ManuallyDrop::new(None)) };
}

/// Makes `site` that of the [`implicit_call`]s of its function within `run`, on any thread.
pub fn caused_by<T>(site: CallSite, run: impl FnOnce() -> T) -> T {
    let outer = CAUSE.with_borrow_mut(|cause| cause.replace(site));
    let result = run();
    CAUSE.with_borrow_mut(|cause| **cause = outer);
    result
}

/// Runs what an API does by itself on behalf of the program's `function`, such as freeing memory
/// when its last reference goes, so that observers hear of that too.
pub fn implicit_call<A: Api, T>(function: &'static str, run: impl FnOnce(Call) -> T) -> T {
    let observers = TOOLS.get().map(|tools| &tools.observers[..]).filter(|it| !it.is_empty());
    let observed = observers.map(|observers| {
        let cause = CAUSE.with_borrow(|cause| Option::clone(cause));
        match cause.filter(|site| site.function == function) {
            Some(site) => ObservedCall::resumed(site, observers),
            None => ObservedCall::new([A::NAME, function], observers, 0),
        }
    });
    run(observed.as_ref().map_or(Call::UNOBSERVED, ObservedCall::call))
}

/// Tells the observers of an error that shows a mistake of the program's.
#[cold]
pub(crate) fn tell_refusal<A: Api>(call: Call, function: &str, error: &A::Error) {
    let code = A::code(error);
    if A::is_mistake(function, code) {
        let description = &format!("{}: {error}", A::result_name(code).unwrap_or_default());
        call.tell(Activity::Refused { mistake: Mistake::Other, description });
    }
}

/// One call under the tools.
pub(crate) struct Intercepted {
    pub observed: Option<ObservedCall>,
    /// The error that the call must return instead of running.
    pub injected: Option<u32>,
    start: u64,
    /// It was begun within the call of a runtime above the API.
    is_inner: bool,
}

impl Intercepted {
    /// `None` if no tool is on. `frame` is the address of a variable of the API function.
    #[inline]
    pub fn begin(names: [&'static str; 2], frame: usize) -> Option<Self> {
        TOOLS.get().map(|tools| Self::under(tools, names, frame))
    }

    #[cold]
    fn under(
        Tools { observers, injections }: &'static Tools,
        names @ [_, function]: [&'static str; 2],
        frame: usize,
    ) -> Self {
        let mut injected = None;
        for injection in injections.iter().filter(|injection| injection.function == function) {
            let call = injection.calls_so_far.fetch_add(1, Relaxed) + 1;
            if call == injection.call && injected.is_none() {
                last_error::describe(format!(
                    "{function}: call {call} was made to fail by PLINTH_FAIL"
                ));
                injected = Some(injection.code);
            }
        }
        let outer = outer_call::names();
        let observed = (!observers.is_empty())
            .then(|| ObservedCall::new(outer.unwrap_or(names), observers, frame));
        Self { observed, injected, start: now(), is_inner: outer.is_some() }
    }

    #[cold]
    pub fn end(&self, code: u32, name: fn(u32) -> Option<&'static str>) {
        let is_the_programs = !self.is_inner && outer_call::names().is_none();
        if let Some(observed) = self.observed.as_ref().filter(|_| is_the_programs) {
            let times = Timestamps { start: self.start, end: now() };
            let result = name(code).unwrap_or_default();
            observed.call().tell(Activity::Returned { result, times });
        }
    }
}
