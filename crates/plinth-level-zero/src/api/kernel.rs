//! Kernels, their arguments and their properties.

use std::ffi::{c_char, c_void};
use std::ops::Deref;

use parking_lot::Mutex;
use plinth_abi::*;
use plinth_core::device::MemoryKind;
use plinth_core::observer::Activity;
use plinth_core::{Argument, Image, Result, Sampler, ensure};
use plinth_spirv::ParameterKind;

use super::driver::uuid_of;
use super::module::Module;
use crate::boundary::*;

entry_points! {
    zeKernelCreate => create,
    zeKernelDestroy => Closing::<Kernel>::destroy,
    zeKernelSetArgumentValue => set_argument,
    zeKernelSetGroupSize => |kernel: Handle<Kernel>, size| kernel.set_group_size(size),
    zeKernelSuggestGroupSize => suggest_group_size,
    zeKernelSuggestMaxCooperativeGroupCount =>
        |kernel: Handle<Kernel>, out| give(out, kernel.max_cooperative_groups()?),
    zeKernelSetGlobalOffsetExp => set_global_offset,
    zeKernelSetIndirectAccess => set_indirect_access,
    zeKernelGetIndirectAccess => indirect_access,
    zeKernelSetCacheConfig => set_cache_config,
    zeKernelSchedulingHintExp => hint_scheduling,
    zeKernelGetName => |kernel: Handle<Kernel>, out: Listing<c_char, usize>| out.fill_text(&kernel.info().name),
    zeKernelGetProperties => properties,
    zeKernelGetSourceAttributes => attributes,
}

resources! {
    _ze_kernel_handle_t => Kernel, "a kernel", |it| &it.kernel.object;
}

const INDIRECT_KINDS: &[(ze_kernel_indirect_access_flags_t, MemoryKind)] = &[
    (ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST, MemoryKind::Host),
    (ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE, MemoryKind::Device),
    (ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED, MemoryKind::Shared),
];

pub struct Kernel {
    kernel: plinth_core::Kernel,
    /// Held by a launch that brings its own arguments, while it sets and copies them.
    pub settings: Mutex<()>,
}

impl Deref for Kernel {
    type Target = plinth_core::Kernel;
    fn deref(&self) -> &plinth_core::Kernel {
        &self.kernel
    }
}

impl Kernel {
    pub fn snapshot(&self) -> Self {
        Self { kernel: self.kernel.snapshot(), settings: Mutex::new(()) }
    }

    /// Like [`set`](Self::set), and observers are told.
    ///
    /// # Safety
    /// `value` is null or has `size` bytes.
    pub unsafe fn set_argument_value(
        &self,
        call: Call,
        index: u32,
        size: usize,
        value: *const c_void,
    ) -> Result<()> {
        let (index, value_size) = (index as usize, (!value.is_null()).then_some(size));
        if call.is_observed() {
            call.tell(Activity::SetArgument { kernel: self.info(), index, value_size });
        }
        // SAFETY: passed on to the caller.
        unsafe { self.set(call, index, size, value) }
    }

    /// Sets an argument. The parameter's type decides what the bytes mean, since a null `value`
    /// stands both for local memory and for a null pointer.
    ///
    /// # Safety
    /// `value` is null or has `size` bytes.
    pub unsafe fn set(
        &self,
        call: Call,
        index: usize,
        size: usize,
        value: *const c_void,
    ) -> Result<()> {
        let kind = self.parameter(index)?.kind;
        // SAFETY: passed on to the caller.
        let bytes = || unsafe { array(value.cast::<u8>(), if value.is_null() { 0 } else { size }) };
        let handle = || {
            let word = bytes()?.first_chunk().copied().map(usize::from_ne_bytes);
            let name = &self.info().name;
            ensure!(
                word.is_some(),
                InvalidArgumentSize,
                "parameter {index} of kernel `{name}` takes a handle"
            );
            Ok::<_, plinth_core::Error>(word.unwrap_or_default())
        };
        let (name, sampler) = (function::zeKernelSetArgumentValue.parameters[3], &mut None);
        let argument =
            match kind {
                ParameterKind::Value | ParameterKind::GlobalPointer => Argument::Bytes(bytes()?),
                ParameterKind::LocalPointer => Argument::Local(size),
                ParameterKind::Image => Argument::Image(
                    Handle::<Image>::find(call, name, handle()? as _)?.shared().clone(),
                ),
                ParameterKind::Sampler => Argument::Sampler(
                    sampler.insert(Handle::<Sampler>::find(call, name, handle()? as _)?),
                ),
            };
        self.set_argument(index, argument)
    }
}

fn create(
    call: Call,
    module: Handle<Module>,
    desc: Desc<ze_kernel_desc_t>,
    out: NewHandle<Kernel>,
) -> Result<()> {
    flags(
        desc.flags,
        ZE_KERNEL_FLAG_FORCE_RESIDENCY | ZE_KERNEL_FLAG_EXPLICIT_RESIDENCY,
        "a kernel",
    )?;
    // SAFETY: the name is null or a C string.
    let name = unsafe { required_text(desc.pKernelName) }?;
    out.set(Kernel {
        kernel: plinth_core::Kernel::new(call, &module.module, &name)?,
        settings: Mutex::new(()),
    })
}

fn set_argument(
    call: Call,
    kernel: Handle<Kernel>,
    index: u32,
    size: usize,
    value: *const c_void,
) -> Result<()> {
    // SAFETY: the client's value is null or has that size.
    unsafe { kernel.set_argument_value(call, index, size, value) }
}

/// The results are raw pointers, since programs pass one variable for the axes that they ignore.
fn suggest_group_size(
    kernel: Handle<Kernel>,
    global: [u32; 3],
    x: *mut u32,
    y: *mut u32,
    z: *mut u32,
) -> Result<()> {
    for (out, length) in [x, y, z].into_iter().zip(kernel.suggest_group_size(global)?) {
        // SAFETY: each is null or valid, and only one is borrowed at a time.
        *unsafe { output(out) }? = length;
    }
    Ok(())
}

fn set_global_offset(kernel: Handle<Kernel>, offset: [u32; 3]) -> Result<()> {
    kernel.set_global_offset(offset.map(u64::from));
    Ok(())
}

fn set_indirect_access(
    kernel: Handle<Kernel>,
    kinds: ze_kernel_indirect_access_flags_t,
) -> Result<()> {
    let known = (ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED << 1) - 1;
    let kinds = flags(kinds, known, "indirect access")?;
    kernel.set_indirect_access(
        INDIRECT_KINDS.iter().filter(|row| kinds & row.0 != 0).map(|row| row.1),
    );
    Ok(())
}

fn indirect_access(
    kernel: Handle<Kernel>,
    out: &mut ze_kernel_indirect_access_flags_t,
) -> Result<()> {
    let declared = INDIRECT_KINDS.iter().filter(|row| kernel.has_indirect_access(row.1));
    give(out, declared.fold(0, |all, row| all | row.0))
}

/// A preference, which no device here can act on.
fn set_cache_config(_: Handle<Kernel>, config: ze_cache_config_flags_t) -> Result<()> {
    let known = ZE_CACHE_CONFIG_FLAG_LARGE_SLM | ZE_CACHE_CONFIG_FLAG_LARGE_DATA;
    flags(config, known, "a cache configuration").map(drop)
}

/// The devices report no policies, and the extension has a hint at any other ignored.
fn hint_scheduling(_: Handle<Kernel>, hint: Desc<ze_scheduling_hint_exp_desc_t>) -> Result<()> {
    let known = (ZE_SCHEDULING_HINT_EXP_FLAG_STALL_BASED_ROUND_ROBIN << 1) - 1;
    flags(hint.flags, known, "a scheduling hint").map(drop)
}

fn properties(kernel: Handle<Kernel>, mut query: Query<ze_kernel_properties_t>) -> Result<()> {
    let (info, sub_group, largest) =
        (kernel.info(), kernel.sub_group_size(), kernel.max_group_size());
    let [x, y, z] = info.required_group_size.unwrap_or_default();
    let narrow = |bytes: u64| bytes.try_into().unwrap_or(u32::MAX);
    query
        .answer(ze_kernel_properties_t {
            numKernelArgs: info.parameters.len() as u32,
            requiredGroupSizeX: x,
            requiredGroupSizeY: y,
            requiredGroupSizeZ: z,
            requiredNumSubGroups: info.required_sub_group_count.unwrap_or(0),
            requiredSubgroupSize: info.required_sub_group_size.unwrap_or(0),
            maxSubgroupSize: sub_group,
            maxNumSubgroups: largest.div_ceil(sub_group),
            localMemSize: narrow(kernel.local_bytes()),
            privateMemSize: narrow(info.private_bytes),
            uuid: ze_kernel_uuid_t {
                kid: uuid_of(&info.name),
                mid: uuid_of(kernel.module().program().digest()),
            },
            ..Default::default()
        })
        .and(ze_kernel_preferred_group_size_properties_t {
            preferredMultiple: sub_group,
            ..Default::default()
        })
        .and(ze_kernel_max_group_size_properties_ext_t {
            maxGroupSize: largest,
            ..Default::default()
        });
    Ok(())
}

/// The second parameter points to a pointer to the client's buffer, as the specification has it.
fn attributes(
    kernel: Handle<Kernel>,
    size: *mut u32,
    buffer: Option<&mut *mut c_char>,
) -> Result<()> {
    let buffer = buffer.map_or(std::ptr::null_mut(), |buffer| *buffer);
    // SAFETY: the buffer is null or has room for `*size` bytes.
    let listing = unsafe { Listing::<c_char>::new(size, buffer) }?;
    listing.fill_text(&kernel.info().attributes())
}
