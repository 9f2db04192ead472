//! Buildings along the streets.

use defilade_base::{Draws, Vec2};
use defilade_terrain::{Building, Polygon, Road, RoadClass};

use super::Land;
use super::capsules::{Capsule, Capsules};
use super::noise::smoothstep;
use super::settlements::{Rank, Settlement};

/// Nothing is built on steeper ground.
const STEEPEST: f32 = 0.27;
/// The least gap between a wall and anything else.
const GAP_M: f32 = 2.0;

/// The ranges of a kind of building's measures.
struct Design {
    length_m: [f32; 2],
    width_m: [f32; 2],
    height_m: [f32; 2],
    /// From the edge of the road.
    setback_m: [f32; 2],
}

const HOUSE: Design =
    Design { length_m: [10.0, 16.0], width_m: [8.0, 10.5], height_m: [6.0, 9.5], setback_m: [3.0, 9.0] };
const BARN: Design =
    Design { length_m: [16.0, 30.0], width_m: [9.0, 13.0], height_m: [6.0, 10.0], setback_m: [3.0, 14.0] };
const BACK_BARN: Design = Design { setback_m: [20.0, 34.0], ..BARN };
const SHED: Design =
    Design { length_m: [6.0, 11.0], width_m: [4.5, 6.0], height_m: [3.0, 4.5], setback_m: [17.0, 26.0] };
const TERRACE: Design =
    Design { length_m: [18.0, 34.0], width_m: [10.0, 13.0], height_m: [10.0, 16.0], setback_m: [2.5, 3.5] };
const WORKS: Design =
    Design { length_m: [35.0, 70.0], width_m: [18.0, 30.0], height_m: [7.0, 11.0], setback_m: [6.0, 14.0] };
const CHURCH: Design =
    Design { length_m: [24.0, 34.0], width_m: [11.0, 14.0], height_m: [17.0, 24.0], setback_m: [8.0, 14.0] };

/// Builds each settlement from its middle outward.
pub(super) fn build(land: &Land, settlements: &[Settlement], roads: &[Road]) -> Vec<Building> {
    let mut builder = Builder {
        land,
        roads: Capsules::of_roads(land.plan.size_m, roads),
        walls: Capsules::new(land.plan.size_m, 120.0),
        buildings: Vec::new(),
        draws: land.plan.draws("houses"),
    };
    settlements.iter().for_each(|settlement| builder.settle(settlement));
    builder.buildings
}

struct Builder<'a> {
    land: &'a Land,
    roads: Capsules,
    walls: Capsules,
    buildings: Vec<Building>,
    draws: Draws,
}

impl Builder<'_> {
    fn settle(&mut self, settlement: &Settlement) {
        let mut frontages: Vec<Capsule> =
            self.roads.near(settlement.at, 2.4 * settlement.radius_m).copied().collect();
        frontages.retain(|it| 2.0 * it.radius_m > RoadClass::Track.usual_width_m());
        frontages.sort_by_key(|it| (it.a.distance(settlement.at).to_bits(), it.b.x.to_bits()));
        frontages.dedup_by_key(|it| (it.a, it.b));
        let industry = self.draws.direction();
        let mut needs_church = settlement.rank <= Rank::Village;
        for frontage in &frontages {
            // Houses string out furthest along the through roads.
            let is_street = 2.0 * frontage.radius_m <= RoadClass::Street.usual_width_m();
            let pull = if is_street || settlement.rank != Rank::Village { 1.0 } else { 0.8 };
            let remoteness = pull * settlement.remoteness(self.land, frontage.a);
            let industrial = (frontage.a - settlement.at).normalize_or_zero().dot(industry) > 0.93;
            for side in [-1.0, 1.0, -1.0, 1.0] {
                if needs_church {
                    needs_church = !self.raise(&CHURCH, frontage, side);
                } else if self.draws.chance(smoothstep(1.2, 0.75, remoteness)) {
                    let (front, back) = self.choose(settlement.rank, remoteness, industrial);
                    if self.raise(front, frontage, side) && self.draws.chance(0.45) {
                        self.raise(back, frontage, side);
                    }
                }
            }
        }
    }

    /// What stands on the street, and what may stand behind it.
    fn choose(
        &mut self,
        rank: Rank,
        remoteness: f32,
        industrial: bool,
    ) -> (&'static Design, &'static Design) {
        match rank {
            Rank::Town if remoteness < 0.33 => (&TERRACE, &BACK_BARN),
            Rank::Town if industrial && remoteness > 0.6 && self.draws.chance(0.8) => (&WORKS, &SHED),
            Rank::Town => (if self.draws.chance(0.1) { &TERRACE } else { &HOUSE }, &SHED),
            Rank::Village if remoteness > 0.5 => (&HOUSE, &SHED),
            _ => (if self.draws.chance(0.3) { &BARN } else { &HOUSE }, &BACK_BARN),
        }
    }

    /// Puts up a building on one side of a piece of road, if there is room.
    fn raise(&mut self, design: &Design, frontage: &Capsule, side: f32) -> bool {
        let [length_m, width_m, height_m, setback_m] =
            [design.length_m, design.width_m, design.height_m, design.setback_m]
                .map(|[low, high]| self.draws.between(low, high));
        let along = (frontage.b - frontage.a).normalize_or(Vec2::X);
        let gable_first = setback_m > 4.0 && length_m < 30.0 && self.draws.chance(0.35);
        let (ridge, depth_m) = if gable_first { (along.perp(), length_m) } else { (along, width_m) };
        let gate = frontage.a.lerp(frontage.b, self.draws.uniform());
        let middle = gate + along.perp() * side * (frontage.radius_m + setback_m + depth_m / 2.0);
        let (ahead, aside) = (ridge * length_m / 2.0, ridge.perp() * width_m / 2.0);
        let corners =
            [middle - ahead - aside, middle + ahead - aside, middle + ahead + aside, middle - ahead + aside];
        if !self.has_room(&corners) {
            return false;
        }
        self.walls.add_line(&[&corners[..], &corners[..1]].concat(), 0.0);
        // Solid, so that no shed fits inside a hall.
        let spine = ridge * (length_m - width_m) / 2.0;
        self.walls.add(Capsule { a: middle - spine, b: middle + spine, radius_m: width_m / 2.0 });
        let height_m = (2.0 * height_m).round() / 2.0;
        self.buildings.push(Building { footprint: Polygon::new(corners.to_vec()), height_m });
        true
    }

    fn has_room(&self, corners: &[Vec2; 4]) -> bool {
        let Land { plan, relief, water } = self.land;
        // The four walls and both diagonals.
        let clear = |set: &Capsules, gap_m: f32| {
            let lines = [(0, 2), (1, 3), (0, 1), (1, 2), (2, 3), (3, 0)];
            lines.iter().all(|&(from, to)| set.clear_between(corners[from], corners[to], gap_m))
        };
        corners.iter().all(|&corner| plan.inside_m(corner) > GAP_M)
            && clear(&self.walls, 2.0 * GAP_M)
            && clear(&self.roads, GAP_M)
            && clear(&water.barriers, 25.0)
            && clear(&water.streams, 10.0)
            && relief.slope(corners[0]) < STEEPEST
    }
}
