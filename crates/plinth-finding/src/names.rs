//! The names of functions and files: how they are shown, and which of them are not the user's.

use crate::Language;

/// A name longer than this loses its template arguments.
const LONGEST_NAME: usize = 72;

/// The folders of the headers that come with compilers, runtimes and their libraries.
const LIBRARY_FOLDERS: &[&str] = &[
    "/usr/include/",
    "/include/c++/",
    "/lib/clang/",
    "/include/plinth/",
    "/include/hip/",
    "/include/sycl/",
    "/include/oneapi/",
    "/libdevice/",
];

/// For functions that have no line.
const LIBRARY_PREFIXES: &[&str] = &["sycl::", "std::", "oneapi::", "__plinth", "__spirv"];

/// A C++ name as its source has it. An OpenMP kernel is named after its place. Any other name is left
/// as it is.
pub fn demangle(name: &str) -> String {
    // The two numbers after the prefix stand for the file.
    let place = name.strip_prefix("__omp_offloading_").and_then(|rest| rest.splitn(3, '_').nth(2));
    if let Some((function, line)) = place.and_then(|it| it.rsplit_once("_l"))
        && line.parse::<u32>().is_ok()
    {
        return format!("target region at line {line} of {}", demangle(function));
    }
    let options = cpp_demangle::DemangleOptions::new().no_params().no_return_type();
    let symbol = name.starts_with("_Z").then(|| cpp_demangle::Symbol::new(name).ok()).flatten();
    match symbol.and_then(|symbol| symbol.demangle(&options).ok()) {
        // SYCL names a kernel after a type.
        Some(text) => {
            text.trim_start_matches("typeinfo name for ").replace("sycl::_V1::", "sycl::")
        }
        None => name.into(),
    }
}

/// A demangled name, with as many levels of arguments left out as it takes to make it short.
pub fn shorten(name: &str) -> String {
    let mut forms = [usize::MAX, 3, 2, 1, 0].into_iter().map(|depth| down_to(depth, name));
    forms.find(|it| it.len() <= LONGEST_NAME).unwrap_or_else(|| down_to(0, name))
}

fn down_to(kept: usize, name: &str) -> String {
    let (mut text, mut depth) = (String::new(), 0_usize);
    for (at, character) in name.char_indices() {
        let is_operator = name[..at].trim_end_matches(['<', '>', '-', '(']).ends_with("operator");
        let step = match character {
            '<' | '(' if !is_operator => 1,
            '>' | ')' if !is_operator => -1,
            _ => 0,
        };
        let after = depth.saturating_add_signed(step);
        if depth.min(after) <= kept {
            text.push(character);
        }
        if step > 0 && depth == kept && !name[at + 1..].starts_with(['>', ')']) {
            text += "...";
        }
        depth = after;
    }
    text
}

/// Whether code is a library's. `file` is empty if it is not known.
pub fn is_library_code(function: &str, file: &str) -> bool {
    // Clang's stub for a launch has the kernel's line.
    function.contains("__device_stub__")
        || match file {
            "" => {
                LIBRARY_PREFIXES.iter().any(|it| function.starts_with(it))
                    || is_runtime_wrapper(function)
            }
            _ => LIBRARY_FOLDERS.iter().any(|it| file.contains(it)),
        }
}

/// Whether it is a template such as `hipMalloc<int>`, which wraps the runtime's function of that name.
fn is_runtime_wrapper(function: &str) -> bool {
    let rest = function.strip_prefix("hip").or(function.strip_prefix("cuda")).unwrap_or_default();
    rest.starts_with(char::is_uppercase) && rest.contains('<')
}

/// If a frame is in the runtime of SYCL or OpenMP, its language and what the user knows its exported
/// `function` as.
pub fn runtime_function<'a>(library: &str, function: &'a str) -> Option<(Language, &'a str)> {
    let file = library.rsplit('/').next()?;
    if file.starts_with("libomptarget") {
        let is_public = function.starts_with("omp");
        return Some((Language::OpenMp, if is_public { function } else { "a target directive" }));
    }
    file.starts_with("libsycl").then(|| (Language::Sycl, sycl_function(function)))
}

fn sycl_function(function: &str) -> &str {
    let is_public = function.starts_with("sycl::") && !function.starts_with("sycl::detail::");
    let suffixes = ["_with", "_impl", "_proxy"];
    let end = suffixes.iter().filter_map(|it| function.find(it)).min().unwrap_or(function.len());
    if is_public { &function[..end] } else { "SYCL's runtime" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kernels_are_named_as_in_their_source() {
        assert_eq!(demangle("_Z5scaleIfEvPT_i"), "scale<float>");
        assert_eq!(demangle("_ZTSN3app5ShiftILi2EEE"), "app::Shift<2>");
        assert_eq!(
            demangle("__omp_offloading_8_a1__Z4a_lbv_l7"),
            "target region at line 7 of a_lb"
        );
        assert_eq!(["f", "_Z9ab"].map(demangle), ["f", "_Z9ab"]);
    }

    #[test]
    fn a_long_name_loses_its_innermost_arguments_first() {
        let long = "x".repeat(80);
        assert_eq!(shorten("scale<float>"), "scale<float>");
        assert_eq!(shorten(&format!("a<b<{long}>, c>::operator<<")), "a<b<...>, c>::operator<<");
        assert_eq!(shorten(&format!("a<{long}>::operator()")), "a<...>::operator()");
    }
}
