//! `run`, `resume` and `export`.

use defilade_base::test_data;
use serde_json::Value;

use crate::support::Desk;

fn desk_with_a_skirmish() -> Desk {
    let desk = Desk::new();
    desk.run("terrain generate --size 4 --seed 1 --style plain -o map.terrain");
    desk.run("scenario new --terrain map.terrain --kind meeting --blue company --red company --seed 1 --minutes 40 -o s.toml");
    desk
}

fn summary(desk: &Desk, folder: &str) -> Value {
    serde_json::from_str(&desk.read(&format!("{folder}/summary.json"))).unwrap()
}

#[test]
fn the_bundled_battle_is_a_fight_and_says_where_its_report_is() {
    let desk = Desk::new();
    let printed = desk.run("run river-crossing");
    let report = printed.split("Report: ").nth(1).unwrap().trim();
    assert!(printed.contains(" won after ") && desk.read(report).len() > 10_000, "{printed}");
    let sides = &summary(&desk, "runs/river-crossing")["sides"];
    assert!(["blue", "red"].iter().all(|side| sides[side]["vehicles_lost"].as_u64().unwrap() > 3));
}

#[test]
fn a_runs_folder_repeats_its_battle_without_the_files_it_came_from() {
    let desk = desk_with_a_skirmish();
    let printed = desk.run("run s.toml --seed 5 --minutes 20 --commander red=hold -o first --json");
    let first = summary(&desk, "first");
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), first);
    assert!(
        first["seed"] == 5 && first["sim_seconds"] == 1200 && first["sides"]["red"]["commander"] == "hold"
    );
    std::fs::remove_file(desk.path("map.terrain")).unwrap();
    desk.run("run first/scenario.toml --threads 3 -o second");
    assert_eq!(summary(&desk, "second"), first);
}

#[test]
fn a_run_that_was_cut_off_exports_and_resumes() {
    let desk = desk_with_a_skirmish();
    desk.run("run s.toml -o out");
    desk.run("export out --events whole.csv");
    let (whole, bytes) = (summary(&desk, "out"), std::fs::read(desk.path("out/recording.mcap")).unwrap());
    desk.write("out/recording.mcap", &bytes[..bytes.len() * 2 / 3]);
    std::fs::remove_file(desk.path("out/summary.json")).unwrap();

    desk.run("export out --events cut.csv --tracks tracks.csv --every 120");
    assert!(
        desk.read("whole.csv").starts_with(&desk.read("cut.csv"))
            && desk.read("cut.csv").contains(",ordered,")
    );
    let entities: u64 =
        ["blue", "red"].iter().map(|side| whole["sides"][side]["entities"].as_u64().unwrap()).sum();
    assert_eq!(
        desk.read("tracks.csv").lines().filter(|row| row.starts_with("120,")).count() as u64,
        entities
    );
    desk.run("resume out");
    assert_eq!(summary(&desk, "out"), whole);
}

#[test]
fn a_refused_order_is_a_warning_and_leaves_the_json_alone() {
    let desk = Desk::new();
    desk.write(
        "s.toml",
        r#"
        name = "No way"
        terrain = { size_km = 3, seed = 1, style = "plain" }
        time_limit = "3m"
        sides = [{ name = "blue" }, { name = "red" }]
        units = [
          { side = "blue", name = "1", type = "platoon", at = [300, 300] },
          { side = "red", name = "1", type = "platoon", at = [2700, 2700] },
        ]
        measures = [{ side = "blue", name = "Marsh", kind = "out-of-bounds", at = [1200, 600], radius_m = 300 }]
        plans = [{ side = "blue", unit = "1", phases = [{ task = "move", to = [1200, 600] }] }]
        "#,
    );
    let output = desk.attempt("run s.toml -o out --json");
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(warnings.contains("blue 1 could not carry out `move`, because"), "{warnings}");
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["refusals"], 1);
    assert!(desk.read("out/report.html").contains("Blue 1 could not carry out “move”"));
    assert!(desk.run("explain out --unit 1 --side blue").contains("Marsh"));
    desk.refuse("explain out --unit 1", &["ambiguous", "`blue 1` or `red 1`"]);
}

#[test]
fn nothing_is_overwritten_unasked() {
    let desk = desk_with_a_skirmish();
    desk.run("run s.toml --minutes 1");
    desk.run("run s.toml --minutes 2");
    assert!(
        summary(&desk, "runs/s")["sim_seconds"] == 60 && summary(&desk, "runs/s-2")["sim_seconds"] == 120
    );
    desk.refuse("run s.toml -o runs/s", &["runs/s", "--force"]);
    desk.refuse("run s.toml -o . --force", &["other files"]);
    desk.refuse("export runs/s --events s.toml", &["s.toml", "--force"]);
    desk.run("run s.toml --minutes 3 -o runs/s --force");
    assert_eq!(summary(&desk, "runs/s")["sim_seconds"], 180);
}

#[test]
fn mistakes_are_named_and_leave_nothing_behind() {
    let desk = desk_with_a_skirmish();
    desk.refuse("run s.toml --commander green=hold -o out", &["green", "blue, red"]);
    desk.refuse("run s.toml --commander red=genius -o out", &["genius", "rush, hold or civilian"]);
    desk.refuse("run river-crosing -o out", &["river-crossing"]);
    desk.refuse("export out --events events.csv", &["out", "no such folder"]);
    desk.refuse("export out --tracks events.csv --events ./events.csv", &["same file"]);
    desk.refuse("resume .", &["no recording"]);
    assert!(!desk.path("out").exists() && !desk.path("events.csv").exists());
}

#[test]
fn a_battalion_attacks_across_the_roter_main() {
    let Some(data) = test_data::find("maps/bayreuth") else { return };
    let desk = Desk::new();
    for name in ["N49E011.hgt.zip", "N50E011.hgt.zip", "north-bayreuth.osm.pbf"] {
        std::fs::copy(data.join(name), desk.path(name)).unwrap();
    }
    desk.run(
        "terrain build --dem N49E011.hgt.zip --dem N50E011.hgt.zip --features north-bayreuth.osm.pbf
        --bbox 11.4807,49.9721,11.6053,50.047 -o map.terrain",
    );
    desk.run(
        "scenario new --terrain map.terrain --kind attack --blue battalion --red company --seed 2
        --from 50.001,11.566 --objective 50.005,11.4925 --minutes 120 -o s.toml",
    );
    desk.run("run s.toml -o out");
    desk.run("export out --tracks tracks.csv");
    let across = |row: &&str| {
        let cells: Vec<&str> = row.split(',').collect();
        cells[2] == "blue" && cells[4] == "tracked" && cells[6].parse::<f64>().unwrap() < 11.497
    };
    assert!(desk.read("tracks.csv").lines().filter(across).count() > 50);
    assert!(
        ["blue", "red"].iter().all(|side| summary(&desk, "out")["sides"][side]["lost"].as_u64().unwrap() > 0)
    );
}

#[test]
fn an_order_for_the_very_start_is_not_undone_by_the_commanders_own() {
    let desk = Desk::new();
    desk.write(
        "s.toml",
        "terrain = { size_km = 2, seed = 2, style = 'plain' }
        time_limit = '1m'
        sides = [{ name = 'blue' }]
        units = [{ side = 'blue', name = 'A', type = 'tank-company', at = [500, 500] }]
        orders = [{ at = '0s', side = 'blue', unit = '1/A', task = 'move', to = [1700, 1700] }]",
    );
    desk.run("run s.toml -o out");
    desk.run("export out --tracks tracks.csv --every 30");
    let tracks = desk.read("tracks.csv");
    let rows_at = |time: &'static str| tracks.lines().filter_map(move |row| row.strip_prefix(time));
    assert!(rows_at("30,").zip(rows_at("60,")).any(|(before, after)| before != after), "{tracks}");
}
