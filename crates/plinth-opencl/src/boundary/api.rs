//! How OpenCL's functions take plain arguments and give their results.

use std::ffi::{c_char, c_void};

use plinth_abi::cl::*;
use plinth_boundary::{
    Address, Api, Invocation, Outcome, Parameter, Parameters, Slots, conversions,
};

use crate::error::{Error, Result, ensure};

pub struct OpenCl;

pub type Handle<T> = plinth_boundary::Handle<OpenCl, T>;

impl Api for OpenCl {
    type Error = Error;
    const NAME: &str = "OpenCL";

    fn result_name(code: u32) -> Option<&'static str> {
        let error = ERRORS.iter().find(|error| error.0 == code.cast_signed());
        error.map(|error| error.1).or((code == 0).then_some("CL_SUCCESS"))
    }

    /// Programs try queries that may be unknown, and binaries that they have kept.
    fn is_mistake(function: &str, code: u32) -> bool {
        let is_query = function.starts_with("clGet") || function.starts_with("clIcd");
        match code.cast_signed() {
            CL_INVALID_BINARY => false,
            CL_MEM_COPY_OVERLAP | CL_IMAGE_FORMAT_MISMATCH | CL_MISALIGNED_SUB_BUFFER_OFFSET => {
                true
            }
            code => {
                !is_query && (CL_MAX_SIZE_RESTRICTION_EXCEEDED..=CL_INVALID_VALUE).contains(&code)
            }
        }
    }

    fn code(error: &Error) -> u32 {
        error.code.cast_unsigned()
    }

    #[inline]
    fn slots() -> &'static Slots {
        static SLOTS: Slots = Slots::new(|| [crate::tables::dispatch_table(), 0, 0, 0]);
        &SLOTS
    }
}

/// What [`plinth_boundary::entry_points!`] needs.
pub(crate) mod declarations {
    pub use plinth_abi::cl::{function, signature};

    pub use super::OpenCl as Api;

    macro_rules! reply {
        ($function:ident) => {
            plinth_abi::cl::code::$function
        };
    }
    pub(crate) use reply;
}

impl Outcome<OpenCl> for () {
    type C = i32;
    fn success(self) -> i32 {
        CL_SUCCESS
    }
    fn failure(code: u32) -> i32 {
        code.cast_signed()
    }
}

impl<T> Outcome<OpenCl> for *mut T {
    type C = Self;
    fn success(self) -> Self {
        self
    }
    fn failure(_: u32) -> Self {
        std::ptr::null_mut()
    }
}

/// The outcome of a function that returns `void`.
pub struct Nothing;

impl Outcome<OpenCl> for Nothing {
    type C = ();
    fn success(self) {}
    fn failure(_: u32) {}
}

/// `errcode_ret` is left to the function's [`Reply`](plinth_boundary::Reply).
impl Parameters<OpenCl, (*mut i32, ())> for () {
    unsafe fn take_all(_: (*mut i32, ()), _: Invocation) -> Result<()> {
        Ok(())
    }
}

/// Takes all the arguments that are left.
pub struct Ignored;

impl<C> Parameter<OpenCl, C> for Ignored {
    type Rest = ();
    unsafe fn take(_: C, _: Invocation) -> Result<(Self, ())> {
        Ok((Self, ()))
    }
}

conversions! {
    <> OpenCl: i32 => i32 = |it| it;
    <> OpenCl: u32 => bool = |it| it != CL_FALSE;
}

/// An origin or a region.
impl<Rest> Parameter<OpenCl, (*const usize, Rest)> for [usize; 3] {
    type Rest = Rest;
    unsafe fn take((sizes, rest): (*const usize, Rest), _: Invocation) -> Result<(Self, Rest)> {
        ensure!(!sizes.is_null(), CL_INVALID_VALUE, "an origin or a region is null");
        // SAFETY: it is not null, so it has three elements.
        Ok((unsafe { sizes.cast::<Self>().read_unaligned() }, rest))
    }
}

/// A function of the program's, with the data that it is to be given.
#[derive(Clone, Copy)]
pub struct Callback<F> {
    pub function: F,
    data: Address,
}

impl<F> Callback<F> {
    pub fn data(&self) -> *mut c_void {
        self.data as _
    }
}

impl<F, Rest> Parameter<OpenCl, (Option<F>, (*mut c_void, Rest))> for Option<Callback<F>> {
    type Rest = Rest;
    unsafe fn take(
        (function, (data, rest)): (Option<F>, (*mut c_void, Rest)),
        _: Invocation,
    ) -> Result<(Self, Rest)> {
        let is_meant = function.is_some() || data.is_null();
        ensure!(is_meant, CL_INVALID_VALUE, "there is user data but no callback");
        Ok((function.map(|function| Callback { function, data: data as Address }), rest))
    }
}

impl<F, Rest> Parameter<OpenCl, (Option<F>, (*mut c_void, Rest))> for Callback<F> {
    type Rest = Rest;
    unsafe fn take(
        (function, (data, rest)): (Option<F>, (*mut c_void, Rest)),
        _: Invocation,
    ) -> Result<(Self, Rest)> {
        let function =
            function.ok_or_else(|| Error::new(CL_INVALID_VALUE, "the callback is null"))?;
        Ok((Self { function, data: data as Address }, rest))
    }
}

/// Options, for which null stands for none.
impl<Rest> Parameter<OpenCl, (*const c_char, Rest)> for String {
    type Rest = Rest;
    unsafe fn take((text, rest): (*const c_char, Rest), _: Invocation) -> Result<(Self, Rest)> {
        // SAFETY: it is null or a C string.
        Ok((unsafe { plinth_boundary::text(text) }.unwrap_or_default().into_owned(), rest))
    }
}
