//! Units of the supporting arms, and civilians.

use defilade_base::{SideId, vec2};
use defilade_model::{Branch, CommanderKind, Relation, Scenario};
use defilade_scenario::{Setup, Switch, bundled_catalog, from_text};

use crate::deployment::assert_sound;
use crate::mistakes::assert_refused;
use crate::support::{SIDES, in_valley, unit, valley};

/// A town that comes first, so that leaving it out moves every id.
const TOWN: &str = "sides = [{ name = 'blue' }, { name = 'red' }, { name = 'town' }]
    objectives = [{ kind = 'occupy', at = 'Eastwick' }]
    units = [
      { side = 'town', type = 'traffic', count = 2, at = [4000, 2000] },
      { side = 'town', type = 'crowd', at = 'Eastwick' },
      { side = 'red', type = 'decoy-platoon', at = [5000, 1000] },
      { side = 'red', type = 'irregular-band', at = [5000, 3000] },
      { side = 'blue', type = 'platoon', at = [1000, 2000] },
    ]";

fn town(head: &str) -> Setup {
    from_text(&format!("{head}\n{TOWN}"), valley()).unwrap()
}

#[test]
fn a_side_of_civilians_is_neutral_and_has_no_objectives() {
    let scenario = town("").scenario;
    assert_eq!(scenario.sides[2].commander, CommanderKind::Civilian);
    assert_eq!(
        [0, 1].map(|side| scenario.relations.between(SideId(side), SideId(2))),
        [Relation::Neutral; 2]
    );
    assert!(scenario.relations.hostile(SideId(0), SideId(1)));
    assert_eq!(scenario.objectives[0].sides, [SideId(0), SideId(1)]);

    let crowd = "units = [{ side = 'red', type = 'crowd', at = 'Eastwick' }]\n";
    assert_refused(
        |line| format!("{SIDES}{crowd}{line}"),
        &[("objectives = [{ kind = 'clear', at = 'Eastwick', sides = ['red'] }]", "['red']", "is civilian")],
    );
    assert_refused(
        |keys| format!("{crowd}sides = [{{ name = 'red' }},\n{{ {keys} }}]"),
        &[("name = 'blue', friendly = ['red']", "['red']", "neutral to all")],
    );
}

#[test]
fn without_others_the_rest_stand_and_ride_as_before() {
    let roll = |scenario: &Scenario| -> Vec<_> {
        let name = |index: usize| scenario.entities[index].name.clone();
        let all = scenario.entities.iter();
        all.map(|one| (one.name.clone(), one.at, one.carrier.map(|id| name(id.index())))).collect()
    };
    let (mut setup, without) = (town(""), town("others = false"));
    let mut expected = roll(&setup.scenario);
    expected.retain(|(name, ..)| !name.starts_with("town") && !name.contains("decoy"));
    assert_eq!(expected.len(), setup.scenario.entities.len() - 28);
    assert_eq!(roll(&without.scenario), expected);
    assert_eq!(without.warnings(), [""; 0]);

    setup.switch_off(Switch::Others);
    assert_eq!(setup.scenario, without.scenario);
}

#[test]
fn equipment_alone_has_the_branch_of_its_template() {
    let catalog = bundled_catalog();
    let supporting = catalog.organizations.values().filter(|one| one.branch.is_support());
    let holdings = supporting.filter(|one| one.subunits.is_empty()).flat_map(|template| {
        template.equipment.iter().map(|holding| (holding.equipment.as_str(), template.branch))
    });
    let fighting = [
        ("ifv", Branch::Mechanized),
        ("amphibious-carrier", Branch::Mechanized),
        ("ground-robot", Branch::Reconnaissance),
        ("irregular", Branch::Infantry),
        ("truck", Branch::Transport),
    ];
    let terrain = valley();
    for (name, branch) in holdings.chain(fighting) {
        let text = format!("{SIDES}units = [{{ side = 'blue', type = '{name}', at = [900, 900] }}]");
        assert_eq!(from_text(&text, terrain.clone()).unwrap().scenario.units[0].branch, branch, "{name}");
    }
}

#[test]
fn attached_support_does_not_make_fighters_a_supporting_arm() {
    let scenario = in_valley(
        "units = [
           { side = 'blue', name = 'Team', at = [1500, 2000] },
           { side = 'blue', type = 'mortar-platoon', parent = 'Team' },
           { side = 'blue', name = 'Tanks', type = 'tank', count = 4, parent = 'Team' },
           { side = 'blue', type = 'air-defense-team', parent = 'Tanks' },
           { side = 'red', name = 'R', at = [5000, 900], equipment = [
             { type = 'rifleman', count = 20 }, { type = 'ambulance' },
           ] },
         ]",
    )
    .scenario;
    let branches = ["Team", "Tanks", "R"].map(|name| unit(&scenario, name).branch);
    assert_eq!(branches, [Branch::Armor, Branch::Armor, Branch::Infantry]);
}

#[test]
fn only_aircraft_with_an_airfield_may_be_put_over_water() {
    let jets = in_valley("units = [{ side = 'blue', type = 'strike-flight', at = [750, 3250] }]").scenario;
    assert!(jets.entities.iter().all(|entity| entity.at.distance(vec2(750.0, 3250.0)) < 100.0));
    assert_sound(&in_valley("units = [{ side = 'blue', type = 'amphibious-platoon', at = [2950, 900] }]"));
    assert_refused(
        |keys| format!("{SIDES}\nunits = [{{ side = 'blue', {keys} }}]"),
        &[
            ("type = 'attack-helicopter', at = [750, 3050]", "[750", "lake or river"),
            ("type = 'amphibious-carrier', at = [750, 3050]", "[750", "lake or river"),
            ("type = 'tank-platoon', equipment = [{ type = 'drone' }]", "{", "mixes aircraft (`drone`)"),
            ("type = 'tank', fuel = 50", "50", "from 0 to 1"),
        ],
    );
}

const LIFT: &str = "units = [{ side = 'blue', name = 'H', type = 'transport-helicopter', at = [500, 500] }, \
    { side = 'blue', name = 'S', type = 'rifle-squad', at = [900, 900] }]\n";

#[test]
fn a_task_is_done_for_another_unit() {
    let order = |keys: &str| format!("{LIFT}orders = [{{ at = '1m', side = 'blue', unit = 'H', {keys} }}]");
    let setup = in_valley(&order("task = 'lift', to = 'Eastwick', for = 'S'"));
    let client = setup.scenario.conduct.orders[0].1.task.mission().unwrap().client.unwrap();
    assert_eq!(setup.scenario.units[client.index()].name, "S");
    assert_refused(
        |keys| format!("{SIDES}{}", order(keys)),
        &[
            ("task = 'lift', to = 'Eastwick'", "'lift'", "needs `for`"),
            ("task = 'lift', to = 'Eastwick', for = 'H'", "'H'", "cannot work for itself"),
            ("task = 'lift', to = 'Eastwick', for = 's'", "'s'", "mean `S`"),
        ],
    );
}

fn warnings(template: &str, more: &str) -> Vec<String> {
    let units = format!(
        "units = [
           {{ side = 'blue', name = 'U', type = '{template}', at = [900, 900] }},
           {{ side = 'blue', name = 'S', type = 'rifle-squad', at = [1500, 900] }},
           {{ side = 'red', type = 'tank', at = [5000, 900], fuel = 0.5 }},
         ]"
    );
    in_valley(&format!("{units}\n{more}")).warnings()
}

fn order(task: &str) -> String {
    format!("orders = [{{ at = '1m', side = 'blue', unit = 'U', task = {task} }}]")
}

#[test]
fn a_task_without_the_means_is_warned_of() {
    let cases = [
        ("'shell', toward = 'Eastwick', for = 'S'", "mortar-platoon", "tank-platoon", "no explosive rounds"),
        (
            "'precision-fire', toward = 'Eastwick'",
            "artillery-battalion",
            "mortar-platoon",
            "no guided rounds",
        ),
        ("'lay-mines', to = [2000, 900]", "engineer-platoon", "bridging-section", "no equipment"),
        (
            "'lay-bridge', to = [2900, 900], toward = 90",
            "bridging-section",
            "engineer-platoon",
            "no equipment",
        ),
        ("'resupply', to = [2000, 900]", "supply-platoon", "ambulance-section", "no equipment"),
        ("'air-strike', toward = 'Eastwick'", "attack-helicopter-flight", "fighter-flight", "no aircraft"),
        ("'lift', to = 'Eastwick', for = 'S'", "transport-helicopter", "drone", "no seats"),
    ];
    for (task, fit, unfit, said) in cases {
        assert_eq!(warnings(fit, &order(task)), [""; 0], "{task}");
        let warnings = warnings(unfit, &order(task));
        assert!(warnings.len() == 1 && warnings[0].contains(said), "{task}: {warnings:?}");
    }
}

#[test]
fn what_can_have_no_effect_is_warned_of() {
    let resupply = format!("sustainment = false\n{}", order("'resupply', to = [2000, 900]"));
    let cases = [
        ("environment = false\nweather = 'fog'", "`weather` does nothing, since `environment` is off"),
        ("sustainment = false", "`fuel` does nothing"),
        (&resupply, "`resupply`, which does nothing"),
        (&order("'hold', for = 'S'"), "works for nobody"),
        ("others = false\nhazards = [{ at = 'Eastwick', radius_m = 90 }]", "`hazards` does nothing"),
        ("harm_points = 5", "no side is civilian"),
        ("weather = [{ at = '2h', kind = 'fog' }]", "is set for 2:00:00, but the battle ends at 1:00:00"),
        ("obstacles = [{ kind = 'minefield', points = [[700, 900], [1100, 900]] }]", "`U` starts inside"),
    ];
    assert_eq!(warnings("supply-platoon", &order("'stand-by'")), [""; 0]);
    for (text, said) in cases {
        let warnings = warnings("supply-platoon", text);
        assert!(warnings.iter().any(|warning| warning.contains(said)), "{text}: {warnings:?}");
    }
}

#[test]
fn a_written_unit_stands_in_place_of_the_templates_supporting_one() {
    let text = "sides = [{ name = 'blue' }]
units = [
  { side = 'blue', name = '1', type = 'battalion', at = [3000, 3000] },
  { side = 'blue', name = 'Sup/1', type = 'transport-platoon', parent = '1' },
]";
    let map = defilade_terrain::sketch::Sketch::new(6000.0, 6000.0).cell(50.0).build();
    let entities = defilade_scenario::from_text(text, map.into()).unwrap().scenario.entities;
    let count = |name: &str| entities.iter().filter(|entity| entity.equipment == name).count();
    assert_eq!([count("truck"), count("supply-truck")], [6, 0]);
}
