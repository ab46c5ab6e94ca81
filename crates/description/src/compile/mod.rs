//! From what is written to a `Model`: names are looked up, and mistakes are found.

mod columns;
mod conditions;
mod consequences;
mod groups;
mod indices;
mod layout;
mod patterns;
mod ranges;
mod terms;

use std::collections::HashMap;
use std::time::Duration;

use crate::error::{Error, Result, Span};
use crate::expr::Expr;
use crate::limits::MAX_RULES;
use crate::model::{Condition, Model, VarId};
use crate::syntax::{self, Layout, Statement, Term, TermKind, closest};

/// The model, and the conditions that follow from its rules, such as `M == N-1` from `tree u v`.
pub(crate) fn compile(source: &str) -> Result<(Model, Vec<Condition>)> {
    let mut syntax = syntax::parse(source)?;
    let model = Model { source: source.to_owned(), ..Model::default() };
    let mut compiler = Compiler { source, model, forms: HashMap::new(), lines: 0 };
    match syntax.layout {
        Layout::Lines(parts) => {
            compiler.note_forms(&syntax.statements)?;
            compiler.model.lines = compiler.block(&parts, &[], 0)?;
        }
        Layout::Function(function) => {
            let widths = columns::split(&function, &mut syntax.statements);
            compiler.note_forms(&syntax.statements)?;
            compiler.function(function, &widths)?;
        }
    }
    compiler.patterns()?;
    // The range of a graph's nodes comes from the conditions.
    syntax.statements.sort_by_key(|(statement, _)| matches!(statement, Statement::Graph(..)));
    for (statement, span) in &syntax.statements {
        compiler.statement(statement, *span)?;
        if compiler.model.conditions.len() + compiler.model.groups.len() > MAX_RULES {
            return Err(too_many_rules(*span));
        }
    }
    let mut model = compiler.model;
    let consequences = consequences::of(&model);
    ranges::settle(&mut model, &consequences)?;
    Ok((model, consequences))
}

struct Compiler<'a> {
    source: &'a str,
    model: Model,
    /// What `is` and `has` say of each name, and the rule that says it.
    forms: HashMap<String, (Form, Span)>,
    /// How many lines of the layout have been seen.
    lines: usize,
}

#[derive(Clone, Copy, Debug)]
enum Form {
    Pattern(Span),
    Decimals(u32),
}

impl Compiler<'_> {
    fn note_forms(&mut self, statements: &[(Statement, Span)]) -> Result<()> {
        for (statement, span) in statements {
            let (names, form) = match statement {
                Statement::Pattern(names, pattern) => (names, Form::Pattern(*pattern)),
                Statement::Decimals(names, decimals) => (names, Form::Decimals(*decimals)),
                _ => continue,
            };
            for term in names {
                let name = whole_name(term)?;
                if let Some((_, first)) = self.forms.insert(name.to_owned(), (form, *span)) {
                    let line = first.line(self.source);
                    return Err(Error::new(
                        term.span,
                        format!("line {line} describes `{name}` too"),
                    )
                    .help("a name has one pattern, or one number of decimals"));
                }
            }
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement, span: Span) -> Result<()> {
        match statement {
            Statement::Condition(term) => self.condition(term)?,
            Statement::Pattern(names, _) | Statement::Decimals(names, _) => {
                for term in names {
                    self.var(whole_name(term)?, term.span)?;
                }
            }
            Statement::Distinct(_) | Statement::Sorted(_) | Statement::Graph(..) => {
                self.group(statement, span)?;
            }
            Statement::Tolerance(term) => {
                let number = self.number(term)?;
                let Expr::Int(units @ 0..) = number.expr else {
                    return Err(Error::new(term.span, "a tolerance is a number, 0 or more")
                        .help("write `output within 1e-6`"));
                };
                self.model.comparison.tolerance = Some(units as f64 / number.one as f64);
            }
            Statement::AnyCase => self.model.comparison.any_case = true,
            Statement::AnyOrder => self.model.comparison.any_order = true,
            Statement::Time(time) => self.model.time_limit = Some(Duration::from_secs_f64(*time)),
            Statement::Memory(bytes) => self.model.memory_limit = Some(*bytes as u64),
        }
        Ok(())
    }

    fn find(&self, name: &str) -> Option<VarId> {
        self.model.vars.iter().position(|var| var.name == name)
    }

    fn var(&self, name: &str, span: Span) -> Result<VarId> {
        self.find(name).ok_or_else(|| {
            let known = self.model.vars.iter().map(|var| var.name.as_str());
            let help = match closest(name, known) {
                Some(known) => format!("did you mean `{known}`?"),
                None if self.source[span.end..].starts_with('(') => {
                    "the functions are sum, count, min, max, abs and len".to_owned()
                }
                None => "a name first stands in the layout, and text stands in quotes".to_owned(),
            };
            Error::new(span, format!("`{name}` is not known here")).help(help)
        })
    }
}

/// The name in `s` or `s[i]`, which both mean all of its values.
fn whole_name(term: &Term) -> Result<&str> {
    match &term.kind {
        TermKind::Name(name, indices)
            if indices.iter().all(|index| index.is_name("i") || index.is_name("j")) =>
        {
            Ok(name)
        }
        _ => Err(Error::new(term.span, "this rule is about a whole name")
            .help("leave out the index, or write a condition such as `a[1] < a[2]`")),
    }
}

fn too_many_rules(span: Span) -> Error {
    Error::new(span, format!("a description has at most {MAX_RULES} comparisons"))
}
