//! The generator, on descriptions of every kind and on random ones.

use std::collections::BTreeSet;

use fastrand::Rng;
use gridjudge_description::{Description, Input, Scale};

fn kinds() -> impl Iterator<Item = (&'static str, Description)> {
    include_str!("problems/kinds.txt").split("\n----\n").map(|text| {
        let description =
            Description::parse(text).unwrap_or_else(|error| panic!("{}", error.render("kinds")));
        (&text.lines().next().unwrap()[2..], description)
    })
}

fn kind(name: &str) -> Description {
    let text =
        include_str!("problems/kinds.txt").split("\n----\n").find(|it| it[2..].starts_with(name));
    Description::parse(text.unwrap()).unwrap()
}

fn greatest(input: &Input) -> u64 {
    input.sizes.iter().map(|(_, size)| *size).max().unwrap_or(0)
}

fn numbers(input: &Input) -> Vec<i64> {
    input.text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

#[test]
fn every_kind_gives_many_legal_inputs_up_to_the_scale() {
    for (name, description) in kinds() {
        let inputs: Vec<_> =
            description.inputs(1, 8).take(30).chain(description.smallest().take(10)).collect();
        for input in &inputs {
            assert_eq!(description.validate(&input.text).as_ref(), Ok(input), "{name}");
        }
        let different: BTreeSet<_> = inputs.iter().map(|input| &input.text).collect();
        assert!(different.len() > 25, "{name}: {} different inputs", different.len());
        let reached = inputs.iter().map(greatest).max().unwrap();
        assert!(reached >= description.max_scale().size.min(8), "{name} reached {reached}");
        assert!(reached <= 9, "{name} reached {reached}");
    }
}

/// A shape falls back to smaller sizes if its rules are not met, so reaching the size shows that they were.
#[test]
fn every_shape_is_built_to_fit() {
    for (name, description) in kinds() {
        for index in 0..description.shapes() {
            let input =
                description.shaped(1, index, 24).unwrap_or_else(|| panic!("{name} {index}"));
            assert!(greatest(&input) >= description.max_scale().size.min(16), "{name}: {input:?}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_largest_inputs_reach_the_limits() {
    for name in
        ["connected", "maze", "cases under", "derangement", "exact sum", "points", "search tree"]
    {
        let description = kind(name);
        for input in description.largest(1) {
            let least = if input.shape.contains("cases") {
                10_000
            } else {
                description.max_scale().size * 3 / 10
            };
            assert!(greatest(&input) >= least, "{name}, {}: {:?}", input.shape, input.sizes);
        }
    }
}

#[test]
fn shapes_are_what_their_names_say() {
    let find = |name, shape: &str| {
        let description = kind(name);
        let mut all =
            (0..description.shapes()).filter_map(|index| description.shaped(1, index, 50));
        all.find(|input| input.shape.starts_with(shape)).unwrap()
    };
    let top_degree = |input: Input| {
        let edges = numbers(&input).split_off(2);
        (1..=50).map(|node| edges.chunks(3).filter(|edge| edge[..2].contains(&node)).count()).max()
    };
    assert_eq!(top_degree(find("connected", "a path")), Some(2));
    assert_eq!(top_degree(find("connected", "a bushy")), Some(49));
    assert_eq!(numbers(&find("connected", "the greatest M, and the least"))[..2], [11, 50]);
    let pairs = numbers(&find("cases under", "two values"));
    assert!(pairs[3..].iter().all(|value| pairs[3..].contains(&(pairs[2] - value))));
    assert!(numbers(&find("cases under", "reversed"))[3..].is_sorted_by(|a, b| a >= b));
    assert_eq!(numbers(&find("cases under", "the most cases"))[0], 50);
}

#[test]
fn small_inputs_have_large_values_unless_the_magnitude_is_capped() {
    let description = kind("knapsack");
    assert_eq!(description.max_scale(), Scale { size: 100, magnitude: 100_000 });
    let reach =
        |scale: Scale| description.inputs(1, scale).take(100).map(|input| input.magnitude).max();
    assert_eq!(reach(3.into()), Some(100_000));
    assert_eq!(reach(Scale { size: 3, magnitude: 10 }), Some(11));
    assert!(description.inputs(7, 5).take(9).eq(description.inputs(7, 5).take(9)));
}

/// The text of a random term on the input `x y` and `a[3]`, and its value by a second, naive reading.
type Term = (String, Box<dyn Fn(&[i64]) -> i64>);

fn term(random: &mut Rng, depth: u32) -> Term {
    let (constant, at) = (random.i64(-3..=6), random.usize(..3));
    match random.u8(..if depth == 0 { 10 } else { 17 }) {
        0 | 1 => (format!("({constant})"), Box::new(move |_| constant)),
        2 | 3 => ("x".into(), Box::new(|it| it[0])),
        4 => ("y".into(), Box::new(|it| it[1])),
        5 => (format!("a[{}]", at + 1), Box::new(move |it| it[2 + at])),
        6 => ("sum(a)".into(), Box::new(|it| it[2..5].iter().sum())),
        7 => ("min(a)".into(), Box::new(|it| it[2].min(it[3]).min(it[4]))),
        8 => (
            "count(a, 1)".into(),
            Box::new(|it| it[2..5].iter().filter(|&&a| a == 1).count() as i64),
        ),
        9 => ("a".into(), Box::new(|it| it[5])),
        kind => {
            let ((a, first), (b, second)) = (term(random, depth - 1), term(random, depth - 1));
            match kind {
                10 => (format!("({a} + {b})"), Box::new(move |it| first(it) + second(it))),
                11 => (format!("({a} - {b})"), Box::new(move |it| first(it) - second(it))),
                12 => (format!("({a} * {b})"), Box::new(move |it| first(it) * second(it))),
                13 => (format!("({a} / 2)"), Box::new(move |it| first(it).div_euclid(2))),
                14 => (format!("({a} % 3)"), Box::new(move |it| first(it).rem_euclid(3))),
                15 => (format!("max({a}, {b})"), Box::new(move |it| first(it).max(second(it)))),
                _ => (format!("abs({a})"), Box::new(move |it| first(it).abs())),
            }
        }
    }
}

fn condition(random: &mut Rng, depth: u32) -> Term {
    if depth > 0 && random.u8(..3) == 0 {
        let ((a, first), (b, second)) =
            (condition(random, depth - 1), condition(random, depth - 1));
        return (format!("{a} or not ({b})"), Box::new(move |it| first(it).max(1 - second(it))));
    }
    let ((a, first), (b, second)) = (term(random, 2), term(random, 1));
    let signs = [
        ("<", i64::lt as fn(&i64, &i64) -> bool),
        (">=", i64::ge),
        ("==", i64::eq),
        ("!=", i64::ne),
    ];
    let (sign, holds) = signs[random.usize(..4)];
    (format!("{a} {sign} {b}"), Box::new(move |it| holds(&first(it), &second(it)).into()))
}

fn random_descriptions(seeds: std::ops::Range<u64>) {
    let all: Vec<[i64; 5]> =
        (0..432).map(|n| [n % 4 - 1, n / 4 % 4, n / 16 % 3, n / 48 % 3, n / 144]).collect();
    let text = |&[x, y, a, b, c]: &[i64; 5]| format!("{x} {y}\n{a} {b} {c}\n");
    let (mut possible, mut refused) = (0, 0);
    for seed in seeds {
        let random = &mut Rng::with_seed(seed);
        let rules: Vec<_> = (0..random.usize(1..=3)).map(|_| condition(random, 1)).collect();
        let group = ["", "", "sorted a", "distinct a"][random.usize(..4)];
        let is_legal = |it: &&[i64; 5]| {
            let &[x, y, a, b, c] = *it;
            rules
                .iter()
                .all(|(_, holds)| [a, b, c].iter().all(|&each| holds(&[x, y, a, b, c, each]) == 1))
                && (group != "sorted a" || a <= b && b <= c)
                && (group != "distinct a" || a != b && b != c && a != c)
        };
        let legal: BTreeSet<_> = all.iter().filter(is_legal).map(text).collect();
        let lines: Vec<_> = rules.iter().map(|(line, _)| line.as_str()).collect();
        let source = format!(
            "x y\na[3]\n\n-1 <= x <= 2\n0 <= y <= 3\n0 <= a <= 2\n{group}\n{}",
            lines.join("\n")
        );
        possible += usize::from(!legal.is_empty());
        match Description::parse(&source) {
            Ok(description) => {
                let valid = all.iter().map(text).filter(|it| description.validate(it).is_ok());
                assert_eq!(valid.collect::<BTreeSet<_>>(), legal, "{source}");
                let mut made =
                    description.inputs(seed, 3).take(10).chain(description.largest(seed));
                assert!(made.all(|input| legal.contains(&input.text)), "{source}");
            }
            Err(error) if legal.is_empty() => {
                assert!(error.to_string().contains("no input"), "{error}");
            }
            Err(error) => {
                assert!(error.to_string().contains("too tight"), "{error}\n{source}");
                refused += 1;
            }
        }
    }
    assert!(refused * 50 <= possible, "{refused} of {possible} were called too tight");
}

#[test]
fn generator_and_validator_agree_with_a_naive_reading() {
    random_descriptions(0..100);
}

#[test]
#[ignore = "slow"]
fn they_agree_on_many_more() {
    random_descriptions(100..2000);
}
