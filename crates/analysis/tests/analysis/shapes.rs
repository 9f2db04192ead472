//! The shapes, and an analyst for each.

use std::sync::Arc;

use defilade_analysis::{Analyst, Estimate, Mission, Rules, Survey};
use defilade_base::{Vec2, math, vec2};
use defilade_route::Router;
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Edits, MobilityClass, MobilityTable, Terrain};

pub const TRACKED: MobilityClass = MobilityClass::Tracked;
pub const MIDDLE: Vec2 = vec2(1500.0, 1500.0);

pub struct Land {
    pub terrain: Arc<Terrain>,
    pub edits: Edits,
    pub rules: Rules,
    pub router: Router,
}

impl Land {
    pub fn new(sketch: Sketch) -> Self {
        Self::of(sketch.build())
    }

    pub fn of(terrain: Terrain) -> Self {
        let terrain = Arc::new(terrain);
        let router = Router::new(terrain.clone(), MobilityTable::bundled());
        Self { terrain, edits: Edits::default(), rules: Rules::bundled().clone(), router }
    }

    pub fn analyst(&self) -> Analyst<'_> {
        Analyst::new(self.terrain.edited(&self.edits), MobilityTable::bundled(), &self.router, &self.rules)
    }

    pub fn survey(&self) -> Survey {
        Survey::new(&self.terrain, Survey::FOR_BATTLE)
    }

    pub fn estimate(&self, direction: Option<[Vec2; 2]>) -> Estimate {
        let mut mission = Mission::new(TRACKED);
        mission.direction = direction;
        self.analyst().estimate(&mission).unwrap()
    }
}

/// Level grassland, 3 km square.
pub fn plain() -> Sketch {
    Sketch::new(3000.0, 3000.0).cell(20.0)
}

/// 100 m high and 1 km in radius.
pub fn cone() -> Sketch {
    plain().heights(|at| 100.0 + (100.0 - 0.1 * at.distance(MIDDLE)).max(0.0))
}

/// A rounded ridge 60 m high from south to north, steepest 280 m from its top.
pub fn ridge() -> Sketch {
    plain().heights(|at| 100.0 + 60.0 * bell(at.x - MIDDLE.x, 400.0))
}

/// Two hills, north and south, with a pass between them.
pub fn saddle() -> Sketch {
    plain()
        .heights(|at| 100.0 + bell(at.x - MIDDLE.x, 350.0) * (330.0 - 300.0 * bell(at.y - MIDDLE.y, 500.0)))
}

/// A river from south to north, with one bridge at y = 700.
pub fn river() -> Sketch {
    plain().river(&[(1500.0, 0.0), (1500.0, 3000.0)]).road_with_bridge(
        (1300.0, 700.0),
        (1700.0, 700.0),
        200.0,
    )
}

pub fn bell(distance_m: f32, width_m: f32) -> f32 {
    math::exp(-(distance_m / width_m) * (distance_m / width_m))
}
