//! The mind of one soldier, or of one vehicle's crew: whether to fight, and how well it does.

use defilade_base::{Draws, EntityId, Tick, math};
use defilade_model::{Body, Damage, Engine, Intent, Level, Performance, Profile};
use serde::{Deserialize, Serialize};

use crate::Situation;
use crate::arbiter::{Act, Look, Proposal, Proposals, Temper, arbitrate};

/// How far one person's skills and motivation lie from the unit's, at most.
const SKILL_SPREAD: f32 = 0.12;
const MOTIVATION_SPREAD: f32 = 0.3;
/// Less suppression than this is no reason to think.
const LEAST_SUPPRESSION: f32 = 0.03;
/// A decision stands this long, unless the fire gets worse.
const RESOLUTION_S: u32 = 12;
/// Somebody who has frozen stays so this long.
const FROZEN_S: u32 = 24;
/// With nothing going on, a crew takes stock this often.
const QUIET_S: u32 = 60;
/// With less vigor than this, it is down.
const LEAST_VIGOR: f32 = 0.2;
/// A driver under fire keeps at least this share of his speed.
const LEAST_DRIVING: f32 = 0.7;
/// Driving tires a crew this many times as fast as walking tires a soldier.
const DRIVING_TOIL: f32 = 0.3;
/// Damage to its vehicle takes this much off a crew's condition.
const DAMAGE_STRAIN: f32 = 0.3;

/// What one soldier or crew is doing about the fight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Bearing {
    /// From 1, up and fighting, through rushes and snap shots to 0, flat on the ground.
    Fight(f32),
    /// Goes along with the rest, but does not fire, so as not to draw any.
    Spare,
}

impl Act for Bearing {
    fn blend(self, other: Self, share: f32) -> Option<Self> {
        match (self, other) {
            (Self::Fight(own), Self::Fight(other)) => Some(Self::Fight(own + (other - own) * share)),
            _ => None,
        }
    }
}

/// What a unit passes on to its people.
#[derive(Clone, Copy)]
pub(crate) struct Mood {
    pub(crate) profile: Profile,
    pub(crate) means: Level,
    pub(crate) is_led: bool,
    pub(crate) is_fleeing: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Crew {
    id: EntityId,
    bearing: Bearing,
    /// Until when its decision stands, and the suppression at which it made it.
    until: Tick,
    decided_at: f32,
    fatigue: f32,
    /// When it last took stock, and how many shots it had fired then.
    seen: Tick,
    shots: u16,
}

/// The minds of a unit's soldiers and crews, in order of id.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Crews {
    crews: Vec<Crew>,
    /// The shots and bursts of all of them.
    pub(crate) shots: u32,
    /// The mean fatigue of those afield.
    pub(crate) fatigue: f32,
}

impl Crews {
    /// Whether a body is willing to fire.
    pub(crate) fn fires(&self, id: EntityId) -> bool {
        let crew = self.crews.binary_search_by_key(&id, |crew| crew.id).map(|index| self.crews[index]);
        crew.map_or(true, |crew| matches!(crew.bearing, Bearing::Fight(vigor) if vigor >= LEAST_VIGOR))
    }

    /// Has each one think who has a reason to.
    pub(crate) fn think(&mut self, situation: Situation, mood: Mood, intents: &mut Vec<(EntityId, Intent)>) {
        let (now, bodies, mut fatigue) = (situation.now(), situation.percept.bodies, 0.0);
        for body in bodies {
            let found = self.crews.binary_search_by_key(&body.id, |crew| crew.id);
            let index = found.unwrap_or_else(|index| {
                self.crews.insert(index, Crew::new(body, now));
                index
            });
            let crew = &mut self.crews[index];
            self.shots += u32::from(body.shots - std::mem::replace(&mut crew.shots, body.shots));
            let is_stirred =
                body.suppression >= LEAST_SUPPRESSION || body.sighted.iter().any(Option::is_some);
            let is_due = if is_stirred || crew.bearing != Bearing::Fight(1.0) {
                now >= crew.until || body.suppression > crew.decided_at + 0.1
            } else {
                now.since(crew.seen) >= QUIET_S
            };
            if is_due || found.is_err() {
                let performance = crew.think(situation, mood, body);
                intents.extend(
                    (performance != body.performance).then_some((body.id, Intent::Perform(performance))),
                );
            }
            fatigue += crew.fatigue;
        }
        self.fatigue = fatigue / bodies.len().max(1) as f32;
    }
}

impl Crew {
    fn new(body: &Body, now: Tick) -> Self {
        let bearing = Bearing::Fight(1.0);
        Self { id: body.id, bearing, until: now, decided_at: 0.0, fatigue: 0.0, seen: now, shots: body.shots }
    }

    fn think(&mut self, situation: Situation, mood: Mood, body: &Body) -> Performance {
        self.tire(situation, body);
        let (now, profile) = (situation.now(), self.profile(situation, mood, body));
        (self.until, self.decided_at) = (now.after(RESOLUTION_S), body.suppression);
        if situation.friction().is_some() {
            let stress = Level::new(body.suppression);
            let temper = Temper { profile, means: mood.means, stress, can_freeze: !mood.is_fleeing };
            let draws = situation.draws("crew").key(body.key).key(now.0.into());
            let ruling = arbitrate(&temper, draws, |look| propose(situation, mood, &profile, body, look));
            self.bearing = ruling.act.unwrap_or(Bearing::Fight(0.0));
            if ruling.act.is_none() {
                self.until = now.after(FROZEN_S);
            }
        }
        self.performance(situation, &profile, body)
    }

    fn tire(&mut self, situation: Situation, body: &Body) {
        let elapsed_s = situation.now().since(std::mem::replace(&mut self.seen, situation.now()));
        let Some(rules) = situation.friction() else { return };
        let moving = if situation.equipment(body).is_soldier() { 1.0 } else { DRIVING_TOIL };
        let toil =
            f32::from(body.speed_mps > 0.0) * moving + f32::from(body.working.is_some()) + body.suppression;
        // Whoever was not seen to for longer has been riding.
        let minutes = |seconds: u32| seconds as f32 / 60.0;
        let toiled_s = if toil > LEAST_SUPPRESSION { elapsed_s.min(2 * QUIET_S) } else { 0 };
        let change = toil * minutes(toiled_s) / rules.exhaustion_min
            - minutes(elapsed_s - toiled_s) / rules.recovery_min;
        self.fatigue = (self.fatigue + change).clamp(0.0, 1.0);
    }

    /// The unit's profile, with what is this one's own.
    fn profile(&self, situation: Situation, mood: Mood, body: &Body) -> Profile {
        let mut draws: Draws = situation.draws("character").key(body.key);
        let mut vary = |level: Level, spread: f32| Level::new(level.value() + draws.between(-spread, spread));
        let mut profile = mood.profile;
        let mut condition = 1.0;
        if situation.charter.realism.profile {
            profile.weapon_skill = vary(profile.weapon_skill, SKILL_SPREAD);
            profile.maneuver_skill = vary(profile.maneuver_skill, SKILL_SPREAD);
            condition = situation.charter.character.profile.physical_condition.value()
                - DAMAGE_STRAIN * f32::from(body.damage != Damage::None);
        }
        // That some do not fire is friction, and needs people who differ even without the profile.
        profile.motivation = vary(profile.motivation, MOTIVATION_SPREAD);
        profile.physical_condition = Level::new(condition - self.fatigue);
        profile
    }

    fn performance(&self, situation: Situation, profile: &Profile, body: &Body) -> Performance {
        let doubling = |power: f32| math::exp(std::f32::consts::LN_2 * power);
        let (weapon, maneuver) = (profile.weapon_skill.edge(), profile.maneuver_skill.edge());
        let (weariness, suppression) = (1.0 - profile.physical_condition.value(), body.suppression);
        let vigor = if let Bearing::Fight(vigor) = self.bearing { vigor } else { 1.0 };
        let down = vigor < LEAST_VIGOR;
        let pace = match situation.equipment(body).is_soldier() {
            true if down => 0.0,
            true => vigor * (1.0 - 0.5 * weariness),
            false => vigor.max(LEAST_DRIVING) * (1.0 - 0.15 * profile.maneuver_skill.low()),
        };
        let confusion = doubling(-2.0 * weapon) * (1.0 + suppression + weariness);
        Performance {
            scatter: doubling(-0.5 * weapon) * (1.0 + 0.6 * weariness) * (1.0 + suppression),
            delay: doubling(-0.5 * weapon) * (1.0 + 0.4 * weariness) * (2.0 - vigor),
            alertness: doubling(0.7 * maneuver) * (1.0 - 0.5 * weariness) * (0.3 + 0.7 * vigor),
            confusion: if situation.charter.realism.profile { confusion } else { 0.0 },
            pace,
            down,
        }
    }
}

fn propose(
    situation: Situation,
    mood: Mood,
    profile: &Profile,
    body: &Body,
    look: Look,
) -> Proposals<Bearing> {
    let kind = &situation.setting.kinds[body.kind];
    let (will, belonging) = (profile.motivation.edge(), profile.social_identification.edge());
    let fright = body.suppression * if look == Look::First { 1.5 } else { 1.2 };
    let duty = 0.45 + 0.2 * will + 0.05 * f32::from(mood.is_led) + f32::from(mood.is_fleeing);
    // Those who serve a weapon together, or one that the rest rely on, seldom fail to fire it.
    let is_watched =
        !kind.equipment.is_soldier() || kind.weapons.first().is_some_and(|arm| arm.guided || arm.burst > 2);
    let reluctance = 0.38 - 0.3 * will - 0.15 * belonging - 0.4 * f32::from(is_watched);
    let proposal = |engine, act, merit| Some(Proposal { engine, act, merit });
    [
        proposal(Engine::Reflexive, Bearing::Fight(0.0), fright)
            .filter(|_| body.suppression >= LEAST_SUPPRESSION),
        proposal(Engine::Mission, Bearing::Fight(1.0), duty),
        proposal(Engine::LongTerm, Bearing::Spare, reluctance.min(duty + 0.1))
            .filter(|_| body.sighted.iter().any(Option::is_some) && fright < duty),
    ]
}
