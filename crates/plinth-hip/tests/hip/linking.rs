//! Separate compilation, objects of earlier releases, and how device code is refused.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use plinth_testkit::{Finished, Run};
use tempfile::TempDir;

use crate::build_systems::in_toolchain;
use crate::vendors::on_other_driver;
use crate::{by_itself, folder, validate_device_code};

const OUTPUT: &str = "4 2 17 21 122 211\n";

/// Holds the objects of `linked/`, and `libfunctions.a`.
static OBJECTS: LazyLock<TempDir> = LazyLock::new(|| {
    let build = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let sources = ["main.cu", "shapes.cu", "functions.cu"].map(|name| source("linked").join(name));
    in_toolchain("nvcc", build.path()).arg("-dc").args(sources).run().success();
    in_toolchain("ar", build.path()).args(["rcs", "libfunctions.a", "functions.o"]).run().success();
    build
});

fn source(name: &str) -> PathBuf {
    folder().join("tests/hip").join(name)
}

/// Runs `tool` among the objects, with an output in a folder of its own.
fn link(tool: &str, arguments: &str) -> (Finished, TempDir) {
    let build = tempfile::tempdir().unwrap();
    let mut command = in_toolchain(tool, OBJECTS.path());
    (command.args(arguments.split(' ')).arg("-o").arg(build.path().join("out")).run(), build)
}

#[track_caller]
fn assert_refused(finished: &Finished, words: &[&str]) {
    let says_all = words.iter().all(|it| finished.stderr.contains(it));
    assert!(!finished.status.success() && says_all, "{finished}");
}

#[test]
fn files_share_functions_variables_and_kernels_but_not_what_is_static() {
    for inputs in [
        "functions.o shapes.o main.o",
        "main.o shapes.o -L. -lfunctions",
        "-rdc=true libfunctions.a main.o shapes.o",
    ] {
        let (finished, build) = link("nvcc", inputs);
        finished.success();
        validate_device_code(&build.path().join("out"));
        assert_eq!(by_itself(build.path().join("out")).run().success(), OUTPUT);
    }
}

#[test]
fn an_undefined_device_function_fails_the_link_and_leaves_no_program() {
    for arguments in ["main.o shapes.o", "-dlink main.o shapes.o"] {
        let (finished, build) = link("nvcc", arguments);
        assert_refused(&finished, &["undefined", "use_all(Shape**, int*)", "step(float, float)"]);
        assert!(!build.path().join("out").exists());
    }
    link("nvcc", "-dlink main.o shapes.o libfunctions.a").0.success();
}

#[test]
fn a_device_function_that_is_defined_twice_fails_the_link() {
    let (finished, _) = link("nvcc", "main.o shapes.o functions.o functions.o");
    assert_refused(&finished, &["multiple definition", "step(float, float)"]);
}

#[test]
fn objects_of_release_0_1_link_and_run() {
    for (object, option) in [("plain.o", "-fno-gpu-rdc"), ("relocatable.o", "-fgpu-rdc")] {
        let build = tempfile::tempdir().unwrap();
        let mut hipcc = in_toolchain("hipcc", build.path());
        hipcc.arg(option).args(["main.hip", object].map(|name| source("released").join(name)));
        hipcc.run().success();
        let program = build.path().join("a.out");
        assert_eq!(by_itself(&program).run().success(), "624 42\n");
        assert_eq!(on_other_driver(&mut by_itself(&program)).run().success(), "624 42\n");
    }
}

fn compile(text: &str, options: &[&str], build: &Path) -> Finished {
    std::fs::write(build.join("a.cu"), text).unwrap();
    in_toolchain("nvcc", build).arg("a.cu").args(options).run()
}

#[test]
fn what_device_code_cannot_use_is_named_with_its_line() {
    let build = tempfile::tempdir().unwrap();
    let text = "__global__ void k(int *p) {\n    *p = *(int *)__builtin_alloca(*p);\n}";
    assert_refused(&compile(text, &["-c"], build.path()), &["a.cu:2:18: error:", "`alloca`"]);
    let text = "struct S { int v; __device__ S() : v(clock()) {} };\n\
        __device__ S global;\n__global__ void k() { __shared__ S own; }";
    assert_refused(&compile(text, &["-c"], build.path()), &["error:", "initiali"]);
    let text = "struct S { long double wide; int n; };\n__global__ void k(S *s) { s->n *= 2.5L; }";
    assert_refused(&compile(text, &["-c"], build.path()), &["a structure that holds one"]);
    // The C library has a function of this name.
    let text = "__device__ float fract(float);\n__global__ void k(float *p) { *p = fract(*p); }";
    assert_refused(&compile(text, &["-c"], build.path()), &["`fract(float)`", "-rdc=true"]);
}

#[test]
fn a_file_with_the_hosts_hardening_can_be_linked_with_itself() {
    let build = tempfile::tempdir().unwrap();
    let text =
        "#include <array>\nstatic __global__ void k(int *p) { *p = std::array<int, 2>{}[*p] + 1; }";
    for object in ["1.o", "2.o"] {
        let options = ["-D_GLIBCXX_ASSERTIONS", "-Xcompiler=-fPIC", "-c", "-o", object];
        compile(text, &options, build.path()).success();
    }
    let mut hipcc = in_toolchain("hipcc", build.path());
    hipcc.args(["-fcf-protection", "-fsanitize=undefined", "-c", "a.cu"]).run().success();
    in_toolchain("nvcc", build.path()).args(["-shared", "1.o", "2.o"]).run().success();
}

#[test]
fn options_choose_flushing_and_fusing_and_never_reorder() {
    let text = r#"
        __global__ void k(float tiny, double small, float a, float b, float big) {
            printf("%d %d %d %d\n", tiny * a != 0, small * a != 0, a * a + b != 0, a + big - big == 1);
        }
        int main() {
            k<<<1, 1>>>(1e-40f, 1e-310, 1 + 0x1p-13f, -(1 + 0x1p-12f), 12582912);
            return cudaDeviceSynchronize();
        }"#;
    // Whether the default fuses depends on the processor.
    for (options, expected) in
        [("-fmad=false", "1 1 0 1\n"), ("-use_fast_math -fmad=false", "0 1 0 1\n")]
    {
        let build = tempfile::tempdir().unwrap();
        compile(text, &Vec::from_iter(options.split(' ')), build.path()).success();
        assert_eq!(by_itself(build.path().join("a.out")).run().success(), expected, "{options}");
    }
}

#[test]
fn the_checker_sees_the_line_and_the_variable_of_a_mistake_that_an_optimiser_would_remove() {
    let text = "__global__ void k(int *p) {\n    int window[4] = {};\n    window[*p + 4] = 1;\n}\n\
        int main() { int *p; cudaMallocManaged(&p, 4); *p = 0; k<<<1, 1>>>(p); cudaDeviceSynchronize(); }";
    let build = tempfile::tempdir().unwrap();
    compile(text, &["-O3"], build.path()).success();
    let mut check = by_itself(plinth_testkit::installation().join("bin/plinth"));
    let finished =
        check.env_remove("PLINTH_DEVICE").arg("check").arg(build.path().join("a.out")).run();
    assert_refused(&finished, &["error[out-of-bounds]", "`window`", "a.cu:3:"]);
}
