//! What a unit makes of the enemy: from its contacts, or failing those, from the fire that it gets.

use defilade_base::{Tick, Vec2};
use defilade_model::Mission;
use defilade_model::catalog::Weapon;
use defilade_model::drill::Drill;
use defilade_model::{Affiliation, Body, Kind, Track};
use defilade_terrain::{MobilityClass, Surface};
use serde::{Deserialize, Serialize};

use super::Own;
use crate::Situation;
use crate::gunnery::Firefight;

/// A contact counts as present for this long after it was last seen.
const PRESENT_S: u32 = 30;
/// It is in contact, and under fire, for this long after the last sign of it.
const LINGERING_S: u32 = 12;
/// An enemy's last place is borne in mind this long.
const MINDFUL_S: u32 = 600;
/// An enemy threatens it from this many times the range of his weapons.
const NEARLY: f32 = 1.2;
/// Being threatened with the enemy this near is contact, even with nothing to fire at him.
const CONTACT_M: f32 = 1500.0;
/// An unseen firer is looked for in cover from this near to this far, or else taken to be this far away.
const NEAREST_LAIR_M: u32 = 80;
const FARTHEST_LAIR_M: u32 = 1500;
const UNSEEN_M: f32 = 700.0;
/// What has only been detected is taken to be worth this much, and to reach this far.
const UNKNOWN_VALUE: f32 = 2.0;
const UNKNOWN_REACH_M: f32 = 800.0;
/// A place nearer than this says nothing of which way is forward.
const LEAST_AXIS_M: f32 = 300.0;
/// Fire comes from a flank if it is more than about 65 degrees off the unit's front.
const FLANK_COSINE: f32 = 0.42;
/// It is flanked if this share of its suppression comes from there, and at least this much.
const FLANKING_SHARE: f32 = 0.25;
const LEAST_FLANKING: f32 = 0.05;
/// In a round, a unit in contact brings its front this share of the way toward the enemy; a dug-in one a third.
const TURNING: f32 = 0.09;
/// The way back is cut by an enemy within this distance and about 50 degrees of it, if he has this share of the
/// unit's value.
const BEHIND_M: f32 = 1200.0;
const BEHIND_COSINE: f32 = 0.64;
const CUTTING_SHARE: f32 = 0.25;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Enemy {
    /// Where the nearest is believed to be, and when that was last borne out.
    last_place: Option<(Vec2, Tick)>,
    last_contact: Option<Tick>,
    last_fire: Option<Tick>,
    /// The distance to the nearest that is present, and to the nearest such soldier.
    pub(crate) nearest_m: Option<f32>,
    pub(crate) infantry_m: Option<f32>,
    /// The value of those present whose weapons reach the unit.
    pub(crate) strength: f32,
    /// The value of the wrecks and casualties that it knows of, and of those that are new in this round.
    destroyed: f32,
    pub(crate) just_destroyed: f32,
    pub(crate) good_shot: bool,
    pub(crate) flanked: bool,
    pub(crate) cut_off: bool,
    /// The way that the unit is prepared to fight, and its way back. Both are zero before its first round.
    pub(crate) front: Vec2,
    pub(crate) rear: Vec2,
    /// The way that it last took the enemy to lie, or else that its tasks have led it.
    axis: Option<Vec2>,
}

impl Enemy {
    /// Takes from a new task which way is forward. Once the enemy has been met, a mere move says nothing of that.
    pub(crate) fn orient(&mut self, mission: &Mission, drill: &Drill, at: Vec2) {
        let goal =
            mission.to.filter(|_| drill.is_offensive() || !(self.has_been_met() || drill.gives_ground()));
        let ahead = mission.toward.or(goal).filter(|ahead| ahead.distance(at) >= LEAST_AXIS_M);
        self.axis = ahead.map(|ahead| (ahead - at).normalize()).or(self.axis);
    }

    /// Where the nearest enemy is, was lately, or is guessed to be.
    pub(crate) fn place(&self, situation: Situation) -> Option<Vec2> {
        self.last_place.filter(|&(_, time)| situation.now().since(time) <= MINDFUL_S).map(|(at, _)| at)
    }

    /// The same, while it is in contact.
    pub(crate) fn pressing(&self, situation: Situation) -> Option<Vec2> {
        self.place(situation).filter(|_| self.is_in_contact(situation))
    }

    /// Whether it has ever seen the enemy or been fired at.
    pub(crate) fn has_been_met(&self) -> bool {
        self.last_place.is_some()
    }

    pub(crate) fn is_in_contact(&self, situation: Situation) -> bool {
        self.last_contact.is_some_and(|time| situation.now().since(time) <= LINGERING_S)
    }

    pub(crate) fn is_under_fire(&self, situation: Situation) -> bool {
        self.last_fire.is_some_and(|time| situation.now().since(time) <= LINGERING_S)
    }

    /// How long it has had no contact.
    pub(crate) fn peace_s(&self, situation: Situation) -> u32 {
        self.last_contact.map_or(u32::MAX, |time| situation.now().since(time))
    }

    pub(crate) fn is_calm(&self, situation: Situation) -> bool {
        self.peace_s(situation) >= situation.doctrine().calm_s
    }

    /// Whether the enemy is present within `radius_m` of a place.
    pub(crate) fn is_seen_in(situation: Situation, at: Vec2, radius_m: f32) -> bool {
        present(situation).any(|track| track.at.distance(at) <= radius_m)
    }

    /// `expected` is the direction that its task has it face, if any.
    pub(crate) fn update(
        &mut self,
        situation: Situation,
        own: &Own,
        fight: Firefight,
        expected: Option<Vec2>,
    ) {
        let (now, bodies) = (situation.now(), situation.percept.bodies);
        let (behind, weight) = self.count(situation, own);
        let targeted =
            || bodies.iter().filter(|body| body.shot_at.is_some() && own.includes(situation, body));
        let last_hit = targeted().max_by_key(|body| body.shot_at);
        self.last_fire = self.last_fire.max(last_hit.and_then(|body| body.shot_at));
        if let Some(body) = last_hit.filter(|_| self.is_under_fire(situation) && self.nearest_m.is_none()) {
            self.last_place = Some((lair(situation, body), now));
        }
        let is_near = self.strength > 0.0 && self.nearest_m.is_some_and(|nearest_m| nearest_m <= CONTACT_M);
        let seen = (fight.has_targets || is_near).then_some(now);
        self.last_contact = self.last_contact.max(self.last_fire).max(seen);
        self.good_shot = fight.worth_halting;

        let toward = weight.try_normalize().or_else(|| (self.place(situation)? - own.at).try_normalize());
        let heading = || bodies.first().map_or(Vec2::Y, |body| body.heading);
        if self.is_calm(situation) || self.front == Vec2::ZERO {
            self.front = expected.or(toward).unwrap_or_else(heading);
            self.axis = expected.or(toward).or(self.axis).or(Some(self.front));
            self.rear = -self.axis.unwrap_or(self.front);
        } else if let Some(toward) = toward {
            let turning = TURNING * (1.0 - own.dug / 1.5);
            self.front =
                Vec2::from_angle(turning * self.front.angle_to(toward)).rotate(self.front).normalize();
        }
        let pressed =
            targeted().filter(|body| body.shot_at.is_some_and(|time| now.since(time) <= LINGERING_S));
        let (all, aside) = pressed.fold((0.0, 0.0), |(all, aside), body| {
            let is_aside = body.fire_from.dot(self.front) < FLANK_COSINE;
            (all + body.suppression, aside + body.suppression * f32::from(is_aside))
        });
        self.flanked = aside > LEAST_FLANKING.max(FLANKING_SHARE * all);
        self.cut_off = self.is_in_contact(situation) && behind >= CUTTING_SHARE * own.value;
    }

    /// Goes through its contacts. Gives the value of those on its way back, and where the weight of them all lies.
    fn count(&mut self, situation: Situation, own: &Own) -> (f32, Vec2) {
        let (mut behind, mut weight, mut nearest) = (0.0, Vec2::ZERO, None::<(f32, Vec2)>);
        (self.strength, self.infantry_m) = (0.0, None);
        let outposts = own.is_scattered.then(|| situation.leaders(false)).flatten().unwrap_or_default();
        let own_kind = situation.percept.bodies.first().map(|body| situation.equipment(body));
        for track in present(situation) {
            let (way, range_m) = (track.at - own.at).normalize_and_length();
            let range_m = outposts.iter().map(|body| body.at.distance(track.at)).fold(range_m, f32::min);
            let kind = presumed_kind(situation, track);
            let reach = |kind: &Kind| {
                let bears = |weapon: &&Weapon| own_kind.is_some_and(|own| weapon.engages(own));
                kind.weapons.iter().filter(bears).map(|weapon| weapon.range_m).fold(0.0, f32::max)
            };
            let value = kind.map_or(UNKNOWN_VALUE, |kind| kind.equipment.value);
            if range_m <= NEARLY * kind.map_or(UNKNOWN_REACH_M, reach) {
                (self.strength, weight) = (self.strength + value, weight + way * value);
                behind += value * f32::from(range_m <= BEHIND_M && way.dot(self.rear) >= BEHIND_COSINE);
            }
            // Nobody takes cover from an aircraft as he would from the ground, or gives himself up to it.
            if track.class == Some(MobilityClass::Air) {
                continue;
            }
            nearest = nearest.filter(|nearest| nearest.0 <= range_m).or(Some((range_m, track.at)));
            if track.class == Some(MobilityClass::Foot) {
                self.infantry_m = Some(self.infantry_m.map_or(range_m, |other_m| other_m.min(range_m)));
            }
        }
        self.nearest_m = nearest.map(|(range_m, _)| range_m);
        self.last_place = nearest.map(|(_, at)| (at, situation.now())).or(self.last_place);

        let wrecks = situation.percept.picture.tracks().iter().filter(|track| track.destroyed);
        let destroyed =
            wrecks.filter_map(|track| presumed_kind(situation, track)).map(|kind| kind.equipment.value).sum();
        self.just_destroyed = (destroyed - std::mem::replace(&mut self.destroyed, destroyed)).max(0.0);
        (behind, weight)
    }
}

/// Where the fire on a body is likeliest to come from: the first woods, scrub or houses in its direction.
fn lair(situation: Situation, body: &Body) -> Vec2 {
    let along = |range_m: f32| situation.on_map(body.at + body.fire_from * range_m);
    let hides = |&at: &Vec2| {
        use Surface::{Building, BuiltUp, Forest, Orchard, Scrub};
        matches!(situation.setting.terrain.surface_at(at), Forest | Scrub | Orchard | BuiltUp | Building)
    };
    let mut places = (NEAREST_LAIR_M..FARTHEST_LAIR_M).step_by(20).map(|range_m| along(range_m as f32));
    places.find(hides).unwrap_or_else(|| along(UNSEEN_M))
}

/// The contacts that are taken for live enemies, and were seen a short while ago.
pub(crate) fn present<'a>(situation: Situation<'a>) -> impl Iterator<Item = &'a Track> {
    let tracks = situation.percept.picture.tracks().iter();
    tracks.filter(move |track| situation.now().since(track.seen) <= PRESENT_S && is_enemy(situation, track))
}

/// Whether a contact is taken for a live enemy.
#[inline]
pub(crate) fn is_enemy(situation: Situation, track: &Track) -> bool {
    let is_suspect = track.affiliation == Affiliation::Unknown && !situation.neutrals_about;
    !track.destroyed && (track.affiliation == Affiliation::Hostile || is_suspect)
}

/// A contact's type if it is recognized. One that is only classified is taken for the type of middling
/// value in its class, and one that is only detected for nothing.
#[inline]
pub(crate) fn presumed_kind<'a>(situation: Situation<'a>, track: &Track) -> Option<&'a Kind> {
    let kinds = &situation.setting.kinds;
    track.kind.or_else(|| kinds.typical(track.class?)).map(|kind| &kinds[kind])
}
