//! The figures of the supporting arms and of the environment.

use std::collections::BTreeMap;

use defilade_terrain::{MobilityClass, ObstacleKind, Surface};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Band;
use crate::{Branch, Service, Weather};

/// Indirect fire.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Fires {
    /// The standard error that all rounds of a mission share until it is adjusted, as a share of the range.
    #[schemars(range(min = 0, max = 0.2))]
    pub bias: f32,
    /// What each m/s of wind adds to that share.
    #[schemars(range(min = 0, max = 0.01))]
    pub wind_bias: f32,
    /// Multiplies a shell's lethal area against a soldier who has stopped.
    #[schemars(range(min = 0, max = 1))]
    pub halted_exposure: f32,
    /// The same against one who has gone to ground.
    #[schemars(range(min = 0, max = 1))]
    pub prone_exposure: f32,
    /// Multiplies it again against whoever is dug in.
    #[schemars(range(min = 0, max = 1))]
    pub dug_in_exposure: f32,
    /// Multiplies it by the surface that the target is on.
    pub cover: BTreeMap<Surface, f32>,
    /// Multiplies it against a vehicle whose side its fragments go through.
    #[schemars(range(min = 0, max = 1))]
    pub vehicle_exposure: f32,
    /// The chance that a guided round strikes the vehicle that it steers for.
    #[schemars(range(min = 0, max = 1))]
    pub guided_hit_chance: f32,
    /// Nobody calls fire this near to friends, or half as near to civilians.
    #[schemars(range(min = 0, max = 5000))]
    pub danger_close_m: f32,
    /// How long a battery waits for its observer's correction.
    #[schemars(range(min = 0, max = 3600))]
    pub adjusting_s: u32,
}

/// Fire at aircraft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Air {
    /// The chance that flares draw a homing missile off.
    #[schemars(range(min = 0, max = 1))]
    pub flare_chance: f32,
    /// Multiplies the chance that a round strikes an aircraft which evades.
    #[schemars(range(min = 0, max = 1))]
    pub evasion: f32,
    /// How long an aircraft that is based off the map takes to be armed and fueled there.
    #[schemars(range(min = 0, max = 1440))]
    pub turnaround_min: f32,
}

/// Obstacles, and the work on them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Engineering {
    /// The usual width of each kind of obstacle.
    pub width_m: BTreeMap<ObstacleKind, f32>,
    /// The length of each that one worker makes in a minute. A crater counts as long as it is wide.
    pub making_m_per_min: BTreeMap<ObstacleKind, f32>,
    /// The length of lane through each that one worker opens in a minute.
    pub breaching_m_per_min: BTreeMap<ObstacleKind, f32>,
    /// The usual number of mines to a meter of a field's front.
    #[schemars(range(min = 0.01, max = 20))]
    pub mines_per_m: f32,
    /// The width of ground in which a vehicle sets mines off.
    #[schemars(range(min = 0.01, max = 10))]
    pub mine_sweep_m: f32,
    /// The chance that a mine destroys an armored vehicle. Otherwise it stops it.
    #[schemars(range(min = 0, max = 1))]
    pub mine_kill: f32,
    /// How far away mines can be noticed.
    #[schemars(range(min = 0, max = 1000))]
    pub mine_sight_m: f32,
    /// The mean time that a vehicle or a soldier takes to notice them. Those with breaching tools take a tenth.
    #[schemars(range(min = 1, max = 86_400))]
    pub mine_search_s: f32,
    /// How long each bridge takes to lay.
    #[schemars(range(min = 0.1, max = 1440))]
    pub bridging_min: f32,
    /// How long one worker takes to drop a bridge.
    #[schemars(range(min = 0.1, max = 1440))]
    pub demolition_min: f32,
    /// Multiplies the speed of digging in, near engineers who help.
    #[schemars(range(min = 1, max = 100))]
    pub digging_help: f32,
    /// How long a unit that has called for engineers waits for them.
    #[schemars(range(min = 0, max = 1440))]
    pub waiting_min: f32,
}

/// Radio nets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Signals {
    /// The radio of a soldier who is given none.
    pub soldier_radio: String,
    /// The radio of a vehicle that is given none.
    pub vehicle_radio: String,
    /// The frequency of all nets.
    #[schemars(range(min = 1, max = 10_000))]
    pub frequency_mhz: f32,
    /// The noise at a receiver.
    #[schemars(range(min = -200, max = 0))]
    pub noise_dbm: f32,
    /// How far a signal must be above noise and jamming to be understood half the time.
    #[schemars(range(min = -50, max = 50))]
    pub needed_db: f32,
    /// The scale of the signal's chance swings.
    #[schemars(range(min = 0.1, max = 20))]
    pub fading_db: f32,
    /// How much of a jammer's power frequency hopping takes off.
    #[schemars(range(min = 0, max = 60))]
    pub hopping_db: f32,
    /// How long a message takes over one link, without a queue.
    #[schemars(range(min = 0, max = 600))]
    pub latency_s: u32,
    /// What the net of one headquarters carries.
    #[schemars(range(min = 1, max = 1_000_000_000))]
    pub net_bits_per_s: u32,
    /// The length of a contact or a status.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub report_bits: u32,
    /// The length of any other message.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub order_bits: u32,
    /// A contact that has not got through in this time is lost.
    #[schemars(range(min = 1, max = 86_400))]
    pub contact_life_s: u32,
    /// The same for a request, a correction and the mission that answers a request.
    #[schemars(range(min = 1, max = 86_400))]
    pub request_life_s: u32,
    /// A unit that has been wiped out is given up for lost after this much silence.
    #[schemars(range(min = 0, max = 86_400))]
    pub missed_s: u32,
}

/// Supply, repair and the wounded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Sustainment {
    /// How near a truck, an ambulance or a repair vehicle must stand to serve.
    #[schemars(range(min = 10, max = 2000))]
    pub reach_m: f32,
    /// How fast one truck hands fuel over.
    #[schemars(range(min = 1, max = 100_000))]
    pub fuel_l_per_min: f32,
    /// How fast it hands ammunition over.
    #[schemars(range(min = 1, max = 100_000))]
    pub ammunition_kg_per_min: f32,
    /// A unit asks for supply when a vehicle has less than this share of its fuel, or the unit of its ammunition.
    #[schemars(range(min = 0, max = 1))]
    pub low: f32,
    /// The mean time on the move between a ground vehicle's breakdowns.
    #[schemars(range(min = 0.01, max = 1_000_000))]
    pub hours_per_breakdown: f32,
    /// How long a repair takes in the field.
    #[schemars(range(min = 0.1, max = 10_000))]
    pub repair_min: f32,
    /// How long one takes in a workshop.
    #[schemars(range(min = 0.1, max = 10_000))]
    pub workshop_min: f32,
    /// The share of casualties who are wounded, and not killed.
    #[schemars(range(min = 0, max = 1))]
    pub wounded_share: f32,
    /// The mean time that the wounded live without care.
    #[schemars(range(min = 1, max = 100_000))]
    pub survival_min: f32,
    /// Multiplies the time that they have left, once they are picked up.
    #[schemars(range(min = 1, max = 100))]
    pub stabilized: f32,
    /// How long an aid station takes over each.
    #[schemars(range(min = 0.1, max = 10_000))]
    pub treatment_min: f32,
}

/// What the weather does to one kind of sensor. For an image the first four multiply the extinction of light;
/// for the rest they shorten the range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BandLoss {
    /// Of fog and haze.
    #[schemars(range(min = 0, max = 10))]
    pub fog: f32,
    /// Of rain.
    #[schemars(range(min = 0, max = 10))]
    pub rain: f32,
    /// Of falling snow.
    #[schemars(range(min = 0, max = 10))]
    pub snow: f32,
    /// Of smoke from grenades and shells. Exhaust smoke does not stop heat.
    #[schemars(range(min = 0, max = 10))]
    pub smoke: f32,
    /// How much each m/s of wind shortens the range.
    #[schemars(range(min = 0, max = 10))]
    pub wind: f32,
}

/// The share of its speed off roads that a mover loses. On a road it loses a third of that.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Slowing {
    /// In half a meter of snow.
    #[schemars(range(min = 0, max = 0.99))]
    pub snow: f32,
    /// On soaked ground.
    #[schemars(range(min = 0, max = 0.99))]
    pub mud: f32,
}

/// Light and weather.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Elements {
    /// Kinds of weather by name.
    pub weather: BTreeMap<String, Weather>,
    /// The visibility that sensors' figures are for.
    #[schemars(range(min = 1000, max = 500_000))]
    pub clear_m: f32,
    /// What the weather does to each kind of sensor.
    pub bands: BTreeMap<Band, BandLoss>,
    /// What snow and mud do to each class of mover.
    pub slowing: BTreeMap<MobilityClass, Slowing>,
    /// How many times night vision multiplies the light.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub night_vision_gain: f32,
    /// The light under a flare.
    #[schemars(range(min = 0.01, max = 100_000))]
    pub flare_lux: f32,
    /// How much rain soaks dry ground.
    #[schemars(range(min = 1, max = 1000))]
    pub soaking_mm: f32,
    /// How long soaked ground takes to dry.
    #[schemars(range(min = 0.1, max = 10_000))]
    pub drying_h: f32,
    /// The wind that halves the life of smoke.
    #[schemars(range(min = 0.1, max = 100))]
    pub smoke_wind_mps: f32,
}

/// Disguises, decoys and contamination.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Bystanders {
    /// A decoy is seen for what it is from this near, and a disguise from a fifth of that.
    #[schemars(range(min = 0, max = 5000))]
    pub unmasking_m: f32,
    /// How long a disguise is of no use after a shot.
    #[schemars(range(min = 0, max = 86_400))]
    pub unmasked_s: u32,
    /// The mean time in which contamination puts a person without a mask out of action.
    #[schemars(range(min = 0.1, max = 10_000))]
    pub exposure_min: f32,
    /// The mean time that a unit within it takes to notice.
    #[schemars(range(min = 1, max = 86_400))]
    pub alarm_s: f32,
    /// From how far a detector finds it.
    #[schemars(range(min = 0, max = 10_000))]
    pub detector_m: f32,
    /// Multiplies the speed, the work and the alertness of those in masks.
    #[schemars(range(min = 0.05, max = 1))]
    pub masked_pace: f32,
    /// How long decontamination takes, for each vehicle or ten soldiers.
    #[schemars(range(min = 0.1, max = 1440))]
    pub cleaning_min: f32,
}

/// How one kind of request is served.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Pool {
    /// The task of the unit that is sent.
    pub drill: String,
    /// A request that has waited this long is dropped.
    #[schemars(range(min = 1, max = 86_400))]
    pub life_s: u32,
    /// A unit asks no more often than this.
    #[schemars(range(min = 1, max = 86_400))]
    pub repeat_s: u32,
}

/// How the supporting arms are called and led.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Support {
    /// How each kind of request is served.
    pub pools: BTreeMap<Service, Pool>,
    /// How far behind the fighting units each branch follows. One that is left out stays where it is.
    pub behind_m: BTreeMap<Branch, f32>,
}
