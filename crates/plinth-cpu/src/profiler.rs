//! Names the code of kernels for `perf`, which reads `/tmp/perf-PID.map`.

use std::fs::OpenOptions;
use std::io::Write;
use std::ops::Range;
use std::os::unix::fs::OpenOptionsExt;

use object::{Object, ObjectSection, ObjectSymbol};
use plinth_compiler::cpu::abi::ENTRY;

/// Where the code of `object` is, now that its entry is at `entry`.
fn code_range(object: &[u8], entry: usize) -> Option<Range<usize>> {
    let file = object::read::elf::ElfFile64::<object::LittleEndian>::parse(object).ok()?;
    let symbol = file.symbol_by_name(ENTRY)?;
    let start = entry - symbol.address() as usize;
    Some(start..start + file.section_by_index(symbol.section_index()?).ok()?.size() as usize)
}

fn demangle(name: &str) -> String {
    let symbol = name.starts_with("_Z").then(|| cpp_demangle::Symbol::new(name).ok()).flatten();
    let text = symbol.and_then(|it| it.demangle(&Default::default()).ok());
    // SYCL names a kernel after a type.
    text.as_deref().unwrap_or(name).trim_start_matches("typeinfo name for ").into()
}

pub fn announce(kernel: &str, object: &[u8], entry: usize) {
    // `perf record` sets that variable for its child.
    let is_wanted =
        plinth_settings::get().perf_map || std::env::var_os("PERF_BUILDID_DIR").is_some();
    let Some(code) = is_wanted.then(|| code_range(object, entry)).flatten() else { return };
    let name = demangle(kernel).replace('\n', " ");
    let line = format!("{:x} {:x} {name}\n", code.start, code.len());
    let mut options = OpenOptions::new();
    options.append(true).create(true).mode(0o600).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK);
    let path = format!("/tmp/perf-{}.map", std::process::id());
    if let Err(error) = options.open(&path).and_then(|mut file| file.write_all(line.as_bytes())) {
        tracing::warn!("cannot write {path}: {error}");
    }
}
