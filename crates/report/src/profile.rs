//! A terrain profile as a picture.

use defilade_analysis::ProfilePoint;
use defilade_base::{Vec2, math, vec2};
use defilade_terrain::{Surface, Terrain};
use resvg::tiny_skia::{Color, Pixmap};

use crate::fonts::Face;
use crate::plate::{AMBER, BLUE, Pen, Plate};
use crate::sheet::{self, key};
use crate::space::Rect;
use crate::svg::{Lettering, Rgb, Svg, Xy, put};
use crate::words;

const SIZE_PT: Vec2 = vec2(1200.0, 560.0);
const PLOT: Rect = Rect { low: vec2(84.0, 96.0), high: vec2(1160.0, 440.0) };
const PX_PER_PT: f32 = 1.4;
const GROUND: Rgb = Rgb(0xdccfb4);
const FOLIAGE: Rgb = Rgb(0x9cc58a);
const DEAD: Rgb = Rgb(0x455a64);
const AXIS: Lettering = Lettering::new(Face::Regular, 12.0, Rgb::GRAY);

/// The height of something over the ground at a point.
type Above = fn(&ProfilePoint) -> f32;

/// The ground from the side, with trees, buildings, water and what is seen from the start, as the bytes of a
/// PNG file. `eye_m` is the height of the eye there.
pub fn profile_png(terrain: &Terrain, points: &[ProfilePoint], eye_m: f32) -> Vec<u8> {
    let mut svg = Svg::default();
    if let [first, .., last] = points {
        let top_m = |point: &ProfilePoint| point.ground_m + point.canopy_m.max(point.building_m);
        let high_m = points.iter().map(top_m).fold(first.ground_m + eye_m, f32::max) + 5.0;
        let low_m = points.iter().map(|point| point.ground_m).fold(f32::MAX, f32::min) - 5.0;
        let scale = PLOT.size() / vec2(last.distance_m, high_m - low_m);
        let place = |distance_m: f32, height_m: f32| {
            vec2(PLOT.low.x + distance_m * scale.x, PLOT.high.y - (height_m - low_m) * scale.y)
        };
        axes(&mut svg, last.distance_m, [low_m, high_m], &place);
        ground(&mut svg, points, &place);
        let (foot, eye) = (place(0.0, first.ground_m), place(0.0, first.ground_m + eye_m));
        svg.line(foot, eye, BLUE, 2.0);
        put!(svg, r#"<circle transform="translate({})" r="4" fill="{BLUE}"/>"#, Xy(eye));

        let [from, to] =
            [first, last].map(|end| words::whereabouts(terrain, end.at).trim_start_matches("at ").to_owned());
        let title = Lettering::new(Face::Bold, 22.0, Rgb::INK);
        svg.text(
            vec2(PLOT.low.x, 36.0),
            &title.shortened(&format!("Profile from {from} to {to}"), PLOT.size().x),
            title,
        );
        let note = format!(
            "{}. Heights are drawn {:.1} times their size.",
            words::length(last.distance_m),
            scale.y / scale.x
        );
        svg.text(vec2(PLOT.low.x, 66.0), &note, Lettering::new(Face::Regular, 14.0, Rgb::GRAY));
    }
    svg.place(vec2(PLOT.low.x, PLOT.high.y + 44.0), &key::table(&legend().key, PLOT.size().x).0);
    let credits = AXIS.shortened(&terrain.features().attribution.join(" · "), PLOT.size().x);
    svg.text(vec2(PLOT.low.x, SIZE_PT.y - 24.0), &credits, AXIS);

    let size_px = SIZE_PT * PX_PER_PT;
    let mut pixmap = Pixmap::new(size_px.x as u32, size_px.y as u32).expect("a fixed size");
    pixmap.fill(Color::WHITE);
    svg.paint(&mut pixmap, PX_PER_PT);
    sheet::encode(&pixmap).expect("pixels in memory can be encoded")
}

fn legend() -> Plate<'static> {
    let mut plate = Plate::default();
    plate.explain_line("Seen from the start", Pen::new(AMBER, 3.5));
    plate.explain_line("Dead ground", Pen::new(DEAD, 1.6));
    plate.explain_tint("Trees", (FOLIAGE, 1.0));
    plate.explain_tint("Buildings", (Rgb::GRAY, 1.0));
    plate.explain_line("Water", Pen::new(BLUE, 5.0));
    plate
}

fn axes(svg: &mut Svg, length_m: f32, [low_m, high_m]: [f32; 2], place: &impl Fn(f32, f32) -> Vec2) {
    let ticks = |low: f32, high: f32| {
        let decade = math::pow(10.0, math::log10((high - low) / 10.0).floor());
        let step = [1.0, 2.0, 5.0, 10.0]
            .map(|factor| factor * decade)
            .into_iter()
            .find(|step| (high - low) / step <= 10.0);
        let step = step.unwrap_or(10.0 * decade).max(1.0);
        ((low / step).ceil() as i32..=(high / step).floor() as i32).map(move |count| count as f32 * step)
    };
    for height_m in ticks(low_m, high_m) {
        svg.line(place(0.0, height_m), place(length_m, height_m), Rgb(0xe3e5e8), 1.0);
        svg.text(place(0.0, height_m) - vec2(10.0, 0.0), &format!("{height_m} m"), AXIS.flush_right());
    }
    for distance_m in ticks(0.0, length_m) {
        let foot = place(distance_m, low_m);
        svg.line(foot, foot + vec2(0.0, 6.0), Rgb::GRAY, 1.0);
        let label =
            if length_m < 2000.0 { format!("{distance_m} m") } else { format!("{} km", distance_m / 1000.0) };
        svg.text(foot + vec2(0.0, 18.0), &label, AXIS.centered());
    }
}

fn ground(svg: &mut Svg, points: &[ProfilePoint], place: &impl Fn(f32, f32) -> Vec2) {
    let path = |points: &[ProfilePoint], above_m: Above| -> String {
        let corners = points
            .iter()
            .map(|point| Xy(place(point.distance_m, point.ground_m + above_m(point))).to_string());
        corners.collect::<Vec<_>>().join("L")
    };
    let layers: [(Above, Rgb); 3] =
        [(|point| point.canopy_m, FOLIAGE), (|point| point.building_m, Rgb::GRAY), (|_| 0.0, GROUND)];
    for (above_m, color) in layers {
        put!(svg, r#"<path d="M{}V{}H{}z" fill="{color}"/>"#, path(points, above_m), PLOT.high.y, PLOT.low.x);
    }
    put!(svg, r#"<path d="M{}" fill="none" stroke="{DEAD}" stroke-width="1.6"/>"#, path(points, |_| 0.0));
    let is_wet =
        |point: &ProfilePoint| matches!(point.surface, Surface::Water | Surface::Stream | Surface::Ford);
    let seen = points.split(|point| point.is_dead_ground).map(|run| (run, AMBER, 3.5));
    for (run, color, width_pt) in seen.chain(points.split(|point| !is_wet(point)).map(|run| (run, BLUE, 5.0)))
    {
        if !run.is_empty() {
            put!(svg, r#"<path d="M{}h.1" fill="none" stroke="{color}" "#, path(run, |_| 0.0));
            put!(svg, r#"stroke-width="{width_pt}" stroke-linecap="round" stroke-linejoin="round"/>"#);
        }
    }
}
