//! What devices have beyond the required parts of OpenCL 3.0. `docs/opencl.md` lists them too.

use plinth_abi::cl::make_version;
use plinth_core::device::Lacks;
use plinth_source::opencl::EXTENSIONS as OF_THE_LANGUAGE;

/// The extensions that only add calls and queries.
const OF_THE_API: &[&str] = &[
    "cl_intel_unified_shared_memory",
    "cl_khr_create_command_queue",
    "cl_khr_device_uuid",
    "cl_khr_icd",
    "cl_khr_il_program",
    "cl_khr_suggested_local_work_size",
];

/// The extensions, and the optional features of OpenCL C 3.0.
pub fn all(lacks: Lacks) -> impl Iterator<Item = &'static str> {
    // Every name that needs one of these says so.
    let lacked =
        [(lacks.half, "_fp16"), (lacks.double, "_fp64"), (lacks.long_atomics, "cl_khr_int64_")];
    let is_kept =
        move |name: &&str| !lacked.iter().any(|&(lacks, part)| lacks && name.contains(part));
    OF_THE_LANGUAGE.iter().chain(OF_THE_API).copied().filter(is_kept)
}

fn is_feature(name: &&str) -> bool {
    name.starts_with("__opencl_c_")
}

pub fn language_versions() -> [(&'static str, u32); 4] {
    [(1, 0), (1, 1), (1, 2), (3, 0)]
        .map(|(major, minor)| ("OpenCL C", make_version(major, minor, 0)))
}

pub fn features(lacks: Lacks) -> impl Iterator<Item = (&'static str, u32)> {
    all(lacks).filter(is_feature).map(|name| (name, make_version(3, 0, 0)))
}

pub fn with_versions(lacks: Lacks) -> impl Iterator<Item = (&'static str, u32)> {
    let major = |name| if name == "cl_khr_integer_dot_product" { 2 } else { 1 };
    all(lacks).filter(|it| !is_feature(it)).map(move |name| (name, make_version(major(name), 0, 0)))
}

/// The extensions as queries give them.
pub fn text(lacks: Lacks) -> String {
    Vec::from_iter(with_versions(lacks).map(|(name, _)| name)).join(" ")
}
