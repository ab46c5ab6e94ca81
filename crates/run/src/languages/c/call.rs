//! The statements that make one call, with C's size arguments.

use crate::declared::Style;
use crate::languages::function::variable;
use crate::source::Source;
use crate::{Signature, Type};

const TYPES: [&str; 9] = [
    "int",
    "long long",
    "double",
    "_Bool",
    "char",
    "char *",
    "struct ListNode *",
    "struct TreeNode *",
    "@ *",
];
const ANSWER: &str = "gridjudge_answer";

pub(super) fn call(function: &Signature, source: &Source) -> anyhow::Result<String> {
    let found = function.definition(source)?;
    let declared = function.declared(source, Style::C, &found);
    let mut arguments = Vec::new();
    let mut text = function.each(|_, name, kind| {
        let (item, dimensions) = describe(kind);
        let mut own = vec![name.to_owned(), format!("{name}_size"), format!("{name}_widths")];
        own.truncate(dimensions + 1);
        // LeetCode once gave a grid as one block, or its columns as one number.
        let parameter = |offset| declared.get(arguments.len() + offset).filter(|_| dimensions == 2);
        if parameter(0).is_some_and(|grid| grid.contains("][")) {
            own[0] = format!("gridjudge_flat(&{item}, {})", own.join(", "));
        }
        if parameter(2).is_some_and(|columns| !columns.contains(['*', '['])) {
            own[2] = format!("{name}_size ? *{name}_widths : 0");
        }
        arguments.extend(own);
        let read = match dimensions {
            0 => format!("{item}.get(&{name})"),
            1 => format!("{name} = gridjudge_get_array(&{item}, &{name}_size)"),
            _ => format!("{name} = gridjudge_get_grid(&{item}, &{name}_size, &{name}_widths)"),
        };
        format!("{}{read};\n", declare(name, kind))
    });
    let (item, dimensions) = describe(function.answer());
    let (keep, answer) = match &function.returns {
        Some(kind) => {
            text.push(declare(ANSWER, kind));
            text.extend(
                (dimensions > 0).then(|| format!("{ANSWER}_size = gridjudge_first_size;\n")),
            );
            let sizes = [format!("&{ANSWER}_size"), format!("&{ANSWER}_widths")];
            arguments.extend(sizes.into_iter().take(dimensions));
            (format!("{ANSWER} = "), ANSWER.to_owned())
        }
        None => (String::new(), variable(0)),
    };
    // It once left out the sizes of an argument whose size is fixed.
    let returns_array = function.returns.is_some() && dimensions > 0;
    if function.parameters.len() == 1 && !returns_array && !declared.is_empty() {
        arguments.truncate(declared.len());
    }
    text.push(format!("{keep}{}({});\n", found.name, arguments.join(", ")));
    text.push(match dimensions {
        0 => format!("{item}.put(&{answer});\n"),
        1 => format!("gridjudge_put_array(&{item}, {answer}, {answer}_size);\n"),
        _ => format!("gridjudge_put_grid(&{item}, {answer}, {answer}_size, {answer}_widths);\n"),
    });
    Ok(text.concat())
}

/// The driver's description of its items, and how many dimensions it has.
fn describe(kind: &Type) -> (String, usize) {
    let (item, dimensions) = kind.shape();
    (format!("gridjudge_{item}"), dimensions)
}

fn declare(name: &str, kind: &Type) -> String {
    format!("{} {name}; int {name}_size = 0, *{name}_widths = 0;\n", kind.spelled(&TYPES))
}
