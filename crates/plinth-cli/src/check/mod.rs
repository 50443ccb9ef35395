//! `plinth check`: runs a program under the checker, and reports what that finds.

mod formats;
mod presentation;
mod suppressions;
mod symbols;

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use plinth_finding::{Finding, Kind, Kinds, Process, Record};

use crate::environment::{Choices, Environment, Failures};
use crate::journal::{self, Ending};
use crate::output;
use suppressions::Suppressions;
use symbols::Symbols;

/// What makes other runtimes show a program's true sizes and order.
const RUNTIME_SETTINGS: [(&str, &str); 5] = [
    // Pools would hide overruns and uses after a free.
    ("UR_L0_DISABLE_USM_ALLOCATOR", "1"),
    ("SYCL_PI_LEVEL_ZERO_DISABLE_USM_ALLOCATOR", "1"),
    ("LIBOMPTARGET_LEVEL_ZERO_MEMORY_POOL", "0"),
    // Batches would run one after another, and hide a missing dependency.
    ("UR_L0_USE_IMMEDIATE_COMMANDLISTS", "1"),
    (crate::environment::IMMEDIATE_GRAPHS, "1"),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Write the findings as JSON too
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write the findings as SARIF too
    #[arg(long, value_name = "FILE")]
    sarif: Option<PathBuf>,
    /// Look only for these kinds of finding
    #[arg(long, value_name = "KINDS")]
    only: Vec<String>,
    /// Do not look for these kinds of finding
    #[arg(long, value_name = "KINDS")]
    skip: Vec<String>,
    /// Leave out the findings that this file's lines match, each `KIND:PATTERN`
    #[arg(long, value_name = "FILE")]
    suppressions: Vec<PathBuf>,
    /// List the kinds of finding
    #[arg(long, exclusive = true)]
    list: bool,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    failures: Failures,
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_hint = clap::ValueHint::CommandWithArguments)]
    program: Vec<OsString>,
}

/// A finding, and the process that made it.
struct Found {
    process: Process,
    finding: Finding,
    is_suppressed: bool,
}

impl Arguments {
    fn environment(&self) -> Result<Environment> {
        let only = if self.only.is_empty() { Kinds::ALL } else { self.only.join(",").parse()? };
        let kinds = only.without(self.skip.join(",").parse()?);
        ensure!(!kinds.is_empty(), "--only and --skip leave nothing to look for");
        let mut environment = self.failures.add_to(Environment::new(&self.choices)?)?;
        environment.require_cpu("checked")?;
        environment.preload()?;
        environment.variables.push(("PLINTH_CHECK", kinds.to_string().into()));
        environment.variables.extend(RUNTIME_SETTINGS.map(|(name, value)| (name, value.into())));
        Ok(environment)
    }

    /// Writes the files that were asked for, one of each for each rank.
    fn write_files(&self, all: &[Found], ending: &Ending) -> Result<()> {
        let mut ranks: BTreeSet<_> = ending.processes.iter().map(|process| process.rank).collect();
        if ranks.is_empty() {
            ranks.insert(output::own_rank());
        }
        for rank in ranks {
            let own: Vec<_> = all.iter().filter(|found| found.process.rank == rank).collect();
            for (path, report) in
                [(&self.json, formats::json(&own)), (&self.sarif, formats::sarif(&own))]
            {
                let Some(path) = path.as_ref().map(|path| output::path_for(path, rank)) else {
                    continue;
                };
                let written = std::fs::write(&path, format!("{report:#}\n"));
                written.with_context(|| format!("cannot write {}", path.display()))?;
            }
        }
        Ok(())
    }
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<ExitCode> {
    if arguments.list {
        for kind in Kind::ALL {
            writeln!(out, "{:<19}{:<9}{}", kind.name(), kind.severity(), kind.summary())?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    let environment = arguments.environment()?;
    let suppressions = Suppressions::read(&arguments.suppressions)?;
    arguments
        .json
        .iter()
        .chain(&arguments.sarif)
        .try_for_each(|path| output::check_writable(path))?;

    let (mut all, mut symbols) = (Vec::<Found>::new(), Symbols::default());
    // For each process, where its findings are in `all`.
    let mut places: HashMap<usize, Vec<usize>> = HashMap::new();
    let ending = journal::follow(&environment, &arguments.program, |number, process, record| {
        let places = places.entry(number).or_default();
        match record {
            Record::Finding(mut finding) => {
                let libraries = finding.frames().map(|frame| frame.object.clone()).collect();
                symbols.complete(&mut finding);
                let is_suppressed = suppressions.cover(&finding, libraries);
                if !is_suppressed {
                    let rank =
                        process.rank.map(|rank| format!("rank {rank}: ")).unwrap_or_default();
                    // One write, so that the program's own output does not come between the lines.
                    let _ = std::io::stderr()
                        .write_all(format!("{rank}{}\n", presentation::of(&finding)).as_bytes());
                }
                places.push(all.len());
                all.push(Found { process: process.clone(), finding: *finding, is_suppressed });
            }
            Record::Repeats { finding, count } => {
                if let Some(&it) = places.get(finding) {
                    all[it].finding.count = count;
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    let _ = std::io::stderr().write_all(summary(&all, &ending).as_bytes());
    arguments.write_files(&all, &ending)?;
    let has_error = all.iter().any(|found| !found.is_suppressed && found.finding.kind.is_error());
    let is_in_vain = all.is_empty() && ending.why_unused().is_some() && ending.status.success();
    Ok(if has_error || is_in_vain { 1 } else { ending.code() }.into())
}

/// How many errors, warnings and suppressed findings there are.
fn tally<'a>(all: impl IntoIterator<Item = &'a Found>) -> [usize; 3] {
    let mut counts = [0; 3];
    for Found { finding, is_suppressed, .. } in all {
        counts[if *is_suppressed { 2 } else { usize::from(!finding.kind.is_error()) }] += 1;
    }
    counts
}

fn summary(all: &[Found], ending: &Ending) -> String {
    if let Some(cause) = ending.why_unused().filter(|_| all.is_empty()) {
        return format!("plinth check: nothing was checked, since {cause}\n");
    }
    let [errors, warnings, suppressed] = tally(all);
    let some = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let mut text =
        format!("plinth check: {}, {}", some(errors, "error"), some(warnings, "warning"));
    if suppressed > 0 {
        text += &format!(", {suppressed} suppressed");
    }
    if !ending.status.success() {
        text += &format!("; the program ended with {}", ending.status);
    }
    for Found { finding, .. } in all.iter().filter(|it| !it.is_suppressed && it.finding.count > 1) {
        let place = presentation::of(finding).stack.into_iter().next();
        let place = place.map(|frame| format!(" at {frame}").replace(char::is_control, "\u{fffd}"));
        text += &format!(
            "\n  {} times: {}{}",
            finding.count,
            finding.kind.name(),
            place.unwrap_or_default()
        );
    }
    text + "\n"
}
