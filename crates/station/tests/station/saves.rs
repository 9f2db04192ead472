//! Saving, loading, forking, and stations that stop.

use std::io::Write;
use std::path::Path;

use defilade_record::{Recording, RunFolder};
use serde_json::{Value, json};

use crate::support::{Party, Server, distance, entry};

const GOAL: [f32; 2] = [400.0, 1300.0];

/// At 70 s, with Anvil on the move, a message sent, and an order for Bolt that no tick has followed.
fn under_way(server: &Server) -> Party {
    let party = server.planning();
    party.ann.march(party.unit("Anvil"), [1200.0, 400.0]).ok();
    party.umpire.step(70);
    party.ann.post("/api/messages", json!({ "text": "Moving" })).ok();
    party.bob.march(party.unit("Bolt"), GOAL).ok();
    party
}

/// The truth after five more minutes.
fn later(party: &Party) -> Value {
    party.umpire.step(300);
    party.umpire.view()
}

fn journal(workspace: &Path, party: &Party) -> std::fs::File {
    let path = workspace.join("runs").join(party.battle()).join("journal.jsonl");
    std::fs::OpenOptions::new().append(true).open(path).unwrap()
}

#[test]
fn a_station_that_is_started_again_has_the_same_keys_time_and_orders() {
    let server = Server::new();
    let (party, unbroken) = (under_way(&server), later(&under_way(&server)));
    let (host, before) = (server.host.clone(), [&party.umpire, &party.bob].map(|seat| seat.situation()));
    let server = server.restart();
    let party = server.party(party.seating);
    assert_eq!(server.welcome(&host).get("/api/state").ok()["is_host"], true);
    assert_eq!([&party.umpire, &party.bob].map(|seat| seat.situation()), before);
    assert_eq!(later(&party), unbroken);
    assert!(distance(&unbroken, party.unit("Bolt"), GOAL) < 300.0);
}

#[test]
fn a_killed_station_loses_only_the_line_that_it_was_writing() {
    let first = Server::new();
    let party = under_way(&first);
    let second = first.after_a_crash(|workspace| {
        journal(workspace, &party).write_all(br#"{"time":70,"record":{"inp"#).unwrap();
    });
    let resumed = second.party(party.seating.clone());
    assert_eq!(resumed.bob.situation(), party.bob.situation());
    assert_eq!(later(&resumed), later(&party));

    resumed.ann.post("/api/messages", json!({ "text": "Back" })).ok();
    let third = second.after_a_crash(|_| {});
    assert_eq!(third.welcome(&party.bob).log("message"), ["Moving", "Back"]);
    assert_eq!(third.welcome(&party.umpire).view(), party.umpire.view());
}

#[test]
fn orders_given_before_h_hour_outlast_a_crash() {
    let first = Server::new();
    let party = first.planning();
    party.bob.march(party.unit("Bolt"), GOAL).ok();
    let second = first.after_a_crash(|_| {});
    let resumed = second.party(party.seating.clone());
    assert_eq!(resumed.bob.situation()["brief"]["stage"], "planning");
    assert_eq!(later(&resumed), later(&party));
}

#[test]
fn a_damaged_journal_is_named_and_the_other_battles_still_open() {
    let first = Server::new();
    let (broken, sound) = (first.planning(), first.planning());
    let second =
        first.after_a_crash(|workspace| journal(workspace, &broken).write_all(b"rubbish\n").unwrap());
    second.welcome(&broken.ann).get("/api/battle").refused(409, "journal.jsonl: line");
    assert_eq!(second.welcome(&sound.ann).situation(), sound.ann.situation());
    assert_eq!(second.host.get("/api/library").ok()["battles"].as_array().unwrap().len(), 2);
}

#[test]
fn a_changed_journal_line_is_refused_and_can_be_emptied_without_harm_to_the_rest() {
    let first = Server::new();
    let party = under_way(&first);
    party.ann.post("/api/messages", json!({ "text": "Two tanks" })).ok();
    party.umpire.post("/api/battle/save", json!({ "name": "Later" })).ok();
    let saves = |server: &Server| server.host.get("/api/library").ok()["battles"][0]["saves"].take();
    let after = |change: fn(&str) -> String| {
        first.after_a_crash(|workspace| {
            let path = workspace.join("runs").join(party.battle()).join("journal.jsonl");
            std::fs::write(&path, change(&std::fs::read_to_string(&path).unwrap())).unwrap();
        })
    };
    let changed = after(|text| text.replace("Two tanks", "Ten tanks"));
    changed.welcome(&party.ann).get("/api/battle").refused(409, "its checksum is wrong");
    let unended = after(|text| format!("{}x", text.trim_end()));
    unended.welcome(&party.ann).get("/api/battle").refused(409, "its line end");

    let emptied = after(|text| {
        text.split_inclusive('\n').map(|line| if line.contains("Two tanks") { "\n" } else { line }).collect()
    });
    assert!(!emptied.welcome(&party.ann).situation().to_string().contains("Two tanks"));
    assert_eq!(saves(&emptied), saves(&first));
}

#[test]
fn a_save_loads_as_it_was_whatever_came_after_it() {
    let server = Server::new();
    let party = under_way(&server);
    party.umpire.post("/api/battle/save", json!({ "name": "Before the ford" })).ok();
    let saved = party.umpire.view();
    party.bob.march(party.unit("Bolt"), [1000.0, 800.0]).ok();
    party.ann.post("/api/messages", json!({ "text": "Too late" })).ok();
    party.umpire.step(60);

    let library = server.host.get("/api/library").ok();
    let save = &entry(&library["battles"], "battle", party.battle()).unwrap()["saves"][0];
    assert!(save["name"] == "Before the ford" && save["time"] == 70, "{save}");
    let load =
        |number| server.host.post("/api/battles/fork", json!({ "battle": party.battle(), "save": number }));
    load(json!(0)).refused(404, "no save 0");
    let loaded = server.party(load(save["number"].clone()).ok());
    assert_eq!(loaded.umpire.view(), saved);
    assert_eq!(loaded.bob.log("message"), ["Moving"]);
    assert_eq!(later(&loaded), later(&under_way(&server)));
}

#[test]
fn a_fork_has_new_keys_goes_as_its_parent_did_and_leaves_it_alone() {
    let server = Server::new();
    let party = under_way(&server);
    let expected = later(&party);
    let fork = |body| party.umpire.post("/api/battles/fork", body);
    fork(json!({ "time": 371 })).refused(409, "choose a moment before");
    fork(json!({})).refused(400, "either `time` or `save`");
    assert_eq!(std::fs::read_dir(server.path("runs")).unwrap().count(), 1);

    let twin = server.party(fork(json!({ "time": 70 })).ok());
    assert!(twin.ann.key != party.ann.key && twin.battle() != party.battle());
    assert_eq!(later(&twin), expected);

    let red = server.seat(&fork(json!({ "time": 33, "side": "red" })).ok(), "Commander");
    red.march(party.unit("Viper"), [2000.0, 2600.0]).ok();
    red.step(10);
    assert!(red.view()["time"] == 43 && red.log("message").is_empty());
    assert_eq!(party.umpire.view(), expected);
}

#[test]
fn a_fork_from_the_moment_when_a_battle_was_ended_goes_on() {
    let server = Server::new();
    let party = under_way(&server);
    party.umpire.post("/api/battle/end", json!({})).ok();
    party.umpire.wait();
    let fork = server.party(party.umpire.post("/api/battles/fork", json!({ "time": 70 })).ok());
    fork.umpire.step(10);
    assert_eq!(fork.umpire.view()["time"], 80);
}

#[test]
fn a_deleted_battle_takes_its_folder_and_its_keys_along() {
    let server = Server::new();
    let party = under_way(&server);
    let path = format!("/api/battles?battle={}", party.battle());
    server.host.delete(&path).ok();
    server.host.delete(&path).refused(404, "no battle");
    party.ann.get("/api/battle").refused(401, "key");
    assert_eq!(std::fs::read_dir(server.path("runs")).unwrap().count(), 0);
}

#[test]
fn an_order_that_no_tick_has_followed_is_settled_into_the_recording() {
    let server = Server::new();
    let party = under_way(&server);
    let inputs = |folder: &RunFolder| Recording::open(folder).unwrap().inputs().len();
    server.after_a_crash(|workspace| {
        let folder = RunFolder::new(workspace.join("runs").join(party.battle()));
        let before = inputs(&folder);
        for _ in 0..2 {
            defilade_station::settle_run(folder.path()).unwrap();
            assert_eq!(inputs(&folder), before + 1);
        }
    });
}
