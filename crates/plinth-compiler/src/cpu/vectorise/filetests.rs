//! The text tests of each pass. Their options are `isa`, `group`, `width`, `linear`, `yields`
//! and `huge`.

use plinth_llvm::Module;

use super::layout::{Gathers, Layout, Mapping};
use super::pipeline::AFTER_WIDENING;
use super::*;
use crate::cpu::abi::ENTRY;
use crate::passes::canonicalise;

use crate::filetest::{self, Input, function_text};
use crate::intrinsic::KERNEL;

fn run(name: &str, pass: impl Fn(&Input<'_>) -> String) {
    filetest::run(&format!("cpu/vectorise/{name}"), pass);
}

fn options(input: &Input<'_>) -> Options {
    let sizes = input.option("group").map(|text| text.split(' ').map(|n| n.parse().unwrap()));
    let size: Vec<u32> = sizes.clone().into_iter().flatten().chain([64, 1, 1]).collect();
    let huge = input.option("huge").is_some();
    Options {
        unrolls: true,
        most_suspension_points: None,
        isa: match input.option("isa") {
            Some("avx2") => Isa::Avx2,
            Some("sse2") => Isa::Sse2,
            _ => Isa::Avx512,
        },
        variant: Variant::of(sizes.is_some(), [size[0], size[1], size[2]], [8; 3], [0; 3], huge),
        sub_group_size: 4,
    }
}

/// Vectors are short unless the test says otherwise, which keeps the text short.
fn layout(input: &Input<'_>, module: &Module) -> Layout {
    let width = input.option("width").map_or(4, |text| text.parse().unwrap());
    let chosen = Layout::choose(module, &options(input), false).unwrap();
    let mapping = if input.option("linear").is_some() { Mapping::Linear } else { chosen.mapping };
    Layout {
        width,
        mapping,
        gathers: Gathers::Fast,
        yields: input.option("yields").is_some(),
        ..chosen
    }
}

/// Checks a pass that changes the kernel in place.
fn in_place(name: &str, pass: impl Fn(&Module, &Input<'_>) -> Result<(), Error>) {
    run(name, |input| {
        let module = input.module();
        pass(&module, input)
            .map_or_else(|error| format!("{error}\n"), |()| function_text(&module, KERNEL))
    });
}

fn widened(input: &Input<'_>) -> (Module, Layout) {
    let mut module = input.module();
    let layout = layout(input, &module);
    ids::run(&module, &layout).unwrap();
    widen::run(&module, &layout).unwrap();
    module.verify().unwrap();
    module.run_passes(AFTER_WIDENING, None).unwrap();
    (module, layout)
}

#[test]
fn preparation_writes_in_what_the_variant_knows() {
    in_place("prepare", |module, input| prepare::run(module, &options(input)));
}

#[test]
fn ids_become_lanes_and_vector_indices() {
    in_place("ids", |module, input| ids::run(module, &layout(input, module)));
}

#[test]
fn copies_become_loads_and_stores() {
    in_place("copies", |module, _| {
        copies::run(module);
        Ok(())
    });
}

#[test]
fn a_large_array_that_stays_in_memory_is_not_also_carried_in_phis() {
    run("promote", |input| {
        let mut module = input.module();
        promote::run(&mut module, None).unwrap();
        function_text(&module, KERNEL)
    });
}

#[test]
fn each_lane_gets_its_own_private_memory() {
    in_place("private", |module, input| private::run(module, &layout(input, module)));
}

#[test]
fn a_local_array_of_records_becomes_an_array_for_each_field() {
    in_place("local_records", |module, input| {
        local_records::run(module, options(input).variant.trial_lanes()).map(drop)
    });
}

#[test]
fn fields_of_one_record_are_merged() {
    in_place("fields", |module, input| {
        let layout = layout(input, module);
        ids::run(module, &layout)?;
        fields::run(module, layout.lanes())
    });
}

#[test]
fn a_loop_with_more_sums_than_registers_is_split() {
    run("fission", |input| {
        let mut module = input.module();
        fission::run(&module, &layout(input, &module)).unwrap();
        module.verify().unwrap();
        module.run_passes("function(adce)", None).unwrap();
        function_text(&module, KERNEL)
    });
}

#[test]
fn unrolling_is_asked_for_where_it_pays() {
    in_place("loop_hints", |module, _| loop_hints::run(module));
}

#[test]
fn a_gather_keeps_an_index_of_32_bits() {
    in_place("gather_indices", |module, _| {
        gather_indices::narrow(module);
        Ok(())
    });
}

#[test]
fn early_returns_run_before_the_barrier() {
    in_place("early_exits", |module, input| {
        let layout = layout(input, module);
        ids::run(module, &layout)?;
        early_exits::run(module, layout.lanes())
    });
}

#[test]
fn the_width_suits_the_hottest_loop() {
    run("width", |input| {
        let module = input.module();
        let analysis = shapes::analyse(&module, layout(input, &module).lanes()).unwrap();
        let widths =
            [Isa::Sse2, Isa::Avx2, Isa::Avx512].map(|isa| (isa, width::preferred(&analysis, isa)));
        format!("{widths:?}\n")
    });
}

#[test]
fn small_arrays_are_indexed_by_selects() {
    in_place("small_arrays", |module, input| {
        small_arrays::run(module, options(input).variant.trial_lanes()).map(drop)
    });
}

#[test]
fn a_kernel_whose_memory_runs_along_y_has_its_axes_interchanged() {
    in_place("interchange", |module, input| {
        interchange::run(module, options(input).variant.trial_lanes()).map(drop)
    });
}

#[test]
fn the_analysis_finds_shapes_and_masks() {
    run("uniformity", |input| {
        let module = input.module();
        if let Err(error) = crate::analysis::Cfg::new(module.function(KERNEL).unwrap()) {
            return format!("{error}\n");
        }
        let layout = layout(input, &module);
        ids::run(&module, &layout).unwrap();
        shapes::analyse(&module, layout.lanes()).unwrap().to_string()
    });
}

#[test]
fn widening_makes_vector_code() {
    run("widen", |input| function_text(&widened(input).0, widen::VECTOR));
}

#[test]
fn regions_between_barriers_loop_over_vectors() {
    run("entry", |input| {
        let (mut module, layout) = widened(input);
        module.run_passes(canonicalise::PASSES, None).unwrap();
        entry::run(&module, &layout).unwrap();
        module.verify().unwrap();
        module.run_passes(AFTER_WIDENING, None).unwrap();
        function_text(&module, ENTRY)
    });
}

#[test]
fn a_long_entry_is_outlined() {
    run("outline", |input| {
        let module = input.module();
        crate::cpu::outline::run(
            &module,
            module.function(ENTRY).unwrap(),
            crate::cpu::outline::Lengths { whole: 4, region: 2, per_value: 1 },
        );
        module.functions().map(|function| function_text(&module, &function.name())).collect()
    });
}

#[test]
fn masks_stay_wide_without_mask_registers() {
    run("masks", |input| {
        let module = input.module();
        masks::run(&module, options(input).isa);
        function_text(&module, ENTRY)
    });
}
