//! Reads the arguments of a function: one JSON value on each line.

use serde_json::Value as Json;

use super::{Store, quoted, tree};
use crate::error::Violation;
use crate::model::{Argument, AxisId, Function, Kind, Position, START, VarId};
use crate::values::Value;

pub(super) fn read(store: &mut Store, function: &Function, text: &str) -> Result<(), Violation> {
    let model = store.model;
    let of_function = |violation: Violation| match violation.rule {
        Some(_) => violation,
        None => violation.of(function.span, &model.source),
    };
    let lines: Vec<_> = text.trim_end().lines().take(function.arguments.len() + 1).collect();
    if let Some(extra) = lines.get(function.arguments.len()) {
        let message = format!("the arguments are complete, but {} follows", quoted(extra));
        return Err(of_function(Violation::new(message).at(lines.len(), None)));
    }
    if let Some(missing) = function.signature.parameters.get(lines.len()) {
        let message = format!("the argument `{}` is missing", missing.name);
        return Err(of_function(Violation::new(message).at(lines.len() + 1, None)));
    }
    // A size may be a later argument.
    let mut order: Vec<_> = function.arguments.iter().zip(lines).enumerate().collect();
    order.sort_by_key(
        |(_, (it, _))| !matches!(it, Argument::Whole(var) if model.vars[*var].axes.is_empty()),
    );
    for (at, (argument, line)) in order {
        let json = serde_json::from_str(line)
            .map_err(|_| Violation::new(format!("{} is not one JSON value", quoted(line))));
        json.and_then(|json| read_argument(store, argument, &json))
            .map_err(|violation| of_function(violation.at(at + 1, None)))?;
    }
    Ok(())
}

fn read_argument(store: &mut Store, argument: &Argument, json: &Json) -> Result<(), Violation> {
    let model = store.model;
    match *argument {
        Argument::Whole(var) => nested(store, var, &model.vars[var].axes, json, START),
        Argument::Columns(ref vars) => {
            let mut position = START;
            for (index, row) in sized(store, model.vars[vars[0]].axes[0], array(json)?, &START)? {
                position[0] = index;
                let row = array(row)
                    .ok()
                    .filter(|row| row.len() == vars.len())
                    .ok_or_else(|| unexpected(row, &format!("an array of {}", vars.len())))?;
                (vars.iter().zip(row))
                    .try_for_each(|(&var, it)| nested(store, var, &[], it, position))?;
            }
            Ok(())
        }
        Argument::Tree { values, depths } => {
            let items = array(json)?;
            let present: Vec<_> = items.iter().map(|item| !item.is_null()).collect();
            let nodes = tree::from_levels(&present)
                .ok_or_else(|| Violation::new("a node of the tree has no parent"))?;
            let mut position = START;
            for (index, &(at, depth)) in sized(store, model.vars[values].axes[0], &nodes, &START)? {
                position[0] = index;
                nested(store, values, &[], &items[at], position)?;
                store.set(depths, &position, Value::Int(depth as i128))?;
            }
            Ok(())
        }
    }
}

fn nested(
    store: &mut Store,
    var: VarId,
    axes: &[AxisId],
    json: &Json,
    mut position: Position,
) -> Result<(), Violation> {
    let Some((&axis, inner)) = axes.split_first() else {
        return store.set(var, &position, scalar(&store.model.vars[var].kind, json)?);
    };
    for (index, item) in sized(store, axis, array(json)?, &position)? {
        position[store.model.depth(axis)] = index;
        nested(store, var, inner, item, position)?;
    }
    Ok(())
}

/// The items with their indices, if they are as many as `axis` has.
fn sized<'j, T>(
    store: &mut Store,
    axis: AxisId,
    items: &'j [T],
    position: &Position,
) -> Result<impl Iterator<Item = (usize, &'j T)> + use<'j, T>, Violation> {
    let length = store.length(axis, position, || Some(items.len()))?;
    if length != items.len() {
        let violation = Violation::new(format!("there are {} values, not {length}", items.len()));
        return Err(violation.of(store.model.axes[axis].span, &store.model.source));
    }
    Ok(items.iter().enumerate())
}

fn array(json: &Json) -> Result<&[Json], Violation> {
    json.as_array().map(Vec::as_slice).ok_or_else(|| unexpected(json, "an array"))
}

fn scalar(kind: &Kind, json: &Json) -> Result<Value, Violation> {
    let value = match *kind {
        Kind::Text(_) => json.as_str().map(|text| Value::Text(text.chars().collect())),
        Kind::Bool => json.as_bool().map(|truth| Value::Int(truth.into())),
        Kind::Number { decimals: 0 } => json.as_i64().map(|number| Value::Int(number.into())),
        Kind::Number { decimals } => json.as_f64().and_then(|number| {
            let rounded = format!("{number:.0$}", decimals as usize);
            let units = rounded.replace('.', "").parse().ok();
            units.filter(|_| rounded.parse() == Ok(number)).map(Value::Int)
        }),
    };
    value.ok_or_else(|| match *kind {
        Kind::Text(_) => unexpected(json, "text"),
        Kind::Bool => unexpected(json, "true or false"),
        Kind::Number { decimals: 0 } => unexpected(json, "a whole number"),
        Kind::Number { decimals } => {
            unexpected(json, &format!("a number of up to {decimals} decimals"))
        }
    })
}

fn unexpected(json: &Json, wanted: &str) -> Violation {
    Violation::new(format!("{} stands where {wanted} should be", quoted(&json.to_string())))
}
