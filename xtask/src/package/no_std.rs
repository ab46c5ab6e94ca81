//! Builds the problem crates against a sysroot that has no `std` in it.

use anyhow::ensure;
use xshell::{Shell, cmd};

use super::PROBLEMS;
use crate::{host, target_folder};

pub(super) fn check(shell: &Shell) -> anyhow::Result<()> {
    let (host, folder) = (host(shell)?, target_folder().join("no-std"));
    let sysroot = folder.join("sysroot");
    shell.remove_path(&sysroot)?;
    let libraries = shell.create_dir(sysroot.join(format!("lib/rustlib/{host}/lib")))?;
    for path in shell.read_dir(cmd!(shell, "rustc --print target-libdir").read()?)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ["libcore-", "liballoc-", "libcompiler_builtins-"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
        {
            shell.copy_file(&path, &libraries)?;
        }
    }

    let _flags = shell.push_env(
        "CARGO_ENCODED_RUSTFLAGS",
        format!("-Dwarnings\x1f--sysroot={}", sysroot.display()),
    );
    let check =
        || cmd!(shell, "cargo check --quiet --locked --target {host} --target-dir {folder}");
    let packages = PROBLEMS.iter().map(|name| format!("--package=gridjudge-{name}"));
    check().arg("--no-default-features").args(packages).run()?;
    let control = check().arg("--package=gridjudge-reference").ignore_status().output()?;
    ensure!(
        !control.status.success(),
        "a crate that needs `std` was built without it, so this proves nothing"
    );
    Ok(())
}
