//! `make bench`: feeds the same SPIR-V, and then the same OpenCL C, to Plinth, Intel's OpenCL CPU
//! runtime and PoCL, checks every output against plain Rust, and prints times and ratios as Markdown.

mod case;
mod cases;
mod chart;
mod conditions;
mod contender;
mod files;
mod gpu;
mod overheads;
mod peak;
mod race;
mod runtime;
mod statistics;
mod table;
mod triad;
mod twin;
mod worker;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use conditions::Conditions;

use contender::{Contender, Kind};
use files::Files;
use race::Race;
use runtime::Input;
use table::Table;

/// Runs the same kernels on Plinth and its peers. The modules are left in target/bench.
#[derive(Parser)]
struct Options {
    /// Run only the kernels whose names contain one of these. `overheads` names the last table.
    filters: Vec<String>,
    /// The runtimes to run. Ratios say how many times faster the first is.
    #[arg(long, value_delimiter = ',', default_value = "plinth,intel,pocl")]
    runtimes: Vec<Kind>,
    /// The forms in which the kernels are given. Each has a table.
    #[arg(long, value_delimiter = ',', ignore_case = true, default_value = "spirv,source")]
    inputs: Vec<Input>,
    #[command(flatten)]
    conditions: Conditions,
    /// Keep the best of so many launches.
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Race Plinth on an NVIDIA GPU against nvcc and CUDA instead.
    #[arg(long)]
    gpu: bool,
    /// Add Plinth on one thread, for parallel efficiency.
    #[arg(long)]
    scaling: bool,
    /// Add another build of Plinth's driver library.
    #[arg(long, value_name = "LIBRARY")]
    baseline: Option<PathBuf>,
    /// Add Plinth with these checks on. It may be given several times.
    #[arg(long, value_name = "KINDS")]
    check: Vec<String>,
    /// Draw the first table's last column of ratios.
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// Run nothing, but fill a folder from which `--runtimes plinth --inputs spirv` runs anywhere.
    #[arg(long, value_name = "FOLDER")]
    pack: Option<PathBuf>,
    #[arg(long, hide = true, ignore_case = true, requires = "kernels")]
    worker: Option<Kind>,
    #[arg(long, hide = true)]
    kernels: Option<PathBuf>,
}

impl Options {
    fn selects(&self, name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
    }

    fn contenders(&self, files: &Files, input: Input) -> Result<Vec<Contender>> {
        let contender = |label: &str, kind| Contender {
            label: label.into(),
            kind,
            input,
            conditions: self.conditions,
            files: files.clone(),
            checks: None,
        };
        let named = self.runtimes.iter().map(|&kind| match kind {
            Kind::Plinth => contender("Plinth", kind),
            Kind::Intel => contender("Intel", kind),
            Kind::Pocl => contender("PoCL", kind),
        });
        let mut all: Vec<_> = named.collect();
        if input == Input::Source && self.runtimes.contains(&Kind::Plinth) {
            all.push(Contender { input: Input::Spirv, ..contender("Level Zero", Kind::Plinth) });
        }
        if self.scaling {
            let conditions = Conditions { threads: Some(NonZeroUsize::MIN), ..self.conditions };
            all.push(Contender { conditions, ..contender("1 thread", Kind::Plinth) });
        }
        if let Some(driver) = &self.baseline {
            let files = Files { driver: driver.canonicalize()?, ..files.clone() };
            all.push(Contender { files, ..contender("baseline", Kind::Plinth) });
        }
        for checks in &self.check {
            let label = checks.split(',').next().unwrap_or(checks);
            all.push(Contender { checks: Some(checks.clone()), ..contender(label, Kind::Plinth) });
        }
        Ok(all)
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    if let (Some(kind), Some(kernels)) = (options.worker, &options.kernels) {
        let (input, clock) = (options.inputs[0], options.conditions.clock);
        return match (kind, input) {
            (Kind::Plinth, Input::Spirv) => {
                worker::serve::<runtime::LevelZero>(kernels, input, clock)
            }
            _ => worker::serve::<runtime::OpenCl>(kernels, input, clock),
        };
    }
    let files = Files::find()?;
    if let Some(folder) = &options.pack {
        return files.pack(folder);
    }

    let selected: Vec<_> = cases::ALL.iter().filter(|case| options.selects(case.name)).collect();
    let overheads = options.selects("overheads");
    ensure!(overheads || !selected.is_empty(), "no kernel's name contains {:?}", options.filters);
    if options.gpu {
        return gpu::run(&files, &selected, overheads, options.rounds);
    }
    for &input in &options.inputs {
        println!("\n## From {}\n", if input == Input::Spirv { "SPIR-V" } else { "OpenCL C" });
        let contenders = options.contenders(&files, input)?;
        let mut given = selected.clone();
        given.retain(|it| input.file(&files.kernels, it.name).exists());
        if !given.is_empty() {
            let mut race = Race::new(&contenders, options.rounds)?;
            let mut table = Table::new(&contenders);
            for &benchmark in given {
                table.add(benchmark.name, race.run(benchmark));
            }
            table.summarise();
            if let Some(file) = options.chart.as_ref().filter(|_| input == options.inputs[0]) {
                std::fs::write(file, table.chart()?)?;
            }
            table.report_failures()?;
        }
        if overheads {
            overheads::report(&contenders, options.rounds)?;
        }
    }
    Ok(())
}
