//! Kernels on another vendor's Level Zero driver.
//!
//! Such a driver gets none of the program's modules. It gets each kernel as a plain module of its own,
//! which the compiler in Plinth's driver library writes for what the device says it takes. The runtime
//! then keeps the variables and reads the mailbox, as Plinth's driver would.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ffi::{CString, c_void};
use std::os::unix::ffi::OsStringExt;
use std::sync::atomic::Ordering;
use std::sync::{Arc, LazyLock};

use parking_lot::Mutex;
use plinth_mailbox::{Mailbox, Poller, layout};
use plinth_os::library::Library;
use plinth_spirv::vendor::*;
use plinth_spirv::{ParameterKind, Program, bundle};
use plinth_ze::abi::*;
use plinth_ze::{Allocation, Build, CommandList, Kernel, MemoryKind, Order};

use crate::device::Device;
use crate::error::{Result, ensure, error, fail};
use crate::installation::library_folder;
use crate::kernel::Shape;
use crate::module::{self, Module};
use crate::stream::Batch;

/// What a device says that it takes.
pub fn target_of(device: &plinth_ze::Device) -> Result<Target> {
    let (modules, compute) = (device.module_properties()?, device.compute_properties()?);
    let version = modules.spirvVersionSupported;
    ensure!(version >> 16 == 1, NoDevice, "{} takes no SPIR-V", device.name()?);
    let sizes = compute.subGroupSizes.iter().take(compute.numSubGroupSizes as usize);
    let has = |flag| modules.flags & flag != 0;
    Ok(Target {
        minor_version: version & 0xffff,
        sub_group_sizes: sizes.filter(|it| it.is_power_of_two()).fold(0, |all, it| all | it),
        atomic_sum_widths: device.atomic_sum_widths()?,
        argument_bytes: modules.maxArgumentsSize,
        local_bytes: compute.maxSharedLocalMemory,
        has_half: has(ZE_DEVICE_MODULE_FLAG_FP16),
        has_double: has(ZE_DEVICE_MODULE_FLAG_FP64),
        has_long_atomics: has(ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS),
        // Level Zero's SPIR-V environment requires these.
        has_ordered_atomics: true,
        has_system_atomics: true,
        has_generic_pointers: true,
        has_global_variables: true,
        // It has no way to say.
        has_cycle_counter: false,
    })
}

/// A program on such a device.
pub struct Code {
    device: &'static Device,
    target: Target,
    /// The address of each variable, in one allocation.
    pub variables: Vec<usize>,
    _memory: Option<Allocation>,
    /// The program's modules, as the compiler takes them.
    bundle: Vec<u8>,
    /// In the program's order. A kernel's arguments are set and used under its lock.
    kernels: Vec<Mutex<HashMap<Variant, (Kernel, Rewritten)>>>,
}

impl Code {
    pub fn new(device: &'static Device, target: Target, module: &Module) -> Result<Self> {
        let (variables, _memory) = create_variables(device, &module.program)?;
        let kernels = module.program.kernels().iter().map(|_| Mutex::default()).collect();
        Ok(Self {
            device,
            target,
            variables,
            _memory,
            bundle: bundle::join(&module.images),
            kernels,
        })
    }

    /// `arguments` has the bytes of each parameter that the program passes.
    pub fn launch<'a>(
        &self,
        batch: &mut Batch,
        (program, index): (&Program, usize),
        arguments: impl Iterator<Item = &'a [u8]>,
        shape: Shape,
        offset: [u32; 3],
    ) -> Result {
        let description = &program.kernels()[index];
        let mut block = vec![0; description.argument_bytes as usize];
        let passed =
            description.parameters.iter().filter(|it| it.kind != ParameterKind::LocalPointer);
        for (parameter, bytes) in passed.zip(arguments) {
            block[parameter.offset as usize..][..bytes.len()].copy_from_slice(bytes);
        }
        let offset = offset.map(u64::from);
        let mut variant =
            Variant::of(description, shape.block.0, offset, may_alias(description, &block));
        if description.uses.recursion {
            variant = variant.with_stack(self.device.stack_bytes.load(Ordering::Relaxed));
        }
        let mut variants = self.kernels[index].lock();
        let (kernel, rewritten) = match variants.entry(variant) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(self.compile(program, index, variant)?),
        };

        let local_bytes = shape.dynamic_shared as u32;
        let (needed, most) = (rewritten.all_local_bytes(local_bytes), self.target.local_bytes);
        let name = &description.name;
        ensure!(
            needed <= most,
            LaunchOutOfResources,
            "{name} needs {needed} bytes of shared memory, of {most}"
        );
        let (block, variables) = (&block, &self.variables);
        let mut values = Values {
            block,
            variables,
            offset,
            mailbox: 0,
            claims: 0,
            grid_barrier: 0,
            local_bytes,
        };
        if rewritten.takes(Argument::Mailbox) {
            let mailbox = self.device.fault.mailbox(|| create_mailbox(self.device))?;
            (values.mailbox, values.claims) = (mailbox.address(), mailbox.claims());
            if rewritten.is_polled {
                batch.hold(Arc::new(
                    Poller::of(&mailbox).map_err(|it| error!(OperatingSystem, "{it}"))?,
                ));
            }
        }
        if shape.cooperative && rewritten.takes(Argument::GridBarrier) {
            let words = Arc::new(self.device.allocate(MemoryKind::Device, GRID_BARRIER_BYTES)?);
            values.grid_barrier = words.as_ptr().addr();
            batch.hold(words.clone());
            // SAFETY: the batch holds the words.
            unsafe { batch.list.fill(words.as_ptr(), &[0], GRID_BARRIER_BYTES, Order::NONE) }?;
        }
        rewritten.pass(&values, |index, value| match value {
            Value::Bytes(bytes) => kernel.set_argument(index, bytes),
            Value::Local(size) => kernel.set_local(index, size),
        })?;
        kernel.set_group_size(rewritten.launched_size(shape.block.0))?;
        let launch =
            if shape.cooperative { CommandList::launch_cooperative } else { CommandList::launch };
        // SAFETY: the program is responsible for its kernels, and unloading a module waits for them.
        Ok(unsafe { launch(batch.list, kernel, shape.grid.0, Order::NONE) }?)
    }

    fn compile(
        &self,
        program: &Program,
        index: usize,
        variant: Variant,
    ) -> Result<(Kernel, Rewritten)> {
        let (Device { context, ze, .. }, name) = (self.device, &program.kernels()[index].name);
        let mut rewritten = self.rewrite(program, index, variant)?;
        let mut flags = vec!["-ze-opt-greater-than-4GB-buffer-required"];
        if ze.module_properties()?.fp32flags & ZE_DEVICE_FP_FLAG_ROUNDED_DIVIDE_SQRT != 0 {
            flags.push("-ze-fp32-correctly-rounded-divide-sqrt");
        }
        let spirv = std::mem::take(&mut rewritten.spirv);
        let build = Build { inputs: &[&spirv], flags: &flags.join(" "), ..Build::default() };
        Ok((
            module::create_kernel(&plinth_ze::Module::build(context, ze, build)?, name)?,
            rewritten,
        ))
    }

    fn rewrite(&self, program: &Program, kernel: usize, variant: Variant) -> Result<Rewritten> {
        unsafe extern "C" fn receive(receiver: *mut c_void, bytes: *const u8, size: usize) {
            // SAFETY: the receiver is the vector below, and the compiler passes its whole reply.
            unsafe {
                (*receiver.cast::<Vec<u8>>()).extend(std::slice::from_raw_parts(bytes, size))
            };
        }
        let mut reply = Vec::<u8>::new();
        let request = Request {
            bundle: self.bundle.as_ptr(),
            bundle_size: self.bundle.len(),
            digest: *program.digest(),
            kernel,
            target: self.target,
            variant,
            reply: receive,
            receiver: (&raw mut reply).cast(),
        };
        // SAFETY: all that the request points to outlives the call.
        let outcome = unsafe { COMPILER.clone()?(&request) };
        let (name, cause) = (&program.kernels()[kernel].name, || String::from_utf8_lossy(&reply));
        match (outcome, Rewritten::from_bytes(&reply)) {
            (Outcome::Rewritten, Some(rewritten)) => Ok(rewritten),
            (Outcome::Unsupported, _) => {
                fail!(NotSupported, "the kernel `{name}` cannot run: {}", cause())
            }
            _ => fail!(InvalidImage, "the kernel `{name}`: {}", cause()),
        }
    }
}

static COMPILER: LazyLock<Result<Rewrite>> = LazyLock::new(|| {
    let path = library_folder().join("libze_plinth.so.1").into_os_string().into_vec();
    let missing = |cause: &dyn std::fmt::Display| {
        error!(NotSupported, "another vendor's driver needs the compiler in Plinth's: {cause}")
    };
    let library =
        Library::open(&CString::new(path).unwrap_or_default()).map_err(|it| missing(&it))?;
    let address = library.symbol(REWRITE).ok_or_else(|| missing(&"it is of another release"))?;
    // SAFETY: the library is this installation's, whose function has this type.
    Ok(unsafe { std::mem::transmute::<usize, Rewrite>(address) })
});

/// Whether two of a kernel's pointers lead into the same allocation, or into none that is known.
fn may_alias(kernel: &plinth_spirv::Kernel, block: &[u8]) -> bool {
    let pointers =
        kernel.pointer_offsets.iter().filter_map(|&at| block[at as usize..].first_chunk());
    let pointers = pointers.map(|&bytes| usize::from_ne_bytes(bytes)).filter(|&it| it != 0);
    let mut starts =
        Vec::from_iter(pointers.map(|it| crate::memory::block_at(it).map(|it| it.base)));
    starts.sort_unstable();
    starts.windows(2).any(|pair| pair[0] == pair[1])
}

fn create_variables(
    device: &Device,
    program: &Program,
) -> Result<(Vec<usize>, Option<Allocation>)> {
    let variables = program.variables();
    // The gap keeps a pointer to the end of one variable out of the next.
    let room = |it: &plinth_spirv::Variable| it.size.saturating_add(it.alignment.max(16) + 1);
    let size = variables.iter().map(room).fold(0, u64::saturating_add) as usize;
    if size == 0 {
        return Ok((Vec::new(), None));
    }
    let memory = device.allocate(MemoryKind::Device, size)?;
    let mut end = memory.as_ptr().addr();
    let place = |it: &plinth_spirv::Variable| {
        let start = end.next_multiple_of(it.alignment.max(16) as usize);
        end = start + it.size as usize + 1;
        start
    };
    let addresses = Vec::from_iter(variables.iter().map(place));
    // SAFETY: the range is the allocation.
    device.at_once(|list| unsafe { list.fill(memory.as_ptr(), &[0], size, Order::NONE) })?;
    for (variable, &address) in variables.iter().zip(&addresses) {
        let mut bytes = variable.initial.clone();
        for relocation in &variable.relocations {
            let target =
                addresses[relocation.variable].wrapping_add_signed(relocation.addend as isize);
            let place = relocation.offset as usize..relocation.offset as usize + size_of::<usize>();
            bytes.resize(bytes.len().max(place.end), 0);
            bytes[place].copy_from_slice(&target.to_le_bytes());
        }
        if !bytes.is_empty() {
            // SAFETY: a variable's initial bytes and relocations lie within its size.
            unsafe { device.upload(address, &bytes[..]) }?;
        }
    }
    Ok((addresses, Some(memory)))
}

fn create_mailbox(device: &Device) -> Result<Arc<Mailbox>> {
    let shared = device.allocate(MemoryKind::Host, size_of::<layout::Mailbox>())?;
    let claims = device.allocate(MemoryKind::Device, size_of::<layout::Claims>())?;
    // SAFETY: both were just allocated with these sizes, and the mailbox keeps them.
    unsafe {
        device.upload(claims.as_ptr().addr(), &layout::Claims { ring: 0, assertion: 0 })?;
        Ok(Mailbox::new(shared.as_ptr().addr(), claims.as_ptr().addr(), (shared, claims)))
    }
}
