//! What shells do to buildings.

use defilade_base::Vec2;
use defilade_model::{ArmsEvent, Damage, Obstacle, Report, Setting};
use defilade_terrain::{BuildingId, Ditch, MobilityClass};

use crate::effects::Blow;
use crate::movement::Motion;
use crate::{GroupId, World};

/// A shell batters the buildings within this share of its lethal radius.
const BLAST_SHARE: f32 = 0.125;
/// Rounds without a burst of their own batter nothing, unless they would go through this much armor.
const HEAVY_MM: f32 = 100.0;
/// Those who live through a collapse get out within this distance.
const ESCAPE_M: f32 = 150.0;

impl World {
    /// The share that a building has taken of the fire that would bring it down.
    fn building_damage(&self, building: BuildingId) -> f32 {
        self.battered.get(&building).copied().unwrap_or(0.0)
    }

    /// Has a shell that bursts at a place batter the buildings there.
    pub(crate) fn blast_buildings(&mut self, setting: &Setting, blow: Blow, at: Vec2, radius_m: f32) {
        for building in setting.terrain.buildings_near(at, BLAST_SHARE * radius_m) {
            self.batter(setting, blow, building, 1.0);
        }
    }

    /// Has a shot or a burst at somebody in a building batter its walls.
    pub(crate) fn strike_building(
        &mut self,
        setting: &Setting,
        blow: Blow,
        building: BuildingId,
        range_m: f32,
    ) {
        if blow.weapon.blast_m > 0.0 || blow.weapon.penetration_mm >= HEAVY_MM {
            let share = setting.catalog.towns.piercing_chance(
                blow.weapon,
                setting.terrain.material(building),
                range_m,
            );
            self.batter(setting, blow, building, share * f32::from(blow.weapon.burst));
        }
    }

    fn batter(&mut self, setting: &Setting, blow: Blow, id: BuildingId, rounds: f32) {
        let (building, walls) =
            (setting.terrain.building(id), setting.catalog.towns.walls(setting.terrain.material(id)));
        let strength_kg = walls.strength_kg * building.footprint.area_m2().max(1.0);
        let before = self.building_damage(id);
        let after = (before + rounds * blow.weapon.round_kg.unwrap_or(1.0) / strength_kg).min(1.0);
        self.battered.insert(id, after);
        if before < 1.0 && after >= 1.0 {
            self.collapse(setting, blow, id);
        } else if before < 0.5 && after >= 0.5 {
            self.tell(building.middle(), ArmsEvent::Battered { building: id });
        }
    }

    fn collapse(&mut self, setting: &Setting, blow: Blow, id: BuildingId) {
        let (building, foot) =
            (setting.terrain.building(id), setting.catalog.mobility.of(MobilityClass::Foot));
        let rubble = Ditch::rubble_of(building);
        self.edits.raze(id);
        self.add_obstacle(Obstacle { shape: rubble, side: None, known_to: Vec::new(), mines_per_m: 0.0 });
        self.tell(building.middle(), ArmsEvent::Collapsed { building: id, rubble });
        for soldier in self.entities.ids() {
            if self.berth(soldier).is_none_or(|berth| berth.building != id) {
                continue;
            }
            let (motion, key) =
                (self.entities.motion[soldier.index()], self.entities.identity[soldier.index()].key);
            let outside = setting.terrain.ground().nearest_standing(foot, motion.at, ESCAPE_M);
            let is_fighting = self.entities.is_fighting(soldier);
            let motion = &mut self.entities.motion[soldier.index()];
            *motion = Motion::standing(outside.filter(|_| is_fighting).unwrap_or(motion.at), motion.heading);
            motion.changed = self.now.after(1);
            self.tell_floor(soldier);
            let is_lost = outside.is_none()
                || self.draws("collapse").key(key).chance(setting.catalog.towns.collapse_loss);
            if is_fighting && is_lost {
                self.harm(setting, blow.cause, soldier, Damage::Destroyed);
            }
        }
    }

    /// Has a group that has found some rubble know which building it was.
    pub(crate) fn recognize_ruin(&mut self, setting: &Setting, group: GroupId, rubble: Ditch) {
        let ruin = self.edits.ruins().find(|&id| Ditch::rubble_of(setting.terrain.building(id)) == rubble);
        if let Some(building) = ruin {
            self.discover(group, Report::Ruin(building));
        }
    }
}
