//! `plinth run` and `plinth env`.

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use plinth_testkit::{HostProgram, Loader, OpenCl, Opt, Run, installation, repository};
use tempfile::TempDir;

use crate::{assert_refused, plinth, plinth_at};

/// A copy of the installation in a folder of this name.
fn moved_to(name: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir_in(installation().with_file_name("")).unwrap();
    let root = folder.path().join(name);
    Command::new("cp").arg("-al").args([installation(), &root]).run().success();
    (folder, root)
}

fn variable(name: &str, command: &mut Command) -> String {
    command.args(["--", "printenv", name]).run().success().trim_end().to_owned()
}

#[test]
fn the_demo_runs_from_a_moved_installation_with_no_loader_installed() {
    let (_folder, root) = moved_to("l'été $HOME");
    let demo = repository().join("demo");
    let program = HostProgram::new(demo.join("demo.c")).flag("-O2").build();
    let kernel =
        OpenCl::new(std::fs::read_to_string(demo.join("product.cl")).unwrap()).build(Opt::O2);
    let output = plinth_at(&root, &[Path::new("run"), &program, kernel.path()]).run().success();
    assert!(output.contains("device: Plinth"), "{output}");
    assert!(output.contains(" 1048576 of 1048576 elements right"), "{output}");
}

#[test]
fn the_exit_status_and_signals_are_the_programs_own() {
    assert_eq!(plinth(&["run", "--", "sh", "-c", "exit 42"]).run().status.code(), Some(42));
    for signal in [libc::SIGTERM, libc::SIGPIPE] {
        let script = format!("kill -{signal} $$");
        assert_eq!(plinth(&["run", "sh", "-c", &script]).run().status.signal(), Some(signal));
    }
}

#[test]
fn flags_after_the_program_are_the_programs() {
    let output =
        plinth(&["run", "--threads=2", "echo", "--threads", "x", "--help"]).run().success();
    assert_eq!(output, "--threads x --help\n");
}

#[test]
fn a_program_that_cannot_start_is_named_with_a_shells_status() {
    for (program, status) in [("no-such-program", 127), ("/", 126)] {
        for command in [&["run"][..], &["check"], &["trace", "-o", "/dev/null"]] {
            let finished = plinth(command).arg(program).run();
            assert_eq!(finished.status.code(), Some(status), "{finished}");
            assert!(finished.stderr.contains(&format!("cannot run {program}")), "{finished}");
        }
    }
}

#[test]
fn a_closed_pipe_is_no_failure_and_hides_none() {
    let succeeds = |arguments: &[&str]| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        plinth(arguments).stdout(writer).stderr(Stdio::null()).status().unwrap().success()
    };
    assert!(succeeds(&["check", "--list"]));
    assert!(!succeeds(&["check", "--json", "/dev/stdout", "false"]));
}

#[test]
fn a_flag_overrides_its_variable() {
    let mut command = plinth(&["run", "--threads", "3"]);
    assert_eq!(variable("PLINTH_THREADS", command.env("PLINTH_THREADS", "many")), "3");
}

#[test]
fn a_mistyped_setting_stops_the_run_with_the_valid_values() {
    let devices = "auto, cpu, cuda, opencl or all";
    assert_refused(plinth(&["run", "--device", "cuad", "true"]).run(), devices);
    assert_refused(
        plinth(&["run", "true"]).env("PLINTH_ISA", "neon").run(),
        "sse2, avx2 or avx512",
    );
}

#[test]
fn what_the_user_has_listed_is_kept() {
    let driver = installation().join("lib/libze_plinth.so.1");
    for (name, given, expected) in [
        ("ZE_ENABLE_ALT_DRIVERS", "other.so", format!("{},other.so", driver.display())),
        ("SYCL_DEVICE_ALLOWLIST", "DeviceType:cpu", "DeviceType:cpu|BackendName:level_zero".into()),
    ] {
        assert_eq!(variable(name, plinth(&["run"]).env(name, given)), expected);
    }
}

#[test]
fn the_fallback_loader_comes_first_only_before_a_broken_one() {
    let fallback = installation().join("lib/plinth/loader");
    let broken = tempfile::tempdir().unwrap();
    std::fs::write(broken.path().join("libze_loader.so.1"), "not a library").unwrap();
    let (old, current) = (Loader::Old.directory(), Loader::Current.directory());
    let (old, current, broken, fallback) = (&*old, &*current, broken.path(), &*fallback);
    for (given, expected) in
        [(current, vec![current]), (old, vec![old, fallback]), (broken, vec![fallback, broken])]
    {
        let path = variable("LD_LIBRARY_PATH", plinth(&["run"]).env("LD_LIBRARY_PATH", given));
        let others = ["opencl-loader", "loader-alias", "ocloc"];
        let folders = std::env::split_paths(&path);
        let folders = folders.filter(|it| !others.iter().any(|other| it.ends_with(other)));
        assert_eq!(folders.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_program_gets_one_loader_under_both_of_its_names() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("names.c");
    let text = r#"#include <dlfcn.h>
        static void *init(const char *name) { return dlsym(dlopen(name, RTLD_NOW), "zeInit"); }
        int main(void) {
            void *plain = init("libze_loader.so");
            return !plain || plain != init("libze_loader.so.1");
        }"#;
    std::fs::write(&source, text).unwrap();
    let program = folder.path().join("names");
    Command::new("cc").arg(source).args(["-ldl", "-o"]).arg(&program).run().success();
    for given in [Loader::Old.directory(), Loader::Current.directory(), folder.path().into()] {
        plinth(&["run"]).arg(&program).env("LD_LIBRARY_PATH", given).run().success();
    }
}

#[test]
fn plinth_is_listed_for_opencl_beside_the_drivers_of_the_programs_own_prefix() {
    let (prefix, cache) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (bin, vendors) = (prefix.path().join("bin"), prefix.path().join("etc/OpenCL/vendors"));
    for folder in [&bin, &vendors] {
        std::fs::create_dir_all(folder).unwrap();
    }
    std::fs::write(vendors.join("other.icd"), "libother.so\r\n").unwrap();
    std::fs::copy("/bin/sh", bin.join("sh")).unwrap();
    let mut command = plinth(&["run"]);
    command.arg(bin.join("sh")).args(["-c", r#"/bin/cat "$OCL_ICD_VENDORS"/*.icd"#]);
    let listed = command.env("XDG_CACHE_HOME", cache.path()).run().success();
    let driver = installation().join("lib/libze_plinth.so.1");
    for library in ["libother.so", driver.to_str().unwrap()] {
        assert_eq!(listed.split('\n').filter(|line| *line == library).count(), 1, "{listed}");
    }
}

#[test]
fn env_sets_what_run_sets_however_often_it_is_evaluated() {
    let (_folder, root) = moved_to("it's `here` $(false)");
    let sorted = |output: String| {
        let ours = ["ZE_", "OCL_", "LD_", "SYCL_", "PLINTH_"];
        let lines = output.lines().filter(|line| ours.iter().any(|start| line.starts_with(start)));
        lines.map(str::to_owned).collect::<std::collections::BTreeSet<_>>()
    };
    let by_run = plinth_at(&root, &["run", "--threads=2", "/usr/bin/env"]).run().success();
    let script = r#"for _ in 1 2; do eval "$("$0" env --threads=2)"; done; /usr/bin/env"#;
    let mut shell = Command::new("/bin/sh");
    shell.env_clear().env("PLINTH_DEVICE", "cpu").args(["-c", script]).arg(root.join("bin/plinth"));
    assert_eq!(sorted(shell.run().success()), sorted(by_run));
}

#[test]
fn an_installation_that_cannot_work_says_why() {
    let (_folder, root) = moved_to("a,b");
    assert_refused(plinth_at(&root, &["run", "true"]).run(), "no ',' in its path");
    std::fs::remove_file(root.join("lib/libze_plinth.so.1")).unwrap();
    assert_refused(plinth_at(&root, &["run", "true"]).run(), "libze_plinth.so.1 is missing");
}
