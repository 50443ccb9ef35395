//! The call that the core is serving, and its way to the observers.

use std::cell::OnceCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use super::activity::{Activity, Observer, WaitTarget};
use crate::object::{Class, Object};
use crate::site::{CallSite, Caller};
use crate::time::{Status, Timeout};
use crate::{ErrorKind, Result};

/// One call of an API function.
#[derive(Clone, Copy)]
pub struct Call<'a>(Option<&'a ObservedCall>);

/// What an API layer keeps on its stack during an observed call.
pub struct ObservedCall {
    caller: Caller,
    observers: &'static [Box<dyn Observer>],
    first_given: OnceCell<Arc<Object>>,
}

impl ObservedCall {
    /// `names` are the API's and the function's. `frame` is the address of a variable of that
    /// function, and backtraces start at its caller.
    pub fn new(
        names: [&'static str; 2],
        observers: &'static [Box<dyn Observer>],
        frame: usize,
    ) -> Self {
        let wants_stack = observers.iter().any(|observer| observer.wants_stacks());
        let caller = Caller::new(names, wants_stack.then_some(frame));
        Self { caller, observers, first_given: OnceCell::new() }
    }

    /// For what remained to be done when the call at `site` returned.
    pub fn resumed(site: CallSite, observers: &'static [Box<dyn Observer>]) -> Self {
        Self { caller: Caller::at(site), observers, first_given: OnceCell::new() }
    }

    pub fn call(&self) -> Call<'_> {
        Call(Some(self))
    }

    pub(crate) fn observers(&self) -> &'static [Box<dyn Observer>] {
        self.observers
    }

    pub(crate) fn site(&self) -> &CallSite {
        self.caller.site()
    }

    #[cold]
    fn tell(&self, activity: &Activity<'_>) {
        notify(self.observers, |observer| observer.on_call(&self.caller, activity));
    }
}

/// Calls each observer. A panic in one must not change what the program does.
pub(crate) fn notify(observers: &[Box<dyn Observer>], tell: impl Fn(&dyn Observer)) {
    for observer in observers {
        let _ = panic::catch_unwind(AssertUnwindSafe(|| tell(&**observer)));
    }
}

impl<'a> Call<'a> {
    pub const UNOBSERVED: Self = Self(None);

    #[inline]
    pub fn is_observed(self) -> bool {
        self.0.is_some()
    }

    #[inline]
    pub(crate) fn observed(self) -> Option<&'a ObservedCall> {
        self.0
    }

    /// Gives an activity to the observers, if there are any.
    #[inline]
    pub fn tell(self, activity: Activity<'_>) {
        if let Some(call) = self.0 {
            call.tell(&activity);
        }
    }

    /// Announces an argument that must be of the same context as the call's others.
    #[inline]
    pub fn given(self, object: &Arc<Object>) {
        if let Some(call) = self.0 {
            let first = call.first_given.get_or_init(|| object.clone());
            let beside = (first != object).then_some(&**first);
            call.tell(&Activity::Given { object, beside });
        }
    }

    /// Announces that the program has given an object up. It lives on while anything uses it.
    pub fn destroy(self, object: &Object) {
        if let Some(call) = self.0 {
            object.destroyed.get_or_init(|| call.site().clone());
            call.tell(&Activity::Destroyed(object));
        }
    }

    /// Like [`destroy`](Self::destroy), in an API that allows it while work uses the object.
    pub fn release(self, object: &Object) {
        if let Some(call) = self.0 {
            object.destroyed.get_or_init(|| call.site().clone());
            call.tell(&Activity::Released(object));
        }
    }

    /// Makes and announces an object's identity. Call it once nothing can fail any more.
    pub(crate) fn create(self, class: Class, parent: Option<&Arc<Object>>) -> Arc<Object> {
        let object = Arc::new(Object::new(class, parent, self.0.map(ObservedCall::site)));
        self.tell(Activity::Created(&object));
        object
    }

    /// Its site, or the default if it is not observed.
    pub fn site(self) -> CallSite {
        self.0.map(ObservedCall::site).cloned().unwrap_or_default()
    }

    /// Runs `wait`, and announces its beginning and its end.
    #[inline]
    pub(crate) fn waiting(
        self,
        target: WaitTarget<'_>,
        timeout: Timeout,
        wait: impl FnOnce() -> Result<Status>,
    ) -> Result<Status> {
        let Some(call) = self.0 else { return wait() };
        let id = std::ptr::from_ref(call).addr();
        call.tell(&Activity::WaitBegan { id, target, timeout });
        let result = wait();
        let is_done = match &result {
            Ok(status) => *status == Status::Done,
            Err(error) => matches!(error.kind(), ErrorKind::DeviceLost | ErrorKind::Cancelled),
        };
        call.tell(&Activity::WaitEnded { id, is_done });
        result
    }
}
