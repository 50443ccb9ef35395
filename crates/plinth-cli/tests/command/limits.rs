//! Modules past a limit are refused by name, under a cap on memory and processor time.

use std::path::Path;
use std::process::Command;

use plinth_testkit::{OpenCl, Opt, Run, installation};

use crate::assert_refused;

fn assert_past_a_limit(module: &Path, what: &str) {
    let mut capped = Command::new("sh");
    capped.args(["-c", r#"ulimit -v 2000000 && ulimit -t 10 && exec "$0" compile "$1""#]);
    let finished = capped.arg(installation().join("bin/plinth")).arg(module).run();
    assert!(finished.stderr.contains("past the limit of"), "{finished}");
    assert_refused(finished, what);
}

/// Unoptimised, so that clang leaves the excess in.
fn assert_source_past_a_limit(source: &str, what: &str) {
    assert_past_a_limit(OpenCl::new(source).build(Opt::O0).path(), what);
}

#[test]
fn the_size_of_a_module() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, OpenCl::new("kernel void k() {}").build(Opt::O2).bytes()).unwrap();
    file.as_file().set_len(300 << 20).unwrap();
    assert_past_a_limit(file.path(), "the size of a module");
}

#[test]
fn nesting() {
    let types: String =
        (0..200).map(|n| format!("struct s{} {{ struct s{n} m; }};", n + 1)).collect();
    let kernel = "kernel void k(global struct s200 *p, struct s200 value) { *p = value; }";
    assert_source_past_a_limit(&format!("struct s0 {{ int m; }}; {types} {kernel}"), "nesting");
}

#[test]
fn calls_that_double_at_each_level() {
    let level = |n| format!("int f{}(int x) {{ return f{n}(x) + f{n}(x + 1); }}", n + 1);
    let functions: String = (0..60).map(level).collect();
    let kernel = "kernel void k(global int *p) { *p = f60(*p); }";
    let source = format!("int f0(int x) {{ return x; }} {functions} {kernel}");
    assert_source_past_a_limit(&source, "calls inlined");
}

#[test]
fn private_and_local_memory() {
    for space in ["private", "local"] {
        let body = "a[p[0]] = 1; p[1] = a[p[2]];";
        let source = format!("kernel void k(global int *p) {{ {space} int a[1 << 28]; {body} }}");
        assert_source_past_a_limit(&source, &format!("{space} memory"));
    }
}
