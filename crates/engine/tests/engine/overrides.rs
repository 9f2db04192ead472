//! Orders that come between a company and its plan, its platoons or its earlier orders.

use defilade_base::vec2;
use defilade_model::{EventKind, Morale};

use crate::vignette::{TWO_SIDES, Vignette, all_within, plain, unit};

fn company(kind: &str, more: &str) -> Vignette {
    Vignette::on(
        plain(),
        &format!("{TWO_SIDES}{more}"),
        &[unit("blue", "A", kind, [2500, 1500], "facing = 'east'")],
    )
}

fn tanks(more: &str) -> Vignette {
    company("tank-company", more)
}

const TWO_MOVES: &str = "plans = [{ side = 'blue', unit = 'A', phases = [
  { task = 'move', to = [5000, 1500] },
  { task = 'camouflage' },
] }]\n";

#[test]
fn resume_sends_an_interrupted_company_on() {
    let mut field = tanks(&format!(
        "{TWO_MOVES} orders = [
          {{ at = '1m', side = 'blue', unit = 'A', task = 'hold', precedence = 'interrupt' }},
          {{ at = '6m', side = 'blue', unit = 'A', task = 'resume' }},
        ]"
    ));
    field.run(350);
    assert!(field.middle("A").x < 4000.0, "{}", field.story());
    field.until(900, |field| field.started("A", "camouflage").is_some());
    assert!(all_within(&field.members("1/A"), vec2(5000.0, 1500.0), 700.0));
}

#[test]
fn a_company_does_not_wait_for_a_platoon_that_has_other_orders() {
    for precedence in ["replace", "interrupt"] {
        let mut field = tanks(&format!(
            "{TWO_MOVES} orders = [{{ at = '3m', side = 'blue', unit = '1/A', task = 'defend', precedence = '{precedence}' }}]"
        ));
        field.until(1200, |field| field.started("A", "camouflage").is_some());
    }
}

#[test]
fn a_queued_order_outlasts_an_interruption() {
    let mut field = tanks(
        "orders = [
          { at = '10s', side = 'blue', unit = 'A', task = 'move', to = [4500, 1500] },
          { at = '2m', side = 'blue', unit = 'A', task = 'move', to = [1500, 1500], precedence = 'queue' },
          { at = '3m', side = 'blue', unit = 'A', task = 'move', to = [3500, 2200], precedence = 'interrupt' },
        ]",
    );
    field.until(1500, |field| field.middle("1/A").x > 4000.0);
    field.until(1500, |field| field.middle("1/A").x < 2000.0);
}

#[test]
fn a_queued_order_waits_for_an_ambush_to_be_sprung() {
    let mut field = tanks(
        "orders = [
          { at = '10s', side = 'blue', unit = '1/A', task = 'ambush', toward = [3500, 1500] },
          { at = '1m', side = 'blue', unit = '1/A', task = 'move', to = [500, 500], precedence = 'queue' },
        ]",
    );
    field.run(1200);
    assert_eq!(field.started("1/A", "move"), None, "{}", field.story());
}

#[test]
fn a_platoon_goes_back_to_its_own_plan_after_its_company_is_interrupted() {
    let mut field = tanks(
        "plans = [{ side = 'blue', unit = '3/A', phases = [{ task = 'hold' }, { when = 'at 15m', task = 'pop-smoke' }] }]
        orders = [{ at = '1m', side = 'blue', unit = 'A', task = 'move', to = [3500, 1500], precedence = 'interrupt' }]",
    );
    field.run(960);
    assert!(
        field.started("3/A", "move").is_some() && field.started("3/A", "pop-smoke").is_some(),
        "{}",
        field.story()
    );
}

#[test]
fn an_order_at_the_start_outweighs_the_commanders_opening_hold() {
    let mut field =
        tanks("orders = [{ at = '0m', side = 'blue', unit = '1/A', task = 'move', to = [5000, 1500] }]");
    field.until(900, |field| field.middle("1/A").x > 4900.0);
}

#[test]
fn detaching_squads_is_no_loss() {
    let squads = (1..=3)
        .map(|squad| format!("{{ at = '1m', side = 'blue', unit = '{squad}/1/A', task = 'dismount' }},"));
    let mut field = company(
        "company",
        &format!(
            "plans = [{{ side = 'blue', unit = 'A', phases = [{{ task = 'hold' }}, {{ when = 'losses over 5%', task = 'mount' }}] }}]
            orders = [{}]",
            squads.collect::<String>()
        ),
    );
    field.run(400);
    assert!(field.started("1/1/A", "dismount").is_some());
    assert_eq!(field.started("A", "mount"), None, "{}", field.story());
}

#[test]
fn a_company_retires_once_and_all_one_way() {
    let mut field = tanks(
        "plans = [{ side = 'blue', unit = 'A', phases = [
          { task = 'attack', to = [5500, 1500] },
          { when = 'at 2m', task = 'retire' },
        ] }]",
    );
    let names = ["1/A", "2/A", "3/A"];
    field.run(120);
    let before = names.map(|name| field.middle(name));
    field.run(1200);
    for (name, before) in names.into_iter().zip(before) {
        assert!((1000.0..1900.0).contains(&(before.x - field.middle(name).x)), "{}", field.story());
        assert_eq!(field.morale(name), [Morale::Spent]);
    }
    assert!(field.started("A", "call-off").is_none() && field.refusals().is_empty(), "{}", field.story());
}

#[test]
fn a_company_passes_each_point_of_its_route_and_never_doubles_back() {
    let points = [vec2(3000.0, 2500.0), vec2(3800.0, 600.0), vec2(5200.0, 600.0)];
    let listed = points.map(|point| format!("{point:.0}")).join(", ");
    for task in ["move", "road-march"] {
        let mut field = tanks(&format!(
            "measures = [{{ side = 'blue', name = 'Iron', kind = 'route', points = [{listed}] }}]
            plans = [{{ side = 'blue', unit = 'A', phases = [{{ task = '{task}', via = 'Iron', to = [5300, 600] }}] }}]"
        ));
        let (mut nearest_m, mut farthest) = ([f32::INFINITY; 3], [0.0_f32; 3]);
        for _ in 0..1800 {
            field.run(1);
            let platoons = ["1/A", "2/A", "3/A"].map(|name| field.middle(name));
            for index in 0..3 {
                let gaps_m = platoons.map(|at| at.distance(points[index]));
                nearest_m[index] = gaps_m.into_iter().fold(nearest_m[index], f32::min);
                farthest[index] = farthest[index].max(platoons[index].x);
                assert!(platoons[index].x > farthest[index] - 200.0, "{}", field.story());
            }
        }
        assert!(nearest_m.iter().all(|&gap_m| gap_m < 250.0), "{task}: {nearest_m:?}");
    }
}

#[test]
fn fire_is_refused_at_a_target_out_of_range_and_withheld_near_friends() {
    let units = [
        unit("blue", "A", "tank-platoon", [1000, 1500], ""),
        unit("blue", "B", "infantry-platoon", [1000, 500], ""),
        unit("blue", "C", "infantry-platoon", [2200, 1500], ""),
    ];
    let head = format!(
        "{TWO_SIDES} plans = [
          {{ side = 'blue', unit = 'A', phases = [{{ task = 'support-by-fire', to = [1000, 1500], toward = [2200, 1500] }}] }},
          {{ side = 'blue', unit = 'B', phases = [{{ task = 'support-by-fire', to = [1000, 500], toward = [5900, 500] }}] }},
        ]"
    );
    let mut field = Vignette::on(plain(), &head, &units);
    field.run(600);
    assert_eq!(field.refusals(), ["none of its weapons reaches the target from there"]);
    let friends = field.middle("C");
    let is_near =
        |kind: &EventKind| matches!(kind, EventKind::AreaFire { aim, .. } if aim.distance(friends) < 100.0);
    assert!(!field.events.iter().any(|event| is_near(&event.kind)));
}
