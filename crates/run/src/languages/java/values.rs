//! Makes one line note its variables. The JVM gives them only to a debugger, which needs a socket.
//!
//! Each `i` that the line reads becomes `(GridjudgeValues.note(7, "a", a, "i", i) ? i : i)`.

use crate::source::{Source, regex};

const MAX_VARIABLES: usize = 8;

/// None if the line reads no variable, or calls a method that could come back to it.
pub(super) fn noted(source: &Source, line: usize) -> Option<String> {
    let code = source.filled('"');
    let start: usize = code.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let text = code[start..].lines().next()?;
    let methods = source.groups(r"[\w>\]]\s+(\w+)\s*\([^()]*\)\s*(?:throws[\w\s,.]*)?\{");
    let declared =
        source.groups(r"(?:[\w>\]]\s|,)\s*([a-zA-Z_]\w*)\s*[=;:]|[\w>\]]\s+(\w+)\s*[,)]");
    let (is_type, is_store) = (regex(r"(\w+|\]|\w>+)\s+\z"), regex(r"\A\s*(=[^=]|->)"));
    let is_change = regex(r"\A\s*(\+\+|--|([-+*/%&|^]|<<|>>>?)=)");

    // The names that have a value, each with the place from which it has.
    let (mut names, mut reads) = (Vec::<(&str, usize)>::new(), Vec::new());
    for word in regex(r"[a-zA-Z_]\w*").find_iter(text) {
        let (name, before, after) = (word.as_str(), &text[..word.start()], &text[word.end()..]);
        if after.trim_start().starts_with('(') {
            if methods.contains(name) && !["if", "while", "for", "switch"].contains(&name) {
                return None;
            }
            continue;
        }
        if !declared.contains(name) || before.trim_end().ends_with('.') {
            continue;
        }
        let after_word = is_type.captures(before).map(|found| found[1].to_owned());
        let is_new = after_word.is_some_and(|word| !["return", "else"].contains(&&*word));
        if is_new || is_store.is_match(after) {
            names.push((name, usize::MAX));
            continue;
        }
        // One that the line itself sets has a value only from its first read on.
        let is_set_here = names.iter().any(|(other, _)| *other == name);
        if !names.iter().any(|&(other, from)| other == name && from < usize::MAX) {
            names.push((name, if is_set_here { word.start() } else { 0 }));
        }
        if !is_change.is_match(after) && !before.ends_with("++") && !before.ends_with("--") {
            reads.push(word);
        }
    }
    // What stands before the first read could throw, and leave the values of an earlier round.
    reads.first().filter(|first| !text[..first.start()].replace("[]", "").contains([')', ']']))?;
    let mut noted = source.text.clone();
    for word in reads.iter().rev() {
        let known = names.iter().filter(|(_, from)| *from <= word.start()).take(MAX_VARIABLES);
        let pairs: String = known.map(|(name, _)| format!(", \"{name}\", {name}")).collect();
        let read = format!("(GridjudgeValues.note({line}{pairs}) ? {0} : {0})", word.as_str());
        noted.replace_range(start + word.start()..start + word.end(), &read);
    }
    Some(format!("{noted}\n{}", include_str!("GridjudgeValues.java")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_read_notes_the_variables_that_have_a_value() {
        let noted = |line: &str| {
            let text = format!("int f(int[] a, int n) {{ long s;\n{line}\n}}");
            let noted = noted(&Source::new(&text, crate::quoting::JAVA), 2)?;
            Some(noted.lines().nth(1)?.replace("GridjudgeValues.note(2, ", "@").replace('"', ""))
        };
        assert_eq!(noted("s += a.length;").unwrap(), "s += (@s, s, a, a) ? a : a).length;");
        assert_eq!(
            noted("for (int i = n; i > 0; i--) s = 1;").unwrap(),
            "for (int i = (@n, n) ? n : n); (@n, n, i, i) ? i : i) > 0; i--) s = 1;"
        );
        assert_eq!(noted("return a[f(a, n)];"), None);
        assert_eq!(noted("s += this.in.nextLong() + n;"), None);
    }
}
