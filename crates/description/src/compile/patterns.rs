//! Reads the pattern of each text.
//!
//! `regex_syntax` knows no names in counts. So each count is swapped for a number of its own before
//! the pattern is parsed, and swapped back afterwards.

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{self, Hir, HirKind, Look};

use super::{Compiler, Form};
use crate::error::{Error, Result, Span};
use crate::expr::Expr;
use crate::limits::MAX_NESTING;
use crate::model::{Kind, VarId};
use crate::pattern::{Class, Pattern};
use crate::syntax;

/// The number that stands for the first count. `?`, `*` and `+` have smaller ones.
const FIRST_COUNT: u32 = 2;

impl Compiler<'_> {
    pub(super) fn patterns(&mut self) -> Result<()> {
        for var in 0..self.model.vars.len() {
            let Some(&(Form::Pattern(span), _)) = self.forms.get(&self.model.vars[var].name) else {
                continue;
            };
            let known = self.model.vars.len();
            let (plain, counts) = self.swap_counts(var, span)?;
            let parser = ParserBuilder::new().nest_limit(MAX_NESTING as u32).build().parse(&plain);
            let hir = parser.map_err(|error| invalid(&error, span))?;
            let spaces = self.model.vars[var].text().is_some_and(|text| text.spaces);
            let pattern = convert(&hir, &counts, spaces, span)?;
            // The length of the text must tell a size that is not written.
            if self.model.vars.len() > known
                && (pattern.length(false) != pattern.length(true)
                    || self.model.vars.len() > known + 1)
            {
                let size = self.model.vars.remove(known);
                return self.var(&size.name, size.span).map(drop);
            }
            if let Kind::Text(text) = &mut self.model.vars[var].kind {
                text.spaces &= pattern.classes().any(|class| class.has(' '));
                text.pattern = pattern;
            }
        }
        Ok(())
    }

    /// The pattern with its counts swapped, and the least and greatest of each count.
    fn swap_counts(&mut self, var: VarId, span: Span) -> Result<(String, Vec<(Expr, Expr)>)> {
        let text = span.text(self.source);
        let (mut plain, mut counts) = (String::new(), Vec::new());
        let (mut at, mut class_start, mut brackets) = (0, 0, 0);
        while let Some(c) = text[at..].chars().next() {
            let rest = &text[at..];
            let mut length = c.len_utf8();
            match c {
                '\\' if rest[1..].starts_with(['p', 'P', 'x', 'u', 'U'])
                    && rest[2..].starts_with('{') =>
                {
                    length = rest.find('}').map_or(rest.len(), |end| end + 1);
                }
                '\\' => length += rest[1..].chars().next().map_or(0, char::len_utf8),
                '[' => (brackets, class_start) = (brackets + 1, at + 1),
                ']' if brackets > 0 && !matches!(&text[class_start..at], "" | "^") => brackets -= 1,
                '#' if brackets == 0 && text[..at].ends_with([' ', '\t']) => {
                    let comment = Span { start: span.start + at, ..span };
                    return Err(Error::new(comment, "a pattern runs to the end of its line")
                        .help("put a comment on a line of its own, or write `\\#` for the sign"));
                }
                '{' if brackets == 0 && rest.contains('}') => {
                    length = rest.find('}').unwrap_or_default() + 1;
                    let start = span.start + at;
                    plain += &format!("{{{}}}", FIRST_COUNT + counts.len() as u32);
                    counts.push(
                        self.counts(var, Span { start: start + 1, end: start + length - 1 })?,
                    );
                    at += length;
                    continue;
                }
                _ => {}
            }
            plain += &rest[..length];
            at += length;
        }
        Ok((plain, counts))
    }

    /// `N`, `1,N` or `1,`.
    fn counts(&mut self, var: VarId, span: Span) -> Result<(Expr, Expr)> {
        let text = span.text(self.source);
        let is_open = |at: usize| text[..at].matches('(').count() > text[..at].matches(')').count();
        let Some((comma, _)) = text.match_indices(',').find(|&(at, _)| !is_open(at)) else {
            return self.pattern_count(var, span).map(|count| (count.clone(), count));
        };
        let min = self.pattern_count(var, Span { end: span.start + comma, ..span })?;
        let max = match text[comma + 1..].trim() {
            "" => Pattern::unbounded(),
            _ => self.pattern_count(var, Span { start: span.start + comma + 1, ..span })?,
        };
        if min.constant().zip(max.constant()).is_some_and(|(min, max)| min > max) {
            return Err(Error::new(span, "the least count is above the greatest")
                .help("write `{1,100}`, or `{100000}` without a comma"));
        }
        Ok((min, max))
    }

    fn pattern_count(&mut self, var: VarId, span: Span) -> Result<Expr> {
        let term = syntax::count(self.source, span)?;
        let text = &self.model.vars[var];
        let (axes, outer) = (text.axes.clone(), text.first_own());
        self.declare_sizes(&term, &axes[..outer])?;
        self.count(&term, &axes)
    }
}

fn convert(hir: &Hir, counts: &[(Expr, Expr)], spaces: bool, span: Span) -> Result<Pattern> {
    let class = |ranges| {
        Class::new(ranges, spaces).map(Pattern::Class).ok_or_else(|| {
            Error::new(span, "this pattern needs a character that cannot stand here").help(
                "only the last text of a line may hold spaces, and none holds a tab or a line break",
            )
        })
    };
    let all = |parts: &[Hir]| {
        parts.iter().map(|part| convert(part, counts, spaces, span)).collect::<Result<_>>()
    };
    Ok(match hir.kind() {
        HirKind::Empty | HirKind::Look(Look::Start | Look::End) => Pattern::Sequence(Vec::new()),
        HirKind::Look(_) => return Err(Error::new(span, "a pattern cannot use `\\b` or its like")),
        HirKind::Literal(hir::Literal(bytes)) => {
            let text = String::from_utf8_lossy(bytes);
            let mut classes =
                text.chars().map(|c| class(vec![(c, c)])).collect::<Result<Vec<_>>>()?;
            if classes.len() == 1 { classes.remove(0) } else { Pattern::Sequence(classes) }
        }
        HirKind::Class(hir::Class::Unicode(set)) => {
            class(set.iter().map(|range| (range.start(), range.end())).collect())?
        }
        HirKind::Class(hir::Class::Bytes(set)) => {
            class(set.iter().map(|range| (range.start().into(), range.end().into())).collect())?
        }
        HirKind::Capture(group) => convert(&group.sub, counts, spaces, span)?,
        HirKind::Concat(parts) => Pattern::Sequence(all(parts)?),
        HirKind::Alternation(parts) => Pattern::Either(all(parts)?),
        HirKind::Repetition(repetition) => {
            let swapped =
                repetition.min.checked_sub(FIRST_COUNT).and_then(|at| counts.get(at as usize));
            let (min, max) = swapped.cloned().unwrap_or_else(|| {
                let max = repetition.max.map_or(Pattern::unbounded(), |max| Expr::Int(max.into()));
                (Expr::Int(repetition.min.into()), max)
            });
            let inner = Box::new(convert(&repetition.sub, counts, spaces, span)?);
            Pattern::Repeat { inner, min, max }
        }
    })
}

fn invalid(error: &regex_syntax::Error, span: Span) -> Error {
    let cause = match error {
        regex_syntax::Error::Parse(error) => error.kind().to_string(),
        regex_syntax::Error::Translate(error) => error.kind().to_string(),
        other => other.to_string(),
    };
    Error::new(span, format!("this pattern cannot be read: {cause}"))
        .help("put signs such as `+`, `*` and `(` in brackets, as in `[+*(]`, or after a backslash")
}
