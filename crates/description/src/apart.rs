//! An input with several test cases → one input for each.

use crate::input::Input;
use crate::model::{Model, Node, START};
use crate::text;
use crate::values::{Value, Values};

/// Empty unless the layout is one repeated block, with nothing beside it but its count.
pub(crate) fn apart(model: &Model, input: &Input) -> Vec<Input> {
    let (inner, outer): (Vec<_>, Vec<_>) =
        (0..model.vars.len()).partition(|&var| !model.vars[var].axes.is_empty());
    let repeats = model.lines.iter().filter(|node| matches!(node, Node::Repeat { .. })).count();
    let is_in_block = |&var: &usize| model.vars[var].first_own() > 0;
    let (&[count], 1, true, Ok(whole)) =
        (&outer[..], repeats, inner.iter().all(is_in_block), text::read(model, &input.text))
    else {
        return Vec::new();
    };
    let alone = |index: usize| {
        let mut values = Values::new(model);
        values.set(model, count, &START, Value::Int(1));
        for &var in &inner {
            *values.slot(var, &[0]) = whole.get(var, &[index]).clone();
        }
        let input = text::write(model, &values);
        text::read(model, &input.text).ok().map(|_| input)
    };
    let cases = whole.get(count, &[]).int().unwrap_or_default() as usize;
    (0..cases).map(alone).collect::<Option<_>>().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use crate::Description;

    #[test]
    fn only_a_repeated_block_comes_apart() {
        for (layout, text, expected) in [
            ("T\nT times:\n  n\n  a[n]", "2\n1\n5\n2\n6 7\n", &["1\n1\n5\n", "1\n2\n6 7\n"][..]),
            ("T until 0:\n  n\n  a[n]", "1\n5\n1\n6\n0\n", &["1\n5\n0\n", "1\n6\n0\n"]),
            ("T\nT lines: n a", "2\n1 5\n2 6\n", &[]),
            ("T n\nT times:\n  a[n]", "2 1\n5\n6\n", &[]),
        ] {
            let description =
                Description::parse(&format!("{layout}\n\n1 <= T, n, a <= 9")).unwrap();
            let apart = description.apart(&description.validate(text).unwrap());
            assert!(apart.iter().map(|input| &input.text).eq(expected), "{layout}: {apart:?}");
        }
    }
}
