//! The page's maps. Stages share their painted ground where they can, for it is most of the page's weight.

use defilade_base::{Tick, Vec2};
use rayon::prelude::*;

use super::stages::Stage;
use super::story::Story;
use crate::battle::Battle;
use crate::battle::history::Moment;
use crate::sheet::inset::{self, PX_PER_PT, ROOM_PT};
use crate::space::Rect;
use crate::svg::{Document, Svg, put};
use crate::topo::Topo;
use crate::view::View;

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
    let corners = battle.history.extent.into_iter().flat_map(|extent| [extent.low, extent.high]);
    let mut windows = vec![battle.window(corners.chain(battle.objective_corners()))];
    let choices: Vec<usize> = stages
        .iter()
        .zip(moments)
        .map(|(stage, moment)| choose_window(&mut windows, battle, stage, moment))
        .collect();
    let topos: Vec<Topo<'_>> =
        windows.par_iter().map(|&window| Topo::new(battle.terrain, View::fitting(window, ROOM_PT))).collect();
    let images: Vec<Svg> = topos.par_iter().enumerate().map(|(index, topo)| image(topo, index)).collect();
    let mut grounds = Svg::default();
    images.iter().for_each(|image| put!(grounds, "<defs>{image}</defs>"));

    let figure = |((stage, moment), &choice): ((&Stage, &Moment<'_>), &usize)| {
        let (overlay, shown) = battle.overlay(moment, &topos[choice]);
        let (caption, map) = (stage.caption(story, moment), map(&overlay, &topos[choice], choice));
        (Figure { title: stage.title, time: stage.time, caption, map }, shown)
    };
    let (stages, shown): (_, Vec<_>) = stages.par_iter().zip(moments).zip(&choices).map(figure).unzip();
    let has_close_up = topos.iter().any(|topo| crate::battle::is_close_up(topo.view));
    Figures {
        grounds: grounds.document(Vec2::ONE),
        stages,
        key: inset::key(&battle.key(has_close_up, &shown.into_iter().flatten().collect())),
    }
}

/// The place in `windows` of one that suits the stage; a new one is added if none does.
fn choose_window(windows: &mut Vec<Rect>, battle: &Battle<'_>, stage: &Stage, moment: &Moment<'_>) -> usize {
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
    inset::image(&topo.paint(PX_PER_PT), topo.view, &format!("ground-{index}"))
}

fn map(overlay: &Svg, topo: &Topo<'_>, ground: usize) -> Document {
    let mut content = Svg::default();
    put!(content, r##"<use href="#ground-{ground}"/>{overlay}"##);
    inset::map(topo, &content)
}
