//! A vignette of each task, for a platoon.

use defilade_base::{Vec2, vec2};
use defilade_model::{Acquisition, EventKind, Formation, Mission, Progress, Task, Work};
use defilade_terrain::sight::Spot;
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{RoadClass, Structure, Surface};

use crate::vignette::{BLUE, RED, TWO_SIDES, Vignette, all_within, extent, plain, ridge, unit};

fn alone(map: Sketch, kind: &str, at: [u32; 2]) -> Vignette {
    Vignette::on(map, TWO_SIDES, &[unit("blue", "A", kind, at, "")])
}

fn against(map: Sketch, blue: (&str, [u32; 2]), red: (&str, [u32; 2])) -> Vignette {
    Vignette::on(map, TWO_SIDES, &[unit("blue", "A", blue.0, blue.1, ""), unit("red", "R", red.0, red.1, "")])
}

/// The share of each of blue's vehicles that shows to an eye at `from`.
fn exposures(field: &Vignette, from: Vec2) -> Vec<f32> {
    let ground = field.stage.setting().terrain.ground();
    field
        .members("A")
        .iter()
        .map(|one| ground.sight(Spot::new(from, 2.5), Spot::new(one.at, 2.5)).exposed)
        .collect()
}

fn smokes(field: &Vignette) -> usize {
    field.times(|kind| matches!(kind, EventKind::Smoke { .. })).len()
}

fn prepared(field: &Vignette, wanted: Work) -> Vec<u32> {
    field.times(|kind| matches!(kind, EventKind::Prepared { work, .. } if *work == wanted))
}

#[test]
fn move_keeps_each_formation() {
    for formation in Formation::ALL {
        let (mut field, mut mission) = (alone(plain(), "tank-platoon", [500, 1500]), Mission::new("move"));
        mission.procedures.formation = Some(formation);
        field.task("A", mission.to(vec2(4000.0, 1500.0)));
        field.until(600, |field| field.middle("A").x > 2500.0);
        let mut places: Vec<Vec2> =
            field.members("A").iter().map(|tank| tank.at - field.middle("A")).collect();
        places.sort_by(|a, b| a.y.total_cmp(&b.y));
        let (size, [right, inner_right, inner_left, left]) =
            (extent(&field.members("A")), places[..].try_into().unwrap());
        let is_kept = match formation {
            Formation::Column => size.y < 5.0 && size.x > 100.0,
            Formation::Line => size.y > 140.0 && size.x < 10.0,
            Formation::Wedge => {
                size.y > 140.0 && inner_left.x > left.x + 20.0 && inner_right.x > right.x + 20.0
            }
            Formation::Vee => {
                size.y > 140.0 && left.x > inner_left.x + 20.0 && right.x > inner_right.x + 20.0
            }
            Formation::EchelonLeft => places.windows(2).all(|pair| pair[0].x > pair[1].x + 35.0),
            Formation::EchelonRight => places.windows(2).all(|pair| pair[1].x > pair[0].x + 35.0),
            Formation::Box => size.distance(vec2(50.0, 50.0)) < 10.0,
            _ => size.distance(vec2(100.0, 100.0)) < 15.0 && left.x.abs() < 10.0 && right.x.abs() < 10.0,
        };
        assert!(is_kept, "{formation:?}: {places:?}");
        field.until_progress(600, "A", Progress::Done, |_| {});
        assert!(all_within(&field.members("A"), vec2(4000.0, 1500.0), 200.0), "{formation:?}");
    }
}

#[test]
fn road_march_keeps_to_the_road_in_column_though_the_fields_are_quicker() {
    let bend = [(500.0, 500.0), (500.0, 2500.0), (2000.0, 2500.0), (2000.0, 500.0)];
    let map = || plain().road(RoadClass::Track, Structure::Ground, &bend);
    let farthest_north = |drill: &str| {
        let (mut field, mut north) = (alone(map(), "tank-platoon", [500, 1200]), 0.0_f32);
        field.task("A", Mission::new(drill).to(vec2(2000.0, 1200.0)));
        field.until_progress(1500, "A", Progress::Done, |field| {
            north = north.max(field.middle("A").y);
            let is_on_top = (1000.0..1500.0).contains(&field.middle("A").x) && field.middle("A").y > 2000.0;
            assert!(!is_on_top || extent(&field.members("A")).y < 5.0);
        });
        north
    };
    assert!(farthest_north("road-march") > 2490.0 && farthest_north("move") < 1400.0);
}

#[test]
fn traveling_overwatch_has_one_pair_trail_the_other() {
    let mut field = alone(plain(), "tank-platoon", [500, 1500]);
    field.task("A", Mission::new("traveling-overwatch").to(vec2(4000.0, 1500.0)));
    field.until(600, |field| field.middle("A").x > 2500.0);
    let mut easts: Vec<f32> = field.members("A").iter().map(|tank| tank.at.x).collect();
    easts.sort_by(f32::total_cmp);
    assert!((250.0..400.0).contains(&(easts[2] - easts[1])), "{easts:?}");
    assert!(field.members("A").iter().all(|tank| tank.speed_mps > 0.0));
    field.until_progress(600, "A", Progress::Done, |_| {});
    assert!(all_within(&field.members("A"), vec2(4000.0, 1500.0), 120.0));
}

#[test]
fn bounding_overwatch_never_moves_both_halves() {
    for (kind, east, half) in [("tank-platoon", 3500.0, 2), ("infantry-platoon", 1300.0, 15)] {
        let mut field = alone(plain(), kind, [500, 1500]);
        field.task("A", Mission::new("bounding-overwatch").to(vec2(east, 1500.0)));
        let (watched, mut turns) = (field.members("A")[0].id, vec![]);
        field.until_progress(3000, "A", Progress::Done, |field| {
            let moving = field.members("A").iter().filter(|one| one.speed_mps > 0.0).count();
            assert!(
                moving <= half || field.middle("A").x > east - 60.0,
                "{moving} at {}",
                field.battle.now()
            );
            turns.extend((moving == half).then(|| field.entity(watched).speed_mps > 0.0));
        });
        turns.dedup();
        assert!(
            turns.len() >= 4 && all_within(&field.members("A"), vec2(east, 1500.0), 150.0),
            "{kind}: {turns:?}"
        );
    }
}

#[test]
fn attack_by_fire_finds_a_crest_and_destroys_the_enemy_from_there() {
    let mut field = against(ridge(), ("tank-platoon", [500, 1500]), ("transport-platoon", [2900, 1500]))
        .with_harmless(RED);
    field.task("A", Mission::new("attack-by-fire").toward(vec2(2900.0, 1500.0)));
    field.until_progress(1800, "A", Progress::Done, |field| assert!(field.middle("A").x < 2100.0));
    assert!(
        field.lost(RED) >= 12.0 && field.refusals().iter().all(|reason| !reason.contains("fire at")),
        "{}",
        field.story()
    );
}

#[test]
fn support_by_fire_keeps_down_an_enemy_that_it_does_not_see() {
    let map = plain().area(Surface::Scrub, (2300.0, 1200.0), (2800.0, 1800.0));
    let mut field = against(map, ("mechanized-platoon", [800, 1500]), ("infantry-platoon", [2500, 1500]))
        .with_harmless(RED)
        .with_blanks();
    let mut mission = Mission::new("support-by-fire").to(vec2(1200.0, 1500.0)).toward(vec2(2500.0, 1500.0));
    mission.target_radius_m = Some(80.0);
    field.task("A", mission);
    let mut most_down = 0;
    field.watch(600, |field| {
        most_down = most_down.max(field.on_foot(RED).iter().filter(|one| one.down).count())
    });
    let raked = field.times(|kind| matches!(kind, EventKind::AreaFire { .. })).len();
    assert!(raked > 40 && most_down >= 3, "{raked} bursts, {most_down} down");
}

#[test]
fn assault_goes_in_on_foot_in_line_and_takes_the_ground() {
    let goal = vec2(3000.0, 1500.0);
    let mut field = against(plain(), ("mechanized-platoon", [500, 1500]), ("machine-gun-team", [3000, 1500]));
    field.task("A", Mission::new("assault").to(goal));
    field.until(900, |field| field.middle("A").x > 2000.0);
    assert!(field.on_foot(BLUE).is_empty());
    field.until(900, |field| field.middle("A").x > 2850.0);
    let line = extent(&field.on_foot(BLUE));
    assert!(field.on_foot(BLUE).len() > 20 && line.y > 2.0 * line.x, "{line}");
    field.until_progress(900, "A", Progress::Done, |_| {});
    assert!(
        all_within(&field.on_foot(BLUE), goal, 200.0)
            && field.on_foot(RED).iter().all(|one| one.surrendered || one.at.distance(goal) > 200.0)
    );
}

#[test]
fn occupy_takes_hull_down_positions_and_shifts_to_alternates_after_firing() {
    let target = vec2(2800.0, 1500.0);
    let mut field = against(ridge(), ("tank-platoon", [600, 1500]), ("tank-platoon", [5800, 1500]))
        .with_harmless(RED)
        .with_blanks();
    field.task("A", Mission::new("occupy").to(vec2(1400.0, 1500.0)).toward(target));
    field.until_progress(600, "A", Progress::Ready, |_| {});
    field.run(10);
    let (primaries, shown) = (field.members("A"), exposures(&field, target));
    assert!(shown.iter().all(|share| (0.05..0.45).contains(share)), "{shown:?}");
    assert!(primaries.iter().all(|tank| tank.heading.x > 0.9));

    field.order("R", Task::Move { to: target });
    let (mut shifted, mut reversed) = (vec![false; 4], false);
    let mut last = primaries.clone();
    field.watch(900, |field| {
        let tanks = field.members("A");
        for (number, tank) in tanks.iter().enumerate() {
            let is_set = tank.speed_mps == 0.0 && exposures(field, target)[number] > 0.05;
            shifted[number] |= is_set && tank.at.distance(primaries[number].at) > 20.0;
            reversed |= tank.heading.dot(tank.at - last[number].at) < -1.0;
        }
        last = tanks;
    });
    assert!(shifted == [true; 4] && reversed, "{shifted:?}");
}

#[test]
fn defend_gets_out_digs_in_hides_and_stays() {
    let mut field = alone(ridge(), "mechanized-platoon", [600, 1500]);
    field.task("A", Mission::new("defend").to(vec2(1400.0, 1500.0)).toward(vec2(2600.0, 1500.0)));
    field.until_progress(600, "A", Progress::Ready, |_| {});
    field.run(6000);
    let everyone = field.on_foot(BLUE).len() + 4;
    assert_eq!([Work::Dig, Work::Camouflage].map(|work| prepared(&field, work).len()), [everyone; 2]);
    assert!(everyone > 30 && all_within(&field.on_foot(BLUE), vec2(1400.0, 1500.0), 260.0));
    assert_eq!(field.drills("A"), ["defend"]);
}

#[test]
fn delay_fights_from_one_position_after_another() {
    let mut field = against(plain(), ("tank-platoon", [3500, 1500]), ("tank-platoon", [5900, 1500]))
        .with_harmless(RED)
        .with_blanks();
    field.task("A", Mission::new("delay").to(vec2(1000.0, 1500.0)));
    let mut pursuit = Mission::new("move").to(vec2(100.0, 1500.0));
    (pursuit.speed_kmh, pursuit.procedures) =
        (Some(10.0), Task::Move { to: Vec2::ZERO }.mission().unwrap().procedures);
    field.task("R", pursuit);
    let mut stands: Vec<f32> = Vec::new();
    field.until_progress(3000, "A", Progress::Done, |field| {
        let is_firing =
            field.events.last().is_some_and(|event| matches!(event.kind, EventKind::DirectFire { .. }));
        let stands_still = field.members("A").iter().all(|tank| tank.speed_mps == 0.0);
        if is_firing && stands_still && stands.last().is_none_or(|last| last - field.middle("A").x > 400.0) {
            stands.push(field.middle("A").x);
        }
    });
    assert!(
        stands.len() >= 3 && all_within(&field.members("A"), vec2(1000.0, 1500.0), 350.0),
        "{stands:?}{}",
        field.story()
    );
}

#[test]
fn withdraw_makes_smoke_picks_up_its_infantry_and_gets_away() {
    let mut field =
        against(ridge(), ("mechanized-platoon", [1600, 1500]), ("mechanized-platoon", [2600, 1500]))
            .with_blanks();
    field.until(300, |field| field.shots(RED).len() > 3 && !field.on_foot(BLUE).is_empty());
    field.task("A", Mission::new("withdraw").to(vec2(400.0, 1200.0)));
    field.until_progress(900, "A", Progress::Done, |_| {});
    assert!(smokes(&field) >= 4 && field.on_foot(BLUE).is_empty(), "{}", field.story());
    assert!(all_within(&field.members("A"), vec2(400.0, 1200.0), 200.0));
}

#[test]
fn a_long_way_under_cover_is_hidden_from_an_enemy_in_its_middle() {
    let bank = |at: Vec2| 100.0 + (15.0 - 0.1 * (at.y - 1400.0).abs()).max(0.0);
    let map = Sketch::new(14_000.0, 3000.0).cell(25.0).heights(bank);
    let mut field = against(map, ("tank", [300, 1150]), ("truck", [7000, 100]));
    field.task("A", Mission::new("withdraw").to(vec2(13_700.0, 1150.0)).toward(vec2(7000.0, 100.0)));
    field.until(3000, |field| field.middle("A").x > 7000.0);
    assert!(field.middle("A").y > 1400.0, "{}", field.middle("A"));
    field.until_progress(3000, "A", Progress::Done, |_| {});
    assert!(all_within(&field.members("A"), vec2(13_700.0, 1150.0), 200.0));
}

#[test]
fn ambush_holds_its_fire_until_the_enemy_is_in_the_target_area_and_then_leaves() {
    let map = plain().cell(10.0).area(Surface::Forest, (1500.0, 1900.0), (3500.0, 2900.0));
    let mut field = against(map, ("infantry-platoon", [2500, 2000]), ("transport-platoon", [5800, 1650]));
    let (zone, start) = (vec2(2500.0, 1650.0), vec2(2500.0, 1920.0));
    field.task("A", Mission::new("ambush").to(start).toward(zone));
    field.until_progress(900, "A", Progress::Ready, |_| {});
    field.order("R", Task::Move { to: vec2(200.0, 1650.0) });
    field.until(1500, |field| !field.shots(BLUE).is_empty());
    let nearest_m =
        field.members("R").iter().map(|truck| truck.at.distance(zone)).fold(f32::INFINITY, f32::min);
    assert!(nearest_m < 270.0, "{nearest_m}");
    field.until_progress(5000, "A", Progress::Done, |_| {});
    assert!(field.lost(RED) > 0.0 && field.middle("A").y > start.y + 200.0, "{}", field.story());
}

#[test]
fn screen_spreads_out_reports_and_gives_ground_without_a_shot() {
    let mut field = against(plain(), ("scout-platoon", [1500, 1500]), ("mechanized-platoon", [5900, 1500]))
        .with_harmless(RED);
    let mut mission = Mission::new("screen").to(vec2(3000.0, 1500.0)).toward(vec2(5000.0, 1500.0));
    mission.goal_radius_m = Some(1000.0);
    field.task("A", mission);
    field.until_progress(900, "A", Progress::Ready, |_| {});
    assert!(extent(&field.members("A")).y > 1100.0 && (field.middle("A").x - 3000.0).abs() < 200.0);
    field.order("R", Task::Move { to: vec2(3300.0, 1500.0) });
    field.run(1200);
    assert!(!field.battle.world().side_picture(BLUE).tracks().is_empty() && field.shots(BLUE).is_empty());
    assert!(field.middle("A").x < 2400.0 && extent(&field.members("A")).y > 1100.0, "{}", field.story());
}

#[test]
fn reconnoiter_finds_what_is_behind_a_ridge_and_leaves_it_alone() {
    let mut field = against(ridge(), ("scout-platoon", [300, 1500]), ("truck", [2300, 1900]));
    let is_found = |kind: &EventKind| matches!(kind, EventKind::Acquired { target, level: Acquisition::Recognized, .. } if target.0 >= 16);
    field.run(300);
    assert!(field.times(is_found).is_empty());
    field.task("A", Mission::new("reconnoiter").to(vec2(2400.0, 1500.0)));
    field.until_progress(2400, "A", Progress::Done, |_| {});
    assert!(
        !field.times(is_found).is_empty() && field.shots(BLUE).is_empty() && field.refusals().is_empty(),
        "{}",
        field.story()
    );
}

#[test]
fn follow_catches_up_from_afar_and_keeps_its_distance() {
    let units = [
        unit("blue", "A", "tank-platoon", [300, 300], ""),
        unit("blue", "B", "infantry-platoon", [2500, 1500], ""),
    ];
    let mut field = Vignette::on(plain(), TWO_SIDES, &units);
    let mut mission = Mission::new("follow");
    mission.follow = Some(field.unit("B"));
    field.task("A", mission);
    field.order("B", Task::Move { to: vec2(4000.0, 2500.0) });
    field.run(600);
    field.watch(1500, |field| {
        let gap_m = field.middle("A").distance(field.middle("B"));
        assert!((230.0..450.0).contains(&gap_m), "{gap_m} at {}", field.battle.now());
    });
    assert!(field.middle("A").x > 3500.0 && field.refusals().is_empty());
}

#[test]
fn dismount_spreads_the_infantry_in_front_and_mount_takes_it_in() {
    let mut field = alone(plain(), "mechanized-platoon", [1000, 1500]);
    field.task("A", Mission::new("dismount"));
    field.run(120);
    let soldiers = field.on_foot(BLUE);
    assert!(soldiers.len() == 30 && soldiers.iter().all(|one| one.at.x > field.middle("A").x - 20.0));
    field.task("A", Mission::new("mount"));
    field.until_progress(200, "A", Progress::Done, |_| {});
    assert!(field.on_foot(BLUE).is_empty());
}

#[test]
fn dig_in_takes_soldiers_half_an_hour_and_vehicles_an_hour() {
    let mut field = alone(plain(), "mechanized-platoon", [1000, 1500]);
    field.task("A", Mission::new("dig-in"));
    field.until_progress(5000, "A", Progress::Done, |_| {});
    let times = prepared(&field, Work::Dig);
    assert!(
        times.len() == 34 && (1800..2100).contains(&times[29]) && (3600..4200).contains(&times[33]),
        "{times:?}"
    );
}

#[test]
fn camouflage_hides_a_vehicle_that_stands_still() {
    let seen = |drill: &str| {
        let first = against(plain(), ("truck", [500, 1500]), ("truck", [5900, 1500]));
        let runs = (0..20).filter(|&seed| {
            let mut field = first.again(seed);
            field.task("A", Mission::new(drill));
            field.run(650);
            field.order("R", Task::Move { to: vec2(2000.0, 1500.0) });
            field.run(900);
            !field.battle.world().side_picture(RED).tracks().is_empty()
        });
        runs.count()
    };
    let (plain, hidden) = (seen("mount"), seen("camouflage"));
    assert!(plain >= 15 && hidden <= plain - 5, "{plain} {hidden}");
}

#[test]
fn pop_smoke_stops_the_fire_for_as_long_as_it_hangs() {
    let mut field = against(plain(), ("tank-platoon", [1000, 1500]), ("tank-platoon", [2200, 1500]))
        .with_harmless(BLUE)
        .with_blanks();
    field.until(200, |field| field.shots(RED).len() > 5);
    field.task("A", Mission::new("pop-smoke"));
    field.until(200, |field| smokes(field) == 4);
    let rose = field.battle.now().0;
    field.run(200);
    let shots_in = |from: u32, to: u32| {
        field.shots(RED).iter().filter(|time| (rose + from..rose + to).contains(time)).count()
    };
    assert!(shots_in(8, 90) == 0 && shots_in(95, 200) > 0, "{:?} after {rose}", field.shots(RED));
}

#[test]
fn vehicles_drive_around_the_enemys_wrecks() {
    let mut field = against(plain(), ("tank-platoon", [500, 1500]), ("truck", [1200, 1498]));
    field.until(200, |field| field.lost(RED) >= 3.0);
    let (wreck, mut mission) =
        (field.vehicles(RED)[0].at, Task::Move { to: vec2(2500.0, 1500.0) }.mission().unwrap());
    mission.procedures.formation = Some(Formation::Column);
    field.task("A", mission);
    let mut nearest_m = f32::INFINITY;
    field.until_progress(900, "A", Progress::Done, |field| {
        nearest_m = field.members("A").iter().map(|tank| tank.at.distance(wreck)).fold(nearest_m, f32::min);
    });
    assert!((3.0..20.0).contains(&nearest_m), "{nearest_m}");
}
