//! Whether anything else in the process can run.

use std::fs;

use crate::Mirror;

/// Whether only `threads` can still change the process's memory: each other thread sleeps on a futex
/// with no time limit, and no writable mapping is shared with another process or a device. It is
/// false where `/proc` does not say.
pub fn is_asleep_except(threads: &[u32]) -> bool {
    let is_quiet = |task: fs::DirEntry| {
        let id = task.file_name().to_string_lossy().parse();
        id.is_ok_and(|id| threads.contains(&id))
            || fs::read_to_string(task.path().join("syscall")).is_ok_and(|it| sleeps_for_ever(&it))
    };
    let is_shared = |line: &str| {
        line.split(' ').nth(1).is_some_and(|it| matches!(it, "rw-s" | "rwxs"))
            && !Mirror::is_listed_as(line)
    };
    fs::read_dir("/proc/self/task").is_ok_and(|mut tasks| tasks.all(|it| it.is_ok_and(is_quiet)))
        && fs::read("/proc/self/maps")
            .is_ok_and(|maps| !String::from_utf8_lossy(&maps).lines().any(is_shared))
}

/// `call` is the number of the system call that a thread is in, and then its arguments. A futex's
/// fourth is its time limit.
pub(crate) fn sleeps_for_ever(call: &str) -> bool {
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
