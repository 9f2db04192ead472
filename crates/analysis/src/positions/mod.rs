//! Where to stand.

mod edges;
mod lookouts;
mod protected;

use defilade_base::{Vec2, math};
use defilade_terrain::MobilityClass;
use defilade_terrain::sight::{Sight, Spot};

pub use lookouts::BattlePosition;

use crate::analyst::{rank, spaced};
use crate::{Analyst, Area, Error, Threat};

/// A vehicle's pitch is taken over this length.
const WHEELBASE_M: f32 = 6.0;

/// How a position stands to a threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Posture {
    /// The hull is behind ground or a building, and the sight and gun are above it.
    HullDown,
    /// All is behind it, but the commander sees over it from the hatch.
    TurretDown,
    /// Foliage hides it, or anything else does.
    Concealed,
    /// In plain view.
    Open,
}

impl Posture {
    /// The name used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::HullDown => "hull_down",
            Self::TurretDown => "turret_down",
            Self::Concealed => "concealed",
            Self::Open => "open",
        }
    }
}

/// Where to look for positions, and for whom.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Search {
    /// Where they must lie.
    pub area: Area,
    /// From where they must be reachable; if none, from the area's middle.
    pub from: Option<Vec2>,
    /// How the vehicle or soldier moves.
    pub class: MobilityClass,
    /// The top of its hull, or a soldier's shoulders.
    pub hull_m: f32,
    /// The height of its sight and gun.
    pub eye_m: f32,
    /// How far its gun dips below the line of the hull.
    pub depression_deg: f32,
    /// How far it rises above that.
    pub elevation_deg: f32,
    /// How far its weapon reaches, or for an observation post its sight.
    pub range_m: f32,
    /// The most positions that are wanted.
    pub count: usize,
    /// The least distance between two.
    pub spacing_m: f32,
    /// About how many places may be tried. The work grows with it, and hardly with the area.
    pub effort: usize,
}

impl Search {
    /// For a platoon of four tanks in `area`, with the effort that suits a mind in a battle.
    pub fn new(area: Area) -> Self {
        Self {
            area,
            from: None,
            class: MobilityClass::Tracked,
            hull_m: 1.5,
            eye_m: 2.5,
            depression_deg: 9.0,
            elevation_deg: 20.0,
            range_m: 3000.0,
            count: 4,
            spacing_m: 50.0,
            effort: 1200,
        }
    }
}

/// A place to stand.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Position {
    /// Where it is.
    pub at: Vec2,
    /// Which way to face.
    pub facing: Vec2,
    /// How it stands to most of what it sees.
    pub posture: Posture,
    /// How good it is, from 0 to 1.
    pub score: f32,
    /// The share of the threats, or of what is to be watched, that it sees.
    pub sees: f32,
    /// The share of them that see it plainly.
    pub open_to: f32,
    /// How far the gun rises above the line of the hull to bear where it faces; negative if it dips.
    pub gun_deg: f32,
}

impl Analyst<'_> {
    fn check_search(&self, search: &Search) -> Result<(), Error> {
        self.check_area(search.area, "the area to search")?;
        search.from.into_iter().try_for_each(|from| self.check_place(from, "the start"))?;
        if 0.0 < search.hull_m && search.hull_m < search.eye_m { Ok(()) } else { Err(Error::Heights) }
    }

    fn can_hold(&self, search: &Search, threats: &[Threat], at: Vec2) -> bool {
        let going = self.ground.going(self.mobility.of(search.class), at);
        let road = going.road.map(|id| self.ground.terrain.road(id));
        let is_on_ground = road.is_none_or(|road| road.structure == defilade_terrain::Structure::Ground);
        search.area.contains(at)
            && going.share > 0.0
            && is_on_ground
            && !threats.iter().any(|threat| threat.holds(at))
    }

    /// Whether a mover can get to a place, as a test for many places.
    fn reachable(&self, search: &Search) -> impl Fn(Vec2) -> bool {
        let (mobility, class) = (self.mobility.of(search.class), search.class);
        let middle = || {
            self.ground.nearest_standing(mobility, search.area.center, search.area.on(self.grid()).radius_m)
        };
        let from = search.from.or_else(middle);
        // The router takes a place that is walled in for one just outside the wall.
        move |at| {
            self.has_way_out(search, at)
                && from.is_some_and(|from| self.router.connected(self.ground.edits, class, from, at))
        }
    }

    fn has_way_out(&self, search: &Search, at: Vec2) -> bool {
        const CLEAR_M: f32 = 45.0;
        let mobility = self.mobility.of(search.class);
        let mut ways = (0..8).map(|step| at + math::heading_of(45.0 * step as f32) * CLEAR_M);
        self.ground.going(mobility, at).road.is_some() || ways.any(|to| self.ground.is_open(mobility, at, to))
    }

    /// The best of `found` that can be reached and keep their distance.
    fn best(&self, search: &Search, mut found: Vec<Position>) -> Vec<Position> {
        rank(&mut found, |position| position.score);
        let reachable = self.reachable(search);
        let (mut best, mut refusals): (Vec<Position>, usize) = (Vec::new(), 0);
        for position in spaced(found, |position| position.at, search.spacing_m) {
            if best.len() == search.count || refusals > search.effort / 20 {
                break;
            }
            if reachable(position.at) {
                best.push(position);
            } else {
                refusals += 1;
            }
        }
        best
    }

    /// How a vehicle whose top is `top_m` high stands to one eye, with `hull_m` of it to be hidden. `None` if
    /// neither sees the other.
    #[inline]
    fn posture(&self, sight: Sight, hull_m: f32, top_m: f32) -> Option<Posture> {
        let rules = &self.rules.sight;
        if sight.light <= rules.least_light {
            None
        } else if sight.exposed * top_m <= top_m - hull_m {
            Some(Posture::HullDown)
        } else if sight.light <= rules.veiled_light {
            Some(Posture::Concealed)
        } else {
            Some(Posture::Open)
        }
    }

    /// The angle between the line of the hull and the line to `target`, for a vehicle that faces it.
    fn gun_deg(&self, search: &Search, at: Vec2, target: Spot) -> f32 {
        let terrain = self.ground.terrain;
        let (way, range_m) = (target.at - at).normalize_and_length();
        let half = way * WHEELBASE_M / 2.0;
        let pitch = math::atan2(terrain.height_at(at + half) - terrain.height_at(at - half), WHEELBASE_M);
        let rise_m = terrain.height_at(target.at) + target.height_m - terrain.height_at(at) - search.eye_m;
        (math::atan2(rise_m, range_m) - pitch).to_degrees()
    }

    fn gun_bears(&self, search: &Search, at: Vec2, target: Spot) -> bool {
        search.class == MobilityClass::Foot
            || (-search.depression_deg..=search.elevation_deg).contains(&self.gun_deg(search, at, target))
    }
}
