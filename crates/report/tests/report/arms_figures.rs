//! What a recording gives back of the supporting arms: states, tables and figures.

use defilade_base::{EntityId, SideId, Tick, UnitId, Vec2, vec2};
use defilade_model::{ArmsEvent, Care, Damage, EventKind, Mishap, Models, Request, Service};
use defilade_record::{Recording, Summary, calls, statistics, tables};

use crate::combined::{
    AMBULANCE, BRIDGE_AT, ENGINEER, GUN, HELICOPTER, JET, MUNITION, PILOT, SMOKE_AT, SOLDIER, TANK, combined,
};
use crate::rout::BLUE;
use crate::script::{Script, vale};

fn recording() -> Recording {
    combined().record(&vale("Aubach"))
}

#[test]
fn playback_follows_aircraft_and_those_in_them() {
    let recording = recording();
    let mut playback = recording.playback();
    assert!(playback.entities()[JET.index()].away && playback.entities()[PILOT.index()].away);
    let flight = [60, 300, 425, 430].map(|time_s| {
        playback.advance_to(Tick(time_s));
        let [helicopter, pilot] = [HELICOPTER, PILOT].map(|entity| playback.entities()[entity.index()]);
        (helicopter.height_m, (!pilot.away).then_some(pilot.height_m))
    });
    assert_eq!(flight, [(42.0, None), (42.0, Some(900.0)), (30.0, None), (0.0, None)]);
    assert!(playback.entities()[MUNITION.index()].expended);
}

#[test]
fn playback_follows_a_tow_a_repair_and_a_casualty() {
    let recording = recording();
    let mut playback = recording.playback();
    playback.advance_to(Tick(375));
    let state = |entity: EntityId| playback.entities()[entity.index()];
    assert_eq!((state(GUN).damage, state(GUN).at), (Damage::Mobility, state(ENGINEER).at));
    assert_eq!((state(SOLDIER).care, state(SOLDIER).at), (Some(Care::Evacuated), state(AMBULANCE).at));

    playback.advance_to(Tick(460));
    let [gun, tank] = [GUN, TANK].map(|entity| playback.entities()[entity.index()]);
    assert_eq!((gun.damage, gun.bearer(), gun.at), (Damage::None, None, vec2(1840.0, 550.0)));
    assert!(tank.radio_out && !tank.sensor_out && !tank.out_of_fuel);
}

#[test]
fn playback_follows_the_ground_the_smoke_and_the_light() {
    let recording = recording();
    let mut playback = recording.playback();
    assert_eq!((playback.obstacles().len(), playback.hazards().count()), (3, 0));
    assert_eq!(playback.conditions().weather.visibility_m, 400.0);

    playback.advance_to(Tick(300));
    assert_eq!((playback.obstacles().len(), playback.edits().ditches().len()), (4, 3));
    assert_eq!((playback.crossings().len(), playback.hazards().count(), playback.flares().len()), (2, 1, 1));
    assert_eq!(playback.clouds()[0].at, SMOKE_AT + vec2(200.0, 0.0));
    assert!(playback.conditions().is_dark());

    playback.advance_to(Tick(500));
    assert!(playback.flares().is_empty() && playback.hazards().next().is_none());
    let known = [0, 1].map(|side| recording.picture_at(SideId(side), Tick(0)));
    assert_eq!(
        known.map(|picture| (picture.edits().ditches().len(), picture.hazards().len())),
        [(0, 0), (3, 1)]
    );
}

#[test]
fn a_mine_is_a_loss_and_an_expended_munition_is_none() {
    let recording = recording();
    let summary = Summary::of(&recording).unwrap();
    let (blue, red) = (&summary.sides[0].1, &summary.sides[1].1);
    assert_eq!(
        [blue.lost, blue.friendly_fire_losses, blue.civilians_harmed, red.civilians_harmed],
        [3, 0, 1, 0]
    );
    assert_eq!((blue.harm_points, blue.score, summary.models), (5.0, 115.0, Models::ALL));
    assert_eq!(statistics::kill_matrix(&recording, SideId(1))[statistics::MINES][&(SideId(0), "tank")], 1);
    let (_, left) = *statistics::strength_over_time(&recording, SideId(0)).last().unwrap();
    assert_eq!(left.entities(), blue.entities - blue.lost);
}

#[test]
fn the_summary_counts_what_the_arms_did() {
    let summary = Summary::of(&recording()).unwrap();
    let (blue, red) = (summary.sides[0].1.arms, summary.sides[1].1.arms);
    assert_eq!([blue.shells, blue.fire_calls, blue.fire_calls_answered], [2, 2, 1]);
    assert_eq!([blue.sorties, blue.aircraft_lost, red.sorties, red.air_defense_shots], [2, 1, 1, 1]);
    assert_eq!([blue.bridges_laid, blue.lanes_opened, blue.mine_strikes, red.obstacles_made], [1; 4]);
    assert_eq!([blue.messages_lost, blue.units_cut_off, red.messages_lost], [3, 1, 0]);
    assert_eq!((blue.fuel_delivered_l, blue.rounds_delivered), (1200.5, 420));
    assert_eq!([blue.breakdowns, blue.repairs, blue.wounded, blue.evacuated, blue.died_of_wounds], [1; 5]);
    assert_eq!((blue.first_round_s, red.first_round_s), (Some(95), None));
}

#[test]
fn a_call_waits_from_when_it_was_first_made_for_a_round_that_was_ordered_for_it() {
    let calls: Vec<_> = calls::for_fire(&recording()).iter().map(|call| (call.time, call.answered)).collect();
    assert_eq!(calls, [(Tick(100), Some(Tick(195))), (Tick(500), None)]);
}

#[test]
fn every_event_but_a_change_of_height_has_a_row() {
    let (recording, mut events) = (recording(), Vec::new());
    tables::write_events(&recording, &mut events).unwrap();
    let events = String::from_utf8(events).unwrap();
    let has_row = |kind: &EventKind| !matches!(kind, EventKind::Arms(ArmsEvent::Altitude { .. }));
    assert_eq!(
        events.lines().count(),
        recording.events().iter().filter(|event| has_row(&event.kind)).count() + 1
    );
    let middle = recording.header().frame.lat_lon(BRIDGE_AT);
    let bridge = format!("{:.7},{:.7},blue,Sappers,100 m,", middle.lat, middle.lon);
    for (start, end) in [
        ("100,requested,,,", "blue,1/A,fire,"),
        ("195,indirect_fire,howitzer,,", "blue,Guns,gun,2850"),
        ("225,corrected,", "Guns: off by 50 m,"),
        ("290,impact,howitzer,", "illumination: 350 m for 60 s,"),
        ("410,air_defense_fire,tank 5,helicopter,", "gun,1670"),
        ("200,bridge_laid,engineer-vehicle,", &bridge),
        ("260,lane_opened,", ""),
        ("475,mine_strike,tank 2,,", ""),
        ("475,destroyed,,tank 2,", "blue,1/A,mine,"),
        ("310,mobility_kill,,howitzer,", "breakdown,"),
        ("350,expended,loitering-munition,", ""),
        ("40,resupplied,supply-dump,tank 0,", "fuel 600.25 l; rounds 210; cargo 0 kg,"),
        ("450,repaired,engineer-vehicle,howitzer,", ""),
        ("370,evacuated,ambulance,rifleman,", ""),
        ("250,message_lost,", "blue,1/A,3,"),
        ("230,link_lost,", "jammed,"),
    ] {
        assert!(
            events.lines().any(|row| row.starts_with(start) && row.ends_with(end)),
            "{start} in {events}"
        );
    }
}

#[test]
fn tracks_show_heights_tows_and_every_mobility_and_leave_out_those_away() {
    let mut tracks = Vec::new();
    tables::write_tracks(&recording(), 60.try_into().unwrap(), &mut tracks).unwrap();
    let tracks = String::from_utf8(tracks).unwrap();
    // Its mobility, height, status and whether it is mounted.
    let row = |start: &str| {
        let cells: Vec<&str> = tracks.lines().find(|row| row.starts_with(start))?.split(',').collect();
        Some([4, 7, 8, 9].map(|column| cells[column]).join(" "))
    };
    for (start, expected) in [
        ("0,strike-aircraft,", None),
        ("0,pilot,", None),
        ("300,pilot,", Some("foot 900 ok 1")),
        ("420,strike-aircraft,", None),
        ("60,helicopter,", Some("air 42 ok 0")),
        ("0,supply-dump,", Some("static 0 ok 0")),
        ("0,engineer-vehicle,", Some("amphibious 0 ok 0")),
        ("360,howitzer,", Some("tracked 0 damaged 1")),
        ("480,howitzer,", Some("tracked 0 ok 0")),
        ("480,tank 0,", Some("tracked 0 damaged 0")),
        ("360,loitering-munition,", Some("air 0 destroyed 0")),
    ] {
        assert_eq!(row(start).as_deref(), expected, "{start}");
    }
}

#[test]
fn arms_events_and_an_environment_that_name_strangers_are_refused() {
    let (terrain, stranger, unit, side) = (vale("Aubach"), EntityId(99), UnitId(99), SideId(9));
    let events = [
        ArmsEvent::Requested { request: Request::new(unit, Tick(1), Service::Fire, Vec2::ZERO) },
        ArmsEvent::Link { unit, is_up: true, is_jammed: false },
        ArmsEvent::Altitude { entity: stranger, height_m: 1.0 },
        ArmsEvent::Towed { tractor: stranger, entity: TANK, is_over: false },
        ArmsEvent::Casualty { entity: SOLDIER, care: Care::Evacuated, by: Some(stranger) },
        ArmsEvent::Harmed { target: TANK, cause: Mishap::Mine, by: Some(side), damage: Damage::Mobility },
    ];
    let changed = |change: &dyn Fn(&mut Script)| {
        let mut script = combined();
        change(&mut script);
        script
    };
    let mut scripts =
        Vec::from(events.map(|kind| changed(&|script| script.arms(1, Vec2::ZERO, kind.clone()))));
    scripts.extend([
        changed(&|script| script.scenario.environment.obstacles[0].side = Some(side)),
        changed(&|script| script.scenario.environment.obstacles[0].known_to.push(side)),
        changed(&|script| script.scenario.environment.hazards[0].1.push(side)),
        changed(&|script| script.scenario.entities[0].carrier = Some(stranger)),
        changed(&|script| script.results.as_mut().unwrap().truncate(2)),
    ]);
    for script in scripts {
        let message = script.try_record(&terrain).unwrap_err().to_string();
        assert!(message.contains("damaged") && message.contains("not in the battle"), "{message}");
    }
}

#[test]
fn vehicles_that_tow_each_other_and_counts_past_all_reason_stop_nothing() {
    let mut script = combined();
    script.arms(321, Vec2::ZERO, ArmsEvent::Towed { tractor: GUN, entity: ENGINEER, is_over: false });
    script.arms(322, Vec2::ZERO, ArmsEvent::MessagesLost { unit: BLUE, count: u32::MAX });
    let recording = script.record(&vale("Aubach"));
    let mut playback = recording.playback();
    playback.advance_to(Tick(330));
    assert_eq!(playback.entities()[ENGINEER.index()].bearer(), Some(GUN));
    assert_eq!(Summary::of(&recording).unwrap().sides[0].1.arms.messages_lost, u32::MAX);
}
