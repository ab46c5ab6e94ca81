//! One test program, so that the generic engine is compiled once.

mod engine;
mod formats;
mod lost;
mod reports;
mod sizes;
mod values;
