//! Control measures, each in the color of the side whose map it is on.

use defilade_base::{Vec2, math, vec2};
use defilade_model::{Echelon, Measure, MeasureKind};

use super::key::{Mark, Shown};
use super::{Battle, symbol};
use crate::fonts::Face;
use crate::space::{Rect, Space};
use crate::svg::{Lettering, Rgb, Svg, Xy, put};
use crate::view::View;

/// The distance between the lines of a hatching, along an axis.
const HATCH_PT: f32 = 11.0;
/// How far a point's flag rises above its place.
const FLAG_PT: f32 = 19.0;

pub(super) fn shapes(svg: &mut Svg, shown: &mut Shown, battle: &Battle<'_>, view: View) {
    let bounds = Rect::from_origin(view.size_pt());
    for (measure, points) in in_view(battle, view) {
        shape(svg, measure.kind, &points, battle.looks[measure.side.index()].line, bounds);
        shown.insert(Mark::Measure(meaning(measure.kind)));
    }
}

/// The measures of which any part is in the picture, each with its points there.
fn in_view<'a>(battle: &Battle<'a>, view: View) -> impl Iterator<Item = (&'a Measure, Vec<Vec2>)> {
    let bounds = Rect::from_origin(view.size_pt());
    battle.recording.header().scenario.conduct.measures.iter().filter_map(move |measure| {
        let points: Vec<Vec2> = measure.points.iter().map(|&at| view.point(at)).collect();
        let is_seen = points.iter().any(|&point| bounds.contains(point))
            || !stretches(measure.kind, &points, bounds).is_empty()
            || (is_hatched(measure.kind) && !hatching(&points, 1.0, bounds).is_empty());
        is_seen.then_some((measure, points))
    })
}

fn is_hatched(kind: MeasureKind) -> bool {
    matches!(kind, MeasureKind::NoFire | MeasureKind::OutOfBounds)
}

const KINDS: [(MeasureKind, &str); 7] = [
    (MeasureKind::PhaseLine, "Phase line"),
    (MeasureKind::Boundary, "Boundary"),
    (MeasureKind::Route, "Planned route"),
    (MeasureKind::Point, "Named point"),
    (MeasureKind::Area, "Named area"),
    (MeasureKind::NoFire, "No-fire area"),
    (MeasureKind::OutOfBounds, "Out of bounds"),
];

fn meaning(kind: MeasureKind) -> &'static str {
    KINDS.iter().find(|known| known.0 == kind).map_or("", |known| known.1)
}

/// The meaning and sign of each kind of measure that is `shown`.
pub(super) fn signs(shown: &Shown, color: Rgb) -> impl Iterator<Item = (&'static str, Svg)> {
    let kinds = KINDS.into_iter().filter(|kind| shown.contains(&Mark::Measure(kind.1)));
    kinds.map(move |(kind, meaning)| {
        let (mut svg, half) = (Svg::default(), vec2(15.0, 7.0));
        let points = match kind {
            MeasureKind::Point => vec![vec2(0.0, FLAG_PT / 2.0)],
            _ if kind.is_area() => vec![-half, vec2(half.x, -half.y), half, vec2(-half.x, half.y)],
            _ => vec![vec2(-half.x, 0.0), vec2(half.x, 0.0)],
        };
        shape(&mut svg, kind, &points, color, Rect::around(Vec2::ZERO, 2.0 * half));
        (meaning, svg)
    })
}

fn shape(svg: &mut Svg, kind: MeasureKind, points: &[Vec2], color: Rgb, bounds: Rect) {
    let corners: Vec<String> = points.iter().map(|&point| Xy(point).to_string()).collect();
    let outline = format!("M{}{}", corners.join(" "), if kind.is_area() { "z" } else { "" });
    if is_hatched(kind) {
        let mut lines = hatching(points, 1.0, bounds);
        if kind == MeasureKind::OutOfBounds {
            lines += &hatching(points, -1.0, bounds);
        }
        put!(svg, r#"<path d="{lines}" stroke="{color}" stroke-opacity=".5" stroke-width=".9"/>"#);
    }
    match kind {
        MeasureKind::Point => {
            let flag = format!("M{}l-5-8v-{}h10v{1}z", Xy(points[0]), FLAG_PT - 8.0);
            put!(svg, r#"<path d="{flag}" fill="white" stroke="{color}" stroke-width="1.6"/>"#);
        }
        MeasureKind::Boundary => stroke(svg, &outline, color, 3.0, "none"),
        MeasureKind::Route => {
            stroke(svg, &outline, color, 1.8, "11 3 2 3");
            stroke(svg, &arrowhead(points), color, 1.8, "none");
        }
        _ => stroke(svg, &outline, color, 1.6, "none"),
    }
}

/// It lies on white, to stand out from roads and streams.
fn stroke(svg: &mut Svg, path: &str, color: Rgb, width_pt: f32, dashes: &str) {
    put!(svg, r#"<g fill="none" stroke-linejoin="round">"#);
    put!(svg, r#"<path d="{path}" stroke="white" stroke-opacity=".7" stroke-width="{}"/>"#, width_pt + 2.0);
    put!(
        svg,
        r#"<path d="{path}" stroke="{color}" stroke-width="{width_pt}" stroke-dasharray="{dashes}"/></g>"#
    );
}

fn arrowhead(points: &[Vec2]) -> String {
    let tip = points[points.len() - 1];
    let back = points.iter().rev().find_map(|&point| (point - tip).try_normalize()).unwrap_or_default();
    let [left, right] = [5.0, -5.0].map(|aside| Xy(tip + back.rotate(vec2(9.0, aside))));
    format!("M{left} {} {right}", Xy(tip))
}

/// Path data for the diagonals inside an outline, as far as they can cross `bounds`. They rise to the right
/// if `slope` is 1, and fall if it is -1. An SVG pattern would need an id that is unique in the whole page.
fn hatching(outline: &[Vec2], slope: f32, bounds: Rect) -> String {
    let level = |point: Vec2| (point.x + slope * point.y) / HATCH_PT;
    let reach = bounds.size().element_sum() / 2.0 / HATCH_PT;
    let (middle, mut path) = (level(bounds.center()), String::new());
    for line in (middle - reach).ceil() as i32..=(middle + reach) as i32 {
        let crossing = |[from, to]: [Vec2; 2]| {
            let (before, after) = (level(from) - line as f32, level(to) - line as f32);
            ((before < 0.0) != (after < 0.0)).then(|| from.lerp(to, before / (before - after)))
        };
        let mut crossings: Vec<Vec2> = edges(outline, true).filter_map(crossing).collect();
        crossings.sort_by(|a, b| a.x.total_cmp(&b.x));
        for [from, to] in crossings.as_chunks().0.iter().filter_map(|&ends| bounds.clip(ends)) {
            path += &format!("M{} {}", Xy(from), Xy(to));
        }
    }
    path
}

fn edges(points: &[Vec2], is_closed: bool) -> impl Iterator<Item = [Vec2; 2]> {
    let closing = is_closed.then(|| [points[points.len() - 1], points[0]]);
    points.windows(2).map(|pair| [pair[0], pair[1]]).chain(closing)
}

/// The parts of a measure's line that lie in `bounds`.
fn stretches(kind: MeasureKind, points: &[Vec2], bounds: Rect) -> Vec<[Vec2; 2]> {
    edges(points, kind.is_area()).filter_map(|ends| bounds.clip(ends)).collect()
}

pub(super) fn names(svg: &mut Svg, space: &mut Space, battle: &Battle<'_>, view: View) {
    let bounds = Rect::from_origin(view.size_pt());
    for (measure, points) in in_view(battle, view) {
        let lettering = Lettering::new(Face::Bold, 11.5, battle.looks[measure.side.index()].line).on_map();
        let label = label(measure, lettering);
        let (size, seen) = (lettering.size_of(&label), stretches(measure.kind, &points, bounds));
        let mut letter = |centers: Vec<Vec2>| {
            if let Some(center) = space.take_first(centers, size, 1.0) {
                svg.text(center, &label, lettering);
            }
        };
        let along = |shares: &'static [f32]| {
            let mut longest = seen.clone();
            longest.sort_by(|a, b| b[0].distance(b[1]).total_cmp(&a[0].distance(a[1])));
            longest
                .into_iter()
                .flat_map(move |[from, to]| shares.iter().map(move |&share| from.lerp(to, share)))
        };
        match (measure.kind, seen.first().zip(seen.last())) {
            (MeasureKind::Point, _) => {
                letter(
                    beside(points[0] - Vec2::Y * FLAG_PT / 2.0, size + vec2(8.0, FLAG_PT - 4.0)).collect(),
                );
            }
            // A phase line is named at both ends.
            (MeasureKind::PhaseLine, Some((&[start, second], &[last_but_one, end]))) => {
                let ends = [(start, second), (end, last_but_one)];
                for (end, inward) in
                    ends.into_iter().take(if start.distance(end) > 3.0 * size.x { 2 } else { 1 })
                {
                    let anchors = [0.0, 14.0, 40.0, 80.0].map(|inset| end.move_towards(inward, inset));
                    letter(anchors.into_iter().flat_map(|anchor| beside(anchor, size)).collect());
                }
            }
            (kind, _) if kind.is_area() => {
                let middle = math::centroid(points.iter().copied()).unwrap_or_default();
                let extent = Rect::bounding(points.iter().copied()).map_or(Vec2::ZERO, Rect::size);
                let is_roomy = extent.x > size.x;
                let inside = [0.0, -0.15, 0.15, -0.33, 0.33].map(|share| middle + Vec2::Y * share * extent.y);
                let outside = along(&[0.5, 0.2, 0.8]).flat_map(|anchor| beside(anchor, size));
                letter(inside.into_iter().filter(|_| is_roomy).chain(outside).collect());
            }
            _ => letter(along(&[0.5, 0.3, 0.7, 0.1, 0.9]).flat_map(|anchor| beside(anchor, size)).collect()),
        }
        if let Some((echelon, at)) = boundary_echelon(battle, measure).zip(along(&[0.4]).next()) {
            symbol::echelon_mark(svg, at, echelon);
        }
    }
}

/// A boundary carries the mark of the largest unit that it binds.
fn boundary_echelon(battle: &Battle<'_>, measure: &Measure) -> Option<Echelon> {
    let units = &battle.recording.header().scenario.units;
    let largest = measure.units.iter().map(|unit| units[unit.index()].echelon).max();
    largest.filter(|_| measure.kind == MeasureKind::Boundary)
}

/// The middles of the boxes of `size` that lie next to `anchor`.
fn beside(anchor: Vec2, size: Vec2) -> impl Iterator<Item = Vec2> {
    let ways = [(1.0, -1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (0.0, -1.0), (0.0, 1.0)];
    ways.into_iter().map(move |way| anchor + Vec2::from(way) * (size / 2.0 + 3.5))
}

/// Its name in capitals, after the usual abbreviation unless it begins with one already.
fn label(measure: &Measure, lettering: Lettering) -> String {
    let name = lettering.shortened(&measure.name.to_uppercase(), 180.0);
    let prefixes: &[&str] = match measure.kind {
        MeasureKind::PhaseLine => &["PL", "PHASE", "LD", "LOA"],
        MeasureKind::Route => &["ROUTE", "RTE", "AXIS", "MSR"],
        MeasureKind::NoFire => &["NFA", "NO"],
        MeasureKind::OutOfBounds => &["OOB", "OUT"],
        _ => return name,
    };
    let first_word = name.split([' ', '-', '_']).next().unwrap_or_default();
    if prefixes.contains(&first_word) { name } else { format!("{} {name}", prefixes[0]) }
}
