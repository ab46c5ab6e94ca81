//! Gives each column of a narrow matrix its own name, where the rules tell the columns apart.
//!
//! With `edges[m][3]`, the rule `1 <= edges[i][3] <= 9` is about one column. That matrix is
//! really `m lines: u v w`, so it is rewritten to that, and no later stage needs to know.

use std::collections::HashMap;

use crate::error::Span;
use crate::syntax::{Function, Statement, Term, TermKind};

const MAX_WIDTH: i128 = 8;

/// Rewrites the statements, and returns the width of each matrix that was split.
pub(super) fn split(
    function: &Function,
    statements: &mut Vec<(Statement, Span)>,
) -> HashMap<String, usize> {
    let mut widths = HashMap::new();
    for (parameter, (_, sizes)) in function.signature.parameters.iter().zip(&function.parameters) {
        let Some(width @ 1..=MAX_WIDTH) = sizes.get(1).and_then(Term::integer) else { continue };
        let mut matrix =
            Matrix { name: &parameter.name, width: width as usize, is_told_apart: false };
        let rewritten = statements.iter().map(|(statement, span)| {
            Some(matrix.rewrite(statement)?.into_iter().map(|it| (it, *span)).collect::<Vec<_>>())
        });
        if let Some(rewritten) = rewritten.collect::<Option<Vec<_>>>()
            && matrix.is_told_apart
        {
            *statements = rewritten.concat();
            widths.insert(parameter.name.clone(), matrix.width);
        }
    }
    widths
}

pub(super) fn name(matrix: &str, column: usize) -> String {
    format!("{matrix}[i][{column}]")
}

struct Matrix<'a> {
    name: &'a str,
    width: usize,
    is_told_apart: bool,
}

impl Matrix<'_> {
    /// `None` if the statement needs the matrix whole, as `sum(g)` does.
    fn rewrite(&mut self, statement: &Statement) -> Option<Vec<Statement>> {
        let mut statement = statement.clone();
        if let Statement::Graph(_, names) = &mut statement
            && self.width >= 2
            && matches!(&names[..], [only] if only.is_name(self.name))
        {
            self.is_told_apart = true;
            let span = names[0].span;
            let column = |at| Term { kind: TermKind::Name(name(self.name, at), Vec::new()), span };
            *names = vec![column(1), column(2)];
        }
        let mut copies = Vec::new();
        for column in 1..=self.width {
            let (mut copy, mut is_whole) = (statement.clone(), false);
            let (terms, each) = match &mut copy {
                Statement::Condition(term) => (std::slice::from_mut(term), Some(column)),
                Statement::Pattern(names, _) | Statement::Decimals(names, _) => {
                    (&mut names[..], Some(column))
                }
                Statement::Distinct(names)
                | Statement::Sorted(names)
                | Statement::Graph(_, names) => (&mut names[..], None),
                _ => (&mut [][..], None),
            };
            terms.iter_mut().try_for_each(|term| self.rename(term, each, &mut is_whole))?;
            copies.push(copy);
            if !is_whole {
                break;
            }
        }
        Some(copies)
    }

    /// A mention of the whole matrix becomes the column `each`.
    fn rename(&mut self, term: &mut Term, each: Option<usize>, is_whole: &mut bool) -> Option<()> {
        let is_aggregate = matches!(&term.kind, TermKind::Call(function, arguments)
            if function == "count" || arguments.len() == 1 && function != "abs" && function != "|");
        let inner = each.filter(|_| !is_aggregate);
        term.children_mut()
            .into_iter()
            .try_for_each(|child| self.rename(child, inner, is_whole))?;
        let TermKind::Name(found, indices) = &mut term.kind else { return Some(()) };
        if found != self.name {
            return Some(());
        }
        let column = match &indices[..] {
            [_, column] if column.integer().is_some() => {
                self.is_told_apart = true;
                usize::try_from(column.integer()?)
                    .ok()
                    .filter(|at| (1..=self.width).contains(at))?
            }
            [] => each.inspect(|_| *is_whole = true)?,
            [i, j] if i.is_name("i") && j.is_name("j") => each.inspect(|_| *is_whole = true)?,
            _ => return None,
        };
        indices.pop();
        *found = name(self.name, column);
        Some(())
    }
}
