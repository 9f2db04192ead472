//! What `explain` says.

use defilade_base::{Tick, Vec2};
use defilade_model::{EventKind, Verdict};
use defilade_report::{Hindsight, Subject, explain};

use crate::rout::{BLUE, RED, decided, rout};
use crate::script::{Script, vale};

pub fn told(script: &Script, name: &str, time_s: u32, hindsight: Hindsight) -> String {
    let terrain = vale("Aubach");
    let recording = script.record(&terrain);
    let subject = Subject::find(&recording, name, None).unwrap();
    explain(&recording, Some(&terrain), subject, Tick(time_s), hindsight).to_string()
}

pub fn assert_says_in_order(text: &str, phrases: &[&str]) {
    let mut rest = text;
    for phrase in phrases {
        rest = rest.split_once(phrase).unwrap_or_else(|| panic!("`{phrase}` is not next in:\n{text}")).1;
    }
}

#[test]
fn a_decision_is_told_with_what_was_proposed_and_what_won() {
    assert_says_in_order(
        &told(&rout(), "red 2/A", 420, Hindsight::Recent),
        &[
            "Red 2/A, an armor platoon, at 0:07:00",
            "It had 1 vehicle and 3 soldiers in action, at Aubach. It had lost 2 vehicles and 1 soldier.",
            "the drill “fall-back”. Give way.",
            "Since 0:06:52 its step had been “run 1000 m to the rear”.",
            "Waiting until that was over: “defend”.",
            "It had received no order.",
            "Its latest decision was at 0:06:45",
            "Its reflexes proposed to fall back, because it has lost 60% of its strength.",
            "merit of 1.00, which its profile raised to 1.20",
            "proposed to go on defending",
            "lowered to 0.50",
            "The proposal to fall back won clearly. It decided to fall back.",
            "weapon skill medium",
            "means low",
            "it was broken",
            "tank 5 took command",
            "0:06:45  It broke.",
            "0:09:00  It decided to surrender.",
        ],
    );
}

#[test]
fn orders_and_refusals_are_told_and_nothing_before_its_time() {
    let script = rout();
    assert_says_in_order(
        &told(&script, "1/A", 100, Hindsight::Recent),
        &[
            "“move to the goal”",
            "come at 0:00:05: assault, goal Anvil.",
            "could not carry out “screen”, because",
        ],
    );
    assert_says_in_order(
        &told(&script, "1/A", 0, Hindsight::Recent),
        &[
            "It had no task.",
            "no order",
            "No decision",
            "0:00:20  It decided to assault, because it was ordered to.",
        ],
    );
    assert!(!told(&script, "2/A", 411, Hindsight::Recent).contains("step"));
}

#[test]
fn a_step_outlasts_a_decision_to_go_on() {
    let mut script = rout();
    let decision = decided(BLUE, "go on with the `assault` drill", &["assault"], vec![]);
    script.add(60, Vec2::ZERO, EventKind::Decided { decision });
    assert_says_in_order(
        &told(&script, "1/A", 70, Hindsight::Recent),
        &["Since 0:00:20 its step had been “move to the goal”.", "go on with the “assault” drill"],
    );
}

#[test]
fn each_verdict_has_its_own_words() {
    for (verdict, words) in [
        (Verdict::Blended, "blended"),
        (Verdict::AskedAgain, "thought again"),
        (Verdict::Leaned, "tipped the scale"),
        (Verdict::Froze, "froze"),
    ] {
        let mut script = rout();
        for event in &mut script.events {
            if let EventKind::Decided { decision } = &mut event.kind {
                decision.verdict = verdict;
            }
        }
        assert_says_in_order(&told(&script, "2/A", 420, Hindsight::Recent), &[words]);
    }
}

#[test]
fn a_soldier_is_explained_by_his_state_and_his_platoon() {
    let script = rout();
    let soldier =
        |number, time_s| told(&script, &format!("1/2/A rifleman {number}"), time_s, Hindsight::Recent);
    assert_says_in_order(
        &soldier(3, 420),
        &["was unhurt and pinned down", "1/2/A had made no decisions of its own", "part of 2/A", "fall-back"],
    );
    assert_says_in_order(&soldier(1, 420), &["dug in"]);
    assert_says_in_order(&soldier(4, 420), &["put out of action at 0:05:51 by tank 5"]);
    assert_says_in_order(&soldier(1, 600), &["had surrendered", "nobody in action", "Its last drill"]);
}

#[test]
fn all_changes_are_listed_on_request_even_in_a_stopped_run() {
    let mut script = Script { results: None, ..Script::new(&["blue", "red"]) };
    for time_s in 1..=10 {
        script.add(time_s, Vec2::ZERO, EventKind::Decided { decision: decided(BLUE, "wait", &[], vec![]) });
    }
    let [few, all] =
        [Hindsight::Recent, Hindsight::All].map(|hindsight| told(&script, "1/A", 9999, hindsight));
    assert_eq!([&few, &all].map(|text| text.matches("decided to wait").count()), [5, 10]);
    assert_says_in_order(&few, &["at 0:10:00", "It had no task.", "--all lists 5 more"]);
}

#[test]
fn names_are_found_as_people_write_them_or_refused_with_advice() {
    let mut script = rout();
    script.scenario.units[BLUE.index()].name = "2/A".to_owned();
    let recording = script.record(&vale("Aubach"));
    let find = |name, side| Subject::find(&recording, name, side).map(|subject| subject.unit);
    for (name, side) in [("red 2/A", None), (" RED  2/a", None), ("2/A", Some("Red")), ("tank 4", None)] {
        assert_eq!(find(name, side).unwrap(), RED, "{name}");
    }
    for (name, side, advice) in [
        ("2/A", None, "write `blue 2/A` or `red 2/A`"),
        ("red 2A", None, "did you mean `red 2/A`?"),
        ("2/A", Some("green"), "choose `blue` or `red`"),
        ("", None, "such as `blue 2/A`"),
        ("Napoleon", Some("red"), "such as `red 2/A`"),
    ] {
        assert_says_in_order(&find(name, side).unwrap_err().to_string(), &[advice]);
    }
}
