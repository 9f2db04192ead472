//! Finding the edges of what an eye sees, where the places of defilade are.
//!
//! Such a place is a few meters deep, and a grid would miss it. But it lies between ground that is seen and
//! ground that is not, so halving the step between two such points of a grid finds it.

use std::cmp::Ordering;

use defilade_base::Vec2;
use defilade_terrain::sight::{Sight, Spot};

use crate::{Analyst, Area};

const HALVINGS: usize = 7;
/// Of the height above the hull, between these shares should show.
const SHOWING: (f32, f32) = (0.35, 0.85);
/// Lanes and their steps are no finer than this.
const LEAST_STEP_M: f32 = 5.0;

/// What is looked for along the edges.
#[derive(Clone, Copy, Debug)]
pub(super) enum Edge {
    /// Where `hull_m` of the height is behind something solid.
    Solid { hull_m: f32 },
    /// Where foliage dims the view, but does not end it.
    Foliage,
    /// Either.
    Both { hull_m: f32 },
}

impl Analyst<'_> {
    /// The places in `area` that are on such an edge of `eye`'s view, for something `top_m` tall. About
    /// `effort` points are looked at to find them.
    pub(super) fn edges(&self, eye: Spot, area: Area, top_m: f32, edge: Edge, effort: usize) -> Vec<Vec2> {
        let (area, rules) = (area.on(self.grid()), &self.rules.sight);
        // Steps along a lane are half as long as those between lanes.
        let step_m =
            (area.radius_m * (std::f32::consts::FRAC_PI_2 / effort.max(1) as f32).sqrt()).max(LEAST_STEP_M);
        let away = (area.center - eye.at).normalize_or(Vec2::Y);
        let look = |at: Vec2| self.ground.sight(eye, Spot::new(at, top_m));
        let solid = |sight: Sight, hull_m: f32| within(sight.exposed * top_m / (top_m - hull_m), SHOWING);
        let span = rules.veiled_light - rules.least_light;
        let foliage = |sight: Sight| within((sight.light - rules.least_light) / span, SHOWING);
        // Less if too little shows, and greater if too much.
        let judge = |sight: Sight| match edge {
            Edge::Solid { hull_m } => solid(sight, hull_m),
            Edge::Foliage => foliage(sight),
            Edge::Both { hull_m } => solid(sight, hull_m).min(foliage(sight)),
        };

        let (lanes, mut found) = ((area.radius_m / step_m / 2.0) as i32, Vec::new());
        for lane in -lanes..=lanes {
            let aside_m = 2.0 * step_m * lane as f32;
            let steps = ((area.radius_m * area.radius_m - aside_m * aside_m).max(0.0).sqrt() / step_m) as i32;
            let points = (-steps..=steps)
                .map(|step| area.center + away.perp() * aside_m + away * step_m * step as f32);
            let mut last: Option<(Vec2, Ordering)> = None;
            for at in points.filter(|&at| self.grid().contains(at)) {
                let verdict = judge(look(at));
                match last.replace((at, verdict)) {
                    _ if verdict.is_eq() => found.push(at),
                    Some((before, other)) if other == verdict.reverse() => {
                        let ends = if verdict.is_lt() { (at, before) } else { (before, at) };
                        found.extend(halve(ends, |at| judge(look(at))));
                    }
                    _ => {}
                }
            }
        }
        found
    }
}

fn within(value: f32, (low, high): (f32, f32)) -> Ordering {
    value.total_cmp(&value.clamp(low, high))
}

fn halve((mut hidden, mut open): (Vec2, Vec2), judge: impl Fn(Vec2) -> Ordering) -> Option<Vec2> {
    for _ in 0..HALVINGS {
        let middle = hidden.midpoint(open);
        match judge(middle) {
            Ordering::Less => hidden = middle,
            Ordering::Greater => open = middle,
            Ordering::Equal => return Some(middle),
        }
    }
    None
}
