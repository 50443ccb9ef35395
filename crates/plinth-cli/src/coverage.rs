//! `plinth coverage`: how often each line of a program's kernels ran, in lcov's format.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use plinth_finding::{Coverage, Record, is_library_code};

use crate::environment::{Choices, Environment, Failures};
use crate::{journal, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to write
    #[arg(short, long, value_name = "FILE", default_value = "lcov.info")]
    output: PathBuf,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    failures: Failures,
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_hint = clap::ValueHint::CommandWithArguments)]
    program: Vec<OsString>,
}

/// For each file and line, how many work-items have passed it.
type Counts = BTreeMap<String, BTreeMap<u32, u64>>;

fn add(counts: &mut Counts, kernel: &Coverage, folder: &Path) -> Result<()> {
    let bytes = std::fs::read(folder.join(&kernel.counters)).context("the counters are lost")?;
    let counters = bytes.as_chunks().0.iter().skip(kernel.first).map(|&it| u64::from_ne_bytes(it));
    // A line with several blocks has run as often as the commonest.
    let mut own = BTreeMap::<_, u64>::new();
    for (lines, count) in kernel.lines.iter().zip(counters) {
        for &place in lines {
            own.entry(place).and_modify(|most| *most = count.max(*most)).or_insert(count);
        }
    }
    for ((file, line), count) in own {
        // The format has no way to quote a name.
        let is_listed = |it: &&String| {
            !is_library_code("", it) && !it.is_empty() && !it.contains(char::is_control)
        };
        if let Some(file) = kernel.files.get(file).filter(is_listed) {
            *counts.entry(file.clone()).or_default().entry(line).or_default() += count;
        }
    }
    Ok(())
}

/// How many lines have run.
fn hit(lines: &BTreeMap<u32, u64>) -> usize {
    lines.values().filter(|&&count| count > 0).count()
}

fn lcov(counts: &Counts) -> Result<String> {
    let mut text = String::new();
    for (file, lines) in counts {
        writeln!(text, "TN:\nSF:{file}")?;
        for (line, count) in lines {
            writeln!(text, "DA:{line},{count}")?;
        }
        writeln!(text, "LF:{}\nLH:{}\nend_of_record", lines.len(), hit(lines))?;
    }
    Ok(text)
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let mut environment = arguments.failures.add_to(Environment::new(&arguments.choices)?)?;
    environment.require_cpu("counted")?;
    environment.variables.push(("PLINTH_COVERAGE", "on".into()));
    output::check_writable(&arguments.output)?;
    let (mut kernels, mut counts) = (Vec::new(), Counts::new());
    let ending = journal::follow(&environment, &arguments.program, |_, _, record| {
        if let Record::Coverage(kernel) = record {
            kernels.push(kernel);
        }
        Ok(())
    })?;
    for kernel in &kernels {
        add(&mut counts, kernel, ending.folder.path())?;
    }
    let path = output::path_for(&arguments.output, output::own_rank());
    std::fs::write(&path, lcov(&counts)?)
        .with_context(|| format!("cannot write {}", path.display()))?;
    if counts.is_empty() {
        let cause =
            ending.why_unused().unwrap_or("its kernels have no lines; compile with -g".into());
        eprintln!("plinth coverage: nothing was counted, since {cause}");
        return Ok(ending.code().max(1).into());
    }
    let [ran, all]: [usize; 2] = [hit, BTreeMap::len].map(|count| counts.values().map(count).sum());
    eprintln!("plinth coverage: {ran} of {all} lines of kernels ran; wrote {}", path.display());
    Ok(ending.code().into())
}
