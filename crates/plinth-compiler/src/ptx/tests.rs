//! Tests of the whole PTX pipeline that need no GPU.

use std::sync::atomic::{AtomicUsize, Ordering};

use plinth_llvm::{Loaded, Machine, Module, Output};
use plinth_spirv::{Program, Source};
use plinth_testkit::{OpenCl, Opt, assemble};

use super::{Options, Target, Variant, compile, sub_groups};
use crate::intrinsic::KERNEL;

fn target() -> Target {
    Target::for_capability(90).unwrap()
}

fn ptx_of(spirv: Vec<u8>) -> String {
    let program = Program::build(&[Source::new(spirv)]).unwrap();
    let kernel = &program.kernels()[0];
    let variant = Variant::of(kernel, [64, 1, 1], [1; 3], [0; 3]);
    let options = Options { target: target(), libdevice: &[], cache: None };
    compile(&program, kernel, variant, &options).unwrap().text
}

#[test]
fn an_array_that_counted_loops_index_is_kept_in_registers() {
    let source = OpenCl::new(
        "kernel void k(global float *data, int mode) {
            local float tile[64];
            int id = get_local_id(0);
            float sums[16];
            for (int i = 0; i < 16; i++) {
                tile[id] = data[i * 64 + id];
                barrier(CLK_LOCAL_MEM_FENCE);
                float sum = 0;
                for (int j = 0; j < 16; j++) sum += tile[j] * data[i * j + id];
                sums[i] = sum;
                barrier(CLK_LOCAL_MEM_FENCE);
            }
            switch (mode) {
                case 1: data[0] = 1; break;
                case 4: data[1] = 2; barrier(CLK_LOCAL_MEM_FENCE); break;
                case 9: data[2] = data[3];
            }
            for (int i = 0; i < 16; i++) data[i * 64 + id] = sums[15 - i];
        }",
    );
    for opt in Opt::ALL {
        let text = ptx_of(source.build(opt).bytes());
        assert!(!text.contains(".local"), "{opt:?}: {text}");
    }
}

#[test]
fn narrow_vectors_are_not_computed_in_pairs() {
    for ty in ["char2", "uchar3", "short2", "short8"] {
        let source = format!("kernel void k(global {ty} *p) {{ p[0] = max(p[1] + p[2], p[3]); }}");
        let text = ptx_of(OpenCl::new(&source).build(Opt::O2).bytes());
        assert!(!text.contains("16x2"), "{text}");
    }
}

#[test]
fn a_signed_minimum_does_not_follow_an_unsigned_maximum() {
    let source = "kernel void k(global uint *p) { *p = min((int)max(*p, 3u), 0) & 31; }";
    let text = ptx_of(OpenCl::new(source).build(Opt::O2).bytes());
    assert!(text.contains("min.u32") && !text.contains("min.s32"), "{text}");
}

#[test]
fn an_atomic_sum_that_may_flush_is_one_instruction() {
    for (string, swaps) in [("plinth.atomic_sums_may_flush", 0), ("", 1)] {
        let spirv = assemble(&format!(
            r#"OpCapability Addresses OpCapability Kernel OpCapability AtomicFloat32AddEXT
            OpExtension "SPV_EXT_shader_atomic_float_add"
            OpMemoryModel Physical64 OpenCL
            OpEntryPoint Kernel %k "k"
            %string = OpString "{string}"
            %void = OpTypeVoid %uint = OpTypeInt 32 0 %float = OpTypeFloat 32
            %pointer = OpTypePointer CrossWorkgroup %float
            %signature = OpTypeFunction %void %pointer %float
            %device = OpConstant %uint 1 %relaxed = OpConstant %uint 0
            %k = OpFunction %void None %signature
            %sum = OpFunctionParameter %pointer %value = OpFunctionParameter %float
            %entry = OpLabel
            %old = OpAtomicFAddEXT %float %sum %device %relaxed %value
            OpReturn OpFunctionEnd"#
        ));
        let text = ptx_of(spirv.bytes());
        let counts = ["atom.global.add.f32", ".cas."].map(|it| text.matches(it).count());
        assert_eq!(counts, [1, swaps], "{text}");
    }
}

/// Sub-group lowering needs reducible loops. A sub-group's size is a constant, so this test can run
/// on the host.
#[test]
fn values_survive_making_nested_loops_reducible() {
    let mut module = Module::parse(
        "declare i32 @plinth.sub_group.size()
        define i32 @plinth.kernel(ptr %way, i32 %start) {
        entry:
            %size = call i32 @plinth.sub_group.size()
            switch i32 %start, label %a [ i32 1, label %b
                                          i32 2, label %c ]
        a:
            %at.a = phi i32 [ %size, %entry ], [ %from.b, %b ], [ %from.c, %c ]
            %from.a = mul i32 %at.a, 3
            %a.way = call i32 %way()
            switch i32 %a.way, label %c [ i32 1, label %b ]
        b:
            %at.b = phi i32 [ %size, %entry ], [ %from.a, %a ], [ %from.c, %c ]
            %from.b = mul i32 %at.b, 5
            %b.way = call i32 %way()
            switch i32 %b.way, label %c [ i32 0, label %a ]
        c:
            %at.c = phi i32 [ %size, %entry ], [ %from.a, %a ], [ %from.b, %b ]
            %from.c = mul i32 %at.c, 7
            %c.way = call i32 %way()
            switch i32 %c.way, label %end [ i32 0, label %a
                                            i32 1, label %b ]
        end:
            ret i32 %from.c
        }",
    )
    .unwrap();
    sub_groups::lower(&mut module, 32, None, target()).unwrap();
    let machine = Machine::new("x86_64-unknown-linux-gnu", "x86-64", "", true).unwrap();
    module.set_target(&machine);
    let object = module.emit(&machine, Output::Object).unwrap();
    let code = Loaded::new(&object, KERNEL, &|_| Ok(None)).unwrap();

    // From `a`, this takes each of the six edges between the three blocks, and then leaves.
    extern "C" fn way() -> u32 {
        static STEPS: AtomicUsize = AtomicUsize::new(0);
        [1, 0, 2, 1, 2, 0, 2, 3][STEPS.fetch_add(1, Ordering::Relaxed)]
    }
    // SAFETY: that is the function's type, and the code outlives the call.
    let kernel: extern "C" fn(extern "C" fn() -> u32, u32) -> u32 =
        unsafe { std::mem::transmute(code.entry()) };
    assert_eq!(kernel(way, 0), 32 * 3 * 5 * 3 * 7 * 5 * 7 * 3 * 7);
}

#[test]
fn a_vote_among_part_of_a_warp_has_a_use() {
    let module = Module::parse(
        "declare i32 @llvm.nvvm.vote.ballot.sync(i32, i1)
        define void @f(i32 %mask) {
          %whole = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 true)
          %part = call i32 @llvm.nvvm.vote.ballot.sync(i32 %mask, i1 true)
          ret void
        }",
    )
    .unwrap();
    super::unused_votes::keep(&module);
    module.verify().unwrap();
    let text = module.to_string();
    assert_eq!(["%whole", "%part"].map(|it| text.matches(it).count()), [1, 2], "{text}");
}
