//! Makes values plainer: numbers nearer to 0, and letters nearer to the first.

use super::{Gain, Shrinker, Stop};
use crate::model::{Model, Role, VarId};
use crate::values::{Cell, Value, Values};

/// Plain values are a kindness, and fewer tokens the aim. So they get only so many tests.
const MAX_TESTS: usize = 600;

impl Shrinker<'_> {
    pub(super) fn lower(&mut self) -> Result<(), Stop> {
        let limit = self.tests + MAX_TESTS;
        loop {
            let before = self.weight;
            let all = self.numbers();
            self.divide(&all)?;
            for var in self.free_vars() {
                self.lower_name(var, limit)?;
            }
            // Values that must stay equal can only move together.
            let mut all = self.numbers();
            all.sort_by_cached_key(|&cell| self.values.read(self.model, cell));
            let values = self.values.clone();
            let same =
                all.chunk_by(|&a, &b| values.read(self.model, a) == values.read(self.model, b));
            for cells in same.filter(|cells| cells.len() > 1).chain(all.chunks(1)) {
                if self.tests < limit {
                    self.descend(cells)?;
                }
            }
            if self.weight == before || self.tests >= limit {
                return Ok(());
            }
        }
    }

    /// The names whose values may change without a change of the layout.
    pub(super) fn free_vars(&self) -> Vec<VarId> {
        let is_free = |&var: &VarId| {
            self.model.vars[var].role == Role::Written && !self.model.vars[var].is_size
        };
        (0..self.model.vars.len()).filter(is_free).collect()
    }

    /// The numbers of `var`, or its characters.
    pub(super) fn atoms(&self, var: VarId) -> Vec<Cell> {
        atoms(self.model, &self.values, var)
    }

    pub(super) fn edited(&self, edits: impl IntoIterator<Item = (Cell, Value)>) -> Values {
        let mut values = self.values.clone();
        edits.into_iter().for_each(|(cell, value)| values.write(self.model, cell, value));
        values
    }

    fn numbers(&self) -> Vec<Cell> {
        let vars =
            self.free_vars().into_iter().filter(|&var| self.model.vars[var].text().is_none());
        vars.flat_map(|var| self.cells(var)).collect()
    }

    fn number(&self, cell: Cell) -> i128 {
        self.values.at(self.model, cell.var, &cell.position).int().unwrap_or(0)
    }

    fn set(&mut self, cells: &[Cell], value: impl Fn(Cell) -> Value) -> Gain {
        let edits: Vec<_> = cells.iter().map(|&cell| (cell, value(cell))).collect();
        if edits.iter().all(|(cell, value)| self.values.read(self.model, *cell) == *value) {
            return Ok(false);
        }
        self.attempt(self.edited(edits), cells)
    }

    /// Each number in its range, after `change`.
    fn map(&mut self, cells: &[Cell], change: impl Fn(i128, i128) -> i128) -> Gain {
        let (model, old) = (self.model, self.values.clone());
        self.set(cells, |cell| {
            let (var, number) = (&model.vars[cell.var], old.read(model, cell).int().unwrap_or(0));
            Value::Int(var.range.nearest(change(number, 10_i128.pow(var.decimals()))))
        })
    }

    /// Keeps the order of the numbers, or their proportions.
    fn divide(&mut self, cells: &[Cell]) -> Result<(), Stop> {
        let mut sorted: Vec<_> = cells.iter().map(|&cell| self.number(cell)).collect();
        sorted.sort_unstable();
        sorted.dedup();
        let below = |number: i128| sorted.partition_point(|&it| it < number) as i128;
        let least =
            cells.iter().map(|cell| self.model.vars[cell.var].range.nearest(0)).min().unwrap_or(0);
        let first = least.max(i128::from(!sorted.contains(&0)));
        let rank = |it: i128, one: i128| {
            (below(it) - below(0) + if it < 0 { 0 } else { first.min(1) }) * one
        };
        self.map(cells, rank)?;
        for divisor in [1000, 10, 2] {
            while self.map(cells, |number, _| number / divisor)? {}
        }
        self.map(cells, |number, one| number / one * one).map(drop)
    }

    fn lower_name(&mut self, id: VarId, limit: usize) -> Result<(), Stop> {
        let (var, cells) = (&self.model.vars[id], self.atoms(id));
        let alphabet = self.generator.alphabet(id);
        let plainest: Vec<_> = match var.text() {
            Some(_) => alphabet.iter().take(3).map(|&letter| Value::Text(vec![letter])).collect(),
            None => vec![Value::Int(var.range.nearest(0))],
        };
        if var.text().is_none() && cells.len() > 1 {
            self.divide(&cells)?;
        }
        // One letter for another throughout keeps what is equal.
        let mut letters: Vec<_> = cells
            .iter()
            .filter(|_| var.text().is_some())
            .map(|&it| self.values.read(self.model, it))
            .collect();
        letters.sort_unstable();
        letters.dedup();
        for (letter, plain) in
            letters.iter().flat_map(|it| plainest.iter().map(move |plain| (it, plain)))
        {
            let all = self.free_vars().into_iter().flat_map(|var| self.atoms(var));
            let same: Vec<_> =
                all.filter(|&cell| self.values.read(self.model, cell) == *letter).collect();
            if self.tests < limit {
                self.set(&same, |_| plain.clone())?;
            }
        }
        let mut length = cells.len();
        while length > 0 && self.tests < limit {
            for chunk in cells.chunks(length) {
                for plain in
                    &plainest[..if length == 1 { plainest.len() } else { plainest.len().min(1) }]
                {
                    if self.tests < limit {
                        self.set(chunk, |_| plain.clone())?;
                    }
                }
            }
            length /= 2;
        }
        Ok(())
    }

    /// Lowers equal numbers together: to a small one if that fails too, or else by bisection.
    fn descend(&mut self, cells: &[Cell]) -> Result<(), Stop> {
        let var = &self.model.vars[cells[0].var];
        let (now, plainest, one) =
            (self.number(cells[0]), var.range.nearest(0), 10_i128.pow(var.decimals()));
        let way = (now - plainest).signum();
        let whole = plainest / one * one;
        let small =
            [plainest, whole + way * one, whole + 2 * way * one, whole + 3 * way * one, -now];
        for number in
            small.into_iter().filter(|it| var.range.has(*it) && (it.abs(), -it) < (now.abs(), -now))
        {
            if self.set(cells, |_| Value::Int(number))? && number != -now {
                return Ok(());
            }
        }
        // Only round numbers are tried: they are fewer, and easier to read.
        let now = self.number(cells[0]);
        let round = |rank| var.range.nearest(now.signum() * round_number(rank).saturating_mul(one));
        let above = (0..)
            .step_by(64)
            .find(|&rank| round_number(rank).saturating_mul(one) >= now.abs())
            .unwrap_or(0);
        let ranks: Vec<_> = (0..=above).collect();
        let mut fails =
            ranks.partition_point(|&rank| round_number(rank).saturating_mul(one) < now.abs());
        let mut passes =
            ranks.partition_point(|&rank| round_number(rank).saturating_mul(one) <= plainest.abs());
        self.set(cells, |_| Value::Int(round(fails)))?;
        while passes < fails {
            let middle = (passes + fails) / 2;
            if self.set(cells, |_| Value::Int(round(middle)))? {
                fails = middle;
            } else {
                passes = middle + 1;
            }
        }
        Ok(())
    }
}

/// The round numbers in order: all below 1000, and then those of two leading digits.
fn round_number(rank: usize) -> i128 {
    match rank.checked_sub(1000) {
        None => rank as i128,
        Some(rank) => {
            (10 + rank as i128 % 90).saturating_mul(10_i128.saturating_pow(2 + rank as u32 / 90))
        }
    }
}

/// Whether a number of units is whole, and one of the round numbers.
pub(super) fn is_round(units: i128, decimals: u32) -> bool {
    let (size, one) = (units.abs(), 10_i128.pow(decimals));
    let grain = if size < 1000 * one { one } else { 10_i128.pow(size.ilog10() - 1) };
    size % grain == 0
}

pub(super) fn atoms(model: &Model, values: &Values, var: VarId) -> Vec<Cell> {
    let cells = super::cells(model, values, var);
    if model.vars[var].text().is_none() {
        return cells;
    }
    let characters = |cell: Cell| {
        (0..values.at(model, var, &cell.position).text().len()).map(move |at| cell.letter(at))
    };
    cells.into_iter().flat_map(characters).collect()
}
