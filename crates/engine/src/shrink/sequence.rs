//! Shrinks a sequence of calls, for a failure that needs earlier calls.

/// A long sequence is cut in at most so many places for each width, as each test runs all of it.
const MAX_TRIES: usize = 64;
const MAX_CALLS_PER_WIDTH: usize = 20_000;

/// The shortest end of `calls` that fails, among those whose length is a power of two or the whole.
/// Shorter ends are tried first, starting with the last two calls.
///
/// # Errors
///
/// The first error of the test.
pub fn failing_suffix<T, E>(
    calls: &[T],
    mut fails: impl FnMut(&[T]) -> Result<bool, E>,
) -> Result<Option<&[T]>, E> {
    for power in 1..=calls.len().next_power_of_two().ilog2() {
        let suffix = &calls[calls.len().saturating_sub(1 << power)..];
        if fails(suffix)? {
            return Ok(Some(suffix));
        }
    }
    Ok(None)
}

/// Deletes calls from a failing sequence for as long as it still fails. It never tests an empty
/// sequence. In a result of up to 64 calls, no single call can be deleted.
///
/// ```
/// use gridjudge_engine::shrink_sequence;
///
/// let mut calls: Vec<u32> = (0..1000).collect();
/// let fails = |calls: &[u32]| Ok::<_, ()>(calls.contains(&17) && calls.contains(&600));
/// assert_eq!(shrink_sequence(&mut calls, fails), Ok(()));
/// assert_eq!(calls, [17, 600]);
/// ```
///
/// # Errors
///
/// The first error of the test, which is also how a test stops it early. Either way, `calls` is the
/// shortest sequence that has failed.
pub fn shrink_sequence<T: Clone, E>(
    calls: &mut Vec<T>,
    mut fails: impl FnMut(&[T]) -> Result<bool, E>,
) -> Result<(), E> {
    let mut cut = |calls: &mut Vec<T>, start: usize, count: usize| {
        if count >= calls.len() || start + count > calls.len() {
            return Ok(false);
        }
        let rest = [&calls[..start], &calls[start + count..]].concat();
        let still_fails = fails(&rest)?;
        if still_fails {
            *calls = rest;
        }
        Ok(still_fails)
    };
    loop {
        let length = calls.len();
        for count in (0..length.next_power_of_two().ilog2()).rev().map(|power| 1 << power) {
            let tries = (MAX_CALLS_PER_WIDTH / calls.len()).clamp(4, MAX_TRIES);
            for start in starts(calls.len(), count, count, tries) {
                cut(calls, start, count)?;
            }
        }
        if calls.len() == length {
            return Ok(());
        }
    }
}

/// Takes turns between [`shrink_sequence`] and making each call simpler, until neither gains.
///
/// `simplify` shrinks one call in place. It is given a test, which says whether the whole sequence
/// still fails with another call in that place.
///
/// # Errors
///
/// The first error of `fails` or of `simplify`. Either way, `calls` is a sequence that has failed.
pub fn simplify_sequence<T: Clone + PartialEq, E>(
    calls: &mut Vec<T>,
    mut fails: impl FnMut(&[T]) -> Result<bool, E>,
    mut simplify: impl FnMut(&mut T, &mut dyn FnMut(&T) -> Result<bool, E>) -> Result<(), E>,
) -> Result<(), E> {
    loop {
        shrink_sequence(calls, &mut fails)?;
        let before = calls.clone();
        for index in (0..calls.len()).rev() {
            let mut trial = calls.clone();
            simplify(&mut calls[index], &mut |call| {
                trial[index] = call.clone();
                fails(&trial)
            })?;
        }
        if calls.len() == 1 || *calls == before {
            return Ok(());
        }
    }
}

/// Where to cut `count` items from `length`, last place first: every `step`, or further apart if
/// that would be more than about `tries` places. Both ends are always among them.
pub(super) fn starts(
    length: usize,
    count: usize,
    step: usize,
    tries: usize,
) -> impl Iterator<Item = usize> {
    let last = length.saturating_sub(count);
    let step = step.max(last.div_ceil(tries));
    (1..=last).rev().step_by(step).chain([0])
}
