//! The view that a picture gives. Nothing in it comes from the truth, but for the moment of a shot between two
//! things that the picture holds, and for bursts and smoke beside units that it holds.

use defilade_base::{EntityId, SideId, Tick, TrackId, UnitId, Vec2};
use defilade_model::{Activity, Picture, Scenario, Status, Track};
use defilade_terrain::Terrain;

use super::effects::Witness;
use super::forces::Roll;
use super::{Contact, Shot, UnitMark, View, degrees, point, word};

/// Bursts and smoke are known of within this distance of a unit that has reported within that time.
const NOTICED_M: f32 = 1500.0;
const IN_TOUCH_S: u32 = 90;
/// Fire from or at a contact is shown if that has been seen within this time.
const FRESH_S: u32 = 30;

/// A picture, with what it takes to show it.
pub struct Belief<'a> {
    pub scenario: &'a Scenario,
    pub roll: &'a Roll,
    pub side: SideId,
    pub now: Tick,
    pub picture: &'a Picture,
    /// An entity's unit, and the number under which the side knows it.
    pub look_up: &'a dyn Fn(EntityId) -> (UnitId, Option<TrackId>),
}

impl Belief<'_> {
    /// `is_own` picks the units that are shown as deployed until they report.
    pub fn view(&self, terrain: &Terrain, is_own: impl Fn(UnitId) -> bool) -> View {
        let unit = |unit: UnitId| match self.picture.friend(unit) {
            Some(status) => Some(self.reported(status)),
            None => (self.roll.party(unit) == unit && is_own(unit) && self.aggregate_above(unit).is_none())
                .then(|| self.roll.deployed(self.scenario, unit)),
        };
        let mut view = View {
            time: self.now.0,
            units: self.scenario.units_of(self.side).filter_map(unit).collect(),
            contacts: self.picture.tracks().iter().map(|track| self.contact(track)).collect(),
            ..View::default()
        };
        let edits = self.picture.edits();
        view.add_ground(terrain, edits, edits.ditches().iter(), self.picture.hazards().iter().copied());
        view
    }

    /// The nearest unit above one that has last spoken as an aggregate.
    fn aggregate_above(&self, unit: UnitId) -> Option<UnitId> {
        let is_aggregate =
            |above: &UnitId| self.picture.standing(*above).is_some_and(|one| one.aggregate_of.is_some());
        self.scenario.chain(unit).skip(1).find(is_aggregate)
    }

    fn reported(&self, status: &Status) -> UnitMark {
        let deployed = self.roll.deployed(self.scenario, status.unit);
        let mark = UnitMark {
            at: point(status.at),
            seen: status.time.0,
            value: status.value.max(0.0),
            full: (deployed.full - status.detached).max(status.value),
            activity: word(self.roll.activity(status)),
            morale: word(status.morale),
            ..deployed
        };
        match self.picture.standing(status.unit) {
            Some(standing) => mark.with(standing, |drill| self.roll.drill(drill)),
            None => mark,
        }
    }

    fn contact(&self, track: &Track) -> Contact {
        Contact {
            id: track.id.0,
            at: point(track.at),
            seen: track.seen.0,
            error_m: track.error_m as u32,
            affiliation: word(track.affiliation),
            class: track.class,
            kind: track.kind.and_then(|kind| self.roll.kind(kind)),
            heading: (track.velocity.length() > 0.5).then(|| degrees(track.velocity)),
            destroyed: track.destroyed,
        }
    }

    /// Where an entity in a fight is believed to be, and its side if it is a friend.
    fn fighter(&self, entity: EntityId) -> Option<(Vec2, Option<u16>)> {
        let (unit, track) = (self.look_up)(entity);
        if self.scenario.units[unit.index()].side != self.side {
            let track = self.picture.track(track?).filter(|track| self.now.since(track.seen) <= FRESH_S)?;
            return Some((track.at, None));
        }
        let status = self.picture.friend(unit).or_else(|| self.picture.friend(self.roll.party(unit)));
        let status = status.or_else(|| self.picture.friend(self.aggregate_above(unit)?))?;
        (status.activity == Activity::Fighting && self.is_in_touch(status))
            .then_some((status.at, Some(self.side.0)))
    }

    fn is_in_touch(&self, status: &Status) -> bool {
        status.value > 0.0 && self.now.since(status.time) <= IN_TOUCH_S
    }
}

impl Witness for Belief<'_> {
    fn shot(&self, shooter: EntityId, target: EntityId) -> Option<Shot> {
        let ((from, side), (to, _)) = (self.fighter(shooter)?, self.fighter(target)?);
        Some(Shot { from: point(from), to: point(to), side })
    }

    fn raking(&self, shooter: EntityId, aim: Vec2) -> Option<Shot> {
        let (from, side) = self.fighter(shooter).filter(|(_, side)| side.is_some())?;
        Some(Shot { from: point(from), to: point(aim), side })
    }

    fn notices(&self, at: Vec2) -> bool {
        self.picture
            .friends()
            .iter()
            .any(|status| self.is_in_touch(status) && status.at.distance(at) <= NOTICED_M)
    }
}
