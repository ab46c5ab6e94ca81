//! Which submissions fail alike.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Class, Member};
use crate::report::summary::{Example, Summary};

/// Two or more submissions with the same known mistake, or else with the same verdict and output on
/// the same input.
pub(super) struct Group<'a> {
    /// The one with the shortest input comes first.
    pub(super) members: Vec<Failing<'a>>,
}

pub(super) struct Failing<'a> {
    pub(super) member: &'a Member<'a>,
    pub(super) summary: &'a Summary,
    pub(super) example: &'a Example,
}

impl Class<'_> {
    /// The largest comes first.
    pub(super) fn groups(&self) -> Vec<Group<'_>> {
        let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for member in &self.members {
            if let Ok(summary @ Summary { example: Some(example), .. }) = &member.row.summary {
                let likeness = match &summary.mistake {
                    Some((id, _)) => (id, None),
                    None => (&summary.verdict, Some(&example.digest)),
                };
                alike.entry(likeness).or_default().push(Failing { member, summary, example });
            }
        }
        let mut groups: Vec<_> = alike.into_values().filter(|members| members.len() > 1).collect();
        groups.sort_by_key(|members| (Reverse(members.len()), members[0].member.name));
        for members in &mut groups {
            members.sort_by_key(|failing| failing.example.input_bytes);
        }
        groups.into_iter().map(|members| Group { members }).collect()
    }
}

/// The number of a member's group, from 1.
pub(super) fn number_of(member: &Member<'_>, groups: &[Group<'_>]) -> Option<usize> {
    let is_it = |failing: &Failing<'_>| std::ptr::eq(failing.member, member);
    groups.iter().position(|group| group.members.iter().any(is_it)).map(|index| index + 1)
}
