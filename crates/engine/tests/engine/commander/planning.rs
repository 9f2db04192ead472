//! The estimate, the courses of action and the phases.

use std::collections::BTreeSet;

use defilade_base::vec2;
use defilade_model::{GamePhase, Playbook, Role};
use defilade_terrain::sketch::Sketch;

use super::{attack, battle, first_plan, full, sides};
use crate::vignette::{BLUE, RED, Vignette, unit};

#[test]
fn it_weighs_many_courses_gives_every_group_a_part_and_plans_differently_each_time() {
    let field = attack("", "company");
    let plans: Vec<_> = (0..12).map(|seed| first_plan(&field, BLUE, seed)).collect();
    for plan in &plans {
        let units: BTreeSet<_> = plan.assignments.iter().map(|one| one.unit).collect();
        let below = (0..).zip(&field.scenario.units).filter(|(_, one)| one.parent == Some(field.unit("1")));
        assert!(below.into_iter().all(|(index, _)| units.contains(&defilade_base::UnitId::at(index))));
        assert!(plan.generated > 100 && plan.feasible < plan.generated);
        assert!(plan.assignments.iter().any(|one| one.role.assaults()), "{:?}", plan.playbook);
    }
    assert!(
        BTreeSet::from_iter(plans.iter().map(|plan| plan.playbook)).len() >= 2,
        "{:#?}",
        plans[0].candidates
    );
}

#[test]
fn every_playbook_can_be_asked_for_and_has_its_missions() {
    let cases = [
        (BLUE, Playbook::BroadAttack, Role::Finish),
        (BLUE, Playbook::DeepAttack, Role::Flank),
        (BLUE, Playbook::Envelopment, Role::Fix),
        (BLUE, Playbook::Securing, Role::Secure),
        (RED, Playbook::Counterattack, Role::Reserve),
        (RED, Playbook::StaticDefense, Role::Defend),
        (RED, Playbook::DefenseInDepth, Role::Defend),
        (RED, Playbook::Delay, Role::Delay),
    ];
    for (side, playbook, role) in cases {
        let staff = full(&format!("playbook = '{}'", playbook.name()));
        let plan = first_plan(&battle(&sides(&staff, &staff), "company", ""), side, 1);
        assert_eq!(plan.playbook, playbook);
        assert!(plan.assignments.iter().any(|one| one.role == role), "{playbook:?}");
    }
}

#[test]
fn a_far_weaker_defender_weighs_only_courses_with_everyone_in_one_line() {
    let playbooks = |red: &str| {
        let field = battle(&sides(&full(""), &full("")), red, "");
        BTreeSet::from_iter(first_plan(&field, RED, 1).candidates.iter().map(|one| one.playbook))
    };
    assert_eq!(playbooks("company"), BTreeSet::from([Playbook::StaticDefense]));
    assert!(playbooks("battalion").contains(&Playbook::Counterattack));
}

#[test]
fn phases_are_skipped_as_often_as_is_set() {
    let opens_with = |staff: &str, phase: GamePhase| {
        let field = attack(&format!("difficulty = 'easy', {staff}"), "platoon");
        (0..60).filter(|&seed| first_plan(&field, BLUE, seed).phase == phase).count()
    };
    assert_eq!(opens_with("skip_opening = 0", GamePhase::Opening), 60);
    assert_eq!(opens_with("skip_opening = 1, skip_middle = 1", GamePhase::End), 60);
    assert!((20..40).contains(&opens_with("skip_opening = 0.5, skip_middle = 0", GamePhase::Middle)));
}

#[test]
fn combat_power_goes_by_the_match_up() {
    let edge = |red: &str| {
        let estimate = first_plan(&attack("difficulty = 'easy'", red), BLUE, 1).estimate;
        estimate.ratio * estimate.enemies[0].value / estimate.own_value
    };
    let [infantry, tanks] = ["infantry-company", "tank-company"].map(edge);
    assert!((infantry / tanks - 1.0).abs() > 0.05, "{infantry} {tanks}");
}

#[test]
fn there_is_a_front_with_zones_on_a_small_map_and_on_a_huge_one() {
    for size_m in [5000, 500_000] {
        let place = |share: u32| [size_m / 10 * share, size_m / 2];
        let units =
            [unit("blue", "1", "company", place(4), ""), unit("red", "R", "platoon", place(8), "")].concat();
        let text = format!(
            "{}objectives = [{{ kind = 'occupy', at = {:?} }}]\nunits = [{units}]",
            sides(&full(""), "commander = 'hold'"),
            place(8)
        );
        let map = Sketch::new(size_m as f32, size_m as f32).cell(size_m as f32 / 500.0).build();
        let estimate = first_plan(&Vignette::new(map, &text), BLUE, 1).estimate;
        let middle = estimate.front[0].midpoint(estimate.front[1]);
        assert!(middle.distance(vec2(0.6, 0.5) * size_m as f32) < 0.05 * size_m as f32, "{middle}");
        assert_eq!(estimate.zones.len(), 10);
    }
}

#[test]
fn a_playbook_that_has_worked_against_this_opponent_is_used_more() {
    let uses = |memory: &str| {
        let field = attack(memory, "company");
        (0..10).filter(|&seed| first_plan(&field, BLUE, seed).playbook == Playbook::Envelopment).count()
    };
    let record = |margins: i32| {
        format!(
            "memory.playbooks = {{ envelopment = {{ battles = 9, margins = {margins} }}, \
             broad-attack = {{ battles = 9, margins = 0 }} }}"
        )
    };
    assert_eq!((uses(&record(9)), uses(&record(-9))), (10, 0));
}
