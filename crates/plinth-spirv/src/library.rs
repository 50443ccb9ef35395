//! The imports that Plinth itself defines when no module does.
//!
//! A stock compiler leaves calls to LLVM's intrinsics, to the C library and to the SYCL device
//! library, which Intel's driver supplies. They are recognised here, so that a kernel's missing
//! imports are known without compiling it, and expanded by the front end.

use crate::spirv::{BuiltIn, OpenclStd100Op as Cl};

/// What a recognised import does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provided<'a> {
    /// An LLVM intrinsic; the name is without `llvm.`, with its type suffixes.
    Llvm(&'a str),
    /// The same as this instruction of `OpenCL.std`.
    OpenCl(Cl),
    /// A built-in variable in the form of a function, which takes the dimension if there are any.
    BuiltIn(BuiltIn),
    /// Takes the expression, the file, the line and the function, and ends the launch.
    AssertFail,
    /// Ends the launch.
    Abort,
    Memcpy,
    Memmove,
    Memset,
    /// A profiler's hook.
    Nothing,
}

pub fn recognise(name: &str) -> Option<Provided<'_>> {
    if let Some(intrinsic) = name.strip_prefix("llvm.") {
        return Some(match intrinsic {
            "trap" | "debugtrap" | "ubsantrap" => Provided::Abort,
            _ => Provided::Llvm(intrinsic),
        });
    }
    if let Some(built_in) = built_in_named(name).or_else(|| work_item_function(name)) {
        return Some(Provided::BuiltIn(built_in));
    }
    // A C++ function that is called as one of C's is the program's own.
    let name = Some(unmangled(name)).filter(|plain| plain.starts_with("__")).unwrap_or(name);
    if let Some(function) = name.strip_prefix("__spirv_ocl_") {
        return opencl_named(function).map(Provided::OpenCl);
    }
    match name.strip_prefix("__devicelib_").unwrap_or(name) {
        "assert_fail" | "__assert_fail" => Some(Provided::AssertFail),
        "abort" | "exit" | "__cxa_pure_virtual" | "__cxa_deleted_virtual" => Some(Provided::Abort),
        "printf" => Some(Provided::OpenCl(Cl::printf)),
        "memcpy" => Some(Provided::Memcpy),
        "memmove" => Some(Provided::Memmove),
        "memset" => Some(Provided::Memset),
        _ if name.starts_with("__itt_") => Some(Provided::Nothing),
        function => c_maths(function).map(Provided::OpenCl),
    }
}

/// Whether Plinth's definition comes before a module's own. DPC++ links in an `assert` that only
/// sets a flag, and counts on the driver to replace it.
pub fn replaces_definition(name: &str) -> bool {
    name == "__devicelib_assert_fail"
}

/// The plain name of a C++ function outside any namespace.
fn unmangled(name: &str) -> &str {
    let plain = name.strip_prefix("_Z").and_then(|rest| {
        let (length, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        rest.get(..length.parse().ok()?)
    });
    plain.unwrap_or(name)
}

fn opencl_named(name: &str) -> Option<Cl> {
    let mut table = rspirv::grammar::OPENCL_STD_100_INSTRUCTION_TABLE.iter();
    Cl::from_u32(table.find(|entry| entry.opname == name)?.opcode.into())
}

/// A function of `<math.h>`, for `double` or `float`.
pub fn c_maths(name: &str) -> Option<Cl> {
    let named = |name| match name {
        "scalbn" => Some(Cl::ldexp),
        "nearbyint" => Some(Cl::rint),
        // Unlike OpenCL's, C's takes a string.
        "nan" => None,
        _ => opencl_named(name).filter(|&op| op as u32 <= Cl::trunc as u32),
    };
    named(name).or_else(|| named(name.strip_suffix('f')?))
}

/// The built-in that an import such as `__spirv_BuiltInWorkgroupId` stands for.
pub(crate) fn built_in_named(name: &str) -> Option<BuiltIn> {
    let name = unmangled(name).strip_prefix("__spirv_BuiltIn")?;
    let kernel_values = BuiltIn::NumWorkgroups as u32..=BuiltIn::SubgroupLocalInvocationId as u32;
    let masks = BuiltIn::SubgroupEqMask as u32..=BuiltIn::SubgroupLtMask as u32;
    let mut built_ins = kernel_values.chain(masks).filter_map(BuiltIn::from_u32);
    built_ins.find(|built_in| format!("{built_in:?}") == name)
}

/// The built-in that a work-item function of OpenCL C gives. Intel's OpenMP compiler leaves calls to
/// these, since the Khronos translator rewrites them only in modules of OpenCL C.
fn work_item_function(name: &str) -> Option<BuiltIn> {
    use BuiltIn::*;
    Some(match Some(unmangled(name)).filter(|&plain| plain != name)?.strip_prefix("get_")? {
        "work_dim" => WorkDim,
        "global_id" => GlobalInvocationId,
        "global_size" => GlobalSize,
        "global_offset" => GlobalOffset,
        "global_linear_id" => GlobalLinearId,
        "local_id" => LocalInvocationId,
        "local_size" => WorkgroupSize,
        "enqueued_local_size" => EnqueuedWorkgroupSize,
        "local_linear_id" => LocalInvocationIndex,
        "group_id" => WorkgroupId,
        "num_groups" => NumWorkgroups,
        "sub_group_id" => SubgroupId,
        "sub_group_local_id" => SubgroupLocalInvocationId,
        "sub_group_size" => SubgroupSize,
        "max_sub_group_size" => SubgroupMaxSize,
        "num_sub_groups" => NumSubgroups,
        "enqueued_num_sub_groups" => NumEnqueuedSubgroups,
        _ => return None,
    })
}

/// Whether the last operand of an `OpenCL.std` instruction is a literal, not an id.
pub fn ends_with_literal(op: Cl) -> bool {
    matches!(
        op,
        Cl::vloadn
            | Cl::vload_halfn
            | Cl::vloada_halfn
            | Cl::vstore_half_r
            | Cl::vstore_halfn_r
            | Cl::vstorea_halfn_r
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_are_recognised_under_each_spelling() {
        for (name, expected) in [
            ("__devicelib_erff", Some(Provided::OpenCl(Cl::erf))),
            ("erf", Some(Provided::OpenCl(Cl::erf))),
            ("modf", Some(Provided::OpenCl(Cl::modf))),
            ("_Z15__spirv_ocl_sinf", Some(Provided::OpenCl(Cl::sin))),
            ("_Z26__spirv_BuiltInWorkgroupIdi", Some(Provided::BuiltIn(BuiltIn::WorkgroupId))),
            ("_Z14get_num_groupsj", Some(Provided::BuiltIn(BuiltIn::NumWorkgroups))),
            ("get_num_groups", None),
            ("llvm.smax.i32", Some(Provided::Llvm("smax.i32"))),
            ("__devicelib_assert_fail", Some(Provided::AssertFail)),
            ("select", None),
            ("_Z5fractf", None),
            ("_Z99short", None),
        ] {
            assert_eq!(recognise(name), expected, "{name}");
        }
    }
}
