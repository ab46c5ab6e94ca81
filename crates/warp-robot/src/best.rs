use crate::pose::Pose;

/// The best score on a board, and a start that achieves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Best {
    score: usize,
    start: Option<Pose>,
}

impl Best {
    pub(crate) const NONE: Self = Self { score: 0, start: None };

    /// The judge's answer: 0 if the board has no floor.
    #[must_use]
    pub fn score(self) -> usize {
        self.score
    }

    /// A start with that score, or `None` if the board has no floor. Which of several is
    /// unspecified.
    #[must_use]
    pub fn start(self) -> Option<Pose> {
        self.start
    }

    #[inline]
    pub(crate) fn offer(&mut self, score: usize, start: Pose) {
        if score > self.score {
            *self = Self { score, start: Some(start) };
        }
    }
}
