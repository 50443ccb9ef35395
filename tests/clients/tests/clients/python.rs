//! A fixed sample of dpctl's and dpnp's own tests. `suites.py` also runs them whole. And the newest
//! oneMKL and scikit-learn-intelex, against NumPy and scikit-learn.

use std::time::Duration;

use plinth_testkit::{Run, package, target_directory};

use crate::Adapter;

fn passes_one_in(every: u32, suite: &str, adapter: Adapter) {
    let journals = target_directory().join("clients").join(suite);
    // Left from an earlier run, they would be resumed.
    let _ = std::fs::remove_dir_all(&journals);
    let mut python = adapter.run(package("dpnp").join("bin/python"));
    python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/suites.py")).arg(suite);
    python.arg(format!("--every={every}")).arg("--journals").arg(journals);
    println!("{}", python.run_within(Duration::from_secs(3600)).success());
}

#[test]
#[ignore = "make test-clients"]
fn dpctl_passes_a_sample_of_its_suite() {
    passes_one_in(25, "dpctl", Adapter::Second);
}

#[test]
#[ignore = "make test-clients"]
fn dpnp_passes_a_sample_of_its_suite() {
    passes_one_in(100, "dpnp", Adapter::First);
}

fn newest_library_is_right(name: &str) {
    let environment = package("dpnp-newest");
    let mut python =
        Adapter::Second.under(&["run", "--intel-compat"], environment.join("bin/python"));
    python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/programs/libraries.py")).arg(name);
    let output = python.run_within(Duration::from_secs(900)).success();
    assert!(output.starts_with("Plinth"), "it ran on another device:\n{output}");
}

#[test]
#[ignore = "make test-clients"]
fn the_newest_onemkl_is_right_with_intel_compat() {
    newest_library_is_right("onemkl");
}

#[test]
#[ignore = "make test-clients"]
fn scikit_learn_intelex_fits_as_scikit_learn_does() {
    newest_library_is_right("sklearn");
}
