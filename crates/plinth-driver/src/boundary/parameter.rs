//! The plain kinds of parameter: numbers, pointers to one value, strings and arrays to fill.

use std::any::type_name;
use std::borrow::Cow;
use std::ffi::{CStr, c_char};

use plinth_abi::*;
use plinth_core::{ErrorKind, IpcHandle, Result, Timeout, ensure};

use super::Query;

/// Takes C arguments from the front of the list `C`, which is nested as `(A, (B, ()))`.
pub trait Parameter<C>: Sized {
    /// The arguments that it leaves.
    type Rest;

    /// # Safety
    /// Each pointer is null or valid for the use that the API documents, and the result, whatever
    /// its lifetime says, is not kept after the call returns.
    unsafe fn take(arguments: C) -> Result<(Self, Self::Rest)>;
}

/// A pointer that the driver does not follow.
pub type Address = usize;

/// A C string. Bytes that are not UTF-8 are replaced, and so match no name.
pub type Text = Cow<'static, str>;

/// Declares parameters that are made from one argument and cannot be wrong.
macro_rules! conversions {
    ($(<$($generic:ident)?> $from:ty => $to:ty = $convert:expr;)+) => {$(
        impl<Rest, $($generic)?> Parameter<($from, Rest)> for $to {
            type Rest = Rest;
            unsafe fn take((argument, rest): ($from, Rest)) -> Result<(Self, Rest)> {
                let convert: fn($from) -> $to = $convert;
                Ok((convert(argument), rest))
            }
        }
    )+};
}

conversions! {
    <> u32 => u32 = |it| it;
    <> u64 => u64 = |it| it;
    <> usize => usize = |it| it;
    <T> *const T => *const T = |it| it;
    <T> *mut T => *mut T = |it| it;
    <T> *const T => Address = |it| it as usize;
    <T> *mut T => Address = |it| it as usize;
    <> u64 => Timeout = |it| if it == u64::MAX { Timeout::Never } else { Timeout::Nanoseconds(it) };
    <> ze_group_count_t => [u32; 3] = |it| [it.groupCountX, it.groupCountY, it.groupCountZ];
    <> ze_group_size_t => [u32; 3] = |it| [it.groupSizeX, it.groupSizeY, it.groupSizeZ];
    <> zes_uuid_t => [u8; 16] = |it| it.id;
    <> ze_ipc_mem_handle_t => IpcHandle = |it| IpcHandle(it.data.map(|byte| byte as u8));
    <> ze_ipc_event_pool_handle_t => IpcHandle = |it| IpcHandle(it.data.map(|byte| byte as u8));
    <> ze_host_function_callback_t => ze_host_function_callback_t = |it| it;
}

/// An x, a y and a z.
impl<Rest> Parameter<(u32, (u32, (u32, Rest)))> for [u32; 3] {
    type Rest = Rest;
    unsafe fn take((x, (y, (z, rest))): (u32, (u32, (u32, Rest)))) -> Result<(Self, Rest)> {
        Ok(([x, y, z], rest))
    }
}

/// Refuses a pointer that cannot be followed.
pub(super) fn check<T>(pointer: *const T) -> Result<()> {
    let name = || type_name::<T>().rsplit("::").next().unwrap_or_default().trim_start_matches('_');
    ensure!(!pointer.is_null(), NullPointer, "a pointer to {} is null", name());
    ensure!(pointer.is_aligned(), InvalidArgument, "a pointer to {} is misaligned", name());
    Ok(())
}

impl<T, Rest> Parameter<(*const T, Rest)> for &T {
    type Rest = Rest;
    unsafe fn take((pointer, rest): (*const T, Rest)) -> Result<(Self, Rest)> {
        check(pointer)?;
        // SAFETY: it is not null, so it is valid.
        Ok((unsafe { &*pointer }, rest))
    }
}

impl<T, Rest> Parameter<(*mut T, Rest)> for &mut T {
    type Rest = Rest;
    unsafe fn take((pointer, rest): (*mut T, Rest)) -> Result<(Self, Rest)> {
        check(pointer)?;
        // SAFETY: it is not null, so it is valid, and C types are valid with any bits.
        Ok((unsafe { &mut *pointer }, rest))
    }
}

impl<T, Rest> Parameter<(*const T, Rest)> for Option<&T> {
    type Rest = Rest;
    unsafe fn take((pointer, rest): (*const T, Rest)) -> Result<(Self, Rest)> {
        (!pointer.is_null()).then(|| check(pointer)).transpose()?;
        // SAFETY: it is null or valid.
        Ok((unsafe { pointer.as_ref() }, rest))
    }
}

impl<T, Rest> Parameter<(*mut T, Rest)> for Option<&mut T> {
    type Rest = Rest;
    unsafe fn take((pointer, rest): (*mut T, Rest)) -> Result<(Self, Rest)> {
        (!pointer.is_null()).then(|| check(pointer)).transpose()?;
        // SAFETY: it is null or valid, and C types are valid with any bits.
        Ok((unsafe { pointer.as_mut() }, rest))
    }
}

impl<Rest> Parameter<(*const c_char, Rest)> for Text {
    type Rest = Rest;
    unsafe fn take((pointer, rest): (*const c_char, Rest)) -> Result<(Self, Rest)> {
        // SAFETY: passed on to the caller.
        let text = unsafe { text(pointer) };
        Ok((text.ok_or_else(|| ErrorKind::NullPointer.because("the name is null"))?, rest))
    }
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
    check(pointer)?;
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

/// A count and an array to fill. With a count of zero or no array, the call asks only how many
/// elements there are.
pub struct Listing<T: 'static, Count: 'static = u32> {
    count: &'static mut Count,
    /// Null, or with room for as many elements as `count` said at first.
    items: *mut T,
}

impl<T, Count, Rest> Parameter<(*mut Count, (*mut T, Rest))> for Listing<T, Count> {
    type Rest = Rest;
    unsafe fn take((count, (items, rest)): (*mut Count, (*mut T, Rest))) -> Result<(Self, Rest)> {
        // SAFETY: passed on to the caller.
        let (count, ()) = unsafe { <&mut Count>::take((count, ())) }?;
        (!items.is_null()).then(|| check(items)).transpose()?;
        Ok((Self { count, items }, rest))
    }
}

impl<T, Count: Copy + TryFrom<usize> + TryInto<usize>> Listing<T, Count> {
    /// Reports that there are `available` elements, and gives the room for those that are wanted.
    fn room(self, available: usize) -> Result<&'static mut [T]> {
        let room = if self.items.is_null() { 0 } else { (*self.count).try_into().unwrap_or(0) };
        let reported = if room == 0 { available } else { available.min(room) };
        *self.count = reported.try_into().map_err(|_| {
            ErrorKind::UnsupportedSize.because(format_args!("{reported} is too large a count"))
        })?;
        Ok(match room {
            0 => &mut [],
            // SAFETY: the array has room for these, and C types are valid with any bits.
            _ => unsafe { std::slice::from_raw_parts_mut(self.items, reported) },
        })
    }

    pub fn fill(self, items: impl ExactSizeIterator<Item = T>) -> Result<()> {
        self.room(items.len())?.iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
        Ok(())
    }

    /// Reports that there are `available` elements, and gives those that are wanted to be answered.
    pub fn queries(self, available: usize) -> Result<impl Iterator<Item = Query<T>>>
    where
        T: Tagged,
    {
        // SAFETY: the client set each element's `pNext`, as for any query.
        Ok(self.room(available)?.iter_mut().map(|item| unsafe { Query::new(item) }))
    }

    /// Like [`queries`](Self::queries), where there is one element.
    pub fn only(self) -> Result<Option<Query<T>>>
    where
        T: Tagged,
    {
        Ok(self.queries(1)?.next())
    }
}

impl<Count: Copy + TryFrom<usize> + TryInto<usize>> Listing<c_char, Count> {
    /// Fills it with as much of `text` as fits, always ended by a zero.
    pub fn fill_text(self, text: &str) -> Result<()> {
        if let Some((end, start)) = self.room(text.len() + 1)?.split_last_mut() {
            start.iter_mut().zip(text.bytes()).for_each(|(slot, byte)| *slot = byte as c_char);
            *end = 0;
        }
        Ok(())
    }
}
