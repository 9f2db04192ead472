//! Echelons, and several commanders on one side.

use defilade_base::vec2;
use defilade_model::{DrillId, EventKind, Mission, Task};

use super::{battle, blue_has_won, downs, fight_out, full, plans, sides};
use crate::vignette::{BLUE, Vignette, all_within, unit};

fn orders_to(field: &Vignette, name: &str) -> Vec<u32> {
    field.times(|kind| matches!(kind, EventKind::Ordered { order } if order.unit == field.unit(name)))
}

#[test]
fn a_brigade_commander_tasks_battalions_which_plan_for_their_companies() {
    let text = format!(
        "{}objectives = [{{ kind = 'occupy', at = [6500, 4000] }}]
        units = [
          {{ side = 'blue', name = 'Bde', echelon = 'brigade', at = [900, 4000] }},
          {}]",
        sides(&full("skip_opening = 0"), "commander = 'hold'"),
        [
            unit("blue", "1", "tank-battalion", [1200, 2500], "parent = 'Bde'"),
            unit("blue", "2", "tank-battalion", [1200, 5500], "parent = 'Bde'"),
            unit("red", "R", "platoon", [6500, 4000], ""),
        ]
        .concat()
    );
    let mut field = Vignette::new(downs(), &text);
    field.run(120);
    assert!(["1", "2"].iter().all(|name| !orders_to(&field, name).is_empty()), "nobody idles in the opening");
    fight_out(&mut field);
    let tasked =
        |seat| plans(&field, (BLUE, seat))[0].assignments.iter().map(|one| one.unit).collect::<Vec<_>>();
    assert!(tasked(None).contains(&field.unit("2")) && !tasked(None).contains(&field.unit("A/2")));
    assert!(tasked(Some(field.unit("2"))).contains(&field.unit("A/2")));
    assert!(blue_has_won(&field));
}

#[test]
fn a_persons_company_gets_no_order_until_it_is_handed_an_objective_and_plans_for_that() {
    let commands = "commands = [{ side = 'blue', unit = 'A/1', by = 'person' }]";
    let mut field = battle(&sides(&full(""), "commander = 'hold'"), "platoon", commands);
    field.run(300);
    assert!(orders_to(&field, "1/A/1").is_empty() && !orders_to(&field, "1/B/1").is_empty());

    let goal = vec2(2500.0, 7000.0);
    field.task("A/1", Mission::of(DrillId::SECURE).to(goal));
    field.until(2400, |field| all_within(&field.members("1/A/1"), goal, 900.0));
    assert_eq!(plans(&field, (BLUE, Some(field.unit("A/1"))))[0].estimate.objectives[0].at, goal);
}

#[test]
fn two_computer_commanders_share_a_side() {
    let commands = "commands = [{ side = 'blue', unit = 'D/1', staff = { difficulty = 'easy' } }]";
    let mut field = battle(&sides(&full(""), "commander = 'hold'"), "platoon", commands);
    field.run(60);
    let [side, company] = [None, Some(field.unit("D/1"))].map(|seat| plans(&field, (BLUE, seat))[0]);
    assert!(side.assignments.iter().all(|one| one.unit != field.unit("D/1")));
    assert!(company.assignments.iter().any(|one| one.unit == field.unit("1/D/1")) && company.generated <= 16);
}

#[test]
fn a_unit_with_an_order_from_outside_is_left_alone_until_it_is_given_back() {
    let mut field = battle(&sides(&full(""), "commander = 'hold'"), "platoon", "");
    field.run(60);
    field.task("1/B/1", Mission::new("defend").to(vec2(800.0, 7000.0)));
    field.run(900);
    assert_eq!(orders_to(&field, "1/B/1").iter().filter(|&&time| time > 60).count(), 1);
    field.order("1/B/1", Task::Resume);
    field.run(400);
    assert!(orders_to(&field, "1/B/1").iter().filter(|&&time| time > 960).count() >= 2);
}
