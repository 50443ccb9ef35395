//! Splits build options into words.
//!
//! OpenCL specifies only double quotes. Programs also use a shell's single quotes and backslashes,
//! but expect `-DC='x'` to define a character and `-DNL="\"\n\""` to keep its `\n`, so a shell's
//! rules do not serve. Nor does a program that follows OpenCL quote the apostrophe in a folder's name.

use super::options::WITH_VALUE;

/// Fails with a message if a quote is not closed.
pub fn split(text: &str) -> Result<Vec<String>, String> {
    let (mut words, mut word) = (Vec::new(), None::<String>);
    let (mut rest, mut quote) = (text, None);
    while let Some(next) = rest.chars().next() {
        let (before, mut after) = (rest, rest[next.len_utf8()..].chars());
        rest = after.as_str();
        if quote.is_none() && (next.is_ascii_whitespace() || next == '\0') {
            words.extend(word.take());
            continue;
        }
        let follows_letter = text[..text.len() - before.len()].ends_with(char::is_alphanumeric);
        let word = word.get_or_insert_default();
        match (next, quote) {
            ('\'', None) if word.contains('=') && character_constant(before).is_some() => {
                let constant;
                (constant, rest) = before.split_at(character_constant(before).unwrap_or(1));
                word.push_str(constant);
            }
            ('\'', None) if follows_letter && !WITH_VALUE.contains(&word.as_str()) => {
                word.push(next)
            }
            ('"' | '\'', None) => quote = Some(next),
            _ if Some(next) == quote => quote = None,
            ('\\', None) if rest.starts_with(['"', '\'', '\\', ' ']) => {
                word.extend(after.next());
                rest = after.as_str();
            }
            ('\\', Some('"')) if rest.starts_with(['"', '\\']) => {
                word.extend(after.next());
                rest = after.as_str();
            }
            _ => word.push(next),
        }
    }
    if let Some(quote) = quote {
        return Err(format!("the build options have a {quote} that is not closed"));
    }
    words.extend(word);
    Ok(words)
}

/// The length of the C character constant that `text` starts with. A digit in quotes is taken for a
/// quoted number.
fn character_constant(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'\'', b'\\', _, b'\'', ..] => Some(4),
        [b'\'', it, b'\'', ..] if !it.is_ascii_digit() && *it != b'\'' => Some(3),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_quoted_as_programs_quote_them() {
        for (text, words) in [
            (" -w\t\r\n-g ", &["-w", "-g"][..]),
            (r#"-I "a b" -I"c d"/é"#, &["-I", "a b", "-Ic d/é"]),
            (r"-I a\ b -DT='unsigned int'", &["-I", "a b", "-DT=unsigned int"]),
            (r#"-DS=\"x\" -DT="\"a\n\"""#, &[r#"-DS="x""#, r#"-DT="a\n""#]),
            (r"-DA='x' -DB='\n' -DC=' ' -DN='4'", &["-DA='x'", r"-DB='\n'", "-DC=' '", "-DN=4"]),
            (r#"-I "it's" -I '.' """#, &["-I", "it's", "-I", ".", ""]),
            ("-I o'brien -Io'neil -I'a b'", &["-I", "o'brien", "-Io'neil", "-Ia b"]),
            (r#"'it'"'"'s'"#, &["it's"]),
        ] {
            assert_eq!(split(text).unwrap(), words, "{text}");
        }
        assert!(split("-I \"a b").unwrap_err().contains("not closed"));
    }
}
