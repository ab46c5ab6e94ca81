//! Lists as JSON, Python, NumPy, C, Java and Rust write them.

use super::error::Error;
use super::limits::push;
use super::source::{Source, first_line};
use super::words::{is_comment, is_digits, is_letter};

const MAX_DEPTH: usize = 8;
const OPEN: [char; 3] = ['[', '{', '('];

/// Where a list starts in a line: any list at its start, or a list of lists or an object in code
/// or in a sentence.
pub(crate) fn find(source: &Source<'_>, line: &str) -> Option<usize> {
    // `[BOJ 14503]` and `(draft)` are titles.
    let has_items = line.contains(',') && line.ends_with([']', '}', ',']);
    if line.strip_prefix(OPEN).is_some_and(|inside| has_items || !inside.starts_with(is_letter)) {
        return Some(0);
    }
    memchr::memchr2_iter(b'[', b'{', line.as_bytes()).find(|&at| {
        let list = source.starting_at(&line[at..]);
        is_object(list) || without_constructor(skip_space(&list[1..])).starts_with(OPEN)
    })
}

/// The list that starts `text`, up to its closing bracket.
pub(crate) fn take<'a>(source: &Source<'_>, text: &'a str) -> Result<&'a str, Error> {
    let (mut open, mut at) = (Vec::new(), 0);
    // A list that opens straight after a cell shows where a closing bracket was lost.
    let (mut follows_cell, mut suspect) = (false, None);
    while let Some(&byte) = text.as_bytes().get(at) {
        let here = || &text[at..=at];
        match byte {
            b'[' | b'{' | b'(' if open.len() == MAX_DEPTH => {
                let message = format!("lists nest deeper than the limit of {MAX_DEPTH}");
                return Err(source.error(here(), message).past_limit());
            }
            b'[' | b'{' | b'(' => {
                suspect = suspect.or(open.last().copied().filter(|_| follows_cell));
                open.push(here());
                follows_cell = false;
            }
            b']' | b'}' | b')' => {
                let opener = open.pop().unwrap_or_default();
                let partner = &"]})"["[{(".find(opener).unwrap_or(0)..][..1];
                if here() != partner {
                    let expected = format!("the bracket `{partner}` to match `{opener}`");
                    return Err(source.expected(here(), &expected));
                } else if open.is_empty() {
                    return Ok(&text[..=at]);
                }
                follows_cell = false;
            }
            b'"' | b'\'' => {
                at += string_length(&text[at..]).map_or(0, |length| length - 1);
                follows_cell = true;
            }
            b'#' | b'/' if starts_comment(&text[at..]) => at += first_line(&text[at..]).len() - 1,
            b'0'..=b'9' => follows_cell = true,
            b':' => follows_cell = false,
            _ => {}
        }
        at += 1;
    }
    let opener = suspect.or(open.last().copied()).unwrap_or(text);
    Err(source.error(opener, "this list is never closed"))
}

/// A list's items: lists with their brackets, strings with their quotes, and words.
pub(crate) fn items<'a>(source: &Source<'_>, list: &'a str) -> Result<Vec<&'a str>, Error> {
    let (mut items, mut rest) = (Vec::new(), skip_space(inside(list)));
    while !rest.is_empty() {
        let is_named = rest.starts_with(|first: char| first.is_ascii_alphabetic() || first == '&');
        let value = if is_named { without_constructor(rest) } else { rest };
        let item = if value.starts_with(OPEN) {
            take(source, value)?
        } else {
            let word = || value.find([',', ' ', '\t', '\n']).unwrap_or(value.len());
            &value[..string_length(value).unwrap_or_else(word)]
        };
        if item.is_empty() {
            return Err(source.expected(item, "a value"));
        }
        // The parentheses of `array([1, 2])` are no list.
        let argument = skip_space(item.strip_prefix('(').unwrap_or_default());
        let is_call = value.len() < rest.len() && argument.starts_with('[');
        push(&mut items, if is_call { take(source, argument)? } else { item })?;
        rest = skip_space(&value[item.len()..]);
        rest = skip_space(rest.strip_prefix(',').unwrap_or(rest));
    }
    Ok(items)
}

/// A list without its brackets.
pub(crate) fn inside(list: &str) -> &str {
    &list[1..list.len() - 1]
}

pub(crate) fn is_list(item: &str) -> bool {
    item.starts_with(OPEN) && !is_object(item)
}

/// Whether an item is a list with no list or object in it.
pub(crate) fn is_flat(item: &str) -> bool {
    is_list(item) && memchr::memchr3(b'[', b'{', b'(', &item.as_bytes()[1..]).is_none()
}

/// Whether an item is an object, or a list with lists or objects in it.
pub(crate) fn is_nested(item: &str) -> bool {
    item.starts_with(OPEN) && !is_flat(item)
}

pub(crate) fn is_object(item: &str) -> bool {
    item.strip_prefix('{').map(skip_space).is_some_and(|rest| {
        let name = || rest.find(|next: char| !next.is_alphanumeric()).unwrap_or(0);
        let (key, rest) = rest.split_at(string_length(rest).unwrap_or_else(name));
        !is_digits(key) && rest.trim_start().starts_with(':')
    })
}

/// The list that is all of a string's text, as in `"input": "[[1]]"`.
pub(crate) fn in_string<'a>(source: &Source<'_>, item: &'a str) -> Option<&'a str> {
    let text = item.strip_prefix('"')?.strip_suffix('"')?.trim();
    (text.starts_with('[') && take(source, text).ok()? == text).then_some(text)
}

/// Drops what code puts before a bracket: `vec!`, `np.array`, `new int[]`.
fn without_constructor(text: &str) -> &str {
    let known = "vec!,&,array,np.array,tensor,List.of,Arrays.asList,listOf,new int[],new char[]";
    let rest = known.split(',').find_map(|name| text.strip_prefix(name)).map(str::trim_start);
    rest.filter(|rest| rest.starts_with(OPEN)).unwrap_or(text)
}

fn skip_space(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii_start();
        if !starts_comment(text) {
            return text;
        }
        text = &text[first_line(text).len()..];
    }
}

/// Within a list, `#` needs a space after it, so that it hides no bracket as a damaged cell.
fn starts_comment(text: &str) -> bool {
    (text.starts_with("//") || text.starts_with("# ")) && is_comment(first_line(text))
}

/// The length of the string that starts `text`, with its quotes, if it ends on its line.
fn string_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate();
    let (_, quote) = bytes.next().filter(|(_, byte)| matches!(byte, b'"' | b'\''))?;
    loop {
        match bytes.next()? {
            (_, b'\n') => return None,
            (_, b'\\') => _ = bytes.next(),
            (at, byte) if byte == quote => return Some(at + 1),
            _ => {}
        }
    }
}
