//! Two small algorithms on graphs whose nodes are numbered from 0.

#[derive(Debug)]
pub(crate) struct UnionFind(Vec<usize>);

impl UnionFind {
    pub(crate) fn new(nodes: usize) -> Self {
        Self((0..nodes).collect())
    }

    pub(crate) fn root(&mut self, mut node: usize) -> usize {
        while self.0[node] != node {
            self.0[node] = self.0[self.0[node]];
            node = self.0[node];
        }
        node
    }

    /// False if the two were joined already.
    pub(crate) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}

/// The nodes in an order in which every edge goes forward. It lacks those in or after a cycle.
pub(crate) fn topological_order(nodes: usize, edges: &[(usize, usize)]) -> Vec<usize> {
    let mut waits_for = vec![0; nodes];
    let mut after = vec![Vec::new(); nodes];
    for &(from, to) in edges {
        waits_for[to] += 1;
        after[from].push(to);
    }
    let mut order: Vec<_> = (0..nodes).filter(|&node| waits_for[node] == 0).collect();
    let mut next = 0;
    while let Some(&node) = order.get(next) {
        next += 1;
        for &to in &after[node] {
            waits_for[to] -= 1;
            order.extend((waits_for[to] == 0).then_some(to));
        }
    }
    order
}
