//! Same inputs, same battle; state is plain data; minds are cut off from the world.

use std::collections::BTreeSet;

use defilade_base::{EntityId, vec2};
use defilade_engine::{Battle, Snapshot};
use defilade_model::{Damage, EntitySpec, Event, EventKind, Input};
use defilade_terrain::sight;

use crate::vignette::{BLUE, RED, TWO_SIDES, Vignette, is_shot, valley};

fn attack(more_units: &str) -> Vignette {
    let text = format!(
        "{TWO_SIDES}
        objectives = [{{ kind = 'occupy', at = [4800, 600], radius_m = 300, sides = ['blue'] }}]
        units = [
          {more_units}
          {{ side = 'blue', name = 'A', type = 'company', at = [900, 900] }},
          {{ side = 'blue', name = 'B', type = 'motorized-company', at = [900, 2100] }},
          {{ side = 'red', name = 'R', type = 'company', at = [4700, 900], facing = 270 }},
        ]"
    );
    Vignette::new(valley(), &text)
}

fn fought(mut vignette: Vignette, threads: usize) -> (u64, Vec<Event>) {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| vignette.run(1200));
    assert!(vignette.times(|kind| matches!(kind, EventKind::Damaged { .. })).len() > 20);
    (vignette.battle.snapshot().hash(), vignette.events)
}

pub fn save_and_resume(field: &mut Vignette) {
    let mut saved = Vec::new();
    ciborium::into_writer(field.battle.snapshot(), &mut saved).unwrap();
    let snapshot: Snapshot = ciborium::from_reader(&saved[..]).unwrap();
    field.battle = Battle::resume(field.stage.clone(), snapshot);
}

/// Saves and resumes `broken`, which must then be in the very state of `unbroken`.
#[track_caller]
pub fn assert_resumes_as(broken: &mut Vignette, unbroken: &Vignette) {
    save_and_resume(broken);
    let hash = |field: &Vignette| field.battle.snapshot().hash();
    assert_eq!(hash(broken), hash(unbroken), "{}", broken.battle.now());
}

#[test]
fn threads_and_vector_instructions_change_nothing_and_seeds_do() {
    let first = fought(attack(""), 1);
    assert!(first == fought(attack(""), 5));
    sight::use_vector_instructions(false);
    let scalar = fought(attack(""), 2);
    sight::use_vector_instructions(true);
    assert!(first == scalar);
    assert!(first.1 != fought(attack("").again(99), 1).1);
}

#[test]
fn a_battle_that_is_saved_and_resumed_again_and_again_goes_as_the_unbroken_one() {
    let (mut unbroken, mut broken) = (attack(""), attack(""));
    for _ in 0..30 {
        unbroken.run(43);
        broken.run(43);
        assert_resumes_as(&mut broken, &unbroken);
    }
    assert!(broken.events == unbroken.events && broken.times(is_shot).len() > 50);
}

#[test]
fn with_every_arm_at_work_saves_and_threads_change_nothing() {
    let mut unbroken = Vignette::bundled("combined-arms");
    let mut broken = unbroken.again(unbroken.scenario.seed);
    let threads = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    for _ in 0..20 {
        unbroken.run(179);
        threads.install(|| broken.run(179));
        assert_resumes_as(&mut broken, &unbroken);
    }
    assert!(broken.events == unbroken.events && broken.arms_times(|_| true).len() > 1000);
}

#[test]
fn adding_a_unit_changes_nobody_elses_luck() {
    let shots = |more_units: &str| {
        let text = format!(
            "{TWO_SIDES} units = [
              {more_units}
              {{ side = 'blue', name = 'A', type = 'tank-platoon', at = [500, 1000], facing = 90 }},
              {{ side = 'red', name = 'R', type = 'tank-platoon', at = [2300, 1000], facing = 270 }},
            ]"
        );
        let mut duel =
            Vignette::new(defilade_terrain::sketch::Sketch::new(12_000.0, 2000.0).cell(50.0).build(), &text);
        duel.run(400);
        let name = |id: EntityId| duel.scenario.entities[id.index()].name.clone();
        let story = duel.events.iter().filter_map(|event| match event.kind {
            EventKind::DirectFire { shooter, target, .. } => {
                Some((event.time, name(shooter), name(target), None))
            }
            EventKind::Damaged { shooter, target, damage, .. } => {
                Some((event.time, name(shooter), name(target), Some(damage)))
            }
            _ => None,
        });
        story.collect::<Vec<_>>()
    };
    let alone = shots("");
    assert!(alone.len() > 10);
    assert_eq!(alone, shots("{ side = 'blue', name = 'Far', type = 'tank', at = [11500, 1000] },"));
}

#[test]
fn an_entity_added_in_the_middle_of_a_battle_is_seen_and_fought() {
    let text = format!(
        "{TWO_SIDES} units = [
          {{ side = 'blue', name = 'A', type = 'tank-platoon', at = [500, 500], facing = 90 }},
          {{ side = 'red', name = 'R', type = 'truck', at = [19500, 500] }},
        ]"
    );
    let mut field =
        Vignette::new(defilade_terrain::sketch::Sketch::new(20_000.0, 1000.0).cell(50.0).build(), &text);
    field.run(50);
    let count = field.battle.world().entities().count();
    let (name, equipment) = ("latecomer".to_owned(), "apc".to_owned());
    let spec = EntitySpec {
        name,
        equipment,
        unit: field.unit("R"),
        at: vec2(1200.0, 500.0),
        heading: vec2(0.0, 1.0),
        carrier: None,
        crew: false,
    };
    field.submit(Input::Spawn(Box::new(spec.clone())));
    field.run(150);
    assert_eq!(field.entity(EntityId::at(count)).damage, Damage::Destroyed);

    let refused =
        field.battle.tick(&[Input::Spawn(Box::new(EntitySpec { equipment: "dragon".to_owned(), ..spec }))]);
    assert!(refused.refusals[0].1.contains("latecomer"));
}

#[test]
fn nothing_teleports_swims_or_acts_when_dead() {
    let first = attack("");
    for seed in 0..3 {
        let mut battle = first.again(seed);
        let mut before: Vec<_> = battle.battle.world().entities().collect();
        battle.watch(1500, |battle| {
            let (setting, now) = (battle.stage.setting(), battle.battle.now());
            let after: Vec<_> = battle.battle.world().entities().collect();
            for (old, new) in
                before.iter().zip(&after).filter(|(old, new)| old.carrier.or(new.carrier).is_none())
            {
                let equipment = &setting.kinds[new.kind].equipment;
                let most_m = if old.damage.can_move() { equipment.top_speed_mps() + 0.01 } else { 0.0 };
                assert!(
                    old.at.distance(new.at) <= most_m
                        && new.speed_mps <= old.speed_mps + equipment.acceleration_mps2 + 0.01
                );
                let crossed = (old.at.x < 3000.0) != (new.at.x < 3000.0);
                assert!(
                    !crossed || [600.0, 2400.0].iter().any(|bridge| (new.at.y - bridge).abs() < 8.0),
                    "{new:?}"
                );
            }
            for event in battle.events.iter().rev().take_while(|event| event.time == now) {
                if let EventKind::DirectFire { shooter, weapon, .. } = event.kind {
                    let (old, new) = (before[shooter.index()], after[shooter.index()]);
                    assert!(
                        old.damage.can_fire()
                            && new.rounds[usize::from(weapon)] < old.rounds[usize::from(weapon)]
                    );
                }
            }
            before = after;
        });
        assert!(
            [BLUE, RED]
                .iter()
                .all(|&side| battle.vehicles(side).iter().any(|tank| tank.damage != Damage::None))
        );
    }
}

#[test]
fn minds_do_not_depend_on_the_world() {
    let crates = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let (mut reached, mut open) = (BTreeSet::new(), vec!["behavior".to_owned(), "commander".to_owned()]);
    while let Some(name) = open.pop() {
        let manifest = std::fs::read_to_string(crates.join(&name).join("Cargo.toml")).unwrap();
        let manifest: toml::Table = manifest.parse().unwrap();
        let used = manifest["dependencies"]
            .as_table()
            .unwrap()
            .keys()
            .filter_map(|key| key.strip_prefix("defilade-"));
        open.extend(used.map(str::to_owned).filter(|name| reached.insert(name.clone())));
    }
    assert_eq!(Vec::from_iter(reached), ["aggregate", "analysis", "base", "model", "route", "terrain"]);
}
