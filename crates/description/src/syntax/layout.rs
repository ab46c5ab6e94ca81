//! The first part of a description: the lines of an input, or a function.

use super::term::{Term, TermKind};
use super::tokens::{Token, Tokens};
use crate::error::{Error, Result, Span};
use crate::limits::{MAX_DEPTH, MAX_FORMS};
use crate::signature::{Element, Parameter, Signature, Type};

#[derive(Debug)]
pub(crate) enum Part {
    /// The forms of one line.
    Line(Vec<Vec<Item>>, Span),
    Repeat(Header, Vec<Part>, Span),
}

#[derive(Debug)]
pub(crate) enum Header {
    Lines(Term),
    Times(Term),
    /// The name of the count, and the closing line, which `until end` lacks.
    Until(Option<(String, Span)>, Option<String>),
}

#[derive(Debug)]
pub(crate) enum Item {
    Literal(String),
    Name(String, Span, Option<Term>),
}

#[derive(Debug)]
pub(crate) struct Function {
    pub(crate) signature: Signature,
    /// The place and the sizes of each parameter.
    pub(crate) parameters: Vec<(Span, Vec<Term>)>,
    pub(crate) span: Span,
}

/// The parts of a block. `lines` holds each line's indent and tokens, last line first.
pub(super) fn block(lines: &mut Vec<(usize, Tokens)>, depth: usize) -> Result<Vec<Part>> {
    let level = lines.last().map_or(0, |(indent, _)| *indent);
    let mut parts = Vec::new();
    while let Some((indent, mut tokens)) = lines.pop_if(|(next, _)| depth == 0 || *next >= level) {
        let span = tokens.rest_span();
        if indent != level {
            return Err(Error::new(span, "this line is not indented like the others of its block")
                .help("indent only the lines under `T times:` or `until 0:`, all alike"));
        }
        if !tokens.rest().any(|token| token.is(":")) {
            parts.push(line(&mut tokens)?);
            continue;
        }
        let header = header(&mut tokens)?;
        let indented = lines.last().is_some_and(|(next, _)| *next > level);
        let body = match &header {
            _ if depth == MAX_DEPTH => return Err(too_deep(span)),
            _ if tokens.peek(0).is_some() => vec![line(&mut tokens)?],
            Header::Lines(_) => {
                return Err(Error::new(span, "`lines:` needs the form of the line after it")
                    .help("write `N lines: a b`, or `N times:` above an indented block"));
            }
            _ if indented => block(lines, depth + 1)?,
            _ => {
                return Err(Error::new(span, "nothing is repeated here")
                    .help("indent the lines that repeat, below this one"));
            }
        };
        parts.push(Part::Repeat(header, body, span));
    }
    Ok(parts)
}

pub(crate) fn too_deep(span: Span) -> Error {
    Error::new(span, format!("repetitions nest at most {MAX_DEPTH} deep"))
}

pub(super) fn function(tokens: &mut Tokens) -> Result<Function> {
    const EXAMPLE: &str = "write it like `function twoSum(int nums[n], int target) -> int[]`";
    let span = tokens.rest_span();
    let opening = |tokens: &mut Tokens| {
        tokens.expect("function")?;
        let (name, _) = tokens.name()?;
        tokens.expect("(").map(|()| name)
    };
    let name = opening(tokens).map_err(|error| error.help(EXAMPLE))?;
    let (mut parameters, mut places) = (Vec::new(), Vec::new());
    loop {
        let element = element(tokens)?;
        let term = tokens.indexed_name().map_err(|error| error.help(EXAMPLE))?;
        let TermKind::Name(name, sizes) = term.kind else { unreachable!("a name was parsed") };
        let dimensions = match (element.is_node(), sizes.len()) {
            (true, 1) => 0,
            (false, dimensions @ 0..=2) => dimensions,
            (true, _) => {
                return Err(Error::new(term.span, "a list or a tree has exactly one size")
                    .help(format!("write `{} {name}[n]`", element.name())));
            }
            _ => return Err(Error::new(term.span, "an array has one or two dimensions")),
        };
        parameters.push(Parameter { name, ty: Type { element, dimensions } });
        places.push((term.span, sizes));
        if !tokens.eat(",") {
            break;
        }
    }
    tokens.expect(")").and_then(|()| tokens.expect("->")).map_err(|error| error.help(EXAMPLE))?;
    let result = if tokens.eat("void") { None } else { Some(result(tokens)?) };
    tokens.finish()?;
    let first = parameters[0].ty;
    if result.is_none() && first.dimensions == 0 && !first.element.is_node() {
        return Err(Error::new(places[0].0, "this argument cannot be changed in place")
            .help("`-> void` needs an array, a list or a tree as its first argument"));
    }
    Ok(Function { signature: Signature { name, parameters, result }, parameters: places, span })
}

fn result(tokens: &mut Tokens) -> Result<Type> {
    let element = element(tokens)?;
    let mut dimensions = 0;
    while tokens.eat("[") {
        tokens.expect("]").map_err(|error| error.help("a result has no size: write `int[]`"))?;
        dimensions += 1;
        if dimensions > 2 || element.is_node() {
            let message = "an array has one or two dimensions, and holds no lists or trees";
            return Err(Error::new(tokens.last_span(), message));
        }
    }
    Ok(Type { element, dimensions })
}

fn element(tokens: &mut Tokens) -> Result<Element> {
    Element::ALL.into_iter().find(|element| tokens.eat(element.name())).ok_or_else(|| {
        let names = Element::ALL.map(Element::name).join(", ");
        tokens.expected("a type").help(format!("the types are {names}"))
    })
}

fn header(tokens: &mut Tokens) -> Result<Header> {
    const HELP: &str = "write `N lines: a b`, `T times:` or `until 0 0:`";
    let named = tokens.peek(1).is_some_and(|token| token.is("until"));
    let name = named.then(|| tokens.name()).transpose()?;
    let header = if tokens.eat("until") {
        let mut closing = Vec::new();
        if !tokens.eat("end") {
            while closing.is_empty() || !tokens.at(":") {
                let word = literal(tokens).ok_or_else(|| {
                    let help = "write `until 0 0:`, `until \"END\":` or `until end:`";
                    tokens.expected("a number or a quoted word").help(help)
                })?;
                closing.push(word);
            }
        }
        Header::Until(name, (!closing.is_empty()).then(|| closing.join(" ")))
    } else {
        let count = tokens.sum().map_err(|error| error.help(HELP))?;
        if tokens.eat("lines") || tokens.eat("line") {
            Header::Lines(count)
        } else if tokens.eat("times") {
            Header::Times(count)
        } else {
            return Err(tokens.expected("`lines` or `times`").help(HELP));
        }
    };
    tokens.expect(":").map_err(|error| error.help(HELP))?;
    Ok(header)
}

fn line(tokens: &mut Tokens) -> Result<Part> {
    let span = tokens.rest_span();
    if tokens.rest().any(|token| ["<=", "<", ">=", ">", "==", "!="].iter().any(|it| token.is(it))) {
        return Err(Error::new(span, "this is a rule, but it stands in the layout")
            .help("write the layout, then a blank line, then the rules"));
    }
    if tokens.rest().skip(1).any(|token| token.is("lines")) || tokens.rest().count() == 2 {
        let words: Vec<_> = tokens.rest().collect();
        if words.len() > 2 || words[1].is("times") || words[1].is("lines") {
            return Err(Error::new(span, "a repetition needs a colon")
                .help("write `N lines: a b`, or `T times:`"));
        }
    }
    let mut forms = Vec::new();
    loop {
        let mut form = vec![item(tokens)?];
        while tokens.peek(0).is_some() && !tokens.at("|") {
            form.push(item(tokens)?);
        }
        forms.push(form);
        if forms.len() > MAX_FORMS {
            return Err(Error::new(span, format!("a line has at most {MAX_FORMS} forms")));
        }
        if !tokens.eat("|") {
            return Ok(Part::Line(forms, span));
        }
    }
}

fn item(tokens: &mut Tokens) -> Result<Item> {
    if let Some(word) = literal(tokens) {
        return Ok(Item::Literal(word));
    }
    let help = "a line of the layout is names with spaces between, such as `N K` or `a[N]`";
    let term = tokens.indexed_name().map_err(|error| error.help(help))?;
    let TermKind::Name(name, mut sizes) = term.kind else { unreachable!("a name was parsed") };
    if let [rows, columns, ..] = &sizes[..] {
        let [rows, columns] = [rows, columns].map(|size| size.span.text(tokens.source));
        return Err(Error::new(term.span, "a line holds a list, not a grid")
            .help(format!("write `{rows} lines: {name}[{columns}]`")));
    }
    Ok(Item::Name(name, term.span, sizes.pop()))
}

/// A number or a quoted word, which stands for itself.
fn literal(tokens: &mut Tokens) -> Option<String> {
    let negative = tokens.at("-");
    let word = match tokens.peek(usize::from(negative))? {
        Token::Number(_) => None,
        Token::Quoted(word) if !negative => Some(word.clone()),
        _ => return None,
    };
    let sign = if tokens.eat("-") { "-" } else { "" };
    tokens.take();
    Some(word.unwrap_or_else(|| format!("{sign}{}", tokens.last_span().text(tokens.source))))
}
