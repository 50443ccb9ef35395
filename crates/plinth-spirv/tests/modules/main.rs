//! Reading, linking and describing modules.

mod descriptions;
mod linking;
mod refusals;

use plinth_spirv::{Error, Program, Source};
use plinth_testkit::{OpenCl, Opt, assemble};

fn compiled(source: &str) -> Source {
    Source::new(OpenCl::new(source).build(Opt::O2).bytes())
}

fn program(source: &str) -> Program {
    Program::build(&[compiled(source)]).unwrap()
}

/// A module with `declarations`, and a kernel `k` with the one parameter `%p` of type `%t`.
fn assembled(declarations: &str, body: &str) -> Source {
    let text = format!(
        r#"OpMemoryModel Physical64 OpenCL
        OpEntryPoint Kernel %k "k"
        %void = OpTypeVoid
        %u32 = OpTypeInt 32 0
        {declarations}
        %signature = OpTypeFunction %void %t
        %k = OpFunction %void None %signature
        %p = OpFunctionParameter %t
        %entry = OpLabel
        {body}
        OpReturn
        OpFunctionEnd"#
    );
    Source::new(assemble(&text).bytes())
}

fn read(source: Source) -> Result<Program, Error> {
    Program::build(&[source])
}
