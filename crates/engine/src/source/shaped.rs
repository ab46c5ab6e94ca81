//! Random cases: it settles the sizes and the trees, and gives every other choice to a stream.

use super::place::Place;
use super::stream::{Stream, Style, Theme, related};
use super::text;
use crate::random::Random;
use crate::range::{Kind, Range};
use crate::record::Tape;

/// What is settled about a case before it is drawn.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) seed: u64,
    pub(crate) style: Style,
    /// The sizes that are set by name.
    pub(crate) sizes: Vec<(String, usize)>,
    /// How far any other size may go above its least value.
    pub(crate) scale: usize,
    /// Values that are known to matter.
    pub(crate) pool: Vec<i128>,
}

pub(crate) struct Shaped {
    plan: Plan,
    theme: Theme,
    random: Random,
    streams: Vec<(Key, Stream)>,
    /// Whether the first, second and third field of an item get a stream each.
    splits_fields: bool,
    /// What a new list does to the streams: at the top, and inside another list.
    renewals: [Renewal; 2],
    /// Whether a set size holds each time that it is drawn inside a list, or only now and then.
    is_regular: bool,
    sizes: Vec<usize>,
    branches_left: usize,
    /// The letters of a text that is being spelled, last first.
    letters: Vec<usize>,
}

/// The choices that share a stream: a range's number, a depth of lists, and a field.
type Key = (usize, u32, usize);

#[derive(Clone, Copy)]
enum Renewal {
    /// The shape runs on from one list into the next.
    Continue,
    /// It starts again, so the lists are nearly equal.
    Restart,
    Reshape,
}

/// Where every choice has a range of its own, the later ones share a stream.
const MAX_STREAMS: usize = 12;
/// Sizes inside lists stay small enough to keep a case near this many items, for each unit of scale.
const ITEMS_PER_SCALE: usize = 8;

impl Plan {
    pub(crate) fn new(seed: u64, style: Style, scale: usize) -> Self {
        Self { seed, style, sizes: Vec::new(), scale, pool: Vec::new() }
    }
}

impl Shaped {
    pub(super) fn new(mut plan: Plan) -> Self {
        use Renewal::{Continue, Reshape, Restart};
        let mut random = Random(plan.seed);
        let theme = Theme::new(&mut random, plan.style, std::mem::take(&mut plan.pool));
        let renewals = match plan.style {
            Style::Shaped | Style::Edges => [
                random.pick(&[Continue, Restart, Reshape, Reshape]),
                random.pick(&[Continue, Continue, Continue, Restart, Reshape]),
            ],
            _ => [Continue; 2],
        };
        let (splits_fields, is_regular) = (random.one_in(2), random.one_in(2));
        let (streams, sizes, branches_left) = (Vec::new(), Vec::new(), plan.scale);
        Self {
            plan,
            theme,
            random,
            streams,
            splits_fields,
            renewals,
            is_regular,
            sizes,
            branches_left,
            letters: Vec::new(),
        }
    }

    pub(super) fn value(
        &mut self,
        range: &Range,
        number: usize,
        place: &Place,
        tape: &Tape,
    ) -> i128 {
        if let Some(letter) = self.letters.pop() {
            return letter as i128;
        }
        match range.kind {
            Kind::Size(name) => return self.size(&tape.names[name], range, place) as i128,
            Kind::Branch => return (range.max == 1 && self.branches(place)).into(),
            _ if matches!(self.plan.style, Style::Uniform) => {
                return range.uniform(&mut self.random);
            }
            _ => {}
        }
        let field = if self.splits_fields && place.lists > 0 { place.field.min(3) } else { 0 };
        let key = (number, place.lists, field);
        let mut at = 0;
        while at < self.streams.len() && self.streams[at].0 != key {
            at += 1;
        }
        if at == MAX_STREAMS {
            at -= 1;
        } else if at == self.streams.len() {
            let count = self.expected_count(place);
            self.streams.push((key, Stream::new(&self.theme, &mut self.random, range, count)));
        }
        let stream = &mut self.streams[at].1;
        // A lone value, such as the key to search for, often matters by how it relates to others.
        if place.lists == 0
            && stream.drawn() < 2
            && self.random.one_in(3)
            && let Some(value) = related(&mut self.random, range, tape)
        {
            return value;
        }
        stream.next(&self.theme, &mut self.random, range, place, tape)
    }

    /// The next choices are the letters of a text.
    pub(crate) fn open_text(&mut self, length: usize, alphabet: &[char]) {
        if matches!(self.plan.style, Style::Shaped | Style::Edges) && self.random.one_in(2) {
            self.letters = text::spell(&mut self.random, length, alphabet);
            self.letters.truncate(length);
            self.letters.reverse();
        }
    }

    /// The next choices are any bytes or characters. `units` cuts a piece of text into those.
    pub(crate) fn open_prose<I: Iterator<Item = usize>>(
        &mut self,
        length: usize,
        units: impl Fn(&'static str) -> I,
    ) {
        if self.plan.style == Style::Shaped && self.random.one_in(4) {
            self.letters = text::prose(&mut self.random).flat_map(units).take(length).collect();
            self.letters.reverse();
        }
    }

    pub(super) fn open_list(&mut self, place: &Place) {
        let is_inside = |key: &Key| key.1 > place.lists;
        match self.renewals[usize::from(place.lists > 0)] {
            Renewal::Continue if place.lists > 0 || self.streams.len() < MAX_STREAMS => {}
            Renewal::Restart => {
                for (_, stream) in self.streams.iter_mut().filter(|(key, _)| is_inside(key)) {
                    stream.restart(&mut self.random);
                }
            }
            _ => self.streams.retain(|(key, _)| !is_inside(key)),
        }
    }

    /// How many values a new stream should spread its shape over. A plain loop has to be guessed.
    fn expected_count(&mut self, place: &Place) -> usize {
        match (place.lists, self.renewals[1]) {
            (0, _) => {
                let latest = self.sizes.iter().rev().take(1 + self.random.below(2));
                latest.fold(1, |count: usize, &size| count.saturating_mul(size))
            }
            (_, Renewal::Continue) => place.count,
            _ => place.length,
        }
    }

    fn size(&mut self, name: &str, range: &Range, place: &Place) -> usize {
        let (min, max) = (range.min as usize, range.max as usize);
        let set = self.plan.sizes.iter().find(|(known, _)| known == name).map(|(_, size)| *size);
        let holds = self.is_regular || place.index + 1 == place.count || self.random.one_in(4);
        let size = match set {
            Some(size) if holds => size,
            _ => self.free_size(min, max, place),
        };
        let size = size.clamp(min, max);
        self.sizes.push(size);
        size
    }

    fn free_size(&mut self, min: usize, max: usize, place: &Place) -> usize {
        let Plan { scale, style, .. } = self.plan;
        let room = (scale.saturating_mul(ITEMS_PER_SCALE) / place.count.max(1)).max(3);
        let cap = min.saturating_add(scale.min(room)).min(max);
        let random = &mut self.random;
        let earlier = self.sizes.get(random.below(self.sizes.len())).copied().unwrap_or(0);
        // A size that an earlier one bounds, such as a window's width, may use all of its range.
        let is_bounded = max <= earlier.saturating_add(1) && place.lists == 0;
        let cap = if is_bounded && random.one_in(2) { max } else { cap };
        let size = match random.below(8) {
            0 | 1 => edge_size(random, cap),
            2 if earlier <= cap && earlier > 0 => {
                (earlier - 1).saturating_add(random.pick(&[0, 1, 1, 1, 2]))
            }
            3 if random.one_in(2) => cap,
            _ => min + random.up_to((cap - min) as u128) as usize,
        };
        // An empty dimension would hide the size that is being swept.
        if style == Style::Uniform { size.max(1) } else { size }
    }

    /// Each case has one habit of growth: full, along a spine, or at random.
    fn branches(&mut self, place: &Place) -> bool {
        let mut habit = Random::keyed(self.plan.seed, 1);
        let levels = self.plan.scale.max(1).ilog2() as usize;
        let turn = Random::keyed(self.plan.seed, 2 + place.recursion as u64).below(2);
        let wants = match habit.below(8) {
            _ if place.recursion == 0 => !self.random.one_in(8),
            0 => place.recursion < levels,
            1 => place.children == 0,
            2 => place.children == 1,
            3 => place.children == turn,
            4 | 5 => place.recursion <= levels + 1 && !self.random.one_in(4),
            _ => self.random.below(10) < 4 + habit.below(4),
        };
        let branches = wants && self.branches_left > 0;
        self.branches_left -= usize::from(branches);
        branches
    }
}

/// A size at or next to a whole number of chunks, and at most `cap`.
pub(crate) fn edge_size(random: &mut Random, cap: usize) -> usize {
    let bits = cap.max(1).ilog2() as usize;
    let chunk = 1_usize << (bits - random.below(bits + 1).min(random.below(bits + 1)));
    let whole = match random.below(8) {
        0 => 10_usize.pow(cap.max(1).ilog10()).saturating_mul(1 + random.below(2)),
        1..=3 => chunk,
        _ => chunk * (1 + random.below(cap / chunk)),
    };
    (whole - 1).saturating_add(random.pick(&[0, 1, 1, 2, 2])).min(cap)
}
