//! What every kernel provides, and the loop over lines that they share.

use alloc::vec::Vec;

use crate::cells::Cells;
use crate::error::ParseError;

/// The entry points of a kernel. A vector module hands one out only if the CPU can run it.
#[derive(Debug)]
pub(crate) struct Kernel {
    pub(crate) is_valid: fn(&Cells) -> bool,
    pub(crate) validate_lines: fn(&[u8], &mut Vec<bool>) -> Result<(), ParseError>,
}

/// How far ahead of the current line a kernel may fetch text.
pub(crate) const PREFETCH_BYTES: usize = 2048;

/// Splits `text` into lines for a kernel, which returns `None` if a byte is not a cell.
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
