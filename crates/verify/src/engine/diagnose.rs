use super::{Reply, Rule, cases};
use crate::{Problem, Scope};

/// The rule text with one thing changed, in a way that people really change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Its [`name`](Self::name), and after a slash, which form of it this is.
    pub id: &'static str,
    /// The rule that it breaks.
    pub rule: Rule,
    /// What the solution does, and what to look for in its code.
    pub advice: &'static str,
}

impl Mistake {
    /// The public name, which the forms of one mistake share.
    pub fn name(&self) -> &'static str {
        self.id.split_once('/').map_or(self.id, |(name, _)| name)
    }
}

/// How far the stream of cases is searched for witnesses, and how large they may be.
const POOL: usize = 3000;
const MAX_CELLS: usize = 100;

/// Names the one known mistake that explains a failure and the replies to a set of test cases.
///
/// That set holds about `witnesses` cases on which the mistake is wrong, as many on which it is
/// right, and some that tell it from each other mistake. `ask` replies to a prefix of the cases
/// that it is given; to none, once time has run out.
pub fn diagnose<P: Problem>(
    problem: P,
    (case, reply): (&P::Case, &Reply<P::Answer>),
    witnesses: usize,
    mut ask: impl FnMut(&[P::Case]) -> Vec<Reply<P::Answer>>,
) -> Option<&'static Mistake> {
    let mut named = None;
    for mistake in P::MISTAKES {
        if problem.predict(mistake.id, case).is_some_and(|answer| reply.contradicts(&answer)) {
            continue;
        }
        if behaves_as(problem, mistake.id, witnesses, &mut ask)? && named.replace(mistake).is_some()
        {
            return None;
        }
    }
    named
}

/// `None` if time ran out.
fn behaves_as<P: Problem>(
    problem: P,
    mistake: &str,
    witnesses: usize,
    ask: &mut impl FnMut(&[P::Case]) -> Vec<Reply<P::Answer>>,
) -> Option<bool> {
    let mut pending = distinguishing_cases(problem, mistake, witnesses).peekable();
    let (mut wrong, mut undefined, mut failed) = (0, 0, 0);
    // Most suspects are cleared by the first few cases.
    let mut batch = 6;
    while pending.peek().is_some() {
        let (cases, predictions): (Vec<_>, Vec<_>) = pending.by_ref().take(batch).unzip();
        let mut replies = Vec::new();
        while replies.len() < cases.len() {
            replies.extend(Some(ask(&cases[replies.len()..])).filter(|more| !more.is_empty())?);
        }
        for ((case, prediction), reply) in cases.iter().zip(predictions).zip(replies) {
            let is_wrong = usize::from(reply.contradicts(&problem.quick_answer(case)));
            match prediction {
                Some(answer) if reply.contradicts(&answer) => return Some(false),
                Some(_) => wrong += is_wrong,
                None => (undefined, failed) = (undefined + 1, failed + is_wrong),
            }
        }
        batch *= 8;
    }
    // A mistake that only ever "fails somehow" must be seen to fail where it should.
    Some(wrong >= 3 || (undefined >= 8 && failed == undefined))
}

/// Cases with the mistake's predictions.
fn distinguishing_cases<P: Problem>(
    problem: P,
    mistake: &str,
    witnesses: usize,
) -> impl Iterator<Item = (P::Case, Option<P::Answer>)> {
    let mut rivals: Vec<_> =
        P::MISTAKES.iter().map(|rival| rival.id).filter(|&id| id != mistake).collect();
    let mut pool = cases::<P>(0, Scope::Judge).take(POOL).map(|(_, case)| case);
    let (mut right, mut wrong, mut undefined) = (0, 0, 0);
    std::iter::from_fn(move || {
        while right < witnesses || wrong < witnesses || !rivals.is_empty() {
            let case = pool.find(|case| P::cells(case) <= MAX_CELLS)?;
            let prediction = problem.predict(mistake, &case);
            let rivals_before = rivals.len();
            // Cases that fail somehow may hang, and are needed only while nothing else shows it.
            let (seen, limit) = match &prediction {
                None => (&mut undefined, if wrong == 0 { witnesses.min(24) } else { 0 }),
                Some(answer) => {
                    rivals.retain(|id| {
                        problem.predict(id, &case).is_none_or(|rival| rival == *answer)
                    });
                    (
                        if *answer == problem.quick_answer(&case) {
                            &mut right
                        } else {
                            &mut wrong
                        },
                        witnesses,
                    )
                }
            };
            if *seen < limit || rivals.len() < rivals_before {
                *seen += 1;
                return Some((case, prediction));
            }
        }
        None
    })
}
