//! Prints the portable IR of the kernels in SPIR-V files: `portable_ir [--check] FILE...`.
//!
//! With `--check` it prints only what fails to translate, and a count.

use std::error::Error;
use std::process::ExitCode;

use plinth_compiler::frontend;
use plinth_spirv::{Program, Source};

fn read(path: &str) -> Result<Program, Box<dyn Error>> {
    Ok(Program::build(&[Source::new(std::fs::read(path)?)])?)
}

fn main() -> ExitCode {
    let (flags, paths): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word == "--check");
    let (mut translated, mut failed) = (0, 0);
    for path in paths {
        let mut fail = |error: &dyn Error| {
            eprintln!("{path}: {error}");
            failed += 1;
        };
        let Ok(program) = read(&path).inspect_err(|error| fail(error.as_ref())) else { continue };
        for kernel in program.kernels() {
            let Ok(module) = frontend::translate(&program, kernel).inspect_err(|error| fail(error))
            else {
                continue;
            };
            translated += 1;
            if flags.is_empty() {
                println!("{module}");
            }
        }
    }
    eprintln!("{translated} kernels translated, {failed} failures");
    ExitCode::from(u8::from(failed > 0))
}
