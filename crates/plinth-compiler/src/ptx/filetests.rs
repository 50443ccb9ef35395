//! The text tests of the passes that make PTX, in `filetests/ptx/`.

use plinth_llvm::Module;

use super::{atomics, copies, local_memory, pointers, sub_groups};
use crate::filetest::{function_text, run};
use crate::intrinsic::KERNEL;

fn check(folder: &str, pass: impl Fn(&Module)) {
    run(folder, |input| {
        let module = input.module();
        pass(&module);
        function_text(&module, KERNEL)
    });
}

#[test]
fn atomics_keep_their_ordering_and_scope() {
    run("ptx/atomics", |input| {
        let mut module = input.module();
        atomics::lower(&mut module).unwrap();
        function_text(&module, KERNEL)
    });
}

#[test]
fn long_copies_move_words() {
    check("ptx/copies", copies::widen);
}

#[test]
fn much_local_memory_becomes_dynamic() {
    check("ptx/local_memory", |module| assert!(local_memory::lay_out(module).is_multiple_of(128)));
}

#[test]
fn pointers_show_their_space_and_whether_they_are_only_read() {
    check("ptx/pointers", |module| {
        pointers::recover_address_spaces(module);
        pointers::mark_read_only_loads(module.function(KERNEL).unwrap());
    });
}

#[test]
fn null_stays_null_in_every_space() {
    check("ptx/null", pointers::keep_null);
}

#[test]
fn a_copy_that_is_optimised_away_leaves_no_cast_to_the_private_space() {
    run("ptx/spaces", |input| {
        let mut module = input.module();
        let machine = super::Target::for_capability(90).unwrap().machine().unwrap();
        module.set_target(&machine);
        pointers::infer_address_spaces(&mut module, &machine).unwrap();
        module.run_passes("default<O3>", Some(&machine)).unwrap();
        function_text(&module, KERNEL)
    });
}

#[test]
fn warp_instructions_name_the_threads_that_are_sure_to_come() {
    run("ptx/convergence", |input| {
        let mut module = input.module();
        sub_groups::lower(
            &mut module,
            32,
            Some([64, 1, 1]),
            super::Target::for_capability(90).unwrap(),
        )
        .unwrap();
        // What is left says where threads are counted and waited for.
        let is_kept = |line: &&str| line.ends_with(':') || line.contains("@llvm.nvvm");
        let text = function_text(&module, KERNEL);
        text.lines().filter(is_kept).map(|line| format!("; {line}\n")).collect()
    });
}
