//! Atomic sums of `float`s that keep subnormal numbers, which `atom.add.f32` flushes in global memory.
//!
//! The instruction is exact for an addend of at least 2^-101: a subnormal in memory is less than half
//! its last place, and a sum is a multiple of 2^-125. A smaller addend takes a compare-and-swap loop.
//! That ends at once if the sum would not change, so adding zero, or next to nothing, is one access too.

use plinth_llvm::{AtomicOp, Module, Opcode, Ordering, TypeKind, Value};

use crate::Error;
use crate::intrinsic::{scope, space};

const SCOPES: [&str; 4] = [scope::WORK_ITEM, scope::GROUP, scope::DEVICE, scope::SYSTEM];

const ORDERINGS: [(Ordering, &str); 5] = [
    (Ordering::Relaxed, "monotonic"),
    (Ordering::Acquire, "acquire"),
    (Ordering::Release, "release"),
    (Ordering::AcqRel, "acq_rel"),
    (Ordering::SeqCst, "seq_cst"),
];

pub(super) fn keep_subnormals(module: &mut Module) -> Result<(), Error> {
    let instructions = module.functions().flat_map(Value::instructions);
    let mut needed: Vec<_> = instructions.filter_map(Sum::of).collect();
    needed.sort_unstable();
    needed.dedup();
    let functions: Vec<_> = module.functions().map(Value::name).collect();
    for sum in &needed {
        module.link(sum.definition())?;
        module.function(&sum.name()).map(Value::make_internal);
    }
    let builder = module.builder();
    let functions = functions.iter().filter_map(|name| module.function(name));
    for old in functions.flat_map(Value::instructions) {
        let Some(exact) = Sum::of(old).and_then(|sum| module.function(&sum.name())) else {
            continue;
        };
        builder.before(old);
        module.replace(old, builder.call(exact, &[old.operand(0), old.operand(1)]));
    }
    Ok(())
}

/// A kind of atomic sum, in the words of LLVM's text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sum {
    space: u32,
    scope: &'static str,
    ordering: &'static str,
}

impl Sum {
    fn of(it: Value) -> Option<Self> {
        let is_sum = it.is(Opcode::AtomicRmw) && it.atomic_op() == Some(AtomicOp::FAdd);
        if !is_sum || it.ty().bits() != 32 {
            return None;
        }
        let TypeKind::Pointer(space @ (space::GLOBAL | space::GENERIC)) = it.operand(0).ty().kind()
        else {
            return None;
        };
        let scope = SCOPES.into_iter().find(|scope| it.has_scope(scope))?;
        let (_, ordering) = ORDERINGS.into_iter().find(|row| row.0 == it.ordering())?;
        Some(Self { space, scope, ordering })
    }

    fn name(&self) -> String {
        format!("exact_sum.{}.{}.{}", self.space, self.scope, self.ordering)
    }

    /// The first swap expects -0, the one value that adding zero can change.
    fn definition(&self) -> String {
        let (name, Self { space, scope, ordering }) = (self.name(), self);
        let address = format!("ptr addrspace({space}) %address");
        let on_success = format!(r#"syncscope("{scope}") {ordering}"#);
        let on_failure = match *ordering {
            "release" => "monotonic",
            "acq_rel" => "acquire",
            same => same,
        };
        // Even a sum that changes nothing must release what came before it.
        let fence = match *ordering {
            "monotonic" | "acquire" => String::new(),
            _ => format!("fence {on_success}"),
        };
        format!(
            r#"define float @{name}({address}, float %value) alwaysinline nounwind {{
            entry:
              %size = call float @llvm.fabs.f32(float %value)
              %is_tiny = fcmp olt float %size, 0x39A0000000000000
              br i1 %is_tiny, label %tiny, label %usual, !prof !0
            usual:
              %old = atomicrmw fadd {address}, float %value {on_success}
              ret float %old
            tiny:
              {fence}
              br label %swap
            swap:
              %expected = phi i32 [u0x80000000, %tiny], [%found, %swap]
              %new = phi float [%value, %tiny], [%sum, %swap]
              %new_bits = bitcast float %new to i32
              %pair = cmpxchg {address}, i32 %expected, i32 %new_bits {on_success} {on_failure}
              %found = extractvalue {{i32, i1}} %pair, 0
              %seen = bitcast i32 %found to float
              %sum = fadd float %seen, %value
              %sum_bits = bitcast float %sum to i32
              %is_swapped = icmp eq i32 %found, %expected
              %is_unchanged = icmp eq i32 %found, %sum_bits
              %is_done = or i1 %is_swapped, %is_unchanged
              br i1 %is_done, label %done, label %swap
            done:
              ret float %seen
            }}
            !0 = !{{!"branch_weights", i32 1, i32 2000}}"#
        )
    }
}
