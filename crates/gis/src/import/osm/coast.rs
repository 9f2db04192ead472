//! The sea. OpenStreetMap has no outline of it, only coastlines drawn with the water on their right.

use defilade_base::{Vec2, vec2};
use defilade_terrain::{Area, Features, Grid, Polygon, Surface};

use super::store::Store;
use super::{lines, rings};
use crate::import::Log;

/// How near to the map's edge a clipped line ends, given the rounding of its coordinates.
const ON_EDGE_M: f32 = 0.25;

pub(super) fn add(store: &Store, grid: &Grid, features: &mut Features, log: &mut Log) {
    let coastlines = store.ways.values().filter(|way| way.tags.get("natural") == "coastline");
    let pieces = coastlines.flat_map(|way| lines::stretches(store, grid, way).0).collect();
    let (islands, shores): (Vec<_>, Vec<_>) =
        join(pieces).into_iter().partition(|line| line.first() == line.last());
    let size = grid.size_m();
    let outlines = match islands.iter().max_by(|a, b| rings::area_m2(a).total_cmp(&rings::area_m2(b))) {
        Some(largest) if shores.is_empty() && runs_counterclockwise(largest) => {
            Some(Polygon::rectangle(Vec2::ZERO, size).rings)
        }
        _ => close_along_edge(shores, size),
    };
    let Some(outlines) = outlines else {
        log.warnings.push(
            "the sea is left out, because the coastline breaks off on the map; use a larger extract".into(),
        );
        return;
    };
    let seas = rings::nest([outlines, islands].concat());
    features
        .areas
        .splice(..0, seas.into_iter().map(|shape| Area { surface: Surface::Water, canopy_m: 0, shape }));
}

/// Joins lines where one ends at the start of another.
fn join(mut pieces: Vec<Vec<Vec2>>) -> Vec<Vec<Vec2>> {
    let mut lines = Vec::new();
    while let Some(mut line) = pieces.pop() {
        while line.first() != line.last() {
            if let Some(next) = pieces.iter().position(|piece| piece.first() == line.last()) {
                line.extend(&pieces.swap_remove(next)[1..]);
            } else if let Some(previous) = pieces.iter().position(|piece| piece.last() == line.first()) {
                line.splice(..1, pieces.swap_remove(previous));
            } else {
                break;
            }
        }
        lines.push(line);
    }
    lines
}

fn runs_counterclockwise(ring: &[Vec2]) -> bool {
    ring.windows(2).map(|pair| (pair[0] - ring[0]).perp_dot(pair[1] - ring[0])).sum::<f32>() > 0.0
}

/// Makes rings around the water by following the map's edge clockwise from where one shore leaves to where
/// the next enters. `None` if a shore ends inside the map.
fn close_along_edge(shores: Vec<Vec<Vec2>>, size: Vec2) -> Option<Vec<Vec<Vec2>>> {
    let corners = [Vec2::ZERO, vec2(0.0, size.y), size, vec2(size.x, 0.0)];
    let with_ends = |line: Vec<Vec2>| Some((around(line[0], size)?, around(*line.last()?, size)?, line));
    let mut shores: Vec<(f32, f32, Vec<Vec2>)> = shores.into_iter().map(with_ends).collect::<Option<_>>()?;
    let mut rings = Vec::new();
    while let Some((start, mut end, mut ring)) = shores.pop() {
        loop {
            let ahead = |place: f32| (place - end).rem_euclid(4.0);
            let nearest =
                (0..shores.len()).min_by(|&a, &b| ahead(shores[a].0).total_cmp(&ahead(shores[b].0)));
            let next = nearest.filter(|&next| ahead(shores[next].0) < ahead(start));
            let stop = end + ahead(next.map_or(start, |next| shores[next].0));
            ring.extend((end as usize + 1..=stop as usize).map(|corner| corners[corner % 4]));
            let Some((_, next_end, line)) = next.map(|next| shores.swap_remove(next)) else { break };
            ring.extend(line);
            end = next_end;
        }
        rings.push(ring);
    }
    Some(rings)
}

/// How many sides clockwise from the southwest corner a point of the map's edge lies, from 0 to 4.
fn around(at: Vec2, size: Vec2) -> Option<f32> {
    let share = at / size;
    let sides = [
        (at.x, share.y),
        (size.y - at.y, 1.0 + share.x),
        (size.x - at.x, 3.0 - share.y),
        (at.y, 4.0 - share.x),
    ];
    sides.into_iter().find(|&(distance_m, _)| distance_m <= ON_EDGE_M).map(|(_, place)| place)
}
