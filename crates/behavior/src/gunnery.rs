//! Choosing targets and weapons, and sharing the targets out.

use defilade_base::{EntityId, TrackId, Vec2};
use defilade_model::catalog::{Shot, Weapon};
use defilade_model::{Affiliation, Aspect, Body, Intent, Kind, Sighted, Track};

use crate::Situation;

/// How much more a target is worth if it can harm the firer.
const THREAT_WEIGHT: f32 = 3.0;
/// A target counts as a threat if a hit from it would do harm this often.
const THREAT_HARM_CHANCE: f32 = 0.1;
/// How much better another target must be before a gunner gives up the aim that it has.
const SWITCHING_MARGIN: f32 = 1.6;
/// The last rounds are not saved for ever: no shot is priced above this share of the ammunition.
const DEAREST_SHARE: f32 = 1.0 / 3.0;

/// What a platoon makes of the fight that it is in.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Firefight {
    /// Somebody has something to fire at.
    pub(crate) has_targets: bool,
    /// Somebody would have a good shot from a halt.
    pub(crate) worth_halting: bool,
    /// Where the nearest enemy in sight is.
    pub(crate) nearest: Option<Vec2>,
    /// Enemy infantry is in sight within the range at which infantry dismounts.
    pub(crate) infantry_close: bool,
}

/// Picks every body's target and weapon. With `neutrals_about`, only known enemies are fired at; without,
/// anything that has been classified, since friends are known on sight.
pub(crate) fn direct_fire(
    situation: Situation,
    neutrals_about: bool,
    intents: &mut Vec<(EntityId, Intent)>,
) -> Firefight {
    let percept = situation.percept;
    let mut fight = Firefight::default();
    let mut nearest_m = f32::INFINITY;
    let mut taken: Vec<TrackId> = percept.bodies.iter().filter_map(|body| Some(body.engaging?.0)).collect();
    for body in percept.bodies {
        if let Some(own) = taken.iter().position(|&track| body.engaging.is_some_and(|aim| aim.0 == track)) {
            taken.swap_remove(own);
        }
        let mut best: Option<(f32, (TrackId, u8))> = None;
        for sighted in body.sighted.iter().flatten() {
            let track = percept.picture.track(sighted.track).filter(|track| is_enemy(track, neutrals_about));
            let Some(target) = track.and_then(|track| Target::new(situation, body, sighted, track)) else {
                continue;
            };
            if target.shot.range_m < nearest_m {
                (nearest_m, fight.nearest) = (target.shot.range_m, Some(target.at));
            }
            fight.infantry_close |=
                target.shot.target.is_soldier() && target.shot.range_m <= situation.doctrine().dismount_m;
            let others = taken.iter().filter(|&&track| track == sighted.track).count() as f32;
            for (slot, weapon) in situation.setting.kinds[body.kind].weapons.iter().enumerate() {
                let choice = (sighted.track, slot as u8);
                let Some(option) = target.weigh(situation, body, weapon, body.rounds[slot]) else { continue };
                fight.worth_halting |= option.halted_chance >= situation.doctrine().halting_harm_chance;
                let loyalty = if body.engaging == Some(choice) { SWITCHING_MARGIN } else { 1.0 };
                let merit = option.merit * loyalty / (1.0 + 2.0 * others);
                if merit > best.map_or(0.0, |best| best.0) {
                    best = Some((merit, choice));
                }
            }
        }
        let choice = best.map(|best| best.1);
        taken.extend(choice.map(|(track, _)| track));
        fight.has_targets |= choice.is_some();
        if choice != body.engaging {
            intents.push((
                body.id,
                choice.map_or(Intent::CeaseFire, |(track, weapon)| Intent::Fire { track, weapon }),
            ));
        }
    }
    fight
}

fn is_enemy(track: &Track, neutrals_about: bool) -> bool {
    !track.destroyed
        && match track.affiliation {
            Affiliation::Hostile => true,
            Affiliation::Unknown => !neutrals_about,
            Affiliation::Neutral => false,
        }
}

/// A contact as one gunner takes it to be.
struct Target<'a> {
    at: Vec2,
    /// From a halt.
    shot: Shot<'a>,
    threat: f32,
}

/// One weapon against one target.
struct Prospect {
    halted_chance: f32,
    /// The value that it promises to destroy in a second as the firer is moving now, less the price of the
    /// ammunition.
    merit: f32,
}

impl<'a> Target<'a> {
    fn new(situation: Situation<'a>, body: &Body, sighted: &Sighted, track: &Track) -> Option<Self> {
        let kind = presumed_kind(situation, track)?;
        let (to_shooter, range_m) = (body.at - track.at).normalize_and_length();
        // Judged against the flank, or turning to face a threat would end it, and driving on bring it back.
        let dangerous = kind.weapons.iter().any(|weapon| {
            weapon.reaches(range_m)
                && weapon.harm_chance(situation.equipment(body), Aspect::Side, range_m) >= THREAT_HARM_CHANCE
        });
        let (target_speed_mps, effects) = (track.velocity.length(), &situation.setting.catalog.effects);
        let shot = Shot {
            target: &kind.equipment,
            range_m,
            aspect: Aspect::facing(sighted.heading, to_shooter),
            exposed: sighted.exposed
                * effects.exposure(
                    &kind.equipment,
                    target_speed_mps,
                    situation.setting.terrain.surface_at(track.at),
                ),
            target_speed_mps,
            shooter_moving: false,
        };
        Some(Self { at: track.at, shot, threat: if dangerous { THREAT_WEIGHT } else { 1.0 } })
    }

    /// Gives `None` if the shot is not worth its ammunition even from a halt.
    fn weigh(&self, situation: Situation, body: &Body, weapon: &Weapon, rounds: u16) -> Option<Prospect> {
        if rounds < weapon.burst || !weapon.reaches(self.shot.range_m) || !body.damage.can_fire() {
            return None;
        }
        let (doctrine, effects) = (situation.doctrine(), &situation.setting.catalog.effects);
        let worth = self.shot.target.value * self.threat;
        let share = (f32::from(weapon.burst) / f32::from(rounds)).min(DEAREST_SHARE);
        let price = doctrine.thrift * share * situation.equipment(body).value;
        let harm_chance = weapon.harm_chance(self.shot.target, self.shot.aspect, self.shot.range_m);
        let chance = |shooter_moving| {
            let chance = harm_chance * weapon.hit_chance(&Shot { shooter_moving, ..self.shot }, effects);
            (chance * worth > price && chance >= doctrine.least_harm_chance).then_some(chance)
        };
        let halted_chance = chance(false)?;
        let chance_now = if body.speed_mps > 0.0 { chance(true).unwrap_or(0.0) } else { halted_chance };
        Some(Prospect { halted_chance, merit: (chance_now * worth - price) / weapon.reload_s as f32 })
    }
}

/// A contact's type if it is recognized. One that is only classified is taken for the type of middling
/// value in its class, and one that is only detected for nothing.
fn presumed_kind<'a>(situation: Situation<'a>, track: &Track) -> Option<&'a Kind> {
    let kinds = &situation.setting.kinds;
    track.kind.or_else(|| kinds.typical(track.class?)).map(|kind| &kinds[kind])
}
