//! `plinth devices`, `selftest`, `doctor`, `settings` and `completions`.

use plinth_testkit::{Loader, Run, repository};
use serde_json::Value;

use crate::{assert_refused, plinth};

fn listed(flags: &[&str]) -> Vec<Value> {
    serde_json::from_str(&plinth(&["devices", "--json"]).args(flags).run().success()).unwrap()
}

#[test]
fn the_cpu_is_listed_as_a_gpu_with_the_threads_asked_for() {
    let [device] = &listed(&["--threads", "3"])[..] else { panic!("not one device") };
    assert_eq!((&device["type"], &device["compute_units"]), (&"gpu".into(), &3.into()));
    assert_eq!(device["sub_group_sizes"], serde_json::json!([8, 16, 32, 64]));
    let text = plinth(&["devices"]).run().success();
    assert!(text.starts_with(&format!("0: {}\n", device["name"].as_str().unwrap())), "{text}");
}

#[test]
fn the_cpu_can_be_listed_under_its_own_type_too() {
    let types: Vec<_> =
        listed(&["--cpu-type"]).iter().map(|device| device["type"].clone()).collect();
    assert_eq!(types, ["gpu", "cpu"]);
}

/// The memory of each device in MiB, followed by that of its tiles.
fn node(hierarchy: &str, mask: &str) -> Vec<Vec<u64>> {
    let mut command = plinth(&["devices", "--json", "--cpu-devices", "2", "--tiles", "3"]);
    command.args(["--memory", "1.5 GB"]).env("ZE_FLAT_DEVICE_HIERARCHY", hierarchy);
    let output = command.env("ZE_AFFINITY_MASK", mask).run().success();
    let sizes = |device: &Value| {
        let parts = [device].into_iter().chain(device["sub_devices"].as_array().unwrap());
        parts.map(|part| part["memory_bytes"].as_u64().unwrap() >> 20).collect()
    };
    serde_json::from_str::<Vec<Value>>(&output).unwrap().iter().map(sizes).collect()
}

#[test]
fn the_hierarchy_and_the_mask_choose_among_devices_and_tiles() {
    assert_eq!(node("", ""), [[1536, 512, 512, 512]; 2]);
    assert_eq!(node("COMPOSITE", "1.2,0.1,1.0,2"), [&[512][..], &[1024, 512, 512]]);
    assert_eq!(node("FLAT", ""), [[512]; 6]);
    assert_eq!(node("combined", "0,4,5,6"), [[512]; 3]);
}

#[test]
fn sycl_is_given_immediate_lists_only_for_discrete_devices() {
    let exports = |flags: &[&str]| plinth(&["env"]).args(flags).run().success();
    assert!(exports(&["--tiles", "2"]).contains("export UR_L0_USE_IMMEDIATE_COMMANDLISTS='1'\n"));
    assert!(!exports(&[]).contains("IMMEDIATE"));
    for (lists, has_graphs) in [("0", false), ("1", true)] {
        let mut command = plinth(&["env", "--tiles", "2"]);
        let exports = command.env("UR_L0_USE_IMMEDIATE_COMMANDLISTS", lists).run().success();
        assert_eq!(exports.contains("IMMEDIATE_APPEND_PATH='1'"), has_graphs);
    }
}

#[test]
fn a_node_that_cannot_be_is_refused_by_its_cause() {
    let refused =
        |flags: &[&str], cause| assert_refused(plinth(&["devices"]).args(flags).run(), cause);
    refused(&["--cpu-devices", "-1"], "from 1 to 64");
    refused(&["--tiles", "two"], "from 1 to 8");
    refused(&["--memory", "512"], "such as 500M");
    refused(&["--tiles", "2", "--device", "cuda"], "are for the CPU");
    let mut flat = plinth(&["devices", "--tiles", "2"]);
    flat.envs([("ZE_FLAT_DEVICE_HIERARCHY", "FLAT"), ("ZE_AFFINITY_MASK", "0.1")]);
    assert_refused(flat.run(), "has 0.1, but ZE_FLAT_DEVICE_HIERARCHY");
}

#[test]
fn a_mask_that_hides_every_device_is_named() {
    assert_refused(plinth(&["devices"]).env("ZE_AFFINITY_MASK", "7").run(), "ZE_AFFINITY_MASK");
}

#[test]
fn the_self_test_passes_whichever_loader_is_installed() {
    for loader in Loader::ALL {
        let output =
            plinth(&["selftest"]).env("LD_LIBRARY_PATH", loader.directory()).run().success();
        assert!(output.starts_with("ok      Plinth"), "{output}");
    }
}

#[test]
fn the_doctor_names_what_hides_the_device() {
    let healthy = plinth(&["doctor"]).run().success();
    assert!(healthy.contains("a kernel ran on Plinth"), "{healthy}");
    let old = plinth(&["doctor"]).env("LD_LIBRARY_PATH", Loader::Old.directory()).run().success();
    assert!(old.contains("too old for SYCL"), "{old}");
    for (variable, value) in
        [("PLINTH_LOG", "loud"), ("ONEAPI_DEVICE_SELECTOR", "opencl:*"), ("ZE_AFFINITY_MASK", "7")]
    {
        let finished = plinth(&["doctor"]).env(variable, value).run();
        let names_it = |line: &str| line.starts_with("PROBLEM") && line.contains(variable);
        assert!(!finished.status.success() && finished.stdout.lines().any(names_it), "{finished}");
    }
}

#[test]
fn doctor_names_the_flag_that_an_installed_onemkl_needs() {
    let prefix = tempfile::tempdir().unwrap();
    std::fs::create_dir(prefix.path().join("lib")).unwrap();
    for (version, is_named) in [(5, false), (6, true)] {
        std::fs::write(prefix.path().join(format!("lib/libmkl_sycl_blas.so.{version}")), "")
            .unwrap();
        let report = plinth(&["doctor"]).env("VIRTUAL_ENV", prefix.path()).run().success();
        assert_eq!(report.contains("plinth run --intel-compat"), is_named, "{report}");
    }
}

#[test]
fn the_manual_holds_the_table_of_settings() {
    let manual = std::fs::read_to_string(repository().join("docs/cli.md")).unwrap();
    let table = plinth(&["settings"]).run().success();
    assert!(manual.contains(&table), "docs/cli.md needs this table:\n{table}");
}

#[test]
fn completions_know_the_subcommands() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(plinth(&["completions", shell]).run().success().contains("selftest"), "{shell}");
    }
}

#[test]
fn the_checker_has_sycl_run_graphs_in_its_immediate_lists() {
    let variables = plinth(&["check", "--", "env"]).run().stdout;
    assert!(variables.contains("UR_L0_CMD_BUFFER_USE_IMMEDIATE_APPEND_PATH=1\n"), "{variables}");
}
