//! A runtime in the race: how its worker is started, and the requests that it answers.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use plinth_testkit::package;

use crate::case::Verifier;
use crate::cases::Benchmark;
use crate::conditions::Conditions;
use crate::files::Files;
use crate::runtime::Input;

/// A worker that is silent for this long counts as hung.
const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    Plinth,
    Intel,
    Pocl,
}

#[derive(Clone)]
pub struct Contender {
    pub label: String,
    pub kind: Kind,
    /// Plinth is given SPIR-V through Level Zero, and source through OpenCL.
    pub input: Input,
    pub conditions: Conditions,
    pub files: Files,
    /// What Plinth's checker looks for, as in `PLINTH_CHECK`.
    pub checks: Option<String>,
}

impl Contender {
    /// Starts a worker, whose kernel cache is under `cache`.
    pub fn start(&self, cache: &Path) -> Result<Worker> {
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(TIMEOUT))?;
        let start = Instant::now();
        let child = self.command(cache)?.stdin(OwnedFd::from(theirs)).spawn()?;
        let socket = BufReader::new(socket);
        let mut worker = Worker { child, socket, device: String::new(), start_up_seconds: 0.0 };
        worker.device =
            worker.answer().with_context(|| format!("{} does not start", self.label))?;
        worker.start_up_seconds = start.elapsed().as_secs_f64();
        Ok(worker)
    }

    fn command(&self, cache: &Path) -> Result<Command> {
        let Conditions { threads, avx2, clock } = self.conditions;
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(format!("--worker={:?}", self.kind)).arg(format!("--clock={clock:?}"));
        command.arg(format!("--inputs={:?}", self.input));
        command.arg("--kernels").arg(&self.files.kernels).env("XDG_CACHE_HOME", cache);

        // A driver in cargo's output looks for its clang under the cache.
        let packages = cache.join("plinth-build");
        if self.input == Input::Source && !packages.exists() {
            std::fs::create_dir(&packages)?;
            std::os::unix::fs::symlink(package("opencl-clang"), packages.join("opencl-clang"))?;
        }

        let mut use_icd = |name| {
            let prefix = package(name);
            command.env("LD_LIBRARY_PATH", prefix.join("lib"));
            command.env("OCL_ICD_VENDORS", prefix.join("etc/OpenCL/vendors"));
        };
        let (thread_variable, avx2_settings): (_, &[_]) = match self.kind {
            Kind::Plinth => {
                let (loader, variable) = match self.input {
                    Input::Spirv => (self.files.loader.clone(), "ZE_ENABLE_ALT_DRIVERS"),
                    Input::Source => (package("opencl-loader").join("lib"), "OCL_ICD_VENDORS"),
                };
                command.env("LD_LIBRARY_PATH", loader).env(variable, &self.files.driver);
                command.env(
                    "PLINTH_DEVICE",
                    std::env::var_os("PLINTH_DEVICE").unwrap_or("cpu".into()),
                );
                ("PLINTH_THREADS", &[("PLINTH_ISA", "avx2")])
            }
            Kind::Intel => {
                use_icd("intel-opencl");
                ("DPCPP_CPU_NUM_CUS", &[("CL_CONFIG_CPU_TARGET_ARCH", "core-avx2")])
            }
            Kind::Pocl => {
                use_icd("pocl");
                let haswell = &[("POCL_KERNELLIB_NAME", "avx2"), ("POCL_LLVM_CPU_NAME", "haswell")];
                ("POCL_CPU_MAX_CU_COUNT", haswell)
            }
        };
        command.envs(self.checks.as_ref().map(|checks| ("PLINTH_CHECK", checks)));
        if avx2 {
            command.envs(avx2_settings.iter().copied());
        }
        if let Some(threads) = threads {
            command.env(thread_variable, threads.to_string());
            confine(&mut command, threads.get())?;
        }
        Ok(command)
    }
}

/// Keeps a program on `count` of our CPUs, however its runtime counts the thread that waits.
fn confine(command: &mut Command, count: usize) -> Result<()> {
    const SIZE: usize = size_of::<libc::cpu_set_t>();
    // SAFETY: an all-zero set is empty, and every call gets a whole set and a CPU within it. The
    // closure makes one system call, which is safe between `fork` and `exec`.
    unsafe {
        let mut set: libc::cpu_set_t = std::mem::zeroed();
        if libc::sched_getaffinity(0, SIZE, &mut set) != 0 {
            return Err(std::io::Error::last_os_error().into());
        }
        let ours: Vec<_> = (0..8 * SIZE).filter(|&cpu| libc::CPU_ISSET(cpu, &set)).collect();
        ours.into_iter().skip(count).for_each(|cpu| libc::CPU_CLR(cpu, &mut set));
        command.pre_exec(move || match libc::sched_setaffinity(0, SIZE, &set) {
            0 => Ok(()),
            _ => Err(std::io::Error::last_os_error()),
        });
    }
    Ok(())
}

/// Our end of a [`crate::worker`]. After an error it answers no more.
pub struct Worker {
    child: Child,
    socket: BufReader<UnixStream>,
    pub device: String,
    /// From `exec` until it had a queue.
    pub start_up_seconds: f64,
}

impl Worker {
    /// Uploads a benchmark's inputs and builds its kernel. Gives the seconds that building took.
    pub fn load(&mut self, benchmark: Benchmark) -> Result<f64> {
        self.ask(&format!("load {}", benchmark.name))
    }

    /// The mean seconds of `count` launches.
    pub fn launch(&mut self, count: u32) -> Result<f64> {
        // The previous runtime's threads spin for a moment before they sleep.
        std::thread::sleep(Duration::from_millis(2));
        self.ask(&format!("launch {count}"))
    }

    pub fn check(&mut self, verify: &Verifier) -> Result<()> {
        let mut output = vec![0; self.ask("output")? as usize];
        self.socket.read_exact(&mut output)?;
        verify(&output)
    }

    /// The share of a core that it takes while it has nothing to do.
    pub fn idle_load(&mut self) -> Result<f64> {
        self.ask("idle")
    }

    /// The most memory that it has had resident.
    pub fn peak_bytes(&self) -> Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        Ok(peak.context("no VmHWM")?.trim().parse::<f64>()? * 1024.0)
    }

    fn ask(&mut self, request: &str) -> Result<f64> {
        writeln!(self.socket.get_mut(), "{request}")?;
        Ok(self.answer()?.parse()?)
    }

    fn answer(&mut self) -> Result<String> {
        let mut line = String::new();
        self.socket.read_line(&mut line).context("no answer")?;
        match line.trim_end().split_once(' ') {
            Some(("ok", value)) => Ok(value.into()),
            Some((_, message)) => bail!("{message}"),
            None => bail!("ended with {}", self.child.wait()?),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Closing the socket lets it exit in good order, so that it finishes writing its cache.
        let _ = self.socket.get_ref().shutdown(std::net::Shutdown::Write);
        let _ = self.socket.get_ref().set_read_timeout(Some(Duration::from_secs(2)));
        let _ = self.socket.read(&mut [0]);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
