//! Small maps from a few lines of code, for tests and examples.
//!
//! ```
//! use defilade_terrain::{Surface, sketch::Sketch};
//! let map = Sketch::new(1000.0, 600.0)
//!     .river(&[(500.0, 0.0), (500.0, 600.0)])
//!     .road_with_bridge((0.0, 300.0), (1000.0, 300.0), 500.0)
//!     .build();
//! assert_eq!(map.surface_at((505.0, 100.0).into()), Surface::Water);
//! ```

use defilade_base::{Frame, UtmZone, Vec2};

use crate::{
    Area, Building, Features, Grid, Polygon, Road, RoadClass, Structure, Surface, Terrain, Waterway,
    WaterwayKind,
};

type Point = (f32, f32);

/// A map in the making: level grassland at 100 m in cells of 10 m, until told otherwise.
pub struct Sketch {
    size_m: Vec2,
    cell_m: f32,
    height: Box<dyn Fn(Vec2) -> f32>,
    /// What lies on it so far.
    pub features: Features,
}

impl Sketch {
    /// An empty map.
    pub fn new(width_m: f32, height_m: f32) -> Self {
        Self {
            size_m: Vec2::new(width_m, height_m),
            cell_m: 10.0,
            height: Box::new(|_| 100.0),
            features: Features::default(),
        }
    }

    /// Sets the size of the cells.
    pub fn cell(self, cell_m: f32) -> Self {
        Self { cell_m, ..self }
    }

    /// Shapes the ground.
    pub fn heights(self, height: impl Fn(Vec2) -> f32 + 'static) -> Self {
        Self { height: Box::new(height), ..self }
    }

    /// Covers a rectangle.
    pub fn area(mut self, surface: Surface, low: Point, high: Point) -> Self {
        let shape = Polygon::rectangle(low.into(), high.into());
        self.features.areas.push(Area { surface, canopy_m: surface.usual_canopy_m(), shape });
        self
    }

    /// Adds a rectangular building 8 m high.
    pub fn building(mut self, low: Point, high: Point) -> Self {
        self.features
            .buildings
            .push(Building { footprint: Polygon::rectangle(low.into(), high.into()), height_m: 8.0 });
        self
    }

    /// Adds a river 8 m wide.
    pub fn river(self, line: &[Point]) -> Self {
        self.waterway(WaterwayKind::River, 8.0, line)
    }

    /// Adds a stream.
    pub fn stream(self, line: &[Point]) -> Self {
        self.waterway(WaterwayKind::Stream, 2.0, line)
    }

    /// Adds a stretch of road.
    pub fn road(mut self, class: RoadClass, structure: Structure, line: &[Point]) -> Self {
        self.features.roads.push(Road::new(class, structure, points(line)));
        self
    }

    /// Adds a straight road with a bridge 30 m long, whose middle is `bridge_at_m` along it.
    pub fn road_with_bridge(self, from: Point, to: Point, bridge_at_m: f32) -> Self {
        let [near, far] =
            [-15.0, 15.0].map(|end| Vec2::from(from).move_towards(to.into(), bridge_at_m + end).into());
        self.road(RoadClass::Secondary, Structure::Ground, &[from, near])
            .road(RoadClass::Secondary, Structure::Bridge, &[near, far])
            .road(RoadClass::Secondary, Structure::Ground, &[far, to])
    }

    /// The finished map, at 500,000 E 5,500,000 N in UTM zone 32 north.
    ///
    /// # Panics
    ///
    /// If its size is beyond the limits of a [`Grid`].
    pub fn build(self) -> Terrain {
        let frame =
            Frame { zone: UtmZone { number: 32, north: true }, west_m: 500_000.0, south_m: 5_500_000.0 };
        let count = (self.size_m / self.cell_m).ceil();
        let grid = Grid::new(frame, self.cell_m, count.x as u64, count.y as u64)
            .expect("a sketch of a possible size");
        let heights = grid
            .cells_in_box(Vec2::ZERO, grid.size_m())
            .map(|cell| (self.height)(grid.center(cell)))
            .collect();
        Terrain::new(grid, heights, self.features)
    }

    fn waterway(mut self, kind: WaterwayKind, width_m: f32, line: &[Point]) -> Self {
        self.features.waterways.push(Waterway { kind, width_m, name: None, points: points(line) });
        self
    }
}

fn points(line: &[Point]) -> Vec<Vec2> {
    line.iter().copied().map(Vec2::from).collect()
}
