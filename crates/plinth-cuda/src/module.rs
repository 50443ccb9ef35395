//! A program on a GPU. Each kernel is compiled when first launched, once for each variant.

use std::any::Any;
use std::collections::HashMap;
use std::ffi::{CStr, CString, c_void};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cudarc::driver::sys::CUfunction_attribute::*;
use cudarc::driver::sys::{CUfunc_st, CUjit_option, CUmod_st, CUresult};
use parking_lot::Mutex;
use plinth_compiler::Error;
use plinth_compiler::cache::Cache;
use plinth_compiler::ptx::abi::{self, ADDRESSES, Claims, address};
use plinth_compiler::ptx::{self, Options, Ptx, Target, Variant};
use plinth_core::device::{self, Launch, MemoryKind, Properties, Shape, Usage, VariantCache};
use plinth_core::host::Mailbox;
use plinth_core::{ErrorKind, Result, ensure};
use plinth_spirv::{Kernel, Program};

use crate::context::{Context, reserve_stack};
use crate::driver::{Handle, cuda, query};
use crate::memory;
use crate::preload::History;

/// The least stack of a recursive kernel's thread. CUDA sets this aside for every thread that can run.
const RECURSION_STACK_BYTES: usize = 16 << 10;

/// A thread is given its registers so many at a time.
const REGISTER_GRANULE: u32 = 8;
/// Every thread that a multiprocessor can hold has this many.
const FREE_REGISTERS: u32 = 32;

/// How the driver compiles for `target`. This needs no GPU.
pub fn compiler_options(target: Target) -> Options {
    let libdevice = include_bytes!(concat!(env!("OUT_DIR"), "/libdevice.bc"));
    Options { target, libdevice, cache: Cache::in_use().cloned() }
}

pub struct Module {
    context: &'static Context,
    program: Arc<Program>,
    variables: Vec<usize>,
    options: Options,
    compute_units: u32,
    max_local_bytes: u32,
    kernels: Vec<VariantCache<Variant, Code>>,
    /// For each kernel, the answers that were given of how many groups are resident at once.
    promises: Vec<Promises>,
    history: History,
}

/// By a group's number of work-items, the registers of the code that an answer was about.
#[derive(Default)]
struct Promises {
    any: AtomicBool,
    registers: Mutex<HashMap<u32, u32>>,
}

/// A kernel that is ready to run.
pub struct Code {
    pub context: &'static Context,
    pub name: Arc<str>,
    pub function: Handle<CUfunc_st>,
    pub takes_grid: bool,
    pub has_grid_barriers: bool,
    pub compute_units: u32,
    pub prints: bool,
    pub overlaps: bool,
    usage: Usage,
    /// The dynamic shared memory that the compiled code itself needs, and the most a launch can
    /// have.
    pub local_bytes: u32,
    pub max_local_bytes: u32,
    _assembly: Assembly,
}

impl device::Code for Code {
    fn may_wait(&self) -> bool {
        self.usage.may_wait
    }
}

impl Code {
    pub fn of<'a>(launch: &Launch<'a>) -> Result<&'a Self> {
        let code = (&**launch.code as &dyn Any).downcast_ref();
        code.ok_or_else(|| ErrorKind::InvalidArgument.because("the kernel is another device's"))
    }

    /// How many of its groups the GPU holds at once.
    pub fn resident_groups(&self, group_size: u32, local_bytes: u32) -> Result<u32> {
        let (function, local) = (self.function.0, (local_bytes + self.local_bytes) as usize);
        // SAFETY: the function is loaded.
        let per_unit = self.context.run(|| unsafe {
            query!(cuOccupancyMaxActiveBlocksPerMultiprocessor(function, group_size as i32, local))
        })?;
        Ok(per_unit as u32 * self.compute_units)
    }
}

impl Module {
    pub fn new(
        context: &'static Context,
        properties: &Properties,
        target: Target,
        program: Arc<Program>,
        variables: &[usize],
    ) -> Self {
        let kernels = program.kernels().iter().map(|_| VariantCache::default()).collect();
        let Properties { compute_units, max_local_bytes, .. } = *properties;
        let (variables, options) = (variables.into(), compiler_options(target));
        let promises = program.kernels().iter().map(|_| Promises::default()).collect();
        let history = History::of(&program, &options);
        let module = Self {
            context,
            program,
            variables,
            options,
            compute_units,
            max_local_bytes,
            kernels,
            promises,
            history,
        };
        module.history.preload(|kernel, variant| module.preload(kernel, variant));
        module
    }

    /// A failure is left for the launch to meet, if there is one.
    fn preload(&self, index: usize, variant: Variant) {
        // Loading a recursive kernel takes much of the card's memory for stacks.
        if let Some(kernel) = self.program.kernels().get(index).filter(|it| !it.uses.recursion)
            && let Some(ptx) = ptx::cached(&self.program, kernel, variant, &self.options)
        {
            let _ =
                self.kernels[index].get_or_compile(variant, || self.load(kernel, variant, &ptx));
        }
    }

    fn code(&self, index: usize, variant: Variant) -> Result<Arc<Code>> {
        self.kernels[index].get_or_compile(variant, || {
            let code = self.compile(&self.program.kernels()[index], variant)?;
            self.history.note(index, variant);
            Ok(code)
        })
    }

    /// The code for groups of this size. If it takes more registers than the code that the program
    /// was told about, fewer groups would be resident than it counts on, so it is compiled again.
    fn code_as_promised(
        &self,
        kernel: usize,
        size: [u32; 3],
        variant: Variant,
    ) -> Result<Arc<Code>> {
        let (code, promises) = (self.code(kernel, variant)?, &self.promises[kernel]);
        let promised = || promises.registers.lock().get(&size.iter().product()).copied();
        match promises.any.load(Relaxed).then(promised).flatten() {
            Some(most) if code.usage.registers > most => {
                self.code(kernel, Variant { max_registers: Some(most), ..variant })
            }
            _ => Ok(code),
        }
    }

    /// The code that a launch with groups of this size is likeliest to have.
    fn usual_code(&self, kernel: usize, size: [u32; 3]) -> Result<Arc<Code>> {
        let variant = Variant::of(&self.program.kernels()[kernel], size, [1; 3], [0; 3]);
        self.code_as_promised(kernel, size, variant)
    }

    fn compile(&self, kernel: &Kernel, variant: Variant) -> Result<Code> {
        let (ptx, name) =
            (ptx::compile(&self.program, kernel, variant, &self.options), &kernel.name);
        let ptx = ptx.map_err(|error| match error {
            Error::MissingImports { .. } => ErrorKind::Unlinked.because(error),
            Error::Spirv(_) => ErrorKind::BuildFailure.because(error),
            _ if error.is_exhaustion() => ErrorKind::OutOfHostMemory.because(error),
            _ => ErrorKind::BuildFailure.because(format_args!("the kernel `{name}`: {error}")),
        })?;
        self.load(kernel, variant, &ptx)
    }

    fn load(&self, kernel: &Kernel, variant: Variant, ptx: &Ptx) -> Result<Code> {
        let (context, name) = (self.context, &kernel.name);
        let assembly = Assembly::load(context, name, ptx)?;
        self.supply_addresses(&assembly, kernel)?;
        let entry = c_string(&ptx.entry)?;
        // SAFETY: the module is loaded, and the name is a C string.
        let (function, max_local_bytes) = context.run(|| unsafe {
            let function = query!(cuModuleGetFunction(assembly.raw.0, entry.as_ptr()))?;
            let fixed = query!(cuFuncGetAttribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function))?;
            let most = self.max_local_bytes as i32 - fixed;
            cuda!(cuFuncSetAttribute(
                function,
                CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                most
            ))?;
            if kernel.uses.recursion {
                reserve_stack(RECURSION_STACK_BYTES)?;
            }
            Ok((Handle(function), most as u32))
        })?;
        // SAFETY: the function is loaded.
        let get = |it| context.run(|| unsafe { query!(cuFuncGetAttribute(it, function.0)) });
        let usage = Usage {
            registers: get(CU_FUNC_ATTRIBUTE_NUM_REGS)? as u32,
            private_bytes: get(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES)? as u32,
            may_wait: ptx.may_wait,
        };
        Ok(Code {
            usage,
            context,
            name: name.as_str().into(),
            function,
            takes_grid: variant.takes_grid,
            has_grid_barriers: kernel.uses.grid_barriers,
            compute_units: self.compute_units,
            prints: kernel.uses.printf,
            overlaps: ptx.overlaps,
            local_bytes: ptx.local_bytes,
            max_local_bytes,
            _assembly: assembly,
        })
    }

    fn supply_addresses(&self, assembly: &Assembly, kernel: &Kernel) -> Result<()> {
        let Some((table, bytes)) = assembly.global(&c_string(ADDRESSES)?)? else { return Ok(()) };
        let mut addresses = [&[0; address::VARIABLES][..], &self.variables].concat();
        if kernel.uses.printf || kernel.uses.assert {
            let mailbox = mailbox_of(self.context)?;
            addresses[address::MAILBOX] = mailbox.address();
            addresses[address::CLAIMS] = mailbox.claims();
        }
        let given = size_of_val(&addresses[..]);
        ensure!(given == bytes, Internal, "{given} bytes of addresses for a table of {bytes}");
        // SAFETY: the table has this size, and the kernel has not run yet.
        unsafe { self.context.upload(table, &addresses[..]) }
    }
}

impl device::Module for Module {
    fn prepare(&self, kernel: usize, shape: &Shape) -> Result<Arc<dyn device::Code>> {
        let Shape { group_size, group_count, global_offset, aligned_pointers, .. } = *shape;
        let description = &self.program.kernels()[kernel];
        let usual = Variant::of(description, group_size, group_count, global_offset);
        let aliased_pointers = shape.aliased_pointers && description.uses.sees_sub_groups();
        let decoded_images = shape.decoded_images && description.uses.bindless_images;
        let variant = Variant { aligned_pointers, aliased_pointers, decoded_images, ..usual };
        Ok(self.code_as_promised(kernel, group_size, variant)?)
    }

    fn max_cooperative_groups(
        &self,
        kernel: usize,
        group_size: u32,
        local_bytes: u32,
    ) -> Result<u32> {
        let description = &self.program.kernels()[kernel];
        let size = description.required_group_size.unwrap_or([group_size, 1, 1]);
        let (code, promises) = (self.usual_code(kernel, size)?, &self.promises[kernel]);
        let registers = code.usage.registers.next_multiple_of(REGISTER_GRANULE);
        promises.registers.lock().entry(group_size).or_insert(registers.max(FREE_REGISTERS));
        promises.any.store(true, Relaxed);
        code.resident_groups(group_size, local_bytes)
    }

    fn usage(&self, kernel: usize, group_size: [u32; 3]) -> Result<Option<Usage>> {
        Ok(Some(self.usual_code(kernel, group_size)?.usage))
    }
}

/// PTX that NVIDIA's driver has assembled and loaded.
struct Assembly {
    context: &'static Context,
    raw: Handle<CUmod_st>,
}

impl Assembly {
    fn load(context: &'static Context, name: &str, ptx: &Ptx) -> Result<Self> {
        use CUjit_option::*;
        let (text, mut log) = (c_string(&ptx.text)?, [0u8; 2048]);
        let mut keys = [CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES];
        let mut values = [log.as_mut_ptr().cast(), (log.len() - 1) as *mut c_void];
        // SAFETY: the text is a C string, and the log has the stated room.
        let loaded = context.run(|| unsafe {
            query!(cuModuleLoadDataEx(
                text.as_ptr().cast(),
                2,
                keys.as_mut_ptr(),
                values.as_mut_ptr()
            ))
        });
        match (loaded, CStr::from_bytes_until_nul(&log).unwrap_or_default().to_string_lossy()) {
            (Ok(raw), _) => Ok(Self { context, raw: Handle(raw) }),
            (Err(error), log) if log.is_empty() => Err(error),
            (Err(_), log) => Err(ErrorKind::BuildFailure
                .because(format_args!("NVIDIA's driver refused the kernel `{name}`: {log}"))),
        }
    }

    /// The address and the size of a variable, if there is one of this name.
    fn global(&self, name: &CStr) -> Result<Option<(u64, usize)>> {
        let mut bytes = 0;
        self.context.run(|| {
            // SAFETY: the module is loaded.
            match unsafe { query!(cuModuleGetGlobal_v2(&mut bytes, self.raw.0, name.as_ptr())) } {
                Err(failure) if failure.code == CUresult::CUDA_ERROR_NOT_FOUND => Ok(None),
                found => found.map(|address| Some((address, bytes))),
            }
        })
    }
}

impl Drop for Assembly {
    fn drop(&mut self) {
        // SAFETY: the core keeps code alive for as long as it may run.
        self.context.release(|| unsafe { cuda!(cuModuleUnload(self.raw.0)) });
    }
}

fn mailbox_of(context: &'static Context) -> Result<&'static Mailbox> {
    if let Some(mailbox) = context.mailbox.get() {
        return Ok(mailbox);
    }
    let shared = memory::allocate(context, MemoryKind::Host, size_of::<abi::Mailbox>(), 8)?;
    let claims = memory::allocate(context, MemoryKind::Device, size_of::<Claims>(), 8)?;
    // SAFETY: both were just allocated with these sizes.
    let mailbox = unsafe {
        context.upload(claims.address() as u64, &Claims { ring: 0, assertion: 0 })?;
        Mailbox::new(shared.address(), claims.address(), (shared, claims))
    };
    Ok(context.mailbox.get_or_init(|| mailbox))
}

fn c_string(text: &str) -> Result<CString> {
    CString::new(text).map_err(|error| ErrorKind::Internal.because(error))
}
