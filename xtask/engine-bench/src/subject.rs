//! A function with planted bugs, and how each tool hunts one of them.

use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe, RefUnwindSafe};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use bolero::generator::ValueGenerator;
use gridjudge_engine::{Choices, Compare, Fault};
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};

/// The three generators describe the same inputs, each in its tool's usual way.
pub trait Subject: 'static {
    type Case: Clone + Debug + Send + Sync + RefUnwindSafe + 'static;
    type Answer: Debug + PartialEq + Send + 'static;
    type Bug: Copy + Debug + Send + Sync + RefUnwindSafe + 'static;

    const NAME: &str;
    /// Each with the size of its smallest failing case, which is worked out beforehand.
    const BUGS: &[(Self::Bug, usize)];

    fn draw(from: &mut Choices) -> Self::Case;
    fn strategy() -> impl Strategy<Value = Self::Case>;
    fn generator() -> impl ValueGenerator<Output = Self::Case> + RefUnwindSafe;
    fn size(case: &Self::Case) -> usize;
    fn reference(case: &Self::Case) -> Self::Answer;
    fn fast(case: &Self::Case, bug: Option<Self::Bug>) -> Self::Answer;
}

/// A subject, with its types hidden.
pub struct Function {
    pub name: &'static str,
    pub bugs: Vec<(String, usize)>,
    /// Takes the tool, the number of the bug if there is one, and the seed.
    pub hunt: fn(Tool, Option<usize>, u64) -> Option<Catch>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Engine,
    Proptest,
    Bolero,
}

pub struct Catch {
    /// With the sizes of the calls before it, if the tool names any.
    pub size: usize,
    /// Whether the tool's default settings would have got this far.
    pub is_by_default: bool,
}

/// How long the peers search, which is longer than they do by default.
pub const PEER_TIME: Duration = Duration::from_secs(2);
const BOLERO_DEFAULT_TIME: Duration = Duration::from_secs(1);

impl Function {
    pub fn of<S: Subject>() -> Self {
        let bugs = S::BUGS.iter().map(|(bug, size)| (format!("{bug:?}"), *size)).collect();
        let hunt = |tool, bug: Option<usize>, seed| {
            let bug = bug.map(|number| S::BUGS[number].0);
            match tool {
                Tool::Engine => engine::<S>(bug, seed),
                Tool::Proptest => proptest::<S>(bug, seed),
                Tool::Bolero => bolero::<S>(bug),
            }
        };
        Self { name: S::NAME, bugs, hunt }
    }
}

fn engine<S: Subject>(bug: Option<S::Bug>, seed: u64) -> Option<Catch> {
    let compare = Compare::new(S::draw, S::reference).seed(seed).without_saving();
    let failure = compare.check(move |case| S::fast(case, bug)).err()?;
    assert!(!matches!(failure.fault(), Fault::Oracle(_)), "{failure}");
    let size = failure.earlier_cases().chain([failure.case()]).map(S::size).sum();
    Some(Catch { size, is_by_default: true })
}

/// Runs the default number of cases again and again, until the time is up.
fn proptest<S: Subject>(bug: Option<S::Bug>, seed: u64) -> Option<Catch> {
    let started = Instant::now();
    (0..).take_while(|_| started.elapsed() < PEER_TIME).find_map(|round| {
        let rng_seed = RngSeed::Fixed(seed << 32 | round);
        let config = Config { failure_persistence: None, rng_seed, ..Config::default() };
        let test =
            |case| if fails::<S>(&case, bug) { Err(TestCaseError::fail("")) } else { Ok(()) };
        match TestRunner::new(config).run(&S::strategy(), test).err()? {
            TestError::Fail(_, case) => {
                Some(Catch { size: S::size(&case), is_by_default: round == 0 })
            }
            TestError::Abort(reason) => panic!("{reason}"),
        }
    })
}

/// bolero takes no seed for a whole run. It prints its result, so the smallest that failed is noted.
fn bolero<S: Subject>(bug: Option<S::Bug>) -> Option<Catch> {
    let (started, catch) = (Instant::now(), Mutex::new(None));
    let test = |case: &S::Case| {
        let is_wrong = fails::<S>(case, bug);
        if is_wrong {
            let first =
                Catch { size: usize::MAX, is_by_default: started.elapsed() < BOLERO_DEFAULT_TIME };
            let mut catch = catch.lock().unwrap();
            let catch = catch.get_or_insert(first);
            catch.size = catch.size.min(S::size(case));
        }
        !is_wrong
    };
    let run = || {
        bolero::check!().with_generator(S::generator()).with_test_time(PEER_TIME).for_each(test);
    };
    let has_passed = panic::catch_unwind(AssertUnwindSafe(run)).is_ok();
    let catch = catch.into_inner().unwrap();
    assert_eq!(has_passed, catch.is_none(), "bolero failed for a reason of its own");
    catch
}

fn fails<S: Subject>(case: &S::Case, bug: Option<S::Bug>) -> bool {
    gridjudge_engine::catch(|| S::fast(case, bug)).ok() != Some(S::reference(case))
}
