//! A closed aggregate under orders and plans.

use defilade_base::vec2;
use defilade_model::{ArmsEvent, Control, Input, Mission, Morale, Order, Progress, Task};
use defilade_terrain::sketch::Sketch;

use super::{COMPANIES, steppe};
use crate::vignette::{BLUE, RED, Vignette, unit};

#[test]
fn a_company_speaks_and_marches_as_one() {
    let mut field = Vignette::on(steppe(), COMPANIES, &[unit("blue", "A", "company", [2000, 8000], "")]);
    field.order("A", Task::Move { to: vec2(9000.0, 8000.0) });
    field.run(120);
    field.until_progress(3600, "A", Progress::Done, |field| assert!(field.is_closed("A")));
    assert!(field.place_of("A").distance(vec2(9000.0, 8000.0)) < 1.0);
    let picture = field.battle.world().side_picture(BLUE);
    assert_eq!(picture.friends().len(), 1);
    assert_eq!(usize::from(picture.standing(field.unit("A")).unwrap().vehicles), field.vehicles(BLUE).len());
}

#[test]
fn a_battalion_passes_an_order_on_in_the_formation_that_it_has() {
    let mut field =
        Vignette::on(steppe(), COMPANIES, &[unit("blue", "1", "tank-battalion", [3000, 8000], "")]);
    field.run(60);
    let apart = field.place_of("A/1") - field.place_of("B/1");
    field.order("1", Task::Move { to: vec2(12_000.0, 8000.0) });
    field.run(200);
    field.until_progress(3600, "1", Progress::Done, |_| {});
    assert!((field.place_of("A/1") - field.place_of("B/1")).distance(apart) < 200.0);
    assert!(field.place_of("A/1").x > 10_500.0);
    field.until(1800, |field| field.place_of("1").x > 9500.0);
}

#[test]
fn what_an_aggregate_cannot_do_is_refused_with_the_reason() {
    let mut field = Vignette::on(steppe(), COMPANIES, &[unit("blue", "A", "company", [2000, 8000], "")]);
    let to_a_part = Input::Order(Order::new(field.unit("1/A"), Task::Hold));
    assert_eq!(
        field.battle.admit(&to_a_part).unwrap_err(),
        "`1/A` is part of the aggregate `A`; give it to that"
    );
    field.task("A", Mission::new("lay-mines").to(vec2(3000.0, 8000.0)).toward(vec2(4000.0, 8000.0)));
    field.run(60);
    assert_eq!(field.refusals(), ["it is an aggregate, and only entities can do that"]);
}

#[test]
fn one_row_of_a_plan_waits_for_another() {
    let plans = "plans = [
        { side = 'blue', unit = 'A', phases = [{ name = 'Lead', task = 'move', to = [8000, 8000] }] },
        { side = 'blue', unit = 'B', phases = [{ when = 'A ends Lead', task = 'move', to = [8000, 4000] }] }]";
    let units =
        [unit("blue", "A", "company", [2000, 8000], ""), unit("blue", "B", "company", [2000, 4000], "")];
    let mut field = Vignette::on(steppe(), &format!("{COMPANIES}{plans}"), &units);
    let start = field.place_of("B");
    field.until(3600, |field| field.place_of("A").x > 7999.0);
    assert_eq!(field.place_of("B"), start);
    field.until(3600, |field| field.place_of("B").x > 7999.0);
}

#[test]
fn a_unit_with_a_plan_of_its_own_is_no_part_of_a_larger_aggregate() {
    let head = COMPANIES.replace("'company'", "'battalion'")
        + "plans = [{ side = 'blue', unit = 'A/1', phases = [{ task = 'hold' }] },
                    { side = 'blue', unit = '1/B/1', phases = [{ task = 'hold' }] }]";
    let field = Vignette::on(steppe(), &head, &[unit("blue", "1", "tank-battalion", [3000, 8000], "")]);
    let world = field.battle.world();
    let names: Vec<&str> =
        world.aggregates().map(|one| field.scenario.units[one.unit.index()].name.as_str()).collect();
    assert_eq!(names[..3], ["1", "A/1", "B/1"]);
    assert!(!field.is_closed("1/B/1") && field.is_closed("2/B/1"));
}

#[test]
fn an_aggregate_finds_a_bridge_down_and_takes_another() {
    let map = Sketch::new(12_000.0, 6000.0)
        .cell(20.0)
        .river(&[(6000.0, 0.0), (6000.0, 6000.0)])
        .road_with_bridge((0.0, 1000.0), (12_000.0, 1000.0), 6000.0)
        .road_with_bridge((0.0, 5000.0), (12_000.0, 5000.0), 6000.0);
    let head = format!("{COMPANIES}dropped_bridges = [{{ at = [6000, 1000], known_to = ['red'] }}]");
    let mut field = Vignette::on(map, &head, &[unit("blue", "A", "tank-company", [1500, 1000], "")]);
    field.order("A", Task::Move { to: vec2(10_000.0, 1000.0) });
    field.until(7200, |field| field.place_of("A").x > 6000.0);
    assert!(field.place_of("A").y > 4000.0, "{}", field.place_of("A"));
}

#[test]
fn the_weaker_of_two_breaks_and_both_use_up_real_rounds() {
    let units = [
        unit("blue", "1", "tank-battalion", [3000, 8000], ""),
        unit("red", "R", "company", [9000, 8000], ""),
    ];
    let mut field = Vignette::on(steppe(), &COMPANIES.replace("'company'", "'battalion'"), &units);
    let rounds =
        |field: &Vignette| field.vehicles(BLUE).iter().map(|one| u32::from(one.rounds[0])).sum::<u32>();
    let full = rounds(&field);
    field.order("1", Task::Attack { to: vec2(9000.0, 8000.0) });
    field.until(7200, |field| field.morale("R").contains(&Morale::Broken));
    assert!(field.lost(RED) > field.lost(BLUE) && rounds(&field) < full);
    assert!(!field.battle.world().side_picture(BLUE).tracks().is_empty());
}

#[test]
fn guns_fire_at_what_another_aggregate_has_in_sight() {
    let units = [
        unit("blue", "Guns", "artillery-battalion", [2000, 8000], ""),
        unit("blue", "Eyes", "scout-company", [9000, 8000], "weapons = 'hold'"),
        unit("red", "R", "infantry-company", [10_500, 8000], "weapons = 'hold'"),
    ];
    let mut field = Vignette::on(steppe(), &COMPANIES.replace("'company'", "'battalion'"), &units);
    field.run(1200);
    assert!(field.lost(RED) > 0.0 && field.lost(BLUE) == 0.0);
}

#[test]
fn trucks_fill_what_a_long_march_has_burned() {
    let head = COMPANIES.replace("'company'", "'battalion'") + "sustainment = true";
    let mut field = Vignette::on(steppe(), &head, &[unit("blue", "1", "battalion", [3000, 8000], "")]);
    let fuel = |field: &Vignette| -> u64 {
        let all =
            field.entities(BLUE).map(|one| field.battle.world().holdings(field.stage.setting(), one.id));
        all.map(|one| u64::from(one.fuel_ml) + u64::from(one.cargo_ml) + one.burned_ml).sum()
    };
    let before = fuel(&field);
    for east in [27_000.0, 3000.0, 27_000.0, 3000.0] {
        field.order("1", Task::Move { to: vec2(east, 8000.0) });
        field.run(5000);
    }
    assert!(!field.arms_times(|event| matches!(event, ArmsEvent::Resupplied { .. })).is_empty());
    assert_eq!(fuel(&field), before);
}

#[test]
fn the_umpire_sets_an_aggregate_down_elsewhere() {
    let mut field = Vignette::on(steppe(), COMPANIES, &[unit("blue", "A", "company", [2000, 8000], "")]);
    field.submit(Control::Move { unit: field.unit("A"), to: vec2(20_000.0, 3000.0) }.into());
    field.run(90);
    let reported = field.battle.world().side_picture(BLUE).friend(field.unit("A")).unwrap().at;
    assert!(field.is_closed("A") && reported.distance(vec2(20_000.0, 3000.0)) < 20.0);
}

#[test]
fn guns_hear_of_no_target_while_their_radios_are_out() {
    let units = [
        unit("blue", "Guns", "artillery-battalion", [2000, 8000], ""),
        unit("blue", "Eyes", "scout-company", [9000, 8000], "weapons = 'hold'"),
        unit("red", "R", "infantry-company", [10_500, 8000], "weapons = 'hold'"),
    ];
    let head = COMPANIES.replace("'company'", "'battalion'") + "communications = true";
    let mut field = Vignette::on(steppe(), &head, &units);
    field.submit(Control::Outage { unit: field.unit("Guns"), seconds: 2000 }.into());
    field.run(1200);
    assert_eq!(field.lost(RED), 0.0);
}

#[test]
fn a_headquarters_fires_its_own_mortars_and_refuses_what_they_cannot_reach() {
    let units = [
        unit("blue", "1", "battalion", [3000, 8000], ""),
        unit("red", "R", "infantry-company", [25_000, 8000], ""),
    ];
    let mut field = Vignette::on(steppe(), COMPANIES, &units);
    let rounds = |field: &Vignette| field.entities(BLUE).map(|one| u32::from(one.rounds[0])).sum::<u32>();
    let full = rounds(&field);
    field.task("1", Mission::new("shell").toward(vec2(6000.0, 8000.0)));
    field.run(400);
    assert!(rounds(&field) < full && field.refusals().is_empty(), "{:?}", field.refusals());

    let mut field = Vignette::on(steppe(), &COMPANIES.replace("'company'", "'battalion'"), &units);
    field.task("1", Mission::new("shell").toward(vec2(25_000.0, 8000.0)));
    field.run(90);
    assert_eq!(field.refusals(), ["the target is beyond the range of its guns"]);
}

#[test]
fn a_plan_goes_on_when_the_units_below_refuse_a_phase() {
    let plans = "plans = [{ side = 'blue', unit = '1', phases = [
        { task = 'lay-mines', to = [4000, 8000], toward = [5000, 8000] }, { task = 'move', to = [9000, 8000] }] }]";
    let units = [unit("blue", "1", "tank-battalion", [3000, 8000], "")];
    let mut field = Vignette::on(steppe(), &format!("{COMPANIES}{plans}"), &units);
    field.until(7200, |field| field.place_of("A/1").x > 7500.0);
    assert!(!field.refusals().is_empty());
}
