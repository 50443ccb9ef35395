//! Runs a program with the driver's tools on, and reads what its processes write.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use plinth_finding::{Process, Record};
use tempfile::TempDir;

use crate::environment::Environment;
use crate::run::{self, CannotRun};

/// How a program ended, and which of its processes used Plinth. [`follow`] numbers the processes.
pub struct Ending {
    pub status: ExitStatus,
    pub processes: Vec<Process>,
    /// The journal's, which is removed with this.
    pub folder: TempDir,
    usage: Usage,
}

/// Whether any process has used a device, and what the driver has said if it had none.
#[derive(Default)]
struct Usage {
    is_used: bool,
    refusal: Option<String>,
}

/// The processes' files, which may still be growing. None is kept open, since a test suite may
/// start more processes than this one may have descriptors.
#[derive(Default)]
struct Journal {
    /// For each file, its process's number and how many bytes have been taken.
    files: BTreeMap<PathBuf, (usize, u64)>,
    processes: Vec<Process>,
    usage: Usage,
}

impl Journal {
    /// Gives `take` the records that are new in `folder`.
    fn read(
        &mut self,
        folder: &Path,
        take: &mut impl FnMut(usize, &Process, Record) -> Result<()>,
    ) -> Result<()> {
        for entry in std::fs::read_dir(folder)? {
            let path = entry?.path();
            if path.extension().is_none_or(|it| it != "jsonl") {
                continue;
            }
            let (number, taken) = self.files.entry(path.clone()).or_insert_with(|| {
                self.processes.push(Process::default());
                (self.processes.len() - 1, 0)
            });
            if path.metadata()?.len() == *taken {
                continue;
            }
            let (mut file, mut line) = (BufReader::new(File::open(path)?), Vec::new());
            file.seek(SeekFrom::Start(*taken))?;
            while file.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
                match serde_json::from_slice(&line).context("the driver's journal is damaged")? {
                    Record::Process(process) => self.processes[*number] = process,
                    Record::DeviceUsed => self.usage.is_used = true,
                    Record::NoDevice(cause) => self.usage.refusal = Some(cause),
                    record => take(*number, &self.processes[*number], record)?,
                }
                *taken += line.len() as u64;
                line.clear();
            }
        }
        Ok(())
    }
}

static CHILD: AtomicI32 = AtomicI32::new(0);

/// Forwards terminating signals to the program, so that this command survives to report. A signal
/// from the terminal is not forwarded, since both processes get it.
fn pass_signals_on() {
    extern "C" fn forward(signal: i32, info: *mut libc::siginfo_t, _: *mut libc::c_void) {
        // SAFETY: the kernel gives the information, and `kill` is safe in a handler.
        unsafe {
            if (*info).si_code != libc::SI_KERNEL && CHILD.load(Relaxed) != 0 {
                libc::kill(CHILD.load(Relaxed), signal);
            }
        }
    }
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // SAFETY: the structure is plain data.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = forward as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}

/// Runs `program`, and gives `take` each record as it is written, with the process that wrote it
/// and that process's number. After an error it reads no more, but still waits for the program.
pub fn follow(
    environment: &Environment,
    program: &[OsString],
    mut take: impl FnMut(usize, &Process, Record) -> Result<()>,
) -> Result<Ending> {
    let folder = tempfile::Builder::new().prefix("plinth-").tempdir();
    let folder = folder.context("cannot make a temporary folder")?;
    let mut command = run::command(environment, program);
    let child = command.env("PLINTH_JOURNAL", std::path::absolute(folder.path())?).spawn();
    let mut child = child.map_err(|cause| CannotRun::new(program, cause))?;
    CHILD.store(child.id() as i32, Relaxed);
    pass_signals_on();

    let (mut journal, mut outcome, start) = (Journal::default(), Ok(()), Instant::now());
    loop {
        let status = child.try_wait()?;
        outcome = outcome.and_then(|()| journal.read(folder.path(), &mut take));
        if let Some(status) = status {
            CHILD.store(0, Relaxed);
            let Journal { processes, usage, .. } = journal;
            return outcome.map(|()| Ending { status, processes, folder, usage });
        }
        std::thread::sleep(
            (start.elapsed() / 8).clamp(Duration::from_millis(1), Duration::from_millis(100)),
        );
    }
}

impl Ending {
    /// Why a tool saw nothing, if no process used a device.
    pub fn why_unused(&self) -> Option<String> {
        (!self.usage.is_used).then(|| match &self.usage.refusal {
            Some(cause) => format!("Plinth listed no device: {cause}"),
            None if self.processes.is_empty() => {
                "the program did not start Plinth; `plinth doctor` may say why".into()
            }
            None => {
                "the program saw Plinth's device but did not use it; it may have chosen another"
                    .into()
            }
        })
    }

    /// The program's status, as a shell would give it.
    pub fn code(&self) -> u8 {
        self.status.code().unwrap_or_else(|| 128 + self.status.signal().unwrap_or(0)) as u8
    }
}
