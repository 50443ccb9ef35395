//! No build flags make a good module fail.

#![no_main]

use plinth_spirv::{Program, Source};

/// The header, `OpCapability Kernel` and `OpMemoryModel Physical64 OpenCL`.
const EMPTY_MODULE: [u32; 10] = [0x0723_0203, 0x1_0000, 0, 1, 0, 0x2_0011, 6, 0x3_000e, 2, 2];

libfuzzer_sys::fuzz_target!(|flags: &[u8]| {
    let mut source = Source::new(EMPTY_MODULE.map(u32::to_le_bytes).as_flattened());
    source.flags = String::from_utf8_lossy(flags).into();
    Program::build(&[source]).unwrap();
});
