//! Obstacles, and the work of engineers.

use defilade_base::vec2;
use defilade_model::{ArmsEvent, EventKind, Mission, Progress, Task, Work};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{CrossingKind, ObstacleKind};

use super::assert_less;
use crate::vignette::{BLUE, MACHINES, RED, Vignette, all_within, plain, unit};

fn far_enemy() -> String {
    unit("red", "R", "truck", [5950, 2950], "")
}

fn obstacle(kind: &str, [south, north]: [u32; 2], known_to: &str) -> String {
    format!(
        "{MACHINES}obstacles = [{{ kind = '{kind}', points = [[2000, {south}], [2000, {north}]], side = 'red', known_to = [{known_to}] }}]"
    )
}

fn river() -> Sketch {
    plain().cell(10.0).river(&[(2000.0, 0.0), (2100.0, 1400.0), (1950.0, 3000.0)])
}

fn strikes(field: &Vignette) -> usize {
    field.arms_times(|event| matches!(event, ArmsEvent::MineStrike { .. })).len()
}

fn opened(field: &Vignette) -> Vec<CrossingKind> {
    let kinds =
        field.arms(
            |event| if let ArmsEvent::Opened { crossing, .. } = event { Some(crossing.kind) } else { None },
        );
    kinds.into_iter().map(|one| one.2).collect()
}

#[test]
fn an_unseen_minefield_is_driven_into_and_a_reported_one_avoided() {
    let units = [
        unit("blue", "A", "tank-platoon", [1000, 1500], ""),
        unit("blue", "B", "tank-platoon", [300, 1500], ""),
        far_enemy(),
    ];
    let first = Vignette::on(plain(), &obstacle("minefield", [1100, 1900], ""), &units);
    let run = |is_scouted: bool, seed| {
        let mut field = first.again(seed);
        if is_scouted {
            field.order("A", Task::Move { to: vec2(2600.0, 1500.0) });
            field.run(300);
        }
        let (before, is_known) =
            (strikes(&field), !field.battle.world().side_picture(BLUE).edits().is_empty());
        field.order("B", Task::Move { to: vec2(3000.0, 1500.0) });
        field.run(800);
        assert!(
            !is_known
                || (strikes(&field) == before
                    && all_within(&field.members("B"), vec2(3000.0, 1500.0), 200.0)),
            "{}",
            field.story()
        );
        (strikes(&field) - before) as f32
    };
    assert_less(
        "mine strikes, with the field reported and not",
        |seed| run(true, seed),
        |seed| run(false, seed),
    );
}

#[test]
fn those_who_find_mines_back_out_and_go_around() {
    let units = [unit("blue", "A", "tank-platoon", [1000, 1500], ""), far_enemy()];
    let first = Vignette::on(plain(), &obstacle("minefield", [1100, 1900], ""), &units);
    for seed in 0..12 {
        let mut field = first.again(seed);
        field.order("A", Task::Move { to: vec2(3000.0, 1500.0) });
        field.run(900);
        let whole: Vec<_> = field.members("A").into_iter().filter(|tank| tank.damage.can_move()).collect();
        assert!(
            whole.len() >= 2 && all_within(&whole, vec2(3000.0, 1500.0), 200.0),
            "{seed}{}",
            field.story()
        );
    }
}

#[test]
fn a_unit_that_is_stopped_calls_engineers_who_open_a_lane() {
    for (kind, mover) in [("minefield", "tank-platoon"), ("ditch", "tank-platoon"), ("wire", "scout-platoon")]
    {
        let units = [
            unit("blue", "A", mover, [1000, 1500], ""),
            unit("blue", "E", "engineer-platoon", [500, 1000], ""),
            far_enemy(),
        ];
        let mut field = Vignette::on(plain(), &obstacle(kind, [0, 3000], "'blue'"), &units);
        field.order("A", Task::Move { to: vec2(3000.0, 1500.0) });
        field.until(1500, |field| all_within(&field.members("A"), vec2(3000.0, 1500.0), 200.0));
        assert_eq!(
            (opened(&field), strikes(&field), field.refusals()),
            (vec![CrossingKind::Lane], 0, vec![]),
            "{kind}"
        );
        assert!(field.battle.world().side_picture(RED).edits().crossings().is_empty());
    }
}

#[test]
fn a_company_calls_for_a_bridge_and_crosses_by_it() {
    let units = [
        unit("blue", "A", "company", [900, 1500], ""),
        unit("blue", "E", "bridging-section", [200, 500], ""),
        far_enemy(),
    ];
    let mut field = Vignette::on(river(), MACHINES, &units);
    field.task("A", Mission::new("move").to(vec2(3500.0, 1500.0)));
    field.until(2700, |field| field.members("A").iter().all(|vehicle| vehicle.at.x > 2300.0));
    assert_eq!(opened(&field), [CrossingKind::Bridge]);
}

#[test]
fn amphibious_carriers_swim_where_others_stop_and_wire_stops_no_tracks() {
    let east_of = |map: Sketch, head: &str, kind: &str| {
        let mut field = Vignette::on(map, head, &[unit("blue", "A", kind, [1500, 1500], ""), far_enemy()]);
        field.order("A", Task::Move { to: vec2(2600.0, 1500.0) });
        field.run(420);
        field.middle("A").x
    };
    assert!(
        east_of(river(), MACHINES, "amphibious-platoon") > 2500.0
            && east_of(river(), MACHINES, "platoon") < 2100.0
    );
    let wired = obstacle("wire", [0, 3000], "");
    assert!(
        east_of(plain(), &wired, "tank-platoon") > 2500.0
            && east_of(plain(), &wired, "scout-platoon") < 2000.0
    );
}

#[test]
fn engineers_make_each_obstacle_at_the_catalogs_rate_and_the_enemy_does_not_know() {
    // One minelayer or two engineer vehicles, for 100 m or a crater 14 m wide.
    let cases = [
        ("lay-mines", ObstacleKind::Minefield, 240),
        ("lay-wire", ObstacleKind::Wire, 375),
        ("dig-ditch", ObstacleKind::Ditch, 1500),
        ("crater", ObstacleKind::Crater, 420),
    ];
    for (task, kind, work_s) in cases {
        let mut field = Vignette::on(
            plain(),
            MACHINES,
            &[unit("blue", "E", "engineer-platoon", [1000, 1500], ""), far_enemy()],
        );
        let mut mission = Mission::new(task).to(vec2(1400.0, 1500.0));
        mission.goal_radius_m = Some(50.0);
        field.task("E", mission);
        field.until_progress(2000, "E", Progress::Done, |_| {});
        let began = *field.times(|kind| matches!(kind, EventKind::Stepped { .. })).last().unwrap();
        let made = field.arms(|event| {
            if let ArmsEvent::ObstacleMade { obstacle, .. } = event { Some(obstacle.kind) } else { None }
        });
        assert!(
            made[0].2 == kind
                && made[0].1.distance(vec2(1400.0, 1500.0)) < 1.0
                && (made[0].0 - began).abs_diff(work_s) <= 12,
            "{task} {made:?} {began}"
        );
        let known = |side| field.battle.world().side_picture(side).edits().ditches().len();
        assert_eq!([known(BLUE), known(RED)], [1, 0]);
    }
}

#[test]
fn engineers_drop_a_bridge_from_the_near_bank() {
    let map = plain().cell(10.0).river(&[(2000.0, 0.0), (2000.0, 3000.0)]).road_with_bridge(
        (0.0, 1500.0),
        (6000.0, 1500.0),
        2000.0,
    );
    let mut field =
        Vignette::on(map, MACHINES, &[unit("blue", "E", "engineer-platoon", [1000, 1500], ""), far_enemy()]);
    field.task("E", Mission::new("drop-bridge").to(vec2(2000.0, 1500.0)));
    field.until_progress(1000, "E", Progress::Done, |_| {});
    assert_eq!(field.battle.world().edits().dropped_bridges().count(), 1);
    assert!(
        field.members("E").iter().all(|vehicle| vehicle.at.x < 1990.0)
            && field.battle.world().side_picture(RED).edits().is_empty()
    );
}

#[test]
fn engineers_dig_positions_four_times_as_fast() {
    let units = [
        unit("blue", "A", "tank-platoon", [1000, 1500], ""),
        unit("blue", "E", "engineer-platoon", [900, 1500], ""),
        far_enemy(),
    ];
    let mut field = Vignette::on(plain(), MACHINES, &units);
    field.task("E", Mission::new("fortify"));
    let dug_s = field.until(3600, |field| {
        !field.times(|kind| matches!(kind, EventKind::Prepared { work: Work::Dig, .. })).is_empty()
    });
    assert!(dug_s.abs_diff(900) < 20, "{dug_s}");
}
