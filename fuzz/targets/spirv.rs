//! Any module is compiled or refused. LLVM is never handed something that it rejects.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use plinth_compiler::{Error, cpu, ptx};
use plinth_spirv::{Program, Source};
use plinth_testkit::{Random, damage};

const GROUP: [u32; 3] = [16, 4, 1];
const GRID: [u32; 3] = [64, 64, 1];

fn expect_no_complaint_from_llvm(error: Option<Error>) {
    assert!(!matches!(error, Some(Error::Llvm(_))), "{error:?}");
}

fuzz_target!(|spirv: &[u8]| {
    let Ok(program) = Program::build(&[Source::new(spirv)]) else { return };
    // Generating code is slow, so the input itself picks one kernel and one way to compile it.
    let mut random = Random(spirv.iter().map(|&byte| u64::from(byte)).sum());
    let kernels = program.kernels();
    let Some(kernel) = kernels.get(random.below(kernels.len().max(1))) else { return };
    let way = random.below(4);
    if way == 0 {
        let target = ptx::Target::for_capability(90).unwrap();
        let options = ptx::Options { target, libdevice: &[], cache: None };
        let variant = ptx::Variant::of(kernel, GROUP, GRID, [0; 3]);
        return expect_no_complaint_from_llvm(
            ptx::compile(&program, kernel, variant, &options).err(),
        );
    }
    let options =
        cpu::Options { reference: way == 1, cache: None, ..cpu::Options::from_settings() };
    let variant = options.variant(&program, kernel, GROUP, GRID, [0; 3], false).ok();
    let compiled = cpu::compile(&program, kernel, variant, &options);
    expect_no_complaint_from_llvm(compiled.map_or_else(Some, |(_, fallback)| fallback));
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    if seed.is_multiple_of(4) {
        return fuzzer_mutate(data, size, most);
    }
    let damaged = damage(&data[..size], &mut Random(seed.into()));
    data[..damaged.len()].copy_from_slice(&damaged);
    damaged.len().min(most)
});
