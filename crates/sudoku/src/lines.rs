use alloc::vec::Vec;

use crate::{Cells, ParseError, kernels};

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

/// Splits `text` into lines for a kernel, which returns `None` if a byte is no cell.
#[inline(always)]
pub(crate) fn validate_with(
    mut text: &[u8],
    verdicts: &mut Vec<bool>,
    kernel: impl Fn(&Cells) -> Option<bool>,
) -> Result<(), ParseError> {
    let earlier = verdicts.len();
    while let Some((cells, after)) = text.split_first_chunk() {
        let (rest @ [] | [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) = after else { break };
        let Some(verdict) = kernel(cells) else { break };
        verdicts.push(verdict);
        text = rest;
    }
    if text.is_empty() {
        return Ok(());
    }
    Err(ParseError::locate(verdicts.len() - earlier + 1, text))
}
