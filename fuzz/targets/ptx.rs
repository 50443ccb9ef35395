//! Any text, as a module or in an `asm` statement, is refused or becomes SPIR-V. The driver reads and
//! translates a statement's.

#![no_main]

use plinth_compiler::frontend;
use plinth_source::{Error, Options, translate, translate_ptx};
use plinth_spirv::{Program, Source};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(words) = translate_ptx(text, "module", &Options::default()) {
        let _ = Program::build(&[Source::new(Vec::from_iter(
            words.into_iter().flat_map(u32::to_le_bytes),
        ))]);
    }
    let escaped: String = text.bytes().map(|byte| format!("\\{byte:02x}")).collect();
    let ir = format!(
        r#"define ptx_kernel void @k(ptr %p, i32 %r, i64 %l, float %f, i16 %h) {{
          %all = call {{ i32, i64 }} asm sideeffect "{escaped}", "=r,=l,l,r,l,f,h,n"
            (ptr %p, i32 %r, i64 %l, float %f, i16 %h, i32 16)
          store {{ i32, i64 }} %all, ptr %p
          ret void
        }}"#
    );
    let words = match translate(ir.as_bytes(), &Options::default()) {
        Err(error @ Error::Llvm(_)) => panic!("{error}"),
        Err(_) => return,
        Ok(words) => words,
    };
    let spirv = Source::new(words.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>());
    let program = Program::build(&[spirv]).unwrap();
    frontend::translate(&program, &program.kernels()[0]).unwrap();
});
