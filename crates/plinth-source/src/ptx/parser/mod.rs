//! PTX's statements. Nothing here knows any one instruction.

mod directives;

pub use self::directives::{Declaration, Function, Initial, Item, Linkage, parse_module};
use super::lexer::{Token, tokens};
use super::types::Ty;
use super::{Fault, Outcome, fault};

/// How deep the parts of an expression may be nested.
const DEEPEST: u32 = 32;

/// The operators of constant expressions, from the loosest.
const OPERATORS: [&[&str]; 6] = [&["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/"]];

#[derive(Clone, Debug, PartialEq)]
pub enum Operand<'a> {
    /// A register, a label or `_`.
    Name(&'a str),
    /// `!p`.
    Not(&'a str),
    /// `-r`.
    Negated(&'a str),
    /// `r|p`.
    Both(&'a str, &'a str),
    Integer(i64),
    Real(f64),
    Single(u32),
    Vector(Vec<Self>),
    Address(Option<&'a str>, i64),
    /// The results or the arguments of a call.
    List(Vec<Self>),
}

#[derive(Debug)]
pub struct Instruction<'a> {
    pub guard: Option<Operand<'a>>,
    pub opcode: &'a str,
    pub modifiers: Vec<&'a str>,
    pub operands: Vec<Operand<'a>>,
}

#[derive(Debug)]
pub enum Statement<'a> {
    Open,
    Close,
    Label(&'a str),
    /// Each name, with the count of `name<count>`.
    Registers(Ty, Vec<(&'a str, Option<u64>)>),
    Variable(Declaration<'a>),
    /// A named list of labels, for `brx`.
    Targets(&'a str, Vec<&'a str>),
    Instruction(Instruction<'a>),
}

/// Statements, each with its text.
pub type Body<'a> = Vec<(Statement<'a>, &'a str)>;

/// A fault comes with the text that it is in.
pub type Parsed<'a, T> = Result<T, (Fault, &'a str)>;

pub fn parse(text: &str) -> Parsed<'_, Body<'_>> {
    let (mut parser, mut all) = (Parser::new(text)?, Vec::new());
    while parser.peek().is_some() {
        all.extend(parser.located(Parser::statement)?);
    }
    Ok(all)
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, usize)>,
    next: usize,
    depth: u32,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Parsed<'a, Self> {
        Ok(Self { text, tokens: tokens(text)?, next: 0, depth: 0 })
    }

    /// The text from the next token on.
    fn rest(&self) -> &'a str {
        &self.text[self.tokens.get(self.next).map_or(self.text.len(), |it| it.1)..]
    }

    /// Reads something, and gives it or its fault with its text.
    fn located<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Outcome<Option<T>>,
    ) -> Parsed<'a, Option<(T, &'a str)>> {
        let start = self.rest();
        let found =
            read(self).map_err(|fault| (fault, start.split(';').next().unwrap_or(start)))?;
        let own = &start[..start.len() - self.rest().len()];
        Ok(found.map(|it| (it, own.split(';').next().unwrap_or(own))))
    }

    fn peek(&self) -> Option<Token<'a>> {
        self.tokens.get(self.next).map(|it| it.0)
    }

    fn take(&mut self) -> Outcome<Token<'a>> {
        let token = self.peek().ok_or_else(|| fault!("ends too soon"))?;
        self.next += 1;
        Ok(token)
    }

    fn accept(&mut self, mark: &str) -> bool {
        let is_there = self.peek() == Some(Token::Mark(mark));
        self.next += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, mark: &str) -> Outcome {
        if self.accept(mark) { Ok(()) } else { Err(fault!("lacks a `{mark}`")) }
    }

    fn word(&mut self) -> Outcome<&'a str> {
        match self.take()? {
            Token::Word(word) => Ok(word),
            _ => Err(fault!("lacks a name")),
        }
    }

    fn accept_word(&mut self, wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        let Some(Token::Word(word)) = self.peek() else { return None };
        self.next += usize::from(wanted(word));
        wanted(word).then_some(word)
    }

    /// Items with commas between them, up to and including `end`.
    fn list<T>(&mut self, end: &str, item: impl Fn(&mut Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        let mut all = Vec::new();
        while !self.accept(end) {
            if !all.is_empty() && !self.accept(",") {
                return Err(fault!("lacks a `{end}`"));
            }
            all.push(item(self)?);
        }
        Ok(all)
    }

    fn statement(&mut self) -> Outcome<Option<Statement<'a>>> {
        match () {
            _ if self.accept(";") => return Ok(None),
            _ if self.accept("{") => return Ok(Some(Statement::Open)),
            _ if self.accept("}") => return Ok(Some(Statement::Close)),
            _ => {}
        }
        if self.skip_annotation() {
            return Ok(None);
        }
        if let Some(declaration) = self.variable()? {
            return Ok(Some(Statement::Variable(declaration)));
        }
        let guard = match self.accept("@") {
            true if self.accept("!") => Some(Operand::Not(self.word()?)),
            true => Some(Operand::Name(self.word()?)),
            false => None,
        };
        let first = self.word()?;
        if guard.is_none() && self.accept(":") {
            return Ok(Some(match self.accept_word(|it| it == ".branchtargets") {
                Some(_) => Statement::Targets(first, self.list(";", Self::word)?),
                None => Statement::Label(first),
            }));
        }
        let mut parts: Vec<_> = first.split('.').collect();
        while let Some(more) = self.accept_word(|it| it.starts_with('.')) {
            parts.extend(more.split('.').skip(1));
        }
        Ok(Some(match parts[..] {
            ["", "reg", ty] => {
                let ty = Ty::named(ty).ok_or_else(|| fault!("has the unknown type `.{ty}`"))?;
                Statement::Registers(ty, self.list(";", Self::register)?)
            }
            ["", ..] => return Err(fault!("is no directive that Plinth knows")),
            _ => {
                let (opcode, operands) = (parts.remove(0), self.list(";", Self::operand)?);
                Statement::Instruction(Instruction { guard, opcode, modifiers: parts, operands })
            }
        }))
    }

    fn register(&mut self) -> Outcome<(&'a str, Option<u64>)> {
        let name = self.word()?;
        if !self.accept("<") {
            return Ok((name, None));
        }
        let count = self.constant(0)?;
        self.expect(">").map(|()| (name, Some(count as u64)))
    }

    fn operand(&mut self) -> Outcome<Operand<'a>> {
        if self.accept("{") {
            return self.list("}", Self::scalar).map(Operand::Vector);
        }
        let is_list =
            matches!(self.tokens.get(self.next + 1), Some((Token::Word(_) | Token::Mark(")"), _)));
        if is_list && self.accept("(") {
            return self.list(")", Self::scalar).map(Operand::List);
        }
        if !self.accept("[") {
            return self.scalar();
        }
        let base = self.accept_word(|_| true);
        let offset = if self.peek() == Some(Token::Mark("]")) { 0 } else { self.constant(0)? };
        self.expect("]").map(|()| Operand::Address(base, offset))
    }

    fn scalar(&mut self) -> Outcome<Operand<'a>> {
        let start = self.next;
        let (is_inverted, is_negated) = (self.accept("!"), self.accept("-"));
        Ok(match self.take()? {
            Token::Word(name) if is_inverted => Operand::Not(name),
            Token::Word("WARP_SZ") => Operand::Integer(32),
            Token::Word(name) if is_negated => Operand::Negated(name),
            Token::Word(name) if self.accept("|") => Operand::Both(name, self.word()?),
            Token::Word(name) => Operand::Name(name),
            Token::Real(value) => Operand::Real(if is_negated { -value } else { value }),
            Token::Single(bits) => Operand::Single(bits ^ u32::from(is_negated) << 31),
            _ => {
                self.next = start;
                Operand::Integer(self.constant(0)?)
            }
        })
    }

    /// An integer expression whose operators are at `level` of [`OPERATORS`] or later.
    fn constant(&mut self, level: usize) -> Outcome<i64> {
        let Some(operators) = OPERATORS.get(level) else { return self.factor() };
        let mut value = self.constant(level + 1)?;
        while let Some(&operator) = operators.iter().find(|it| self.accept(it)) {
            let other = self.constant(level + 1)?;
            value = match operator {
                "|" => value | other,
                "^" => value ^ other,
                "&" => value & other,
                "<<" => value.wrapping_shl(other as u32),
                ">>" => value.wrapping_shr(other as u32),
                "+" => value.wrapping_add(other),
                "-" => value.wrapping_sub(other),
                "*" => value.wrapping_mul(other),
                _ => value.checked_div(other).ok_or_else(|| fault!("divides by zero"))?,
            };
        }
        Ok(value)
    }

    fn factor(&mut self) -> Outcome<i64> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(fault!("nests more than {DEEPEST} expressions"));
        }
        let value = match self.take()? {
            Token::Integer(value) => value,
            Token::Mark("+") => self.factor()?,
            Token::Mark("-") => self.factor()?.wrapping_neg(),
            Token::Mark("~") => !self.factor()?,
            Token::Mark("!") => (self.factor()? == 0).into(),
            Token::Mark("(") => self.constant(0).and_then(|it| self.expect(")").map(|()| it))?,
            _ => return Err(fault!("lacks an operand")),
        };
        self.depth -= 1;
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use super::Operand::*;
    use super::*;

    #[test]
    fn an_instruction_has_a_guard_modifiers_and_operands_of_every_form() {
        let all = parse("@!p op.a .b r|q, [s+-4*2], {t, 1.5}, (0xf0 & 0xcc) | 1, !u;").unwrap();
        let [(Statement::Instruction(it), _)] = &all[..] else { panic!("{all:?}") };
        assert_eq!(
            (&it.guard, it.opcode, &it.modifiers[..]),
            (&Some(Not("p")), "op", &["a", "b"][..])
        );
        let vector = Vector(vec![Name("t"), Real(1.5)]);
        let expected = [Both("r", "q"), Address(Some("s"), -8), vector, Integer(0xc1), Not("u")];
        assert_eq!(it.operands, expected);
    }

    #[test]
    fn a_fault_comes_with_its_own_statement() {
        let (fault, text) = parse("mov.b32 a, b; add.s32 a b; ret;").unwrap_err();
        assert_eq!((&*fault.0, text), ("lacks a `;`", "add.s32 a b"));
        let deep = format!("mov.b32 a, {}1;", "(".repeat(100_000));
        assert_eq!(parse(&deep).unwrap_err().0.0, "nests more than 32 expressions");
    }
}
