//! The plain kinds of parameter: numbers, pointers to one value, strings and arrays.

use std::any::type_name;
use std::borrow::Cow;
use std::ffi::{CStr, c_char};

use plinth_core::{Call, ErrorKind, Result, ensure};

use crate::api::Api;

/// Takes C arguments of the API `A` from the front of the list `C`.
pub trait Parameter<A: Api, C>: Sized {
    /// The arguments that it leaves.
    type Rest;

    /// # Safety
    /// Each pointer is null or valid for the use that the API documents, and the result, whatever
    /// its lifetime says, is not kept after the call returns.
    unsafe fn take(arguments: C, of: Invocation) -> Result<(Self, Self::Rest), A::Error>;

    /// The arguments that it leaves, if they are worth checking after it has refused its own.
    fn skip(_arguments: &C) -> Option<Self::Rest> {
        None
    }
}

/// A list of C arguments, nested as `(A, (B, ()))`.
pub trait Arguments: Copy {
    const COUNT: usize;
}

impl Arguments for () {
    const COUNT: usize = 0;
}

impl<First: Copy, Rest: Arguments> Arguments for (First, Rest) {
    const COUNT: usize = 1 + Rest::COUNT;
}

/// The call whose arguments are being taken.
#[derive(Clone, Copy)]
pub struct Invocation {
    pub call: Call<'static>,
    pub(crate) parameters: &'static [&'static str],
}

impl Invocation {
    /// What the specification calls the parameter that comes just before `Rest`.
    #[inline]
    pub fn name_before<Rest: Arguments>(self) -> &'static str {
        self.parameters[self.parameters.len() - 1 - Rest::COUNT]
    }
}

/// Takes no argument.
impl<A: Api, C> Parameter<A, C> for Call<'_> {
    type Rest = C;
    unsafe fn take(arguments: C, of: Invocation) -> Result<(Self, C), A::Error> {
        Ok((of.call, arguments))
    }
}

/// A pointer that the driver does not follow.
pub type Address = usize;

/// A C string. Bytes that are not UTF-8 are replaced, and so match no name.
pub type Text = Cow<'static, str>;

/// Declares parameters that are made from one argument and cannot be wrong.
#[macro_export]
macro_rules! conversions {
    ($(<$($generic:ident $(: $bound:ident)?),*> $api:ty: $from:ty => $to:ty = $convert:expr;)+) => {$(
        impl<Rest, $($generic $(: $bound)?),*> $crate::Parameter<$api, ($from, Rest)> for $to {
            type Rest = Rest;
            unsafe fn take(
                (argument, rest): ($from, Rest),
                _: $crate::Invocation,
            ) -> Result<(Self, Rest), <$api as $crate::Api>::Error> {
                let convert: fn($from) -> $to = $convert;
                Ok((convert(argument), rest))
            }
        }
    )+};
}

conversions! {
    <A: Api> A: u32 => u32 = |it| it;
    <A: Api> A: u64 => u64 = |it| it;
    <A: Api> A: usize => usize = |it| it;
    <A: Api, T> A: *const T => *const T = |it| it;
    <A: Api, T> A: *mut T => *mut T = |it| it;
    <A: Api, T> A: *const T => Address = |it| it as usize;
    <A: Api, T> A: *mut T => Address = |it| it as usize;
}

/// Refuses a pointer that cannot be followed.
pub fn check_pointer<T>(pointer: *const T) -> Result<()> {
    let name = || type_name::<T>().rsplit("::").next().unwrap_or_default().trim_start_matches('_');
    ensure!(!pointer.is_null(), NullPointer, "a pointer to {} is null", name());
    ensure!(pointer.is_aligned(), InvalidArgument, "a pointer to {} is misaligned", name());
    Ok(())
}

impl<A: Api, T, Rest> Parameter<A, (*const T, Rest)> for &T {
    type Rest = Rest;
    unsafe fn take(
        (pointer, rest): (*const T, Rest),
        _: Invocation,
    ) -> Result<(Self, Rest), A::Error> {
        check_pointer(pointer)?;
        // SAFETY: it is not null, so it is valid.
        Ok((unsafe { &*pointer }, rest))
    }
}

impl<A: Api, T, Rest> Parameter<A, (*mut T, Rest)> for &mut T {
    type Rest = Rest;
    unsafe fn take(
        (pointer, rest): (*mut T, Rest),
        _: Invocation,
    ) -> Result<(Self, Rest), A::Error> {
        // SAFETY: passed on to the caller.
        Ok((unsafe { output(pointer) }?, rest))
    }
}

impl<A: Api, T, Rest> Parameter<A, (*const T, Rest)> for Option<&T> {
    type Rest = Rest;
    unsafe fn take(
        (pointer, rest): (*const T, Rest),
        _: Invocation,
    ) -> Result<(Self, Rest), A::Error> {
        (!pointer.is_null()).then(|| check_pointer(pointer)).transpose()?;
        // SAFETY: it is null or valid.
        Ok((unsafe { pointer.as_ref() }, rest))
    }
}

impl<A: Api, T, Rest> Parameter<A, (*mut T, Rest)> for Option<&mut T> {
    type Rest = Rest;
    unsafe fn take(
        (pointer, rest): (*mut T, Rest),
        _: Invocation,
    ) -> Result<(Self, Rest), A::Error> {
        (!pointer.is_null()).then(|| check_pointer(pointer)).transpose()?;
        // SAFETY: it is null or valid, and C types are valid with any bits.
        Ok((unsafe { pointer.as_mut() }, rest))
    }
}

impl<A: Api, Rest> Parameter<A, (*const c_char, Rest)> for Text {
    type Rest = Rest;
    unsafe fn take(
        (pointer, rest): (*const c_char, Rest),
        _: Invocation,
    ) -> Result<(Self, Rest), A::Error> {
        // SAFETY: passed on to the caller.
        Ok((unsafe { required_text(pointer) }?, rest))
    }
}

/// # Safety
/// `pointer` is null, or valid for as long as the result is kept.
pub unsafe fn output<'a, T>(pointer: *mut T) -> Result<&'a mut T> {
    check_pointer(pointer)?;
    // SAFETY: it is not null, so it is valid, and C types are valid with any bits.
    Ok(unsafe { &mut *pointer })
}

/// # Safety
/// As for [`text`].
pub unsafe fn required_text(pointer: *const c_char) -> Result<Text> {
    // SAFETY: passed on to the caller.
    unsafe { text(pointer) }.ok_or_else(|| ErrorKind::NullPointer.because("the name is null"))
}

/// # Safety
/// `pointer` is null or a C string that outlives the result.
pub unsafe fn text(pointer: *const c_char) -> Option<Text> {
    // SAFETY: it is not null, so it is a C string.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy())
}

/// # Safety
/// `pointer` is null or has `length` elements that outlive the result.
pub unsafe fn array<'a, T>(pointer: *const T, length: usize) -> Result<&'a [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    let limit = isize::MAX as usize / size_of::<T>();
    ensure!(length <= limit, InvalidSize, "no array can have {length} elements");
    ensure!(!pointer.is_null(), NullPointer, "an array of {length} elements is null");
    check_pointer(pointer)?;
    // SAFETY: it is not null, so it has that length.
    Ok(unsafe { std::slice::from_raw_parts(pointer, length) })
}

/// Like [`array()`], where the array is optional, so that the API blames the count for a null one.
///
/// # Safety
/// As for [`array()`].
pub unsafe fn optional_array<'a, T>(pointer: *const T, length: u32) -> Result<&'a [T]> {
    ensure!(
        length == 0 || !pointer.is_null(),
        InvalidSize,
        "an array of {length} elements is null"
    );
    // SAFETY: passed on to the caller.
    unsafe { array(pointer, length as usize) }
}

/// As much of `text` as fits, ended and padded with zeros.
pub fn c_string<const N: usize>(text: &str) -> [c_char; N] {
    let bytes = &text.as_bytes()[..text.len().min(N - 1)];
    std::array::from_fn(|index| bytes.get(index).map_or(0, |&byte| byte as c_char))
}

/// Refuses flags other than those `known`.
pub fn flags(value: u32, known: u32, of: &str) -> Result<u32> {
    let unknown = value & !known;
    ensure!(unknown == 0, InvalidEnumeration, "{unknown:#x} is not among the flags of {of}");
    Ok(value)
}

/// What `value` stands for in the table of an enumeration.
pub fn choice<T: Copy>(value: u32, table: &[(u32, T)], of: &str) -> Result<T> {
    let row = table.iter().find(|(known, _)| *known == value);
    let unknown = || ErrorKind::InvalidEnumeration.because(format_args!("no {of} is {value}"));
    row.map(|row| row.1).ok_or_else(unknown)
}

/// Ends a call by giving its result.
pub fn give<T>(out: &mut T, value: T) -> Result<()> {
    *out = value;
    Ok(())
}

pub fn give_if_wanted<T>(out: Option<&mut T>, value: T) {
    if let Some(out) = out {
        *out = value;
    }
}
