//! The table of kernel times, printed as Markdown a row at a time.

use anyhow::{Context, Result, ensure};

use crate::contender::{Contender, Kind};
use crate::race::Timing;
use crate::statistics::geometric_mean;

/// Prints a row: a name on the left, then figures.
pub fn print_row(name: &str, cells: impl IntoIterator<Item = String>) {
    let cells: String = cells.into_iter().map(|cell| format!(" {cell:>12} |")).collect();
    println!("| {name:26} |{cells}");
}

pub fn print_heading(name: &str, titles: Vec<String>) {
    let rule = format!("{:->13}:|", "").repeat(titles.len());
    println!();
    print_row(name, titles);
    println!("|{:-<28}|{rule}", "");
}

/// Gives a kernel's figure from the contenders' results, unless one that it needs failed.
type Figure = Box<dyn Fn(&[Option<Timing>]) -> Option<f64>>;

struct Column {
    title: String,
    figure: Figure,
    values: Vec<f64>,
}

pub struct Table {
    columns: Vec<Column>,
    labels: Vec<String>,
    /// The compile times of each contender.
    compiles: Vec<Vec<f64>>,
    /// Each kernel's figure in the last column of ratios.
    headline: Vec<(&'static str, f64)>,
    kinds: Vec<Kind>,
    failures: Vec<(Kind, String)>,
}

impl Table {
    /// Each contender's time, then how many times faster the first is than each of the others.
    pub fn new(contenders: &[Contender]) -> Self {
        let mut columns = Vec::new();
        let mut add = |title, figure| columns.push(Column { title, figure, values: Vec::new() });
        for (i, contender) in contenders.iter().enumerate() {
            let milliseconds: Figure = Box::new(move |results| Some(results[i]?.run * 1e3));
            add(format!("{} ms", contender.label), milliseconds);
        }
        for (i, contender) in contenders.iter().enumerate().skip(1) {
            let ratio = move |results: &[Option<Timing>]| Some(results[i]?.run / results[0]?.run);
            add(format!("× {}", contender.label), Box::new(ratio));
        }
        let is_peer = |&i: &usize| contenders[i].kind != Kind::Plinth;
        let peers: Vec<_> = (1..contenders.len()).filter(is_peer).collect();
        if peers.len() > 1 {
            let ratio = move |results: &[Option<Timing>]| {
                let times = peers.iter().filter_map(|&i| Some(results[i]?.run));
                Some(times.reduce(f64::min)? / results[0]?.run)
            };
            add("× best peer".into(), Box::new(ratio));
        }
        add("compile ms".into(), Box::new(|results| Some(results[0]?.compile * 1e3)));

        print_heading("kernel", columns.iter().map(|column| column.title.clone()).collect());
        let labels = contenders.iter().map(|contender| contender.label.clone()).collect();
        let compiles = vec![Vec::new(); contenders.len()];
        let kinds = contenders.iter().map(|contender| contender.kind).collect();
        Self { columns, labels, kinds, compiles, headline: Vec::new(), failures: Vec::new() }
    }

    pub fn add(&mut self, kernel: &'static str, results: Vec<Result<Timing>>) {
        let mut timings = Vec::new();
        for (i, result) in results.into_iter().enumerate() {
            match &result {
                Ok(timing) => self.compiles[i].push(timing.compile),
                Err(error) => {
                    let message = format!("{kernel}, {}: {error:#}", self.labels[i]);
                    self.failures.push((self.kinds[i], message));
                }
            }
            timings.push(result.ok());
        }
        let ratio = self.last_ratio().and_then(|column| (column.figure)(&timings));
        self.headline.extend(ratio.map(|ratio| (kernel, ratio)));
        let cells = self.columns.iter_mut().map(|column| {
            let value = (column.figure)(&timings);
            column.values.extend(value);
            value.map_or("failed".into(), |value| format!("{value:.2}"))
        });
        print_row(kernel, cells);
    }

    /// Lists all failures. One of Plinth's is an error.
    pub fn report_failures(&self) -> Result<()> {
        if !self.failures.is_empty() {
            println!("\nThese failed, and are left out of the means:\n");
            self.failures.iter().for_each(|(_, message)| println!("- {message}"));
        }
        ensure!(self.failures.iter().all(|it| it.0 != Kind::Plinth), "Plinth failed");
        Ok(())
    }

    fn last_ratio(&self) -> Option<&Column> {
        self.columns.iter().rfind(|column| column.title.starts_with('×'))
    }

    pub fn chart(&self) -> Result<String> {
        let column = self.last_ratio().context("a chart needs two runtimes")?;
        let peer = column.title.trim_start_matches("× ");
        Ok(crate::chart::svg(&format!("Speed of {} over {peer}", self.labels[0]), &self.headline))
    }

    pub fn summarise(&self) {
        let over_columns = |summary: fn(&[f64]) -> f64| {
            self.columns.iter().map(move |column| format!("{:.2}", summary(&column.values)))
        };
        print_row("**geometric mean**", over_columns(geometric_mean));
        print_row("**least**", over_columns(|all| all.iter().copied().fold(f64::NAN, f64::min)));
        let compiles = self.labels.iter().zip(&self.compiles);
        let compiles: Vec<_> = compiles
            .map(|(label, all)| format!("{label} {:.1}", geometric_mean(all) * 1e3))
            .collect();
        println!("\nCold compile, geometric mean in ms: {}.", compiles.join(", "));
    }
}
