//! `estimate.html`: a terrain estimate under the five headings of a staff.

mod findings;
mod layers;
mod plates;

use std::path::Path;

use askama::Template;
use defilade_analysis::{Direction, Estimate, Fields, Score};
use defilade_base::files::{self, FileError};
use defilade_base::vec2;
use defilade_terrain::Ground;
use rayon::prelude::*;

use crate::sheet::figure::{Base, Figure};
use crate::sheet::inset::ROOM_PT;
use crate::space::Rect;
use crate::svg::{self, Document};
use crate::view::View;
use crate::{sketches, words};
use findings::{Findings, Table};
pub use layers::{AnalysisLayer, Legend, Marking};

/// The side of one of a row of small maps.
const SMALL_PT: f32 = 330.0;

/// Fields of type [`Document`] are markup; the template escapes all others.
#[derive(Template)]
#[template(path = "estimate.html")]
struct Page<'a> {
    title: &'a str,
    situation: String,
    svg_style: &'static str,
    summary: Vec<(&'static str, String)>,
    sections: Vec<Section>,
    release: &'static str,
    attribution: &'a [String],
}

struct Section {
    heading: &'static str,
    paragraphs: Vec<String>,
    figures: Vec<Figure>,
    tables: Vec<Table>,
    /// Small maps side by side, each with its title and caption.
    gallery: Vec<(String, &'static str, Document)>,
}

/// Writes the estimate of `ground`, replacing any file at `path`. The page needs no other file, no network and
/// no scripts. `notes` are sentences on what it assumes, beside the edits.
pub fn write_estimate(
    ground: Ground<'_>,
    estimate: &Estimate,
    notes: &[String],
    path: &Path,
) -> Result<(), FileError> {
    let (terrain, findings) = (ground.terrain, Findings::new(ground, estimate));
    let name = terrain.features().name.trim();
    let page = Page {
        title: if name.is_empty() { "Unnamed ground" } else { name },
        situation: [&[findings.situation()], &findings::edits(ground)[..], notes].concat().join(" "),
        svg_style: svg::STYLE,
        summary: findings.summary(),
        sections: sections(ground, estimate, &findings),
        release: env!("CARGO_PKG_VERSION"),
        attribution: &terrain.features().attribution,
    };
    let html = page.render().map_err(|cause| FileError::new(path, format!("cannot lay it out: {cause}")))?;
    files::write(path, html.as_bytes())
}

fn sections(ground: Ground<'_>, estimate: &Estimate, findings: &Findings<'_>) -> Vec<Section> {
    let whole = Rect::from_origin(ground.terrain.grid().size_m());
    let small = Base::new(ground.terrain, View::fitting(whole, vec2(SMALL_PT, SMALL_PT)));
    // On a large map, the ground of the operation is shown and not the whole.
    let operation =
        sketches::window(ground.terrain, estimate.avenues.iter().flat_map(|one| one.route.points.clone()));
    let around = Rect::around(operation.center(), operation.size() * 1.5).moved_into(whole.size());
    let window = if around.size().x < whole.size().x / 2.0 { around } else { whole };
    let base = Base::new(ground.terrain, View::fitting(window, ROOM_PT));
    let plates = plates::Plates { ground, estimate, m_per_pt: base.topo.view.m_per_pt };

    let fields = estimate.fields_of_fire.par_iter().take(2).enumerate().map(
        |(number, Fields { at, patches: fields, .. })| {
            let reach_m = fields.iter().map(|patch| patch.class.range_m).fold(100.0, f32::max);
            let window = Rect::around(*at, vec2(2.3, 2.05) * reach_m).moved_into(whole.size());
            let title =
                format!("Fields of fire and dead ground, {}", words::whereabouts(ground.terrain, *at));
            let base = Base::new(ground.terrain, View::fitting(window, ROOM_PT * vec2(1.0, 0.8)));
            base.figure(&format!("fields-{number}"), title, &plates.fields(*at, fields))
        },
    );
    let observation = [
        base.figure("sight", "How much each place sees", &plates.observation()),
        base.figure("landforms", "Ridges and valleys", &plates.landforms()),
    ];
    let from = findings.enemy_direction();
    let shelters = Direction::ALL.par_iter().map(|&direction| {
        let name = direction.name();
        (format!("From the {name}"), "", small.small(name, &plates.shelter(direction)))
    });
    let scores = Score::ALL.par_iter().map(|&score| {
        let title = words::capitalized(&score.name().replace('_', " "));
        (title, layers::meaning(score), small.small(score.name(), &plates.score(score)))
    });
    let section = |heading, (paragraphs, tables), figures| Section {
        heading,
        paragraphs,
        figures,
        tables,
        gallery: Vec::new(),
    };
    let cover = vec![
        base.figure("danger", "Danger areas", &plates.danger()),
        base.figure(
            "shelter",
            format!("Cover and concealment from the {}", from.name()),
            &plates.shelter(from),
        ),
    ];
    let obstacles = vec![
        base.figure(
            "going",
            format!("Obstacles to {} movement", estimate.mission.class.name()),
            &plates.obstacles(),
        ),
        base.figure("slopes", "Slopes", &plates.slopes()),
    ];
    let mut ways = vec![base.figure("corridors", "Mobility corridors and chokepoints", &plates.corridors())];
    if !estimate.avenues.is_empty() {
        ways.insert(
            0,
            base.figure("approach", "Avenues of approach and likely minefields", &plates.avenues()),
        );
    }
    let annex = vec!["Each layer runs from 0, which is left clear, to 1, which is darkest.".to_owned()];
    vec![
        section(
            "Observation",
            findings.observation(),
            observation.into_iter().chain(fields.collect::<Vec<_>>()).collect(),
        ),
        Section { gallery: shelters.collect(), ..section("Cover and concealment", findings.cover(), cover) },
        section("Obstacles", findings.obstacles(), obstacles),
        section(
            "Key terrain",
            findings.key_terrain(),
            vec![base.figure("key", "Key terrain", &plates.key_terrain())],
        ),
        section("Avenues", findings.avenues(), ways),
        Section {
            gallery: scores.collect(),
            ..section("Annex: scored layers", (annex, Vec::new()), Vec::new())
        },
    ]
}
