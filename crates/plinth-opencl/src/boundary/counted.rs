//! Reference-counted handles.
//!
//! A handle stays valid for as long as the program or another object refers to it, since programs
//! ask a queue for its context after releasing that.

use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};

use parking_lot::Mutex;
use plinth_boundary::{
    Address, Arguments, Invocation, Outcome, Parameter, Resource, caused_by, implicit_call,
};
use plinth_core::Call;
use plinth_core::observer::CallSite;

use super::api::{Handle, OpenCl};
use crate::error::{Error, Result, ensure};

/// Something that programs retain and release.
pub trait Object: Send + Sync + 'static {
    /// What its C handle points to.
    type Opaque;
    /// For errors, with its article.
    const NAME: &'static &'static str;
    /// The code for a handle that is not one of these.
    const INVALID: i32;

    /// The core's object that stands for it in findings.
    fn identity(&self) -> Option<&Arc<plinth_core::Object>> {
        None
    }
}

pub struct Counted<T> {
    value: T,
    /// Every [`Ref`], and one for each of the program's references.
    references: AtomicU32,
    /// The program's references.
    retained: AtomicU32,
    /// Under a tool, where the program released its last. The object may go later, on any thread.
    released: Mutex<Option<Box<CallSite>>>,
}

impl<T: Object> Resource<OpenCl> for Counted<T> {
    type Opaque = T::Opaque;
    const NAME: &'static &'static str = T::NAME;

    fn object(&self) -> Option<&Arc<plinth_core::Object>> {
        self.value.identity()
    }
}

/// A reference that keeps a handle valid.
pub struct Ref<T: Object>(ManuallyDrop<Handle<Counted<T>>>);

impl<T: Object> Ref<T> {
    pub fn new(value: T) -> Self {
        let (retained, released) = Default::default();
        let counted = Counted { value, references: 1.into(), retained, released };
        Self(ManuallyDrop::new(Handle::new(counted)))
    }

    /// The valid handle at `address`, if there is one of this type.
    pub fn at(address: Address) -> Option<Self> {
        Handle::at(address).and_then(Self::adopt)
    }

    /// The handle that a call is given as `parameter`.
    pub fn find(call: Call, parameter: &'static str, raw: *mut T::Opaque) -> Result<Self> {
        let handle = Handle::find(call, parameter, raw).map_err(Error::recode(T::INVALID))?;
        Self::adopt(handle).ok_or_else(|| Error::new(T::INVALID, "another thread has released it"))
    }

    fn adopt(handle: Handle<Counted<T>>) -> Option<Self> {
        let more = |count: u32| (count > 0).then(|| count + 1);
        handle.references.fetch_update(Relaxed, Relaxed, more).ok()?;
        Some(Self(ManuallyDrop::new(handle)))
    }

    pub fn raw(&self) -> *mut T::Opaque {
        self.0.raw()
    }

    /// Gives the program a reference.
    pub fn hand_out(&self) -> *mut T::Opaque {
        self.0.references.fetch_add(1, Relaxed);
        self.0.retained.fetch_add(1, Relaxed);
        self.raw()
    }

    /// How many references the program has.
    pub fn count(&self) -> u32 {
        self.0.retained.load(Relaxed)
    }
}

pub fn retain<T: Object>(object: Ref<T>) -> Result<()> {
    object.hand_out();
    Ok(())
}

pub fn release<T: Object>(call: Call, object: Ref<T>) -> Result<()> {
    let was_retained = object.0.retained.fetch_update(Relaxed, Relaxed, |it| it.checked_sub(1));
    ensure!(was_retained.is_ok(), T::INVALID, "{} is released more often than retained", T::NAME);
    if was_retained == Ok(1) && call.is_observed() {
        *object.0.released.lock() = Some(Box::new(call.site()));
    }
    object.0.references.fetch_sub(1, AcqRel);
    Ok(())
}

/// Tells observers that the last reference to some of the core's objects has gone, as by `function`.
pub fn release_objects<'a>(
    function: plinth_abi::Function,
    objects: impl IntoIterator<Item = &'a Arc<plinth_core::Object>>,
) {
    implicit_call::<OpenCl, _>(function.name, |call| {
        for object in objects {
            call.release(object);
        }
    });
}

impl<T: Object> Clone for Ref<T> {
    fn clone(&self) -> Self {
        self.0.references.fetch_add(1, Relaxed);
        Self(self.0.clone())
    }
}

impl<T: Object> Drop for Ref<T> {
    fn drop(&mut self) {
        // SAFETY: the field is not used again.
        let handle = unsafe { ManuallyDrop::take(&mut self.0) };
        if handle.references.fetch_sub(1, AcqRel) == 1 {
            Handle::close(&handle);
            let released = handle.released.lock().take();
            if let Some(site) = released {
                caused_by(*site, || drop(handle));
            }
        }
    }
}

impl<T: Object> Deref for Ref<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T: Object> PartialEq for Ref<T> {
    fn eq(&self, other: &Self) -> bool {
        self.raw() == other.raw()
    }
}

impl<T: Object> Outcome<OpenCl> for Ref<T> {
    type C = *mut T::Opaque;
    fn success(self) -> Self::C {
        self.hand_out()
    }
    fn failure(_: u32) -> Self::C {
        std::ptr::null_mut()
    }
}

impl<T: Object, Rest: Arguments> Parameter<OpenCl, (*mut T::Opaque, Rest)> for Ref<T> {
    type Rest = Rest;
    unsafe fn take((raw, rest): (*mut T::Opaque, Rest), of: Invocation) -> Result<(Self, Rest)> {
        Ok((Self::find(of.call, of.name_before::<Rest>(), raw)?, rest))
    }
}

type RawHandles<T, Rest> = (u32, (*const *mut T, Rest));

/// A count and an array of handles, which is null exactly if the count is zero.
impl<T: Object, Rest: Arguments> Parameter<OpenCl, RawHandles<T::Opaque, Rest>> for Vec<Ref<T>> {
    type Rest = Rest;
    unsafe fn take(
        (count, (raw, rest)): RawHandles<T::Opaque, Rest>,
        of: Invocation,
    ) -> Result<(Self, Rest)> {
        let agree = (count == 0) == raw.is_null();
        ensure!(agree, plinth_abi::cl::CL_INVALID_VALUE, "a list of {count} handles is at {raw:p}");
        // SAFETY: the array has `count` elements.
        let raw = unsafe { plinth_boundary::array(raw, count as usize) }?;
        let find = |&raw| Ref::find(of.call, of.name_before::<Rest>(), raw);
        Ok((raw.iter().map(find).collect::<Result<_>>()?, rest))
    }
}
