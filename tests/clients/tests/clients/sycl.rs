//! The programs in `programs/`, built by DPC++. Each checks its own results.

use std::ffi::OsString;
use std::path::Path;

use plinth_testkit::{Run, build_sycl, package};

use crate::Adapter;

/// The flags that make a program look for libraries in `folder`.
fn library_path(folder: &Path) -> [OsString; 4] {
    ["-Wl,--disable-new-dtags".into(), "-Wl,-rpath".into(), "-Xlinker".into(), folder.into()]
}

/// Runs a program under both adapters, and gives what it printed each time.
fn run(name: &str, flags: &[OsString]) -> [String; 2] {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("programs/{name}.cpp"));
    let program =
        build_sycl(&source, &[&library_path(&package("dpcpp").join("lib")), flags].concat());
    Adapter::ALL.map(|adapter| {
        let output = adapter.run(&program).run().success();
        assert!(output.starts_with("Plinth"), "it ran on another device:\n{output}");
        output
    })
}

fn run_optimised_and_not(name: &str) -> Vec<String> {
    [run(name, &["-O2".into()]), run(name, &["-O0".into(), "-g".into()])].concat()
}

#[test]
#[ignore = "make test-clients"]
fn sycl_ls_lists_the_device() {
    for adapter in Adapter::ALL {
        let listing = adapter.run(package("dpcpp").join("bin/sycl-ls")).run().success();
        let ours = |line: &str| line.starts_with("[level_zero:gpu]") && line.contains("Plinth");
        assert!(listing.lines().any(ours), "{adapter:?}: {listing}");
    }
}

#[test]
#[ignore = "make test-clients"]
fn usm_and_buffers() {
    run_optimised_and_not("memory");
}

#[test]
#[ignore = "make test-clients"]
fn devices_are_partitioned_into_tiles_in_every_hierarchy() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("programs/tiles.cpp");
    let program = build_sycl(&source, &library_path(&package("dpcpp").join("lib")));
    for (hierarchy, counts) in [
        ("COMPOSITE", "2 devices, 0 composite"),
        ("FLAT", "4 devices, 0 composite"),
        ("COMBINED", "4 devices, 2 composite"),
    ] {
        for adapter in Adapter::ALL {
            let mut run =
                adapter.under(&["run", "--cpu-devices=2", "--tiles=2", "--memory=256M"], &program);
            let output = run.env("ZE_FLAT_DEVICE_HIERARCHY", hierarchy).run().success();
            assert!(output.contains(counts), "{hierarchy}, {adapter:?}: {output}");
        }
    }
}

#[test]
#[ignore = "make test-clients"]
fn device_globals() {
    run_optimised_and_not("globals");
}

#[test]
#[ignore = "make test-clients"]
fn queues_events_and_host_tasks() {
    run_optimised_and_not("ordering");
}

#[test]
#[ignore = "make test-clients"]
fn groups_reductions_and_atomics() {
    run_optimised_and_not("groups");
}

#[test]
#[ignore = "make test-clients"]
fn constants_maths_and_printing() {
    for output in run_optimised_and_not("language") {
        assert!(output.contains("stream 42 1.5\n"), "{output}");
        assert!(output.contains("printf 42 1.50 text\n"), "{output}");
    }
}

#[test]
#[ignore = "make test-clients"]
fn graph_updates_and_opencl_c() {
    for output in run("extensions", &["-O2".into()]) {
        print!("{output}");
    }
}

#[test]
#[ignore = "make test-clients"]
fn graphs_pass_the_checker() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("programs/extensions.cpp");
    let flags = [&library_path(&package("dpcpp").join("lib"))[..], &["-O2".into()]].concat();
    let program = build_sycl(&source, &flags);
    for adapter in Adapter::ALL {
        adapter.under(&["check"], &program).run().success();
    }
}

#[test]
#[ignore = "make test-clients"]
fn onedpl_sorts_scans_and_reduces() {
    run("algorithms", &["-O2", "-DONEDPL_USE_TBB_BACKEND=0"].map(Into::into));
}

#[test]
#[ignore = "make test-clients"]
fn onemkl_gemm_gemv_and_dot() {
    // oneMKL comes with dpnp. So does a second copy of SYCL's headers, which must not be preferred.
    let (include, lib) = (package("dpnp").join("include"), package("dpnp").join("lib"));
    let mut flags: Vec<OsString> = ["-O2", "-DMKL_ILP64", "-idirafter"].map(Into::into).into();
    flags.push(include.into());
    flags.extend(library_path(&lib));
    for library in ["sycl_blas.so.5", "intel_ilp64.so.2", "sequential.so.2", "core.so.2"] {
        flags.push(lib.join(format!("libmkl_{library}")).into());
    }
    run("blas", &flags);
}

#[test]
#[ignore = "make test-clients"]
fn the_checker_shows_a_mistake_at_the_programs_own_line() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("programs/mistakes.cpp");
    let text = std::fs::read_to_string(&source).unwrap();
    let mistakes = [
        ("overrun", "out-of-bounds"),
        ("local_race", "data-race"),
        ("no_dependency", "command-race"),
        ("no_wait", "host-race"),
        ("early_total", "host-race"),
    ];
    for level in ["-O0", "-O2"] {
        let flags =
            [&library_path(&package("dpcpp").join("lib"))[..], &[level.into(), "-g".into()]];
        let program = build_sycl(&source, &flags.concat());
        for adapter in Adapter::ALL {
            let check = |name, bug| adapter.under(&["check"], &program).args([name, bug]).run();
            check("none", "0").success();
            for (name, kind) in mistakes {
                let finished = check(name, "1");
                let line = text.lines().find(|it| it.ends_with(&format!("// @{name}"))).unwrap();
                let shows = |it: &str| finished.stderr.contains(it);
                assert!(
                    shows(&format!("error[{kind}]")) && shows(line) && !shows("zeCommand"),
                    "{finished}"
                );
            }
        }
    }
}

#[test]
#[ignore = "make test-clients"]
fn a_kernel_is_counted_named_for_perf_and_debugged() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("programs/mistakes.cpp");
    let text = std::fs::read_to_string(&source).unwrap();
    let line = 1 + text.lines().position(|it| it.ends_with("// @local_race")).unwrap();
    let flags = [&library_path(&package("dpcpp").join("lib"))[..], &["-O0".into(), "-g".into()]];
    let program = build_sycl(&source, &flags.concat());
    let run =
        |tool: &[&str]| Adapter::Second.under(tool, &program).args(["none", "0"]).run().success();

    let lcov = plinth_testkit::target_directory().join("clients-lcov.info");
    run(&["coverage", "-o", lcov.to_str().unwrap()]);
    assert!(std::fs::read_to_string(lcov).unwrap().contains(&format!("DA:{line},64\n")));

    let mut profiled = Adapter::Second.run(&program);
    let mut process = profiled.args(["none", "0"]).env("PLINTH_PERF_MAP", "on").spawn().unwrap();
    assert!(process.wait().unwrap().success());
    let path = format!("/tmp/perf-{}.map", process.id());
    let map = std::fs::read_to_string(&path).unwrap();
    std::fs::remove_file(path).unwrap();
    assert!(map.contains("{lambda(sycl::nd_item<1>)#1}"), "{map}");

    let (gdb, stop) = (package("gdb").join("bin/gdb"), format!("break mistakes.cpp:{line}"));
    let commands =
        [&stop, "run", "print own", "print races", "quit"].into_iter().flat_map(|it| ["-x", it]);
    let output = run(&Vec::from_iter(
        ["debug", "--item", "5", "--gdb", gdb.to_str().unwrap()].into_iter().chain(commands),
    ));
    assert!(output.contains("$1 = 5\n") && output.contains("$2 = false\n"), "{output}");
}
