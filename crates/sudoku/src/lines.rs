use alloc::vec::Vec;

use crate::{ParseError, kernels};

/// Appends to `verdicts`, for each line of `text`, whether that board is valid.
///
/// A line is 81 cells, then LF, CRLF or the end of the text. Takes time linear in the text.
///
/// # Errors
///
/// At the first line that is anything else, an empty one included. The verdicts of the lines
/// before it have been appended.
pub fn validate_lines(text: &[u8], verdicts: &mut Vec<bool>) -> Result<(), ParseError> {
    (kernels::fastest().validate_lines)(text, verdicts)
}
