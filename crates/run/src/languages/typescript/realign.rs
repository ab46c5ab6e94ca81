//! Puts each line that `tsc` wrote on the line that it came from, so that messages need no map.
//!
//! Lines may be joined because `tsc` ends each statement with a semicolon, and was told to drop
//! comments. Only inside a template string does a line's end matter.

const BASE_64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// `mappings` is that field of the script's source map.
pub(super) fn realign(script: &str, mappings: &str) -> String {
    let (mut text, mut line, mut origin, mut has_begun) = (String::new(), 0, 0, false);
    let mut groups = mappings.split(';');
    for written in script.lines().filter(|written| !written.starts_with("//# sourceMappingURL=")) {
        // A `#!` line would swallow what is joined to it.
        let written = if text.is_empty() && written.starts_with("#!") { "" } else { written };
        let indent = (written.len() - written.trim_start().len()) as i64;
        let mut wanted = None;
        for (index, segment) in groups.next().unwrap_or_default().split(',').enumerate() {
            if let [column, _, lines, ..] = numbers(segment)[..] {
                origin += lines;
                wanted = wanted.or((index == 0 && column == indent).then_some(origin));
            }
        }
        // Exports of functions are moved to the top, and would take all that follows down with them.
        let wanted = wanted.filter(|_| has_begun || !written.starts_with("exports."));
        // What starts with no mapping is a helper at the top, or may be the rest of a string.
        let breaks = wanted.map_or(i64::from(has_begun), |wanted| (wanted - line).max(0));
        has_begun |= wanted.is_some() || written.contains('`');
        line += breaks;
        text += &if breaks == 0 { " ".to_owned() } else { "\n".repeat(breaks as usize) };
        text += written;
    }
    text + "\n"
}

/// Each digit holds five bits and says whether more follow. A number's lowest bit is its sign.
fn numbers(segment: &str) -> Vec<i64> {
    let (mut numbers, mut value, mut shift) = (Vec::new(), 0, 0);
    for digit in segment.chars().filter_map(|letter| BASE_64.find(letter)) {
        value |= (digit as i64 & 31) << shift.min(55);
        shift += 5;
        if digit < 32 {
            numbers.push(if value & 1 == 0 { value >> 1 } else { -(value >> 1) });
            (value, shift) = (0, 0);
        }
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_go_home_and_strings_stay_whole() {
        let script = "helper;\nif (a)\n  b = `x\ny`;\nc;\n//# sourceMappingURL=a.js.map";
        let text = realign(script, ";AAEA;EAAA;EACA;AAgBA,CADA");
        assert_eq!(text, format!(" helper;\n\nif (a)   b = `x\ny`;{}c;\n", "\n".repeat(16)));
    }
}
