//! What `printf` and `assert` need of an NVIDIA GPU.

use plinth_llvm::{Builder, Module, Value};

use super::abi::address;
use super::address_table::fixed_address;
use crate::Error;
use crate::intrinsic::space;
use crate::passes::reports::{self, Device};

const FUNCTIONS: &str = "
define internal void @report.pause() alwaysinline {
  call void @llvm.nvvm.nanosleep(i32 500000)
  ret void
}
define internal void @report.end_launch() alwaysinline {
  call void @llvm.trap()
  unreachable
}
define internal void @report.end_work_item() alwaysinline {
  call void @llvm.nvvm.exit()
  unreachable
}
";

pub(super) fn lower(module: &mut Module) -> Result<(), Error> {
    reports::lower(module, &Device { functions: FUNCTIONS, operands })
}

/// The host knows which kernels were running, so a record names none.
fn operands<'m>(builder: &Builder<'m>) -> [Value<'m>; 3] {
    let [mailbox, claims] =
        [address::MAILBOX, address::CLAIMS].map(|index| fixed_address(builder, index));
    [mailbox, claims, builder.module.pointer(space::GENERIC).zero()]
}
