//! The on-road half of the fine graph: stops along the center lines, and ramps from them to cells.

use defilade_base::Vec2;
use defilade_terrain::{Cell, Ground, Mobility, Road, RoadId, Structure, Terrain};

use crate::cells::{CHUNK, CRAMPED_PENALTY, Cells};
use crate::line;
use crate::lists::Lists;

/// The longest piece of road between two stops.
pub(crate) const STOP_SPACING_M: f32 = 20.0;

/// A point of a road. The first stops are the road graph's junctions, in their order.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub(crate) at: Vec2,
    /// Whether the road may change direction here.
    pub(crate) bend: bool,
    /// False inside a tunnel or on a bridge.
    pub(crate) on_ground: bool,
    pub(crate) ramp: Option<Ramp>,
}

/// The way between a stop and the middle of a cell.
#[derive(Clone, Copy)]
pub(crate) struct Ramp {
    pub(crate) cell: Cell,
    pub(crate) cost_s: f32,
}

/// A straight piece of road, in one direction.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub(crate) to: u32,
    pub(crate) road: RoadId,
    pub(crate) time_s: f32,
    /// Whether it runs the way that the road is drawn.
    forward: bool,
}

/// The roads that one class of mover can use.
pub(crate) struct Roads {
    pub(crate) stops: Vec<Stop>,
    /// By stop. One that is no junction has two: backward, then forward.
    pub(crate) pieces: Lists<Piece>,
    /// The stops of each road, from end to end.
    pub(crate) stops_of: Lists<u32>,
    /// The nodes of cells with the stops whose ramps lead there, by chunk and in order.
    ramps: Lists<(u32, u32)>,
}

impl Roads {
    pub(crate) fn bake(terrain: &Terrain, mobility: &Mobility, cells: &Cells) -> Self {
        let roads = &terrain.features().roads;
        let mut stops = junctions(terrain);
        let (mut pieces, mut stops_of) = (Vec::new(), Vec::new());
        for (index, road) in roads.iter().enumerate().filter(|(_, road)| mobility.on_road(road) > 0.0) {
            let id = RoadId::at(index);
            let [first, last] = terrain.road_graph().ends(id).map(|junction| junction.0);
            let inner = stops.len() as u32;
            stops.extend(inner_stops(road));
            let line: Vec<u32> = [first].into_iter().chain(inner..stops.len() as u32).chain([last]).collect();
            let heights: Vec<f32> =
                line.iter().map(|&stop| terrain.height_at(stops[stop as usize].at)).collect();
            for (pair, heights) in line.windows(2).zip(heights.windows(2)) {
                let length_m = stops[pair[0] as usize].at.distance(stops[pair[1] as usize].at);
                for (from, to) in [(0, 1), (1, 0)] {
                    let time_s = time_along(mobility, road, length_m, heights[to] - heights[from]);
                    pieces.push((pair[from], Piece { to: pair[to], road: id, time_s, forward: from < to }));
                }
            }
            stops_of.extend(line.into_iter().map(|stop| (id.0, stop)));
        }
        let pieces = Lists::new(stops.len(), &pieces);
        let mut ramps = Vec::new();
        for (number, stop) in (0..).zip(&mut stops) {
            if stop.on_ground && !pieces.of(number).is_empty() {
                stop.ramp = ramp(terrain.ground(), mobility, cells, stop.at);
                ramps.extend(
                    stop.ramp.map(|ramp| (cells.chunk_of(ramp.cell), (cells.node(ramp.cell), number))),
                );
            }
        }
        ramps.sort_unstable();
        let ramps = Lists::new(cells.chunk_count() as usize, &ramps);
        Self { stops, pieces, stops_of: Lists::new(roads.len(), &stops_of), ramps }
    }

    #[inline]
    pub(crate) fn stop(&self, stop: u32) -> &Stop {
        &self.stops[stop as usize]
    }

    /// The stops whose ramps lead to the cell with the number `node`.
    #[inline]
    pub(crate) fn ramps_to(&self, node: u32) -> impl Iterator<Item = u32> {
        let ramps = self.ramps.of(node / (CHUNK * CHUNK));
        let first = ramps.partition_point(|&(other, _)| other < node);
        ramps[first..].iter().take_while(move |&&(other, _)| other == node).map(|&(_, stop)| stop)
    }

    /// The piece after one that does not end at a junction.
    pub(crate) fn after(&self, piece: Piece) -> Piece {
        self.pieces.of(piece.to)[usize::from(piece.forward)]
    }
}

/// The time for a stretch of `road`.
pub(crate) fn time_along(mobility: &Mobility, road: &Road, length_m: f32, rise_m: f32) -> f32 {
    let grade = rise_m / length_m.max(f32::EPSILON);
    length_m
        / (mobility.typical_top_speed_mps() * mobility.on_road(road) * mobility.on_road_grade(road, grade))
}

/// Whether a road can be entered and left anywhere.
pub(crate) fn is_on_ground(road: &Road) -> bool {
    matches!(road.structure, Structure::Ground | Structure::Ford)
}

/// A junction where only bridges or tunnels meet is in the air or under the ground.
fn junctions(terrain: &Terrain) -> Vec<Stop> {
    let graph = terrain.road_graph();
    let mut meeting = vec![(0_u32, false); graph.junctions().len()];
    for (index, road) in terrain.features().roads.iter().enumerate() {
        for junction in graph.ends(RoadId::at(index)) {
            let (count, on_ground) = &mut meeting[junction.index()];
            *count += 1;
            *on_ground |= is_on_ground(road);
        }
    }
    let stop =
        |(&at, (count, on_ground))| Stop { at, bend: true, on_ground: on_ground || count == 1, ramp: None };
    graph.junctions().iter().zip(meeting).map(stop).collect()
}

fn inner_stops(road: &Road) -> impl Iterator<Item = Stop> {
    let on_ground = is_on_ground(road);
    let along = move |pair: &[Vec2]| {
        let (a, b) = (pair[0], pair[1]);
        let count = (a.distance(b) / STOP_SPACING_M).ceil().max(1.0);
        (0..count as u32).map(move |n| Stop {
            at: a + (b - a) * (n as f32 / count),
            bend: n == 0,
            on_ground,
            ramp: None,
        })
    };
    road.points.windows(2).flat_map(along).skip(1)
}

/// The ramp to the stop's own cell, or else to one of the three next nearest. It takes no help from the
/// road's width, or a road along a river could be left for the far bank.
fn ramp(ground: Ground, mobility: &Mobility, cells: &Cells, at: Vec2) -> Option<Ramp> {
    let grid = &cells.grid;
    let own = grid.cell_at(at);
    let to = |cell: Cell, penalty: f32| Ramp {
        cell,
        cost_s: penalty * at.distance(grid.center(cell)) * cells.pace(cells.square(cell)),
    };
    if cells.square(own).is_roomy() && !ground.terrain.may_hold_building(grid.index(own)) {
        return Some(to(own, 1.0));
    }
    let around =
        grid.cells_in_box(at - grid.cell_m / 2.0, at + grid.cell_m / 2.0).filter(|&cell| cell != own);
    let cell = [own].into_iter().chain(around).find(|&cell| {
        cells.square(cell).open != 0 && line::is_open_both_ways(ground, mobility, at, grid.center(cell))
    })?;
    let is_clear = line::clears_buildings(ground.terrain, at, grid.center(cell));
    Some(to(cell, if is_clear { 1.0 } else { CRAMPED_PENALTY }))
}
