//! Handles, which are checked without being followed.
//!
//! A handle is the address of a slot. Slots are never freed, since the loader reads a dispatch
//! header from any handle that it is given, and a handle is looked up by arithmetic on its address.
//! So a stale, foreign or wrong-type handle is an error that says which. A slot is reused only
//! after [`QUARANTINE`] others have been destroyed.

use std::any::Any;
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::ops::Deref;
use std::ptr;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use plinth_core::{Error, ErrorKind, Result};

use super::parameter::{Parameter, array};
use crate::tables::HANDLE_HEADER;

const QUARANTINE: usize = 1 << 16;
const FIRST_CHUNK: usize = 1 << 10;

/// Something that a handle can stand for.
pub trait Object: Any + Send + Sync {
    /// What the C handle points to.
    type Opaque;
    /// For errors, with its article.
    const NAME: &'static &'static str;
}

#[repr(C, align(64))]
struct Slot {
    header: [usize; 4],
    tenant: Mutex<Tenant>,
}

#[derive(Default)]
struct Tenant {
    /// The [`Object::NAME`] of what lives or last lived here.
    name: Option<&'static &'static str>,
    object: Option<Arc<dyn Any + Send + Sync>>,
}

/// Each is twice as long as the one before.
static CHUNKS: [OnceLock<Box<[Slot]>>; 32] = [const { OnceLock::new() }; 32];
static VACANCIES: Mutex<Vacancies> =
    Mutex::new(Vacancies { chunks: 0, fresh: &[], released: VecDeque::new() });

struct Vacancies {
    chunks: usize,
    fresh: &'static [Slot],
    released: VecDeque<&'static Slot>,
}

impl Vacancies {
    fn take(&mut self) -> &'static Slot {
        loop {
            if self.released.len() > QUARANTINE
                && let Some(slot) = self.released.pop_front()
            {
                return slot;
            }
            if let Some(slot) = self.fresh.split_off_first() {
                return slot;
            }
            let slot = |_| Slot { header: *HANDLE_HEADER, tenant: Mutex::default() };
            let length = FIRST_CHUNK << self.chunks;
            self.fresh = CHUNKS[self.chunks].get_or_init(|| (0..length).map(slot).collect());
            self.chunks += 1;
        }
    }
}

fn slot_at(address: usize) -> Option<&'static Slot> {
    CHUNKS.iter().map_while(OnceLock::get).find_map(|chunk| {
        let offset = address.wrapping_sub(chunk.as_ptr() as usize);
        chunk.get(offset / size_of::<Slot>()).filter(|_| offset.is_multiple_of(size_of::<Slot>()))
    })
}

/// A live handle, which keeps its object alive even if another thread destroys the handle.
pub struct Handle<T> {
    slot: &'static Slot,
    object: Arc<T>,
}

impl<T: Object> Handle<T> {
    pub fn new(object: impl Into<Arc<T>>) -> Self {
        let (slot, object) = (VACANCIES.lock().take(), object.into());
        *slot.tenant.lock() = Tenant { name: Some(T::NAME), object: Some(object.clone()) };
        Self { slot, object }
    }

    pub fn find(raw: *mut T::Opaque) -> Result<Self> {
        let found = slot_at(raw as usize).and_then(|slot| {
            let object = slot.tenant.lock().object.clone()?;
            Some(Self { slot, object: object.downcast().ok()? })
        });
        found.ok_or_else(|| refusal(raw as usize, T::NAME))
    }

    /// Ends the handle. The object lives on for as long as anything else uses it.
    pub fn destroy(self) -> Result<()> {
        let object = self.slot.tenant.lock().object.take();
        object.ok_or_else(|| refusal(self.raw() as usize, T::NAME))?;
        VACANCIES.lock().released.push_back(self.slot);
        Ok(())
    }

    pub fn raw(&self) -> *mut T::Opaque {
        ptr::from_ref(self.slot).cast_mut().cast()
    }

    /// The handle's value, for an object to name its parent without keeping it alive.
    pub fn address(&self) -> usize {
        self.raw() as usize
    }

    pub fn shared(&self) -> &Arc<T> {
        &self.object
    }
}

impl<T> Deref for Handle<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.object
    }
}

#[cold]
fn refusal(address: usize, wanted: &str) -> Error {
    let tenant = slot_at(address).map(|slot| slot.tenant.lock());
    let found = tenant.and_then(|tenant| Some((*tenant.name?, tenant.object.is_some())));
    ErrorKind::InvalidHandle.because(match found {
        None if address == 0 => format!("the handle of {wanted} is null"),
        None => format!("{address:#x} is not a handle of Plinth's; {wanted} is needed"),
        Some((name, true)) => format!("{address:#x} is {name}, not {wanted}"),
        Some((name, false)) if name == wanted => {
            format!("{address:#x} is {name} that was destroyed")
        }
        Some((name, false)) => format!("{address:#x} is {name} that was destroyed, not {wanted}"),
    })
}

impl<T: Object, Rest> Parameter<(*mut T::Opaque, Rest)> for Handle<T> {
    type Rest = Rest;
    unsafe fn take((raw, rest): (*mut T::Opaque, Rest)) -> Result<(Self, Rest)> {
        Ok((Self::find(raw)?, rest))
    }
}

impl<T: Object, Rest> Parameter<(*mut T::Opaque, Rest)> for Option<Handle<T>> {
    type Rest = Rest;
    unsafe fn take((raw, rest): (*mut T::Opaque, Rest)) -> Result<(Self, Rest)> {
        Ok(((!raw.is_null()).then(|| Handle::find(raw)).transpose()?, rest))
    }
}

/// A count and an array of handles.
impl<T: Object, Rest> Parameter<(u32, (*mut *mut T::Opaque, Rest))> for Vec<Handle<T>> {
    type Rest = Rest;
    unsafe fn take(
        (count, (raw, rest)): (u32, (*mut *mut T::Opaque, Rest)),
    ) -> Result<(Self, Rest)> {
        // SAFETY: the array has `count` elements.
        let raw = unsafe { array(raw, count as usize) }?;
        Ok((raw.iter().map(|&raw| Handle::find(raw)).collect::<Result<_>>()?, rest))
    }
}

/// Where a call puts the handle that it makes. It stays null if the call fails.
pub struct NewHandle<T: Object>(&'static mut *mut T::Opaque, PhantomData<T>);

impl<T: Object> NewHandle<T> {
    pub fn set(self, object: impl Into<Arc<T>>) -> Result<()> {
        *self.0 = Handle::new(object).raw();
        Ok(())
    }
}

impl<T: Object, Rest> Parameter<(*mut *mut T::Opaque, Rest)> for NewHandle<T> {
    type Rest = Rest;
    unsafe fn take(arguments: (*mut *mut T::Opaque, Rest)) -> Result<(Self, Rest)> {
        // SAFETY: passed on to the caller.
        let (out, rest) = unsafe { <&mut _ as Parameter<_>>::take(arguments) }?;
        *out = ptr::null_mut();
        Ok((Self(out, PhantomData), rest))
    }
}

impl<T: Object, Rest> Parameter<(*mut *mut T::Opaque, Rest)> for Option<NewHandle<T>> {
    type Rest = Rest;
    unsafe fn take((out, rest): (*mut *mut T::Opaque, Rest)) -> Result<(Self, Rest)> {
        // SAFETY: passed on to the caller.
        let taken = (!out.is_null()).then(|| unsafe { NewHandle::take((out, ())) });
        Ok((taken.transpose()?.map(|(out, ())| out), rest))
    }
}
