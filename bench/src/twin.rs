//! A CUDA kernel for each runtime: built by `plinth cc`, and rewritten as OpenCL C for the peers.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use plinth_spirv::bundle::Bundle;
use plinth_testkit::{Run, installation};

/// What follows a kernel's name in the file of its twin.
pub const EXTENSION: &str = "twin.spv";

pub fn for_plinth(source: &Path) -> Result<Vec<u8>> {
    let output = tempfile::NamedTempFile::new()?;
    let mut compiler = Command::new(installation().join("bin/plinth"));
    compiler.args(["cc", "-O3", "-fatbin", "-o"]).args([output.path(), source]).run().success();
    Ok(Bundle::from_bytes(&fs::read(output)?)?.spirv)
}

/// The same kernel in OpenCL C. It asks for sub-groups of 32 only if it uses them.
pub fn in_opencl(name: &str, source: &Path) -> Result<String> {
    let text = fs::read_to_string(source)?.replace("#include <cuda_fp16.h>", "");
    let (before, rest) = text.split_once(&format!("{name}(")).context("no kernel")?;
    let (parameters, body) = rest.split_once(')').context("no parameters")?;
    let in_space = |it: &str| if it.contains('*') { format!("global {it}") } else { it.into() };
    let parameters = Vec::from_iter(parameters.split(',').map(in_space)).join(",");
    let warps = "__attribute__((intel_reqd_sub_group_size(32)))";
    let warps = if text.contains("_sync(") { warps } else { "" };
    let words = include_str!("../kernels/twin.clh");
    Ok(format!("{words}{before}{warps} {name}({parameters}){body}"))
}
