//! Echelons, and several commanders on one side.

use defilade_base::{Vec2, vec2};
use defilade_model::{DrillId, EventKind, Mission, Playbook, Task};
use defilade_terrain::sketch::Sketch;

use super::{ANVIL, battle, blue_has_won, downs, fight_out, first_plan, full, plans, sides};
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

/// A meeting of so many small brigades a side, with objectives of these points in a row between them.
fn brigades(count: u32, points: &[u32], staff: &str) -> Vignette {
    let (mut objectives, mut units, mut reports) = (String::new(), String::new(), String::new());
    for (number, worth) in (1..).zip(points) {
        let at = [4000, number * 8000 / (points.len() + 1)];
        objectives += &format!("{{ name = 'O{number}', kind = 'occupy', at = {at:?}, points = {worth} }},");
    }
    for number in 1..=count {
        let name = format!("Bde {number}");
        for (side, enemy, east) in [("blue", "red", 600), ("red", "blue", 7400)] {
            let at = [east, number * 8000 / (count + 1)];
            units += &format!("{{ side = '{side}', name = '{name}', echelon = 'brigade', at = {at:?} }},");
            units += &unit(side, &format!("C{number}"), "tank-company", at, &format!("parent = '{name}'"));
            reports += &format!("{{ to = '{enemy}', side = '{side}', unit = '{name}' }},");
        }
    }
    let lists = format!("objectives = [{objectives}]\nintelligence = [{reports}]\nunits = [{units}]");
    Vignette::new(Sketch::new(8000.0, 8000.0).cell(25.0).build(), &(sides(&full(staff), &full("")) + &lists))
}

/// What blue's brigades race for, from south to north.
fn raced_for(field: &Vignette, seed: u64) -> Vec<String> {
    let plan = first_plan(field, BLUE, seed);
    assert_eq!(plan.playbook, Playbook::Securing);
    plan.assignments.into_iter().filter_map(|one| one.objective).collect()
}

#[test]
fn brigades_race_for_an_objective_each_by_ways_that_do_not_cross() {
    for count in [3, 9] {
        let field = brigades(count, &vec![100; count as usize], "");
        let in_a_row: Vec<String> = (1..=count).map(|number| format!("O{number}")).collect();
        (1..=3).for_each(|seed| assert_eq!(raced_for(&field, seed), in_a_row));
    }
}

#[test]
fn brigades_are_shared_out_by_points() {
    let pinned = "playbook = 'securing'";
    assert_eq!(raced_for(&brigades(4, &[100, 100], pinned), 1), ["O1", "O1", "O2", "O2"]);
    let prize = brigades(3, &[1000, 1, 1], pinned);
    (1..=3).for_each(|seed| assert_eq!(raced_for(&prize, seed)[..2], ["O1"; 2]));
}

#[test]
fn an_order_never_complains_of_better_odds_than_it_wants() {
    let field = brigades(3, &[100; 3], "attack_ratio = 1");
    let caveats: Vec<String> = (1..=8).filter_map(|seed| first_plan(&field, BLUE, seed).caveat).collect();
    assert!(caveats.iter().any(|caveat| caveat.starts_with("Away from the main effort")), "{caveats:?}");
}

/// The battle for Anvil, some minutes after a person has handed it to blue's battalion.
fn handed_anvil(red: &str) -> Vignette {
    let commands = "commands = [{ side = 'blue', unit = '1', by = 'person' }]";
    let mut field = battle(&sides(&full(""), "commander = 'hold'"), red, commands);
    field.task("1", Mission::of(DrillId::SECURE).to(Vec2::from(ANVIL.map(|meters| meters as f32))));
    field.run(120);
    field
}

#[test]
fn a_unit_that_is_handed_an_objective_goes_for_it_at_odds_that_it_would_not_choose() {
    let own_choice = first_plan(&super::attack("skip_opening = 0", "tank-battalion"), BLUE, 1);
    assert_eq!(own_choice.playbook, Playbook::StaticDefense);
    let field = handed_anvil("tank-battalion");
    let plan = plans(&field, (BLUE, Some(field.unit("1"))))[0];
    assert!(plan.assignments.iter().any(|one| one.role.assaults()), "{:?}", plan.caveat);
}

#[test]
fn a_unit_that_cannot_reach_what_it_was_handed_says_so_and_mines_no_road() {
    let commands = "commands = [{ side = 'blue', unit = '1', by = 'person' }]";
    let head = sides(&full(""), "commander = 'hold'").replace("90m", "4m");
    let mut field = battle(&head, "platoon", commands);
    field.task("1", Mission::of(DrillId::SECURE).to(vec2(7800.0, 4000.0)));
    field.run(120);
    let plan = plans(&field, (BLUE, Some(field.unit("1"))))[0];
    assert!(plan.caveat.as_ref().unwrap().contains("cannot be reached"));
    assert!(orders_to(&field, "Eng/1").is_empty());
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
