//! The map's lettering. The most prominent names are placed first, and one without room is left out.

use defilade_base::{Vec2, vec2};
use defilade_terrain::{Place, PlaceKind, Surface, Terrain, Waterway, WaterwayKind};

use super::relief::{INDEX_EVERY, Relief};
use super::style;
use crate::fonts::{self, Face};
use crate::space::{Rect, Space};
use crate::svg::{Lettering, Rgb, Svg, Xy, put};
use crate::view::View;

/// How far apart the same name or height is repeated.
const REPEAT_PT: f32 = 380.0;

/// None if such places go unnamed at this scale.
fn lettering_of(kind: PlaceKind, m_per_pt: f32) -> Option<Lettering> {
    let (face, size_pt, color, smallest_scale) = match kind {
        PlaceKind::City => (Face::Bold, 20.0, Rgb::INK, f32::MAX),
        PlaceKind::Town => (Face::Bold, 16.0, Rgb::INK, f32::MAX),
        PlaceKind::Village if m_per_pt < 10.5 => (Face::Bold, 13.0, Rgb::INK, f32::MAX),
        PlaceKind::Village => (Face::Regular, 12.0, Rgb::INK, 120.0),
        PlaceKind::Hamlet => (Face::Regular, 11.5, Rgb::INK, 10.5),
        PlaceKind::Peak => (Face::Italic, 11.5, Rgb(0x5e4226), 22.0),
        PlaceKind::Lake => (Face::Italic, 11.5, style::WATER_NAME, 22.0),
        PlaceKind::Wood => (Face::Italic, 12.0, Rgb(0x3f6638), 10.5),
        _ => (Face::Italic, 11.0, Rgb::GRAY, 5.0),
    };
    (m_per_pt < smallest_scale).then_some(Lettering::new(face, size_pt, color).on_map())
}

pub(super) fn places(svg: &mut Svg, space: &mut Space, view: View, terrain: &Terrain) {
    let mut places: Vec<&Place> =
        terrain.features().places.iter().filter(|place| view.shows(place.at)).collect();
    places.sort_by_key(|place| place.kind);
    let gap = (view.m_per_pt * 0.9).clamp(3.0, 26.0);
    for place in places.into_iter().filter(|place| fonts::can_letter(&place.name)) {
        let Some(lettering) = lettering_of(place.kind, view.m_per_pt) else { continue };
        let mut name = lettering.shortened(&place.name, 260.0);
        if place.kind == PlaceKind::Peak {
            name = format!("{name} {:.0}", terrain.height_at(place.at));
        }
        let (point, size) = (view.point(place.at), lettering.size_of(&name));
        let is_settlement = place.kind <= PlaceKind::Hamlet;
        let clearances: &[f32] = if is_settlement { &[9.0, 20.0, 34.0] } else { &[6.0] };
        let on_it = Some(point).filter(|_| !is_settlement && place.kind != PlaceKind::Peak);
        let beside = clearances.iter().flat_map(|&clearance| {
            let sides = [vec2(0.0, -1.0), Vec2::X, Vec2::Y, -Vec2::X, vec2(0.8, -0.8), vec2(-0.8, 0.8)];
            sides.map(|side| point + side * (size / 2.0 + clearance))
        });
        let gap = if place.kind <= PlaceKind::Town { 2.0 } else { gap };
        let Some(center) = space.take_first(on_it.into_iter().chain(beside), size, gap) else { continue };
        svg.text(center, &name, lettering);
        if place.kind == PlaceKind::Peak {
            put!(svg, r#"<path d="M{}m0-4 4 7h-8z" fill="{}"/>"#, Xy(point), style::CONTOUR_NAME);
            space.take(Rect::around(point, Vec2::splat(8.0)));
        }
    }
}

pub(super) fn waterways(svg: &mut Svg, space: &mut Space, view: View, terrain: &Terrain) {
    let mut written: Vec<(&str, Vec2)> = Vec::new();
    for (kind, size_pt, smallest_scale) in
        [(WaterwayKind::River, 13.5, 150.0), (WaterwayKind::Stream, 11.0, 9.0)]
    {
        let lettering = Lettering::new(Face::Italic, size_pt, style::WATER_NAME).on_map();
        let is_shown = |way: &&Waterway| {
            way.kind == kind && view.m_per_pt < smallest_scale && view.may_show(&way.points, 0.0)
        };
        for way in terrain.features().waterways.iter().filter(is_shown) {
            let Some(name) = way.name.as_deref().filter(|name| fonts::can_letter(name)) else { continue };
            let size = lettering.size_of(name);
            for (center, along) in banks(view, way, size) {
                let is_new =
                    written.iter().all(|&(other, at)| other != name || at.distance(center) > REPEAT_PT);
                if is_new && space.take_slanted(center, along, size, 4.0) {
                    svg.slanted_text(center, along, name, lettering);
                    written.push((name, center));
                }
            }
        }
    }
}

/// Where a name of `size` could lie beside a watercourse and in which direction, straightest first.
fn banks(view: View, way: &Waterway, size: Vec2) -> Vec<(Vec2, Vec2)> {
    const STEP_PT: f32 = 8.0;
    let mut line = vec![view.point(way.points[0])];
    for target in way.points.iter().map(|&at| view.point(at)) {
        while let Some(&last) = line.last().filter(|last| last.distance(target) >= STEP_PT) {
            line.push(last.move_towards(target, STEP_PT));
        }
    }
    let picture = Rect::from_origin(view.size_pt());
    let mut banks = Vec::new();
    for stretch in
        line.windows((size.x / STEP_PT) as usize + 2).filter(|stretch| picture.contains(stretch[0]))
    {
        let (first, last) = (stretch[0], stretch[stretch.len() - 1]);
        let along = left_to_right(last - first);
        for side in [-along.perp(), along.perp()] {
            let bulge = stretch.iter().map(|&at| (at - first).dot(side)).fold(0.0, f32::max);
            let offset = bulge + size.y * 0.6 + (way.width_m / view.m_per_pt / 2.0).max(2.0);
            let crookedness = bulge + size.x - first.distance(last);
            if crookedness < size.x * 0.35 {
                banks.push((crookedness, first.midpoint(last) + side * offset, along));
            }
        }
    }
    banks.sort_by(|a, b| a.0.total_cmp(&b.0));
    banks.into_iter().map(|(_, center, along)| (center, along)).collect()
}

fn left_to_right(direction: Vec2) -> Vec2 {
    direction.normalize_or(Vec2::X) * direction.x.signum()
}

/// Heights on the index contours, where these run straight over ground with nothing else on it.
pub(super) fn contours(svg: &mut Svg, space: &mut Space, view: View, terrain: &Terrain, relief: &Relief) {
    const SEED_STEP_PT: usize = 37;
    let lettering = Lettering::new(Face::Italic, 10.0, style::CONTOUR_NAME).on_map();
    let steps =
        |length_pt: f32| (SEED_STEP_PT..length_pt as usize).step_by(SEED_STEP_PT).map(|step| step as f32);
    let seeds = steps(view.size_pt().y).flat_map(|y| steps(view.size_pt().x).map(move |x| vec2(x, y)));
    let mut written: Vec<(f32, Vec2)> = Vec::new();
    for (height_m, center) in seeds.filter_map(|seed| nearest_index_contour(relief, seed)) {
        let rise = relief.rise(center);
        let along = left_to_right(rise.perp());
        let is_clear = [-13.0, -6.0, 0.0, 6.0, 13.0].into_iter().all(|offset| {
            let point = center + along * offset;
            let is_bare = terrain.surface_at(view.place(point)) < Surface::BuiltUp;
            is_bare && (relief.height_m(point) - height_m).abs() < 1.5 * rise.length()
        });
        let is_new = written.iter().all(|&(other_m, at)| {
            at.distance(center) > if other_m == height_m { REPEAT_PT * 0.8 } else { 130.0 }
        });
        if !(is_clear && is_new) {
            continue;
        }
        let text = (height_m as i32).to_string();
        if space.take_slanted(center, along, lettering.size_of(&text), 6.0) {
            svg.slanted_text(center, along, &text, lettering);
            written.push((height_m, center));
        }
    }
}

/// The height of an index contour near `seed` and a point on it, by Newton's method.
fn nearest_index_contour(relief: &Relief, seed: Vec2) -> Option<(f32, Vec2)> {
    let index_m = relief.interval_m * INDEX_EVERY;
    let height_m = (relief.height_m(seed) / index_m).round() * index_m;
    let mut point = seed;
    for _ in 0..4 {
        let rise = relief.rise(point);
        let step = rise * ((height_m - relief.height_m(point)) / rise.length_squared());
        point += Some(step).filter(|step| step.length() < 30.0)?;
    }
    Some((height_m, point))
}
