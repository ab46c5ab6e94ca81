//! Declares the names and the axes of a layout or a function.

use std::collections::HashMap;

use super::{Compiler, Form, columns};
use crate::error::{Error, Result, Span};
use crate::expr::{Expr, Op};
use crate::interval::Interval;
use crate::limits::{MAX_DEPTH, MAX_NAMES};
use crate::model::{self, Argument, Axis, AxisId, End, Item, Kind, Node, Role, Text, Var, VarId};
use crate::pattern::Pattern;
use crate::signature::{Element, Parameter};
use crate::syntax::{self, Header, Part, Term, too_deep};

/// How often an `until` block comes, if its count has no name.
const UNNAMED_REPEATS: (i128, i128) = (1, 100);
/// The decimals of a `double` that no rule gives any: as many as LeetCode prints.
const DOUBLE_DECIMALS: u32 = 5;

impl Compiler<'_> {
    /// `own` is 1 under `N lines:`, and 0 in a block.
    pub(super) fn block(
        &mut self,
        parts: &[Part],
        path: &[AxisId],
        own: usize,
    ) -> Result<Vec<Node>> {
        let mut nodes = Vec::new();
        for (at, part) in parts.iter().enumerate() {
            nodes.push(match part {
                Part::Line(forms, span) => self.line(forms, path, own, *span)?,
                Part::Repeat(header, body, span) => {
                    let is_last = path.is_empty() && at + 1 == parts.len();
                    if matches!(header, Header::Until(_, None)) && !is_last {
                        return Err(Error::new(
                            *span,
                            "`until end` must take the rest of the input",
                        )
                        .help("make it the last part of the layout, and do not indent it"));
                    }
                    self.repeat(header, body, path, *span)?
                }
            });
        }
        Ok(nodes)
    }

    pub(super) fn function(
        &mut self,
        function: syntax::Function,
        widths: &HashMap<String, usize>,
    ) -> Result<()> {
        let syntax::Function { signature, parameters, span } = function;
        let mut all: Vec<_> = signature.parameters.iter().zip(&parameters).enumerate().collect();
        // A size may be a later parameter.
        all.sort_by_key(|(_, (_, (_, sizes)))| !sizes.is_empty());
        let mut arguments = Vec::new();
        for (at, (parameter, (span, sizes))) in all {
            self.lines += 1;
            let width = widths.get(&parameter.name).copied();
            arguments.push((at, self.argument(parameter, *span, sizes, width)?));
        }
        arguments.sort_by_key(|(at, _)| *at);
        let arguments = arguments.into_iter().map(|(_, argument)| argument).collect();
        self.model.function = Some(model::Function { signature, arguments, span });
        Ok(())
    }

    /// Declares the unknown names of `size` as sizes that are not written.
    pub(super) fn declare_sizes(&mut self, size: &Term, path: &[AxisId]) -> Result<()> {
        let mut unknown = size.names();
        unknown.retain(|(name, _)| self.find(name).is_none());
        match unknown[..] {
            [] => Ok(()),
            [(name, span)] => self.declare(name, span, Role::Unwritten, path, 0).map(drop),
            [.., (name, span)] => self.var(name, span).map(drop),
        }
    }

    /// A count or a size: a whole number that is known at `path`.
    pub(super) fn count(&mut self, term: &Term, path: &[AxisId]) -> Result<Expr> {
        let number = self.number(term)?;
        if number.is_real || number.expr.has_index() {
            return Err(Error::new(term.span, "a count must be one whole number"));
        }
        if !self.scope(&number.expr).is_some_and(|scope| path.starts_with(&scope)) {
            return Err(Error::new(term.span, "this count has many values here")
                .help("indent this line under the repetition that the count is in"));
        }
        Ok(number.expr)
    }

    fn repeat(
        &mut self,
        header: &Header,
        body: &[Part],
        path: &[AxisId],
        span: Span,
    ) -> Result<Node> {
        let (count, end) = match header {
            Header::Lines(count) | Header::Times(count) => (self.count(count, path)?, End::Count),
            Header::Until(name, closing) => {
                let unnamed = (format!("repeats of line {}", span.line(self.source)), span);
                let (text, at) = name.as_ref().unwrap_or(&unnamed);
                let count = Expr::Var(self.declare(text, *at, Role::Unwritten, path, 0)?);
                let (least, most) = UNNAMED_REPEATS;
                self.imply(Expr::Int(least).with(Op::AtMost, count.clone()), path, span);
                if name.is_none() {
                    self.imply(count.clone().with(Op::AtMost, most), path, span);
                }
                (count, closing.clone().map_or(End::Input, End::Line))
            }
        };
        let axis = self.axis(count, path, None, span)?;
        let own = usize::from(matches!(header, Header::Lines(_)));
        let body = self.block(body, &self.model.axes[axis].path.clone(), own)?;
        if let End::Line(closing) = &end
            && let Some(differs) = self.differs(&body[0], closing)
        {
            self.imply(differs, &self.model.axes[axis].path.clone(), span);
        }
        Ok(Node::Repeat { axis, end, body, span })
    }

    /// The condition that the first line of a block is not the closing line, if it is that simple.
    fn differs(&self, first: &Node, closing: &str) -> Option<Expr> {
        let Node::Line { forms, form: None, .. } = first else { return None };
        let words: Vec<_> = closing.split(' ').collect();
        let differs = forms[0].iter().zip(&words).map(|(item, word)| {
            let &Item::Value(var) = item else { return None };
            Some(match self.model.vars[var].kind {
                Kind::Number { decimals: 0 } => {
                    Expr::Var(var).with(Op::Unequal, word.parse::<i128>().ok()?)
                }
                Kind::Text(_) => Expr::Texts(
                    Op::Unequal,
                    Expr::Var(var).into(),
                    Expr::Quoted(word.chars().collect()).into(),
                ),
                _ => return None,
            })
        });
        let differs =
            differs.collect::<Option<Vec<_>>>().filter(|_| forms[0].len() == words.len())?;
        differs.into_iter().reduce(|a, b| a.with(Op::Or, b))
    }

    fn line(
        &mut self,
        forms: &[Vec<syntax::Item>],
        path: &[AxisId],
        own: usize,
        span: Span,
    ) -> Result<Node> {
        self.lines += 1;
        let name = format!("form of line {}", span.line(self.source));
        let form = (forms.len() > 1).then(|| self.declare(&name, span, Role::Form, path, own));
        let form = form.transpose()?;
        form.inspect(|&form| {
            self.model.vars[form].range = Interval::new(0, forms.len() as i128 - 1);
        });
        let mut all = Vec::new();
        for (index, written) in forms.iter().enumerate() {
            let mut items = Vec::new();
            for item in written {
                let (name, span, size) = match item {
                    syntax::Item::Name(name, span, size) => (name, *span, size.as_ref()),
                    syntax::Item::Literal(words) => {
                        items.extend(words.split_whitespace().map(|it| Item::Literal(it.into())));
                        continue;
                    }
                };
                let forms = form.map(|form| (form, 1 << index));
                let var = self.item(name, span, size, (path, own), forms)?;
                self.model.vars[var].grid = own == 1 && size.is_some() && written.len() == 1;
                items.push(if size.is_some() { Item::List(var) } else { Item::Value(var) });
            }
            all.push(items);
        }
        for items in &all {
            let is_last = |var| {
                let mut with = all.iter().filter(|form| form.contains(&Item::Value(var)));
                with.all(|form| form.last() == Some(&Item::Value(var)))
            };
            if let Some(&Item::Value(var)) = items.last()
                && let Kind::Text(text) = &mut self.model.vars[var].kind
            {
                text.spaces = is_last(var);
            }
        }
        Ok(Node::Line { forms: all, form, span })
    }

    fn item(
        &mut self,
        name: &str,
        span: Span,
        size: Option<&Term>,
        (path, own): (&[AxisId], usize),
        forms: Option<(VarId, u64)>,
    ) -> Result<VarId> {
        let count = size.map(|size| {
            self.declare_sizes(size, &path[..path.len() - own])?;
            self.count(size, path)
        });
        let count = count.transpose()?;
        // The same name may stand in several forms of one line.
        if let Some(((form, bit), var)) = forms.zip(self.find(name)) {
            let list = self.model.vars[var].axes.get(path.len());
            let is_alike = list.map(|&axis| &self.model.axes[axis].count) == count.as_ref();
            if let Some((known, bits)) = &mut self.model.vars[var].forms
                && (*known == form && *bits & bit == 0 && is_alike)
            {
                *bits |= bit;
                return Ok(var);
            }
        }
        let var = match count {
            None => self.declare(name, span, Role::Written, path, own)?,
            Some(count) => {
                let axis = self.axis(count, path, forms.map(|_| self.model.vars.len()), span)?;
                let path = self.model.axes[axis].path.clone();
                self.declare(name, span, Role::Written, &path, own + 1)?
            }
        };
        self.model.vars[var].forms = forms;
        Ok(var)
    }

    fn argument(
        &mut self,
        parameter: &Parameter,
        span: Span,
        sizes: &[Term],
        width: Option<usize>,
    ) -> Result<Argument> {
        let mut path = Vec::new();
        for size in &sizes[..if width.is_some() { 1 } else { sizes.len() }] {
            self.declare_sizes(size, &[])?;
            let count = self.count(size, &[])?;
            path.push(self.axis(count, &path, None, span)?);
        }
        let Parameter { name, ty } = parameter;
        if let Some(width) = width {
            let names = (1..=width).map(|column| columns::name(name, column));
            let vars = names.map(|name| self.typed(&name, ty.element, span, &path));
            return vars.collect::<Result<_>>().map(Argument::Columns);
        }
        let values = self.typed(name, ty.element, span, &path)?;
        if ty.element != Element::TreeNode {
            return Ok(Argument::Whole(values));
        }
        let depths = self.declare(&format!("shape of {name}"), span, Role::Depth, &path, 1)?;
        self.model.vars[depths].range = Interval::new(0, u32::MAX.into());
        Ok(Argument::Tree { values, depths })
    }

    fn typed(
        &mut self,
        name: &str,
        element: Element,
        span: Span,
        path: &[AxisId],
    ) -> Result<VarId> {
        let id = self.declare(name, span, Role::Written, path, path.len())?;
        let var = &mut self.model.vars[id];
        var.grid = path.len() == 2;
        match (element, self.forms.get(name)) {
            (Element::Char | Element::String, Some((Form::Pattern(_), _))) => {
                if let Kind::Text(text) = &mut var.kind {
                    text.spaces = true;
                }
            }
            (Element::Char | Element::String, _) => {
                let count = if element == Element::Char { "" } else { "{1,100}" };
                return Err(Error::new(span, format!("`{name}` has no pattern"))
                    .help(format!("add a rule such as `{name} is [a-z]{count}`")));
            }
            (Element::Double, None) => var.kind = Kind::Number { decimals: DOUBLE_DECIMALS },
            (Element::Bool, None) => (var.kind, var.range) = (Kind::Bool, Interval::MAYBE),
            (Element::Double, Some((Form::Decimals(_), _))) | (_, None) => {}
            (_, Some((_, rule))) => {
                let message = format!("`{name}` has the type `{}`", element.name());
                return Err(Error::new(*rule, message)
                    .help("a pattern is for `string` and `char`, and decimals are for `double`"));
            }
        }
        Ok(id)
    }

    fn axis(
        &mut self,
        count: Expr,
        path: &[AxisId],
        owner: Option<VarId>,
        span: Span,
    ) -> Result<AxisId> {
        if path.len() == MAX_DEPTH {
            return Err(too_deep(span));
        }
        let axes = &mut self.model.axes;
        let is_same = |axis: &Axis| {
            axis.count == count && axis.owner == owner && axis.path[..axis.path.len() - 1] == *path
        };
        Ok(axes.iter().position(is_same).unwrap_or_else(|| {
            axes.push(Axis { count, span, path: [path, &[axes.len()]].concat(), owner });
            axes.len() - 1
        }))
    }

    fn declare(
        &mut self,
        name: &str,
        span: Span,
        role: Role,
        path: &[AxisId],
        own: usize,
    ) -> Result<VarId> {
        if let Some(known) = self.find(name) {
            let error = Error::new(span, format!("`{name}` stands in the layout twice"));
            return Err(match self.model.vars[known].role {
                Role::Written => error.help(format!("give it another name, such as `{name}2`")),
                _ => error.help("a size must come before what it counts"),
            });
        }
        if self.model.vars.len() == MAX_NAMES {
            return Err(Error::new(span, format!("a description has at most {MAX_NAMES} names")));
        }
        let (kind, range) = match self.forms.get(name) {
            Some(&(_, rule)) if role != Role::Written => {
                return Err(Error::new(rule, format!("`{name}` is a count, so a whole number")));
            }
            Some(&(Form::Pattern(_), span)) => {
                let text = Text { pattern: Pattern::Sequence(Vec::new()), span, spaces: false };
                (Kind::Text(text), Interval::NATURAL)
            }
            Some(&(Form::Decimals(decimals), _)) => (Kind::Number { decimals }, Interval::ALL),
            None => (Kind::Number { decimals: 0 }, Interval::ALL),
        };
        self.model.vars.push(Var {
            name: name.to_owned(),
            span,
            role,
            kind,
            axes: path.to_vec(),
            own,
            grid: false,
            line: self.lines,
            forms: None,
            range,
            is_size: false,
        });
        Ok(self.model.vars.len() - 1)
    }
}
