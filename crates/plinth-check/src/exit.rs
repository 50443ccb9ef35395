//! What happens when the process exits: leaks are reported, and the journal is ended.

use crate::checks::leaks;
use crate::journal;
use crate::model::Model;

/// Runs with the destructors of libraries, some of which have yet to free what they hold. A
/// handler that is registered now runs after them all.
#[used]
#[unsafe(link_section = ".fini_array")]
static AT_UNLOAD: extern "C" fn() = {
    unsafe extern "C" {
        fn on_exit(handler: extern "C" fn(i32, usize), argument: usize) -> i32;
    }
    extern "C" fn at_exit(_status: i32, _: usize) {
        let _ = std::panic::catch_unwind(|| {
            leaks::report_all(&Model::lock());
            journal::close();
        });
    }
    extern "C" fn register() {
        if journal::is_ours() {
            // SAFETY: the driver is never unloaded.
            unsafe { on_exit(at_exit, 0) };
        }
    }
    register
};
