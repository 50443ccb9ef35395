//! A changed entry is a miss, and any header is read or refused.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use plinth_compiler::cache::{Cache, Key};
use plinth_compiler::cpu::Object;

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

fuzz_target!(|input: (u8, &[u8], &[u8])| {
    let (kept, tail, code) = input;
    if let Some(object) = Object::from_bytes(code) {
        assert_eq!(Object::from_bytes(&object.to_bytes()), Some(object));
    }
    let (cache, key) = (Cache::new(FOLDER.path(), 1 << 20), Key::of(0));
    cache.put(&key, code);
    let mut paths = fs::read_dir(FOLDER.path()).unwrap().map(|entry| entry.unwrap().path());
    let path = paths.find(|path| path.extension().is_some()).unwrap();
    let whole = fs::read(&path).unwrap();
    let changed = [&whole[..whole.len().min(kept.into())], tail].concat();
    fs::write(&path, &changed).unwrap();
    assert_eq!(cache.get(&key).as_deref(), (changed == whole).then_some(code));
});
