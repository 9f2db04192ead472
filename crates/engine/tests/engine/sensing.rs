//! Who sees what, and how soon.

use defilade_model::{Acquisition, EventKind, Task};
use defilade_terrain::Surface;
use defilade_terrain::fine::FineGround;
use defilade_terrain::sketch::Sketch;

use crate::vignette::{BLUE, Vignette};

const RUNS: u64 = 200;

/// One truck driver watching one neutral thing, `range_m` to the east, with only the map between them.
fn watcher(map: Sketch, target: &str, range_m: f32) -> Vignette {
    watcher_with(map, target, range_m, |fine| fine.enabled = false)
}

fn watcher_with(map: Sketch, target: &str, range_m: f32, change: impl FnOnce(&mut FineGround)) -> Vignette {
    let text = format!(
        "profile = false
        friction = false
        sides = [{{ name = 'blue', neutral = ['red'] }}, {{ name = 'red' }}]
        units = [
          {{ side = 'blue', name = 'Eye', type = 'truck', at = [100, 500], facing = 90 }},
          {{ side = 'red', name = 'It', type = '{target}', at = [{}, 500], facing = 270 }},
        ]",
        100.0 + range_m
    );
    Vignette::with(map.build(), &text, |catalog| change(&mut catalog.fine_ground))
}

fn plain() -> Sketch {
    Sketch::new(3000.0, 1000.0).cell(20.0)
}

/// The share of runs in which blue reaches `level` within `seconds`.
fn share(first: &Vignette, level: Acquisition, seconds: u32, prepare: impl Fn(&mut Vignette)) -> f32 {
    let reached = (0..RUNS).filter(|&seed| {
        let mut field = first.again(seed);
        prepare(&mut field);
        field.run(seconds);
        let by_blue = |kind: &EventKind| match *kind {
            EventKind::Acquired { observer, level: got, .. } => {
                got == level && field.side_of(observer) == BLUE
            }
            _ => false,
        };
        !field.times(by_blue).is_empty()
    });
    reached.count() as f32 / RUNS as f32
}

#[test]
fn the_acquire_curve_is_a_ceiling_that_is_approached_over_time() {
    // A tank's front is 2.96 m across on average; with 1.2 cycles a milliradian and a contrast of 0.75 it has
    // two line pairs, the N50 of classification, at 1,330 m.
    let field = watcher(plain(), "tank", 1330.0);
    let after = |level, seconds| share(&field, level, seconds, |_| {});
    let (soon, late) = (after(Acquisition::Detected, 45), after(Acquisition::Detected, 400));
    assert!((late - 0.945).abs() < 0.05 && (soon - 0.945 * 0.632).abs() < 0.1, "{soon} {late}");
    assert!((after(Acquisition::Classified, 400) - 0.5).abs() < 0.1);
    assert!((after(Acquisition::Recognized, 400) - 0.108).abs() < 0.06);
}

#[test]
fn size_motion_and_concealment_tell() {
    let seen = |field: Vignette| share(&field, Acquisition::Detected, 60, |_| {});
    let (tank, soldier) = (seen(watcher(plain(), "tank", 800.0)), seen(watcher(plain(), "rifleman", 800.0)));
    let hidden = seen(watcher(plain().area(Surface::Forest, (860.0, 0.0), (1200.0, 1000.0)), "tank", 800.0));
    let walk = |field: &mut Vignette| field.order("It", Task::Move { to: (900.0, 950.0).into() });
    let walking = share(&watcher(plain(), "rifleman", 800.0), Acquisition::Detected, 52, walk);
    assert!(
        tank > 2.0 * soldier && walking > 2.0 * soldier && tank > 2.0 * hidden,
        "{tank} {soldier} {walking} {hidden}"
    );
}

#[test]
fn fine_ground_hides_far_targets_more_than_near_ones() {
    let kept = |range_m| {
        let seen = |field: Vignette| share(&field, Acquisition::Detected, 200, |_| {});
        seen(watcher_with(plain(), "tank", range_m, |_| {})) / seen(watcher(plain(), "tank", range_m))
    };
    let (near, far) = (kept(300.0), kept(1800.0));
    // A ray of 1,800 m meets 2.3 hedges on average, so one in ten meets none.
    assert!(near > 0.8 && (0.04..0.25).contains(&far), "{near} {far}");
}

#[test]
fn a_still_soldier_gets_its_cover_and_concealment_only_once() {
    let rough = |fine: &mut FineGround| {
        fine.hedges.share.clear();
        fine.folds.height_m.insert(Surface::Open, 3.0);
        fine.undergrowth.height_m.insert(Surface::Open, 2.0);
    };
    let seen = |field: Vignette| share(&field, Acquisition::Detected, 60, |_| {});
    let both = |target, range_m| {
        (seen(watcher(plain(), target, range_m)), seen(watcher_with(plain(), target, range_m, rough)))
    };
    let (soldier, tank) = (both("rifleman", 500.0), both("tank", 2000.0));
    assert!(soldier.0 == soldier.1 && soldier.0 > 0.1, "{soldier:?}");
    assert!(tank.1 < 0.8 * tank.0, "{tank:?}");
}

#[test]
fn nothing_is_seen_through_a_ridge_or_a_house() {
    let ridge = plain().heights(|at| (10.0 - (at.x - 300.0).abs() / 10.0).max(0.0));
    for map in [ridge, plain().building((290.0, 480.0), (310.0, 520.0))] {
        assert_eq!(share(&watcher(map, "tank", 400.0), Acquisition::Detected, 100, |_| {}), 0.0);
    }
}
