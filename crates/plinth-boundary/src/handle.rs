//! Handles, which are checked without being followed. A stale, foreign or wrong-type handle is an
//! error that says which.

use std::marker::PhantomData;
use std::ops::Deref;
use std::ptr;
use std::sync::Arc;

use plinth_core::observer::{Activity, BadHandle};
use plinth_core::{Call, Error, ErrorKind, Object, Result};

use crate::api::{Api, Resource};
use crate::parameter::{Address, Arguments, Invocation, Parameter, array, output};
use crate::slots::{Contents, Slot};

/// A live handle, which keeps its resource alive even if another thread destroys the handle.
pub struct Handle<A, T> {
    slot: &'static Slot,
    resource: Arc<T>,
    api: PhantomData<fn(A)>,
}

impl<A: Api, T: Resource<A>> Handle<A, T> {
    pub fn new(resource: impl Into<Arc<T>>) -> Self {
        let (slot, resource): (_, Arc<T>) = (A::slots().take(), resource.into());
        let (name, object) = (Some(T::NAME), resource.object().cloned());
        *slot.contents.lock() = Contents { resource: Some(resource.clone()), name, object };
        Self { slot, resource, api: PhantomData }
    }

    /// The handle at `address`, if there is a live one of this type.
    #[inline]
    pub fn at(address: Address) -> Option<Self> {
        let slot = A::slots().at(address)?;
        let resource = slot.contents.lock().resource.clone()?;
        Some(Self { slot, resource: resource.downcast().ok()?, api: PhantomData })
    }

    /// The handle that a call is given as `parameter`. Its observers are told of it.
    #[inline]
    pub fn find(call: Call, parameter: &'static str, raw: *mut T::Opaque) -> Result<Self> {
        let handle = Self::require(call, parameter, raw)?;
        if call.is_observed()
            && let Some(object) = handle.resource.object()
        {
            call.given(object);
        }
        Ok(handle)
    }

    /// Like [`find`](Self::find), but observers are told only of a refusal.
    #[inline]
    fn require(call: Call, parameter: &'static str, raw: *mut T::Opaque) -> Result<Self> {
        let address = raw as Address;
        Self::at(address)
            .ok_or_else(|| refuse(call, parameter, T::NAME, A::slots().at(address), address))
    }

    /// Ends the handle, and says whether it was still live. The resource lives on for as long as
    /// anything else uses it. It is no method, so that it cannot hide one of the resource's.
    pub fn close(this: &Self) -> bool {
        let resource = this.slot.contents.lock().resource.take();
        if resource.is_some() {
            A::slots().release(this.slot);
        }
        resource.is_some()
    }

    pub fn raw(&self) -> *mut T::Opaque {
        ptr::from_ref(self.slot).cast_mut().cast()
    }

    /// The handle's value, for an object to name its parent without keeping it alive.
    pub fn address(&self) -> Address {
        self.raw() as Address
    }

    pub fn shared(&self) -> &Arc<T> {
        &self.resource
    }
}

impl<A, T> Clone for Handle<A, T> {
    fn clone(&self) -> Self {
        Self { resource: self.resource.clone(), ..*self }
    }
}

impl<A, T> Deref for Handle<A, T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.resource
    }
}

/// The identity behind a live handle of any type.
pub fn object_of<A: Api>(address: Address) -> Result<Arc<Object>> {
    let contents = A::slots().at(address).map(|slot| slot.contents.lock());
    let object = contents.filter(|it| it.resource.is_some()).and_then(|it| it.object.clone());
    object.ok_or_else(|| {
        ErrorKind::InvalidHandle.because(format_args!("{address:#x} is no live object's handle"))
    })
}

/// Tells observers why a handle is refused, and gives the error.
#[cold]
fn refuse(
    call: Call,
    parameter: &'static str,
    wanted: &'static str,
    slot: Option<&Slot>,
    address: Address,
) -> Error {
    let (name, is_live, object) = slot.map_or((None, false, None), |slot| {
        let contents = slot.contents.lock();
        (contents.name.copied(), contents.resource.is_some(), contents.object.clone())
    });
    let bad = |found| call.tell(Activity::BadHandle { parameter, wanted, found });
    match &object {
        Some(object) if name == Some(wanted) => call.given(object),
        Some(object) => bad(BadHandle::OtherClass(object)),
        None if address == 0 => bad(BadHandle::Null),
        None if name == Some(wanted) => bad(BadHandle::Destroyed),
        None => bad(BadHandle::Unknown(address)),
    }
    ErrorKind::InvalidHandle.because(match name {
        None if address == 0 => format!("the handle of {wanted} is null"),
        None => format!("{address:#x} is not a handle of Plinth's; {wanted} is needed"),
        Some(name) if is_live => format!("{address:#x} is {name}, not {wanted}"),
        Some(name) if name == wanted => format!("{address:#x} is {name} that was destroyed"),
        Some(name) => format!("{address:#x} is {name} that was destroyed, not {wanted}"),
    })
}

impl<A: Api, T: Resource<A>, Rest: Arguments> Parameter<A, (*mut T::Opaque, Rest)>
    for Handle<A, T>
{
    type Rest = Rest;
    unsafe fn take(
        (raw, rest): (*mut T::Opaque, Rest),
        of: Invocation,
    ) -> Result<(Self, Rest), A::Error> {
        Ok((Self::find(of.call, of.name_before::<Rest>(), raw)?, rest))
    }

    fn skip(&(_, rest): &(*mut T::Opaque, Rest)) -> Option<Rest> {
        Some(rest)
    }
}

impl<A: Api, T: Resource<A>, Rest: Arguments> Parameter<A, (*mut T::Opaque, Rest)>
    for Option<Handle<A, T>>
{
    type Rest = Rest;
    unsafe fn take(
        (raw, rest): (*mut T::Opaque, Rest),
        of: Invocation,
    ) -> Result<(Self, Rest), A::Error> {
        let find = || Handle::find(of.call, of.name_before::<Rest>(), raw);
        Ok(((!raw.is_null()).then(find).transpose()?, rest))
    }

    fn skip(&(_, rest): &(*mut T::Opaque, Rest)) -> Option<Rest> {
        Some(rest)
    }
}

/// A count and an array of handles.
impl<A: Api, T: Resource<A>, Rest: Arguments> Parameter<A, (u32, (*mut *mut T::Opaque, Rest))>
    for Vec<Handle<A, T>>
{
    type Rest = Rest;
    unsafe fn take(
        (count, (raw, rest)): (u32, (*mut *mut T::Opaque, Rest)),
        of: Invocation,
    ) -> Result<(Self, Rest), A::Error> {
        // SAFETY: the array has `count` elements.
        let raw = unsafe { array(raw, count as usize) }?;
        let find = |&raw| Handle::find(of.call, of.name_before::<Rest>(), raw);
        Ok((raw.iter().map(find).collect::<Result<_>>()?, rest))
    }
}

/// A handle that may be of another context than the call's other handles.
pub struct Foreign<A, T>(pub Handle<A, T>);

impl<A: Api, T: Resource<A>, Rest: Arguments> Parameter<A, (*mut T::Opaque, Rest)>
    for Foreign<A, T>
{
    type Rest = Rest;
    unsafe fn take(
        (raw, rest): (*mut T::Opaque, Rest),
        of: Invocation,
    ) -> Result<(Self, Rest), A::Error> {
        Ok((Self(Handle::require(of.call, of.name_before::<Rest>(), raw)?), rest))
    }
}

/// A handle that the call destroys. What it was made from may be gone already: SYCL's runtime
/// destroys its kernels after their context, so drivers must allow that.
pub struct Closing<A, T>(pub Handle<A, T>, Call<'static>);

impl<A: Api, T: Resource<A>> Closing<A, T> {
    /// [Closes](Handle::close) the handle, and tells the call's observers.
    pub fn destroy(self) -> Result<()> {
        let Self(handle, call) = self;
        if !Handle::close(&handle) {
            return Err(refuse(call, "", T::NAME, Some(handle.slot), handle.address()));
        }
        if let Some(object) = handle.resource.object() {
            call.destroy(object);
        }
        Ok(())
    }
}

impl<A: Api, T: Resource<A>, Rest: Arguments> Parameter<A, (*mut T::Opaque, Rest)>
    for Closing<A, T>
{
    type Rest = Rest;
    unsafe fn take(
        (raw, rest): (*mut T::Opaque, Rest),
        of: Invocation,
    ) -> Result<(Self, Rest), A::Error> {
        Ok((Self(Handle::require(of.call, of.name_before::<Rest>(), raw)?, of.call), rest))
    }
}

/// Where a call puts the handle that it makes. It stays null if the call fails.
pub struct NewHandle<A: Api, T: Resource<A>>(&'static mut *mut T::Opaque);

impl<A: Api, T: Resource<A>> NewHandle<A, T> {
    /// # Safety
    /// `out` is null, or valid for as long as the result is kept.
    unsafe fn new(out: *mut *mut T::Opaque) -> Result<Self> {
        // SAFETY: passed on to the caller.
        let out = unsafe { output(out) }?;
        *out = ptr::null_mut();
        Ok(Self(out))
    }

    pub fn set(self, resource: impl Into<Arc<T>>) -> Result<()> {
        *self.0 = Handle::<A, T>::new(resource).raw();
        Ok(())
    }
}

impl<A: Api, T: Resource<A>, Rest> Parameter<A, (*mut *mut T::Opaque, Rest)> for NewHandle<A, T> {
    type Rest = Rest;
    unsafe fn take(
        (out, rest): (*mut *mut T::Opaque, Rest),
        _: Invocation,
    ) -> Result<(Self, Rest), A::Error> {
        // SAFETY: passed on to the caller.
        Ok((unsafe { Self::new(out) }?, rest))
    }
}

impl<A: Api, T: Resource<A>, Rest> Parameter<A, (*mut *mut T::Opaque, Rest)>
    for Option<NewHandle<A, T>>
{
    type Rest = Rest;
    unsafe fn take(
        (out, rest): (*mut *mut T::Opaque, Rest),
        _: Invocation,
    ) -> Result<(Self, Rest), A::Error> {
        // SAFETY: passed on to the caller.
        Ok(((!out.is_null()).then(|| unsafe { NewHandle::new(out) }).transpose()?, rest))
    }
}
