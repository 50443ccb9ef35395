//! The files in `text/` hold LLVM IR and the SPIR-V or the refusal that is made of it.
//!
//! A line such as `; options: nvidia relocatable` sets options.

use std::path::Path;

use plinth_source::{Options, translate};
use plinth_spirv::{Program, Source};
use plinth_testkit::{Run, kernel_tool, text_tests, validate};

const LAYOUT: &str =
    r#"target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64""#;

fn options(input: &str) -> Options {
    let named = input.lines().find_map(|line| line.strip_prefix("; options: ")).unwrap_or_default();
    let has = |name| named.split(' ').any(|it| it == name);
    Options {
        relocatable: has("relocatable"),
        unit: 0xabc,
        nvidia: has("nvidia"),
        flush_denormals: has("fast"),
        approximate_division: has("fast"),
        approximate_sqrt: has("fast"),
        ..Options::default()
    }
}

/// A module that both `spirv-val` and Plinth's reader accept.
fn spirv(input: &str) -> Result<Vec<u8>, plinth_source::Error> {
    let words = translate(format!("{LAYOUT}\n{input}").as_bytes(), &options(input))?;
    let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    validate(&bytes);
    Program::build(&[Source::new(&bytes[..])]).unwrap();
    Ok(bytes)
}

/// The disassembly, without the header that every module has and without the type declarations.
fn listing(spirv: &[u8]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, spirv).unwrap();
    let text = kernel_tool("spirv-dis").args(["--no-header", "--no-indent"]).arg(file.path()).run();
    let plain = ["OpCapability", "OpMemoryModel", "OpName", "= OpConstant ", "= OpType"];
    let is_telling =
        |line: &&str| line.contains("OpTypeStruct") || !plain.iter().any(|it| line.contains(it));
    text.success().lines().filter(is_telling).map(|line| format!("{line}\n")).collect()
}

#[test]
fn each_input_gives_its_text() {
    text_tests(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/text"), |input| {
        match spirv(input) {
            Ok(spirv) => listing(&spirv),
            Err(error) => {
                format!("{}: {error}\n", error.position().map_or("?".into(), ToString::to_string))
            }
        }
    });
}

#[test]
fn tables_and_switches_may_be_longer_than_an_instruction() {
    const COUNT: usize = 70_000;
    let bytes: Vec<u8> = (0..COUNT).map(|index| (index % 251) as u8).collect();
    let text: String = bytes.iter().map(|byte| format!("\\{byte:02x}")).collect();
    let pointer = "ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @bytes, i64 5)";
    let cases: String = (0..COUNT).map(|case| format!("i64 {case}, label %found\n")).collect();
    let module = spirv(&format!(
        "@bytes = addrspace(1) externally_initialized global [{COUNT} x i8] c\"{text}\"
         @rows = addrspace(1) externally_initialized global [{COUNT} x ptr addrspace(1)] [{}]
         define ptx_kernel void @k(i64 %n) {{
           switch i64 %n, label %other [{cases}]
         found:
           ret void
         other:
           ret void
         }}",
        vec![pointer; COUNT].join(",")
    ));
    let program = Program::build(&[Source::new(module.unwrap())]).unwrap();
    let [table, rows] =
        ["bytes", "rows"].map(|name| &program.variables()[program.variable(name).unwrap()]);
    assert_eq!(table.initial, bytes);
    let last = rows.relocations[COUNT - 1];
    assert_eq!(
        (rows.relocations.len(), last.offset, last.addend),
        (COUNT, 8 * (COUNT as u64 - 1), 5)
    );
}

#[test]
fn cudas_atomic_sums_of_floats_may_flush_subnormals() {
    let module = spirv(
        "define ptx_kernel void @k(ptr %p, float %x) {
            atomicrmw fadd ptr %p, float %x monotonic, align 4
            ret void
        }",
    );
    assert!(Program::build(&[Source::new(module.unwrap())]).unwrap().atomic_sums_may_flush());
}
