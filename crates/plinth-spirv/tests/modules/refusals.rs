//! A bad module gets an error that names the cause.

use plinth_spirv::{Error, Source};
use plinth_testkit::{assemble, assemble_for};

use crate::{assembled, compiled, read};

fn good() -> Vec<u8> {
    compiled("int twice(int x) { return 2 * x; } kernel void k(global int *p) { *p = twice(*p); }")
        .spirv
}

#[track_caller]
fn assert_names(spirv: impl Into<Vec<u8>>, cause: &str) {
    let error = read(Source::new(spirv)).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_module_cut_anywhere_is_truncated() {
    let whole = good();
    let kernels =
        |length| read(Source::new(&whole[..length])).map(|program| program.kernels().len());
    // A module may end after its memory model, though it then holds nothing.
    let outcomes = (0..whole.len())
        .map(kernels)
        .filter(|outcome| !matches!(outcome, Err(Error::Truncated(_))));
    assert_eq!(outcomes.collect::<Vec<_>>(), [Ok(0)]);
}

#[test]
fn other_files_are_told_apart() {
    assert_names(*b"kernel void k() {}  ", "not SPIR-V: it starts with 0x6e72656b");
    assert_names(*b"BC\xc0\xde and so on", "LLVM bitcode");
    assert_names(*b"\x7fELF and so on", "ELF file");
    assert_names(*b"; SPIR-V\n; Version: 1.0", "assembly text");
}

#[test]
fn big_endian_is_named() {
    assert_names(
        good().chunks(4).flat_map(|word| word.iter().rev().copied()).collect::<Vec<_>>(),
        "big-endian",
    );
}

#[test]
fn a_later_version_is_named() {
    let mut spirv = good();
    spirv[5] = 7;
    assert_names(spirv, "SPIR-V 1.7 is not supported");
}

#[test]
fn a_vulkan_shader_is_named() {
    assert_names(
        assemble_for("vulkan1.1", "OpCapability Shader\nOpMemoryModel Logical GLSL450").bytes(),
        "Vulkan",
    );
    let text = "OpMemoryModel Physical64 OpenCL\nOpEntryPoint GLCompute %main \"main\"";
    assert_names(assemble(text).bytes(), "the entry point `main` is not a kernel");
}

#[test]
fn only_a_kernel_that_can_tell_the_width_of_its_pointers_is_refused_in_a_32_bit_module() {
    let refusal = |body: &str| {
        let text = format!(
            r#"OpMemoryModel Physical32 OpenCL
            OpEntryPoint Kernel %k "k"
            %void = OpTypeVoid
            %int = OpTypeInt 32 0
            %one = OpConstant %int 1
            %ints = OpTypePointer CrossWorkgroup %int
            %own_ints = OpTypePointer Function %int
            %slot = OpTypePointer Function %ints
            %table = OpTypePointer CrossWorkgroup %ints
            %pair = OpTypeStruct %ints %int
            %pairs = OpTypePointer CrossWorkgroup %pair
            %type = OpTypeFunction %void %ints
            %k = OpFunction %void None %type
            %p = OpFunctionParameter %ints
            %entry = OpLabel
            %v = OpVariable %slot Function
            {body}
            OpReturn
            OpFunctionEnd"#
        );
        let program = plinth_spirv::Program::build(&[Source::new(assemble(&text).bytes())]);
        program.unwrap().kernels()[0].refused_mode.clone()
    };
    let harmless =
        "OpStore %v %p %q = OpLoad %ints %v %r = OpPtrAccessChain %ints %q %one OpStore %r %one";
    assert_eq!(refusal(harmless), None);
    for body in [
        "%n = OpConvertPtrToU %int %p",
        "%n = OpBitcast %int %p",
        "%q = OpConvertUToPtr %ints %one",
        "%q = OpBitcast %own_ints %v",
        "%q = OpBitcast %table %p",
        "%q = OpBitcast %pairs %p",
        "%q = OpLoad %ints %p",
        "OpStore %p %p",
    ] {
        let error = refusal(body).expect(body);
        assert!(error.is_unsupported() && error.to_string().contains("32-bit pointers"), "{error}");
    }
}

#[test]
fn padding_is_accepted_and_other_trailing_bytes_are_not() {
    assert!(read(Source::new([good(), vec![0; 12]].concat())).is_ok());
    assert_names([good(), vec![0, 0, 0, 0, 1, 0, 0, 0]].concat(), "has no length");
}

#[test]
fn limits_are_stated() {
    let nested: String = (1..200).map(|n| format!("%s{n} = OpTypeStruct %s{}\n", n - 1)).collect();
    let deep = format!("%s0 = OpTypeStruct %u32\n{nested}%t = OpTypeStruct %s199");
    assert_names(
        assembled(&deep, "").spirv,
        "the nesting of a type or a constant is 129, past the limit of 128",
    );
    let large = "%n = OpConstant %u32 20000\n%t = OpTypeArray %u32 %n";
    assert_names(assembled(large, "").spirv, "the size of a kernel's arguments in bytes is 80000");
    assert_names(
        assembled("%t = OpTypeInt 4096 0", "").spirv,
        "the width of an integer in bits is 4096",
    );
}

#[test]
fn what_no_kernel_uses_may_be_unsupported() {
    assert!(read(assembled("%pipe = OpTypePipe ReadOnly\n%t = OpTypeBool", "")).is_ok());
    assert_names(
        assembled("%t = OpTypePipe ReadOnly", "").spirv,
        "not supported: the type OpTypePipe",
    );
}
