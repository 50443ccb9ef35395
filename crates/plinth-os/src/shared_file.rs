//! Anonymous files in memory, which other processes can open given a token of plain bytes.

use std::ffi::CStr;
use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::os::fd::AsRawFd;
use std::os::unix::fs::MetadataExt;

use rustix::fs::{MemfdFlags, memfd_create};

use crate::{Error, Result};

/// Names a [`SharedFile`] for as long as its creator keeps it open.
///
/// | Bytes | Holds |
/// |---|---|
/// | 0..4 | A descriptor. Whoever passes it through a socket puts the received one here |
/// | [`SPARE_BYTES`] | Zeros, free for the caller's use |
/// | 8..48 | 64-bit words: the creator's process and descriptor; the file's device, inode and size |
pub type Token = [u8; 48];

/// The bytes of a [`Token`] that this module ignores.
pub const SPARE_BYTES: Range<usize> = 4..8;

/// An empty file in memory, closed on `exec`. The name shows only in `/proc`.
pub fn memory_file(name: &CStr) -> io::Result<File> {
    Ok(memfd_create(name, MemfdFlags::CLOEXEC)?.into())
}

#[derive(Debug)]
pub struct SharedFile {
    pub file: File,
    pub size: usize,
    /// The file's device and inode.
    identity: [u64; 2],
}

impl SharedFile {
    /// Makes one of `size` zero bytes.
    pub fn create(size: usize) -> Result<Self> {
        let create = || {
            let file = memory_file(c"shared-pages")?;
            file.set_len(size as u64)?;
            let metadata = file.metadata()?;
            Ok(Self { file, size, identity: [metadata.dev(), metadata.ino()] })
        };
        create().map_err(|cause| Error::SharedFile { size, cause })
    }

    /// Opens the file in memory that a descriptor of this process names, which stays the caller's.
    pub fn of_descriptor(descriptor: i32) -> io::Result<Self> {
        let path = format!("/proc/self/fd/{descriptor}");
        if !fs::read_link(&path)?.to_string_lossy().starts_with("/memfd:") {
            return Err(io::Error::other("it is not a file in memory"));
        }
        let file = File::options().read(true).write(true).open(path)?;
        let metadata = file.metadata()?;
        Ok(Self { file, size: metadata.len() as usize, identity: [metadata.dev(), metadata.ino()] })
    }

    pub fn token(&self) -> Token {
        let (descriptor, [device, inode]) = (self.file.as_raw_fd() as u64, self.identity);
        let process = std::process::id().into();
        let words = [descriptor, process, descriptor, device, inode, self.size as u64];
        std::array::from_fn(|i| words[i / 8].to_le_bytes()[i % 8])
    }

    /// Opens the file that a token names, and no other: through a descriptor that was passed with
    /// it, or else through the process that made it.
    pub fn open(token: &Token) -> Result<Self> {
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
            .find(|file| is_named(file.metadata()))
            .ok_or(Error::StaleToken { process })?;
        Ok(Self { file, size: size as usize, identity: [device, inode] })
    }
}
