//! The fastest ways over a map, on foot, on wheels and on tracks.
//!
//! ```
//! use std::sync::Arc;
//!
//! use defilade_base::vec2;
//! use defilade_route::Router;
//! use defilade_terrain::{Edits, MobilityClass, MobilityTable, sketch::Sketch};
//!
//! let map = Sketch::new(1000.0, 600.0)
//!     .river(&[(500.0, 0.0), (500.0, 600.0)])
//!     .road_with_bridge((0.0, 300.0), (1000.0, 300.0), 500.0)
//!     .build();
//! let router = Router::new(Arc::new(map), MobilityTable::bundled());
//! let route = router.route(&Edits::default(), MobilityClass::Tracked, vec2(400.0, 50.0), vec2(600.0, 50.0));
//! assert!(route.is_some_and(|route| route.length_m > 500.0));
//! ```
//!
//! Two graphs are baked for each class of mover. The fine one joins the middles of cells (`cells`) and
//! stops along the roads (`roads`). The `overview` joins `regions` of cells and a few of the stops. A query
//! ties its `ends` to the fine graph, finds the long way on the overview (`coarse`), follows that on the
//! fine graph a stretch at a time (`refine`, `fine`), and straightens the result (`smooth`).
//! Where `weights` or edits make the overview a poor guide, a `mixed` search finds a `corridor` instead, for the
//! whole way or for `detours` from it. Laid bridges and lanes are in neither graph: `crossings` joins routes
//! to their ends.

mod cells;
mod coarse;
mod corridor;
mod crossings;
mod detail;
mod detours;
mod ends;
mod fine;
mod frontier;
mod hindrance;
mod landmarks;
mod line;
mod lists;
mod mixed;
mod overview;
mod query;
mod refine;
mod regions;
mod roads;
mod router;
mod smooth;
mod toward;
mod way;
mod weights;
mod wreckage;

pub use router::{Route, Router};
