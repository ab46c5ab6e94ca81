//! Finds the range of every name, and which names are sizes.

use crate::bounds::{Bounds, Constraint};
use crate::error::{Error, Result};
use crate::eval::Evaluator;
use crate::expr::Expr;
use crate::interval::Interval;
use crate::limits::MAX_NUMBER;
use crate::model::{Condition, GroupKind, Model, Role, VarId, VarSet};
use crate::signature::Element;
use crate::syntax::closest;
use crate::values::Values;

/// A name that only bounds others is not taken for a count of nodes above this.
const MAX_IMPLIED_SIZE: i128 = 500_000;

pub(super) fn settle(model: &mut Model, consequences: &[Condition]) -> Result<()> {
    let ranges = ranges(model, consequences)?;
    model.vars.iter_mut().zip(ranges).for_each(|(var, range)| var.range = range);
    (0..model.vars.len()).try_for_each(|var| has_both_ends(model, var))?;
    fit_types(model)?;
    for var in sizes(model).iter() {
        model.vars[var].is_size = model.vars[var].text().is_none();
    }
    grids_of_letters(model);
    Ok(())
}

fn ranges(model: &Model, consequences: &[Condition]) -> Result<Vec<Interval>> {
    let all = model.conditions.iter().chain(consequences);
    let mut constraints: Vec<_> = all.filter_map(|it| Constraint::new(model, it)).collect();
    // Plain ranges go first, so that the blame for a contradiction falls on what is not one.
    constraints.sort_by_key(|constraint| !constraint.is_constant_end);
    let values = Values::new(model);
    let evaluator = Evaluator::new(model, &values);
    let mut bounds = Bounds::new(&evaluator, VarSet::default());
    bounds.propagate(&constraints.iter().collect::<Vec<_>>());
    let Some(span) = bounds.contradiction else { return Ok(bounds.ranges) };
    Err(Error::new(span, "no input can meet this rule together with the others")
        .help("check the ends of its names' ranges, and that each `<` or `>` points the right way"))
}

fn has_both_ends(model: &Model, id: VarId) -> Result<()> {
    let var = &model.vars[id];
    let name = &var.name;
    let open = [var.range.low < -MAX_NUMBER, var.range.high > MAX_NUMBER];
    if open == [false; 2] {
        return Ok(());
    }
    if let Some(text) = var.text() {
        return Err(Error::new(text.span, format!("`{name}` has no greatest length"))
            .help("write a count such as `{1,100}` in place of `+` or `*`"));
    }
    let is_huge = |end: Expr| end.vars().is_empty();
    if [false, true]
        .into_iter()
        .any(|upper| open[usize::from(upper)] && model.end(id, upper).is_some_and(is_huge))
    {
        return Err(Error::new(var.span, format!("`{name}` can have more than 36 digits"))
            .help(format!("describe it as text: `{name} is [1-9][0-9]{{0,99}}`")));
    }
    let others = model.vars.iter().map(|other| other.name.as_str()).filter(|other| other != name);
    let (what, help) = match (open, closest(name, others).filter(|_| var.role == Role::Unwritten)) {
        (_, Some(other)) => ("no range", format!("did you mean `{other}`?")),
        ([true, true], _) => (
            "no range",
            format!(
                "add `1 <= {name} <= 100` for a number, or `{name} is [a-z]{{1,100}}` for text"
            ),
        ),
        ([true, _], _) => ("no lower end", format!("add a rule such as `0 <= {name}`")),
        _ => ("no upper end", format!("add a rule such as `1 <= {name} <= 100`")),
    };
    Err(Error::new(var.span, format!("`{name}` has {what}")).help(help))
}

fn fit_types(model: &Model) -> Result<()> {
    let Some(function) = &model.function else { return Ok(()) };
    for (argument, parameter) in function.arguments.iter().zip(&function.signature.parameters) {
        let (allowed, help) = match parameter.ty.element {
            Element::Int | Element::ListNode | Element::TreeNode => (
                Interval::new(i32::MIN.into(), i32::MAX.into()),
                "an `int` is from -2^31 to 2^31 - 1: narrow the range, or write `long`",
            ),
            Element::Long => (
                Interval::new(i64::MIN.into(), i64::MAX.into()),
                "a `long` is from -2^63 to 2^63 - 1",
            ),
            Element::Char => {
                (Interval::point(1), "give it a pattern of one character, like `[a-z]`")
            }
            _ => continue,
        };
        let mut vars = argument.vars().iter().map(|&var| &model.vars[var]);
        if let Some(var) = vars.find(|var| var.range.meet(allowed) != var.range) {
            let message = format!("the rules let `{}` outgrow its type", var.name);
            return Err(Error::new(var.span, message).help(help));
        }
    }
    Ok(())
}

fn sizes(model: &Model) -> VarSet {
    let mut sizes = model.counts();
    for group in &model.groups {
        if let GroupKind::Graph(_, _, last) = &group.kind {
            sizes = sizes.union(last.vars());
        }
    }
    // Without a graph word, `N M` before `M lines: u v` with `u, v <= N` counts nodes too. The `L`
    // of `N L` before `N lines: l r` with `l, r <= L` is a coordinate, and keeps its full range.
    for (id, var) in model.vars.iter().enumerate().filter(|(_, var)| var.own > 0) {
        let Some(end) = model.end(id, true) else { continue };
        let shares_end = |other: VarId| {
            other != id
                && model.vars[other].line == var.line
                && model.end(other, true).as_ref() == Some(&end)
        };
        if (0..model.vars.len()).any(shares_end) {
            let lines = model.axes[var.axes[var.first_own()]].count.vars();
            let counts = |&end: &VarId| {
                lines.iter().all(|lines| end < lines)
                    && model.vars[end].range.high <= MAX_IMPLIED_SIZE
            };
            sizes = sizes.union(end.vars().iter().filter(counts).collect());
        }
    }
    sizes
}

/// `distinct row` is about the cells of a board such as the 15 puzzle, and otherwise about whole
/// words. It is a board if its rows are equally long and there are letters enough for its cells.
fn grids_of_letters(model: &mut Model) {
    for group in &mut model.groups {
        let var = &model.vars[group.vars[0]];
        if let (Some(text), GroupKind::Distinct, [_], [axis]) =
            (var.text(), &group.kind, &group.vars[..], &group.inner[..])
            && let Some((rows, columns)) = model.axes[*axis].count.constant().zip(var.range.value())
            && model.vars.iter().filter(|other| other.line == var.line).count() == 1
        {
            let letters = text.pattern.letters().len() as i128;
            let is_board = var.own == 1 && text.pattern.classes().count() == 1;
            group.characters |= is_board && rows.saturating_mul(columns) <= letters;
        }
    }
}
