//! New scenarios.

use std::sync::Arc;

use defilade_base::{SideId, Vec2, math, vec2};
use defilade_gis::generate::{Recipe, Style, generate};
use defilade_model::{CommanderKind, Echelon, Scenario};
use defilade_route::Router;
use defilade_scenario::{BattleKind, Brief, Force, Setup, draft, from_text};
use defilade_terrain::sight::Spot;
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Edits, MobilityClass, Terrain};

use crate::deployment::assert_sound;
use crate::support::{assert_mentions, standing, unit, valley};

fn brief(kind: BattleKind, blue: &str, red: &str) -> Brief {
    Brief::new(kind, blue.parse().unwrap(), red.parse().unwrap()).unwrap()
}

fn drafted(brief: &Brief, terrain: &Arc<Terrain>) -> Setup {
    from_text(&draft(brief, terrain.clone(), "map.terrain").unwrap(), terrain.clone()).unwrap()
}

fn middle(scenario: &Scenario, side: u16) -> Vec2 {
    let own = standing(scenario).filter(|entity| scenario.units[entity.unit.index()].side == SideId(side));
    math::centroid(own.map(|entity| entity.at)).unwrap()
}

fn written(terrain: &Terrain, x: f32, y: f32) -> Option<String> {
    Some(terrain.grid().frame.lat_lon(vec2(x, y)).to_string())
}

#[test]
fn battles_on_invented_country_can_be_fought() {
    for (seed, &style) in (1..).zip(Style::ALL) {
        let mut recipe = Recipe::new(7.0, seed);
        (recipe.style, recipe.cell_m) = (style, 20.0);
        let terrain = Arc::new(generate(&recipe).unwrap());
        let attack = drafted(&brief(BattleKind::Attack, "battalion", "2xcompany"), &terrain);
        let meeting = drafted(&brief(BattleKind::Meeting, "company", "company"), &terrain);
        let router = Router::new(terrain, &attack.catalog.mobility);
        for setup in [&attack, &meeting] {
            assert_sound(setup);
            let scenario = &setup.scenario;
            let apart_m = middle(scenario, 0).distance(middle(scenario, 1));
            assert!((3000.0..8000.0).contains(&apart_m), "{style}: {apart_m}");
            let red_at = unit(scenario, "A").at;
            let connected = |at| router.connected(&Edits::default(), MobilityClass::Tracked, at, red_at);
            let tracked = standing(scenario).filter(|entity| ["tank", "ifv"].contains(&&*entity.equipment));
            assert!(tracked.map(|entity| entity.at).all(connected), "{style}");
        }
        let goal = attack.scenario.objectives[0].goal;
        assert!(standing(&attack.scenario).any(|entity| entity.at.distance(goal.center()) < goal.radius_m()));
        assert_eq!(attack.scenario.sides[1].commander, CommanderKind::Full);
    }
}

#[test]
fn defenders_move_up_to_the_crest_that_hides_the_approach() {
    let ridge = |at: Vec2| 100.0 + (15.0 - (at.x - 3850.0).abs() / 10.0).max(0.0);
    let terrain = Arc::new(Sketch::new(5000.0, 3000.0).heights(ridge).build());
    let mut brief = brief(BattleKind::Attack, "company", "company");
    (brief.from, brief.objective) = (written(&terrain, 500.0, 1500.0), written(&terrain, 4000.0, 1500.0));
    let scenario = drafted(&brief, &terrain).scenario;
    let sees =
        |at| terrain.ground().visibility(Spot::new(at, 2.5), Spot::new(vec2(2500.0, 1500.0), 2.5)) > 0.0;
    assert!(!sees(vec2(4000.0, 1500.0)));
    let platoons =
        scenario.units.iter().filter(|unit| unit.side == SideId(1) && unit.name.len() == "1/A".len());
    assert_eq!(platoons.filter(|platoon| sees(platoon.at)).count(), 3);
}

#[test]
fn a_defense_keeps_its_supporting_arms_behind() {
    let plain = Arc::new(Sketch::new(9000.0, 5000.0).cell(50.0).build());
    let mut brief = brief(BattleKind::Attack, "mortar-platoon", "battalion");
    (brief.from, brief.objective) = (written(&plain, 500.0, 2500.0), written(&plain, 6000.0, 2500.0));
    let scenario = drafted(&brief, &plain).scenario;
    let red = scenario.units.iter().filter(|unit| unit.side == SideId(1) && unit.echelon <= Echelon::Platoon);
    let (support, fighting): (Vec<_>, Vec<_>) = red.partition(|unit| unit.branch.is_support());
    let line = fighting
        .iter()
        .filter(|unit| unit.name.matches('/').count() == 2 && unit.echelon == Echelon::Platoon);
    let rear_m = line.map(|unit| unit.at.x).fold(6000.0, f32::max);
    assert!(!support.is_empty() && support.iter().all(|unit| unit.at.x > rear_m), "{rear_m}: {support:?}");

    std::mem::swap(&mut brief.blue, &mut brief.red);
    brief.from = written(&plain, 1500.0, 2500.0);
    assert_sound(&drafted(&brief, &plain));
}

#[test]
fn a_meeting_is_fair_and_grows_with_its_forces() {
    let plain = Arc::new(Sketch::new(40_000.0, 40_000.0).cell(200.0).heights(|at| at.x / 100.0).build());
    let scenario = drafted(&brief(BattleKind::Meeting, "brigade", "brigade"), &plain).scenario;
    let (blue, red, center) =
        (middle(&scenario, 0), middle(&scenario, 1), scenario.objectives[0].goal.center());
    assert!((18_000.0..22_000.0).contains(&blue.distance(red)), "{}", blue.distance(red));
    assert!((blue.distance(center) / red.distance(center) - 1.0).abs() < 0.1);
    assert_eq!(scenario.objectives.len(), 5);
}

#[test]
fn the_seed_chooses_the_ground() {
    let mut brief = brief(BattleKind::Meeting, "platoon", "platoon");
    let first = drafted(&brief, &valley()).scenario;
    assert_eq!(drafted(&brief, &valley()).scenario, first);
    brief.seed = 2;
    assert_ne!(drafted(&brief, &valley()).scenario.units, first.units);
}

#[test]
fn impossible_battles_are_refused() {
    assert!("100000xdivision".parse::<Force>().unwrap_err().contains("500000"));
    assert!("2xcompny".parse::<Force>().unwrap_err().contains("mean `company`"));
    let (many, few): (Force, Force) = ("999xdivision".parse().unwrap(), "company".parse().unwrap());
    assert_mentions(&Brief::new(BattleKind::Attack, many, few).unwrap_err(), &["500000 is the limit"]);
    assert_mentions(
        &draft(&brief(BattleKind::Attack, "division", "company"), valley(), "").unwrap_err(),
        &["no room"],
    );

    let divided = Arc::new(Sketch::new(4000.0, 2000.0).river(&[(2000.0, 0.0), (2000.0, 2000.0)]).build());
    let mut brief = brief(BattleKind::Attack, "platoon", "platoon");
    (brief.from, brief.objective) = (written(&divided, 500.0, 900.0), written(&divided, 3500.0, 900.0));
    assert_mentions(&draft(&brief, divided, "").unwrap_err(), &["no way"]);
}
