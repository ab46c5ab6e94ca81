//! The temporary folder that a program runs in. Its streams are files, so no pipe can fill up.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::warm::Server;
use super::{Kind, MOST_OUTPUT, Program};
use crate::run::cache;

/// How much of stderr is kept.
const MOST_ERRORS: u64 = 1 << 20;

#[derive(Debug)]
pub(super) struct Folder {
    /// It comes first, so that it ends before its folder is deleted.
    pub(super) server: Option<Server>,
    names: [&'static str; 3],
    input: File,
    answers: File,
    errors: File,
    root: TempDir,
}

impl Folder {
    pub(super) fn new(program: &Program) -> io::Result<Self> {
        let root = cache::temporary_folder()?;
        write_files(root.path(), &program.files)?;
        let is_function = program.kind == Kind::Function;
        let names = if is_function {
            ["cases", "answers", "stderr"]
        } else {
            ["stdin", "stdout", "stderr"]
        };
        let [input, answers, errors] = names.map(|name| File::create_new(root.path().join(name)));
        for name in &program.input_names {
            let link = root.path().join(name);
            // These are guesses, and some repeat.
            let _ = fs::create_dir_all(link.with_file_name(""));
            let _ = fs::hard_link(root.path().join(names[0]), link);
        }
        Ok(Self { server: None, names, input: input?, answers: answers?, errors: errors?, root })
    }

    pub(super) fn path(&self) -> &Path {
        self.root.path()
    }

    pub(super) fn is_intact(&self) -> bool {
        self.names.iter().all(|name| self.path().join(name).exists())
    }

    pub(super) fn reset(&mut self, input: &[u8]) -> io::Result<()> {
        self.input.rewind()?;
        self.input.write_all(input)?;
        self.input.set_len(input.len() as u64)?;
        // A new file is quicker than an emptied one, which ext4 would flush to disk.
        for (file, name) in [(&mut self.answers, self.names[1]), (&mut self.errors, self.names[2])]
        {
            if file.metadata()?.len() > 0 {
                fs::remove_file(self.root.path().join(name))?;
                *file = File::create_new(self.root.path().join(name))?;
            }
        }
        Ok(())
    }

    pub(super) fn command(&self, words: &[OsString], kind: Kind) -> io::Result<Command> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).env("TMPDIR", self.path());
        if kind != Kind::Command {
            let settings = [
                ("PYTHONHASHSEED", "0"),
                ("PYTHONUTF8", "1"),
                ("RUST_BACKTRACE", "0"),
                ("FORCE_COLOR", "0"),
            ];
            command.current_dir(self.path()).envs(settings);
        }
        let [input, answers, errors] = self.names.map(|name| self.path().join(name));
        let appending = |path| File::options().append(true).open(path);
        match kind {
            Kind::Function => command.stdin(Stdio::null()).stdout(Stdio::null()),
            _ => command.stdin(File::open(input)?).stdout(appending(answers)?),
        };
        command.stderr(appending(errors)?);
        Ok(command)
    }

    /// Keeps stderr from filling the disk, and returns the length of the answers so far.
    pub(super) fn tend(&self) -> io::Result<u64> {
        if self.errors.metadata()?.len() > 8 * MOST_ERRORS {
            self.errors.set_len(0)?;
        }
        Ok(self.answers.metadata()?.len())
    }

    pub(super) fn lines_in(&self, range: Range<u64>) -> io::Result<usize> {
        Ok(memchr::memchr_iter(b'\n', &read(&self.answers, range)?).count())
    }

    /// The answers, and whether there was more than the limit.
    pub(super) fn answers(&self) -> io::Result<(String, bool)> {
        let bytes = read(&self.answers, 0..8 * MOST_OUTPUT)?;
        Ok((String::from_utf8_lossy(&bytes).into_owned(), bytes.len() as u64 > MOST_OUTPUT))
    }

    pub(super) fn errors(&self) -> io::Result<String> {
        let length = self.errors.metadata()?.len();
        let bytes = read(&self.errors, length.saturating_sub(MOST_ERRORS)..length)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

pub(super) fn write_files(folder: &Path, files: &[(&str, String)]) -> io::Result<()> {
    files.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, text)
    })
}

fn read(mut file: &File, range: Range<u64>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(range.start))?;
    file.take(range.end.saturating_sub(range.start)).read_to_end(&mut bytes)?;
    Ok(bytes)
}
