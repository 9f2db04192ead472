//! What `defilade scenario check` shows of the models, the weather, obstacles and hazards.

use std::fmt;

use defilade_base::{LatLon, SideId, Tick};
use defilade_model::{CommanderKind, Hazard, Models, Obstacle, Weather};
use defilade_scenario::{Setup, Start, Switch};
use defilade_terrain::ObstacleKind;
use serde::Serialize;

use super::listed;

/// What a scenario is fought in.
#[derive(Serialize)]
pub struct Environment<'a> {
    #[serde(flatten)]
    models: Models,
    /// In UTC.
    start: Option<String>,
    weather: Vec<WeatherRow<'a>>,
    snow_cm: f32,
    mud: f32,
    obstacles: Vec<ObstacleRow<'a>>,
    hazards: Vec<HazardRow<'a>>,
    harm_points: f32,
    #[serde(skip)]
    has_civilians: bool,
}

#[derive(Serialize)]
struct WeatherRow<'a> {
    at_s: Tick,
    /// The catalog's name for just these figures.
    kind: Option<&'a str>,
    #[serde(flatten)]
    figures: Weather,
}

#[derive(Serialize)]
struct ObstacleRow<'a> {
    kind: ObstacleKind,
    from: LatLon,
    to: LatLon,
    length_m: f32,
    width_m: f32,
    mines_per_m: Option<f32>,
    side: Option<&'a str>,
    known_to: Vec<&'a str>,
}

#[derive(Serialize)]
struct HazardRow<'a> {
    #[serde(flatten)]
    at: LatLon,
    radius_m: f32,
    from_s: Tick,
    until_s: Option<Tick>,
    known_to: Vec<&'a str>,
}

impl<'a> Environment<'a> {
    pub fn of(setup: &'a Setup) -> Self {
        let (scenario, frame) = (&setup.scenario, setup.terrain.grid().frame);
        let environment = &scenario.environment;
        let side_name = |side: &SideId| scenario.sides[side.index()].name.as_str();
        let weather = |&(at_s, figures): &(Tick, Weather)| {
            let named = setup.catalog.elements.weather.iter().find(|(_, known)| **known == figures);
            WeatherRow { at_s, kind: named.map(|(name, _)| name.as_str()), figures }
        };
        let obstacle = |Obstacle { shape, side, known_to, mines_per_m }: &Obstacle| ObstacleRow {
            kind: shape.kind,
            from: frame.lat_lon(shape.from),
            to: frame.lat_lon(shape.to),
            length_m: shape.from.distance(shape.to),
            width_m: shape.width_m,
            mines_per_m: (shape.kind == ObstacleKind::Minefield).then_some(*mines_per_m),
            side: side.as_ref().map(side_name),
            known_to: known_to.iter().map(side_name).collect(),
        };
        let hazard = |(hazard, known_to): &(Hazard, Vec<SideId>)| HazardRow {
            at: frame.lat_lon(hazard.at),
            radius_m: hazard.radius_m,
            from_s: hazard.from,
            until_s: Some(hazard.until).filter(|&until| until < Tick(u32::MAX)),
            known_to: known_to.iter().map(side_name).collect(),
        };
        Self {
            models: environment.models,
            start: environment.start.and_then(Start::from_utc_s).map(|start| start.to_string()),
            weather: environment.weather.iter().map(weather).collect(),
            snow_cm: environment.snow_cm,
            mud: environment.mud,
            obstacles: environment.obstacles.iter().map(obstacle).collect(),
            hazards: environment.hazards.iter().map(hazard).collect(),
            harm_points: environment.harm_points,
            has_civilians: scenario.sides.iter().any(|side| side.commander == CommanderKind::Civilian),
        }
    }
}

impl fmt::Display for Environment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.obstacles.iter().try_for_each(|obstacle| writeln!(f, "{obstacle}"))?;
        self.hazards.iter().try_for_each(|hazard| writeln!(f, "{hazard}"))?;
        if self.has_civilians && self.models.others {
            writeln!(f, "Harm to civilians costs {} points for each unit of value", self.harm_points)?;
        }
        if let Some(start) = &self.start {
            writeln!(f, "Starts at {start}")?;
        }
        self.weather.iter().try_for_each(|weather| writeln!(f, "{weather}"))?;
        if self.snow_cm > 0.0 || self.mud > 0.0 {
            writeln!(f, "Ground: {} cm of snow, mud {}", self.snow_cm, self.mud)?;
        }
        let mut off = Switch::ALL.into_iter().filter(|switch| !switch.is_on(self.models));
        off.try_for_each(|switch| writeln!(f, "The model `{}` is switched off", switch.name()))
    }
}

impl fmt::Display for WeatherRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Weather { visibility_m, rain_mm_per_h, snow_cm_per_h, cloud, cloud_base_m, .. } = self.figures;
        let Weather { wind_mps, wind_from_deg, .. } = self.figures;
        let parts = [
            self.kind.map(str::to_owned),
            Some(format!("visibility {visibility_m} m")),
            (rain_mm_per_h > 0.0).then(|| format!("rain {rain_mm_per_h} mm/h")),
            (snow_cm_per_h > 0.0).then(|| format!("snow {snow_cm_per_h} cm/h")),
            (cloud > 0.0).then(|| format!("cloud {:.0}% at {cloud_base_m} m", 100.0 * cloud)),
            (wind_mps > 0.0).then(|| format!("wind {wind_mps} m/s from {wind_from_deg} degrees")),
        ];
        write!(
            f,
            "Weather from {}: {}",
            self.at_s,
            parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
        )
    }
}

impl fmt::Display for ObstacleRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, from, to, length_m, width_m, .. } = self;
        let maker = self.side.map(|side| format!("{side} ")).unwrap_or_default();
        write!(f, "Obstacle: {maker}{} ", kind.name())?;
        if *kind == ObstacleKind::Crater && *length_m < width_m / 2.0 {
            write!(f, "at {from}, {width_m} m across")?;
        } else {
            write!(f, "from {from} to {to}, {length_m:.0} by {width_m} m")?;
        }
        if let Some(mines_per_m) = self.mines_per_m {
            write!(f, ", {:.0} mines", mines_per_m * length_m)?;
        }
        write!(f, ", known to {}", listed(&self.known_to))
    }
}

impl fmt::Display for HazardRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { at, radius_m, from_s, until_s, known_to } = self;
        let until = until_s.map(|until| format!(" until {until}")).unwrap_or_default();
        write!(f, "Hazard within {radius_m} m of {at}, from {from_s}{until}, known to {}", listed(known_to))
    }
}
