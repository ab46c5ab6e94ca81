//! Shrinks by a domain's own steps.

use crate::domain::Domain;

/// Takes the steps of [`Domain::simpler`] until none fails.
///
/// `first_failure` is given the simpler cases, each with a number. It returns the first that fails,
/// with its number. So it is free to test many at once, and to pass over some.
///
/// # Errors
///
/// The first error of `first_failure`. Either way, `case` is the simplest that has failed.
pub fn descend<D: Domain + ?Sized, E>(
    domain: &D,
    case: &mut D::Case,
    mut first_failure: impl FnMut(
        &mut dyn Iterator<Item = (usize, D::Case)>,
    ) -> Result<Option<(usize, D::Case)>, E>,
) -> Result<(), E> {
    let (mut resume, mut gains) = (0, 0_usize);
    loop {
        let found = {
            let steps = domain.simpler(case).enumerate().skip(resume);
            first_failure(&mut steps.filter_map(|(number, step)| Some((number, step()?))))?
        };
        match found {
            Some((number, simpler)) => {
                // The bolder steps have just been refused. Now and then they get another chance.
                gains += 1;
                resume = if gains.is_multiple_of(16) { 0 } else { number };
                *case = simpler;
            }
            None if resume == 0 => return Ok(()),
            None => resume = 0,
        }
    }
}
