//! Findings for programs to read: Plinth's own JSON, and SARIF 2.1.0.

use plinth_finding::{Finding, Frame, Kind};
use serde_json::{Value, json};

use super::{Found, tally};

/// Raised when a field changes its meaning or goes away.
const JSON_VERSION: u32 = 1;

pub fn json(all: &[&Found]) -> Value {
    let entry = |Found { process, finding, .. }: &Found| {
        let mut entry = json!(finding);
        entry["severity"] = finding.kind.severity().into();
        entry["help"] = finding.help().into();
        entry["process"] = json!(process);
        entry
    };
    let findings: Vec<_> = all.iter().filter(|it| !it.is_suppressed).map(|it| entry(it)).collect();
    let [errors, warnings, suppressed] = tally(all.iter().copied());
    json!({"version": JSON_VERSION, "errors": errors, "warnings": warnings,
        "suppressed": suppressed, "findings": findings})
}

fn uri(path: &str) -> String {
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    scheme.to_owned() + &path.bytes().map(encode).collect::<String>()
}

fn location(frame: &Frame) -> Value {
    let mut location = json!({"logicalLocations": [{"fullyQualifiedName": frame.function}]});
    if frame.line != 0 {
        location["physicalLocation"] = json!({"artifactLocation": {"uri": uri(&frame.file)},
            "region": {"startLine": frame.line, "startColumn": frame.column.max(1)}});
    }
    location
}

/// The frame that an editor should show: the first with a line outside a runtime's headers.
fn primary_location(stack: &[Frame]) -> Option<Value> {
    let with_lines = || stack.iter().filter(|frame| frame.line != 0);
    let own = with_lines().find(|frame| !super::symbols::is_library(frame));
    own.or(with_lines().next()).or(stack.first()).map(location)
}

fn result(Found { finding, is_suppressed, .. }: &Found) -> Value {
    let Finding { kind, message, stack, notes, count, .. } = finding;
    let place = finding.position().map(|position| format!(", {position}")).unwrap_or_default();
    let related = notes.iter().enumerate().map(|(id, note)| {
        let mut location = primary_location(&note.stack).unwrap_or_else(|| json!({}));
        (location["id"], location["message"]) = (id.into(), json!({"text": note.message}));
        location
    });
    let frames: Vec<_> = stack.iter().map(|frame| json!({"location": location(frame)})).collect();
    json!({
        "ruleId": kind.name(),
        "level": kind.severity(),
        "message": {"text": format!("{message}{place}")},
        "locations": Vec::from_iter(primary_location(stack)),
        "relatedLocations": related.collect::<Vec<_>>(),
        "stacks": [{"frames": frames}],
        "occurrenceCount": count,
        "suppressions": Vec::from_iter(is_suppressed.then(|| json!({"kind": "external"}))),
    })
}

pub fn sarif(all: &[&Found]) -> Value {
    let rule = |kind: &Kind| {
        json!({"id": kind.name(), "shortDescription": {"text": kind.summary()},
            "help": {"text": kind.help()}, "defaultConfiguration": {"level": kind.severity()}})
    };
    let rules: Vec<_> = Kind::ALL.iter().map(rule).collect();
    let tool =
        json!({"name": "plinth check", "version": env!("CARGO_PKG_VERSION"), "rules": rules});
    let results: Vec<_> = all.iter().map(|found| result(found)).collect();
    json!({"version": "2.1.0", "runs": [{"tool": {"driver": tool}, "results": results}]})
}
