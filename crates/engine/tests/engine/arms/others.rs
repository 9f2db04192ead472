//! Civilians, irregulars, decoys and contaminated ground.

use defilade_base::vec2;
use defilade_model::{Affiliation, ArmsEvent, EventKind, Mishap, Mission, Service, Task};

use crate::vignette::{BLUE, MACHINES, RED, Vignette, all_within, plain, unit, valley};

const THREE_SIDES: &str = "profile = false\nfriction = false\nsides = [{ name = 'blue' }, { name = 'red' }, { name = 'people', commander = 'civilian' }]\n";

#[test]
fn harm_to_civilians_costs_points() {
    let units = [
        unit("blue", "M", "mortar-platoon", [500, 1500], ""),
        unit("red", "R", "truck", [5950, 2950], ""),
        unit("people", "P", "crowd", [2500, 1500], ""),
    ];
    let mut field = Vignette::on(plain(), THREE_SIDES, &units);
    field.task("M", Mission::new("shell").toward(vec2(2500.0, 1500.0)));
    field.run(200);
    let (harmed, results) = (field.lost(defilade_base::SideId(2)), field.battle.world().results());
    assert!(
        harmed > 0.0 && results[BLUE.index()].score() == -2.0 * harmed && results[RED.index()].score() == 0.0
    );
    assert!(field.started("P", "displace").is_some());
}

#[test]
fn nobody_calls_fire_near_civilians_or_shoots_at_their_traffic() {
    let units = [
        unit("blue", "M", "mortar-platoon", [300, 1500], "ammunition = 0"),
        unit("blue", "A", "tank-platoon", [1600, 700], ""),
        unit("red", "R", "supply-point", [2300, 900], ""),
        unit("people", "P", "crowd", [2250, 850], ""),
        unit("people", "Car", "traffic", [1000, 600], ""),
    ];
    let [mut field, mut empty] = [true, false].map(|others| {
        let text = format!("others = {others}\n{THREE_SIDES}units = [{}]", units.concat());
        Vignette::with(valley(), &text, |catalog| catalog.fine_ground.enabled = false).with_blanks()
    });
    let mut farthest_m: f32 = 0.0;
    field.watch(600, |field| farthest_m = farthest_m.max(field.middle("Car").distance(vec2(1000.0, 600.0))));
    let is_stray = |kind: &EventKind| matches!(*kind, EventKind::DirectFire { target, .. } if field.side_of(target) != RED);
    assert!(farthest_m > 900.0 && field.times(is_stray).is_empty() && !field.shots(BLUE).is_empty());

    // It takes a minute to make the crowd out.
    let is_late_call = |event: &ArmsEvent| match event {
        ArmsEvent::Requested { request } => request.service == Service::Fire && request.time.0 > 60,
        _ => false,
    };
    empty.run(600);
    assert!(field.arms_times(is_late_call).is_empty() && empty.arms_times(is_late_call).len() > 1);
}

#[test]
fn irregulars_pass_for_civilians_until_they_fire() {
    let units = [
        unit("blue", "A", "motorized-platoon", [1000, 1500], ""),
        unit("red", "R", "irregular-band", [2000, 1650], "doctrine = 'irregular', dismounted = true"),
        unit("people", "P", "crowd", [5000, 200], ""),
    ];
    let first_shots = |others: bool| {
        let mut field = Vignette::on(plain(), &format!("others = {others}\n{THREE_SIDES}"), &units);
        field.order("A", Task::Move { to: vec2(1500.0, 1500.0) });
        field.run(300);
        let neutrals = field
            .battle
            .world()
            .side_picture(BLUE)
            .tracks()
            .iter()
            .filter(|track| track.affiliation == Affiliation::Neutral)
            .count();
        field.order("A", Task::Move { to: vec2(3000.0, 1500.0) });
        field.run(300);
        (neutrals, field.shots(RED).first().copied().unwrap_or(600), field.shots(BLUE)[0])
    };
    let (neutrals, red, blue) = first_shots(true);
    assert!(neutrals > 0 && 300 < red && red < blue, "{neutrals} {red} {blue}");
    assert!(matches!(first_shots(false), (0, _, ..300)));
}

#[test]
fn decoys_draw_fire_that_would_have_gone_to_tanks() {
    let first = |others: bool| {
        let units = [
            unit("blue", "A", "tank-platoon", [1000, 1500], ""),
            unit("red", "R", "tank-platoon", [2800, 1300], ""),
            unit("red", "D", "decoy-platoon", [2700, 1700], ""),
        ];
        Vignette::on(plain(), &format!("others = {others}\n{MACHINES}"), &units)
    };
    let net_loss = |first: &Vignette, seed| {
        let mut field = first.again(seed);
        field.run(300);
        field.lost(RED) - field.lost(BLUE)
    };
    let (with, without) = (first(true), first(false));
    crate::paired::assert_less_in(
        200,
        "value lost less destroyed, with decoys and without",
        |seed| net_loss(&with, seed),
        |seed| net_loss(&without, seed),
    );
}

fn hazard(known_to: &str) -> String {
    format!("{MACHINES}hazards = [{{ at = [2000, 1500], radius_m = 300, known_to = [{known_to}] }}]")
}

#[test]
fn a_unit_that_drives_into_contamination_masks_warns_the_rest_and_is_cleaned() {
    let units = [
        unit("blue", "A", "tank-platoon", [1000, 1500], ""),
        unit("blue", "B", "tank-platoon", [300, 1500], ""),
        unit("blue", "C", "decontamination-section", [300, 500], ""),
        unit("red", "R", "truck", [5950, 2950], ""),
    ];
    let mut field = Vignette::on(plain(), &hazard(""), &units);
    let masks = |field: &Vignette, name: &str| {
        field
            .arms(|event| match *event {
                ArmsEvent::Masked { unit, is_on } if unit == field.unit(name) => Some(is_on),
                _ => None,
            })
            .iter()
            .map(|one| one.2)
            .collect::<Vec<_>>()
    };
    field.order("A", Task::Move { to: vec2(3000.0, 1500.0) });
    field.until(300, |field| masks(field, "A") == [true]);
    field.order("B", Task::Move { to: vec2(3000.0, 1400.0) });
    field.watch(700, |field| {
        assert!(field.members("B").iter().all(|tank| tank.at.distance(vec2(2000.0, 1500.0)) > 300.0))
    });
    assert!(all_within(&field.members("B"), vec2(3000.0, 1400.0), 250.0));
    field.until(2400, |field| masks(field, "A") == [true, false]);
}

#[test]
fn masks_save_those_who_are_warned_and_slow_them() {
    let units = [
        unit("blue", "A", "infantry-platoon", [1600, 1500], ""),
        unit("red", "R", "truck", [5950, 2950], ""),
    ];
    let [warned, unwarned] = ["'blue'", ""].map(|known_to| Vignette::on(plain(), &hazard(known_to), &units));
    let walk = |first: &Vignette, seed| {
        let mut field = first.again(seed);
        field.task("A", Mission::new("move").to(vec2(2000.0, 1500.0)));
        field.run(200);
        field
    };
    let harmed = |field: Vignette| {
        field
            .arms_times(|event| matches!(event, ArmsEvent::Harmed { cause: Mishap::Contamination, .. }))
            .len() as f32
    };
    crate::paired::assert_less_in(
        120,
        "casualties, warned and not",
        |seed| harmed(walk(&warned, seed)),
        |seed| harmed(walk(&unwarned, seed)),
    );
    let fastest_mps =
        |field: Vignette| field.members("A").iter().map(|soldier| soldier.speed_mps).fold(0.0, f32::max);
    assert!(fastest_mps(walk(&warned, 1)) <= 0.65 * 0.85 * 7.0 / 3.6 + 0.01);
}

#[test]
fn decoys_earn_no_points_and_aircraft_need_not_pass_a_line() {
    let units = [
        unit("blue", "A", "tank-platoon", [1000, 1500], ""),
        unit("blue", "J", "strike-flight", [100, 100], ""),
        unit("red", "D", "decoy-platoon", [2500, 1500], ""),
    ];
    let line =
        "objectives = [{ kind = 'pass', from = [1500, 0], to = [1500, 3000], share = 1, sides = ['blue'] }]";
    let mut field = Vignette::on(plain(), &format!("{MACHINES}{line}"), &units);
    field.run(600);
    let result = &field.battle.world().results()[BLUE.index()];
    assert!(
        field.lost(RED) > 0.0 && (result.loss_points, result.objective_points) == (0.0, 100.0),
        "{result:?}"
    );
}
