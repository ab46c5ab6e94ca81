//! Guesses which numbers are counts, and what they count.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use super::cut::{Cut, Edges, Field, Labels, Span};
use super::lines::{Place, Text};

/// A longer line is a list, and no record of unlike values.
const MAX_RECORD: usize = 6;
/// The lines at the top that may hold counts, whatever they look like.
const TOP_LINES: usize = 3;
const MAX_HEADERS: usize = 10;
/// Each subset of a count's spans is a guess, so only its likeliest spans are used.
const MAX_SPANS: usize = 4;
/// How many lists and words are each cut alone.
const MAX_UNCOUNTED: usize = 12;

/// For each set of items, the rival guesses about it, likeliest first.
pub(super) fn guesses(text: &Text) -> Vec<Vec<Cut>> {
    let counts = counts(text);
    let spans: Vec<_> = counts.iter().map(|&count| spans(text, count, &counts)).collect();
    let is_count = |place| {
        counts.iter().zip(&spans).any(|(count, spans)| count.0 == place && !spans.is_empty())
    };
    let mut fields = fields(text);
    fields.iter_mut().for_each(|field| field.retain(|&(place, _)| !is_count(place)));
    let fields: Rc<[Field]> = fields.into();
    let plain = |items, count, spans| Cut {
        items,
        count,
        spans,
        edges: None,
        labels: Labels::Kept,
        fields: fields.clone(),
    };

    let mut guesses = Vec::new();
    for (&(place, items), own) in counts.iter().zip(&spans) {
        let mut cuts = Vec::new();
        let others = counts.iter().zip(&spans).filter(|((other, _), _)| *other != place);
        let counted = others.flat_map(|(&(other, length), spans)| {
            spans.iter().map(move |span| (span, Some(other), length))
        });
        let candidates = own.iter().map(|span| (span, None, items - 1)).chain(counted);
        let mut graphs: Vec<_> =
            candidates.filter_map(|candidate| edges(text, items, candidate)).collect();
        graphs.sort_by_key(|edges| Reverse(edges.lines.len()));
        for edges in graphs.into_iter().take(2) {
            let beside: Vec<_> =
                own.iter().filter(|span| !overlap(&span.lines(), &edges.lines)).cloned().collect();
            for spans in subsets(&beside).into_iter().chain([Vec::new()]) {
                let ways =
                    [(true, Labels::MovedIfNeeded), (true, Labels::Moved), (false, Labels::Moved)];
                let ways = ways.into_iter().filter(|&(merges, _)| merges || edges.count.is_some());
                cuts.extend(ways.map(|(merges, labels)| Cut {
                    edges: Some(Edges { merges, ..edges.clone() }),
                    labels,
                    ..plain(items, Some(place), spans.clone())
                }));
            }
        }
        for labels in [Labels::Kept, Labels::MovedIfNeeded, Labels::Ranked] {
            cuts.extend(
                subsets(own)
                    .into_iter()
                    .map(|spans| Cut { labels, ..plain(items, Some(place), spans) }),
            );
        }
        guesses.push(cuts);
    }
    guesses.extend(
        uncounted(text).into_iter().map(|(items, span)| vec![plain(items, None, vec![span])]),
    );
    guesses
}

/// The numbers that may be counts.
pub(super) fn counts(text: &Text) -> Vec<(Place, usize)> {
    let columns = |line: usize| 0..if text.lines[line].len() > MAX_RECORD { 2 } else { MAX_RECORD };
    let places =
        headers(text).into_iter().flat_map(|line| columns(line).map(move |column| (line, column)));
    // A count of nodes need not be the length of anything, but it cannot be far above that.
    let max = 8 * text.lines.iter().flatten().map(|token| token.len()).sum::<usize>();
    places
        .filter_map(|place| {
            Some((place, text.natural(place).filter(|count| (1..=max).contains(count))?))
        })
        .collect()
}

/// The integers, by what they seem to be: one of a header, a list, or a column of records.
pub(super) fn fields(text: &Text) -> Vec<Field> {
    let (headers, mut fields) = (headers(text), BTreeMap::<_, Field>::new());
    for place @ (line, column) in text.places() {
        let key = match text.lines[line].len() {
            width if width > MAX_RECORD || is_short_list(text, line) => (1, line, 0),
            _ if headers.contains(&line) => (2, line, column),
            width => (0, width, column),
        };
        if let Some(value) = text.integer(place) {
            fields.entry(key).or_default().push((place, value));
        }
    }
    fields.into_values().collect()
}

/// The lines that stand out from their neighbours.
fn headers(text: &Text) -> Vec<usize> {
    let height = text.lines.len();
    let shape = |line: usize| {
        text.lines.get(line).map(|tokens| (tokens.len(), text.integer((line, 0)).is_some()))
    };
    let is_header = |&line: &usize| {
        let counts_the_rest = text.natural((line, 0)) == Some(height - line - 1);
        line < TOP_LINES
            || counts_the_rest
            || (shape(line) != shape(line - 1) && shape(line) != shape(line + 1))
    };
    (0..height).filter(is_header).take(MAX_HEADERS).collect()
}

/// Whether a line near the top stands alone, with its length in the line above.
fn is_short_list(text: &Text, line: usize) -> bool {
    let width = text.lines[line].len();
    (1..2 * TOP_LINES).contains(&line)
        && text.lines.get(line + 1).is_none_or(|next| next.len() != width)
        && (0..MAX_RECORD).any(|column| text.natural((line - 1, column)) == Some(width))
}

/// What lies below a count and has about its length.
fn spans(
    text: &Text,
    ((line, column), count): (Place, usize),
    counts: &[(Place, usize)],
) -> Vec<Span> {
    let (first, height) = (line + 1, text.lines.len());
    let others = counts.iter().filter(|(place, _)| *place != (line, column) && place.0 <= line);
    let others: Vec<_> = others.map(|&(_, other)| other).collect();
    let changes =
        (first + 1..height).filter(|&line| text.lines[line].len() != text.lines[line - 1].len());
    let mut bounds: BTreeSet<_> = changes.take(MAX_HEADERS).chain([first, height]).collect();
    bounds.extend(counts.iter().map(|((line, _), _)| *line).filter(|&line| line >= first));
    bounds.extend(others.iter().flat_map(|other| [first + other, height.saturating_sub(*other)]));
    bounds.retain(|bound| (first..=height).contains(bound));
    let lines = |start: usize, elements, each| {
        Span::Lines((0..=elements).map(|element| start + element * each).collect())
    };

    let mut spans = Vec::new();
    if text.lines[line].len() == column + 1 + count {
        spans.push(Span::Tokens(line..first, column + 1));
    }
    if text.token((line, column + 1)).is_some_and(|word| {
        word.chars().count() == count && text.integer((line, column + 1)).is_none()
    }) {
        spans.push(Span::Letters(line..first, column + 1));
    }
    if line == 0 {
        spans.extend(
            blocks(text, first)
                .into_iter()
                .filter(|bounds| bounds.len() == count + 1)
                .map(Span::Lines),
        );
    }
    for length in [count, count - 1, count + 1, 2 * count].into_iter().filter(|&length| length > 0)
    {
        let starts = bounds.iter().filter(|&start| bounds.contains(&(start + length)));
        spans.extend(starts.map(|&start| lines(start, length, 1)));
        let lists = runs_where(first..height, |line| text.lines[line].len() == length);
        spans.extend(lists.into_iter().map(|lines| Span::Tokens(lines, 0)));
        let is_word =
            |line: usize| matches!(&text.lines[line][..], [word] if word.chars().count() == length);
        spans.extend(
            runs_where(first..height, is_word).into_iter().map(|lines| Span::Letters(lines, 0)),
        );
    }
    for each in others.into_iter().chain([1]) {
        let end = count.saturating_mul(each).saturating_add(first);
        spans.extend(
            (bounds.contains(&end) || (each == 1 && end < height))
                .then(|| lines(first, count, each)),
        );
    }
    let mut distinct = Vec::new();
    for span in spans {
        if distinct.len() < MAX_SPANS && !distinct.contains(&span) {
            distinct.push(span);
        }
    }
    distinct
}

/// The ways to split the lines from `first` on into test cases, of which each has a fixed number of
/// lines and so many more as some of its own numbers say. One line may be left, to end the input.
fn blocks(text: &Text, first: usize) -> Vec<Rc<[usize]>> {
    const COUNTS: [&[Place]; 9] = [
        &[(0, 0)],
        &[(0, 1)],
        &[],
        &[(0, 2)],
        &[(0, 0), (0, 1)],
        &[(0, 0), (0, 2)],
        &[(0, 0), (0, 0)],
        &[(1, 0)],
        &[(0, 0), (1, 0)],
    ];
    let height = text.lines.len();
    let split = |counts: &[Place], fixed: usize, has_second_list: bool| {
        let mut bounds = vec![first];
        let mut start = first;
        while start + 1 < height {
            let counted = counts.iter().map(|&(line, column)| text.natural((start + line, column)));
            let mut end = start + fixed + counted.sum::<Option<usize>>()?;
            if has_second_list {
                end += 1 + text.natural((end, 0))?;
            }
            start = Some(end).filter(|&end| end > start && end <= height)?;
            bounds.push(start);
        }
        // Test cases start alike.
        let is_even = bounds[..bounds.len() - 1]
            .iter()
            .all(|&line| text.lines[line].len() == text.lines[first].len());
        (is_even && bounds.len() > 2 && start - first >= bounds.len()).then(|| Rc::from(bounds))
    };
    let mut found = Vec::new();
    for (counts, has_second_list) in
        [false, true].into_iter().flat_map(|has| COUNTS.map(|counts| (counts, has)))
    {
        for bounds in (0..=5).filter_map(|fixed| split(counts, fixed, has_second_list)) {
            if !found.contains(&bounds) {
                found.push(bounds);
            }
        }
    }
    found
}

/// Test cases, lines, lists and words that no number announces, each with its length.
fn uncounted(text: &Text) -> Vec<(usize, Span)> {
    let height = text.lines.len();
    let all = [height, height.saturating_sub(1)].map(|end| (0..=end).collect());
    let lines = blocks(text, 0)
        .into_iter()
        .take(2)
        .chain(all)
        .map(|bounds| (bounds.len() - 1, Span::Lines(bounds)));
    let words = text.places().filter(|&place| text.integer(place).is_none());
    let words = words.map(|(line, column)| {
        (text.lines[line][column].chars().count(), Span::Letters(line..line + 1, column))
    });
    let lists = (0..height).map(|line| (text.lines[line].len(), Span::Tokens(line..line + 1, 0)));
    let mut inline: Vec<_> = words.chain(lists).filter(|(length, _)| *length > 1).collect();
    inline.sort_by_key(|(length, _)| Reverse(*length));
    inline.truncate(if height > MAX_UNCOUNTED { 2 } else { MAX_UNCOUNTED });
    lines.chain(inline).filter(|(length, _)| *length > 0).collect()
}

/// The span as the edges among so many nodes, if it has so many lines and they can be that.
fn edges(
    text: &Text,
    nodes: usize,
    (span, count, length): (&Span, Option<Place>, usize),
) -> Option<Edges> {
    let lines = Some(span.lines())
        .filter(|lines| matches!(span, Span::Lines(_)) && lines.len() == length)?;
    // A line may start with its own length.
    let column = usize::from(
        lines.clone().all(|line| text.lines[line].len() == 3 && text.natural((line, 0)) == Some(2)),
    );
    let ends = lines
        .clone()
        .flat_map(|line| [(line, column), (line, column + 1)])
        .map(|place| text.natural(place));
    let ends: Vec<_> = ends.collect::<Option<_>>()?;
    let base = usize::from(!ends.contains(&0));
    let is_record = text.lines[lines.start].len() <= MAX_RECORD;
    (is_record && ends.iter().all(|&end| end < base + nodes)).then_some(Edges {
        lines,
        column,
        count,
        base,
        merges: true,
    })
}

/// Those that drop no line twice, larger ones first.
fn subsets(spans: &[Span]) -> Vec<Vec<Span>> {
    let clash = |one: &Span, other: &Span| {
        std::mem::discriminant(one) == std::mem::discriminant(other)
            && overlap(&one.lines(), &other.lines())
    };
    let mut subsets = vec![Vec::new()];
    for span in spans {
        let fitting =
            subsets.iter().filter(|subset| !subset.iter().any(|other| clash(span, other)));
        let larger: Vec<_> =
            fitting.map(|subset| [subset, std::slice::from_ref(span)].concat()).collect();
        subsets.extend(larger);
    }
    subsets.sort_by_key(|subset| Reverse(subset.len()));
    subsets.pop();
    subsets
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

/// The first runs of lines that fit.
fn runs_where(lines: Range<usize>, fits: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for line in lines.filter(|&line| fits(line)) {
        match runs.last_mut() {
            Some(run) if run.end == line => run.end += 1,
            _ => runs.push(line..line + 1),
        }
    }
    runs.truncate(MAX_SPANS);
    runs
}
