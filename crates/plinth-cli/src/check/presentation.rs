//! A finding as it is printed: the user's own line first, with its text.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use plinth_finding::{Finding, Frame, shorten};

use super::symbols::is_library;

/// Generated code may have lines that no one would read.
const LONGEST_LINE: usize = 240;
const LARGEST_SOURCE: u64 = 64 << 20;

pub fn of(finding: &Finding) -> Finding {
    let mut shown = finding.clone();
    shown.stack = fold(&finding.stack);
    for note in &mut shown.notes {
        note.stack = fold(&note.stack);
    }
    shown
}

/// Leaves out the libraries' frames, unless there are no others.
fn fold(stack: &[Frame]) -> Vec<Frame> {
    let short = |frame: &Frame| Frame { function: shorten(&frame.function), ..frame.clone() };
    let own = stack
        .iter()
        .position(|it| !is_library(it))
        .zip(stack.iter().rposition(|it| !is_library(it)));
    let Some((first, last)) = own else { return stack.iter().map(short).collect() };
    let mut shown = Vec::new();
    for run in stack[first..=last].chunk_by(|a, b| is_library(a) && is_library(b)) {
        shown.push(match run {
            [frame] => short(frame),
            _ => {
                Frame { function: format!("{} frames in libraries", run.len()), ..Frame::default() }
            }
        });
    }
    shown[0].text = text_of(&shown[0]).unwrap_or_default();
    let here = std::env::current_dir().unwrap_or_default();
    for frame in &mut shown {
        if let (Ok(near), Some(_)) = (Path::new(&frame.file).strip_prefix(&here), here.parent()) {
            frame.file = near.to_string_lossy().into_owned();
        }
    }
    shown
}

fn text_of(frame: &Frame) -> Option<String> {
    std::fs::metadata(&frame.file).ok().filter(|it| it.is_file())?;
    let mut lines = BufReader::new(File::open(&frame.file).ok()?.take(LARGEST_SOURCE)).split(b'\n');
    let line = lines.nth(frame.line.checked_sub(1)? as usize)?.ok()?;
    (line.len() <= LONGEST_LINE).then(|| String::from_utf8_lossy(&line).trim_end().into())
}
