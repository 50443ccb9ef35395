//! Imports, exports, and modules that are built or linked together.

use plinth_spirv::{Error, Program, Relocation};

use crate::{compiled, program};

const CALLER: &str = "extern global int shared_count; int helper(int x);
    global int *global pointer = &shared_count;
    kernel void calls(global int *p) { *p = helper(*p) + shared_count; }
    kernel void alone(global int *p) { *p = 1; }";

const LIBRARY: &str = "global int shared_count = 3;
    int helper(int x) { return x + get_local_id(0); }
    kernel void its_own(void) {}";

#[test]
fn only_the_kernels_that_use_an_import_miss_it() {
    let program = program(CALLER);
    assert_eq!(program.kernel("calls").unwrap().missing_imports, ["helper", "shared_count"]);
    assert!(program.kernel("alone").unwrap().missing_imports.is_empty());
    assert_eq!(program.missing_imports(), ["helper", "shared_count"]);
}

#[test]
fn modules_built_together_share_their_kernels() {
    let program = Program::build(&[compiled(CALLER), compiled(LIBRARY)]).unwrap();
    assert_eq!(program.kernels().len(), 3);
    assert_eq!(program.imports(), ["helper", "shared_count"]);
    assert!(
        program.missing_imports().is_empty() && program.kernel("calls").unwrap().uses.group_shape
    );
}

#[test]
fn a_later_link_keeps_kernels_variables_and_function_pointers() {
    let (caller, library) = (program(CALLER), program(LIBRARY));
    let linked = caller.link(&[&library]).unwrap();
    assert_eq!(
        linked.kernels().iter().map(|kernel| &kernel.name).collect::<Vec<_>>(),
        ["calls", "alone"]
    );
    assert!(caller.variables()[0].relocations.is_empty());
    assert_eq!(
        linked.variables()[0].relocations,
        [Relocation { offset: 0, variable: 1, addend: 0 }]
    );
    assert_eq!(linked.variables()[1..], *library.variables());
    assert_eq!(
        linked.function_pointer("helper").unwrap(),
        library.function_pointer("helper").unwrap()
    );
    assert_eq!(library.function_pointer("shared_count"), None);
}

#[test]
fn two_definitions_must_be_able_to_be_copies() {
    assert!(Program::build(&[compiled(LIBRARY), compiled(LIBRARY)]).is_ok());
    let clash = Program::build(&[compiled(LIBRARY), compiled("global long shared_count;")]);
    assert_eq!(clash.unwrap_err(), Error::DuplicateSymbol("shared_count".into()));
}
