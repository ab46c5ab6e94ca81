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

impl<'a> Location<'a> {
    pub(super) fn new(file: &'a str, listing: &'a str, line: usize, role: Role) -> Option<Self> {
        let text = listing.lines().nth(line.checked_sub(1)?)?;
        let place = Self { line, text, role, file, listing };
        // A jump under no condition may only leave a `switch`, or follow a loop that has ended.
        let decides = is_condition(text) || place.condition().is_some();
        (role != Role::Ended || decides).then_some(place)
    }

    /// What to say above the quotation.
    pub(super) fn title(self) -> String {
        let what = match self.role {
            Role::Refused => "The compiler points",
            Role::Crashed => "It failed",
            Role::Stopped => "When it was stopped, it was",
            Role::Returned => "It returned",
            Role::Marked => "It marked that cell",
            Role::Ended => "It ended its run",
        };
        format!("{what} at {}:{}", self.file, self.line)
    }

    /// Numbered lines without their common margin. This one comes last.
    pub(super) fn quotation(self) -> Vec<(usize, String)> {
        match self.condition() {
            Some((line, text)) => {
                vec![
                    (line, text.trim().to_owned()),
                    (self.line, format!("    {}", self.text.trim())),
                ]
            }
            None => vec![(self.line, self.text.trim().to_owned())],
        }
    }

    /// A `break` or a `return` says little without the `if` that it stands under.
    fn condition(self) -> Option<(usize, &'a str)> {
        if !matches!(self.role, Role::Returned | Role::Ended) || is_condition(self.text) {
            return None;
        }
        let indent = |text: &str| text.len() - text.trim_start().len();
        let above = (1..self.line).zip(self.listing.lines());
        let outer = above.filter(|(_, text)| {
            indent(text) < indent(self.text) && text.contains(char::is_alphabetic)
        });
        outer.last().filter(|(_, text)| is_condition(text))
    }
}

fn is_condition(text: &str) -> bool {
    let first = text.split(|letter: char| !letter.is_alphanumeric()).find(|word| !word.is_empty());
    matches!(first, Some("if" | "elif" | "else"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jump_is_quoted_with_its_condition() {
        for (listing, role, lines) in [
            ("if a:\n\tprint(n)\n\n\tbreak", Role::Ended, &[1, 4][..]),
            ("} else if (a)\n{\n  return;", Role::Ended, &[1, 3]),
            ("if a:\n  if b: return 1", Role::Returned, &[2]),
            ("def f():\n  if a:\n    b()\n  return 1", Role::Returned, &[4]),
            ("if a:\n  b[9]", Role::Crashed, &[2]),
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
