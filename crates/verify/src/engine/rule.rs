use std::fmt;

/// What a step follows, or what a known mistake breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the rule text explains the numbered rules")]
#[rustfmt::skip]
pub enum Rule {
    C1, C2, C3, C4, C5,
    W1, W2, W3, W4, W5, W6, W7,
    D1, D2, D3, D4,
    S1, S2, S3, S4,
    /// How the input is read.
    Input,
    /// Where a run starts.
    Start,
    /// How a run is scored.
    Score,
    /// A Sudoku digit that repeats nothing.
    New,
    /// A Sudoku board that is refused for a reason in no rule.
    Reject,
    /// No rule: the mistake shows in how a program fails.
    Symptom,
}

impl Rule {
    #[rustfmt::skip]
    const IDS: [(Self, &str); 26] = [
        (Self::C1, "C1"), (Self::C2, "C2"), (Self::C3, "C3"), (Self::C4, "C4"), (Self::C5, "C5"),
        (Self::W1, "W1"), (Self::W2, "W2"), (Self::W3, "W3"), (Self::W4, "W4"), (Self::W5, "W5"),
        (Self::W6, "W6"), (Self::W7, "W7"),
        (Self::D1, "D1"), (Self::D2, "D2"), (Self::D3, "D3"), (Self::D4, "D4"),
        (Self::S1, "S1"), (Self::S2, "S2"), (Self::S3, "S3"), (Self::S4, "S4"),
        (Self::Input, "input"), (Self::Start, "start"), (Self::Score, "score"),
        (Self::New, "new"), (Self::Reject, "reject"), (Self::Symptom, ""),
    ];

    /// The rule's number, such as `C2`, or a word in lower case.
    pub fn id(self) -> &'static str {
        Self::IDS[self as usize].1
    }

    /// The rule that a problem's crate or the reference calls `id`.
    pub(crate) fn numbered(id: &str) -> Self {
        Self::IDS.into_iter().find(|&(_, other)| other == id).expect("a rule's number").0
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_has_its_own_id() {
        for (rule, id) in Rule::IDS {
            assert_eq!((rule.id(), Rule::numbered(id)), (id, rule));
            assert!(id.is_empty() || format!("{rule:?}").eq_ignore_ascii_case(id));
        }
    }
}
