//! A line of the user's own file, and how it is quoted.

use crate::explain::Role;

#[derive(Clone, Copy, Debug)]
pub(super) struct Location<'a> {
    /// From 1.
    pub(super) line: usize,
    pub(super) text: &'a str,
    role: Role,
    file: &'a str,
    listing: &'a str,
}

/// Of a longer loop, the first lines are quoted.
const MAX_LOOP_LINES: usize = 16;
const CONDITIONS: [&str; 3] = ["if", "elif", "else"];
const LOOPS: [&str; 5] = ["while", "for", "do", "loop", "repeat"];

impl<'a> Location<'a> {
    pub(super) fn new(file: &'a str, listing: &'a str, line: usize, role: Role) -> Option<Self> {
        let text = listing.lines().nth(line.checked_sub(1)?)?;
        let place = Self { line, text, role, file, listing };
        // A jump under no condition may only leave a `switch`, or follow a loop that has ended.
        let decides = starts_with(text, &CONDITIONS) || place.condition().is_some();
        (role != Role::Ended || decides).then_some(place)
    }

    /// What to say above the quotation.
    pub(super) fn title(self) -> String {
        let what = match self.role {
            Role::Refused => "The compiler points at",
            Role::Crashed => "The error came at",
            Role::Stopped => "Your program was still busy at",
            Role::Looping { .. } => "Your program was going round the loop at",
            Role::Returned => "Your function returned at",
            Role::Marked => "Your program marked that cell at",
            Role::Ended => "Your program marked no more cells after",
            Role::Undefined => "That happened at",
        };
        format!("{what} {}:{}", self.file, self.line)
    }

    /// Numbered lines without their common margin.
    pub(super) fn quotation(self) -> Vec<(usize, String)> {
        let mut lines = vec![(self.line, self.text)];
        match self.role {
            Role::Looping { last } => {
                let body = self.numbered().take(last).skip(self.line);
                lines.extend(body.filter(|(_, text)| !text.trim().is_empty()).take(MAX_LOOP_LINES));
            }
            Role::Stopped => lines.extend(self.outer().filter(|(_, it)| starts_with(it, &LOOPS))),
            _ => lines.extend(self.condition()),
        }
        lines.sort_unstable();
        let margin = lines.iter().map(|(_, text)| indent(text)).min().unwrap_or_default();
        let plain = |text: &str| text[margin..].trim_end().replace('\t', "    ");
        lines.into_iter().map(|(line, text)| (line, plain(text))).collect()
    }

    /// A `break` or a `return` says little without the `if` that it stands under.
    fn condition(self) -> Option<(usize, &'a str)> {
        let is_jump = matches!(self.role, Role::Returned | Role::Ended);
        let outer = self.outer().next().filter(|(_, text)| starts_with(text, &CONDITIONS));
        outer.filter(|_| is_jump && !starts_with(self.text, &CONDITIONS))
    }

    /// The lines that open the blocks around this one, from the innermost outwards.
    fn outer(self) -> impl Iterator<Item = (usize, &'a str)> {
        let (above, mut depth) =
            (Vec::from_iter(self.numbered().take(self.line - 1)), indent(self.text));
        above.into_iter().rev().filter(move |(_, text)| {
            let is_code =
                text.trim_start_matches([' ', '\t', '}']).starts_with(char::is_alphabetic);
            let opens = is_code && indent(text) < depth;
            depth = if opens { indent(text) } else { depth };
            opens
        })
    }

    fn numbered(self) -> impl Iterator<Item = (usize, &'a str)> {
        (1..).zip(self.listing.lines())
    }
}

fn indent(text: &str) -> usize {
    text.len() - text.trim_start_matches([' ', '\t']).len()
}

fn starts_with(text: &str, keywords: &[&str]) -> bool {
    let first = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    first.into_iter().find(|word| !word.is_empty()).is_some_and(|word| keywords.contains(&word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_quoted_with_the_condition_or_loops_around_it() {
        for (listing, role, lines) in [
            ("if a:\n\tprint(n)\n\n\tbreak", Role::Ended, &[1, 4][..]),
            ("} else if (a)\n{\n  return;", Role::Ended, &[1, 3]),
            ("if a:\n  if b: return 1", Role::Returned, &[2]),
            ("def f():\n  if a:\n    b()\n  return 1", Role::Returned, &[4]),
            ("if a:\n  b[9]", Role::Crashed, &[2]),
            ("for (;;) {}\nwhile (a) {\n  if (b) {\n    c();", Role::Stopped, &[2, 4]),
        ] {
            let place = Location::new("f", listing, listing.lines().count(), role).unwrap();
            assert!(place.quotation().iter().map(|(line, _)| line).eq(lines), "{listing}");
        }
    }

    #[test]
    fn only_a_jump_that_decides_ends_a_run() {
        let listing = "def f():\n  while go:\n    if a: return 1\n    break\n  return count";
        let ends = |line| Location::new("f", listing, line, Role::Ended).is_some();
        assert_eq!([3, 4, 5].map(ends), [true, false, false]);
    }
}
