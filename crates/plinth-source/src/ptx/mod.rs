//! Reads PTX, NVIDIA's virtual instruction set, into LLVM IR that the writer knows.
//!
//! Each instruction, of an `asm` statement or of a whole module, becomes plain IR, so it runs on any device
//! and the checker sees its accesses. An instruction, a modifier or an operand that is not understood
//! is an error. None is ever dropped.

mod built_ins;
mod inline;
mod instructions;
mod lexer;
mod module;
mod numbered_barriers;
mod operands;
mod parser;
mod registers;
mod statements;
mod thread_state;
mod types;

use plinth_llvm::{Module, Value};

use crate::Options;
use crate::error::{Result, unsupported};
use crate::writer::symbols::Symbols;
pub use built_ins::SEMANTIC;
pub use module::translate;

/// Why some PTX cannot be read. It completes the sentence "it ...".
#[derive(Debug)]
struct Fault(String);

type Outcome<T = ()> = std::result::Result<T, Fault>;

macro_rules! fault {
    ($($text:tt)*) => { $crate::ptx::Fault(format!($($text)*)) };
}
use fault;

impl Fault {
    fn within(self, statement: &str) -> crate::Error {
        let words: Vec<_> = statement.split_whitespace().collect();
        unsupported!("the PTX `{}`: it {}", words.join(" "), self.0)
    }
}

/// Replaces the inline assembly in all that a kernel or an export can reach.
pub fn lower_inline_assembly(module: &Module, options: &Options) -> Result {
    let has_text = |it: &Value| inline::is_statement(*it);
    if !module.functions().flat_map(Value::instructions).any(|it| has_text(&it)) {
        return Ok(());
    }
    let symbols = Symbols::of(module, options);
    let reached: Vec<_> = module.functions().filter(|it| symbols.reaches(*it)).collect();
    for &function in reached.iter().filter(|it| !it.is_declaration()) {
        inline::lower(module, function)?;
    }
    thread_state::provide(module, &symbols)
}
