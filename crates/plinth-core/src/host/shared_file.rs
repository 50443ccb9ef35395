//! Anonymous files that other processes can open, given a token of plain bytes.

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::fs::MetadataExt;

use crate::device::IpcToken;
use crate::{ErrorKind, Result};

/// A file in memory.
#[derive(Debug)]
pub struct SharedFile {
    pub file: File,
    pub size: usize,
}

impl SharedFile {
    /// Makes one of `size` zero bytes.
    pub fn create(size: usize) -> Result<Self> {
        let create = || {
            // SAFETY: the name is a C string.
            let descriptor = unsafe { libc::memfd_create(c"plinth".as_ptr(), libc::MFD_CLOEXEC) };
            if descriptor < 0 {
                return Err(io::Error::last_os_error());
            }
            // SAFETY: the descriptor is new, and nothing else owns it.
            let file = unsafe { File::from_raw_fd(descriptor) };
            file.set_len(size as u64)?;
            Ok(Self { file, size })
        };
        create().map_err(|error| {
            let cause = format!("cannot make a shared file of {size} bytes: {error}");
            ErrorKind::OutOfHostMemory.because(cause)
        })
    }

    /// Names the file for as long as it stays open here. The token's 64-bit words are a descriptor
    /// that the receiver may replace, this process, the descriptor here, and the file's device,
    /// inode and size.
    pub fn token(&self) -> Result<IpcToken> {
        let metadata = self.file.metadata();
        let metadata = metadata.map_err(|error| ErrorKind::Internal.because(error))?;
        let descriptor = self.file.as_raw_fd() as u64;
        let process = std::process::id().into();
        let (device, inode, size) = (metadata.dev(), metadata.ino(), metadata.len());
        let words = [descriptor, process, descriptor, device, inode, size];
        Ok(std::array::from_fn(|i| words[i / 8].to_le_bytes()[i % 8]))
    }

    /// Opens the file that a token names, and no other: through a descriptor that was passed with
    /// it, or else through the process that made it.
    pub fn open(token: &IpcToken) -> Result<Self> {
        let (words, _) = token.as_chunks();
        let [passed, process, descriptor, device, inode, size] =
            std::array::from_fn(|i| u64::from_le_bytes(words[i]));
        let is_named = |found: io::Result<fs::Metadata>| {
            found.is_ok_and(|m| m.is_file() && (m.dev(), m.ino(), m.len()) == (device, inode, size))
        };
        let paths = [
            format!("/proc/self/fd/{}", passed as u32),
            format!("/proc/{process}/fd/{descriptor}"),
        ];
        let file = (paths.iter().filter(|path| is_named(fs::metadata(path))))
            .filter_map(|path| File::options().read(true).write(true).open(path).ok())
            .find(|file| is_named(file.metadata()));
        let size = size as usize;
        file.map(|file| Self { file, size }).ok_or_else(|| {
            ErrorKind::InvalidArgument.because(format_args!(
                "the IPC handle names nothing that is still open, and visible to this user, in \
                 process {process}"
            ))
        })
    }
}
