//! Each form that nvcc accepts and clang refuses, rewritten as clang's form of the same meaning.
//!
//! An edit is made only where the text is what the diagnostic suggests, since a diagnostic about a
//! macro gives the place where that is used.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::source::Source;

macro_rules! regex {
    ($pattern:literal) => {{
        static REGEX: LazyLock<Regex> =
            LazyLock::new(|| Regex::new($pattern).expect("the pattern is valid"));
        &*REGEX
    }};
}

/// Launches with sizes in braces, or with the spaces that some editors put into `<<<` and `>>>`.
pub fn launches(source: &mut Source) {
    let code = source.code.clone();
    for open in regex!(r"(operator\s*)?<<\s*<").captures_iter(&code) {
        let Some(open) = open.get(0).filter(|_| open.get(1).is_none()) else { continue };
        let (mut depth, mut argument, mut braces) = (0, 0, Vec::new());
        for (at, c) in code[open.end()..].char_indices().map(|(at, c)| (at + open.end(), c)) {
            match c {
                '{' if depth == 0
                    && argument < 2
                    && code[..at].trim_end().ends_with(['<', ',']) =>
                {
                    braces.push(at);
                    depth += 1;
                }
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' if depth > 0 => depth -= 1,
                ')' | ']' | '}' | ';' if depth == 0 => break,
                ',' if depth == 0 => argument += 1,
                '>' if depth == 0 => {
                    let Some(close) = regex!(r"^>>\s*>").find(&code[at..]) else { continue };
                    if open.len() > 3 {
                        source.replace(open.range(), "<<<");
                    }
                    if close.len() > 3 {
                        source.replace(at..at + close.len(), ">>>");
                    }
                    braces.iter().for_each(|&at| source.insert(at, "dim3"));
                    break;
                }
                _ => {}
            }
        }
    }
}

/// Clang takes a launch in device code only inside a lambda. The diagnostic is at `<<<`.
pub fn launch_in_lambda(source: &mut Source, at: usize) {
    let code = &source.code;
    let configuration =
        code[at..].strip_prefix("<<<").and_then(|_| regex!(r">>>\s*\(").find(&code[at..]));
    let end = configuration.and_then(|it| {
        past_brackets(code[at + it.end() - 1..].bytes(), *b"()")
            .map(|length| at + it.end() - 1 + length)
    });
    // A name with its scopes and its template's arguments, or anything in parentheses.
    let mut start = at;
    loop {
        let before = code[..start].trim_end_matches(|c: char| c.is_whitespace() || c == '\\');
        let skip =
            |pair| past_brackets(before.bytes().rev(), pair).map(|length| before.len() - length);
        let name_ends = match before.as_bytes().last() {
            Some(b')') if start == at => {
                start = skip(*b")(").unwrap_or(at);
                break;
            }
            Some(b'>') => skip(*b"><").unwrap_or(before.len()),
            _ => before.len(),
        };
        let name = code[..name_ends].trim_end();
        start = name.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
        match code[..start].trim_end().strip_suffix("::") {
            Some(scope) if scope.ends_with(|c: char| c.is_alphanumeric() || "_>".contains(c)) => {
                start = scope.len()
            }
            Some(global) => {
                start = global.len();
                break;
            }
            None => break,
        }
    }
    if let Some(end) = end.filter(|_| start < at && !code[..start].ends_with(LAMBDA)) {
        source.insert(start, LAMBDA);
        source.insert(end, "; }()");
    }
}

const LAMBDA: &str = "[&] { ";

/// How many bytes there are up to and including the bracket that closes the first.
fn past_brackets(mut bytes: impl Iterator<Item = u8>, [open, close]: [u8; 2]) -> Option<usize> {
    let mut depth = 0;
    let last = bytes.position(|byte| {
        depth += i32::from(byte == open) - i32::from(byte == close);
        depth == 0
    });
    last.map(|index| index + 1)
}

/// nvcc ignores a `#pragma unroll` that is misplaced, repeated or negative. The diagnostic is
/// about the pragma itself, or about what follows it.
pub fn drop_unroll(source: &mut Source, at: usize, follows: bool) {
    let at = if follows { source.code[..at].trim_end().len().saturating_sub(1) } else { at };
    let line = source.line_at(at);
    if regex!(r"^\s*#\s*pragma\s+(no)?unroll\b").is_match(&source.code[line.clone()]) {
        source.replace(line, "");
    }
}

/// Drops a word from the declaration of a shared variable.
pub fn drop_beside_shared(source: &mut Source, at: usize, word: &str) {
    let statement = source.statement_at(at);
    let text = &source.code[statement.clone()];
    let is_word = |it: &regex_lite::Match| it.as_str() == word;
    let found = regex!(r"\w+").find_iter(text).find(is_word).map(|it| it.range());
    if let Some(found) = found.filter(|_| text.contains("__shared__")) {
        source.replace(statement.start + found.start..statement.start + found.end, "");
    }
}

/// Clang takes no standard attribute after one of CUDA's. Those in brackets only ask for warnings.
pub fn move_attribute(source: &mut Source, at: usize) {
    let pattern =
        regex!(r"^(?:(alignas)\b|\[\[\s*(?:nodiscard|maybe_unused|deprecated)[\s()]*\]\])");
    if let Some(found) = pattern.captures(&source.code[at..]) {
        let (length, text) = (found[0].len(), found.get(1).map_or("", |_| "__align__"));
        source.replace(at..at + length, text);
    }
}

/// GCC lets `int counts[n] = {0};` zero an array of variable length. The diagnostic is at `n`.
pub fn zero_array(source: &mut Source, at: usize) {
    let start = source.statement_at(at).start;
    let name = regex!(r"(\w+)\s*(?:\[[^\]]*\]\s*)*\[\s*$").captures(&source.code[start..at]);
    let zero = regex!(r"^[^=;]*(=\s*\{\s*(?:0[0.]*[fFuUlL]*|false|NULL|nullptr)\s*\}\s*;)");
    let zero = zero.captures(&source.code[at..]).and_then(|found| found.get(1));
    if let (Some(name), Some(zero)) = (name, zero) {
        let text = format!("; __builtin_memset({0}, 0, sizeof {0});", &name[1]);
        source.replace(at + zero.start()..at + zero.end(), &text);
    }
}

/// Whether the name at a place is that of a constructor which is empty or defaulted.
pub fn does_nothing(source: &Source, at: usize) -> bool {
    regex!(r"^\w+\s*\(\s*\)\s*(?:noexcept\s*)?(?:\{\s*\}|=\s*default)").is_match(&source.code[at..])
}

/// Makes the function whose name is at a place one for both the host and the device.
pub fn run_on_both(source: &mut Source, at: usize) {
    const BOTH: &str = "__host__ __device__ ";
    if !regex!(r"^(?:operator\b|~?\s*\w+\s*\()").is_match(&source.code[at..]) {
        return;
    }
    let start = source.statement_at(at).start;
    let scopes = regex!(r"(?:\b\w+\s*(?:<(?:[^<>]|<[^<>]*>)*>\s*)?::\s*)*$");
    let name = scopes.find(&source.code[start..at]).map_or(at, |it| start + it.start());
    if !source.code[..name].ends_with(BOTH) {
        source.insert(name, BOTH);
    }
}

/// Makes `__host__` mean only what it does in the function's earlier declaration.
pub fn plain_host(source: &mut Source, at: usize) {
    let start = source.statement_at(at).start;
    if let Some(found) = regex!(r"\b__host__\b").find(&source.code[start..at]) {
        source.replace(start + found.start()..start + found.end(), "__attribute__((host))");
    }
}

/// Doubles the `%` of each of PTX's registers, such as `%laneid`, in a line of an `asm` statement.
pub fn escape_registers(source: &mut Source, at: usize) {
    let (line, statement) = (source.line_at(at), source.statement_at(at));
    let line = line.start.max(statement.start)..line.end.min(statement.end);
    let text = &source.bytes()[line.clone()];
    let is_lone = |&index: &usize| {
        let is_name =
            text.get(index + 1..index + 3).is_some_and(|it| it.iter().all(u8::is_ascii_alphabetic));
        let is_in_literal = source.code.as_bytes()[line.start + index] == b' ';
        text[index] == b'%' && is_name && is_in_literal && !text[..index].ends_with(b"%")
    };
    for index in (0..text.len()).filter(is_lone).collect::<Vec<_>>() {
        source.insert(line.start + index, "%");
    }
}

/// nvcc needs no comma between the operands of an `asm` statement. The diagnostic is at the constraint
/// that follows the gap.
pub fn separate_operands(source: &mut Source, at: usize) {
    let before = &source.code[source.statement_at(at).start..at];
    let follows_operand = regex!(r"(?s)\b(?:__)?asm(?:__)?\b.*:.*\)\s*$").is_match(before);
    if follows_operand && source.bytes()[at] == b'"' {
        source.insert(at, ",");
    }
}
