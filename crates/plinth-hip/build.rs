//! Names the library, and keeps it loaded: its callback threads outlive any `dlclose`.

fn main() {
    println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libplinth_hip.so,-z,nodelete");
    println!("cargo::rerun-if-changed=build.rs");
}
