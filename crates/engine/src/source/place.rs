/// Where in a case the next choice is made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    /// How many lists and nodes are around it.
    pub(crate) depth: u32,
    /// How many lists alone.
    pub(crate) lists: u32,
    /// The length of the innermost list.
    pub(crate) length: usize,
    /// The product of the lengths of all those lists: for a matrix, its cells.
    pub(crate) count: usize,
    /// Which of those `count` items this is.
    pub(crate) index: usize,
    /// How many entries the item has so far.
    pub(crate) field: usize,
    /// How many branches of a recursion are around it.
    pub(crate) recursion: usize,
    /// How many children the innermost branch has so far.
    pub(crate) children: usize,
}

impl Place {
    pub(crate) const TOP: Self = Self {
        depth: 0,
        lists: 0,
        length: 1,
        count: 1,
        index: 0,
        field: 0,
        recursion: 0,
        children: 0,
    };
}
