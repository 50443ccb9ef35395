//! Makes a C function of a Rust one.

use std::panic::{self, AssertUnwindSafe};

use plinth_core::observer::ObservedCall;
use plinth_core::{Call, Error, Result};

use crate::api::Api;
use crate::last_error::report;
use crate::parameter::{Invocation, Parameter};
use crate::tools::{Intercepted, tell_refusal};

/// Carries an API function's names in a type.
pub trait Named {
    type Api: Api;
    /// See [`Reply`].
    type Reply;
    const NAME: &str;
    const PARAMETERS: &[&str];
}

/// What a function does with its result code besides returning it. `()` does nothing.
pub trait Reply<A, C> {
    /// # Safety
    /// `arguments` are those of the C call.
    unsafe fn reply(arguments: C, code: u32);
}

impl<A, C> Reply<A, C> for () {
    unsafe fn reply(_: C, _: u32) {}
}

/// What an entry point returns when it succeeds, and how C is told.
pub trait Outcome<A> {
    type C;
    /// The result code that tools are shown.
    fn code(&self) -> u32 {
        0
    }
    fn success(self) -> Self::C;
    fn failure(code: u32) -> Self::C;
}

/// A function's parameters, as a list `(P, (Q, ()))`, that take exactly the C arguments `C`.
pub trait Parameters<A: Api, C>: Sized {
    /// # Safety
    /// As for [`Parameter::take`].
    unsafe fn take_all(arguments: C, of: Invocation) -> Result<Self, A::Error>;
}

impl<A: Api> Parameters<A, ()> for () {
    unsafe fn take_all((): (), _: Invocation) -> Result<(), A::Error> {
        Ok(())
    }
}

impl<A: Api, C, P: Parameter<A, C>, Others: Parameters<A, P::Rest>> Parameters<A, C>
    for (P, Others)
{
    #[inline]
    unsafe fn take_all(arguments: C, of: Invocation) -> Result<Self, A::Error> {
        // SAFETY: passed on to the caller.
        unsafe {
            let skipped = of.call.is_observed().then(|| P::skip(&arguments)).flatten();
            match (P::take(arguments, of), skipped) {
                (Ok((first, rest)), _) => Ok((first, Others::take_all(rest, of)?)),
                // Observers hear of the mistakes in the other arguments too.
                (Err(error), Some(rest)) => {
                    let _ = Others::take_all(rest, of);
                    Err(error)
                }
                (Err(error), None) => Err(error),
            }
        }
    }
}

/// A function that can be called with its parameters as a list.
pub trait Body<A: Api, P>: Copy {
    type Outcome: Outcome<A>;
    fn call(self, parameters: P) -> Result<Self::Outcome, A::Error>;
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
        impl<A: Api, F, R: Outcome<A>, $($type),*> Body<A, list!($($type)*)> for F
        where
            F: Copy + Fn($($type),*) -> Result<R, A::Error>,
        {
            type Outcome = R;
            fn call(self, list!($($value)*): list!($($type)*)) -> Result<R, A::Error> {
                self($($value),*)
            }
        }

        impl<N: Named, F: Body<N::Api, P>, P, $($type),*> Signature<N, F, P>
            for unsafe extern "C" fn($($type),*) -> <F::Outcome as Outcome<N::Api>>::C
        where
            P: Parameters<N::Api, list!($($type)*)>,
            N::Reply: Reply<N::Api, list!($($type)*)>,
            $($type: Copy,)*
        {
            fn of(_: F) -> Self {
                unsafe extern "C" fn shim<N: Named, F: Body<N::Api, P>, P, $($type),*>(
                    $($value: $type),*
                ) -> <F::Outcome as Outcome<N::Api>>::C
                where
                    P: Parameters<N::Api, list!($($type)*)>,
                    N::Reply: Reply<N::Api, list!($($type)*)>,
                    $($type: Copy,)*
                {
                    const { assert!(size_of::<F>() == 0) };
                    // SAFETY: `F` has no bytes, and `of` was given a value of it, which is `Copy`.
                    let body: F = unsafe { std::mem::zeroed() };
                    let frame = std::mem::MaybeUninit::<u8>::uninit();
                    let (result, code) = guard::<N, _>(frame.as_ptr().addr(), |of| {
                        // SAFETY: the C caller keeps the API's rules for its pointers.
                        body.call(unsafe { P::take_all(list!($($value)*), of) }?)
                    });
                    // SAFETY: they are this call's arguments.
                    unsafe { N::Reply::reply(list!($($value)*), code) };
                    result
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

arities!(a A1 b A2 c A3 d A4 e A5 f A6 g A7 h A8 i A9 j A10 k A11 l A12 m A13 n A14);

/// Every call passes through here. `frame` is the address of a variable of the C function.
fn guard<N: Named, R: Outcome<N::Api>>(
    frame: usize,
    run: impl FnOnce(Invocation) -> Result<R, <N::Api as Api>::Error>,
) -> (R::C, u32) {
    let intercepted = Intercepted::begin([<N::Api as Api>::NAME, N::NAME], frame);
    let outcome = match intercepted.as_ref().and_then(|it| it.injected) {
        Some(code) => Err(code),
        None => {
            let observed = intercepted.as_ref().and_then(|it| it.observed.as_ref());
            // SAFETY: no parameter is kept after the call returns, whatever its lifetime says.
            let observed = observed.map(|it| unsafe { &*std::ptr::from_ref::<ObservedCall>(it) });
            let call = observed.map_or(Call::UNOBSERVED, ObservedCall::call);
            let result = panic::catch_unwind(AssertUnwindSafe(|| {
                tracing::trace!("{}", N::NAME);
                run(Invocation { call, parameters: N::PARAMETERS })
            }));
            let result = result.unwrap_or_else(|payload| Err(Error::from_panic(&*payload).into()));
            result.map_err(|error| {
                if call.is_observed() {
                    tell_refusal::<N::Api>(call, N::NAME, &error);
                }
                report::<N::Api>(N::NAME, &error)
            })
        }
    };
    let code = outcome.as_ref().map_or_else(|&code| code, R::code);
    if let Some(intercepted) = &intercepted {
        intercepted.end(code, <N::Api as Api>::result_name);
    }
    (outcome.map_or_else(R::failure, R::success), code)
}
