//! The barrier between all the groups of a launch, on a [`BarrierWord`](super::abi::BarrierWord).
//!
//! The groups' increments add up to 2^31, so the last to arrive flips the word's top bit.

use plinth_llvm::{Module, Value};

use crate::Error;
use crate::intrinsic::Intrinsic;
use plinth_llvm::expression::Expr;

const NAME: &str = "grid.barrier";

const DEFINITION: &str = r#"
define void @grid.barrier(ptr addrspace(1) %word, i32 %share) nounwind {
  %apart = icmp eq ptr addrspace(1) %word, null
  br i1 %apart, label %fail, label %arrive
fail:
  call void @llvm.trap()
  unreachable
arrive:
  fence syncscope("device") acq_rel
  %before = atomicrmw add ptr addrspace(1) %word, i32 %share syncscope("device") monotonic
  br label %wait
wait:
  %now = load atomic i32, ptr addrspace(1) %word syncscope("device") acquire, align 4
  %changed = xor i32 %before, %now
  %flipped = icmp slt i32 %changed, 0
  br i1 %flipped, label %leave, label %wait
leave:
  ret void
}
"#;

/// Defines the function that [`call`] uses, if the module has a grid barrier.
pub(super) fn define(module: &mut Module) -> Result<(), Error> {
    if Intrinsic::calls(module).iter().any(|&(it, _)| it == Intrinsic::GridBarrier) {
        module.link(DEFINITION)?;
    }
    Ok(())
}

pub(super) fn call<'m>(word: Value<'m>, groups: Expr<'m>, is_first: Expr<'m>) -> Expr<'m> {
    let builder = groups.builder();
    let function = builder.module.function(NAME).expect("it was defined").make_internal();
    let share = is_first.select(-groups + (1 << 31) + 1, 1);
    groups.with(builder.call(function, &[word, share.value]))
}
