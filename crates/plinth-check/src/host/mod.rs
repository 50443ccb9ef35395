//! The host's own accesses, which are seen through page faults.
//!
//! Device memory is [`hidden`] from it for good. Host and shared memory is mapped twice, in the
//! [`mirror`]: commands use the back, and [`Guards`] protect the front while they are in flight.

mod accesses;
mod flags;
mod guards;
pub mod hidden;
pub mod mirror;

use plinth_core::observer::Backtrace;
use plinth_os::fault::Fault;

pub use self::guards::Guards;

/// The stack of the code that has faulted.
fn backtrace(fault: &Fault<'_>) -> Backtrace {
    let (all, instruction) = (Backtrace::above(0), fault.registers.instruction());
    let callers = all.addresses().iter().copied().skip_while(|&it| it != instruction).skip(1);
    // Frames are return addresses, which lie one past their instruction's first byte or more.
    [instruction + 1].into_iter().chain(callers).collect()
}
