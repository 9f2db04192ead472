//! Each kind of stored file, cut off or with a changed byte.

use defilade_base::Draws;

use crate::support::Desk;

/// Has `check` look at each harm to a file, which is then whole again.
fn harm(desk: &Desk, name: &str, check: impl Fn(&[u8])) {
    let (whole, mut draws) = (std::fs::read(desk.path(name)).unwrap(), Draws::new(1, name));
    for round in 0..6 {
        let (mut bytes, at) = (whole.clone(), draws.between(0.1, 0.9) * whole.len() as f32);
        if round % 2 == 0 {
            bytes.truncate(at as usize);
        } else {
            bytes[at as usize] ^= 1;
        }
        desk.write(name, &bytes);
        check(&bytes);
    }
    desk.write(name, whole);
}

#[test]
fn a_run_with_a_damaged_map_save_scenario_or_catalog_is_not_resumed() {
    let desk = Desk::with_tanks();
    let whole = desk.hash("run tanks.toml -o whole");
    desk.run("run tanks.toml -o run --stop-at 2m");
    let save = "run/checkpoints/000120.save";
    harm(&desk, "run/map.terrain", |_| desk.refuse("resume run", &["map.terrain", "copy or make it again"]));
    harm(&desk, save, |_| desk.refuse("resume run", &["000120.save", "delete it"]));
    for name in ["scenario.toml", "catalog.toml"] {
        harm(&desk, &format!("run/{name}"), |_| desk.refuse("resume run", &[name]));
    }
    std::fs::remove_file(desk.path(save)).unwrap();
    assert_eq!(desk.hash("resume run"), whole);
}

#[test]
fn a_recording_that_is_cut_off_is_fought_on_and_one_with_a_changed_byte_is_refused() {
    let desk = Desk::with_tanks();
    let whole = desk.hash("run tanks.toml -o run");
    let length = desk.path("run/recording.mcap").metadata().unwrap().len() as usize;
    harm(&desk, "run/recording.mcap", |bytes| {
        let output = desk.attempt("resume run --json");
        let (printed, said) =
            (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        // No battle is in its indexes, so a change there does no harm.
        let is_refusal_due = bytes.len() == length || said.contains("before the battle's start");
        let is_refused = is_refusal_due && said.contains("recording.mcap") && said.contains("again");
        assert!(is_refused || printed.contains(whole.as_str().unwrap()), "{printed}{said}");
    });
}

#[test]
fn an_experiment_takes_no_damaged_battle_for_whole() {
    let (desk, line) = (Desk::with_tanks(), "experiment tanks.toml --runs 3 --threads 1 -o study");
    desk.run(line);
    let (table, length) = (desk.read("study/runs.csv"), desk.read("study/runs.jsonl").len());
    harm(&desk, "study/runs.jsonl", |bytes| {
        if bytes.len() == length {
            desk.refuse(line, &["runs.jsonl: line", "delete it"]);
        } else {
            desk.run(line);
            assert_eq!(desk.read("study/runs.csv"), table);
        }
    });
    harm(&desk, "study/experiment.json", |_| desk.refuse(line, &["--force"]));
}
