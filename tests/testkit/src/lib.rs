//! Internal to Plinth: builds and runs the kernels and programs of tests and benchmarks.
//!
//! What it builds is kept under `target/testkit` by content, and appears atomically, so tests may
//! ask for the same thing from many threads and processes. Anything that goes wrong is a panic with
//! the tool's own message, since every caller is a test.
//!
//! ```text
//! let kernel = OpenCl::new(include_str!("saxpy.cl")).build(Opt::O2);
//! let program = HostProgram::new("tests/saxpy.c").build();
//! for loader in Loader::ALL {
//!     assert_eq!(loader.command(&program).arg(kernel.path()).run().success(), "ok\n");
//! }
//! ```

#![forbid(unsafe_code)]

mod artefact;
mod damage;
mod host;
mod loader;
mod places;
mod process;
mod products;
mod spirv;
mod sycl;
mod text;
mod vendors;

pub use artefact::cached;
pub use damage::{Random, damage};
pub use host::HostProgram;
pub use loader::{Loader, on_gpu};
pub use places::{headers, package, repository, target_directory};
pub use process::{Finished, Run, report};
pub use products::{driver, installation, library};
pub use spirv::{OpenCl, Opt, Spirv, assemble, assemble_for, kernel_tool, validate};
pub use sycl::{build_openmp, build_sycl};
pub use text::{assert_generated, text_tests};
pub use vendors::{mock_level_zero_driver, mock_opencl_driver, on_opencl_driver, pocl};
