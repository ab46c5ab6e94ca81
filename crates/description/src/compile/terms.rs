//! Looks up the names of a term, and checks its types.

use super::Compiler;
use crate::error::{Error, Result, Span};
use crate::expr::{Aggregate, At, Expr, Function, Op};
use crate::model::{AxisId, Kind, VarId};
use crate::syntax::{Comparison, Term, TermKind};

/// A real quotient is rounded down to this part of its dividend's last decimal.
const QUOTIENT_UNITS: i128 = 10_i128.pow(18);

#[derive(Clone, Debug)]
pub(super) enum Typed {
    Number(Number),
    Text(Expr),
    Truth(Expr),
}

/// The value `expr / one`.
#[derive(Clone, Debug)]
pub(super) struct Number {
    pub(super) expr: Expr,
    pub(super) one: i128,
    pub(super) is_real: bool,
}

impl Number {
    fn whole(expr: Expr) -> Self {
        Self { expr, one: 1, is_real: false }
    }

    /// Both in the finer of their units. Every unit is a power of ten.
    fn aligned(self, other: Self) -> (Expr, Expr, i128) {
        let one = self.one.max(other.one);
        let [a, b] = [self, other].map(|it| it.expr.with(Op::Multiply, one / it.one));
        (a, b, one)
    }
}

impl Compiler<'_> {
    pub(super) fn number(&mut self, term: &Term) -> Result<Number> {
        match self.term(term)? {
            Typed::Number(number) => Ok(number),
            Typed::Truth(expr) => Ok(Number::whole(expr)),
            Typed::Text(_) => Err(self.not_a_number(term.span)),
        }
    }

    pub(super) fn truth(&mut self, term: &Term) -> Result<Expr> {
        match self.term(term)? {
            Typed::Truth(expr) => Ok(expr),
            _ => Err(Error::new(term.span, "this is not a condition")
                .help("compare it, as in `1 <= N <= 9`; a blank line ends the layout")),
        }
    }

    /// `a comparison b`.
    pub(super) fn compare(&mut self, a: &Term, comparison: Comparison, b: &Term) -> Result<Expr> {
        let (a, b) = if comparison.flipped { (b, a) } else { (a, b) };
        let as_number = |typed| match typed {
            Typed::Truth(expr) => Typed::Number(Number::whole(expr)),
            other => other,
        };
        match (as_number(self.term(a)?), as_number(self.term(b)?)) {
            (Typed::Number(a), Typed::Number(b)) => {
                let (a, b, _) = a.aligned(b);
                Ok(a.with(comparison.op, b))
            }
            (Typed::Text(a), Typed::Text(b)) => Ok(Expr::Texts(comparison.op, a.into(), b.into())),
            (Typed::Text(Expr::Quoted(_)), _) => Err(self.not_text(b.span)),
            (_, Typed::Text(Expr::Quoted(_))) => Err(self.not_text(a.span)),
            (Typed::Text(_), _) => Err(self.not_a_number(a.span)),
            _ => Err(self.not_a_number(b.span)),
        }
    }

    /// `function` of `body`, over the axes from depth `outer` on.
    pub(super) fn aggregate_of(
        &mut self,
        function: Function,
        body: Expr,
        axes: &[AxisId],
        outer: usize,
    ) -> Aggregate {
        self.model.aggregates += 1;
        self.model.aggregate(self.model.aggregates - 1, function, body, axes, outer)
    }

    fn term(&mut self, term: &Term) -> Result<Typed> {
        Ok(match &term.kind {
            TermKind::Number(number) => Typed::Number(Number {
                expr: Expr::Int(number.units),
                one: 10_i128.pow(number.decimals),
                is_real: number.decimals > 0,
            }),
            TermKind::Quoted(text) => Typed::Text(Expr::Quoted(text.chars().collect())),
            TermKind::Name(name, indices) => self.name(name, indices, term.span)?,
            TermKind::Call(function, arguments) => self.call(function, arguments, term.span)?,
            TermKind::Not(inner) => Typed::Truth(Expr::Not(self.truth(inner)?.into())),
            TermKind::Binary(op @ (Op::And | Op::Or), a, b) => {
                Typed::Truth(self.truth(a)?.with(*op, self.truth(b)?))
            }
            TermKind::Binary(op, a, b) => {
                Typed::Number(arithmetic(self.number(a)?, *op, self.number(b)?, term.span)?)
            }
            TermKind::Chain(lists, comparisons) => {
                let links = self.links(lists, comparisons, term.span)?.into_iter();
                Typed::Truth(links.reduce(|a, b| a.with(Op::And, b)).unwrap_or(Expr::Int(1)))
            }
        })
    }

    fn name(&mut self, name: &str, indices: &[Term], span: Span) -> Result<Typed> {
        match (self.find(name), name, indices) {
            (None, "i" | "j", []) => {
                return Ok(Typed::Number(Number::whole(Expr::Index(usize::from(name == "j")))));
            }
            (None, "true" | "false", []) => {
                return Ok(Typed::Truth(Expr::Int((name == "true").into())));
            }
            _ => {}
        }
        let id = self.var(name, span)?;
        if indices.is_empty() {
            return Ok(self.typed_as(id, Expr::Var(id)));
        }
        let var = &self.model.vars[id];
        let is_text = usize::from(var.text().is_some());
        // Only an index past the name's own lines and brackets picks a character.
        let last = var.axes.len() + if indices.len() > var.own { is_text } else { 0 };
        let Some(first) = last.checked_sub(indices.len()) else {
            let help = match last {
                0 => format!("`{name}` is one number; a list is written `{name}[N]` in the layout"),
                _ => format!("`{name}` takes at most {last}"),
            };
            return Err(Error::new(span, "these are too many indices").help(help));
        };
        let indices = indices.iter().map(|index| self.index(index)).collect::<Result<_>>()?;
        Ok(self.typed_as(id, Expr::At(Box::new(At { var: id, first, indices }))))
    }

    fn index(&mut self, index: &Term) -> Result<Expr> {
        match self.number(index)? {
            Number { is_real: true, .. } => {
                Err(Error::new(index.span, "an index is a whole number"))
            }
            Number { expr: Expr::Int(..=0), .. } => {
                Err(Error::new(index.span, "indices start at 1")
                    .help("the first value is `a[1]`, and the last of `a[N]` is `a[N]`"))
            }
            number => Ok(number.expr),
        }
    }

    fn typed_as(&self, var: VarId, expr: Expr) -> Typed {
        match self.model.vars[var].kind {
            Kind::Text(_) => Typed::Text(expr),
            Kind::Bool => Typed::Truth(expr),
            Kind::Number { decimals } => {
                Typed::Number(Number { expr, one: 10_i128.pow(decimals), is_real: decimals > 0 })
            }
        }
    }

    fn call(&mut self, function: &str, arguments: &[Term], span: Span) -> Result<Typed> {
        let number = match (function, arguments) {
            ("len", [only]) => Number::whole(self.length(only)?),
            ("abs" | "|", [only]) => match self.term(only)? {
                Typed::Text(text) if function == "|" => Number::whole(Expr::Len(text.into())),
                _ => {
                    self.number(only).map(|it| Number { expr: Expr::Abs(it.expr.into()), ..it })?
                }
            },
            ("sum" | "min" | "max", [only]) => {
                let function = match function {
                    "sum" => Function::Sum,
                    "min" => Function::Min,
                    _ => Function::Max,
                };
                let (whole, row) = self.without_row(only)?;
                let body = self.number(&whole)?;
                Number { expr: self.aggregate(function, body.expr, row, span)?, ..body }
            }
            ("min" | "max", [first, rest @ ..]) => {
                let op = if function == "min" { Op::Min } else { Op::Max };
                let first = self.number(first)?;
                rest.iter().try_fold(first, |a, b| arithmetic(a, op, self.number(b)?, span))?
            }
            ("count", [list, value]) => Number::whole(self.count_of(list, value, span)?),
            ("count", _) => {
                return Err(Error::new(span, "`count` takes a name and a value")
                    .help("write `count(a, 0)`, or `count(row, \"S\")`"));
            }
            _ => return Err(Error::new(span, format!("`{function}` takes one argument"))),
        };
        Ok(Typed::Number(number))
    }

    fn length(&mut self, term: &Term) -> Result<Expr> {
        let (whole, row) = self.without_row(term)?;
        match (self.term(&whole)?, row) {
            (Typed::Text(text), None) => Ok(Expr::Len(text.into())),
            (_, row @ Some(_)) => {
                let cell = self.number(&whole)?.expr;
                self.aggregate(Function::Sum, cell.clone().with(Op::Equal, cell), row, term.span)
            }
            (
                Typed::Number(Number { expr: Expr::Var(var), .. }) | Typed::Truth(Expr::Var(var)),
                _,
            ) if !self.model.vars[var].axes.is_empty() => {
                let var = &self.model.vars[var];
                let axis = var.axes[var.axes.len() - if var.grid { 2 } else { 1 }];
                Ok(self.model.axes[axis].count.clone())
            }
            _ => Err(Error::new(term.span, "only a text or a list has a length")
                .help("a name is text once it has a pattern, such as `s is [a-z]{1,100}`")),
        }
    }

    fn count_of(&mut self, list: &Term, value: &Term, span: Span) -> Result<Expr> {
        let (whole, row) = self.without_row(list)?;
        let body =
            match self.compare(&whole, Comparison { op: Op::Equal, flipped: false }, value)? {
                Expr::Texts(_, text, part) => {
                    let is_one = !matches!(*text, Expr::Var(var) if self.model.vars[var].own > 0);
                    let is_character = matches!(&*text, Expr::At(at) if text.has_index()
                    && at.first + at.indices.len() > self.model.vars[at.var].axes.len());
                    if is_character {
                        return Err(Error::new(list.span, "`count` takes a whole text or row")
                            .help(
                                "write `count(row, \"#\")`, or `count(row[i], \"#\")` for each row",
                            ));
                    }
                    if is_one {
                        return Ok(Expr::Occurrences(text, part));
                    }
                    Expr::Occurrences(text, part)
                }
                equality => equality,
            };
        self.aggregate(Function::Count, body, row, span)
    }

    /// Takes `g[i]` apart into `g` and `i`, if it is a row of two dimensions.
    fn without_row(&mut self, term: &Term) -> Result<(Term, Option<Expr>)> {
        if let TermKind::Name(name, indices) = &term.kind
            && let [row] = &indices[..]
            && self.find(name).is_some_and(|var| self.model.vars[var].own == 2)
        {
            let whole = Term { kind: TermKind::Name(name.clone(), Vec::new()), span: term.span };
            return Ok((whole, Some(self.index(row)?)));
        }
        Ok((term.clone(), None))
    }

    fn aggregate(
        &mut self,
        function: Function,
        mut body: Expr,
        row: Option<Expr>,
        span: Span,
    ) -> Result<Expr> {
        self.bind_indices(&mut body);
        let Some(axes) = self.scope(&body).filter(|axes| !axes.is_empty() && !body.has_index())
        else {
            return Err(Error::new(span, "this needs the values of one repetition")
                .help("it takes a list such as `a[N]`, or a name under `N lines:` or `T times:`"));
        };
        let mut vars = body.outer_parts().into_iter().filter_map(|part| match part {
            Expr::Var(var) => Some(&self.model.vars[*var]),
            _ => None,
        });
        let is_grid = vars.any(|var| var.grid && var.axes == axes);
        let outer = axes.len() - if is_grid || row.is_some() { 2 } else { 1 };
        let mut aggregate = self.aggregate_of(function, body, &axes, outer);
        aggregate.row = row.map(|row| (aggregate.inner.remove(0), row));
        Ok(Expr::Aggregate(Box::new(aggregate)))
    }

    fn not_a_number(&self, span: Span) -> Error {
        let text = span.text(self.source);
        Error::new(span, format!("`{text}` is text, not a number"))
            .help(format!("use `len({text})`, or compare it with quoted text"))
    }

    fn not_text(&self, span: Span) -> Error {
        Error::new(span, format!("`{}` is a number, not text", span.text(self.source)))
            .help("leave out the quotes, or give the name a pattern such as `c is [A-Z]`")
    }
}

fn arithmetic(a: Number, op: Op, b: Number, span: Span) -> Result<Number> {
    let too_fine = || Error::new(span, "this has too many decimals");
    let is_real = a.is_real || b.is_real;
    let (expr, one) = match (op, b.expr.constant()) {
        (Op::Multiply, _) => {
            (a.expr.with(op, b.expr), a.one.checked_mul(b.one).ok_or_else(too_fine)?)
        }
        (Op::Divide | Op::Remainder, Some(0)) => return Err(Error::new(span, "this divides by 0")),
        (Op::Divide, _) if is_real => {
            let dividend = a.expr.with(Op::Multiply, b.one).with(Op::Multiply, QUOTIENT_UNITS);
            (dividend.with(op, b.expr), a.one.checked_mul(QUOTIENT_UNITS).ok_or_else(too_fine)?)
        }
        (Op::Power, Some(power @ -38..0)) if a.expr == Expr::Int(10) && !is_real => {
            return Ok(Number {
                expr: Expr::Int(1),
                one: 10_i128.pow(-power as u32),
                is_real: true,
            });
        }
        (Op::Power, Some(power @ 0..)) if !b.is_real => {
            (a.expr.with(op, b.expr), op.apply(a.one, power).ok_or_else(too_fine)?)
        }
        (Op::Power, power) if is_real || power.is_some() => {
            return Err(Error::new(span, "this power cannot be used").help(
                "an exponent is a whole number, and is negative only in the likes of `10^-6`",
            ));
        }
        _ => {
            let (a, b, one) = a.aligned(b);
            (a.with(op, b), one)
        }
    };
    Ok(Number { expr, one, is_real })
}
