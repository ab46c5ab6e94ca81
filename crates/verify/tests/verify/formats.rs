//! Stored fuzz inputs keep their meaning. If one of these tests fails, mend the code and not the
//! test: a new meaning needs a new tag.

use gridjudge_verify::{
    Cleaner, Diagonal, Problem, Scope, Sudoku, Verifier, WarpRobot, WarpRun, mutate,
};

const FORMAT_2: &[u8] = b"\xffgrid/2\n";

fn case<P: Problem>(problem: P, scope: Scope, data: &[u8]) -> P::Case {
    Verifier::new(problem).scope(scope).decode(data)
}

/// Arbitrary inputs of 0 to 99 bytes after the tag.
fn inputs(tag: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut state = 1_u64;
    let mut byte = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 56) as u8
    };
    (0..count)
        .map(move |number| tag.iter().copied().chain((0..number % 100).map(|_| byte())).collect())
}

/// The FNV-1a hash of the text of all the cases.
fn digest<P: Problem>(problem: P, scope: Scope, inputs: impl Iterator<Item = Vec<u8>>) -> u64 {
    let cases = inputs.map(|data| case(problem, scope, &data));
    let text = cases.flat_map(|case| {
        assert!(scope != Scope::Judge || P::broken_limit(&case).is_none(), "{case}");
        case.to_string().into_bytes()
    });
    text.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

fn digests(tag: &[u8], count: usize, scope: Scope) -> [u64; 4] {
    [
        digest(Cleaner, scope, inputs(tag, count)),
        digest(WarpRobot::STOP, scope, inputs(tag, count)),
        digest(Diagonal, scope, inputs(tag, count)),
        digest(Sudoku, scope, inputs(tag, count)),
    ]
}

/// These figures come from the first release.
#[test]
fn format_1_keeps_its_meaning() {
    let inside = [0x8da40d47a546df32, 0xf711f4c6a29bcfcd, 0x896725e8682e323b, 0x61511c100e908734];
    let beyond = [0x82356807b6146a3f, 0xdce5386bc5163b05, 0xba7dc370e05d0c16, 0x61511c100e908734];
    assert_eq!(digests(b"", 2000, Scope::Judge), inside);
    assert_eq!(digests(b"", 2000, Scope::Beyond), beyond);
}

#[test]
fn format_2_keeps_its_meaning() {
    let inside = [0x8784f9ad84385183, 0x02be64b58930a1fd, 0x2f66acf9b813e558, 0xd04dbff070aee02f];
    let beyond = [0x7a0314286574c2de, 0x19e56fb1f8051fa8, 0x8bb76170302724fb, 0xd04dbff070aee02f];
    assert_eq!(
        [Scope::Judge, Scope::Beyond].map(|scope| digests(FORMAT_2, 600, scope)),
        [inside, beyond]
    );
}

#[test]
fn a_run_keeps_its_start_in_both_formats() {
    let digests = [&b""[..], FORMAT_2].map(|tag| {
        [Scope::Judge, Scope::Beyond].map(|scope| digest(WarpRun::STOP, scope, inputs(tag, 300)))
    });
    assert_eq!(
        digests,
        [[0x8906b4ff99ada1de, 0x953d0996c51dab5e], [0x325bc2b79a096105, 0x4a559563274f277b]]
    );
}

#[test]
fn fuzzing_runs_the_decoded_case() {
    for data in inputs(b"", 50).chain(inputs(FORMAT_2, 50)) {
        let mut seen = Vec::new();
        Verifier::new(Cleaner).fuzz(&data, |case| {
            seen.push(case.clone());
            Cleaner.expected(case)
        });
        assert_eq!(seen, [case(Cleaner, Scope::Judge, &data)]);
    }
}

#[test]
fn in_format_2_one_byte_is_one_cell() {
    // Two rows of three cells, on the plain design.
    let input = |cells: &[u8]| [FORMAT_2, &[0, 1, 0, 2], &[0; 10], cells].concat();
    let (room, board) = (input(&[0, 0, 0, 0, 200]), input(&[0, 129, 134, 0, 139, 134]));
    assert_eq!(case(Cleaner, Scope::Beyond, &room).room(), [[0, 0, 0], [0, 1, 0]]);
    assert_eq!(case(WarpRobot::STOP, Scope::Beyond, &board).board(), [[0, 1, 6], [0, -1, 6]]);
    let matrix = case(Diagonal, Scope::Beyond, &input(&[121, 122, 123, 119, 120, 246]));
    assert_eq!(matrix.matrix(), [[1, 2, 3], [-1, 0, i32::MAX]]);
    let board = case(Sudoku, Scope::Judge, &input(&[198, 0, 206]));
    assert_eq!(board.board()[0][..4], ['1', '.', '9', '.']);
}

#[test]
fn a_few_bytes_repeat_over_a_large_shape() {
    let data = [FORMAT_2, &[13, 43, 13, 43, 0, 128], &[0; 8], &[0, 0, 200]].concat();
    let room = case(Cleaner, Scope::Beyond, &data).room().concat();
    assert_eq!(room, [0, 0, 1].repeat(300 * 300 / 3));
}

#[test]
fn the_mutator_keeps_large_cases_rare_but_regular() {
    let mut areas = Vec::new();
    for (seed, mut data) in (0..).zip(inputs(FORMAT_2, 10_000)) {
        let size = data.len();
        data.resize(128, 0);
        let size = mutate(&mut data, size, 128, seed, |_, size, _| size);
        assert!(data[..size].starts_with(FORMAT_2));
        let matrix = case(Diagonal, Scope::Beyond, &data[..size]);
        areas.push(matrix.matrix().concat().len());
    }
    assert!(areas.iter().sum::<usize>() < 300 * areas.len());
    assert!(areas.iter().any(|&area| area > 65_536));
}
