//! The driver reads a function's file as a plain script, so a module is made into one.

use regex_lite::{Captures, Regex};

use crate::source::{Source, regex};

/// Imports call the driver's `__import`, and exports go. Each line stays where it was.
pub(super) fn as_script(source: &Source) -> String {
    let import = regex(r#"(?m)^import\b(?:([\w$\s,{}*]+)\bfrom)?[ \t]*(["'][^"'\n]+["'])"#);
    let text = replace_in_code(source, &import, |found| {
        let names = found.get(1).map_or("", |names| names.as_str());
        let names = regex(r"\A(\s*)([\w$])").replace(names, "${1}default: $2");
        let names = regex(r"\*\s*as\b").replace(&names, "...");
        let names = regex(r"(\s)as(\s)").replace_all(&names, "$1:$2").replace(['{', '}'], "");
        format!("var {{{names}}} = __import({});", &found[2])
    });
    let export = regex(r"(?m)^export\b[ \t]*(\{[^}]*\}|default\b)?|^#!.*");
    let lines = |found: &Captures<'_>| "\n".repeat(found[0].matches('\n').count());
    replace_in_code(&source.with(text), &export, lines)
}

/// Leaves alone the matches that start in a comment or a string.
fn replace_in_code(
    source: &Source,
    pattern: &Regex,
    edit: impl Fn(&Captures<'_>) -> String,
) -> String {
    let code = source.code();
    let edit = |found: &Captures<'_>| match found.get(0) {
        Some(whole) if !code[whole.start()..].starts_with(' ') => edit(found),
        _ => found[0].to_owned(),
    };
    pattern.replace_all(&source.text, edit).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_import_and_export_keeps_its_lines() {
        for (module, script) in [
            ("import a, {\nb as c,\n} from 'x'", "var { default: a, \nb : c,\n } = __import('x');"),
            ("import * as a from \"x\"", "var { ... a } = __import(\"x\");"),
            ("import 'x'", "var {} = __import('x');"),
            ("export {\nf\n};\nexport default f;", "\n\n;\n f;"),
            ("exports.f = f;\nimported = import('x')", "exports.f = f;\nimported = import('x')"),
        ] {
            assert_eq!(as_script(&Source::new(module, crate::quoting::JAVASCRIPT)), script);
        }
    }
}
