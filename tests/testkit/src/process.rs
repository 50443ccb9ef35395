//! Runs a program to its end, with a time limit that turns a hang into a failed test.

use std::fmt;
use std::fs::File;
use std::io::{Read, Seek};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

/// Far more than any test needs, even on a busy machine. `TESTKIT_SECONDS` sets another.
const DEFAULT_LIMIT: Duration = Duration::from_secs(300);

pub trait Run {
    /// Runs with no input and collects the output. Kills the program and panics at the limit.
    fn run_within(&mut self, limit: Duration) -> Finished;

    fn run(&mut self) -> Finished {
        let seconds = std::env::var("TESTKIT_SECONDS").ok().and_then(|it| it.parse().ok());
        self.run_within(seconds.map_or(DEFAULT_LIMIT, Duration::from_secs))
    }
}

impl Run for Command {
    fn run_within(&mut self, limit: Duration) -> Finished {
        // Files, unlike pipes, never fill up and are not held open by the program's children.
        let files = [(); 2].map(|()| tempfile::tempfile().expect("a temporary file"));
        let [stdout, stderr] = files.each_ref().map(|file| file.try_clone().expect("a descriptor"));
        let spawned = self.stdin(Stdio::null()).stdout(stdout).stderr(stderr).spawn();
        let mut child = spawned.unwrap_or_else(|error| panic!("cannot start {self:?}: {error}"));

        let start = Instant::now();
        let mut timed_out = false;
        let status = loop {
            if let Some(status) = child.try_wait().expect("the child can be waited for") {
                break status;
            }
            if start.elapsed() > limit {
                timed_out = true;
                child.kill().expect("the child can be killed");
            }
            let pause = (start.elapsed() / 8).max(Duration::from_millis(1));
            std::thread::sleep(pause.min(Duration::from_millis(50)));
        };

        let [stdout, stderr] = files.map(text);
        let finished = Finished { command: format!("{self:?}"), status, stdout, stderr };
        assert!(!timed_out, "still running after {limit:?}: {finished}");
        finished
    }
}

fn text(mut file: File) -> String {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).expect("the output can be read");
    String::from_utf8_lossy(&bytes).into_owned()
}

/// How a program ended. It displays as a full report, for assertion messages.
#[derive(Debug)]
pub struct Finished {
    command: String,
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    /// Asserts that the program exited with 0, and gives its standard output.
    #[track_caller]
    pub fn success(self) -> String {
        assert!(self.status.success(), "{self}");
        self.stdout
    }
}

impl fmt::Display for Finished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { command, status, stdout, stderr } = self;
        write!(f, "{command}\n{status}\n--- stdout\n{stdout}\n--- stderr\n{stderr}")
    }
}

/// Tells whoever runs the tests something, such as that one was skipped. The harness would hide what
/// `eprintln` writes.
pub fn report(line: impl std::fmt::Display) {
    std::io::Write::write_all(&mut std::io::stderr(), format!("{line}\n").as_bytes())
        .expect("stderr is open");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "still running")]
    fn a_hang_fails_the_test() {
        Command::new("sleep").arg("60").run_within(Duration::from_millis(20));
    }

    #[test]
    #[should_panic(expected = "the cause")]
    fn a_failure_is_reported_with_its_output() {
        Command::new("sh").args(["-c", "echo the $0 >&2; exit 3", "cause"]).run().success();
    }
}
