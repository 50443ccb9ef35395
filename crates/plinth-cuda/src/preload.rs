//! Remembers which variants of a program's kernels were launched, so that a later process can load
//! them together with the program, and their first launches cost no more than the others.

use std::time::{Duration, Instant};

use parking_lot::Mutex;
use plinth_compiler::cache::{self, Cache, Key};
use plinth_compiler::ptx::{Options, Variant};
use plinth_spirv::Program;

/// Only the latest are kept.
const MAX_ENTRIES: usize = 128;
/// A process may launch none of them, so it does not wait longer than this.
const BUDGET: Duration = Duration::from_millis(50);

/// A kernel's index, and the words of its variant.
type Entry = [u32; 1 + Variant::WORDS];

pub struct History {
    store: Option<(Cache, Key)>,
    /// In the order of their first launches.
    entries: Mutex<Vec<Entry>>,
}

impl History {
    pub fn of(program: &Program, options: &Options) -> Self {
        let key = || cache::key(("launched", program.digest(), options.target));
        let store = options.cache.clone().map(|cache| (cache, key()));
        let bytes = store.as_ref().and_then(|(cache, key)| cache.get(key)).unwrap_or_default();
        let words = Vec::from_iter(bytes.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)));
        Self { store, entries: Mutex::new(words.as_chunks().0.to_vec()) }
    }

    /// Calls `load` with each kernel and variant, while there is time.
    pub fn preload(&self, mut load: impl FnMut(usize, Variant)) {
        let (start, entries) = (Instant::now(), self.entries.lock().clone());
        for [kernel, words @ ..] in entries.into_iter().take_while(|_| start.elapsed() < BUDGET) {
            load(kernel as usize, Variant::from_words(words));
        }
    }

    pub fn note(&self, kernel: usize, variant: Variant) {
        let mut entry = [kernel as u32; _];
        entry[1..].copy_from_slice(&variant.words());
        let mut entries = self.entries.lock();
        if let Some((cache, key)) = self.store.as_ref().filter(|_| !entries.contains(&entry)) {
            let excess = (entries.len() + 1).saturating_sub(MAX_ENTRIES);
            entries.drain(..excess);
            entries.push(entry);
            cache.put(
                key,
                &Vec::from_iter(entries.as_flattened().iter().flat_map(|it| it.to_le_bytes())),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use plinth_compiler::ptx::Target;
    use plinth_spirv::Source;
    use plinth_testkit::{OpenCl, Opt};

    use super::*;

    #[test]
    fn a_later_process_is_given_the_latest_variants_once_each() {
        let spirv = OpenCl::new("kernel void k() { barrier(0); }").build(Opt::O2).bytes();
        let program = Program::build(&[Source::new(spirv)]).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let cache = Some(Cache::new(folder.path(), 1 << 20));
        let options =
            Options { target: Target::for_capability(90).unwrap(), libdevice: &[], cache };
        let variant =
            |size| Variant::of(&program.kernels()[0], [size, 2, 1], [1; 3], [size.into(), 0, 0]);
        let history = History::of(&program, &options);
        for size in (0..130).chain([129]) {
            history.note(7, variant(size));
        }
        let mut given = Vec::new();
        History::of(&program, &options).preload(|kernel, variant| given.push((kernel, variant)));
        assert_eq!(given, Vec::from_iter((2..130).map(|size| (7, variant(size)))));
    }
}
