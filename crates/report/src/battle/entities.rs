//! Single vehicles and soldiers, living and lost.

use std::collections::BTreeSet;

use defilade_base::{Vec2, vec2};
use defilade_model::{Care, Damage};
use defilade_record::{EntityInfo, EntityState};
use defilade_terrain::MobilityClass;

use super::Battle;
use super::history::Moment;
use super::key::{Mark, Shown};
use super::sides::Look;
use crate::space::{Rect, Space};
use crate::svg::{Rgb, Svg, Xy, put};
use crate::view::View;

/// The least length of a hull.
pub(super) const HULL_PT: f32 = 10.0;
/// Symbols and names keep out of squares of this size that hold an entity.
const KEEP_OUT_PT: f32 = 8.0;
const CIVILIAN: Rgb = Rgb(0x6b5b7b);

/// Whether vehicles are drawn as hulls, not dots. The small frames of a sequence have them sooner.
pub(crate) fn is_close_up(view: View) -> bool {
    view.m_per_pt < 4.0 || view.window_m.size().max_element() < 3000.0
}

/// The length of a vehicle's hull in a close-up.
pub(super) fn hull_pt(battle: &Battle<'_>, info: &EntityInfo, view: View) -> f32 {
    (battle.recording.header().equipment[&info.equipment].length_m / view.m_per_pt).max(HULL_PT)
}

/// What is drawn for an entity, in the order of drawing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sign {
    Casualty,
    Wounded,
    Wreck,
    Civilian,
    CivilianVehicle,
    Decoy,
    Installation,
    Prisoner,
    Captured,
    Prone,
    Soldier,
    Damaged,
    Suppressed,
    Vehicle,
    Landed,
    Airborne,
}

impl Sign {
    fn of(info: &EntityInfo, state: &EntityState) -> Self {
        let is_person = info.mobility == MobilityClass::Foot;
        match (is_person, state.damage == Damage::Destroyed) {
            (true, true) if state.care == Some(Care::Wounded) => Self::Wounded,
            (true, true) => Self::Casualty,
            (false, true) => Self::Wreck,
            (true, _) if info.traits.is_civilian => Self::Civilian,
            (true, _) if state.surrendered => Self::Prisoner,
            (true, _) if state.down => Self::Prone,
            (true, _) => Self::Soldier,
            _ if info.traits.is_civilian => Self::CivilianVehicle,
            _ if info.traits.is_decoy => Self::Decoy,
            _ if state.surrendered => Self::Captured,
            _ if info.flies() && state.height_m > 0.0 => Self::Airborne,
            _ if info.flies() => Self::Landed,
            _ if state.is_damaged() || state.out_of_fuel => Self::Damaged,
            _ if info.traits.is_static => Self::Installation,
            _ if state.down => Self::Suppressed,
            _ => Self::Vehicle,
        }
    }

    /// Whether it shows its heading at any scale.
    pub fn is_aircraft(self) -> bool {
        matches!(self, Self::Landed | Self::Airborne)
    }

    /// Path data for the sign at `at`. A vehicle with a `hull`, the vector from its stern to its bow in points,
    /// is drawn as an arrowhead; `size` scales all the rest.
    pub fn path(self, at: Vec2, hull: Option<Vec2>, size: f32) -> String {
        // An arc with too small a radius is a half circle.
        let dot = |radius: f32| {
            let (radius, across) = (format!("{:.1}", radius * size), format!("{:.1}", 2.0 * radius * size));
            format!("M{}m-{radius} 0a.1.1 0 0 0 {across} 0a.1.1 0 0 0-{across} 0", Xy(at))
        };
        let stroke = |arm: Vec2| format!("M{}l{}", Xy(at - arm * size), Xy(arm * size * 2.0));
        match (self, hull) {
            (Self::Casualty | Self::Wounded, _) => stroke(vec2(2.3, 0.0)) + &stroke(vec2(0.0, 2.3)),
            (Self::Wreck, _) => stroke(vec2(3.6, 3.6)) + &stroke(vec2(3.6, -3.6)),
            (Self::Soldier, _) => dot(1.6),
            (Self::Civilian, _) => dot(1.1),
            (Self::CivilianVehicle, _) => dot(2.2),
            (Self::Installation, _) => format!("M{}h{1:.1}v{1:.1}h-{1:.1}z", Xy(at - 3.2 * size), 6.4 * size),
            (Self::Landed | Self::Airborne, _) => aircraft(at, hull.unwrap_or(-Vec2::Y), size),
            (Self::Prone, _) => stroke(vec2(2.4, 0.0)),
            (Self::Prisoner, _) => flag(at, size),
            (Self::Captured, _) => Self::Vehicle.path(at, hull, size) + &flag(at, 1.4 * size),
            (_, None) => dot(3.1),
            (_, Some(hull)) => {
                let corners = [(0.55, 0.0), (0.15, 0.28), (-0.45, 0.28), (-0.45, -0.28), (0.15, -0.28)];
                let corners = corners.map(|corner| Xy(at + hull.rotate(corner.into())).to_string());
                format!("M{}z", corners.join(" "))
            }
        }
    }

    /// Paints the signs of `path` in a side's colors.
    pub fn paint(self, svg: &mut Svg, path: &str, look: &Look, size: f32) {
        let mut paint = |fill: &str, stroke: Rgb, width_pt: f32| {
            let width_pt = width_pt * size;
            put!(
                svg,
                r#"<path d="{path}" fill="{fill}" stroke="{stroke}" stroke-width="{width_pt:.1}" stroke-linecap="round" paint-order="stroke"/>"#
            );
        };
        match self {
            Self::Casualty => paint("none", look.line, 1.1),
            Self::Wounded => {
                paint("none", Rgb::WHITE, 4.0);
                paint("none", look.line, 2.0);
            }
            Self::Civilian | Self::CivilianVehicle => paint("white", CIVILIAN, 1.8),
            Self::Decoy => put!(
                svg,
                r#"<path d="{path}" fill="white" fill-opacity=".7" stroke="{}" stroke-dasharray="1.6 1.2"/>"#,
                look.line
            ),
            Self::Landed => paint(&look.fill.to_string(), look.line, 1.6),
            Self::Wreck => {
                paint("none", Rgb::INK, 3.2);
                paint("none", look.fill, 1.4);
            }
            Self::Soldier => paint(&look.line.to_string(), Rgb::WHITE, 1.2),
            Self::Prone => {
                paint("none", Rgb::WHITE, 3.4);
                paint("none", look.line, 2.0);
            }
            Self::Prisoner | Self::Captured => paint("white", look.line, 1.5),
            Self::Suppressed => paint("#9aa0a8", look.line, 2.4),
            Self::Damaged => paint("#ffd43b", look.line, 2.4),
            Self::Vehicle | Self::Installation | Self::Airborne => {
                paint(&look.line.to_string(), Rgb::WHITE, 1.8)
            }
        }
    }
}

/// Path data for an aircraft seen from above, with its nose toward `ahead`.
fn aircraft(at: Vec2, ahead: Vec2, size: f32) -> String {
    const HALF: [(f32, f32); 7] =
        [(8.0, 0.0), (2.5, 1.3), (-1.5, 8.0), (-3.0, 8.0), (-1.8, 1.2), (-5.0, 0.9), (-7.5, 3.4)];
    let ahead = ahead.normalize_or(-Vec2::Y) * size.max(0.9);
    let outline = HALF.into_iter().chain(HALF.into_iter().rev().map(|(x, y)| (x, -y)));
    let corners: Vec<String> =
        outline.map(|corner| Xy(at + ahead.rotate(corner.into())).to_string()).collect();
    format!("M{}z", corners.join(" "))
}

/// Path data for a flag whose staff stands on `at`.
fn flag(at: Vec2, size: f32) -> String {
    let (top, fly, hoist) = (Xy(at - Vec2::Y * 7.5 * size), 4.5 * size, 3.2 * size);
    format!("M{}L{top}h{fly:.1}v{hoist:.1}h-{fly:.1}z", Xy(at))
}

/// What is carried, towed, off the map, expended or within a closed aggregate is not drawn, nor is a sign that
/// another of its kind would hide.
pub(super) fn draw(
    svg: &mut Svg,
    space: &mut Space,
    shown: &mut Shown,
    battle: &Battle<'_>,
    moment: &Moment<'_>,
    view: View,
) {
    let size = (1.35 - view.m_per_pt.sqrt() / 6.0).max(0.66);
    let (mut signs, mut spots, mut squares) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for (state, info) in moment.entities.iter().zip(battle.recording.entities()) {
        let (point, sign) = (view.point(state.at), Sign::of(info, state));
        let cell = |side_pt: f32| (point / side_pt).to_array().map(|index| index as i32);
        let is_stowed = state.is_in_action() && moment.aggregate_of(info).is_some();
        let is_absent = state.bearer().is_some() || state.away || state.expended || is_stowed;
        if is_absent || !view.shows(state.at) || !spots.insert((sign, info.side, cell(2.0))) {
            continue;
        }
        let hull = state.heading * vec2(1.0, -1.0) * hull_pt(battle, info, view);
        let hull = (is_close_up(view) || sign.is_aircraft()).then_some(hull);
        signs.push((sign, info.side, sign.path(point, hull, size)));
        squares.insert(cell(KEEP_OUT_PT));
    }
    signs.sort_by_key(|&(sign, side, _)| (sign, side));
    for alike in signs.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let path: String = alike.iter().map(|(_, _, path)| path.as_str()).collect();
        shown.insert(Mark::Entity(alike[0].0));
        alike[0].0.paint(svg, &path, &battle.looks[alike[0].1.index()], size);
    }
    for square in squares {
        let center = (Vec2::from(square.map(|index| index as f32)) + 0.5) * KEEP_OUT_PT;
        space.take(Rect::around(center, Vec2::splat(KEEP_OUT_PT + 2.0)));
    }
}
