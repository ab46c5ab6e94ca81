//! The temporary folder that a program runs in. Its streams are files, so no pipe can fill up.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::guard::Guard;
use crate::runner::{Kind, MAX_OUTPUT, Request};
use crate::{os, scratch};

/// What a run may write in files of its own.
pub(super) const MAX_FILES: u64 = 256 << 20;
/// How much of stderr is kept.
const MAX_ERRORS: u64 = 1 << 20;
/// The file that may take a function's stdout.
const PRINTS: &str = "prints";

/// What each of a program's folders starts with.
#[derive(Debug, Default)]
pub(super) struct Setup {
    pub(super) kind: Kind,
    /// The first is the copy of the solution.
    pub(super) files: Vec<(&'static str, String)>,
    /// What it imports from the user's folder.
    pub(super) companions: Vec<(String, String)>,
    pub(super) environment: Vec<(&'static str, OsString)>,
    /// The variable that takes a request's seed.
    pub(super) seed_variable: Option<&'static str>,
    pub(super) is_guarded: bool,
}

#[derive(Debug)]
pub(super) struct Folder {
    /// Of the input, the answers and the errors.
    names: [&'static str; 3],
    input: File,
    pub(super) guard: Guard,
    /// What it holds before a run.
    contents: Vec<OsString>,
    answers: File,
    errors: File,
    prints: Option<File>,
    /// That of the latest request.
    pub(super) max_output: u64,
    root: TempDir,
}

impl Folder {
    pub(super) fn new(setup: &Setup) -> io::Result<Self> {
        let root = scratch::folder()?;
        write_files(root.path(), &setup.companions)?;
        write_files(root.path(), &setup.files)?;
        let names = match setup.kind {
            Kind::Function => ["cases", "answers", "stderr"],
            _ => ["stdin", "stdout", "stderr"],
        };
        let [input, answers, errors] = names.map(|name| File::create_new(root.path().join(name)));
        let entries = fs::read_dir(root.path())?.flatten();
        Ok(Self {
            names,
            input: input?,
            guard: Guard::Run(root.path().to_owned()).when(setup.is_guarded),
            contents: entries.map(|entry| entry.file_name()).collect(),
            answers: answers?,
            errors: errors?,
            prints: None,
            max_output: MAX_OUTPUT,
            root,
        })
    }

    pub(super) fn path(&self) -> &Path {
        self.root.path()
    }

    /// Deletes what a run has added, and returns whether the folder is then as good as new.
    pub(super) fn tidy(&self) -> bool {
        let entries = fs::read_dir(self.path()).into_iter().flatten().flatten();
        let (known, added): (Vec<_>, Vec<_>) =
            entries.partition(|entry| self.contents.contains(&entry.file_name()));
        let remove = |path: PathBuf| fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        known.len() == self.contents.len() && added.iter().all(|entry| remove(entry.path()).is_ok())
    }

    /// `copies` are other names for the input.
    pub(super) fn reset(&mut self, request: Request<'_>, copies: &[PathBuf]) -> io::Result<()> {
        let Request { input, files, .. } = request;
        self.max_output = request.max_output.unwrap_or(MAX_OUTPUT);
        for copy in copies.iter().map(|name| self.path().join(name)) {
            // These are guesses, and some are no possible name.
            let _ = fs::create_dir_all(copy.with_file_name(""));
            if let Ok(mut file) = File::create_new(copy) {
                file.write_all(input)?;
            }
        }
        // A new file is quicker than an emptied one, which ext4 would flush to disk.
        files.iter().for_each(|(name, _)| drop(fs::remove_file(self.path().join(name))));
        write_files(self.path(), files)?;
        self.input.rewind()?;
        self.input.write_all(input)?;
        self.input.set_len(input.len() as u64)?;
        let [_, answers, errors] = self.names;
        for (file, name) in [(&mut self.answers, answers), (&mut self.errors, errors)] {
            if cfg!(windows) {
                // There, a file that is open keeps its name even once it is deleted.
                file.set_len(0)?;
            } else if file.metadata()?.len() > 0 {
                fs::remove_file(self.root.path().join(name))?;
                *file = File::create_new(self.root.path().join(name))?;
            }
        }
        Ok(())
    }

    pub(super) fn command(
        &self,
        words: &[OsString],
        setup: &Setup,
        seed: u64,
    ) -> io::Result<Command> {
        let mut command = self.guard.command(&words[0])?;
        command.envs(setup.seed_variable.map(|name| (name, (seed as u32).to_string())));
        command.args(&words[1..]).envs(scratch::variables(self.path()));
        if setup.kind != Kind::Command {
            set_variables(command.current_dir(self.path()), setup.environment.iter().cloned());
        }
        if os::address_space().is_some() {
            // Otherwise glibc reserves 64 MiB for each thread.
            command.env("MALLOC_ARENA_MAX", "1");
        }
        let [input, answers, errors] = self.names.map(|name| self.path().join(name));
        match setup.kind {
            Kind::Function => command.stdin(Stdio::null()).stdout(Stdio::null()),
            _ => command.stdin(File::open(input)?).stdout(appending(answers)?),
        };
        command.stderr(appending(errors)?);
        Ok(command)
    }

    /// Saves a function's stdout, which is otherwise thrown away.
    pub(super) fn keep_prints(&mut self, command: &mut Command, setup: &Setup) -> io::Result<()> {
        if setup.kind == Kind::Function {
            let path = self.path().join(PRINTS);
            self.prints = Some(File::create_new(&path)?);
            command.stdout(appending(path)?);
        }
        Ok(())
    }

    /// The start of what was kept.
    pub(super) fn prints(&self) -> io::Result<String> {
        let bytes = self.prints.as_ref().map(|file| read(file, 0..MAX_ERRORS)).transpose()?;
        Ok(String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned())
    }

    /// The first by name of the files that a run has put text in.
    pub(super) fn written(&self, input: &[u8]) -> Option<String> {
        let entries = fs::read_dir(self.path()).into_iter().flatten().flatten();
        let written = entries.filter(|entry| {
            let is_new = !self.contents.contains(&entry.file_name());
            let has_text = || {
                let start = File::open(entry.path()).and_then(|file| read(&file, 0..MAX_ERRORS));
                start.is_ok_and(|bytes| !bytes.is_empty() && bytes != input)
            };
            entry.file_type().is_ok_and(|kind| kind.is_file()) && is_new && has_text()
        });
        written.map(|entry| entry.file_name().to_string_lossy().into_owned()).min()
    }

    /// The start of a file in it.
    pub(super) fn file(&self, name: &str) -> Option<String> {
        let bytes = read(&File::open(self.path().join(name)).ok()?, 0..MAX_ERRORS).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    pub(super) fn forget_errors(&self) -> io::Result<()> {
        self.errors.set_len(0)
    }

    /// Keeps stderr and prints from filling the disk, and returns the length of the answers so far.
    pub(super) fn tend(&self) -> io::Result<u64> {
        if self.errors.metadata()?.len() > 8 * MAX_ERRORS {
            self.errors.set_len(0)?;
        }
        if let Some(prints) = &self.prints
            && prints.metadata()?.len() > 8 * MAX_ERRORS
        {
            prints.set_len(MAX_ERRORS)?;
        }
        Ok(self.answers.metadata()?.len())
    }

    /// The room that a run's own files take, counted no further than the limit.
    pub(super) fn added_bytes(&self) -> u64 {
        let (mut folders, mut bytes) = (vec![self.path().to_owned()], 0);
        while let Some(folder) = folders.pop().filter(|_| bytes <= MAX_FILES) {
            let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
            let is_top = folder == self.path();
            for entry in entries.filter(|it| !is_top || !self.contents.contains(&it.file_name())) {
                let Ok(data) = entry.metadata() else { continue };
                // Even an empty file takes room.
                bytes += data.len().max(4096);
                folders.extend(data.is_dir().then(|| entry.path()));
            }
        }
        bytes
    }

    pub(super) fn lines_in(&self, range: Range<u64>) -> io::Result<usize> {
        Ok(memchr::memchr_iter(b'\n', &read(&self.answers, range)?).count())
    }

    /// The answers, and whether there was more than the limit.
    pub(super) fn answers(&self) -> io::Result<(String, bool)> {
        let bytes = read(&self.answers, 0..8 * self.max_output)?;
        Ok((String::from_utf8_lossy(&bytes).into_owned(), bytes.len() as u64 > self.max_output))
    }

    pub(super) fn errors(&self) -> io::Result<String> {
        let length = self.errors.metadata()?.len();
        let bytes = read(&self.errors, length.saturating_sub(MAX_ERRORS)..length)?;
        Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
    }
}

pub(super) fn write_files(
    folder: &Path,
    files: &[(impl AsRef<Path>, impl AsRef<[u8]>)],
) -> io::Result<()> {
    files.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, text)
    })
}

/// An empty value removes its variable.
pub(super) fn set_variables(
    command: &mut Command,
    all: impl Iterator<Item = (&'static str, OsString)>,
) {
    for (name, value) in all {
        match value.is_empty() {
            true => command.env_remove(name),
            false => command.env(name, value),
        };
    }
}

/// MSYS programs cannot write to a handle that may only append.
fn appending(path: PathBuf) -> io::Result<File> {
    File::options().write(true).append(cfg!(unix)).open(path)
}

fn read(mut file: &File, range: Range<u64>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(range.start))?;
    file.take(range.end.saturating_sub(range.start)).read_to_end(&mut bytes)?;
    Ok(bytes)
}
