//! An input of a description, as a case.

use gridjudge_description::Input;

use crate::judge::Case;

/// What a case keeps beside its text.
pub(super) struct Facts {
    /// Its text is left empty, as the case has that.
    pub(super) input: Input,
    /// For one of the largest inputs: its seed, and the index of its shape.
    pub(super) shape: Option<(u64, usize)>,
}

/// So many bytes of text count as one value, where its words are long.
const BYTES_PER_VALUE: usize = 12;

pub(super) fn case(input: Input) -> Case {
    shaped(input, None)
}

pub(super) fn shaped(mut input: Input, shape: Option<(u64, usize)>) -> Case {
    let text = std::mem::take(&mut input.text);
    let size = input.tokens.max(text.len() / BYTES_PER_VALUE);
    Case::new(text, size, Facts { input, shape })
}

pub(super) fn input(case: &Case) -> Input {
    let mut input = case.value::<Facts>().input.clone();
    input.text = case.text.to_string();
    input
}
