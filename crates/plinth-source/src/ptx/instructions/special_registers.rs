//! The registers that tell a thread where and when it runs.

use plinth_llvm::Builder;
use plinth_llvm::expression::Expr;
use rspirv::spirv::Scope;

use crate::ptx::built_ins::{call, lane};

fn coordinate<'m>(b: &'m Builder<'m>, built_in: &str, axis: usize) -> Expr<'m> {
    let axis = Expr::new(b, b.module.i32(axis as i64));
    call(b, &format!("BuiltIn{built_in}"), b.module.int(64), &[axis]).resize(32, false)
}

/// The thread's place in its block, as one number.
pub fn thread_index<'m>(b: &'m Builder<'m>) -> Expr<'m> {
    let [x, y, z] = [0, 1, 2].map(|axis| coordinate(b, "LocalInvocationId", axis));
    (z * coordinate(b, "WorkgroupSize", 1) + y) * coordinate(b, "WorkgroupSize", 0) + x
}

pub fn special_register<'m>(b: &'m Builder<'m>, name: &str) -> Option<Expr<'m>> {
    let word = |value: i64| Expr::new(b, b.module.i32(value));
    let clock = |scope: Scope| call(b, "ReadClockKHR", b.module.int(64), &[word(scope as i64)]);
    let name = name.strip_prefix('%')?;
    if let Some((vector, axis)) = name.split_once('.') {
        let built_in = match vector {
            "tid" => "LocalInvocationId",
            "ntid" => "WorkgroupSize",
            "ctaid" => "WorkgroupId",
            "nctaid" => "NumWorkgroups",
            _ => return None,
        };
        return Some(coordinate(b, built_in, ["x", "y", "z"].iter().position(|&it| it == axis)?));
    }
    Some(match name {
        "laneid" => lane(b),
        "lanemask_eq" => word(1) << lane(b),
        "lanemask_lt" => !(word(-1) << lane(b)),
        "lanemask_le" => !(word(-2) << lane(b)),
        "lanemask_ge" => word(-1) << lane(b),
        "lanemask_gt" => word(-2) << lane(b),
        "warpid" => thread_index(b) >> 5,
        "nwarpid" => word(64),
        // SPIR-V cannot tell a device's multiprocessors apart, so they count as one.
        "smid" => word(0),
        "nsmid" => word(1),
        "clock" | "clock64" => clock(Scope::Subgroup),
        "clock_hi" => clock(Scope::Subgroup) >> 32,
        "globaltimer" | "globaltimer_lo" => clock(Scope::Device),
        "globaltimer_hi" => clock(Scope::Device) >> 32,
        _ => return None,
    })
}
