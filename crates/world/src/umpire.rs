//! What an umpire can do to the truth. Whatever is refused changes nothing.

use defilade_base::{EntityId, UnitId, Vec2, math};
use defilade_model::{
    ArmsEvent, Control, Damage, EntitySpec, EventKind, Mishap, Picture, Report, Scenario, Setting,
};

use crate::movement::Motion;
use crate::score::worth;
use crate::sense::Sightings;
use crate::{World, groups};

/// Footing for a vehicle that is set down is sought on a spiral of this pitch, for so many turns.
const PITCH_M: f32 = 12.0;
const MOST_TRIES: u16 = 1500;

impl World {
    /// Puts on record that `control` has been carried out.
    pub fn note_control(&mut self, at: Vec2, control: Control) {
        self.emit(at, EventKind::Controlled(Box::new(control)));
    }

    /// Sets a unit down around `to`, each of its entities on the nearest ground that it can stand on.
    pub fn move_unit(&mut self, setting: &Setting, unit: UnitId, to: Vec2) -> Result<(), String> {
        if !setting.terrain.grid().contains(to) {
            return Err("that place is off the map".to_owned());
        }
        let is_here = |&id: &EntityId| self.entities.is_afield(id) && !self.is_away(id);
        let movers: Vec<EntityId> = self.members_of(&[unit]).filter(is_here).collect();
        let middle = math::centroid(movers.iter().map(|&id| self.entities.place(id)));
        let shift = to - middle.ok_or("it has nothing on the field that could be moved by itself")?;
        let place = |&id: &EntityId| self.footing_near(setting, id, self.entities.place(id) + shift);
        let places: Option<Vec<Vec2>> = movers.iter().map(place).collect();
        let places = places.ok_or("there is no ground near there that all of it can stand on")?;
        for (id, at) in movers.into_iter().zip(places) {
            let before = self.entities.motion[id.index()];
            let motion = &mut self.entities.motion[id.index()];
            if !before.is_airborne() {
                *motion = Motion::standing(at, before.heading);
            }
            (motion.at, motion.changed) = (at, self.now.after(1));
            self.entities.arms[id.index()].aim = None;
            self.entities.sightings[id.index()] = Sightings::default();
            self.unhitch(id);
            if before.berth.is_some() {
                self.tell_floor(id);
            }
            let riders = &self.entities.riders[id.index()];
            for &carried in riders.crew.iter().chain(&riders.passengers).chain([&id]) {
                self.scoring.set_down(carried, at);
            }
        }
        self.rejoin_entities();
        self.measure_groups();
        self.wake_all();
        Ok(())
    }

    /// The ground nearest to `wanted` that an entity can stand on.
    pub(crate) fn footing_near(&self, setting: &Setting, id: EntityId, wanted: Vec2) -> Option<Vec2> {
        let (grid, ground) = (setting.terrain.grid(), setting.terrain.edited(&self.edits));
        let mobility = setting.catalog.mobility.of(self.equipment(setting, id).mobility.on_ground());
        let mut tries =
            (0..MOST_TRIES).map(|turn| grid.clamp(wanted + math::spiral(turn.into()) * PITCH_M, 5.0));
        tries.find(|&at| ground.can_stand(mobility, at))
    }

    /// Makes all that is left of a unit whole, and fills its tanks, racks and cargo.
    pub fn mend_unit(&mut self, setting: &Setting, unit: UnitId) -> Result<(), String> {
        let members = self.survivors(unit)?;
        for id in members {
            let equipment = self.equipment(setting, id);
            self.entities.damage[id.index()] = Damage::None;
            for (rounds, armament) in self.entities.arms[id.index()].rounds.iter_mut().zip(&equipment.weapons)
            {
                *rounds = armament.rounds;
            }
            let kit = &mut self.entities.kit[id.index()];
            (kit.thirst_ml, kit.given_ml, kit.given_g, kit.mended_s) = (0, 0, 0, 0);
            (kit.mines_used, kit.bridges_used, kit.flares_used, kit.charges_used) = (0, 0, 0, 0);
            (kit.is_dry, kit.sensor_out, kit.radio_out, kit.is_faulty) = (false, false, false, false);
            self.unhitch(id);
        }
        self.take_musters(setting);
        Ok(())
    }

    /// Takes a unit off the field, with all who ride in it. It counts as never having been there.
    pub fn remove_unit(&mut self, setting: &Setting, unit: UnitId) -> Result<(), String> {
        let mut members = self.survivors(unit)?;
        let riders = members.iter().map(|id| &self.entities.riders[id.index()]);
        let riders: Vec<EntityId> =
            riders.flat_map(|one| one.crew.iter().chain(&one.passengers)).copied().collect();
        members.extend(riders);
        members.sort_unstable();
        members.dedup();
        for id in members {
            let (at, equipment) = (self.entities.place(id), self.equipment(setting, id));
            if let Some(carrier) = self.entities.carrier[id.index()] {
                let riders = &mut self.entities.riders[carrier.index()];
                riders.crew.retain(|&rider| rider != id);
                riders.passengers.retain(|&rider| rider != id);
            }
            let own = self.entities.identity[id.index()].unit;
            let is_trailing = equipment.flies() || self.scoring.support.binary_search(&own).is_ok();
            self.scoring.discharge(self.side_of(id), worth(equipment), is_trailing);
            self.entities.damage[id.index()] = Damage::Destroyed;
            self.unhitch(id);
            self.take_off_field(id);
            self.entities.motion[id.index()].set_away(true);
            self.group_mut(id).value -= equipment.value;
            let damage = Damage::Destroyed;
            self.tell(at, ArmsEvent::Harmed { target: id, cause: Mishap::Removed, by: None, damage });
        }
        self.take_musters(setting);
        Ok(())
    }

    /// Kills the radios of a unit and all below it for a while. With 0 they work again.
    pub fn cut_radios(&mut self, setting: &Setting, unit: UnitId, seconds: u32) -> Result<(), String> {
        if !self.models.communications {
            return Err("this scenario has radios switched off (communications = false)".to_owned());
        }
        for index in 0..self.groups.len() {
            if self.is_part_of(self.groups[index].info.unit, unit) {
                self.groups[index].affairs.outage_until = self.now.after(seconds);
            }
        }
        self.rosters.renew(&self.entities, &setting.kinds);
        self.renew_links(setting);
        Ok(())
    }

    /// Adds the units of `scenario` that are new, with `entities`, whose units and carriers count among the new.
    /// They know of the ground what their side's commander does.
    pub fn reinforce(
        &mut self,
        setting: &Setting,
        scenario: &Scenario,
        entities: &[EntitySpec],
    ) -> Result<(), String> {
        let (first_unit, first_entity) = (self.group_of_unit.len(), self.entities.identity.len());
        let renumber = |spec: &EntitySpec| EntitySpec {
            unit: UnitId::at(first_unit + spec.unit.index()),
            carrier: spec.carrier.map(|carrier| EntityId::at(first_entity + carrier.index())),
            ..spec.clone()
        };
        self.enlarge(setting, scenario, entities.iter().map(renumber).collect())
    }

    /// The same for entities whose units and carriers count among all of the battle's.
    pub fn enlarge(
        &mut self,
        setting: &Setting,
        scenario: &Scenario,
        entities: Vec<EntitySpec>,
    ) -> Result<(), String> {
        let first_group = self.groups.len();
        groups::organize(scenario, &mut self.groups, &mut self.group_of_unit);
        self.scoring.enroll(scenario);
        for index in first_group..self.groups.len() {
            let picture = knowledge_of_ground(self.side_picture(self.groups[index].info.side));
            self.comms.group_pictures.push(picture);
        }
        for spec in entities {
            let entity = self.add(setting, &spec)?;
            self.emit(spec.at, EventKind::Spawned { entity, spec: Box::new(spec) });
        }
        self.measure_groups();
        self.wake_all();
        Ok(())
    }

    fn survivors(&self, unit: UnitId) -> Result<Vec<EntityId>, String> {
        let members: Vec<_> = self.members_of(&[unit]).filter(|&id| self.entities.is_fighting(id)).collect();
        if members.is_empty() { Err("it has nothing left".to_owned()) } else { Ok(members) }
    }

    /// Ends any tow that an entity is at either end of.
    pub(crate) fn unhitch(&mut self, id: EntityId) {
        let kit = self.entities.kit[id.index()];
        let tows = [kit.towing.map(|towed| (id, towed)), kit.towed_by.map(|tractor| (tractor, id))];
        for (tractor, towed) in tows.into_iter().flatten() {
            self.hitch(tractor, towed, false);
        }
    }
}

fn knowledge_of_ground(known: &Picture) -> Picture {
    let (edits, mut picture) = (known.edits(), Picture::default());
    let reports = (edits.dropped_bridges().map(Report::BridgeDown))
        .chain(edits.ditches().iter().copied().map(Report::Obstacle))
        .chain(edits.ruins().map(Report::Ruin))
        .chain(edits.crossings().iter().copied().map(Report::Crossing))
        .chain(known.hazards().iter().copied().map(Report::Hazard));
    for report in reports {
        picture.learn(&report);
    }
    picture
}
