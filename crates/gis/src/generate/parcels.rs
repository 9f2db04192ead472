//! Dividing the land into plots that lie along its roads, its streams and its contours.

use defilade_base::{Draws, Vec2, math};
use rayon::prelude::*;

use super::Land;
use super::capsules::Capsules;
use super::lattice::Lattice;

/// The side of a block of plots that share a direction.
const BLOCK_M: f32 = 620.0;
/// A road this near to a line runs along it.
const ALONG_M: f32 = 13.0;

/// A convex plot, with its corners counterclockwise.
#[derive(Clone)]
pub(super) struct Parcel(pub Vec<Vec2>);

impl Parcel {
    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    pub fn middle(&self) -> Vec2 {
        math::centroid(self.0.iter().copied()).unwrap_or_default()
    }

    pub fn area_ha(&self) -> f32 {
        self.edges().map(|(a, b)| (a - self.0[0]).perp_dot(b - self.0[0])).sum::<f32>() / 20_000.0
    }

    /// A function for how far inside a point lies; negative outside.
    pub fn depth_gauge(&self) -> impl Fn(Vec2) -> f32 {
        let edges: Vec<_> = self.edges().filter_map(|(a, b)| Some((a, (b - a).try_normalize()?))).collect();
        move |at| edges.iter().map(|&(a, along)| along.perp_dot(at - a)).fold(f32::INFINITY, f32::min)
    }

    /// The plot without a strip along its edges.
    pub fn inset(&self, strip_m: f32) -> Self {
        self.edges().fold(self.clone(), |rest, (a, b)| {
            let inward = (b - a).perp().normalize_or_zero();
            rest.beyond(a + inward * strip_m, inward)
        })
    }

    /// The part on that side of a line through `at` to which `normal` points.
    fn beyond(&self, at: Vec2, normal: Vec2) -> Self {
        let mut corners = Vec::new();
        for (a, b) in self.edges() {
            let (from, to) = ((a - at).dot(normal), (b - at).dot(normal));
            if from >= 0.0 {
                corners.push(a);
            }
            if from * to < 0.0 {
                corners.push(a.lerp(b, from / (from - to)));
            }
        }
        corners.dedup_by(|a, b| a.distance(*b) < 0.5);
        Self(corners)
    }

    /// The least and greatest distance of a corner from `at` along `direction`.
    fn extent_m(&self, at: Vec2, direction: Vec2) -> (f32, f32) {
        let distances = self.0.iter().map(|&corner| (corner - at).dot(direction));
        distances.fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), m| (low.min(m), high.max(m)))
    }
}

/// Plots that cover the map.
pub(super) fn divide(land: &Land, roads: &Capsules) -> Vec<Parcel> {
    let plan = land.plan;
    let lattice = Lattice::new(plan.size_m, BLOCK_M, BLOCK_M);
    let middles = lattice.loose_positions(plan.draws("blocks").bits());
    let blocks = (0..lattice.count()).into_par_iter().flat_map_iter(|node| {
        let middle = middles[node];
        let square = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];
        let whole = Parcel(square.map(|corner| middle + corner * BLOCK_M).to_vec());
        let block = lattice.neighbors(node).fold(whole, |rest, other| {
            rest.beyond(middle.midpoint(middles[other]), (middle - middles[other]).normalize())
        });
        let mut draws = plan.draws("parcels").key(node as u64);
        let plot_ha = plan.character.field_ha * draws.between(0.8, 1.9);
        let mut surveyor = Surveyor { land, roads, draws, plot_ha, parcels: Vec::new() };
        surveyor.split_along_lines(block, land.relief.heights_m.gradient(middle).normalize_or(Vec2::X));
        surveyor.parcels
    });
    blocks.collect()
}

struct Surveyor<'a> {
    land: &'a Land,
    roads: &'a Capsules,
    draws: Draws,
    plot_ha: f32,
    parcels: Vec<Parcel>,
}

impl Surveyor<'_> {
    /// Cuts a block along the roads and streams that run through it, and then into plots.
    fn split_along_lines(&mut self, block: Parcel, grain: Vec2) {
        match self.longest_line(&block) {
            Some((at, normal)) => {
                self.split_along_lines(block.beyond(at, normal), normal);
                self.split_along_lines(block.beyond(at, -normal), normal);
            }
            None => self.split_into_plots(block, grain),
        }
    }

    /// A point on, and the normal of, the line that most road or stream in `block` runs along.
    fn longest_line(&self, block: &Parcel) -> Option<(Vec2, Vec2)> {
        if block.area_ha() < 1.0 {
            return None;
        }
        let middle = block.middle();
        let reach_m = block.0.iter().map(|&corner| (corner - middle).abs().max_element()).fold(0.0, f32::max);
        let water = &self.land.water;
        let near = [self.roads, &water.streams].into_iter().flat_map(|set| set.near(middle, reach_m));
        let depth_m = block.depth_gauge();
        let pieces: Vec<_> = near.filter(|piece| depth_m(piece.a) > 1.5 * ALONG_M).collect();
        let lines = pieces.iter().step_by(2).filter_map(|piece| {
            let normal = (piece.b - piece.a).perp().try_normalize()?;
            let support =
                pieces.iter().filter(|other| (other.a - piece.a).dot(normal).abs() < ALONG_M).count();
            (support >= 4).then_some((support, piece.a, normal))
        });
        lines.max_by_key(|line| line.0).map(|(_, at, normal)| (at, normal))
    }

    fn split_into_plots(&mut self, block: Parcel, grain: Vec2) {
        let area_ha = block.area_ha();
        if area_ha < self.plot_ha * self.draws.between(0.6, 1.5) {
            return self.parcels.extend((area_ha > 0.01).then_some(block));
        }
        let middle = block.middle();
        let (deep, wide) = (block.extent_m(middle, grain), block.extent_m(middle, grain.perp()));
        // Plots are long, with their short side on the road.
        let (normal, (low_m, high_m)) =
            if deep.1 - deep.0 > 2.0 * (wide.1 - wide.0) { (grain, deep) } else { (grain.perp(), wide) };
        let at = middle + normal * (low_m + (high_m - low_m) * self.draws.between(0.35, 0.65));
        self.split_into_plots(block.beyond(at, normal), grain);
        self.split_into_plots(block.beyond(at, -normal), grain);
    }
}
