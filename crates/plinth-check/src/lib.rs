//! Internal to Plinth: findings, the trace and injected failures, as a layer over the driver.
//!
//! The checker stands on both sides of the core. Above it, [`api`] takes each call on its way to
//! the driver and keeps a [`model`] of what the program has asked for. Below it, [`device`] wraps
//! the CPU, and sees the bytes that each command really touches. With no tool on, the driver hands
//! out its own functions and its own device, and none of this runs.
//!
//! Findings rest on what the program has *ordered*, never on how a run happened to go: a command is
//! in flight until the host has seen that it is over.
//!
//! Locks are taken in this order: the model, a launch's bindings, the table of allocations, an
//! allocation's own, the journal.

mod allocation;
mod api;
mod device;
mod journal;
mod model;
mod options;
mod stack;
mod watchdog;

use std::ffi::c_void;
use std::sync::Arc;

use plinth_compiler::instrument::Checks;
use plinth_core::device::Device;

use options::Options;

/// Starts the tools that the settings ask for. An error names the setting that is wrong.
pub fn start() -> Result<(), String> {
    let options = Options::read().as_ref().map_err(Clone::clone)?;
    if options.observes() { journal::open() } else { Ok(()) }
}

/// What the driver should hand out for the API function `name`, which it implements as `function`.
pub fn intercept(name: &str, function: *const c_void) -> *const c_void {
    let options = Options::get();
    let is_wanted = options.observes() || !options.failures.is_empty();
    is_wanted.then(|| api::wrapper(name, function)).flatten().unwrap_or(function)
}

/// What the CPU must compile into its kernels, if it is to be [`watch`]ed.
pub fn kernel_checks() -> Option<Checks> {
    Options::get().kernel_checks()
}

/// The device that the driver should list for a CPU that was given [`kernel_checks`].
pub fn watch(cpu: Arc<dyn Device>) -> Arc<dyn Device> {
    match kernel_checks() {
        Some(checks) => Arc::new(device::Watched::new(cpu, checks)),
        None => cpu,
    }
}
