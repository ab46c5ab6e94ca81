//! What a caller decides about a build.

use std::path::PathBuf;

use crate::signature::Signature;

/// How a source is built and run.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The function that a driver calls. None for a program that reads stdin.
    pub function: Option<Signature>,
    /// The judge whose compilers and libraries to follow.
    pub site: Site,
    /// In bytes. Only a runtime that must be told the size of its heap uses it.
    pub memory_limit: Option<u64>,
    /// Whether its builds and runs are guarded, where [`guard_status`](crate::guard_status) says that they can be.
    pub is_guarded: bool,
    /// More folders in which C and C++ look for headers, such as `testlib.h`.
    pub includes: Vec<PathBuf>,
}

/// A real judge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Site {
    /// leetcode.com
    LeetCode,
    /// acmicpc.net
    Baekjoon,
    /// One of which we know nothing.
    #[default]
    Other,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            function: None,
            site: Site::Other,
            memory_limit: None,
            is_guarded: true,
            includes: Vec::new(),
        }
    }
}
