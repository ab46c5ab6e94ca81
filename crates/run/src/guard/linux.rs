//! Landlock, and a filter of system calls for what Landlock does not see.
//!
//! Both bind one thread and what it starts. So a short-lived thread binds itself and then spawns,
//! which needs no code between `fork` and `exec`, and keeps `posix_spawn`'s speed.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::process::{Child, Command};
use std::sync::LazyLock;
use std::{io, thread};

use landlock::{
    ABI, Access, AccessFs, AccessNet, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetStatus, Scope, make_bitflags,
};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::Guard;

/// The first that can keep signals in. An older kernel enforces the part that it knows.
const WANTED: ABI = ABI::V6;

/// A file's owner and attributes are outside Landlock, as are some kinds of socket.
/// `io_uring` could do all of these without a system call.
const REFUSED: &[libc::c_long] = &[
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // Landlock sees this only from Linux 6.2.
    libc::SYS_truncate,
    // `setxattrat`, `removexattrat` and `file_setattr`, which `libc` does not name.
    463,
    466,
    469,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
];
/// These set a file's mode or times. Libraries do that whenever they copy a file, and a filter cannot
/// see whose file it is. So they succeed, and do nothing.
const IGNORED: &[libc::c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_utimensat,
    // `fchmodat2`
    452,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];
/// These change a file that is open only for reading.
const REFUSED_IOCTLS: &[u64] = &[
    0x4008_6602, // FS_IOC_SETFLAGS
    0x401c_5820, // FS_IOC_FSSETXATTR
    0x4008_7602, // FS_IOC_SETVERSION
    0x4008_6604, // EXT4_IOC_SETVERSION
    0x4080_6685, // FS_IOC_ENABLE_VERITY
    0x800c_6613, // FS_IOC_SET_ENCRYPTION_POLICY
];
/// The calls that open a file, each with the place of its flags.
const OPENING: &[(libc::c_long, u8)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];

pub(super) fn status() -> Result<(), String> {
    in_thread(|| bind(&Guard::Run(std::env::temp_dir()))).map_err(|error| error.to_string())
}

pub(super) fn command(_: &Guard, program: &OsStr) -> io::Result<Command> {
    Ok(Command::new(program))
}

pub(super) fn spawn(guard: &Guard, command: &mut Command) -> io::Result<Child> {
    in_thread(|| bind(guard).and_then(|()| command.spawn()))
}

fn in_thread<T: Send>(work: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let ended = thread::Builder::new().spawn_scoped(scope, work)?.join();
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Binds this thread for good.
fn bind(guard: &Guard) -> io::Result<()> {
    static FILTERS: LazyLock<Result<[BpfProgram; 2], String>> =
        LazyLock::new(|| filters().map_err(|error| error.to_string()));
    restrict(guard).map_err(io::Error::other)?;
    // A linker must set the mode of what it makes.
    if let Guard::Run(_) = guard {
        for filter in FILTERS.as_ref().map_err(|error| io::Error::other(error.clone()))? {
            seccompiler::apply_filter(filter).map_err(io::Error::other)?;
        }
    }
    Ok(())
}

fn restrict(guard: &Guard) -> anyhow::Result<()> {
    let writing = AccessFs::from_write(WANTED);
    let allowed = match guard {
        Guard::Run(_) => make_bitflags!(AccessFs::{
            WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
        }),
        _ => writing,
    };
    let null = make_bitflags!(AccessFs::{WriteFile | Truncate | IoctlDev});
    let mut rules = Ruleset::default()
        .handle_access(writing)?
        .handle_access(AccessNet::from_all(WANTED))?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rule(PathBeneath::new(PathFd::new("/dev/null")?, null))?;
    for folder in guard.folders() {
        rules = rules.add_rule(PathBeneath::new(PathFd::new(folder)?, allowed))?;
    }
    anyhow::ensure!(
        rules.restrict_self()?.ruleset != RulesetStatus::NotEnforced,
        "this kernel has no Landlock, or has it switched off"
    );
    Ok(())
}

fn filters() -> anyhow::Result<[BpfProgram; 2]> {
    let mut rules: BTreeMap<_, _> = REFUSED.iter().map(|&call| (call, Vec::new())).collect();
    for &(call, place) in OPENING {
        // Before Linux 6.2, this way to empty a file passes for reading.
        let mask = SeccompCmpOp::MaskedEq((libc::O_ACCMODE | libc::O_TRUNC) as u64);
        let flags = (libc::O_RDONLY | libc::O_TRUNC) as u64;
        let empties = SeccompCondition::new(place, SeccompCmpArgLen::Dword, mask, flags)?;
        rules.insert(call, vec![SeccompRule::new(vec![empties])?]);
    }
    for &request in REFUSED_IOCTLS {
        let asks = SeccompCondition::new(1, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, request)?;
        rules.entry(libc::SYS_ioctl).or_default().push(SeccompRule::new(vec![asks])?);
    }
    let ignored = IGNORED.iter().map(|&call| (call, Vec::new())).collect();
    Ok([filter(rules, libc::EACCES as u32)?, filter(ignored, 0)?])
}

/// A call that matches is not made, and returns this error number.
fn filter(rules: BTreeMap<i64, Vec<SeccompRule>>, errno: u32) -> anyhow::Result<BpfProgram> {
    let (answer, arch) = (SeccompAction::Errno(errno), std::env::consts::ARCH);
    Ok(SeccompFilter::new(rules, SeccompAction::Allow, answer, arch.try_into()?)?.try_into()?)
}
