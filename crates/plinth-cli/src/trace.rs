//! `plinth trace`: a timeline in Chrome's JSON format, which Perfetto opens, and a summary.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use plinth_finding::{Process, Record, Work, shorten};
use serde_json::{Value, json};

use crate::environment::{Choices, Environment};
use crate::{journal, output};

/// Above any thread id, so that the tracks of queues and of threads never collide.
const FIRST_QUEUE_TRACK: u32 = 1 << 23;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to write the timeline to
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    choices: Choices,
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_hint = clap::ValueHint::CommandWithArguments)]
    program: Vec<OsString>,
}

struct Timeline {
    file: BufWriter<File>,
    events: u64,
    tracks: HashMap<(u32, String), u32>,
    /// The time of each run, by kernel or kind of transfer.
    times: HashMap<String, Vec<u64>>,
}

impl Timeline {
    fn write(&mut self, event: &Value) -> Result<()> {
        self.events += 1;
        Ok(write!(self.file, "{}\n{event}", if self.events > 1 { "," } else { "" })?)
    }

    fn add(&mut self, process: &Process, record: Record) -> Result<()> {
        let slice = |name: &str, category: &str, track: u32, start: u64, end: u64, args: Value| {
            let [ts, dur] = [start, end.saturating_sub(start)].map(|time| time as f64 / 1000.0);
            json!({"name": name, "cat": category, "ph": "X", "pid": process.id, "tid": track,
                "ts": ts, "dur": dur, "args": args})
        };
        match record {
            Record::Call { name, thread, start, end, result } => {
                self.write(&slice(&name, "call", thread, start, end, json!({"result": result})))
            }
            Record::Range { name, thread: Some(thread), start, end } => {
                self.write(&slice(&name, "range", thread, start, end, json!({})))
            }
            Record::Range { name, thread: None, start, end } => {
                let id = self.events;
                [("b", start), ("e", end)].into_iter().try_for_each(|(phase, time)| {
                    self.write(&json!({"name": name, "cat": "range", "ph": phase, "id": id,
                        "pid": process.id, "tid": process.id, "ts": time as f64 / 1000.0}))
                })
            }
            Record::Work(Work { name, is_kernel, queue, start, end, detail }) => {
                let next = FIRST_QUEUE_TRACK + self.tracks.len() as u32;
                let track = *self.tracks.entry((process.id, queue.clone())).or_insert(next);
                if track == next {
                    self.write(&label("thread_name", process.id, track, &queue))?;
                }
                let category = if is_kernel { "kernel" } else { "transfer" };
                self.write(&slice(&name, category, track, start, end, json!({"size": detail})))?;
                let row = if is_kernel { name } else { format!("({name})") };
                self.times.entry(row).or_default().push(end.saturating_sub(start));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn summary(&self) -> String {
        let mut rows: Vec<_> = self
            .times
            .iter()
            .map(|(name, times)| (times.iter().sum::<u64>(), name, times))
            .collect();
        rows.sort_by(|a, b| b.0.cmp(&a.0).then(a.1.cmp(b.1)));
        let all = rows.iter().map(|row| row.0).sum::<u64>().max(1);
        let mut text = format!(
            "{:>6} {:>10} {:>8} {:>10} {:>10}  kernel\n",
            "share", "total", "runs", "mean", "longest"
        );
        for (total, name, times) in rows {
            let (share, runs) = (100.0 * total as f64 / all as f64, times.len());
            let longest = times.iter().copied().max().unwrap_or(0);
            let [total, mean, longest] =
                [total, total / runs as u64, longest].map(Duration::from_nanos);
            let name = shorten(name).replace(char::is_control, "\u{fffd}");
            text += &format!(
                "{share:>5.1}% {total:>10.1?} {runs:>8} {mean:>10.1?} {longest:>10.1?}  {name}\n"
            );
        }
        text
    }
}

fn label(what: &str, process: u32, track: u32, name: &str) -> Value {
    json!({"name": what, "ph": "M", "pid": process, "tid": track, "args": {"name": name}})
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let mut environment = Environment::new(&arguments.choices)?;
    environment.variables.push(("PLINTH_TRACE", "on".into()));
    let path = output::path_for(&arguments.output, output::own_rank());
    let cannot_write = || format!("cannot write {}", path.display());
    let mut file = BufWriter::new(File::create(&path).with_context(cannot_write)?);
    file.write_all(br#"{"displayTimeUnit": "ns", "traceEvents": ["#)?;
    let mut timeline = Timeline { file, events: 0, tracks: HashMap::new(), times: HashMap::new() };
    let ending = journal::follow(&environment, &arguments.program, |_, process, record| {
        timeline.add(process, record).with_context(cannot_write)
    })?;
    for Process { id, program, rank } in &ending.processes {
        let name = rank.map_or(program.clone(), |rank| format!("{program} (rank {rank})"));
        timeline.write(&label("process_name", *id, *id, &name))?;
    }
    timeline
        .file
        .write_all(b"\n]}\n")
        .and_then(|()| timeline.file.flush())
        .with_context(cannot_write)?;
    if !timeline.times.is_empty() {
        eprint!("{}", timeline.summary());
    }
    match ending.processes.is_empty() {
        true => {
            eprintln!("plinth trace: the program did not start Plinth; `plinth doctor` may say why")
        }
        false => eprintln!("plinth trace: wrote {}, which Perfetto opens", path.display()),
    }
    Ok(ending.code().into())
}
