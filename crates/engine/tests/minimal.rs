//! The exact result of finding and shrinking each bug.

use std::collections::HashSet;
use std::fmt::Debug;
use std::time::Duration;

use gridjudge_engine::{Choices, Compare};

/// The smallest case for which `is_bug` holds. The long budget is for busy machines.
#[track_caller]
fn smallest<Case>(draw: fn(&mut Choices) -> Case, is_bug: fn(&Case) -> bool) -> Case
where
    Case: Clone + Debug + Send + Sync + 'static,
{
    let compare = Compare::new(draw, |_| false).without_saving().budget(Duration::from_secs(200));
    compare.check(is_bug).unwrap_err().case().clone()
}

fn values(from: &mut Choices) -> Vec<i64> {
    let length = from.size("length", 0..=10_000);
    from.list(length, |from| from.int(-1000..=1000))
}

fn matrix(from: &mut Choices) -> Vec<Vec<i64>> {
    let (rows, columns) = (from.size("rows", 1..=100), from.size("columns", 1..=100));
    from.list(rows, |from| from.list(columns, |from| from.int(0..=1000)))
}

#[derive(Clone, Debug, PartialEq)]
enum Term {
    Number(i64),
    Add(Box<Term>, Box<Term>),
    Divide(Box<Term>, Box<Term>),
}

fn term(from: &mut Choices) -> Term {
    let branch = |from: &mut Choices| {
        let operator = from.pick(&[Term::Add as fn(_, _) -> _, Term::Divide]);
        operator(Box::new(term(from)), Box::new(term(from)))
    };
    from.recursive(12, |from| Term::Number(from.int(-100..=100)), branch)
}

#[test]
fn one_value() {
    assert_eq!(smallest(|from| from.int(i64::MIN..=i64::MAX), |&n| n < -123_456_789), -123_456_790);
    assert_eq!(
        smallest(|from| from.integer(0..=u64::MAX), |n| n.checked_mul(*n).is_none()),
        1 << 32
    );
    assert_eq!(
        smallest(|from| from.integer(i128::MIN..=i128::MAX), |n| n.checked_neg().is_none()),
        i128::MIN
    );
    assert_eq!(smallest(|from| from.int(0..=1 << 40), |&n| n == 65_536), 65_536);
    assert_eq!(smallest(|from| from.int(0..=1 << 40), |&n| n > 5000 && n % 2 == 1), 5001);
}

#[test]
fn floats() {
    assert_eq!(smallest(|from| from.float(-1e9..=1e9), |&x| x > 1000.0), 1001.0);
    assert_eq!(smallest(|from| from.float(0.0..=1.0), |&x| x > 0.6 && x < 0.9), 0.75);
    assert_eq!(smallest(|from| from.any_float().to_string(), |x| x == "NaN"), "NaN");
    assert_eq!(smallest(|from| from.float(-5.0..=5.0).to_string(), |x| x == "-0"), "-0");
}

#[test]
fn texts() {
    let any = |from: &mut Choices| {
        let length = from.size("length", 0..=100);
        from.any_text(length)
    };
    assert_eq!(smallest(any, |text| text.len() > text.chars().count()), "\u{80}");
    assert_eq!(smallest(any, |text| text.contains("\r\n")), "\r\n");
    let sum = |from: &mut Choices| {
        let length = from.size("length", 0..=100);
        from.text(length, "0123456789+-()")
    };
    assert_eq!(smallest(sum, |text| text.contains("(--")), "(--");
    assert_eq!(smallest(sum, |text| text.parse() == Ok(i64::MIN)), "-9223372036854775808");
}

#[test]
fn items() {
    assert_eq!(smallest(values, |list| list.is_empty()), []);
    assert_eq!(smallest(values, |list| !list.is_sorted()), [0, -1]);
    assert_eq!(
        smallest(values, |list| list.iter().collect::<HashSet<_>>().len() > 4),
        [0, 1, -1, 2, -2]
    );
    assert_eq!(
        smallest(values, |list| list.windows(2).any(|two| two[0] == two[1] && two[0] > 500)),
        [501, 501]
    );
    assert_eq!(
        smallest(values, |list| list.windows(2).any(|two| two[0] > 300 && two[1] == two[0] + 1)),
        [301, 302]
    );
}

#[test]
#[ignore = "slow"]
fn a_sum_that_needs_fewer_and_larger_items() {
    let expected = [[768].as_slice(), &[1000; 32]].concat();
    assert_eq!(smallest(values, |list| list.iter().sum::<i64>() > 32_767), expected);
}

#[test]
#[ignore = "slow"]
fn sizes() {
    assert_eq!(smallest(values, |list| list.len() == 777), [0; 777]);
    assert_eq!(smallest(values, |list| list.len() > 4096), [0; 4097]);
    assert_eq!(smallest(values, |list| list.len() > 200 && list.len() % 48 == 0), [0; 240]);
}

#[test]
fn the_last_place() {
    let found = smallest(values, |list| list.len() > 256 && list.last() == Some(&255));
    assert_eq!(found, [[0; 256].as_slice(), &[255]].concat());
}

#[test]
fn a_long_run() {
    let has_run =
        |list: &Vec<i64>| list.chunk_by(|a, b| a == b).any(|run| run.len() > 255 && run[0] != 0);
    assert_eq!(smallest(values, has_run), [1; 256]);
}

#[test]
fn rows_with_columns() {
    let is_tiled =
        |rows: &Vec<Vec<i64>>| rows.len().is_multiple_of(16) && rows[0].len().is_multiple_of(8);
    assert_eq!(smallest(matrix, is_tiled), [[0; 8]; 16]);
    let has_corner = |rows: &Vec<Vec<i64>>| {
        (1..rows.len()).any(|row| {
            (1..rows[0].len()).any(|at| rows[row][at] == 256 && rows[row - 1][at - 1] > 256)
        })
    };
    assert_eq!(smallest(matrix, has_corner), [[257, 0], [0, 256]]);
}

#[test]
fn a_flat_matrix() {
    let flat = |from: &mut Choices| {
        let (rows, columns) = (from.size("rows", 1..=60), from.size("columns", 1..=60));
        (columns, from.list(rows * columns, |from| from.int(0..=1000)))
    };
    let is_bug = |(columns, cells): &(usize, Vec<i64>)| {
        *columns > 2
            && (*columns..cells.len()).any(|at| cells[at] > 900 && cells[at - columns] == 256)
    };
    assert_eq!(smallest(flat, is_bug), (3, vec![0, 0, 256, 0, 0, 901]));
}

#[test]
fn parallel_lists_and_an_index() {
    let draw = |from: &mut Choices| {
        let length = from.size("length", 1..=500);
        let mut list = || from.list(length, |from| from.int(0..=1000));
        (list(), list(), from.index(length))
    };
    let is_bug =
        |(a, b, at): &(Vec<i64>, Vec<i64>, usize)| *at > 0 && a[*at] > 700 && b[*at] == a[*at];
    assert_eq!(smallest(draw, is_bug), (vec![0, 701], vec![0, 701], 1));
}

#[test]
fn plain_loops_with_no_named_size() {
    let counted =
        |from: &mut Choices| (0..from.int(0..=200)).map(|_| from.int(0..=1000)).collect::<Vec<_>>();
    assert_eq!(smallest(counted, |list| list.len() > 2 && list[1..].contains(&512)), [0, 0, 512]);
    let ended = |from: &mut Choices| {
        std::iter::from_fn(|| from.bool().then(|| from.int(0..=1000))).collect::<Vec<_>>()
    };
    assert_eq!(smallest(ended, |list| list.iter().filter(|&&n| n > 600).count() > 1), [601, 601]);
}

#[test]
fn dependent_ranges_and_rejection() {
    let ascending = |from: &mut Choices| {
        let (length, mut least) = (from.size("length", 0..=100), 0);
        let list = from.list(length, |from| {
            least = from.int(least..=10_000);
            least
        });
        if list.contains(&0) { from.reject() } else { list }
    };
    assert_eq!(
        smallest(ascending, |list| list.windows(2).any(|two| two[1] - two[0] > 99)),
        [1, 101]
    );
}

#[test]
fn a_permutation() {
    let draw = |from: &mut Choices| {
        let length = from.size("length", 0..=50);
        from.permutation(length)
    };
    assert_eq!(
        smallest(draw, |order| order.windows(3).any(|w| w[0] > w[1] && w[1] > w[2])),
        [2, 1, 0]
    );
}

#[test]
fn equal_parts_of_a_tree() {
    let has_twins = |term: &Term| matches!(term, Term::Add(a, b) if a == b && format!("{a:?}").contains("Divide"));
    let found = smallest(term, has_twins);
    assert_eq!(
        format!("{found:?}"),
        "Add(Divide(Number(0), Number(0)), Divide(Number(0), Number(0)))"
    );
}

#[test]
fn trees() {
    fn divides_by_a_large_sum(term: &Term) -> bool {
        match term {
            Term::Number(_) => false,
            Term::Divide(_, by) if matches!(&**by, Term::Add(a, _) if matches!(**a, Term::Number(50..))) => {
                true
            }
            Term::Add(a, b) | Term::Divide(a, b) => {
                divides_by_a_large_sum(a) || divides_by_a_large_sum(b)
            }
        }
    }
    let found = smallest(term, divides_by_a_large_sum);
    assert_eq!(format!("{found:?}"), "Divide(Number(0), Add(Number(50), Number(0)))");
}

#[test]
fn a_piece_of_text_across_two_chunks() {
    let bytes = |from: &mut Choices| {
        let length = from.size("length", 0..=2000);
        from.bytes(length)
    };
    let case = smallest(bytes, |bytes| bytes.get(127..129) == Some(b"\r\n"));
    assert_eq!(case, [&[0; 127][..], b"\r\n"].concat());
    let case = smallest(bytes, |bytes| bytes.get(62..66) == Some("😀".as_bytes()));
    assert_eq!(case.len(), 66);
}
