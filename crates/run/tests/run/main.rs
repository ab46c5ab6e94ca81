//! Real sources, built with real compilers and run once.

mod echo;
mod functions;
#[cfg(target_os = "linux")]
mod guard;
mod judges;
mod requests;
mod sources;
mod support;
