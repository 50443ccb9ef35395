//! `plinth compile` and `plinth cache`, which the driver library carries out.

use std::ffi::{CStr, CString, c_void};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};

use anyhow::{Context, Result, anyhow, ensure};
use plinth_source::opencl::{self, EXTENSIONS, Failure};
use plinth_ze::abi::tool::{self, Request, Tool};

use crate::environment::{Choices, Environment};

#[derive(clap::Args)]
pub struct Compile {
    /// A SPIR-V module, or an OpenCL C source whose name ends in .cl
    file: PathBuf,
    /// Only this kernel
    #[arg(long, value_name = "NAME")]
    kernel: Option<CString>,
    /// What to print
    #[arg(long, default_value = "asm", ignore_case = true)]
    emit: Emit,
    /// Say what width each kernel got, which accesses are gathers, and what was not vectorised
    #[arg(long, conflicts_with = "emit")]
    explain: bool,
    /// The work-group size to specialise for [default: the kernel's own, else 256]
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = group_size)]
    group_size: Option<[u32; 3]>,
    /// The NVIDIA GPU generation for `--emit ptx`
    #[arg(long, value_name = "sm_NN", default_value = "sm_90", value_parser = capability)]
    arch: u32,
    /// Build flags, as for zeModuleCreate or, with OpenCL C, clBuildProgram
    #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    flags: CString,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Emit {
    /// SPIR-V, in binary form
    Spirv,
    /// LLVM IR for one work-item, before anything that depends on the device
    Portable,
    /// LLVM IR, vectorised and optimised for this CPU
    Llvm,
    /// x86-64 assembly for this CPU
    Asm,
    /// PTX for NVIDIA GPUs
    Ptx,
}

#[derive(Clone, Copy, clap::Subcommand)]
pub enum Cache {
    /// Show where it is and how much it holds
    Info,
    /// Remove every compiled kernel
    Clear,
}

fn capability(text: &str) -> Result<u32> {
    let number = text.trim().to_lowercase().strip_prefix("sm_").and_then(|n| n.parse().ok());
    number.context("use sm_ and a number, such as sm_80")
}

fn group_size(text: &str) -> Result<[u32; 3]> {
    let sides = text.split([',', 'x', 'X']).map(|side| side.trim().parse().ok().filter(|&n| n > 0));
    let sides = sides.collect::<Option<Vec<u32>>>().filter(|sides| sides.len() <= 3);
    let sides = sides.context("use up to three positive numbers, such as 16,16")?;
    Ok([0, 1, 2].map(|axis| sides.get(axis).copied().unwrap_or(1)))
}

pub fn compile(options: &Compile, out: &mut impl Write) -> Result<()> {
    let file = options.file.display();
    let contents = std::fs::read(&options.file).with_context(|| format!("cannot read {file}"))?;
    let (spirv, flags) = match options.file.extension().is_some_and(|it| it == "cl") {
        true => from_opencl_c(&options.file, &contents, options.flags.to_str()?)?,
        false => (contents, options.flags.clone()),
    };
    let request = Request::Compile(tool::Compile {
        spirv: spirv.as_ptr(),
        spirv_size: spirv.len(),
        flags: flags.as_ptr(),
        kernel: options.kernel.as_deref().map_or(null(), CStr::as_ptr),
        group_size: options.group_size.unwrap_or_default(),
        emit: match options.emit {
            _ if options.explain => tool::Emit::Explanation,
            Emit::Spirv => return Ok(out.write_all(&spirv)?),
            Emit::Portable => tool::Emit::Portable,
            Emit::Llvm => tool::Emit::Llvm,
            Emit::Asm => tool::Emit::Asm,
            Emit::Ptx => tool::Emit::Ptx,
        },
        capability: options.arch,
    });
    // SAFETY: the request points into `spirv`, `flags` and `options`.
    let text = unsafe { ask(&request) }?.with_context(|| file.to_string())?;
    Ok(out.write_all(text.as_bytes())?)
}

/// The SPIR-V and its build flags. Clang's warnings go to standard error.
fn from_opencl_c(file: &Path, text: &[u8], options: &str) -> Result<(Vec<u8>, CString)> {
    let quoted = |path: &Path| {
        let escaped = path.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
        format!("\"{escaped}\"")
    };
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let source = &[format!("#line 1 {}\n", quoted(file)).as_bytes(), text].concat();
    let folder = file.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    let options = &format!("-I {} {options}", quoted(folder));
    let request = opencl::Request { source, options, extensions: EXTENSIONS, ..Default::default() };
    let output = opencl::compile(&request).map_err(|failure| match failure {
        Failure::Build(log) => anyhow!("{} does not compile\n{}", file.display(), log.trim_end()),
        other => other.into(),
    })?;
    eprint!("{}", output.log);
    Ok((output.spirv, CString::new(output.flags)?))
}

pub fn cache(action: Cache, out: &mut impl Write) -> Result<()> {
    let request = match action {
        Cache::Info => Request::CacheInfo,
        Cache::Clear => Request::CacheClear,
    };
    // SAFETY: these requests hold no pointers.
    Ok(out.write_all(unsafe { ask(&request) }??.as_bytes())?)
}

/// The names of the NVIDIA GPUs that the driver can use, or why there is none.
pub fn gpus() -> Result<String> {
    // SAFETY: the request holds no pointers.
    unsafe { ask(&Request::Gpus) }?
}

/// Writes a line for each device of the OpenCL drivers that the environment names, and for each that is
/// left out.
pub fn survey(out: &mut impl Write) -> Result<()> {
    let environment = Environment::new(&Choices::cpu())?.with_opencl_drivers();
    // SAFETY: the request holds no pointers.
    let text = unsafe { ask_in(environment, &Request::OpenClDevices) }??;
    Ok(out.write_all(text.as_bytes())?)
}

/// The outer error is a failure to reach the driver, and the inner one is the driver's own.
///
/// # Safety
/// The request's pointers are valid.
unsafe fn ask(request: &Request) -> Result<Result<String>> {
    // SAFETY: guaranteed by the caller.
    unsafe { ask_in(Environment::new(&Choices::cpu())?, request) }
}

/// # Safety
/// As for [`ask`].
unsafe fn ask_in(environment: Environment, request: &Request) -> Result<Result<String>> {
    // SAFETY: the command has only one thread until the driver is loaded.
    unsafe { std::env::remove_var("ZE_AFFINITY_MASK") };
    let driver = environment.devices()?[0].driver();
    let (mut address, mut text) = (null_mut(), null_mut());
    // SAFETY: the driver is this installation's, whose function of that name is a `Tool`.
    unsafe {
        let name = tool::NAME.as_ptr();
        plinth_ze::call!(
            driver,
            zeDriverGetExtensionFunctionAddress(driver.raw(), name, &mut address)
        )?;
        let succeeded = std::mem::transmute::<*mut c_void, Tool>(address)(request, &mut text);
        ensure!(!text.is_null(), "out of memory");
        let answer = CStr::from_ptr(text).to_string_lossy().into_owned();
        libc::free(text.cast());
        Ok(if succeeded { Ok(answer) } else { Err(anyhow::Error::msg(answer)) })
    }
}
