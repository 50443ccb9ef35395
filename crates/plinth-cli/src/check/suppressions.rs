//! Files of findings that the user accepts. A line is `KIND:PATTERN`, where the kind may be `*`.
//!
//! The pattern is looked for in a finding's kernel, and in the function, the `file:line` and the
//! library of each of its frames. A `*` in it stands for any text.

use std::path::PathBuf;

use anyhow::{Context, Result};
use plinth_finding::{Finding, Kind};

/// oneMKL gives 64-bit values to the 32-bit parameters of its own kernels, which users cannot mend.
const BUILT_IN: &str = "argument-size:libmkl_sycl";

pub struct Suppressions(Vec<Rule>);

struct Rule {
    /// `None` is any.
    kind: Option<Kind>,
    pattern: String,
}

impl Rule {
    fn parse(line: &str) -> Result<Self> {
        let parts = line.split_once(':').map(|(kind, pattern)| (kind.trim(), pattern.trim()));
        let (kind, pattern) =
            parts.filter(|(_, pattern)| !pattern.is_empty()).context("expected KIND:PATTERN")?;
        let is_any = kind == "*" || kind.eq_ignore_ascii_case("all");
        Ok(Self { kind: (!is_any).then(|| kind.parse()).transpose()?, pattern: pattern.into() })
    }

    fn occurs_in(&self, text: &str) -> bool {
        // A number at the end is a line's, and line 1 is not line 12.
        let ends_in_number =
            self.pattern.rsplit_once(':').is_some_and(|(_, end)| end.parse::<u32>().is_ok());
        let mut pieces = self.pattern.split('*');
        let rest = pieces.try_fold(text, |rest, piece| Some(rest.split_once(piece)?.1));
        rest.is_some_and(|rest| !ends_in_number || rest.is_empty())
    }
}

impl Suppressions {
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut rules = Self::parse(BUILT_IN)?.0;
        for path in paths {
            let text = std::fs::read_to_string(path)
                .with_context(|| format!("cannot read {}", path.display()))?;
            rules.extend(Self::parse(&text).with_context(|| path.display().to_string())?.0);
        }
        Ok(Self(rules))
    }

    fn parse(text: &str) -> Result<Self> {
        let lines = text.trim_start_matches('\u{feff}').split('\n').enumerate();
        let lines = lines
            .flat_map(|(index, line)| line.split('\r').map(move |line| (index + 1, line.trim())));
        let rules = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        rules
            .map(|(number, line)| Rule::parse(line).with_context(|| format!("line {number}")))
            .collect::<Result<_>>()
            .map(Self)
    }

    pub fn cover(&self, finding: &Finding) -> bool {
        let frames = finding.stack.iter().chain(finding.notes.iter().flat_map(|note| &note.stack));
        let places = frames.flat_map(|it| {
            [it.function.clone(), format!("{}:{}", it.file, it.line), it.object.clone()]
        });
        let texts: Vec<_> = places.chain([finding.kernel.clone().unwrap_or_default()]).collect();
        let mut rules =
            self.0.iter().filter(|rule| rule.kind.is_none_or(|kind| kind == finding.kind));
        rules.any(|rule| texts.iter().any(|text| rule.occurs_in(text)))
    }
}

#[cfg(test)]
mod tests {
    use plinth_finding::Frame;

    use super::*;

    #[test]
    fn a_rule_needs_its_kind_and_its_pattern() {
        let frame = Frame {
            function: "app::fill".into(),
            file: "/src/a.cpp".into(),
            line: 12,
            ..Frame::default()
        };
        let finding = Finding::new(Kind::Leak, "", vec![frame]);
        let covers = |text| Suppressions::parse(text).unwrap().cover(&finding);
        for text in
            ["leak:app::fill", "\u{feff}# note\r\n\r\n * : a.cpp:12 \r\n", "LEAK:app*ll", "leak:*"]
        {
            assert!(covers(text), "{text}");
        }
        for text in ["data-race:app::fill", "leak:a.cpp:1", "leak:fill*app", "# leak:*"] {
            assert!(!covers(text), "{text}");
        }
    }

    #[test]
    fn a_bad_line_is_named_by_its_number() {
        let error = |text| format!("{:#}", Suppressions::parse(text).err().unwrap());
        assert_eq!(error("leak:a\n\nleak"), "line 3: expected KIND:PATTERN");
        assert!(error("leek:a").starts_with("line 1: \"leek\" is not a kind"));
    }
}
