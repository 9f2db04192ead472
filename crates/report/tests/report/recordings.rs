//! What a recording gives back of morale, fieldcraft and decisions: states, tables and figures.

use defilade_base::{EntityId, SideId, Tick, UnitId, Vec2};
use defilade_model::{EventKind, Morale, Work};
use defilade_record::{Summary, statistics, tables};

use crate::rout::{RED, decided, rout};
use crate::script::vale;

#[test]
fn playback_follows_smoke_fieldworks_fear_and_surrender() {
    let mut script = rout();
    // The first tank passes this place at 4 m/s, at 100 s.
    let passed = Vec2::new(900.0, 1000.0);
    script.add(50, passed, EventKind::Prepared { entity: EntityId(0), work: Work::Dig });
    let recording = script.record(&vale("Aubach"));
    let mut playback = recording.playback();
    let dug_in = [98, 100, 102].map(|time_s| {
        playback.advance_to(Tick(time_s));
        playback.entities()[0].dug_in
    });
    assert_eq!(dug_in, [false, true, false]);

    playback.advance_to(Tick(420));
    let (entities, red) = (playback.entities(), playback.units()[RED.index()]);
    assert!(entities[5].dug_in && entities[5].camouflaged && entities[6].dug_in && !entities[6].camouflaged);
    assert!(entities[8].down && !entities[8].surrendered && playback.clouds().len() == 1);
    assert_eq!((red.morale, red.drill), (Morale::Broken, Some("fall-back")));

    playback.advance_to(Tick(540));
    assert!(
        playback.clouds().is_empty() && playback.entities()[8].surrendered && !playback.entities()[8].down
    );
}

#[test]
fn prisoners_are_not_losses_and_a_wreck_is_lost_once() {
    let recording = rout().record(&vale("Aubach"));
    let summary = Summary::of(&recording).unwrap();
    let (blue, red) = (&summary.sides[0].1, &summary.sides[1].1);
    assert_eq!(
        [red.entities, red.lost, red.surrendered, red.friendly_fire_losses, red.units_broken],
        [7, 3, 4, 1, 1]
    );
    assert_eq!(
        [summary.refusals, blue.surrendered, blue.friendly_fire_losses, blue.units_broken],
        [1, 0, 0, 0]
    );
    let (time, left) = *statistics::strength_over_time(&recording, SideId(1)).last().unwrap();
    assert_eq!((time, left.entities()), (Tick(540), 0));
}

#[test]
fn every_event_has_a_row_and_tracks_show_prisoners() {
    let (recording, mut events, mut tracks) = (rout().record(&vale("Aubach")), Vec::new(), Vec::new());
    tables::write_events(&recording, &mut events).unwrap();
    let events = String::from_utf8(events).unwrap();
    assert_eq!(events.lines().count(), recording.events().len() + 1);
    for (start, end) in [
        ("5,ordered,", "blue,1/A,assault,"),
        ("20,step,", "assault: move to the goal,"),
        ("100,refused,", "screen: =the river has no ford,"),
        ("120,dug_in,tank 5,", ""),
        ("120,camouflaged,tank 5,", ""),
        ("310,took_command,tank 5,", "red,2/A,,"),
        ("340,misidentified,tank 5,red 1/2/A rifleman 4,", ""),
        ("405,went_to_ground,", ""),
        ("405,decided,", "red,2/A,fall back,"),
        ("405,broke,", ""),
        ("408,smoke,", "40 m for 62 s,"),
        ("410,area_fire,tank 0,", "gun,893"),
        ("440,got_up,", ""),
        ("480,spent,", ""),
        ("540,surrendered,,", "red,2/A,,"),
        ("540,surrendered,tank 5,", ""),
    ] {
        assert!(
            events.lines().any(|row| row.starts_with(start) && row.ends_with(end)),
            "{start} in {events}"
        );
    }
    tables::write_tracks(&recording, 600.try_into().unwrap(), &mut tracks).unwrap();
    let tracks = String::from_utf8(tracks).unwrap();
    let prisoners: Vec<&str> = tracks.lines().filter(|row| row.ends_with(",1")).collect();
    assert!(
        prisoners.len() == 4 && prisoners.iter().all(|row| row.starts_with("600,") && row.contains(",ok,"))
    );
}

#[test]
fn a_drills_own_words_are_no_formula() {
    let (mut script, mut events) = (rout(), Vec::new());
    script.add(30, Vec2::ZERO, EventKind::Decided { decision: decided(RED, "=1+1", &[], vec![]) });
    tables::write_events(&script.record(&vale("Aubach")), &mut events).unwrap();
    assert!(String::from_utf8(events).unwrap().contains(",'=1+1,"));
}

#[test]
fn a_recording_that_names_strangers_is_refused() {
    let (terrain, entity, unit) = (vale("Aubach"), EntityId(99), UnitId(99));
    let mut scripts = Vec::from(
        [
            EventKind::Surrendered { entity },
            EventKind::Prepared { entity, work: Work::Dig },
            EventKind::AreaFire { shooter: entity, weapon: 0, aim: Vec2::ZERO },
            EventKind::TookCommand { unit: RED, leader: Some(entity) },
            EventKind::MoraleChanged { unit, morale: Morale::Broken },
            EventKind::Decided { decision: decided(unit, "hold", &[], vec![]) },
        ]
        .map(|kind| {
            let mut script = rout();
            script.add(1, Vec2::ZERO, kind);
            script
        }),
    );
    scripts.push(rout());
    scripts.last_mut().unwrap().scenario.conduct.measures[0].points.clear();
    for script in scripts {
        let message = script.try_record(&terrain).unwrap_err().to_string();
        assert!(message.contains("damaged") && message.contains("not in the battle"), "{message}");
    }
}
