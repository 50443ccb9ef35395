//! Other vendors' drivers: PoCL, and the mocks in `tests/testkit/mocks`.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Run, cached, driver, headers, package, repository};

fn build(source: &str, flag: String) -> PathBuf {
    let source = repository().join("tests/testkit/mocks").join(source);
    cached("mock", (std::fs::read(&source).expect("the source is there"), &flag), |output| {
        let mut cc = Command::new("cc");
        cc.args(["-shared", "-fPIC", "-Wall", "-Werror", &flag, "-isystem"]).arg(headers());
        cc.arg(&source).args(["-ldl", "-o"]).arg(output).run().success();
    })
}

/// An OpenCL driver with the defect that `MOCK_DEFECT` names.
pub fn mock_opencl_driver() -> PathBuf {
    build("opencl.c", format!("-isystem{}/include", package("opencl-loader").display()))
}

/// A Level Zero driver that is not Plinth's. It needs Plinth's in `MOCK_DRIVER`.
pub fn mock_level_zero_driver() -> PathBuf {
    let symbols = Command::new("nm").args(["-D", "--defined-only"]).arg(driver()).run().success();
    let getters = symbols.split_whitespace().filter(|it| it.ends_with("ProcAddrTable"));
    let getters: String = getters.map(|name| format!("GETTER({name})")).collect();
    build("level_zero.c", format!("-DGETTERS={getters}"))
}

/// PoCL's library.
pub fn pocl() -> PathBuf {
    package("pocl").join("lib/libpocl.so.2")
}

/// Has `command` run on the device of an OpenCL driver, with PoCL's newer libstdc++.
pub fn on_opencl_driver<'a>(command: &'a mut Command, driver: &Path) -> &'a mut Command {
    let newer = package("pocl").join("lib/libstdc++.so.6");
    command.env("PLINTH_DEVICE", "opencl").env("OCL_ICD_VENDORS", driver).env("LD_PRELOAD", newer)
}
