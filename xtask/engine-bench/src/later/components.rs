//! The size of the largest connected part of a graph, by union and find.

use bolero::generator::{ValueGenerator, produce};
use gridjudge_engine::Choices;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::subject::Subject;

pub struct Components;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    /// Sizes are kept in bytes.
    ByteSizes,
    /// The path for small graphs takes 65 nodes, and has 64 bits.
    WideMask,
    /// A root is looked for only three steps up.
    ShallowFind,
    /// An edge is taken for a repeat of the last if their ends agree in the low byte.
    ByteRepeat,
}

/// The number of nodes, and the edges.
type Graph = (usize, Vec<(usize, usize)>);

impl Subject for Components {
    type Case = Graph;
    type Answer = usize;
    type Bug = Bug;

    const NAME: &str = "components";
    const BUGS: &[(Bug, usize)] = &[
        (Bug::ByteSizes, 511),
        (Bug::WideMask, 66),
        (Bug::ShallowFind, 10),
        (Bug::ByteRepeat, 259),
    ];

    fn draw(from: &mut Choices) -> Graph {
        let (nodes, edges) = (from.size("nodes", 1..=500), from.size("edges", 0..=1000));
        (nodes, from.list(edges, |from| (from.index(nodes), from.index(nodes))))
    }

    fn strategy() -> impl Strategy<Value = Graph> {
        (1..=500_usize).prop_flat_map(|nodes| (Just(nodes), vec((0..nodes, 0..nodes), 0..=1000)))
    }

    fn generator() -> impl ValueGenerator<Output = Graph> {
        (1..=500_usize).and_then_gen(|nodes| {
            let edges = produce::<Vec<(usize, usize)>>().with().len(0..=1000_usize);
            (bolero::generator::constant(nodes), edges.values((0..nodes, 0..nodes)))
        })
    }

    fn size((nodes, edges): &Graph) -> usize {
        nodes + edges.len()
    }

    fn reference((nodes, edges): &Graph) -> usize {
        let mut labels: Vec<usize> = (0..*nodes).collect();
        for &(a, b) in edges {
            let (old, new) = (labels[a], labels[b]);
            labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
        }
        labels.sort_unstable();
        labels.chunk_by(|a, b| a == b).map(<[usize]>::len).max().unwrap()
    }

    fn fast((nodes, edges): &Graph, bug: Option<Bug>) -> usize {
        let (mut parents, mut sizes): (Vec<usize>, _) = ((0..*nodes).collect(), vec![1; *nodes]);
        let low = |(a, b): (usize, usize)| (a % 256, b % 256);
        let steps = if bug == Some(Bug::ShallowFind) { 3 } else { *nodes };
        let mask = if bug == Some(Bug::WideMask) && *nodes <= 65 { 63 } else { usize::MAX };
        for (at, &(a, b)) in edges.iter().enumerate() {
            if bug == Some(Bug::ByteRepeat) && at > 0 && low(edges[at - 1]) == low((a, b)) {
                continue;
            }
            let [a, b] = [a & mask, b & mask].map(|mut node| {
                for _ in 0..steps {
                    if parents[node] == node {
                        break;
                    }
                    node = parents[node];
                }
                node
            });
            if a != b {
                parents[a] = b;
                sizes[b] = (sizes[a] + sizes[b])
                    & if bug == Some(Bug::ByteSizes) { 255 } else { usize::MAX };
            }
        }
        sizes.into_iter().max().unwrap()
    }
}
