//! The map's colors and line weights, which the legend shares. All are muted: red and blue are for forces.

use defilade_terrain::{RoadClass, Surface};

use crate::svg::Rgb;

pub(crate) const OPEN_GROUND: Rgb = Rgb(0xf1f3e2);
pub(crate) const WATER: Rgb = Rgb(0xb4d6e6);
pub(crate) const WATER_LINE: Rgb = Rgb(0x5c9fc2);
pub(crate) const WATER_NAME: Rgb = Rgb(0x2b6c91);
pub(crate) const CONTOUR: Rgb = Rgb(0xa9794a);
pub(crate) const CONTOUR_NAME: Rgb = Rgb(0x8d5f33);
pub(crate) const BUILDING: Rgb = Rgb(0x67625e);
pub(crate) const RAILWAY: Rgb = Rgb(0x45464a);
pub(crate) const BRIDGE: Rgb = Rgb(0x222222);
pub(crate) const GRID: Rgb = Rgb(0x2f4254);

/// The side of the tile that a [`Cover::pattern`] repeats in.
pub(crate) const TILE_PT: f32 = 16.0;

/// How one kind of land is drawn.
pub(crate) struct Cover {
    pub surface: Surface,
    pub name: &'static str,
    pub fill: Rgb,
    /// Its outline, at large scales.
    pub edge: Option<Rgb>,
    /// The markup of one tile.
    pub pattern: Option<&'static str>,
}

pub(crate) const COVERS: [Cover; 7] = [
    Cover {
        surface: Surface::Forest,
        name: "Woods",
        fill: Rgb(0xbfd9a8),
        edge: Some(Rgb(0x8fb47c)),
        pattern: None,
    },
    Cover {
        surface: Surface::Field,
        name: "Fields",
        fill: Rgb(0xfaf5df),
        edge: Some(Rgb(0xe0dabd)),
        pattern: None,
    },
    Cover {
        surface: Surface::Orchard,
        name: "Orchard",
        fill: Rgb(0xe4eecb),
        edge: Some(Rgb(0xb5c99b)),
        pattern: Some(
            r##"<path d="M4 4h.1M12 4h.1M4 12h.1M12 12h.1" stroke="#7fa46b" stroke-width="2.4" stroke-linecap="round"/>"##,
        ),
    },
    Cover {
        surface: Surface::Scrub,
        name: "Scrub",
        fill: Rgb(0xd9e6bf),
        edge: None,
        pattern: Some(
            r##"<path d="M2 6a2 2 0 0 1 4 0M10 14a2 2 0 0 1 4 0" fill="none" stroke="#86a870" stroke-width=".9"/>"##,
        ),
    },
    Cover {
        surface: Surface::Marsh,
        name: "Marsh",
        fill: Rgb(0xe0eee4),
        edge: None,
        pattern: Some(
            r##"<path d="M1 5.5h7M4.5 5V2M3 5 2 3M6 5l1-2M9 13.5h6" fill="none" stroke="#5c9fc2" stroke-width=".8"/>"##,
        ),
    },
    Cover {
        surface: Surface::Rock,
        name: "Rock",
        fill: Rgb(0xe6e3dd),
        edge: None,
        pattern: Some(
            r##"<path d="M3 3h.1M11 5h.1M6 9h.1M14 12h.1M2 14h.1" stroke="#97918a" stroke-width="1.4" stroke-linecap="round"/>"##,
        ),
    },
    Cover {
        surface: Surface::BuiltUp,
        name: "Built-up area",
        fill: Rgb(0xe5dad0),
        edge: None,
        pattern: None,
    },
];

/// How one class of road is drawn at one scale.
#[derive(Clone, Copy)]
pub(crate) struct RoadStyle {
    pub name: &'static str,
    /// The casing, or the whole of a single line.
    pub edge: Rgb,
    /// None for a single line.
    pub fill: Option<Rgb>,
    /// The least width, casing included.
    pub width_pt: f32,
    pub dash_pt: Option<[f32; 2]>,
}

impl RoadStyle {
    /// None if the class is left out at this scale.
    pub fn of(class: RoadClass, m_per_pt: f32) -> Option<Self> {
        let weight = (1.25 - m_per_pt / 40.0).clamp(0.62, 1.15);
        let cased = |name, edge, fill, width_pt: f32| Self {
            name,
            edge: Rgb(edge),
            fill: Some(Rgb(fill)),
            width_pt: width_pt * weight,
            dash_pt: None,
        };
        let single =
            |name, edge, width_pt, dash_pt| Self { name, edge: Rgb(edge), fill: None, width_pt, dash_pt };
        match class {
            RoadClass::Motorway => Some(cased("Motorway", 0x77552f, 0xeab26b, 5.6)),
            RoadClass::Primary => Some(cased("Main road", 0x74603a, 0xf5cd7e, 5.0)),
            RoadClass::Secondary if m_per_pt < 45.0 => Some(cased("Secondary road", 0x736c55, 0xfdf0a8, 4.1)),
            RoadClass::Secondary if m_per_pt < 130.0 => Some(single("Secondary road", 0x8d8468, 0.9, None)),
            RoadClass::Street if m_per_pt < 11.0 => Some(cased("Street or lane", 0x7b7771, 0xffffff, 2.9)),
            RoadClass::Street if m_per_pt < 45.0 => Some(single("Street or lane", 0x8b867e, 0.7, None)),
            RoadClass::Track if m_per_pt < 1.5 => Some(cased("Track", 0x9a8f7c, 0xefe7d2, 2.9)),
            RoadClass::Track if m_per_pt < 16.0 => Some(single("Track", 0x7d766a, 0.8, Some([6.0, 2.0]))),
            RoadClass::Path if m_per_pt < 7.0 => Some(single("Path", 0x7d766a, 0.8, Some([2.0, 2.5]))),
            _ => None,
        }
    }
}

/// The width of a railway, and whether it has white dashes along its middle.
pub(crate) fn railway(m_per_pt: f32) -> (f32, bool) {
    if m_per_pt < 20.0 { (2.8, true) } else { (1.3, false) }
}
