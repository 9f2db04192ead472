//! Getting into and out of vehicles.

use defilade_base::{EntityId, Vec2};
use defilade_model::{EventKind, Performance, Setting};

use crate::World;
use crate::movement::Motion;
use crate::sense::Sightings;

/// How far from a vehicle's hull a soldier gets in or out.
pub(crate) const DOOR_REACH_M: f32 = 8.0;

impl World {
    pub(crate) fn mount(&mut self, setting: &Setting, soldier: EntityId, carrier: EntityId) {
        let entities = &mut self.entities;
        let equipment = |id: EntityId| &setting.kinds[entities.identity[id.index()].kind].equipment;
        let (vehicle, walker) = (entities.motion[carrier.index()], entities.motion[soldier.index()]);
        let allowed = equipment(soldier).is_soldier()
            && !equipment(carrier).is_soldier()
            && entities.riders[carrier.index()].passengers.len() < equipment(carrier).seats.into()
            && vehicle.speed_mps == 0.0
            && vehicle.at.distance(walker.at) <= DOOR_REACH_M + equipment(carrier).length_m / 2.0;
        if !allowed {
            return;
        }
        entities.carrier[soldier.index()] = Some(carrier);
        entities.riders[carrier.index()].passengers.push(soldier);
        self.take_off_field(soldier);
        let performance = self.entities.condition[soldier.index()].performance;
        self.perform(soldier, Performance { down: false, ..performance });
        self.emit(vehicle.at, EventKind::Mounted { soldier, carrier });
    }

    pub(crate) fn unload(&mut self, setting: &Setting, carrier: EntityId) {
        if self.entities.motion[carrier.index()].speed_mps == 0.0 {
            let passengers = std::mem::take(&mut self.entities.riders[carrier.index()].passengers);
            self.set_down(setting, carrier, &passengers);
        }
    }

    /// Puts riders on the ground in two files behind their vehicle, or as near to that as they can get.
    pub(crate) fn set_down(&mut self, setting: &Setting, carrier: EntityId, riders: &[EntityId]) {
        let Motion { at, heading, .. } = self.entities.motion[carrier.index()];
        for (number, &soldier) in riders.iter().enumerate() {
            let back_m = (4.0 + (number / 2) as f32).min(DOOR_REACH_M);
            let aside_m = if number % 2 == 0 { 2.5 } else { -2.5 };
            let mobility = setting.mobility(self.entities.identity[soldier.index()].kind);
            let ground = setting.terrain.edited(&self.edits);
            let offsets = [(-back_m, aside_m), (-back_m, 0.0), (back_m, aside_m)];
            let mut places = offsets.into_iter().map(|offset| at + heading.rotate(Vec2::from(offset)));
            let place = places.find(|&place| ground.can_move(mobility, at, place)).unwrap_or(at);

            let motion = &mut self.entities.motion[soldier.index()];
            *motion = Motion::standing(place, heading);
            motion.changed = self.now.after(1);
            self.entities.carrier[soldier.index()] = None;
            self.group_mut(soldier).enter_field(soldier);
            self.emit(place, EventKind::Dismounted { soldier, carrier });
        }
    }

    /// Ends an entity's moving, seeing and firing.
    pub(crate) fn take_off_field(&mut self, id: EntityId) {
        self.entities.motion[id.index()].stop_dead();
        self.entities.arms[id.index()].aim = None;
        self.entities.condition[id.index()].rake = None;
        self.entities.condition[id.index()].works.working = None;
        self.entities.sightings[id.index()] = Sightings::default();
        self.group_mut(id).leave_field(id);
    }
}
