//! Measures, plans and immediate orders.

use defilade_base::{Tick, UnitId, Vec2, vec2};
use defilade_model::{
    Conduct, Cue, DrillId, Formation, MeasureId, Mission, Precedence, Signal, Task, Trigger, WeaponsControl,
};
use defilade_scenario::from_text;

use crate::support::{SIDES, assert_mentions, in_valley, valley};

/// Lines 2 to 14 of a scenario.
pub const GROUND: &str = "units = [
  { side = 'blue', name = 'A', type = 'company', at = [1200, 2000] },
  { side = 'blue', name = 'Contact Team', type = 'tank', at = [1200, 600] },
  { side = 'red', name = 'Z', type = 'tank', at = [5200, 2000] },
]
objectives = [{ name = 'Village', kind = 'occupy', at = 'Eastwick', radius_m = 250 }]
measures = [
  { side = 'blue', name = 'PL Red', kind = 'phase-line', points = [[2500, 1000], [2500, 3000]] },
  { side = 'blue', name = 'BP 1', kind = 'area', at = [2200, 2400], radius_m = 150 },
  { side = 'blue', name = 'Iron', kind = 'route', points = [[1500, 2000], [3500, 2000]] },
  { side = 'blue', name = 'Farm', kind = 'out-of-bounds', at = [2000, 3200], units = ['A'] },
  { side = 'red', name = 'Keep', kind = 'point', at = [5000, 2000] },
]
";

/// A plan of a blue unit, whose first phase is on its fifth line.
pub fn plan(unit: &str, phases: &[&str]) -> String {
    let phases: String = phases.iter().map(|phase| format!("  {{ {phase} }},\n")).collect();
    format!("[[plans]]\nside = 'blue'\nunit = '{unit}'\nphases = [\n{phases}]\n")
}

fn conduct(text: &str) -> Conduct {
    in_valley(&format!("{GROUND}{text}")).scenario.conduct
}

fn mission(phase: &str) -> Mission {
    conduct(&plan("A", &[phase])).plans[0].phases[0].mission
}

#[track_caller]
fn assert_near(at: Option<Vec2>, east: f32, north: f32) {
    assert!(at.unwrap().distance(vec2(east, north)) < 1.5, "{at:?}");
}

#[track_caller]
fn assert_refused(text: &str, mentions: &[&str]) {
    assert_mentions(&from_text(&format!("{SIDES}{GROUND}{text}"), valley()).unwrap_err(), mentions);
}

#[test]
fn goals_and_targets_are_measures_objectives_positions_or_directions() {
    let occupy = mission("task = 'occupy', to = 'bp 1', toward = 'Village'");
    assert_near(occupy.to, 2200.0, 2400.0);
    assert_near(occupy.toward, 4500.0, 2050.0);
    assert_eq!((occupy.goal_radius_m.map(f32::round), occupy.target_radius_m), (Some(150.0), Some(250.0)));
    assert_eq!(mission("task = 'assault', to = 'Village', radius_m = 90").goal_radius_m, Some(90.0));

    assert_near(mission("task = 'defend', to = [2000, 2000], toward = 'north'").toward, 2000.0, 3200.0);
    assert_near(mission("task = 'defend', to = [5600, 2000], toward = 45").toward, 6000.0, 2400.0);
    let screen = mission("task = 'screen', to = 'PL Red'");
    assert_near(screen.toward, 3700.0, 2000.0);
    assert_eq!(screen.goal_radius_m, Some(1000.0));

    for way in ["to = 'Iron'", "via = 'Iron'"] {
        let march = mission(&format!("task = 'Road march', {way}, formation = 'echelon', weapons = 'hold'"));
        assert_near(march.to, 3500.0, 2000.0);
        assert_eq!((march.drill, march.via), (DrillId::of("road-march"), Some(MeasureId(2))));
        assert_eq!(march.procedures.formation, Some(Formation::EchelonRight));
        assert_eq!(march.procedures.weapons, Some(WeaponsControl::Hold));
    }
}

#[test]
fn a_direction_starts_from_the_goal_of_the_phase_before() {
    let text = plan("A", &["task = 'move', to = 'BP 1'", "task = 'ambush', toward = 'east'"]);
    assert_near(conduct(&text).plans[0].phases[1].mission.toward, 3400.0, 2400.0);
}

#[test]
fn triggers_are_read_from_plain_words() {
    let scenario = in_valley(GROUND).scenario;
    let of = |name: &str, cue| {
        let unit = UnitId::at(scenario.units.iter().position(|unit| unit.name == name).unwrap());
        Trigger::Signal(Signal { unit, cue })
    };
    let cases = [
        ("at 0:20:00", Trigger::Time(Tick(1200))),
        ("At 20 min", Trigger::Time(Tick(1200))),
        ("at 1 hour 2 minutes", Trigger::Time(Tick(3720))),
        ("contact", of("1/A", Cue::Contact)),
        ("Contact Team makes contact", of("Contact Team", Cue::Contact)),
        ("crossing PL Red", of("1/A", Cue::Reaches(MeasureId(0)))),
        ("2/A reaches  bp 1", of("2/A", Cue::Reaches(MeasureId(1)))),
        ("losses over 30%", of("1/A", Cue::Losses(30))),
        ("A loses 45 %", of("A", Cue::Losses(45))),
        ("2/A ends approach", of("2/A", Cue::Ends(0))),
        ("2/A ends 1", of("2/A", Cue::Ends(0))),
        ("2/A is ready in phase 2", of("2/A", Cue::Ready(1))),
    ];
    let when: Vec<_> = cases.iter().map(|(words, _)| words).collect();
    let waiting = plan("1/A", &[&format!("when = {when:?}, task = 'hold'")]);
    let awaited = plan("2/A", &["name = 'Approach', task = 'move', to = 'BP 1'", "task = 'defend'"]);
    let plans = conduct(&(waiting + &awaited)).plans;
    assert_eq!(plans[0].phases[0].when, cases.map(|(words, trigger)| (trigger, words.to_owned())));
    assert_eq!(plans[1].phases[1].name, "phase 2");
}

#[test]
fn orders_are_sorted_by_time() {
    let orders = conduct(
        "orders = [
          { at = '30m', side = 'blue', unit = 'A', task = 'resume' },
          { at = 00:10:00, side = 'blue', unit = 'A', task = 'pop_smoke', precedence = 'interrupt' },
        ]",
    )
    .orders;
    assert_eq!((orders[0].0, orders[1].0, orders[1].1.task), (Tick(600), Tick(1800), Task::Resume));
    assert_eq!(orders[0].1.task.mission().unwrap().precedence, Precedence::Interrupt);
}

#[test]
fn a_mistake_in_a_phase_is_named_with_its_line() {
    let cases = [
        ("task = 'asault', to = 'Village'", "mean `assault`"),
        ("task = 'fall-back'", "cannot be ordered"),
        ("task = 'resume'", "[[orders]]"),
        ("task = 'assault'", "`assault` needs `to`"),
        ("task = 'ambush'", "`ambush` needs `toward`"),
        ("task = 'move', to = 'BP 2'", "mean `BP 1`"),
        ("task = 'move', to = 'Keep'", "is red's"),
        ("task = 'move', to = [9000, 1000]", "off the map"),
        ("task = 'hold', toward = 'eest'", "mean `east`"),
        ("task = 'move', via = 'PL Red'", "not a route"),
        ("task = 'follow', follow = '1/A'", "a part of itself"),
        ("task = 'follow', follow = 'Z'", "is red's"),
        ("task = 'hold', on_contact = 'evad'", "mean `evade`"),
        ("task = 'hold', speed = 3", "mean `speed_kmh`"),
        ("task = 'hold', any_time = true", "needs a `when`"),
        ("task = 'hold', name = 'Phase 1'", "two phases"),
        ("task = 'hold', when = 'dawn'", "cannot set off"),
        ("task = 'hold', when = 'crossing PL Red or at 20m'", "write a list"),
        ("task = 'hold', when = 'at 20'", "no unit"),
        ("task = 'hold', when = 'at 20:00'", "not a time"),
        ("task = 'hold', when = 'crossing PL Rde'", "mean `PL Red`"),
        ("task = 'hold', when = 'reaches Village'", "that is an objective"),
        ("task = 'hold', when = 'Z makes contact'", "is red's"),
        ("task = 'hold', when = 'losses over 100%'", "below 100"),
        ("task = 'hold', when = '1/A ends 1'", "has no plan"),
        ("task = 'hold', when = 'ends 3'", "no phase `3`"),
        ("task = 'hold', when = 'ends 2'", "waits for itself"),
    ];
    for (phase, cause) in cases {
        assert_refused(&plan("A", &["task = 'mount'", phase]), &["scenario:20:", cause]);
    }
    assert_refused(&plan("A", &["task = 'hold'"]).repeat(2), &["scenario:23:", "two plans"]);
    assert_refused(&plan("B", &["task = 'hold'"]), &["scenario:17:", "no blue unit `B`"]);
}

#[test]
fn a_phase_that_could_never_start_is_refused() {
    let (standing, fallback) = ("task = 'defend'", "when = 'contact', any_time = true, task = 'mount'");
    assert_refused(&plan("A", &[standing, "task = 'mount'"]), &["scenario:20:", "until it is relieved"]);
    assert_refused(&plan("A", &[standing, "task = 'mount'", fallback]), &["scenario:20:", "never start"]);

    let waiting = plan("1/A", &["when = '2/A ends 1', task = 'mount'"]);
    assert_refused(&(waiting.clone() + &plan("2/A", &[standing])), &["scenario:19:", "is ready in"]);
    conduct(&(waiting.clone() + &plan("2/A", &[standing, fallback])));

    let circle = waiting.clone() + &plan("2/A", &["when = '1/A is ready in 1', task = 'mount'"]);
    assert_refused(&circle, &["scenario:19:", "circle", "of `1/A` waits for `phase 1` of `2/A`"]);
    conduct(&(waiting + &plan("2/A", &["when = ['1/A is ready in 1', 'at 5m'], task = 'mount'"])));
}

#[test]
fn a_mistake_in_an_order_is_named_with_its_line() {
    let cases = [
        ("at = '5m', task = 'hold', units = 'A'", "mean `unit`"),
        ("at = 'soon', task = 'hold'", "not a time"),
        ("at = 20, task = 'hold'", "at = \"20m\""),
        ("at = '5m', task = 'resume', to = 'BP 1'", "`to` means nothing"),
        ("at = '5m', task = 'hold', precedence = 'interupt'", "mean `interrupt`"),
    ];
    for (order, cause) in cases {
        assert_refused(&format!("orders = [{{ side = 'blue', unit = 'A', {order} }}]"), &[":15:", cause]);
    }
}

#[test]
fn measures_have_the_shape_of_their_kind() {
    let with = |measure: &str| {
        let more = format!("measures = [\n  {{ side = 'blue', name = 'M', {measure} }},");
        from_text(&format!("{SIDES}{}", GROUND.replace("measures = [", &more)), valley())
    };
    let closed = "kind = 'no-fire', points = [[900, 900], [1500, 900], 'Eastwick', [900, 900]]";
    let measures = with(closed).unwrap().scenario.conduct.measures;
    assert_eq!((measures[0].points.len(), measures[2].points.len()), (3, 24));
    assert_eq!(measures[4].units, [UnitId(0)]);

    let cases = [
        ("kind = 'point'", "lies nowhere"),
        ("kind = 'point', at = [900, 900], radius_m = 50", "only a round area"),
        ("kind = 'point', points = [[900, 900], [1500, 900]]", "has several"),
        ("kind = 'route', at = [900, 900]", "makes no line"),
        ("kind = 'boundary', points = [[900, 900], [900, 900]]", "no length"),
        ("kind = 'area', at = [900, 900], points = [[900, 900]]", "rule each other out"),
        ("kind = 'area', points = [[900, 900]]", "encloses no ground"),
        ("kind = 'area', points = [[900, 900], [1000, 1000], [1500, 1500]]", "encloses no ground"),
        ("kind = 'area', points = [[900, 900], [1500, 1500], [1500, 900], [900, 1500]]", "crosses itself"),
        ("kind = 'area', at = [900, 900], units = ['A']", "`units` means nothing"),
        ("kind = 'no-fire', at = [900, 900], units = ['Z']", "is red's"),
        ("kind = 'phase line', at = [900, 900]", "mean `phase-line`"),
    ];
    for (measure, cause) in cases {
        assert_mentions(&with(measure).unwrap_err(), &["scenario:9:", cause]);
    }
    let twins = from_text(&format!("{SIDES}{}", GROUND.replace("Iron", "pl red")), valley());
    assert_mentions(&twins.unwrap_err(), &["scenario:11:", "two measures"]);
}

#[test]
fn likely_slips_in_plans_and_orders_are_warned_of() {
    let more = "measures = [
  { side = 'blue', name = 'South', kind = 'boundary', points = [[0, 1000], [6000, 1000]], units = ['1/A'] },
  { side = 'blue', name = 'Church', kind = 'no-fire', at = 'Eastwick' },";
    let ground = GROUND.replace("measures = [", more);
    let warnings = |text: &str| in_valley(&format!("{ground}{text}")).warnings().join("\n");
    let cases = [
        ("task = 'move', to = [2000, 3100]", "goal inside the out-of-bounds area `Farm`"),
        ("task = 'move', to = [2000, 500]", "goal across the boundary `South`"),
        ("task = 'ambush', toward = 'Village'", "target inside the no-fire area `Church`"),
        ("task = 'hold', to = 'BP 1'", "`hold` never goes there"),
        ("task = 'hold', when = 'at 2h'", "the battle ends at 1:00:00"),
        ("task = 'hold', when = 'at 5m'", "`phase 1` of blue `1/A` has no time to run"),
        ("task = 'move', to = [2, 3]", "write [2000, 3000]"),
        ("task = 'move', to = [0, 0]", "[0, 0] is the map's southwest corner"),
    ];
    for (phase, warning) in cases {
        let said = warnings(&plan("1/A", &["task = 'mount', when = 'at 10m'", phase]));
        assert!(said.contains(warning), "{warning} not in {said}");
    }
    let unbound = ["task = 'move', to = [2000, 3100]", "task = 'move', to = [2000, 500]"];
    assert_eq!(warnings(&plan("Contact Team", &unbound)), "");
    let said = warnings("orders = [{ at = '61m', side = 'blue', unit = 'A', task = 'resume' }]");
    assert!(said.contains("no plan to resume") && said.contains("the battle ends"), "{said}");
}

#[test]
fn an_area_may_reach_to_the_maps_corner() {
    let rear = "{ side = 'blue', name = 'Rear', kind = 'area', points = [[0, 0], [900, 0], [0, 900]] },";
    let setup = in_valley(&GROUND.replace("measures = [", &format!("measures = [{rear}")));
    assert_eq!(setup.warnings().join("\n"), "");
}
