//! Runs a program with the driver's tools on, and reads what its processes write.

use std::collections::btree_map::{BTreeMap, Entry};
use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use plinth_finding::{Failure, Process, Record};

use crate::environment::Environment;
use crate::run;

/// Calls that are made to fail.
#[derive(clap::Args)]
pub struct Failures {
    /// Make the Nth call of a function fail, as in zeImageCreate:1 or zeMemAllocDevice:3:DEVICE_LOST
    #[arg(long, value_name = "FUNCTION:N[:RESULT]")]
    fail: Vec<String>,
}

impl Failures {
    pub fn add_to(&self, mut environment: Environment) -> Result<Environment> {
        let list = self.fail.join(",");
        if !Failure::list(&list)?.is_empty() {
            environment.variables.push(("PLINTH_FAIL", list.into()));
        }
        Ok(environment)
    }
}

/// How a program ended, and its processes that used Plinth, by the numbers that [`follow`] gave.
pub struct Ending {
    pub status: ExitStatus,
    pub processes: Vec<Process>,
}

/// One process's file, which may still be growing.
struct Reader {
    number: usize,
    file: BufReader<File>,
    /// A line that has not been finished yet.
    line: Vec<u8>,
}

static CHILD: AtomicI32 = AtomicI32::new(0);

/// Lets the program take the signals that would end this command, which then still reports. The
/// terminal sends its own to both already.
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

/// Runs `program`, and gives `take` each record as it is written, with its process and that one's
/// number.
pub fn follow(
    environment: &Environment,
    program: &[OsString],
    mut take: impl FnMut(usize, &Process, Record) -> Result<()>,
) -> Result<Ending> {
    let folder = tempfile::Builder::new().prefix("plinth-").tempdir();
    let folder = folder.context("cannot make a temporary folder")?;
    let mut command = run::command(environment, program);
    let child = command.env("PLINTH_JOURNAL", std::path::absolute(folder.path())?).spawn();
    let mut child = child.with_context(|| format!("cannot run {}", program[0].display()))?;
    CHILD.store(child.id() as i32, Relaxed);
    pass_signals_on();

    let (mut readers, mut processes, start) = (BTreeMap::new(), Vec::new(), Instant::now());
    loop {
        let status = child.try_wait()?;
        for entry in std::fs::read_dir(folder.path())? {
            let (path, number) = (entry?.path(), readers.len());
            if let Entry::Vacant(vacancy) = readers.entry(path) {
                let file = BufReader::new(File::open(vacancy.key())?);
                vacancy.insert(Reader { number, file, line: Vec::new() });
                processes.push(Process::default());
            }
        }
        for Reader { number, file, line } in readers.values_mut() {
            while file.read_until(b'\n', line)? > 0 && line.ends_with(b"\n") {
                match serde_json::from_slice(line).context("the driver's journal is damaged")? {
                    Record::Process(process) => processes[*number] = process,
                    record => take(*number, &processes[*number], record)?,
                }
                line.clear();
            }
        }
        if let Some(status) = status {
            CHILD.store(0, Relaxed);
            return Ok(Ending { status, processes });
        }
        std::thread::sleep(
            (start.elapsed() / 8).clamp(Duration::from_millis(1), Duration::from_millis(100)),
        );
    }
}

impl Ending {
    /// The program's status, as a shell would give it.
    pub fn code(&self) -> u8 {
        self.status.code().unwrap_or_else(|| 128 + self.status.signal().unwrap_or(0)) as u8
    }
}

/// The rank of this command itself, if an MPI launcher has started one for each.
pub fn own_rank() -> Option<u32> {
    Process::current().rank
}

/// The file of one rank: `out.json` becomes `out.3.json`.
pub fn path_for(path: &Path, rank: Option<u32>) -> PathBuf {
    // Such as /dev/stdout.
    let is_special = path.metadata().is_ok_and(|it| !it.is_file());
    let Some(rank) = rank.filter(|_| !is_special) else { return path.into() };
    let mut extension = OsString::from(rank.to_string());
    extension.extend(path.extension().into_iter().flat_map(|own| [".".as_ref(), own]));
    path.with_extension(extension)
}

/// Refuses, before the program runs, a file that could not be written afterwards.
pub fn check_writable(path: &Path) -> Result<()> {
    let path = path_for(path, own_rank());
    let attempt = match File::options().write(true).create_new(true).open(&path) {
        Ok(_) => std::fs::remove_file(&path),
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        Err(_) if path.is_file() || path.is_dir() => {
            File::options().write(true).open(&path).map(drop)
        }
        Err(_) => Ok(()),
    };
    attempt.with_context(|| format!("cannot write {}", path.display()))
}
