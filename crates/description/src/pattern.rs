//! Regular expressions whose counts may be names, as in `[a-z]{1,N}`.
//!
//! A regex engine would unroll `{1,200000}`, and would do so again for each `N`. So a pattern is
//! matched here, by carrying the set of offsets that each part can end at.

use std::collections::HashSet;

use crate::expr::{Expr, Op};
use crate::interval::INFINITY;

/// `Count` is an expression in a description, and a number once the names have values.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pattern<Count = Expr> {
    Class(Class),
    Sequence(Vec<Self>),
    Either(Vec<Self>),
    Repeat { inner: Box<Self>, min: Count, max: Count },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Class {
    /// What it matches: rising ranges.
    ranges: Vec<(char, char)>,
    /// What is generated, in order.
    pub(crate) letters: std::sync::Arc<[char]>,
}

/// Steps of matching, for each character of the text. Only a very ambiguous pattern needs more.
const MAX_STEPS_PER_CHARACTER: usize = 400;
/// The most letters that are generated for one class.
const MAX_LETTERS: usize = 12_000;

impl Class {
    /// `None` if no character of it can stand in an input.
    pub(crate) fn new(ranges: Vec<(char, char)>, spaces: bool) -> Option<Self> {
        let usable = |c: &char| !c.is_control() && (!c.is_whitespace() || spaces && *c == ' ');
        let all = || ranges.iter().flat_map(|&(first, last)| first..=last).filter(usable);
        // `.`, `\d` and `[^#]` take in all of Unicode, which no statement means.
        let mut letters: Vec<char> = all().take_while(char::is_ascii).collect();
        if letters.is_empty() || ranges.len() < 10 && all().nth(MAX_LETTERS).is_none() {
            letters = all().take(MAX_LETTERS).collect();
        }
        // The first letters are the commonest in inputs, so they are the plainest.
        let is_mixed = letters.len() > 30;
        letters.sort_by_key(|c| (*c == ' ', is_mixed && !c.is_lowercase(), *c));
        (!letters.is_empty()).then(|| Self { ranges, letters: letters.into() })
    }

    pub(crate) fn has(&self, c: char) -> bool {
        let at = self.ranges.partition_point(|&(_, last)| last < c);
        self.ranges.get(at).is_some_and(|&(first, _)| first <= c)
    }
}

impl<Count> Pattern<Count> {
    /// This pattern and all within it.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Class(_) => &[],
            Self::Sequence(parts) | Self::Either(parts) => parts.as_slice(),
            Self::Repeat { inner, .. } => std::slice::from_ref(&**inner),
        };
        [self].into_iter().chain(inner.iter().flat_map(Self::parts)).collect()
    }

    pub(crate) fn classes(&self) -> impl Iterator<Item = &Class> {
        self.parts().into_iter().filter_map(|part| match part {
            Self::Class(class) => Some(class),
            _ => None,
        })
    }

    pub(crate) fn counts(&self) -> impl Iterator<Item = (&Count, &Count)> {
        self.parts().into_iter().filter_map(|part| match part {
            Self::Repeat { min, max, .. } => Some((min, max)),
            _ => None,
        })
    }

    /// The class and the counts of a pattern like `[a-z]{1,N}`, which most are.
    pub(crate) fn as_run(&self) -> Option<(&Class, &Count, &Count)> {
        let Self::Repeat { inner, min, max } = self else { return None };
        if let Self::Class(class) = &**inner { Some((class, min, max)) } else { None }
    }

    /// The letters that are generated anywhere in it, without repeats.
    pub(crate) fn letters(&self) -> Vec<char> {
        let mut seen = HashSet::new();
        let all = self.classes().flat_map(|class| class.letters.iter().copied());
        all.filter(|&c| seen.insert(c)).collect()
    }
}

impl Pattern {
    /// The shortest (`false`) or longest (`true`) length of a match.
    pub(crate) fn length(&self, longest: bool) -> Expr {
        let fold = |parts: &[Self], op| {
            let lengths = parts.iter().map(|part| part.length(longest));
            lengths.reduce(|a, b| a.with(op, b)).unwrap_or(Expr::Int(0))
        };
        match self {
            Self::Class(_) => Expr::Int(1),
            Self::Sequence(parts) => fold(parts, Op::Add),
            Self::Either(parts) => fold(parts, if longest { Op::Max } else { Op::Min }),
            Self::Repeat { inner, min, max } => {
                inner.length(longest).with(Op::Multiply, if longest { max } else { min }.clone())
            }
        }
    }

    /// How many texts fit, at most.
    pub(crate) fn texts(&self) -> Expr {
        let fold = |parts: &[Self], op| parts.iter().map(Self::texts).reduce(|a, b| a.with(op, b));
        let all = match self {
            Self::Class(class) => Expr::Int(class.letters.len() as i128),
            Self::Sequence(parts) => fold(parts, Op::Multiply).unwrap_or(Expr::Int(1)),
            Self::Either(parts) => fold(parts, Op::Add).unwrap_or(Expr::Int(1)),
            Self::Repeat { inner, min, max } => {
                let longest = inner.texts().with(Op::Power, max.clone().with(Op::Min, 32));
                let lengths = max.clone().with(Op::Subtract, min.clone()).with(Op::Add, 1);
                longest.with(Op::Multiply, lengths)
            }
        };
        all.with(Op::Min, i128::from(u32::MAX))
    }

    /// Whether some repetition leaves its count open, so that the length is a size of its own.
    pub(crate) fn stretches(&self) -> bool {
        self.counts().any(|(min, max)| min != max && *max != Expr::Int(1))
    }

    /// The pattern with each count given its value. `None` if one has none.
    pub(crate) fn resolve<'a>(
        &'a self,
        value: &impl Fn(&'a Expr) -> Option<i128>,
    ) -> Option<Pattern<usize>> {
        let all =
            |parts: &'a [Self]| parts.iter().map(|part| part.resolve(value)).collect::<Option<_>>();
        let count = |count| usize::try_from(value(count)?.min(i128::from(u32::MAX))).ok();
        Some(match self {
            Self::Class(class) => Pattern::Class(class.clone()),
            Self::Sequence(parts) => Pattern::Sequence(all(parts)?),
            Self::Either(parts) => Pattern::Either(all(parts)?),
            Self::Repeat { inner, min, max } => Pattern::Repeat {
                inner: Box::new(inner.resolve(value)?),
                min: count(min)?,
                max: count(max)?,
            },
        })
    }

    pub(crate) fn unbounded() -> Expr {
        Expr::Int(INFINITY)
    }
}

impl Pattern<usize> {
    /// Whether the whole of `text` fits. `None` if that takes too long to tell.
    pub(crate) fn matches(&self, text: &[char]) -> Option<bool> {
        if let Some((class, min, max)) = self.as_run() {
            return Some((min..=max).contains(&&text.len()) && text.iter().all(|&c| class.has(c)));
        }
        let mut steps = (text.len() + 1000) * MAX_STEPS_PER_CHARACTER;
        Some(self.ends(text, vec![0], &mut steps)?.last() == Some(&text.len()))
    }

    /// The shortest and the longest length of a match, if no repetition takes more than `cap`
    /// turns that it could leave out.
    pub(crate) fn lengths(&self, cap: usize) -> (usize, usize) {
        match self {
            Self::Class(_) => (1, 1),
            Self::Sequence(parts) => parts
                .iter()
                .map(|part| part.lengths(cap))
                .fold((0, 0), |(a, b): (usize, usize), (c, d)| {
                    (a.saturating_add(c), b.saturating_add(d))
                }),
            Self::Either(parts) => {
                let lengths = parts.iter().map(|part| part.lengths(cap));
                lengths.fold((usize::MAX, 0), |(a, b), (c, d)| (a.min(c), b.max(d)))
            }
            Self::Repeat { inner, min, max } => {
                let (shortest, longest) = inner.lengths(cap);
                (shortest.saturating_mul(*min), longest.saturating_mul(cap.min(*max).max(*min)))
            }
        }
    }

    /// The offsets at which a match from one of `starts` can end. Both lists rise.
    fn ends(&self, text: &[char], starts: Vec<usize>, steps: &mut usize) -> Option<Vec<usize>> {
        *steps = steps.checked_sub(starts.len() + 1)?;
        let mut ends = Vec::new();
        match self {
            _ if starts.is_empty() => {}
            Self::Class(class) => {
                ends = starts;
                ends.retain(|&at| text.get(at).is_some_and(|&c| class.has(c)));
                ends.iter_mut().for_each(|at| *at += 1);
            }
            Self::Sequence(parts) => {
                ends = parts.iter().try_fold(starts, |at, part| part.ends(text, at, steps))?;
            }
            Self::Either(parts) => {
                for part in parts {
                    ends.extend(part.ends(text, starts.clone(), steps)?);
                }
            }
            Self::Repeat { min, max, .. } if min > max => {}
            Self::Repeat { inner, min, max } => {
                let mut front = starts;
                // What can match nothing can take its least turns without moving.
                let least = if inner.lengths(0).0 == 0 { 0 } else { *min };
                for _ in 0..least.min(text.len() + 1) {
                    front = inner.ends(text, front, steps)?;
                }
                let mut seen: HashSet<usize> = front.iter().copied().collect();
                for _ in least..*max {
                    front = inner.ends(text, front, steps)?;
                    front.retain(|&at| seen.insert(at));
                    if front.is_empty() {
                        break;
                    }
                }
                ends.extend(seen);
            }
        }
        ends.sort_unstable();
        ends.dedup();
        Some(ends)
    }
}
