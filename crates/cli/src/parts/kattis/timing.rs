//! A package that states no time limit gets a multiple of its slowest accepted submission's time.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Context;
use gridjudge_run::{End, Interrupted, Request, Runner, Start, digest};
use serde::{Deserialize, Serialize};

use super::Package;
use crate::files;
use crate::message::note;
use crate::parallel::side_by_side;
use crate::parts::listing;
use crate::parts::part::Part;
use crate::workshop::Workshop;

/// A submission that needs longer for one test is timed no further.
const MAX_TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
struct Timing {
    has_failed: bool,
    slowest: Duration,
}

impl Package {
    /// The time limit for a compiled language, and the accepted submissions, best reference first.
    pub(in crate::parts) fn time_limit(
        &self,
        given: Option<Duration>,
        workshop: &Workshop,
    ) -> anyhow::Result<(Duration, Vec<PathBuf>)> {
        if let Some(limit) = given.or(self.time_limit) {
            return Ok((limit, self.accepted.clone()));
        }
        // One that cannot be built here shows in the table of submissions, and stops no other check.
        let build = |path: &PathBuf| match Part::build("accepted submission", path, None, workshop)
        {
            Err(error) if error.is::<Interrupted>() => Err(error),
            built => Ok(built.ok().map(|part| (path.clone(), part))),
        };
        let mut timed = Vec::new();
        for (path, part) in side_by_side(&self.accepted, build)?.into_iter().flatten() {
            let timing = self.kept_timing(&part, workshop)?;
            // Its language gets its usual allowance on top of the limit.
            let (factor, more) = part.program.handicap().time;
            timed.push((
                timing,
                timing.slowest.mul_f64(self.multiplier).saturating_sub(more) / factor,
                path,
            ));
        }
        let needed = timed.iter().map(|(_, needed, _)| *needed).max();
        let needed = needed.context("the package has no time limit, and no accepted submission that can be built here: give --time-limit")?;
        timed.retain(|(timing, ..)| !timing.has_failed);
        timed.sort_by_key(|(timing, ..)| timing.slowest);
        Ok((
            Duration::from_secs(needed.as_secs() + 1),
            timed.into_iter().map(|(.., path)| path).collect(),
        ))
    }

    fn kept_timing(&self, part: &Part, workshop: &Workshop) -> anyhow::Result<Timing> {
        let saved = |test: &super::Test| {
            (test.bytes, test.input.metadata().and_then(|data| data.modified()).ok())
        };
        let data: Vec<_> = self.tests.iter().map(saved).collect();
        let key = digest(format!("{}{data:?}", part.program.fingerprint()).as_bytes());
        let path = workshop.cache.folder("timings")?.join(key + ".json");
        if let Some(timing) =
            fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok())
        {
            return Ok(timing);
        }
        note(format_args!(
            "timing {} for the time limit, which --time-limit would give at once",
            part.name
        ));
        let timing = Mutex::new(Timing::default());
        side_by_side(&self.tests, |test| {
            if timing.lock().unwrap().slowest < MAX_TIME {
                let input = listing::data(&test.input)?;
                let output = part.run(
                    Request { input: input.as_bytes(), start: Start::Fresh, ..Request::default() },
                    MAX_TIME,
                )?;
                let timing = &mut *timing.lock().unwrap();
                timing.has_failed |= output.end != End::Success;
                timing.slowest = timing.slowest.max(output.used.time);
            }
            Ok(())
        })?;
        let timing = timing.into_inner().unwrap();
        files::replace(&path, &serde_json::to_vec(&timing)?)?;
        Ok(timing)
    }
}
