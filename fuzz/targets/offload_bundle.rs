//! Any bundle is read or refused.

#![no_main]

// The HIP runtime is a C library, which no crate can depend on.
#[expect(dead_code)]
#[path = "../../crates/plinth-hip/src/bundle.rs"]
mod bundle;
#[expect(dead_code)]
#[path = "../../crates/plinth-hip/src/error.rs"]
mod error;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for bytes in [bytes, &[b"__CLANG_OFFLOAD_BUNDLE__", bytes].concat()] {
        if let Ok(image) = bundle::Image::from_file(bytes) {
            assert!(image.spirv.len() <= bytes.len());
        }
    }
});
