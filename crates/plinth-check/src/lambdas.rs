//! Names a kernel that is a lambda after its place in the source.

use plinth_core::observer::Launch;
use plinth_finding::is_library_code;
use plinth_spirv::module::Position;
use plinth_spirv::spirv::Op;
use plinth_spirv::{Program, Symbol};
use rustc_hash::FxHashSet;

use crate::command::kernel_name;

/// The kernel's own name, unless that is a lambda's and the module has lines.
pub fn name(launch: &Launch) -> String {
    let name = kernel_name(launch);
    let place =
        name.contains("{lambda").then(|| first_line(launch.program(), launch.info().function));
    place.flatten().map_or(name, |place| format!("lambda at {place}"))
}

/// The lowest of the user's lines, in the first function on the way from `kernel` that has any.
fn first_line(program: &Program, kernel: Symbol) -> Option<String> {
    let (mut work, mut seen) = (std::collections::VecDeque::from([kernel]), FxHashSet::default());
    while let Some(symbol) = work.pop_front() {
        let module = program.module(symbol);
        let Ok(function) = module.function(symbol.id) else { continue };
        let (mut position, mut lines) = (Position::new(module), Vec::new());
        for instruction in module.body(function) {
            if instruction.op() == Some(Op::FunctionCall) {
                let callee = instruction
                    .words()
                    .ok()
                    .and_then(|[id]| program.resolve(Symbol { id, ..symbol }));
                work.extend(callee.filter(|&it| seen.insert(it)));
            } else if !position.advance(&instruction) {
                let own = position
                    .frames()
                    .into_iter()
                    .rfind(|it| it.line != 0 && !is_library_code(it.function, it.file));
                lines.extend(own.map(|frame| (frame.line, frame.file)));
            }
        }
        if let Some((line, file)) = lines.into_iter().min() {
            return Some(format!("{file}:{line}"));
        }
    }
    None
}
