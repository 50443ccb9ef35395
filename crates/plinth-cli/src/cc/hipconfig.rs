//! `hipconfig`, which build systems ask where HIP is and which one it is.

use std::ffi::OsString;

use super::{Error, installation};

/// As in `hip_version.h`.
pub const HIP_VERSION: &str = "6.2.0";

pub fn answer(questions: impl Iterator<Item = OsString>) -> Result<(), Error> {
    let root = installation()?;
    let root = root.display();
    for question in questions {
        match &*question.to_string_lossy() {
            "-v" | "--version" => print!("{HIP_VERSION}"),
            "-p" | "--path" | "-R" | "--rocmpath" => print!("{root}"),
            "-l" | "--hipclangpath" => print!("{root}/lib/plinth/bin"),
            "-P" | "--platform" => print!("spirv"),
            "-c" | "--compiler" => print!("clang"),
            "-r" | "--runtime" => print!("plinth"),
            "-C" | "--cpp_config" => print!("-D__HIP_PLATFORM_SPIRV__=1 -I{root}/include"),
            "-n" | "--newline" => println!(),
            other => return Err(Error::UnknownQuestion(other.into())),
        }
    }
    Ok(())
}
