//! `plan`, `arena`, and the flags that say who commands.

use serde_json::Value;

use crate::support::Desk;

const SKIRMISH: &str = "time_limit = '30m'
terrain = { size_km = 5, seed = 3 }
sides = [{ name = 'blue' }, { name = 'red', commander = 'hold' }]
objectives = [{ name = '<i>Anvil', kind = 'occupy', at = [3600, 3400] }]
intelligence = [{ to = 'blue', side = 'red', unit = 'R' }]
units = [
  { side = 'blue', name = 'A', type = 'company', at = [1500, 1900] },
  { side = 'red', name = 'R', type = 'rifle-squad', at = [3600, 3400] },
]
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("s.toml", SKIRMISH);
    desk
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_plan_is_an_order_a_sketch_and_a_document() {
    let desk = desk();
    let order = desk.run("plan s.toml --side blue --sketch plan.png");
    let headings = ["1. SITUATION", "2. MISSION", "3. EXECUTION", "4. SUSTAINMENT", "5. COMMAND AND SIGNAL"];
    assert!(headings.map(|heading| order.find(heading).unwrap()).is_sorted());
    assert!(std::fs::read(desk.path("plan.png")).unwrap().starts_with(b"\x89PNG"));
    desk.refuse("plan s.toml --sketch plan.png", &["plan.png", "--force"]);

    let plan = json(&desk.run("plan s.toml --commander blue=full:playbook=envelopment --json"));
    assert_eq!(plan["playbook"], "envelopment");
    assert!(plan["assignments"].as_array().unwrap().iter().any(|one| one["mission"] == "fix <i>Anvil"));
    assert_eq!(json(&desk.run("plan s.toml --side red --json"))["assignments"][0]["unit"], "R");
}

#[test]
fn a_side_whose_units_all_have_written_plans_is_shown_the_commanders_in_their_place() {
    let desk = desk();
    let order = desk.run("plan deliberate-attack --side blue");
    assert!(order.contains("A/1. ") && !order.contains("   1. "), "{order}");
}

#[test]
fn a_run_records_the_commanders_mind_and_adds_to_its_memory() {
    let desk = desk();
    desk.run("run s.toml --memory blue=memory.toml -o first");
    desk.run("run s.toml --memory blue=memory.toml --seed 2 -o second");
    let memory = defilade_scenario::load_memory(&desk.path("memory.toml")).unwrap();
    assert_eq!(memory.playbooks.values().map(|one| one.battles).sum::<u32>(), 2);
    // The run's folder holds the memory that the battle began with, and so repeats it.
    desk.run("run second/scenario.toml -o again");
    assert_eq!(
        json(&desk.read("again/summary.json"))["state_hash"],
        json(&desk.read("second/summary.json"))["state_hash"]
    );

    let report = desk.read("first/report.html");
    assert!(report.contains("Rehearsed margin") && report.contains("Anvil") && !report.contains("<i>Anvil"));
    desk.run("export first --events events.csv");
    assert!(
        [",planned,", ",phase,", ",mission,"].iter().all(|event| desk.read("events.csv").contains(event))
    );
    assert!(desk.run("explain first --unit 1/A --at 5m").contains("The commander gave it the mission"));
}

#[test]
fn the_arena_fights_the_battles_that_run_does() {
    let desk = desk();
    let standings =
        json(&desk.run("arena hold full --against hold --scenario s.toml --side blue --seeds 3 --json"));
    let [hold, full] = [0, 1].map(|index| &standings["entrants"][index]);
    assert_eq!(
        (hold["win_rate"]["mean"].as_f64(), full["win_rate"]["mean"].as_f64()),
        (Some(0.0), Some(1.0))
    );
    assert!(full["gain"]["limits"][0].as_f64().unwrap() > 0.0);

    desk.run("run s.toml --seed 2 -o run");
    let score = |side: &str| json(&desk.read("run/summary.json"))["sides"][side]["score"].as_f64().unwrap();
    assert!((full["battles"][1]["margin"].as_f64().unwrap() - (score("blue") - score("red"))).abs() < 0.2);
}

#[test]
fn mistakes_about_commanders_are_named() {
    let desk = desk();
    desk.refuse("run s.toml --commander blue=full:boldnes=1", &["boldness"]);
    desk.refuse("run s.toml --commander blue=full:boldness=2", &["boldness"]);
    desk.refuse("run s.toml --commander blue=full:difficulty=hart", &["hart", "hard"]);
    desk.refuse("run s.toml --commander blue=rush:boldness=1", &["no options"]);
    desk.refuse("run s.toml --memory red=memory.toml", &["only a full commander learns"]);
    desk.refuse("plan s.toml --side green", &["green", "blue, red"]);
    desk.refuse("arena full --scenario s.toml --side green", &["green"]);
    desk.refuse("run s.toml --memory blue=s.toml", &["s.toml"]);
    assert_eq!(desk.read("s.toml"), SKIRMISH);

    for (commands, mention) in [
        ("{ side = 'blue', unit = '1/A' }", "no fighting platoons"),
        ("{ side = 'blue', unit = 'A' }, { side = 'blue', unit = 'A', by = 'person' }", "two commanders"),
        ("{ side = 'blue', unit = 'A', objectives = ['Hammer'] }", "Hammer"),
    ] {
        desk.write("bad.toml", format!("{SKIRMISH}commands = [{commands}]"));
        desk.refuse("scenario check bad.toml", &[mention]);
    }
}

#[test]
fn a_check_shows_who_commands_and_what_is_known() {
    let desk = desk();
    desk.write(
        "s.toml",
        format!("{SKIRMISH}commands = [{{ side = 'blue', unit = 'A', staff.boldness = 0.8 }}]"),
    );
    let shown = desk.run("scenario check s.toml");
    assert!(shown.contains("commands blue A (hard, boldness 0.8)") && shown.contains("Known to blue: red R"));
}
