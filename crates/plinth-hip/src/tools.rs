//! What the runtime tells Plinth's checker and tracer. With no tool on, each function here is a branch.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use plinth_ze::abi::layer::mistake;
use plinth_ze::{CommandList, Layer};

use crate::error::{Code, Error, Mistake, Result};
use crate::handle::Handle;
use crate::marker::Marker;
use crate::{failures, language, loader};

/// The driver's extension, if a tool is listening.
pub fn layer() -> Option<&'static Layer> {
    static LAYER: LazyLock<Option<Layer>> = LazyLock::new(|| {
        let settings = plinth_settings::get();
        if settings.check.is_none() && !settings.trace {
            return None;
        }
        loader::get().ok()?.drivers().ok()?.into_iter().find_map(Layer::of)
    });
    LAYER.as_ref()
}

/// The same, if that tool is the checker.
pub fn checker() -> Option<&'static Layer> {
    plinth_settings::get().check.as_ref().and_then(|_| layer())
}

/// The program's name for an error or for success.
pub type Naming = fn(Option<Code>) -> String;

/// Runs the body of the program's call of `function`.
#[inline]
pub fn call(function: &str, naming: Naming, body: impl FnOnce() -> Result) -> Result {
    let settings = plinth_settings::get();
    let is_on = settings.check.is_some() || settings.trace || settings.fail.is_some();
    let start = if is_on { begin(function) } else { Ok(()) };
    let outcome = start.and_then(|()| body());
    if is_on {
        end(function, naming, &outcome);
    }
    outcome
}

#[cold]
fn begin(function: &str) -> Result {
    if let Some(layer) = layer() {
        layer.begin_call(language::name(), &language::function(function));
    }
    failures::count(function)
}

#[cold]
fn end(function: &str, naming: Naming, outcome: &Result) {
    let Some(layer) = layer() else { return };
    let result = naming(outcome.as_ref().err().map(|error| error.code));
    if let Err(Error { cause, mistake, code }) = outcome {
        let refuse =
            |kind, subject| layer.refuse_call(kind, subject, &format!("{result}: {cause}"));
        match *mistake {
            Mistake::InvalidFree(address) => refuse(mistake::INVALID_FREE, address),
            Mistake::OutOfRange(address) => refuse(mistake::OUT_OF_RANGE, address),
            Mistake::InvalidHandle(handle) => refuse(mistake::INVALID_HANDLE, handle),
            Mistake::ByCode if code.shows_mistake() => refuse(mistake::OTHER, 0),
            // A kernel that cannot be compiled has not been checked.
            Mistake::ByCode if *code == Code::InvalidImage && function.contains("Launch") => {
                refuse(mistake::OTHER, 0)
            }
            Mistake::ByCode | Mistake::None => {}
        }
    }
    layer.end_call(&result);
}

/// A type of object that the program must destroy.
pub struct Resource {
    noun: &'static str,
    count: AtomicUsize,
}

impl Resource {
    pub const fn new(noun: &'static str) -> Self {
        Self { noun, count: AtomicUsize::new(0) }
    }

    /// Announces a new one, whose commands go to `list` if it has any, and gives its handle back.
    pub fn created(&self, handle: Handle, list: Option<&CommandList>) -> Handle {
        if let Some(layer) = layer() {
            let name = format!("{} #{}", self.noun, self.count.fetch_add(1, Ordering::Relaxed) + 1);
            layer.create_resource(handle, &name);
            if let Some(list) = list {
                layer.name_list(list, &name);
            }
        }
        handle
    }
}

pub fn destroyed(handle: Handle) {
    if let Some(layer) = layer() {
        layer.destroy_resource(handle);
    }
}

/// To the program, the allocation at `address` begins at this point of `list`.
pub fn allocated(list: &CommandList, address: usize) {
    if let Some(checker) = checker() {
        checker.append_allocate(list, address);
    }
}

/// To the program, it ends there.
pub fn freed(list: &CommandList, address: usize) {
    if let Some(checker) = checker() {
        checker.append_free(list, address);
    }
}

/// Whether a marker is signalled, asked for the runtime's own ends. The checker must not take that for
/// something that the program has learnt.
pub fn peek(marker: &Marker) -> plinth_ze::Result<bool> {
    checker().map_or_else(|| marker.is_signalled(), |checker| Ok(checker.peek(marker)))
}
