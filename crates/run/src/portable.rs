//! Makes a source do on another system what it does on the judges' Linux.

use super::source::Source;

/// Each is a pattern and what replaces its group, and keeps the lines as they are.
type Edit = (&'static str, &'static str);

/// Many programs read stdin only on Linux, and a file of their author's elsewhere.
const PLATFORM: Edit = (r"\b(process\.platform|os\.platform\(\))[ \t]*[!=]=", "'linux'");
/// Windows has no such devices, but a run's folder holds each stream under its own name.
const DEVICES: Edit = (r#"["'`](/dev/)std(?:in|out|err)["'`]"#, "");
/// Only on Windows do these commands exist, and write among the answers.
const CONSOLE: Edit = (r#"\bsystem\([ \t]*"((?i:pause|cls)\b[^"\n]*)""#, "rem");

/// `system` is a value of [`std::env::consts::OS`].
pub(crate) fn as_on_linux(source: Source, system: &str) -> Source {
    let edits: &[Edit] = match system {
        "linux" => &[],
        "windows" => &[PLATFORM, DEVICES, CONSOLE],
        _ => &[PLATFORM],
    };
    edits.iter().fold(source, |source, (old, new)| source.replace_quoted(old, new))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_gets_only_the_edits_that_it_needs() {
        let text = r#"read(process.platform === "linux" ? '/dev/stdin' : "a"); system("PAUSE")"#;
        let on = |system| as_on_linux(Source::new(text, crate::quoting::JAVASCRIPT), system).text;
        assert_eq!(on("linux"), text);
        assert_eq!(on("macos"), text.replace("process.platform", "'linux'"));
        assert_eq!(on("windows"), r#"read('linux' === "linux" ? 'stdin' : "a"); system("rem")"#);
    }
}
