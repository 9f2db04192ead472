//! What the ground means: where to move, what can be seen, and where to fight from.
//!
//! An [`Analyst`] answers questions about a map with its edits. Positions, routes and profiles are worked
//! out on demand, near the places asked about. [`Analyst::estimate`] is the whole analysis, for people.
//!
//! ```
//! use std::sync::Arc;
//!
//! use defilade_analysis::{Analyst, Area, Posture, Rules, Search, Threat};
//! use defilade_base::vec2;
//! use defilade_route::Router;
//! use defilade_terrain::{MobilityTable, sketch::Sketch};
//!
//! let ridge = Sketch::new(2000.0, 600.0).heights(|at| 120.0 - 0.05 * (at.x - 500.0).abs().min(400.0));
//! let map = Arc::new(ridge.build());
//! let router = Router::new(map.clone(), MobilityTable::bundled());
//! let analyst = Analyst::new(map.ground(), MobilityTable::bundled(), &router, Rules::bundled());
//!
//! let search = Search::new(Area::new(vec2(500.0, 300.0), 200.0));
//! let found = analyst.positions(Posture::HullDown, &search, &[Threat::Place(vec2(1800.0, 300.0))])?;
//! assert!((450.0..500.0).contains(&found[0].at.x));
//! # Ok::<(), defilade_analysis::Error>(())
//! ```

mod analyst;
mod comparison;
mod estimate;
mod features;
mod lines;
mod movement;
mod positions;
mod presence;
mod profile;
mod raster;
mod rules;
mod scores;
mod survey;
mod threat;
mod visibility;

pub use analyst::{Analyst, Area, Error};
pub use comparison::{Comparison, HeightDifference, SightTally, SightTrial};
pub use estimate::{Estimate, Fields, Mission};
pub use features::danger::{DangerArea, DangerKind, DangerLine};
pub use features::going::{Obstacle, ObstacleKind, SlopeClass, Trafficability};
pub use features::horizons::{Direction, Horizons, Shelter};
pub use features::key_terrain::{KeyKind, KeyTerrain};
pub use features::landforms::{Landform, Landforms};
pub use movement::avenues::Avenue;
pub use movement::chokepoints::{Chokepoint, ChokepointKind};
pub use movement::corridors::Corridor;
pub use movement::minefields::MinefieldSite;
pub use movement::recon::{Recon, ReconStop, ReconTask};
pub use movement::room::Room;
pub use movement::routes::{Preference, RouteTask, TacticalRoute};
pub use positions::{BattlePosition, Position, Posture, Search};
pub use presence::{Marker, Situation};
pub use profile::ProfilePoint;
pub use raster::{Layer, Patch};
pub use rules::{RouteWeights, Rules};
pub use scores::{Score, Scores};
pub use survey::Survey;
pub use threat::Threat;
pub use visibility::{FieldOfFire, Intervisibility};
