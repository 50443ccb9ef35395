//! A module's variables and functions.

use super::{Body, Operand, Parsed, Parser, Statement};
use crate::ptx::lexer::Token;
use crate::ptx::operands::Space;
use crate::ptx::types::Ty;
use crate::ptx::{Outcome, fault};

/// The most bytes that one variable may have.
const LARGEST: u64 = 1 << 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    Internal,
    Visible,
    Weak,
    External,
}

#[derive(Debug)]
pub enum Initial<'a> {
    Number(Operand<'a>),
    Address(&'a str, i64),
}

#[derive(Debug)]
pub struct Declaration<'a> {
    pub name: &'a str,
    pub linkage: Linkage,
    /// A parameter that is a register has none.
    pub space: Option<Space>,
    pub ty: Ty,
    pub alignment: u32,
    /// The elements of an array or a vector.
    pub count: Option<u64>,
    pub initial: Vec<Initial<'a>>,
}

#[derive(Debug)]
pub struct Function<'a> {
    pub name: &'a str,
    pub linkage: Linkage,
    pub is_kernel: bool,
    /// The results come first.
    pub parameters: Vec<Declaration<'a>>,
    pub results: usize,
    pub body: Option<Body<'a>>,
}

#[derive(Debug)]
pub enum Item<'a> {
    Variable(Declaration<'a>),
    Function(Function<'a>),
}

/// Each item, with the text that it starts with.
pub fn parse_module(text: &str) -> Parsed<'_, Vec<(Item<'_>, &str)>> {
    let (mut parser, mut all) = (Parser::new(text)?, Vec::new());
    while parser.peek().is_some() {
        let Some((mut item, text)) = parser.located(Parser::item)? else { continue };
        if let Item::Function(function) = &mut item
            && !parser.accept(";")
        {
            function.body = Some(parser.body()?);
        }
        all.push((item, text));
    }
    Ok(all)
}

fn space_named(word: &str) -> Option<Space> {
    Space::named(word.strip_prefix('.')?.split('.').next()?)
}

impl<'a> Parser<'a> {
    fn is_at(&mut self, word: &str) -> bool {
        self.accept_word(|it| it == word).is_some()
    }

    fn skip_line(&mut self) {
        let after = self.rest().split_once('\n').map_or(0, |it| it.1.len());
        while self.rest().len() > after {
            self.next += 1;
        }
    }

    /// Passes over a directive that is for debuggers, or is a hint.
    pub(super) fn skip_annotation(&mut self) -> bool {
        match self.peek() {
            Some(Token::Word(".loc" | ".file" | ".version" | ".target")) => self.skip_line(),
            Some(Token::Word(".pragma")) => {
                while self.take().is_ok_and(|it| it != Token::Mark(";")) {}
            }
            Some(Token::Word(".section")) => {
                while self.take().is_ok_and(|it| it != Token::Mark("}")) {}
            }
            _ => return false,
        }
        true
    }

    fn item(&mut self) -> Outcome<Option<Item<'a>>> {
        if self.skip_annotation() {
            return Ok(None);
        }
        if self.is_at(".address_size") {
            let is_wide = self.constant(0)? == 64;
            return if is_wide { Ok(None) } else { Err(fault!("is not for addresses of 64 bits")) };
        }
        let linkage = match () {
            _ if self.is_at(".visible") => Linkage::Visible,
            _ if self.is_at(".weak") || self.is_at(".common") => Linkage::Weak,
            _ if self.is_at(".extern") => Linkage::External,
            _ => Linkage::Internal,
        };
        match self.variable()? {
            Some(variable) => Ok(Some(Item::Variable(Declaration { linkage, ..variable }))),
            None => self.function(linkage).map(|it| Some(Item::Function(it))),
        }
    }

    fn function(&mut self, linkage: Linkage) -> Outcome<Function<'a>> {
        let is_kernel = self.is_at(".entry");
        if !is_kernel && !self.is_at(".func") {
            return Err(fault!("is no directive that Plinth knows"));
        }
        let list = |this: &mut Self| match this.accept("(") {
            true => this.list(")", Self::declaration),
            false => Ok(Vec::new()),
        };
        let mut parameters = if is_kernel { Vec::new() } else { list(self)? };
        let (results, name) = (parameters.len(), self.identifier()?);
        parameters.extend(list(self)?);
        // These tune NVIDIA's compiler.
        const HINTS: [&str; 6] =
            [".maxntid", ".reqntid", ".minnctapersm", ".maxnctapersm", ".maxnreg", ".noreturn"];
        while self.skip_annotation() || self.accept_word(|it| HINTS.contains(&it)).is_some() {
            while let Some(Token::Integer(_) | Token::Mark(",")) = self.peek() {
                self.next += 1;
            }
        }
        Ok(Function { name, linkage, is_kernel, parameters, results, body: None })
    }

    fn body(&mut self) -> Parsed<'a, Body<'a>> {
        self.located(|it| it.expect("{").map(|()| None::<()>))?;
        let (mut all, mut depth) = (Vec::new(), 0);
        while depth > 0 || !self.accept("}") {
            let statement = self.located(Self::statement)?;
            match statement {
                Some((Statement::Open, _)) => depth += 1,
                Some((Statement::Close, _)) => depth -= 1,
                _ => {}
            }
            all.extend(statement);
        }
        Ok(all)
    }

    fn identifier(&mut self) -> Outcome<&'a str> {
        Some(self.word()?)
            .filter(|it| !it.contains(['.', ':']))
            .ok_or_else(|| fault!("lacks a name"))
    }

    /// A statement that declares a variable, if that is what follows.
    pub(super) fn variable(&mut self) -> Outcome<Option<Declaration<'a>>> {
        if !matches!(self.peek(), Some(Token::Word(word)) if space_named(word).is_some()) {
            return Ok(None);
        }
        let mut declaration = self.declaration()?;
        if self.accept("=") {
            self.initial(&mut declaration)?;
        }
        self.expect(";").map(|()| Some(declaration))
    }

    fn declaration(&mut self) -> Outcome<Declaration<'a>> {
        let space = space_named(self.word()?);
        // A word may hold several directives, so the first is read again for the rest.
        self.next -= 1;
        let (mut ty, mut alignment, mut count, mut is_pointer) = (None, 1, None, false);
        while let Some(word) = self.accept_word(|it| it.starts_with('.')) {
            for part in word.split('.').skip(1) {
                match part {
                    "align" if is_pointer => _ = self.constant(0)?,
                    "align" => alignment = self.constant(0)?,
                    "ptr" => is_pointer = true,
                    "v2" | "v4" => count = part[1..].parse().ok(),
                    _ if part == "reg" || Space::named(part).is_some() => {}
                    _ => {
                        ty = Some(
                            Ty::named(part).ok_or_else(|| fault!("has the unknown `.{part}`"))?,
                        )
                    }
                }
            }
        }
        let ty = ty.filter(|it| it.bits() >= 8).ok_or_else(|| fault!("lacks a type"))?;
        let (name, natural) = (self.identifier()?, ty.bits() / 8 * count.unwrap_or(1) as u32);
        while self.accept("[") {
            let length = if self.peek() == Some(Token::Mark("]")) { 0 } else { self.constant(0)? };
            count = Some(count.unwrap_or(1u64).saturating_mul(length as u64));
            self.expect("]")?;
        }
        let is_aligned = (1..=1 << 16).contains(&alignment) && alignment.count_ones() == 1;
        if !is_aligned || count.unwrap_or(1) > LARGEST / u64::from(ty.bits() / 8) {
            return Err(fault!("is too large, or has no alignment that can be"));
        }
        let (alignment, linkage) = (natural.max(alignment as u32), Linkage::Internal);
        Ok(Declaration { name, linkage, space, ty, alignment, count, initial: Vec::new() })
    }

    fn initial(&mut self, declaration: &mut Declaration<'a>) -> Outcome {
        let Declaration { initial, count, .. } = declaration;
        *initial =
            if self.accept("{") { self.list("}", Self::element)? } else { vec![self.element()?] };
        match *count {
            Some(0) => *count = Some(initial.len() as u64),
            room if initial.len() as u64 > room.unwrap_or(1) => {
                return Err(fault!("has too many values"));
            }
            _ => {}
        }
        Ok(())
    }

    fn element(&mut self) -> Outcome<Initial<'a>> {
        let Some(mut name) = self.accept_word(|_| true) else {
            return self.scalar().map(Initial::Number);
        };
        if name == "generic" && self.accept("(") {
            name = self.word()?;
            self.expect(")")?;
        }
        Ok(Initial::Address(name, if self.accept("+") { self.constant(0)? } else { 0 }))
    }
}
