//! A unit's profile as events shift it, its fear and resolve, and who leads it.

use defilade_base::{EntityId, Tick, math};
use defilade_model::{EventKind, Level, Morale, Profile};
use serde::{Deserialize, Serialize};

use crate::Situation;
use crate::arbiter::Look;
use crate::knowledge::{Enemy, Own};

/// Walls take this share off the fear of being outnumbered.
const WALLS_COMFORT: f32 = 0.7;
/// The shock of a loss halves in this time.
const SHOCK_HALF_LIFE_S: f32 = 120.0;
/// A second look leaves this share of it.
const SOBER_SHOCK: f32 = 0.5;
/// In peace, motivation goes back to what it was by this much a second.
const RECOVERY_PER_S: f32 = 0.1 / 1800.0;
/// What a middling unit, fresh and whole, gives its task.
const RESOLVE: f32 = 0.65;
/// Resolve wanders by up to this much, and changes this often.
const WHIM: f32 = 0.06;
const WHIM_S: u32 = 180;
/// Odds that are this many to one add all of their fear.
const WORST_ODDS: f32 = 4.0;

/// Each cause of fear in words, with how much it adds.
pub(crate) type Fears = [(&'static str, f32); 8];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spirit {
    /// As it is now; none before the first round.
    profile: Option<Profile>,
    pub(crate) morale: Morale,
    /// When that last changed.
    pub(crate) changed: Tick,
    /// How often it has broken.
    pub(crate) breaks: u8,
    /// The share of its value that it has lost lately.
    shock: f32,
    /// Whether what it next finds that it has lost was lost long ago.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_numb: bool,
    updated: Tick,
    leader: Option<EntityId>,
    /// When a successor takes over, if it has no leader.
    succession: Option<Tick>,
}

impl Spirit {
    pub(crate) fn profile(&self) -> Profile {
        self.profile.unwrap_or_default()
    }

    pub(crate) fn is_led(&self) -> bool {
        self.succession.is_none()
    }

    /// Multiplies the time that it takes over anything that needs a leader.
    pub(crate) fn slowness(&self) -> f32 {
        let profile = self.profile();
        (1.0 - 0.7 * profile.maneuver_skill.edge()) * (1.5 - 0.5 * profile.physical_condition.value())
    }

    /// Takes in what has happened since the last round.
    pub(crate) fn update(&mut self, situation: Situation, own: &Own, enemy: &Enemy, fatigue: f32) {
        let elapsed_s = situation.now().since(std::mem::replace(&mut self.updated, situation.now())) as f32;
        if self.shock > 0.0 {
            self.shock *= math::exp(-std::f32::consts::LN_2 * elapsed_s / SHOCK_HALF_LIFE_S);
        }
        if !std::mem::take(&mut self.is_numb) {
            self.shock += own.just_lost;
        }
        let is_shifting = situation.charter.realism.profile;
        let first = if is_shifting { situation.charter.character.profile } else { Profile::default() };
        let profile = self.profile.get_or_insert(first);
        let strain = if is_shifting { 0.3 * own.damaged } else { 0.0 };
        profile.physical_condition = Level::new(first.physical_condition.value() - fatigue - strain);
        if !is_shifting {
            return;
        }
        let (lost, won) = (own.just_lost, (enemy.just_destroyed / own.full_value.max(1.0)).min(0.5));
        let grief = 0.35 * lost * (1.5 - profile.social_identification.value());
        let wanting = (first.motivation.value() - profile.motivation.value()).max(0.0);
        let recovered = if enemy.is_calm(situation) { wanting.min(RECOVERY_PER_S * elapsed_s) } else { 0.0 };
        profile.motivation = Level::new(profile.motivation.value() - grief + 0.1 * won + recovered);
        profile.perception_of_enemy =
            Level::new(profile.perception_of_enemy.value() - 0.4 * lost + 0.25 * won);
    }

    /// Notices the leader's fall, and after a while has the next in line take over.
    pub(crate) fn keep_command(&mut self, situation: Situation, events: &mut Vec<EventKind>) {
        let Some(rules) = situation.friction() else { return };
        // The leader is on foot only where there is nothing to mount, so one who is not afield has fallen.
        if self.leader.and_then(|id| situation.body(id)).is_some() {
            return;
        }
        let next = situation.vehicles().next().or(situation.soldiers().min_by_key(|soldier| soldier.crew));
        match (self.leader.take(), self.succession) {
            (Some(_), _) => {
                self.succession = Some(situation.now().after((rules.succession_s * self.slowness()) as u32));
            }
            (None, Some(time)) if time > situation.now() => {}
            (None, succession) => {
                (self.leader, self.succession) = (next.map(|body| body.id), None);
                if succession.is_some() && (next.is_some() || !situation.subordinates.is_empty()) {
                    events.push(EventKind::TookCommand { unit: situation.unit, leader: self.leader });
                }
            }
        }
    }

    /// Takes the leader's absence for no loss, since a part of the unit has just been detached.
    pub(crate) fn reorganize(&mut self) {
        self.leader = None;
    }

    pub(crate) fn set_morale(&mut self, situation: Situation, morale: Morale, events: &mut Vec<EventKind>) {
        if std::mem::replace(&mut self.morale, morale) != morale {
            self.changed = situation.now();
            self.breaks = self.breaks.saturating_add((morale == Morale::Broken).into());
            events.push(EventKind::MoraleChanged { unit: situation.unit, morale });
        }
    }

    /// What it fears, if friction is modeled.
    pub(crate) fn fears(&self, situation: Situation, own: &Own, enemy: &Enemy, look: Look) -> Option<Fears> {
        let weights = &situation.friction()?.fear;
        let shock = self.shock * if look == Look::First { 1.0 } else { SOBER_SHOCK };
        let odds = ((self.odds(own, enemy, look) - 1.0) / (WORST_ODDS - 1.0)).clamp(0.0, 1.0);
        Some([
            ("its losses", weights.losses * own.losses),
            ("the shock of fresh losses", weights.shock * shock),
            ("the fire on it", weights.suppression * own.suppression),
            ("fire from a flank", weights.flanked * f32::from(enemy.flanked)),
            ("being cut off", weights.cut_off * f32::from(enemy.cut_off)),
            ("the odds against it", weights.odds * odds * (1.0 - WALLS_COMFORT * own.indoors)),
            ("friends who are running", weights.rout * own.rout),
            ("having no leader", weights.leaderless * f32::from(!self.is_led())),
        ])
    }

    pub(crate) fn fear(&self, situation: Situation, own: &Own, enemy: &Enemy, look: Look) -> f32 {
        self.fears(situation, own, enemy, look).iter().flatten().map(|cause| cause.1).sum()
    }

    /// How many times as strong as it and its neighbors the enemy seems. At first sight those who think little
    /// of themselves count him up to twice.
    pub(crate) fn odds(&self, own: &Own, enemy: &Enemy, look: Look) -> f32 {
        let awe = if look == Look::First { -self.profile().perception_of_enemy.edge() } else { 0.0 };
        enemy.strength * (1.0 + awe.max(-0.5)) / (own.value + own.support / 2.0).max(1.0)
    }

    /// What it gives its task, against its fear.
    pub(crate) fn resolve(&self, situation: Situation, own: &Own) -> f32 {
        let profile = self.profile();
        let whim = situation.draws("whim").key((situation.now().0 / WHIM_S).into()).between(-WHIM, WHIM);
        RESOLVE
            + 0.2 * profile.motivation.edge()
            + 0.1 * profile.social_identification.edge()
            + 0.08 * profile.perception_of_enemy.edge()
            + 0.08 * (own.means().value() - 1.0)
            + 0.08 * (profile.physical_condition.value() - 1.0)
            + 0.08 * own.dug.max(own.indoors)
            + if situation.friction().is_some() { whim } else { 0.0 }
    }
}
