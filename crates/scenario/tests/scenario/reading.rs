//! What the keys of a scenario mean.

use defilade_base::{SideId, Tick, Vec2, vec2};
use defilade_model::{CommanderKind, Goal, Relation};
use defilade_scenario::from_text;

use crate::support::{in_valley, unit, valley};

#[test]
fn one_place_can_be_written_in_four_ways() {
    let place = valley().grid().frame.lat_lon(vec2(4500.0, 2050.0));
    let forms = [
        format!("'{place}'"),
        format!("'{}'", place.mgrs(5).unwrap()),
        "'eastwick'".into(),
        "[4500, 2050.0]".into(),
    ];
    for at in forms {
        let text = format!(
            "units = [{{ side = 'red', type = 'tank', at = [9, 9] }}]\nobjectives = [{{ kind = 'occupy', at = {at} }}]"
        );
        let center = in_valley(&text).scenario.objectives[0].goal.center();
        assert!(center.distance(vec2(4500.0, 2050.0)) < 1.5, "{at}: {center}");
    }
}

#[test]
fn east_can_be_written_in_four_ways() {
    for facing in ["90", "'East'", "'e'", "'Eastwick'"] {
        let text =
            format!("units = [{{ side = 'red', type = 'company', at = [1000, 2050], facing = {facing} }}]");
        let entities = in_valley(&text).scenario.entities;
        assert!(entities.iter().all(|entity| entity.heading.distance(Vec2::X) < 1e-3), "{facing}");
    }
}

#[test]
fn sides_objectives_and_bridges_are_resolved() {
    let text = "
        time_limit = '1h30m'
        sides = [{ name = 'blue', friendly = ['green'] }, { name = 'red', loss_points = 7 }, { name = 'green', neutral = ['red'] }]
        units = [
          { side = 'green', name = '1', type = 'truck', at = [200, 200] },
          { side = 'red', name = '1', type = 'truck', at = [5000, 200] },
        ]
        objectives = [
          { kind = 'occupy', at = 'Eastwick', sides = ['blue'], points = 40 },
          { kind = 'clear', at = [4000, 900], radius_m = 500, sides = ['green'] },
          { kind = 'pass', from = [5000, 0], to = [5000, 4000], share = 0.25, sides = ['blue'] },
          { kind = 'find', at = [5000, 500], target = 'red 1', sides = ['blue'] },
        ]
        dropped_bridges = [{ at = [2960, 2040], known_to = ['red'] }]";
    let setup = from_text(text, valley()).unwrap();
    let (scenario, [blue, red, green]) = (&setup.scenario, [0, 1, 2].map(SideId));
    assert_eq!(scenario.time_limit, Tick(5400));
    let relations = [(red, blue), (green, blue), (red, green)].map(|(a, b)| scenario.relations.between(a, b));
    assert_eq!(relations, [Relation::Hostile, Relation::Friendly, Relation::Neutral]);
    let sides: Vec<_> = scenario.sides.iter().map(|side| (side.commander, side.loss_points)).collect();
    assert_eq!(
        sides,
        [(CommanderKind::Full, 100.0), (CommanderKind::Hold, 7.0), (CommanderKind::Full, 100.0)]
    );

    let [occupy, clear, pass, find] = &scenario.objectives[..] else { panic!("four objectives") };
    assert_eq!((&*occupy.name, occupy.points), ("Eastwick", 40.0));
    assert_eq!(clear.goal, Goal::Clear { at: vec2(4000.0, 900.0), radius_m: 500.0 });
    assert!(matches!(pass.goal, Goal::Pass { share: 0.25, .. }));
    let Goal::Find { target: Some(target), .. } = find.goal else { panic!("a target") };
    assert_eq!((scenario.units[target.index()].side, unit(scenario, "1").side), (red, green));

    let bridge = &scenario.dropped_bridges[0];
    assert_eq!((bridge.at, &bridge.known_to[..]), (vec2(3000.0, 2000.0), &[red][..]));
    assert_eq!(bridge.spans, setup.terrain.bridges_near(bridge.at, 1.0));
}
