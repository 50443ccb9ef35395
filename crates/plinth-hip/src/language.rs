//! Whether the program knows this runtime as HIP or as CUDA, and its names in that language.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_CUDA: AtomicBool = AtomicBool::new(false);

/// The functions whose CUDA name is not HIP's with another prefix.
const RENAMED: [(&str, &str); 2] =
    [("hipHostMalloc", "cudaMallocHost"), ("hipHostFree", "cudaFreeHost")];

/// HIP's prefixes, each with CUDA's.
const PREFIXES: [(&str, &str); 4] =
    [("hipblas", "cublas"), ("hipfft", "cufft"), ("HIP", "CU"), ("hip", "cuda")];

/// CUDA's header calls this as the program starts.
#[unsafe(no_mangle)]
extern "C" fn __plinth_speak_cuda() {
    IS_CUDA.store(true, Ordering::Relaxed);
}

pub fn is_cuda() -> bool {
    IS_CUDA.load(Ordering::Relaxed)
}

pub fn name() -> &'static str {
    if is_cuda() { "CUDA" } else { "HIP" }
}

pub fn cuda_function(function: &str) -> String {
    let renamed = RENAMED.iter().find(|row| row.0 == function).map(|row| row.1.into());
    let prefixed = || {
        let replace =
            |(hip, cuda): &(&str, &str)| Some(cuda.to_string() + function.strip_prefix(hip)?);
        PREFIXES.iter().find_map(replace)
    };
    renamed.or_else(prefixed).unwrap_or_else(|| function.into())
}

/// The program's name for one of HIP's functions.
pub fn function(function: &str) -> String {
    if is_cuda() { cuda_function(function) } else { function.into() }
}
