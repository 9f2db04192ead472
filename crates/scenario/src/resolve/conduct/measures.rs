//! Control measures, and the shapes that are refused.

use defilade_base::{SideId, UnitId, Vec2, math};
use defilade_model::{Measure, MeasureKind};
use defilade_terrain::Terrain;

use super::{Names, is_same_name};
use crate::file::{MeasureEntry, Position};
use crate::reading::{Key, Mistake};
use crate::resolve::{check_name, locate};

const USUAL_RADIUS_M: f32 = 300.0;
const CORNERS_OF_A_CIRCLE: u16 = 24;
/// Points closer together than this are one point.
const SAME_POINT_M: f32 = 1.0;
const SHORTEST_LINE_M: f32 = 10.0;
/// Positions in degrees are rounded, so corners that are meant to be in line enclose a sliver.
const NARROWEST_AREA_M: f32 = 2.0;

/// The measures, by id.
pub(super) fn resolve(entries: &[MeasureEntry], names: &Names) -> Result<Vec<Measure>, Mistake> {
    let mut measures: Vec<Measure> = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let key = Key::top("measures").then(index);
        let side = names.sides.id(&entry.side, &key.then("side"))?;
        check_name(&entry.name, &key.then("name"))?;
        if measures.iter().any(|other| other.side == side && is_same_name(&other.name, &entry.name)) {
            let message = format!("`{}` has two measures `{}`", entry.side, entry.name);
            return Err(key.then("name").mistake(message, "give each a `name` of its own"));
        }
        measures.push(Measure {
            name: entry.name.clone(),
            side,
            kind: entry.kind,
            points: shape(entry, names.terrain, &key)?,
            units: bound_units(entry, side, names, &key.then("units"))?,
        });
    }
    Ok(measures)
}

fn bound_units(entry: &MeasureEntry, side: SideId, names: &Names, key: &Key) -> Result<Vec<UnitId>, Mistake> {
    let Some(units) = &entry.units else { return Ok(Vec::new()) };
    if !matches!(entry.kind, MeasureKind::Boundary | MeasureKind::NoFire | MeasureKind::OutOfBounds) {
        let help = "leave it out; only a boundary, a no-fire area or an out-of-bounds area binds units";
        return Err(key.mistake("`units` means nothing to this kind of measure", help));
    }
    units.iter().enumerate().map(|(index, name)| names.unit(side, name, &key.then(index))).collect()
}

fn shape(entry: &MeasureEntry, terrain: &Terrain, key: &Key) -> Result<Vec<Vec2>, Mistake> {
    let (is_point, is_area) = (entry.kind == MeasureKind::Point, entry.kind.is_area());
    let help = match (is_point, is_area) {
        (true, _) => "give a point one position, as `at`",
        (_, true) => "give an area either `at` and `radius_m`, or three or more `points`",
        _ => "give a line two or more `points`",
    };
    if entry.radius_m.is_some() && !(is_area && entry.at.is_some()) {
        return Err(key.then("radius_m").mistake("only a round area has a `radius_m`", help));
    }
    match (&entry.at, &entry.points) {
        (None, None) => Err(key.mistake(format_args!("`{}` lies nowhere", entry.name), help)),
        (Some(_), Some(_)) => Err(key.then("at").mistake("`at` and `points` rule each other out", help)),
        (Some(at), None) if is_point => Ok(vec![locate(terrain, at, &key.then("at"))?]),
        (Some(at), None) if is_area => {
            Ok(circle(locate(terrain, at, &key.then("at"))?, entry.radius_m.unwrap_or(USUAL_RADIUS_M)))
        }
        (Some(_), None) => Err(key.then("at").mistake("one position makes no line", help)),
        (None, Some(positions)) => {
            let key = key.then("points");
            let points = distinct_points(positions, is_area, terrain, &key)?;
            match flaw(entry.kind, &points) {
                Some(flaw) => Err(key.mistake(format_args!("`{}` {flaw}", entry.name), help)),
                None if is_area && crosses_itself(&points) => Err(key.mistake(
                    format_args!("the outline of `{}` crosses itself", entry.name),
                    "list the corners in order around the area",
                )),
                None => Ok(points),
            }
        }
    }
}

fn circle(center: Vec2, radius_m: f32) -> Vec<Vec2> {
    let step_deg = 360.0 / f32::from(CORNERS_OF_A_CIRCLE);
    let corner = |number| center + math::heading_of(step_deg * f32::from(number)) * radius_m;
    (0..CORNERS_OF_A_CIRCLE).map(corner).collect()
}

/// The points without repeats. GIS programs close an outline by giving its first corner again.
fn distinct_points(
    positions: &[Position],
    is_outline: bool,
    terrain: &Terrain,
    key: &Key,
) -> Result<Vec<Vec2>, Mistake> {
    let located = positions.iter().enumerate().map(|(index, one)| locate(terrain, one, &key.then(index)));
    let mut points = located.collect::<Result<Vec<_>, _>>()?;
    points.dedup_by(|next, kept| next.distance(*kept) < SAME_POINT_M);
    if let [first, .., last] = points[..]
        && is_outline
        && first.distance(last) < SAME_POINT_M
    {
        points.pop();
    }
    Ok(points)
}

/// What keeps `points` from being a measure of this kind.
fn flaw(kind: MeasureKind, points: &[Vec2]) -> Option<&'static str> {
    match kind {
        MeasureKind::Point => (points.len() > 1).then_some("is a point, but has several"),
        kind if kind.is_area() => {
            let (first, away) = (points[0], |at: &&Vec2| at.distance(points[0]) as u32);
            let farthest = points.iter().max_by_key(away).copied().unwrap_or(first);
            let across = (farthest - first).normalize_or_zero().perp();
            let is_flat = points.iter().all(|&at| (at - first).dot(across).abs() < NARROWEST_AREA_M);
            is_flat.then_some("encloses no ground")
        }
        _ => (math::line_length(points) < SHORTEST_LINE_M).then_some("has no length"),
    }
}

fn crosses_itself(corners: &[Vec2]) -> bool {
    let count = corners.len();
    let edge = |index: usize| (corners[index], corners[(index + 1) % count]);
    (0..count).any(|first| {
        let (a, b) = edge(first);
        // Neighbors meet at their corner, and the last edge is a neighbor of the first.
        let others = first + 2..count - usize::from(first == 0);
        others.map(edge).any(|(c, d)| math::crossing_share(a, b, c, d).is_some())
    })
}
