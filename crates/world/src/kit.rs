//! What each entity and each group has or suffers that only the supporting arms and the environment change.

use defilade_base::{EntityId, SideId, Tick, Vec2};
use defilade_model::catalog::{Equipment, MOST_WEAPONS};
use defilade_model::{Awareness, Care, Job, Setting, Splash, Stocks, Upkeep};
use serde::{Deserialize, Serialize};

use crate::{GroupId, World};

/// One entity's stores and small troubles. Stores are counted by what is gone, so the default is full and whole.
/// They are whole milliliters and grams, and so balance exactly.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Kit {
    /// What its tank lacks, and all that it has burned.
    pub(crate) thirst_ml: u32,
    pub(crate) burned_ml: u64,
    /// What its cargo lacks.
    pub(crate) given_ml: u32,
    pub(crate) given_g: u32,
    pub(crate) mines_used: u16,
    pub(crate) bridges_used: u8,
    pub(crate) flares_used: u8,
    pub(crate) charges_used: u8,
    pub(crate) patients: u8,
    pub(crate) is_dry: bool,
    /// Whether it is unmanned and has no link.
    pub(crate) is_adrift: bool,
    pub(crate) sensor_out: bool,
    pub(crate) radio_out: bool,
    /// Whether it stands only for a fault, which can be mended in the field.
    pub(crate) is_faulty: bool,
    pub(crate) is_silent: bool,
    pub(crate) is_masked: bool,
    pub(crate) is_contaminated: bool,
    pub(crate) towed_by: Option<EntityId>,
    pub(crate) towing: Option<EntityId>,
    /// How long it has been worked on by mechanics, and by cleaners.
    pub(crate) mended_s: u32,
    pub(crate) cleaned_s: u32,
    /// Of an aircraft that is off the map: when it comes onto it, and when it is armed and fueled.
    pub(crate) arrives: Option<Tick>,
    pub(crate) turned_around: Option<Tick>,
    /// The height that was last put on record.
    pub(crate) told_height_m: f32,
}

impl Kit {
    #[inline]
    pub(crate) fn is_stalled(&self) -> bool {
        self.is_dry || self.is_adrift || self.towed_by.is_some()
    }
}

/// The same for a group.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Affairs {
    /// Its engineers' work, with the share that is done.
    pub(crate) job: Option<(Job, f32)>,
    pub(crate) splash: Option<Splash>,
    pub(crate) wounded: Option<(u16, Vec2)>,
    pub(crate) served: Option<Tick>,
    pub(crate) shelled: Option<Tick>,
    /// When its radio last sent anything, and when the last order that has reached it was sent.
    pub(crate) transmitted: Option<Tick>,
    pub(crate) heard: Tick,
    pub(crate) is_cut_off: bool,
    /// Its radios are dead until then.
    pub(crate) outage_until: Tick,
    /// The aircraft that its radars hold.
    pub(crate) locks: Vec<EntityId>,
    pub(crate) has_detectors: bool,
    /// Whether it has been taken aboard another group's vehicles.
    pub(crate) has_embarked: bool,
}

/// What one entity holds, for umpires and tests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Holdings {
    /// The fuel in its tank.
    pub fuel_ml: u32,
    /// All the fuel that it has burned.
    pub burned_ml: u64,
    /// The fuel that it holds for others.
    pub cargo_ml: u32,
    /// The ammunition that it holds for others.
    pub cargo_g: u32,
    /// The wounded that it holds.
    pub patients: u8,
    /// The vehicle that tows it.
    pub towed_by: Option<EntityId>,
    /// What has become of it, if it is a soldier who was wounded.
    pub care: Option<Care>,
}

/// What the tank, and the cargo's fuel and ammunition, hold when they are full.
#[inline]
pub(crate) fn capacities(equipment: &Equipment) -> [u32; 3] {
    let (fuel, cargo) = (equipment.fuel, equipment.cargo);
    [fuel.map(|one| one.tank_l), cargo.map(|one| one.fuel_l), cargo.map(|one| one.ammunition_kg)]
        .map(|full| (1000.0 * f64::from(full.unwrap_or(0.0))) as u32)
}

impl World {
    #[inline]
    pub(crate) fn equipment<'a>(&self, setting: &'a Setting, id: EntityId) -> &'a Equipment {
        &setting.kinds[self.entities.identity[id.index()].kind].equipment
    }

    /// Leaves an entity only some of its fuel and ammunition, before the battle.
    pub(crate) fn ration(&mut self, setting: &Setting, id: EntityId, stocks: Stocks) {
        let [tank_ml, cargo_ml, cargo_g] = capacities(self.equipment(setting, id));
        let gone = |full: u32, share: f32| {
            (f64::from(full) * (1.0 - f64::from(share.clamp(0.0, 1.0)))).round() as u32
        };
        let rounds: &mut [u16; MOST_WEAPONS] = &mut self.entities.arms[id.index()].rounds;
        rounds.iter_mut().for_each(|rounds| *rounds -= gone((*rounds).into(), stocks.ammunition) as u16);
        if self.entities.motion[id.index()].is_away() && stocks != Stocks::default() {
            self.entities.kit[id.index()].turned_around =
                Some(Tick((60.0 * setting.catalog.air.turnaround_min) as u32));
        }
        if self.models.sustainment {
            let kit = &mut self.entities.kit[id.index()];
            (kit.thirst_ml, kit.given_ml) = (gone(tank_ml, stocks.fuel), gone(cargo_ml, stocks.fuel));
            (kit.given_g, kit.is_dry) =
                (gone(cargo_g, stocks.ammunition), tank_ml > 0 && kit.thirst_ml == tank_ml);
        }
    }

    /// What an entity holds.
    pub fn holdings(&self, setting: &Setting, id: EntityId) -> Holdings {
        let (kit, [tank_ml, cargo_ml, cargo_g]) =
            (&self.entities.kit[id.index()], capacities(self.equipment(setting, id)));
        Holdings {
            fuel_ml: tank_ml.saturating_sub(kit.thirst_ml),
            burned_ml: kit.burned_ml,
            cargo_ml: cargo_ml.saturating_sub(kit.given_ml),
            cargo_g: cargo_g.saturating_sub(kit.given_g),
            patients: kit.patients,
            towed_by: kit.towed_by,
            care: self.patients.iter().find(|patient| patient.entity == id).map(|patient| patient.care),
        }
    }

    /// How an entity's mind finds its stores and troubles.
    #[inline]
    pub(crate) fn upkeep(&self, setting: &Setting, id: EntityId) -> Upkeep {
        let (kit, motion, equipment) =
            (&self.entities.kit[id.index()], &self.entities.motion[id.index()], self.equipment(setting, id));
        let share = |gone: u32, full: f32| if gone == 0 { 0.0 } else { gone as f32 / (1000.0 * full) };
        Upkeep {
            thirst: equipment.fuel.map_or(0.0, |fuel| share(kit.thirst_ml, fuel.tank_l)),
            emptiness: equipment.cargo.map_or(0.0, |cargo| {
                share(kit.given_ml, cargo.fuel_l).max(share(kit.given_g, cargo.ammunition_kg))
            }),
            height_m: motion.above_ground_m(),
            mines: equipment.mines.saturating_sub(kit.mines_used),
            bridges: equipment.bridges.map_or(0, |bridges| bridges.count.saturating_sub(kit.bridges_used)),
            patients: kit.patients,
            is_stalled: kit.is_stalled(),
            is_impaired: kit.sensor_out || kit.radio_out,
            is_towing: kit.towing.is_some(),
            is_away: motion.is_away(),
            is_silent: kit.is_silent,
            is_masked: kit.is_masked,
            is_contaminated: kit.is_contaminated,
        }
    }

    /// What a group is aware of besides its bodies and its picture.
    pub fn awareness(&self, group: GroupId) -> Awareness {
        let Affairs { job, splash, wounded, served, shelled, is_cut_off, .. } =
            self.groups[group.index()].affairs;
        Awareness {
            conditions: self.sky.conditions,
            job: job.map(|(job, _)| job),
            splash,
            wounded,
            served,
            shelled,
            is_cut_off,
        }
    }

    /// The members of the groups that `accepts`, who are within `reach_m` of a place and on the map.
    pub(crate) fn afield_near(
        &self,
        at: Vec2,
        reach_m: f32,
        accepts: impl Fn(SideId) -> bool,
    ) -> Vec<EntityId> {
        let groups = self.groups_near(at, reach_m).filter(|group| {
            group.center.distance(at) <= group.radius_m + reach_m && accepts(group.info.side)
        });
        let is_near = |id: &EntityId| {
            let motion = &self.entities.motion[id.index()];
            motion.at.distance_squared(at) <= reach_m * reach_m && !motion.is_hidden()
        };
        groups.flat_map(|group| group.afield.iter().copied()).filter(is_near).collect()
    }
}
