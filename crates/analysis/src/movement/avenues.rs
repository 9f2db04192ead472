//! Avenues of approach: distinct ways from one place to another for a unit that moves deployed.

use defilade_base::Vec2;
use defilade_route::Route;

use crate::analyst::rank;
use crate::{Analyst, Area, Chokepoint, Error, Preference, Room, Threat, lines};

/// Avenues lie this share of their distance apart, within these bounds.
const APART_SHARE: f32 = 0.15;
const APART_M: (f32, f32) = (650.0, 4000.0);
/// Defenders are taken to be anywhere within this distance of the objective.
pub(crate) const OBJECTIVE_M: f32 = 300.0;
/// What exposure weighs beside time. Less than for a concealed route, for an attack is seen in the end.
const EXPOSED: f32 = 0.5;
/// An end that a unit cannot be at is moved by this much at the most.
const END_REACH_M: f32 = 500.0;
/// An avenue that ends this near to the objective has reached it.
const ARRIVED_M: f32 = 50.0;
const STEP_M: f32 = 50.0;

/// A way for a unit to an objective.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Avenue {
    /// Its axis, with the times of an unopposed mover.
    pub route: Route,
    /// The typical width of the Go ground along it.
    pub width_m: f32,
    /// The largest echelon that fits in that, if any does.
    pub echelon: Option<String>,
    /// How much of it is too narrow for the unit's frontage.
    pub cramped_m: f32,
    /// How much of it is in sight of the objective.
    pub exposed_m: f32,
    /// How far from the objective it ends, if that cannot be reached.
    pub short_m: Option<f32>,
}

impl Avenue {
    /// Whether it goes through a chokepoint.
    pub fn uses(&self, point: &Chokepoint) -> bool {
        self.passes(point.at, point.width_m / 2.0 + 30.0)
    }

    /// Whether its axis passes within `reach_m` of `at`.
    pub fn passes(&self, at: Vec2, reach_m: f32) -> bool {
        lines::distance_m(&self.route.points, at) <= reach_m
    }
}

impl Analyst<'_> {
    /// The avenues for a unit that needs `frontage_m`, the best first. There are none if there is no way
    /// to within 500 m of the objective.
    pub(crate) fn avenues(
        &self,
        room: &Room,
        from: Vec2,
        to: Vec2,
        frontage_m: f32,
    ) -> Result<Vec<Avenue>, Error> {
        self.check_place(from, "the start")?;
        self.check_place(to, "the objective")?;
        let mut task = self.route_task(room.class, Preference::Fastest);
        (task.weights.exposed, task.height_m, task.deployed) = (EXPOSED, self.rules.sight.target_m, true);
        task.threats = vec![Threat::Area(Area::new(to, OBJECTIVE_M))];
        task.frontage = Some((room, frontage_m.max(1.0)));
        let distance_m = from.distance(to);
        task.apart_m = (APART_SHARE * distance_m).clamp(APART_M.0, APART_M.1).min(distance_m / 3.0);

        let mobility = self.mobility.of(room.class);
        let (edits, class) = (self.ground.edits, room.class);
        let start = self.ground.nearest_standing(mobility, from, END_REACH_M).unwrap_or(from);
        let nearest =
            self.router.route_toward(edits, class, start, to).and_then(|route| route.points.last().copied());
        let Some(goal) = nearest.filter(|goal| goal.distance(to) <= END_REACH_M.min(distance_m / 2.0)) else {
            return Ok(Vec::new());
        };
        let ways = self.alternatives(&task, start, goal, self.rules.corridors.most_avenues.max(1))?;
        let short_m = Some(goal.distance(to)).filter(|&short_m| short_m > ARRIVED_M);
        let avenue = |way: crate::TacticalRoute| {
            let line = lines::resampled(&way.route.points, STEP_M);
            let widths_m =
                (0..line.len()).map(|at| room.width_across(line[at], lines::heading(&line, at, 3)));
            let width_m = lines::median(&widths_m.collect::<Vec<_>>());
            let echelon = self.rules.echelon_for(width_m).map(str::to_owned);
            Avenue {
                short_m,
                route: way.route,
                width_m,
                echelon,
                cramped_m: way.cramped_m,
                exposed_m: way.exposed_m,
            }
        };
        let mut avenues: Vec<Avenue> = ways.into_iter().map(avenue).collect();
        rank(&mut avenues, |avenue| {
            let hardship = (avenue.cramped_m + EXPOSED * avenue.exposed_m) / avenue.route.length_m.max(1.0);
            -avenue.route.time_s * (1.0 + hardship)
        });
        Ok(avenues)
    }
}
