//! The figures of the models that belong to no one piece of equipment.

use std::collections::BTreeMap;

use defilade_terrain::Surface;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Equipment;
use crate::Aspect;

/// How things are seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Perception {
    /// Line pairs across a target with which half of all observers detect, classify, recognize and
    /// identify it.
    #[schemars(inner(range(min = 0.01, max = 100)))]
    pub n50: [f32; 4],
    /// Multiplies the line pairs resolved across a moving target.
    #[schemars(range(min = 0.01, max = 100))]
    pub moving_contrast: f32,
    /// Multiplies the line pairs resolved across a target that has just fired.
    #[schemars(range(min = 0.01, max = 100))]
    pub firing_contrast: f32,
    /// How long a shot gives its firer away.
    #[schemars(range(min = 0, max = 600))]
    pub firing_shows_s: u32,
    /// Multiplies the line pairs resolved across a still target, by the surface that it is on.
    pub still_contrast: BTreeMap<Surface, f32>,
    /// Multiplies the rate of noticing a moving target.
    #[schemars(range(min = 1, max = 100))]
    pub moving_rate: f32,
    /// Multiplies the rate of noticing a target that has just fired, or that the platoon has in sight.
    #[schemars(range(min = 1, max = 100))]
    pub cued_rate: f32,
    /// Multiplies the rate of noticing a target to one side of the observer, outside the arc that it watches.
    #[schemars(range(min = 0, max = 1))]
    pub flank_rate: f32,
    /// Multiplies the rate of noticing a target behind the observer.
    #[schemars(range(min = 0, max = 1))]
    pub rear_rate: f32,
    /// Multiplies the rate of noticing while the observer moves.
    #[schemars(range(min = 0, max = 1))]
    pub on_the_move_rate: f32,
    /// The standard error of a contact's place, as a share of its range.
    #[schemars(range(min = 0, max = 1))]
    pub location_error: f32,
    /// How long a contact is kept after it was last seen.
    #[schemars(range(min = 30, max = 86_400))]
    pub memory_s: u32,
    /// How far away a dropped bridge is seen to be down.
    #[schemars(range(min = 50, max = 10_000))]
    pub bridge_range_m: f32,
}

/// How serious harm to a vehicle is shared out. What is left over destroys it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KillShares {
    /// The share that stops it moving.
    #[schemars(range(min = 0, max = 0.5))]
    pub mobility: f32,
    /// The share that stops it firing.
    #[schemars(range(min = 0, max = 0.5))]
    pub firepower: f32,
}

/// What hits do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Effects {
    /// No shot is surer than this.
    #[schemars(range(min = 0, max = 1))]
    pub best_hit_chance: f32,
    /// The error in leading a moving target, as a share of how far it goes while the round flies.
    #[schemars(range(min = 0, max = 10))]
    pub lead_error: f32,
    /// The share of a still soldier that folds, trunks and walls leave open to fire, by surface.
    pub still_soldier_exposure: BTreeMap<Surface, f32>,
    /// Harm from the front.
    pub front: KillShares,
    /// Harm from the flanks.
    pub side: KillShares,
    /// Harm from behind.
    pub rear: KillShares,
    /// The chance that each person in a vehicle is a casualty when it is destroyed.
    #[schemars(range(min = 0, max = 1))]
    pub occupant_loss: f32,
    /// Times a weapon's `vehicle_harm`, the chance that a hit which does no serious harm puts out the sights.
    #[schemars(range(min = 0, max = 0.5))]
    pub sensor_kill: f32,
    /// The same for the radio.
    #[schemars(range(min = 0, max = 0.5))]
    pub radio_kill: f32,
    /// Multiplies the line pairs that a vehicle resolves once its sights are out, and divides its dispersion.
    #[schemars(range(min = 0.01, max = 1))]
    pub backup_sight: f32,
    /// Active protection meets only rounds that are slower than this.
    #[schemars(range(min = 0, max = 5000))]
    pub intercepted_below_mps: f32,
}

impl Effects {
    /// The share of a target on `surface` that local cover leaves open to fire.
    pub fn exposure(&self, target: &Equipment, speed_mps: f32, surface: Surface) -> f32 {
        let covered = target.is_soldier() && speed_mps == 0.0;
        self.still_soldier_exposure.get(&surface).copied().filter(|_| covered).unwrap_or(1.0)
    }

    /// How harm on one face is shared out.
    pub fn kill_shares(&self, aspect: Aspect) -> KillShares {
        match aspect {
            Aspect::Front => self.front,
            Aspect::Side => self.side,
            Aspect::Rear => self.rear,
        }
    }
}

/// How platoons move and fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Doctrine {
    /// Between vehicles side by side.
    #[schemars(range(min = 10, max = 200))]
    pub vehicle_interval_m: f32,
    /// Between vehicles in column.
    #[schemars(range(min = 15, max = 200))]
    pub column_gap_m: f32,
    /// Between soldiers.
    #[schemars(range(min = 1, max = 50))]
    pub soldier_interval_m: f32,
    /// Between platoons side by side.
    #[schemars(range(min = 50, max = 2000))]
    pub platoon_interval_m: f32,
    /// The most that a platoon drives at.
    #[schemars(range(min = 1, max = 125))]
    pub march_speed_kmh: f32,
    /// The most that it drives at in contact.
    #[schemars(range(min = 1, max = 125))]
    pub contact_speed_kmh: f32,
    /// An attack spreads into line this far from its goal.
    #[schemars(range(min = 0, max = 10_000))]
    pub deploy_m: f32,
    /// Infantry dismounts this far from its goal, or from enemy infantry.
    #[schemars(range(min = 0, max = 5000))]
    pub dismount_m: f32,
    /// An attack in a firefight halts this long to fire.
    #[schemars(range(min = 0, max = 3600))]
    pub firing_halt_s: u32,
    /// Then it advances this long.
    #[schemars(range(min = 1, max = 3600))]
    pub bound_s: u32,
    /// Contact is over after this long without a target or incoming fire.
    #[schemars(range(min = 1, max = 3600))]
    pub calm_s: u32,
    /// Nobody fires a shot with less chance than this of doing harm.
    #[schemars(range(min = 0, max = 1))]
    pub least_harm_chance: f32,
    /// A shot must promise to destroy this much of the firer's own value, times the share of its remaining
    /// rounds that the shot uses. It saves a tank's last rounds for tanks.
    #[schemars(range(min = 0, max = 10))]
    pub thrift: f32,
    /// An attack halts to fire only for a shot with at least this chance of doing harm.
    #[schemars(range(min = 0, max = 1))]
    pub halting_harm_chance: f32,
    /// How often a platoon reports itself, and contacts that it still sees.
    #[schemars(range(min = 1, max = 3600))]
    pub report_s: u32,
}
