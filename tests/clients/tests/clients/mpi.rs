//! MPI programs whose ranks share one machine.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use plinth_testkit::{Run, package, repository, target_directory};

fn build(source: &str, name: &str) -> PathBuf {
    let (mpi, program) = (package("mpich"), target_directory().join(name));
    let mut compile = Command::new(repository().join("dist/bin/plinth"));
    compile.arg("cc").arg(repository().join(source));
    compile.arg("-isystem").arg(mpi.join("include")).arg(mpi.join("lib/libmpi.so"));
    compile.arg(format!("-Wl,--allow-shlib-undefined,-rpath,{}/lib", mpi.display()));
    compile.arg("-o").arg(&program).run().success();
    program
}

#[test]
#[ignore = "make test-clients"]
fn four_ranks_each_take_their_own_tile() {
    let program = build("tests/clients/programs/tiles.hip", "mpi-tiles");
    let masks = [("COMPOSITE", "$((PMI_RANK / 2)).$((PMI_RANK % 2))"), ("FLAT", "$PMI_RANK")];
    for (hierarchy, mask) in masks {
        let mut plinth = Command::new(repository().join("dist/bin/plinth"));
        plinth.args(["run", "--cpu-devices", "2", "--tiles", "2"]);
        plinth.arg(package("mpich").join("bin/mpiexec")).args(["-n", "4", "sh", "-c"]);
        plinth.arg(format!("ZE_AFFINITY_MASK={mask} exec \"$0\"")).arg(&program);
        plinth.env_remove("LD_LIBRARY_PATH").env("ZE_FLAT_DEVICE_HIERARCHY", hierarchy);
        let output = plinth.run().success();
        for rank in 0..4 {
            let (bus, tile, next) = (1 + rank / 2, rank % 2, (rank + 1) % 4);
            let line = format!("rank {rank} at 0000:0{bus}:0{tile}.0 read {next}\n");
            assert!(output.contains(&line), "{hierarchy}: {output}");
        }
    }
}

#[test]
#[ignore = "make test-clients"]
fn ranks_keep_to_their_cores_and_devices_and_share_the_cache() {
    let (mpi, plinth) = (package("mpich"), repository().join("dist/bin/plinth"));
    let program = build("crates/plinth-hip/examples/mpi-ring/main.hip", "mpi-ring");
    let cache = target_directory().join("mpi-cache");
    let _ = fs::remove_dir_all(&cache);
    let launch = |second_mask: &str| {
        let rank = |mask| ["-n", "1", "-env", "ZE_AFFINITY_MASK", mask, program.to_str().unwrap()];
        let mut mpiexec = Command::new(mpi.join("bin/mpiexec"));
        mpiexec.args(["-bind-to", "hwthread"]).args(rank("0")).arg(":").args(rank(second_mask));
        // Cargo's library path leads to a HIP runtime that is in no installation.
        mpiexec
            .env_remove("LD_LIBRARY_PATH")
            .env("XDG_CACHE_HOME", &cache)
            .env("PLINTH_DEVICE", "cpu")
            .env("PLINTH_LOG", "debug");
        mpiexec.run()
    };
    for cached in [false, true] {
        let finished = launch("0");
        assert_eq!(finished.stderr.contains("compiled `"), !cached, "{finished}");
        let output = finished.success();
        let right = output.matches("4096 of 4096 cells are right, on 1 compute units\n");
        assert_eq!(right.count(), 2, "{output}");
    }
    let info = Command::new(&plinth).args(["cache", "info"]).env("XDG_CACHE_HOME", &cache).run();
    assert!(info.stdout.contains("holds: 1 kernel,"), "{info}");

    let finished = launch("1");
    assert!(!finished.status.success() && finished.stderr.contains("no device"), "{finished}");
}
