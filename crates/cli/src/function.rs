//! What a source says of its own function, beside what a description says.

use std::path::Path;

use gridjudge_run::{Declared, Language, Signature, Type};
use regex_lite::Regex;

use crate::workshop;

/// The limits that a draft leaves to be copied from the statement.
const BLANK: &str = "?";

/// How a source differs from the function that is described, with both, if it plainly does.
pub(crate) fn disagreement(path: &Path, described: &Signature) -> Option<String> {
    let (language, text) = read(path)?;
    let own = language.signature_in(&text, Some(&described.name));
    if own.is_none()
        && let Some(class) = language.design_class(&text)
    {
        return Some(design_problem(path, &class));
    }
    // It may have that function without types, and call helpers that have them.
    let plain = |text: &str| text.replace('_', "").to_lowercase();
    let is_named = plain(&text).contains(&plain(&described.name));
    let own = own.or_else(|| language.signature_in(&text, None).filter(|_| !is_named))?;
    (!is_named || !own.fits(described)).then(|| {
        format!(
            "the function in {} is not the one that the description gives\n  \
             the description: {described}\n  line {} of the file: {}",
            path.display(),
            own.line,
            own.text
        )
    })
}

/// A description of a source's function, with its limits left blank. The error refuses one that
/// cannot be described.
pub(crate) fn draft(path: &Path) -> anyhow::Result<Option<String>> {
    let Some((language, text)) = read(path) else { return Ok(None) };
    if let Some(class) = language.design_class(&text) {
        anyhow::bail!(design_problem(path, &class));
    }
    let reads_stdin = Regex::new(r"\bmain\b|stdin|input\(|readFileSync|readline")?.is_match(&text);
    let is_function = text.contains("Solution") || !reads_stdin;
    let declared = language.signature_in(&text, None).filter(|_| is_function);
    let Some(Declared { signature, .. }) = declared else { return Ok(None) };
    let has_nodes = |(_, kind): &(String, Type)| kind.to_string().contains("Node[]");
    anyhow::ensure!(
        !signature.parameters.iter().any(has_nodes),
        "{} takes an array of lists or trees, which a description cannot state",
        path.display()
    );
    Ok(Some(description(&signature)))
}

fn read(path: &Path) -> Option<(&'static Language, String)> {
    let text = workshop::source(path).ok()?;
    Some((Language::decide(path, &text)?, text))
}

fn design_problem(path: &Path, class: &str) -> String {
    format!(
        "{} answers a design problem, with the class {class}; gridjudge judges one function, and no \
         design problem",
        path.display()
    )
}

fn description(Signature { name, parameters, returns }: &Signature) -> String {
    let is_free = |size: &String| parameters.iter().all(|(name, _)| name != size);
    let numbered = (2..).map(|number| format!("n{number}"));
    let mut sizes = ["n", "m"].map(str::to_owned).into_iter().chain(numbered).filter(is_free);
    let (mut written, mut rules) = (Vec::new(), String::new());
    for (name, kind) in parameters {
        let (mut item, mut brackets) = (kind, 0);
        while let Type::Array(inner) = item {
            (item, brackets) = (inner, brackets + 1);
        }
        brackets += usize::from(matches!(item, Type::ListNode | Type::TreeNode));
        let own: Vec<_> = sizes.by_ref().take(brackets).collect();
        written.push(format!(
            "{item} {name}{}",
            String::from_iter(own.iter().map(|size| format!("[{size}]")))
        ));
        rules.extend(own.iter().map(|size| format!("{BLANK} <= {size} <= {BLANK}\n")));
        rules += &match item {
            Type::Bool => String::new(),
            Type::Char => format!("{name} is [a-z]\n"),
            Type::String => format!("{name} is [a-z]{{{BLANK},{BLANK}}}\n"),
            Type::Double => format!("{BLANK} <= {name} <= {BLANK}\n{name} has 5 decimals\n"),
            _ => format!("{BLANK} <= {name} <= {BLANK}\n"),
        };
    }
    let returns = returns.as_ref().map_or("void".to_owned(), Type::to_string);
    format!(
        "# Put the statement's limit in place of each {BLANK}, check each pattern, and add its guarantees.\n\
         function {name}({}) -> {returns}\n\n{rules}",
        written.join(", ")
    )
}

#[cfg(test)]
mod tests {
    use gridjudge_description::Description;

    use super::*;

    #[test]
    fn a_draft_is_a_description_once_its_limits_are_filled_in() {
        let kinds = [
            Type::Int.array().array(),
            Type::Long,
            Type::Double,
            Type::Bool,
            Type::Char.array(),
            Type::String.array(),
            Type::ListNode,
            Type::TreeNode,
        ];
        let parameters =
            ["grid", "n", "x", "flag", "letters", "words", "head", "root"].map(str::to_owned);
        let parameters = parameters.into_iter().zip(kinds).collect();
        let signature = Signature { name: "solve".to_owned(), parameters, returns: None };
        let draft = description(&signature);
        assert!(draft.contains("function solve(int grid[m][n2], long n, double x,"), "{draft}");
        assert!(Description::parse(&draft).is_err());
        let filled = Description::parse(&draft.replace(BLANK, "2")).unwrap();
        assert_eq!(filled.function().unwrap().to_string(), signature.to_string());
    }
}
