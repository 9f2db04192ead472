//! Frontage and depth on an empty plain. Offsets are in meters to the right and to the front.

use defilade_base::{Vec2, vec2};
use defilade_model::{Branch, Echelon};
use defilade_terrain::Grid;

use crate::resolve::Node;

/// Up to this many platoons stand in one rank.
const MOST_PLATOONS_ABREAST: usize = 3;
const MOST_SUPPORT_ABREAST: usize = 6;

/// Where a unit's parts stand, about its middle.
#[derive(Clone, Debug, Default)]
pub struct Formation {
    /// Its frontage and depth.
    pub size_m: Vec2,
    /// Each subunit with its offset. The unit's own id stands for its headquarters.
    pub slots: Vec<(usize, Vec2)>,
}

/// The formation of every unit, by id. A platoon takes a square of `interval_m`.
pub fn formations(nodes: &[Node], interval_m: f32) -> Vec<Formation> {
    let mut formations = vec![Formation::default(); nodes.len()];
    for (unit, node) in nodes.iter().enumerate().rev() {
        if node.echelon <= Echelon::Platoon {
            formations[unit].size_m = Vec2::splat(interval_m);
            continue;
        }
        let size_m =
            |part: usize| if part == unit { Vec2::splat(interval_m) } else { formations[part].size_m };
        formations[unit] = in_ranks(&ranks(nodes, unit), size_m);
    }
    formations
}

/// Scouts lead, the main body follows in ranks, and then come the headquarters and the supporting arms.
fn ranks(nodes: &[Node], unit: usize) -> Vec<Vec<usize>> {
    let node = &nodes[unit];
    let [mut scouts, mut main, mut rear, mut support] = [const { Vec::new() }; 4];
    for &child in node.children.iter().filter(|&&child| nodes[child].at.is_none()) {
        match nodes[child].branch {
            branch if branch == node.branch => main.push(child),
            Branch::Reconnaissance => scouts.push(child),
            Branch::AntiTank | Branch::Transport => rear.push(child),
            branch if branch.is_support() => support.push(child),
            _ => main.push(child),
        }
    }
    if !node.holdings.is_empty() {
        rear.insert(rear.len() / 2, unit);
    }
    let platoons_only = main.iter().all(|&child| nodes[child].echelon <= Echelon::Platoon);
    let abreast = if platoons_only && main.len() <= MOST_PLATOONS_ABREAST {
        main.len()
    } else {
        usual_abreast(main.len())
    };
    let ranks = [&scouts[..]].into_iter().chain(main.chunks(abreast.max(1))).chain([&rear[..]]);
    let ranks = ranks.chain(support.chunks(MOST_SUPPORT_ABREAST));
    ranks.filter(|rank| !rank.is_empty()).map(<[usize]>::to_vec).collect()
}

/// Two up and one or two back, three up and two back, and so on.
pub fn usual_abreast(count: usize) -> usize {
    (count as f32).sqrt().ceil() as usize
}

/// Ranks from front to rear, each centered.
pub fn in_ranks(ranks: &[Vec<usize>], size_m: impl Fn(usize) -> Vec2) -> Formation {
    let mut formation = Formation::default();
    for rank in ranks {
        let width_m: f32 = rank.iter().map(|&part| size_m(part).x).sum();
        let depth_m = rank.iter().map(|&part| size_m(part).y).fold(0.0, f32::max);
        let mut left_m = -width_m / 2.0;
        for &part in rank {
            let size_m = size_m(part);
            formation.slots.push((part, vec2(left_m + size_m.x / 2.0, -formation.size_m.y - size_m.y / 2.0)));
            left_m += size_m.x;
        }
        formation.size_m = vec2(formation.size_m.x.max(width_m), formation.size_m.y + depth_m);
    }
    formation.slots.iter_mut().for_each(|(_, offset)| offset.y += formation.size_m.y / 2.0);
    formation
}

/// The offset of one of `count` in rows of up to `abreast`, the first row through the middle.
pub fn in_rows(index: usize, count: usize, abreast: usize, interval_m: f32) -> Vec2 {
    let (row, place) = (index / abreast, index % abreast);
    let in_row = (count - row * abreast).min(abreast);
    vec2(place as f32 - (in_row - 1) as f32 / 2.0, -(row as f32)) * interval_m
}

/// Where a formation lies on the map.
#[derive(Clone, Copy, Debug)]
pub struct Stance {
    /// Its middle.
    pub at: Vec2,
    /// Which way it faces.
    pub heading: Vec2,
    /// Below 1 where it has closed up to fit.
    pub scale: f32,
}

impl Stance {
    /// At full size.
    pub fn new(at: Vec2, heading: Vec2) -> Self {
        Self { at, heading, scale: 1.0 }
    }

    /// The point of the map at an offset.
    pub fn point(&self, offset: Vec2) -> Vec2 {
        self.at + (self.heading * offset.y - self.heading.perp() * offset.x) * self.scale
    }

    /// Closed up to as little as half, and then moved, so that a formation of `size_m` lies on the map.
    pub fn fitted(self, size_m: Vec2, grid: &Grid) -> Self {
        let reach = (self.heading.abs() * size_m.y + self.heading.perp().abs() * size_m.x) / 2.0;
        let fits_here = (self.at.min(grid.size_m() - self.at) / reach).min_element();
        let fits_at_all = (grid.size_m() / (2.0 * reach)).min_element();
        let scale = fits_here.clamp(0.5, 1.0).min(fits_at_all);
        Self { at: self.at.min(grid.size_m() - reach * scale).max(reach * scale), scale, ..self }
    }
}
