//! Streams, and what they can do besides launches and copies.

use std::time::Duration;

use plinth_ze::Order;

use super::{In, Out, check_flags, hip};
use crate::error::{Code, Result, SUCCESS, Status, ensure, fail};
use crate::event::EVENTS;
use crate::fill::Fill;
use crate::graph::capture::{self};
use crate::handle::Handle;
use crate::memory::{self};
use crate::operation::{HostFunction, Operation};
use crate::stream::{Kind, PER_THREAD, PRIORITIES, STREAMS, Stream};
use crate::strided::{Strided, Triple};
use crate::{runtime, tools};

const NON_BLOCKING: u32 = 1;

fn create_stream(out: Out<Handle>, flags: u32, priority: i32) -> Result {
    check_flags(flags, NON_BLOCKING)?;
    let kind = if flags == NON_BLOCKING { Kind::NonBlocking } else { Kind::Blocking };
    out.create(|| Ok(Stream::new(runtime::current()?, kind, priority)?.hand_over()))?;
    runtime::current().map(crate::registry::preload)
}

pub fn ready(done: bool) -> Result {
    if done { Ok(()) } else { Err(Code::NotReady.into()) }
}

/// Submits a record or a wait. In a capture, an external one becomes a node of the graph.
pub fn submit_event(stream: &Stream, operation: Operation, flags: u32) -> Result {
    const EXTERNAL: u32 = 1;
    check_flags(flags, EXTERNAL)?;
    if flags != EXTERNAL {
        return stream.submit(operation);
    }
    ensure!(capture::is_capturing(stream), IllegalState, "only a capture has external events");
    stream.submit_as_node(operation)
}

fn write_value(stream: Handle, address: usize, bytes: usize, value: u64) -> Result {
    let stream = Stream::get(stream)?;
    let fill =
        Fill::new(Strided { address, ..Strided::default() }, Triple::new(1, 1, 1), bytes, value);
    fill?.submit(&stream, false)
}

/// Level Zero cannot wait for memory, so the stream's host thread watches it.
fn wait_for_value(
    stream: Handle,
    address: usize,
    bytes: usize,
    [value, mask]: [u64; 2],
    test: u32,
) -> Result {
    let (stream, block) = (Stream::get(stream)?, memory::find(address)?);
    ensure!(test <= 3, "{test} is not a hipStreamWaitValue flag");
    ensure!(
        address.is_multiple_of(bytes) && address + bytes <= block.base + block.size,
        "a misplaced word"
    );
    ensure!(!capture::is_capturing(&stream), NotSupported, "a graph cannot wait for memory");
    let holds = move |word: u64| {
        [word >= value, word == value, word & value != 0, !(word | value) & mask != 0]
            [test as usize]
    };
    let must_wait = move || {
        let mut word = 0_u64;
        let to: *mut std::ffi::c_void = (&raw mut word).cast();
        // SAFETY: the source is inside a block, which is kept alive, and `word` outlives the copy.
        let read = block.device.at_once(|list| unsafe {
            match tools::checker() {
                Some(checker) if checker.append_poll(list, to as usize, address, bytes) => Ok(()),
                _ => list.copy(to, address as _, bytes, Order::NONE),
            }
        });
        read.is_ok() && !holds(word & mask)
    };
    stream.issue(|batch| {
        batch.call(move |outcome| {
            while outcome.is_ok() && must_wait() {
                std::thread::sleep(Duration::from_micros(50));
            }
        })
    })
}

fn no_semaphores(semaphores: In<Handle>, parameters: In<u8>) -> Result {
    ensure!(!semaphores.is_null() && !parameters.is_null(), "a list is null");
    fail!(NotSupported, "there are no external semaphores")
}

type Callback = Option<unsafe extern "C" fn(Handle, Status, usize)>;

fn finish_within(stream: Handle, patience: Duration) -> Result {
    let stream = Stream::get(stream)?;
    capture::forbid_if_capturing(&stream)?;
    capture::forbid_uncapturable()?;
    ready(stream.finish_within(patience)?)
}

hip! {
    fn hipStreamCreate(out: Out<Handle>) {
        create_stream(out, 0, 0)
    }

    fn hipStreamCreateWithFlags(out: Out<Handle>, flags: u32) {
        create_stream(out, flags, 0)
    }

    fn hipStreamCreateWithPriority(out: Out<Handle>, flags: u32, priority: i32) {
        create_stream(out, flags, priority)
    }

    fn hipExtStreamCreateWithCUMask(_out: Out<Handle>, _words: u32, _mask: In<u32>) {
        fail!(NotSupported, "Level Zero cannot keep a stream to some compute units")
    }

    fn hipStreamDestroy(stream: Handle) {
        ensure!(stream > PER_THREAD, InvalidHandle, "a default stream cannot be destroyed");
        STREAMS.get(stream)?.destroy()
    }

    fn hipStreamQuery(stream: Handle) in stream {
        finish_within(stream, Duration::ZERO)
    }

    fn hipStreamSynchronize(stream: Handle) in stream {
        finish_within(stream, Duration::MAX)
    }

    fn hipStreamWaitEvent(stream: Handle, event: Handle, flags: u32) in stream {
        let (event, stream) = (EVENTS.get(event)?, Stream::get(stream)?);
        submit_event(&stream, Operation::Wait(event), flags)
    }

    fn hipStreamGetFlags(stream: Handle, out: Out<u32>) in stream {
        out.set(u32::from(Stream::get(stream)?.kind == Kind::NonBlocking))
    }

    fn hipStreamGetPriority(stream: Handle, out: Out<i32>) in stream {
        out.set(Stream::get(stream)?.priority)
    }

    fn hipStreamGetDevice(stream: Handle, out: Out<i32>) in stream {
        out.set(Stream::get(stream)?.device.ordinal)
    }

    fn hipDeviceGetStreamPriorityRange(least: Out<i32>, greatest: Out<i32>) {
        least.set_if_given(PRIORITIES[0]);
        greatest.set_if_given(PRIORITIES[1]);
        Ok(())
    }

    fn hipStreamAddCallback(handle: Handle, callback: Callback, data: usize, flags: u32) in handle {
        let Some(callback) = callback else { fail!(InvalidValue, "the callback is null") };
        check_flags(flags, 0)?;
        let stream = Stream::get(handle)?;
        capture::forbid_if_capturing(&stream)?;
        let call = move |outcome: Result| {
            let status = outcome.map_or_else(|error| error.code as Status, |()| SUCCESS);
            // SAFETY: the program gave the function for this purpose, with its argument.
            unsafe { callback(handle, status, data) };
        };
        stream.issue(|batch| batch.call(call))
    }

    fn hipLaunchHostFunc(
        stream: Handle,
        function: Option<unsafe extern "C" fn(usize)>,
        data: usize,
    ) in stream {
        ensure!(function.is_some(), "the function is null");
        Stream::get(stream)?.submit(Operation::Host(HostFunction { function, data }))
    }

    fn hipStreamWriteValue32(stream: Handle, address: usize, value: u32, _flags: u32) in stream {
        write_value(stream, address, 4, value.into())
    }

    fn hipStreamWriteValue64(stream: Handle, address: usize, value: u64, _flags: u32) in stream {
        write_value(stream, address, 8, value)
    }

    fn hipStreamWaitValue32(stream: Handle, address: usize, value: u32, test: u32, mask: u32) in stream {
        wait_for_value(stream, address, 4, [value.into(), mask.into()], test)
    }

    fn hipStreamWaitValue64(stream: Handle, address: usize, value: u64, test: u32, mask: u64) in stream {
        wait_for_value(stream, address, 8, [value, mask], test)
    }

    fn hipSignalExternalSemaphoresAsync(
        list: In<Handle>,
        parameters: In<u8>,
        _count: u32,
        _stream: Handle,
    ) {
        no_semaphores(list, parameters)
    }

    fn hipWaitExternalSemaphoresAsync(
        list: In<Handle>,
        parameters: In<u8>,
        _count: u32,
        _stream: Handle,
    ) {
        no_semaphores(list, parameters)
    }
}
