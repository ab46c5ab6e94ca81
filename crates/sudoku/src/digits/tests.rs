use std::collections::BTreeSet;
use std::format;
use std::vec::Vec;

use super::*;

#[test]
fn every_set_lists_counts_and_contains_the_same_digits() {
    for taken in 0..1 << 11 {
        let digits = Digits::other_than(taken);
        let expected: Vec<u8> = (1..=9).filter(|digit| taken >> digit & 1 == 0).collect();
        assert!((0..=255).filter(|&digit| digits.contains(digit)).eq(expected.clone()));
        assert_eq!(digits.into_iter().size_hint(), expected.iter().size_hint());
        assert_eq!(digits.is_empty(), expected.is_empty());
        assert_eq!(digits.len(), expected.len());
        assert!(digits.iter().rev().eq(expected.iter().rev().copied()));
        assert!(digits.into_iter().eq(expected));
    }
    assert_eq!(format!("{:?}", Digits::other_than(0b1_1111_1100)), "{1, 9}");
}

#[test]
fn sets_combine_as_those_of_the_standard_library_do() {
    let sets = || (0..512).map(|bits| Digits { bits: bits << 1 });
    let model = |digits: Digits| BTreeSet::from_iter(&digits);
    for (a, b) in sets().flat_map(|a| sets().step_by(73).map(move |b| (a, b))) {
        let (x, y) = (&model(a), &model(b));
        let mut assigned = [a; 4];
        assigned[0] |= b;
        assigned[1] &= b;
        assigned[2] ^= b;
        assigned[3] -= b;
        assert_eq!(assigned, [a | b, a & b, a ^ b, a - b]);
        assert_eq!(assigned.map(model), [x | y, x & y, x ^ y, x - y]);
        assert_eq!(model(!a), &(1..=9).collect() - x);
        assert_eq!(
            [a.is_subset(b), a.is_superset(b), a.is_disjoint(b)],
            [x.is_subset(y), x.is_superset(y), x.is_disjoint(y)]
        );
    }
}

#[test]
fn only_digits_enter_and_leave_a_set() {
    let mut digits = Digits::EMPTY;
    for number in 0..=255 {
        assert_eq!([0; 2].map(|_| digits.insert(number)), [(1..=9).contains(&number), false]);
    }
    assert_eq!((digits, Digits::from_iter(0..=255)), (Digits::ALL, Digits::ALL));
    for number in 0..=255 {
        assert_eq!([0; 2].map(|_| digits.remove(number)), [(1..=9).contains(&number), false]);
    }
    assert_eq!(digits, Digits::default());
}
