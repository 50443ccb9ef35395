//! Where findings and the trace go: to this process's file in the journal, or else to standard
//! error. Repeats of a finding are only counted.

use std::cell::Cell;
use std::fs::File;
use std::hash::{BuildHasher, Hash};
use std::io::Write;
use std::sync::{LazyLock, Once, OnceLock};

use parking_lot::Mutex;
use plinth_finding::{Finding, Kind, Process, Record};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::options::looks_for;

static FILE: OnceLock<File> = OnceLock::new();

/// The process that opened the journal. A child of `fork` must not end it.
static OWNER: OnceLock<u32> = OnceLock::new();

/// Each finding's index and count, by its kind and the hash of its key.
type Seen = FxHashMap<(Kind, u64), (usize, u64)>;
static SEEN: LazyLock<Mutex<Seen>> = LazyLock::new(Mutex::default);

thread_local! {
    static REPORTS: Cell<u64> = const { Cell::new(0) };
}

/// How often this thread has come upon a mistake, of a kind that is looked for or not.
pub fn reports() -> u64 {
    REPORTS.get()
}

pub fn note_device_used() {
    static NOTED: Once = Once::new();
    NOTED.call_once(|| write(&Record::DeviceUsed));
}

pub fn open() -> Result<(), String> {
    let id = *OWNER.get_or_init(std::process::id);
    let Some(folder) = &plinth_settings::get().journal else { return Ok(()) };
    let path = folder.join(format!("{id}-{}.jsonl", plinth_os::clock::now()));
    let file = File::options().append(true).create(true).open(&path);
    let file = file.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    FILE.get_or_init(|| file);
    write(&Record::Process(Process::current()));
    Ok(())
}

/// A failure to write must not become the program's.
pub fn write(record: &Record) {
    match (FILE.get(), record) {
        (Some(mut file), _) => {
            let mut line = serde_json::to_vec(record).unwrap_or_default();
            line.push(b'\n');
            let _ = file.write_all(&line);
        }
        (None, Record::Finding(finding)) => _ = writeln!(std::io::stderr(), "plinth: {finding}"),
        _ => {}
    }
}

/// Reports a finding, if its kind is looked for. Those with equal keys are repeats of the first,
/// and `describe` is called only for that. It must take none of the checker's locks but an
/// allocation's own.
pub fn report(kind: Kind, key: impl Hash, describe: impl FnOnce(Kind) -> Finding) {
    REPORTS.set(REPORTS.get() + 1);
    if !looks_for(kind) {
        return;
    }
    let mut seen = SEEN.lock();
    let next = seen.len();
    let (finding, count) = seen.entry((kind, FxBuildHasher.hash_one(key))).or_insert((next, 0));
    *count += 1;
    match *count {
        1 => write(&Record::Finding(describe(kind).into())),
        // So that a crash leaves a count that is at least half right.
        count if count.is_power_of_two() => write(&Record::Repeats { finding: *finding, count }),
        _ => {}
    }
}

/// Writes the final counts.
pub fn close() {
    for &(finding, count) in SEEN.lock().values().filter(|(_, count)| !count.is_power_of_two()) {
        write(&Record::Repeats { finding, count });
    }
}

/// Whether this process has opened the journal, and is not just the child of one that has.
pub fn is_ours() -> bool {
    OWNER.get() == Some(&std::process::id())
}
