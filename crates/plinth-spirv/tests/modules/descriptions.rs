//! What is known of kernels and variables without compiling them.

use plinth_spirv::ParameterKind::*;
use plinth_spirv::{ParameterKind, Program, Relocation, Source, Uses, specialisation_sizes};

use crate::{assembled, program, read};

fn layout(program: &Program) -> Vec<(ParameterKind, u32, u32)> {
    program.kernels()[0].parameters.iter().map(|it| (it.kind, it.offset, it.size)).collect()
}

#[test]
fn arguments_are_packed_by_kind() {
    let program = program(
        "typedef struct { char c; float3 v; } S;
        kernel void k(char a, short b, constant int *c, local int *d, uchar3 e, S f, image2d_t g, sampler_t h) {}",
    );
    let expected = [
        (Value, 0, 1),
        (Value, 2, 2),
        (GlobalPointer, 8, 8),
        (LocalPointer, 16, 8),
        (Value, 24, 4),
        (Value, 32, 32),
        (Image, 64, 8),
        (Sampler, 72, 8),
    ];
    assert_eq!(layout(&program), expected);
    assert_eq!(program.kernels()[0].argument_bytes, 80);
}

#[test]
fn a_private_pointer_parameter_is_global_with_a_warning() {
    let program = read(assembled("%t = OpTypePointer Function %u32", "")).unwrap();
    assert_eq!(layout(&program), [(GlobalPointer, 0, 8)]);
    assert!(
        program.warnings()[0].starts_with("parameter 0 of the kernel `k` points to private memory")
    );
}

#[test]
fn an_imported_local_variable_adds_a_parameter() {
    let declarations = r#"OpDecorate %shared LinkageAttributes "shared" Import
        %t = OpTypeInt 16 0
        %local = OpTypePointer Workgroup %t
        %shared = OpVariable %local Workgroup"#;
    let program = read(assembled(declarations, "OpStore %shared %p")).unwrap();
    assert_eq!(layout(&program), [(Value, 0, 2), (LocalPointer, 8, 8)]);
    assert!(program.missing_imports().is_empty());
}

#[test]
fn an_initialiser_may_be_an_offset_from_null() {
    let declarations = "%t = OpTypePointer CrossWorkgroup %u32
        %null = OpConstantNull %t
        %five = OpConstant %u32 5
        %past = OpSpecConstantOp %t InBoundsPtrAccessChain %null %five
        %slot = OpTypePointer CrossWorkgroup %t
        %variable = OpVariable %slot CrossWorkgroup %past";
    let program = read(assembled(declarations, "")).unwrap();
    assert_eq!(program.variables()[0].initial, 20_u64.to_le_bytes());
}

#[test]
fn required_sizes_and_local_memory_are_found() {
    let program = program(
        "__attribute__((reqd_work_group_size(8, 4, 2), intel_reqd_sub_group_size(16)))
        kernel void k(int i) { volatile local int a[10], b[6]; a[i] = b[i]; }",
    );
    let kernel = program.kernel("k").unwrap();
    assert_eq!(
        (kernel.required_group_size, kernel.required_sub_group_size),
        (Some([8, 4, 2]), Some(16))
    );
    assert_eq!(kernel.static_local_bytes, 64);
}

#[test]
fn uses_cover_the_call_graph_and_no_more() {
    let program = program(
        r#"global int counter;
        __attribute__((noinline)) int deep(int n) { return n < 2 ? get_local_id(0) : deep(n - 1) * deep(n - 2); }
        kernel void plain(global int *p) { p[get_global_id(0)] = get_global_size(0); }
        kernel void recursive(global int *p) { *p = deep(*p); }
        kernel void lanes(global int *p) { *p = sub_group_reduce_add(*p); }
        kernel void asks(global int *p) { *p = sub_group_reduce_add(*p) / get_sub_group_size(); }
        kernel void waits(void) { barrier(CLK_LOCAL_MEM_FENCE); printf("%d", atomic_inc(&counter)); }"#,
    );
    let (uses, none) = (|name| program.kernel(name).unwrap().uses, Uses::default());
    assert_eq!(uses("plain"), none);
    assert_eq!(uses("recursive"), Uses { group_shape: true, recursion: true, ..none });
    assert_eq!(uses("lanes"), Uses { sub_groups: true, sub_group_operations: true, ..none });
    assert_eq!(uses("waits"), Uses { barriers: true, printf: true, atomics: true, ..none });
    let sizes =
        ["plain", "lanes", "asks"].map(|name| program.kernel(name).unwrap().sub_group_size(16));
    assert_eq!(sizes, [16, 32, 16]);
}

#[test]
fn variables_have_their_bytes_and_relocations() {
    let program = program(
        "global struct { char c; short s[2]; } first = {1, {2, 0x304}};
        global short *global second = &first.s[1];
        global long third[1000] __attribute__((aligned(256)));
        static constant int hidden[] = {5, 6};
        kernel void k(global int *p) { *p = hidden[*p]; }",
    );
    let variable = |name| &program.variables()[program.variable(name).unwrap()];
    assert_eq!(variable("first").initial, [1, 0, 2, 0, 4, 3]);
    let first = program.variable("first").unwrap();
    assert_eq!(
        variable("second").relocations,
        [Relocation { offset: 0, variable: first, addend: 4 }]
    );
    assert_eq!(
        (variable("third").size, variable("third").alignment, variable("third").initial.len()),
        (8000, 256, 0)
    );
    assert_eq!(program.variables().len(), 3);
}

#[test]
fn the_host_may_know_a_variable_by_another_name() {
    // The draft of the extension, which DPC++ emits, and its published form.
    for decoration in [6147, 6188] {
        let declarations = format!(
            r#"OpDecorate %v !{decoration} 3 "for_the_host"
            OpDecorate %v LinkageAttributes "linked" Export
            %t = OpTypePointer CrossWorkgroup %u32
            %v = OpVariable %t CrossWorkgroup"#
        );
        assert_eq!(
            read(assembled(&declarations, "")).unwrap().variables()[0].names,
            ["for_the_host", "linked"]
        );
    }
}

#[test]
fn specialisation_reaches_types_and_modes() {
    let source = assembled(
        "OpExecutionModeId %k LocalSizeId %length %two %two
        OpDecorate %given SpecId 7
        %u8 = OpTypeInt 8 0
        %given = OpSpecConstant %u8 1
        %two = OpConstant %u32 2
        %wide = OpSpecConstantOp %u32 UConvert %given
        %length = OpSpecConstantOp %u32 IMul %wide %two
        %t = OpTypeArray %u32 %length",
        "",
    );
    assert_eq!(specialisation_sizes(&source.spirv).unwrap(), [(7, 1)]);
    let plain = read(source.clone()).unwrap();
    let special = Source { constants: vec![(7, 0x105), (8, 0)], ..source };
    let program = read(special.clone()).unwrap();
    assert_eq!((layout(&plain), layout(&program)), (vec![(Value, 0, 8)], vec![(Value, 0, 40)]));
    assert_eq!(program.kernels()[0].required_group_size, Some([10, 2, 2]));
    assert_eq!(program.warnings(), ["the module has no specialisation constant with id 8"]);
    assert_ne!(program.digest(), plain.digest());
    assert_eq!(program.sources(), [special]);
}

#[test]
fn a_variable_may_hold_a_sampler() {
    let declarations = r#"OpDecorate %v LinkageAttributes "v" Export
        %sampler = OpTypeSampler
        %t = OpTypePointer UniformConstant %sampler
        %repeating = OpConstantSampler %sampler Repeat 1 Linear
        %v = OpVariable %t UniformConstant %repeating"#;
    assert_eq!(
        read(assembled(declarations, "")).unwrap().variables()[0].initial,
        0x27u64.to_le_bytes()
    );
}
