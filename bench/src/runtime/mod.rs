//! What the benchmark needs from a runtime, over Level Zero and over OpenCL.

mod level_zero;
mod opencl;

use std::path::{Path, PathBuf};

use anyhow::Result;
pub use level_zero::LevelZero;
pub use opencl::OpenCl;

use crate::case::Shape;

/// The form in which a runtime is given its kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Input {
    Spirv,
    /// OpenCL C.
    Source,
}

impl Input {
    pub fn file(self, kernels: &Path, name: &str) -> PathBuf {
        kernels.join(name).with_extension(if self == Self::Spirv { "spv" } else { "cl" })
    }
}

pub enum Binding<'a, Buffer> {
    Value(&'a [u8]),
    Local(usize),
    Buffer(&'a Buffer),
}

/// One device with one in-order queue. Every call returns when its work is done.
pub trait Runtime: Sized {
    type Buffer;
    type Kernel;

    /// Opens the only device that the environment shows, and gives its name.
    fn open(input: Input) -> Result<(Self, String)>;

    /// The file in `kernels` that it builds for a benchmark.
    fn file(input: Input, kernels: &Path, name: &str) -> PathBuf {
        input.file(kernels, name)
    }

    fn allocate(&self, size: usize) -> Result<Self::Buffer>;

    fn write(&self, buffer: &mut Self::Buffer, bytes: &[u8]) -> Result<()>;

    fn read(&self, buffer: &Self::Buffer, bytes: &mut [u8]) -> Result<()>;

    /// Builds the only kernel of a program, which has the form that the runtime was opened for.
    fn build(&self, program: &[u8], arguments: &[Binding<Self::Buffer>]) -> Result<Self::Kernel>;

    /// # Safety
    /// The kernel's buffers are live, and in this shape it stays inside them.
    unsafe fn launch(&self, kernel: &mut Self::Kernel, shape: Shape) -> Result<()>;
}
