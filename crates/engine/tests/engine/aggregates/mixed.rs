//! Opening and closing.

use defilade_base::vec2;
use defilade_engine::{Battle, Snapshot};
use defilade_model::{Control, Damage, Morale, Task};

use super::{COMPANIES, steppe};
use crate::vignette::{BLUE, RED, Vignette, is_shot, unit};

const AREA: &str =
    "sustainment = true\ncommunications = true\ndetail = [{ at = [12000, 8000], radius_m = 2000 }]\n";

/// Each entity's damage, rounds, and fuel with all that it has burned.
fn books(field: &Vignette) -> Vec<(Damage, [u16; 4], u64)> {
    let all = field.battle.world().entities().map(|one| {
        let holdings = field.battle.world().holdings(field.stage.setting(), one.id);
        (one.damage, one.rounds, u64::from(holdings.fuel_ml) + holdings.burned_ml)
    });
    all.collect()
}

#[test]
fn a_company_opens_in_an_area_goes_on_with_its_order_and_closes_beyond_it_with_all_that_it_had() {
    let units = [unit("blue", "A", "company", [3000, 8000], "ammunition = 0.6, fuel = 0.8")];
    let mut field = Vignette::on(steppe(), &format!("{COMPANIES}{AREA}"), &units);
    let before = books(&field);
    field.order("A", Task::Move { to: vec2(26_000.0, 8000.0) });
    field.until(3600, |field| !field.is_closed("A"));
    assert!(field.middle("A").distance(vec2(12_000.0, 8000.0)) < 2200.0);
    assert!(crate::vignette::extent(&field.members("A")).max_element() > 200.0);
    assert_eq!(books(&field), before);
    field.run(120);
    assert_eq!(field.battle.world().side_picture(BLUE).friends().len(), 4);

    field.until(3600, |field| field.is_closed("A"));
    let at_closing = books(&field);
    field.until(3600, |field| field.place_of("A").x > 25_999.0);
    assert_eq!(books(&field), at_closing);
    assert_eq!(field.changes("A"), [false, true, false]);
    assert_eq!(field.battle.world().side_picture(BLUE).friends().len(), 1);
}

#[test]
fn going_to_and_fro_over_the_edge_of_an_area_does_not_flicker() {
    let units = [unit("blue", "A", "tank-company", [9000, 8000], "")];
    let mut field = Vignette::on(steppe(), &format!("{COMPANIES}{AREA}"), &units);
    for east in [10_500.0, 9300.0, 10_500.0, 9300.0, 10_500.0] {
        field.order("A", Task::Move { to: vec2(east, 8000.0) });
        field.run(700);
    }
    assert_eq!(field.changes("A"), [false, true]);
}

#[test]
fn an_aggregate_opens_before_an_entity_level_enemy_can_see_it_and_opens_no_other() {
    let units = [
        unit("blue", "A", "tank-company", [3000, 8000], ""),
        unit("red", "P", "platoon", [14_000, 8000], ""),
        unit("red", "Far", "company", [11_000, 12_500], ""),
    ];
    let mut field = Vignette::on(steppe(), COMPANIES, &units);
    field.order("A", Task::Attack { to: vec2(14_000.0, 8000.0) });
    field.until(3600, |field| !field.is_closed("A"));
    assert!(field.middle("A").distance(field.middle("P")) > 4000.0);
    field.until(3600, |field| !field.times(is_shot).is_empty() && field.lost(RED) > 0.0);
    assert_eq!(field.changes("Far"), [false]);
}

#[test]
fn losses_of_a_closed_company_are_missing_when_it_opens() {
    let units =
        [unit("blue", "A", "company", [3000, 8000], ""), unit("red", "R", "tank-company", [5000, 8000], "")];
    let mut field = Vignette::on(steppe(), &format!("{COMPANIES}{AREA}"), &units);
    field.until(3600, |field| field.lost(BLUE) > 0.0);
    let (world, to) = (field.battle.world(), vec2(12_000.0, 8000.0));
    let (value, left) = (world.value_of(world.group_of(field.unit("A")).unwrap()), field.members("A").len());
    field.submit(defilade_model::Control::Move { unit: field.unit("A"), to }.into());
    field.until(60, |field| !field.is_closed("A"));
    let world = field.battle.world();
    let parts =
        world.groups().filter(|group| group.side == BLUE).map(|group| world.group_of(group.unit).unwrap());
    assert!((parts.map(|group| world.value_of(group)).sum::<f32>() - value).abs() < 0.01);
    assert_eq!(field.members("A").len(), left);
}

#[test]
fn a_mixed_battle_is_the_same_after_a_save_and_on_any_number_of_threads() {
    let head = format!("{COMPANIES}{AREA}objectives = [{{ kind = 'occupy', at = [12000, 8000] }}]")
        .replace("{ name = 'blue' }", "{ name = 'blue', commander = 'full' }");
    let units = [
        unit("blue", "1", "tank-battalion", [5000, 8000], ""),
        unit("red", "R", "company", [20_000, 8000], ""),
    ];
    let mut field = Vignette::on(steppe(), &head, &units);
    field.until(3600, |field| !field.is_closed("R") || !field.is_closed("A/1"));
    let mut bytes = Vec::new();
    ciborium::into_writer(field.battle.snapshot(), &mut bytes).unwrap();
    field.run(600);

    let saved: Snapshot = ciborium::from_reader(&bytes[..]).unwrap();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let hash = one_thread.install(|| {
        let mut battle = Battle::resume(field.stage.clone(), saved);
        (0..600).for_each(|_| drop(battle.tick(&[])));
        battle.snapshot().hash()
    });
    assert_eq!(hash, field.battle.snapshot().hash());
}

#[test]
fn a_company_that_has_broken_does_not_attack_again_for_having_opened() {
    let units = [
        unit("blue", "1", "tank-battalion", [3000, 8000], ""),
        unit("red", "R", "company", [7500, 8000], ""),
    ];
    let head =
        COMPANIES.replace("'company'", "'battalion'") + "detail = [{ at = [25000, 3000], radius_m = 2000 }]";
    let mut field = Vignette::on(steppe(), &head, &units);
    field.order("1", Task::Attack { to: vec2(7500.0, 8000.0) });
    field.until(7200, |field| field.morale("R").contains(&Morale::Broken));
    field.submit(Control::Move { unit: field.unit("R"), to: vec2(25_000.0, 3000.0) }.into());
    field.run(120);
    assert!(!field.is_closed("R"));
    field.order("R", Task::Attack { to: vec2(20_000.0, 3000.0) });
    field.run(120);
    assert!(field.refusals().contains(&"it is too weak to attack again"), "{:?}", field.refusals());
}
