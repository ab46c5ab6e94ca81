//! One legal input, and the measures of it that a judge needs.

/// A legal input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// In its plain form. For a function, one JSON value on each line.
    pub text: String,
    /// How many words it has. For a function, how many JSON values that are not arrays.
    pub tokens: usize,
    /// The greatest value of each size, in the order of the layout: `N`, or `len(s)` for a text.
    pub sizes: Vec<(String, u64)>,
    /// The greatest magnitude of its numbers, other than the sizes.
    pub magnitude: u64,
    /// How one of the largest inputs was made, such as "a path; all values equal". Else empty.
    pub shape: String,
}

/// How large generated inputs may be, unless the rules force more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// The greatest value of any size.
    pub size: u64,
    /// How far any other number may be from the value of its range that is nearest to 0.
    /// `u64::MAX` is no limit.
    pub magnitude: u64,
}

impl From<u64> for Scale {
    /// Sizes up to this, and values of any magnitude.
    fn from(size: u64) -> Self {
        Self { size, magnitude: u64::MAX }
    }
}
