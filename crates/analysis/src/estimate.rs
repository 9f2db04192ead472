//! The whole analysis of a map.

use defilade_base::Vec2;
use defilade_terrain::MobilityClass;

use crate::movement::avenues::OBJECTIVE_M;
use crate::{
    Analyst, Area, Avenue, Chokepoint, Corridor, DangerArea, DangerLine, Error, FieldOfFire, Horizons,
    KeyKind, KeyTerrain, Landforms, Layer, Marker, MinefieldSite, Obstacle, Patch, Scores, Situation,
    SlopeClass, Survey, Trafficability,
};

/// Without observers of the user's, fields of fire are drawn from this many key heights.
const HEIGHTS_FIRED_FROM: usize = 3;

/// Whom an analysis is for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mission {
    /// How the force moves.
    pub class: MobilityClass,
    /// Where it starts and where it is to go, if that is known.
    pub direction: Option<[Vec2; 2]>,
    /// The width that its corridors and avenues should have.
    pub frontage_m: f32,
    /// Objectives and forces. Where a list is empty, the direction's ends stand in.
    pub situation: Situation,
    /// The places to draw fields of fire from. If there are none, the objective's highest open ground and the
    /// best key heights.
    pub observers: Vec<Vec2>,
}

impl Mission {
    /// A company of `class`, with nowhere to go.
    pub fn new(class: MobilityClass) -> Self {
        Self {
            class,
            direction: None,
            frontage_m: 500.0,
            situation: Situation::default(),
            observers: Vec::new(),
        }
    }
}

/// A place, and its fields of fire.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fields {
    /// The place.
    pub at: Vec2,
    /// What it covers, and the dead ground.
    pub patches: Vec<Patch<FieldOfFire>>,
}

/// All that the analysis finds on a map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// Whom it is for.
    pub mission: Mission,
    /// The ground by its steepness.
    pub slope_classes: Layer<SlopeClass>,
    /// Go, Slow-Go and No-Go for each class of mover, on the map's own grid.
    pub trafficability: Vec<(MobilityClass, Layer<Trafficability>)>,
    /// What hinders the mission's class.
    pub obstacles: Vec<Patch<Obstacle>>,
    /// Ridges, valleys and crests.
    pub landforms: Landforms,
    /// Cover and concealment.
    pub horizons: Horizons,
    /// Open ground and villages.
    pub danger_areas: Vec<Patch<DangerArea>>,
    /// Roads and watercourses.
    pub danger_lines: Vec<DangerLine>,
    /// Each place that fields of fire were drawn from, with them.
    pub fields_of_fire: Vec<Fields>,
    /// Mobility corridors.
    pub corridors: Vec<Corridor>,
    /// Chokepoints: those of each avenue in turn, and then the rest, the busiest first.
    pub chokepoints: Vec<Chokepoint>,
    /// Avenues of approach, the best first. There are none without a direction, or without a way.
    pub avenues: Vec<Avenue>,
    /// Likely minefields, the likeliest first.
    pub minefield_sites: Vec<MinefieldSite>,
    /// Key terrain.
    pub key_terrain: Vec<KeyTerrain>,
    /// The scored layers.
    pub scores: Scores,
}

impl Analyst<'_> {
    /// Analyzes the whole map. It takes seconds, and runs on rayon's threads.
    pub fn estimate(&self, mission: &Mission) -> Result<Estimate, Error> {
        let situation = self.situation_of(mission)?;
        let (survey, ()) = rayon::join(
            || Survey::new(self.ground.terrain, Survey::FOR_PEOPLE),
            || {
                self.router.prepare(mission.class);
                self.ground.terrain.prepare_sight();
            },
        );
        let (survey, room) = (&survey, self.room(&survey, mission.class, mission.frontage_m));
        let find_avenues =
            || mission.direction.map(|[from, to]| self.avenues(&room, from, to, mission.frontage_m));
        let ((avenues, traffic), (landforms, horizons)) = rayon::join(
            || (find_avenues(), self.traffic(&room)),
            || (self.landforms(survey), self.horizons(survey)),
        );
        let (avenues, corridors) =
            (avenues.transpose()?.unwrap_or_default(), self.corridors(&room, &traffic));
        let mut chokepoints = self.chokepoints(&room, &corridors, &traffic);
        chokepoints
            .sort_by_cached_key(|point| avenues.iter().take_while(|avenue| !avenue.uses(point)).count());
        let ways = self.ways(&traffic, &corridors, &avenues);
        let key_terrain = self.key_terrain(survey, &horizons, &traffic, &chokepoints, &avenues);
        let mut scores = self.scores(survey, &horizons, &room, &ways, &chokepoints);
        scores.update(&situation);
        let (trafficability, obstacles) = rayon::join(
            || {
                let classes = [MobilityClass::Foot, MobilityClass::Wheeled, MobilityClass::Tracked];
                classes.into_iter().map(|class| (class, self.trafficability(survey, class))).collect()
            },
            || self.obstacles(survey, mission.class),
        );
        Ok(Estimate {
            mission: Mission { situation, ..mission.clone() },
            slope_classes: self.slope_classes(survey),
            trafficability,
            obstacles,
            landforms,
            danger_areas: self.danger_areas(survey),
            danger_lines: self.danger_lines(survey),
            fields_of_fire: self.fields_for(mission, &key_terrain)?,
            minefield_sites: self.minefield_sites(&room, &horizons, &ways, &chokepoints, &avenues),
            horizons,
            corridors,
            chokepoints,
            avenues,
            key_terrain,
            scores,
        })
    }

    fn situation_of(&self, mission: &Mission) -> Result<Situation, Error> {
        let mut situation = mission.situation.clone();
        let Situation { objectives, friends, enemies } = &mut situation;
        for (markers, end, name) in
            [(friends, 0, "a friendly force"), (objectives, 1, "an objective"), (enemies, 1, "an enemy")]
        {
            if markers.is_empty() {
                markers.extend(mission.direction.map(|ends| Marker { at: ends[end], weight: 1.0 }));
            }
            markers.iter().try_for_each(|marker| self.check_place(marker.at, name))?;
        }
        Ok(situation)
    }

    fn fields_for(&self, mission: &Mission, keys: &[KeyTerrain]) -> Result<Vec<Fields>, Error> {
        let heights =
            keys.iter().filter(|key| key.kind == KeyKind::Height).take(HEIGHTS_FIRED_FROM).map(|key| key.at);
        let vantage = |[_, to]: [Vec2; 2]| self.highest(Area::new(to, OBJECTIVE_M).points(self.grid(), 60));
        let mut observers = mission.observers.clone();
        if observers.is_empty() {
            observers.extend(mission.direction.and_then(vantage).into_iter().chain(heights));
        }
        let sight = &self.rules.sight;
        observers
            .into_iter()
            .map(|at| Ok(Fields { at, patches: self.fields_of_fire(&[at], sight.eye_m, sight.target_m)? }))
            .collect()
    }
}
