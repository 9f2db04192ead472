//! The named places of the map.

use defilade_base::Vec2;
use defilade_terrain::{Place, PlaceKind};

use super::Land;
use super::capsules::{Capsule, Capsules};
use super::names::Names;
use super::settlements::{Rank, Settlement};

/// The least distance between named hills.
const HILL_SPACING_M: f32 = 1900.0;
/// A smaller pond has no name.
const NAMED_POND_M: f32 = 44.0;

/// Names the settlements, largest first, and then hills, woods and ponds.
pub(super) fn name(land: &Land, settlements: &[Settlement], woods: &[Vec2], names: &mut Names) -> Vec<Place> {
    let mut places = Vec::new();
    for settlement in settlements {
        let kind = match settlement.rank {
            Rank::Town => PlaceKind::Town,
            Rank::Village => PlaceKind::Village,
            Rank::Hamlet | Rank::Farm => PlaceKind::Hamlet,
        };
        let name = if settlement.rank == Rank::Farm { names.farm() } else { names.settlement() };
        places.push(Place { name, kind, at: settlement.at });
    }
    for at in summits(land) {
        let is_mountain = land.relief.steepness.at(at) > 0.25;
        let name = if is_mountain { names.mountain() } else { names.hill() };
        places.push(Place { name, kind: PlaceKind::Peak, at });
    }
    places.extend(woods.iter().map(|&at| Place { name: names.wood(), kind: PlaceKind::Wood, at }));
    for pond in land
        .water
        .ponds
        .iter()
        .filter(|pond| pond.basin.radius_m > NAMED_POND_M * land.plan.character.floor_scale)
    {
        places.push(Place {
            name: names.pond(),
            kind: PlaceKind::Lake,
            at: pond.basin.a.midpoint(pond.basin.b),
        });
    }
    places
}

/// The highest hilltop of each neighborhood.
fn summits(land: &Land) -> Vec<Vec2> {
    let (lattice, heights_m) = (land.relief.heights_m.lattice, &land.relief.heights_m.values);
    let mut tops: Vec<usize> = (0..lattice.count())
        .filter(|&node| lattice.neighbors(node).all(|other| heights_m[other] < heights_m[node]))
        .filter(|&node| {
            land.plan.inside_m(lattice.position(node)) > 150.0 && land.relief.prominence_m.values[node] > 1.5
        })
        .collect();
    tops.sort_by(|&a, &b| heights_m[b].total_cmp(&heights_m[a]));
    let mut named = Capsules::new(land.plan.size_m, HILL_SPACING_M);
    let mut summits = Vec::new();
    for at in tops.into_iter().map(|node| lattice.position(node)) {
        if named.clear(at, HILL_SPACING_M) {
            named.add(Capsule::disk(at, 0.0));
            summits.push(at);
        }
    }
    summits
}
