//! From fragments of outlines to polygons with holes.

use std::collections::BTreeMap;

use defilade_base::Vec2;
use defilade_terrain::Polygon;

/// How many lines across a polygon are tried for a point inside it. An even number avoids the middle, where
/// a symmetric outline has its corners.
const SCAN_LINES: u8 = 8;

/// Joins ways that end on the same node into chains, turning them around where needed. A chain that closes
/// ends on its first node.
pub(super) fn chains(ways: &[&[i64]]) -> Vec<Vec<i64>> {
    let mut unused: Vec<Option<&[i64]>> =
        ways.iter().map(|&way| Some(way).filter(|way| way.len() > 1)).collect();
    let mut ends: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
    for (index, way) in ways.iter().enumerate().filter(|(_, way)| way.len() > 1 && way.first() != way.last())
    {
        [way[0], way[way.len() - 1]].into_iter().for_each(|end| ends.entry(end).or_default().push(index));
    }
    let mut chains = Vec::new();
    for first in 0..ways.len() {
        let Some(mut chain) = unused[first].take().map(<[i64]>::to_vec) else { continue };
        for _ in 0..2 {
            while let Some(&end) = chain.last().filter(|&&end| end != chain[0])
                && let Some(next) =
                    ends.get(&end).and_then(|ways| ways.iter().find_map(|&way| unused[way].take()))
            {
                if next[0] == end {
                    chain.extend(&next[1..]);
                } else {
                    chain.extend(next.iter().rev().skip(1));
                }
            }
            chain.reverse();
        }
        chains.push(chain);
    }
    chains
}

/// Closes lines into rings with straight links, nearest ends first. `None` if a link is not `allowed`.
pub(super) fn close(
    mut lines: Vec<Vec<Vec2>>,
    allowed: impl Fn(Vec2, Vec2) -> bool,
) -> Option<Vec<Vec<Vec2>>> {
    let mut rings = Vec::new();
    while let Some(mut ring) = lines.pop() {
        loop {
            let end = *ring.last()?;
            let others = lines.iter().enumerate().flat_map(|(index, line)| {
                [(line[0], Some((index, false))), (line[line.len() - 1], Some((index, true)))]
            });
            let links = [(ring[0], None)].into_iter().chain(others).filter(|&(start, _)| allowed(end, start));
            let (_, next) = links.min_by(|a, b| end.distance(a.0).total_cmp(&end.distance(b.0)))?;
            let Some((index, backward)) = next else { break };
            let mut line = lines.remove(index);
            if backward {
                line.reverse();
            }
            ring.extend(line);
        }
        rings.push(ring);
    }
    Some(rings)
}

/// Sorts rings into polygons, each an outer ring with its holes. Nesting decides which is which, since roles
/// in the data are often wrong.
pub(super) fn nest(rings: Vec<Vec<Vec2>>) -> Vec<Polygon> {
    let mut rings: Vec<(f64, Polygon)> =
        rings.into_iter().map(|ring| (area_m2(&ring), Polygon::new(ring))).collect();
    rings.retain(|(area_m2, _)| *area_m2 > 0.0);
    rings.sort_by(|a, b| b.0.total_cmp(&a.0));
    let bounds: Vec<(Vec2, Vec2)> = rings.iter().map(|(_, ring)| ring.bounds()).collect();
    let mut polygons: Vec<Polygon> = Vec::new();
    // For each ring so far, the polygon that it is the outside of.
    let mut outside_of: Vec<Option<usize>> = Vec::new();
    for (index, (_, ring)) in rings.iter().enumerate() {
        let (low, high) = bounds[index];
        let surrounds = |other: usize| {
            bounds[other].0.cmple(low).all()
                && bounds[other].1.cmpge(high).all()
                && inner_point(ring, low, high).is_some_and(|at| rings[other].1.contains(at))
        };
        if let Some(polygon) =
            (0..index).rev().find(|&other| surrounds(other)).and_then(|other| outside_of[other])
        {
            polygons[polygon].rings.extend_from_slice(&ring.rings);
            outside_of.push(None);
        } else {
            outside_of.push(Some(polygons.len()));
            polygons.push(ring.clone());
        }
    }
    polygons
}

/// The area within a ring, by the shoelace formula.
pub(super) fn area_m2(ring: &[Vec2]) -> f64 {
    let twice: f64 =
        ring.windows(2).map(|pair| f64::from((pair[0] - ring[0]).perp_dot(pair[1] - ring[0]))).sum();
    twice.abs() / 2.0
}

/// A point well inside the part of `shape` between the corners `low` and `high`: the middle of a wide span
/// near half height.
pub(super) fn inner_point(shape: &Polygon, low: Vec2, high: Vec2) -> Option<Vec2> {
    let mut best = (0.0, None);
    for line in 1..=SCAN_LINES {
        let share = f32::from(line) / f32::from(SCAN_LINES + 1);
        let y = low.y + (high.y - low.y) * share;
        let crossing = shape.edges().filter(|(a, b)| (a.y > y) != (b.y > y));
        let mut xs: Vec<f32> = crossing.map(|(a, b)| a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x)).collect();
        xs.sort_by(f32::total_cmp);
        for &[west, east] in xs.as_chunks().0 {
            let (west, east) = (west.max(low.x), east.min(high.x));
            let merit = (east - west) * share * (1.0 - share);
            if merit > best.0 {
                best = (merit, Some(Vec2::new((west + east) / 2.0, y)));
            }
        }
    }
    best.1
}
