//! `--device opencl`, with drivers that work and drivers that do not.

use std::process::Command;

use plinth_testkit::{Run, installation, mock_opencl_driver, on_opencl_driver, pocl};

use crate::{assert_refused, plinth};

fn with_defect(defect: &str, arguments: &[&str]) -> Command {
    let mut command = plinth(arguments);
    command.env("OCL_ICD_VENDORS", mock_opencl_driver()).env("MOCK_DEFECT", defect);
    // The list of drivers that `plinth` gives the OpenCL loader is kept there.
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

#[test]
fn a_driver_that_cannot_be_used_is_named_with_the_cause_and_harms_no_other_device() {
    for (defect, cause) in [
        ("old", "it is OpenCL 1.2, and Plinth needs OpenCL 3.0"),
        ("failing", "CL_OUT_OF_RESOURCES"),
        ("no-device", "it finds no device"),
        ("no-spirv", "Mock GPU: it takes no SPIR-V"),
        ("coarse", "Mock GPU: its shared virtual memory is coarse-grained"),
    ] {
        let finished = with_defect(defect, &["devices", "--device", "opencl"]).run();
        assert!(!finished.status.success() && finished.stderr.contains(cause), "{finished}");
        let listed = with_defect(defect, &["devices", "--device", "all"]).run().success();
        assert!(listed.contains("Plinth CPU") && !listed.contains("Mock"), "{listed}");
        let report = with_defect(defect, &["doctor"]).run().success();
        assert!(report.lines().any(|it| it.contains("vendors") && it.contains(cause)), "{report}");
    }
}

#[test]
fn a_missing_driver_is_an_error_and_plinths_own_does_not_count() {
    let (empty, own) = (tempfile::tempdir().unwrap(), installation().join("lib/libze_plinth.so.1"));
    for (place, cause) in [
        (empty.path(), "no other OpenCL driver is installed"),
        (&own, "no other OpenCL driver is installed"),
        ("libabsent.so".as_ref(), "libabsent.so"),
    ] {
        let finished = plinth(&["devices", "--device=opencl"]).env("OCL_ICD_VENDORS", place).run();
        assert!(!finished.status.success() && finished.stderr.contains(cause), "{finished}");
    }
}

#[test]
fn a_driver_that_crashes_is_opened_only_on_request() {
    let listed = with_defect("crash", &["devices"]).env("PLINTH_DEVICE", "auto").run().success();
    assert!(listed.contains("Plinth"), "{listed}");
    let report = with_defect("crash", &["doctor"]).run().stdout;
    assert!(report.contains("an OpenCL driver failed"), "{report}");
}

#[test]
fn a_driver_that_makes_no_context_fails_only_its_own_device() {
    let finished =
        with_defect("no-context", &["selftest", "--device", "opencl", "--cpu-type"]).run();
    let has = |text| finished.stdout.contains(text) || finished.stderr.contains(text);
    assert!(has("ok      Plinth CPU") && has("CL_DEVICE_NOT_AVAILABLE"), "{finished}");
}

#[test]
fn the_checker_refuses_another_drivers_device() {
    assert_refused(plinth(&["check", "--device", "opencl", "--", "true"]).run(), "CPU");
}

#[test]
fn a_kernel_runs_on_pocl_with_each_kind_of_memory() {
    let mock = mock_opencl_driver();
    for (driver, defect) in
        [(&pocl(), ""), (&mock, "no-system-memory"), (&mock, "no-unified-memory")]
    {
        let mut command = with_defect(defect, &["selftest"]);
        on_opencl_driver(&mut command, driver).env("MOCK_DRIVER", pocl());
        let report = command.run().success();
        assert!(report.starts_with("ok      Plinth OpenCL ("), "{report}");
    }
}
