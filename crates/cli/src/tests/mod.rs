//! The judge and the tutors against scripted programs. No real time is read.

mod fake;
mod limits;
mod mutants;
mod naming;
mod search;
mod support;
mod toy;
