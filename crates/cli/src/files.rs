//! Writes a file whole or not at all, so that a full disk loses nothing.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use tempfile::NamedTempFile;

/// Replaces the file if it exists.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || match fs::metadata(path) {
        // Such as /dev/stdout, which must stay what it is.
        Ok(old) if !old.is_file() => fs::write(path, bytes),
        Ok(old) => {
            let path = fs::canonicalize(path)?;
            let file = beside(&path, bytes)?;
            file.as_file().set_permissions(old.permissions())?;
            Ok(file.persist(path).map(drop)?)
        }
        Err(_) => Ok(beside(path, bytes)?.persist(path).map(drop)?),
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Fails if the file exists.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || io::Result::Ok(beside(path, bytes)?.persist_noclobber(path).map(drop)?);
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = std::path::absolute(path)?.with_file_name("");
    // A plain new file, which the umask governs, where a temporary one would be private.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file)
}
