//! The four kinds of objective, points, and how the baseline commanders go about them.

use defilade_model::{Activity, Ending, Outcome};
use defilade_terrain::sketch::Sketch;

use crate::vignette::{BLUE, MACHINES, RED, TWO_SIDES, Vignette, valley};

fn fight(objectives: &str, red: &str, time_limit: &str) -> (Outcome, Vignette) {
    let text = format!(
        "time_limit = '{time_limit}'
        sides = [{{ name = 'blue', loss_points = 10 }}, {{ name = 'red', commander = 'hold', loss_points = 10 }}]
        objectives = [{objectives}]
        units = [{{ side = 'blue', name = 'A', type = 'company', at = [1500, 1500] }}, {{ side = 'red', name = 'R', {red} }}]"
    );
    to_the_end(Vignette::new(valley(), &text))
}

fn to_the_end(mut field: Vignette) -> (Outcome, Vignette) {
    loop {
        if let Some(outcome) = field.battle.outcome() {
            return (outcome, field);
        }
        field.run(1);
    }
}

#[test]
fn a_place_is_the_defenders_until_it_is_taken() {
    let place = "{ kind = 'occupy', at = [4800, 600], radius_m = 300, points = 50 }";
    let defender = "type = 'truck', at = [4800, 640]";
    let (early, field) = fight(place, defender, "2m");
    assert_eq!((early.winner, early.ending, early.sides[1].score()), (Some(RED), Ending::TimeLimit, 50.0));
    assert_eq!(field.vehicles(RED)[0].at, field.scenario.units[field.unit("R").index()].at, "`hold` stays");

    let (late, _) = fight(place, defender, "90m");
    assert_eq!(
        (late.winner, late.sides[0].objective_points, late.sides[1].objective_points),
        (Some(BLUE), 50.0, 0.0)
    );
    assert!(late.sides[0].loss_points >= 7.5);
}

#[test]
fn an_area_is_searched_until_it_is_clear() {
    let area = "{ kind = 'clear', at = [3850, 1500], radius_m = 450, sides = ['blue'] }";
    let hiding = "type = 'rifleman', at = [4000, 1600]";
    assert!(fight(area, hiding, "4m").0.sides[0].objectives.is_empty());
    let (outcome, _) = fight(area, hiding, "120m");
    assert_eq!((outcome.sides[0].objectives.as_slice(), outcome.ending), (&[0][..], Ending::Unopposed));
}

#[test]
fn a_line_is_passed_when_enough_have_crossed() {
    let line = "{ kind = 'pass', from = [4400, 0], to = [4400, 3000], share = 1, sides = ['blue'] }";
    let far_off = "type = 'truck', at = [100, 100]";
    assert!(fight(line, far_off, "5m").0.sides[0].objectives.is_empty());
    assert_eq!(fight(line, far_off, "30m").0.sides[0].objectives, [0]);
}

#[test]
fn a_hidden_target_is_found_and_then_the_next_objective_taken() {
    let both =
        "{ kind = 'find', target = 'R', at = [3850, 1500], radius_m = 500, sides = ['blue'], points = 90 },
        { kind = 'occupy', at = [1000, 2500], radius_m = 200, sides = ['blue'], points = 10 }";
    let hiding = "type = 'truck', at = [3950, 1400]";
    assert!(fight(both, hiding, "2m").0.sides[0].objectives.is_empty());
    let (outcome, field) = fight(both, hiding, "120m");
    assert_eq!(outcome.sides[0].objectives, [0, 1], "{}", field.story());
}

#[test]
fn a_crew_that_has_lost_its_tank_stays_by_the_wreck() {
    let text = format!(
        "{MACHINES} objectives = [{{ kind = 'occupy', at = [2900, 500], sides = ['blue'] }}]
        units = [
          {{ side = 'blue', name = 'A', type = 'tank-platoon', at = [100, 500] }},
          {{ side = 'red', name = 'R', type = 'tank-company', at = [2900, 500], facing = 270 }},
        ]"
    );
    let mut field = Vignette::new(Sketch::new(3500.0, 1000.0).cell(20.0).build(), &text);
    field.run(900);
    let (wrecks, crews) = (field.vehicles(BLUE), field.on_foot(BLUE));
    assert!(
        !crews.is_empty()
            && crews.iter().all(|man| wrecks.iter().any(|tank| tank.at.distance(man.at) < 10.0))
    );
    assert_eq!(field.battle.world().side_picture(BLUE).friends()[0].activity, Activity::Stranded);
}

#[test]
fn a_battle_in_which_nothing_happens_is_a_draw() {
    let text = format!(
        "time_limit = '10m'\n{TWO_SIDES} units = [{{ side = 'blue', type = 'tank', at = [500, 500] }}]"
    );
    let (outcome, _) = to_the_end(Vignette::new(valley(), &text));
    assert_eq!((outcome.winner, outcome.time.0), (None, 600));
}

#[test]
fn every_line_is_crossed_between_its_ends_though_the_road_leads_around() {
    let lines = "{ kind = 'pass', from = [3400, 1300], to = [3400, 1700], sides = ['blue'] },
        { kind = 'pass', from = [5200, 1200], to = [5200, 1800], sides = ['blue'] }";
    assert_eq!(fight(lines, "type = 'truck', at = [100, 100]", "120m").0.sides[0].objectives, [0, 1]);
}

#[test]
fn allies_hold_a_place_together_and_bystanders_stay_out_of_it() {
    let text = "time_limit = '10m'
        sides = [
          { name = 'blue', friendly = ['ally'] },
          { name = 'red', commander = 'hold' },
          { name = 'ally', commander = 'hold' },
          { name = 'town', neutral = ['blue', 'red', 'ally'] },
        ]
        objectives = [{ kind = 'occupy', at = [1500, 1500] }]
        units = [
          { side = 'blue', type = 'tank', at = [1000, 1500] },
          { side = 'town', type = 'truck', at = [1000, 2500] },
        ]";
    let (outcome, field) = to_the_end(Vignette::new(valley(), text));
    let points: Vec<f32> = outcome.sides.iter().map(|side| side.objective_points).collect();
    assert_eq!(points, [100.0, 0.0, 100.0, 0.0]);
    assert_eq!(field.vehicles(defilade_base::SideId(3))[0].at, field.scenario.entities.last().unwrap().at);
}
