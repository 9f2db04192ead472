//! The MGRS grid.

use defilade_base::{Frame, UtmZone, Vec2, vec2};

use super::marks::{Marks, Pen};
use super::style;
use crate::fonts::Face;
use crate::space::{Rect, Space};
use crate::svg::{Lettering, Svg};
use crate::view::View;

const SQUARE_M: i64 = 100_000;
const NUMBER: Lettering = Lettering::new(Face::Bold, 13.0, style::GRID);
const SMALL_NUMBER: Lettering = Lettering::new(Face::Regular, 9.0, style::GRID);

/// The distance between grid lines.
pub(crate) fn spacing_m(view: View) -> i64 {
    // The kilometer grid is the one that readers know, so it is kept over the widest range of scales.
    let is_open = |&(spacing_m, least_pt): &(i64, f32)| spacing_m as f32 / view.m_per_pt >= least_pt;
    let choices = [(100, 75.0), (500, 190.0), (1000, 45.0), (5000, 62.0), (10_000, 62.0), (50_000, 62.0)];
    choices.into_iter().find(is_open).map_or(SQUARE_M, |choice| choice.0)
}

/// The eastings (axis 0) or northings (axis 1) at multiples of `spacing_m` from the last one before the
/// view, each with its coordinate on the map.
fn multiples(
    view: View,
    frame: &Frame,
    axis: usize,
    spacing_m: i64,
) -> impl Iterator<Item = (i64, f32)> + use<> {
    let origin = frame.utm(Vec2::ZERO)[axis];
    let step = |at: Vec2| (frame.utm(at)[axis] / spacing_m as f64).floor() as i64;
    let steps = step(view.window_m.low)..=step(view.window_m.high);
    steps.map(move |step| (step * spacing_m, ((step * spacing_m) as f64 - origin) as f32))
}

fn crossings(view: View, frame: &Frame, axis: usize) -> impl Iterator<Item = (i64, f32)> {
    multiples(view, frame, axis, spacing_m(view)).filter(move |&(_, at)| at >= view.window_m.low[axis])
}

pub(super) fn lines(marks: &mut Marks, frame: &Frame) {
    let view = marks.view;
    for axis in 0..2 {
        for (utm_m, at) in crossings(view, frame, axis) {
            let mut ends = [view.window_m.low, view.window_m.high];
            ends.iter_mut().for_each(|end| end[axis] = at);
            let width_pt = match utm_m {
                _ if utm_m % SQUARE_M == 0 => 2.0,
                _ if utm_m % (10 * spacing_m(view)) == 0 => 1.2,
                _ => 0.7,
            };
            marks.line(&ends, Pen { opacity: 0.42, ..Pen::new(style::GRID, width_pt).square_ended() });
        }
    }
}

/// The numbers of the grid lines, just outside all four edges: kilometers large, and meters small.
pub(crate) fn edge_numbers(svg: &mut Svg, view: View, frame: &Frame) {
    let size = view.size_pt();
    for axis in 0..2 {
        for (utm_m, at) in crossings(view, frame, axis) {
            let point = view.point(Vec2::splat(at));
            let places = match axis {
                0 => [vec2(point.x, -11.0), vec2(point.x, size.y + 11.0)],
                _ => [vec2(-19.0, point.y), vec2(size.x + 19.0, point.y)],
            };
            let kilometers = format!("{:02}", utm_m.rem_euclid(SQUARE_M) / 1000);
            for place in places {
                if spacing_m(view) >= 1000 {
                    svg.text(place, &kilometers, NUMBER.centered());
                } else {
                    svg.text(place, &kilometers, NUMBER.flush_right());
                    svg.text(
                        place + vec2(0.5, -1.5),
                        &format!("{:03}", utm_m.rem_euclid(1000)),
                        SMALL_NUMBER,
                    );
                }
            }
        }
    }
}

/// Each 100 km square in view: its letters, and the part of the picture that it covers.
fn squares(view: View, frame: &Frame) -> Vec<(String, Rect)> {
    let mut squares = Vec::new();
    for (northing_m, south) in multiples(view, frame, 1, SQUARE_M) {
        for (easting_m, west) in multiples(view, frame, 0, SQUARE_M) {
            let corner = vec2(west, south);
            let (low, high) =
                (corner.max(view.window_m.low), (corner + SQUARE_M as f32).min(view.window_m.high));
            let part = Rect { low: view.point(vec2(low.x, high.y)), high: view.point(vec2(high.x, low.y)) };
            if part.size().min_element() > 0.0 {
                squares.push((letters(frame.zone, easting_m, northing_m), part));
            }
        }
    }
    squares
}

/// Worked out here because a map keeps its zone's grid beyond the zone's edge. Columns take 8 letters for
/// each zone and repeat every third; rows take 20, and start five letters on in even zones.
fn letters(zone: UtmZone, easting_m: i64, northing_m: i64) -> String {
    const ALPHABET: &[u8] = b"ABCDEFGHJKLMNPQRSTUVWXYZ";
    let number = i64::from(zone.number);
    let col = ((number - 1) * 8 + easting_m.div_euclid(SQUARE_M) - 1).rem_euclid(24);
    let row = (northing_m.div_euclid(SQUARE_M) + if number % 2 == 0 { 5 } else { 0 }).rem_euclid(20);
    [col, row].into_iter().map(|index| char::from(ALPHABET[index as usize])).collect()
}

/// Letters each square in its top left corner.
pub(super) fn square_letters(svg: &mut Svg, space: &mut Space, view: View, frame: &Frame) {
    let lettering = Lettering::new(Face::Bold, 17.0, style::GRID).on_map();
    for (letters, part) in squares(view, frame) {
        let size = lettering.size_of(&letters);
        let center = Some(part.low + size / 2.0 + 7.0).filter(|&center| part.contains(center + size / 2.0));
        if let Some(center) = space.take_first(center, size, 0.0) {
            svg.text(center, &letters, lettering);
        }
    }
}

/// The grid zone and the squares in view, as `32U PA, QA`.
pub(crate) fn designation(view: View, frame: &Frame) -> String {
    const BANDS: &[u8] = b"CDEFGHJKLMNPQRSTUVWX";
    let band = ((frame.lat_lon(view.window_m.center()).lat + 80.0) / 8.0) as usize;
    let letters: Vec<String> = squares(view, frame).into_iter().map(|(letters, _)| letters).collect();
    format!("{:02}{} {}", frame.zone.number, char::from(BANDS[band.min(19)]), letters.join(", "))
}

#[cfg(test)]
mod tests {
    use defilade_base::{Draws, LatLon};

    use super::*;

    #[test]
    fn squares_are_named_as_in_grid_references() {
        let mut draws = Draws::new(1, "squares");
        for _ in 0..300 {
            let place =
                LatLon { lat: draws.between(-79.0, 55.0).into(), lon: draws.between(-179.0, 179.0).into() };
            let zone = UtmZone::of(place);
            let [west_m, south_m] = zone.project(place);
            let view = View::fitting(Rect::from_origin(Vec2::ONE), Vec2::ONE);
            assert_eq!(designation(view, &Frame { zone, west_m, south_m }), place.mgrs(0).unwrap());
        }
    }
}
