//! Finding and opening devices.

use std::fmt;
use std::sync::{Arc, LazyLock};

use plinth_ze::Loader;

use crate::queue::Queue;
use crate::{Error, Result};

/// Where an array's elements are kept. A device computes on any mix of the three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Memory {
    /// The device's own, which is the fastest for it. The host reads it by copying.
    #[default]
    Device,
    /// Moves to whichever side uses it. The host can borrow it as a slice.
    Shared,
    /// The host's, which a GPU reaches across its bus. The host can borrow it as a slice.
    Host,
}

/// An open device, and the kind of [`Memory`] in which it makes arrays.
///
/// Its work runs in order. Clones share that order, the compiled kernels and the memory of dropped
/// arrays, and may be used from any thread; the device closes when they and their arrays are gone.
/// Each [`open`](Self::open) gives an independent device, even on the same hardware.
#[derive(Clone)]
pub struct Device {
    pub(crate) queue: Arc<Queue>,
    memory: Memory,
}

/// The system's devices, else the embedded driver's.
static HARDWARE: LazyLock<Result<Vec<plinth_ze::Device>>> = LazyLock::new(|| {
    let found = |loader: plinth_ze::Result<Loader>| match loader.and_then(Loader::devices) {
        Ok(devices) if devices.is_empty() => Err(Error::NoDevice("no driver lists one".into())),
        devices => devices.map_err(|error| Error::NoDevice(error.to_string())),
    };
    let devices = found(Loader::system());
    #[cfg(feature = "embedded")]
    // SAFETY: those are the driver's own entry points, by their names.
    let devices =
        devices.or_else(|_| found(Ok(unsafe { Loader::from_lookup(ze_plinth::entry_point) })));
    devices
});

fn hardware() -> Result<&'static [plinth_ze::Device]> {
    HARDWARE.as_deref().map_err(Error::clone)
}

impl Device {
    /// Opens the first device that the Level Zero loader lists, or else the embedded driver's first.
    ///
    /// ```
    /// let device = plinth::Device::open()?;
    /// assert_eq!(device.array(&[1, 2, 3])?.sum()?, 6);
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn open() -> Result<Self> {
        Self::of(hardware()?[0])
    }

    /// Opens every device.
    ///
    /// ```
    /// let devices = plinth::Device::open_all()?;
    /// assert_eq!(devices[0].name(), plinth::Device::open()?.name());
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn open_all() -> Result<Vec<Self>> {
        hardware()?.iter().copied().map(Self::of).collect()
    }

    fn of(device: plinth_ze::Device) -> Result<Self> {
        let queue = Arc::new(Queue::open(device).map_err(Error::driver)?);
        Ok(Self { queue, memory: Memory::Device })
    }

    /// The name that the driver gives it.
    pub fn name(&self) -> &str {
        &self.queue.name
    }

    /// The kind of memory in which it makes arrays.
    pub fn memory(&self) -> Memory {
        self.memory
    }

    /// The same device, making its arrays in `memory`.
    ///
    /// ```
    /// use plinth::{Device, Memory};
    ///
    /// let device = Device::open()?;
    /// let on_host = device.with_memory(Memory::Host).array(&[1, 2])?;
    /// assert_eq!(on_host.device().memory(), Memory::Host);
    /// assert_eq!((on_host + device.array(&[10, 20])?).to_vec()?, [11, 22]);
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn with_memory(&self, memory: Memory) -> Self {
        Self { queue: self.queue.clone(), memory }
    }

    /// Waits for all work so far, and reports a fault in any of it. Reading a result does this
    /// too, so it is needed only to time work.
    ///
    /// ```
    /// # let device = plinth::Device::open()?;
    /// let start = std::time::Instant::now();
    /// let roots = device.arange::<f32>(1000)?.sqrt().eval()?;
    /// device.synchronize()?;
    /// println!("{} roots in {:?}", roots.len(), start.elapsed());
    /// # Ok::<(), plinth::Error>(())
    /// ```
    pub fn synchronize(&self) -> Result<()> {
        self.queue.synchronize()
    }

    pub(crate) fn require_same(&self, other: &Self) -> Result<()> {
        if Arc::ptr_eq(&self.queue, &other.queue) { Ok(()) } else { Err(Error::DifferentDevices) }
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Device").field("name", &self.name()).field("memory", &self.memory).finish()
    }
}
