//! The dynamic linker: loading libraries, finding what an address belongs to, and backtraces.

use std::ffi::{CStr, OsStr, c_char, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::{io, mem, ptr};

/// A shared library that stays loaded.
#[derive(Clone, Copy)]
pub struct Library(usize);

impl Library {
    /// Loads it with all its symbols bound, and keeps them out of the global scope.
    pub fn open(path: &CStr) -> io::Result<Self> {
        // SAFETY: the path is a C string, and so is the error after a failure.
        unsafe {
            match libc::dlopen(path.as_ptr(), libc::RTLD_NOW | libc::RTLD_LOCAL) as usize {
                0 => Err(io::Error::other(CStr::from_ptr(libc::dlerror()).to_string_lossy())),
                handle => Ok(Self(handle)),
            }
        }
    }

    /// The program and the libraries in its global scope.
    pub fn global() -> Self {
        Self(libc::RTLD_DEFAULT as usize)
    }

    /// Looks in the library and in those that it needs.
    pub fn symbol(self, name: &CStr) -> Option<usize> {
        // SAFETY: the handle is open, and the name is a C string.
        let address = unsafe { libc::dlsym(self.0 as _, name.as_ptr()) } as usize;
        (address != 0).then_some(address)
    }
}

/// Where an address lies among the loaded objects.
pub struct Location {
    /// The library's or the program's file, as the dynamic linker opened it.
    pub file: PathBuf,
    /// The lowest address of that object. It identifies the object while it is loaded.
    pub base: usize,
    /// The address as the file's symbols and debug information give it.
    pub file_address: usize,
    /// The exported symbol that contains the address, still mangled.
    pub symbol: Option<String>,
}

/// The start of the dynamic linker's `link_map`.
#[repr(C)]
struct LinkMap {
    bias: usize,
    name: *const c_char,
}

/// Finds the loaded object that contains `address`.
pub fn locate(address: usize) -> Option<Location> {
    const RTLD_DL_LINKMAP: i32 = 2;
    // SAFETY: both results are plain data. Their names are C strings, and the symbol's may be null.
    unsafe {
        let (mut info, mut map) = (mem::zeroed::<libc::Dl_info>(), ptr::null_mut::<c_void>());
        libc::dladdr1(address as _, &mut info, &mut map, RTLD_DL_LINKMAP);
        let map = map.cast::<LinkMap>().as_ref()?;
        let file = match CStr::from_ptr(map.name).to_bytes() {
            // The program itself has no name in its link map.
            b"" => "/proc/self/exe".into(),
            name => OsStr::from_bytes(name).into(),
        };
        let symbol = (!info.dli_sname.is_null())
            .then(|| CStr::from_ptr(info.dli_sname).to_string_lossy().into_owned());
        let (base, file_address) = (info.dli_fbase.addr(), address - map.bias);
        Some(Location { file, base, file_address, symbol })
    }
}

/// The start of the function that has the instruction at `address`, by the tables for unwinding.
pub fn function_around(address: usize) -> Option<usize> {
    unsafe extern "C" {
        /// It takes a return address, which is past its instruction's first byte.
        safe fn _Unwind_FindEnclosingFunction(address: usize) -> usize;
    }
    Some(_Unwind_FindEnclosingFunction(address + 1)).filter(|&start| start != 0)
}

/// The calling thread's return addresses, innermost first, and at most `most` of them. It starts at
/// the caller of the function that has a variable at `above`. With 0 it starts here, and in a signal
/// handler it continues through the interrupted code.
pub fn backtrace(above: usize, most: usize) -> Vec<usize> {
    type Visit = unsafe extern "C" fn(*mut c_void, *mut Walk) -> i32;
    struct Walk {
        above: usize,
        most: usize,
        addresses: Vec<usize>,
    }
    #[expect(improper_ctypes, reason = "the unwinder only passes the pointer on")]
    unsafe extern "C" {
        fn _Unwind_Backtrace(visit: Visit, walk: *mut Walk) -> i32;
        fn _Unwind_GetIP(frame: *mut c_void) -> usize;
        /// The frame's stack pointer at its call.
        fn _Unwind_GetCFA(frame: *mut c_void) -> usize;
    }
    unsafe extern "C" fn visit(frame: *mut c_void, walk: *mut Walk) -> i32 {
        const END_OF_STACK: i32 = 5;
        // SAFETY: the unwinder passes a live frame, and the pointer that it was given.
        let (address, stack_pointer, walk) =
            unsafe { (_Unwind_GetIP(frame), _Unwind_GetCFA(frame), &mut *walk) };
        if address != 0 && (stack_pointer > walk.above || !walk.addresses.is_empty()) {
            walk.addresses.push(address);
        }
        if walk.addresses.len() < walk.most { 0 } else { END_OF_STACK }
    }
    let mut walk = Walk { above, most, addresses: Vec::with_capacity(most) };
    // SAFETY: `walk` outlives the call.
    unsafe { _Unwind_Backtrace(visit, &mut walk) };
    walk.addresses
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_traced_to_its_library_or_to_the_program() {
        let function = Library::open(c"libm.so.6").unwrap().symbol(c"ilogb").unwrap();
        let found = locate(function).unwrap();
        assert!(found.file.ends_with("libm.so.6") && found.symbol.unwrap().contains("ilogb"));
        assert_eq!(found.base + found.file_address, function);

        let own = locate(locate as *const () as usize).unwrap();
        assert_eq!(own.file.canonicalize().unwrap(), std::env::current_exe().unwrap());
        assert!(locate(8).is_none());
    }

    #[test]
    fn a_backtrace_leaves_out_the_frames_below_a_variable() {
        #[inline(never)]
        fn from_depth(depth: usize, above: usize) -> Vec<usize> {
            std::hint::black_box(match depth {
                0 => backtrace(above, 100),
                _ => from_depth(depth - 1, above),
            })
        }
        let variable = 0_u8;
        let above = std::hint::black_box(&raw const variable).addr();
        let (all, outer) = (from_depth(3, 0), from_depth(3, above));
        assert!(!outer.is_empty() && all.ends_with(&outer) && all.len() >= outer.len() + 5);
        assert_eq!(from_depth(7, above), outer);
    }
}
