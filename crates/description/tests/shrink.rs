//! Wrong solutions of the usual kinds, and the fewest tokens that show each.

use gridjudge_description::{Description, Input};

const LIST: &str = "N\na[N]\n\n1 <= N <= 10^5\n-10^9 <= a <= 10^9";
const GRAPH: &str = "N M\nM lines: u v w\n\n2 <= N <= 10^5\n1 <= M <= 10^5\n1 <= u, v <= N\n\
                     1 <= w <= 10^9\nsimple u v\nconnected u v";
const TREE: &str = "N\nN-1 lines: u v\n\n1 <= N <= 10^5\n1 <= u, v <= N\ntree u v";
const SEEDS: u64 = 2;

/// Shrinks a large failing input for each seed, and returns the last result.
#[track_caller]
fn shrinks_to(description: &str, tokens: usize, fails: impl Fn(&str) -> bool) -> String {
    let description = Description::parse(description).unwrap();
    let results = (0..SEEDS).map(|seed| {
        let start =
            description.inputs(seed, 16).take(5000).find(|input| fails(&input.text)).unwrap();
        let mut tests = 0;
        let smallest = description.shrink(start, &mut |input| {
            assert_eq!(description.validate(&input.text).as_ref(), Ok(input));
            tests += 1;
            Some(fails(&input.text))
        });
        assert!(fails(&smallest.text) && tests < 2500, "{tests} tests");
        smallest
    });
    let results: Vec<Input> = results.collect();
    assert!(
        results.iter().all(|it| it.tokens == tokens),
        "{:?}",
        results.iter().map(|it| &it.text).collect::<Vec<_>>()
    );
    results[results.len() - 1].text.clone()
}

fn numbers(text: &str) -> Vec<i64> {
    text.split(|c: char| !c.is_ascii_digit() && c != '-').filter_map(|it| it.parse().ok()).collect()
}

/// The length of the shortest path from node 1 to each node, with the edges taken `rounds` times.
fn distances(nodes: usize, edges: &[i64], width: usize, rounds: usize) -> Vec<i64> {
    let mut distances = vec![i64::MAX / 2; nodes + 1];
    distances[1] = 0;
    for edge in edges.chunks(width).cycle().take(rounds * edges.len() / width) {
        let (u, v, length) = (edge[0] as usize, edge[1] as usize, *edge.get(2).unwrap_or(&1));
        distances[v] = distances[v].min(distances[u] + length);
        distances[u] = distances[u].min(distances[v] + length);
    }
    distances.split_off(1)
}

#[test]
fn values_get_plain() {
    assert_eq!(
        shrinks_to(LIST, 2, |text| numbers(text)[1..].iter().any(|&a| a < -123_456)),
        "1\n-130000\n"
    );
    assert_eq!(shrinks_to(LIST, 2, |text| numbers(text)[1..].iter().any(|&a| a > 777)), "1\n778\n");
    let has_palindrome =
        |text: &str| text.as_bytes().windows(3).any(|it| it[0] == it[2] && it[0] != it[1]);
    assert_eq!(shrinks_to("s\n\ns is [a-z]{1,999}", 1, has_palindrome).len(), 4);
}

#[test]
fn an_overflow_survives() {
    shrinks_to(LIST, 4, |text| numbers(text)[1..].iter().sum::<i64>() > i32::MAX.into());
    shrinks_to(GRAPH, 11, |text| {
        numbers(text)[2..].chunks(3).map(|it| it[2]).sum::<i64>() > i32::MAX.into() && {
            let all = numbers(text);
            distances(all[0] as usize, &all[2..], 3, 16).iter().any(|&it| it > i32::MAX.into())
        }
    });
}

#[test]
fn a_greedy_knapsack() {
    shrinks_to(
        "N K\nN lines: w v\n\n1 <= N <= 100\n1 <= K, w <= 10^5\n0 <= v <= 1000",
        6,
        |text| {
            let all = numbers(text);
            let mut items: Vec<_> = all[2..].chunks(2).take(10).collect();
            items.sort_by(|a, b| (b[1] * a[0]).cmp(&(a[1] * b[0])));
            let add = |(w, v): (i64, i64), it: &&[i64]| {
                if w + it[0] <= all[1] { (w + it[0], v + it[1]) } else { (w, v) }
            };
            let subset = |bits: usize| {
                (0..items.len())
                    .filter(|at| bits >> at & 1 == 1)
                    .map(|at| &items[at])
                    .fold((0, 0), add)
            };
            (0..1 << items.len()).any(|bits| subset(bits).1 > subset(usize::MAX).1)
        },
    );
}

#[test]
fn greedy_change() {
    shrinks_to(
        "N S\nc[N]\n\n1 <= N <= 20\n1 <= S, c <= 200\ndistinct c\nsorted c\nc[1] == 1",
        5,
        |text| {
            let all = numbers(text);
            let mut fewest = vec![0];
            for sum in 1..=all[1] {
                fewest.push(
                    all[2..]
                        .iter()
                        .filter(|&&it| it <= sum)
                        .map(|it| fewest[(sum - it) as usize] + 1)
                        .min()
                        .unwrap(),
                );
            }
            let greedy = all[2..]
                .iter()
                .rev()
                .fold((all[1], 0), |(left, coins), it| (left % it, coins + left / it));
            greedy.1 > fewest[all[1] as usize]
        },
    );
}

#[test]
fn graphs_and_trees() {
    shrinks_to(GRAPH, 8, |text| {
        let all = numbers(text);
        distances(all[0] as usize, &all[2..], 3, 1) != distances(all[0] as usize, &all[2..], 3, 16)
    });
    shrinks_to(TREE, 11, |text| {
        let all = numbers(text);
        distances(all[0] as usize, &all[1..], 2, 16).contains(&5)
    });
    shrinks_to(TREE, 9, |text| {
        (2..=16).any(|node| numbers(text)[1..].iter().filter(|&&it| it == node).count() > 3)
    });
}

#[test]
fn permutations_and_sums() {
    shrinks_to("N\np[N]\n\n1 <= N <= 999\n1 <= p <= N\ndistinct p", 5, |text| {
        numbers(text)[1..].windows(4).any(|it| it[1] < it[3] && it[3] < it[0] && it[0] < it[2])
    });
    shrinks_to("N S\na[N]\n\n1 <= N <= 99\n1 <= a, S <= 999\nsum(a) == S", 4, |text| {
        numbers(text)[2..].windows(2).any(|it| it[0] > it[1] + 50)
    });
}

#[test]
fn queries_follow_their_items() {
    let description = "N Q\na[N]\nQ lines: 1 p x | 2 l r\n\n1 <= N, Q <= 999\n0 <= a, x <= 99\n1 <= p <= N\n1 <= l <= r <= N";
    shrinks_to(description, 11, |text| {
        let all = numbers(text);
        let queries: Vec<_> = all[2 + all[0] as usize..].chunks(3).collect();
        let covers = |update: &[i64], query: &[i64]| {
            update[0] == 1 && query[0] == 2 && query[1] < update[1] && update[1] < query[2]
        };
        (0..queries.len()).any(|at| queries[..at].iter().any(|update| covers(update, queries[at])))
    });
}

#[test]
fn cases_and_grids() {
    shrinks_to("T\nT times:\n  n\n  a[n]\n\n1 <= T, n, a <= 999", 5, |text| {
        let lists: Vec<_> = text.lines().skip(2).step_by(2).map(numbers).collect();
        lists.windows(2).any(|it| it[0].iter().any(|a| it[1].contains(a)))
    });
    let room = "N M\nr c\nN lines: g[M]\n\n3 <= N, M <= 50\n0 <= r < N\n0 <= c < M\n0 <= g <= 1\n\
                g[1][j] == 1 and g[N][j] == 1 and g[i][1] == 1 and g[i][M] == 1\ng[r+1][c+1] == 0";
    shrinks_to(room, 19, |text| {
        let all = numbers(text);
        let at = (4 + all[2] * all[1] + all[3]) as usize;
        all[at + 1] == 0 && all[at + 2] == 0
    });
}

#[test]
fn functions() {
    let tree = "function f(TreeNode root[n]) -> int\n0 <= n <= 99\n-99 <= root <= 99";
    assert_eq!(shrinks_to(tree, 3, |text| numbers(text).len() > 2), "[0,0,0]\n");
    shrinks_to(
        "function f(int r[n][2]) -> int\n1 <= n <= 99\n0 <= r <= 9999\nr[i][1] <= r[i][2]",
        4,
        |text| {
            let all = numbers(text);
            all.chunks(2).any(|a| all.chunks(2).any(|b| a[0] < b[0] && b[1] < a[1]))
        },
    );
}

#[test]
fn a_large_saved_input_shrinks_and_a_stop_is_obeyed() {
    let description = Description::parse(LIST).unwrap();
    let values: Vec<_> = (0..5000).map(|at| (at * 919 % 5003).to_string()).collect();
    let saved = description.validate(&format!("5000\n{}\n", values.join(" "))).unwrap();
    let mut tests = 0;
    let fails = |input: &Input| {
        [" 919 ", " 4242 "].iter().all(|it| input.text.replace('\n', " ").contains(it))
    };
    let stopped = description.shrink(saved.clone(), &mut |input| {
        tests += 1;
        (tests < 6).then(|| fails(input))
    });
    assert!(tests == 6 && stopped.tokens > 3 && fails(&stopped));
    assert_eq!(description.shrink(saved, &mut |input| Some(fails(input))).text, "2\n919 4242\n");
}
