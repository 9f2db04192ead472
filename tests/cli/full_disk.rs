//! Work on a disk that fills, and has room again later. The disk is a small one in memory that only the test sees.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::server::Server;
use crate::support::{Desk, wait_until};

const FULL: &str = "the disk is full; free some space";

/// The folder `disk` of a desk. It lasts as long as the process that holds it.
struct Disk(Child);

impl Disk {
    fn new(desk: &mut Desk) -> Option<Self> {
        let script = "mkdir disk && mount -t tmpfs -o size=8m none disk && echo ready && exec cat";
        let mut holder = Command::new("unshare");
        holder.args(["--map-root-user", "--mount", "sh", "-c", script]).current_dir(desk.path(""));
        let (mut disk, mut said) =
            (holder.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map(Self), String::new());
        if let Ok(Self(holder)) = &mut disk {
            BufReader::new(holder.stdout.take().unwrap()).read_line(&mut said).unwrap();
        }
        let Some(disk) = disk.ok().filter(|_| said == "ready\n") else {
            let _ = writeln!(
                std::io::stderr(),
                "skipped: a test of a full disk needs `unshare` and user namespaces"
            );
            return None;
        };
        let holder = disk.0.id().to_string();
        desk.wrap(&["nsenter", "--target", &holder, "--user", "--mount", "--wd", "--preserve-credentials"]);
        Some(disk)
    }

    fn path(&self, name: &str) -> PathBuf {
        format!("/proc/{}/cwd/disk/{name}", self.0.id()).into()
    }

    fn leave_kb(&self, free_kb: u64) {
        let mut ballast = std::fs::File::create(self.path("ballast")).unwrap();
        let full = std::io::copy(&mut std::io::repeat(1), &mut ballast).unwrap_err();
        assert_eq!(full.kind(), std::io::ErrorKind::StorageFull);
        ballast.set_len(ballast.metadata().unwrap().len() - free_kb * 1024).unwrap();
    }

    fn make_room(&self) {
        std::fs::remove_file(self.path("ballast")).unwrap();
    }

    fn size_kb(&self, name: &str) -> u64 {
        fn size_kb(path: PathBuf) -> u64 {
            let Ok(entries) = path.read_dir() else {
                return path.metadata().unwrap().len().div_ceil(4096) * 4;
            };
            entries.map(|entry| size_kb(entry.unwrap().path())).sum()
        }
        size_kb(self.path(name))
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn a_run_says_what_to_do_and_then_ends_as_an_unbroken_one() {
    let mut desk = Desk::with_tanks();
    let Some(disk) = Disk::new(&mut desk) else { return };
    let whole = desk.hash("run tanks.toml -o disk/whole");
    let inputs_kb: u64 = ["map.terrain", "catalog.toml", "scenario.toml"]
        .map(|name| disk.size_kb(&format!("whole/{name}")))
        .iter()
        .sum();
    let recording_kb = disk.size_kb("whole/recording.mcap");

    disk.leave_kb(inputs_kb / 2);
    desk.refuse("run tanks.toml -o disk/early", &[FULL]);
    disk.make_room();
    assert_eq!(desk.hash("run tanks.toml -o disk/early --force"), whole);

    for (folder, free_kb) in
        [("midway", recording_kb / 2), ("late", recording_kb + disk.size_kb("whole/checkpoints") + 8)]
    {
        disk.leave_kb(inputs_kb + free_kb);
        let resume = format!("resume disk/{folder}");
        desk.refuse(&format!("run tanks.toml -o disk/{folder}"), &[FULL, &resume]);
        desk.refuse(&resume, &[FULL]);
        disk.make_room();
        assert_eq!(desk.hash(&resume), whole);
    }
}

#[test]
fn an_experiment_keeps_its_battles() {
    let mut desk = Desk::with_tanks();
    let Some(disk) = Disk::new(&mut desk) else { return };
    desk.run("experiment tanks.toml --runs 12 -o disk/whole");
    disk.leave_kb(disk.size_kb("whole/inputs") + 8);
    desk.refuse("experiment tanks.toml --runs 12 -o disk/parts", &["runs.jsonl", FULL]);
    disk.make_room();
    desk.start("experiment tanks.toml --runs 12 -o disk/parts", "have been fought before").finish();
    let [parts, whole] =
        ["parts", "whole"].map(|name| std::fs::read(disk.path(name).join("runs.csv")).unwrap());
    assert_eq!(parts, whole);
}

#[test]
fn a_file_that_cannot_be_replaced_stays_as_it_was() {
    let mut desk = Desk::new();
    let Some(disk) = Disk::new(&mut desk) else { return };
    desk.run("terrain generate --size 1 -o disk/map.terrain");
    let before = std::fs::read(disk.path("map.terrain")).unwrap();
    disk.leave_kb(4);
    desk.refuse("terrain generate --size 2 -o disk/map.terrain --force", &["map.terrain", FULL]);
    assert_eq!(std::fs::read(disk.path("map.terrain")).unwrap(), before);
    assert_eq!(disk.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn a_station_stops_its_clock_and_goes_on_without_a_gap() {
    let mut desk = Desk::new();
    let Some(disk) = Disk::new(&mut desk) else { return };
    let server = Server::start(&desk, "disk/station");
    let seat = server.begin_battle();
    server.post(&seat, "battle/clock", json!({ "step_s": 61 })).unwrap();
    wait_until(|| server.time(&seat) == 61);
    disk.leave_kb(0);
    // Each try fills more of the last block of some file, until the recording's is full too.
    for _ in 0..6 {
        let refusal = server.post(&seat, "battle/clock", json!({ "step_s": 120 })).unwrap_err();
        assert!(refusal.contains(FULL), "{refusal}");
        wait_until(|| server.situation(&seat)["frame"]["trouble"].to_string().contains(FULL));
    }
    // An order is given and logged, or else neither.
    let unit = server.situation(&seat)["brief"]["commands"][0].clone();
    let order = json!({ "orders": [{ "unit": unit, "task": { "task": "hold" } }] });
    let answers = [(); 12].map(|()| server.post(&seat, "orders", order.clone()));
    let given =
        answers.iter().filter(|answer| answer.as_ref().err().is_none_or(|said| said.contains("carried out")));
    let (given, log) = (given.count(), server.situation(&seat)["log"].take());
    assert!(
        given < 12
            && log.as_array().unwrap().iter().filter(|entry| entry["kind"] == "order").count() == given,
        "{answers:?}"
    );
    disk.make_room();
    let goal = server.time(&seat) + 70;
    server.post(&seat, "battle/clock", json!({ "step_s": 70 })).unwrap();
    wait_until(|| server.time(&seat) == goal);
    assert!(server.process.signal("TERM").success());

    assert_eq!(Server::start(&desk, "disk/station").time(&seat), goal);
}
