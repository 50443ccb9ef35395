//! Any format prints, with any arguments, and one with no conversion prints itself.

#![no_main]

use plinth_core::host::printf;

libfuzzer_sys::fuzz_target!(|input: (Vec<u64>, &[u8])| {
    let (slots, format) = input;
    let text = printf::format(format, &slots, &|_, most| b"text"[..most.min(4)].into());
    assert!(format.contains(&b'%') || text == format);
});
