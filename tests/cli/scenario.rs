//! `defilade scenario ...`

use defilade_terrain::sketch::Sketch;
use serde_json::Value;

use crate::support::Desk;

fn desk_with_map() -> Desk {
    let desk = Desk::new();
    Sketch::new(5000.0, 4000.0).cell(20.0).build().save(&desk.path("maps/plain.terrain")).unwrap();
    desk
}

/// The TOML examples of a page of the manual.
fn examples(page: &str) -> impl Iterator<Item = &str> {
    page.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next())
}

#[test]
fn a_new_scenario_works_from_where_it_is_saved() {
    let desk = desk_with_map();
    let new =
        "scenario new --terrain maps/plain.terrain --blue 2xcompany --red platoon --minutes 50 -o a/b/s.toml";
    desk.run(new);
    assert!(desk.read("a/b/s.toml").contains("../../maps/plain.terrain"));
    let contents: Value = serde_json::from_str(&desk.run("scenario check a/b/s.toml --json")).unwrap();
    assert_eq!(contents["time_limit_s"], 3000);
    let first = &contents["units"][0];
    assert_eq!((&first["name"], &first["side"]), (&"A".into(), &"blue".into()));
    assert!((first["lat"].as_f64().unwrap() - 49.67).abs() < 0.03 && first["lon"].is_f64());
    desk.refuse(new, &["s.toml", "--force"]);
}

#[test]
fn a_refused_scenario_is_not_written() {
    let desk = desk_with_map();
    let cases = [
        ("--blue 100000xdivision", "500000"),
        ("--blue company --from -1,2", "off the map"),
        ("--blue company --minutes -5", "--minutes"),
        ("--blue company --blue-quality vetran", "`veteran`"),
        ("--blue company --red-doctrine loose", "`dispersed`, `irregular` or `massed`"),
        ("--blue company --weather fogg", "`fog`"),
        ("--blue company --start 2026-06-21", "no time of day"),
        ("--blue company --kind raid", "attack or meeting"),
    ];
    for (flags, said) in cases {
        desk.refuse(
            &format!("scenario new --terrain maps/plain.terrain --red company {flags} -o s.toml"),
            &[said],
        );
    }
    desk.refuse("scenario new --terrain river --blue company --red company -o s.toml", &["river-crossing"]);
    assert!(!desk.path("s.toml").exists());
}

#[test]
fn a_mistake_is_shown_in_its_line() {
    let desk = Desk::new();
    let text = desk.run("scenario show river-crossing");
    desk.write("typo.toml", format!("tme_limit = 5\n{text}"));
    desk.refuse("scenario check typo.toml", &["typo.toml:1", "tme_limit = 5", "`time_limit`"]);
    desk.refuse("scenario show river", &["river-crossing"]);
    assert!(desk.run("scenario list").starts_with("river-crossing"));
}

#[test]
fn the_manuals_examples_load() {
    let desk = Desk::new();
    let battle = examples(include_str!("../../docs/scenarios.md")).next().unwrap();
    assert!(battle.lines().count() <= 30);
    desk.write("mine.toml", examples(include_str!("../../docs/catalog.md")).next().unwrap());
    let heavy = battle.replace("type = \"company\"", "type = \"heavy-company\"");
    desk.write("plain.toml", battle);
    desk.write("heavy.toml", format!("catalog = \"mine.toml\"\n{heavy}"));
    assert!(desk.run("scenario check plain.toml").contains("4 tank\n"));
    assert!(desk.run("scenario check heavy.toml").contains("9 heavy-tank\n"));
}

#[test]
fn a_new_scenario_takes_qualities_and_doctrines() {
    let desk = desk_with_map();
    let forces =
        "--blue platoon --red platoon --blue-quality Veteran --red-quality green --red-doctrine massed";
    desk.run(&format!("scenario new --terrain maps/plain.terrain {forces} -o s.toml"));
    let said = desk.run("scenario check s.toml");
    for troops in ["quality veteran; doctrine dispersed", "quality green; doctrine massed"] {
        assert!(said.contains(troops), "{said}");
    }
}

#[test]
fn the_manuals_plan_and_drill_are_shown_as_they_were_understood() {
    let desk = Desk::new();
    let plan = examples(include_str!("../../docs/plans.md")).next().unwrap();
    desk.write("raid.toml", examples(include_str!("../../docs/drills.md")).next().unwrap());
    desk.write("mine.toml", examples(include_str!("../../docs/catalog.md")).nth(1).unwrap());
    let head = "drills = 'raid.toml'\ncatalog = 'mine.toml'\nfriction = false\n";
    desk.write("s.toml", head.to_owned() + &plan.replacen("\"assault\"", "\"raid\"", 1));

    let said = desk.run("scenario check s.toml");
    let lines = [
        "Friction is switched off",
        "blue PL Red: phase-line",
        "Plan of blue 3/A",
        "support-by-fire to SBF 1 toward Anvil",
        "3/A is ready in Support or at 30m  raid to Anvil",
        "0:50:00  red 1: withdraw to Rally",
        "No mistakes found.",
    ];
    lines.iter().for_each(|line| assert!(said.contains(line), "{line} not in {said}"));

    let contents: Value = serde_json::from_str(&desk.run("scenario check s.toml --json")).unwrap();
    assert_eq!((&contents["profile"], &contents["friction"]), (&true.into(), &false.into()));
    assert_eq!(contents["units"][0]["quality"], "veteran");
    assert_eq!(contents["plans"][1]["phases"][1]["to"]["name"], "Anvil");
    assert_eq!(contents["orders"][0]["at_s"], 3000);
}

#[test]
fn a_bundled_drill_is_printed_to_start_from() {
    let desk = Desk::new();
    let list = desk.run("scenario drills");
    assert!(list.lines().any(|line| line.starts_with("fall-back") && line.contains("reflex")), "{list}");
    desk.refuse("scenario drills ambsh", &["`ambush`"]);

    let text = desk.run("scenario drills road_march");
    desk.write("s.toml", format!("drills = 'march.toml'\n{}", desk.run("scenario show river-crossing")));
    desk.write("march.toml", text.replace("steps = [", "steps = [\n'dismont',"));
    let line = text.lines().position(|line| line.starts_with("steps")).unwrap() + 2;
    desk.refuse("scenario check s.toml", &[&format!("march.toml:{line}"), "`dismount`"]);
}

#[test]
fn the_published_schemas_are_current() {
    let published = [
        ("scenario", include_str!("../../schemas/scenario.schema.json")),
        ("catalog", include_str!("../../schemas/catalog.schema.json")),
        ("drill", include_str!("../../schemas/drill.schema.json")),
    ];
    for (format, text) in published {
        let command = format!("scenario schema {format}");
        let current = Desk::new().run(&command).lines().eq(text.lines());
        assert!(current, "run: cargo run -- {command} > schemas/{format}.schema.json");
    }
}

#[test]
fn keys_about_aggregates_that_change_nothing_are_warned_of() {
    let desk = desk_with_map();
    let warnings = |template: &str| {
        let text = format!(
            "terrain = 'maps/plain.terrain'
            sides = [{{ name = 'blue' }}, {{ name = 'red' }}]
            resolution = 'company'
            detail = [{{ at = [1500, 1500], radius_m = 300 }}]
            units = [
              {{ side = 'blue', name = '1', type = '{template}', at = [600, 600], resolution = 'company' }},
              {{ side = 'red', name = '1', type = 'platoon', at = [2000, 1000] }},
            ]"
        );
        desk.write("s.toml", text);
        let said = desk.run("scenario check s.toml");
        ["the `resolution` of blue `1` changes nothing", "covers no company", "`detail` change nothing"]
            .map(|warning| said.contains(warning))
    };
    assert_eq!([warnings("platoon"), warnings("company")], [[true; 3], [false; 3]]);
}

#[test]
fn likely_slips_are_warned_of() {
    let desk = desk_with_map();
    desk.write(
        "s.toml",
        "terrain = 'maps/plain.terrain'
        sides = [{ name = 'blue' }, { name = 'red' }, { name = 'green' }]
        objectives = [{ kind = 'find', target = 'R', at = [1000, 1000], sides = ['blue'] }]
        units = [
          { side = 'blue', type = 'truck', at = [4, 3] },
          { side = 'red', name = 'R', type = 'truck', at = [2000, 1000] },
        ]",
    );
    let said = desk.run("scenario check s.toml");
    for warning in ["`green` has no forces", "`R` starts 700 m outside", "write [4000, 3000]"] {
        assert!(said.contains(warning), "{said}");
    }
}

#[test]
fn a_new_scenario_takes_weather_and_a_start() {
    let desk = desk_with_map();
    let flags = "--blue platoon --red platoon --weather Fog --start 2026-06-21T04:30+02:00";
    desk.run(&format!("scenario new --terrain maps/plain.terrain {flags} -o s.toml"));
    let contents: Value = serde_json::from_str(&desk.run("scenario check s.toml --json")).unwrap();
    assert_eq!(contents["start"], "2026-06-21T02:30:00Z");
    assert_eq!(contents["weather"][0]["kind"], "fog");
}

/// The manual's first battle, with its examples of the environment and of a town.
fn battle_with_everything() -> String {
    let mut examples = examples(include_str!("../../docs/scenarios.md"));
    let battle =
        examples.next().unwrap().replace("{ name = \"red\" }", "{ name = 'red' }, { name = 'town' }");
    let marks = ["[[weather]]", "[[obstacles]]", "[[hazards]]", "\"crowd\""];
    let parts = examples.filter(|example| marks.iter().any(|mark| example.contains(mark)));
    let head = "start = 2026-06-21T04:30:00Z\nmud = 0.5\n";
    let battle = battle.replace("dismounted = true", "fuel = 0.25");
    [head, &battle, &parts.collect::<String>()].concat()
}

#[test]
fn the_manuals_environment_is_shown_as_it_was_understood() {
    let desk = Desk::new();
    desk.write("s.toml", battle_with_everything());
    let said = desk.run("scenario check s.toml");
    let lines = [
        "town (civilian, against nobody)",
        "  fuel 25%\n",
        "Starts at 2026-06-21T04:30:00Z",
        "Weather from 0:00:00: fog, visibility 300 m",
        "Ground: 0 cm of snow, mud 0.5",
        "Obstacle: red minefield from",
        "14 m across, known to blue, red, town",
        "Hazard within 250 m",
        "No mistakes found.",
    ];
    lines.iter().for_each(|line| assert!(said.contains(line), "{line} not in {said}"));

    let contents: Value = serde_json::from_str(&desk.run("scenario check s.toml --json")).unwrap();
    assert_eq!((&contents["others"], &contents["harm_points"]), (&true.into(), &2.0.into()));
    assert_eq!(contents["weather"][1]["at_s"], 1200);
    assert_eq!(contents["obstacles"][0]["known_to"], serde_json::json!(["red"]));
    assert_eq!(contents["hazards"][0]["from_s"], 600);
    assert_eq!(contents["units"][0]["fuel"], 1.0);
}

#[test]
fn a_run_without_a_model_is_the_run_with_its_key_off() {
    let desk = Desk::new();
    let battle = battle_with_everything();
    desk.write("on.toml", &battle);
    desk.write("off.toml", format!("others = false\nenvironment = false\nsustainment = false\n{battle}"));
    let summary = |line: &str| {
        serde_json::from_str::<Value>(&desk.run(&format!("run {line} --minutes 1 --json"))).unwrap()
    };
    let by_flag = summary("on.toml --without others,environment --without sustainment -o flag");
    assert_eq!(by_flag["state_hash"], summary("off.toml -o key")["state_hash"]);
    assert_eq!(by_flag["sides"]["town"]["entities"], 0);
    assert_eq!(desk.read("flag/scenario.toml"), desk.read("key/scenario.toml"));
    assert!(desk.run("scenario check flag/scenario.toml").contains("The model `others` is switched off"));

    desk.refuse("run on.toml --without radios", &["`communications`"]);
    for change in ["red=civilian", "town=rush"] {
        desk.refuse(&format!("run on.toml --commander {change}"), &["cannot change whether"]);
    }
}
