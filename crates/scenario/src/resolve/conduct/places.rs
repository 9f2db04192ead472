//! What `to` and `toward` name.

use defilade_base::{SideId, Vec2};
use defilade_model::{Goal, Measure, MeasureId, MeasureKind, Objective};

use super::{Names, is_same_name};
use crate::file::{Facing, Position};
use crate::reading::{Key, Mistake, suggest};
use crate::resolve::positions::{COMPASS, Look, locate, look};

/// A direction stands for a target this far away: about where a fight would open.
const LOOK_M: f32 = 1200.0;
const EDGE_M: f32 = 1.0;

/// A goal or a target.
#[derive(Clone, Copy, Default)]
pub(super) struct Ground {
    pub(super) at: Vec2,
    pub(super) radius_m: Option<f32>,
    /// The route that it is the end of.
    pub(super) route: Option<MeasureId>,
    /// Which way it runs, if it is a line.
    pub(super) along: Option<Vec2>,
}

impl Ground {
    fn point(at: Vec2) -> Self {
        Self { at, ..Self::default() }
    }

    pub(super) fn of_measure((id, measure): (MeasureId, &Measure)) -> Self {
        let is_line = matches!(measure.kind, MeasureKind::PhaseLine | MeasureKind::Boundary);
        let chord = measure.points[measure.points.len() - 1] - measure.points[0];
        Self {
            at: measure.center(),
            radius_m: measure.radius_m(),
            route: (measure.kind == MeasureKind::Route).then_some(id),
            along: chord.try_normalize().filter(|_| is_line),
        }
    }

    fn of_objective(Objective { goal, .. }: &Objective) -> Self {
        let along = match *goal {
            Goal::Pass { from, to, .. } => (to - from).try_normalize(),
            _ => None,
        };
        Self { at: goal.center(), radius_m: Some(goal.radius_m()), route: None, along }
    }
}

impl Names<'_> {
    /// The ground that `to` means to `side`.
    pub(super) fn goal(&self, side: SideId, to: &Position, key: &Key) -> Result<Ground, Mistake> {
        self.named_ground(side, to).map(Ok).unwrap_or_else(|| {
            let found = locate(self.terrain, to, key).map(Ground::point);
            found.map_err(|mistake| self.unknown_ground(side, to, &[], key).unwrap_or(mistake))
        })
    }

    /// The ground that `toward` means to a unit of `side` at `from`.
    pub(super) fn target(
        &self,
        side: SideId,
        toward: &Facing,
        from: Vec2,
        key: &Key,
    ) -> Result<Ground, Mistake> {
        let position = match toward {
            Facing::Toward(position) => Some(position),
            Facing::Bearing(_) => None,
        };
        if let Some(ground) = position.and_then(|position| self.named_ground(side, position)) {
            return Ok(ground);
        }
        match look(self.terrain, toward, key) {
            Ok(Look::Along(heading)) => Ok(Ground::point(self.ahead(from, heading))),
            Ok(Look::Toward(at)) => Ok(Ground::point(at)),
            Err(mistake) => {
                let compass = COMPASS.map(|names| names[1]);
                let unknown =
                    position.and_then(|position| self.unknown_ground(side, position, &compass, key));
                Err(unknown.unwrap_or(mistake))
            }
        }
    }

    /// The point that stands for a direction. Near the map's edge it is nearer, so that the direction holds.
    pub(super) fn ahead(&self, from: Vec2, heading: Vec2) -> Vec2 {
        let (grid, far) = (self.terrain.grid(), from + heading * LOOK_M);
        let at = grid.clip(from, far).filter(|_| !grid.contains(far)).map_or(far, |(_, end)| end);
        grid.clamp(at, EDGE_M)
    }

    fn objectives_of(&self, side: SideId) -> impl Iterator<Item = &Objective> {
        self.scenario.objectives.iter().filter(move |objective| objective.sides.contains(&side))
    }

    fn named_ground(&self, side: SideId, position: &Position) -> Option<Ground> {
        let Position::Text(name) = position else { return None };
        let objective = || self.objectives_of(side).find(|objective| is_same_name(&objective.name, name));
        self.find_measure(side, name)
            .map(Ground::of_measure)
            .or_else(|| objective().map(Ground::of_objective))
    }

    /// The mistake in a position that is meant as a name, and names nothing.
    fn unknown_ground(&self, side: SideId, position: &Position, more: &[&str], key: &Key) -> Option<Mistake> {
        let Position::Text(name) = position else { return None };
        let places = || self.terrain.features().places.iter().map(|place| place.name.as_str());
        let is_name = name.trim_start().starts_with(char::is_alphabetic);
        if !is_name || places().any(|place| is_same_name(place, name)) {
            return None;
        }
        let measures = self.measures_of(side).map(|(_, measure)| measure.name.as_str());
        let objectives = self.objectives_of(side).map(|objective| objective.name.as_str());
        let known = measures.chain(objectives).chain(more.iter().copied()).chain(places());
        let help = self.foreign_measure(name).unwrap_or_else(|| suggest(name, known));
        let side = self.side_name(side);
        Some(key.mistake(format_args!("{side} has no measure, objective or place `{name}`"), help))
    }
}

/// The direction at right angles to a line through `at` that leads away from `start`.
pub(super) fn away_across(along: Vec2, at: Vec2, start: Vec2) -> Vec2 {
    let across = along.perp();
    if across.dot(at - start) < 0.0 { -across } else { across }
}
