//! Events.

use std::time::Duration;

use super::stream::{ready, submit_event};
use super::{Out, check_flags, hip};
use crate::error::{Code, Error, Result, ensure, fail};
use crate::event::shared::{Shared, SharedHandle};
use crate::event::{EVENTS, Event, Record};
use crate::graph::capture;
use crate::handle::Handle;
use crate::marker::Marker;
use crate::memory::pool;
use crate::operation::Operation;
use crate::runtime;
use crate::stream::Stream;
use crate::tools::{self, Resource};

const DISABLE_TIMING: u32 = 0x2;

const INTERPROCESS: u32 = 0x4;

static EVENT: Resource = Resource::new("event");

fn create_event(out: Out<Handle>, flags: u32) -> Result {
    const SCOPES: u32 = 0xe000_0000;
    check_flags(flags, 0x7 | SCOPES)?;
    ensure!((flags & SCOPES).count_ones() <= 1, "more than one scope is given");
    let timed = flags & DISABLE_TIMING == 0;
    ensure!(!timed || flags & INTERPROCESS == 0, "an event for other processes cannot be timed");
    out.check()?;
    let device = runtime::current()?;
    device.fault.check()?;
    let event = match flags & INTERPROCESS {
        0 => Event::create(device, timed, Record::Never),
        _ => Event::create_shared(device, Shared::new()?),
    };
    out.set(EVENT.created(event, None))
}

fn finish_within(event: Handle, patience: Duration) -> Result {
    let event = EVENTS.get(event)?;
    let marker = event.marker()?;
    capture::forbid_uncapturable()?;
    if let Some((shared, number)) = event.foreign_record() {
        return ready(shared.wait(number, patience)?);
    }
    let done = marker.map_or(Ok(true), |marker| marker.synchronise_within(patience));
    let done = event.device.fault.note(done)?;
    event.device.look_for_fault().and(ready(done))
}

fn record(event: Handle, stream: Handle, flags: u32) -> Result {
    let (event, stream) = (EVENTS.get(event)?, Stream::get(stream)?);
    ensure!(event.device == stream.device, InvalidHandle, "the stream is on another device");
    submit_event(&stream, Operation::Record(event), flags)
}

fn timed_marker(event: Handle) -> Result<Marker> {
    let event = EVENTS.get(event)?;
    ensure!(event.timed, InvalidHandle, "an event was made without timing");
    let Some(marker) = event.marker()? else { fail!(InvalidHandle, "an event was never recorded") };
    Ok(marker)
}

hip! {
    fn hipEventCreate(out: Out<Handle>) {
        create_event(out, 0)
    }

    fn hipEventCreateWithFlags(out: Out<Handle>, flags: u32) {
        create_event(out, flags)
    }

    fn hipEventDestroy(event: Handle) {
        EVENTS.remove(event).map(|_| tools::destroyed(event))
    }

    fn hipEventRecord(event: Handle, stream: Handle) in stream {
        record(event, stream, 0)
    }

    fn hipEventRecordWithFlags(event: Handle, stream: Handle, flags: u32) in stream {
        record(event, stream, flags)
    }

    fn hipEventQuery(event: Handle) {
        finish_within(event, Duration::ZERO)
    }

    fn hipEventSynchronize(event: Handle) {
        finish_within(event, Duration::MAX)?;
        pool::trim_to_thresholds();
        Ok(())
    }

    fn hipEventElapsedTime(out: Out<f32>, start: Handle, stop: Handle) {
        out.create(|| {
            let (from, to, device) =
                (timed_marker(start)?, timed_marker(stop)?, EVENTS.get(start)?.device);
            ensure!(device == EVENTS.get(stop)?.device, InvalidHandle, "the devices differ");
            device.fault.check()?;
            let is_over = |marker: &Marker| device.fault.note(marker.is_signalled());
            ready(is_over(&from)? && is_over(&to)?)?;
            device.markers.milliseconds(&from, &to)
        })
    }

    fn hipIpcGetEventHandle(out: Out<SharedHandle>, event: Handle) {
        out.check()?;
        match &EVENTS.get(event).map_err(Error::recoded(Code::InvalidValue))?.shared {
            Some(shared) => out.set(shared.handle()),
            None => fail!(InvalidHandle, "the event was not created with hipEventInterprocess"),
        }
    }

    fn hipIpcOpenEventHandle(out: Out<Handle>, handle: SharedHandle) {
        out.create(|| {
            let shared = Shared::open(&handle)?;
            Ok(EVENT.created(Event::create_shared(runtime::current()?, shared), None))
        })
    }
}
