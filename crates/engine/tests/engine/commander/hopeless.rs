//! Missions that cannot be done, and forces that are none.

use defilade_model::Playbook;
use defilade_terrain::Surface;
use defilade_terrain::sketch::Sketch;

use super::{first_plan, full, sides};
use crate::vignette::{BLUE, Vignette, plain, unit};

const FAR: &str = "objectives = [{ name = 'Anvil', kind = 'occupy', at = [5500, 1500] }]";

/// Fights for a while, and gives the reason for which blue has fallen back on a defense.
fn caveat(map: Sketch, head: &str, [blue, red]: [&str; 2]) -> String {
    let units = [unit("blue", "A", blue, [600, 1500], ""), unit("red", "R", red, [5500, 1500], "")];
    let mut field = Vignette::on(
        map,
        &format!("{head}\nintelligence = [{{ to = 'blue', side = 'red', unit = 'R' }}]"),
        &units,
    );
    field.run(100);
    let plan = first_plan(&field, BLUE, 1);
    assert_eq!(plan.playbook, Playbook::StaticDefense);
    plan.caveat.unwrap()
}

#[test]
fn it_says_why_it_does_not_attack() {
    let sides = sides(&full(""), "commander = 'hold'");
    let (usual, river) = (format!("{sides}{FAR}"), plain().river(&[(3000.0, 0.0), (3000.0, 3000.0)]));
    assert!(caveat(plain(), &usual, ["platoon", "tank-battalion"]).contains("are hopeless"));
    assert!(caveat(river, &usual, ["tank-company", "tank"]).contains("no way to Anvil"));
    assert!(caveat(plain(), &usual.replace("90m", "3m"), ["company", "tank"]).contains("cannot be reached"));
    let lake = plain().area(Surface::Water, (2500.0, 1000.0), (3500.0, 2000.0));
    assert!(
        caveat(lake, &usual.replace("5500, 1500", "3000, 1500"), ["battalion", "tank"])
            .contains("no way to Anvil")
    );
    assert!(caveat(plain(), &sides, ["company", "tank"]).contains("no objective"));
}

#[test]
fn no_force_is_too_odd_to_command() {
    let head = format!("{}{FAR}", sides(&full(""), &full("")));
    let red = unit("red", "R", "platoon", [5500, 1500], "");
    for kind in
        ["", "truck", "rifle-squad", "mortar-platoon", "drone-section", "scout-company", "transport-company"]
    {
        let blue = (!kind.is_empty()).then(|| unit("blue", "A", kind, [600, 1500], ""));
        let mut field = Vignette::on(plain(), &head, &Vec::from_iter(blue.into_iter().chain([red.clone()])));
        field.run(900);
        let plan = first_plan(&field, BLUE, 1);
        assert!(plan.caveat.is_some() || plan.assignments.iter().any(|one| !one.way.is_empty()), "{kind}");
    }
}

#[test]
fn it_wins_objectives_of_every_kind() {
    for goal in [
        "kind = 'clear', at = [3500, 1500], radius_m = 500",
        "kind = 'pass', from = [3500, 500], to = [3500, 2500]",
        "kind = 'find', target = 'R', at = [3500, 1500], radius_m = 500",
    ] {
        let head = format!(
            "{}objectives = [{{ {goal}, sides = ['blue'] }}]",
            sides(&full(""), "commander = 'hold'")
        );
        let units =
            [unit("blue", "A", "tank-company", [600, 1500], ""), unit("red", "R", "truck", [3600, 1500], "")];
        let mut field = Vignette::on(plain(), &head, &units);
        super::fight_out(&mut field);
        assert!(super::blue_has_won(&field), "{goal}");
    }
}
