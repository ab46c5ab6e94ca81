//! Expressions and conditions as they are written, before their names are looked up.

use super::tokens::{Decimal, Token, Tokens};
use crate::error::{Error, Result, Span};
use crate::expr::Op;
use crate::limits::MAX_NESTING;

#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub(crate) kind: TermKind,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum TermKind {
    Number(Decimal),
    Quoted(String),
    /// A name, and the indices after it.
    Name(String, Vec<Term>),
    /// `|x|` is a call of `|`.
    Call(String, Vec<Term>),
    Not(Box<Term>),
    Binary(Op, Box<Term>, Box<Term>),
    /// `1 <= a, b <= N`: lists of terms, with a comparison between each list and the next.
    Chain(Vec<Vec<Term>>, Vec<Comparison>),
}

/// `a > b` is `b < a`, flipped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Comparison {
    pub(crate) op: Op,
    pub(crate) flipped: bool,
}

const FUNCTIONS: [&str; 6] = ["sum", "count", "min", "max", "abs", "len"];

impl Term {
    pub(crate) fn children(&self) -> Vec<&Term> {
        match &self.kind {
            TermKind::Number(_) | TermKind::Quoted(_) => Vec::new(),
            TermKind::Name(_, terms) | TermKind::Call(_, terms) => terms.iter().collect(),
            TermKind::Not(term) => vec![term],
            TermKind::Binary(_, left, right) => vec![left, right],
            TermKind::Chain(lists, _) => lists.iter().flatten().collect(),
        }
    }

    pub(crate) fn children_mut(&mut self) -> Vec<&mut Term> {
        match &mut self.kind {
            TermKind::Number(_) | TermKind::Quoted(_) => Vec::new(),
            TermKind::Name(_, terms) | TermKind::Call(_, terms) => terms.iter_mut().collect(),
            TermKind::Not(term) => vec![term],
            TermKind::Binary(_, left, right) => vec![left, right],
            TermKind::Chain(lists, _) => lists.iter_mut().flatten().collect(),
        }
    }

    /// Every name in the term, with its place.
    pub(crate) fn names(&self) -> Vec<(&str, Span)> {
        let own = match &self.kind {
            TermKind::Name(name, _) => Some((name.as_str(), self.span)),
            _ => None,
        };
        own.into_iter().chain(self.children().into_iter().flat_map(Term::names)).collect()
    }

    pub(crate) fn is_name(&self, wanted: &str) -> bool {
        matches!(&self.kind, TermKind::Name(name, indices) if name == wanted && indices.is_empty())
    }

    pub(crate) fn integer(&self) -> Option<i128> {
        match self.kind {
            TermKind::Number(Decimal { units, decimals: 0 }) => Some(units),
            _ => None,
        }
    }

    fn binary(op: Op, left: Self, right: Self) -> Self {
        let span = left.span.to(right.span);
        Self { kind: TermKind::Binary(op, Box::new(left), Box::new(right)), span }
    }
}

impl Comparison {
    pub(crate) fn is_order(self) -> bool {
        matches!(self.op, Op::Less | Op::AtMost)
    }

    /// Whether both rise, or both fall.
    pub(crate) fn continues(self, other: Self) -> bool {
        self.is_order() && other.is_order() && self.flipped == other.flipped
    }
}

impl Tokens<'_> {
    /// A whole condition. `lists` lets a comma part names, which it cannot in a call.
    pub(super) fn condition(&mut self, lists: bool) -> Result<Term> {
        let mut any = self.conjunction(lists)?;
        while self.eat("or") || self.eat("||") {
            any = Term::binary(Op::Or, any, self.conjunction(lists)?);
        }
        Ok(any)
    }

    /// Arithmetic, without comparisons.
    pub(super) fn sum(&mut self) -> Result<Term> {
        let mut sum = self.product()?;
        while let Some(op) = self.operator(&[("+", Op::Add), ("-", Op::Subtract)]) {
            sum = Term::binary(op, sum, self.product()?);
        }
        Ok(sum)
    }

    /// A name with its indices.
    pub(super) fn indexed_name(&mut self) -> Result<Term> {
        let (name, start) = self.name()?;
        let mut indices = Vec::new();
        while self.eat("[") {
            indices.push(self.nested(Self::sum)?);
            self.expect("]")?;
        }
        Ok(Term { kind: TermKind::Name(name, indices), span: start.to(self.last_span()) })
    }

    fn conjunction(&mut self, lists: bool) -> Result<Term> {
        let mut all = self.negation(lists)?;
        while self.eat("and") || self.eat("&&") {
            all = Term::binary(Op::And, all, self.negation(lists)?);
        }
        Ok(all)
    }

    fn negation(&mut self, lists: bool) -> Result<Term> {
        let start = self.span();
        if self.eat("not") || self.eat("!") {
            let term = self.nested(|tokens| tokens.negation(lists))?;
            return Ok(Term { span: start.to(term.span), kind: TermKind::Not(Box::new(term)) });
        }
        let mut all = vec![self.list(lists)?];
        let mut comparisons = Vec::new();
        while let Some(comparison) = self.comparison() {
            comparisons.push(comparison);
            all.push(self.list(lists)?);
        }
        match (comparisons.is_empty(), all[0].len()) {
            (true, 1) => Ok(all.remove(0).remove(0)),
            (true, _) => Err(self.expected("a comparison such as `<=`")),
            _ => Ok(chain(all, comparisons)),
        }
    }

    fn list(&mut self, lists: bool) -> Result<Vec<Term>> {
        let mut terms = vec![self.sum()?];
        while lists && self.eat(",") {
            terms.push(self.sum()?);
        }
        Ok(terms)
    }

    fn comparison(&mut self) -> Option<Comparison> {
        let flipped = self.at(">") || self.at(">=");
        let op = self.operator(&[
            ("<", Op::Less),
            (">", Op::Less),
            ("<=", Op::AtMost),
            (">=", Op::AtMost),
            ("==", Op::Equal),
            ("!=", Op::Unequal),
        ])?;
        Some(Comparison { op, flipped })
    }

    fn product(&mut self) -> Result<Term> {
        let mut product = self.power()?;
        loop {
            // `2N` and `N(N-1)`, as statements write them.
            let touches = self.span().start == self.last_span().end;
            let factor = self.at("(") || matches!(self.peek(0), Some(Token::Name(_)));
            let signs = [("*", Op::Multiply), ("/", Op::Divide), ("%", Op::Remainder)];
            let implied = (touches && factor).then_some(Op::Multiply);
            let Some(op) = self.operator(&signs).or(implied) else { return Ok(product) };
            product = Term::binary(op, product, self.power()?);
        }
    }

    fn power(&mut self) -> Result<Term> {
        let start = self.span();
        if let Some(op) = self.operator(&[("-", Op::Subtract), ("+", Op::Add)]) {
            let zero = TermKind::Number(Decimal { units: 0, decimals: 0 });
            let operand = self.nested(Self::power)?;
            return Ok(Term::binary(op, Term { kind: zero, span: start }, operand));
        }
        let base = self.atom()?;
        if self.eat("^") {
            return Ok(Term::binary(Op::Power, base, self.nested(Self::power)?));
        }
        Ok(base)
    }

    fn atom(&mut self) -> Result<Term> {
        let start = self.span();
        let calls = self.peek(1).is_some_and(|token| token.is("("));
        let kind = match self.peek(0).cloned() {
            Some(Token::Name(name)) if calls && FUNCTIONS.contains(&name.as_str()) => {
                self.take();
                self.take();
                let mut arguments = vec![self.nested(|tokens| tokens.condition(false))?];
                while self.eat(",") {
                    arguments.push(self.nested(|tokens| tokens.condition(false))?);
                }
                self.expect(")")?;
                TermKind::Call(name, arguments)
            }
            Some(Token::Name(_)) => return self.indexed_name(),
            Some(Token::Number(number)) => self.taken(TermKind::Number(number)),
            Some(Token::Quoted(text)) => self.taken(TermKind::Quoted(text)),
            _ if self.eat("(") => {
                let inside = self.nested(|tokens| tokens.condition(true))?;
                self.expect(")")?;
                inside.kind
            }
            _ if self.eat("|") => {
                let inside = self.nested(Self::sum)?;
                self.expect("|")?;
                TermKind::Call("|".to_owned(), vec![inside])
            }
            _ => return Err(self.expected("a name or a number")),
        };
        Ok(Term { kind, span: start.to(self.last_span()) })
    }

    fn taken(&mut self, kind: TermKind) -> TermKind {
        self.take();
        kind
    }

    fn operator(&mut self, signs: &[(&str, Op)]) -> Option<Op> {
        signs.iter().find(|(sign, _)| self.eat(sign)).map(|&(_, op)| op)
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Result<Term>) -> Result<Term> {
        if self.nesting == MAX_NESTING {
            let message = format!("a rule nests at most {MAX_NESTING} deep");
            return Err(Error::new(self.last_span(), message).help("split the rule into several"));
        }
        self.nesting += 1;
        let term = parse(self);
        self.nesting -= 1;
        term
    }
}

/// The comma of `1 <= N <= 9, 1 <= M <= 9` ends a chain, and that of `1 <= N, M <= 9` does not.
fn chain(mut lists: Vec<Vec<Term>>, mut comparisons: Vec<Comparison>) -> Term {
    let named: Vec<_> = lists.iter().flatten().flat_map(Term::names).map(|it| it.0).collect();
    let comes_again = |term: &Term| named.iter().filter(|name| term.is_name(name)).count() > 1;
    let mut commas = (1..comparisons.len()).filter(|&at| lists[at].len() > 1);
    let surely = commas.clone().find(|&at| {
        !comparisons[at - 1].continues(comparisons[at])
            || lists[at][..2].iter().any(|term| term.names().is_empty())
    });
    if let Some(at) = surely.or_else(|| commas.rfind(|&at| lists[at][..2].iter().any(comes_again)))
    {
        let mut later = lists.split_off(at);
        lists.push(vec![later[0].remove(0)]);
        let later = chain(later, comparisons.split_off(at));
        return Term::binary(Op::And, chain(lists, comparisons), later);
    }
    let span = lists.iter().flatten().fold(lists[0][0].span, |span, term| span.to(term.span));
    Term { kind: TermKind::Chain(lists, comparisons), span }
}
