//! The reference's answers, kept between runs by its source and the input.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use gridjudge_run::digest;
use serde::{Deserialize, Serialize};

use crate::files;

/// The bytes that may be kept. The first answers are those of the core suite, which comes again.
const MAX_BYTES: usize = 32 << 20;
/// Of those, the bytes that may go to answers which are quickly made again.
const MAX_CHEAP_BYTES: usize = 1 << 20;
const CHEAP: Duration = Duration::from_millis(20);
/// What an entry takes beside its answer.
const ENTRY_BYTES: usize = 100;

/// It is written when it is dropped. Losing it loses nothing but time.
pub(super) struct Memo {
    path: Option<PathBuf>,
    state: Mutex<State>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct Answer {
    /// None if it was stopped, or ran out of stack or memory.
    pub(super) text: Option<String>,
    pub(super) time: Duration,
}

#[derive(Default)]
struct State {
    /// By the digest of the input.
    kept: HashMap<String, Answer>,
    bytes: usize,
    is_changed: bool,
    /// The latest of those that there is no room to keep.
    recent: HashMap<String, Answer>,
    recent_bytes: usize,
}

impl Memo {
    pub(super) fn open(path: Option<PathBuf>) -> Self {
        let stored = path.as_ref().and_then(|path| fs::read(path).ok()).unwrap_or_default();
        let kept = serde_json::from_slice(&stored).unwrap_or_default();
        Self { path, state: Mutex::new(State { kept, bytes: stored.len(), ..State::default() }) }
    }

    pub(super) fn get(&self, input: &str) -> Option<Answer> {
        let (key, state) = (digest(input.as_bytes()), self.state.lock().unwrap());
        state.kept.get(&key).or(state.recent.get(&key)).cloned()
    }

    pub(super) fn insert(&self, input: &str, answer: Answer) {
        let (key, state) = (digest(input.as_bytes()), &mut *self.state.lock().unwrap());
        let bytes = ENTRY_BYTES + answer.text.as_ref().map_or(0, String::len);
        let room = if answer.time < CHEAP { MAX_CHEAP_BYTES } else { MAX_BYTES };
        if state.bytes + bytes <= room || state.kept.contains_key(&key) {
            (state.bytes, state.is_changed) = (state.bytes + bytes, true);
            state.kept.insert(key, answer);
            return;
        }
        if state.recent_bytes > MAX_BYTES {
            (state.recent, state.recent_bytes) = Default::default();
        }
        state.recent_bytes += bytes;
        state.recent.insert(key, answer);
    }

    /// For answers that have proved unsound.
    pub(super) fn clear(&self) {
        *self.state.lock().unwrap() = State { is_changed: true, ..State::default() };
    }
}

impl Drop for Memo {
    fn drop(&mut self) {
        if let (Some(path), Ok(State { kept, is_changed: true, .. })) =
            (&self.path, self.state.get_mut())
        {
            let _ = serde_json::to_vec(kept).map(|bytes| files::replace(path, &bytes));
        }
    }
}
