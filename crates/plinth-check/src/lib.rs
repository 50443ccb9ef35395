//! Internal to Plinth: the checker, the tracer and line coverage. They observe the core, and know
//! no API.
//!
//! The checker has two parts. As an observer, [`checker`] follows what the program declares, and
//! works out from that which commands are sure to be over at each point: see [`ordering`]. Below the
//! core, [`device`] wraps the CPU and sees the bytes that each command really touches.
//!
//! Findings rest on what the program has *ordered*, never on how a run happened to go: a command is
//! in flight until the host has seen that it is over.
//!
//! Locks are taken in this order: the model, a launch's bindings, the freed allocations, an
//! allocation's own, the journal.

mod allocation;
mod checker;
mod checks;
mod command;
mod coverage;
mod device;
mod exit;
mod history;
mod host;
mod journal;
mod lambdas;
mod lifetime;
mod model;
mod objects;
mod options;
mod ordering;
mod platform;
mod resources;
mod shadows;
mod site;
mod tracer;

use std::sync::Arc;

use plinth_compiler::instrument::Checks;
use plinth_core::device::Device;
use plinth_core::observer::Observer;

use options::Options;
pub use platform::attach;

/// The observers that the settings ask for.
pub fn observers() -> Vec<Box<dyn Observer>> {
    let mut observers: Vec<Box<dyn Observer>> = Vec::new();
    if Options::get().checks() {
        observers.push(Box::new(checker::Checker));
    }
    if Options::get().trace {
        observers.push(Box::new(tracer::Tracer::default()));
    }
    observers
}

/// Opens the observers' journal. An error names the setting that is wrong.
pub fn start() -> Result<(), String> {
    let options = Options::read().as_ref().map_err(Clone::clone)?;
    if options.checks() || options.trace || options.coverage { journal::open() } else { Ok(()) }
}

/// Tells the `plinth` command why the driver lists no device.
pub fn explain_no_device(cause: &dyn std::fmt::Display) {
    journal::write(&plinth_finding::Record::NoDevice(cause.to_string()));
}

/// Whether a tool is on that works only on the CPU.
pub fn needs_cpu() -> bool {
    Options::get().checks() || Options::get().coverage
}

/// What the CPU must compile into its kernels, if it is to be [`watch`]ed.
pub fn kernel_checks() -> Option<Checks> {
    Options::get().kernel_checks()
}

/// The device that the driver should list for a CPU that was given [`kernel_checks`].
pub fn watch(cpu: Arc<dyn Device>) -> Arc<dyn Device> {
    match kernel_checks() {
        Some(checks) => Arc::new(device::Watched::new(cpu, checks)),
        None if Options::get().coverage => Arc::new(coverage::Counted(cpu)),
        None => cpu,
    }
}
