//! Reads an input of lines, strictly: one space between tokens, and numbers in their plain form.

use super::{Store, quoted};
use crate::error::{Span, Violation};
use crate::eval::Evaluator;
use crate::model::{AxisId, End, Item, Model, Node, Position, START, VarId};
use crate::values::Value;

const BLANKS: [char; 3] = [' ', '\t', '\r'];

pub(super) fn read(store: &mut Store, text: &str) -> Result<(), Violation> {
    let model = store.model;
    let lines: Vec<_> = text.split('\n').collect();
    let filled = lines.iter().rposition(|line| !line.trim_matches(BLANKS).is_empty());
    let mut reader =
        Reader { model, store, lines, next: 0, end: filled.map_or(0, |last| last + 1) };
    reader.nodes(&model.lines, START)?;
    let mut rest = reader.lines.iter().enumerate().skip(reader.next);
    match rest.find(|(_, line)| !line.trim_matches(BLANKS).is_empty()) {
        None => Ok(()),
        Some((at, line)) => {
            let message =
                format!("the layout is complete, but {} follows", quoted(line.trim_end()));
            Err(Violation::new(message).at(at + 1, None))
        }
    }
}

struct Reader<'r, 'a> {
    model: &'a Model,
    store: &'r mut Store<'a>,
    lines: Vec<&'r str>,
    next: usize,
    /// From here on, all lines are blank.
    end: usize,
}

/// What is left of a line.
struct Tokens<'t> {
    whole: &'t str,
    /// Without trailing blanks.
    rest: Option<&'t str>,
    taken: usize,
}

impl Reader<'_, '_> {
    fn nodes(&mut self, nodes: &[Node], position: Position) -> Result<(), Violation> {
        nodes.iter().try_for_each(|node| match node {
            Node::Line { forms, form, span } => self.line(forms, *form, *span, &position),
            Node::Repeat { axis, end, body, span } => {
                self.repeat(*axis, end, body, *span, position)
            }
        })
    }

    fn repeat(
        &mut self,
        axis: AxisId,
        end: &End,
        body: &[Node],
        span: Span,
        mut position: Position,
    ) -> Result<(), Violation> {
        let count = match end {
            End::Count => self.store.length(axis, &position, || None)?,
            _ => usize::MAX,
        };
        let depth = self.model.depth(axis);
        position[depth] = 0;
        while position[depth] < count {
            match end {
                End::Input if self.next >= self.end => break,
                End::Line(closing) if self.next >= self.end => {
                    let violation =
                        Violation::new(format!("the closing line `{closing}` is missing"));
                    return Err(violation.of(span, &self.model.source).at(self.next + 1, None));
                }
                End::Line(closing) if self.lines[self.next].trim_end_matches(BLANKS) == closing => {
                    self.next += 1;
                    break;
                }
                _ => self.store.spend().and_then(|()| self.nodes(body, position))?,
            }
            position[depth] += 1;
        }
        self.store.length(axis, &position, || Some(position[depth])).map(drop)
    }

    fn line(
        &mut self,
        forms: &[Vec<Item>],
        form: Option<VarId>,
        span: Span,
        position: &Position,
    ) -> Result<(), Violation> {
        let text = self.lines.get(self.next).copied();
        self.next += 1;
        let mut faults = Vec::new();
        for (index, items) in forms.iter().enumerate() {
            let whole = text.unwrap_or_default();
            let rest = Some(whole.trim_end_matches(BLANKS)).filter(|rest| !rest.is_empty());
            let mut tokens =
                Tokens { whole: whole.strip_suffix('\r').unwrap_or(whole), rest, taken: 0 };
            if let Some(form) = form {
                self.store.set(form, position, Value::Int(index as i128))?;
            }
            match self.form(items, &mut tokens, position, index + 1 < forms.len()) {
                Ok(()) if text.is_some() => return Ok(()),
                Ok(()) => faults.push((0, Violation::new(""))),
                Err(fault) => faults.push((tokens.taken, fault)),
            }
        }
        // The form that got furthest is the one that was meant.
        let furthest = faults.into_iter().rev().max_by_key(|(token, _)| *token);
        let violation = match furthest.filter(|_| self.next <= self.end) {
            Some((token, fault)) => fault.at(self.next, Some(token)),
            None => Violation::new("the input ends too early").at(self.next, None),
        };
        Err(if violation.rule.is_some() {
            violation
        } else {
            violation.of(span, &self.model.source)
        })
    }

    /// With `has_rivals`, a text that does not fit its pattern is a reason to try the next form.
    fn form(
        &mut self,
        items: &[Item],
        tokens: &mut Tokens,
        position: &Position,
        has_rivals: bool,
    ) -> Result<(), Violation> {
        for (at, item) in items.iter().enumerate() {
            match *item {
                Item::Literal(ref word) => match tokens.take() {
                    Some(token) if token == word => {}
                    token => return Err(unexpected(token, &quoted(word))),
                },
                Item::Value(var) => {
                    self.value(var, tokens, position)?;
                    let text = self.store.values.at(self.model, var, position).text();
                    if has_rivals && self.fits(var, text, position) == Some(false) {
                        return Err(unexpected(
                            Some(&String::from_iter(text)),
                            &self.model.vars[var].name,
                        ));
                    }
                }
                Item::List(var) => {
                    let axes = &self.model.vars[var].axes;
                    let (depth, mut inner) = (axes.len() - 1, *position);
                    let left = || tokens.rest.map_or(0, |rest| rest.split(' ').count());
                    let found = || Some(left().saturating_sub(items.len() - at - 1));
                    for index in 0..self.store.length(axes[depth], position, found)? {
                        inner[depth] = index;
                        self.value(var, tokens, &inner)?;
                    }
                }
            }
        }
        match tokens.take() {
            None => Ok(()),
            token => Err(unexpected(token, "the end of the line")),
        }
    }

    fn value(
        &mut self,
        id: VarId,
        tokens: &mut Tokens,
        position: &Position,
    ) -> Result<(), Violation> {
        let var = &self.model.vars[id];
        let value = match var.text() {
            Some(text) if text.spaces => {
                let (exact, trimmed) = tokens.take_rest();
                let exact: Vec<_> = exact.chars().collect();
                let keeps_blanks = self.fits(id, &exact, position) == Some(true);
                Value::Text(if keeps_blanks { exact } else { trimmed.chars().collect() })
            }
            Some(_) => Value::Text(tokens.take().unwrap_or_default().chars().collect()),
            None => {
                let token = tokens.take();
                let number = token.and_then(|token| number(token, var.decimals()));
                Value::Int(number.ok_or_else(|| match var.decimals() {
                    0 => unexpected(token, &format!("the whole number {}", var.name)),
                    decimals => {
                        unexpected(token, &format!("{}, with {decimals} decimals,", var.name))
                    }
                })?)
            }
        };
        self.store.set(id, position, value)
    }

    /// `None` if `var` is no text, or the counts of its pattern are not known yet.
    fn fits(&self, var: VarId, text: &[char], position: &Position) -> Option<bool> {
        Evaluator::new(self.model, &self.store.values).pattern(var, position)?.matches(text)
    }
}

impl<'t> Tokens<'t> {
    fn take(&mut self) -> Option<&'t str> {
        self.taken += 1;
        let rest = self.rest?;
        let end = rest.bytes().position(|byte| byte == b' ');
        self.rest = end.map(|end| &rest[end + 1..]);
        Some(&rest[..end.unwrap_or(rest.len())])
    }

    /// The rest of the line, with and without its trailing blanks.
    fn take_rest(&mut self) -> (&'t str, &'t str) {
        let filled = self.whole.trim_end_matches(BLANKS).len();
        let trimmed = self.rest.take().unwrap_or_default();
        let start =
            if trimmed.is_empty() && self.taken > 0 { filled + 1 } else { filled - trimmed.len() };
        self.taken += 1;
        (self.whole.get(start..).unwrap_or_default(), trimmed)
    }
}

/// In units of the last decimal. There is no `+1`, `01` or `-0`.
fn number(token: &str, decimals: u32) -> Option<i128> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    let (whole, fraction) = if decimals == 0 { (digits, "") } else { digits.split_once('.')? };
    let is_plain = whole == "0" || whole.starts_with(|c| ('1'..='9').contains(&c));
    let size = whole.bytes().chain(fraction.bytes()).try_fold(0_i128, |size, byte| {
        (byte.is_ascii_digit() && size < i128::MAX / 16)
            .then(|| size * 10 + i128::from(byte - b'0'))
    })?;
    let is_negative = digits.len() < token.len();
    (is_plain && fraction.len() == decimals as usize && (size > 0 || !is_negative))
        .then_some(if is_negative { -size } else { size })
}

fn unexpected(token: Option<&str>, wanted: &str) -> Violation {
    Violation::new(match token {
        None => format!("the line ends where {wanted} should be"),
        Some("") => format!("an extra space stands where {wanted} should be"),
        Some(token) => format!("{} stands where {wanted} should be", quoted(token)),
    })
}
