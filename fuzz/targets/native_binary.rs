//! Any bytes are read or refused, and what is written is read back whole.

#![no_main]

use libfuzzer_sys::fuzz_target;
use plinth_core::native_binary::{decode, encode};
use plinth_spirv::Source;

type Parts = (Vec<u8>, String, Vec<(u32, u64)>);

fuzz_target!(|input: (Vec<Parts>, Vec<(u16, u8)>, &[u8])| {
    let (parts, changes, tail) = input;
    let source = |(spirv, flags, constants)| Source { spirv, flags, constants };
    let sources: Vec<_> = parts.into_iter().map(source).collect();
    let mut binary = [&encode(&sources), tail].concat();
    assert_eq!(decode(&binary).unwrap(), sources);
    for (place, byte) in changes {
        let place = usize::from(place) % binary.len();
        binary[place] = byte;
    }
    assert!(decode(&binary).ok().is_none_or(|read| read == sources));
    let _ = decode(tail);
});
