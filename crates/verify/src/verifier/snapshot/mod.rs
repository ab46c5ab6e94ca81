//! The algorithm as it was before its first call.
//!
//! A closure's state may be in its captures, a thread-local or a static, and none of them can be
//! copied or put back. But a process can be copied. The copy is made before the first call and
//! sleeps until there is a failure; each question then goes to a new copy of it.
//!
//! The copy has no other thread and no open file, so an algorithm that needs those gives no reply.
//! The same holds where there is no `fork`. The failure is then reported as unconfirmed.

#[cfg(all(unix, not(miri)))]
mod fork;

use std::marker::PhantomData;

use crate::Problem;
use crate::answer::FromDebug;
use crate::engine::{Reply, attempt};

pub(super) struct Snapshot<P>(Option<fork::Server>, PhantomData<P>);

/// No case's text has it.
const BETWEEN_CASES: &str = ";";

impl<P: Problem> Snapshot<P> {
    pub(super) fn take(mut ask: impl FnMut(&P::Case) -> Reply<P::Answer>) -> Self {
        // The first attempt sets the panic hook, which another thread must not be in the middle of.
        attempt(|| ());
        let server = fork::Server::start(|request, still_alive| {
            let cases = request.split(BETWEEN_CASES).filter_map(P::parse);
            match cases.inspect(|_| still_alive()).fold(Reply::Skipped, |_, case| ask(&case)) {
                Reply::Answer(answer) => format!("={answer:?}"),
                Reply::Failed(reason) => format!("!{reason}"),
                Reply::Skipped => String::new(),
            }
        });
        Self(server, PhantomData)
    }

    /// Makes these calls on a new copy. `None` if it could not finish them.
    pub(super) fn last_reply(&mut self, cases: &[P::Case]) -> Option<Reply<P::Answer>> {
        let request = Vec::from_iter(cases.iter().map(P::Case::to_string)).join(BETWEEN_CASES);
        match self.0.as_mut()?.ask(&request)?.split_at_checked(1)? {
            ("=", answer) => P::Answer::from_debug(answer).map(Reply::Answer),
            (_, reason) => Some(Reply::Failed(reason.to_owned())),
        }
    }
}

#[cfg(not(all(unix, not(miri))))]
mod fork {
    pub(super) enum Server {}

    impl Server {
        pub(super) fn start(_: impl FnMut(&str, fn()) -> String) -> Option<Self> {
            None
        }

        pub(super) fn ask(&mut self, _: &str) -> Option<String> {
            match *self {}
        }
    }
}
