//! The checks of a program's calls, a file for each family of findings.

pub mod arguments;
pub mod deadlock;
pub mod handles;
pub mod leaks;
pub mod memory;
pub mod peers;
pub mod refusals;
