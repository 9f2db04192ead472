//! From roads as a source draws them to a graph.

use std::collections::BTreeMap;

use defilade_base::{Vec2, id_type, math};
use serde::{Deserialize, Serialize};

use crate::buckets::Buckets;
use crate::{Features, Grid, Road, RoadClass, RoadId, Structure, Waterway, WaterwayKind};

/// How far a ford reaches past each bank.
const FORD_RAMP_M: f32 = 3.0;

id_type! {
    /// One of [`RoadGraph::junctions`].
    JunctionId(u32)
}

/// Which roads meet where.
#[derive(Clone, Debug, Default)]
pub struct RoadGraph {
    junctions: Vec<Vec2>,
    ends: Vec<[JunctionId; 2]>,
}

impl RoadGraph {
    pub(crate) fn new(roads: &[Road]) -> Self {
        let mut graph = Self::default();
        let mut known = BTreeMap::new();
        for road in roads {
            let ends = [road.points[0], road.points[road.points.len() - 1]].map(|at| {
                *known.entry(key(at)).or_insert_with(|| {
                    graph.junctions.push(at);
                    JunctionId::at(graph.junctions.len() - 1)
                })
            });
            graph.ends.push(ends);
        }
        graph
    }

    /// Every place where a road ends.
    pub fn junctions(&self) -> &[Vec2] {
        &self.junctions
    }

    /// The junctions at a road's first and last point.
    pub fn ends(&self, road: RoadId) -> [JunctionId; 2] {
        self.ends[road.index()]
    }
}

fn key(at: Vec2) -> u64 {
    u64::from(at.x.to_bits()) << 32 | u64::from(at.y.to_bits())
}

/// Cuts the features' lines to the map, makes a ford of each road that meets a river with no bridge, and
/// splits roads where they meet.
pub(crate) fn connect(grid: &Grid, features: &mut Features) {
    features.waterways = (features.waterways.iter())
        .flat_map(|way| {
            clip(grid, &way.points).into_iter().map(|points| Waterway {
                points,
                name: way.name.clone(),
                ..*way
            })
        })
        .collect();
    let rivers = features.waterways.iter().filter(|way| way.kind == WaterwayKind::River);
    let reaches = rivers.flat_map(|way| way.points.windows(2).map(|pair| (pair[0], pair[1], way.width_m)));
    let reaches = Buckets::new(grid, reaches.map(|reach @ (a, b, _)| (reach, a.min(b), a.max(b))));

    let mut roads = Vec::new();
    for road in &features.roads {
        for points in clip(grid, &road.points) {
            add_with_fords(part_of(road, points), &reaches, &mut roads, &mut features.fords);
        }
    }
    features.roads = split_at_junctions(&roads);
}

fn part_of(road: &Road, points: Vec<Vec2>) -> Road {
    Road { points, name: road.name.clone(), ..*road }
}

/// The stretches of a line that lie on the map, without repeated points.
fn clip(grid: &Grid, line: &[Vec2]) -> Vec<Vec<Vec2>> {
    let mut stretches: Vec<Vec<Vec2>> = Vec::new();
    for (a, b) in line.windows(2).filter_map(|pair| grid.clip(pair[0], pair[1])).filter(|(a, b)| a != b) {
        match stretches.last_mut() {
            Some(stretch) if stretch.last() == Some(&a) => stretch.push(b),
            _ => stretches.push(vec![a, b]),
        }
    }
    stretches
}

fn add_with_fords(
    road: Road,
    reaches: &Buckets<(Vec2, Vec2, f32)>,
    roads: &mut Vec<Road>,
    fords: &mut Vec<Vec2>,
) {
    if road.structure != Structure::Ground {
        return roads.push(road);
    }
    let mut dry = vec![road.points[0]];
    for pair in road.points.windows(2) {
        let (a, b) = (pair[0], pair[1]);
        let crossing = reaches
            .along(a, b)
            .find_map(|(c, d, width_m)| Some((math::crossing_share(a, b, c, d)?, width_m)));
        if let Some((share, width_m)) = crossing {
            let middle = a.lerp(b, share);
            let [enter, leave] = [a, b].map(|end| middle.move_towards(end, width_m / 2.0 + FORD_RAMP_M));
            dry.push(enter);
            roads.push(part_of(&road, std::mem::replace(&mut dry, vec![leave])));
            roads.push(Road { structure: Structure::Ford, ..part_of(&road, vec![enter, leave]) });
            // A ford's cells are open to every mover, and vehicles cannot take a footpath's.
            if road.class != RoadClass::Path && !fords.iter().any(|ford| ford.distance(middle) < FORD_RAMP_M)
            {
                fords.push(middle);
            }
        }
        dry.push(b);
    }
    roads.push(part_of(&road, dry));
}

fn split_at_junctions(roads: &[Road]) -> Vec<Road> {
    let distinct = |road: &Road| {
        let mut points = road.points.clone();
        points.dedup();
        points
    };
    let mut uses: Vec<u64> = roads.iter().flat_map(distinct).map(key).collect();
    uses.sort_unstable();
    let shared: Vec<u64> = uses.chunk_by(u64::eq).filter(|run| run.len() > 1).map(|run| run[0]).collect();
    let mut edges = Vec::new();
    for road in roads {
        let points = distinct(road);
        let mut start = 0;
        for end in 1..points.len() {
            if end + 1 == points.len() || shared.binary_search(&key(points[end])).is_ok() {
                edges.push(part_of(road, points[start..=end].to_vec()));
                start = end;
            }
        }
    }
    edges
}
