//! Reads the signature that a source gives its own function. No verdict rests on this.

mod functions;

pub(crate) use functions::{Function, Style, functions};

use crate::signature::{Signature, Type};
use crate::source::{Source, line_at, regex};

/// A function, as a source declares it.
#[derive(Clone, Debug)]
pub struct Declared {
    /// Where the language has one type for several of ours, this holds `int` or `string`.
    pub signature: Signature,
    /// Its line, from 1.
    pub line: usize,
    /// The declaration, on one line.
    pub text: String,
    style: Style,
}

/// Words that say nothing of a type's shape.
const IGNORED: &str = "const static inline final public private protected virtual std struct unsigned \
    typing Optional Option Box Rc RefCell mut inout readonly null None undefined";
const CONTAINERS: &str = "vector List list Vec Array ArrayList MutableList Sequence";

impl Declared {
    /// Whether it can be the function that is described. It is not held to a difference that its
    /// language cannot state, or that does no harm.
    pub fn fits(&self, described: &Signature) -> bool {
        let has_char = !matches!(self.style, Style::Python | Style::Script);
        let plain = |kind: &Type| {
            let (item, dimensions) = kind.shape();
            let item = match item {
                Type::Long => Type::Int,
                Type::Double if self.style == Style::Script => Type::Int,
                Type::Char if !has_char => Type::String,
                other => other.clone(),
            };
            // C has `char*` for both.
            let is_text = self.style == Style::C && item == Type::String;
            if is_text { (Type::Char, dimensions + 1) } else { (item, dimensions) }
        };
        let own = &self.signature;
        own.types().map(plain).eq(described.types().map(plain))
            && own.returns.as_ref().map(plain) == described.returns.as_ref().map(plain)
    }

    /// The function of a name, or else the one that a judge would call.
    pub(crate) fn find(source: &Source, style: Style, name: Option<&str>) -> Option<Self> {
        let (all, code) = (functions(source, style), source.code());
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        let is_wanted = |function: &&Function| match name {
            Some(name) => plain(name) == plain(&function.name),
            None => is_entry(function, &all, &code),
        };
        let mut wanted: Vec<_> = all.iter().filter(is_wanted).collect();
        let rank = |function: &Function| match function.owner.as_deref() {
            Some("Solution") => 0,
            None => 1,
            Some(_) => 2,
        };
        wanted.sort_by_key(|function| (rank(function), function.is_private));
        let function = wanted.first()?;
        let head = source.text[function.head.clone()].trim_end_matches(['{', ':', '=', '>', ' ']);
        let documented = documented(&source.text[..function.head.start]);
        Some(Self {
            signature: read(function, style).or_else(|| documented(function))?,
            line: line_at(&code, function.head.start),
            text: head.split_whitespace().collect::<Vec<_>>().join(" "),
            style,
        })
    }
}

/// The class of a design problem, whose judge calls several methods of one object.
pub(crate) fn design_class(source: &Source, style: Style) -> Option<String> {
    let (all, code) = (functions(source, style), source.code());
    let is_made = |ending| all.iter().any(|function| function.name.ends_with(ending));
    if source.has(r"\bSolution\b") || all.iter().any(|function| function.name == "main") {
        return None;
    }
    if style == Style::C && is_made("Create") && is_made("Free") {
        let maker = all.iter().find(|function| function.name.ends_with("Create"))?;
        return Some(maker.result.trim_matches(['*', ' ']).to_owned());
    }
    let mut entries = all.iter().filter(|function| is_entry(function, &all, &code));
    let owner = entries.clone().find_map(|function| function.owner.clone())?;
    let methods = all.iter().filter(|function| function.owner.as_ref() == Some(&owner));
    let is_free = |function: &Function| function.owner.is_none() && function.name != owner;
    let has_several =
        methods.filter(|method| !method.is_private && !is_constructor(method)).count() > 1;
    (has_several && !entries.any(is_free)).then_some(owner)
}

fn is_constructor(Function { name, owner, .. }: &Function) -> bool {
    ["__init__", "new", "constructor", "Constructor"].contains(&name.as_str())
        || owner.as_ref() == Some(name)
}

/// Whether only a judge could call it.
fn is_entry(function: &Function, all: &[Function], code: &str) -> bool {
    let call = regex(&format!(r"\b{}\b", function.name));
    let calls = |other: &Function| {
        ![&function.name, "main"].contains(&other.name.as_str())
            && call.is_match(&code[other.body.clone()])
    };
    let is_node = ["ListNode", "TreeNode"].contains(&function.name.as_str());
    !(function.name == "main"
        || function.is_private
        || is_node
        || is_constructor(function)
        || all.iter().any(calls))
}

fn read(function: &Function, style: Style) -> Option<Signature> {
    let is_own = |text: &&String| !regex(r"\A(&?(mut )?self|cls|void)\z").is_match(text);
    let mut parameters: Vec<(String, Type)> = Vec::new();
    let (mut sizes, mut last_type) = (Vec::new(), String::new());
    // Backwards, since in Go a name takes the type that follows, and in C a size follows its array.
    for text in function.parameters.iter().filter(is_own).rev() {
        let text = text.split('=').next()?.trim();
        let (name, kind) = match style {
            Style::C | Style::TypeFirst => {
                let found = regex(r"(?s)\A(.*?)(\w+)\s*((?:\[\w*\])*)\z").captures(text)?;
                (found[2].to_owned(), format!("{}{}", &found[1], &found[3]))
            }
            Style::Go => {
                let (name, kind) = text.split_once(' ').unwrap_or((text, &last_type));
                (name.to_owned(), kind.to_owned())
            }
            _ => {
                let (names, kind) = text.split_once(':')?;
                (names.split_whitespace().last()?.to_owned(), kind.to_owned())
            }
        };
        if style == Style::C && regex(r".(Size|Sizes)\z").is_match(&name) {
            sizes.push(name);
            continue;
        }
        let dimensions = sizes.iter().filter(|size| !size.starts_with("return")).count();
        parameters.insert(0, (name, parse(&kind, style, dimensions)?));
        sizes.retain(|size| size.starts_with("return"));
        last_type = kind;
    }
    let is_void = regex(r"\b(void|Void|Unit)\z|\A(None|\(\))\z").is_match(&function.result)
        || function.result.is_empty() && !matches!(style, Style::Python | Style::Script);
    let returns = if is_void { None } else { Some(parse(&function.result, style, sizes.len())?) };
    (!parameters.is_empty()).then(|| Signature {
        name: camel_case(&function.name),
        parameters,
        returns,
    })
}

/// LeetCode's JavaScript has its types in a comment, which ends the text before the function.
fn documented(before: &str) -> impl Fn(&Function) -> Option<Signature> {
    let comment = before.trim_end().strip_suffix("*/").and_then(|text| text.rsplit("/*").next());
    move |function| {
        let tags = regex(r"@(param|returns?) \{([^}]*)\} *(\w*)");
        let (mut parameters, mut returns) = (Vec::new(), None);
        for tag in tags.captures_iter(comment?) {
            let kind = || parse(&tag[2], Style::Script, 0);
            match &tag[1] {
                "param" => parameters.push((tag[3].to_owned(), kind()?)),
                _ => returns = Some(if &tag[2] == "void" { None } else { Some(kind()?) }),
            }
        }
        let signature =
            Signature { name: camel_case(&function.name), parameters, returns: returns? };
        (signature.parameters.len() == function.parameters.len()).then_some(signature)
    }
}

/// `sizes` is how many of C's size arguments go with it.
fn parse(text: &str, style: Style, sizes: usize) -> Option<Type> {
    let has = |list: &str, word: &str| list.split_whitespace().any(|known| known == word);
    let mut dimensions = match style {
        Style::C => text.matches(['*', '[']).count(),
        Style::Swift => text.matches('[').count(),
        _ => text.matches("[]").count(),
    };
    let mut item = None;
    for word in regex(r"\b[A-Za-z]\w*").find_iter(text).map(|word| word.as_str()) {
        let stem = word.strip_suffix("Array").filter(|stem| !stem.is_empty());
        dimensions += usize::from(stem.is_some() || has(CONTAINERS, word));
        item = match stem.unwrap_or(word) {
            "int" | "Int" | "Integer" | "i32" | "number" => item.or(Some(Type::Int)),
            "long" | "Long" | "i64" | "int64" | "int64_t" => Some(Type::Long),
            "double" | "Double" | "float" | "float64" | "f64" => Some(Type::Double),
            "bool" | "Bool" | "boolean" | "Boolean" => Some(Type::Bool),
            "char" | "Char" | "Character" | "character" | "byte" => Some(Type::Char),
            "str" | "string" | "String" => Some(Type::String),
            "ListNode" => Some(Type::ListNode),
            "TreeNode" => Some(Type::TreeNode),
            word if has(CONTAINERS, word) || has(IGNORED, word) => item,
            _ => return None,
        };
    }
    let item = match (item?, style) {
        (Type::Char, Style::C) if dimensions > sizes && text.contains('*') => {
            dimensions -= 1;
            Type::String
        }
        (node @ (Type::ListNode | Type::TreeNode), Style::C) => {
            dimensions = dimensions.checked_sub(1)?;
            node
        }
        (item, _) => item,
    };
    (dimensions <= 2).then(|| (0..dimensions).fold(item, |kind, _| kind.array()))
}

fn camel_case(name: &str) -> String {
    let upper = |found: &regex_lite::Captures<'_>| found[1].to_uppercase();
    regex(r"\B_(\w)").replace_all(name, upper).into_owned()
}

#[cfg(test)]
mod tests;
