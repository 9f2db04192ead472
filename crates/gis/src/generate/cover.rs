//! What grows where: woods, fields, meadows, hedges, marsh and bare rock.

use defilade_base::{Draws, Vec2};
use defilade_terrain::{Area, Building, Polygon, Road, Surface};
use rayon::prelude::*;

use super::Land;
use super::capsules::{Capsule, Capsules};
use super::lattice::Layer;
use super::mask::{Mask, Patch};
use super::noise::{Noise, lerp, smoothstep};
use super::parcels::{self, Parcel};
use super::water::is_river;

/// Nothing steeper is plowed.
const STEEPEST_FIELD: f32 = 0.14;
/// How far a garden reaches from the walls.
const YARD_M: f32 = 17.0;
/// A smaller wood has no name.
const NAMED_WOOD_HA: f32 = 70.0;

pub(super) struct Cover {
    /// In the order in which they are painted.
    pub areas: Vec<Area>,
    /// A point in each large wood.
    pub woods: Vec<Vec2>,
}

pub(super) fn spread(land: &Land, roads: &[Road], buildings: &[Building]) -> Cover {
    let size_m = land.plan.size_m;
    let (mut yards, mut homes) = (Mask::new(size_m), Capsules::new(size_m, 300.0));
    for building in buildings {
        let corners = &building.footprint.rings[0];
        yards.add_parcel(&yard(corners));
        if homes.clear(corners[0], 70.0) {
            homes.add(Capsule::disk(corners[0], 0.0));
        }
    }
    let farmer = Farmer::new(land, homes);
    let parcels = parcels::divide(land, &Capsules::of_roads(size_m, roads));
    let draws = land.plan.draws("crops");
    let uses: Vec<Surface> = parcels
        .par_iter()
        .enumerate()
        .map(|(index, it)| farmer.use_of(it, draws.key(index as u64)))
        .collect();

    let (mut areas, mut hedges, mut trees) = (Vec::new(), Vec::new(), Mask::new(size_m));
    let mut draws = land.plan.draws("hedges");
    for (parcel, surface) in parcels.iter().zip(uses) {
        match surface {
            Surface::Forest => trees.add_parcel(parcel),
            Surface::Open => hedges.extend(farmer.hedge(parcel, &mut draws)),
            _ => {
                areas.extend(plot(parcel, surface));
                hedges.extend(farmer.hedge(parcel, &mut draws));
            }
        }
    }
    areas.extend(hedges);
    areas.extend(marshes(land, &farmer.homes));
    farmer.shape_woods(&mut trees);
    farmer.plant_copses(&mut trees);
    line_banks(land, &mut trees);
    trees.subtract(&yards);
    areas.extend(heights(land));
    let woods = trees.patches(0.12);
    let hearts = woods.iter().filter(|wood| wood.area_ha > NAMED_WOOD_HA).map(|wood| wood.heart).collect();
    areas.extend(woods.into_iter().map(|wood| {
        let canopy_m = if wood.area_ha < 2.0 { 12 + draws.index(6) } else { 18 + draws.index(8) };
        Area { surface: Surface::Forest, canopy_m: canopy_m as u8, shape: wood.shape }
    }));
    areas.extend(areas_of(yards.patches(0.4), Surface::BuiltUp));
    areas.extend(land.water.ponds.iter().map(|pond| area(Surface::Water, pond.shore.clone())));
    Cover { areas, woods: hearts }
}

/// The garden around a rectangular building.
fn yard(corners: &[Vec2]) -> Parcel {
    let outward = |index: usize| {
        let [before, after] = [3, 1].map(|turn| (corners[index] - corners[(index + turn) % 4]).normalize());
        corners[index] + (before + after) * YARD_M
    };
    Parcel((0..4).map(outward).collect())
}

fn area(surface: Surface, shape: Polygon) -> Area {
    Area { surface, canopy_m: surface.usual_canopy_m(), shape }
}

fn areas_of(patches: Vec<Patch>, surface: Surface) -> impl Iterator<Item = Area> {
    patches.into_iter().map(move |patch| area(surface, patch.shape))
}

/// A parcel within its grass margin, unless it is a sliver.
fn plot(parcel: &Parcel, surface: Surface) -> Option<Area> {
    let inner = parcel.inset(2.5);
    (inner.area_ha() > 0.15).then(|| area(surface, Polygon::new(inner.0)))
}

/// How much poorer the ground is than the poorest that is farmed: steep, high, far from home or of bad soil.
fn poverty(land: &Land, homes: &Capsules) -> Layer {
    let Land { plan, relief, .. } = land;
    let (lattice, soil) = (relief.floor.lattice, plan.noise("soil", 2600.0, 4));
    let values = lattice.map(|node, at| {
        let home_m = homes.nearest(at, 400.0).map_or(400.0, |home| home.gap_m(at));
        plan.character.woods_per_slope * relief.steepness.values[node]
            + 0.003 * relief.prominence_m.values[node] / plan.character.hill_slope
            + 0.5 * smoothstep(0.0, 400.0, home_m)
            - 0.6 * relief.floor.values[node]
            + 1.1 * soil.at(at)
    });
    let mut poverty = Layer { lattice, values };
    let mut sample: Vec<f32> =
        plan.scatter("soil samples", plan.size_m / 70.0).map(|(at, _)| poverty.at(at)).collect();
    sample.sort_by(f32::total_cmp);
    let poorest = sample[((1.0 - plan.character.wooded) * sample.len() as f32) as usize];
    poverty.values.iter_mut().for_each(|value| *value -= poorest);
    poverty
}

/// Decides what each parcel is good for.
struct Farmer<'a> {
    land: &'a Land,
    homes: Capsules,
    /// Where this is positive, the ground is left to the trees.
    poverty: Layer,
    pasture: Noise,
}

impl<'a> Farmer<'a> {
    fn new(land: &'a Land, homes: Capsules) -> Self {
        Self { land, poverty: poverty(land, &homes), homes, pasture: land.plan.noise("pasture", 900.0, 2) }
    }

    fn use_of(&self, parcel: &Parcel, mut draws: Draws) -> Surface {
        let relief = &self.land.relief;
        let at = parcel.middle();
        let margin = self.poverty.at(at) + draws.between(-0.03, 0.03);
        let floor = parcel.0.iter().map(|&corner| relief.floor.at(corner.midpoint(at))).fold(0.0, f32::max);
        if margin > 0.0 || parcel.area_ha() < 2.0 && draws.chance(0.035) {
            Surface::Forest
        } else if margin > -0.1 && draws.chance(0.08) {
            Surface::Scrub
        } else if floor > 0.55 && !self.land.water.is_dry(at, 130.0)
            || relief.steepness.at(at) > 1.5 * STEEPEST_FIELD
        {
            Surface::Open
        } else if parcel.area_ha() < 3.0 && draws.chance(0.2) && !self.homes.clear(at, 130.0) {
            Surface::Orchard
        } else if relief.slope(at) > STEEPEST_FIELD || draws.chance(0.2 + 0.7 * self.pasture.at(at)) {
            Surface::Open
        } else {
            Surface::Field
        }
    }

    /// Now and then, a row of bushes and trees along one side of a parcel.
    fn hedge(&self, parcel: &Parcel, draws: &mut Draws) -> Option<Area> {
        let (a, b) = parcel.edges().nth(draws.index(parcel.0.len()))?;
        let wanted = draws.chance(0.13 + 0.3 * self.pasture.at(a)) && a.distance(b) > 90.0;
        if !wanted || self.land.relief.slope(a) > 2.0 * STEEPEST_FIELD {
            return None;
        }
        let aside = (b - a).perp().normalize() * 4.5;
        let shape = Polygon::new(vec![a - aside, b - aside, b + aside, a + aside]);
        Some(Area { surface: Surface::Scrub, canopy_m: 3 + draws.index(4) as u8, shape })
    }

    /// Nature overrules the parcels: on steep or neglected ground the woods find their own edge, and none
    /// stands above the tree line or reaches far into a flood plain.
    fn shape_woods(&self, trees: &mut Mask) {
        let Land { plan, relief, .. } = self.land;
        let treeless = Treeless::new(self.land);
        let (neglect, fringe) = (plan.noise("neglect", 800.0, 1), plan.noise("fringe", 190.0, 2));
        trees.repaint(|at, surveyed| {
            if surveyed == 0.0 && self.poverty.nearest(at) < -0.4 {
                return 0.0;
            }
            let untamed = (0.2 + 1.3 * neglect.at(at)).max(smoothstep(0.15, 0.35, relief.steepness.at(at)));
            let wild = 0.5 + 6.0 * (self.poverty.at(at) + 0.2 * fringe.at(at));
            let dry = 2.3 - 3.0 * relief.floor.at(at);
            lerp(surveyed, wild, untamed.clamp(0.0, 1.0)).min(dry).min(0.5 - treeless.above_m(at) / 20.0)
        });
    }

    /// Small woods among the fields, drawn out along the slope.
    fn plant_copses(&self, trees: &mut Mask) {
        let Land { plan, relief, .. } = self.land;
        for (mut at, mut draws) in plan.scatter("copses", 520.0) {
            let is_wanted = draws.chance(0.6 + 0.6 * self.poverty.at(at));
            if !is_wanted
                || !self.homes.clear(at, 120.0)
                || relief.heights_m.at(at) > plan.character.tree_line_m
            {
                continue;
            }
            let along = relief.heights_m.gradient(at).perp().normalize_or(Vec2::X);
            let size_m = draws.between(14.0, 38.0);
            for _ in 0..2 + draws.index(5) {
                let next = at + (along + 0.8 * draws.direction()) * size_m;
                trees.add(Capsule { a: at, b: next, radius_m: size_m * draws.between(0.6, 1.2) });
                at = next;
            }
        }
    }
}

/// The ragged upper edge of the woods.
struct Treeless<'a> {
    land: &'a Land,
    rags: Noise,
}

impl<'a> Treeless<'a> {
    fn new(land: &'a Land) -> Self {
        Self { land, rags: land.plan.noise("tree line", 700.0, 4) }
    }

    /// How far above the tree line `at` lies.
    fn above_m(&self, at: Vec2) -> f32 {
        let (heights_m, tree_line_m) = (&self.land.relief.heights_m, self.land.plan.character.tree_line_m);
        match heights_m.nearest(at) - tree_line_m {
            far_below_m if far_below_m < -250.0 => far_below_m,
            _ => heights_m.at(at) - tree_line_m + 130.0 * self.rags.at(at),
        }
    }
}

/// Dwarf pine at the tree line, and bare rock on the steep ground above it.
fn heights(land: &Land) -> Vec<Area> {
    if land.plan.character.tree_line_m.is_infinite() {
        return Vec::new();
    }
    let (treeless, crags) = (Treeless::new(land), land.plan.noise("crags", 300.0, 3));
    let (mut scrub, mut rock) = (Mask::new(land.plan.size_m), Mask::new(land.plan.size_m));
    scrub.repaint(|at, _| 0.5 + (30.0 + 70.0 * crags.at(at) - treeless.above_m(at).abs()) / 30.0);
    rock.repaint(|at, _| match treeless.above_m(at) {
        above_m if above_m < -50.0 => 0.0,
        above_m => 0.5 + 4.0 * (land.relief.slope(at) + above_m / 1200.0 + 0.3 * crags.at(at) - 0.62),
    });
    areas_of(scrub.patches(0.4), Surface::Scrub).chain(areas_of(rock.patches(0.3), Surface::Rock)).collect()
}

/// The wettest parts of the flood plains, where nobody has drained them.
fn marshes(land: &Land, homes: &Capsules) -> impl Iterator<Item = Area> {
    let Land { plan, relief, .. } = land;
    let seepage = plan.noise("seepage", 650.0, 4);
    let driest = 0.55 - 1.4 * plan.character.marshy;
    let mut marsh = Mask::new(plan.size_m);
    marsh.repaint(|at, _| {
        if relief.floor.nearest(at) < 0.3 {
            return 0.0;
        }
        let wetness = 0.5 + 4.0 * (seepage.at(at) - driest - 1.5 * (1.0 - relief.floor.at(at)));
        if wetness <= 0.0 {
            return 0.0;
        }
        let drained = homes.nearest(at, 250.0).map_or(0.0, |home| smoothstep(250.0, 60.0, home.gap_m(at)));
        wetness - 5.0 * drained
    });
    areas_of(marsh.patches(0.6), Surface::Marsh)
}

/// Alders and willows along stretches of the water.
fn line_banks(land: &Land, trees: &mut Mask) {
    let (stretches, clumps) = (land.plan.noise("bank trees", 520.0, 2), land.plan.noise("clumps", 60.0, 1));
    let treeless = Treeless::new(land);
    for course in &land.water.courses {
        for (pair, &width_m) in course.points.windows(2).zip(&course.widths_m) {
            let vigor = stretches.at(pair[0]);
            if vigor > 0.1 && treeless.above_m(pair[0]) < 0.0 {
                let bank_m = if is_river(width_m) { width_m / 2.0 } else { 0.0 };
                let radius_m = bank_m + 11.0 + 16.0 * vigor + 9.0 * clumps.at(pair[0]);
                trees.add(Capsule { a: pair[0], b: pair[1], radius_m });
            }
        }
    }
}
