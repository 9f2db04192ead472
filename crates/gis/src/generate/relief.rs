//! Hills and valleys: one main river, and all the ground that drains to it.

use std::collections::VecDeque;

use defilade_base::{Vec2, math};

use super::drainage::Drainage;
use super::lattice::{Lattice, Layer};
use super::noise::{Noise, lerp, smoothstep};
use super::{Plan, line};

const STEP_M: f32 = 50.0;
/// Above this many nodes on a side, the step grows instead.
const MOST_STEPS: f32 = 2000.0;
/// The country goes on beyond the map, so that its edge is no watershed.
const MARGIN_M: f32 = 1200.0;
/// A smaller map is cut from the middle of a country of this size.
const LEAST_COUNTRY_M: f32 = 6000.0;
/// The main river's catchment where it enters.
const INFLOW_KM2: f32 = 230.0;
/// The least catchment that cuts a valley, at each stage of erosion.
const STAGES_KM2: [f32; 6] = [500.0, 40.0, 5.0, 0.9, 0.2, 0.045];
/// The slope of a flood plain toward its river.
const FLOOR_SLOPE: f32 = 0.006;

/// The lie of the land.
pub(super) struct Relief {
    pub heights_m: Layer,
    /// 1 on valley floors, 0 on the hills.
    pub floor: Layer,
    /// The height above the mean of the surroundings.
    pub prominence_m: Layer,
    /// The mean slope of the surroundings, which is high on a narrow crest too.
    pub steepness: Layer,
    hummocks: Noise,
    /// The height of the hummocks, which are greatest on steep ground.
    unevenness_m: Layer,
}

/// The middle line of a valley that holds water, running downstream.
pub(super) struct Valley {
    pub points: Vec<Vec2>,
    pub catchments_km2: Vec<f32>,
    levels_m: Vec<f32>,
    /// The earlier valley that it opens into; none for the main river's.
    pub parent: Option<usize>,
}

impl Relief {
    pub fn new(plan: Plan) -> (Self, Vec<Valley>) {
        let margin_m = MARGIN_M.max((LEAST_COUNTRY_M - plan.size_m) / 2.0);
        let lattice = Lattice::new(plan.size_m, margin_m, STEP_M.max(plan.size_m / MOST_STEPS));
        let bedrock = Bedrock::new(plan, lattice);
        let trunk = main_valley(plan, lattice, margin_m);
        let drainage = bedrock.erode(&trunk);
        let valleys = bedrock.trace_valleys(&drainage, trunk);
        let floor = valley_floors(plan, lattice, &valleys);
        let heights_m = bedrock.finish(&drainage, &valleys, &floor).blurred(plan.character.weathering);
        let surroundings = heights_m.clone().blurred(60);
        let values = lattice.map(|node, _| heights_m.values[node] - surroundings.values[node]);
        let slopes = Layer { lattice, values: lattice.map(|_, at| heights_m.gradient(at).length()) };
        let unevenness_m = lattice.map(|node, _| {
            let steep = (0.1 + 1.5 * slopes.values[node] / plan.character.hill_slope).min(1.2);
            plan.character.roughness_m * steep * (1.0 - 0.7 * floor.values[node])
        });
        let relief = Self {
            steepness: slopes.blurred(6),
            heights_m,
            floor,
            prominence_m: Layer { lattice, values },
            hummocks: plan.noise("hummocks", 190.0, 2),
            unevenness_m: Layer { lattice, values: unevenness_m },
        };
        (relief, valleys)
    }

    /// The height with its finest detail, before any river bed is cut.
    pub fn ground_m(&self, at: Vec2) -> f32 {
        self.heights_m.at(at) + self.unevenness_m.at(at) * self.hummocks.at(at)
    }

    /// The rise or fall over run between two points.
    pub fn grade(&self, from: Vec2, to: Vec2) -> f32 {
        (self.heights_m.at(to) - self.heights_m.at(from)).abs() / from.distance(to).max(1.0)
    }

    /// The steepest rise over run at `at`.
    pub fn slope(&self, at: Vec2) -> f32 {
        self.heights_m.gradient(at).length()
    }
}

/// The valley of the main river, which winds across the country near its middle.
fn main_valley(plan: Plan, lattice: Lattice, margin_m: f32) -> Valley {
    let mut draws = plan.draws("main river");
    let downstream = draws.direction();
    let middle = plan.size_m / 2.0 + downstream.perp() * plan.size_m * draws.between(-0.1, 0.1);
    let (sweep, bends) = (plan.noise("sweep", 14_000.0, 1), plan.noise("bends", 2600.0, 2));
    let walk = |sign: f32| {
        let mut points = vec![middle];
        let mut at = middle;
        while plan.inside_m(at) > -margin_m {
            let along_m = sign * points.len() as f32 * lattice.step_m / 2.0;
            let turn = (1.1 * sweep.along(along_m) + 1.7 * bends.along(along_m)).clamp(-1.3, 1.3);
            at += Vec2::from_angle(turn).rotate(downstream) * sign * lattice.step_m / 2.0;
            points.push(at);
        }
        points
    };
    let points: Vec<Vec2> = walk(-1.0).into_iter().skip(1).rev().chain(walk(1.0)).collect();
    // A long river is a gentle one.
    let slope = plan.character.river_slope * (15_000.0 / plan.size_m).min(1.0);
    let level_m = |to_go: usize| plan.character.base_m + to_go as f32 * lattice.step_m / 2.0 * slope;
    Valley {
        levels_m: (0..points.len()).rev().map(level_m).collect(),
        catchments_km2: vec![INFLOW_KM2; points.len()],
        points,
        parent: None,
    }
}

/// How much of the flood plain each node belongs to.
fn valley_floors(plan: Plan, lattice: Lattice, valleys: &[Valley]) -> Layer {
    let narrows = plan.noise("narrows", 1300.0, 2);
    let widening = lattice.map(|_, at| math::exp(0.9 * narrows.at(at)).clamp(0.6, 1.6));
    let mut values = vec![0.0_f32; lattice.count()];
    for (&point, &catchment_km2) in valleys.iter().flat_map(|it| it.points.iter().zip(&it.catchments_km2)) {
        let half_m = floor_half_width_m(plan, catchment_km2);
        let reach_m = 1.6 * half_m + lattice.step_m;
        for (node, at) in lattice.in_box(point - reach_m, point + reach_m) {
            let inside = (half_m * widening[node] - at.distance(point)) / lattice.step_m + 0.5;
            values[node] = values[node].max(inside.min(1.0));
        }
    }
    Layer { lattice, values }
}

fn floor_half_width_m(plan: Plan, catchment_km2: f32) -> f32 {
    plan.character.floor_scale * 30.0 * math::pow(catchment_km2.min(3000.0), 0.37)
}

/// What the water has to work on.
struct Bedrock {
    plan: Plan,
    lattice: Lattice,
    positions: Vec<Vec2>,
    /// Scales all slopes of a district.
    hardness: Vec<f32>,
    /// Local weakness, as a logarithm. Valleys wind to follow it.
    grain: Vec<f32>,
}

impl Bedrock {
    fn new(plan: Plan, lattice: Lattice) -> Self {
        let districts = plan.noise("districts", 4500.0, 2);
        let (coarse, fine) = (plan.noise("coarse grain", 1700.0, 2), plan.noise("fine grain", 420.0, 2));
        Self {
            plan,
            lattice,
            positions: lattice.loose_positions(plan.draws("drainage").bits()),
            hardness: lattice
                .map(|_, at| math::exp(plan.character.contrast * districts.at(at).clamp(-0.7, 0.5))),
            grain: lattice.map(|_, at| 0.75 * coarse.at(at) + fine.at(at)),
        }
    }

    fn outlets(&self, valleys: &[Valley]) -> Vec<(usize, f32)> {
        let points = valleys.iter().flat_map(|valley| valley.points.iter().zip(&valley.levels_m));
        points.map(|(&at, &level_m)| (self.lattice.nearest(at), level_m)).collect()
    }

    /// A node's slope by Flint's law.
    fn slope(&self, node: usize, catchment_km2: f32) -> f32 {
        let character = self.plan.character;
        let eased = math::pow(1.0 + catchment_km2 / character.gully_km2, -character.concavity);
        character.hill_slope * self.hardness[node] * eased
    }

    /// Cuts the great valleys first and ever smaller ones into their sides, as erosion does.
    fn erode(&self, trunk: &Valley) -> Drainage {
        let outlets = self.outlets(std::slice::from_ref(trunk));
        let raise = |slopes: Vec<f32>| {
            Drainage::raise(self.lattice, &self.positions, &outlets, |node, _, _| slopes[node])
        };
        let mut drainage = raise(self.lattice.map(|node, _| math::exp(2.5 * self.grain[node])));
        let greatest_km2 = (self.plan.size_m * self.plan.size_m / 1e6 / 14.0).max(5.0);
        for least_km2 in STAGES_KM2.into_iter().filter(|&stage_km2| stage_km2 <= greatest_km2) {
            drainage = raise(self.lattice.map(|node, _| match drainage.catchments_km2[node] {
                catchment_km2 if catchment_km2 >= least_km2 => self.slope(node, catchment_km2),
                _ => self.slope(node, 0.0) * math::exp(1.6 * self.grain[node]),
            }));
        }
        raise(self.lattice.map(|node, _| self.slope(node, drainage.catchments_km2[node])))
    }

    /// Follows each tributary up its largest branch to its spring.
    fn trace_valleys(&self, drainage: &Drainage, mut trunk: Valley) -> Vec<Valley> {
        let feeders = |node: usize| drainage.feeders(self.lattice, node, self.plan.character.spring_km2);
        let mut mouths = VecDeque::new();
        let (mut gathered_km2, mut passed) = (INFLOW_KM2, Vec::new());
        for (&at, catchment_km2) in trunk.points.iter().zip(&mut trunk.catchments_km2) {
            let node = self.lattice.nearest(at);
            if !passed.contains(&node) {
                passed.push(node);
                gathered_km2 += drainage.catchments_km2[node];
                mouths.extend(feeders(node).into_iter().map(|feeder| (0, node, feeder)));
            }
            *catchment_km2 = gathered_km2;
        }
        let mut valleys = vec![trunk];
        while let Some((parent, mouth, first)) = mouths.pop_front() {
            let (mut nodes, mut branches) = (vec![mouth, first], Vec::new());
            loop {
                let node = nodes[nodes.len() - 1];
                let mut above = feeders(node);
                let Some(largest) = above.pop() else { break };
                branches.extend(above.into_iter().map(|feeder| (valleys.len(), node, feeder)));
                nodes.push(largest);
            }
            if nodes.len() > 5 || !branches.is_empty() {
                nodes.reverse();
                valleys.push(self.valley_through(drainage, &nodes, parent));
                mouths.extend(branches);
            }
        }
        valleys
    }

    fn valley_through(&self, drainage: &Drainage, nodes: &[usize], parent: usize) -> Valley {
        let mut points: Vec<Vec2> = nodes.iter().map(|&node| self.positions[node]).collect();
        line::relax(&mut points, 3);
        let mut catchments_km2: Vec<f32> = nodes.iter().map(|&node| drainage.catchments_km2[node]).collect();
        // The last node is the parent's, and so is the water there.
        catchments_km2[nodes.len() - 1] = catchments_km2[nodes.len() - 2];
        let levels_m = nodes.iter().map(|&node| drainage.heights_m[node]).collect();
        Valley { points, catchments_km2, levels_m, parent: Some(parent) }
    }

    /// Raises the hills once more, from the finished valleys, with flood plains, benches and scarps.
    fn finish(&self, drainage: &Drainage, valleys: &[Valley], floor: &Layer) -> Layer {
        let character = self.plan.character;
        let dip = self.plan.noise("dip", 6000.0, 1);
        // For each node: its slope as a hillside, its slope as the bottom of a valley, and its strata's phase.
        let nodes = self.lattice.map(|node, at| {
            let hillside = self.slope(node, 0.0) * math::exp(0.4 * self.grain[node]);
            let gully = self.slope(node, drainage.catchments_km2[node].min(character.spring_km2));
            let bottom = lerp(1.3 * gully, FLOOR_SLOPE.min(gully / 5.0), floor.values[node]);
            (hillside, bottom, 2.0 + dip.at(at))
        });
        let slope = |node: usize, height_m: f32, water_m: f32| {
            let (hillside, bottom, phase) = nodes[node];
            let band = (height_m / character.strata_m + phase).fract();
            let hard = smoothstep(0.15, 0.85, (2.0 * band - 1.0).abs());
            let upland =
                smoothstep(0.2, 1.0, (height_m - water_m) / (character.shoulder_m * self.hardness[node]));
            let foot = lerp(0.2, 1.0, ((height_m - water_m) / character.foot_m).min(1.0));
            let strata = 1.0 + character.strata_strength * (2.0 * hard - 1.0);
            bottom.min(hillside * foot * strata * (1.0 - 0.72 * upland))
        };
        let values = Drainage::raise(self.lattice, &self.positions, &self.outlets(valleys), slope).heights_m;
        Layer { lattice: self.lattice, values }
    }
}
