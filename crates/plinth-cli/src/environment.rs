//! The variables that make a program find Plinth.
//!
//! What the user has set is added to and never lost, and setting up twice changes nothing more.

use std::ffi::{CStr, CString, OsStr, OsString, c_char};
use std::io::Write;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::builder::NonEmptyStringValueParser as Given;
use plinth_settings::{DeviceChoice, Settings};
use plinth_ze::abi::ZE_RESULT_ERROR_UNINITIALIZED;
use plinth_ze::abi::failure::{Failure, runtime_items};
use plinth_ze::{Device, Loader};

use crate::installation::Installation;
use crate::loader::{self, Found};
use crate::opencl;

pub const ALLOW_LIST: &str = "SYCL_DEVICE_ALLOWLIST";
pub const DRIVERS: &str = "ZE_ENABLE_ALT_DRIVERS";

const IMMEDIATE_LISTS: [&str; 2] =
    ["UR_L0_USE_IMMEDIATE_COMMANDLISTS", "SYCL_PI_LEVEL_ZERO_USE_IMMEDIATE_COMMANDLISTS"];
/// With immediate lists but not this, SYCL's first adapter runs a graph in a queue of its own, and may
/// take the end of its last run for that of this one.
pub const IMMEDIATE_GRAPHS: &str = "UR_L0_CMD_BUFFER_USE_IMMEDIATE_APPEND_PATH";

/// The settings that have flags.
#[derive(Clone, Default, clap::Args)]
pub struct Choices {
    /// Which devices to list: auto, cpu, cuda, opencl or all [PLINTH_DEVICE]
    #[arg(long)]
    device: Option<String>,
    /// How many threads run kernels on the CPU [PLINTH_THREADS]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// List the CPU under the CPU device type as well [PLINTH_CPU_TYPE]
    #[arg(long)]
    cpu_type: bool,
    /// Report the IP version of an Intel GPU, as oneMKL 2026 needs [PLINTH_INTEL_COMPAT]
    #[arg(long)]
    intel_compat: bool,
    /// List the CPU as N discrete devices [PLINTH_CPU_DEVICES]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = Given::new())]
    cpu_devices: Option<String>,
    /// Give each of them M tiles [PLINTH_TILES]
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = Given::new())]
    tiles: Option<String>,
    /// Give each of them this much memory, such as 512M or 1.5G [PLINTH_MEMORY]
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true, value_parser = Given::new())]
    memory: Option<String>,
    /// Keep them from accessing each other's memory [PLINTH_PEER_ACCESS=off]
    #[arg(long)]
    no_peer_access: bool,
}

impl Choices {
    pub fn cpu() -> Self {
        Self { device: Some("cpu".into()), ..Self::default() }
    }
}

/// Calls that are made to fail.
#[derive(clap::Args)]
pub struct Failures {
    /// Make the Nth call of a function fail, as in cudaMalloc:1 or zeMemAllocDevice:3:DEVICE_LOST
    #[arg(long, value_name = "FUNCTION:N[:RESULT]")]
    fail: Vec<String>,
}

impl Failures {
    pub fn add_to(&self, mut environment: Environment) -> Result<Environment> {
        let list = self.fail.join(",");
        let is_for_runtime = runtime_items(&list).next().is_some();
        if is_for_runtime {
            ask_runtime(&list)?;
        }
        if !Failure::list(&list)?.is_empty() || is_for_runtime {
            environment.variables.push(("PLINTH_FAIL", list.into()));
        }
        Ok(environment)
    }
}

/// Fails if the runtime of HIP and CUDA would refuse its part of a list of failures.
fn ask_runtime(list: &str) -> Result<()> {
    type Refuse = unsafe extern "C" fn(*const c_char, *mut u8, i32) -> bool;
    let (list, mut text) = (CString::new(list)?, [0_u8; 512]);
    // SAFETY: the library is this installation's, whose function has this type. It is never unloaded.
    let is_refused = unsafe {
        let runtime =
            std::mem::ManuallyDrop::new(libloading::Library::new(Installation::find()?.runtime())?);
        runtime.get::<Refuse>(b"__plinth_refuse_failures")?(
            list.as_ptr(),
            text.as_mut_ptr(),
            text.len() as i32,
        )
    };
    ensure!(!is_refused, "{}", CStr::from_bytes_until_nul(&text)?.to_string_lossy());
    Ok(())
}

pub struct Environment {
    pub variables: Vec<(&'static str, OsString)>,
    driver: PathBuf,
    /// A loader that works and has every call.
    loader: PathBuf,
    /// Whether [`devices`](Self::devices) leaves the other OpenCL drivers in sight.
    has_opencl_drivers: bool,
}

impl Environment {
    /// Refuses a mistyped setting here, where it can be explained, and not inside the program.
    pub fn new(choices: &Choices) -> Result<Self> {
        let flags = [
            ("PLINTH_DEVICE", choices.device.as_deref()),
            ("PLINTH_THREADS", choices.threads.as_deref()),
            ("PLINTH_CPU_TYPE", choices.cpu_type.then_some("on")),
            ("PLINTH_INTEL_COMPAT", choices.intel_compat.then_some("on")),
            ("PLINTH_CPU_DEVICES", choices.cpu_devices.as_deref()),
            ("PLINTH_TILES", choices.tiles.as_deref()),
            ("PLINTH_MEMORY", choices.memory.as_deref()),
            ("PLINTH_PEER_ACCESS", choices.no_peer_access.then_some("off")),
        ];
        let mut variables: Vec<(_, OsString)> =
            flags.into_iter().filter_map(|(name, value)| Some((name, value?.into()))).collect();
        let settings = Settings::read(|name| match variables.iter().find(|flag| flag.0 == name) {
            Some((_, value)) => Some(value.clone()),
            None => std::env::var_os(name),
        })?;
        settings.check_together().map_err(anyhow::Error::msg)?;
        // In batches, SYCL's first adapter never submits what passes an event on to another device.
        let mut immediate = IMMEDIATE_LISTS.iter().find_map(std::env::var_os);
        if settings.has_discrete_cpus() && immediate.is_none() {
            variables.push((IMMEDIATE_LISTS[0], immediate.insert("1".into()).clone()));
        }
        if immediate.is_some_and(|it| it == "1" || it == "2")
            && std::env::var_os(IMMEDIATE_GRAPHS).is_none()
        {
            variables.push((IMMEDIATE_GRAPHS, "1".into()));
        }

        let installation = Installation::find()?;
        let (driver, fallback) = (installation.driver(), installation.fallback_loader());
        variables.push(List::read(DRIVERS, b',').with_first(&driver)?);

        variables.push(List::read("OCL_ICD_FILENAMES", b':').with_first(&driver)?);

        let mut libraries = List::read("LD_LIBRARY_PATH", b':');
        let given = libraries.entries.clone();
        let mut loader = fallback.join(loader::FILE_NAME);
        match loader::find() {
            Found::Current(path) if path != loader => loader = path,
            Found::Broken(_) => libraries.put_first(&fallback)?,
            // Last, so that it overrides the system's loader but not one that the user chose.
            _ => libraries.put_last(&fallback)?,
        }
        // Intel's OpenMP runtime opens the loader by the name that only a development package has.
        if !loader.with_extension("").exists() {
            libraries.put_last(&installation.loader_alias())?;
        }
        let ocloc = installation.ocloc();
        if !libraries.has(&ocloc) && loader::open("libocloc.so".as_ref()).is_err() {
            libraries.put_last(&ocloc)?;
        }
        if opencl::installed_loader().is_none() {
            libraries.put_last(&installation.opencl_loader())?;
        }
        variables.extend((libraries.entries != given).then(|| libraries.joined()));

        // DPC++ may come with a list that hides all but Intel's devices. An empty one hides none.
        let mut allowed = List::read(ALLOW_LIST, b'|');
        if !allowed.entries.is_empty() {
            allowed.put_last("BackendName:level_zero".as_ref())?;
        }
        variables.push(allowed.joined());
        let has_opencl_drivers = settings.device == DeviceChoice::OpenCl;
        Ok(Self { variables, driver, loader, has_opencl_drivers })
    }

    pub fn with_opencl_drivers(self) -> Self {
        Self { has_opencl_drivers: true, ..self }
    }

    /// Refuses a choice of any device but the CPU. `what` is done to programs, as in "checked".
    pub fn require_cpu(&self, what: &str) -> Result<()> {
        let device = self.variables.iter().find(|(name, _)| *name == "PLINTH_DEVICE");
        let is_cpu =
            |value: &OsString| ["cpu", "auto"].iter().any(|it| value.eq_ignore_ascii_case(it));
        ensure!(device.is_none_or(|(_, value)| is_cpu(value)), "only the CPU device can be {what}");
        Ok(())
    }

    /// Has programs load the tools' library ahead of the C library.
    pub fn preload(&mut self) -> Result<()> {
        let (mut library, mut preloaded) =
            (Installation::find()?.preloaded_library(), List::read("LD_PRELOAD", b':'));
        // A space separates that list's entries too, but not those of the library path.
        if library.as_os_str().as_bytes().contains(&b' ') {
            let mut folders = List::read("LD_LIBRARY_PATH", b':');
            if let Some(index) = self.variables.iter().position(|(name, _)| *name == folders.name) {
                folders.entries = vec![self.variables.remove(index).1.into_vec()];
            }
            folders.put_last(library.parent().unwrap_or(&library))?;
            self.variables.push(folders.joined());
            library = library.file_name().unwrap_or_default().into();
        }
        preloaded.put_last(&library)?;
        // AddressSanitizer would refuse to start behind another library.
        let sanitizer =
            List::read("ASAN_OPTIONS", b':').with_first("verify_asan_link_order=0".as_ref())?;
        self.variables.extend([preloaded.joined(), sanitizer]);
        Ok(())
    }

    /// All the variables for a program, or for any. If the list of OpenCL drivers cannot be written,
    /// ocl-icd is left as it is, since Level Zero programs must still run; `plinth doctor` says why.
    pub fn variables_for(&self, program: Option<&OsStr>) -> Vec<(&'static str, OsString)> {
        let vendors = opencl::vendors(&self.driver, program).ok().map(|it| (opencl::VENDORS, it));
        self.variables.iter().cloned().chain(vendors).collect()
    }

    pub fn write_exports(&self, out: &mut impl Write) -> Result<()> {
        for (name, value) in self.variables_for(None) {
            let pieces: Vec<_> = value.as_bytes().split(|&byte| byte == b'\'').collect();
            let quoted = pieces.join(br"'\''".as_slice());
            out.write_all(&[b"export ", name.as_bytes(), b"='", &quoted, b"'\n"].concat())?;
        }
        Ok(())
    }

    /// Loads Plinth into this process, and no other driver unless its devices are chosen. There is at
    /// least one device.
    pub fn devices(self) -> Result<Vec<Device>> {
        let variables =
            if self.has_opencl_drivers { self.variables_for(None) } else { self.variables };
        let hidden = (!self.has_opencl_drivers).then_some(opencl::VENDORS);
        let only_ours =
            [DRIVERS].into_iter().chain(hidden).map(|name| (name, self.driver.clone().into()));
        for (name, value) in variables.into_iter().chain(only_ours) {
            // SAFETY: the command has only one thread until the driver is loaded.
            unsafe { std::env::set_var(name, value) };
        }
        match Loader::at(&self.loader)?.devices() {
            Ok(devices) if !devices.is_empty() => Ok(devices),
            Err(error) if error.code() != ZE_RESULT_ERROR_UNINITIALIZED => Err(error.into()),
            _ => bail!("no device is listed: {}", why_no_device()),
        }
    }
}

fn why_no_device() -> &'static str {
    let settings = Settings::read(|name| std::env::var_os(name)).unwrap_or_default();
    if settings.affinity_mask.is_some() {
        "ZE_AFFINITY_MASK may name none that exists; they are counted from 0"
    } else if settings.device == DeviceChoice::Cuda {
        "PLINTH_DEVICE asks for an NVIDIA GPU, and none can be used; `plinth doctor` says why"
    } else if settings.device == DeviceChoice::OpenCl {
        "PLINTH_DEVICE asks for another OpenCL driver's device, and none can be used"
    } else {
        "the driver did not start; PLINTH_LOG=info may say why"
    }
}

/// A variable that holds a list.
struct List {
    name: &'static str,
    separator: u8,
    entries: Vec<Vec<u8>>,
}

impl List {
    fn read(name: &'static str, separator: u8) -> Self {
        let value = std::env::var_os(name).filter(|value| !value.is_empty());
        let split = |value: OsString| {
            value.as_bytes().split(|&byte| byte == separator).map(<[u8]>::to_vec).collect()
        };
        Self { name, separator, entries: value.map(split).unwrap_or_default() }
    }

    fn has(&self, entry: &Path) -> bool {
        self.entries.iter().any(|it| it == entry.as_os_str().as_bytes())
    }

    fn with_first(mut self, entry: &Path) -> Result<(&'static str, OsString)> {
        self.put_first(entry).map(|()| self.joined())
    }

    fn put_first(&mut self, entry: &Path) -> Result<()> {
        let entry = self.admit(entry.as_os_str())?;
        self.entries.retain(|other| *other != entry);
        self.entries.insert(0, entry);
        Ok(())
    }

    fn put_last(&mut self, entry: &Path) -> Result<()> {
        let entry = self.admit(entry.as_os_str())?;
        if !self.entries.contains(&entry) {
            self.entries.push(entry);
        }
        Ok(())
    }

    fn admit(&self, entry: &OsStr) -> Result<Vec<u8>> {
        let (name, separator) = (self.name, char::from(self.separator));
        ensure!(
            !entry.as_bytes().contains(&self.separator),
            "{name} cannot hold {}, since {separator:?} separates its entries: \
             move Plinth to a folder with no {separator:?} in its path",
            entry.display()
        );
        Ok(entry.as_bytes().to_vec())
    }

    fn joined(self) -> (&'static str, OsString) {
        (self.name, OsString::from_vec(self.entries.join(&self.separator)))
    }
}
