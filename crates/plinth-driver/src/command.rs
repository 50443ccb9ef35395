//! The driver's half of `plinth compile`, `cache` and `doctor`; see [`plinth_abi::tool`].

use std::error::Error;
use std::ffi::{CStr, c_char, c_void};
use std::fmt::Write;
use std::panic::catch_unwind;

use plinth_abi::tool::{self, Compile, Emit, Request, Tool};
use plinth_compiler::cache::{Cache, Usage};
use plinth_compiler::cpu::{Listing, Options, listing};
use plinth_compiler::ptx;
use plinth_core::device::Device;
use plinth_cpu::Cpu;
use plinth_cuda::Gpu;
use plinth_spirv::{Kernel, Program, Source};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USUAL_GROUP_SIZE: [u32; 3] = [256, 1, 1];

/// The address of the private function of this name.
pub fn address(name: &str) -> Option<*const c_void> {
    (name.as_bytes() == tool::NAME.to_bytes()).then_some(serve as Tool as *const c_void)
}

unsafe extern "C" fn serve(request: &Request, text: &mut *mut c_char) -> bool {
    let answer = catch_unwind(|| match request {
        // SAFETY: the command passes valid pointers.
        Request::Compile(request) => unsafe { compile(request) },
        Request::Gpus => {
            let names: Vec<_> =
                Gpu::all()?.iter().map(|gpu| gpu.properties().name.clone()).collect();
            Ok(names.join(", "))
        }
        Request::OpenClDevices => {
            let survey = plinth_cl_device::survey();
            let usable = survey.devices.iter().map(|it| format!("{}\n", it.properties().name));
            Ok(usable.chain(survey.left_out.iter().map(|it| format!("left out: {it}\n"))).collect())
        }
        Request::CacheInfo => cache_info(),
        Request::CacheClear => Ok(format!("removed {}\n", describe(cache()?.clear()?))),
    });
    let answer = answer.unwrap_or_else(|_| Err("an internal error in Plinth".into()));
    let succeeded = answer.is_ok();
    let answer = answer.unwrap_or_else(|error| error.to_string());
    // SAFETY: no more is read than the string's length.
    *text = unsafe { libc::strndup(answer.as_ptr().cast(), answer.len()) };
    succeeded
}

/// # Safety
/// The request's pointers are valid.
unsafe fn compile(request: &Compile) -> Result<String> {
    // SAFETY: the caller's promise.
    let (spirv, flags, name) = unsafe {
        (
            std::slice::from_raw_parts(request.spirv, request.spirv_size),
            CStr::from_ptr(request.flags).to_string_lossy().into_owned(),
            request.kernel.as_ref().map(|name| CStr::from_ptr(name).to_string_lossy()),
        )
    };
    let program = Program::build(&[Source { flags, ..Source::new(spirv.to_vec()) }])?;
    let chosen = |kernel: &&Kernel| name.as_ref().is_none_or(|name| kernel.name == *name);
    let kernels: Vec<_> = program.kernels().iter().filter(chosen).collect();
    if kernels.is_empty() {
        let names: Vec<_> = program.kernels().iter().map(|kernel| kernel.name.as_str()).collect();
        return Err(match name.filter(|_| !names.is_empty()) {
            Some(name) => format!("no kernel is called `{name}`; it has {}", names.join(", ")),
            None => "it has no kernels".into(),
        }
        .into());
    }

    let comment = match request.emit {
        Emit::Portable | Emit::Llvm => "; ",
        Emit::Asm => "# ",
        Emit::Ptx => "// ",
        Emit::Explanation => "",
    };
    let mut text = String::new();
    for warning in program.warnings() {
        writeln!(text, "{comment}warning: {}", warning.escape_debug())?;
    }
    for kernel in kernels {
        let name = kernel.name.escape_debug();
        let size @ [x, y, z] = group_size(kernel, request.group_size)?;
        let listed = emit(request, &program, kernel, size);
        let listed = listed.map_err(|error| format!("kernel `{name}`: {error}"))?;
        writeln!(text, "{comment}{name}, in groups of {x}x{y}x{z}\n{}", listed.trim_end())?;
    }
    Ok(text)
}

fn emit(request: &Compile, program: &Program, kernel: &Kernel, size: [u32; 3]) -> Result<String> {
    let what = match request.emit {
        Emit::Portable => Listing::Portable,
        Emit::Llvm => Listing::Llvm,
        Emit::Asm => Listing::Asm,
        Emit::Explanation => Listing::Explain,
        Emit::Ptx => {
            let target = ptx::Target::for_capability(request.capability);
            let options = plinth_cuda::compiler_options(target.ok_or("PTX needs sm_70 or later")?);
            let variant = ptx::Variant::of(kernel, size, [1; 3], [0; 3]);
            return Ok(ptx::compile(
                program,
                kernel,
                variant,
                &ptx::Options { cache: None, ..options },
            )?
            .text);
        }
    };
    Ok(listing(program, kernel, size, what, &Options::from_settings())?)
}

fn group_size(kernel: &Kernel, asked: [u32; 3]) -> Result<[u32; 3]> {
    let asked = Some(asked).filter(|&size| size != [0; 3]);
    if let (Some(asked), Some(required)) = (asked, kernel.required_group_size)
        && asked != required
    {
        return Err(format!("kernel `{}` requires groups of {required:?}", kernel.name).into());
    }
    let size = asked.or(kernel.required_group_size).unwrap_or(USUAL_GROUP_SIZE);
    let items = size.iter().fold(1, |items: u32, &side| items.saturating_mul(side));
    let limit = Cpu::with(Options::from_settings()).properties().max_group_size;
    if !(1..=limit).contains(&items) {
        return Err(format!("a group of {size:?} is past the limit of {limit} work-items").into());
    }
    Ok(size)
}

fn cache() -> Result<Cache> {
    Ok(Cache::of_user().ok_or("there is no cache: neither XDG_CACHE_HOME nor HOME is set")?)
}

fn cache_info() -> Result<String> {
    let cache = cache()?;
    let state = if Cache::in_use().is_some() { "" } else { " (switched off by PLINTH_CACHE)" };
    let (place, limit) = (cache.directory().display(), mebibytes(cache.limit()));
    Ok(format!("place: {place}{state}\nholds: {}\nlimit: {limit}\n", describe(cache.usage()?)))
}

fn describe(Usage { entries, bytes }: Usage) -> String {
    format!("{entries} kernel{}, {}", if entries == 1 { "" } else { "s" }, mebibytes(bytes))
}

fn mebibytes(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
}
