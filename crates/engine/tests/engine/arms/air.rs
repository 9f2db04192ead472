//! Aircraft, air defense, and what protects vehicles.

use defilade_base::vec2;
use defilade_model::{ArmsEvent, Countermeasure, Damage, EventKind, Mishap, Mission, Part, Progress, Task};
use defilade_terrain::sketch::Sketch;

use super::assert_less;
use crate::vignette::{BLUE, MACHINES, RED, Vignette, all_within, plain, unit};

/// A plain with a ridge 60 m high from south to north at x = 5000.
fn ridge() -> Sketch {
    Sketch::new(12_000.0, 6000.0)
        .cell(50.0)
        .heights(|at| 100.0 + (60.0 - 0.15 * (at.x - 5000.0).abs()).max(0.0))
}

fn flat() -> Sketch {
    Sketch::new(12_000.0, 6000.0).cell(50.0)
}

fn is_flak(event: &ArmsEvent) -> bool {
    matches!(event, ArmsEvent::AirDefenseFire { .. })
}

fn is_home(field: &Vignette, name: &str) -> bool {
    let (members, home) = (field.members(name), field.scenario.units[field.unit(name).index()].at);
    members.iter().all(|one| one.height_m == 0.0 && one.at.distance(home) < 900.0)
}

#[test]
fn a_helicopter_behind_a_ridge_stays_off_the_radar() {
    let units = [
        unit("blue", "H", "scout-helicopter-flight", [4000, 500], ""),
        unit("red", "Radar", "search-radar-truck", [11_500, 3000], ""),
    ];
    let seconds_held = |first: &Vignette, seed| {
        let (mut field, mut held) = (first.again(seed), 0.0);
        field.task("H", Mission::new("attack").to(vec2(4000.0, 5500.0)));
        field.watch(200, |field| {
            let tracks = field.battle.world().side_picture(RED).tracks();
            held += f32::from(!tracks.is_empty());
        });
        assert!(field.middle("H").y > 5000.0, "{}", field.story());
        held
    };
    let [masked, open] = [ridge(), flat()].map(|map| Vignette::on(map, MACHINES, &units));
    assert_eq!(seconds_held(&masked, 1), 0.0);
    assert_less(
        "seconds on the radar, behind a ridge and not",
        |seed| seconds_held(&masked, seed),
        |seed| seconds_held(&open, seed),
    );
}

#[test]
fn a_silent_radar_finds_nothing_and_is_not_found() {
    let units = [
        unit("blue", "H", "scout-helicopter-flight", [1000, 500], ""),
        unit("blue", "EW", "electronic-warfare-section", [1000, 3000], ""),
        unit("red", "Radar", "search-radar-truck", [11_000, 3000], ""),
    ];
    let found = |task: &str| {
        let head = format!(
            "communications = true\n{MACHINES}plans = [{{ side = 'red', unit = 'Radar', phases = [{{ task = '{task}' }}] }}]"
        );
        let mut field = Vignette::on(flat(), &head, &units);
        field.run(20);
        field.task("H", Mission::new("air-watch").to(vec2(2000.0, 3000.0)));
        field.run(300);
        let tracks = |side| {
            field
                .battle
                .world()
                .side_picture(side)
                .tracks()
                .iter()
                .filter(|one| one.kind.is_some() && one.seen.0 > 60)
                .count()
        };
        [tracks(RED), tracks(BLUE)]
    };
    assert_eq!([found("stand-by"), found("silence")], [[1, 1], [0, 0]]);
}

#[test]
fn helicopters_are_called_pop_up_behind_a_ridge_and_come_home() {
    let units = [
        unit("blue", "H", "attack-helicopter-flight", [1000, 3000], ""),
        unit("blue", "Scouts", "scout-platoon", [5050, 3000], "weapons = 'hold'"),
        unit("red", "R", "tank-platoon", [7000, 3000], ""),
    ];
    let mut field = Vignette::on(ridge(), MACHINES, &units).with_harmless(RED);
    field.until(200, |field| field.started("H", "air-strike").is_some());
    field.until(400, |field| field.lost(RED) > 0.0);
    let firer = field.members("H")[0];
    assert!(firer.at.x < 5000.0 && (20.0..140.0).contains(&firer.height_m), "{firer:?}");
    field.until(900, |field| is_home(field, "H"));
    assert!(field.lost(RED) >= 60.0);
}

#[test]
fn jets_come_from_their_airfield_strike_leave_and_are_rearmed() {
    let units = [
        unit("blue", "J", "strike-flight", [100, 3000], ""),
        unit("red", "R", "tank-company", [8000, 3000], ""),
    ];
    let mut field = Vignette::on(flat(), &format!("sustainment = true\n{MACHINES}"), &units);
    field.task("J", Mission::new("air-strike").toward(vec2(8000.0, 3000.0)));
    field.run(2700);
    let sorties = |over| {
        field.arms_times(|event| matches!(event, ArmsEvent::Sortie { is_over, .. } if *is_over == over))
    };
    assert!((248..260).contains(&sorties(false)[0]) && sorties(true).len() == 2, "{}", field.story());
    assert!(field.lost(RED) >= 60.0, "{}", field.lost(RED));
    assert!(field.members("J").iter().all(|jet| jet.rounds[..2] == [4, 2]));
}

#[test]
fn air_defense_of_each_kind_cuts_what_a_strike_destroys() {
    let destroyed = |first: &Vignette, seed| {
        let mut field = first.again(seed);
        field.task("J", Mission::new("air-strike").toward(vec2(8000.0, 3000.0)));
        field.run(700);
        field.lost(RED) - field.lost(BLUE)
    };
    let with = |kind: &str| {
        let units = [
            unit("blue", "J", "strike-flight", [100, 3000], ""),
            unit("red", "R", "tank-platoon", [8000, 3000], ""),
            unit("red", "AD", kind, [7600, 3500], ""),
        ];
        Vignette::on(flat(), MACHINES, &units)
    };
    let none = with("relay-section");
    for kind in ["air-defense-platoon", "air-defense-gun-section", "air-defense-team"] {
        let defended = with(kind);
        assert_less(
            &format!("value destroyed less lost, with an {kind} and without"),
            |seed| destroyed(&defended, seed),
            |seed| destroyed(&none, seed),
        );
    }
}

#[test]
fn flares_and_evasion_save_aircraft() {
    let units = [
        unit("blue", "H", "attack-helicopter-flight", [500, 500], "weapons = 'hold'"),
        unit("red", "AD", "air-defense-platoon", [8000, 3000], ""),
    ];
    let text = format!("{MACHINES}\nunits = [{}]", units.concat());
    let bare = Vignette::with(flat().build(), &text, |catalog| {
        (catalog.air.flare_chance, catalog.air.evasion) = (0.0, 1.0)
    });
    let fitted = Vignette::with(flat().build(), &text, |_| {});
    let fly = |first: &Vignette, seed| {
        let mut field = first.again(seed);
        field.order("H", Task::Move { to: vec2(3000.0, 5500.0) });
        field.run(60);
        field
    };
    assert_less(
        "value lost, with flares and evasion and without",
        |seed| fly(&fitted, seed).lost(BLUE),
        |seed| fly(&bare, seed).lost(BLUE),
    );
    for wanted in [Countermeasure::Flares, Countermeasure::Evasion] {
        assert!((0..10).any(|seed| {
            !fly(&fitted, seed)
                .arms_times(|event| matches!(event, ArmsEvent::Countered { by, .. } if *by == wanted))
                .is_empty()
        }));
    }
}

#[test]
fn fighters_are_sent_against_what_the_radar_finds() {
    let units = [
        unit("blue", "H", "scout-helicopter-flight", [2000, 3000], ""),
        unit("red", "Radar", "search-radar-truck", [11_000, 3000], ""),
        unit("red", "F", "fighter-flight", [11_900, 5000], ""),
    ];
    let mut field = Vignette::on(flat(), MACHINES, &units);
    field.task("H", Mission::new("air-watch").to(vec2(3000.0, 3000.0)));
    field.until(600, |field| field.lost(BLUE) > 0.0);
    assert!(!field.arms_times(is_flak).is_empty());
    field.until(600, |field| is_home(field, "F"));
}

#[test]
fn a_drone_finds_what_loitering_munitions_then_dive_on() {
    let units = [
        unit("blue", "Drone", "drone-section", [3000, 3000], ""),
        unit("blue", "L", "loitering-munition-section", [3000, 2000], ""),
        unit("red", "R", "howitzer-battery", [7000, 3000], ""),
    ];
    let head = format!("{MACHINES}objectives = [{{ kind = 'occupy', at = [7000, 3000], sides = ['blue'] }}]");
    let mut field = Vignette::on(ridge(), &head, &units).with_harmless(RED);
    field.run(1100);
    let spent = field.arms_times(|event| matches!(event, ArmsEvent::Harmed { cause: Mishap::Expended, .. }));
    assert!(
        spent.len() >= 3 && field.vehicles(RED).iter().any(|gun| gun.damage != Damage::None),
        "{}",
        field.story()
    );
    assert_eq!(field.battle.world().results()[RED.index()].loss_points, 0.0);
}

#[test]
fn helicopters_and_trucks_lift_infantry_and_come_home() {
    for (kind, time_s) in [("transport-helicopter-flight", 600), ("transport-platoon", 3600)] {
        let units = [
            unit("blue", "T", kind, [500, 500], ""),
            unit("blue", "A", "infantry-platoon", [1500, 1500], ""),
            unit("red", "R", "truck", [11_900, 5900], ""),
        ];
        let (mut field, mut lift) =
            (Vignette::on(flat(), MACHINES, &units), Mission::new("lift").to(vec2(5000.0, 1500.0)));
        lift.client = Some(field.unit("A"));
        field.task("T", lift);
        field.until_progress(time_s, "T", Progress::Done, |_| {});
        assert!(
            field.members("A").len() == 30 && all_within(&field.members("A"), vec2(5000.0, 1500.0), 250.0),
            "{}",
            field.story()
        );
        assert!(is_home(&field, "T"));
        field.order("A", Task::Move { to: vec2(5500.0, 1500.0) });
        field.until(900, |field| field.middle("A").x > 5400.0);
    }
}

#[test]
fn aircraft_stay_down_in_fog_and_come_home_before_their_fuel_is_gone() {
    let units = [
        unit("blue", "H", "scout-helicopter-flight", [500, 500], "fuel = 0.35"),
        unit("red", "R", "truck", [11_900, 5900], ""),
    ];
    let flown = |weather: &str| {
        let mut field =
            Vignette::on(flat(), &format!("sustainment = true\nweather = '{weather}'\n{MACHINES}"), &units);
        field.task("H", Mission::new("air-watch").to(vec2(4000.0, 500.0)));
        field.run(1500);
        assert!(is_home(&field, "H") && field.lost(BLUE) == 0.0, "{}", field.story());
        field
    };
    assert_eq!(flown("fog").refusals(), ["the weather is too thick to fly in"]);
    let fine = flown("clear");
    let fuel_ml = fine.battle.world().holdings(fine.stage.setting(), fine.members("H")[0].id).fuel_ml;
    assert!(fuel_ml > 0 && fine.started("H", "return-to-base").is_some(), "{}", fine.story());
}

#[test]
fn active_protection_cuts_losses_to_missiles() {
    let wrecks = |first: &Vignette, seed| {
        let mut field = first.again(seed);
        field.run(200);
        field.vehicles(BLUE).iter().filter(|tank| tank.damage != Damage::None).count() as f32
    };
    let [fitted, bare] = ["protected-tank-platoon", "tank-platoon"].map(|kind| {
        let units = [
            unit("blue", "A", kind, [1000, 1500], "facing = 0"),
            unit("red", "R", "anti-tank-platoon", [2200, 1500], ""),
        ];
        Vignette::on(plain(), MACHINES, &units).with_harmless(BLUE)
    });
    assert_less(
        "tanks harmed, with active protection and without",
        |seed| wrecks(&fitted, seed),
        |seed| wrecks(&bare, seed),
    );
}

#[test]
fn hits_that_do_not_get_through_can_put_out_sights_and_radios() {
    let units = [
        unit("blue", "A", "tank", [1000, 1500], ""),
        unit("blue", "B", "truck", [100, 100], ""),
        unit("red", "R", "tank", [2000, 1500], ""),
    ];
    let text = format!(
        "communications = true\n{MACHINES}\nunits = [{}]",
        [&units[1], &units[0], &units[2]].map(String::as_str).concat()
    );
    // Red has one round, and whatever does not get through puts something out.
    let first = Vignette::with(plain().build(), &text, |catalog| {
        catalog.equipment.get_mut("tank").unwrap().weapons[0].rounds = 1;
        (catalog.effects.sensor_kill, catalog.effects.radio_kill, catalog.doctrine.thrift) = (0.5, 0.5, 0.0);
    })
    .with_harmless(BLUE);
    let mut parts = Vec::new();
    for seed in 0..40 {
        let mut field = first.again(seed);
        field.run(200);
        let is_cut_off =
            !field.arms_times(|event| matches!(event, ArmsEvent::Link { is_up: false, .. })).is_empty();
        for (.., part) in
            field.arms(|event| if let ArmsEvent::Impaired { part, .. } = *event { Some(part) } else { None })
        {
            assert_eq!((field.members("A")[0].damage, is_cut_off), (Damage::None, part == Part::Radio));
            parts.push(part);
        }
    }
    assert!(parts.contains(&Part::Sensor) && parts.contains(&Part::Radio), "{parts:?}");
}

#[test]
fn exhaust_smoke_trails_behind_moving_tanks() {
    let mut field = Vignette::on(
        plain(),
        MACHINES,
        &[unit("blue", "A", "tank-platoon", [500, 1500], ""), unit("red", "R", "truck", [5900, 100], "")],
    );
    field.task("A", Mission::new("smoke-run").to(vec2(2500.0, 1500.0)));
    field.run(400);
    let clouds = field.times(|kind| matches!(kind, EventKind::Smoke { .. }));
    assert!(clouds.len() > 70 && clouds[clouds.len() - 1] < 200, "{clouds:?}");
}

#[test]
fn a_lift_is_refused_for_a_company_and_by_carriers_that_are_full() {
    for (carrier, client) in
        [("transport-helicopter-flight", "infantry-company"), ("motorized-platoon", "infantry-platoon")]
    {
        let units =
            [unit("blue", "T", carrier, [1000, 1500], ""), unit("blue", "A", client, [1500, 1500], "")];
        let (mut field, mut lift) =
            (Vignette::on(flat(), MACHINES, &units), Mission::new("lift").to(vec2(5000.0, 1500.0)));
        lift.client = Some(field.unit("A"));
        field.task("T", lift);
        field.until(900, |field| field.refusals().iter().any(|reason| reason.contains("only one platoon")));
    }
}

#[test]
fn helicopters_land_when_idle_fetch_missiles_and_come_home_in_a_storm() {
    let field = |head: &str, more: &str| {
        let units = [
            unit("blue", "H", "attack-helicopter-flight", [500, 500], more),
            unit("blue", "S", "supply-point", [3000, 3000], ""),
        ];
        Vignette::on(flat(), &format!("sustainment = true\n{head}\n{MACHINES}"), &units)
    };
    let mut idle = field("", "");
    idle.order("H", Task::Move { to: vec2(4000.0, 500.0) });
    idle.run(400);
    assert!(idle.members("H").iter().all(|one| one.height_m == 0.0 && one.at.x > 3500.0), "{}", idle.story());
    field("", "ammunition = 0").until(900, |field| field.members("H").iter().all(|one| one.rounds[0] > 0));
    let mut caught = field("weather = [{ at = '3m', wind_mps = 40 }]", "");
    caught.task("H", Mission::new("air-watch").to(vec2(4000.0, 500.0)));
    caught.run(450);
    assert!(is_home(&caught, "H"), "{}", caught.story());
}

#[test]
fn an_airfield_fills_what_starts_empty_even_without_sustainment() {
    let mut field =
        Vignette::on(flat(), MACHINES, &[unit("blue", "J", "strike-flight", [100, 3000], "ammunition = 0")]);
    assert!(field.until(1900, |field| field.members("J")[0].rounds[0] == 4) >= 1800);
}
