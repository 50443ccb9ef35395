//! A finding, and how it reads.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Kind, Language};

/// One mistake, however often it was made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub kind: Kind,
    /// Whose words it is in.
    pub language: Language,
    pub message: String,
    /// The demangled name of the kernel concerned.
    pub kernel: Option<String>,
    pub work_item: Option<WorkItem>,
    /// Where it happened, innermost first: in the kernel if there is a work-item, else on the host.
    pub stack: Vec<Frame>,
    pub notes: Vec<Note>,
    pub count: u64,
}

/// Another place that takes part.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Note {
    pub message: String,
    pub stack: Vec<Frame>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorkItem {
    pub global_id: [u64; 3],
    pub group_id: [u64; 3],
    pub local_id: [u64; 3],
}

/// A place in a program. What is not known is empty or zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    pub function: String,
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// On the host: the program or library, and the address in its file.
    pub object: String,
    pub address: u64,
    /// The text of the line, if it is to be shown.
    #[serde(skip)]
    pub text: String,
}

impl Finding {
    pub fn new(kind: Kind, message: impl Into<String>, stack: Vec<Frame>) -> Self {
        let (message, language, notes) = (message.into(), Language::default(), Vec::new());
        Self { kind, language, message, kernel: None, work_item: None, stack, notes, count: 1 }
    }

    pub fn spoken_in(self, language: Language) -> Self {
        Self { language, ..self }
    }

    pub fn help(&self) -> String {
        self.language.help(self.kind)
    }

    /// Such as "in kernel `k`, work-item 5 (local id 1 of group 1)", for a finding in a kernel.
    pub fn position(&self) -> Option<String> {
        let (kernel, item) = (self.kernel.as_ref()?, self.work_item?.describe(self.language));
        Some(format!("in kernel `{}`, {item}", crate::shorten(kernel)))
    }

    pub fn with(mut self, notes: impl IntoIterator<Item = Note>) -> Self {
        self.notes.extend(notes);
        self
    }

    /// The frames of its own stack, and of its notes'.
    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.stack.iter().chain(self.notes.iter().flat_map(|note| &note.stack))
    }
}

/// Ids, without the axes at the end that are zero.
struct Ids([u64; 3]);

impl fmt::Display for Ids {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [x, 0, 0] => write!(f, "{x}"),
            [x, y, 0] => write!(f, "({x}, {y})"),
            [x, y, z] => write!(f, "({x}, {y}, {z})"),
        }
    }
}

impl WorkItem {
    pub fn describe(self, language: Language) -> String {
        let [global, group, local] = [self.global_id, self.group_id, self.local_id].map(Ids);
        match language.has_threads() {
            true => format!("threadIdx {local} of blockIdx {group}"),
            false => format!("work-item {global} (local id {local} of group {group})"),
        }
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { function, file, line, column, object, address, .. } = self;
        let place = match (line, column) {
            (0, _) if object.is_empty() => return f.write_str(function),
            (0, _) => format!("{}+{address:#x}", object.rsplit('/').next().unwrap_or(object)),
            (_, 0) => format!("{file}:{line}"),
            _ => format!("{file}:{line}:{column}"),
        };
        if function.is_empty() { f.write_str(&place) } else { write!(f, "{function} ({place})") }
    }
}

/// Writes a line. Names come from the program, and must not steer the terminal.
fn line(f: &mut fmt::Formatter<'_>, text: fmt::Arguments<'_>) -> fmt::Result {
    writeln!(f, "{}", text.to_string().replace(char::is_control, "\u{fffd}"))
}

fn stack(f: &mut fmt::Formatter<'_>, frames: &[Frame]) -> fmt::Result {
    for frame in frames {
        line(f, format_args!("      at {frame}"))?;
        if !frame.text.is_empty() {
            let shown = |text: &str| text.replace('\t', "    ");
            line(f, format_args!("{:>11} | {}", frame.line, shown(&frame.text)))?;
            // Columns count bytes, from 1.
            if let Some(before) = frame.text.get(..(frame.column as usize).wrapping_sub(1)) {
                writeln!(
                    f,
                    "{:>11} | {:indent$}^",
                    "",
                    "",
                    indent = shown(before).chars().count()
                )?;
            }
        }
    }
    Ok(())
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, message, .. } = self;
        line(f, format_args!("{}[{}]: {message}", kind.severity(), kind.name()))?;
        if let Some(position) = self.position() {
            line(f, format_args!("  {position}"))?;
        }
        stack(f, &self.stack)?;
        for note in &self.notes {
            line(f, format_args!("  note: {}", note.message))?;
            stack(f, &note.stack)?;
        }
        writeln!(f, "  help: {}", self.help())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_in_a_name_are_not_printed() {
        let text = Finding::new(Kind::Leak, "a\x1b[2J\nb", Vec::new()).to_string();
        assert!(text.starts_with("warning[leak]: a\u{fffd}[2J\u{fffd}b\n"), "{text}");
    }
}
