//! New scenarios: a sensible battle on any map, written out to be read and edited.

mod attack;
mod force;
mod meeting;
mod plan;
mod siting;
mod survey;
mod text;
mod troops;

use std::str::FromStr;
use std::sync::Arc;

use defilade_base::{Tick, Vec2};
use defilade_terrain::{Surface, Terrain};

pub use force::Force;
pub use troops::Troops;

use crate::file::Position;
use crate::reading::Key;
use crate::resolve::{LONGEST_TIME_LIMIT, locate};
use crate::{Error, MOST_ENTITIES, Start, bundled_catalog};
use survey::Survey;

const SHORTEST_MARCH_M: f32 = 200.0;

/// How the two sides come to fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BattleKind {
    /// Blue attacks, and red holds the objective.
    Attack,
    /// Both make for objectives that lie between them.
    Meeting,
}

impl FromStr for BattleKind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "attack" => Ok(Self::Attack),
            "meeting" => Ok(Self::Meeting),
            _ => Err(format!("there is no kind of battle `{text}`; choose attack or meeting")),
        }
    }
}

/// The battle that is wanted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Brief {
    /// How the sides come to fight.
    pub kind: BattleKind,
    /// The side that attacks.
    pub blue: Force,
    /// The side that defends.
    pub red: Force,
    /// Blue's quality and doctrine.
    pub blue_troops: Troops,
    /// Red's quality and doctrine.
    pub red_troops: Troops,
    /// Chooses the ground, and becomes the scenario's seed.
    pub seed: u64,
    /// Where blue starts, as "LAT,LON", MGRS or a place's name.
    pub from: Option<String>,
    /// The objective, or the middle one of several, in the same forms.
    pub objective: Option<String>,
    /// When it ends at the latest; by the distances if left out.
    pub time_limit: Option<Tick>,
    /// When it begins; in full daylight if left out.
    pub start: Option<Start>,
    /// One of the bundled catalog's kinds of weather; clear and still if left out.
    pub weather: Option<String>,
    /// The largest units that are single objects.
    pub resolution: defilade_model::Resolution,
}

impl Brief {
    /// A battle with seed 1 on ground to be chosen, unless the forces are too large.
    pub fn new(kind: BattleKind, blue: Force, red: Force) -> Result<Self, Error> {
        let entities = blue.entities().saturating_add(red.entities());
        if entities > MOST_ENTITIES {
            let message =
                format!("{blue} against {red} makes {entities} entities, and {MOST_ENTITIES} is the limit");
            return Err(Error::new(message, Some("use fewer or smaller units".to_owned())));
        }
        Ok(Self {
            kind,
            blue,
            red,
            blue_troops: Troops::default(),
            red_troops: Troops::default(),
            seed: 1,
            from: None,
            objective: None,
            time_limit: None,
            start: None,
            weather: None,
            resolution: defilade_model::Resolution::Entity,
        })
    }

    /// The bundled kind of weather that `text` names.
    pub fn read_weather(text: &str) -> Result<String, String> {
        troops::named(text, "weather", &bundled_catalog().elements.weather)
    }
}

/// The text of a scenario for `brief`, checked to load. It calls its map `terrain_name`.
pub fn draft(brief: &Brief, terrain: Arc<Terrain>, terrain_name: &str) -> Result<String, Error> {
    if brief.time_limit.is_some_and(|limit| !(Tick(1)..=LONGEST_TIME_LIMIT).contains(&limit)) {
        return Err(Error::new("a battle lasts from a second to 30 days", None));
    }
    check_room(brief, &terrain)?;
    let survey = Survey::new(terrain);
    let from = brief.from.as_ref().map(|text| given(&survey, "the start", text)).transpose()?;
    let objective = brief.objective.as_ref().map(|text| given(&survey, "the objective", text)).transpose()?;
    if from.zip(objective).is_some_and(|(from, objective)| from.distance(objective) < SHORTEST_MARCH_M) {
        let help = format!("put them at least {SHORTEST_MARCH_M} m apart");
        return Err(Error::new("the start lies on the objective", Some(help)));
    }
    let plan = match brief.kind {
        BattleKind::Attack => attack::plan(&survey, brief, from, objective)?,
        BattleKind::Meeting => meeting::plan(&survey, brief, from, objective)?,
    };
    let text = text::scenario(&plan, brief, &survey.terrain, terrain_name);
    survey.rehearse(&text)?;
    Ok(text)
}

/// Refuses forces that could not stand apart on the map, even closed up.
fn check_room(brief: &Brief, terrain: &Terrain) -> Result<(), Error> {
    let needed_m2 = Vec2::new(brief.blue.extent_m(), brief.red.extent_m()).length_squared();
    if needed_m2 <= terrain.grid().size_m().element_product() {
        return Ok(());
    }
    let help =
        format!("use smaller forces, or a map at least {} km across", (needed_m2.sqrt() / 1000.0).ceil());
    Err(Error::new(format_args!("the map has no room for {} against {}", brief.blue, brief.red), Some(help)))
}

/// A position of the brief, if vehicles can get near it.
fn given(survey: &Survey, noun: &str, text: &str) -> Result<Vec2, Error> {
    let at = locate(&survey.terrain, &Position::Text(text.to_owned()), &Key::default())
        .map_err(|mistake| Error::new(format_args!("{noun}: {}", mistake.message), Some(mistake.help)))?;
    let fault = if survey.terrain.surface_at(at) == Surface::Water {
        "lies in a lake or river"
    } else if survey.ground_near(at, survey::NEAR_M).is_none() {
        "lies on ground that stops vehicles"
    } else {
        return Ok(survey.terrain.grid().clamp(at, survey::EDGE_M));
    };
    let help = "choose another position, or leave it out to have one chosen";
    Err(Error::new(format_args!("{noun}: `{text}` {fault}"), Some(help.to_owned())))
}
