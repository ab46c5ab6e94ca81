//! What the fuzz target and the tests do with any bytes.

use crate::Description;

/// Larger inputs only take time.
const MAX_BYTES: usize = 2000;

/// Reads a description, and after a line `====` an input for it.
///
/// # Panics
///
/// If anything does, or an input does not come back the same from its own text.
pub fn check_description(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let (text, input) = text.split_once("\n====\n").unwrap_or((&text, ""));
    let description = match Description::parse(text) {
        Ok(description) => description,
        Err(error) => return assert!(error.render("fuzz.problem").contains("fuzz.problem")),
    };
    description.explain();
    let given = description.read_calls(input).unwrap_or_default();
    let inputs = given.into_iter().chain(description.inputs(0, 3).take(2));
    for (at, input) in inputs.take_while(|input| input.text.len() < MAX_BYTES).enumerate() {
        let again =
            description.validate(&input.text).unwrap_or_else(|it| panic!("{it}: {input:?}"));
        assert_eq!(again.text.trim_end(), input.text.trim_end());
        description.sketch(&input);
        let mut tests = 0..if at == 0 { 8 } else { 0 };
        description.shrink(input, &mut |_| tests.next().map(|test| test % 3 == 2));
    }
}
