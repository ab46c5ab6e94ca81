//! Real sources, built with real compilers and run once.

#[cfg(target_os = "linux")]
mod guard;
mod judges;
mod requests;
mod sources;
mod support;
