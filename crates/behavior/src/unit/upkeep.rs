//! What a unit does without being told: masks, emission control, and saying what it could do for others.

use defilade_base::EntityId;
use defilade_model::{Body, Duty, Intent, Morale, Service, Services};

use crate::Situation;
use crate::knowledge::Beliefs;
use crate::tasks::{Tasks, flying_fault};

/// Masks go on this far from contaminated ground.
const MASKING_M: f32 = 120.0;
/// An aircraft that has burned more than this share of its fuel is not sent out, or a truck that has handed out that
/// share of its cargo.
const SORTIE_THIRST: f32 = 0.5;
const EMPTY: f32 = 0.9;

/// Sees to masks and emitters, and drops engineers' work that no drill asks for any more.
pub(super) fn tend(situation: Situation, tasks: &Tasks, intents: &mut Vec<(EntityId, Intent)>) {
    let (percept, emits) = (situation.percept, tasks.emits());
    let is_foul = |body: &Body| {
        body.upkeep.is_contaminated
            || percept.picture.hazards().iter().any(|hazard| hazard.covers(body.at, MASKING_M, percept.now))
    };
    let has_masks = |body: &&Body| !situation.equipment(body).civilian;
    let masks = !percept.picture.hazards().is_empty() && percept.bodies.iter().filter(has_masks).any(is_foul);
    for body in percept.bodies {
        intents.extend((body.upkeep.is_masked != masks).then_some((body.id, Intent::Mask(masks))));
        let must_switch = body.upkeep.is_silent == emits && situation.setting.kinds[body.kind].can_emit();
        intents.extend(must_switch.then_some((body.id, Intent::Emit(emits))));
    }
    if percept.awareness.job.is_some()
        && tasks.frames().iter().all(|frame| frame.job != percept.awareness.job)
    {
        intents.extend(percept.bodies.first().map(|body| (body.id, Intent::Undertake(None))));
    }
}

/// What a unit says of its readiness for requests.
pub(super) fn duty(situation: Situation, beliefs: &Beliefs, tasks: &Tasks, has_orders: bool) -> Duty {
    let mut duty = Duty::default();
    if situation.charter.is_support && !has_orders && beliefs.spirit.morale != Morale::Broken {
        duty.is_free = tasks.is_free();
        if tasks.is_on_call(situation) {
            duty.offers = situation
                .percept
                .bodies
                .iter()
                .fold(duty.offers, |all, body| all.union(offers(situation, body)));
        }
    }
    duty
}

/// What one body has the means for now.
fn offers(situation: Situation, body: &Body) -> Services {
    let (kind, upkeep) = (&situation.setting.kinds[body.kind], body.upkeep);
    if kind.equipment.flies() && (flying_fault(situation, body).is_some() || upkeep.thirst > SORTIE_THIRST) {
        return Services::default();
    }
    let loaded = kind.weapons.iter().zip(body.rounds).enumerate().filter(|&(slot, (weapon, rounds))| {
        body.damage.can_fire() && rounds >= weapon.burst && (slot == 0 || weapon.indirect.is_some())
    });
    let by_fire = loaded.filter_map(|(_, (weapon, _))| Service::by(&kind.equipment, weapon));
    let by_gear = [
        (Service::Watch, true),
        (Service::Supply, upkeep.emptiness < EMPTY),
        (Service::Repair, !upkeep.is_towing),
        (Service::Evacuation, upkeep.patients < kind.equipment.litters),
        (Service::Breach, true),
        (Service::Bridge, upkeep.bridges > 0),
        (Service::Decontamination, true),
    ];
    let is_fit = |&(service, has_means): &(Service, bool)| {
        has_means && kind.services.has(service) && situation.can_march(body)
    };
    by_fire.chain(by_gear.into_iter().filter(is_fit).map(|(service, _)| service)).collect()
}
