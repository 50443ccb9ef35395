//! Programmatic dependent launch: lets a kernel start on the GPU while the previous one in its
//! stream is finishing.
//!
//! Such a launch does not wait for the previous kernel's writes, so the kernel's first instruction
//! must. That instruction is inserted into the PTX text, where no LLVM pass can move a load above
//! it.

const WAIT: &str = "griddepcontrol.wait;";

/// The assembler assumes that these read constant memory, and may move them above the wait.
const UNORDERED_READS: [&str; 4] = ["ld.global.nc", "ldu.", "tex.", "suld."];

/// Adds the wait to the module's entry, unless some read could move above it.
pub fn add_wait(ptx: &mut String) {
    let body = ptx.find(".entry ").and_then(|entry| Some(entry + ptx[entry..].find("\n{\n")? + 3));
    if let Some(body) = body.filter(|_| !UNORDERED_READS.iter().any(|read| ptx.contains(read))) {
        ptx.insert_str(body, &format!("\t{WAIT}\n"));
    }
}

pub fn has_wait(ptx: &str) -> bool {
    ptx.contains(&format!("\n{{\n\t{WAIT}\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entry_waits_first_unless_a_read_could_overtake_it() {
        let module = |first: &str, load: &str| {
            format!(".func f()\n{{\n\tret;\n}}\n.visible .entry k()\n{{\n{first}\t{load}\n}}\n")
        };
        for (load, first) in
            [("ld.global.b32", "\tgriddepcontrol.wait;\n"), ("ld.global.nc.b32", "")]
        {
            let mut ptx = module("", load);
            add_wait(&mut ptx);
            assert_eq!((has_wait(&ptx), ptx), (!first.is_empty(), module(first, load)));
        }
    }
}
