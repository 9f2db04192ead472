//! Paired runs: the same seeds with one thing changed. Each test prints what it measured.

use defilade_base::vec2;
use defilade_model::{Mission, Progress, Task};
use defilade_terrain::Surface;
use rayon::prelude::*;

use crate::vignette::{BLUE, RED, TWO_SIDES, Vignette, plain, ridge, unit};

const RUNS: u64 = 200;

fn assert_less(what: &str, better: impl Fn(u64) -> f32 + Sync, worse: impl Fn(u64) -> f32 + Sync) {
    assert_less_in(RUNS, what, better, worse);
}

/// Asserts that `better` gives less than `worse`, by more than three standard errors of the paired difference.
pub fn assert_less_in(
    runs: u64,
    what: &str,
    better: impl Fn(u64) -> f32 + Sync,
    worse: impl Fn(u64) -> f32 + Sync,
) {
    let pairs: Vec<[f32; 2]> = (0..runs).into_par_iter().map(|seed| [better(seed), worse(seed)]).collect();
    let mean = |of: &dyn Fn(&[f32; 2]) -> f32| pairs.iter().map(of).sum::<f32>() / runs as f32;
    let gain = mean(&|pair| pair[1] - pair[0]);
    let off = |pair: &[f32; 2]| pair[1] - pair[0] - gain;
    let error = (mean(&|pair| off(pair) * off(pair)) / (runs - 1) as f32).sqrt();
    println!(
        "{what}: {:.1} against {:.1}, standard error {error:.1}",
        mean(&|pair| pair[0]),
        mean(&|pair| pair[1])
    );
    assert!(gain > 3.0 * error, "{what}");
}

#[test]
fn hull_down_beats_open_ground() {
    let units = [
        unit("blue", "A", "tank-platoon", [1350, 1500], ""),
        unit("red", "R", "tank-platoon", [5900, 1500], ""),
    ];
    let [crest, open] = [ridge(), plain()].map(|map| Vignette::on(map, TWO_SIDES, &units));
    let net_loss = |first: &Vignette, seed| {
        let mut field = first.again(seed);
        field.task("A", Mission::new("occupy").to(vec2(1400.0, 1500.0)).toward(vec2(3000.0, 1500.0)));
        field.order("R", Task::Attack { to: vec2(2300.0, 1500.0) });
        field.run(1200);
        field.lost(BLUE) - field.lost(RED)
    };
    assert_less(
        "value lost less value destroyed, hull-down and in the open",
        |seed| net_loss(&crest, seed),
        |seed| net_loss(&open, seed),
    );
}

#[test]
fn digging_in_cuts_losses() {
    let units = [
        unit("blue", "A", "mechanized-platoon", [1000, 1500], ""),
        unit("red", "R", "mechanized-platoon", [5900, 1500], ""),
    ];
    let first = Vignette::on(plain(), TWO_SIDES, &units);
    let lost = |drill: &str, seed| {
        let mut field = first.again(seed);
        field.task("A", Mission::new(drill));
        field.run(4200);
        field.order("R", Task::Attack { to: vec2(1000.0, 1500.0) });
        field.run(1500);
        field.lost(BLUE)
    };
    assert_less("value lost, dug in and not", |seed| lost("dig-in", seed), |seed| lost("dismount", seed));
}

#[test]
fn bounding_overwatch_loses_less_than_traveling_into_an_ambush() {
    // Infantry lies in the edge of a wood, 150 m from the way.
    let map = plain().cell(10.0).area(Surface::Forest, (1900.0, 1650.0), (3200.0, 2900.0));
    let units = [
        unit("blue", "A", "mechanized-platoon", [500, 1500], ""),
        unit("red", "R", "infantry-platoon", [2500, 1690], "facing = 180"),
    ];
    let first = Vignette::on(map, TWO_SIDES, &units);
    let lost = |drill: &str, seed| {
        let mut field = first.again(seed);
        field.task("R", Mission::new("ambush").to(vec2(2500.0, 1690.0)).toward(vec2(2500.0, 1500.0)));
        field.run(1000);
        field.task("A", Mission::new(drill).to(vec2(4000.0, 1500.0)));
        field.run(1200);
        field.lost(BLUE)
    };
    assert_less(
        "value lost, bounding and traveling",
        |seed| lost("bounding-overwatch", seed),
        |seed| lost("move", seed),
    );
}

#[test]
fn suppression_lowers_return_fire() {
    let units = [
        unit("blue", "A", "mechanized-platoon", [1500, 900], ""),
        unit("blue", "Bait", "transport-platoon", [2250, 1600], ""),
        unit("red", "R", "infantry-platoon", [2500, 1500], ""),
    ];
    // With blanks nobody falls, so only suppression can lessen red's fire.
    let first = Vignette::on(plain(), TWO_SIDES, &units).with_blanks();
    let return_fire = |weapons, seed| {
        let (mut field, mut mission) = (first.again(seed), Mission::new("support-by-fire"));
        (mission.target_radius_m, mission.procedures.weapons) = (Some(80.0), Some(weapons));
        field.task("A", mission.to(vec2(1500.0, 900.0)).toward(vec2(2500.0, 1500.0)));
        field.until_progress(300, "A", Progress::Working, |_| {});
        field.run(360);
        field.shots(RED).iter().filter(|&&time| time > 120).count() as f32
    };
    use defilade_model::WeaponsControl::{Free, Hold};
    assert_less(
        "shots fired in four minutes, suppressed and not",
        |seed| return_fire(Free, seed),
        |seed| return_fire(Hold, seed),
    );
}

#[test]
fn a_flank_attack_beats_a_frontal_one() {
    let attack = |from: [u32; 2]| {
        let map = defilade_terrain::sketch::Sketch::new(6000.0, 6000.0).cell(10.0);
        // The defenders have a berm in front. A rim around them hides either approach up to 1,200 m.
        let map = map.heights(|at| {
            let rim = (6.0 - 0.05 * (at.distance(vec2(2000.0, 2000.0)) - 1200.0).abs()).max(0.0);
            100.0
                + rim
                + f32::from((2030.0..2050.0).contains(&at.x) && (1700.0..2300.0).contains(&at.y)) * 1.4
        });
        let units = [
            unit("blue", "A", "tank-platoon", from, "facing = [2000, 2000]"),
            unit("red", "R", "tank-platoon", [2000, 2000], "facing = 90"),
        ];
        Vignette::on(map, TWO_SIDES, &units)
    };
    let (flank, front) = (attack([2000, 3800]), attack([3800, 2000]));
    let net_loss = |first: &Vignette, seed| {
        let mut field = first.again(seed);
        field.order("A", Task::Attack { to: vec2(2000.0, 2000.0) });
        field.run(900);
        field.lost(BLUE) - field.lost(RED)
    };
    assert_less(
        "value lost less value destroyed, from the flank and the front",
        |seed| net_loss(&flank, seed),
        |seed| net_loss(&front, seed),
    );
}
