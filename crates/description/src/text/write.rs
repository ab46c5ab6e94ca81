//! Writes values as an input, in its plain form.

use super::tree::Tree;
use crate::eval::Evaluator;
use crate::input::Input;
use crate::model::{Argument, AxisId, End, Item, Model, Node, Position, Role, START, VarId};
use crate::values::{Cell, Values};

pub(crate) fn write(model: &Model, values: &Values) -> Input {
    let writer = Writer::run(model, values, None);
    let mut input = Input { text: writer.text, tokens: writer.tokens, ..Input::default() };
    for (id, var) in model.vars.iter().enumerate() {
        let mut greatest = 0;
        writer.evaluator.each(&var.axes, START, |position| {
            let measure = values.at(model, id, position).measure();
            let measure = measure.filter(|_| values.has(model, id, position));
            greatest = greatest.max(measure.unwrap_or(0).unsigned_abs());
        });
        let greatest = u64::try_from(greatest / 10_u128.pow(var.decimals())).unwrap_or(u64::MAX);
        match var.text() {
            Some(_) if var.has_open_length() => {
                input.sizes.push((format!("len({})", var.name), greatest));
            }
            None if var.is_size => input.sizes.push((var.name.clone(), greatest)),
            None if var.role == Role::Written => input.magnitude = input.magnitude.max(greatest),
            _ => {}
        }
    }
    input
}

/// The line and the token at which `cell` is written, both from 1.
pub(crate) fn place_of(model: &Model, values: &Values, cell: Cell) -> Option<(usize, usize)> {
    Writer::run(model, values, Some(Cell { character: None, ..cell })).found
}

struct Writer<'a> {
    evaluator: Evaluator<'a>,
    text: String,
    tokens: usize,
    line: usize,
    /// The values that this line has so far, and those of them that have been written. An empty
    /// text gets its space only if something follows.
    on_line: (usize, usize),
    wanted: Option<Cell>,
    found: Option<(usize, usize)>,
}

impl<'a> Writer<'a> {
    fn run(model: &'a Model, values: &'a Values, wanted: Option<Cell>) -> Self {
        let (evaluator, text) = (Evaluator::new(model, values), String::new());
        let mut writer =
            Self { evaluator, text, tokens: 0, line: 1, on_line: (0, 0), wanted, found: None };
        writer.nodes(&model.lines, START);
        for argument in model.function.iter().flat_map(|function| &function.arguments) {
            writer.argument(argument);
            writer.end_line();
        }
        writer
    }

    fn nodes(&mut self, nodes: &[Node], mut position: Position) {
        let Evaluator { model, values, .. } = self.evaluator;
        for node in nodes {
            match node {
                Node::Line { forms, form, .. } => {
                    let form = form.and_then(|form| values.at(model, form, &position).int());
                    forms[form.unwrap_or(0) as usize].iter().for_each(|it| self.item(it, position));
                    self.end_line();
                }
                Node::Repeat { axis, end, body, .. } => {
                    for index in 0..self.evaluator.length(*axis, &position) {
                        position[model.depth(*axis)] = index;
                        self.nodes(body, position);
                    }
                    if let End::Line(closing) = end {
                        self.word(closing);
                        self.end_line();
                    }
                }
            }
        }
    }

    fn item(&mut self, item: &Item, mut position: Position) {
        match *item {
            Item::Literal(ref word) => self.word(word),
            Item::Value(var) => self.value(var, &position),
            Item::List(var) => {
                let axes = &self.evaluator.model.vars[var].axes;
                for index in 0..self.evaluator.length(axes[axes.len() - 1], &position) {
                    position[axes.len() - 1] = index;
                    self.value(var, &position);
                }
            }
        }
    }

    fn value(&mut self, id: VarId, position: &Position) {
        let Evaluator { model, values, .. } = self.evaluator;
        let (var, value) = (&model.vars[id], values.at(model, id, position));
        if var.text().is_some() {
            self.word(&String::from_iter(value.text()));
        } else {
            self.begin_word();
            self.tokens += 1;
            value.write(&var.kind, &mut self.text);
        }
        self.note(id, position);
    }

    fn word(&mut self, word: &str) {
        if word.is_empty() {
            self.on_line.0 += 1;
        } else {
            self.begin_word();
            self.tokens += word.split_whitespace().count();
            self.text += word;
        }
    }

    fn begin_word(&mut self) {
        let (count, written) = self.on_line;
        self.text.extend(std::iter::repeat_n(' ', count + 1 - written.max(1)));
        self.on_line = (count + 1, count + 1);
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        (self.line, self.on_line) = (self.line + 1, (0, 0));
    }

    fn note(&mut self, var: VarId, position: &Position) {
        if self.wanted.is_some_and(|cell| cell == Cell::new(self.evaluator.model, var, *position)) {
            self.found = Some((self.line, self.on_line.0));
        }
    }

    fn argument(&mut self, argument: &Argument) {
        let Evaluator { model, values: all, .. } = self.evaluator;
        let rows = |var: VarId| self.evaluator.positions(&model.vars[var].axes, START);
        match *argument {
            Argument::Whole(var) => self.json(var, &model.vars[var].axes, START),
            Argument::Columns(ref vars) => self.array(rows(vars[0]), |writer, row| {
                writer.array(vars, |writer, &var| writer.json(var, &[], row));
            }),
            Argument::Tree { values, depths } => {
                let rows = rows(values);
                let depths = rows.iter().map(|row| all.at(model, depths, row).int().unwrap_or(0));
                self.array(Tree::new(&depths.collect::<Vec<_>>()).levels(), |writer, node| {
                    match node {
                        Some(node) => writer.json(values, &[], rows[node]),
                        None => writer.scalar().push_str("null"),
                    }
                });
            }
        }
    }

    fn json(&mut self, id: VarId, axes: &[AxisId], mut position: Position) {
        let Evaluator { model, values, .. } = self.evaluator;
        if let Some((&axis, inner)) = axes.split_first() {
            return self.array(0..self.evaluator.length(axis, &position), |writer, index| {
                position[model.depth(axis)] = index;
                writer.json(id, inner, position);
            });
        }
        let (var, value) = (&model.vars[id], values.at(model, id, &position));
        match var.text() {
            Some(_) => {
                *self.scalar() += &serde_json::json!(String::from_iter(value.text())).to_string();
            }
            None => value.write(&var.kind, self.scalar()),
        }
        self.note(id, &position);
    }

    fn scalar(&mut self) -> &mut String {
        self.tokens += 1;
        self.on_line.0 += 1;
        &mut self.text
    }

    fn array<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        self.text.push('[');
        for (at, item) in items.into_iter().enumerate() {
            self.text.extend((at > 0).then_some(','));
            write(self, item);
        }
        self.text.push(']');
    }
}
