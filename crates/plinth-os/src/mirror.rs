//! Memory that is mapped twice, so that one view can be protected while the other is in use.

use std::ops::Range;

use rustix::mm::{self, Advice};

use crate::memory::{self, Mapping, Protection, map_error};
use crate::shared_file::memory_file;
use crate::{Error, Result};

const NAME: &std::ffi::CStr = c"plinth-mirror";

/// Zeroed pages that take no memory until they are touched. A child of `fork` shares them.
pub struct Mirror([Mapping; 2]);

impl Mirror {
    pub fn new(size: usize) -> Result<Self> {
        let failed = |cause| Error::SharedFile { size, cause };
        // Growing a file past the limit raises a signal.
        let limit = rustix::process::getrlimit(rustix::process::Resource::Fsize).current;
        if limit.is_some_and(|limit| limit < size as u64) {
            return Err(failed(std::io::ErrorKind::FileTooLarge.into()));
        }
        let file = memory_file(NAME)
            .and_then(|it| it.set_len(size as u64).map(|()| it))
            .map_err(failed)?;
        let view = || {
            let mapping = Mapping::new(size, Protection::None)?;
            let start = mapping.range().start;
            // SAFETY: the mapping is new, and advice about core dumps changes no contents.
            unsafe {
                memory::map_file_over(start, size, Protection::ReadWrite, &file, 0)?;
                let _ = mm::madvise(start as _, size, Advice::LinuxDontDump);
            }
            Ok(mapping)
        };
        Ok(Self([view()?, view()?]))
    }

    pub(crate) fn is_listed_as(line_of_maps: &str) -> bool {
        NAME.to_str().is_ok_and(|name| line_of_maps.contains(name))
    }

    pub fn front(&self) -> Range<usize> {
        self.0[0].range()
    }

    /// The address in the other view of the byte at `address` in the front.
    pub fn behind(&self, address: usize) -> usize {
        address - self.front().start + self.0[1].range().start
    }

    /// Gives whole pages of the front back to the system.
    ///
    /// # Safety
    /// Nothing needs their contents.
    pub unsafe fn discard(&self, pages: Range<usize>) {
        // SAFETY: guaranteed by the caller.
        let _ =
            unsafe { mm::madvise(self.behind(pages.start) as _, pages.len(), Advice::LinuxRemove) };
    }

    /// Makes whole pages of both views show the shared mapping at `source`.
    ///
    /// # Safety
    /// The caller owns the pages, and the mapping is as long.
    pub unsafe fn redirect(&self, pages: Range<usize>, source: usize) -> Result<()> {
        for target in [pages.start, self.behind(pages.start)] {
            let flags = libc::MREMAP_MAYMOVE | libc::MREMAP_FIXED;
            // SAFETY: guaranteed by the caller. With an old size of 0 the source stays mapped.
            if unsafe { libc::mremap(source as _, 0, pages.len(), flags, target) }
                == libc::MAP_FAILED
            {
                return Err(map_error(pages.len())(std::io::Error::last_os_error()));
            }
        }
        Ok(())
    }
}
