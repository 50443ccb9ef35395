//! The C library's calls that hand a buffer to the kernel.
//!
//! The checker protects pages to see the host's accesses, and a system call on such a page would fail.
//! So the checker is told of the access, and gives another address for the same bytes.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::sync::OnceLock;

use libc::{FILE, c_int, c_uint, iovec, msghdr, off_t};

use crate::next;

type Redirect = extern "C" fn(address: usize, size: usize, is_written: bool) -> usize;

static REDIRECT: OnceLock<Redirect> = OnceLock::new();

#[unsafe(no_mangle)]
extern "C" fn plinth_redirect_buffers(redirect: Redirect) {
    REDIRECT.get_or_init(|| redirect);
}

const READ: bool = false;
const WRITTEN: bool = true;

fn redirected(address: usize, size: usize, is_written: bool) -> usize {
    REDIRECT.get().map_or(address, |redirect| redirect(address, size, is_written))
}

/// Lists functions, each with its buffer, the buffer's size, and what happens to it.
macro_rules! buffers {
    ($($($name:ident)|+ => $parameters:tt -> $result:ty: $buffer:ident, $size:expr, $use:ident;)+) => {$($(
        buffers!(@one $name $parameters -> $result: $buffer, $size, $use);
    )+)+};
    (@one $name:ident($($parameter:ident: $type:ty),*) -> $result:ty: $buffer:ident, $size:expr, $use:ident) => {
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $name($($parameter: $type),*) -> $result {
            let $buffer = redirected($buffer, $size, $use);
            next!($name($($parameter: $type),*) -> $result)
        }
    };
}

// The forms with `_chk` are those of `_FORTIFY_SOURCE`.
buffers! {
    read => (file: c_int, at: usize, size: usize) -> isize: at, size, WRITTEN;
    __read_chk => (file: c_int, at: usize, size: usize, room: usize) -> isize: at, size, WRITTEN;
    write => (file: c_int, at: usize, size: usize) -> isize: at, size, READ;
    pread | pread64 => (file: c_int, at: usize, size: usize, offset: off_t) -> isize: at, size, WRITTEN;
    __pread_chk | __pread64_chk => (file: c_int, at: usize, size: usize, offset: off_t, room: usize) -> isize:
        at, size, WRITTEN;
    pwrite | pwrite64 => (file: c_int, at: usize, size: usize, offset: off_t) -> isize: at, size, READ;
    recv => (socket: c_int, at: usize, size: usize, flags: c_int) -> isize: at, size, WRITTEN;
    __recv_chk => (socket: c_int, at: usize, size: usize, room: usize, flags: c_int) -> isize: at, size, WRITTEN;
    recvfrom => (socket: c_int, at: usize, size: usize, flags: c_int, peer: *mut c_void, length: *mut c_uint) -> isize:
        at, size, WRITTEN;
    send => (socket: c_int, at: usize, size: usize, flags: c_int) -> isize: at, size, READ;
    sendto => (socket: c_int, at: usize, size: usize, flags: c_int, peer: *const c_void, length: c_uint) -> isize:
        at, size, READ;
    getrandom => (at: usize, size: usize, flags: c_uint) -> isize: at, size, WRITTEN;
    fread | fread_unlocked => (at: usize, size: usize, count: usize, file: *mut FILE) -> usize:
        at, size.saturating_mul(count), WRITTEN;
    __fread_chk | __fread_unlocked_chk => (at: usize, room: usize, size: usize, count: usize, file: *mut FILE) -> usize:
        at, size.saturating_mul(count), WRITTEN;
    fwrite | fwrite_unlocked => (at: usize, size: usize, count: usize, file: *mut FILE) -> usize:
        at, size.saturating_mul(count), READ;
}

/// Makes `call` with a list of buffers, which is a copy if any of them is redirected.
///
/// # Safety
/// The list has `count` elements, unless the system would refuse it.
unsafe fn with_list(
    list: *const iovec,
    count: usize,
    is_written: bool,
    call: &mut dyn FnMut(*const iovec) -> isize,
) -> isize {
    const MOST: usize = libc::UIO_MAXIOV as usize;
    /// Apart, since it needs much stack.
    #[inline(never)]
    fn with_copy(
        list: &[iovec],
        is_written: bool,
        call: &mut dyn FnMut(*const iovec) -> isize,
    ) -> isize {
        let mut copy = [MaybeUninit::uninit(); MOST];
        for (copy, &iovec { iov_base, iov_len }) in copy.iter_mut().zip(list) {
            copy.write(iovec {
                iov_base: redirected(iov_base as usize, iov_len, is_written) as _,
                iov_len,
            });
        }
        call(copy.as_ptr().cast())
    }
    if REDIRECT.get().is_none() || list.is_null() || count > MOST {
        return call(list);
    }
    // SAFETY: guaranteed by the caller.
    let buffers = unsafe { std::slice::from_raw_parts(list, count) };
    let is_moved =
        |it: &iovec| redirected(it.iov_base as usize, 0, is_written) != it.iov_base as usize;
    if buffers.iter().any(is_moved) { with_copy(buffers, is_written, call) } else { call(list) }
}

macro_rules! lists {
    ($($name:ident($($offset:ident)?): $use:ident;)+) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $name(file: c_int, list: *const iovec, count: c_int $(, $offset: off_t)?) -> isize {
            let call = &mut |list| next!($name(file: c_int, list: *const iovec, count: c_int $(, $offset: off_t)?) -> isize);
            // SAFETY: the caller has kept the function's rules.
            unsafe { with_list(list, count as usize, $use, call) }
        }
    )+};
}

lists! {
    readv(): WRITTEN;
    writev(): READ;
    preadv(offset): WRITTEN;
    preadv64(offset): WRITTEN;
    pwritev(offset): READ;
    pwritev64(offset): READ;
}

macro_rules! messages {
    ($($name:ident: $use:ident;)+) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $name(socket: c_int, message: *mut msghdr, flags: c_int) -> isize {
            let call = |message| next!($name(socket: c_int, message: *mut msghdr, flags: c_int) -> isize);
            // SAFETY: the caller has kept the function's rules. Only a message that is received changes.
            unsafe {
                let Some(&own) = message.as_ref() else { return call(message) };
                with_list(own.msg_iov, own.msg_iovlen, $use, &mut |list| {
                    let mut copy = msghdr { msg_iov: list.cast_mut(), ..own };
                    let result = call(&raw mut copy);
                    if $use {
                        message.write(msghdr { msg_iov: own.msg_iov, ..copy });
                    }
                    result
                })
            }
        }
    )+};
}

messages! {
    recvmsg: WRITTEN;
    sendmsg: READ;
}
