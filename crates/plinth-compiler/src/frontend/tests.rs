//! Text tests, in which the function `%f` is the kernel, and the refusals of whole kernels.

use plinth_llvm::{Module, Opcode};
use plinth_spirv::{Program, Source};
use plinth_testkit::{OpenCl, Opt, assemble};

use super::{translate, translate_with_lines};
use crate::Error;
use crate::filetest::{function_text, run};
use crate::intrinsic::KERNEL;

const PREAMBLE: &str = r#"
    %opencl = OpExtInstImport "OpenCL.std"
    OpMemoryModel Physical64 OpenCL
    OpEntryPoint Kernel %f "f"
    OpName %f "f"
    %void = OpTypeVoid
    %bool = OpTypeBool
    %u32 = OpTypeInt 32 0
    %f32 = OpTypeFloat 32
    %floats = OpTypePointer CrossWorkgroup %f32
"#;

fn first_kernel(spirv: Vec<u8>) -> Result<Module, Error> {
    let program = Program::build(&[Source::new(spirv)])?;
    translate(&program, &program.kernels()[0])
}

#[test]
fn instructions() {
    run("frontend", |input| match first_kernel(assemble(&[PREAMBLE, input.0].concat()).bytes()) {
        Ok(module) => function_text(&module, "f_0_2"),
        Err(error) => format!("{error}\n"),
    });
}

fn refusal(source: &str) -> String {
    first_kernel(OpenCl::new(source).build(Opt::O0).bytes()).map(drop).unwrap_err().to_string()
}

#[test]
fn a_missing_import_is_named() {
    let cause = refusal("int absent(void); kernel void k(global int *out) { *out = absent(); }");
    assert_eq!(cause, "the kernel `k` uses `absent`, which no module defines");
}

#[test]
fn huge_private_and_local_arrays_are_refused() {
    for (space, what) in [("private", "private memory"), ("local", "static local memory")] {
        let cause =
            refusal(&format!("kernel void k(int i) {{ {space} int a[1 << 28]; a[i] = 1; }}"));
        assert!(cause.contains(what) && cause.contains("past the limit"), "{cause}");
    }
}

#[test]
fn calls_that_multiply_are_refused() {
    let level = |n| format!("void f{n}(void) {{ f{0}(); f{0}(); }}", n - 1);
    let levels: String = (1..80).map(level).collect();
    let cause = refusal(&format!("void f0(void) {{}} {levels} kernel void k(void) {{ f79(); }}"));
    assert!(cause.contains("with its calls inlined"), "{cause}");
}

#[test]
fn lines_follow_the_producers_inlining_and_ours() {
    let source = "#line 1 \"/src/lines.cl\"
        static void put(global int *p) { *p = 1; }
        kernel void k(global int *p) {
            put(p); }";
    let formats = ["ocl-100", "nonsemantic-shader-100", "nonsemantic-shader-200"];
    for (opt, format) in Opt::ALL.into_iter().flat_map(|opt| formats.map(|format| (opt, format))) {
        let source = OpenCl::new(source)
            .flag("-g")
            .translator_flag("--spirv-ext=+SPV_KHR_non_semantic_info");
        let spirv =
            source.translator_flag(format!("--spirv-debug-info-version={format}")).build(opt);
        let program = Program::build(&[Source::new(spirv.bytes())]).unwrap();
        let mut module = translate_with_lines(&program, &program.kernels()[0]).unwrap();
        module.run_passes("cgscc(inline),function(sroa)", None).unwrap();
        let instructions = module.function(KERNEL).unwrap().instructions();
        let locations =
            instructions.into_iter().find(|it| it.is(Opcode::Store)).unwrap().locations();
        let found: Vec<_> =
            locations.iter().map(|it| (&*it.function, &*it.file, it.line)).collect();
        assert_eq!(
            found[..2],
            [("put", "/src/lines.cl", 1), ("k", "/src/lines.cl", 3)],
            "{opt:?} {format}"
        );
        module.strip_debug_info();
        assert!(!module.to_string().contains("!dbg"));
    }
}
