//! Objects of the program's that graphs keep alive.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::error::{Code, Result, ensure};
use crate::handle::{self, Handle, Table};
use crate::operation::HostFunction;

pub static USER_OBJECTS: Table<UserObject> =
    Table::new("user object", Code::InvalidValue, Code::InvalidValue);

pub struct UserObject {
    pub handle: Handle,
    destructor: HostFunction,
    references: Mutex<u64>,
}

impl UserObject {
    pub fn create(destructor: HostFunction, references: u32) -> Handle {
        let (handle, references) = (handle::fresh(), Mutex::new(references.into()));
        USER_OBJECTS.insert(handle, Self { handle, destructor, references });
        handle
    }

    pub fn retain(&self, count: u32) {
        *self.references.lock() += u64::from(count);
    }

    pub fn release(&self, count: u32) -> Result {
        let mut references = self.references.lock();
        ensure!(*references >= count.into(), "the object has only {references} references");
        *references -= u64::from(count);
        let is_last = *references == 0;
        drop(references);
        if is_last && USER_OBJECTS.remove(self.handle).is_ok() {
            self.destructor.call();
        }
        Ok(())
    }
}

/// A graph's references to an object. Its clones and instances share them.
pub struct Reference {
    pub object: Arc<UserObject>,
    pub count: u32,
}

impl Drop for Reference {
    fn drop(&mut self) {
        // The program may have released what it had given away.
        let _ = self.object.release(self.count);
    }
}
