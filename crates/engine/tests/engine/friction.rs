//! What the profile and friction do to people, and that each can be switched off.

use std::collections::BTreeSet;

use defilade_base::vec2;
use defilade_model::{Damage, EventKind, Mission, Morale, Progress, Task, Verdict};

use crate::vignette::{BLUE, MACHINES, RED, TWO_SIDES, Vignette, plain, ridge, unit};

fn facing(head: &str, blue: (&str, &str), red: &str, range_m: u32) -> Vignette {
    let units =
        [unit("blue", "A", blue.0, [2500, 1500], blue.1), unit("red", "R", red, [2500 + range_m, 1500], "")];
    Vignette::on(plain(), head, &units)
}

/// The sum of `measure` over some runs of `seconds`.
fn total(first: &Vignette, runs: u64, seconds: u32, measure: impl Fn(&Vignette) -> usize) -> usize {
    let run = |seed| {
        let mut field = first.again(seed);
        field.run(seconds);
        measure(&field)
    };
    (0..runs).map(run).sum()
}

#[test]
fn some_riflemen_do_not_fire_and_fewer_of_them_are_veterans() {
    let firers = |head: &str, quality: &str| {
        let first =
            facing(head, ("infantry-platoon", &format!("quality = '{quality}'")), "infantry-platoon", 150);
        total(&first.with_harmless(RED).with_blanks(), 4, 90, |field| {
            let shooters = field.events.iter().filter_map(|event| match event.kind {
                EventKind::DirectFire { shooter, .. } => Some(shooter),
                _ => None,
            });
            shooters.collect::<BTreeSet<_>>().len()
        })
    };
    let [green, regular, veteran] = ["green", "regular", "veteran"].map(|quality| firers(TWO_SIDES, quality));
    let all = firers(MACHINES, "green");
    assert!(
        green + 5 < regular && regular + 5 < veteran && veteran <= all && all > 110,
        "{green} {regular} {veteran} {all}"
    );
}

#[test]
fn gunners_double_up_and_fire_at_wrecks_only_with_friction() {
    let wasted = |head: &str| {
        let first = facing(head, ("tank-platoon", ""), "transport-platoon", 700).with_harmless(RED);
        let at_wrecks = |field: &Vignette| {
            let mut fell = std::collections::BTreeMap::new();
            let late = field.events.iter().filter(|event| match event.kind {
                EventKind::Damaged { target, damage: Damage::Destroyed, .. } => {
                    fell.insert(target, event.time).is_some()
                }
                EventKind::DirectFire { target, .. } => {
                    fell.get(&target).is_some_and(|&time| event.time.since(time) > 5)
                }
                _ => false,
            });
            late.count()
        };
        let first_targets = |field: &Vignette| {
            let targets = field.events.iter().filter_map(|event| match event.kind {
                EventKind::DirectFire { target, .. } => Some(target),
                _ => None,
            });
            targets.take(4).collect::<BTreeSet<_>>().len()
        };
        (total(&first, 20, 150, at_wrecks), total(&first, 20, 150, first_targets))
    };
    let (people, machines) = (wasted(TWO_SIDES), wasted(MACHINES));
    assert!(people.0 > 10 && machines.0 == 0 && people.1 < machines.1, "{people:?} {machines:?}");
}

#[test]
fn green_gunners_misjudge_the_range_and_waste_shots() {
    let beyond = |head: &str, quality: &str| {
        let first = facing(head, ("tank-platoon", &format!("quality = '{quality}'")), "tank-platoon", 3270);
        let mut first = first.with_harmless(RED).with_blanks();
        first.scenario.entities.iter_mut().for_each(|entity| entity.heading = vec2(0.05, 1.0));
        total(&first, 10, 400, |field| field.shots(BLUE).len())
    };
    let (green, veteran, machines) =
        (beyond(TWO_SIDES, "green"), beyond(TWO_SIDES, "veteran"), beyond(MACHINES, "green"));
    assert!(green > 2 * veteran + 10 && machines == 0, "{green} {veteran} {machines}");
}

#[test]
fn friends_are_fired_at_by_mistake_but_not_under_weapons_tight_or_without_the_profile() {
    let fratricide = |head: &str, more: &str| {
        let units = [
            unit("blue", "A", "tank-platoon", [500, 1500], more),
            unit("blue", "B", "transport-platoon", [2700, 1800], ""),
            unit("red", "R", "tank", [2800, 1200], ""),
        ];
        let text = format!("{head} units = [{}]", units.concat());
        let first = Vignette::with(plain().build(), &text, |catalog| {
            (catalog.fine_ground.enabled, catalog.friction.mistaken_identity) = (false, 0.2);
        });
        total(&first.with_harmless(RED).with_blanks(), 20, 600, |field| {
            field.times(|kind| matches!(*kind, EventKind::DirectFire { target, .. } if target.0 < 38)).len()
        })
    };
    let (free, tight) = (fratricide(TWO_SIDES, ""), fratricide(TWO_SIDES, "weapons = 'tight'"));
    assert!(free > 5 && tight == 0, "{free} {tight}");
    assert_eq!(fratricide(&format!("profile = false\n{TWO_SIDES}"), ""), 0);
}

#[test]
fn an_order_takes_time_to_take_hold_and_longer_in_green_units() {
    let delay = |head: &str, quality: &str| {
        let first = Vignette::on(
            plain(),
            head,
            &[unit("blue", "A", "tank-platoon", [500, 500], &format!("quality = '{quality}'"))],
        );
        let delays = (0..10).map(|seed| {
            let mut field = first.again(seed);
            field.order("A", Task::Move { to: vec2(2000.0, 500.0) });
            field.until(100, |field| field.started("A", "move").is_some())
        });
        delays.sum::<u32>() / 10
    };
    let delays = [delay(MACHINES, "green"), delay(TWO_SIDES, "veteran"), delay(TWO_SIDES, "green")];
    assert!(delays[0] <= 5 && (10..20).contains(&delays[1]) && (25..40).contains(&delays[2]), "{delays:?}");
}

#[test]
fn a_long_march_tires_soldiers_and_slows_them() {
    let stretches = |head: &str| {
        let map = defilade_terrain::sketch::Sketch::new(20_000.0, 1000.0).cell(50.0);
        let mut field = Vignette::on(map, head, &[unit("blue", "A", "rifle-squad", [200, 500], "")]);
        field.order("A", Task::Move { to: vec2(19_800.0, 500.0) });
        [100, 9000].map(|seconds| {
            field.run(seconds);
            let before = field.middle("A").x;
            field.run(600);
            field.middle("A").x - before
        })
    };
    let (people, machines) = (stretches(TWO_SIDES), stretches(MACHINES));
    assert!(people[1] < 0.8 * people[0] && machines[1] > 0.98 * machines[0], "{people:?} {machines:?}");
}

#[test]
fn another_takes_over_some_time_after_the_leader_falls() {
    let first =
        facing(TWO_SIDES, ("tank-platoon", "quality = 'veteran'"), "tank-platoon", 1000).with_harmless(BLUE);
    let gaps = (0..20).filter_map(|seed| {
        let mut field = first.again(seed);
        field.run(400);
        let fell = field.times(|kind| matches!(kind, EventKind::Damaged { target, damage: Damage::Destroyed, .. } if target.0 == 0));
        let took = field.times(|kind| matches!(kind, EventKind::TookCommand { unit, leader: Some(_) } if unit.0 == 0));
        assert!(took.is_empty() || !fell.is_empty());
        Some(took.first()? - fell.first()?)
    });
    let gaps: Vec<u32> = gaps.collect();
    assert!(gaps.len() >= 3 && gaps.iter().all(|gap| (30..70).contains(gap)), "{gaps:?}");
}

#[test]
fn a_unit_breaks_falls_back_and_rallies_and_its_profile_shows_it() {
    let units = [
        unit("blue", "A", "mechanized-platoon", [1550, 1500], ""),
        unit("red", "R", "tank", [2700, 1500], ""),
    ];
    let first = Vignette::on(ridge(), TWO_SIDES, &units).with_harmless(BLUE);
    let rallied = (0..10).filter(|&seed| {
        let mut field = first.again(seed);
        field.run(2400);
        let (morale, decisions) = (field.morale("A"), field.decisions("A"));
        let Some((_, flight)) =
            decisions.iter().find(|(_, one)| one.stack.last().is_some_and(|top| top == "fall-back"))
        else {
            return false;
        };
        assert!(
            flight.profile.motivation.value() < 0.5
                && flight.profile.perception_of_enemy.value() < 0.5
                && flight.means.value() < 0.9
        );
        assert!(flight.profile.social_identification.value() == 0.5 && morale[0] == Morale::Broken);
        matches!(morale.get(1), Some(Morale::Steady | Morale::Spent))
            && field.on_foot(BLUE).iter().chain(&field.members("A")).any(|one| one.at.x < 1000.0)
    });
    assert!(rallied.count() >= 7);

    let mut field = Vignette::on(ridge(), MACHINES, &units).with_harmless(BLUE);
    field.run(1200);
    assert!(field.morale("A").is_empty() && field.lost(BLUE) > 60.0);
}

#[test]
fn a_unit_that_is_flanked_and_cut_off_gives_way_without_a_loss_where_one_attacked_from_the_front_does_not() {
    let outcomes = |places: [[u32; 2]; 3]| {
        let mut units = vec![unit("blue", "A", "infantry-platoon", [2500, 1500], "")];
        let enemies = places.iter().zip(["R", "S", "T"]);
        units.extend(
            enemies.map(|(&at, name)| unit("red", name, "mechanized-platoon", at, "facing = [2500, 1500]")),
        );
        let first = Vignette::on(plain(), TWO_SIDES, &units).with_harmless(BLUE).with_blanks();
        let runs = (0..6).map(|seed| {
            let mut field = first.again(seed);
            field.run(400);
            assert_eq!(field.lost(BLUE), 0.0);
            let morale = field.morale("A");
            let prisoners = field.battle.world().entities().filter(|one| one.surrendered).count();
            assert_eq!(prisoners == 30, morale.contains(&Morale::Surrendered));
            [!morale.is_empty(), morale.contains(&Morale::Surrendered)].map(u32::from)
        });
        runs.fold([0, 0], |sum, one| [sum[0] + one[0], sum[1] + one[1]])
    };
    let (front, ring) = (
        outcomes([[2850, 1300], [2900, 1500], [2850, 1700]]),
        outcomes([[2900, 1500], [2500, 1900], [2100, 1500]]),
    );
    assert!(front == [0, 0] && ring[0] >= 5 && ring[1] >= 2, "{front:?} {ring:?}");
}

#[test]
fn a_unit_that_is_cut_off_but_not_outnumbered_runs_and_does_not_surrender() {
    let units = [
        unit("blue", "A", "mechanized-platoon", [2500, 1500], "quality = 'green'"),
        unit("red", "R", "infantry-platoon", [2250, 1500], "facing = [2500, 1500]"),
        unit("red", "S", "infantry-platoon", [2750, 1500], "facing = [2500, 1500]"),
    ];
    let first = Vignette::on(plain(), TWO_SIDES, &units).with_harmless(BLUE).with_blanks();
    let count = |morale| total(&first, 8, 400, |field| field.morale("A").contains(&morale).into());
    let (broken, surrendered) = (count(Morale::Broken), count(Morale::Surrendered));
    assert!(broken >= 6 && surrendered == 0, "{broken} {surrendered}");
}

#[test]
fn a_broken_unit_turns_an_order_down_and_says_why() {
    let units = [
        unit("blue", "A", "mechanized-platoon", [1550, 1500], "quality = 'green'"),
        unit("red", "R", "tank", [2700, 1500], ""),
    ];
    let mut field = Vignette::on(ridge(), TWO_SIDES, &units).with_harmless(BLUE);
    field.until(600, |field| !field.morale("A").is_empty());
    field.task("A", Mission::new("assault").to(vec2(2700.0, 1500.0)));
    field.until_progress(10, "A", Progress::Working, |_| {});
    assert_eq!(field.refusals(), ["it has broken, and has yet to rally"]);
}

#[test]
fn in_a_battle_the_arbiter_picks_blends_asks_again_leans_and_freezes() {
    let head = format!("{TWO_SIDES} objectives = [{{ kind = 'occupy', at = [3000, 1500] }}]");
    let units = [
        unit("blue", "A", "infantry-company", [2300, 1500], "quality = 'green'"),
        unit("red", "R", "infantry-company", [3700, 1500], ""),
    ];
    let (first, mut verdicts) = (Vignette::on(plain(), &head, &units), Vec::new());
    for seed in 0..4 {
        let mut field = first.again(seed);
        field.run(2400);
        verdicts.extend(field.events.iter().filter_map(|event| match &event.kind {
            EventKind::Decided { decision } => Some(decision.verdict),
            _ => None,
        }));
    }
    for verdict in [Verdict::Picked, Verdict::Blended, Verdict::AskedAgain, Verdict::Leaned, Verdict::Froze] {
        assert!(verdicts.contains(&verdict), "{verdict:?}");
    }
}
