//! Where people live.

use defilade_base::Vec2;

use super::Land;
use super::capsules::{Capsule, Capsules};
use super::noise::{lerp, smoothstep};

/// The least distance between towns.
const TOWN_SPACING_M: f32 = 11_000.0;
/// Nobody settles on steeper ground.
const STEEPEST: f32 = 0.14;

/// How large a settlement is, largest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Town,
    Village,
    Hamlet,
    Farm,
}

pub(super) struct Settlement {
    pub rank: Rank,
    pub at: Vec2,
    /// About how far its houses reach.
    pub radius_m: f32,
    /// The direction in which it is longest.
    axis: Vec2,
}

impl Settlement {
    /// How far out `at` lies: 0 in the middle and 1 at the edge, which is lobed like a real one.
    pub fn remoteness(&self, land: &Land, at: Vec2) -> f32 {
        let lobes = land.plan.noise("outskirts", 1.1 * self.radius_m, 2);
        let offset = Vec2::new(self.axis.dot(at - self.at) / 1.3, self.axis.perp_dot(at - self.at) * 1.25);
        offset.length() / self.radius_m * (1.0 + 0.9 * lobes.at(at)).clamp(0.65, 1.6)
    }
}

/// Settles the best sites first, largest settlements first.
pub(super) fn found(land: &Land) -> Vec<Settlement> {
    let plan = land.plan;
    let village_m = plan.character.village_spacing_m;
    let sites = sites(land);
    let mut draws = plan.draws("settlements");
    let mut taken = Capsules::new(plan.size_m, 1000.0);
    let mut settlements: Vec<Settlement> = Vec::new();
    let town_m = (plan.size_m / 12.0).min(800.0);
    let empty = plan.noise("empty quarters", 3000.0, 1);
    for (rank, spacing_m, radii_m) in [
        (Rank::Town, TOWN_SPACING_M, [0.9 * town_m, 1.1 * town_m]),
        (Rank::Village, 0.85 * village_m, [140.0, 400.0]),
        (Rank::Hamlet, 0.5 * village_m, [80.0, 140.0]),
        (Rank::Farm, 0.36 * village_m, [45.0, 60.0]),
    ] {
        let margin_m = (plan.size_m / 4.0).min(if rank == Rank::Town { 3000.0 } else { 350.0 });
        for &at in sites.iter().filter(|&&at| plan.inside_m(at) > margin_m) {
            let suits = match rank {
                Rank::Town => plan.size_m >= 4000.0 && !land.water.barriers.clear(at, 300.0),
                Rank::Village => true,
                Rank::Hamlet | Rank::Farm => empty.at(at) > -0.05 && land.relief.prominence_m.at(at) < 4.0,
            };
            if suits && taken.clear(at, spacing_m) {
                // Most are small.
                let radius_m = lerp(radii_m[0], radii_m[1], draws.uniform() * draws.uniform().sqrt());
                let axis = land.relief.heights_m.gradient(at).perp().normalize_or(Vec2::X);
                taken.add(Capsule::disk(at, radius_m));
                settlements.push(Settlement { rank, at, radius_m, axis });
            }
        }
    }
    settlements
}

/// Dry and level spots, best first: low, near water and off the flood plain.
fn sites(land: &Land) -> Vec<Vec2> {
    let Land { plan, relief, water } = land;
    let hill_slope = plan.character.hill_slope;
    let mut sites: Vec<(f32, Vec2)> = Vec::new();
    for (at, mut draws) in plan.scatter("sites", (plan.size_m / 12.0).min(170.0)) {
        let (slope, prominence) = (relief.slope(at), relief.prominence_m.at(at) / (100.0 * hill_slope));
        let on_crest =
            relief.prominence_m.at(at) > 12.0 || relief.heights_m.at(at) > plan.character.tree_line_m - 150.0;
        if slope > STEEPEST
            || relief.steepness.at(at) > 2.2 * STEEPEST
            || on_crest
            || !water.barriers.clear(at, 90.0)
            || !water.streams.clear(at, 45.0)
        {
            continue;
        }
        let by_river = water.barriers.nearest(at, 300.0).is_some_and(|it| (4.0..20.0).contains(&it.radius_m));
        let watered = f32::from(!water.streams.clear(at, 200.0)) + 1.5 * f32::from(by_river);
        let drawbacks = 12.0 * slope
            + 0.5 * prominence
            + 0.7 * relief.floor.at(at)
            + smoothstep(900.0, 0.0, plan.inside_m(at));
        sites.push((0.6 * watered - drawbacks + draws.uniform(), at));
    }
    sites.sort_by(|a, b| b.0.total_cmp(&a.0));
    sites.into_iter().map(|(_, at)| at).collect()
}
