//! What a unit can take and deal out, by the catalog's firing tables.

use std::ops::{Add, Mul};

use defilade_model::catalog::{Equipment, Shot, Weapon};
use defilade_model::{Aspect, Inventory, Kind, KindId, Setting};
use serde::{Deserialize, Serialize};

/// The three classes of target: heavy armor, other vehicles, and soldiers.
pub(crate) const CLASSES: [usize; 3] = [0, VEHICLES, SOLDIERS];
pub(crate) const VEHICLES: usize = 1;
pub(crate) const SOLDIERS: usize = 2;
/// Heavy armor is at least this thick in front.
const HEAVY_MM: f32 = 200.0;
/// The bands of range: where each ends, and the range that stands for it.
pub(crate) const BANDS_M: [(f32, f32); 4] =
    [(450.0, 250.0), (1100.0, 800.0), (2000.0, 1550.0), (3000.0, 2500.0)];
/// A weapon's ammunition must last this long.
const FIGHT_S: f32 = 300.0;
/// The share of a soldier that shows.
const SOLDIER_SHOWS: f32 = 0.5;

/// What a force is worth by class, and what each class of it destroys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Strength {
    pub(crate) value: [f32; 3],
    /// The value destroyed in a second, by the class of the firers, that of the target, and the band of range.
    pub(crate) fire: [[[f32; 4]; 3]; 3],
}

impl Strength {
    /// The class of a type of equipment: 0 for heavy armor, 1 for other vehicles and 2 for soldiers.
    pub fn class_of(equipment: &Equipment) -> usize {
        if equipment.is_soldier() { SOLDIERS } else { usize::from(equipment.armor_mm.front < HEAVY_MM) }
    }

    /// The same, unable to fire.
    #[must_use]
    pub fn disarmed(self) -> Self {
        Self { value: self.value, ..Self::default() }
    }

    /// Its catalog value.
    pub fn value(&self) -> f32 {
        self.value.iter().sum()
    }

    /// The share of that which is soldiers.
    pub fn infantry_share(&self) -> f32 {
        self.value[SOLDIERS] / self.value().max(f32::EPSILON)
    }

    /// Its combat power against a mix of targets: the root of its value times its fire, which by Lanchester's square
    /// law decides a fight. It doubles with its numbers.
    pub fn power(&self, against: &Self) -> f32 {
        let fire = |target: usize| self.fire.iter().flat_map(|by_target| by_target[target]).sum::<f32>();
        let mixed: f32 = CLASSES.iter().map(|&target| fire(target) * against.value[target]).sum();
        (self.value() * mixed / against.value().max(f32::EPSILON)).sqrt()
    }

    /// Its combat power against `enemy` over his against it, up to 99.
    pub fn ratio(&self, enemy: &Self) -> f32 {
        if enemy.value() <= 0.0 {
            99.0
        } else {
            (self.power(enemy) / enemy.power(self).max(f32::EPSILON)).min(99.0)
        }
    }
}

impl Add for Strength {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.value = CLASSES.map(|class| self.value[class] + other.value[class]);
        let rates = self.fire.as_flattened_mut().as_flattened_mut().iter_mut();
        rates.zip(other.fire.as_flattened().as_flattened()).for_each(|(rate, more)| *rate += more);
        self
    }
}

impl Mul<f32> for Strength {
    type Output = Self;

    fn mul(mut self, share: f32) -> Self {
        self.value = self.value.map(|value| value * share);
        self.fire.as_flattened_mut().as_flattened_mut().iter_mut().for_each(|rate| *rate *= share);
        self
    }
}

impl std::iter::Sum for Strength {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

/// The strength of each type of equipment, with its crew.
#[derive(Clone, Debug)]
pub struct Armory(Vec<Strength>);

impl Armory {
    /// Works out every type's fire at the type that stands for each class: the most valuable one with seats, or else
    /// the cheapest with a gun and a crew or a rifle.
    pub fn new(setting: &Setting) -> Self {
        let kinds = setting.kinds.all();
        let crewed = |equipment: &Equipment| {
            let crew = equipment.crew.iter().filter_map(|name| setting.catalog.equipment.get(name));
            equipment.value + crew.map(|member| member.value).sum::<f32>()
        };
        let targets = CLASSES.map(|class| {
            let is_typical = |one: &&Equipment| {
                Strength::class_of(one) == class
                    && !one.flies()
                    && !one.weapons.is_empty()
                    && one.imitates.is_none()
            };
            let fighters = || kinds.iter().map(|kind| &kind.equipment).filter(is_typical);
            let carrier = fighters().filter(|one| one.seats > 0).max_by(|a, b| a.value.total_cmp(&b.value));
            carrier.or_else(|| {
                fighters().filter(|one| one.value >= 1.0).min_by(|a, b| a.value.total_cmp(&b.value))
            })
        });
        let strength = |kind: &Kind| {
            let (mut strength, class) = (Strength::default(), Strength::class_of(&kind.equipment));
            strength.value[class] = crewed(&kind.equipment);
            strength.fire[class] = targets.map(|target| {
                BANDS_M.map(|(_, range_m)| {
                    target.map_or(0.0, |target| crewed(target) * kills_per_s(setting, kind, target, range_m))
                })
            });
            strength
        };
        Self(kinds.iter().map(strength).collect())
    }

    /// That of one vehicle or soldier.
    pub fn of(&self, kind: KindId) -> Strength {
        self.0[kind.index()]
    }

    /// That of all in `inventory`.
    pub fn of_all(&self, inventory: &Inventory) -> Strength {
        inventory.iter().map(|(&kind, &count)| self.of(kind) * count as f32).sum()
    }
}

/// The rate of its best weapon, with two targets in three showing their front.
fn kills_per_s(setting: &Setting, kind: &Kind, target: &Equipment, range_m: f32) -> f32 {
    let rate = |weapon: &Weapon, rounds: u16| {
        let chance = |aspect: Aspect| {
            let exposed = if target.is_soldier() { SOLDIER_SHOWS } else { 1.0 };
            let shot =
                Shot { target, range_m, aspect, exposed, target_speed_mps: 0.0, shooter_moving: false };
            weapon.hit_chance(&shot, &setting.catalog.effects) * weapon.harm_chance(target, aspect, range_m)
        };
        (2.0 * chance(Aspect::Front) + chance(Aspect::Side)) / 3.0 * shots_per_s(weapon, rounds)
    };
    let arms = kind.weapons.iter().zip(&kind.equipment.weapons).filter(|(weapon, _)| weapon.engages(target));
    arms.map(|(weapon, armament)| rate(weapon, armament.rounds)).fold(0.0, f32::max)
}

/// How often a weapon that has `rounds` when it is full fires in a fight.
pub fn shots_per_s(weapon: &Weapon, rounds: u16) -> f32 {
    (1.0 / (weapon.reload_s as f32 + weapon.aim_s as f32 / 2.0))
        .min(f32::from(rounds / weapon.burst) / FIGHT_S)
}
