//! The options and macros that make clang read a source as nvcc or hipcc would.

use super::invocation::{Invocation, Language, Persona};

/// What nvcc and GCC accept, with a warning at most, and clang by default refuses.
const TOLERATED: [&str; 4] =
    ["c++11-narrowing", "register", "reserved-user-defined-literal", "vla-cxx-extension"];

const TOLERATED_IN_C: [&str; 5] = [
    "implicit-function-declaration",
    "implicit-int",
    "int-conversion",
    "incompatible-pointer-types",
    "return-mismatch",
];

/// For both passes. They go before the user's options, which may then undo them.
pub fn options(invocation: &Invocation, language: Language) -> Vec<String> {
    let is_cuda = language == Language::Cuda;
    let is_nvcc = invocation.persona == Persona::Nvcc;
    let has_device_code = language.has_device_code();
    let per_thread = invocation.per_thread_stream;
    let architecture = format!("{}0", invocation.cuda_architecture);
    let macros = [
        (is_cuda, "__PLINTH_CUDA__"),
        (is_cuda, "__PLINTH_CUDA_SOURCE"),
        (is_cuda || is_nvcc, &format!("__CUDA_ARCH_LIST__={architecture}")),
        (is_cuda || is_nvcc, "__NVCC__"),
        (is_cuda && invocation.relocatable, "__CUDACC_RDC__"),
        (per_thread && (is_cuda || is_nvcc), "CUDA_API_PER_THREAD_DEFAULT_STREAM"),
        (per_thread && !(is_cuda || is_nvcc), "HIP_API_PER_THREAD_DEFAULT_STREAM"),
        (has_device_code && invocation.amd_wave32, "__AMDGCN__"),
        (has_device_code && invocation.maths.fast_intrinsics, "__PLINTH_FAST_INTRINSICS"),
    ];
    let features = invocation.cuda_features.iter().map(|&name| (is_cuda, name));
    let macros = macros.into_iter().chain(features).filter(|&(defined, _)| defined);
    let mut options: Vec<_> = macros.map(|(_, name)| format!("-D{name}")).collect();

    let headers = [(has_device_code, "plinth/hip/prelude.h"), (is_cuda, "cuda_runtime.h")];
    for (_, header) in headers.into_iter().filter(|&(included, _)| included) {
        options.extend(["-include".into(), header.into()]);
    }
    if has_device_code || is_nvcc {
        // Both vendors' compilers accept `a.template f()`, and rocPRIM has it.
        options.push("-Wno-missing-template-arg-list-after-template-kw".into());
    }
    if is_cuda || is_nvcc {
        // Options for the host are written for GCC.
        let gccs = ["unknown-warning-option", "ignored-optimization-argument"];
        options.extend(TOLERATED.iter().chain(&gccs).map(|warning| format!("-Wno-{warning}")));
        // GCC lets a function end without the `return` that no caller needs, where clang traps.
        options.push("-fno-strict-return".into());
    }
    if is_nvcc && language == Language::C {
        options.extend(TOLERATED_IN_C.iter().map(|warning| format!("-Wno-error={warning}")));
    }
    options
}
