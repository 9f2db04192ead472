//! The coarse graph. Its nodes are the regions, and after them the gates: each junction, and one stop for
//! each region that a road runs through.

use defilade_base::Vec2;
use defilade_terrain::{Mobility, Terrain};

use crate::cells::Cells;
use crate::frontier::NO_NODE;
use crate::lists::Lists;
use crate::regions::Regions;
use crate::roads::{Piece, Roads, STOP_SPACING_M};

/// Ground that is cut off from the rest and smaller than this is a yard: nobody is meant to be there.
const LARGEST_YARD_M2: f32 = 10_000.0;
/// The ground that a stop stands for, when yards are measured.
const STOP_AREA_M2: f32 = STOP_SPACING_M * 5.0;

/// A way from one node to another. There is always one back.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) to: u32,
    pub(crate) time_s: f32,
    pub(crate) length_m: f32,
    /// For a link by road, which of the pieces at its first stop it begins with.
    pub(crate) piece: Option<u16>,
}

/// The coarse graph of one class of mover.
pub(crate) struct Overview {
    /// Where each node lies.
    pub(crate) places: Vec<Vec2>,
    pub(crate) links: Lists<Link>,
    /// Two nodes have the same label if there is a way between them on the unedited map.
    pub(crate) labels: Vec<u32>,
    /// The ground that each label covers.
    pub(crate) areas_m2: Vec<f32>,
    gates: Gates,
}

struct Gates {
    first_node: u32,
    stops: Vec<u32>,
    /// The node of each stop, or [`NO_NODE`].
    nodes: Vec<u32>,
}

impl Overview {
    pub(crate) fn bake(
        terrain: &Terrain,
        mobility: &Mobility,
        cells: &Cells,
        regions: &Regions,
        roads: &Roads,
    ) -> Self {
        let gates = Gates::choose(terrain, cells, regions, roads);
        let centers = regions.all.iter().map(|region| region.center);
        let places: Vec<Vec2> = centers.chain(gates.stops.iter().map(|&stop| roads.stop(stop).at)).collect();
        let heights: Vec<f32> = places.iter().map(|&at| terrain.height_at(at)).collect();
        let mut links = gates.links_by_road(roads);
        let mut join = |a: u32, b: u32, pace: f32| {
            let length_m = places[a as usize].distance(places[b as usize]).max(cells.grid.cell_m);
            for (from, to) in [(a, b), (b, a)] {
                let grade = (heights[to as usize] - heights[from as usize]) / length_m;
                let time_s = length_m * pace / mobility.on_grade(grade);
                links.push((from, Link { to, time_s, length_m, piece: None }));
            }
        };
        let pace = |region: u32| regions.all[region as usize].pace;
        for (a, b) in regions.neighbors(cells) {
            join(a, b, (pace(a) + pace(b)) / 2.0);
        }
        for (gate, &stop) in (gates.first_node..).zip(&gates.stops) {
            if let Some(ramp) = roads.stop(stop).ramp {
                let region = regions.of(cells, ramp.cell);
                join(gate, region, pace(region));
            }
        }
        let links = Lists::new(places.len(), &links);
        let mut overview = Self { places, links, labels: Vec::new(), areas_m2: Vec::new(), gates };
        overview.label(regions, cells.grid.cell_m);
        overview
    }

    /// The stop that a node stands for, unless it is a region.
    #[inline]
    pub(crate) fn stop_of(&self, node: u32) -> Option<u32> {
        node.checked_sub(self.gates.first_node).map(|gate| self.gates.stops[gate as usize])
    }

    /// The node of a stop, if it is a gate.
    pub(crate) fn gate_at(&self, stop: u32) -> Option<u32> {
        self.gates.at(stop)
    }

    /// The pieces from `first` to the next gate, each with the stop that it starts at.
    pub(crate) fn follow(
        &self,
        roads: &Roads,
        from: u32,
        first: Piece,
    ) -> impl Iterator<Item = (u32, Piece)> {
        self.gates.follow(roads, from, first)
    }

    pub(crate) fn is_yard(&self, label: u32) -> bool {
        self.areas_m2[label as usize] < LARGEST_YARD_M2
    }

    fn label(&mut self, regions: &Regions, cell_m: f32) {
        self.labels = vec![NO_NODE; self.places.len()];
        let mut waiting = Vec::new();
        for seed in 0..self.places.len() {
            if self.labels[seed] != NO_NODE {
                continue;
            }
            let (label, mut area_m2) = (self.areas_m2.len() as u32, 0.0);
            self.labels[seed] = label;
            waiting.push(seed as u32);
            while let Some(node) = waiting.pop() {
                let region = regions.all.get(node as usize);
                area_m2 += region.map_or(STOP_AREA_M2, |region| region.cell_count as f32 * cell_m * cell_m);
                for link in self.links.of(node) {
                    if std::mem::replace(&mut self.labels[link.to as usize], label) == NO_NODE {
                        waiting.push(link.to);
                    }
                }
            }
            self.areas_m2.push(area_m2);
        }
    }
}

impl Gates {
    fn choose(terrain: &Terrain, cells: &Cells, regions: &Regions, roads: &Roads) -> Self {
        let junction_count = terrain.road_graph().junctions().len() as u32;
        let mut stops: Vec<u32> =
            (0..junction_count).filter(|&stop| !roads.pieces.of(stop).is_empty()).collect();
        for road in 0..terrain.features().roads.len() as u32 {
            let beside = |&stop: &u32| Some((stop, regions.of(cells, roads.stop(stop).ramp?.cell)));
            let ramps: Vec<(u32, u32)> = roads.stops_of.of(road).iter().filter_map(beside).collect();
            for run in ramps.chunk_by(|a, b| a.1 == b.1) {
                if run.iter().all(|&(stop, _)| stop >= junction_count) {
                    stops.push(run[run.len() / 2].0);
                }
            }
        }
        // Neighbors on the map become neighbors in memory.
        stops.sort_by_cached_key(|&stop| cells.chunk_of(cells.grid.cell_at(roads.stop(stop).at)));
        let first_node = regions.all.len() as u32;
        let mut nodes = vec![NO_NODE; roads.stops.len()];
        for (node, &stop) in (first_node..).zip(&stops) {
            nodes[stop as usize] = node;
        }
        Self { first_node, stops, nodes }
    }

    fn at(&self, stop: u32) -> Option<u32> {
        Some(self.nodes[stop as usize]).filter(|&node| node != NO_NODE)
    }

    fn follow(&self, roads: &Roads, from: u32, first: Piece) -> impl Iterator<Item = (u32, Piece)> {
        std::iter::successors(Some((from, first)), |&(_, piece)| {
            self.at(piece.to).is_none().then(|| (piece.to, roads.after(piece)))
        })
    }

    fn links_by_road(&self, roads: &Roads) -> Vec<(u32, Link)> {
        let mut links = Vec::new();
        for (node, &stop) in (self.first_node..).zip(&self.stops) {
            for (number, &first) in (0..u16::MAX).zip(roads.pieces.of(stop)) {
                let mut link = Link { to: node, time_s: 0.0, length_m: 0.0, piece: Some(number) };
                for (from, piece) in self.follow(roads, stop, first) {
                    link.to = self.nodes[piece.to as usize];
                    link.time_s += piece.time_s;
                    link.length_m += roads.stop(from).at.distance(roads.stop(piece.to).at);
                }
                links.push((node, link));
            }
        }
        links
    }
}
