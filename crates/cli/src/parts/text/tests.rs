//! Common layouts. A description stands in for the validator, and makes the inputs.

use gridjudge_description::{Description, Scale};

use super::{Step, shrink};

fn numbers(text: &str) -> Vec<Vec<i64>> {
    text.lines()
        .map(|line| line.split(' ').filter_map(|token| token.parse().ok()).collect())
        .collect()
}

/// Large failing inputs must come down to so many tokens, by strictly written steps.
#[track_caller]
fn assert_shrinks(description: &str, fails: impl Fn(&str) -> bool, max_tokens: usize) {
    let description = Description::parse(description).unwrap();
    let inputs = description.inputs(1, Scale { size: 60, magnitude: 1000 }).take(500);
    let starts: Vec<_> = inputs
        .filter(|input| input.tokens > 5 * max_tokens && fails(&input.text))
        .take(3)
        .collect();
    assert_eq!(starts.len(), 3);
    for start in starts {
        let (mut best, mut steps) = (start.text.clone(), 0);
        shrink(&start.text, &mut |text| {
            assert!(!text.contains(" \n") && (text.is_empty() || text.ends_with('\n')), "{text:?}");
            steps += 1;
            // A description reads tokens, wherever the lines break.
            Some(match description.validate(text).is_ok_and(|input| input.text == text) {
                false => Step::Illegal,
                true if !fails(text) => Step::Passes,
                true => {
                    text.clone_into(&mut best);
                    Step::Fails
                }
            })
        });
        let tokens = best.split_whitespace().count();
        assert!(
            tokens <= max_tokens && steps < 3000,
            "{steps} steps gave\n{best}from\n{}",
            start.text
        );
    }
}

#[test]
fn lists_lose_items_together() {
    let rules = "N K\na[N]\nb[N]\n\n1 <= K <= N <= 100\n1 <= a, b <= 1000";
    assert_shrinks(
        rules,
        |text| matches!(&numbers(text)[..], [_, a, b] if a.iter().zip(b).any(|(a, b)| a > b)),
        4,
    );
}

#[test]
fn a_permutation_stays_one() {
    let rules = "N\np[N]\n\n1 <= N <= 100\n1 <= p <= N\ndistinct p";
    assert_shrinks(
        rules,
        |text| numbers(text)[1].windows(3).any(|p| p[0] > p[1] && p[1] > p[2]),
        4,
    );
}

#[test]
fn grids_lose_rows_and_columns() {
    let has_step = |text: &str| text.contains("#.#");
    assert_shrinks("R C\nR lines: row\n\n1 <= R, C <= 60\nrow is [.#]{C}", has_step, 3);
    let has_fall =
        |text: &str| numbers(text)[1..].iter().any(|row| row.windows(2).any(|g| g[0] > g[1]));
    assert_shrinks("N\nN lines: g[N]\n\n1 <= N <= 20\n0 <= g <= 9", has_fall, 5);
}

#[test]
fn graphs_lose_nodes() {
    let has_fork = |skip: usize| {
        move |text: &str| {
            let ends: Vec<_> =
                numbers(text)[skip..].iter().flat_map(|edge| [edge[0], edge[1]]).collect();
            ends.iter().any(|node| ends.iter().filter(|&end| end == node).count() > 2)
        }
    };
    assert_shrinks(
        "N\nw[N]\nN-1 lines: u v\n\n2 <= N <= 100\n1 <= w <= 1000\n1 <= u, v <= N\ntree u v",
        has_fork(2),
        11,
    );
    let rules = "N M S\nM lines: u v w\n\n2 <= N <= 100\n1 <= M <= 200\n1 <= S <= N\n1 <= u, v <= N\n\
                 1 <= w <= 1000\nconnected u v\nsimple u v";
    assert_shrinks(rules, has_fork(1), 12);
    let rules = "N\nN-1 lines: k u v\n\n2 <= N <= 100\n2 <= k <= 2\n1 <= u, v <= N\ntree u v";
    assert_shrinks(rules, |_| true, 4);
}

#[test]
fn queries_follow_their_list() {
    let rules =
        "N\na[N]\nQ\nQ lines: 1 x | 2 l r\n\n1 <= N, Q <= 100\n1 <= a, x <= 1000\n1 <= l <= r <= N";
    assert_shrinks(
        rules,
        |text| numbers(text)[3..].iter().any(|query| query.len() == 3 && query[1] < query[2]),
        7,
    );
}

#[test]
fn test_cases_go_whole() {
    let block = "  n m\n  m lines: x y z\n\n1 <= T, n, m <= 9\n1 <= x, y, z <= 1000";
    let has_peak = |text: &str| {
        numbers(text).iter().any(|line| line.len() == 3 && line[0] < line[1] && line[1] > line[2])
    };
    assert_shrinks(&format!("T\nT times:\n{block}"), has_peak, 6);
    assert_shrinks(&format!("T until 0 0:\n{block}"), has_peak, 7);
}

#[test]
fn values_become_the_simplest_that_fail() {
    let smallest = |start: &str, is_legal: &dyn Fn(&str) -> bool, fails: &dyn Fn(&str) -> bool| {
        let mut best = String::new();
        shrink(start, &mut |text| match is_legal(text) {
            true if fails(text) => {
                text.clone_into(&mut best);
                Some(Step::Fails)
            }
            is_legal => Some(if is_legal { Step::Passes } else { Step::Illegal }),
        });
        best
    };
    let is_pair = |text: &str| matches!(&numbers(text)[..], [pair] if pair.len() == 2);
    assert_eq!(smallest("-77  \r\n", &|text| numbers(text).concat().len() == 1, &|_| true), "0\n");
    assert_eq!(
        smallest("9000 8983\n", &is_pair, &|text| numbers(text)[0][0] - numbers(text)[0][1] == 17),
        "17 0\n"
    );
    let has_double = |text: &str| text.as_bytes().windows(2).any(|pair| pair[0] == pair[1]);
    assert_eq!(smallest("thequizzical\n", &|_| true, &has_double), "aa\n");
}
