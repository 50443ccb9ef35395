//! How the shared library is linked, so that it is a good guest.

const LINKER_FLAGS: &[&str] = &[
    "-soname,libze_plinth.so.1",
    // The loader unloads drivers with no warning, while their worker threads still run.
    "-z,nodelete",
    // The getters must not be taken over by the loader's own, which have the same names.
    "-Bsymbolic",
    // See `guest.rs`.
    "--wrap=__cxa_atexit",
];

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    for flag in LINKER_FLAGS {
        println!("cargo:rustc-cdylib-link-arg=-Wl,{flag}");
    }
}
