//! Fuel, ammunition, repair and the wounded.

use defilade_base::vec2;
use defilade_model::{ArmsEvent, Care, Damage, Mishap, Mission, Task};

use super::assert_less;
use crate::vignette::{BLUE, MACHINES, Vignette, all_within, plain, unit};

fn field(more: &str, units: &[String], hours_per_breakdown: f32) -> Vignette {
    let text = format!(
        "sustainment = true\n{MACHINES}{more}\nunits = [{}{}]",
        units.concat(),
        unit("red", "R", "truck", [5950, 2950], "")
    );
    Vignette::with(plain().build(), &text, |catalog| {
        catalog.sustainment.hours_per_breakdown = hours_per_breakdown
    })
}

const NEVER: f32 = 1e6;

fn cared(field: &Vignette, wanted: Care) -> usize {
    field.arms_times(|event| matches!(event, ArmsEvent::Casualty { care, .. } if *care == wanted)).len()
}

#[test]
fn a_force_without_fuel_stops() {
    let [full, low] = ["", "fuel = 0.01"]
        .map(|fuel| field("", &[unit("blue", "A", "tank-platoon", [300, 500], fuel)], 60.0));
    let drive = |first: &Vignette, seed| {
        let mut field = first.again(seed);
        field.order("A", Task::Move { to: vec2(4000.0, 500.0) });
        field.run(700);
        field
    };
    // Eleven liters at 170 an hour.
    let dry = drive(&low, 1).arms_times(|event| matches!(event, ArmsEvent::OutOfFuel { .. }));
    assert!(dry.len() == 4 && dry.iter().all(|time| time.abs_diff(10 + 233) < 12), "{dry:?}");
    assert_less(
        "meters driven, low on fuel and full",
        |seed| drive(&low, seed).middle("A").x - 300.0,
        |seed| drive(&full, seed).middle("A").x - 300.0,
    );
}

#[test]
fn a_convoy_gets_it_going_again_and_refills_at_the_supply_point() {
    let units = [
        unit("blue", "A", "tank-platoon", [300, 500], "fuel = 0.01"),
        unit("blue", "S", "supply-truck", [200, 1200], ""),
        unit("blue", "Depot", "supply-point", [200, 2000], ""),
    ];
    let mut field = field("", &units, NEVER);
    field.order("A", Task::Move { to: vec2(4000.0, 500.0) });
    field.until(2400, |field| all_within(&field.members("A"), vec2(4000.0, 500.0), 200.0));
    let truck = field.members("S")[0].id;
    let cargo_ml = |field: &Vignette| field.battle.world().holdings(field.stage.setting(), truck).cargo_ml;
    field.until(2400, |field| cargo_ml(field) == 4_000_000 && field.middle("S").y > 1700.0);
    assert_eq!(field.refusals(), [""; 0]);
}

#[test]
fn a_battery_that_has_run_low_is_brought_shells() {
    let units = [
        unit("blue", "M", "mortar-platoon", [1500, 500], "ammunition = 0.1"),
        unit("blue", "S", "supply-platoon", [200, 1200], ""),
    ];
    let mut field = field("", &units, NEVER);
    assert_eq!(field.members("M")[0].rounds[0], 7);
    field.until(1200, |field| field.members("M").iter().all(|mortar| mortar.rounds[0] >= 63));
}

#[test]
fn vehicles_break_down_at_their_rate_are_mended_and_catch_up() {
    let units = [unit("blue", "A", "tank-platoon", [300, 500], "")];
    let first = field("", &units, 1.0);
    let broken = |seed| {
        let mut field = first.again(seed);
        field.order("A", Task::Move { to: vec2(5800.0, 500.0) });
        field.run(600);
        field.arms_times(|event| matches!(event, ArmsEvent::Harmed { cause: Mishap::Breakdown, .. })).len()
    };
    // 400 vehicles for a sixth of the mean time: 61, with a standard error of 7.
    assert!((0..100).map(broken).sum::<usize>().abs_diff(61) <= 21);

    let seed = (0..100).find(|&seed| broken(seed) == 1).unwrap();
    let mut field =
        field("", &[units[0].clone(), unit("blue", "Fix", "recovery-section", [200, 900], "")], 1.0)
            .again(seed);
    field.order("A", Task::Move { to: vec2(5000.0, 500.0) });
    field.until(3600, |field| {
        !field.arms_times(|event| matches!(event, ArmsEvent::Repaired { .. })).is_empty()
    });
    field.until(5400, |field| all_within(&field.members("A"), vec2(5000.0, 500.0), 400.0));
}

#[test]
fn a_mined_tank_is_towed_to_the_workshop_and_mended_there() {
    let mines = "obstacles = [{ kind = 'minefield', points = [[2000, 300], [2000, 700]], mines_per_m = 20, known_to = [] }]";
    let units = [
        unit("blue", "A", "tank", [1500, 500], ""),
        unit("blue", "Fix", "recovery-section", [1000, 900], ""),
        unit("blue", "Shop", "workshop", [500, 1500], ""),
    ];
    let first = field(mines, &units, NEVER);
    let mined = |seed| {
        let mut field = first.again(seed);
        field.order("A", Task::Move { to: vec2(3000.0, 500.0) });
        field.run(120);
        field.members("A").first().is_some_and(|tank| tank.damage == Damage::Mobility).then_some(field)
    };
    let mut field = (0..10).find_map(mined).unwrap();
    field.until(3600, |field| field.members("A")[0].damage == Damage::None);
    assert!(field.middle("A").distance(vec2(500.0, 1500.0)) < 250.0);
    assert_eq!(field.arms_times(|event| matches!(event, ArmsEvent::Towed { .. })).len(), 2);
}

#[test]
fn evacuation_saves_the_wounded() {
    let text = |medics: &str| {
        let units = [
            unit("blue", "A", "infantry-platoon", [2000, 500], ""),
            unit("blue", "Medics", medics, [1000, 500], ""),
            unit("blue", "Aid", "aid-station", [300, 500], ""),
            unit("red", "Guns", "howitzer-battery", [4700, 1500], ""),
        ];
        Vignette::on(plain(), &format!("sustainment = true\n{MACHINES}"), &units)
    };
    let shelled = |first: &Vignette, seed| {
        let mut field = first.again(seed);
        field.task("Guns", Mission::new("shell").toward(vec2(2000.0, 500.0)));
        field.run(7200);
        field
    };
    let (served, left) = (text("ambulance-section"), text("truck"));
    let field =
        (0..10).map(|seed| shelled(&served, seed)).find(|field| cared(field, Care::Wounded) >= 5).unwrap();
    assert!(
        cared(&field, Care::Treated) >= 3 && cared(&field, Care::Evacuated) >= cared(&field, Care::Admitted),
        "{}",
        field.story()
    );
    assert!(field.lost(BLUE) >= cared(&field, Care::Wounded) as f32);
    assert_less(
        "died of wounds, with ambulances and without",
        |seed| cared(&shelled(&served, seed), Care::Died) as f32,
        |seed| cared(&shelled(&left, seed), Care::Died) as f32,
    );
}

#[test]
fn switched_off_nothing_is_burned() {
    let mut field = Vignette::on(
        plain(),
        MACHINES,
        &[unit("blue", "A", "tank", [300, 500], "fuel = 0.001"), unit("red", "R", "truck", [5950, 2950], "")],
    );
    field.order("A", Task::Move { to: vec2(2000.0, 500.0) });
    field.run(400);
    assert!(field.middle("A").x > 1900.0);
    assert_eq!(field.battle.world().holdings(field.stage.setting(), field.members("A")[0].id).burned_ml, 0);
}
