//! One moment of a recorded battle: as it was, or as a side believed it.

use std::collections::BTreeMap;

use defilade_base::{EntityId, SideId, Tick, UnitId, Vec2};
use defilade_model::{EventKind, Morale};
use defilade_record::{Playback, Recording};
use defilade_terrain::MobilityClass;

use super::{Key, Review};
use crate::view::belief::Belief;
use crate::view::effects::{LONGEST_S, Witness};
use crate::view::forces::Roll;
use crate::view::{Body, BodyState, Score, Shot, UnitMark, View, degrees, point, word};

/// Fire is shown for this long.
const WINDOW_S: u32 = 12;

/// What is left of a platoon or a headquarters.
#[derive(Default)]
pub(super) struct Party {
    /// The sum of the places of all its members, and their number; and the same of those in action.
    all: (Vec2, f32),
    living: (Vec2, f32),
    value: f32,
    /// The value of all its members.
    whole: f32,
    vehicles: u16,
    soldiers: u16,
}

impl Party {
    pub(super) fn living_middle(&self) -> Option<Vec2> {
        (self.living.1 > 0.0).then(|| self.living.0 / self.living.1)
    }
}

pub(super) fn parties(recording: &Recording, playback: &Playback, roll: &Roll) -> BTreeMap<UnitId, Party> {
    let (mut parties, first) = (BTreeMap::<UnitId, Party>::new(), &recording.header().scenario.entities);
    for (index, (state, info)) in
        playback.entities().iter().zip(recording.entities()).enumerate().filter(|(_, one)| !one.0.away)
    {
        let aggregate = playback.units()[info.unit.index()].aggregate;
        let party = parties.entry(aggregate.unwrap_or(roll.party(info.unit))).or_default();
        party.whole += info.value;
        party.all = (party.all.0 + state.at, party.all.1 + 1.0);
        if !state.is_in_action() {
            continue;
        }
        party.value += info.value;
        if state.bearer().is_none() {
            party.living = (party.living.0 + state.at, party.living.1 + 1.0);
        }
        let is_crew = state.carrier.is_some() && first.get(index).is_some_and(|spec| spec.crew);
        let count =
            if info.mobility == MobilityClass::Foot { &mut party.soldiers } else { &mut party.vehicles };
        *count = count.saturating_add((!is_crew).into());
    }
    parties
}

struct Replay<'a> {
    recording: &'a Recording,
    playback: &'a Playback<'a>,
}

impl Witness for Replay<'_> {
    fn shot(&self, shooter: EntityId, target: EntityId) -> Option<Shot> {
        self.raking(shooter, self.playback.entities().get(target.index())?.at)
    }

    fn raking(&self, shooter: EntityId, aim: Vec2) -> Option<Shot> {
        let from = self.playback.entities().get(shooter.index())?.at;
        Some(Shot { from: point(from), to: point(aim), side: Some(self.recording.entity(shooter).side.0) })
    }

    fn notices(&self, _: Vec2) -> bool {
        true
    }
}

impl Review {
    /// What a side's commander believed at `time`, or without a side what was so.
    pub fn view(&self, time: Tick, side: Option<SideId>) -> View {
        let (recording, time) = (self.recording(), time.min(self.recording().end()));
        let (key, events) =
            (self.key_at(time), recording.events_between(Tick(time.0.saturating_sub(LONGEST_S)), time));
        let mut view;
        if let Some(side) = side {
            let look_up = |entity| (recording.entity(entity).unit, self.tracks.get(&(side, entity)).copied());
            let picture = &key.pictures[side.index()];
            let belief = Belief {
                scenario: self.scenario(),
                roll: &self.roll,
                side,
                now: time,
                picture,
                look_up: &look_up,
            };
            view = belief.view(&self.terrain, |unit| self.arrivals[unit.index()] <= time);
            view.add_effects(events, WINDOW_S, &belief);
        } else {
            view = self.truth(&key, time);
            view.add_effects(events, WINDOW_S, &Replay { recording, playback: &key.playback });
        }
        view.sky = key.playback.conditions().into();
        view
    }

    fn truth(&self, key: &Key, time: Tick) -> View {
        let (recording, playback) = (self.recording(), &key.playback);
        let members = playback.entities().iter().zip(recording.entities()).enumerate();
        let bodies = members
            .filter(|&(index, _)| playback.aggregate_with(EntityId::at(index)).is_none())
            .map(|(_, member)| member)
            .filter(|(state, _)| state.bearer().is_none() && !state.away && !state.expended)
            .map(|(state, info)| Body {
                unit: self.roll.id(self.roll.party(info.unit)),
                kind: info.equipment.clone(),
                at: point(state.at),
                heading: degrees(state.heading),
                state: BodyState::of(state.damage, state.surrendered),
                floor_m: Some(state.height_m).filter(|&height_m| height_m > 0.0 && !info.flies()),
            });
        let mut view = View {
            time: time.0,
            units: parties(recording, playback, &self.roll)
                .iter()
                .map(|(&unit, party)| self.mark(key, unit, party))
                .collect(),
            bodies: bodies.collect(),
            scores: self.scores(time),
            ..View::default()
        };
        view.add_ground(&self.terrain, playback.edits(), playback.obstacles().iter(), playback.hazards());
        view
    }

    /// A recording knows of stocks only what the unit reported.
    fn mark(&self, key: &Key, unit: UnitId, party: &Party) -> UnitMark {
        let (state, deployed) =
            (key.playback.units()[unit.index()], self.roll.deployed(self.scenario(), unit));
        let picture = &key.pictures[self.recording().side_of(unit).index()];
        let activity = match state.morale {
            Morale::Surrendered => "surrendered".to_owned(),
            _ if party.value == 0.0 => "destroyed".to_owned(),
            Morale::Broken | Morale::Spent => "broken".to_owned(),
            _ => String::new(),
        };
        UnitMark {
            at: point(party.living_middle().unwrap_or(party.all.0 / party.all.1)),
            seen: key.playback.now().0,
            value: party.value,
            activity,
            morale: word(state.morale),
            task: state.drill.map(str::to_owned),
            vehicles: party.vehicles,
            soldiers: party.soldiers,
            fuel: picture.standing(unit).and_then(|standing| standing.fuel),
            ammunition: picture.standing(unit).and_then(|standing| standing.ammunition),
            aggregate: state.aggregate.is_some(),
            full: if state.aggregate.is_some() { party.whole } else { deployed.full },
            ..deployed
        }
    }

    fn scores(&self, time: Tick) -> Vec<Score> {
        let outcome = self.recording().outcome().filter(|outcome| outcome.time <= time);
        let points = |side: usize| outcome.map(|outcome| outcome.sides[side].score());
        let mut scores: Vec<Score> = (0..self.scenario().sides.len())
            .map(|side| Score { points: points(side), objectives: Vec::new() })
            .collect();
        for event in self.recording().events_between(Tick(0), time) {
            if let EventKind::Objective { objective, side, held } = event.kind {
                let (name, names) =
                    (&self.scenario().objectives[objective].name, &mut scores[side.index()].objectives);
                names.retain(|other| other != name);
                names.extend(held.then(|| name.clone()));
            }
        }
        scores
    }
}
