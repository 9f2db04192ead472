//! The page's maps. Stages share their painted ground where they can, for it is most of the page's weight.

use base64::Engine;
use defilade_base::{Tick, Vec2, vec2};
use jpeg_encoder::{ColorType, Encoder};
use rayon::prelude::*;

use super::stages::Stage;
use super::story::Story;
use crate::battle::Battle;
use crate::battle::history::Moment;
use crate::fonts::Face;
use crate::sheet::{self, key, scale};
use crate::space::Rect;
use crate::svg::{Document, Lettering, Rgb, Svg, put};
use crate::topo::Topo;
use crate::view::View;

const WIDTH_PT: f32 = 1040.0;
/// Room for the grid's numbers.
const MARGIN_PT: Vec2 = vec2(40.0, 22.0);
const MOST_HEIGHT_PT: f32 = 840.0;
const PX_PER_PT: f32 = 1.4;
const JPEG_QUALITY: u8 = 80;
/// A close-up takes in the fire whose targets are this near to its focus.
const FIGHT_REACH_M: f32 = 1200.0;

pub(super) struct Figures {
    /// The painted ground, which the maps refer to.
    pub grounds: Document,
    pub stages: Vec<Figure>,
    pub key: Document,
}

pub(super) struct Figure {
    pub title: &'static str,
    pub time: Tick,
    pub caption: String,
    pub map: Document,
}

pub(super) fn draw(battle: &Battle<'_>, story: &Story<'_>, stages: &[Stage]) -> Figures {
    let moments = &battle.history.moments;
    let mut windows = vec![battle.window(battle.history.places().chain(battle.objective_corners()))];
    let choices: Vec<usize> = stages
        .iter()
        .zip(moments)
        .map(|(stage, moment)| choose_window(&mut windows, battle, stage, moment))
        .collect();
    let room_pt = vec2(WIDTH_PT - 2.0 * MARGIN_PT.x, MOST_HEIGHT_PT);
    let topos: Vec<Topo<'_>> =
        windows.par_iter().map(|&window| Topo::new(battle.terrain, View::fitting(window, room_pt))).collect();
    let images: Vec<Svg> = topos.par_iter().enumerate().map(|(index, topo)| image(topo, index)).collect();
    let mut grounds = Svg::default();
    images.iter().for_each(|image| put!(grounds, "<defs>{image}</defs>"));

    let figure = |((stage, moment), &choice): ((&Stage, &Moment), &usize)| Figure {
        title: stage.title,
        time: stage.time,
        caption: stage.caption(story, moment),
        map: map(battle, moment, &topos[choice], choice),
    };
    let has_close_up = topos.iter().any(|topo| crate::battle::is_close_up(topo.view));
    let (table, height_pt) = key::table(&battle.key(has_close_up), room_pt.x);
    let mut key = Svg::default();
    key.place(vec2(MARGIN_PT.x, 4.0), &table);
    Figures {
        grounds: grounds.document(Vec2::ONE),
        stages: stages.par_iter().zip(moments).zip(&choices).map(figure).collect(),
        key: key.document(vec2(WIDTH_PT, height_pt + 8.0)),
    }
}

/// The place in `windows` of one that suits the stage; a new one is added if none does.
fn choose_window(windows: &mut Vec<Rect>, battle: &Battle<'_>, stage: &Stage, moment: &Moment) -> usize {
    let Some(focus) = stage.focus else { return 0 };
    let shots = moment.shots.iter().filter(|shot| shot.to.distance(focus) < FIGHT_REACH_M);
    let places: Vec<Vec2> =
        shots.flat_map(|shot| [shot.from, shot.to]).chain([focus - 500.0, focus + 500.0]).collect();
    let wanted = battle.window(places.iter().copied());
    let on_map = |at: Vec2| battle.terrain.grid().clamp(at, 1.0);
    let suits = |window: &Rect| {
        window.size().x < 1.4 * wanted.size().x && places.iter().all(|&at| window.contains(on_map(at)))
    };
    windows.iter().position(suits).unwrap_or_else(|| {
        windows.push(wanted);
        windows.len() - 1
    })
}

fn image(topo: &Topo<'_>, index: usize) -> Svg {
    let (pixmap, mut jpeg) = (topo.paint(PX_PER_PT), Vec::new());
    Encoder::new(&mut jpeg, JPEG_QUALITY)
        .encode(pixmap.data(), pixmap.width() as u16, pixmap.height() as u16, ColorType::Rgba)
        .expect("pixels in memory can be encoded");
    let (data, Vec2 { x, y }) = (base64::engine::general_purpose::STANDARD.encode(jpeg), topo.view.size_pt());
    let mut svg = Svg::default();
    put!(svg, r#"<image id="ground-{index}" width="{x:.1}" height="{y:.1}" preserveAspectRatio="none" "#);
    put!(svg, r#"href="data:image/jpeg;base64,{data}"/>"#);
    svg
}

fn map(battle: &Battle<'_>, moment: &Moment, topo: &Topo<'_>, ground: usize) -> Document {
    let size = topo.view.size_pt();
    let mut framed = Svg::default();
    put!(framed, r##"<svg width="{:.1}" height="{:.1}"><use href="#ground-{ground}"/>"##, size.x, size.y);
    put!(framed, "{}</svg>{}", battle.overlay(moment, topo), sheet::neatline(topo));
    let mut svg = Svg::default();
    svg.place(vec2((WIDTH_PT - size.x) / 2.0, MARGIN_PT.y), &framed);
    let foot = size.y + 2.0 * MARGIN_PT.y + 18.0;
    svg.place(vec2(MARGIN_PT.x, foot), &scale::bar(topo.view, 260.0));
    let note = format!(
        "Grid north is up. {} Contours every {} m.",
        sheet::grid_note(topo),
        topo.contour_interval_m()
    );
    svg.text(
        vec2(WIDTH_PT - MARGIN_PT.x, foot),
        &note,
        Lettering::new(Face::Regular, 11.5, Rgb::GRAY).flush_right(),
    );
    svg.document(vec2(WIDTH_PT, foot + 12.0))
}
