//! The vector maths library, loaded when a kernel first needs it.
//!
//! SLEEF is packaged only as a shared library. The driver carries a copy of that inside itself and
//! loads it from memory, so there is nothing to find, wherever the driver is moved or embedded.

use std::ffi::{CStr, CString};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::fs::FileExt;

use crate::imports::Library;

static IMAGE: &[u8] = include_bytes!(env!("SLEEF_LIBRARY"));

const DT_SONAME: u64 = 14;
const DT_SYMBOLIC: u64 = 16;

pub fn load() -> io::Result<Library> {
    let mut file = memory_file(c"plinth-sleef")?;
    file.write_all(IMAGE)?;
    // The host program may have a SLEEF of its own, as PyTorch has. Without its name, ours is never
    // taken for that one; and bound to itself, it never calls into it.
    let name = dynamic_entry(IMAGE, DT_SONAME).ok_or(io::ErrorKind::InvalidData)?;
    file.write_all_at(&DT_SYMBOLIC.to_le_bytes(), name as u64)?;

    // The path must mean the same to a debugger, and not be that of a library loaded in the same
    // way before, or after: hence the process's number, the dot, and the descriptor left open.
    let process = fs::read_link("/proc/self")?;
    let path = format!("/proc/{}/./fd/{}", process.display(), file.as_raw_fd());
    let library = Library::open(&CString::new(path)?)?;
    std::mem::forget(file);
    Ok(library)
}

fn memory_file(name: &CStr) -> io::Result<File> {
    // SAFETY: the name is a C string, and nothing else owns a new descriptor.
    unsafe {
        match libc::memfd_create(name.as_ptr(), libc::MFD_CLOEXEC) {
            ..0 => Err(io::Error::last_os_error()),
            descriptor => Ok(File::from_raw_fd(descriptor)),
        }
    }
}

/// Where in a 64-bit ELF file the dynamic section has its entry for `tag`.
fn dynamic_entry(elf: &[u8], tag: u64) -> Option<usize> {
    use std::mem::offset_of;

    use libc::{Elf64_Ehdr as Header, Elf64_Phdr as Segment};
    let number = |at: usize, bytes: usize| {
        Some(elf.get(at..at + bytes)?.iter().rfold(0, |sum, &byte| sum << 8 | usize::from(byte)))
    };
    let (table, count) =
        (number(offset_of!(Header, e_phoff), 8)?, number(offset_of!(Header, e_phnum), 2)?);
    let dynamic = (0..count)
        .map(|index| table + index * size_of::<Segment>())
        .find(|&segment| number(segment, 4) == Some(libc::PT_DYNAMIC as usize))?;
    let start = number(dynamic + offset_of!(Segment, p_offset), 8)?;
    let end = start + number(dynamic + offset_of!(Segment, p_filesz), 8)?;
    (start..end).step_by(16).find(|&entry| number(entry, 8) == Some(tag as usize))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_copy_and_the_hosts_are_kept_apart() {
        let ours = load().unwrap();
        // SAFETY: the names are C strings.
        let hosts = unsafe {
            assert!(
                libc::dlopen(c"libsleef.so.3".as_ptr(), libc::RTLD_NOW | libc::RTLD_NOLOAD)
                    .is_null()
            );
            let path = CString::new(env!("SLEEF_LIBRARY")).unwrap();
            libc::dlsym(
                libc::dlopen(path.as_ptr(), libc::RTLD_NOW),
                c"Sleef_sind2_u35sse2".as_ptr(),
            )
        };
        assert!(!hosts.is_null());
        assert_ne!(ours.symbol(c"Sleef_sind2_u35sse2").unwrap(), hosts as usize);
    }
}
