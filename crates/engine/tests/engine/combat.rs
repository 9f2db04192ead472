//! Choosing targets, firing, and what hits do.

use std::collections::BTreeSet;

use defilade_base::vec2;
use defilade_model::{Aspect, Damage, EventKind, Task};
use defilade_terrain::sketch::Sketch;

use crate::vignette::{BLUE, MACHINES, RED, Vignette, is_shot};

fn plain() -> Sketch {
    Sketch::new(4000.0, 2000.0).cell(20.0)
}

/// Blue fires from the west at a red unit that cannot fire back, with only the map between them.
fn range(map: Sketch, blue: &str, red: &str, range_m: u32, red_facing: u32) -> Vignette {
    range_with(map, [blue, red], range_m, red_facing, false)
}

fn range_with(
    map: Sketch,
    [blue, red]: [&str; 2],
    range_m: u32,
    red_facing: u32,
    fine_ground: bool,
) -> Vignette {
    let text = format!(
        "{MACHINES} units = [
          {{ side = 'blue', name = 'A', type = '{blue}', at = [300, 1000], facing = 90 }},
          {{ side = 'red', name = 'R', type = '{red}', at = [{}, 1000], facing = {red_facing} }},
        ]",
        300 + range_m
    );
    let mut field = Vignette::with(map.build(), &text, |catalog| {
        catalog.fine_ground.enabled = fine_ground;
        for name in ["tank", "ifv", "truck", "rifleman", "crewman"] {
            let mut dummy = catalog.equipment[name].clone();
            (dummy.weapons, dummy.top_speed_kmh) = (Vec::new(), 0.0);
            catalog.equipment.insert(format!("dummy {name}"), dummy);
        }
    });
    let units = field.scenario.units.clone();
    for entity in field.scenario.entities.iter_mut().filter(|entity| units[entity.unit.index()].side == RED) {
        entity.equipment = format!("dummy {}", entity.equipment);
    }
    field.again(1)
}

/// Over many runs: the share of first shots that hit, and the share of first hits that harm.
fn first_shots(first: &Vignette) -> (f32, f32) {
    let (mut shots, mut hits, mut harms) = (0.0, 0.0, 0.0);
    for seed in 0..300 {
        let mut field = first.again(seed);
        while field.times(is_shot).is_empty() && field.battle.now().0 < 200 {
            field.run(4);
        }
        field.run(3);
        let any = |pick: fn(&EventKind) -> bool| f32::from(!field.times(pick).is_empty());
        shots += any(is_shot);
        hits += any(|kind| matches!(kind, EventKind::Hit { .. }));
        harms += any(|kind| matches!(kind, EventKind::Damaged { .. }));
    }
    (hits / shots, harms / hits)
}

#[test]
fn hits_fall_with_range_and_cover_and_flanks_are_weaker() {
    let (near, front) = first_shots(&range(plain(), "tank", "tank", 1000, 270));
    let (far, _) = first_shots(&range(plain(), "tank", "tank", 2200, 270));
    let (_, flank) = first_shots(&range(plain(), "tank", "tank", 1000, 0));
    let berm = plain().heights(|at| if (1220.0..1260.0).contains(&at.x) { 1.5 } else { 0.0 });
    let (hull_down, _) = first_shots(&range(berm, "tank", "tank", 1000, 270));
    // 0.92 (1 - exp(-3.5 * 2.5 / (2 pi 0.9²))) at 1,000 m.
    assert!(
        (near - 0.755).abs() < 0.07 && far < 0.5 * near && hull_down < 0.75 * near,
        "{near} {far} {hull_down}"
    );
    assert!((flank - 0.85).abs() < 0.07 && front < 0.5, "{front} {flank}");
}

#[test]
fn folds_turn_some_hits_into_misses() {
    let hits = |fine_ground| first_shots(&range_with(plain(), ["tank"; 2], 1000, 270, fine_ground)).0;
    let (bare, folded) = (hits(false), hits(true));
    assert!((0.7 * bare..0.97 * bare).contains(&folded), "{bare} {folded}");
}

#[test]
fn kills_are_of_mobility_firepower_or_all_and_survivors_bail_out() {
    let first = range(plain(), "tank-platoon", "tank-platoon", 800, 0);
    let (mut kinds, mut survivors) = (Vec::new(), 0);
    for seed in 0..10 {
        let mut field = first.again(seed);
        field.run(60);
        for event in &field.events {
            match event.kind {
                EventKind::Damaged { damage, .. } => kinds.push(damage),
                EventKind::Hit { aspect, .. } => assert_eq!(aspect, Aspect::Side),
                _ => {}
            }
        }
        survivors += field.on_foot(RED).len();
    }
    assert!(
        [Damage::Mobility, Damage::Firepower, Damage::Destroyed].iter().all(|kind| kinds.contains(kind))
            && survivors > 20
    );
}

#[test]
fn an_ifv_picks_the_weapon_for_the_target_and_a_missile_takes_time() {
    let weapons_against = |target: &str| {
        let mut field = range(plain(), "ifv", target, 1000, 270);
        field.run(300);
        let vehicle = field.vehicles(RED)[0].id;
        let used = field.events.iter().filter_map(|event| match event.kind {
            EventKind::DirectFire { weapon, target, .. } if target == vehicle => Some(weapon),
            _ => None,
        });
        (used.collect::<BTreeSet<_>>(), field)
    };
    assert_eq!(weapons_against("truck").0, [0].into());
    let (used, field) = weapons_against("tank");
    assert_eq!(used, [1].into());
    let shots = field.times(|kind| matches!(kind, EventKind::DirectFire { weapon: 1, .. }));
    let hits = field.times(|kind| matches!(kind, EventKind::Hit { .. }));
    assert!(!hits.is_empty() && hits.iter().all(|hit| shots.contains(&(hit - 5))), "{shots:?} {hits:?}");
    assert!(shots.windows(2).all(|pair| pair[1] - pair[0] >= 35));
}

#[test]
fn fire_stops_when_the_ammunition_is_gone() {
    let mut field = range(plain(), "anti-tank-gunner", "tank-platoon", 900, 0);
    field.run(900);
    assert_eq!(field.times(is_shot).len(), 3);
    assert_eq!(field.on_foot(BLUE)[0].rounds[0], 0);
}

#[test]
fn a_platoon_shares_out_its_targets() {
    let first = range(plain(), "tank-platoon", "tank-platoon", 1200, 270);
    let distinct = (0..20).map(|seed| {
        let mut field = first.again(seed);
        field.run(120);
        let targets = field.events.iter().filter_map(|event| match event.kind {
            EventKind::DirectFire { target, .. } => Some(target),
            _ => None,
        });
        targets.take(4).collect::<BTreeSet<_>>().len()
    });
    // Four gunners who chose at random would cover 2.7 of four targets.
    let mean = distinct.sum::<usize>() as f32 / 20.0;
    assert!(mean > 3.2, "{mean}");
}

#[test]
fn an_attack_halts_to_fight_and_a_move_does_not() {
    let halted_s = |task: Task| {
        let mut field = range(plain(), "tank-platoon", "tank-platoon", 2500, 270);
        field.order("A", task);
        field.run(20);
        let mut halted_s = 0;
        field.watch(250, |field| {
            halted_s += u32::from(field.vehicles(BLUE).iter().all(|tank| tank.speed_mps == 0.0))
        });
        halted_s
    };
    let to = vec2(3800.0, 1400.0);
    assert!(halted_s(Task::Attack { to }) > 60 && halted_s(Task::Move { to }) == 0);
}

#[test]
fn neutrals_and_allies_are_not_fired_at() {
    let text = "sides = [
          { name = 'blue', neutral = ['green'], friendly = ['white'] },
          { name = 'red', neutral = ['green', 'white'] },
          { name = 'green', neutral = ['white'] },
          { name = 'white' },
        ]
        units = [
          { side = 'blue', type = 'tank-platoon', at = [300, 1000], facing = 90 },
          { side = 'red', type = 'truck', at = [1000, 1000] },
          { side = 'green', type = 'tank', at = [900, 1200] },
          { side = 'white', type = 'truck', at = [900, 800] },
        ]";
    let mut field = Vignette::new(plain().build(), text);
    field.run(400);
    assert_eq!(field.vehicles(RED)[0].damage, Damage::Destroyed);
    let at_bystander = |kind: &EventKind| match *kind {
        EventKind::DirectFire { target, .. } => field.side_of(target).0 > 1,
        _ => false,
    };
    assert!(field.times(at_bystander).is_empty());
}
