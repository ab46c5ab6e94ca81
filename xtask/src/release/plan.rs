//! Which crates a release publishes, in which order, and as which versions.

use std::fmt;

use anyhow::{Context, ensure};
use semver::Version;
use xshell::{Shell, cmd};

use super::history::{Release, tag};
use super::versions::{self, Level};
use crate::package::{Crate, Workspace};

pub(super) struct Plan<'a> {
    /// Each comes after those that it uses.
    pub(super) steps: Vec<Step<'a>>,
}

pub(super) struct Step<'a> {
    pub(super) package: &'a Crate,
    /// `None` for a new crate.
    pub(super) last: Option<Release>,
    /// Its commits and files since then, if it has any.
    pub(super) changes: Option<String>,
    pub(super) level: Level,
    version: Version,
}

impl<'a> Plan<'a> {
    /// The target goes out with those that it uses, since it was tested on their newest code. With
    /// no target, all crates do. One that is tagged is left out, unless something in it has changed.
    pub(super) fn new(
        shell: &Shell,
        workspace: &'a Workspace,
        target: Option<&Crate>,
        level: Level,
    ) -> anyhow::Result<Self> {
        let mut steps: Vec<Step> = Vec::new();
        for package in &workspace.crates {
            let level = match target {
                Some(target) if target.uses.contains(&package.name) => Level::Patch,
                Some(target) if target.name != package.name => continue,
                _ => level,
            };
            let last = Release::latest(shell, package)?;
            let changes =
                last.as_ref().map(|last| last.changes(shell, package)).transpose()?.flatten();
            let version = match &last {
                None => package.version.clone(),
                Some(last) => {
                    let mut used =
                        workspace.crates.iter().filter(|used| package.uses.contains(&used.name));
                    let is_bumped = |used: &Crate| {
                        steps.iter().any(|step| {
                            step.package.name == used.name && step.version != used.version
                        })
                    };
                    let next = if changes.is_some() {
                        level.after(&last.version)
                    } else if used.any(is_bumped) || last.has_older_dependencies(shell, package)? {
                        Level::Patch.after(&last.version)
                    } else if last.is_tagged && package.version == last.version {
                        continue;
                    } else {
                        last.version.clone()
                    };
                    // After a release that was cut short, the manifest is already ahead.
                    next.max(package.version.clone())
                }
            };
            steps.push(Step { package, last, changes, level, version });
        }
        ensure!(!steps.is_empty(), "nothing has changed since the last release");
        Ok(Self { steps })
    }

    /// Writes the versions into the manifests and the changelogs.
    pub(super) fn write(&self, shell: &Shell) -> anyhow::Result<()> {
        for Step { package, version, changes, .. } in &self.steps {
            let path = format!("crates/{}/CHANGELOG.md", package.folder);
            let log = versions::headed(&shell.read_file(&path)?, version, changes.is_some());
            shell.write_file(
                &path,
                log.with_context(|| format!("{path} lists no unreleased change"))?,
            )?;
        }
        versions::write(shell, self.steps.iter().map(|step| (step.package, &step.version)))
    }

    /// A crate is tagged once it is uploaded, so a release that fails half way can be run again.
    pub(super) fn publish(
        &self,
        shell: &Shell,
        mut upload: impl FnMut(&str) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let titles = Vec::from_iter(
            self.steps.iter().map(|step| format!("{} {}", step.package.name, step.version)),
        );
        if !cmd!(shell, "git status --porcelain").read()?.is_empty() {
            let body = titles.join("\n");
            cmd!(shell, "git commit --quiet --all --message 'Set the versions of a release' --message {body}").run()?;
        }
        for (Step { package, version, .. }, title) in self.steps.iter().zip(titles) {
            upload(&package.name).with_context(|| {
                format!("{title} is not published; the same command resumes there")
            })?;
            let tag = tag(&package.name, version);
            cmd!(shell, "git tag --annotate {tag} --message {title}").run()?;
        }
        Ok(())
    }
}

impl fmt::Display for Plan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Step { package, last, changes, .. } in &self.steps {
            if let (Some(last), Some(changes)) = (last, changes) {
                writeln!(f, "Changes to {} since {last}:\n\n{changes}\n", package.name)?;
            }
        }
        writeln!(f, "To be published, in this order:\n")?;
        self.steps
            .iter()
            .try_for_each(|step| writeln!(f, "  {} {}", step.package.name, step.version))
    }
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    /// A repository in which the crate `app` uses `lib`. Neither has been released.
    fn toy(shell: &Shell) -> anyhow::Result<()> {
        let lib = "lib = { path = \"crates/lib\", version = \"=0.1.0\" }";
        shell.write_file(
            "Cargo.toml",
            format!("[workspace]\nmembers = [\"crates/*\"]\n[workspace.dependencies]\n{lib}\n"),
        )?;
        for (name, uses) in [("app", "lib.workspace = true"), ("lib", "")] {
            let manifest = format!(
                "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\n[dependencies]\n{uses}\n"
            );
            shell.write_file(format!("crates/{name}/Cargo.toml"), manifest)?;
            shell.write_file(format!("crates/{name}/src/lib.rs"), "")?;
            shell.write_file(
                format!("crates/{name}/CHANGELOG.md"),
                "# Log\n\n## Unreleased\n\nNew.\n",
            )?;
        }
        cmd!(shell, "cargo generate-lockfile --quiet --offline").run()?;
        cmd!(shell, "git init --quiet").run()?;
        for setting in
            ["user.name=a", "user.email=a@example.com", "commit.gpgsign=false", "tag.gpgsign=false"]
        {
            cmd!(shell, "git config").args(setting.split('=')).run()?;
        }
        cmd!(shell, "git add .").run()?;
        Ok(cmd!(shell, "git commit --quiet --message Start").run()?)
    }

    /// Returns what was uploaded. The upload of `failing` fails.
    fn release(
        shell: &Shell,
        name: &str,
        level: Level,
        failing: &str,
    ) -> anyhow::Result<Vec<String>> {
        let (workspace, mut uploaded) = (Workspace::read(shell)?, Vec::new());
        let plan = Plan::new(shell, &workspace, workspace.find(name).ok(), level)?;
        plan.write(shell)?;
        plan.publish(shell, |name| {
            if name == failing {
                bail!("refused");
            }
            uploaded.push(format!("{name} {}", Workspace::read(shell)?.find(name)?.version));
            Ok(())
        })?;
        Ok(uploaded)
    }

    #[test]
    fn crates_go_out_in_order_and_once_each() -> anyhow::Result<()> {
        let shell = Shell::new()?;
        let folder = shell.create_temp_dir()?;
        shell.change_dir(folder.path());
        toy(&shell)?;
        assert_eq!(release(&shell, "app", Level::Patch, "")?, ["lib 0.1.0", "app 0.1.0"]);
        assert!(release(&shell, "all", Level::Patch, "").is_err());

        let change = |file: &str, old: &str, new: &str| {
            shell.write_file(file, shell.read_file(file)?.replacen(old, new, 1))?;
            cmd!(shell, "git commit --quiet --all --message Change").run()
        };
        change("crates/lib/src/lib.rs", "", "// More.")?;
        let error = release(&shell, "all", Level::Minor, "").unwrap_err();
        assert!(error.to_string().contains("no unreleased change"), "{error}");

        change("crates/lib/CHANGELOG.md", "Unreleased\n", "Unreleased\n\nMore.\n")?;
        assert!(release(&shell, "all", Level::Minor, "app").is_err());
        assert_eq!(release(&shell, "app", Level::Patch, "")?, ["app 0.1.1"]);
        let log = shell.read_file("crates/lib/CHANGELOG.md")?;
        assert_eq!(log, "# Log\n\n## Unreleased\n\n## 0.2.0\n\nMore.\n\n## 0.1.0\n\nNew.\n");

        // A crate follows one that it uses and that has gone out alone.
        change("crates/lib/CHANGELOG.md", "Unreleased\n", "Unreleased\n\nYet more.\n")?;
        assert_eq!(release(&shell, "lib", Level::Patch, "")?, ["lib 0.2.1"]);
        assert_eq!(release(&shell, "all", Level::Minor, "")?, ["app 0.1.2"]);
        let tags = cmd!(shell, "git tag").read()?.replace('\n', " ");
        assert_eq!(tags, "app-v0.1.0 app-v0.1.1 app-v0.1.2 lib-v0.1.0 lib-v0.2.0 lib-v0.2.1");
        Ok(())
    }
}
