//! Handles are numbers that are never used twice, so a stale or foreign one is simply not found.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::RwLock;

use crate::error::{Code, Error, Mistake, Result};

pub type Handle = usize;

/// Larger than every earlier handle, and than the special ones such as `hipStreamPerThread`.
pub fn fresh() -> Handle {
    static NEXT: AtomicUsize = AtomicUsize::new(0x1000);
    NEXT.fetch_add(16, Ordering::Relaxed)
}

/// The live objects of one kind.
pub struct Table<T> {
    kind: &'static str,
    /// The codes for a null handle and for any other that is not in the table.
    codes: [Code; 2],
    objects: RwLock<BTreeMap<Handle, Arc<T>>>,
}

impl<T> Table<T> {
    pub const fn new(kind: &'static str, null: Code, unknown: Code) -> Self {
        Self { kind, codes: [null, unknown], objects: RwLock::new(BTreeMap::new()) }
    }

    pub fn add(&self, object: impl Into<Arc<T>>) -> Handle {
        let handle = fresh();
        self.insert(handle, object);
        handle
    }

    pub fn insert(&self, handle: Handle, object: impl Into<Arc<T>>) {
        // What this replaces is dropped outside the lock.
        let _replaced = self.objects.write().insert(handle, object.into());
    }

    pub fn get(&self, handle: Handle) -> Result<Arc<T>> {
        self.objects.read().get(&handle).cloned().ok_or_else(|| self.missing(handle))
    }

    pub fn remove(&self, handle: Handle) -> Result<Arc<T>> {
        self.objects.write().remove(&handle).ok_or_else(|| self.missing(handle))
    }

    pub fn select(&self, wanted: impl Fn(&T) -> bool) -> Vec<Arc<T>> {
        self.objects.read().values().filter(|object| wanted(object)).cloned().collect()
    }

    pub fn remove_all(&self, unwanted: impl Fn(&T) -> bool) -> Vec<Arc<T>> {
        let mut objects = self.objects.write();
        let handles: Vec<_> = objects.iter().filter(|it| unwanted(it.1)).map(|it| *it.0).collect();
        handles.iter().filter_map(|handle| objects.remove(handle)).collect()
    }

    fn missing(&self, handle: Handle) -> Error {
        let (code, cause) = match handle {
            0 => (self.codes[0], format!("the {} is null", self.kind)),
            _ => (self.codes[1], format!("{handle:#x} is not a live {}", self.kind)),
        };
        Error::showing(Mistake::InvalidHandle(handle))(Error::new(code, cause))
    }
}
