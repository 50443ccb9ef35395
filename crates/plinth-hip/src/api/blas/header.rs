//! Writes the routines' declarations, so that the header cannot differ from the library.

use std::path::Path;

use super::{level1, level2, level3};

/// A name without `hipblas`, and the type and name of each parameter after the handle.
pub type Declaration = (&'static str, Vec<(String, &'static str)>);

#[test]
fn the_header_declares_each_routine() {
    let mut text = String::from(
        "// The routines of BLAS. Written by the test `the_header_declares_each_routine`.\n\
         // clang-format off\n#pragma once\n\n",
    );
    for (name, parameters) in
        [level1::declarations(), level2::declarations(), level3::declarations()].concat()
    {
        let parameters: String =
            parameters.iter().map(|(kind, name)| format!(", {kind}__{name}")).collect();
        text += &format!("hipblasStatus_t hipblas{name}(hipblasHandle_t __handle{parameters});\n");
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("include/plinth/hip/generated/blas.h");
    plinth_testkit::assert_generated(&path, &text);
}
