//! Drops some of the items that a number counts, wherever they show.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;
use std::rc::Rc;

use super::lines::{Place, Text};

/// One guess at what some items are.
#[derive(Clone)]
pub(super) struct Cut {
    pub(super) items: usize,
    /// The number that announces them.
    pub(super) count: Option<Place>,
    pub(super) spans: Vec<Span>,
    /// Where the items are nodes.
    pub(super) edges: Option<Edges>,
    pub(super) labels: Labels,
    /// Sets of numbers that may name items.
    pub(super) fields: Rc<[Field]>,
}

/// Places that seem to hold values of one kind, with those values.
pub(super) type Field = Vec<(Place, i64)>;

/// Text with an element for each item, or one more, or one less, or several.
#[derive(Clone, PartialEq)]
pub(super) enum Span {
    /// Each element runs from one of these lines to the next of them.
    Lines(Rc<[usize]>),
    /// In each of these lines, the tokens from this column on.
    Tokens(Range<usize>, usize),
    /// In each of these lines, the letters of the token in this column.
    Letters(Range<usize>, usize),
}

/// Lines that each hold two nodes.
#[derive(Clone)]
pub(super) struct Edges {
    pub(super) lines: Range<usize>,
    /// That of the first node.
    pub(super) column: usize,
    /// A tree has none.
    pub(super) count: Option<Place>,
    /// The first node's name: 0 or 1.
    pub(super) base: usize,
    /// Whether a dropped node leaves its edges to a neighbour, which keeps a graph connected.
    pub(super) merges: bool,
}

/// What becomes of numbers that may name items.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Labels {
    Kept,
    /// They follow their items.
    Moved,
    /// The same, but only in a field that would name an item past the last.
    MovedIfNeeded,
    /// They become 1, 2, 3 and so on in their order, as a permutation's must.
    Ranked,
}

impl Cut {
    pub(super) fn apply(&self, whole: &Text, kept: &[bool]) -> Text {
        let (mut text, left) = (whole.clone(), kept.iter().filter(|&&is_kept| is_kept).count());
        let mut is_line_kept = vec![true; whole.lines.len()];
        let mut heirs = heirs(kept);
        if let Some(edges) = &self.edges {
            edges.cut(&mut text, kept, &mut heirs, &mut is_line_kept);
        }
        for field in self.fields.iter().filter(|_| self.labels != Labels::Kept) {
            self.relabel(&mut text, field, (kept, left), &heirs);
        }
        self.count.into_iter().for_each(|place| text.set(place, left));
        for span in &self.spans {
            span.cut(&mut text, kept, &mut is_line_kept);
        }
        retain(&mut text.lines, is_line_kept);
        text
    }

    fn relabel(
        &self,
        text: &mut Text,
        field: &Field,
        (kept, left): (&[bool], usize),
        heirs: &[usize],
    ) {
        let values = || field.iter().map(|&(_, value)| value);
        let (min, max) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
        let from_zero = values().any(|value| value == 0) && max < self.items as i64;
        let base = self.edges.as_ref().map_or(i64::from(!from_zero), |edges| edges.base as i64);
        // Below the base lie marks for "none".
        if min < -1 || max >= base + self.items as i64 {
            return;
        }
        if self.labels == Labels::MovedIfNeeded && max < base + left as i64 {
            return;
        }
        let mut ranks = Vec::new();
        if self.labels == Labels::Ranked && field.len() == kept.len() {
            ranks.extend(values());
            retain(&mut ranks, kept.iter().copied());
            ranks.sort_unstable();
        }
        let is_edge = |(line, column): Place| {
            self.edges.as_ref().is_some_and(|edges| {
                (edges.column..edges.column + 2).contains(&column) && edges.lines.contains(&line)
            })
        };
        for &(place, value) in
            field.iter().filter(|&&(place, value)| value >= base && !is_edge(place))
        {
            let index = match ranks.is_empty() {
                true => heirs[(value - base) as usize],
                false => ranks.partition_point(|&other| other < value),
            };
            text.set(place, base + index as i64);
        }
    }
}

impl Edges {
    /// Makes the nearest node that is kept the heir of each that is not.
    fn cut(&self, text: &mut Text, kept: &[bool], heirs: &mut [usize], is_line_kept: &mut [bool]) {
        let node = |place| text.natural(place).map_or(0, |name| name - self.base);
        let edges: Vec<_> = self
            .lines
            .clone()
            .map(|line| (node((line, self.column)), node((line, self.column + 1))))
            .collect();
        let mut neighbours = vec![Vec::new(); kept.len()];
        for &(one, other) in edges.iter().filter(|_| self.merges) {
            neighbours[one].push(other);
            neighbours[other].push(one);
        }
        let mut has_heir = kept.to_vec();
        let mut queue: VecDeque<_> = (0..kept.len()).filter(|&node| kept[node]).collect();
        while let Some(node) = queue.pop_front() {
            for &next in &neighbours[node] {
                if !has_heir[next] {
                    (has_heir[next], heirs[next]) = (true, heirs[node]);
                    queue.push_back(next);
                }
            }
        }
        // An edge that has moved must not become a loop, or the double of another.
        let pair = |(one, other): (usize, usize)| {
            (heirs[one].min(heirs[other]), heirs[one].max(heirs[other]))
        };
        let stays = |(one, other): (usize, usize)| kept[one] && kept[other];
        let mut seen: HashSet<_> =
            edges.iter().copied().filter(|&edge| stays(edge)).map(pair).collect();
        for (line, edge @ (one, other)) in self.lines.clone().zip(edges) {
            let can_move = has_heir[one] && has_heir[other] && heirs[one] != heirs[other];
            is_line_kept[line] = stays(edge) || (can_move && seen.insert(pair(edge)));
            let (mut first, mut second) = (heirs[one], heirs[other]);
            // Many formats put the smaller node first.
            if (first < second) != (one < other) {
                (first, second) = (second, first);
            }
            text.set((line, self.column), self.base + first);
            text.set((line, self.column + 1), self.base + second);
        }
        let left = is_line_kept[self.lines.clone()].iter().filter(|&&is_kept| is_kept).count();
        self.count.into_iter().for_each(|place| text.set(place, left));
    }
}

impl Span {
    pub(super) fn lines(&self) -> Range<usize> {
        match self {
            Self::Lines(bounds) => bounds[0]..bounds[bounds.len() - 1],
            Self::Tokens(lines, _) | Self::Letters(lines, _) => lines.clone(),
        }
    }

    fn cut(&self, text: &mut Text, kept: &[bool], is_line_kept: &mut [bool]) {
        match self {
            Self::Lines(bounds) => {
                for (ends, is_kept) in bounds.windows(2).zip(spread(kept, bounds.len() - 1)) {
                    is_line_kept[ends[0]..ends[1]].iter_mut().for_each(|line| *line &= is_kept);
                }
            }
            Self::Tokens(lines, skip) => {
                for line in &mut text.lines[lines.clone()] {
                    let elements = spread(kept, line.len().saturating_sub(*skip));
                    retain(line, vec![true; *skip].into_iter().chain(elements));
                }
            }
            Self::Letters(lines, column) => {
                for token in
                    text.lines[lines.clone()].iter_mut().filter_map(|line| line.get_mut(*column))
                {
                    let mut letters: Vec<_> = token.chars().collect();
                    let elements = spread(kept, letters.len());
                    retain(&mut letters, elements);
                    *token = String::from_iter(letters).into();
                }
            }
        }
    }
}

/// Which of so many elements stay.
fn spread(kept: &[bool], elements: usize) -> Vec<bool> {
    let mut spread = kept.to_vec();
    if elements + 1 == kept.len() {
        // The first item has no element, as the root has no parent.
        spread.remove(kept.iter().position(|&is_kept| is_kept).unwrap_or(0));
    } else if elements == kept.len() + 1 {
        spread.insert(0, true);
    } else {
        spread = (0..elements).map(|element| kept[element * kept.len() / elements]).collect();
    }
    spread
}

/// The new index of each item, or else that of the last before it which is kept.
fn heirs(kept: &[bool]) -> Vec<usize> {
    let heir = |so_far: &mut usize, &is_kept: &bool| {
        *so_far += usize::from(is_kept);
        Some(so_far.saturating_sub(1))
    };
    kept.iter().scan(0, heir).collect()
}

fn retain<T>(items: &mut Vec<T>, kept: impl IntoIterator<Item = bool>) {
    let mut kept = kept.into_iter();
    items.retain(|_| kept.next().unwrap_or(true));
}
