//! Radio nets and jamming.

use defilade_base::vec2;
use defilade_model::{ArmsEvent, Mission, Task};
use defilade_terrain::sketch::Sketch;

use super::{assert_less, is_shell};
use crate::vignette::{BLUE, MACHINES, RED, Vignette, all_within, unit};

fn head() -> String {
    format!("communications = true\n{MACHINES}")
}

fn flat() -> Sketch {
    Sketch::new(12_000.0, 3000.0).cell(50.0)
}

/// A wall of hills 500 m high at x = 3000, with a flat top.
fn hills() -> Sketch {
    flat().heights(|at| (520.0 - 0.5 * (at.x - 3000.0).abs()).clamp(0.0, 500.0))
}

fn links(field: &Vignette) -> Vec<(bool, bool)> {
    let changes = field.arms(|event| match *event {
        ArmsEvent::Link { unit, is_up, is_jammed } if unit == field.unit("A") => Some((is_up, is_jammed)),
        _ => None,
    });
    changes.into_iter().map(|one| one.2).collect()
}

#[test]
fn an_order_takes_the_latency_of_each_link_on_its_way() {
    let mut field = Vignette::on(
        flat(),
        &head(),
        &[
            unit("blue", "1", "tank-battalion", [1500, 1500], ""),
            unit("red", "R", "truck", [11_900, 100], ""),
        ],
    );
    field.run(60);
    field.order("1/A/1", Task::Move { to: vec2(3000.0, 1500.0) });
    field.run(20);
    let heard = field.times(
        |kind| matches!(kind, defilade_model::EventKind::Ordered { order } if order.task.goal().is_some()),
    );
    // It is with the battalion at once. Each of the two links takes two seconds, and one to pass it on.
    assert_eq!(heard, [61 + 2 * 3]);
}

#[test]
fn hills_cut_a_unit_off_and_a_relay_on_top_of_them_keeps_it_in_touch() {
    let run = |third: &str| {
        let units = [
            unit("blue", "HQ", "rifleman", [1500, 1500], ""),
            unit("blue", "A", "rifle-squad", [7500, 1500], ""),
            unit("blue", "Top", third, [3000, 1500], ""),
            unit("red", "R", "truck", [11_900, 100], ""),
        ];
        let mut field = Vignette::on(hills(), &head(), &units);
        field.order("A", Task::Move { to: vec2(7700.0, 1500.0) });
        field.run(240);
        (links(&field), field.middle("A").x > 7600.0)
    };
    assert_eq!(run("truck"), (vec![(false, false)], false));
    assert_eq!(run("relay-truck"), (vec![], true));
}

#[test]
fn a_jammed_unit_goes_on_with_its_last_order_and_is_seen_where_it_last_reported() {
    let units = [
        unit("blue", "HQ", "truck", [500, 1500], ""),
        unit("blue", "A", "tank-platoon", [1000, 1500], "weapons = 'hold'"),
        unit("red", "EW", "jammer-truck", [9000, 2900], ""),
    ];
    let mut field = Vignette::on(flat(), &head(), &units);
    field.order("A", Task::Move { to: vec2(7000.0, 1500.0) });
    field.until(900, |field| !links(field).is_empty());
    field.run(200);
    field.order("A", Task::Move { to: vec2(1000.0, 1500.0) });
    field.run(700);
    assert_eq!(links(&field), [(false, true)]);
    assert!(all_within(&field.members("A"), vec2(7000.0, 1500.0), 200.0));
    assert!(!field.arms_times(|event| matches!(event, ArmsEvent::MessagesLost { .. })).is_empty());

    field.task("EW", Mission::new("silence"));
    field.run(200);
    assert!(links(&field).len() == 2 && field.middle("A").x < 6500.0);
}

#[test]
fn a_commander_who_is_jammed_sees_the_last_reported_position() {
    let units = [
        unit("blue", "HQ", "truck", [500, 1500], ""),
        unit("blue", "A", "tank-platoon", [1000, 1500], "weapons = 'hold'"),
        unit("red", "EW", "jammer-truck", [5000, 200], ""),
    ];
    let mut field = Vignette::on(flat(), &head(), &units);
    field.order("A", Task::Move { to: vec2(5000.0, 1500.0) });
    field.run(900);
    let last = field.battle.world().side_picture(BLUE).friend(field.unit("A")).unwrap();
    assert!(field.middle("A").x > 4800.0 && last.at.x < 3500.0 && last.time.0 < 400, "{last:?}");
}

#[test]
fn jamming_delays_fire_missions() {
    let first = |kind: &str| {
        let units = [
            unit("blue", "Guns", "howitzer-battery", [3000, 1500], ""),
            unit("blue", "Scouts", "scout-platoon", [6000, 1500], "weapons = 'hold'"),
            unit("red", "R", "infantry-platoon", [6900, 1500], ""),
            unit("red", "EW", kind, [7500, 2900], ""),
        ];
        Vignette::on(flat(), &head(), &units).with_harmless(RED)
    };
    let delay_s = |first: &Vignette, seed| {
        let mut field = first.again(seed);
        field.run(600);
        let asked = field.arms_times(|event| matches!(event, ArmsEvent::Requested { .. }))[0];
        (field.arms_times(is_shell).first().unwrap_or(&600) - asked) as f32
    };
    let (quiet, jammed) = (first("truck"), first("jammer-truck"));
    assert_less(
        "seconds from the call to the first round, without jamming and with",
        |seed| delay_s(&quiet, seed),
        |seed| delay_s(&jammed, seed),
    );
}

#[test]
fn a_narrow_net_carries_no_more_than_its_capacity() {
    let text = format!(
        "{}units = [{}{}]",
        head(),
        unit("blue", "A", "tank-company", [1500, 1500], ""),
        unit("red", "R", "transport-company", [2800, 1500], "")
    );
    let lost = |bits| {
        let field = Vignette::with(flat().build(), &text, |catalog| catalog.signals.net_bits_per_s = bits);
        let mut field = field.with_blanks();
        field.run(300);
        let counts =
            field.arms(
                |event| if let ArmsEvent::MessagesLost { count, .. } = *event { Some(count) } else { None },
            );
        (counts.iter().map(|one| one.2).sum::<u32>(), field.battle.world().side_picture(BLUE).friends().len())
    };
    assert_eq!(lost(9600), (0, 4));
    assert!(lost(100).0 > 100 && lost(100).1 == 4);
}

#[test]
fn a_direction_finder_places_a_radio_that_nobody_sees() {
    let units = [
        unit("blue", "EW", "direction-finder-truck", [500, 1500], ""),
        unit("red", "A", "tank-company", [9000, 1500], ""),
    ];
    let mut field = Vignette::on(flat(), &head(), &units);
    field.until(900, |field| !field.battle.world().side_picture(BLUE).tracks().is_empty());
    let track = field.battle.world().side_picture(BLUE).tracks()[0];
    assert!(
        (150.0..190.0).contains(&track.error_m)
            && track.kind.is_none()
            && track.at.distance(vec2(9000.0, 1500.0)) < 1200.0,
        "{track:?}"
    );
}

#[test]
fn a_robot_stops_where_it_is_jammed() {
    let reached_m = |kind: &str| {
        let units = [
            unit("blue", "HQ", "truck", [500, 1500], ""),
            unit("blue", "A", "robot-section", [700, 1500], "weapons = 'hold'"),
            unit("red", "EW", kind, [6000, 2900], ""),
        ];
        let mut field = Vignette::on(flat(), &head(), &units);
        field.order("A", Task::Move { to: vec2(4500.0, 1500.0) });
        field.run(1300);
        field.middle("A").x
    };
    assert!(reached_m("truck") > 4400.0 && reached_m("jammer-truck") < 4000.0);
}

#[test]
fn a_jet_is_no_seat_for_a_commander_and_the_dead_tell_of_no_mines() {
    let units = [
        unit("blue", "J", "strike-flight", [100, 100], ""),
        unit("blue", "HQ", "truck", [500, 1500], ""),
        unit("blue", "A", "tank", [6000, 1500], "weapons = 'hold'"),
        unit("red", "EW", "jammer-truck", [500, 2900], ""),
    ];
    let more = "obstacles = [{ kind = 'minefield', points = [[6500, 0], [6500, 3000]], mines_per_m = 20, known_to = [] }]
plans = [{ side = 'blue', unit = 'A', phases = [{ task = 'move', to = [7000, 1500] }] }]";
    let mut field = Vignette::with(
        flat().build(),
        &format!("{}{more}\nunits = [{}]", head(), units.concat()),
        |catalog| {
            (
                catalog.engineering.mine_kill,
                catalog.effects.occupant_loss,
                catalog.engineering.mine_search_s,
            ) = (1.0, 1.0, 1e6);
        },
    );
    field.run(600);
    assert_eq!((links(&field), field.members("A").len()), (vec![(false, true)], 0));
    assert!(field.battle.world().side_picture(BLUE).edits().is_empty());
}
