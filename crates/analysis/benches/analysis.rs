//! The analysis of 40 km of invented country in 10 m cells, and the questions that a mind asks of it.

use std::hint::black_box;
use std::sync::Arc;

use criterion::Criterion;
use defilade_analysis::{Analyst, Area, Marker, Mission, Posture, Rules, Search, Situation, Survey, Threat};
use defilade_base::{Draws, Vec2, vec2};
use defilade_gis::generate::{Recipe, generate};
use defilade_route::Router;
use defilade_terrain::{MobilityClass, MobilityTable};

const CLASS: MobilityClass = MobilityClass::Tracked;

/// Searches of 500 m radius on open ground, each with an enemy on open ground 1 to 2.5 km away that can be
/// seen from its middle. Dead ground would be answered sooner.
fn sites(analyst: &Analyst<'_>) -> Vec<(Search, Vec2)> {
    let (mut draws, ground) = (Draws::new(1, "sites"), analyst.ground);
    let site = || {
        let near = vec2(draws.between(3000.0, 37_000.0), draws.between(3000.0, 37_000.0));
        (near, near + draws.direction() * draws.between(1000.0, 2500.0))
    };
    let spot = |at| defilade_terrain::sight::Spot::new(at, 2.5);
    let open = std::iter::repeat_with(site)
        .filter(|&(near, enemy)| ground.visibility(spot(near), spot(enemy)) == 1.0);
    open.map(|(near, enemy)| (Search::new(Area::new(near, 500.0)), enemy)).take(200).collect()
}

fn positions(criterion: &mut Criterion, analyst: &Analyst<'_>) {
    let (sites, mut group) = (sites(analyst), criterion.benchmark_group("a platoon's positions"));
    let mut time = |name: &str, find: &dyn Fn(&Search, Vec2) -> usize| {
        let served = sites.iter().filter(|(search, enemy)| find(search, *enemy) == search.count).count();
        println!("{name}: four positions at {served} of {} sites", sites.len());
        let mut endless = sites.iter().cycle();
        group.bench_function(name, |timer| {
            timer.iter(|| endless.next().map(|(search, enemy)| find(search, *enemy)))
        });
    };
    let count = |found: Result<Vec<_>, _>| found.map_or(0, |found| found.len());
    let area = |enemy: Vec2| Area::new(enemy, 300.0);
    time("hull-down, one threat", &|search, enemy| {
        count(analyst.positions(Posture::HullDown, search, &[Threat::Place(enemy)]))
    });
    time("hull-down, a place and an area", &|search, enemy| {
        count(analyst.positions(
            Posture::HullDown,
            search,
            &[Threat::Place(enemy), Threat::Area(area(enemy))],
        ))
    });
    time("concealed", &|search, enemy| {
        count(analyst.positions(Posture::Concealed, search, &[Threat::Place(enemy)]))
    });
    time("observation posts", &|search, enemy| {
        count(analyst.observation_posts(search, &[Threat::Area(area(enemy))]))
    });
    time("overwatch", &|search, enemy| {
        let bound = [search.area.center, search.area.center.move_towards(enemy, 600.0)];
        count(analyst.overwatch(search, bound, &[]))
    });
    time("battle position", &|search, enemy| {
        count(analyst.battle_position(search, area(enemy)).map(|found| found.positions))
    });
}

fn whole_map(criterion: &mut Criterion, analyst: &Analyst<'_>) {
    let mut mission = Mission::new(CLASS);
    mission.direction = Some([vec2(5000.0, 15_000.0), vec2(35_000.0, 25_000.0)]);
    let mut group = criterion.benchmark_group("40 km");
    group.sample_size(10);
    group.bench_function("estimate", |timer| timer.iter(|| analyst.estimate(&mission)));
    group.bench_function("survey, room and horizons for a battle", |timer| {
        timer.iter(|| {
            let survey = Survey::new(analyst.ground.terrain, Survey::FOR_BATTLE);
            (analyst.room(&survey, CLASS, 500.0), analyst.horizons(&survey))
        });
    });

    let (mut draws, mut situation) = (Draws::new(1, "forces"), Situation::default());
    let mut markers = |count| -> Vec<Marker> {
        (0..count).map(|_| Marker::new(vec2(draws.uniform(), draws.uniform()) * 40_000.0, 1.0)).collect()
    };
    (situation.objectives, situation.friends, situation.enemies) = (markers(5), markers(100), markers(100));
    let mut scores = None;
    group.bench_function("update the scores for 200 units", |timer| {
        let scores =
            scores.get_or_insert_with(|| analyst.estimate(&mission).expect("places on the map").scores);
        timer.iter(|| scores.update(black_box(&situation)));
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let terrain = Arc::new(generate(&Recipe::new(40.0, 1)).expect("a possible size"));
    let router = Router::new(terrain.clone(), MobilityTable::bundled());
    let analyst = Analyst::new(terrain.ground(), MobilityTable::bundled(), &router, Rules::bundled());
    positions(&mut criterion, &analyst);
    whole_map(&mut criterion, &analyst);
    criterion.final_summary();
}
