//! The text tests of the passes that make PTX, in `filetests/ptx/`.

use plinth_llvm::Module;

use super::{
    atomics, copies, instructions, local_memory, pairs, pointers, read_only, shuffles, sub_groups,
};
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
fn functions_become_the_instructions_that_the_card_has() {
    run("ptx/instructions", |input| {
        let mut module = input.module();
        instructions::lower(&mut module, super::Target::for_capability(80).unwrap()).unwrap();
        module.run_passes("always-inline", None).unwrap();
        function_text(&module, KERNEL)
    });
}

#[test]
fn shuffles_take_a_mode_only_if_it_suits_every_thread() {
    check("ptx/shuffles", |module| _ = shuffles::choose_modes(module, [64, 1, 1]));
}

#[test]
fn a_pair_crosses_a_loop_in_one_register() {
    run("ptx/pairs", |input| {
        let mut module = input.module();
        pairs::join_phis(&mut module).unwrap();
        function_text(&module, KERNEL)
    });
}

#[test]
fn marked_pointers_are_read_through_the_read_only_cache() {
    check("ptx/read_only", |module| {
        read_only::apply_marks(module);
        read_only::follow_hints(module);
    });
}

#[test]
fn much_local_memory_becomes_dynamic() {
    check("ptx/local_memory", |module| assert!(local_memory::lay_out(module).is_multiple_of(128)));
}

#[test]
fn pointers_show_their_space_and_whether_they_are_only_read() {
    check("ptx/pointers", |module| {
        pointers::recover_address_spaces(module);
        read_only::mark_restricted(module.function(KERNEL).unwrap(), true);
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
