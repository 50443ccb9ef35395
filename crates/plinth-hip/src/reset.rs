//! `hipDeviceReset`.

use crate::device::Device;
use crate::event::EVENTS;
use crate::memory::{self, pool};
use crate::stream::STREAMS;
use crate::{array, peers, texture, tools};

/// Destroys everything on the device, which also clears its errors.
pub fn reset(device: &Device) {
    let _ = device.synchronise();
    crate::graph::recorded::forget_all();
    for stream in STREAMS.remove_all(|stream| stream.device == device) {
        tools::destroyed(stream.handle);
    }
    for event in EVENTS.select(|event| event.device == device) {
        tools::destroyed(event.handle);
    }
    texture::TEXTURES.remove_all(|texture| texture.device == device);
    array::ARRAYS.remove_all(|array| array.device == device);
    pool::POOLS.remove_all(|pool| pool.device == device);
    memory::free_all(device);
    device.clear();
    peers::forget(device);
}
