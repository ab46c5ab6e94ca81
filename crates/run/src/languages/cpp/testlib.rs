//! A generator, validator or checker uses little of `testlib.h`, and compiling it all takes many
//! seconds. GCC can be spared most of that.

use std::fs;

use crate::languages::{Job, Precompiled, command};

/// What `main` cannot reach is dropped before it is optimised.
pub(super) const FLAGS: &str = "-O1 -fwhole-program";

/// The header's text, if the caller has named its folder for a program of one source.
pub(super) fn header(job: &Job<'_>) -> Option<String> {
    let mut folders = job.settings.includes.iter().filter(|_| job.siblings.is_empty());
    folders.find_map(|folder| fs::read_to_string(folder.join("testlib.h")).ok())
}

pub(super) fn precompiled(header: String, tool: &str, flags: &str) -> Precompiled {
    let build = command(tool, &format!("{flags} -c text.hpp -o testlib.h.gch"));
    Precompiled { files: vec![("text.hpp", header)], build }
}
