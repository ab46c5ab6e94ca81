//! `sandbox-exec`. Apple has deprecated it, so it is trusted only after a test on this machine.

use std::ffi::{OsStr, OsString};
use std::process::{Child, Command, Stdio};
use std::{fs, io};

use super::Guard;
use crate::scratch;

/// The last rule that matches decides.
const PROFILE: &str = r#"(version 1) (allow default) (deny network*) (deny file-link)
(deny signal) (allow signal (target same-sandbox))
(deny file-write*) (allow file-write-data (literal "/dev/null") (subpath "/dev/fd"))
"#;
const NO_LINKS: &str = "(deny file-write-create (vnode-type SYMLINK FIFO))";

pub(super) fn status() -> Result<(), String> {
    let test = || {
        let (inside, outside) = (scratch::folder()?, scratch::folder()?);
        let mut shell = command(&Guard::Run(inside.path().to_owned()), OsStr::new("/bin/sh"))?;
        let files = [&inside, &outside].map(|folder| folder.path().join("test"));
        shell.args(["-c", r#"echo > "$0"; echo > "$1""#]).args(&files);
        shell.stdin(Stdio::null()).stderr(Stdio::null());
        // As a group, so that no other thread takes it for a stray.
        let mut shell = crate::process::Fresh::start(shell, &Guard::Off)?;
        let _ = crate::process::watch(&mut shell, |_| Ok(None::<()>))?;
        anyhow::Ok(files.map(|file| file.exists()) == [true, false])
    };
    match test() {
        Ok(true) => Ok(()),
        Ok(false) => Err("sandbox-exec failed its test".to_owned()),
        Err(error) => Err(format!("sandbox-exec cannot be run: {error}")),
    }
}

pub(super) fn command(guard: &Guard, program: &OsStr) -> io::Result<Command> {
    let (mut command, mut profile) = (Command::new("/usr/bin/sandbox-exec"), PROFILE.to_owned());
    for (index, folder) in guard.folders().iter().enumerate() {
        // A parameter needs no quoting. Rules see a path only after its links are followed.
        let mut parameter = OsString::from(format!("FOLDER{index}="));
        parameter.push(fs::canonicalize(folder)?);
        command.arg("-D").arg(parameter);
        profile += &format!("(allow file-write* (subpath (param \"FOLDER{index}\")))\n");
    }
    profile += match guard {
        Guard::Run(_) => NO_LINKS,
        // Apple's compilers keep a cache there, whatever `TMPDIR` says.
        _ => r#"(allow file-write* (regex "^/private/var/folders/.*/(xcrun_db|C/))"))"#,
    };
    command.args(["-p", &profile]).arg(program);
    Ok(command)
}

pub(super) fn spawn(_: &Guard, command: &mut Command) -> io::Result<Child> {
    command.spawn()
}
