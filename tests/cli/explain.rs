//! `explain`.

use std::path::Path;

use serde_json::Value;

use crate::support::Desk;

/// The side and name of the first blue unit that was given an order in the run `fight`.
pub fn first_ordered(desk: &Desk) -> (String, String) {
    desk.run("export fight --events ordered.csv");
    let events = desk.read("ordered.csv");
    let mut rows = events.lines().map(|row| row.split(',').collect::<Vec<_>>());
    let row = rows.find(|row| row[1] == "ordered" && row[6] == "blue" && !row[7].contains(' ')).unwrap();
    (row[6].to_owned(), row[7].to_owned())
}

#[test]
fn a_unit_is_explained_in_words_and_as_json() {
    let desk = Desk::new();
    desk.run("run river-crossing --minutes 5 -o fight");
    let (side, unit) = first_ordered(&desk);
    let line = format!("explain fight --unit {unit} --side {side} --at 4m");
    let text = desk.run(&line);
    assert!(text.contains("at 0:04:00") && text.contains("Its last order had come at"), "{text}");
    assert!(
        text.contains("proposed to") && text.contains("It decided to") && text.contains("weapon skill"),
        "{text}"
    );
    let document: Value = serde_json::from_str(&desk.run(&format!("{line} --json"))).unwrap();
    assert!(document["unit"] == *unit && document["time_s"] == 240 && document["text"] == text.trim_end());

    std::fs::remove_file(desk.path("fight/map.terrain")).unwrap();
    assert!(desk.run(&line).contains("at grid "));
    desk.refuse(&format!("explain fight --unit {unit} --side {side} --at 6m"), &["fight", "end at 0:05:00"]);
    desk.refuse("explain fight --unit Napoleon", &["Napoleon", "such as"]);
    desk.refuse("explain fight --unit A --side green", &["green", "`blue` or `red`"]);
    desk.refuse("explain fight --unit A --at soon", &["`soon` is not a time"]);
    desk.refuse("explain elsewhere --unit A", &["elsewhere", "no such folder"]);
}

#[test]
fn a_stopped_run_of_the_first_format_says_that_it_has_no_reasons() {
    let desk = Desk::new();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/exercise/tests/stored/format-1");
    std::fs::create_dir(desk.path("fight")).unwrap();
    std::fs::copy(stored.join("recording.mcap"), desk.path("fight/recording.mcap")).unwrap();
    let (side, unit) = first_ordered(&desk);
    let text = desk.run(&format!("explain fight --unit {unit} --side {side}"));
    assert!(
        text.contains("at 0:16:00") && text.contains("Its last order") && text.contains("holds no reasons"),
        "{text}"
    );
}
