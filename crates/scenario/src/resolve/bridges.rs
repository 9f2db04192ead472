//! Bridges that are down at the start.

use defilade_base::{Vec2, math};
use defilade_model::DroppedBridge;
use defilade_terrain::{Road, RoadId, Structure, Terrain};

use super::positions::{locate, written};
use super::sides::SideNames;
use crate::file::BridgeEntry;
use crate::reading::{Key, Mistake};

/// How far from a bridge its position may be.
const REACH_M: f32 = 100.0;
/// Decks this close together, as those of a divided highway, are one crossing.
const SIDE_BY_SIDE_M: f32 = 30.0;

/// Finds the spans of each dropped bridge.
pub fn resolve(
    entries: &[BridgeEntry],
    sides: &SideNames,
    terrain: &Terrain,
) -> Result<Vec<DroppedBridge>, Mistake> {
    let mut dropped: Vec<DroppedBridge> = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let key = Key::top("dropped_bridges").then(index);
        let at = nearest_deck(terrain, locate(terrain, &entry.at, &key.then("at"))?, &key.then("at"))?;
        let spans = spans_at(terrain, at);
        if dropped.iter().any(|earlier| earlier.spans.iter().any(|span| spans.contains(span))) {
            let help = "list it once, with every side that knows in `known_to`";
            return Err(key.then("at").mistake("this bridge is dropped twice", help));
        }
        let known_to = sides.ids(entry.known_to.as_deref(), &key.then("known_to"))?;
        dropped.push(DroppedBridge { at, spans, known_to });
    }
    Ok(dropped)
}

/// The spans of the crossing at `at`, or else why there is none.
pub fn find_bridge(terrain: &Terrain, at: Vec2) -> Result<Vec<RoadId>, String> {
    let deck = nearest_deck(terrain, at, &Key::top("at"));
    deck.map(|at| spans_at(terrain, at)).map_err(|mistake| format!("{}; {}", mistake.message, mistake.help))
}

/// The middle of the bridge nearest to `at`.
fn nearest_deck(terrain: &Terrain, at: Vec2, key: &Key) -> Result<Vec2, Mistake> {
    let distance_m = |road: &Road| {
        let pieces = road.points.windows(2).map(|pair| math::distance_to_segment(at, pair[0], pair[1]));
        pieces.fold(f32::INFINITY, f32::min)
    };
    let bridges = terrain.features().roads.iter().filter(|road| road.structure == Structure::Bridge);
    let help = match bridges.map(|road| (distance_m(road), road)).min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((away_m, road)) if away_m <= REACH_M => return Ok(math::halfway(&road.points)),
        Some((away_m, road)) => {
            format!("the nearest is {away_m:.0} m away, at {}", written(terrain, math::halfway(&road.points)))
        }
        None => "this map has no bridges".to_owned(),
    };
    Err(key.mistake(format_args!("there is no bridge within {REACH_M} m of here"), help))
}

/// The decks at `at`, and all that carry on from them: the road graph splits a bridge at each junction.
fn spans_at(terrain: &Terrain, at: Vec2) -> Vec<RoadId> {
    let graph = terrain.road_graph();
    let mut spans = terrain.bridges_near(at, SIDE_BY_SIDE_M);
    let mut next = 0;
    while let Some(&span) = spans.get(next) {
        for end in graph.ends(span) {
            let mut joined = terrain.bridges_near(graph.junctions()[end.index()], 1.0);
            joined.retain(|other| graph.ends(*other).contains(&end) && !spans.contains(other));
            spans.append(&mut joined);
        }
        next += 1;
    }
    spans.sort_unstable();
    spans
}
