//! What users have kept from the first release: their suppressions, and their readers of its JSON.

use plinth_testkit::Run;
use serde_json::Value;

use crate::{command, compile, read_json, source};

/// Whether `new` has each field of `old`, with a value of the same type.
fn has_fields(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(name, old)| new.get(name).is_some_and(|new| has_fields(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() >= old.len().min(1)
                && new.iter().zip(old).all(|(new, old)| has_fields(new, old))
        }
        _ => std::mem::discriminant(new) == std::mem::discriminant(old),
    }
}

#[test]
fn findings_keep_their_fields_and_suppressions_their_effect() {
    let (folder, program) =
        (tempfile::tempdir().unwrap(), compile("released/program.hip", &["-g"]));
    let check = || command(folder.path(), &["check", "--json", "out.json"]);
    check().arg(&program).run();
    let [new, old] =
        [folder.path().join("out.json"), source("released/findings.json")].map(read_json);
    assert!(has_fields(&new, &old), "{new:#}");
    for field in ["version", "errors", "warnings", "suppressed"] {
        assert_eq!(new[field], old[field], "{field}");
    }
    for index in 0..5 {
        for field in ["kind", "severity", "kernel", "work_item", "count"] {
            assert_eq!(new["findings"][index][field], old["findings"][index][field], "{field}");
        }
    }

    let finished =
        check().arg("--suppressions").arg(source("released/suppressions.txt")).arg(&program).run();
    assert_eq!(finished.stderr, "plinth check: 0 errors, 0 warnings, 5 suppressed\n");
}
