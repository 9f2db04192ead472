//! A plan as a scenario file.

use defilade_base::{Tick, Vec2, math};
use defilade_terrain::Terrain;

use super::plan::{Plan, Station};
use super::{BattleKind, Brief, Force, Troops};
use crate::file::FORMAT;
use crate::resolve::written;

/// The objectives' points together, against 100 for destroying the whole enemy force.
const POINTS_IN_ALL: usize = 150;
const COMPASS: [&str; 8] =
    ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];

/// The whole file.
pub fn scenario(plan: &Plan, brief: &Brief, terrain: &Terrain, terrain_name: &str) -> String {
    let attack = brief.kind == BattleKind::Attack;
    let mut parts = vec![
        head(plan, brief, terrain_name) + &elements(brief),
        "# `full` plans for itself. The baselines are `rush`, which makes for the objectives, and `hold`, which\n\
         # stays and fights. `loss_points` is what destroying the whole enemy force is worth."
            .to_owned(),
        side("blue", &brief.blue_troops),
        side("red", &brief.red_troops),
        "# A side takes an objective by outweighing the enemy there three to one, and scores it at the end.".to_owned(),
    ];
    let points = (POINTS_IN_ALL / plan.objectives.len()).next_multiple_of(5);
    parts.extend(plan.objectives.iter().map(|objective| {
        format!(
            "[[objectives]]\nname = {}\nkind = \"occupy\"\nat = {}\nradius_m = {}\npoints = {points}\n",
            quoted(&objective.name),
            written(terrain, objective.at),
            (plan.radius_m as u32).next_multiple_of(50),
        )
    }));
    parts.push(
        "# `at` is \"LAT,LON\", MGRS or a place's name, and `facing` is in degrees from north.\n\
         # `defilade scenario catalog` shows the types."
            .to_owned(),
    );
    parts.extend(plan.blue.iter().map(|station| unit("blue", station, Some(&brief.blue), terrain)));
    let on_foot = if attack { "dismounted = true\n" } else { "" };
    parts.extend(plan.red.iter().map(|station| unit("red", station, Some(&brief.red), terrain) + on_foot));
    if !plan.sites.is_empty() {
        parts.push("# Red's platoons, sited for their fields of fire toward the approaches.".to_owned());
        parts.extend(plan.sites.iter().map(|station| unit("red", station, None, terrain)));
    }
    if !plan.support.is_empty() {
        parts.push("# Red's supporting arms, behind those that they serve.".to_owned());
        parts.extend(plan.support.iter().map(|station| unit("red", station, None, terrain)));
    }
    parts.push("# Each side knows the other's strength, and about where it starts.".to_owned());
    for (to, side, stations) in [("blue", "red", &plan.red), ("red", "blue", &plan.blue)] {
        let told = |station: &Station| {
            format!("[[intelligence]]\nto = \"{to}\"\nside = \"{side}\"\nunit = \"{}\"\n", station.name)
        };
        parts.extend(stations.iter().map(told));
    }
    parts.join("\n")
}

fn head(plan: &Plan, brief: &Brief, terrain_name: &str) -> String {
    let (main, blue, red) = (&plan.objectives[0], brief.blue.in_words("blue"), brief.red.in_words("red"));
    let whence = |stations: &[Station]| {
        let offset = math::centroid(stations.iter().map(|one| one.at)).unwrap_or(main.at) - main.at;
        let point = COMPASS[(math::bearing_of(offset) / 45.0).round() as usize % COMPASS.len()];
        format!("{:.1} km to the {point}", offset.length() / 1000.0)
    };
    let (place, from_blue) = (&main.name, whence(&plan.blue));
    let (name, description) = match brief.kind {
        BattleKind::Attack => (
            format!("Attack on {place}"),
            format!("{place}, held by {red}, is attacked by {blue} from {from_blue}."),
        ),
        BattleKind::Meeting => {
            let flanks = if plan.objectives.len() > 1 { " and the ground on its flanks" } else { "" };
            let from_red = whence(&plan.red);
            let sides = format!("{blue} from {from_blue}, and {red} from {from_red}");
            (format!("Meeting at {place}"), format!("Two forces make for {place}{flanks}: {sides}."))
        }
    };
    format!(
        "# Made by `defilade scenario new`. Edit it freely; `defilade scenario check` finds mistakes.\n\
         format = {FORMAT}\nname = {}\ndescription = {}\nterrain = {}\nseed = {}\ntime_limit = \"{}\"\n",
        quoted(&name),
        quoted(&description),
        quoted(terrain_name),
        brief.seed,
        duration(brief.time_limit.unwrap_or(plan.time_needed)),
    )
}

fn elements(brief: &Brief) -> String {
    let start = brief.start.map(|start| format!("start = \"{start}\"\n"));
    let weather = brief.weather.as_ref().map(|name| format!("weather = {}\n", quoted(name)));
    let resolution = Some(brief.resolution).filter(|&level| level != defilade_model::Resolution::Entity);
    let resolution = resolution.map(|level| format!("resolution = \"{}\"\n", level.name()));
    start.into_iter().chain(weather).chain(resolution).collect()
}

fn side(name: &str, troops: &Troops) -> String {
    let mut text = format!("[[sides]]\nname = \"{name}\"\ncommander = \"full\"\nloss_points = 100\n");
    for (key, chosen) in [("quality", &troops.quality), ("doctrine", &troops.doctrine)] {
        text.extend(chosen.as_ref().map(|name| format!("{key} = {}\n", quoted(name))));
    }
    text
}

fn unit(side: &str, station: &Station, force: Option<&Force>, terrain: &Terrain) -> String {
    let template = force.map(|force| format!("type = \"{}\"\n", force.template)).unwrap_or_default();
    let (name, at, facing) = (&station.name, written(terrain, station.at), bearing(station.heading));
    format!("[[units]]\nside = \"{side}\"\nname = \"{name}\"\n{template}at = {at}\nfacing = {facing}\n")
}

/// A heading in whole degrees.
pub fn bearing(heading: Vec2) -> u32 {
    math::bearing_of(heading).round() as u32 % 360
}

fn duration(time: Tick) -> String {
    if time.0.is_multiple_of(60) { format!("{}m", time.0 / 60) } else { time.to_string() }
}

fn quoted(text: &str) -> toml::Value {
    text.into()
}
