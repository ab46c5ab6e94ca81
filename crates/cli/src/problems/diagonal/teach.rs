//! Which cell each value of a wrong traversal belongs to.

use std::collections::HashMap;

use gridjudge_verify::Diagonal;
use gridjudge_verify::engine::{Answers, Explain, Rule};

use crate::problems::order::{Order, Visit, cell};
use crate::problems::teach::{Pupil, Study, Teach};

impl Teach for Diagonal {
    const RULES: &[(Rule, &str)] = &[
        (Rule::D1, "start at (0, 0), moving up and to the right."),
        (Rule::D2, "give the current cell's value, and step along its diagonal."),
        (Rule::D3, "after a step out of the matrix, come back in and flip the direction."),
        (Rule::D4, "stop once every cell has been given."),
    ];

    fn study(self, pupil: &Pupil<'_, Self>) -> anyhow::Result<Study> {
        let Some(values) = &pupil.answer else { return Ok(Study::default()) };
        let (walk, right) = (self.walk(pupil.case), self.quick_answer(pupil.case));
        let wanted = walk.steps.iter().zip(&right).map(|(step, &value)| {
            (Visit { cell: Some(step.cell), value: Some(value), line: None }, step.rule)
        });
        let wanted: Vec<_> = wanted.collect();
        let order = Order::new(placed(pupil.case.matrix(), values, &wanted), &wanted, Rule::D4);
        let mut sentences = Vec::new();
        if let Some(parting) = order.parting {
            sentences = parting.sentences("value", Self::RULES);
            // A value that no cell holds says nothing of the order.
            if parting.actual.is_some_and(|own| own.cell.is_none()) {
                sentences.truncate(1);
            }
            let place = parting.expected.and_then(|right| right.cell);
            sentences[0].extend(place.map(|it| format!(" That is the cell {}.", cell(it))));
        }
        Ok(Study { sentences, order: Some(order), ..Study::default() })
    }
}

/// Gives each value its cell: the right one until the lists differ, and then the only one that
/// holds it. If a value comes more often than the matrix has it, it may have been computed, and
/// then no cell is known.
fn placed(matrix: &[Vec<i32>], values: &[i32], wanted: &[(Visit, Rule)]) -> Vec<Visit> {
    let mut holders = HashMap::new();
    for (row, values) in (0..).zip(matrix) {
        for (column, value) in (0..).zip(values) {
            holders.entry(value).and_modify(|cell| *cell = None).or_insert(Some((row, column)));
        }
    }
    let mut seen = std::collections::HashSet::new();
    for value in values.iter().filter(|value| !seen.insert(*value)) {
        holders.remove(value);
    }
    let pairs = wanted.iter().zip(values);
    let shared = pairs.take_while(|((right, _), value)| right.value == Some(**value)).count();
    let place = |&value| Visit {
        cell: holders.get(&value).copied().flatten(),
        value: Some(value),
        line: None,
    };
    let start = wanted[..shared].iter().map(|&(right, _)| right);
    start.chain(values[shared..].iter().map(place)).collect()
}
