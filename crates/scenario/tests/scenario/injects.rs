//! Injects and briefings.

use defilade_base::{SideId, Tick, UnitId, vec2};
use defilade_model::{Control, Inject, Occasion};
use defilade_scenario::{bundled_scenarios, from_text, toml_to_values};

use crate::plans::GROUND;
use crate::support::{SIDES, assert_mentions, in_valley, valley};

fn inject(keys: &str) -> Inject {
    in_valley(&format!("{GROUND}injects = [{{ name = 'It', {keys} }}]")).scenario.conduct.injects.remove(0)
}

fn occasion(words: &str) -> Occasion {
    inject(&format!("when = '{words}', message = 'Now.'")).when.remove(0).0
}

fn id(name: &str) -> UnitId {
    UnitId::at(in_valley(GROUND).scenario.units.iter().position(|unit| unit.name == name).unwrap())
}

#[test]
fn plain_words_say_what_sets_an_inject_off() {
    assert_eq!(occasion("at 20m"), Occasion::Time(Tick(1200)));
    assert_eq!(occasion("0:01:30"), Occasion::Time(Tick(90)));
    assert_eq!(occasion("First shot"), Occasion::FirstShot);
    assert_eq!(occasion("red takes village"), Occasion::Holds { side: SideId(1), objective: 0 });
    let units = vec![id("A"), id("Contact Team")];
    assert_eq!(occasion("blue loses 30%"), Occasion::Losses { units, percent: 30 });

    let Occasion::Reaches { units, points, is_area, .. } = occasion("blue Contact Team crosses PL Red")
    else {
        panic!("it is no reaching")
    };
    assert_eq!((units, is_area), (vec![id("Contact Team")], false));
    assert_eq!(points, [vec2(2500.0, 1000.0), vec2(2500.0, 3000.0)]);
    assert!(matches!(occasion("red enters BP 1"), Occasion::Reaches { is_area: true, .. }));
    assert!(inject("message = 'Now.'").when.is_empty());
}

#[test]
fn an_inject_holds_back_its_units_and_objectives() {
    let keys = "message = ' Now. ', to = ['red'], weather = 'fog', \
        units = [{ side = 'red', name = 'Y', type = 'tank-platoon', at = [5200, 3000] }], \
        objectives = [{ name = 'Mill', kind = 'occupy', at = [5000, 500] }], \
        outages = [{ side = 'blue', unit = 'A', for = '10m' }]";
    let acts = inject(keys).acts;
    let [Control::Reinforce(arrivals), Control::Objective(mill), outage, Control::Weather(_), message] =
        &acts[..]
    else {
        panic!("{acts:?}")
    };
    assert!(arrivals.units[0].name == "Y" && arrivals.entities.len() >= 3 && mill.name == "Mill");
    assert_eq!(*outage, Control::Outage { unit: id("A"), seconds: 600 });
    assert_eq!(*message, Control::Message { sides: vec![SideId(1)], text: "Now.".to_owned() });

    let mut scenario = in_valley(&format!("{GROUND}injects = [{{ name = 'It', {keys} }}]")).scenario;
    scenario.conduct.injects.clear();
    assert!(scenario == in_valley(GROUND).scenario);
}

#[test]
fn a_mistaken_inject_is_refused_with_the_cause() {
    let tank = |keys: &str| format!("units = [{{ side = 'blue', type = 'tank', at = [500, 500], {keys} }}]");
    let when = |words: &str| format!("message = 'Now.', when = '{words}'");
    let mistakes = [
        ("when = 'at 5m'".to_owned(), "does nothing"),
        ("weather = 'fog', to = ['red']".to_owned(), "no `message`"),
        ("message = 'Now.', to = ['green']".to_owned(), "`green`"),
        ("weather = 'frog'".to_owned(), "`frog`"),
        ("outages = [{ side = 'blue', unit = 'Q', for = '1m' }]".to_owned(), "`Q`"),
        ("outages = [{ side = 'blue', unit = 'A', for = 'ever' }]".to_owned(), "ever"),
        ("objectives = [{ name = 'Village', kind = 'occupy', at = [9, 9] }]".to_owned(), "`Village` already"),
        ("message = 'Now.' }, { name = 'it', message = 'Again.'".to_owned(), "two injects"),
        (when("when pigs fly"), "cannot set off an inject"),
        (when("green loses 30%"), "name of a side"),
        (when("blue loses 130%"), "130"),
        (when("blue Q reaches PL Red"), "`Q`"),
        (when("blue reaches Atlantis"), "Atlantis"),
        (when("blue takes Mill"), "`Mill`"),
        (tank("name = 'A'"), "`A` already"),
        (tank("name = 'B', parent = 'A'"), "cannot join another"),
        (format!("{0} }}, {{ name = 'Next', {0}", tank("name = 'B'")), "`B` already"),
    ];
    for (keys, cause) in mistakes {
        let text = format!("{SIDES}{GROUND}injects = [{{ name = 'It', {keys} }}]");
        let error = from_text(&text, valley()).expect_err(&keys);
        assert_mentions(&error, &[cause]);
        assert_eq!(error.path()[0], "injects", "{keys}");
    }
}

#[test]
fn each_side_has_its_own_briefing() {
    let sides = "sides = [{ name = 'blue' }, { name = 'red', briefing = ' Hold <b>fast</b>. ' }]\n";
    let scenario = from_text(&format!("{sides}{GROUND}"), valley()).unwrap().scenario;
    assert_eq!(scenario.conduct.briefings, ["", "Hold <b>fast</b>."]);
}

#[test]
fn at_least_six_bundled_scenarios_have_a_briefing() {
    let briefed = bundled_scenarios().iter().filter(|bundled| {
        let values = toml_to_values(bundled.name, bundled.text).unwrap();
        values["sides"][0]["briefing"].as_str().is_some_and(|text| text.contains("Mission"))
    });
    assert!(briefed.count() >= 6);
}

#[test]
fn a_resolution_that_makes_no_aggregate_of_reinforcements_is_warned_of() {
    let warnings = |template: &str| {
        let unit = format!("side = 'red', name = 'Y', type = '{template}', at = [5200, 3000]");
        let later = format!("units = [{{ {unit}, resolution = 'company' }}]");
        in_valley(&format!("{GROUND}injects = [{{ name = 'It', {later} }}]")).warnings().join("\n")
    };
    assert!(warnings("tank-platoon").contains("the `resolution` of red `Y` changes nothing"));
    assert_eq!(warnings("tank-company"), "");
}

#[test]
fn kilometers_for_meters_are_warned_of_in_what_comes_later() {
    for later in [
        "units = [{ side = 'red', name = 'Y', type = 'tank-platoon', at = [5, 3] }]",
        "objectives = [{ name = 'Late', kind = 'occupy', at = [5, 3] }]",
        "objectives = [{ name = 'Line', kind = 'pass', sides = ['blue'], from = [5, 3], to = [5000, 1000] }]",
    ] {
        let warnings = in_valley(&format!("{GROUND}injects = [{{ name = 'It', {later} }}]")).warnings();
        assert!(warnings.join("\n").contains("write [5000, 3000]"), "{warnings:?}");
    }
}
