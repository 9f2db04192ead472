//! `run --resolution`, `run --profile`, `defilade calibrate` and `defilade bench`

use serde_json::Value;

use crate::support::Desk;

const SCENARIO: &str = "terrain = { size_km = 4, seed = 3, style = 'plain', cell_m = 20 }
time_limit = '20m'
sides = [{ name = 'blue', commander = 'rush' }, { name = 'red', commander = 'rush' }]
objectives = [{ kind = 'occupy', at = [2000, 2000] }]
units = [
  { side = 'blue', name = 'A', type = 'tank-company', at = [600, 2000] },
  { side = 'red', name = 'R', type = 'tank-company', at = [3400, 2000] },
]
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("tanks.toml", SCENARIO);
    desk
}

#[test]
fn a_run_of_aggregates_is_stopped_resumed_and_repeated_from_its_folder() {
    let desk = desk();
    let hash = |line: &str| serde_json::from_str::<Value>(&desk.run(line)).unwrap()["state_hash"].take();
    let whole = hash("run tanks.toml --resolution company -o whole --json");
    desk.run("run tanks.toml --resolution company -o parts --stop-at 7m");
    assert_eq!(hash("resume parts --json"), whole);
    assert_eq!(hash("run whole/scenario.toml -o again --json"), whole);
    desk.run("export whole --events events.csv");
    let events = desk.read("events.csv");
    assert!(
        events.contains("aggregate_closed")
            && events.contains("aggregate_fire")
            && !events.contains("direct_fire")
    );
    desk.refuse("run tanks.toml --resolution corps", &["entity, company or battalion"]);
}

#[test]
fn a_profile_names_the_phases() {
    let output = desk().attempt("run tanks.toml --minutes 2 --profile");
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        ["start-up", "sensing", "minds", "recording", "report"].iter().all(|phase| said.contains(phase)),
        "{said}"
    );
}

#[test]
fn calibrating_brings_the_aggregates_nearer_and_writes_a_catalog_that_gives_the_same_again() {
    let desk = desk();
    desk.write("poor.toml", "[aggregate.play]\nefficiency = 0.003\n");
    desk.write("poorly.toml", format!("catalog = 'poor.toml'\n{SCENARIO}"));
    let row = |line: &str| serde_json::from_str::<Value>(&desk.run(line)).unwrap()["scenarios"][0].take();
    let first = row("calibrate poorly.toml --runs 4 -o fitted.toml --json");
    let losses = |level: &str| {
        first[level]["losses"].as_array().unwrap().iter().map(|one| one.as_f64().unwrap()).sum::<f64>()
    };
    assert!(
        (losses("fitted") - losses("entities")).abs() < (losses("aggregates") - losses("entities")).abs(),
        "{first}"
    );

    desk.write("well.toml", format!("catalog = 'fitted.toml'\n{SCENARIO}"));
    assert_eq!(row("calibrate well.toml --runs 4 --json")["aggregates"], first["fitted"]);
    desk.write("earlier.json", serde_json::json!({ "scenarios": [first] }).to_string());
    assert_eq!(
        row("calibrate poorly.toml --runs 1 --entities earlier.json --json")["entities"],
        first["entities"]
    );
    desk.refuse("calibrate well.toml --entities earlier.json", &["no figures for well.toml"]);
    desk.refuse("calibrate tanks.toml -o fitted.toml", &["exists"]);
    desk.write("small.toml", SCENARIO.replace("tank-company", "tank-platoon"));
    desk.refuse("calibrate small.toml", &["no company"]);
}

#[test]
fn bench_prints_the_hardware_and_a_row_for_each_battle() {
    let table = Desk::new().run("bench crossing --threads 1");
    assert!(
        table.contains(" cores, ") && table.contains("| `river-crossing`, inventing its map too | 730 | 1 |"),
        "{table}"
    );
}

#[test]
fn check_and_explain_tell_of_aggregates() {
    let desk = desk();
    desk.write("coarse.toml", format!("resolution = 'company'\n{SCENARIO}"));
    assert!(desk.run("scenario check coarse.toml").contains("as aggregates: A\n"));
    desk.run("run coarse.toml --minutes 4 -o short");
    let told = desk.run("explain short --unit 1/A --at 3m");
    assert!(told.contains("It acts as part of A") && told.contains("one aggregate"), "{told}");
    assert!(!told.contains("It had no task"), "{told}");
}
