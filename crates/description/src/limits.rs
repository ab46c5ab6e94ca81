//! The limits that `docs/notation.md` states.

/// Bytes in a description.
pub(crate) const MAX_DESCRIPTION_BYTES: usize = 16 * 1024;
/// Names, numbers and signs on one line of a description.
pub(crate) const MAX_LINE_TOKENS: usize = 256;
/// Brackets within brackets, in a rule or a pattern.
pub(crate) const MAX_NESTING: usize = 24;
/// Repetitions within repetitions, in the layout.
pub(crate) const MAX_DEPTH: usize = 6;
/// Names in a description. A set of them fits a `u128`.
pub(crate) const MAX_NAMES: usize = 128;
/// Forms of one line. A set of them fits a `u64`.
pub(crate) const MAX_FORMS: usize = 64;
/// Comparisons in a description, once lists and chains are taken apart.
pub(crate) const MAX_RULES: usize = 1000;
/// Decimals of a real number.
pub(crate) const MAX_DECIMALS: u32 = 18;
/// The magnitude of a number in an input, read without its decimal point.
pub(crate) const MAX_NUMBER: i128 = 10_i128.pow(36);
/// Numbers and characters in a generated input.
pub(crate) const MAX_GENERATED_VALUES: usize = 4_000_000;
/// Values in an input that is read.
pub(crate) const MAX_INPUT_VALUES: usize = 20_000_000;
/// Bytes in an input that is read.
pub(crate) const MAX_INPUT_BYTES: usize = 256 << 20;
/// Steps to check one rule. Only a rule on all pairs of values comes near it.
pub(crate) const MAX_CHECK_STEPS: usize = 40_000_000;
