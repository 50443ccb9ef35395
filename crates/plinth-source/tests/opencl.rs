//! OpenCL C through clang and the writer: options, diagnostics, descriptions and the cache.
//! What the kernels compute is tested in `tests/kernels`.

use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

use plinth_cache::Cache;
use plinth_source::opencl::{EXTENSIONS, Failure, Output, Request, compile_with};
use plinth_spirv::{Access, Program, Source, Space};
use plinth_testkit::validate;

fn request<'a>(source: &'a str, options: &'a str) -> Request<'a> {
    Request { source: source.as_bytes(), options, extensions: EXTENSIONS, ..Request::default() }
}

#[track_caller]
fn built(request: Request) -> Output {
    let output = compile_with(&request, None).unwrap_or_else(|failure| panic!("{failure}"));
    validate(&output.spirv);
    output
}

#[track_caller]
fn log_of_failure(request: Request) -> String {
    match compile_with(&request, None) {
        Err(Failure::Build(log)) => log,
        other => panic!("{:?}", other.map(|output| output.log)),
    }
}

fn program(outputs: impl IntoIterator<Item = Output>) -> Program {
    let source = |it: Output| Source { flags: it.flags, ..Source::new(it.spirv) };
    let program = Program::build(&Vec::from_iter(outputs.into_iter().map(source))).unwrap();
    assert_eq!(program.warnings(), [""; 0]);
    program
}

#[test]
fn every_version_builds_without_a_warning() {
    let source = "#if __OPENCL_C_VERSION__ != WANTED || __OPENCL_VERSION__ != 300
        #error
        #endif
        kernel void k(global double *x) { x[get_global_id(0)] = sin(*x); barrier(1); }\0";
    for (option, version) in
        [("", 120), ("CL1.0", 100), ("CL1.1", 110), ("CL2.0", 200), ("CL3.0", 300)]
    {
        let option = if option.is_empty() { String::new() } else { format!("-cl-std={option}") };
        let output = built(request(source, &format!("{option} -Werror -D WANTED={version}")));
        assert_eq!(output.log, "");
        assert_eq!(program([output]).kernels()[0].requires_uniform_groups, version < 200);
    }
}

#[test]
fn only_the_devices_extensions_are_enabled() {
    let source = "#if defined cl_khr_fp64 || defined __opencl_c_pipes || defined cl_khr_subgroups
        #error
        #endif
        int enabled[cl_khr_fp16 + cl_new_thing + __opencl_c_program_scope_global_variables];";
    let extensions = &["cl_khr_fp16", "cl_new_thing", "__opencl_c_program_scope_global_variables"];
    built(Request { extensions, ..request(source, "-cl-std=CL3.0 -Werror") });
}

#[test]
fn the_log_has_warnings_and_errors_with_their_lines() {
    let source = "kernel void k(global int *x) {\n    *x == 1;\n}";
    assert!(built(request(source, "")).log.starts_with("<source>:2:8: warning: "));
    assert_eq!(built(request(source, "-w")).log, "");
    assert!(log_of_failure(request(source, "-Werror")).starts_with("<source>:2:8: error: "));
}

#[test]
fn what_is_left_out_or_undefined_is_an_error_at_its_line() {
    for (body, error) in [
        ("int f(void); *x = f();", "error: `f` is declared but not defined"),
        ("extern constant int c; *x = c;", "error: `c` is declared but not defined"),
        ("reserve_id_t f(void); f();", "cannot use pipes"),
    ] {
        let source = format!("kernel void k(global int *x) {{\n{body} }}");
        let log = log_of_failure(request(&source, "-cl-std=CL2.0"));
        assert!(log.starts_with("<source>:2:") && log.contains(error), "{log}");
    }
}

#[test]
fn objects_link_through_named_headers() {
    let headers = &[
        (
            "a/b.h".into(),
            b"int f(float4); extern constant int c; kernel void k(global int*);".into(),
        ),
        ("a/b.h".into(), b"#error".into()),
    ];
    let object = |text| {
        let source = format!("#include <a/b.h>\n{text}");
        built(Request { headers, is_object: true, ..request(&source, "") })
    };
    let caller = object("kernel void caller(global int *x) { *x = f(1) + c; k(x); }");
    assert_eq!(program([caller.clone()]).missing_imports().len(), 3);
    let library = object(
        "int f(float4 v) { return v.w; } constant int c = 1; kernel void k(global int*x) {}",
    );
    assert_eq!(program([caller, library]).missing_imports(), [""; 0]);
}

#[test]
fn a_kernel_is_described_as_it_was_declared() {
    let source = "typedef struct { char a; long b; } Pair;
        __attribute__((reqd_work_group_size(2, 3, 4), work_group_size_hint(5, 6, 7)))
        __attribute__((vec_type_hint(uint4), intel_reqd_sub_group_size(16)))
        kernel void k(global const unsigned int *restrict entry, local volatile float3 *b,
                      constant Pair *c, Pair d, write_only image2d_t e, sampler_t f, short3 g) {}";
    let program = program([built(request(source, ""))]);
    let kernel = &program.kernels()[0];
    assert_eq!(kernel.required_group_size, Some([2, 3, 4]));
    assert_eq!(
        (kernel.group_size_hint, kernel.required_sub_group_size),
        (Some([5, 6, 7]), Some(16))
    );
    assert_eq!(kernel.vector_type_hint.as_deref(), Some("uint4"));
    let found = kernel.parameters.iter().map(|parameter| {
        let it = parameter.declaration.as_ref().unwrap();
        let qualifiers = [it.is_const, it.is_restrict, it.is_volatile].map(u8::from);
        (&*parameter.name, parameter.size, &*it.type_name, it.space, it.access, qualifiers)
    });
    let expected = [
        ("entry", 8, "uint*", Space::Global, None, [1, 1, 0]),
        ("b", 8, "float3*", Space::Local, None, [0, 0, 1]),
        ("c", 8, "Pair*", Space::Constant, None, [1, 0, 0]),
        ("d", 16, "Pair", Space::Private, None, [0; 3]),
        ("e", 8, "image2d_t", Space::Global, Some(Access::WriteOnly), [0; 3]),
        ("f", 8, "sampler_t", Space::Private, None, [0; 3]),
        ("g", 8, "short3", Space::Private, None, [0; 3]),
    ];
    assert_eq!(Vec::from_iter(found), expected);
}

#[test]
fn a_variable_at_program_scope_keeps_its_name() {
    let output = built(request("int total; kernel void k() { total++; }", "-cl-std=CL2.0"));
    assert_eq!(program([output]).variables()[0].names, ["total"]);
}

#[test]
fn contraction_follows_the_pragma() {
    let is_fusable = |pragma: &str| {
        let source = format!("{pragma}\nkernel void k(global float *x) {{ *x += x[1] * x[2]; }}");
        let spirv = built(request(&source, "")).spirv;
        // Nothing but `mad` needs the extended instructions.
        memchr::memmem::find(&spirv, b"OpenCL.std").is_some()
    };
    assert!(is_fusable("") && !is_fusable("#pragma OPENCL FP_CONTRACT OFF"));
}

#[test]
fn a_cached_result_is_used_until_a_header_changes_or_is_hidden() {
    let root = tempfile::Builder::new().prefix("with space").tempdir().unwrap();
    let [first, second, kept] = ["first", "second", "kept"].map(|it| root.path().join(it));
    let write = |folder: &Path, name: &str| {
        fs::create_dir_all(folder).unwrap();
        fs::write(folder.join("name.h"), format!("#define NAME {name}")).unwrap();
        File::open(folder.join("name.h")).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    };
    let (cache, options) = (Cache::new(&kept, 1 << 20), format!("-I {first:?} -I {second:?}"));
    let name = || {
        let request = request("#include \"name.h\"\nkernel void NAME() {}", &options);
        program([compile_with(&request, Some(&cache)).unwrap()]).kernels()[0].name.clone()
    };
    // Each entry that is written adds to the ledger.
    let writes = || fs::metadata(kept.join("ledger")).unwrap().len();
    write(&second, "one");
    assert_eq!((name(), name(), writes()), ("one".into(), "one".into(), 1));
    write(&second, "two");
    assert_eq!(name(), "two");
    write(&first, "hiding");
    assert_eq!((name(), name(), writes()), ("hiding".into(), "hiding".into(), 3));
    compile_with(&request("constant char when[] = __TIME__;", ""), Some(&cache)).unwrap();
    assert_eq!(writes(), 3);
}

#[test]
fn a_crash_of_clang_is_a_failed_build() {
    assert!(
        log_of_failure(request("#pragma clang __debug crash", "")).contains("without a result")
    );
    let log = log_of_failure(request("#pragma clang __debug llvm_fatal_error", ""));
    assert!(log.contains("clang failed"), "{log}");
}

#[test]
fn intels_functions_are_declared_however_their_names_come_about() {
    let source = "#define CALL(prefix, name) prefix##group_##name
        kernel void k(global int *x) { *x == 1; *x = CALL(intel_sub_, shuffle)(*x, 0); }";
    let log = built(request(source, "")).log;
    assert_eq!((log.matches("warning:").count(), log.contains("error")), (1, false), "{log}");
}
