//! The scored layers.

use defilade_analysis::{Marker, Score, Situation};
use defilade_base::vec2;
use defilade_terrain::Surface;

use crate::shapes::*;

#[test]
fn each_score_is_higher_where_a_map_reader_would_have_it() {
    let hill = vec2(2300.0, 1300.0);
    let sketch = river()
        .heights(move |at| 100.0 + 50.0 * bell(at.distance(hill), 300.0))
        .area(Surface::Forest, (2300.0, 1200.0), (2500.0, 1400.0))
        .area(Surface::Forest, (900.0, 300.0), (1200.0, 600.0))
        .area(Surface::Forest, (200.0, 2400.0), (700.0, 2900.0));
    let (from, to) = (vec2(200.0, 800.0), vec2(2800.0, 700.0));
    let scores = Land::new(sketch).estimate(Some([from, to])).scores;
    let (nowhere, deep_wood, wood_edge) = (vec2(1100.0, 2700.0), vec2(450.0, 2650.0), vec2(2310.0, 1300.0));
    let cases = [
        (Score::Water, vec2(1500.0, 2000.0), nowhere),
        (Score::Elevation, hill, nowhere),
        (Score::Grade, hill + vec2(0.0, 220.0), nowhere),
        (Score::LineOfSight, hill - vec2(60.0, 0.0), deep_wood),
        (Score::Blocks, deep_wood, nowhere),
        (Score::Cover, hill + vec2(100.0, 50.0), nowhere),
        (Score::Avenues, vec2(1400.0, 700.0), deep_wood),
        (Score::Concealment, deep_wood, nowhere),
        (Score::Defense, wood_edge, nowhere),
        (Score::Defense, wood_edge, deep_wood),
        (Score::Survivability, deep_wood, nowhere),
        (Score::Ambush, vec2(1190.0, 590.0), deep_wood),
        (Score::Countermobility, vec2(1500.0, 700.0), nowhere),
        (Score::Objectives, to, from),
        (Score::ValuableAreas, to, deep_wood),
        (Score::FriendlyProximity, from, to),
        (Score::EnemyProximity, to, from),
    ];
    for (score, high, low) in cases {
        assert!(
            scores.at(score, high) > scores.at(score, low) + 0.25,
            "{score:?}: {} {}",
            scores.at(score, high),
            scores.at(score, low)
        );
    }
    for &score in Score::ALL {
        assert!(scores.layer(score).values().iter().all(|value| (0.0..=1.0).contains(value)), "{score:?}");
    }
}

#[test]
fn the_last_layers_follow_the_battle_and_the_others_stay() {
    let (west, east) = (vec2(300.0, 1500.0), vec2(2700.0, 1500.0));
    let mut scores = Land::new(cone()).estimate(Some([west, east])).scores;
    let (before, mut situation) = (scores.clone(), Situation::default());
    situation.objectives.push(Marker::new(west, 10.0));
    situation.friends.push(Marker::new(east, 1.0));
    situation.enemies = vec![Marker::new(west, 3.0), Marker::new(vec2(2900.0, 2900.0), 1.0)];
    scores.update(&situation);
    assert!(
        scores.at(Score::FriendlyProximity, east) > 0.95 && scores.at(Score::EnemyProximity, west) > 0.95
    );
    assert!((0.25..0.4).contains(&scores.at(Score::EnemyProximity, vec2(2900.0, 2900.0))));
    assert!(scores.at(Score::ValuableAreas, west) > before.at(Score::ValuableAreas, west) + 0.25);
    assert_eq!(scores.layer(Score::Defense), before.layer(Score::Defense));
}

#[test]
fn threads_change_nothing() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let sketch = || saddle().area(Surface::Forest, (300.0, 300.0), (900.0, 1200.0));
        pool.install(|| {
            format!("{:?}", Land::new(sketch()).estimate(Some([vec2(100.0, 100.0), vec2(2800.0, 2000.0)])))
        })
    };
    assert!(on(1) == on(3));
}
