//! Draws the grids and the binary trees of a small input as plain text.

use crate::eval::Evaluator;
use crate::input::Input;
use crate::model::{Argument, Model, Position, START, VarId};
use crate::text::{self, tree::Tree};
use crate::values::Values;

const MAX_LINES: usize = 30;
const MAX_COLUMNS: usize = 100;

pub(crate) fn sketch(model: &Model, input: &Input) -> Option<String> {
    let values =
        &text::read(model, Some(&input.text).filter(|it| it.len() <= MAX_LINES * MAX_COLUMNS)?)
            .ok()?;
    let evaluator = Evaluator::new(model, values);
    let mut drawings = Vec::new();
    for (id, var) in model.vars.iter().enumerate() {
        let is_rows = model.function.is_some()
            && var.own == 1
            && var.text().is_some()
            && !var.has_open_length();
        if !(var.grid || is_rows && var.range.high > 1) {
            continue;
        }
        let (outer, own) = var.axes.split_at(var.first_own());
        for position in evaluator.positions(outer, START) {
            let row = |at| {
                evaluator
                    .positions(&own[1..], at)
                    .iter()
                    .map(|it| word(model, values, id, it))
                    .collect()
            };
            let rows: Vec<Vec<_>> =
                evaluator.positions(&own[..1], position).into_iter().map(row).collect();
            let lines = aligned(&rows);
            let is_as_written = model.function.is_none()
                && rows.iter().zip(&lines).all(|(row, it)| row.join(" ") == *it);
            drawings.extend((!is_as_written && rows.len() > 1).then_some((&var.name, lines)));
        }
    }
    for argument in model.function.iter().flat_map(|function| &function.arguments) {
        if let Argument::Tree { values: var, depths } = *argument {
            let nodes = evaluator.positions(&model.vars[var].axes, START);
            let depths = nodes.iter().map(|at| values.at(model, depths, at).int().unwrap_or(0));
            let words: Vec<_> = nodes.iter().map(|at| word(model, values, var, at)).collect();
            let lines = tree(&depths.collect::<Vec<_>>(), &words);
            drawings.extend((nodes.len() > 1).then_some((&model.vars[var].name, lines)));
        }
    }
    let lines = drawings.into_iter().flat_map(|(name, lines)| {
        [format!("{name}:")]
            .into_iter()
            .chain(lines.into_iter().map(|line| format!("  {}", line.trim_end())))
    });
    let lines: Vec<_> = lines.collect();
    let fits = (1..=MAX_LINES).contains(&lines.len())
        && lines.iter().all(|it| it.chars().count() <= MAX_COLUMNS);
    fits.then(|| lines.join("\n") + "\n")
}

fn word(model: &Model, values: &Values, var: VarId, position: &Position) -> String {
    let mut word = String::new();
    values.at(model, var, position).write(&model.vars[var].kind, &mut word);
    word
}

fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let width = |at: usize| {
        rows.iter().filter_map(|row| row.get(at)).map(|it| it.chars().count()).max().unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        row.iter()
            .enumerate()
            .map(|(at, word)| format!("{word:>0$}", width(at)))
            .collect::<Vec<_>>()
            .join(" ")
    };
    rows.iter().map(line).collect()
}

/// Each node has its own columns, from left to right, and lines to its children on its own row.
fn tree(depths: &[i128], words: &[String]) -> Vec<String> {
    let children = Tree::new(depths).children;
    let starts =
        words.iter().scan(0, |next, word| Some(std::mem::replace(next, *next + word.len() + 1)));
    let starts: Vec<_> = starts.collect();
    let width = words.iter().map(|word| word.len() + 1).sum();
    let mut rows =
        vec![vec![' '; width]; depths.iter().max().map_or(0, |&deepest| deepest as usize + 1)];
    for (node, word) in words.iter().enumerate() {
        let row = &mut rows[depths[node] as usize];
        for (child, corner) in children[node].into_iter().zip(['┌', '┐']) {
            let Some(at) = child.map(|child| starts[child] + words[child].len() / 2) else {
                continue;
            };
            row[at.min(starts[node])..at.max(starts[node])].fill('─');
            row[at] = corner;
        }
        row[starts[node]..].iter_mut().zip(word.chars()).for_each(|(cell, c)| *cell = c);
    }
    rows.into_iter().map(String::from_iter).collect()
}
