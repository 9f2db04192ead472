//! The estimate's overlays one by one, for a map that is put together from tiles.

use defilade_analysis::{Direction, Estimate, Score};
use defilade_base::{Vec2, vec2};
use defilade_terrain::Terrain;

use super::plates::Plates;
use crate::plate::{self, BLUE, Plate, Sign};
use crate::svg::Svg;
use crate::{sketches, words};

/// The room of a sign in a key.
const SIGN_PT: Vec2 = vec2(36.0, 22.0);
/// A scale at which every layer shows all its detail.
const CLOSE_M_PER_PT: f32 = 10.0;

/// One overlay of the terrain analysis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnalysisLayer(Kind);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Landforms,
    Fields,
    Shelter(Direction),
    Danger,
    Obstacles,
    Slopes,
    KeyTerrain,
    Corridors,
    Avenues,
    Score(Score),
}

/// A sign on an overlay, or in its key.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Marking {
    /// An SVG document, 36 by 22 points, with the sign in its middle.
    pub svg: String,
    /// Its label or its meaning.
    pub text: String,
}

/// What goes with an overlay's tiles.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Legend {
    /// What its colors and lines mean.
    pub key: Vec<Marking>,
    /// Its lettered signs, the most important first.
    pub signs: Vec<(Vec2, Marking)>,
}

impl AnalysisLayer {
    /// Every overlay, in the order of an estimate.
    pub fn all() -> impl Iterator<Item = Self> {
        let ground = [Kind::Obstacles, Kind::Slopes, Kind::Landforms, Kind::Danger, Kind::KeyTerrain];
        let ways = [Kind::Corridors, Kind::Avenues, Kind::Fields];
        let shelters = Direction::ALL.into_iter().map(Kind::Shelter);
        ground
            .into_iter()
            .chain(ways)
            .chain(shelters)
            .chain(Score::ALL.iter().copied().map(Kind::Score))
            .map(Self)
    }

    /// Its name in an address.
    pub fn name(self) -> String {
        match self.0 {
            Kind::Shelter(direction) => format!("cover-{}", direction.name()),
            Kind::Score(score) => format!("score-{}", score.name().replace('_', "-")),
            _ => self.title().to_lowercase().replace(' ', "-"),
        }
    }

    /// Its heading among the others.
    pub fn group(self) -> &'static str {
        match self.0 {
            Kind::Shelter(_) => "Cover and concealment",
            Kind::Score(_) => "Scored layers",
            _ => "Ground and movement",
        }
    }

    /// What people call it.
    pub fn title(self) -> String {
        let title = match self.0 {
            Kind::Shelter(direction) => return format!("From the {}", direction.name()),
            Kind::Score(score) => return words::capitalized(&score.name().replace('_', " ")),
            Kind::Landforms => "Ridges and valleys",
            Kind::Fields => "Fields of fire",
            Kind::Danger => "Danger areas",
            Kind::Obstacles => "Obstacles",
            Kind::Slopes => "Slopes",
            Kind::KeyTerrain => "Key terrain",
            Kind::Corridors => "Corridors and chokepoints",
            Kind::Avenues => "Avenues of approach",
        };
        title.to_owned()
    }

    /// What a scored layer measures.
    pub fn meaning(self) -> Option<&'static str> {
        if let Kind::Score(score) = self.0 { Some(meaning(score)) } else { None }
    }

    /// Its key and its signs.
    pub fn legend(self, terrain: &Terrain, estimate: &Estimate) -> Legend {
        let plate = self.plate(terrain, estimate, CLOSE_M_PER_PT);
        let marking = |sign: &Svg, text: &str| {
            let mut svg = Svg::default();
            svg.place(SIGN_PT / 2.0, sign);
            Marking { svg: svg.document(SIGN_PT).to_string(), text: text.to_owned() }
        };
        let signs = plate.pins.iter().map(|pin| {
            let mut sign = Svg::default();
            plate::draw_sign(&mut sign, Vec2::ZERO, pin.sign, pin.color);
            (pin.at, marking(&sign, &pin.label))
        });
        Legend {
            key: plate.key.iter().map(|entry| marking(&entry.sign, &entry.meaning)).collect(),
            signs: signs.collect(),
        }
    }

    pub(crate) fn plate<'a>(self, terrain: &'a Terrain, estimate: &'a Estimate, m_per_pt: f32) -> Plate<'a> {
        let plates = Plates { ground: terrain.ground(), estimate, m_per_pt };
        match self.0 {
            Kind::Landforms => plates.landforms(),
            Kind::Shelter(direction) => plates.shelter(direction),
            Kind::Danger => plates.danger(),
            Kind::Obstacles => plates.obstacles(),
            Kind::Slopes => plates.slopes(),
            Kind::KeyTerrain => plates.key_terrain(),
            Kind::Corridors => plates.corridors(),
            Kind::Avenues => plates.avenues(),
            Kind::Score(score) => plates.keyed_score(score),
            Kind::Fields => {
                let mut plate = Plate::default();
                if let Some(first) = estimate.fields_of_fire.first() {
                    sketches::draw_fields(&mut plate, &first.patches);
                    plate.pin(first.at, Sign::Triangle, BLUE, "Observer");
                }
                plate
            }
        }
    }
}

/// What a high value of `score` says of a place.
pub(super) fn meaning(score: Score) -> &'static str {
    match score {
        Score::Water => "Rivers, lakes, streams and marsh.",
        Score::Elevation => "High on the map, and among its neighbors.",
        Score::Grade => "How near the slope comes to No-Go.",
        Score::LineOfSight => "How much is seen from there.",
        Score::Blocks => "Woods, buildings, cliffs and ditches.",
        Score::Cover => "Shelter from fire, from all sides.",
        Score::Avenues => "Avenues, busy roads and wide corridors.",
        Score::Concealment => "Hidden from how many directions.",
        Score::Defense => "High, with a view, and cover at hand.",
        Score::Survivability => "Covered, concealed and defensible.",
        Score::Ambush => "Hidden, with a close view of a way.",
        Score::Countermobility => "Where a way is cheaply closed.",
        Score::Objectives => "Near a valuable objective.",
        Score::ValuableAreas => "Worth holding, as things stand.",
        Score::FriendlyProximity => "Near friendly forces.",
        Score::EnemyProximity => "Near known enemies.",
        _ => "",
    }
}
