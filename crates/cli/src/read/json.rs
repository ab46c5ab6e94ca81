//! Finds the cases in lists of cases and in JSON objects.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::error::Error;
use super::label::{self, Kind};
use super::limits::push;
use super::lists;
use super::source::Source;

/// What a list or an object holds.
pub(crate) enum Item<'a> {
    /// It may be damaged.
    Case(&'a str),
    /// A grid that is named as the solution of a case, and that case.
    Solution(&'a str, Option<&'a str>),
    /// The answer to the case just before it.
    Answer(&'a str),
}

pub(crate) struct Walk<'w, 'a> {
    pub(crate) source: &'w Source<'a>,
    /// Whether a string or a flat list may be a whole case. A list of lists always may.
    pub(crate) is_case: fn(&str) -> bool,
}

impl<'a> Walk<'_, 'a> {
    /// Finds the items in a case, an object, or a list of either.
    pub(crate) fn items(&self, value: &'a str, found: &mut Vec<Item<'a>>) -> Result<(), Error> {
        let value = lists::in_string(self.source, value).unwrap_or(value);
        if lists::is_object(value) {
            return self.object(value, found);
        }
        let items = if lists::is_list(value) { lists::items(self.source, value)? } else { vec![] };
        let is_case = |item: &&str| {
            lists::is_nested(item) || item.starts_with("\"[[") || (self.is_case)(item)
        };
        let is_row = |item: &&&str| lists::is_flat(item) && item.len() > 2 && !is_case(item);
        // One damaged row must not turn a grid into a list of cases.
        if items.iter().any(is_case) && 2 * items.iter().filter(is_row).count() <= items.len() {
            return items.into_iter().try_for_each(|item| self.items(item, found));
        }
        push(found, Item::Case(value))
    }

    /// Members are told by their names, or else by what they hold.
    fn object(&self, object: &'a str, found: &mut Vec<Item<'a>>) -> Result<(), Error> {
        let (mut case, mut solution, mut answer) = (None, None, None);
        let members = members(self.source, object)?;
        let has_name = members.iter().any(|(key, _)| label::names_case(key));
        for (key, value) in members {
            let slot = match (label::kind(&key), self.holds_case(value)?) {
                (Kind::Answer | Kind::Solution, true) => &mut solution,
                (Kind::Answer, false) => &mut answer,
                _ if label::names_case(&key) => &mut case,
                // Beside a named case, only `mat2` or an object may be another.
                (kind, true) if !has_name || kind == Kind::Case || value.contains('{') => &mut case,
                _ => continue,
            };
            if let Some((other, _)) = slot.replace((key.clone(), value)) {
                let error =
                    self.source.error(value, format!("both `{other}` and `{key}` may be meant"));
                return Err(error.help("give each case its own object; name a solution `solution`"));
            }
        }
        match [case, solution].map(|member| member.map(|(_, value)| value)) {
            [case, Some(solution)] => push(found, Item::Solution(solution, case))?,
            [Some(case), None] => self.items(case, found)?,
            [None, None] => return Err(self.source.error(object, "this object holds no case")),
        }
        answer.map_or(Ok(()), |(_, value)| push(found, Item::Answer(value)))
    }

    fn holds_case(&self, value: &str) -> Result<bool, Error> {
        let parts = match lists::in_string(self.source, value).unwrap_or(value) {
            object if lists::is_object(object) => {
                members(self.source, object)?.into_iter().map(|(_, value)| value).collect()
            }
            list if lists::is_nested(list) => lists::items(self.source, list)?,
            other => return Ok((self.is_case)(other)),
        };
        let has_rows = !lists::is_object(value) && parts.iter().any(|part| lists::is_list(part));
        parts.iter().try_fold(has_rows, |found, part| Ok(found || self.holds_case(part)?))
    }
}

/// Every member in order. A map would lose one of two with the same key.
fn members<'a>(source: &Source<'_>, object: &'a str) -> Result<Vec<(String, &'a str)>, Error> {
    serde_json::Deserializer::from_str(object).deserialize_map(Members).map_err(|error| {
        let line = object.lines().nth(error.line().saturating_sub(1)).unwrap_or(object);
        let place = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
        let cause = error.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        source.error(&place[..0], format!("this object is not JSON: {cause}"))
    })
}

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(String, &'a str)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            members.push((key, value.get()));
        }
        Ok(members)
    }
}
