//! What the cases that passed were like.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default)]
pub(crate) struct Coverage {
    /// How many came from each source.
    pub(crate) sources: BTreeMap<&'static str, usize>,
    /// How many had their answer compared.
    pub(crate) compared: usize,
    /// In the domain's order.
    pub(crate) sizes: Vec<Size>,
}

/// The values that one named size has had.
#[derive(Clone, Debug)]
pub(crate) struct Size {
    pub(crate) name: String,
    pub(crate) values: BTreeSet<u64>,
    /// The greatest of them in a case whose answer was compared.
    pub(crate) max_compared: Option<u64>,
}

impl Coverage {
    pub(crate) fn total(&self) -> usize {
        self.sources.values().sum()
    }

    pub(crate) fn add(
        &mut self,
        source: &'static str,
        sizes: Vec<(String, u64)>,
        is_compared: bool,
    ) {
        *self.sources.entry(source).or_default() += 1;
        self.compared += usize::from(is_compared);
        for (name, value) in sizes {
            let place = self.sizes.iter().position(|size| size.name == name).unwrap_or_else(|| {
                self.sizes.push(Size { name, values: BTreeSet::new(), max_compared: None });
                self.sizes.len() - 1
            });
            let size = &mut self.sizes[place];
            size.values.insert(value);
            size.max_compared = size.max_compared.max(is_compared.then_some(value));
        }
    }
}
