//! Tells a solution's faults from what the judge has and this machine lacks.

use std::path::Path;

use anyhow::bail;

use super::Language;
use crate::Site;
use crate::source::regex;

/// A tool's major and minor version.
pub(crate) type Release = (u32, u32);

#[derive(Debug)]
pub(crate) struct Lack {
    /// Matches the compile error or the crash that it causes.
    pub(super) sign: &'static str,
    /// From this release of the tool on, the sign means a fault. None for a library.
    pub(super) until: Option<Release>,
    /// Completes "it needs".
    pub(super) need: &'static str,
}

impl Language {
    /// Fails if this machine is to blame for a message of the compiler or the runtime.
    pub(crate) fn excuse(&self, message: &str, version: &str, site: Site) -> anyhow::Result<()> {
        let release = release(version);
        let libraries = if site == Site::Baekjoon { &[] } else { self.libraries };
        for Lack { sign, until, need } in self.lacks.iter().chain(libraries) {
            let Some(found) = regex(sign).find(message) else { continue };
            let start = message[..found.end()].rfind('\n').map_or(0, |end| end + 1);
            let words = message[start..].lines().next().unwrap_or_default().trim();
            match until {
                None => bail!("the solution needs {need}\n{words}"),
                Some(until) if release < *until => bail!(
                    "the solution needs {need}, and this is version {}.{}: install that, and put it \
                     on the PATH or set {} to its path\n{words}",
                    release.0,
                    release.1,
                    self.variable
                ),
                Some(_) => {}
            }
        }
        Ok(())
    }
}

/// Reads what a probe printed. A tool that does not tell is taken to be new.
pub(crate) fn release(version: &str) -> Release {
    let pattern = regex(r"(?:^v?|[ (](?:go)?)(\d+)(?:\.(\d+)|-ea|$)");
    let mut lines = version.lines().filter(|line| !Path::new(line).is_absolute());
    let found = lines.find_map(|line| pattern.captures(line));
    let number = |group| found.as_ref()?.get(group)?.as_str().parse().ok();
    (number(1).unwrap_or(u32::MAX), number(2).unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn releases_are_read_from_what_tools_print() {
        for (version, expected) in [
            ("/opt/python 2.1/bin/python3.8\n3.8.18 (default)\n[GCC 12.2.0]", (3, 8)),
            ("x86_64-linux-gnu-g++-12 (Debian 12.2.0-14) 12.2.0", (12, 2)),
            ("Apple clang version 16.0.0 (clang-1600.0.26.6)", (16, 0)),
            ("Picked up JAVA_TOOL_OPTIONS: -Xmx512\njavac 21", (21, 0)),
            ("/usr/bin/node\nv20.20.2", (20, 20)),
            ("go version go1.19.8 linux/amd64", (1, 19)),
            ("a tool", (u32::MAX, 0)),
        ] {
            assert_eq!(release(version), expected, "{version}");
        }
    }

    #[test]
    fn a_sign_excuses_only_an_old_tool() {
        let java = Language::named("java").unwrap();
        let message = "a.java:3: error: cannot find symbol\n  symbol:   method reversed()";
        assert!(
            java.excuse(message, "javac 17.0.1", Site::Other)
                .unwrap_err()
                .to_string()
                .contains("JDK 21")
        );
        assert!(java.excuse(message, "javac 21.0.1", Site::Other).is_ok());
        assert!(java.excuse("  symbol:   method revresed()", "javac 17.0.1", Site::Other).is_ok());
    }
}
