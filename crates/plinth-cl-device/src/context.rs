//! A platform with the one context that its devices share, and a device in that context.

use std::collections::BTreeSet;
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, AtomicU64, AtomicUsize};

use parking_lot::Mutex;
use plinth_abi::cl::*;
use plinth_core::Result;

use crate::api::{Api, Handle, create};
use crate::lifetime;
use crate::properties::{Description, Memories};

pub struct Platform {
    pub api: Api,
    pub memories: Memories,
    devices: Vec<Handle<_cl_device_id>>,
    /// Made by the first work, and kept until the process ends.
    context: Mutex<Option<Handle<_cl_context>>>,
    pub buffers: Mutex<Buffers>,
}

/// The buffers of shared virtual memory. A kernel must be told of all that it may reach.
#[derive(Default)]
pub struct Buffers {
    pub addresses: BTreeSet<usize>,
    pub changes: u64,
}

impl Platform {
    pub fn new(api: Api, memories: Memories, devices: &[Description]) -> Self {
        let devices = devices.iter().map(|it| it.raw).collect();
        Self { api, memories, devices, context: Mutex::default(), buffers: Mutex::default() }
    }

    /// A failure is not kept: the device may only have been busy.
    pub fn context(&self) -> Result<cl_context> {
        let mut context = self.context.lock();
        if let Some(context) = *context {
            return Ok(context.0);
        }
        let devices = Vec::from_iter(self.devices.iter().map(|it| it.0));
        // SAFETY: the devices are the platform's.
        let made = plinth_os::thread::with_signals_blocked(|| unsafe {
            let (count, list) = (devices.len() as u32, devices.as_ptr());
            create!(self.api, clCreateContext(null(), count, list, None, null_mut()))
        })?;
        lifetime::guard();
        Ok(context.insert(made).0)
    }
}

/// What a device's memory, kernels and queues share.
pub struct Unit {
    pub platform: Arc<Platform>,
    pub description: Description,
    /// The bytes that this process has allocated on it.
    pub allocated: AtomicU64,
    /// The host's clock less the device's, as it was last seen.
    pub clock_offset: AtomicI64,
    /// The stack that the program has asked for.
    pub stack_bytes: AtomicUsize,
}

impl Unit {
    pub fn api(&self) -> &Api {
        &self.platform.api
    }

    pub fn raw(&self) -> cl_device_id {
        self.description.raw.0
    }

    /// How many groups are taken to run at once. OpenCL promises none, so a grid barrier checks.
    pub fn resident_groups(&self) -> u32 {
        self.description.properties.compute_units
    }
}
