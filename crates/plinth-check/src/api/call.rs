//! A wrapper for each API function, which turns its arguments into a [`Call`].

use std::cell::OnceCell;
use std::ffi::{c_char, c_void};
use std::sync::OnceLock;

use plinth_abi::*;

use crate::model::{Class, Handle};
use crate::stack::{CallSite, Stack};

/// One call, with its arguments under the names that the specification gives them.
///
/// Its pointers are the client's, which keeps the API's rules for them: each is null, or valid for
/// what its parameter's type and count say.
pub struct Call<'a> {
    pub function: &'static str,
    parameters: &'a [Parameter],
    site: OnceCell<CallSite>,
}

struct Parameter {
    name: &'static str,
    ty: &'static str,
    /// Where the argument is, and its size.
    address: usize,
    size: usize,
}

/// A handle among a call's arguments.
pub struct Given {
    pub parameter: &'static str,
    pub class: Class,
    pub handle: Handle,
}

/// The first bytes of a value, as a number.
///
/// # Safety
/// `address` is null, or valid for `size` bytes.
pub unsafe fn first_word(address: usize, size: usize) -> usize {
    let mut bytes = [0; size_of::<usize>()];
    if address != 0 {
        // SAFETY: the caller's.
        unsafe { std::ptr::copy(address as *const u8, bytes.as_mut_ptr(), size.min(bytes.len())) };
    }
    usize::from_le_bytes(bytes)
}

impl Parameter {
    fn word(&self) -> usize {
        // SAFETY: the wrapper's argument outlives its call.
        unsafe { first_word(self.address, self.size) }
    }

    fn is_pointer(&self) -> bool {
        self.ty.starts_with('*')
    }
}

impl Call<'_> {
    pub fn site(&self) -> &CallSite {
        self.site.get_or_init(|| CallSite { function: self.function, stack: Stack::capture() })
    }

    fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.parameter(name).is_some()
    }

    /// A number, a handle or an address. Zero if the function has no such parameter.
    pub fn word(&self, name: &str) -> usize {
        self.parameter(name).map_or(0, Parameter::word)
    }

    /// The first argument, which is what most functions act on.
    pub fn subject(&self) -> Handle {
        self.parameters.first().map_or(0, Parameter::word)
    }

    /// An argument of the type `T`, or what one points to.
    ///
    /// # Safety
    /// The parameter has that type, or points to it.
    pub unsafe fn read<T: Copy>(&self, name: &str) -> Option<T> {
        let parameter = self.parameter(name)?;
        let address = if parameter.is_pointer() { parameter.word() } else { parameter.address };
        // SAFETY: the caller's, and the client's.
        (address != 0).then(|| unsafe { (address as *const T).read_unaligned() })
    }

    /// What the function has written through a pointer to a handle or to an address.
    pub fn output(&self, name: &str) -> usize {
        let to_word = |it: &&Parameter| {
            it.ty.contains("mut *") || it.is_pointer() && it.ty.ends_with("handle_t")
        };
        // SAFETY: the parameter points to a word.
        self.parameter(name)
            .filter(to_word)
            .map_or(0, |it| unsafe { first_word(it.word(), size_of::<usize>()) })
    }

    /// The handles that it is given, alone or in an array after its count. Null ones are left out.
    pub fn handles(&self) -> Vec<Given> {
        let mut all = Vec::new();
        for (index, parameter) in self.parameters.iter().enumerate() {
            let Some(class) = Class::of(parameter.ty) else { continue };
            let mut add = |handle| {
                all.extend((handle != 0).then_some(Given {
                    parameter: parameter.name,
                    class,
                    handle,
                }))
            };
            match self.count_of(index) {
                _ if !parameter.is_pointer() => add(parameter.word()),
                Some(count) if parameter.word() != 0 => {
                    // SAFETY: the array has that many handles.
                    let array = unsafe {
                        std::slice::from_raw_parts(parameter.word() as *const Handle, count)
                    };
                    array.iter().copied().for_each(add);
                }
                _ => {}
            }
        }
        all
    }

    fn count_of(&self, index: usize) -> Option<usize> {
        let before = &self.parameters[index.checked_sub(1)?];
        before.name.starts_with("num").then(|| before.word())
    }

    /// The handles of one parameter.
    pub fn handles_of(&self, name: &str) -> Vec<Handle> {
        self.handles().into_iter().filter(|it| it.parameter == name).map(|it| it.handle).collect()
    }

    /// The first handle parameter, of any type, that is null although the function needs it.
    pub fn null_handle(&self) -> Option<&'static str> {
        let is_optional = |it: &Parameter| {
            it.name == "hSignalEvent" || it.name == "hFence" && self.has("phCommandLists")
        };
        let is_null = |it: &&Parameter| {
            it.name.starts_with('h') && it.ty.ends_with("handle_t") && it.word() == 0
        };
        self.parameters.iter().filter(is_null).find(|it| !is_optional(it)).map(|it| it.name)
    }

    /// The object that a function which succeeded has made.
    pub fn created(&self) -> Option<Given> {
        let creates = self.function.contains("Create") || self.function.ends_with("OpenIpcHandle");
        let mut outputs =
            self.parameters.iter().enumerate().filter(|(index, it)| {
                creates && it.is_pointer() && self.count_of(*index).is_none()
            });
        outputs.find_map(|(_, it)| {
            Some(Given {
                parameter: it.name,
                class: Class::of(it.ty)?,
                handle: self.output(it.name),
            })
        })
    }
}

macro_rules! wrappers {
    ($($function:ident($($name:ident: $type:ty),* $(,)?);)+) => {
        /// The wrapper around the driver's `inner`, if the function called `name` has one.
        pub fn wrapper(name: &str, inner: *const c_void) -> Option<*const c_void> {
            match name {
                $(stringify!($function) => {
                    static INNER: OnceLock<signature::$function> = OnceLock::new();
                    unsafe extern "C" fn wrapper($($name: $type),*) -> ze_result_t {
                        let parameters = &[$(Parameter {
                            name: stringify!($name),
                            ty: stringify!($type),
                            address: (&raw const $name).addr(),
                            size: size_of::<$type>(),
                        }),*];
                        let call = Call { function: stringify!($function), parameters, site: OnceCell::new() };
                        // SAFETY: the arguments are the client's own.
                        super::handle(&call, &|| unsafe { INNER.wait()($($name),*) })
                    }
                    // SAFETY: the driver gives the function of that name.
                    INNER.get_or_init(|| unsafe { std::mem::transmute::<*const c_void, signature::$function>(inner) });
                    Some(wrapper as *const c_void)
                })+
                _ => None,
            }
        }
    };
}

for_each_function!(wrappers);
