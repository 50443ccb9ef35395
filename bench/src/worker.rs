//! The process that holds one runtime.
//!
//! Each runtime gets a process of its own, because each brings its own LLVM and thread pool, so
//! that start-up time and memory can be told apart, and so that a crash costs only one result.
//! Standard input is a socket. A request is a line; the answer is `ok VALUE`, or `error MESSAGE`
//! and the end of the process.

use std::io::{BufRead, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use crate::case::{Argument, Case, Shape};
use crate::cases::Benchmark;
use crate::runtime::{Binding, Input, Runtime};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Clock {
    /// Elapsed time.
    Wall,
    /// The CPU time of all threads. With one thread it is steadier on a busy machine.
    Cpu,
}

impl Clock {
    fn seconds(self) -> f64 {
        let id = match self {
            Self::Wall => libc::CLOCK_MONOTONIC,
            Self::Cpu => libc::CLOCK_PROCESS_CPUTIME_ID,
        };
        let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: `now` is writable.
        unsafe { libc::clock_gettime(id, &mut now) };
        now.tv_sec as f64 + now.tv_nsec as f64 / 1e9
    }
}

pub fn serve<R: Runtime>(kernels: &Path, input: Input, clock: Clock) -> Result<()> {
    let mut socket = UnixStream::from(std::io::stdin().as_fd().try_clone_to_owned()?);
    answer::<R>(&mut socket, kernels, input, clock)
        .or_else(|error| Ok(writeln!(socket, "error {}", format!("{error:#}").replace('\n', " "))?))
}

fn answer<R: Runtime>(
    socket: &mut UnixStream,
    kernels: &Path,
    input: Input,
    clock: Clock,
) -> Result<()> {
    let (runtime, device) = R::open(input)?;
    writeln!(socket, "ok {device}")?;
    let mut loaded = None;
    for request in std::io::stdin().lock().lines() {
        let request = request?;
        let (verb, operand) = request.split_once(' ').unwrap_or((&request, ""));
        let value = match (verb, &mut loaded) {
            ("load", _) => {
                loaded = None;
                let case = Benchmark::named(operand).context("no such kernel")?.case();
                let program = std::fs::read(R::file(input, kernels, operand))?;
                loaded.insert(Loaded::new(&runtime, case, &program, clock)?).compile_seconds
            }
            ("launch", Some(loaded)) => loaded.time(operand.parse()?, clock)?,
            ("output", Some(loaded)) => {
                let output = loaded.output()?;
                writeln!(socket, "ok {}", output.len())?;
                socket.write_all(&output)?;
                continue;
            }
            ("idle", _) => idle_load(),
            _ => bail!("cannot do {request:?}"),
        };
        writeln!(socket, "ok {value}")?;
    }
    Ok(())
}

/// The share of a core that the process takes while it has nothing to do.
fn idle_load() -> f64 {
    std::thread::sleep(Duration::from_millis(50));
    let (start, used) = (Instant::now(), Clock::Cpu.seconds());
    std::thread::sleep(Duration::from_millis(250));
    (Clock::Cpu.seconds() - used) / start.elapsed().as_secs_f64()
}

/// A case with its buffers and its kernel on the device.
pub struct Loaded<'r, R: Runtime> {
    runtime: &'r R,
    pub case: Case,
    pub kernel: R::Kernel,
    /// One for each argument that is a buffer.
    buffers: Vec<Option<R::Buffer>>,
    pub compile_seconds: f64,
}

impl<'r, R: Runtime> Loaded<'r, R> {
    pub fn new(runtime: &'r R, case: Case, program: &[u8], clock: Clock) -> Result<Self> {
        let upload = |bytes: &[u8]| -> Result<_> {
            let mut buffer = runtime.allocate(bytes.len())?;
            runtime.write(&mut buffer, bytes)?;
            Ok(Some(buffer))
        };
        let buffers = case.arguments.iter().map(|argument| match argument {
            Argument::Value(_) | Argument::Local(_) => Ok(None),
            Argument::Input(data) | Argument::Updated(data) => upload(data.bytes()),
            Argument::Output(size) => upload(&vec![!0; *size]),
        });
        let buffers = buffers.collect::<Result<Vec<_>>>()?;
        let bindings = case.arguments.iter().zip(&buffers).filter_map(|pair| match pair {
            (Argument::Value(bytes), _) => Some(Binding::Value(bytes)),
            (Argument::Local(size), _) => Some(Binding::Local(*size)),
            (_, buffer) => buffer.as_ref().map(Binding::Buffer),
        });

        // Runtimes put off part of compiling until they know the size of a group, so run one.
        let start = clock.seconds();
        let mut kernel = runtime.build(program, &bindings.collect::<Vec<_>>())?;
        // SAFETY: a case gives its kernel buffers that fit its shape, and this is a part of that.
        unsafe { runtime.launch(&mut kernel, Shape { groups: [1; 3], ..case.shape }) }?;
        let compile_seconds = clock.seconds() - start;
        Ok(Self { runtime, case, kernel, buffers, compile_seconds })
    }

    /// The mean time of `count` launches, each with its wait.
    pub fn time(&mut self, count: u32, clock: Clock) -> Result<f64> {
        for pair in self.case.arguments.iter().zip(&mut self.buffers) {
            if let (Argument::Updated(data), Some(buffer)) = pair {
                self.runtime.write(buffer, data.bytes())?;
            }
        }
        let start = clock.seconds();
        for _ in 0..count {
            // SAFETY: a case gives its kernel buffers that fit its shape.
            unsafe { self.runtime.launch(&mut self.kernel, self.case.shape) }?;
        }
        Ok((clock.seconds() - start) / f64::from(count))
    }

    pub fn output(&self) -> Result<Vec<u8>> {
        let checked = self.case.arguments.iter().zip(&self.buffers).find_map(|pair| match pair {
            (Argument::Output(size), Some(buffer)) => Some((*size, buffer)),
            (Argument::Updated(data), Some(buffer)) => Some((data.bytes().len(), buffer)),
            _ => None,
        });
        let (size, buffer) = checked.context("the case has no output")?;
        let mut bytes = vec![0; size];
        self.runtime.read(buffer, &mut bytes)?;
        Ok(bytes)
    }
}
