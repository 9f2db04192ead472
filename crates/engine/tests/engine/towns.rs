//! Fighting among buildings and inside them.

use std::collections::BTreeSet;

use defilade_base::{Vec2, vec2};
use defilade_engine::EntityView;
use defilade_model::{ArmsEvent, Damage, EventKind, Mission, Progress, Work};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{BuildingId, RoadClass, Structure};

use crate::paired::assert_less_in;
use crate::vignette::*;

const HOLDING: &str =
    "sides = [{ name = 'blue', commander = 'hold' }, { name = 'red', commander = 'hold' }]\n";

/// A street from west to east at y = 1000, with `pairs` of houses on its sides from x = 2000. The even ones are north.
fn street(pairs: u32) -> Sketch {
    let open = Sketch::new(6000.0, 2000.0).road(
        RoadClass::Street,
        Structure::Ground,
        &[(0.0, 1000.0), (6000.0, 1000.0)],
    );
    (0..pairs).map(|pair| 2000.0 + 24.0 * pair as f32).fold(open, |map, west| {
        map.building((west, 1007.0), (west + 13.0, 1017.0)).building((west, 983.0), (west + 13.0, 993.0))
    })
}

fn battle(map: Sketch, plans: &str, units: &[String]) -> Vignette {
    Vignette::on(map, &format!("{HOLDING}plans = [{plans}]"), units)
}

fn plan(side: &str, unit: &str, phase: &str) -> String {
    format!("{{ side = '{side}', unit = '{unit}', phases = [{{ {phase} }}] }},")
}

fn far_enemy() -> String {
    unit("red", "Far", "truck", [3900, 1900], "")
}

fn indoors(soldiers: &[EntityView]) -> usize {
    soldiers.iter().filter(|one| one.building.is_some()).count()
}

fn cleared(field: &Vignette) -> BTreeSet<u32> {
    let cleared = field
        .arms(|event| if let ArmsEvent::Cleared { building, .. } = event { Some(building.0) } else { None });
    cleared.into_iter().map(|one| one.2).collect()
}

#[test]
fn a_squad_takes_the_windows_that_face_its_target_and_leaves_by_the_back() {
    let mut field = battle(street(1), "", &[unit("blue", "A", "rifle-squad", [1950, 1000], ""), far_enemy()]);
    field.task("A", Mission::new("occupy-buildings").to(vec2(2006.0, 1012.0)).toward(vec2(2006.0, 1400.0)));
    field.until_progress(300, "A", Progress::Ready, |_| {});
    field.run(2);
    let men = field.on_foot(BLUE);
    assert!(men.iter().all(|one| one.building == Some(BuildingId(0))), "{men:?}");
    assert!(men.iter().filter(|one| one.heading.y > 0.9 && one.at.y > 1016.0).count() >= 6, "{men:?}");
    assert!(men.iter().any(|one| one.height_m > 2.0));

    field.task("A", Mission::new("slip-away").to(vec2(1600.0, 900.0)).toward(vec2(2006.0, 1400.0)));
    field.until(700, |field| all_within(&field.on_foot(BLUE), vec2(1600.0, 900.0), 150.0));
    let exits = field.arms(|event| matches!(event, ArmsEvent::Floor { building: None, .. }).then_some(()));
    assert!(exits.len() == 8 && exits.iter().all(|exit| exit.1.y < 1007.0), "{exits:?}");
}

#[test]
fn squads_share_houses_when_there_are_too_few() {
    let plans = plan("blue", "A", "task = 'occupy-buildings', to = [2006, 1000], radius_m = 20");
    let mut field =
        battle(street(1), &plans, &[unit("blue", "A", "infantry-platoon", [1950, 1000], ""), far_enemy()]);
    field.until(300, |field| indoors(&field.on_foot(BLUE)) == 30);
}

#[test]
fn a_save_in_the_middle_of_a_clearing_goes_on_alike_and_nobody_walks_through_a_wall() {
    let plans = plan("blue", "A", "task = 'clear-street', to = [2110, 1000]");
    let mut field = battle(street(4), &plans, &[unit("blue", "A", "platoon", [1700, 1000], ""), far_enemy()]);
    field.until(600, |field| indoors(&field.on_foot(BLUE)) > 8);
    let (terrain, mut before) = (field.stage.setting().terrain.clone(), field.on_foot(BLUE));
    let mut twin = defilade_engine::Battle::resume(field.stage.clone(), field.battle.snapshot().clone());
    crate::invariants::save_and_resume(&mut field);
    field.until(900, |field| {
        twin.tick(&[]);
        let now = field.on_foot(BLUE);
        for (old, new) in
            before.iter().zip(&now).filter(|(old, new)| old.id == new.id && old.height_m == new.height_m)
        {
            let knee = |one: &EntityView| defilade_terrain::sight::Spot::new(one.at, one.height_m + 0.4);
            assert!(
                old.at.distance(new.at) < 2.5
                    && (new.building.is_some() || terrain.building_at(new.at).is_none())
            );
            assert!(
                new.building.is_none_or(|id| terrain.interior(id).unwrap().is_clear(knee(old), knee(new))),
                "{new:?}"
            );
        }
        before = now;
        // Vehicles stay short of the houses that are still to be cleared.
        let open = (0..8)
            .find(|house| !cleared(field).contains(house))
            .map(|house| 2000.0 + 12.0 * (house & !1) as f32);
        assert!(field.vehicles(BLUE).iter().all(|one| open.is_none_or(|west| one.at.x < west - 15.0)));
        open.is_none()
    });
    assert_eq!(twin.snapshot().hash(), field.battle.snapshot().hash());
    assert!(field.vehicles(BLUE).iter().any(|one| one.at.x > 1965.0), "{:?}", field.vehicles(BLUE));
}

#[test]
fn a_platoon_clears_a_team_out_of_a_house_with_grenades() {
    let plans = plan("red", "Post", "task = 'occupy-buildings', to = [2006, 1012], toward = [2600, 1012]");
    let units = [
        unit("blue", "A", "infantry-platoon", [1500, 1000], ""),
        unit("red", "Post", "machine-gun-team", [2020, 1000], ""),
    ];
    let first = battle(street(1), &plans, &units);
    let (mut wins, mut grenades) = (0, 0);
    for seed in 1..=6 {
        let mut field = first.again(seed);
        field.task("A", Mission::new("clear-buildings").to(vec2(2006.0, 1012.0)));
        field.run(1000);
        wins += u32::from(field.on_foot(RED).iter().all(|one| one.surrendered || one.building.is_none()));
        grenades += field.times(|kind| matches!(kind, EventKind::AreaFire { weapon: 2, .. })).len();
    }
    assert!(wins >= 5 && grenades > 0, "{wins} wins, {grenades} grenades");
}

#[test]
fn a_file_keeps_to_the_walls_and_squads_cross_one_at_a_time() {
    let mut field =
        battle(street(8), "", &[unit("blue", "A", "infantry-platoon", [1960, 1000], ""), far_enemy()]);
    field.task("A", Mission::new("street-move").to(vec2(2290.0, 1000.0)));
    let mut asides = Vec::new();
    field.until_progress(600, "A", Progress::Done, |field| {
        asides.extend(
            field
                .on_foot(BLUE)
                .iter()
                .filter(|one| (2050.0..2170.0).contains(&one.at.x))
                .map(|one| (one.at.y - 1000.0).abs()),
        );
    });
    assert!(asides.len() > 1000 && asides.iter().all(|aside_m| (5.5..7.0).contains(aside_m)), "{asides:?}");

    field.task("A", Mission::new("cross").to(vec2(2380.0, 1000.0)));
    field.run(20);
    field.until_progress(600, "A", Progress::Done, |field| {
        let men = field.on_foot(BLUE);
        let running: BTreeSet<_> = men
            .iter()
            .filter(|one| one.speed_mps > 1.0 && (2310.0..2350.0).contains(&one.at.x))
            .map(|one| one.unit)
            .collect();
        assert!(running.len() <= 1);
    });
    assert!(all_within(&field.on_foot(BLUE), vec2(2380.0, 1000.0), 20.0));
}

/// How many of red's soldiers are still fighting at the end of a battle, and how many of blue's vehicles are not whole.
fn ending(first: &Vignette, seed: u64, seconds: u32) -> [f32; 2] {
    let mut field = first.again(seed);
    field.run(seconds);
    let fighting = field.on_foot(RED).iter().filter(|one| one.damage.can_fire() && !one.surrendered).count();
    let hit = field.vehicles(BLUE).iter().filter(|one| one.damage != Damage::None).count();
    [fighting as f32, hit as f32]
}

#[test]
fn infantry_in_buildings_outlasts_infantry_in_the_open() {
    let [inside, outside] = [("occupy-buildings", 3), ("occupy", 0)].map(|(task, houses)| {
        let plans = plan("red", "B", &format!("task = '{task}', to = [2020, 1000], toward = [1600, 1000]"))
            + &plan("blue", "A", "task = 'attack', to = [1800, 1000]");
        let units = [
            unit("blue", "A", "platoon", [100, 1000], ""),
            unit("red", "B", "rifle-squad", [2020, 1000], ""),
        ];
        battle(street(houses), &plans, &units)
    });
    let lasted_s = |first: &Vignette, seed| {
        let mut field = first.again(seed);
        while field.battle.now().0 < 1200 && field.morale("B").is_empty() && field.on_foot(RED).len() > 4 {
            field.run(10);
        }
        field.battle.now().0 as f32
    };
    let what = "seconds until a squad breaks or is halved, in the open and in buildings";
    assert_less_in(20, what, |seed| lasted_s(&outside, seed), |seed| lasted_s(&inside, seed));
}

#[test]
fn those_who_stand_fast_indoors_hide_and_make_smoke_against_fire_that_they_cannot_answer() {
    let plans = plan("red", "B", "task = 'stand-fast-indoors', to = [2020, 1000], toward = [2600, 1000]");
    let units = [
        unit("blue", "A", "tank-platoon", [5900, 100], ""),
        unit("red", "B", "rifle-squad", [2020, 1000], ""),
    ];
    let mut field = battle(street(3), &plans, &units).with_blanks();
    let smokes = |field: &Vignette| field.times(|kind| matches!(kind, EventKind::Smoke { .. })).len();
    field.run(900);
    assert_eq!((indoors(&field.on_foot(RED)), smokes(&field)), (field.on_foot(RED).len(), 0));
    assert!(
        !field.times(|kind| matches!(kind, EventKind::Prepared { work: Work::Camouflage, .. })).is_empty()
    );
    field.task("A", Mission::new("support-by-fire").to(vec2(2700.0, 1000.0)).toward(vec2(2020.0, 1000.0)));
    field.until(1500, |field| smokes(field) > 0);
}

#[test]
fn tanks_with_infantry_do_better_in_a_village_than_tanks_alone() {
    let riflemen = |count: u32| format!("equipment = [{{ type = 'rifleman', count = {count} }}]");
    let [together, alone] =
        [(riflemen(24), "clear-street"), (String::new(), "attack")].map(|(more, task)| {
            let holding =
                "task = 'occupy-buildings', to = [2090, 1000], radius_m = 40, toward = [2090, 1000]";
            let plans = plan("red", "B", holding)
                + &plan("blue", "A", &format!("task = '{task}', to = [2170, 1000]"));
            let units = [
                unit("blue", "A", "tank-platoon", [1200, 1000], &more),
                unit("red", "B", "rifle-squad", [2090, 1000], &riflemen(4)),
            ];
            let first = battle(street(7), &plans, &units);
            (0..20).map(|seed| ending(&first, seed, 2400)).collect::<Vec<_>>()
        });
    for (index, what) in ["defenders left with infantry", "tanks hit with infantry"].into_iter().enumerate() {
        assert_less_in(20, what, |seed| together[seed as usize][index], |seed| alone[seed as usize][index]);
    }
}

#[test]
fn shells_bring_a_house_down_on_those_in_it_and_the_rubble_becomes_known() {
    let plans = plan("red", "B", "task = 'occupy-buildings', to = [2006, 1012], toward = [1700, 1012]")
        + &plan("blue", "A", "task = 'occupy', to = [1750, 1050], toward = [2006, 1012]");
    let units = [
        unit("blue", "A", "tank-platoon", [600, 1050], ""),
        unit("red", "B", "rifle-squad", [2020, 1000], ""),
    ];
    let text = format!("{HOLDING}plans = [{plans}]\nunits = [{}]", units.concat());
    let mut field = Vignette::with(street(1).build(), &text, |catalog| {
        (catalog.towns.masonry.strength_kg, catalog.doctrine.thrift) = (0.3, 0.0);
        catalog.weapons.get_mut("machine-gun").unwrap().range_m = 10.0;
    });
    let fell = |field: &Vignette| field.arms_times(|event| matches!(event, ArmsEvent::Collapsed { .. }));
    field.until(900, |field| !fell(field).is_empty());
    assert!(
        field.entities(RED).all(|one| one.building.is_none() && one.height_m == 0.0) && field.lost(RED) > 0.0
    );
    assert_eq!(field.arms_times(|event| matches!(event, ArmsEvent::Battered { .. })).len(), 1);
    field.run(30);
    assert!(field.battle.world().side_picture(BLUE).edits().is_razed(BuildingId(0)));
}

#[test]
fn the_commanders_hold_a_village_from_its_houses_and_isolate_and_clear_it() {
    let mut field = Vignette::bundled("village");
    field.run(420);
    let garrison = field.on_foot(RED);
    assert!(3 * indoors(&garrison) > 2 * garrison.len(), "{}", field.story());
    field.until(2400, |field| cleared(field).len() >= 2);
    let village: Vec2 = field.scenario.objectives[0].goal.center();
    let tanks = field
        .vehicles(BLUE)
        .into_iter()
        .filter(|one| field.stage.setting().kinds[one.kind].equipment.armor_mm.front > 500.0);
    assert!(tanks.map(|one| one.at.distance(village)).all(|range_m| range_m > 200.0), "{}", field.story());
}

#[test]
fn the_commander_bypasses_a_garrison_that_is_not_at_its_objective() {
    let plans = plan("red", "B", "task = 'occupy-buildings', to = [2006, 1012], toward = [1000, 1012]")
        + &plan("blue", "Eye", "task = 'hold'");
    let head = format!(
        "sides = [{{ name = 'blue', commander = 'full' }}, {{ name = 'red', commander = 'hold' }}]
        objectives = [{{ name = 'Far', kind = 'occupy', at = [5500, 1000] }}]
        plans = [{plans}]"
    );
    let units = [
        unit("blue", "A", "tank-platoon", [100, 1000], ""),
        unit("blue", "Eye", "tank", [1930, 1012], "weapons = 'hold'"),
        unit("red", "B", "rifle-squad", [2018, 1000], "weapons = 'hold'"),
    ];
    let (mut field, mut nearest_m) = (Vignette::on(street(4), &head, &units), f32::MAX);
    field.until(2400, |field| {
        let tanks = field.members("A");
        nearest_m = tanks.iter().map(|one| one.at.distance(vec2(2040.0, 1000.0))).fold(nearest_m, f32::min);
        all_within(&tanks, vec2(5500.0, 1000.0), 500.0)
    });
    assert!(nearest_m > 250.0, "{nearest_m} m: {}", field.story());
}
