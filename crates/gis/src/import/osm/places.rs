//! Place names, and the map's own.

use defilade_base::Vec2;
use defilade_terrain::{Features, Grid, Place};

use super::classify;
use super::store::Store;
use super::tags::Tags;

/// Within this distance, the same name for the same kind of thing is one place mapped twice.
const SAME_PLACE_M: f32 = 1500.0;

/// A name that may go on the map.
pub(super) struct Candidate {
    place: Place,
    population: u32,
}

impl Candidate {
    /// The place that `tags` name, if they name one and it has a position.
    pub(super) fn new(tags: &Tags, at: impl FnOnce() -> Option<Vec2>) -> Option<Self> {
        let place = Place { name: tags.name()?, kind: classify::place(tags)?, at: at()? };
        let digits = tags.get("population").replace([',', '.', ' '], "");
        Some(Self { place, population: digits.parse().unwrap_or(0) })
    }
}

/// Adds named nodes and `areas`, most prominent first, and names the map after the first.
pub(super) fn add(store: &Store, grid: &Grid, areas: Vec<Candidate>, features: &mut Features) {
    let nodes =
        store.marked_nodes.iter().filter_map(|(&node, tags)| Candidate::new(tags, || store.point(node)));
    let mut kept: Vec<Candidate> = Vec::new();
    for candidate in nodes.chain(areas).filter(|candidate| grid.contains(candidate.place.at)) {
        let Place { name, kind, at } = &candidate.place;
        let same = |known: &Place| {
            known.kind == *kind && known.at.distance(*at) < SAME_PLACE_M && known.name == *name
        };
        if !kept.iter().any(|known| same(&known.place)) {
            kept.push(candidate);
        }
    }
    kept.sort_by_key(|Candidate { place, population }| {
        (place.kind, std::cmp::Reverse(*population), place.at.distance(grid.size_m() / 2.0) as u32)
    });
    features.places = kept.into_iter().map(|candidate| candidate.place).collect();
    features.name = features.places.first().map(|chief| chief.name.clone()).unwrap_or_default();
}
