//! Runs, experiments and stations that are interrupted or killed.

use std::time::Duration;

use defilade_base::Draws;
use serde_json::{Value, json};

use crate::server::Server;
use crate::support::{Desk, wait_until};

/// A desk with the scenario, and the hash of its unbroken battle.
fn desk() -> (Desk, Value) {
    let desk = Desk::with_tanks();
    let whole = desk.hash("run tanks.toml -o whole");
    (desk, whole)
}

/// Waits until a run has recorded a minute of its battle.
fn await_recording(desk: &Desk, folder: &str) {
    wait_until(|| desk.attempt(&format!("explain {folder} --unit A --at 1m")).status.success());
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
        assert_eq!(desk.hash(&format!("resume {signal}")), whole);
    }
}

#[test]
fn a_run_that_is_killed_at_any_moment_ends_as_the_unbroken_one() {
    let (desk, whole) = desk();
    let mut draws = Draws::new(1, "kills");
    for folder in ["first", "second", "third"] {
        let run = desk.start(&format!("run tanks.toml --speed 60 -o {folder}"), "");
        await_recording(&desk, folder);
        std::thread::sleep(Duration::from_secs_f32(draws.between(0.0, 1.5)));
        drop(run);
        assert!(!desk.path(folder).join("summary.json").exists(), "it had ended before it was killed");
        assert_eq!(desk.hash(&format!("resume {folder}")), whole);
    }
}

#[test]
fn a_run_that_was_killed_before_it_recorded_can_be_replaced() {
    let (desk, whole) = desk();
    std::fs::create_dir(desk.path("early")).unwrap();
    [".lock", "map.terrain", ".defilade-a1B2c3"]
        .iter()
        .for_each(|name| desk.write(&format!("early/{name}"), ""));
    assert_eq!(desk.hash("run tanks.toml -o early --force"), whole);
}

#[test]
fn an_experiment_that_is_killed_again_and_again_keeps_its_battles_and_ends_as_the_unbroken_one() {
    let (desk, mut draws) = (Desk::with_tanks(), Draws::new(1, "kills"));
    let line = |folder: &str| format!("experiment tanks.toml --runs 100 --threads 2 -o {folder}");
    let ledger = || std::fs::read_to_string(desk.path("parts/runs.jsonl")).unwrap_or_default();
    desk.run(&line("whole"));
    // The first is killed while it still lays out its folder.
    for battles in [0, 5, 15, 25] {
        let (before, running) = (ledger(), desk.start(&line("parts"), ""));
        wait_until(|| desk.path("parts/runs.jsonl").exists() && ledger().lines().count() >= battles);
        std::thread::sleep(Duration::from_secs_f32(draws.between(0.0, 0.03)));
        drop(running);
        assert!(battles > 5 || ledger().lines().count() < 100, "it had ended before it was killed");
        assert!(ledger().starts_with(&before[..before.rfind('\n').unwrap_or(0)]));
    }
    desk.run(&line("parts"));
    assert_eq!(desk.read("parts/runs.csv"), desk.read("whole/runs.csv"));
    assert_eq!(ledger().lines().count(), 100);
}

#[test]
fn a_station_that_is_killed_again_and_again_keeps_all_that_it_answered_for() {
    let (desk, mut draws) = (Desk::new(), Draws::new(1, "kills"));
    let mut server = Server::start(&desk, "station");
    let seat = server.begin_battle();
    for round in 1..=4 {
        server.post(&seat, "battle/clock", json!({ "running": true, "speed": 100 })).unwrap();
        std::thread::sleep(Duration::from_secs_f32(draws.between(0.0, 0.6)));
        let (text, reached) = (format!("Round {round}"), server.time(&seat));
        server.post(&seat, "messages", json!({ "text": text })).unwrap();
        std::thread::sleep(Duration::from_secs_f32(draws.between(0.0, 0.05)));
        drop(server);

        server = Server::start(&desk, "station");
        assert!(server.time(&seat) >= reached);
        let log = server.situation(&seat)["log"].to_string();
        assert!((1..=round).all(|earlier| log.contains(&format!("Round {earlier}"))), "{log}");
    }
}

#[cfg(unix)]
#[test]
fn a_station_and_a_logger_end_well_at_a_signal_from_their_first_word_on() {
    let desk = Desk::new();
    for signal in ["INT", "TERM"] {
        assert!(Server::start(&desk, "station").process.signal(signal).success());
        let free = std::net::UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let logger = desk.start(&format!("dis record --listen {free} -o log.pcap --force"), "Recording");
        assert!(logger.signal(signal).success());
    }
}
