//! Takes a rule apart into single comparisons, and finds where each must hold.

use super::{Compiler, too_many_rules};
use crate::error::{Error, Result, Span};
use crate::expr::{At, Expr, Function, Op};
use crate::limits::MAX_RULES;
use crate::model::{AxisId, Condition, Kind, Var, VarId};
use crate::syntax::{Comparison, Term, TermKind};

impl Compiler<'_> {
    pub(super) fn condition(&mut self, term: &Term) -> Result<()> {
        match &term.kind {
            TermKind::Binary(Op::And, a, b) => self.condition(a).and_then(|()| self.condition(b)),
            TermKind::Chain(lists, comparisons) => {
                let links = self.links(lists, comparisons, term.span)?;
                links.into_iter().try_for_each(|link| self.add(link, term.span, false))?;
                self.ends(lists, comparisons, term.span)
            }
            _ => self.truth(term).and_then(|expr| self.add(expr, term.span, false)),
        }
    }

    /// Each term of a chain, compared with each of the next list.
    pub(super) fn links(
        &mut self,
        lists: &[Vec<Term>],
        comparisons: &[Comparison],
        span: Span,
    ) -> Result<Vec<Expr>> {
        let mut links = Vec::new();
        for (pair, comparison) in lists.windows(2).zip(comparisons) {
            if links.len() + pair[0].len() * pair[1].len() > MAX_RULES / 4 {
                return Err(too_many_rules(span));
            }
            for (a, b) in pair[0].iter().flat_map(|a| pair[1].iter().map(move |b| (a, b))) {
                self.refuse_fraction(a, b).and_then(|()| self.refuse_fraction(b, a))?;
                links.push(self.compare(a, *comparison, b)?);
            }
        }
        Ok(links)
    }

    pub(super) fn imply(&mut self, expr: Expr, axes: &[AxisId], span: Span) {
        self.model.conditions.push(Condition::implied(expr, axes, span));
    }

    /// In `1 <= u < v <= N`, both names have both ends. That is what "the range of `u`" means.
    fn ends(&mut self, lists: &[Vec<Term>], comparisons: &[Comparison], span: Span) -> Result<()> {
        let last = comparisons.len();
        if !comparisons.iter().all(|comparison| comparison.continues(comparisons[0])) {
            return Ok(());
        }
        for at in 1..last {
            for (from, comparison, to) in
                [(0, comparisons[0], at), (at, comparisons[last - 1], last)]
            {
                if to - from > 1 {
                    let pair = [lists[from].clone(), lists[to].clone()];
                    let links = self.links(&pair, &[comparison], span)?;
                    links.into_iter().try_for_each(|link| self.add(link, span, true))?;
                }
            }
        }
        Ok(())
    }

    /// `0.5 <= p` is far more often a forgotten `p has 1 decimal` than a way to say `1 <= p`.
    fn refuse_fraction(&self, name: &Term, end: &Term) -> Result<()> {
        if let (TermKind::Name(name, _), TermKind::Number(number)) = (&name.kind, &end.kind)
            && number.units % 10_i128.pow(number.decimals) != 0
            && let Some(var) = self.find(name)
            && matches!(self.model.vars[var].kind, Kind::Number { decimals: 0 })
            && !self.forms.contains_key(name)
        {
            return Err(Error::new(end.span, format!("this has decimals, but `{name}` has none"))
                .help(format!("add a rule such as `{name} has {} decimals`", number.decimals)));
        }
        Ok(())
    }

    fn add(&mut self, mut expr: Expr, span: Span, implied: bool) -> Result<()> {
        if let Some((a, b)) = self.strangers(&expr) {
            expr = self.for_all_pairs(expr, a, b).ok_or_else(|| apart(span))?;
        }
        self.drop_indices(&mut expr);
        let axes = self.scope(&expr).ok_or_else(|| apart(span))?;
        let extents = [0, 1].map(|which| {
            self.extents(&expr, which).into_iter().map(|(extent, _)| extent).collect::<Vec<_>>()
        });
        // `p < i` has no brackets: there `i` counts the lines or the values of `p`.
        let loose = [0, 1]
            .map(|which| extents[which].is_empty() && expr.parts().contains(&&Expr::Index(which)));
        match (loose, axes.last()) {
            ([false, false], _) => {}
            ([true, false], Some(&axis)) => self.bind(&mut expr, [Some(axis), None]),
            _ => {
                return Err(Error::new(span, "`i` or `j` is an index of nothing here")
                    .help("use it in brackets, as in `a[i] != i`"));
            }
        }
        self.model.conditions.push(Condition { expr, axes, extents, span, implied });
        Ok(())
    }

    /// Two repeated names whose values do not go together.
    fn strangers(&self, expr: &Expr) -> Option<(VarId, VarId)> {
        let bare = expr.outer_parts().into_iter().filter(|part| matches!(part, Expr::Var(_)));
        let bare: Vec<_> = bare.filter_map(Expr::var).collect();
        let mut pairs = bare.iter().flat_map(|&a| bare.iter().map(move |&b| (a, b)));
        pairs.find(|&(a, b)| !go_together(&self.model.vars[a], &self.model.vars[b]))
    }

    /// Says that `expr` holds for each value of `a` with each value of `b`.
    fn for_all_pairs(&mut self, mut expr: Expr, a: VarId, b: VarId) -> Option<Expr> {
        let [first, second] = [a, b].map(|var| &self.model.vars[var]);
        let shared = first.axes.iter().zip(&second.axes).take_while(|(a, b)| a == b).count();
        let shared = if first.axes == second.axes { first.first_own() } else { shared };
        if expr.has_index() {
            return None;
        }
        if let Expr::Binary(op @ (Op::Less | Op::AtMost), low, high) = &expr
            && self.strangers(low).or(self.strangers(high)).is_none()
        {
            let mut every = |function, side: &Expr| {
                let axes = self.scope(side).filter(|axes| axes.len() > shared)?;
                let mut aggregate = self.aggregate_of(function, side.clone(), &axes, shared);
                aggregate.every = true;
                Some(Expr::Aggregate(Box::new(aggregate)))
            };
            return Some(every(Function::Max, low)?.with(*op, every(Function::Min, high)?));
        }
        self.give_indices(&mut expr, [a, b], shared).map(|()| expr)
    }

    fn give_indices(&self, expr: &mut Expr, pair: [VarId; 2], shared: usize) -> Option<()> {
        let vars = &self.model.vars;
        match *expr {
            Expr::Var(var) if vars[var].axes.len() > shared => {
                let which = pair.iter().position(|&known| go_together(&vars[known], &vars[var]))?;
                let at = At { var, first: shared, indices: vec![Expr::Index(which)] };
                (vars[var].axes.len() == shared + 1).then(|| *expr = Expr::At(Box::new(at)))
            }
            Expr::Aggregate(_) => Some(()),
            _ => expr
                .children_mut()
                .into_iter()
                .try_for_each(|it| self.give_indices(it, pair, shared)),
        }
    }
}

fn go_together(a: &Var, b: &Var) -> bool {
    if a.axes == b.axes {
        return a.line == b.line || a.own == 0 || b.own == 0;
    }
    a.axes.starts_with(&b.axes) || b.axes.starts_with(&a.axes)
}

fn apart(span: Span) -> Error {
    Error::new(span, "the values of these names do not go together")
        .help("say which are meant, as in `a[i] <= b[i]` or `max(a) <= min(b)`")
}
