//! Where in the program a call was made.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

/// Enough frames to get from a call to the user's code, through SYCL's runtime.
const STACK_DEPTH: usize = 48;

/// A call that the program made. The default stands for one that was not observed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CallSite {
    /// The names of its API and of the function, to show to the user.
    pub api: &'static str,
    pub function: &'static str,
    pub stack: Backtrace,
}

/// Return addresses, innermost first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Backtrace(Option<Arc<[usize]>>);

impl Backtrace {
    /// The frames that called the function which has a variable at `frame`; with 0, all frames.
    pub fn above(frame: usize) -> Self {
        Self(Some(plinth_os::library::backtrace(frame, STACK_DEPTH).into()))
    }

    pub fn addresses(&self) -> &[usize] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl FromIterator<usize> for Backtrace {
    fn from_iter<I: IntoIterator<Item = usize>>(addresses: I) -> Self {
        Self(Some(addresses.into_iter().collect()))
    }
}

/// A call in progress. Capturing its backtrace is slow, so that waits until its site is needed.
pub struct Caller {
    pub api: &'static str,
    pub function: &'static str,
    /// An observer has reported a mistake in it, so its refusal would be no news.
    pub is_at_fault: Cell<bool>,
    /// The address of a variable of the API function, unless no backtrace is wanted.
    frame: Option<usize>,
    site: OnceCell<CallSite>,
}

impl Caller {
    pub(crate) fn new([api, function]: [&'static str; 2], frame: Option<usize>) -> Self {
        Self { api, function, is_at_fault: Cell::new(false), frame, site: OnceCell::new() }
    }

    /// Stands for a call that has returned.
    pub(crate) fn at(site: CallSite) -> Self {
        Self { site: site.clone().into(), ..Self::new([site.api, site.function], None) }
    }

    pub fn site(&self) -> &CallSite {
        self.site.get_or_init(|| CallSite {
            api: self.api,
            function: self.function,
            stack: self.frame.map(Backtrace::above).unwrap_or_default(),
        })
    }
}
