//! Whether anything else in the process can run.

use std::fs;
use std::path::PathBuf;

use crate::Mirror;

/// Whether only `threads` can still change the process's memory: each other thread sleeps on a futex
/// with no time limit, and no writable mapping is shared with another process or a device. It is
/// false where `/proc` does not say.
pub fn is_asleep_except(threads: &[u32]) -> bool {
    let is_shared = |line: &str| {
        line.split(' ').nth(1).is_some_and(|it| matches!(it, "rw-s" | "rwxs"))
            && !Mirror::is_listed_as(line)
    };
    sleepers_except(threads).is_some()
        && fs::read("/proc/self/maps")
            .is_ok_and(|maps| !String::from_utf8_lossy(&maps).lines().any(is_shared))
}

/// The folders in `/proc` of all other threads than these, if each sleeps with no time limit.
pub(crate) fn sleepers_except(threads: &[u32]) -> Option<Vec<PathBuf>> {
    let mut sleepers = Vec::new();
    for task in fs::read_dir("/proc/self/task").ok()? {
        let task = task.ok()?;
        if !threads.contains(&task.file_name().to_str()?.parse().ok()?) {
            let call = fs::read_to_string(task.path().join("syscall")).ok()?;
            sleepers.push(sleeps_for_ever(&call).then(|| task.path())?);
        }
    }
    Some(sleepers)
}

/// `call` is the number of the system call that a thread is in, and then its arguments. A futex's
/// fourth is its time limit.
fn sleeps_for_ever(call: &str) -> bool {
    let words: Vec<_> = call.split(' ').collect();
    matches!(words[..], [number, _, _, _, "0x0", ..] if number.parse() == Ok(libc::SYS_futex))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_futex_with_no_time_limit_is_a_sleep_for_ever() {
        let call =
            |number, limit| format!("{number} 0x7f00 0x189 0x0 {limit} 0x0 0x0 0x7f10 0x7f20");
        assert!(sleeps_for_ever(&call(libc::SYS_futex, "0x0")));
        assert!(!sleeps_for_ever(&call(libc::SYS_futex, "0x7f30")));
        assert!(!sleeps_for_ever(&call(libc::SYS_read, "0x0")));
        assert!(!sleeps_for_ever("running\n"));
    }

    #[test]
    fn a_running_thread_keeps_the_process_awake() {
        assert!(!is_asleep_except(&[]));
    }
}
