//! The engine's cases and shrinker, as a proptest strategy.

use std::fmt::{self, Debug};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use proptest::prelude::any;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::cases::{Cases, Stage};
use crate::domain::{Domain, Drawn};
use crate::random::Random;
use crate::shrink::{Probe, Shrinker};

/// A proptest strategy with the engine's shaped random cases, and its shrinker. It has no sweeps,
/// as proptest draws each case apart from the others.
pub fn strategy<D>(domain: D) -> impl Strategy<Value = D::Case>
where
    D: Domain<Case: Clone + Debug + Send + 'static> + Send + Sync + 'static,
{
    Shaped(Arc::new(domain))
}

const STAGES: [Stage; 8] = {
    use Stage::{EdgeValues, Large, Medium, Small};
    [EdgeValues, EdgeValues, Small, Small, Medium, Medium, Medium, Large]
};

struct Shaped<D>(Arc<D>);

/// proptest asks for one candidate at a time, and the shrinker calls a test. So the shrinker runs on
/// a thread of its own, whose test sends the candidate here and waits for the verdict.
struct Tree<D: Domain> {
    domain: Arc<D>,
    first: Drawn<D::Case>,
    failing: Option<D::Case>,
    candidate: Option<D::Case>,
    shrinker: Option<(Sender<bool>, Receiver<D::Case>)>,
}

impl<D> Strategy for Shaped<D>
where
    D: Domain<Case: Clone + Debug + Send + 'static> + Send + Sync + 'static,
{
    type Tree = Tree<D>;
    type Value = D::Case;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut random = Random(any::<u64>().new_tree(runner)?.current());
        let stages = [random.pick(&STAGES), Stage::Small];
        let first =
            stages.into_iter().find_map(|stage| Cases::new(&*self.0, stage, random.next()).next());
        let first = first.ok_or("every case was rejected or too large")?;
        Ok(Tree {
            domain: Arc::clone(&self.0),
            first,
            failing: None,
            candidate: None,
            shrinker: None,
        })
    }
}

impl<D> ValueTree for Tree<D>
where
    D: Domain<Case: Clone + Debug + Send + 'static> + Send + Sync + 'static,
{
    type Value = D::Case;

    fn current(&self) -> D::Case {
        self.candidate.as_ref().or(self.failing.as_ref()).unwrap_or(&self.first.case).clone()
    }

    /// The current case has failed.
    fn simplify(&mut self) -> bool {
        if self.shrinker.is_some() {
            self.failing = Some(self.current());
            return self.answer(true);
        }
        let ((verdicts, inbox), (outbox, candidates)) = (mpsc::channel(), mpsc::channel());
        let (domain, first) = (Arc::clone(&self.domain), self.first.clone());
        thread::spawn(move || {
            Shrinker::new().shrink(&*domain, first, |case| {
                let verdict = outbox.send(case.clone()).ok().and_then(|()| inbox.recv().ok());
                verdict.map_or(Probe::Stop, |fails: bool| fails.into())
            })
        });
        self.candidate = candidates.recv().ok();
        self.shrinker = Some((verdicts, candidates));
        self.candidate.is_some()
    }

    /// The current case has passed.
    fn complicate(&mut self) -> bool {
        self.answer(false)
    }
}

impl<D: Domain> Tree<D> {
    fn answer(&mut self, fails: bool) -> bool {
        let Some((verdicts, candidates)) = &self.shrinker else { return false };
        self.candidate = verdicts.send(fails).ok().and_then(|()| candidates.recv().ok());
        self.candidate.is_some()
    }
}

impl<D> Debug for Shaped<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("gridjudge_engine::strategy")
    }
}
