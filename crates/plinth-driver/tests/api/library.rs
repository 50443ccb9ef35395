//! The shared library itself, and how it starts.

use std::process::Command;

use plinth_abi::table::{ZE_TABLES, ZER_TABLES, ZES_TABLES, ZET_TABLES};
use plinth_testkit::{Loader, Run, driver};

use crate::rig::{KERNELS, PROGRAM};

#[test]
fn it_exports_what_the_loaders_look_for_and_nothing_else() {
    let listing = Command::new("nm").args(["-D", "--defined-only"]).arg(driver()).run().success();
    let mut exported: Vec<_> =
        listing.lines().filter_map(|line| line.split(' ').next_back()).collect();
    let tables = [ZE_TABLES, ZET_TABLES, ZES_TABLES, ZER_TABLES].into_iter().flatten();
    let mut getters: Vec<_> = tables.map(|table| table.getter).collect();
    getters.push("clGetExtensionFunctionAddress");
    getters.push("plinthInternalRewrite");
    getters.extend(["oclocFreeOutput", "oclocInvoke", "oclocVersion"]);
    exported.sort_unstable();
    getters.sort_unstable();
    assert_eq!(exported, getters);
}

#[test]
fn it_needs_only_the_systems_c_and_cxx_libraries() {
    let dynamic = Command::new("readelf").arg("-d").arg(driver()).run().success();
    assert!(dynamic.contains("[libze_plinth.so.1]"), "{dynamic}");
    for unwanted in ["OpenCL", "LLVM", "cuda", "ze_loader"] {
        let mut needed = dynamic.lines().filter(|line| line.contains("NEEDED"));
        assert!(!needed.any(|line| line.contains(unwanted)), "{dynamic}");
    }
}

#[test]
fn a_mistyped_setting_stops_it_with_a_message() {
    for loader in Loader::ALL {
        let mut command = loader.command(&*PROGRAM);
        command.arg(&*KERNELS).arg("an_empty_transfer_still_signals");
        let finished = command.env("PLINTH_THREADS", "many").run();
        assert_eq!(finished.status.code(), Some(1), "{finished}");
        assert_eq!(finished.stderr.matches("plinth: PLINTH_THREADS").count(), 1, "{finished}");
    }
}
