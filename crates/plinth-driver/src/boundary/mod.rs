//! How a C call becomes a call of a safe Rust function.
//!
//! An entry point is an ordinary function that returns a `Result`. [`entry_points!`] gives it the C
//! signature of the API function that it is listed under, and each of its parameters takes and
//! checks one or more of the C arguments, in order: see [`Parameter`]. A function whose parameters
//! do not cover the C signature exactly does not compile. Errors and panics become result codes.

mod chain;
mod handle;
mod last_error;
mod parameter;

use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};

use plinth_abi::*;
use plinth_core::{Error, Result, Status};

pub use self::chain::{Chain, Desc, Query};
pub use self::handle::{Handle, NewHandle, Object};
pub use self::last_error::{last_error, report};
pub use self::parameter::{
    Address, Listing, Parameter, Text, array, c_string, choice, flags, give, give_if_wanted,
    optional_array, text,
};

/// An API function that Plinth implements.
pub struct EntryPoint {
    pub name: &'static str,
    pub address: fn() -> *const c_void,
}

/// Lists `zeFunction => rust_function` pairs as a module's `ENTRY_POINTS`.
macro_rules! entry_points {
    ($($name:ident => $body:expr,)+) => {
        pub const ENTRY_POINTS: &[$crate::boundary::EntryPoint] = &[$({
            struct Name;
            impl $crate::boundary::Named for Name {
                const NAME: &str = stringify!($name);
            }
            $crate::boundary::EntryPoint {
                name: stringify!($name),
                address: || {
                    <plinth_abi::signature::$name as $crate::boundary::Signature<Name, _, _>>::of($body)
                        as *const std::ffi::c_void
                },
            }
        }),+];
    };
}
pub(crate) use entry_points;

/// Carries an entry point's name in a type.
pub trait Named {
    const NAME: &str;
}

/// What an entry point returns when it succeeds, and how C is told.
pub trait Outcome {
    type C;
    fn success(self) -> Self::C;
    fn failure(code: ze_result_t) -> Self::C;
}

impl Outcome for () {
    type C = ze_result_t;
    fn success(self) -> ze_result_t {
        ZE_RESULT_SUCCESS
    }
    fn failure(code: ze_result_t) -> ze_result_t {
        code
    }
}

impl Outcome for Status {
    type C = ze_result_t;
    fn success(self) -> ze_result_t {
        match self {
            Self::Done => ZE_RESULT_SUCCESS,
            Self::NotReady => ZE_RESULT_NOT_READY,
        }
    }
    fn failure(code: ze_result_t) -> ze_result_t {
        code
    }
}

impl<T> Outcome for *mut T {
    type C = Self;
    fn success(self) -> Self {
        self
    }
    fn failure(_: ze_result_t) -> Self {
        std::ptr::null_mut()
    }
}

impl Outcome for u32 {
    type C = Self;
    fn success(self) -> Self {
        self
    }
    fn failure(_: ze_result_t) -> Self {
        Self::MAX
    }
}

/// A function's parameters, as a list `(A, (B, ()))`, that take exactly the C arguments `C`.
pub trait Parameters<C>: Sized {
    /// # Safety
    /// As for [`Parameter::take`].
    unsafe fn take_all(arguments: C) -> Result<Self>;
}

impl Parameters<()> for () {
    unsafe fn take_all((): ()) -> Result<()> {
        Ok(())
    }
}

impl<C, P: Parameter<C>, Others: Parameters<P::Rest>> Parameters<C> for (P, Others) {
    unsafe fn take_all(arguments: C) -> Result<Self> {
        // SAFETY: passed on to the caller.
        unsafe {
            let (first, rest) = P::take(arguments)?;
            Ok((first, Others::take_all(rest)?))
        }
    }
}

/// A function that can be called with its parameters as a list.
pub trait Body<P>: Copy {
    type Outcome: Outcome;
    fn call(self, parameters: P) -> Result<Self::Outcome>;
}

/// The type of a C function that can be made of `F`.
pub trait Signature<N, F, P> {
    fn of(body: F) -> Self;
}

macro_rules! list {
    () => { () };
    ($first:tt $($others:tt)*) => { ($first, list!($($others)*)) };
}

/// Implements [`Body`] and [`Signature`] for this many parameters and every smaller number.
macro_rules! arities {
    (@one $($value:ident $type:ident)*) => {
        impl<F, R: Outcome, $($type),*> Body<list!($($type)*)> for F
        where
            F: Copy + Fn($($type),*) -> Result<R>,
        {
            type Outcome = R;
            fn call(self, list!($($value)*): list!($($type)*)) -> Result<R> {
                self($($value),*)
            }
        }

        impl<N: Named, F: Body<P>, P: Parameters<list!($($type)*)>, $($type),*> Signature<N, F, P>
            for unsafe extern "C" fn($($type),*) -> <F::Outcome as Outcome>::C
        {
            fn of(_: F) -> Self {
                unsafe extern "C" fn shim<N: Named, F: Body<P>, P, $($type),*>(
                    $($value: $type),*
                ) -> <F::Outcome as Outcome>::C
                where
                    P: Parameters<list!($($type)*)>,
                {
                    const { assert!(size_of::<F>() == 0) };
                    // SAFETY: `F` has no bytes, and `of` was given a value of it, which is `Copy`.
                    let body: F = unsafe { std::mem::zeroed() };
                    // SAFETY: the C caller keeps the API's rules for its pointers.
                    guard(N::NAME, || body.call(unsafe { P::take_all(list!($($value)*)) }?))
                }
                shim::<N, F, P, $($type),*>
            }
        }
    };
    () => { arities!(@one); };
    ($value:ident $type:ident $($others:ident)*) => {
        arities!(@one $value $type $($others)*);
        arities!($($others)*);
    };
}

arities!(a A1 b A2 c A3 d A4 e A5 f A6 g A7 h A8 i A9 j A10 k A11 l A12);

/// Every call passes through here.
fn guard<R: Outcome>(name: &'static str, call: impl FnOnce() -> Result<R>) -> R::C {
    let result = panic::catch_unwind(AssertUnwindSafe(|| {
        tracing::trace!("{name}");
        call()
    }));
    match result.unwrap_or_else(|payload| Err(Error::from_panic(&*payload))) {
        Ok(outcome) => outcome.success(),
        Err(error) => R::failure(report(name, &error)),
    }
}
