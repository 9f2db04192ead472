//! Strength over time.

use defilade_base::{Tick, Vec2, vec2};
use defilade_record::statistics::{self, Strength};

use super::stages::Stage;
use super::story::Story;
use crate::fonts::Face;
use crate::sheet::scale::round_step;
use crate::svg::{Document, Lettering, Rgb, Svg, Xy, put};
use crate::words;

const SIZE_PT: Vec2 = vec2(320.0, 240.0);
/// The plot's bottom left corner, and the way from there to its top right.
const ORIGIN_PT: Vec2 = vec2(38.0, 202.0);
const EXTENT_PT: Vec2 = vec2(270.0, -176.0);
const RULE: Rgb = Rgb(0xe1e3e6);
const FIGURE: Lettering = Lettering::new(Face::Regular, 11.0, Rgb::GRAY);

pub(super) struct Chart {
    pub title: &'static str,
    pub plot: Document,
}

/// One figure of a strength, given the most value that its side ever had.
type Measure = fn(Strength, f64) -> f32;

/// A chart for each measure that any side has something of.
pub(super) fn strength(story: &Story<'_>, stages: &[Stage]) -> Vec<Chart> {
    let measures: [(&str, Measure); 3] = [
        ("Combat value, percent", |strength, most| (100.0 * strength.value / most.max(1e-9)) as f32),
        ("Vehicles", |strength, _| strength.vehicles as f32),
        ("Soldiers", |strength, _| strength.soldiers as f32),
    ];
    let histories: Vec<_> =
        story.sides().map(|side| statistics::strength_over_time(story.recording, side)).collect();
    let chart = |(title, measure): (&'static str, Measure)| {
        let line = |history: &Vec<(Tick, Strength)>| {
            let most = history.iter().map(|step| step.1.value).fold(0.0, f64::max);
            history.iter().map(|&(time, strength)| vec2(time.0 as f32, measure(strength, most))).collect()
        };
        let lines: Vec<Vec<Vec2>> = histories.iter().map(line).collect();
        let top = lines.iter().flatten().map(|step| step.y).fold(0.0, f32::max);
        (top > 0.0).then(|| Chart { title, plot: plot(story, stages, &lines, top) })
    };
    measures.into_iter().filter_map(chart).collect()
}

/// `lines` holds each side's steps, as seconds and amounts up to `top`.
fn plot(story: &Story<'_>, stages: &[Stage], lines: &[Vec<Vec2>], top: f32) -> Document {
    let end_s = story.recording.end().0 as f32;
    let step = vec2(60.0 * round_step(end_s / 60.0 / 7.0), round_step(top / 5.5));
    let range = vec2(end_s.max(60.0), (top / step.y - 1e-3).ceil() * step.y);
    let point = |value: Vec2| ORIGIN_PT + EXTENT_PT * value / range;
    let mut svg = Svg::default();
    for amount in (0..=(range.y / step.y).round() as u32).map(|index| index as f32 * step.y) {
        let left = point(vec2(0.0, amount));
        svg.line(left, point(vec2(range.x, amount)), if amount == 0.0 { Rgb::GRAY } else { RULE }, 1.0);
        svg.text(left - vec2(5.0, 0.0), &words::number(amount as u32), FIGURE.flush_right());
    }
    for seconds in (0..=(range.x / step.x) as u32).map(|index| index as f32 * step.x) {
        let foot = point(vec2(seconds, 0.0));
        svg.line(foot, foot + vec2(0.0, 4.0), Rgb::GRAY, 1.0);
        svg.text(foot + vec2(0.0, 13.0), &(seconds / 60.0).to_string(), FIGURE.centered());
    }
    svg.text(point(vec2(range.x / 2.0, 0.0)) + vec2(0.0, 29.0), "minutes", FIGURE.centered());
    let mut last_x = f32::MIN;
    for (index, stage) in stages.iter().enumerate() {
        let [foot, head] = [0.0, range.y].map(|amount| point(vec2(stage.time.0 as f32, amount)));
        last_x = head.x.max(last_x + 9.0);
        svg.line(foot, head - vec2(0.0, 6.0), RULE, 1.0);
        svg.text(vec2(last_x, head.y - 14.0), &(index + 1).to_string(), FIGURE.centered());
    }
    for (line, side) in lines.iter().zip(story.sides()) {
        let mut corners: Vec<Vec2> = line.iter().map(|&value| point(value)).collect();
        let last = corners[corners.len() - 1];
        corners.dedup_by(|next, before| next.distance(*before) < 0.7);
        let steps: String =
            corners.iter().chain([&last]).map(|at| format!("H{:.1}V{:.1}", at.x, at.y)).collect();
        let path = format!("M{}{steps}H{:.1}", Xy(corners[0]), point(vec2(end_s, 0.0)).x);
        put!(
            svg,
            r#"<path d="{path}" fill="none" stroke="{}" stroke-width="2" stroke-linejoin="round"/>"#,
            story.looks[side.index()].line
        );
    }
    svg.document(SIZE_PT)
}
