//! PTX's tokens.

use super::{Fault, Outcome, fault};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// A name, a directive, or an opcode with its modifiers.
    Word(&'a str),
    Integer(i64),
    Real(f64),
    /// A `float` that is given by its bits.
    Single(u32),
    Mark(&'a str),
    /// A string, which only directives without meaning have.
    Text,
}

/// Each token with where it starts, or a fault with the line from there on.
pub fn tokens(text: &str) -> Result<Vec<(Token<'_>, usize)>, (Fault, &str)> {
    let (mut all, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let here = |fault| (fault, rest.lines().next().unwrap_or(rest));
        let length = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").ok_or_else(|| here(fault!("has a comment that does not end")))? + 4
        } else {
            let (token, length) = token(rest, first).map_err(here)?;
            all.push((token, text.len() - rest.len()));
            length
        };
        rest = rest[length..].trim_start();
    }
    Ok(all)
}

fn token(text: &str, first: char) -> Outcome<(Token<'_>, usize)> {
    if first.is_ascii_digit() {
        return number(text);
    }
    if let Some(rest) = text.strip_prefix('"') {
        let length = rest.find('"').ok_or_else(|| fault!("has a string that does not end"))?;
        return Ok((Token::Text, length + 2));
    }
    if first.is_ascii_alphabetic() || "_$%.".contains(first) {
        let mut length = 1;
        // A modifier may have parts, as in `.L2::128B`. One colon ends a label.
        while let Some(next) = text[length..].chars().next() {
            match next {
                ':' if text[length..].starts_with("::") => length += 2,
                _ if next.is_ascii_alphanumeric() || "_$.".contains(next) => length += 1,
                _ => break,
            }
        }
        return Ok((Token::Word(&text[..length]), length));
    }
    let length = if text.starts_with("<<") || text.starts_with(">>") { 2 } else { 1 };
    match "{}[]()<>,;:@!|&^~+-*/=".contains(first) {
        true => Ok((Token::Mark(&text[..length]), length)),
        false => Err(fault!("has a stray `{first}`")),
    }
}

fn number(text: &str) -> Outcome<(Token<'_>, usize)> {
    let has_prefix =
        text.get(..2).is_some_and(|it| ["0x", "0f", "0d"].contains(&&*it.to_lowercase()));
    let belongs = |&(at, c): &(usize, char)| {
        let is_exponents = !has_prefix && "+-".contains(c) && text[..at].ends_with(['e', 'E']);
        c.is_ascii_alphanumeric() || c == '.' || is_exponents
    };
    let length = text.char_indices().take_while(belongs).count();
    let digits = text[..length].to_lowercase();
    let integer = |digits: &str, radix| {
        let value = u64::from_str_radix(digits.strip_suffix('u').unwrap_or(digits), radix);
        value.ok().map(|it| Token::Integer(it as i64))
    };
    let token = match digits.split_at_checked(2) {
        Some(("0x", digits)) => integer(digits, 16),
        Some(("0b", digits)) => integer(digits, 2),
        Some(("0f", bits)) if bits.len() == 8 => {
            u32::from_str_radix(bits, 16).ok().map(Token::Single)
        }
        Some(("0d", bits)) if bits.len() == 16 => {
            u64::from_str_radix(bits, 16).ok().map(|it| Token::Real(f64::from_bits(it)))
        }
        _ if digits.contains(['.', 'e']) => digits.parse().ok().map(Token::Real),
        _ => integer(&digits, if digits.starts_with('0') { 8 } else { 10 }),
    };
    Ok((token.ok_or_else(|| fault!("has `{}`, which is no number", &text[..length]))?, length))
}

#[cfg(test)]
mod tests {
    use super::Token::*;
    use super::*;

    #[test]
    fn numbers_have_every_base_and_words_keep_their_modifiers() {
        let text = "L: ld.L2::128B.b32 /* a */ 0x1e-017 0b11U 0f3F800000 1.5e-1 // b";
        let found: Vec<_> = tokens(text).unwrap().into_iter().map(|it| it.0).collect();
        let words = [Word("L"), Mark(":"), Word("ld.L2::128B.b32")];
        let numbers =
            [Integer(30), Mark("-"), Integer(15), Integer(3), Single(0x3f80_0000), Real(0.15)];
        assert_eq!(found, [&words[..], &numbers].concat());
    }
}
