//! Go, Slow-Go and No-Go ground, what makes it so, and slope classes.

use defilade_terrain::{MobilityClass, Structure, Surface};

use crate::raster::HECTARE_M2;
use crate::{Analyst, Layer, Patch, Survey};

/// How much ground hinders a class of mover, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trafficability {
    /// Not at all.
    Go,
    /// Somewhat.
    SlowGo,
    /// So much that units go around it.
    NoGo,
}

impl Trafficability {
    /// The name used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Go => "go",
            Self::SlowGo => "slow_go",
            Self::NoGo => "no_go",
        }
    }
}

/// What hinders movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ObstacleKind {
    /// A lake or river.
    Water,
    /// Wetland.
    Marsh,
    /// A steep slope or cliff.
    Slope,
    /// Rock and scree.
    Rock,
    /// Woods.
    Forest,
    /// A village or town.
    BuiltUp,
    /// A ditch that was dug.
    Ditch,
}

impl ObstacleKind {
    /// The name used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Water => "water",
            Self::Marsh => "marsh",
            Self::Slope => "steep_slope",
            Self::Rock => "rock",
            Self::Forest => "forest",
            Self::BuiltUp => "built_up",
            Self::Ditch => "ditch",
        }
    }
}

/// Ground that hinders the class of mover that it was looked for for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Obstacle {
    /// What it is.
    pub kind: ObstacleKind,
    /// How much it hinders.
    pub effect: Trafficability,
}

/// A range of slopes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SlopeClass {
    /// Its place among the classes, from 0 for the gentlest.
    pub rank: usize,
    /// Its least slope.
    pub from_percent: f32,
    /// Its greatest; none for the steepest class.
    pub to_percent: Option<f32>,
}

/// One class of mover's view of the map's own cells, off the roads.
pub(crate) struct Country<'a> {
    analyst: Analyst<'a>,
    class: MobilityClass,
    /// By surface code.
    by_surface: Vec<Trafficability>,
    towns: Layer<bool>,
    ditches: Option<Layer<bool>>,
}

impl<'a> Country<'a> {
    pub(crate) fn new(analyst: &Analyst<'a>, survey: &Survey, class: MobilityClass) -> Self {
        let (mobility, rules) = (analyst.mobility.of(class), &analyst.rules.going);
        let judge = |&surface: &Surface| {
            // A unit goes between the houses, and a stream can be crossed anywhere.
            let surface = if surface == Surface::Building { Surface::BuiltUp } else { surface };
            let share = mobility.on_surface(surface) / mobility.on_surface(Surface::Open).max(f32::EPSILON);
            if share == 0.0
                || (share < rules.no_go_below && !matches!(surface, Surface::Stream | Surface::Ford))
            {
                Trafficability::NoGo
            } else if share < rules.slow_go_below {
                Trafficability::SlowGo
            } else {
                Trafficability::Go
            }
        };
        let dug = analyst.ground.edits.ditches();
        let ditches = (!dug.is_empty()).then(|| {
            let mut ditches = Layer::filled(*analyst.grid(), false);
            dug.iter().for_each(|ditch| ditches.draw(&[ditch.from, ditch.to], true));
            ditches
        });
        let towns = survey.built_up.wider_than(rules.town_width_m);
        Self {
            analyst: *analyst,
            class,
            by_surface: Surface::ALL.iter().map(judge).collect(),
            towns,
            ditches,
        }
    }

    /// Whether the cell is water or ditch, which must stay unbroken however thin it is.
    pub(crate) fn is_barrier(&self, index: usize) -> bool {
        let surface = self.analyst.ground.terrain.surfaces()[index];
        matches!(surface, Surface::Water | Surface::Bridge) || self.is_ditch(index)
    }

    fn is_ditch(&self, index: usize) -> bool {
        self.ditches.as_ref().is_some_and(|ditches| ditches.values[index])
    }

    fn ditch_effect(&self) -> Trafficability {
        if self.class == MobilityClass::Foot { Trafficability::SlowGo } else { Trafficability::NoGo }
    }

    /// How much the cell at `index` hinders, and why, if there is a name for that.
    pub(crate) fn judge(&self, index: usize) -> (Trafficability, Option<ObstacleKind>) {
        let (terrain, grid) = (self.analyst.ground.terrain, self.analyst.grid());
        let surface = match terrain.surfaces()[index] {
            // A forest track is cut through later, with the other roads.
            Surface::Track if terrain.canopy()[index] >= Surface::Forest.usual_canopy_m() / 2 => {
                Surface::Forest
            }
            surface => surface,
        };
        let mut effect = self.by_surface[surface as usize];
        let kind = match surface {
            Surface::Water | Surface::Bridge => return (effect, Some(ObstacleKind::Water)),
            _ if self.is_ditch(index) => return (self.ditch_effect(), Some(ObstacleKind::Ditch)),
            Surface::Marsh => Some(ObstacleKind::Marsh),
            Surface::Rock => Some(ObstacleKind::Rock),
            Surface::Forest => Some(ObstacleKind::Forest),
            Surface::BuiltUp | Surface::Building => Some(ObstacleKind::BuiltUp),
            _ => None,
        };
        if kind == Some(ObstacleKind::BuiltUp) && self.class != MobilityClass::Foot {
            let (col, row) = (index as u32 % grid.cols, index as u32 / grid.cols);
            if self.towns.at(grid.center(defilade_terrain::Cell { col, row })) {
                effect = Trafficability::NoGo;
            }
        }
        let (slope, limits) = (terrain.slope_percent(index), self.analyst.rules.going.slopes(self.class));
        if slope > limits.no_go_slope_percent.min(self.analyst.mobility.of(self.class).max_slope_percent()) {
            (Trafficability::NoGo, Some(ObstacleKind::Slope))
        } else if slope > limits.slow_go_slope_percent && effect == Trafficability::Go {
            (Trafficability::SlowGo, Some(ObstacleKind::Slope))
        } else {
            (effect, kind)
        }
    }
}

impl Analyst<'_> {
    /// Go, Slow-Go and No-Go on the map's own grid, with the roads that `class` can use cut through.
    pub fn trafficability(&self, survey: &Survey, class: MobilityClass) -> Layer<Trafficability> {
        let country = Country::new(self, survey, class);
        let mut layer = Layer::from_indices(*self.grid(), |index| country.judge(index).0);
        layer.sieve(self.rules.going.least_patch_ha * HECTARE_M2, |index| country.is_barrier(index));

        let (terrain, mobility) = (self.ground.terrain, self.mobility.of(class));
        let mut roads = Layer::filled(*self.grid(), false);
        for (index, road) in terrain.features().roads.iter().enumerate() {
            let is_down = self.ground.edits.is_dropped(defilade_terrain::RoadId::at(index));
            if mobility.on_road(road) == 0.0 || road.structure == Structure::Tunnel || is_down {
                continue;
            }
            let cells = road.points.windows(2).flat_map(|leg| self.grid().cells_along(leg[0], leg[1]));
            for index in cells.map(|cell| self.grid().index(cell)).filter(|&index| !country.is_ditch(index)) {
                // A road along a bank must not open the river.
                layer.values[index] = match road.structure {
                    Structure::Ford => Trafficability::SlowGo,
                    Structure::Ground if country.is_barrier(index) => continue,
                    _ => Trafficability::Go,
                };
                roads.values[index] = true;
            }
        }
        // The scraps that roads have cut off.
        let scrap_m2 = self.rules.going.least_patch_ha * HECTARE_M2 / 5.0;
        layer.sieve(scrap_m2, |index| roads.values[index] || country.is_barrier(index));
        layer
    }

    /// The ground that hinders `class`, by what it is. Roads are not cut through.
    pub fn obstacles(&self, survey: &Survey, class: MobilityClass) -> Vec<Patch<Obstacle>> {
        let country = Country::new(self, survey, class);
        let mut layer = Layer::from_indices(*self.grid(), |index| {
            let (effect, kind) = country.judge(index);
            kind.filter(|_| effect != Trafficability::Go).map(|kind| Obstacle { kind, effect })
        });
        layer.sieve(self.rules.going.least_patch_ha * HECTARE_M2, |index| country.is_barrier(index));
        layer.patches(|obstacle| obstacle)
    }

    /// The ground by its steepness.
    pub(crate) fn slope_classes(&self, survey: &Survey) -> Layer<SlopeClass> {
        let bounds = &self.rules.going.slope_classes;
        let mut ranks = survey.slopes_percent.map(|slope| bounds.partition_point(|&bound| bound <= slope));
        let least_m2 =
            (self.rules.going.least_patch_ha * HECTARE_M2).max(6.0 * ranks.grid.cell_m * ranks.grid.cell_m);
        ranks.sieve(least_m2, |_| false);
        ranks.map(|rank| SlopeClass {
            rank,
            from_percent: rank.checked_sub(1).map_or(0.0, |below| bounds[below]),
            to_percent: bounds.get(rank).copied(),
        })
    }

    /// The steepest slope of each of the map's own cells, in percent.
    pub fn slopes_percent(&self) -> Layer<f32> {
        let heights = Layer { grid: *self.grid(), values: self.ground.terrain.heights().to_vec() };
        Layer::from_fn(heights.grid, |cell| {
            let here = heights.grid.index(cell);
            let rise = |east: i32, north: i32| {
                let ends = [heights.beside(cell, (-east, -north)), heights.beside(cell, (east, north))];
                let [low, high] = ends.map(|end| heights.values[end.unwrap_or(here)]);
                (high - low) / ends.iter().flatten().count() as f32
            };
            100.0 * defilade_base::vec2(rise(1, 0), rise(0, 1)).length() / heights.grid.cell_m
        })
    }
}
