//! From the text of a description to its parts, as they are written.

mod layout;
mod term;
mod tokens;

pub(crate) use layout::{Function, Header, Item, Part, too_deep};
pub(crate) use term::{Comparison, Term, TermKind};
pub(crate) use tokens::Decimal;
use tokens::{Token, Tokens, is_name_char};

use crate::error::{Error, Result, Span};
use crate::limits::MAX_DECIMALS;
use crate::model::GraphKind;

#[derive(Debug)]
pub(crate) struct Syntax {
    pub(crate) layout: Layout,
    pub(crate) statements: Vec<(Statement, Span)>,
}

#[derive(Debug)]
pub(crate) enum Layout {
    Lines(Vec<Part>),
    Function(Function),
}

/// One line of the rules.
#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Condition(Term),
    /// `s is [a-z]+`: the names, and the place of the pattern.
    Pattern(Vec<Term>, Span),
    Decimals(Vec<Term>, u32),
    Distinct(Vec<Term>),
    Sorted(Vec<Term>),
    Graph(GraphKind, Vec<Term>),
    Tolerance(Term),
    AnyCase,
    AnyOrder,
    /// In seconds.
    Time(f64),
    /// In bytes.
    Memory(f64),
}

pub(crate) fn parse(source: &str) -> Result<Syntax> {
    let mut start = 0;
    let lines = source.split('\n').map(|line| {
        let span = Span { start, end: start + line.len() };
        start = span.end + 1;
        (line, span)
    });
    let mut lines = lines
        .filter(|(line, _)| !line.trim_start().starts_with('#'))
        .skip_while(|(line, _)| line.trim().is_empty())
        .peekable();
    let Some(&(first, span)) = lines.peek() else {
        return Err(Error::new(Span::default(), "the description is empty")
            .help("write the layout, such as `N`, a blank line, and rules such as `1 <= N <= 9`"));
    };
    let layout = match first.split_whitespace().next() {
        Some("class") if first.contains(['{', ':', '(']) || is_class_name(first) => {
            return Err(design_problem(span));
        }
        Some("function") if first.contains('(') => {
            lines.next();
            Layout::Function(layout::function(&mut Tokens::new(source, span, false)?)?)
        }
        _ => {
            let mut block = Vec::new();
            while let Some((line, span)) = lines.next_if(|(line, _)| !line.trim().is_empty()) {
                if pattern(source, span).is_some() {
                    return Err(Error::new(span, "this is a rule, but it stands in the layout")
                        .help("write the layout, then a blank line, then the rules"));
                }
                block.push((indent(line), Tokens::new(source, span, false)?));
            }
            block.reverse();
            Layout::Lines(layout::block(&mut block, 0)?)
        }
    };
    let rules = lines.filter(|(line, _)| !line.trim().is_empty());
    let statements = rules.map(|(_, span)| statement(source, span)).collect::<Result<_>>()?;
    Ok(Syntax { layout, statements })
}

/// The arithmetic at `span`, which is a count in a pattern.
pub(crate) fn count(source: &str, span: Span) -> Result<Term> {
    let mut tokens = Tokens::new(source, span, true)?;
    let term = tokens.sum()?;
    tokens.finish().map(|()| term)
}

fn statement(source: &str, line: Span) -> Result<(Statement, Span)> {
    if let Some((names, pattern)) = pattern(source, line) {
        let mut tokens = Tokens::new(source, names, true)?;
        let span = tokens.span().to(pattern);
        let names = name_list(&mut tokens)?;
        return tokens.finish().map(|()| (Statement::Pattern(names, pattern), span));
    }
    let tokens = &mut Tokens::new(source, line, true)?;
    let span = tokens.rest_span();
    let before_name = matches!(tokens.peek(1), Some(Token::Name(name)) if name != "has");
    let before_number = matches!(tokens.peek(1), Some(Token::Number(_)));
    let graph = GraphKind::ALL.into_iter().find(|kind| before_name && tokens.at(kind.word()));
    let statement = if before_name && tokens.at("function") {
        return Err(design_problem(span));
    } else if let Some(kind) = graph {
        Statement::Graph(kind, operands(tokens)?)
    } else if before_name && tokens.at("distinct") {
        Statement::Distinct(operands(tokens)?)
    } else if before_name && tokens.at("sorted") {
        Statement::Sorted(operands(tokens)?)
    } else if before_name && tokens.eat("output") {
        output(tokens)?
    } else if before_number && tokens.eat("time") {
        let units = [("s", 1.0), ("sec", 1.0), ("second", 1.0), ("seconds", 1.0), ("ms", 1e-3)];
        Statement::Time(amount(tokens, &units, 1e-3..=3600.0, "from `time 1 ms` to `time 3600 s`")?)
    } else if before_number && tokens.eat("memory") {
        let [kib, mib, gib] = [10, 20, 30].map(|power| f64::from(1 << power));
        let units =
            [("kb", kib), ("mb", mib), ("gb", gib), ("kib", kib), ("mib", mib), ("gib", gib)];
        let help = "from `memory 1 MB` to `memory 64 GB`";
        Statement::Memory(amount(tokens, &units, mib..=64.0 * gib, help)?)
    } else if tokens.rest().skip(1).any(|token| token.is("has") || token.is("have")) {
        decimals(tokens)?
    } else {
        Statement::Condition(condition(tokens)?)
    };
    tokens.finish().map(|()| (statement, span))
}

fn condition(tokens: &mut Tokens) -> Result<Term> {
    let first = tokens.span();
    let term = tokens.condition(true)?;
    if matches!(term.kind, TermKind::Chain(..) | TermKind::Not(_)) || tokens.peek(0).is_none() {
        return Ok(term);
    }
    let word = first.text(tokens.source);
    let words = ["distinct", "sorted", "output", "time", "memory"];
    let words = words.into_iter().chain(GraphKind::ALL.map(GraphKind::word));
    let help = match closest(word, words) {
        Some(known) if known != word => format!("did you mean `{known}`?"),
        _ if word == "time" || word == "memory" => "write `time 1 s`, or `memory 512 MB`".into(),
        _ if word == "permutation" => "a permutation is `1 <= p <= N` and `distinct p`".into(),
        _ => "rules are like `1 <= N <= 9`, `s is [a-z]{N}` and `distinct a`; \
              a blank line ends the layout"
            .into(),
    };
    Err(Error::new(first.to(tokens.rest_span()), "this is not a rule").help(help))
}

/// The one of `known` that `word` is most likely a slip for.
pub(crate) fn closest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let stem = word.trim_end_matches(['i', 'j', 'ᵢ', 'ⱼ']).trim_end_matches('_');
    let distance = |name: &str| match name.to_lowercase() {
        name if name == word => 0,
        name if name == stem => 1,
        name => 2 * strsim::damerau_levenshtein(&name, &word),
    };
    let near = known.filter(|name| distance(name) <= (2 * name.len() / 3).max(1));
    near.min_by_key(|name| distance(name))
}

/// The names and the pattern of `a, b is PATTERN`.
fn pattern(source: &str, line: Span) -> Option<(Span, Span)> {
    let text = line.text(source).trim_end();
    let (at, _) = text.match_indices("is").find(|&(at, _)| {
        text[..at].ends_with(char::is_whitespace) && text[at + 2..].starts_with(char::is_whitespace)
    })?;
    let is_names = text[..at].chars().all(|c| is_name_char(c) || ",[] \t\u{a0}".contains(c));
    let (end, length) = (line.start + text.len(), text[at + 2..].trim_start().len());
    is_names.then_some((Span { end: line.start + at, ..line }, Span { start: end - length, end }))
}

fn name_list(tokens: &mut Tokens) -> Result<Vec<Term>> {
    let mut names = vec![tokens.indexed_name()?];
    while tokens.eat(",") {
        names.push(tokens.indexed_name()?);
    }
    Ok(names)
}

fn operands(tokens: &mut Tokens) -> Result<Vec<Term>> {
    let (word, _) = tokens.name()?;
    let mut names = Vec::new();
    while tokens.peek(0).is_some() {
        names.push(tokens.indexed_name().map_err(|error| {
            error.help(format!("write `{word} x y` for pairs, or a rule for each name"))
        })?);
    }
    Ok(names)
}

fn decimals(tokens: &mut Tokens) -> Result<Statement> {
    let help = format!("write `p has 6 decimals`, with at most {MAX_DECIMALS}");
    let names = name_list(tokens)?;
    if (tokens.eat("has") || tokens.eat("have"))
        && let Some(Token::Number(Decimal { units, decimals: 0 })) = tokens.take()
        && (0..=i128::from(MAX_DECIMALS)).contains(&units)
        && (tokens.eat("decimals") || tokens.eat("decimal"))
    {
        return Ok(Statement::Decimals(names, units as u32));
    }
    Err(Error::new(tokens.last_span(), "expected a number of decimals").help(help))
}

fn output(tokens: &mut Tokens) -> Result<Statement> {
    if tokens.eat("within") {
        return tokens.sum().map(Statement::Tolerance);
    }
    let any = tokens.eat("in") && tokens.eat("any");
    match () {
        () if any && tokens.eat("case") => Ok(Statement::AnyCase),
        () if any && tokens.eat("order") => Ok(Statement::AnyOrder),
        () => Err(tokens
            .expected("a way to compare answers")
            .help("write `output within 1e-6`, `output in any case` or `output in any order`")),
    }
}

fn amount(
    tokens: &mut Tokens,
    units: &[(&str, f64)],
    allowed: std::ops::RangeInclusive<f64>,
    help: &str,
) -> Result<f64> {
    let span = tokens.rest_span();
    if let (Some(Token::Number(number)), Some(Token::Name(word))) = (tokens.take(), tokens.take())
        && let Some((_, unit)) = units.iter().find(|(unit, _)| word.eq_ignore_ascii_case(unit))
        && let amount = number.units as f64 / 10_f64.powi(number.decimals as i32) * unit
        && allowed.contains(&amount)
    {
        return Ok(amount);
    }
    Err(Error::new(span, "this limit cannot be used").help(format!("write one {help}")))
}

fn indent(line: &str) -> usize {
    let blanks = line.chars().take_while(|c| c.is_whitespace());
    blanks.fold(0, |width, c| if c == '\t' { width / 4 * 4 + 4 } else { width + 1 })
}

/// `class LRUCache`, and not the layout `class N`.
fn is_class_name(line: &str) -> bool {
    let name = line.split_whitespace().nth(1).unwrap_or_default();
    name.len() > 2 && name.starts_with(char::is_uppercase)
}

fn design_problem(span: Span) -> Error {
    Error::new(span, "a design problem, with a class of several methods, cannot be described")
        .help("a description has one function, on its first line")
}
