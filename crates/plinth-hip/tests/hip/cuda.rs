//! The programs in `cuda/`, which mean what they do when NVIDIA's nvcc builds them.

use std::path::Path;
use std::process::Command;

use plinth_spirv::bundle::Bundle;
use plinth_testkit::{Finished, Run, installation};

use crate::{by_itself, folder};

fn nvcc(source: &Path, options: &str, output: &Path) -> Finished {
    let mut nvcc = Command::new(installation().join("lib/plinth/bin/nvcc"));
    nvcc.args(options.split_whitespace()).arg(source).arg("-o").arg(output).run()
}

fn with_program<T>(name: &str, options: &str, user: impl FnOnce(&Path) -> T) -> T {
    let build = tempfile::tempdir().unwrap();
    let program = build.path().join(name);
    let source = folder().join("tests/hip/cuda").join(name).with_extension("cu");
    nvcc(&source, options, &program).success();
    user(&program)
}

/// What the program prints.
fn run(name: &str, options: &str) -> String {
    with_program(name, options, |program| by_itself(program).run().success())
}

/// Under the checker a library works on copies of its operands, as it does on other devices.
fn run_plainly_and_checked(name: &str, options: &str) {
    with_program(name, options, |program| {
        by_itself(program).run().success();
        let mut checker = by_itself(installation().join("bin/plinth"));
        checker.args(["check", "--"]).arg(program).run().success();
    });
}

/// What the compiler says of a text that it must refuse.
fn refusal(text: &str) -> String {
    let build = tempfile::tempdir().unwrap();
    let source = build.path().join("wrong.cu");
    std::fs::write(&source, text).unwrap();
    let finished = nvcc(&source, "-c", &build.path().join("wrong.o"));
    assert!(!finished.status.success(), "{finished}");
    finished.stderr
}

#[test]
fn device_code_attributes_and_properties_agree_on_the_architecture() {
    assert_eq!(run("architecture", ""), "700 on 7.0\n");
    let later = "-gencode arch=compute_90,code=sm_90 -gencode arch=compute_86,code=sm_86";
    assert_eq!(run("architecture", later), "860 on 8.6\n");
    assert_eq!(run("architecture", "-arch=sm_52"), "520 on 7.0\n");
}

#[test]
fn a_stated_rounding_holds_from_subnormals_to_infinity_and_is_never_fused() {
    run("rounding", "");
}

#[test]
fn half_and_bfloat16_round_once() {
    run("narrow", "-arch=sm_80");
}

#[test]
fn warps_multiply_matrices_of_each_shape_and_type() {
    run("matrices", "-arch=sm_80");
}

#[test]
fn a_gpu_multiplies_matrices_on_its_tensor_cores_if_they_have_the_form() {
    let build = tempfile::tempdir().unwrap();
    let file = build.path().join("matrices");
    nvcc(&folder().join("tests/hip/cuda/matrices.cu"), "-cubin", &file).success();
    let bundle = Bundle::from_bytes(&std::fs::read(&file).unwrap()).unwrap();
    std::fs::write(&file, bundle.spirv).unwrap();
    let counts = |architecture: &str| {
        let mut plinth = Command::new(installation().join("bin/plinth"));
        plinth.args(["compile", "--emit=ptx", "--arch", architecture]).arg(&file);
        let ptx = plinth.run().success();
        (ptx.matches("mma.sync").count(), ptx.contains("shfl"))
    };
    assert_eq!([counts("sm_80"), counts("sm_70")], [(11, false), (0, true)]);
}

#[test]
fn inline_ptx_branches_keeps_state_and_reaches_memory_warps_barriers_and_matrices() {
    run("ptx", "-arch=sm_80");
}

#[test]
fn ptx_gives_a_gpus_results_on_edge_values() {
    let found = run("ptx_values", "-arch=sm_80");
    let expected = include_str!("cuda/ptx_values.txt");
    let wrong: Vec<_> = expected.lines().filter(|line| !found.contains(line)).collect();
    assert_eq!((wrong, found.len()), (Vec::new(), expected.len()));
}

#[test]
fn modules_of_ptx_are_loaded_and_linked() {
    run("ptx_modules", "-lcuda -lnvrtc");
}

#[test]
fn thrust_cub_and_libcu_run_unpatched() {
    run("cccl", "-arch=sm_80 --extended-lambda");
}

#[test]
fn each_routine_of_cublas_is_right_and_touches_only_its_operands() {
    run_plainly_and_checked("blas", "-lcublas");
}

#[test]
fn cufft_is_right_in_each_layout_and_touches_only_its_operands() {
    run_plainly_and_checked("fft", "-lcufft");
}

#[test]
fn curand_gives_nvidias_numbers() {
    assert_eq!(run("random", "-lcurand"), include_str!("cuda/random.txt"));
}

#[test]
fn floats_of_eight_bits_convert_as_nvidias_do() {
    assert_eq!(run("bytes", ""), include_str!("cuda/bytes.txt"));
}

#[test]
fn ptx_that_cannot_be_read_is_refused_with_its_line() {
    for (text, cause) in [
        ("wgmma.fence.sync.aligned;", "`wgmma.fence.sync.aligned`: it is no instruction"),
        ("membar.gl; add.wild.s32 _, 1, 2;", "`add.wild.s32 _, 1, 2`: it has the modifier `.wild`"),
        ("mov.b32 r, 1;", "it writes `r`, which is no register"),
        ("add.s32 _, 1;", "it has too few operands"),
    ] {
        let said = refusal(&format!("__global__ void k() {{\n asm volatile(\"{text}\");\n}}"));
        assert!(said.contains("wrong.cu:2:") && said.contains(cause), "{said}");
    }
}

#[test]
fn fast_maths_is_what_nvcc_defines() {
    run("fast_maths", "-use_fast_math");
}

#[test]
fn what_nvcc_declares_needs_no_include() {
    run("names", "-DN=16 -DT=float -DK=2 -DBLOCK=32 -DPI=3");
}

#[test]
fn cudas_own_calls_its_driver_api_and_nvrtc_work() {
    let trace = with_program("runtime", "-lcuda -lnvrtc", |program| {
        let (mut tracer, file) =
            (by_itself(installation().join("bin/plinth")), program.with_extension("json"));
        tracer.args(["trace", "-o"]).arg(&file).arg(program).run().success();
        std::fs::read_to_string(file).unwrap()
    });
    for (name, events) in [("cudaProfilerStart", 1), ("all", 1), (r#"a \"span\""#, 2)] {
        assert_eq!(trace.matches(&format!(r#""name":"{name}""#)).count(), events, "{name}");
    }
}

#[test]
fn the_driver_maps_memory_shares_it_and_an_event_and_has_arrays_and_graphs() {
    run("driver", "-lcuda");
}

#[test]
fn kernels_launch_kernels_and_steer_graphs() {
    // Tests run in their package's folder.
    with_program("nested", "-rdc=true tests/hip/cuda/count.cu", |program| {
        by_itself(program).run().success();
        let mut checker = by_itself(installation().join("bin/plinth"));
        checker.args(["check", "--"]).arg(program).run().success();
        let said = by_itself(program).arg("too-large").run().success();
        assert!(said.contains("launch_too_large") && said.contains("[4096, 1, 1]"), "{said}");
    });
}

#[test]
fn cuda_12s_groups_and_intrinsics_and_sobols_sequence_are_right() {
    run("groups", "");
}

#[test]
fn what_nvcc_tolerates_compiles_with_its_meaning() {
    assert_eq!(run("tolerated", ""), "7\n");
}

#[test]
fn a_mistake_among_tolerated_forms_is_the_one_reported() {
    let text = "__global__ void k() {}\nvoid f() { k << <1,\n{1} >> >();\nmistake(); }";
    let complaint = refusal(text);
    assert!(complaint.contains("wrong.cu:4:1: error: use of undeclared"), "{complaint}");
    assert_eq!(complaint.matches("error:").count(), 1, "{complaint}");
}

#[test]
fn a_kernel_cannot_reach_a_host_function() {
    let text = "void host();\n__host__ __device__ void both() { host(); }\n\
                __global__ void k() { both(); }";
    assert!(refusal(text).contains("reference to __host__ function 'host'"));
}

#[test]
fn a_variable_template_cannot_be_initialised_at_run_time_even_beside_a_shared_object() {
    let text = "struct S { int x; __device__ S() { x = 1; } }; __device__ int next();\n\
                template <int N> __device__ int first = next();\n\
                __global__ void k(int *p) { __shared__ S s; *p = first<1> + s.x; }";
    let said = refusal(text);
    assert!(said.contains("wrong.cu:2:") && said.contains("initialised at run time"), "{said}");
}

#[test]
fn two_devices_work_together_whichever_are_visible() {
    with_program("devices", "", |program| {
        let run = |tool: &str, mib: &str, variables: &[(&str, &str)]| {
            let mut plinth = by_itself(installation().join("bin/plinth"));
            plinth
                .args(tool.split(' '))
                .args("--device cpu --cpu-devices 2 --memory 64M".split(' '));
            plinth.envs(variables.iter().copied()).arg(program).arg(mib).run().success()
        };
        assert_eq!(run("check --skip leak,refused-call", "64", &[]), "1.0\n2.0\n");
        let tiles = [
            ("ZE_FLAT_DEVICE_HIERARCHY", "FLAT"),
            ("CUDA_VISIBLE_DEVICES", "3,0"),
            ("WITH_FAULT", "1"),
        ];
        assert_eq!(run("run --tiles 2", "32", &tiles), "2.1\n1.0\n");
    });
}
