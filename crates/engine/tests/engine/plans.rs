//! Execution matrices, immediate orders, and the control measures that bind a unit.

use defilade_base::{Vec2, vec2};
use defilade_model::{EventKind, Mission, Precedence, Progress, Task};

use crate::vignette::{BLUE, RED, TWO_SIDES, Vignette, all_within, plain, unit};

fn two_platoons(more: &str) -> Vignette {
    let units = [
        unit("blue", "A", "tank-platoon", [500, 1000], ""),
        unit("blue", "B", "tank-platoon", [500, 2000], ""),
    ];
    Vignette::on(plain(), &format!("{TWO_SIDES}{more}"), &units)
}

#[test]
fn phases_are_set_off_by_a_time_a_phase_line_and_another_units_task() {
    let mut field = two_platoons(
        "measures = [{ side = 'blue', name = 'PL Red', kind = 'phase-line', points = [[2000, 0], [2000, 3000]] }]
        plans = [
          { side = 'blue', unit = 'A', phases = [
            { name = 'Go', when = 'at 5m', task = 'road-march', to = [4000, 1000] },
            { task = 'camouflage' },
          ] },
          { side = 'blue', unit = 'B', phases = [
            { when = 'A crosses PL Red', task = 'hold' },
            { when = 'A ends Go', task = 'move', to = [4000, 2000] },
          ] },
        ]",
    );
    field.until(900, |field| field.middle("A").x > 2000.0);
    let crossed = field.battle.now().0;
    field.run(1200);
    let [go, hide] = ["road-march", "camouflage"].map(|drill| field.started("A", drill).unwrap());
    let [hold, follow] = ["hold", "move"].map(|drill| field.started("B", drill).unwrap());
    assert!(
        (300..306).contains(&go) && hold.abs_diff(crossed) < 15 && follow.abs_diff(hide) < 15,
        "{}",
        field.story()
    );
    assert!(all_within(&field.members("B"), vec2(4000.0, 2000.0), 150.0));
}

#[test]
fn contact_sets_off_a_phase_and_losses_a_contingency() {
    let head = format!(
        "friction = false\n{TWO_SIDES} plans = [{{ side = 'blue', unit = 'A', phases = [
          {{ task = 'move', to = [5000, 1500] }},
          {{ when = 'contact', task = 'hold' }},
          {{ when = 'at 5h', task = 'dig-in' }},
          {{ when = 'losses over 20%', any_time = true, task = 'withdraw', to = [300, 1500] }},
        ] }}]"
    );
    let units = [
        unit("blue", "A", "transport-platoon", [500, 1500], ""),
        unit("red", "R", "scout-car", [3000, 1500], ""),
    ];
    let mut field = Vignette::on(plain(), &head, &units);
    field.order("R", Task::Attack { to: vec2(1400.0, 1500.0) });
    field.until(1800, |field| field.started("A", "withdraw").is_some());
    let tasks: Vec<&str> = field.drills("A").into_iter().filter(|drill| !drill.contains('-')).collect();
    assert!(
        tasks == ["move", "hold", "withdraw"]
            && field.vehicles(BLUE).iter().any(|one| one.damage != Default::default()),
        "{}",
        field.story()
    );
}

#[test]
fn an_immediate_order_overrides_the_plan_until_it_is_resumed() {
    let plan = "plans = [{ side = 'blue', unit = 'A', phases = [
          { task = 'move', to = [3000, 1000] }, { when = 'at 8m', task = 'move', to = [3000, 2500] },
        ] }]";
    let orders = "orders = [
          { at = '2m', side = 'blue', unit = 'A', task = 'move', to = [500, 300] },
          { at = '15m', side = 'blue', unit = 'A', task = 'resume' },
        ]";
    let mut field = two_platoons(&format!("{plan}\n{orders}"));
    field.run(890);
    assert!(all_within(&field.members("A"), vec2(500.0, 300.0), 150.0), "{}", field.story());
    field.run(900);
    assert!(all_within(&field.members("A"), vec2(3000.0, 2500.0), 150.0), "{}", field.story());

    let (mut field, mut smoke) = (two_platoons(plan), Mission::new("pop-smoke"));
    smoke.precedence = Precedence::Interrupt;
    field.run(100);
    field.task("A", smoke);
    field.run(1000);
    assert_eq!(field.drills("A")[..3], ["move", "pop-smoke", "move"]);
    assert!(all_within(&field.members("A"), vec2(3000.0, 2500.0), 150.0));
}

#[test]
fn a_commander_and_a_company_leave_a_unit_with_its_own_plan_alone() {
    let head = format!(
        "{TWO_SIDES} objectives = [{{ kind = 'occupy', at = [5000, 500], sides = ['blue'] }}]
        plans = [
          {{ side = 'blue', unit = 'A', phases = [{{ task = 'move', to = [3000, 2000] }}] }},
          {{ side = 'blue', unit = '1/A', phases = [{{ task = 'move', to = [500, 2700] }}] }},
        ]"
    );
    let units = [
        unit("blue", "A", "tank-company", [700, 2000], ""),
        unit("blue", "B", "tank-platoon", [500, 500], ""),
    ];
    let mut field = Vignette::on(plain(), &head, &units);
    field.run(1200);
    let places = [("1/A", vec2(500.0, 2700.0)), ("2/A", vec2(3000.0, 2000.0)), ("B", vec2(5000.0, 500.0))];
    assert!(
        places.iter().all(|&(name, at)| all_within(&field.members(name), at, 400.0)),
        "{}",
        field.story()
    );
}

#[test]
fn a_route_is_followed_and_an_out_of_bounds_area_is_gone_around() {
    let mut field = two_platoons(
        "measures = [
          { side = 'blue', name = 'Iron', kind = 'route', points = [[1500, 2800], [3000, 2800], [4500, 2000]] },
          { side = 'blue', name = 'Farm', kind = 'out-of-bounds', at = [2500, 1000], radius_m = 500 },
        ]
        plans = [{ side = 'blue', unit = 'B', phases = [{ task = 'move', to = 'Iron' }] }]",
    );
    field.task("A", Mission::new("move").to(vec2(4500.0, 1000.0)));
    let mut passed = false;
    field.until_progress(1200, "A", Progress::Done, |field| {
        assert!(field.members("A").iter().all(|tank| tank.at.distance(vec2(2500.0, 1000.0)) > 495.0));
        passed |= field.middle("B").distance(vec2(2200.0, 2800.0)) < 60.0;
    });
    assert!(passed && all_within(&field.members("A"), vec2(4500.0, 1000.0), 150.0));
    field.task("A", Mission::new("move").to(vec2(2500.0, 1100.0)));
    field.run(10);
    assert_eq!(field.refusals(), ["the out-of-bounds area “Farm” puts its goal off limits"]);
}

#[test]
fn a_boundary_keeps_a_unit_from_the_nearer_bridge_or_stops_it() {
    let crossing = |bridges: &[f32]| {
        let river = plain().river(&[(3000.0, 0.0), (3000.0, 3000.0)]);
        let map = bridges.iter().fold(river, |map, &y| map.road_with_bridge((2800.0, y), (3200.0, y), 200.0));
        let head = format!(
            "{TWO_SIDES} measures = [{{ side = 'blue', name = 'A/B', kind = 'boundary', points = [[0, 1500], [6000, 1500]] }}]"
        );
        let mut field = Vignette::on(map, &head, &[unit("blue", "A", "tank-platoon", [2000, 1300], "")]);
        field.task("A", Mission::new("move").to(vec2(4000.0, 1300.0)));
        field.watch(900, |field| assert!(field.members("A").iter().all(|tank| tank.at.y < 1500.0)));
        field
    };
    assert!(all_within(&crossing(&[1600.0, 200.0]).members("A"), vec2(4000.0, 1300.0), 150.0));
    assert_eq!(crossing(&[1600.0]).refusals(), ["every way there breaks the boundary “A/B”"]);
}

#[test]
fn nobody_fires_into_a_no_fire_area_or_across_a_boundary() {
    let head = format!(
        "{TWO_SIDES} measures = [
          {{ side = 'blue', name = 'School', kind = 'no-fire', at = [1500, 1000], radius_m = 200 }},
          {{ side = 'blue', name = 'Left', kind = 'boundary', points = [[0, 1800], [6000, 1800]] }},
        ]"
    );
    let places = [[1500, 1000], [1400, 2000], [1500, 1500]];
    let mut units = vec![unit("blue", "A", "tank-platoon", [600, 1500], "")];
    units.extend(places.iter().zip(["R", "S", "T"]).map(|(&at, name)| unit("red", name, "tank", at, "")));
    let mut field = Vignette::on(plain(), &head, &units).with_harmless(RED).with_blanks();
    field.task("A", Mission::new("support-by-fire").to(vec2(600.0, 1500.0)).toward(vec2(1500.0, 1100.0)));
    field.run(600);
    let aims = field.events.iter().filter_map(|event| match event.kind {
        EventKind::DirectFire { target, .. } => Some(field.entity(target).at),
        EventKind::AreaFire { aim, .. } => Some(aim),
        _ => None,
    });
    let aims: Vec<Vec2> = aims.collect();
    assert!(
        aims.len() > 20 && aims.iter().all(|at| at.y < 1800.0 && at.distance(vec2(1500.0, 1000.0)) > 200.0)
    );
}
