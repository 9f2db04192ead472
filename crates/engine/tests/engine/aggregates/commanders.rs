//! The commanders above aggregates.

use std::collections::BTreeSet;

use defilade_base::vec2;
use defilade_model::{Control, EventKind, Task};

use super::steppe;
use crate::vignette::{BLUE, Vignette, unit};

const HEAD: &str = "resolution = 'battalion'\ntime_limit = '6h'
    sides = [{ name = 'blue', commander = 'full' }, { name = 'red', commander = 'hold' }]
    objectives = [
      { name = 'North', kind = 'occupy', at = [24000, 13000], radius_m = 800, sides = ['blue'] },
      { name = 'Middle', kind = 'occupy', at = [24000, 8000], radius_m = 800, sides = ['blue'] },
      { name = 'South', kind = 'occupy', at = [24000, 3000], radius_m = 800, sides = ['blue'] }]\n";

fn held(field: &Vignette) -> usize {
    field.battle.world().results()[BLUE.index()].objectives.len()
}

#[test]
fn a_division_shares_its_objectives_among_its_brigades_and_those_among_their_battalions() {
    let units =
        [unit("blue", "D", "division", [6000, 8000], ""), unit("red", "R", "battalion", [24_000, 8000], "")];
    let mut field = Vignette::on(steppe(), HEAD, &units);
    field.until(6 * 3600, |field| held(field) == 3);
    let seats = field.events.iter().filter_map(|event| match event.kind {
        EventKind::Staff { seat, .. } => Some(seat),
        _ => None,
    });
    let seats: BTreeSet<_> = seats.collect();
    assert!(
        seats.contains(&None)
            && ["D", "1/D", "2/D", "3/D"].iter().all(|name| seats.contains(&Some(field.unit(name))))
    );
}

#[test]
fn where_an_unseen_aggregate_is_changes_no_order() {
    let orders = |north_m: u32| {
        let units = [
            unit("blue", "1", "brigade", [4000, 8000], ""),
            unit("red", "R", "battalion", [27_000, north_m], ""),
        ];
        let mut field = Vignette::on(steppe(), HEAD, &units);
        field.run(1200);
        let orders = field.events.iter().filter_map(|event| match event.kind {
            EventKind::Ordered { order } if field.scenario.units[order.unit.index()].side == BLUE => {
                Some((event.time, order))
            }
            _ => None,
        });
        orders.collect::<Vec<_>>()
    };
    let first = orders(3000);
    assert!(first.len() > 4 && first == orders(13_000));
}

#[test]
fn a_unit_with_an_order_from_outside_is_left_alone_until_it_is_told_to_resume() {
    let mut field = Vignette::on(steppe(), HEAD, &[unit("blue", "1", "brigade", [4000, 8000], "")]);
    field.order("1/1", Task::Move { to: vec2(1000.0, 15_000.0) });
    field.run(4000);
    assert!(field.place_of("1/1").distance(vec2(1000.0, 15_000.0)) < 1.0, "{}", field.place_of("1/1"));
    field.order("1/1", Task::Resume);
    field.until(7200, |field| field.place_of("1/1").x > 20_000.0);
}

#[test]
fn people_take_aggregates_over_and_hand_them_back() {
    let mut field = Vignette::on(steppe(), HEAD, &[unit("blue", "1", "brigade", [4000, 8000], "")]);
    let (unit, start) = (field.unit("1"), field.place_of("1/1"));
    field.submit(Control::Hand { unit, to_people: true }.into());
    field.run(900);
    assert_eq!(field.place_of("1/1"), start);
    field.submit(Control::Hand { unit, to_people: false }.into());
    field.until(4 * 3600, |field| held(field) == 3);
}

#[test]
fn aggregates_that_come_later_join_a_side_at_entity_level() {
    let head = HEAD.replace("resolution = 'battalion'", "")
        + "injects = [{ name = 'Late', when = 'at 1m', units = [
             { side = 'blue', name = 'L', type = 'tank-battalion', at = [20000, 8000], resolution = 'company' }] }]";
    let mut field = Vignette::on(steppe(), &head, &[unit("blue", "P", "rifleman", [100, 100], "")]);
    field.until(3600, |field| held(field) >= 2);
    assert!(field.battle.world().aggregates().all(|one| one.is_closed));
}

#[test]
fn one_company_clears_one_place_after_another() {
    let head = HEAD.replace("'occupy'", "'clear'").replace("'battalion'", "'company'");
    let mut field = Vignette::on(steppe(), &head, &[unit("blue", "A", "tank-company", [20_000, 8000], "")]);
    field.until(6 * 3600, |field| held(field) == 3);
    assert!(field.is_closed("A"));
}

#[test]
fn the_umpire_gives_a_commander_of_aggregates_other_objectives_and_another_manner() {
    let mut field = Vignette::on(steppe(), HEAD, &[unit("blue", "1", "battalion", [18_000, 13_000], "")]);
    let mut temperament = field.battle.incumbents()[0].temperament.clone();
    temperament.boldness = 0.9;
    field.submit(Control::Instruct { side: BLUE, seat: None, temperament, objectives: Some(vec![2]) }.into());
    field.until(4 * 3600, |field| held(field) == 1);
    assert_eq!(field.battle.world().results()[BLUE.index()].objectives, [2]);
    let incumbent = &field.battle.incumbents()[0];
    assert_eq!((incumbent.temperament.boldness, &incumbent.objectives[..]), (0.9, &["South".to_owned()][..]));
}
