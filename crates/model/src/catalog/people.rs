//! The figures of doctrine, friction and fieldcraft.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Formation;

/// One army's way of fighting. It bends the common figures of [`Doctrine`](super::Doctrine).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tactics {
    /// What marks it out, in a sentence.
    pub about: String,
    /// Multiplies the intervals between vehicles and between platoons, and so every frontage.
    #[schemars(range(min = 0.2, max = 4))]
    pub frontage: f32,
    /// The share of its units that a headquarters puts in the first echelon.
    #[schemars(range(min = 0.1, max = 1))]
    pub first_echelon: f32,
    /// How far a company's second echelon is behind its first. A battalion's is twice as far.
    #[schemars(range(min = 50, max = 5000))]
    pub echelon_depth_m: f32,
    /// Multiplies how long an advance halts to fire.
    #[schemars(range(min = 0, max = 10))]
    pub halting: f32,
    /// The longest bound of vehicles under overwatch. Soldiers go a third as far.
    #[schemars(range(min = 100, max = 3000))]
    pub bound_m: f32,
    /// A platoon's formation across country, out of contact.
    pub travel_formation: Formation,
    /// Its formation in a fight.
    pub battle_formation: Formation,
    /// The standing procedure for meeting the enemy: "attack", "halt", "evade", "retreat" or "continue".
    pub on_contact: String,
    /// The standing procedure for coming under fire: "cover", "evade", "retreat" or "continue".
    pub on_fire: String,
    /// Drills that it carries out in place of others, as `assault = "mounted-assault"`.
    #[serde(default)]
    pub drills: BTreeMap<String, String>,
}

impl Tactics {
    /// The doctrine of a unit that is given none.
    pub const USUAL: &str = "dispersed";
}

/// What keeps people from fighting as well as their equipment could.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Friction {
    /// The suppression, from 0 to 1, that one round passing close by adds.
    #[schemars(range(min = 0, max = 1))]
    pub near_miss: f32,
    /// How close that is, for a round without a blast.
    #[schemars(range(min = 0.1, max = 50))]
    pub near_miss_m: f32,
    /// Comrades this near to whoever is fired at are suppressed too, the less the farther.
    #[schemars(range(min = 1, max = 200))]
    pub beaten_zone_m: f32,
    /// Suppression halves in this time.
    #[schemars(range(min = 1, max = 600))]
    pub suppression_half_life_s: f32,
    /// Multiplies the height of a soldier who has gone to ground.
    #[schemars(range(min = 0.05, max = 1))]
    pub prone_height: f32,
    /// The longest that a wreck is still taken for a live vehicle.
    #[schemars(range(min = 0, max = 600))]
    pub wreck_doubt_s: u32,
    /// The chance in a minute of firefight that middling troops take a distant friendly platoon for strangers.
    #[schemars(range(min = 0, max = 1))]
    pub mistaken_identity: f32,
    /// How long it takes to tire a fresh soldier out by walking, digging or being fired at.
    #[schemars(range(min = 1, max = 10_000))]
    pub exhaustion_min: f32,
    /// How long it takes him to recover at rest.
    #[schemars(range(min = 1, max = 10_000))]
    pub recovery_min: f32,
    /// How long an order takes to take hold in a middling platoon. It is half that below a platoon, and
    /// doubles with each echelon above.
    #[schemars(range(min = 0, max = 3600))]
    pub order_delay_s: f32,
    /// How long a middling platoon is without a leader when its own falls.
    #[schemars(range(min = 0, max = 3600))]
    pub succession_s: f32,
    /// What a unit fears.
    pub fear: Fear,
    /// How long a broken unit must be left in peace before it rallies.
    #[schemars(range(min = 0, max = 7200))]
    pub rally_s: u32,
    /// A middling unit that rallies with this share of its value lost will attack no more.
    #[schemars(range(min = 0, max = 1))]
    pub spent_losses: f32,
}

/// What each cause adds to a unit's fear. A middling unit breaks at about 0.65.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Fear {
    /// Times the share of its value that it has lost.
    #[schemars(range(min = 0, max = 10))]
    pub losses: f32,
    /// Times the share that it has lost in the last few minutes, on top of that.
    #[schemars(range(min = 0, max = 10))]
    pub shock: f32,
    /// Times its mean suppression.
    #[schemars(range(min = 0, max = 10))]
    pub suppression: f32,
    /// Fire from a flank or from behind.
    #[schemars(range(min = 0, max = 10))]
    pub flanked: f32,
    /// The enemy on its way back.
    #[schemars(range(min = 0, max = 10))]
    pub cut_off: f32,
    /// An enemy who seems four times as strong as it and the friends around it.
    #[schemars(range(min = 0, max = 10))]
    pub odds: f32,
    /// Times the share of the friends around it who have broken.
    #[schemars(range(min = 0, max = 10))]
    pub rout: f32,
    /// Having no leader.
    #[schemars(range(min = 0, max = 10))]
    pub leaderless: f32,
}

/// Digging, camouflage and smoke.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Fieldcraft {
    /// How long a fresh soldier takes to dig in.
    #[schemars(range(min = 1, max = 1440))]
    pub soldier_dig_min: f32,
    /// How long a crew takes to dig in its vehicle.
    #[schemars(range(min = 1, max = 1440))]
    pub vehicle_dig_min: f32,
    /// The share of a target that still shows when it is dug in.
    #[schemars(range(min = 0.05, max = 1))]
    pub dug_in_exposure: f32,
    /// How long camouflage takes.
    #[schemars(range(min = 1, max = 1440))]
    pub camouflage_min: f32,
    /// Multiplies the contrast of a camouflaged target until it moves or fires.
    #[schemars(range(min = 0.05, max = 1))]
    pub camouflage_contrast: f32,
    /// How often an armored vehicle can make smoke.
    pub vehicle_smokes: u8,
    /// How often a soldier can.
    pub soldier_smokes: u8,
    /// The radius of a vehicle's cloud. A soldier's has half of it.
    #[schemars(range(min = 1, max = 200))]
    pub smoke_radius_m: f32,
    /// How long a cloud lasts.
    #[schemars(range(min = 1, max = 3600))]
    pub smoke_s: u32,
    /// This much smoke halves the light through it.
    #[schemars(range(min = 0.1, max = 1000))]
    pub smoke_half_light_m: f32,
    /// The fuel that each cloud of exhaust smoke takes.
    #[schemars(range(min = 0, max = 1000))]
    pub exhaust_smoke_l: f32,
}
