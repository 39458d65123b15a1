//! Lays the built index out in flat tables, arranged for queries.

use super::{
    Ascent, Branch, CHUNK, Chunks, Gate, HUB_BITS, NONE, Tables,
    entrances::CornerGates,
    graph::Graph,
    hop::{Hop, ShortcutCopier},
    labelling::Trees,
};
use crate::{
    Cell,
    jumps::{Jumps, Links, Target},
    moves::{Direction, is_wall_corner},
    path::Leg,
};

pub(super) struct Layout<'a> {
    pub jumps: &'a Jumps,
    pub links: &'a Links,
    pub graph: &'a Graph,
    pub contracted: &'a [u32],
}

#[derive(Clone, Copy)]
struct Entry {
    packed: u64,
    branch: u32,
    /// The first step towards the hub.
    direction: u8,
}

impl Layout<'_> {
    /// How many entries of labels fit in `room` bytes, beside their padding.
    pub fn entries_within(&self, room: usize) -> usize {
        let (entry, core_size) =
            (size_of::<u64>() + size_of::<u32>(), self.graph.cells.len() - self.contracted.len());
        let per_label = CHUNK * entry + size_of::<Chunks>() + 3 * size_of::<Gate>();
        room.saturating_sub(core_size * per_label) / (entry + size_of::<Branch>())
    }

    /// The most that the tables take beside the labels.
    pub fn bytes_without_labels(&self) -> usize {
        let (mut shortcuts, mut bytes) = (ShortcutCopier::new(&self.graph.shortcuts), 0);
        for edge in self.graph.edges.iter().flatten() {
            shortcuts.copy(edge.out);
        }
        for &vertex in self.contracted {
            bytes +=
                size_of::<u32>() + self.graph.edges[vertex as usize].len() * size_of::<Ascent>();
        }
        bytes
            + size_of_val(shortcuts.new.as_slice())
            + self.graph.cells.len() * size_of::<Gate>()
            + (self.jumps.id_count() + 1) * size_of::<CornerGates>()
    }

    pub fn tables(&self, trees: &Trees) -> Tables {
        let (mut tables, mut shortcuts) =
            (Tables::default(), ShortcutCopier::new(&self.graph.shortcuts));
        let by_rank =
            trees.iter().map(|tree| tree[0].vertex).chain(self.contracted.iter().rev().copied());
        let mut ranks = vec![0; self.graph.cells.len()];
        by_rank.zip(0..).for_each(|(vertex, rank)| ranks[vertex as usize] = rank);

        let mut labels = self.plant_trees(trees, &mut shortcuts, &mut tables.trees);
        tables.whole_labels = vec![Chunks::default(); trees.len()];
        for (corner, &vertex) in self.graph.vertices.iter().enumerate() {
            let is_contracted =
                ranks.get(vertex as usize).is_some_and(|&rank| rank as usize >= trees.len());
            tables.corner_gates.push(CornerGates::new(
                tables.gates.len(),
                is_contracted,
                self.links.points_of(self.jumps, corner),
            ));
            if vertex != NONE {
                self.add_corner(
                    corner,
                    ranks[vertex as usize],
                    std::mem::take(&mut labels[vertex as usize]),
                    &mut tables,
                );
            }
        }
        for &vertex in self.contracted.iter().rev() {
            tables.first_ascents.push(tables.ascents.len() as u32);
            for edge in &self.graph.edges[vertex as usize] {
                tables.ascents.push(Ascent::new(
                    edge.length,
                    ranks[edge.to as usize],
                    shortcuts.copy(edge.out),
                ));
            }
        }
        tables.first_ascents.push(tables.ascents.len() as u32);
        Tables { shortcuts: shortcuts.new, ..tables }
    }

    /// Stores the trees, and returns each vertex's label. Its own entry comes last.
    fn plant_trees(
        &self,
        trees: &Trees,
        shortcuts: &mut ShortcutCopier,
        branches: &mut Vec<Branch>,
    ) -> Vec<Vec<Entry>> {
        let mut labels = vec![Vec::new(); self.graph.cells.len()];
        for (tree, hub) in trees.iter().zip(0..) {
            let root = branches.len() as u32;
            for settled in tree {
                labels[settled.vertex as usize].push(Entry {
                    packed: settled.length << HUB_BITS | hub,
                    branch: branches.len() as u32,
                    direction: self
                        .first_step(self.graph.cells[settled.vertex as usize], settled.hop)
                        as u8,
                });
                branches.push(Branch {
                    hop: shortcuts.copy(settled.hop),
                    parent: settled.parent.saturating_add(root),
                });
            }
        }
        labels
    }

    fn first_step(&self, from: Cell, hop: Hop) -> Direction {
        if hop.is_shortcut() {
            return self.first_step(from, self.graph.shortcuts[hop.as_shortcut()][0]);
        }
        let (to, spine_first) = hop.as_plain(self.graph.columns);
        let [spine, rib] = Leg::pair(from, to, self.links.moves());
        if rib.steps == 0 || spine_first && spine.steps > 0 {
            spine.direction
        } else {
            rib.direction
        }
    }

    /// Stores a corner's label and gates. A contracted corner has no label, so one gate will do.
    fn add_corner(&self, corner: usize, rank: u32, mut label: Vec<Entry>, tables: &mut Tables) {
        let (cell, first, count) =
            (self.jumps.cell(corner), tables.labels.len() as u32, label.len());
        self.arrange(&mut label, cell);
        for chunk in label.as_chunks::<CHUNK>().0 {
            tables.labels.push(chunk.map(|entry| entry.packed));
            tables.branches.push(chunk.map(|entry| entry.branch));
        }
        let whole = Chunks { first, end: tables.labels.len() as u32 };
        if let Some(kept) = tables.whole_labels.get_mut(rank as usize) {
            *kept = whole;
        }
        for point in self.links.points_of(self.jumps, corner).take(if count == 0 { 1 } else { 4 }) {
            let ways_on = self.jumps.ways_on(point, self.links.moves());
            let needed = (1..count).filter(|&place| ways_on >> label[place].direction & 1 != 0);
            tables.gates.push(Gate {
                target: Target::new(self.jumps, cell),
                rank,
                label: head_or_tail(whole, needed),
            });
        }
    }

    /// Sorts a label by direction, once round from a wall, with the corner's own entry at both
    /// ends. Each of its gates then needs only a head or a tail of it.
    fn arrange(&self, label: &mut Vec<Entry>, cell: Cell) {
        let Some(own) = label.pop() else { return };
        let around = self.jumps.around(cell);
        let wall = [1, 3, 5, 7]
            .into_iter()
            .find(|&diagonal| is_wall_corner(around, diagonal))
            .unwrap_or(0);
        label.sort_by_key(|entry| usize::from(entry.direction).wrapping_sub(wall) % 8);
        label.insert(0, own);
        label.resize((label.len() + 1).next_multiple_of(CHUNK), own);
    }
}

/// The shorter of the head and the tail of `whole` that hold the entries at the places `needed`.
fn head_or_tail(whole: Chunks, needed: impl Iterator<Item = usize>) -> Chunks {
    let chunks = needed.map(|place| whole.first + (place / CHUNK) as u32);
    let (first, end) = chunks.fold((whole.end, whole.first + 1), |(first, end), chunk| {
        (first.min(chunk), end.max(chunk + 1))
    });
    let (head, tail) = (Chunks { end: end.min(whole.end), ..whole }, Chunks { first, ..whole });
    if first == whole.end || head.end - head.first <= tail.end - tail.first { head } else { tail }
}
