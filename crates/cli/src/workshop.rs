//! Where sources are read and built, for as long as a command runs.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use gridjudge_run::{Cache, Supervisor};

use crate::read::decode;

const MAX_SOURCE: u64 = 4 << 20;

pub(crate) struct Workshop {
    pub(crate) cache: Cache,
    /// Whether the cache outlives this run.
    pub(crate) is_kept: bool,
    /// Why it does not, though it should.
    pub(crate) cache_error: Option<String>,
    pub(crate) is_guarded: bool,
    /// Last, since its folder holds a temporary cache.
    pub(crate) supervisor: Supervisor,
}

impl Workshop {
    pub(crate) fn open(uses_cache: bool, is_guarded: bool) -> anyhow::Result<Self> {
        let supervisor = Supervisor::start()?;
        let (kept, cache_error) = match uses_cache.then(Cache::open).transpose() {
            Ok(kept) => (kept, None),
            Err(error) => (None, Some(format!("the cache cannot be used: {error}"))),
        };
        let is_kept = kept.is_some();
        let cache = kept.map_or_else(Cache::temporary, Ok)?;
        Ok(Self { cache, is_kept, cache_error, is_guarded, supervisor })
    }
}

/// The text of a source file.
pub(crate) fn source(path: &Path) -> anyhow::Result<String> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let length = File::open(path)
        .and_then(|file| decode::utf8(file).take(MAX_SOURCE + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(length as u64 <= MAX_SOURCE, "{name} is longer than the limit of 4 MiB");
    // NUL means nothing in a source, however wide its characters were saved.
    Ok(String::from_utf8_lossy(&bytes).replace('\0', ""))
}
