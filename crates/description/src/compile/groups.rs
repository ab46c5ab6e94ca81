//! `distinct`, `sorted` and the graph words.

use super::{Compiler, whole_name};
use crate::error::{Error, Result, Span};
use crate::expr::Op;
use crate::model::{GraphKind, Group, GroupKind, Kind, VarId};
use crate::syntax::{Statement, Term, TermKind};

impl Compiler<'_> {
    pub(super) fn group(&mut self, statement: &Statement, span: Span) -> Result<()> {
        let (Statement::Distinct(names) | Statement::Sorted(names) | Statement::Graph(_, names)) =
            statement
        else {
            return Ok(());
        };
        let vars = names.iter().map(|term| self.var(whole_name(term)?, term.span));
        let vars = vars.collect::<Result<Vec<_>>>()?;
        let var = &self.model.vars[vars[0]];
        if let Some(at) = (1..vars.len()).find(|&at| {
            self.model.vars[vars[at]].axes != var.axes || vars[..at].contains(&vars[at])
        }) {
            return Err(Error::new(names[at].span, "these names do not make pairs")
                .help("pairs are different names of one line; else write a rule for each name"));
        }
        let kind = match statement {
            Statement::Graph(kind, _) => self.graph(*kind, &vars, span)?,
            Statement::Sorted(_) => GroupKind::Sorted,
            _ => GroupKind::Distinct,
        };
        let is_one_text = vars.len() == 1 && var.text().is_some();
        let characters = is_one_text && (var.axes.is_empty() || indices(&names[0]) > var.own);
        let takes_grid = var.grid && matches!(kind, GroupKind::Distinct) && indices(&names[0]) != 1;
        let inner = match () {
            () if characters => var.own.min(usize::from(matches!(kind, GroupKind::Distinct))),
            () if takes_grid => 2,
            () => 1,
        };
        let Some(outer) = var.axes.len().checked_sub(inner) else {
            return Err(Error::new(span, format!("`{}` is not repeated", var.name)).help(
                "single values are compared with a condition, such as `a != b` or `a <= b`",
            ));
        };
        let (outer, inner) = (var.axes[..outer].to_vec(), var.axes[outer..].to_vec());
        self.model.groups.push(Group { kind, vars, outer, inner, characters, span });
        Ok(())
    }

    fn graph(&self, kind: GraphKind, vars: &[VarId], span: Span) -> Result<GroupKind> {
        let is_whole =
            |&var: &VarId| matches!(self.model.vars[var].kind, Kind::Number { decimals: 0 });
        if vars.len() != 2 || !vars.iter().all(is_whole) {
            return Err(Error::new(
                span,
                "a graph needs the two ends of its edges, as whole numbers",
            )
            .help(format!("write `{} u v`, with `M lines: u v` in the layout", kind.word())));
        }
        let end = |upper| {
            let ends = vars.iter().filter_map(|&var| self.model.end(var, upper));
            ends.reduce(|a, b| a.with(if upper { Op::Max } else { Op::Min }, b))
        };
        let Some((first, last)) = end(false).zip(end(true)) else {
            let [u, v] = [0, 1].map(|at| &self.model.vars[vars[at]].name);
            return Err(Error::new(span, "the nodes of this graph have no range")
                .help(format!("add a rule such as `1 <= {u}, {v} <= N`")));
        };
        Ok(GroupKind::Graph(kind, first, last))
    }
}

fn indices(term: &Term) -> usize {
    if let TermKind::Name(_, indices) = &term.kind { indices.len() } else { 0 }
}
