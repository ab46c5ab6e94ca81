//! Holds the values of an input against every rule.

use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Span;
use crate::eval::{Evaluator, Place, Scalar};
use crate::expr::{Expr, Function};
use crate::graphs::{UnionFind, topological_order};
use crate::limits::MAX_CHECK_STEPS;
use crate::model::{Condition, GraphKind, Group, GroupKind, Model, Position, START, VarId};
use crate::values::{Cell, Value, Values, write_number};

/// A broken rule, with the value to point at.
#[derive(Debug)]
pub(crate) struct Broken {
    pub(crate) rule: Span,
    pub(crate) message: String,
    pub(crate) cell: Option<Cell>,
}

type Checked = Result<(), Broken>;

pub(crate) fn check(model: &Model, values: &Values) -> Checked {
    let evaluator = &Evaluator::new(model, values);
    (0..model.vars.len()).try_for_each(|var| pattern(evaluator, var))?;
    model.conditions.iter().try_for_each(|it| condition(evaluator, it))?;
    model.groups.iter().try_for_each(|it| each(evaluator, &it.outer, |at| group(evaluator, it, at)))
}

/// Checks `condition` at one place.
pub(crate) fn at<'a>(
    evaluator: &Evaluator<'a>,
    condition: &'a Condition,
    place: &Place,
) -> Checked {
    if evaluator.holds(&condition.expr, place) {
        return Ok(());
    }
    let Evaluator { model, values, .. } = evaluator;
    let parts = condition.expr.outer_parts();
    let mut cells: Vec<_> = parts.iter().filter_map(|part| evaluator.cell(part, place)).collect();
    let mut facts = Vec::new();
    for part in parts {
        let (word, decimals) = match part {
            Expr::Len(_) => ("the length", 0),
            Expr::Occurrences(..) => ("the count", 0),
            Expr::Aggregate(aggregate) => {
                let decimals = aggregate.body.var().map_or(0, |var| model.vars[var].decimals());
                match aggregate.function {
                    Function::Sum => ("the sum", decimals),
                    Function::Count => ("the count", 0),
                    Function::Min => ("the least value", decimals),
                    Function::Max => ("the greatest value", decimals),
                }
            }
            _ => {
                let cell = evaluator.cell(part, place);
                facts.extend(cell.map(|cell| cell.describe(model, values)));
                continue;
            }
        };
        if let Ok(Scalar::Int(value)) = evaluator.eval(part, place) {
            let mut fact = format!("{word} is ");
            write_number(value, decimals, &mut fact);
            facts.push(fact);
        }
    }
    facts.dedup();
    let message =
        if facts.is_empty() { "a value is not there".into() } else { facts.join(" and ") };
    cells.sort_by_key(|cell| (model.vars[cell.var].axes.len(), cell.position, cell.var));
    Err(Broken { rule: condition.span, message, cell: cells.pop() })
}

fn each(
    evaluator: &Evaluator,
    axes: &[usize],
    mut check: impl FnMut(&Position) -> Checked,
) -> Checked {
    let flow = evaluator.walk(axes, START, &mut |position| match check(position) {
        Ok(()) => ControlFlow::Continue(()),
        Err(broken) => ControlFlow::Break(broken),
    });
    flow.break_value().map_or(Ok(()), Err)
}

fn pattern(evaluator: &Evaluator, var: VarId) -> Checked {
    let Evaluator { model, values, .. } = evaluator;
    let Some(text) = model.vars[var].text() else { return Ok(()) };
    each(evaluator, &model.vars[var].axes, |position| {
        let letters = values.at(model, var, position).text();
        let fits = evaluator.pattern(var, position).map_or(Some(false), |it| it.matches(letters));
        let remark = match fits {
            _ if !values.has(model, var, position) => return Ok(()),
            Some(true) => return Ok(()),
            Some(false) => format!(", of length {}", letters.len()),
            None => ", too long to check against so ambiguous a pattern".to_owned(),
        };
        let cell = Cell::new(model, var, *position);
        Err(Broken {
            rule: text.span,
            message: cell.describe(model, values) + &remark,
            cell: Some(cell),
        })
    })
}

fn condition<'a>(evaluator: &Evaluator<'a>, condition: &'a Condition) -> Checked {
    let mut outcome = Ok(());
    let visited = evaluator.places(condition, |place| {
        outcome = at(evaluator, condition, place);
        outcome.is_ok()
    });
    visited.map_err(|_| Broken {
        rule: condition.span,
        message: format!("the input takes more than {MAX_CHECK_STEPS} steps to check"),
        cell: None,
    })?;
    outcome
}

fn group<'a>(evaluator: &Evaluator<'a>, group: &'a Group, outer: &Position) -> Checked {
    let Evaluator { model, values, .. } = evaluator;
    let rows = evaluator.rows(group, *outer);
    let describe = |row: &Cell| {
        let facts = group.vars.iter().map(|&var| row.of(var).describe(model, values));
        facts.collect::<Vec<_>>().join(" and ")
    };
    let table: Vec<Value> = (rows.iter())
        .flat_map(|row| group.vars.iter().map(|&var| values.read(model, row.of(var))))
        .collect();
    let tuples: Vec<&[Value]> = table.chunks(group.vars.len()).collect();
    let fault = match &group.kind {
        GroupKind::Distinct => {
            let mut seen = FxHashMap::default();
            let repeat =
                tuples.iter().enumerate().find_map(|(at, it)| Some((at, seen.insert(it, at)?)));
            repeat.map(|(at, first)| (Some(at), format!("while {}", describe(&rows[first]))))
        }
        GroupKind::Sorted => (1..tuples.len())
            .find(|&at| tuples[at] < tuples[at - 1])
            .map(|at| (Some(at), format!("while {}", describe(&rows[at - 1])))),
        GroupKind::Graph(kind, first, last) => {
            let [first, last] = [first, last].map(|end| evaluator.int(end, &Place::new(*outer)));
            let nodes = first.zip(last).map_or(0, |(first, last)| last.saturating_sub(first) + 1);
            graph(*kind, nodes, &table)
        }
    };
    match fault {
        None => Ok(()),
        Some((None, message)) => Err(Broken { rule: group.span, message, cell: None }),
        Some((Some(at), remark)) => {
            let message = format!("{}, {remark}", describe(&rows[at]));
            Err(Broken { rule: group.span, message, cell: Some(rows[at]) })
        }
    }
}

/// What is wrong with the graph whose edges are the pairs of `ends`, and at which edge.
fn graph(kind: GraphKind, nodes: i128, ends: &[Value]) -> Option<(Option<usize>, String)> {
    // A graph on 10^9 nodes has few of them in its edges.
    let mut numbers = FxHashMap::default();
    let mut number = |end| {
        let next = numbers.len();
        *numbers.entry(end).or_insert(next)
    };
    let edges: Vec<_> = ends.chunks(2).map(|pair| (number(&pair[0]), number(&pair[1]))).collect();
    let at_edge = |at: Option<usize>, remark: &str| at.map(|at| (Some(at), remark.to_owned()));
    match kind {
        GraphKind::Simple => {
            let mut seen = FxHashSet::default();
            let again = edges.iter().position(|&(u, v)| !seen.insert((u.min(v), u.max(v))));
            at_edge(edges.iter().position(|(u, v)| u == v), "a loop")
                .or_else(|| at_edge(again, "an edge that came before"))
        }
        GraphKind::Acyclic => (topological_order(numbers.len(), &edges).len() < numbers.len())
            .then(|| (None, "the edges make a cycle".to_owned())),
        GraphKind::Tree | GraphKind::Forest | GraphKind::Connected => {
            let mut parts = UnionFind::new(numbers.len());
            let joins: Vec<bool> = edges.iter().map(|&(u, v)| parts.join(u, v)).collect();
            let cycle =
                joins.iter().position(|joins| !joins).filter(|_| kind != GraphKind::Connected);
            let count = nodes - joins.iter().filter(|joins| **joins).count() as i128;
            at_edge(cycle, "an edge that closes a cycle").or_else(|| {
                (kind != GraphKind::Forest && count > 1)
                    .then(|| (None, format!("the {nodes} nodes fall into {count} parts")))
            })
        }
    }
}
