#[path = "../plinth-cache/identity.rs"]
mod identity;

fn main() -> std::io::Result<()> {
    identity::set(&[
        "src",
        "../plinth-llvm/src",
        "../plinth-spirv/src",
        "../plinth-mailbox/src",
        "../plinth-source/src/writer",
    ])
}
