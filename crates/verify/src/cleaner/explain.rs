use gridjudge_cleaner::Input;

use super::{Cleaner, CleanerCase, mistakes};
use crate::engine::{Explain, Mistake, Phrase, Rule, Walk};

impl Explain<CleanerCase, usize> for Cleaner {
    const MISTAKES: &'static [Mistake] = mistakes::ALL;

    fn walk(self, case: &CleanerCase) -> Walk {
        let (input, mut walk) = (Input::from(case), Walk::default());
        let mut trace = input.trace();
        let mut rule = Some(Rule::Start);
        loop {
            let pose = trace.pose();
            let cell = (pose.row() as isize, pose.column() as isize);
            walk.push(rule.unwrap_or(Rule::C5), cell, pose.heading().number(), trace.cleaned());
            if rule.is_none() {
                return walk;
            }
            rule = trace.next().map(|step| Rule::numbered(step.rule().id()));
        }
    }

    fn predict(self, mistake: &str, case: &CleanerCase) -> Option<usize> {
        let walk = mistakes::run(mistake, case);
        (walk.steps.len() > 1).then(|| walk.count())
    }

    fn contrast(self, mistake: &str, case: &CleanerCase) -> [Walk; 2] {
        [self.walk(case), mistakes::run(mistake, case)]
    }
}

impl Phrase<CleanerCase, usize> for Cleaner {}
