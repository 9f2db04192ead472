//! Light and weather.

use defilade_base::vec2;
use defilade_model::{EventKind, Mission, Task};

use super::assert_less;
use crate::vignette::{BLUE, MACHINES, Vignette, plain, unit};

const MIDNIGHT: &str = "start = '2024-12-01T00:00'";

/// How far away `watcher` first sees trucks that drive up to it.
fn sighting_m(more: &str, watcher: &str) -> impl Fn(u64) -> f32 + use<> {
    let units = [
        unit("blue", "A", watcher, [500, 1500], "weapons = 'hold'"),
        unit("red", "R", "transport-platoon", [3500, 1500], ""),
    ];
    let first = Vignette::on(plain(), &format!("{more}\n{MACHINES}"), &units);
    move |seed| {
        let mut field = first.again(seed);
        field.order("R", Task::Move { to: vec2(550.0, 1500.0) });
        field.until(1500, |field| !field.battle.world().side_picture(BLUE).tracks().is_empty());
        field.middle("R").x - 500.0
    }
}

#[test]
fn each_sensor_suffers_in_its_own_way() {
    let fog = "weather = 'fog'";
    assert_less(
        "meters to a sighting by eye, in fog and not",
        sighting_m(fog, "crewman"),
        sighting_m("", "crewman"),
    );
    assert_less(
        "meters to a sighting in fog, by eye and by heat",
        sighting_m(fog, "crewman"),
        sighting_m(fog, "tank"),
    );
    assert_less(
        "meters to a sighting in fog, by heat and by radar",
        sighting_m(fog, "tank"),
        sighting_m(fog, "surveillance-car"),
    );
    assert_less(
        "meters to a sighting at night, by eye and by goggles",
        sighting_m(MIDNIGHT, "crewman"),
        sighting_m(MIDNIGHT, "rifleman"),
    );
    assert_less(
        "meters to a sighting at night, by goggles and by heat",
        sighting_m(MIDNIGHT, "rifleman"),
        sighting_m(MIDNIGHT, "tank"),
    );
    assert_eq!(
        sighting_m(&format!("{fog}\nenvironment = false"), "crewman")(1),
        sighting_m("", "crewman")(1)
    );
}

#[test]
fn a_listening_post_hears_what_it_cannot_see() {
    let map = plain().heights(|at| 100.0 + (40.0 - 0.2 * (at.x - 1200.0).abs()).max(0.0));
    let mut field = Vignette::on(
        map,
        MACHINES,
        &[
            unit("blue", "A", "surveillance-car", [500, 1500], ""),
            unit("red", "R", "tank-platoon", [2200, 500], ""),
        ],
    );
    field.run(200);
    assert!(field.battle.world().side_picture(BLUE).tracks().is_empty());
    field.order("R", Task::Move { to: vec2(2200.0, 2500.0) });
    field.until(300, |field| {
        field.battle.world().side_picture(BLUE).tracks().iter().any(|track| track.error_m > 100.0)
    });
}

#[test]
fn flares_show_at_night_what_the_eye_would_miss() {
    let units = [
        unit("blue", "A", "crewman", [2000, 1500], "weapons = 'hold'"),
        unit("blue", "M", "mortar-platoon", [200, 200], ""),
        unit("red", "R", "transport-platoon", [2700, 1500], ""),
    ];
    let first = Vignette::on(plain(), &format!("{MIDNIGHT}\n{MACHINES}"), &units);
    let unseen = |task: &str, seed| {
        let mut field = first.again(seed);
        field.task("M", Mission::new(task).toward(vec2(2700.0, 1500.0)));
        field.run(180);
        6.0 - field.battle.world().side_picture(BLUE).tracks().len() as f32
    };
    assert_less(
        "trucks unseen of six, under flares and not",
        |seed| unseen("illuminate", seed),
        |seed| unseen("hold", seed),
    );
}

#[test]
fn snow_and_mud_slow_wheels_more_than_tracks() {
    let speed_mps = |more: &str, kind: &str| {
        let mut field = Vignette::on(
            plain(),
            &format!("{more}\n{MACHINES}"),
            &[unit("blue", "A", kind, [300, 500], ""), unit("red", "R", "truck", [5950, 2950], "")],
        );
        field.order("A", Task::Move { to: vec2(3000.0, 500.0) });
        field.run(60);
        field.members("A")[0].speed_mps
    };
    for (more, kind, left) in [
        ("snow_cm = 25", "truck", 0.6),
        ("snow_cm = 80", "tank", 0.65),
        ("mud = 1", "truck", 0.35),
        ("mud = 1", "tank", 0.65),
    ] {
        assert!((speed_mps(more, kind) / speed_mps("", kind) - left).abs() < 0.01, "{more} {kind}");
    }
}

#[test]
fn the_weather_follows_its_timeline_the_sun_rises_and_rain_soaks_the_ground() {
    let head = format!(
        "start = '2026-03-20T05:00'\ntime_limit = '3h'\nweather = [{{ at = '30m', kind = 'rain' }}, {{ at = '90m', kind = 'snow' }}]\n{MACHINES}"
    );
    let mut field = Vignette::on(
        plain(),
        &head,
        &[unit("blue", "A", "truck", [300, 500], ""), unit("red", "R", "truck", [5950, 2950], "")],
    );
    field.run(1790);
    let before = field.battle.world().conditions();
    field.run(5400);
    let after = field.battle.world().conditions();
    assert!(before.lux < 30.0 && before.mud == 0.0 && after.lux > 500.0, "{before:?} {after:?}");
    assert!(
        (after.mud - (5.0 / 20.0 - 0.5 / 36.0)).abs() < 0.01 && (after.snow_cm - 1.0).abs() < 0.05,
        "{after:?}"
    );
}

#[test]
fn smoke_drifts_with_the_wind_and_thins_in_it() {
    let first = |wind_mps: u32| {
        let head = format!("weather = [{{ wind_mps = {wind_mps}, wind_from_deg = 0 }}]\n{MACHINES}");
        let mut field = Vignette::on(
            plain(),
            &head,
            &[
                unit("blue", "A", "tank", [1000, 1500], ""),
                unit("red", "R", "machine-gunner", [1500, 1500], "weapons = 'hold'"),
            ],
        )
        .with_harmless(BLUE);
        field.run(120);
        field.task("A", Mission::new("pop-smoke").toward(vec2(1500.0, 1500.0)));
        field.run(50);
        field
    };
    let is_seen = |field: &Vignette| {
        field.battle.world().group_picture(field.battle.world().group_of(field.unit("R")).unwrap()).tracks()
            [0]
        .seen
        .0 > 160
    };
    let (still, windy) = (first(0), first(8));
    assert!(!is_seen(&still) && is_seen(&windy));
    let cloud = windy.events.iter().find_map(|event| {
        if let EventKind::Smoke { until, drift, .. } = event.kind {
            Some((until.since(event.time), drift))
        } else {
            None
        }
    });
    assert!(
        cloud.is_some_and(|(life_s, drift)| life_s == 47 && drift.distance(vec2(0.0, -8.0)) < 0.01),
        "{cloud:?}"
    );
}
