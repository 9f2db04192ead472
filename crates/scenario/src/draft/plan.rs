//! A new battle, before it is put into words.

use defilade_base::{Tick, Vec2};
use defilade_model::Scenario;

/// The pace of an advance that has to fight, mounted and on foot.
const MOUNTED_MPS: f32 = 8.0 / 3.6;
const ON_FOOT_MPS: f32 = 2.5 / 3.6;
/// Time to decide the battle once the objective is reached.
const FIGHT_S: f32 = 30.0 * 60.0;
const TIME_STEP_S: u32 = 15 * 60;

/// Who starts where, and what for.
pub struct Plan {
    /// The ground to take, the main piece first.
    pub objectives: Vec<Landmark>,
    /// How far each objective reaches.
    pub radius_m: f32,
    /// Blue's units.
    pub blue: Vec<Station>,
    /// Red's units.
    pub red: Vec<Station>,
    /// Red's platoons in a defense.
    pub sites: Vec<Station>,
    /// Red's supporting arms in a defense.
    pub support: Vec<Station>,
    /// Time enough for the longest march and the fight.
    pub time_needed: Tick,
}

/// Ground worth fighting for.
#[derive(Clone, Debug)]
pub struct Landmark {
    /// What the map calls it, or its height.
    pub name: String,
    /// Its middle.
    pub at: Vec2,
    /// How good an objective it makes, from 0 to 1.
    pub merit: f32,
}

/// Where one unit starts.
#[derive(Clone, Debug)]
pub struct Station {
    /// The unit's name.
    pub name: String,
    /// Its middle.
    pub at: Vec2,
    /// Which way it faces.
    pub heading: Vec2,
}

/// The time that the force of `deployed` needs to go `distance_m` and fight, in whole quarters of an hour.
pub fn time_needed(deployed: &Scenario, distance_m: f32) -> Tick {
    let catalog = crate::bundled_catalog();
    let walks = deployed
        .entities
        .iter()
        .any(|one| one.carrier.is_none() && catalog.equipment[&one.equipment].is_soldier());
    let seconds = distance_m / if walks { ON_FOOT_MPS } else { MOUNTED_MPS } + FIGHT_S;
    Tick((seconds as u32).next_multiple_of(TIME_STEP_S))
}
