//! The kernels and variables that a program's start-up code registers, by their host addresses.
//!
//! Registering loads nothing by itself. No symbol is ever unregistered: clang asks for that from `atexit`,
//! while destructors that run later may still launch. A library that is loaded again registers over
//! its old entries.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use plinth_spirv::bundle::Bundle;

use crate::device::Device;
use crate::error::{Code, Error, Result, fail};
use crate::handle::{Handle, Table};
use crate::kernel::{FUNCTIONS, Function};
use crate::memory::{Block, Kind, Memory, Owner, heap};
use crate::module::{Loaded, Module};
use crate::runtime;

static BINARIES: Table<Binary> = Table::new("binary", Code::InvalidImage, Code::InvalidImage);
static KERNELS: Table<Symbol<Arc<Function>>> =
    Table::new("kernel", Code::InvalidDeviceFunction, Code::InvalidDeviceFunction);
static VARIABLES: Table<Symbol<Managed>> =
    Table::new("device variable", Code::InvalidSymbol, Code::InvalidSymbol);

/// The device code of one source file.
struct Binary {
    image: Result<Bundle>,
    /// The base address of the program or library that holds it.
    library: Option<usize>,
    managed: Mutex<Vec<(String, usize)>>,
    module: OnceLock<Result<Arc<Module>>>,
}

struct Symbol<T> {
    binary: Arc<Binary>,
    name: String,
    resolved: OnceLock<T>,
}

/// The address and size of a `__managed__` variable.
type Managed = (usize, usize);

impl Binary {
    fn is_relocatable(&self) -> bool {
        self.image.as_ref().is_ok_and(|image| image.relocatable)
    }

    /// Relocatable code is linked with all of its kind in the same program or library.
    fn module(self: &Arc<Self>) -> Result<Arc<Module>> {
        static LINKING: Mutex<()> = Mutex::new(());
        let _linking = LINKING.lock();
        if let Some(module) = self.module.get() {
            return module.clone();
        }
        let mut parts = BINARIES.select(|other| {
            let together = self.is_relocatable() && other.is_relocatable();
            together && other.library == self.library && !std::ptr::eq(other, &**self)
        });
        parts.push(self.clone());
        let link = || {
            let images = parts.iter().map(|part| part.image.clone()).collect::<Result<_>>()?;
            let managed = parts.iter().flat_map(|part| part.managed.lock().clone()).collect();
            Module::new(images, managed).map(Arc::new)
        };
        let module = link();
        parts.iter().for_each(|part| drop(part.module.set(module.clone())));
        module
    }
}

/// # Safety
/// `bundle` points to an offload bundle.
pub unsafe fn add_binary(bundle: *const u8) -> Handle {
    let binary = Binary {
        // SAFETY: guaranteed by the caller.
        image: unsafe { crate::bundle::from_memory(bundle) }.map(|mut all| all.swap_remove(0)),
        library: plinth_os::library::locate(bundle.addr()).map(|it| it.base),
        managed: Mutex::default(),
        module: OnceLock::new(),
    };
    if let Ok(Bundle { architecture: Some(compiled_as), .. }) = binary.image {
        crate::architecture::require(compiled_as.into());
    }
    BINARIES.add(binary)
}

/// Removes the binary from the table, so that code loaded later at its address is not linked with
/// it. Its symbols keep it alive.
pub fn retire_binary(binary: Handle) {
    let _ = BINARIES.remove(binary);
}

fn add<T>(
    table: &Table<Symbol<T>>,
    binary: Handle,
    host: usize,
    name: String,
    known: Option<T>,
) -> Result {
    let resolved = known.map_or_else(OnceLock::new, OnceLock::from);
    table.insert(host, Symbol { binary: BINARIES.get(binary)?, name, resolved });
    Ok(())
}

pub fn add_kernel(binary: Handle, host: usize, name: String) -> Result {
    add(&KERNELS, binary, host, name, None)
}

pub fn add_variable(binary: Handle, host: usize, name: String) -> Result {
    add(&VARIABLES, binary, host, name, None)
}

/// Gives the variable's memory. The host may use it before any HIP call, so this starts the device.
pub fn add_managed(binary: Handle, name: String, initial: &[u8]) -> Result<usize> {
    let (device, size) = (runtime::current()?, initial.len());
    let memory = std::mem::ManuallyDrop::new(Memory::kept(device, Kind::Managed, size.max(1))?);
    let address = Block::new(device, memory.address(), size, Kind::Managed, Owner::Other).enter();
    // SAFETY: the host can write managed memory, and there are `size` bytes of it.
    unsafe { (address as *mut u8).copy_from(initial.as_ptr(), size) };
    BINARIES.get(binary)?.managed.lock().push((name.clone(), address));
    add(&VARIABLES, binary, address, name, Some((address, size))).map(|()| address)
}

/// Loads the program's smaller modules on a GPU that is about to be used, the first time only. The
/// driver then loads the kernels that earlier runs have launched, and their first launches are as
/// quick as the others. A failure is left for a launch to meet.
pub fn preload(device: &'static Device) {
    /// The program may use none of them. Starting a GPU takes several times as long.
    const BUDGET: Duration = Duration::from_millis(50);
    const LARGEST_BYTES: usize = 2 << 20;
    let is_done = || device.is_preloaded.load(Relaxed) || device.is_preloaded.swap(true, Relaxed);
    if device.shares_memory || device.layer.is_none() || is_done() {
        return;
    }
    // More parts of relocatable code may yet be registered.
    let is_suitable = |image: &Bundle| !image.relocatable && image.spirv.len() <= LARGEST_BYTES;
    let (binaries, start) =
        (BINARIES.select(|it| it.image.as_ref().is_ok_and(is_suitable)), Instant::now());
    let modules = binaries.iter().take_while(|_| start.elapsed() < BUDGET).flat_map(Binary::module);
    for module in modules.filter(|it| !heap::is_used_by(&it.program)) {
        let _ = module.on(device);
    }
}

pub fn kernel(host: usize) -> Result<Arc<Function>> {
    let symbol = KERNELS.get(host)?;
    if let Some(function) = symbol.resolved.get() {
        return Ok(function.clone());
    }
    let function = Function::find(symbol.binary.module()?, &symbol.name);
    let function = function.map_err(Error::recoded(Code::InvalidDeviceFunction))?;
    Ok(symbol.resolved.get_or_init(|| function).clone())
}

/// For the calls that take a module's function in place of a kernel's host address.
pub fn kernel_or_function(given: usize) -> Result<Arc<Function>> {
    FUNCTIONS.get(given).or_else(|_| kernel(given))
}

/// The module that holds a variable on a device, and the variable's name there.
pub fn home(host: usize, device: &'static Device) -> Result<(Arc<Loaded>, String)> {
    let symbol = VARIABLES.get(host)?;
    Ok((symbol.binary.module()?.on(device)?, symbol.name.clone()))
}

/// The address and size of a variable on the current device.
pub fn variable(host: usize) -> Result<(usize, usize)> {
    if let Some(&managed) = VARIABLES.get(host)?.resolved.get() {
        return Ok(managed);
    }
    let (module, name) = home(host, runtime::current()?)?;
    module.variable(&name).map_err(Error::recoded(Code::InvalidSymbol))
}

/// The address of `bytes` at `offset` in a variable.
pub fn part_of_variable(host: usize, offset: usize, bytes: usize) -> Result<usize> {
    let (address, size) = variable(host)?;
    if offset.checked_add(bytes).is_none_or(|end| end > size) {
        fail!(InvalidValue, "{bytes} bytes at {offset} go past a variable of {size}");
    }
    Ok(address + offset)
}
