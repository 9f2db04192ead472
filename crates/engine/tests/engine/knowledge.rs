//! Minds cannot cheat, and knowledge has to travel.

use defilade_base::{SideId, vec2};
use defilade_model::{EventKind, Input, Picture, Task};
use defilade_terrain::sketch::Sketch;

use crate::vignette::{BLUE, RED, TWO_SIDES, Vignette, all_within, valley};

#[test]
fn where_an_unseen_enemy_is_changes_nothing_until_first_contact() {
    let with_red_at = |at: &str| {
        let text = format!(
            "{TWO_SIDES}
            objectives = [{{ kind = 'clear', at = [3850, 1500], radius_m = 600, sides = ['blue'] }}]
            units = [
              {{ side = 'blue', name = 'A', type = 'company', at = [500, 1500] }},
              {{ side = 'red', name = 'R', type = 'infantry-platoon', at = {at} }},
            ]"
        );
        Vignette::new(valley(), &text)
    };
    let (mut one, mut other) = (with_red_at("[3800, 1500]"), with_red_at("[3950, 1400]"));
    let blue_side_of = |battle: &Vignette| {
        let orders: Vec<_> = battle
            .events
            .iter()
            .filter(|event| match event.kind {
                EventKind::Ordered { order } => battle.scenario.units[order.unit.index()].side == BLUE,
                _ => false,
            })
            .cloned()
            .collect();
        (orders, battle.vehicles(BLUE), battle.battle.world().side_picture(BLUE).clone())
    };
    let in_contact = |battle: &Vignette| {
        !battle
            .times(|kind| match *kind {
                EventKind::Acquired { observer, .. } => battle.side_of(observer) == BLUE,
                EventKind::DirectFire { .. } => true,
                _ => false,
            })
            .is_empty()
    };
    while !in_contact(&one) && !in_contact(&other) {
        assert!(blue_side_of(&one) == blue_side_of(&other), "at {}", one.battle.now());
        assert!(one.battle.now().0 < 3000, "no contact");
        one.run(5);
        other.run(5);
    }
    assert!(one.battle.now().0 > 200 && one.vehicles(BLUE).iter().any(|tank| tank.at.x > 1500.0));
}

#[test]
fn a_contact_climbs_the_chain_of_command_one_tick_a_step_and_is_forgotten() {
    let text = format!(
        "{TWO_SIDES} units = [
          {{ side = 'blue', name = 'Bn', echelon = 'battalion', at = [200, 500] }},
          {{ side = 'blue', name = 'Coy', echelon = 'company', parent = 'Bn', at = [200, 500] }},
          {{ side = 'blue', name = 'Eyes', type = 'truck', parent = 'Coy', at = [500, 500], facing = 90 }},
          {{ side = 'blue', name = 'Other', type = 'truck', parent = 'Coy', at = [8500, 500] }},
          {{ side = 'red', name = 'R', type = 'truck', at = [900, 500] }},
        ]"
    );
    let mut field = Vignette::new(Sketch::new(9000.0, 1000.0).cell(50.0).build(), &text);
    let picture = |field: &Vignette, unit: &str| -> Picture {
        let world = field.battle.world();
        world.group_picture(world.group_of(field.unit(unit)).unwrap()).clone()
    };
    let mut heard = [None; 5];
    field.watch(300, |field| {
        let side = field.battle.world().side_picture(BLUE).clone();
        let pictures = [
            picture(field, "Eyes"),
            picture(field, "Coy"),
            picture(field, "Bn"),
            side,
            picture(field, "Other"),
        ];
        for (time, picture) in heard.iter_mut().zip(pictures) {
            *time = time.or(picture.tracks().first().map(|_| field.battle.now().0));
        }
    });
    let seen = heard[0].unwrap();
    assert_eq!(heard, [Some(seen), Some(seen + 1), Some(seen + 2), Some(seen + 3), None]);
    let (track, truth) = (field.battle.world().side_picture(BLUE).tracks()[0], field.vehicles(RED)[0].at);
    assert!(track.at != truth && track.at.distance(truth) < 4.0 * track.error_m);

    field.order("R", Task::Move { to: vec2(4500.0, 500.0) });
    field.run(500);
    assert!(field.battle.now().since(field.battle.world().side_picture(BLUE).tracks()[0].seen) > 60);
    field.run(700);
    assert_eq!(field.battle.world().side_picture(BLUE).tracks(), []);
}

/// Crosses the valley by the south road, and gives how near the side came to the south bridge.
fn nearest_to_the_south_bridge(field: &mut Vignette, side: SideId) -> f32 {
    let mut nearest_m = f32::INFINITY;
    field.watch(1500, |field| {
        nearest_m = field
            .vehicles(side)
            .iter()
            .map(|tank| tank.at.distance(vec2(3000.0, 600.0)))
            .fold(nearest_m, f32::min);
    });
    assert!(all_within(&field.vehicles(side), vec2(4400.0, 600.0), 250.0));
    nearest_m
}

#[test]
fn a_dropped_bridge_bends_only_the_routes_of_the_side_that_knows() {
    for (side, name) in [(BLUE, "A"), (RED, "R")] {
        let text = "sides = [{ name = 'blue', neutral = ['red'] }, { name = 'red' }]
            dropped_bridges = [{ at = [3000, 600], known_to = ['red'] }]
            units = [
              { side = 'blue', name = 'A', type = 'tank-platoon', at = [1000, 700] },
              { side = 'red', name = 'R', type = 'tank-platoon', at = [1000, 400] },
            ]";
        let mut field = Vignette::new(valley(), text);
        let knows =
            |field: &Vignette| field.battle.world().side_picture(BLUE).edits().dropped_bridges().count() == 1;
        field.order(name, Task::Move { to: vec2(4400.0, 600.0) });
        assert!(!knows(&field));
        let nearest_m = nearest_to_the_south_bridge(&mut field, side);
        assert_eq!(nearest_m < 420.0, side == BLUE, "{name} came within {nearest_m} m");
        assert_eq!(knows(&field), side == BLUE);
    }
}

#[test]
fn a_platoon_turns_back_from_a_bridge_that_goes_down_ahead_of_it() {
    let text = format!(
        "{TWO_SIDES} units = [{{ side = 'blue', name = 'A', type = 'tank-platoon', at = [2000, 600] }}]"
    );
    let mut field = Vignette::new(valley(), &text);
    field.order("A", Task::Move { to: vec2(4400.0, 600.0) });
    while field.vehicles(BLUE).iter().all(|tank| tank.at.x < 2950.0) {
        field.run(1);
    }
    field.submit(Input::DropBridge(field.stage.setting().terrain.bridges_near(vec2(3000.0, 600.0), 20.0)[0]));
    let nearest_m = nearest_to_the_south_bridge(&mut field, BLUE);
    // The river takes the cells within 10 m of its line.
    assert!(nearest_m > 10.0, "{nearest_m}");
}
