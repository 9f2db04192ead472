//! What covers a cell.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What covers a cell. The codes are stored in files and never change.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
#[non_exhaustive]
pub enum Surface {
    /// Grass, and all ground that nothing is known of.
    #[default]
    Open = 0,
    /// Plowed land and crops.
    Field = 1,
    /// Orchards and vineyards.
    Orchard = 2,
    /// Bushes and heath.
    Scrub = 3,
    /// Woods.
    Forest = 4,
    /// Wetland.
    Marsh = 5,
    /// Bare rock, scree and quarries.
    Rock = 6,
    /// Yards and gardens between buildings.
    BuiltUp = 7,
    /// A cell whose middle lies in a building.
    Building = 8,
    /// Lakes and rivers.
    Water = 9,
    /// A watercourse that slows but does not stop.
    Stream = 10,
    /// River that can be waded.
    Ford = 11,
    /// A cell that a paved road runs through.
    Road = 12,
    /// A cell that an unpaved road runs through.
    Track = 13,
    /// Water with a bridge over it. Only the bridge's deck can be crossed.
    Bridge = 14,
}

impl Surface {
    /// Every surface, in the order of the codes.
    pub const ALL: &[Self] = &[
        Self::Open,
        Self::Field,
        Self::Orchard,
        Self::Scrub,
        Self::Forest,
        Self::Marsh,
        Self::Rock,
        Self::BuiltUp,
        Self::Building,
        Self::Water,
        Self::Stream,
        Self::Ford,
        Self::Road,
        Self::Track,
        Self::Bridge,
    ];

    /// The name used in files and output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Field => "field",
            Self::Orchard => "orchard",
            Self::Scrub => "scrub",
            Self::Forest => "forest",
            Self::Marsh => "marsh",
            Self::Rock => "rock",
            Self::BuiltUp => "built_up",
            Self::Building => "building",
            Self::Water => "water",
            Self::Stream => "stream",
            Self::Ford => "ford",
            Self::Road => "road",
            Self::Track => "track",
            Self::Bridge => "bridge",
        }
    }

    /// The height of the foliage, in meters, where a source gives none.
    pub fn usual_canopy_m(self) -> u8 {
        match self {
            Self::Forest => 20,
            Self::Orchard => 4,
            Self::Scrub => 2,
            _ => 0,
        }
    }
}
