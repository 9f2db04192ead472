//! The facts of a battle that several parts of the page tell of.

use defilade_base::{EntityId, SideId, Tick, UnitId, Vec2, math};
use defilade_model::{ArmsEvent, Event, EventKind, Goal, Scenario};
use defilade_record::Recording;
use defilade_record::arms::{self, ArmsTally};
use defilade_record::statistics::{self, Loss, Strength, Tally};
use defilade_terrain::Terrain;

use crate::battle::sides::{self, Look};
use crate::{names, words};

/// The length of the spell that counts as the heaviest fighting.
pub(super) const CLIMAX_S: u32 = 120;

pub(super) struct Story<'a> {
    pub terrain: &'a Terrain,
    pub recording: &'a Recording,
    pub scenario: &'a Scenario,
    /// By side.
    pub looks: Vec<Look>,
    /// By side.
    pub tallies: Vec<Tally>,
    /// By side.
    pub arms: Vec<ArmsTally>,
    /// Those of the forces.
    pub losses: Vec<Loss>,
    /// Those among civilians.
    pub harm: Vec<Loss>,
}

impl<'a> Story<'a> {
    pub fn new(terrain: &'a Terrain, recording: &'a Recording) -> Self {
        let scenario = &recording.header().scenario;
        let (looks, tallies) = (sides::looks(scenario), statistics::tally_by_side(recording));
        let (harm, losses) =
            statistics::losses(recording).partition(|loss| recording.entity(loss.victim).traits.is_civilian);
        Self {
            terrain,
            recording,
            scenario,
            looks,
            tallies,
            arms: arms::tally_by_side(recording),
            losses,
            harm,
        }
    }

    /// The sides that take part, and so no civilians.
    pub fn sides(&self) -> impl Iterator<Item = SideId> + use<'a> {
        let header = self.recording.header();
        (0..self.looks.len()).map(SideId::at).filter(|&side| !header.is_civilian(side))
    }

    pub fn name(&self, side: SideId) -> &str {
        &self.looks[side.index()].name
    }

    pub fn side_of(&self, entity: EntityId) -> SideId {
        self.recording.entity(entity).side
    }

    pub fn whereabouts(&self, at: Vec2) -> String {
        words::whereabouts(self.terrain, at)
    }

    /// An entity by its type and platoon, as `a tank of Blue 2/A`.
    pub fn entity(&self, entity: EntityId) -> String {
        let (info, units) = (self.recording.entity(entity), &self.scenario.units);
        let own = names::chain(units, info.unit).find(|&unit| names::is_group(units, unit));
        let unit = &units[own.or(names::chain(units, info.unit).last()).unwrap_or(info.unit).index()];
        let kind = words::with_article(&words::equipment(&info.equipment));
        if info.traits.is_civilian {
            kind
        } else {
            format!("{kind} of {} {}", self.name(info.side), unit.name)
        }
    }

    /// What a loss was to, as `a tank of Blue 2/A` or `a mine of Red`.
    pub fn cause(&self, loss: &Loss) -> String {
        match (loss.mishap, loss.by) {
            (None, _) => self.entity(loss.killer),
            (Some(mishap), None) => words::mishap(mishap).to_owned(),
            (Some(mishap), Some(side)) => format!("{} of {}", words::mishap(mishap), self.name(side)),
        }
    }

    /// Whether any shell or bomb had been fired by `time`.
    pub fn was_shelled_by(&self, time: Tick) -> bool {
        let mut so_far = self.recording.arms_events().take_while(|(event, _)| event.time <= time);
        so_far.any(|(_, kind)| matches!(kind, ArmsEvent::IndirectFire { .. }))
    }

    /// A unit with its side, as `Blue 2/A`.
    pub fn unit(&self, unit: UnitId) -> String {
        let unit = &self.scenario.units[unit.index()];
        format!("{} {}", self.name(unit.side), unit.name)
    }

    /// The first shot of direct fire, and a sentence on it.
    pub fn first_shot(&self) -> Option<(&'a Event, String)> {
        self.recording.events().iter().find_map(|event| {
            let (shooter, target, range_m) = match event.kind {
                EventKind::DirectFire { shooter, target, range_m, .. }
                | EventKind::Aggregate(defilade_model::AggregateEvent::Fired {
                    shooter,
                    target,
                    range_m,
                    is_indirect: false,
                })
                | EventKind::Arms(ArmsEvent::AirDefenseFire { shooter, target, range_m, .. }) => {
                    let is_friend =
                        !self.scenario.relations.hostile(self.side_of(shooter), self.side_of(target));
                    let manner = if is_friend { "by mistake " } else { "" };
                    (shooter, format!("{manner}on {}", self.entity(target)), range_m)
                }
                EventKind::AreaFire { shooter, aim, .. } => {
                    (shooter, format!("on the ground {},", self.whereabouts(aim)), event.at.distance(aim))
                }
                _ => return None,
            };
            let shooter = words::capitalized(&self.entity(shooter));
            let (place, range) = (self.whereabouts(event.at), words::length(range_m));
            Some((event, format!("{shooter}, {place}, opened fire {target} at {range}.")))
        })
    }

    /// The losses of the costliest two minutes; none if nothing was lost.
    pub fn climax(&self) -> &[Loss] {
        let spell = |first: usize| {
            let rest = &self.losses[first..];
            &rest[..rest.partition_point(|loss| loss.time.since(rest[0].time) < CLIMAX_S)]
        };
        let mut lost_before = vec![0.0];
        for loss in &self.losses {
            lost_before.push(
                lost_before[lost_before.len() - 1] + f64::from(self.recording.entity(loss.victim).value),
            );
        }
        let cost = |first: usize| lost_before[first + spell(first).len()] - lost_before[first];
        (0..self.losses.len()).rev().max_by(|&a, &b| cost(a).total_cmp(&cost(b))).map_or(&[], spell)
    }

    /// `Blue lost 3 vehicles and 9 soldiers; Red lost nothing`.
    pub fn toll(&self, losses: &[Loss]) -> String {
        let mut lost = vec![Strength::default(); self.looks.len()];
        losses
            .iter()
            .for_each(|loss| lost[self.side_of(loss.victim).index()].add(self.recording.entity(loss.victim)));
        let are_few = self.sides().count() <= 2;
        let told = self.sides().filter(|side| are_few || lost[side.index()].entities() > 0);
        let parts: Vec<String> = told
            .map(|side| format!("{} lost {}", self.name(side), words::strength(lost[side.index()])))
            .collect();
        parts.join("; ")
    }

    pub fn losses_until(&self, time: Tick) -> &[Loss] {
        &self.losses[..self.losses.partition_point(|loss| loss.time <= time)]
    }

    /// Each time that a side came to score an objective: the event, the side and what it did, as `took Hill 4`.
    /// What a side has from the start is left out.
    pub fn gains(&self) -> impl Iterator<Item = (&'a Event, SideId, String)> {
        self.recording.events().iter().filter_map(|event| {
            let EventKind::Objective { objective, side, held: true } = event.kind else { return None };
            let objective = &self.scenario.objectives[objective];
            let is_near = |spec: &defilade_model::EntitySpec| {
                self.scenario.units[spec.unit.index()].side == side
                    && spec.at.distance(objective.goal.center()) <= objective.goal.radius_m()
            };
            let began_there = event.time <= Tick(30) && self.scenario.entities.iter().any(is_near);
            let verb =
                if matches!(objective.goal, Goal::Occupy { .. }) { "took" } else { deed(objective.goal) };
            (!began_there).then(|| (event, side, format!("{verb} {}", objective.name)))
        })
    }
}

/// What a side has done that scores a goal at the end.
pub(super) fn deed(goal: Goal) -> &'static str {
    match goal {
        Goal::Occupy { .. } => "held",
        Goal::Clear { .. } => "cleared",
        Goal::Pass { .. } => "passed",
        Goal::Find { .. } => "found",
    }
}

/// Of `places`, the one with the most others near it. Unlike their mean, it is never between two fights.
pub(super) fn thickest(places: impl IntoIterator<Item = Vec2>) -> Option<Vec2> {
    const NEAR_M: f32 = 700.0;
    let places: Vec<Vec2> = places.into_iter().collect();
    let near = |at: Vec2| places.iter().copied().filter(move |other| other.distance(at) < NEAR_M);
    let sample = places.iter().step_by(places.len() / 100 + 1);
    sample.max_by_key(|&&at| near(at).count()).and_then(|&at| math::centroid(near(at)))
}
