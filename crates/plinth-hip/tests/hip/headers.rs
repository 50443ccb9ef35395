//! The headers against the library, and CUDA's names against HIP's.

use std::collections::BTreeSet;
use std::process::Command;

use plinth_testkit::{Run, installation};

use crate::{files_under, folder};

/// The lines of some headers, less their comments.
fn code_of(wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let headers = files_under(&folder().join("include"));
    let texts =
        headers.iter().filter(|(path, _)| wanted(path.to_str().unwrap())).map(|(_, text)| text);
    texts
        .flat_map(|text| text.lines())
        .map(|line| line.split("//").next().unwrap().into())
        .collect()
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn exported_symbols() -> String {
    let mut nm = Command::new("nm");
    nm.args(["--dynamic", "--defined-only", "--format=just-symbols"]);
    nm.arg(installation().join("lib/libplinth_hip.so")).run().success()
}

#[test]
fn every_call_that_takes_a_stream_is_sent_to_its_per_thread_twin() {
    let (symbols, pragmas) = (exported_symbols(), code_of(|path| path.ends_with("per_thread.h")));
    let per_thread: BTreeSet<_> =
        symbols.lines().filter_map(|it| it.strip_suffix("_spt")).collect();
    let sent = pragmas.iter().filter_map(|it| it.strip_prefix("#pragma redefine_extname "));
    assert_eq!(sent.filter_map(|it| words(it).next()).collect::<BTreeSet<_>>(), per_thread);

    let code = code_of(|path| path.contains("/api/") && !path.ends_with("overloads.h")).join(" ");
    let calls = code.split(';').filter_map(|it| it.split_once("hipError_t ")?.1.split_once('('));
    let ordered = calls.filter(|(name, rest)| !name.is_empty() && rest.contains("hipStream_t _"));
    let lacking: Vec<_> =
        ordered.map(|it| it.0).filter(|name| !per_thread.contains(name)).collect();
    let never_in_stream_0 =
        ["hipStreamDestroy", "hipSignalExternalSemaphoresAsync", "hipWaitExternalSemaphoresAsync"];
    assert_eq!(lacking, never_in_stream_0);
}

#[test]
fn the_library_exports_what_the_headers_declare_and_no_more() {
    let is_c = |path: &str| {
        let is_api = path.contains("/api/") && !path.ends_with("overloads.h");
        is_api
            || [
                "rtc.h",
                "hip_interop.h",
                "differences.h",
                "linker.h",
                "/blas.h",
                "/fft.h",
                "nvToolsExt.h",
                "/generator.h",
            ]
            .iter()
            .any(|it| path.ends_with(it))
    };
    let code = code_of(is_c);
    let starts = [
        "hipError_t ",
        "hiprtcResult ",
        "hipblasStatus_t ",
        "const char *",
        "int ",
        "uint64_t ",
        "void ",
    ];
    let declarations =
        code.iter().filter(|line| starts.iter().any(|start| line.starts_with(start)));
    let transforms = code_of(|path| path.ends_with("hip/fft.h"));
    let transforms =
        transforms.iter().filter_map(|it| words(it.strip_prefix("__PLINTH_FFT(")?).next());
    let transforms: Vec<_> = transforms.map(|name| format!("hipfft{name}")).collect();
    let declared = declarations.filter_map(|it| words(it.split_once('(')?.0).last());
    let declared: BTreeSet<_> = declared.chain(transforms.iter().map(String::as_str)).collect();

    let symbols = exported_symbols();
    // Clang declares these itself, or they are for tools.
    let exported: BTreeSet<_> = symbols
        .lines()
        .filter(|it| !it.ends_with("_spt"))
        .filter(|it| *it != "__plinth_refuse_failures")
        .filter(|it| !it.starts_with("__hipRegister") && !it.starts_with("__hipUnregister"))
        .collect();
    assert_eq!(declared.symmetric_difference(&exported).collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn the_host_api_compiles_as_c_and_with_gcc() {
    for (language, header) in [
        ("c", "cuda_runtime_api.h"),
        ("c", "cuda.h"),
        ("c", "nvToolsExt.h"),
        ("c", "cublas_v2.h"),
        ("c", "cufft.h"),
        ("c++", "hip/hip_fp16.h"),
    ] {
        let mut gcc = Command::new("gcc");
        gcc.args([
            "-Wall",
            "-Werror",
            "-fsyntax-only",
            "-x",
            language,
            "/dev/null",
            "-include",
            header,
        ]);
        gcc.arg("-I").arg(folder().join("include")).run().success();
    }
}

#[test]
fn cuda_names_follow_the_hip_headers() {
    let code = code_of(|path| path.contains("/api/"));
    let is_runtime_api = |word: &&str| {
        let Some(rest) = word.trim_start_matches("make_").strip_prefix("hip") else { return false };
        let is_extension = rest.starts_with("Ext") && !rest.starts_with("Exte");
        let is_driver_api = ["Ctx", "Drv", "Module"].iter().any(|start| rest.starts_with(start));
        rest.starts_with(char::is_uppercase) && !is_extension && !is_driver_api
    };
    let names: BTreeSet<_> =
        code.iter().flat_map(|line| words(line)).filter(is_runtime_api).collect();
    // Some of CUDA's names mean something else than HIP's.
    let own = code_of(|path| path.ends_with("cuda/differences.h"));
    let own: BTreeSet<_> = own.iter().flat_map(|line| words(line)).collect();
    let mut text = String::from(
        "// CUDA's names for those in api/. Written by the test `cuda_names_follow_the_hip_headers`.\n\
         // clang-format off\n#pragma once\n\n",
    );
    for name in names {
        let cuda = name.replacen("hip", "cuda", 1);
        let cuda =
            if name.ends_with("_t") { cuda } else { cuda.replace("DeviceAttribute", "DevAttr") };
        if !own.contains(&*cuda) {
            text += &format!("#define {cuda} {name}\n");
        }
    }
    assert_generated("cuda_names.h", &text);
}

fn assert_generated(name: &str, text: &str) {
    plinth_testkit::assert_generated(
        &folder().join("include/plinth/hip/generated").join(name),
        text,
    );
}

/// Gives each name in some headers that begins with `from`, in either case, one that begins with `to`.
fn assert_renamed(file: &str, headers: &[&str], [from, to]: [&str; 2], more: fn(&str) -> String) {
    let code = code_of(|path| headers.iter().any(|part| path.contains(part)));
    let is_public = |word: &&str| word.to_lowercase().starts_with(from) && !word.ends_with("_H_");
    let names: BTreeSet<_> = code.iter().flat_map(|line| words(line)).filter(is_public).collect();
    let mut text = format!(
        "// Names with {to} for those with {from}. Written by the test `the_libraries_have_both_names`.\n\
         // clang-format off\n#pragma once\n\n",
    );
    for name in names {
        let prefix = if name.starts_with(from) { to.into() } else { to.to_uppercase() };
        text += &format!("#define {prefix}{} {name}\n{}", &name[from.len()..], more(name));
    }
    assert_generated(file, &text);
}

#[test]
fn the_libraries_have_both_names() {
    let second_version = |name: &str| match name.strip_prefix("hipblas") {
        Some(rest) if !rest.ends_with("_t") => format!("#define cublas{rest}_v2 {name}\n"),
        _ => String::new(),
    };
    assert_renamed("cublas_names.h", &["/blas.h"], ["hipblas", "cublas"], second_version);
    assert_renamed("hiprand_names.h", &["/random/"], ["curand", "hiprand"], |_| String::new());
}

#[test]
fn xorwows_jumps_are_powers_of_its_step() {
    // The terms of the step's characteristic polynomial below x^160, the lowest first.
    const POLYNOMIAL: [u32; 5] = [0x0006_0001, 0x0861_0030, 0x0006_2121, 0x0f3c_0035, 0x0000_0f0e];
    let term = |all: [u32; 5], power: usize| (all[power / 32] >> (power % 32) & 1).wrapping_neg();
    let square = |a: [u32; 5]| {
        (0..160).rev().fold([0; 5], |sum, power| {
            let doubled = |word: usize| {
                sum[word] << 1 | word.checked_sub(1).map_or(0, |below| sum[below] >> 31)
            };
            std::array::from_fn(|word| {
                doubled(word) ^ POLYNOMIAL[word] & term(sum, 159) ^ a[word] & term(a, power)
            })
        })
    };
    let mut text = String::from(
        "// Row n is x^(2^n), modulo the characteristic polynomial of XORWOW's step. Written by the test\n\
         // `xorwows_jumps_are_powers_of_its_step`.\n// clang-format off\n#pragma once\n\n\
         #include <hip/hip_common.h>\n\nnamespace __plinth {\n\
         __host__ __device__ inline const unsigned *__xorwow_jump(int __power) {\n    \
         static constexpr unsigned __rows[][5] = {\n",
    );
    for row in std::iter::successors(Some([2, 0, 0, 0, 0]), |&it| Some(square(it))).take(67 + 64) {
        text += &format!("        {{{}}},\n", row.map(|word| format!("{word:#010x}")).join(", "));
    }
    text += "    };\n    return __rows[__power];\n}\n} // namespace __plinth\n";
    assert_generated("xorwow_jumps.h", &text);
}

/// Every word in the headers is a reserved one, or part of the API or of the system's headers, or
/// never expanded. So this defines all others as macros that do not compile.
#[test]
fn no_macro_of_a_programs_breaks_the_headers() {
    let (include, scratch) = (folder().join("include"), tempfile::tempdir().unwrap());
    let public =
        files_under(&include).into_keys().filter(|it| !it.starts_with(include.join("plinth")));
    let mut text: String = public.map(|path| format!("#include {path:?}\n")).collect();
    text += "void __inside() {\n\n}\n";
    let source = scratch.path().join("all");
    std::fs::write(&source, &text).unwrap();
    let inside =
        format!("-Xclang=-code-completion-at={}:{}:1", source.display(), text.lines().count() - 1);
    let compile = |language: &str, options: &[&str]| {
        let mut command = Command::new(installation().join("bin/plinth"));
        command.args(["cc", "-x", language, "-include", "hip/hip_runtime.h", "-I"]).arg(&include);
        command.args(options).arg(&source).run().success()
    };

    let global = compile("cu", &["-fsyntax-only", &inside, "-Xclang=-code-completion-macros"]);
    let global = global.lines().filter_map(|line| words(line.strip_prefix("COMPLETION: ")?).next());
    let declared = compile("cu", &["-fsyntax-only", "-Xclang=-ast-list"]);
    let is_public = |name: &&str| !name.starts_with("__plinth");
    let members =
        declared.lines().filter(is_public).filter_map(|name| Some(name.rsplit_once("::")?.1));
    let preprocessed = compile("cu", &["-E"]);
    let is_ours = |part: &&str| part.lines().next().unwrap().contains(include.to_str().unwrap());
    let system = preprocessed.split("\n# ").filter(|part| !is_ours(part)).flat_map(words);
    let taken: BTreeSet<_> =
        global.chain(members).chain(system).chain(["defined", "asm"]).collect();

    let code = code_of(|_| true);
    let free = |word: &&str| word.starts_with(char::is_alphabetic) && !taken.contains(word);
    let free: BTreeSet<_> = code.iter().flat_map(|line| words(line)).filter(free).collect();
    assert!(free.contains("T"), "the headers' macros have parameters");
    let macros: Vec<_> = free.iter().map(|word| format!("-D{word}=@")).collect();
    let options: Vec<_> = macros.iter().map(String::as_str).chain(["-c", "-o/dev/null"]).collect();
    for language in ["cu", "hip"] {
        compile(language, &options);
    }
}

#[test]
fn an_error_that_only_cuda_has_is_a_case_of_the_enumeration() {
    let source = tempfile::NamedTempFile::with_suffix(".cpp").unwrap();
    let text = "#include <cuda_runtime_api.h>
        int f(cudaError_t e) { switch (e) { case cudaErrorInvalidPc: return 1; default: return 0; } }";
    std::fs::write(&source, text).unwrap();
    let mut gcc = Command::new("gcc");
    gcc.args(["-Wall", "-Werror", "-fsyntax-only"]).arg(source.path());
    gcc.arg("-I").arg(folder().join("include")).run().success();
}
