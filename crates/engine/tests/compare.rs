//! What `Compare` does about panics, hangs, oracles, state and earlier failures.

use std::cell::Cell;
use std::collections::HashMap;
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering};
use std::time::Duration;
use std::{env, fs, thread};

use gridjudge_engine::{Choices, Compare, Domain, Fault, Needs, Oracle, OracleError, Step};

type List = Vec<i64>;

const BRIEF: Duration = Duration::from_millis(100);

fn values(from: &mut Choices) -> List {
    let length = from.size("length", 0..=300);
    from.list(length, |from| from.int(-1000..=1000))
}

fn sum(list: &List) -> i64 {
    list.iter().sum()
}

/// The budget is only an upper bound, which no busy machine should reach.
fn sums() -> Compare<'static, List, i64> {
    Compare::new(values, sum).without_saving().budget(Duration::from_secs(200))
}

#[test]
fn a_pass_says_what_it_covered() {
    let coverage = sums().budget(10 * BRIEF).check(|list| list.iter().rev().sum()).unwrap();
    assert_eq!(coverage.sizes("length").next(), Some(0));
    assert_eq!(coverage.sizes("length").next_back(), Some(300));
    assert!(
        coverage.to_string().contains("length in 0..=300: every size from 0 to "),
        "{coverage}"
    );
    assert!(!coverage.is_exhaustive());
}

#[test]
fn a_small_domain_is_exhausted() {
    let compare = Compare::new(|from| (from.bool(), from.int(0..=2)), |_| ()).without_saving();
    assert!(compare.check(|_| ()).unwrap().is_exhaustive());
}

#[test]
#[should_panic = "nothing was checked"]
fn a_domain_with_no_case_does_not_pass() {
    let _ = Compare::new(|from| -> u8 { from.reject() }, |_| ()).check(|_| ());
}

#[test]
fn equal_nans_pass_and_other_answers_do_not() {
    let compare =
        Compare::new(Choices::any_float, |x| vec![x.sqrt()]).without_saving().budget(BRIEF);
    compare.check(|x| vec![x.sqrt()]).unwrap();
    assert!(*compare.check(|x| vec![x.abs().sqrt()]).unwrap_err().case() < 0.0);
}

#[test]
fn a_tolerance_replaces_equality() {
    let compare = sums().accepting(|_, expected, actual| (expected - actual).abs() <= 5);
    assert_eq!(compare.check(|_| 0).unwrap_err().case(), &[6]);
}

#[test]
fn a_panic_is_a_failure_with_its_place() {
    let failure = sums()
        .check(|list| if list.len() > 40 { list[list.len()] } else { sum(list) })
        .unwrap_err();
    assert_eq!(failure.case(), &[0; 41]);
    let Fault::Panic(panic) = failure.fault() else { panic!("{failure}") };
    assert!(
        panic.message.contains("out of bounds")
            && panic.location.as_ref().unwrap().contains("compare.rs")
    );
}

#[test]
fn a_wrong_answer_does_not_shrink_into_a_panic() {
    let solution = |list: &List| if list.len() < 3 { panic!("short") } else { sum(list) + 1 };
    let failure = sums().replay("9,5x9").check(solution).unwrap_err();
    assert_eq!(
        (failure.case(), failure.fault()),
        (&vec![0; 3], &Fault::Wrong { expected: 0, actual: 1 })
    );
}

#[test]
fn a_hang_is_a_failure_and_is_shrunk() {
    let solution = |list: &List| {
        while list.iter().any(|&value| value > 500) {
            thread::park();
        }
        sum(list)
    };
    let failure = sums().time_limit(2 * BRIEF).check(solution).unwrap_err();
    assert!(matches!(failure.fault(), Fault::Hang(_)), "{failure}");
    assert_eq!(failure.case().len(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn an_endless_loop_is_a_hang() {
    use std::sync::atomic::AtomicBool;

    static IS_OVER: AtomicBool = AtomicBool::new(false);
    let endless = |&flag: &bool| {
        while flag && !IS_OVER.load(Ordering::Relaxed) {
            std::hint::spin_loop();
        }
    };
    let compare = Compare::new(Choices::bool, |_| ()).without_saving().time_limit(BRIEF);
    let failure = compare.check(endless).unwrap_err();
    IS_OVER.store(true, Ordering::Relaxed);
    assert!(matches!(failure.fault(), Fault::Hang(_)) && *failure.case(), "{failure}");
}

#[test]
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn time_off_the_processor_spends_little_of_the_budget() {
    let compare = Compare::new(|from| from.int(0..=1 << 40), |_| thread::sleep(BRIEF / 2));
    let coverage = compare.without_saving().budget(BRIEF).check(|_| ()).unwrap();
    // The budget is the wall time of two calls, and the cap that of forty.
    assert!((8..100).contains(&coverage.cases()), "{coverage}");
}

#[test]
fn an_oracle_that_fails_blames_nobody() {
    struct Picky;
    impl Oracle<List> for Picky {
        type Answer = i64;
        fn answer(&self, list: &List) -> Result<i64, OracleError> {
            if list.len() < 5 { Ok(sum(list)) } else { Err("too long".into()) }
        }
    }
    let failure = Compare::with(values, Picky).without_saving().check(sum).unwrap_err();
    assert_eq!((failure.case().len(), failure.fault()), (5, &Fault::Oracle("too long".into())));

    let failure =
        Compare::new(values, |list| list[0]).without_saving().check(|list| list[0]).unwrap_err();
    assert!(failure.to_string().starts_with("The oracle failed"), "{failure}");

    let stuck = Compare::new(Choices::bool, |_| thread::sleep(Duration::MAX)).without_saving();
    let failure = stuck.time_limit(BRIEF / 10).check(|_| ()).unwrap_err();
    assert!(matches!(failure.fault(), Fault::Oracle(_)), "{failure}");
}

#[test]
fn a_static_cache_of_the_last_call_gives_two_calls() {
    static LAST: Mutex<Option<((usize, i64), i64)>> = Mutex::new(None);
    let cached = |list: &List| {
        let mut last = LAST.lock().unwrap();
        let key = (list.len(), list.first().copied().unwrap_or(0));
        let hit = last.filter(|last| last.0 == key && list.len() > 20);
        last.insert(hit.unwrap_or((key, sum(list)))).1
    };
    let failure = sums().check(cached).unwrap_err();
    assert_eq!(failure.needs(), Needs::EarlierCalls, "{failure}");
    assert_eq!(failure.earlier_cases().collect::<Vec<_>>(), [&[0; 21]]);
    assert_eq!(failure.case(), &[[0; 20].as_slice(), &[1]].concat());
}

#[test]
fn a_counter_of_calls_gives_so_many_calls_and_is_replayed() {
    thread_local!(static CALLS: Cell<u8> = const { Cell::new(0) });
    let counted = |list: &List| {
        CALLS.set(CALLS.get().wrapping_add(1));
        sum(list) + i64::from(CALLS.get() == 0)
    };
    let failure = sums().check(counted).unwrap_err();
    assert_eq!(failure.replay_line(), Some("256:0"), "{failure}");
    assert!(failure.to_string().contains("after:    [] (255 times)"), "{failure}");
    let again = sums().budget(Duration::ZERO).replay("256:0").check(counted).unwrap_err();
    assert_eq!(again.earlier_cases().len(), 255);
}

#[test]
#[ignore = "slow"]
fn a_mark_that_is_stale_after_65536_calls() {
    let distinct = |list: &List| list.iter().collect::<std::collections::HashSet<_>>().len();
    let make = || {
        let (mut marks, mut epoch) = (HashMap::new(), 0_u16);
        move |list: &List| {
            epoch = epoch.wrapping_add(1);
            list.iter().filter(|&&value| marks.insert(value, epoch) != Some(epoch)).count()
        }
    };
    let compare = Compare::new(values, distinct).without_saving().budget(Duration::from_secs(60));
    assert_eq!(compare.check_stateful(make).unwrap_err().earlier_cases().len(), 65_536);
}

#[test]
fn state_that_cannot_be_reset_is_not_said_to_be_the_case_alone() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let worn = |list: &List| sum(list) + i64::from(CALLS.fetch_add(1, Ordering::Relaxed) > 100);
    assert_eq!(sums().check(worn).unwrap_err().needs(), Needs::Unknown);

    static WRAPPING: AtomicU8 = AtomicU8::new(1);
    let wrapping =
        |list: &List| sum(list) + i64::from(WRAPPING.fetch_add(1, Ordering::Relaxed) == 0);
    let failure = sums().budget(Duration::from_secs(10)).check(wrapping).unwrap_err();
    assert!(matches!(failure.needs(), Needs::EarlierCalls | Needs::Unknown), "{failure}");
}

#[test]
fn a_failure_by_chance_is_shrunk() {
    // Real chance could let the first long list pass, which would look like state.
    static LONG_LISTS: AtomicUsize = AtomicUsize::new(0);
    let is_unlucky = || LONG_LISTS.fetch_add(1, Ordering::Relaxed) % 3 < 2;
    let fickle = move |list: &List| sum(list) + i64::from(list.len() > 9 && is_unlucky());
    let failure = sums().check(fickle).unwrap_err();
    assert_eq!(failure.needs(), Needs::Chance, "{failure}");
    assert_eq!((failure.case().len(), failure.earlier_cases().len()), (10, 0), "{failure}");
}

#[test]
fn a_failure_is_saved_and_tried_first() {
    let folder = env::temp_dir().join(format!("gridjudge-engine-test-{}", std::process::id()));
    let solution = |list: &List| sum(list) + i64::from(list.len() == 77);
    let check = |compare: Compare<'_, List, i64>| compare.budget(Duration::ZERO).check(solution);
    let first = sums().save_in(&folder).check(solution).unwrap_err();
    assert!(first.to_string().ends_with("GRIDJUDGE_REPLAY=77,0x77"), "{first}");
    assert!(check(sums()).is_ok());
    let second = check(sums().save_in(&folder)).unwrap_err();
    assert!(second.to_string().contains("Found after 0 cases"), "{second}");
    fs::remove_dir_all(folder).unwrap();
}

#[test]
#[should_panic = "`3,x` is not a replay line"]
fn a_broken_replay_line_is_refused() {
    let _ = sums().replay("3,x").check(sum);
}

#[test]
fn a_domain_has_its_own_examples_and_steps() {
    struct Words;
    impl Domain for Words {
        type Case = String;
        fn draw(&self, from: &mut Choices) -> String {
            from.text(2, "ab")
        }
        fn examples(&self) -> Box<dyn Iterator<Item = String>> {
            Box::new(["a quiz".to_owned()].into_iter())
        }
        fn simpler<'a>(
            &'a self,
            word: &'a String,
        ) -> Box<dyn Iterator<Item = Step<'a, String>> + 'a> {
            Box::new((0..word.len()).map(move |at| {
                Box::new(move || Some([&word[..at], &word[at + 1..]].concat())) as _
            }))
        }
    }
    let failure =
        Compare::with(Words, |_: &String| false).check(|word| word.contains('q')).unwrap_err();
    assert_eq!((failure.case().as_str(), failure.replay_line()), ("q", None));
}

#[test]
fn a_fuzzer_gets_a_shrunk_failure() {
    let solution = |list: &List| sum(list) + i64::from(list.len() > 2);
    sums().fuzz(&[2, 9, 9], solution);
    let report = gridjudge_engine::catch(|| sums().fuzz(&[50, 9, 9], solution)).unwrap_err();
    assert!(report.message.contains("case:     [0, 0, 0]\n"), "{report}");
}

#[test]
#[cfg(feature = "proptest")]
fn proptest_finds_and_shrinks() {
    use proptest::test_runner::{TestCaseError, TestError, TestRunner};

    let result = TestRunner::deterministic().run(&gridjudge_engine::strategy(values), |list| {
        if list.len() > 32 && list.contains(&1000) {
            Err(TestCaseError::fail("bug"))
        } else {
            Ok(())
        }
    });
    let Err(TestError::Fail(_, list)) = result else { panic!("{result:?}") };
    assert_eq!((list.len(), sum(&list)), (33, 1000));
}

/// It runs itself again, with a replay line and a solution that aborts on it.
#[test]
#[cfg(unix)]
fn an_abort_prints_the_case_that_the_environment_replays() {
    if env::var_os("GRIDJUDGE_REPLAY").is_some_and(|line| line == "2,123,-456") {
        let _ = sums().check(|_| std::process::abort());
    }
    let folder = env::temp_dir().join(format!("gridjudge-engine-abort-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg("an_abort_prints").env("GRIDJUDGE_REPLAY", "2,123,-456").env("TMPDIR", &folder);
    let stderr = command.current_dir(&folder).output().unwrap().stderr;
    fs::remove_dir_all(folder).unwrap();
    let stderr = String::from_utf8_lossy(&stderr);
    assert!(stderr.contains("[123, -456]\nThe solution was running."), "{stderr}");
}
