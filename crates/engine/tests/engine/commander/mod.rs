//! The `full` commander.

mod honesty;
mod hopeless;
mod missions;
mod planning;
mod sharing;

use defilade_base::{SideId, UnitId, math};
use defilade_model::{EventKind, Role, Scheme, StaffNote};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Surface, Terrain};

use crate::vignette::{BLUE, Vignette, unit};

/// Where red stands in an [`attack`].
const ANVIL: [u32; 2] = [6000, 4000];

/// Eight kilometers of rolling ground with two woods.
fn downs() -> Terrain {
    Sketch::new(8000.0, 8000.0)
        .cell(25.0)
        .heights(|at| 100.0 + 18.0 * math::sin(at.x / 430.0) * math::cos(at.y / 520.0))
        .area(Surface::Forest, (3600.0, 1800.0), (4300.0, 2500.0))
        .area(Surface::Forest, (3900.0, 5200.0), (4500.0, 5800.0))
        .build()
}

/// Both sides with their commanders, each as the keys that follow its name.
fn sides(blue: &str, red: &str) -> String {
    format!("time_limit = '90m'\nsides = [{{ name = 'blue', {blue} }}, {{ name = 'red', {red} }}]\n")
}

/// The keys of a side whose commander is `full`, with the keys of its `staff`.
fn full(staff: &str) -> String {
    format!("commander = 'full', staff = {{ {staff} }}")
}

/// A battalion in the west and a red force on Anvil, which both want. Each knows of the other.
fn battle(sides: &str, red: &str, more: &str) -> Vignette {
    let units = [unit("blue", "1", "battalion", [1200, 4000], ""), unit("red", "R", red, ANVIL, "")].concat();
    let text = format!(
        "{sides}{more}
        objectives = [{{ name = 'Anvil', kind = 'occupy', at = {ANVIL:?}, radius_m = 400 }}]
        intelligence = [{{ to = 'blue', side = 'red', unit = 'R' }}, {{ to = 'red', side = 'blue', unit = '1' }}]
        units = [{units}]"
    );
    Vignette::new(downs(), &text)
}

/// That battle, with a `full` commander against a red force that holds.
fn attack(staff: &str, red: &str) -> Vignette {
    battle(&sides(&full(staff), "commander = 'hold'"), red, "")
}

fn first_plan(field: &Vignette, side: SideId, seed: u64) -> Scheme {
    let scenario = defilade_model::Scenario { seed, ..field.scenario.clone() };
    defilade_engine::first_plan(field.stage.setting(), &scenario, side, None).unwrap().unwrap()
}

/// What the commander of a side, or of one of its units, has put on record.
fn notes(field: &Vignette, wanted: (SideId, Option<UnitId>)) -> Vec<(u32, &StaffNote)> {
    let notes = field.events.iter().filter_map(|event| match &event.kind {
        EventKind::Staff { side, seat, note } if (*side, *seat) == wanted => Some((event.time.0, note)),
        _ => None,
    });
    notes.collect()
}

fn plans(field: &Vignette, of: (SideId, Option<UnitId>)) -> Vec<&Scheme> {
    let plans = notes(field, of).into_iter().filter_map(|(_, note)| match note {
        StaffNote::Planned(scheme) => Some(&**scheme),
        _ => None,
    });
    plans.collect()
}

/// The missions that a side's commander has given: when, to whom, which and why.
fn missions(field: &Vignette, side: SideId) -> Vec<(u32, UnitId, Role, &str)> {
    let missions = notes(field, (side, None)).into_iter().filter_map(|(time, note)| match note {
        StaffNote::Mission { unit, role, reason, .. } => Some((time, *unit, *role, reason.as_str())),
        _ => None,
    });
    missions.collect()
}

fn fight_out(field: &mut Vignette) {
    field.until(100_000, |field| field.battle.world().ending().is_some());
}

fn blue_has_won(field: &Vignette) -> bool {
    field.battle.margin(BLUE) > 100.0
}
