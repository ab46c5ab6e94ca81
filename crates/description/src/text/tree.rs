//! A binary tree in its two forms: the depths of its nodes from left to right, and LeetCode's
//! list of levels. Nothing here recurses, as a tree may be a path of 10^5 nodes.

/// The left and right child of each node, where nodes are numbered from left to right.
#[derive(Debug)]
pub(crate) struct Tree {
    pub(crate) root: Option<usize>,
    pub(crate) children: Vec<[Option<usize>; 2]>,
}

impl Tree {
    /// The node of least depth is the root, and so on to each side of it.
    pub(crate) fn new(depths: &[i128]) -> Self {
        let mut children = vec![[None; 2]; depths.len()];
        let mut right_edge: Vec<usize> = Vec::new();
        for (node, depth) in depths.iter().enumerate() {
            while let Some(deeper) = right_edge.pop_if(|last| depths[*last] > *depth) {
                children[node][0] = Some(deeper);
            }
            if let Some(&parent) = right_edge.last() {
                children[parent][1] = Some(node);
            }
            right_edge.push(node);
        }
        Self { root: right_edge.first().copied(), children }
    }

    /// Level by level, with `None` for a missing child, and none of those at the end.
    pub(crate) fn levels(&self) -> Vec<Option<usize>> {
        let mut levels = vec![self.root];
        let mut next = 0;
        while let Some(&node) = levels.get(next) {
            levels.extend(node.iter().flat_map(|&node| self.children[node]));
            next += 1;
        }
        levels.truncate(levels.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        levels
    }
}

/// For each node from left to right, its index in the list of levels and its depth. `None` if a
/// node has no parent.
pub(super) fn from_levels(present: &[bool]) -> Option<Vec<(usize, usize)>> {
    // The children of the k-th node of the list stand at 2k+1 and 2k+2.
    let mut first_child = vec![0; present.len()];
    for (count, at) in (0..present.len()).filter(|&at| present[at]).enumerate() {
        if at > 2 * count {
            return None;
        }
        first_child[at] = 2 * count + 1;
    }
    let (mut nodes, mut above, mut next) = (Vec::new(), Vec::new(), (0, 0));
    loop {
        while present.get(next.0) == Some(&true) {
            above.push(next);
            next = (first_child[next.0], next.1 + 1);
        }
        let Some((at, depth)) = above.pop() else { return Some(nodes) };
        nodes.push((at, depth));
        next = (first_child[at] + 1, depth + 1);
    }
}
