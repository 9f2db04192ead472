//! Pictures of a battle at one moment.

mod action;
mod counters;
mod entities;
mod fieldcraft;
pub(crate) mod history;
mod key;
mod measures;
mod objectives;
mod obstacles;
mod rollup;
mod sequence;
mod shells;
pub(crate) mod sides;
pub(crate) mod symbol;

use defilade_base::{Tick, Vec2};
use defilade_record::Recording;
use defilade_terrain::Terrain;

use crate::sheet::{Content, Sheet};
use crate::space::{Rect, Space};
use crate::svg::{Svg, Xy, put};
use crate::topo::Topo;
use crate::{Framing, words};
pub(crate) use entities::is_close_up;
use history::{History, Moment};
use key::Shown;
pub use sequence::{Sequence, SequenceError, sequence_png};
use sides::Look;

/// The least ground that a picture of its own choosing shows, from west to east.
const LEAST_SPAN_M: f32 = 1500.0;

/// The battle at `time`, or at its end if that is sooner, as the bytes of a PNG file. Unless `framing` names
/// a place, the picture takes in all forces and objectives. `terrain` is the map that it was fought on.
pub fn battle_png(terrain: &Terrain, recording: &Recording, time: Tick, framing: Framing) -> Vec<u8> {
    let battle = Battle::new(terrain, recording, &[time.min(recording.end())]);
    let moment = &battle.history.moments[0];
    let places = moment.places(recording);
    let sheet = Sheet::new(terrain, framing, battle.window(places.chain(battle.objective_corners())));
    let (overlay, shown) = battle.overlay(moment, &sheet.topo);
    let mut subtitle = format!("Situation at {} of {}", moment.time, recording.end());
    if recording.header().scenario.environment.models.environment {
        subtitle += &format!(", in {}", words::conditions(&moment.conditions));
    }
    sheet.png(&Content {
        title: &recording.header().scenario.name,
        subtitle: &subtitle,
        overlay,
        key: battle.key(entities::is_close_up(sheet.topo.view), &shown),
    })
}

/// A recorded battle, played through and ready to be drawn.
pub(crate) struct Battle<'a> {
    pub terrain: &'a Terrain,
    pub recording: &'a Recording,
    /// By side.
    pub looks: Vec<Look>,
    pub history: History<'a>,
}

impl<'a> Battle<'a> {
    /// Keeps a moment for each of `times`, which are in order.
    pub fn new(terrain: &'a Terrain, recording: &'a Recording, times: &[Tick]) -> Self {
        let looks = sides::looks(&recording.header().scenario);
        Self { terrain, recording, looks, history: History::play(recording, times) }
    }

    /// The corners of a box around each objective.
    pub fn objective_corners(&self) -> impl Iterator<Item = Vec2> {
        self.recording
            .header()
            .scenario
            .objectives
            .iter()
            .flat_map(|objective| objectives::corners(objective.goal))
    }

    /// A window of a pleasing shape around `places`, with room for symbols.
    pub fn window(&self, places: impl IntoIterator<Item = Vec2>) -> Rect {
        let map_m = self.terrain.grid().size_m();
        let bounds = Rect::bounding(places).unwrap_or(Rect::from_origin(map_m));
        let needed = bounds.size() + bounds.size().max_element() * 0.2;
        let width_m = needed.x.max(needed.y * 1.15).max(LEAST_SPAN_M);
        Rect::around(bounds.center(), Vec2::new(width_m, needed.y.max(width_m * 0.56))).moved_into(map_m)
    }

    /// All that lies over the painted ground, the map's own names included, and which of the rarer signs are
    /// among it.
    pub fn overlay(&self, moment: &Moment<'_>, topo: &Topo<'_>) -> (Svg, Shown) {
        let (view, mut space) = (topo.view, Space::new(topo.view.size_pt()));
        let groups = rollup::groups(self.recording, moment, view);
        let [mut under, mut over] = [Svg::default(), Svg::default()];
        let mut shown = Shown::new();
        obstacles::hazards(&mut under, &mut shown, moment, view);
        shells::flares(&mut under, &mut shown, moment, view);
        measures::shapes(&mut under, &mut shown, self, view);
        objectives::shapes(&mut under, self, moment.time, view);
        action::trails(&mut under, self, moment, &groups, view);
        obstacles::draw(&mut under, &mut space, &mut shown, moment, view);
        fieldcraft::smoke(&mut under, &mut shown, moment, view);
        action::fire(&mut under, self, moment, view);
        action::area_fire(&mut under, &mut shown, self, moment, view);
        shells::bursts(&mut under, &mut shown, self, moment, view);
        fieldcraft::positions(&mut under, &mut shown, self, moment, view);
        entities::draw(&mut over, &mut space, &mut shown, self, moment, view);
        action::dropped_bridges(&mut over, &mut space, self.terrain, moment, view);
        objectives::names(&mut over, &mut space, self, view);
        measures::names(&mut over, &mut space, self, view);
        counters::draw(&mut over, &mut space, &mut shown, self, &groups, view);

        // A veil sets the ground back behind the forces.
        let mut svg = Svg::default();
        put!(
            svg,
            r#"<path d="M0 0H{:.0}L{}H0z" fill="white" opacity=".22"/>"#,
            view.size_pt().x,
            Xy(view.size_pt())
        );
        put!(svg, r#"{under}<g opacity=".85">{}</g>{over}"#, topo.lettering(&mut space));
        (svg, shown)
    }
}
