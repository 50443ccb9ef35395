//! `hipStreamPerThread`: a blocking stream for each thread and device, made on first use.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use crate::device::Device;
use crate::error::Result;
use crate::handle::Handle;
use crate::stream::{Kind, NULL, STREAMS, Stream};

/// Destroys a thread's own streams when it ends.
struct ThreadStreams(RefCell<Vec<Arc<Stream>>>);

impl Drop for ThreadStreams {
    fn drop(&mut self) {
        // The main thread's end is the process's, whose exit handlers may use its streams.
        if !plinth_os::thread::is_main() {
            self.0.take().iter().for_each(|stream| drop(stream.destroy()));
        }
    }
}

impl Stream {
    pub(super) fn of_this_thread(device: &'static Device) -> Result<Arc<Self>> {
        thread_local! {
            static OWN: ThreadStreams = const { ThreadStreams(RefCell::new(Vec::new())) };
            static LAST: Cell<Handle> = const { Cell::new(NULL) };
        }
        if let Some(last) = STREAMS.get(LAST.get()).ok().filter(|it| it.device == device) {
            return Ok(last);
        }
        let fits = |it: &&Arc<Self>| it.device == device && STREAMS.get(it.handle).is_ok();
        let stream = match OWN.try_with(|own| own.0.borrow().iter().find(fits).cloned()) {
            Ok(Some(stream)) => stream,
            _ => {
                let stream = Self::new(device, Kind::Blocking, 0)?.named("a per-thread stream");
                // A thread that is ending has lost its list, and leaks the stream.
                let _ = OWN.try_with(|own| {
                    let mut own = own.0.borrow_mut();
                    own.retain(|it| STREAMS.get(it.handle).is_ok());
                    own.push(stream.clone());
                });
                stream
            }
        };
        LAST.set(stream.handle);
        Ok(stream)
    }
}
