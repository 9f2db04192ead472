//! What the report says.

use defilade_base::{SideId, Tick, UnitId, Vec2, vec2};
use defilade_model::{Character, Echelon, EntitySpec, EventKind, Level, Morale, Refusal, Relation, Unit};

use crate::rout::{RED, decided, rout};
use crate::script::{Script, vale};

pub fn page(script: &Script, village: &str) -> String {
    let (terrain, folder) = (vale(village), tempfile::tempdir().unwrap());
    let path = folder.path().join("report.html");
    defilade_report::write_report(&terrain, &script.record(&terrain), &path).unwrap();
    std::fs::read_to_string(path).unwrap()
}

pub fn assert_says(page: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(page.contains(phrase), "the page lacks `{phrase}`");
    }
}

#[test]
fn a_victory_is_explained_and_shown_in_stages() {
    let page = page(&Script::victory(&["blue", "red"]), "Aubach");
    assert_says(
        &page,
        &[
            "Blue won, 120 points to 0",
            "Blue scored more both for objectives and for losses inflicted. Blue held Anvil.",
            "Blue lost nothing; Red lost 2 vehicles. Losses were heaviest at Aubach.",
            "A tank of Blue 1/A, 1.3 km west of Aubach, opened fire on a tank of Red 2/A at 1.4 km.",
            "Blue took Anvil, at Aubach.",
            "Red fell below half its combat value.",
            "Destroyed by Blue",
            "2 of 3",
            "4711",
            "Surveyed at Aubach",
        ],
    );
    let stages =
        ["Opening positions", "First contact", "Heaviest fighting", "Objective gained", "Final positions"];
    assert!(stages.map(|stage| page.find(stage).unwrap()).is_sorted());
}

#[test]
fn the_page_stands_alone_and_holds_each_ground_once() {
    let page = page(&Script::victory(&["blue", "red"]), "Aubach");
    let links: Vec<&str> =
        page.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    let (mut images, references): (Vec<&str>, Vec<&str>) =
        links.iter().partition(|link| link.starts_with("data:"));
    assert!(
        references.iter().all(|link| page.contains(&format!("id=\"{}\"", link.strip_prefix('#').unwrap())))
    );
    assert!(!images.is_empty() && images.len() < references.len());
    images.sort_unstable();
    assert!(images.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(!page.contains("<script") && !page.contains("src=") && !page.contains("url("));
}

#[test]
fn a_bloodless_draw_among_three_sides_is_told_as_such() {
    let mut script = Script::new(&["north", "south", "militia"]);
    script.scenario.relations.set(SideId(0), SideId(2), Relation::Neutral);
    let page = page(&script, "Aubach");
    let level = "North, South and Militia finished with 0 points.";
    assert_says(&page, &["A draw", level, "No shot was fired.", "Nothing was destroyed.", "Halfway"]);
    assert!(!page.contains("First contact") && !page.contains("NaN "));
}

#[test]
fn a_stopped_run_has_no_winner() {
    let script = Script { results: None, ..Script::victory(&["blue", "red"]) };
    let page = page(&script, "Aubach");
    assert_says(&page, &["Stopped before the end", "Red lost 2 vehicles"]);
    assert!(!page.contains(" won,") && !page.contains("<h2>Score"));
}

#[test]
fn names_stay_text() {
    let name = "<q x=\"1\">&\u{1}";
    let mut script = Script::victory(&[name, "red"]);
    let scenario = &mut script.scenario;
    let texts = [
        &mut scenario.name,
        &mut scenario.description,
        &mut scenario.units[0].name,
        &mut scenario.objectives[0].name,
    ];
    texts.into_iter().for_each(|text| *text = name.to_owned());
    let page = page(&script, "<q>");
    assert!(!page.contains("<q") && !page.contains("<Q") && page.contains("&#60;q"));

    let terrain = vale("<q>");
    let framing = defilade_report::Framing::new(400).unwrap();
    let png = defilade_report::battle_png(&terrain, &script.record(&terrain), crate::script::END, framing);
    assert!(png.starts_with(b"\x89PNG"));
}

#[test]
fn units_too_close_for_their_own_symbols_share_their_superiors() {
    let mut script = Script::new(&["blue", "red"]);
    let scenario = &mut script.scenario;
    let company = UnitId::at(scenario.units.len());
    scenario.units.push(Unit {
        name: "K".to_owned(),
        echelon: Echelon::Company,
        ..scenario.units[1].clone()
    });
    for number in 1..=12 {
        let at = if number == 12 { vec2(1500.0, 400.0) } else { vec2(3500.0, 500.0 + number as f32) };
        let (name, unit) = (format!("{number}/K"), UnitId::at(scenario.units.len()));
        scenario.entities.push(EntitySpec { name: name.clone(), unit, at, ..scenario.entities[3].clone() });
        scenario.units.push(Unit { name, parent: Some(company), ..scenario.units[1].clone() });
    }
    let page = page(&script, "Aubach");
    assert_says(&page, &[">K (−)</text>", ">12/K</text>", ">1/A</text>"]);
    assert!(!page.contains(">3/K</text>"));
}

#[test]
fn breaks_surrenders_mistakes_and_refusals_are_told() {
    assert_says(
        &page(&rout(), "Aubach"),
        &[
            "On Red’s side 1 unit broke; 1 vehicle and 3 soldiers surrendered; friendly fire cost 1 soldier.",
            "1 order could not be carried out.",
            "Blue 1/A could not carry out “screen”, because =the river has no ford.",
            "Friendly fire: a rifleman of Red 2/A, at Aubach, was lost to a tank of Red 2/A.",
            "Red 2/A, at Aubach, broke.",
            "Red 2/A, at Aubach, was spent, and would not attack again.",
            "Red 2/A, at Aubach, surrendered.",
            "<dt>Surrendered</dt><dd>4</dd>",
            "<td class=\"morale\">steady</td>",
            "<td class=\"morale\">surrendered</td>",
        ],
    );
}

#[test]
fn a_long_run_of_breaks_is_counted_and_not_listed() {
    let mut script = Script::new(&["blue", "red"]);
    for time_s in 1..=40 {
        script.add(time_s, Vec2::ZERO, EventKind::MoraleChanged { unit: RED, morale: Morale::Broken });
    }
    let page = page(&script, "Aubach");
    assert_says(&page, &["Its side had 37 more breaks after that."]);
    assert_eq!(page.matches(", broke.").count(), 3);
}

#[test]
fn the_plan_and_the_troops_are_described() {
    let mut script = rout();
    let mut odd = Character::default();
    (odd.profile.motivation, odd.doctrine) = (Level::FULL, Some("massed".to_owned()));
    script.scenario.conduct.characters = vec![Character::default(), odd];
    script.scenario.conduct.realism.friction = false;
    assert_says(
        &page(&script, "Aubach"),
        &[
            "Execution matrix",
            ">at once<",
            ">reaches Amber<",
            ">assault <span class=\"quiet\">goal Anvil<",
            "goal CP 1",
            "Friction was switched off",
            "<dd>regular</dd>",
            "<dd>mostly regular, some custom</dd>",
            "<dd>mostly dispersed, some massed</dd>",
        ],
    );
}

#[test]
fn the_key_has_the_rarer_signs_only_where_a_map_does() {
    let (eventful, plain) = (page(&rout(), "Aubach"), page(&Script::victory(&["blue", "red"]), "Aubach"));
    let signs = [">Phase line<", ">Boundary<", ">No-fire area<", ">Out of bounds<", ">Dug in<", ">Prisoner<"];
    assert_says(&eventful, &signs);
    assert_says(&eventful, &[">PL AMBER<", ">ROUTE IRON<", ">NFA CHURCH<", ">assault</text>"]);
    assert!(!eventful.contains("url("));
    assert!(signs.iter().chain(&["Execution matrix", "switched off"]).all(|words| !plain.contains(words)));
}

#[test]
fn plans_drills_and_reasons_stay_text() {
    let (mut script, name) = (rout(), "<q x=\"1\">&");
    let conduct = &mut script.scenario.conduct;
    conduct.measures.iter_mut().for_each(|measure| measure.name = name.to_owned());
    let phase = &mut conduct.plans[0].phases[1];
    (phase.name, phase.when[0].1) = (name.to_owned(), name.to_owned());
    conduct.characters = vec![Character::default()];
    conduct.characters[0].doctrine = Some(name.to_owned());
    let refusal =
        Box::new(Refusal { unit: RED, time: Tick(9), task: name.to_owned(), reason: name.to_owned() });
    script.add(9, Vec2::ZERO, EventKind::Refused { refusal });
    script.add(9, Vec2::ZERO, EventKind::Decided { decision: decided(RED, name, &[name], vec![]) });
    let page = page(&script, "Aubach");
    assert!(!page.contains("<q") && !page.contains("<Q"));
}
