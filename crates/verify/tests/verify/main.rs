//! One test program, so that the generic engine is compiled once.

mod engine;
mod formats;
mod lost;
mod reports;
mod shortcuts;
mod sizes;
mod state;
mod values;

use gridjudge_verify::Minimality;

/// A proof needs a fresh state, which `check` can have only on Unix.
const PROVEN: Minimality = if cfg!(unix) { Minimality::Proven } else { Minimality::Local };
