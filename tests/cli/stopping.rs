//! Runs that are interrupted or killed.

use std::time::Duration;

use defilade_base::Draws;
use serde_json::Value;

use crate::support::Desk;

const SCENARIO: &str = "terrain = { size_km = 3, seed = 3, style = 'plain', cell_m = 20 }
time_limit = '20m'
sides = [{ name = 'blue', commander = 'rush' }, { name = 'red', commander = 'rush' }]
objectives = [{ kind = 'occupy', at = [1500, 1500] }]
units = [
  { side = 'blue', name = 'A', type = 'tank-platoon', at = [400, 1500] },
  { side = 'red', name = 'R', type = 'tank-platoon', at = [2600, 1500] },
]
";

fn hash(desk: &Desk, line: &str) -> Value {
    serde_json::from_str::<Value>(&desk.run(line)).unwrap()["state_hash"].take()
}

/// A desk with the scenario, and the hash of its unbroken battle.
fn desk() -> (Desk, Value) {
    let desk = Desk::new();
    desk.write("tanks.toml", SCENARIO);
    let whole = hash(&desk, "run tanks.toml -o whole --json");
    (desk, whole)
}

/// Waits until a run has recorded a minute of its battle.
fn await_recording(desk: &Desk, folder: &str) {
    let has_recorded = || {
        std::thread::sleep(Duration::from_millis(20));
        desk.attempt(&format!("explain {folder} --unit A --at 1m")).status.success()
    };
    assert!(std::iter::repeat_with(has_recorded).take(3000).any(|has| has), "{folder} records nothing");
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_a_run_which_then_ends_as_the_unbroken_one() {
    use std::os::unix::process::ExitStatusExt;

    let (desk, whole) = desk();
    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        let run = desk.start(&format!("run tanks.toml --speed 30 -o {signal}"), "");
        await_recording(&desk, signal);
        assert_eq!(run.signal(signal).signal(), Some(number));
        assert_eq!(std::fs::read_dir(desk.path(signal).join("checkpoints")).unwrap().count(), 1);
        assert_eq!(hash(&desk, &format!("resume {signal} --json")), whole);
    }
}

#[test]
fn a_run_that_is_killed_at_any_moment_ends_as_the_unbroken_one() {
    let (desk, whole) = desk();
    let mut draws = Draws::new(1, "kills");
    for folder in ["first", "second", "third"] {
        let run = desk.start(&format!("run tanks.toml --speed 1500 -o {folder}"), "");
        await_recording(&desk, folder);
        std::thread::sleep(Duration::from_secs_f32(draws.between(0.0, 0.7)));
        drop(run);
        assert_eq!(hash(&desk, &format!("resume {folder} --json")), whole);
    }
}
