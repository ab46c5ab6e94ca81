//! Says in plain words how a description was understood.

use crate::expr::{Aggregate, Expr, Function, Op};
use crate::model::{
    AxisId, Condition, End, GraphKind, Group, GroupKind, Item, Kind, Model, Node, Role, VarId,
};
use crate::values::write_number;

pub(crate) fn explain(model: &Model) -> String {
    let words = Words(model);
    let mut layout = Vec::new();
    words.nodes(&model.lines, 0, &mut layout);
    let title = match &model.function {
        Some(function) => {
            layout = words.function(function);
            format!(
                "The input is one call of {}, with an argument on each line",
                function.signature.name
            )
        }
        None => "The input has".to_owned(),
    };
    let names = (0..model.vars.len()).filter_map(|var| words.name(var));
    let conditions = model.conditions.iter().filter(|it| !it.implied && !is_constant_end(&it.expr));
    let mut rules: Vec<_> = conditions.map(|it| (it.span.start, words.condition(it))).collect();
    rules.extend(model.groups.iter().map(|it| (it.span.start, words.group(it))));
    rules.sort_by_key(|(start, _)| *start);
    rules.dedup();
    let sections = [
        (title.as_str(), layout),
        ("The values are", names.collect()),
        ("Every input also meets these rules", rules.into_iter().map(|(_, rule)| rule).collect()),
        ("A solution is judged like this", words.judging()),
    ];
    let sections =
        sections.into_iter().filter(|(_, lines)| !lines.is_empty()).map(|(title, lines)| {
            lines.iter().fold(format!("{title}:\n"), |text, line| format!("{text}  {line}\n"))
        });
    sections.collect::<Vec<_>>().join("\n")
}

struct Words<'a>(&'a Model);

impl Words<'_> {
    fn nodes(&self, nodes: &[Node], depth: usize, lines: &mut Vec<String>) {
        let indent = "  ".repeat(depth);
        for node in nodes {
            match node {
                Node::Line { forms, .. } => {
                    lines.push(format!("{indent}a line with {}", self.forms(forms)));
                }
                Node::Repeat { axis, end, body, .. } => {
                    let count = self.count(*axis);
                    if let ([Node::Line { forms, .. }], End::Count) = (&body[..], end) {
                        lines.push(format!(
                            "{indent}{count} lines, each with {}",
                            self.forms(forms)
                        ));
                        continue;
                    }
                    lines.push(match end {
                        End::Count => format!("{indent}{count} times:"),
                        End::Line(line) => {
                            format!("{indent}one or more times, and then the line `{line}`:")
                        }
                        End::Input => {
                            format!("{indent}one or more times, up to the end of the input:")
                        }
                    });
                    self.nodes(body, depth + 1, lines);
                }
            }
        }
    }

    fn forms(&self, forms: &[Vec<Item>]) -> String {
        let item = |item: &Item| match *item {
            Item::Literal(ref word) => format!("`{word}`"),
            Item::Value(var) => self.0.vars[var].name.clone(),
            Item::List(var) => {
                let var = &self.0.vars[var];
                format!("{} values of {}", self.count(var.axes[var.axes.len() - 1]), var.name)
            }
        };
        let forms = forms.iter().map(|form| list(form.iter().map(item).collect()));
        forms.collect::<Vec<_>>().join("; or with ")
    }

    fn function(&self, function: &crate::model::Function) -> Vec<String> {
        let signature = &function.signature;
        let arguments =
            signature.parameters.iter().zip(&function.arguments).map(|(parameter, argument)| {
                let axes = &self.0.vars[argument.vars()[0]].axes;
                let mut sizes: Vec<_> = axes.iter().map(|&axis| self.count(axis)).collect();
                sizes.extend(
                    (sizes.len() < parameter.ty.dimensions)
                        .then(|| argument.vars().len().to_string()),
                );
                let size = if sizes.is_empty() {
                    String::new()
                } else {
                    format!(" of {} values", sizes.join(" by "))
                };
                format!("{}, of the type {}{size}", parameter.name, parameter.ty)
            });
        let answer = match signature.result {
            Some(ty) => format!("The answer is what it returns, of the type {ty}."),
            None => {
                format!("The answer is what {} holds afterwards.", signature.parameters[0].name)
            }
        };
        arguments.chain([answer]).collect()
    }

    fn name(&self, id: VarId) -> Option<String> {
        let var = &self.0.vars[id];
        let [low, high] = [var.range.low, var.range.high].map(|end| number(end, var.decimals()));
        let range =
            if low == high { format!("always {low}") } else { format!("from {low} to {high}") };
        let what = match &var.kind {
            _ if matches!(var.role, Role::Form | Role::Depth) => return None,
            Kind::Bool => "true or false".to_owned(),
            Kind::Number { decimals: 0 } => format!("a whole number, {range}"),
            Kind::Number { decimals } => format!("a number with {decimals} decimals, {range}"),
            Kind::Text(text) => {
                let rule = text.span.text(&self.0.source);
                let pattern =
                    rule.split_once(" is ").map_or(rule, |(_, pattern)| pattern.trim_start());
                let spaces = if text.spaces { "; it may hold spaces" } else { "" };
                format!("text that fits {pattern}, whose length is {range}{spaces}")
            }
        };
        let unwritten =
            if var.role == Role::Unwritten { "; it is not written in the input" } else { "" };
        Some(format!("{}: {what}{unwritten}", var.name))
    }

    fn condition(&self, condition: &Condition) -> String {
        // A real number is stored in units of its last decimal, which would only confuse here.
        let has_reals = condition.expr.vars().iter().any(|var| self.0.vars[var].decimals() > 0);
        let text = if has_reals {
            condition.span.text(&self.0.source).to_owned()
        } else {
            self.expr(&condition.expr, 0)
        };
        let indices =
            ["i", "j"].into_iter().zip(&condition.extents).filter(|(_, it)| !it.is_empty());
        let indices: Vec<_> = indices.map(|(name, _)| name.to_owned()).collect();
        let every = if indices.is_empty() {
            String::new()
        } else {
            format!(", for every {}", list(indices))
        };
        format!("{text}{every}{}", self.scope(&condition.axes))
    }

    fn group(&self, group: &Group) -> String {
        let names: Vec<_> = group.vars.iter().map(|&var| self.0.vars[var].name.as_str()).collect();
        let values = match names[..] {
            [name] if group.characters => format!("the characters of {name}"),
            [name] => format!("the {} values of {name}", self.counts(&group.inner)),
            _ => format!("the {} tuples ({})", self.counts(&group.inner), names.join(", ")),
        };
        let rule = match &group.kind {
            GroupKind::Distinct => format!("{values} are all different"),
            GroupKind::Sorted => format!("{values} never fall"),
            GroupKind::Graph(kind, first, last) => {
                let what = match kind {
                    GraphKind::Tree => "make a tree",
                    GraphKind::Forest => "make no cycle",
                    GraphKind::Connected => "join all of them",
                    GraphKind::Acyclic => "make no directed cycle",
                    GraphKind::Simple => "have no loop, and none comes twice in either direction",
                };
                let [first, last] = [first, last].map(|end| self.expr(end, 0));
                format!("the edges ({}) on the nodes {first} to {last} {what}", names.join(", "))
            }
        };
        rule + &self.scope(&group.outer)
    }

    fn judging(&self) -> Vec<String> {
        let Model { comparison, function, time_limit, memory_limit, .. } = self.0;
        let (how, parts) =
            if function.is_some() { ("as values", "items") } else { ("token by token", "lines") };
        let lines = [
            Some(format!("Answers are compared {how}.")),
            comparison
                .tolerance
                .map(|it| format!("A number may have an absolute or relative error of {it:e}.")),
            comparison.any_case.then(|| "Capital and small letters are the same.".to_owned()),
            comparison
                .any_order
                .then(|| format!("The {parts} of an answer may come in any order.")),
            time_limit.map(|limit| format!("The time limit is {} s.", limit.as_secs_f64())),
            memory_limit.map(|limit| format!("The memory limit is {} MiB.", limit >> 20)),
        ];
        lines.into_iter().flatten().collect()
    }

    fn scope(&self, axes: &[AxisId]) -> String {
        if axes.is_empty() {
            String::new()
        } else {
            format!(" (in each of the {})", self.counts(axes))
        }
    }

    fn counts(&self, axes: &[AxisId]) -> String {
        axes.iter().map(|&axis| self.count(axis)).collect::<Vec<_>>().join(" × ")
    }

    fn count(&self, axis: AxisId) -> String {
        self.expr(&self.0.axes[axis].count, 0)
    }

    /// In parentheses, if it binds less tightly than `around`.
    fn expr(&self, expr: &Expr, around: u8) -> String {
        match expr {
            Expr::Int(value) => number(*value, 0),
            Expr::Quoted(text) => format!("\"{}\"", String::from_iter(text)),
            Expr::Var(var) => self.0.vars[*var].name.clone(),
            Expr::Position(axis) => format!("its place among the {}", self.count(*axis)),
            Expr::Index(which) => ["i", "j"][*which].to_owned(),
            Expr::At(at) => {
                let indices: String =
                    at.indices.iter().map(|it| format!("[{}]", self.expr(it, 0))).collect();
                self.0.vars[at.var].indexed(&indices)
            }
            Expr::Len(text) => format!("the length of {}", self.expr(text, 9)),
            Expr::Abs(inner) => format!("|{}|", self.expr(inner, 0)),
            Expr::Not(inner) => format!("not {}", self.expr(inner, 9)),
            Expr::Occurrences(text, part) => {
                format!("the number of {} in {}", self.expr(part, 9), self.expr(text, 9))
            }
            Expr::Aggregate(aggregate) => self.aggregate(aggregate),
            Expr::Binary(op @ (Op::Min | Op::Max), a, b) => {
                format!("{}({}, {})", sign(*op).0, self.expr(a, 0), self.expr(b, 0))
            }
            Expr::Binary(op, a, b) | Expr::Texts(op, a, b) => {
                let (sign, binding) = sign(*op);
                let text =
                    format!("{} {sign} {}", self.expr(a, binding), self.expr(b, binding + 1));
                if binding < around { format!("({text})") } else { text }
            }
        }
    }

    fn aggregate(&self, aggregate: &Aggregate) -> String {
        let (body, all) = (self.expr(&aggregate.body, 9), self.counts(&aggregate.inner));
        let row = aggregate
            .row
            .as_ref()
            .map_or(String::new(), |(_, it)| format!(" of row {}", self.expr(it, 9)));
        match (aggregate.function, &aggregate.body) {
            _ if aggregate.every => format!("every {body}"),
            (Function::Sum, _) => format!("the sum of {body} over all {all}{row}"),
            (Function::Count, Expr::Occurrences(..)) => format!("{body} over all {all}{row}"),
            (Function::Count, _) => format!("the number of {body} among all {all}{row}"),
            (Function::Min, _) => format!("the least {body} of all {all}{row}"),
            (Function::Max, _) => format!("the greatest {body} of all {all}{row}"),
        }
    }
}

/// Like `1 <= a`, which the range of `a` shows already.
fn is_constant_end(expr: &Expr) -> bool {
    let is_name = |side: &Expr| match side {
        Expr::Binary(Op::Multiply, name, unit) => {
            matches!(**name, Expr::Var(_)) && unit.constant().is_some()
        }
        other => matches!(other, Expr::Var(_)),
    };
    matches!(expr, Expr::Binary(Op::Less | Op::AtMost, a, b)
        if is_name(a) && b.constant().is_some() || is_name(b) && a.constant().is_some())
}

/// The sign, and how tightly it binds.
fn sign(op: Op) -> (&'static str, u8) {
    match op {
        Op::Or => ("or", 1),
        Op::And => ("and", 2),
        Op::Less => ("is below", 3),
        Op::AtMost => ("is at most", 3),
        Op::Equal => ("is", 3),
        Op::Unequal => ("is not", 3),
        Op::Add => ("+", 4),
        Op::Subtract => ("-", 4),
        Op::Multiply => ("×", 5),
        Op::Divide => ("/", 5),
        Op::Remainder => ("mod", 5),
        Op::Power => ("^", 6),
        Op::Min => ("min", 9),
        Op::Max => ("max", 9),
    }
}

/// With commas between its thousands.
fn number(units: i128, decimals: u32) -> String {
    let mut text = String::new();
    write_number(units, decimals, &mut text);
    let (first, end) = (usize::from(units < 0), text.find('.').unwrap_or(text.len()));
    (first + 1..end).rev().filter(|at| (end - at) % 3 == 0).for_each(|at| text.insert(at, ','));
    text
}

fn list(mut items: Vec<String>) -> String {
    match items.pop() {
        None => "nothing".to_owned(),
        Some(last) if items.is_empty() => last,
        Some(last) => format!("{} and {last}", items.join(", ")),
    }
}
