//! Standing procedures, weapons control, the stack of tasks, and answers to orders.

use defilade_base::{Vec2, vec2};
use defilade_model::{DrillId, Engine, EventKind, Mission, Precedence, Progress, Task, WeaponsControl};

use crate::vignette::{BLUE, RED, TWO_SIDES, Vignette, all_within, plain, ridge, unit};

const GOAL: Vec2 = vec2(5500.0, 1500.0);

/// Blue's tanks drive east over a ridge, and meet trucks 400 m off their way.
fn meeting(procedures: &str) -> Vignette {
    let units = [
        unit("blue", "A", "tank-platoon", [600, 1500], procedures),
        unit("red", "R", "tank-platoon", [2800, 1900], ""),
    ];
    let mut field = Vignette::on(ridge(), TWO_SIDES, &units).with_harmless(RED).with_blanks();
    field.task("A", Mission::new("move").to(GOAL));
    field
}

/// Where blue is when it starts `drill`, and `seconds` later.
fn reaction(field: &mut Vignette, drill: &str, seconds: u32) -> [Vec2; 2] {
    field.until(600, |field| field.started("A", drill).is_some());
    let before = field.middle("A");
    field.run(seconds);
    [before, field.middle("A")]
}

#[test]
fn on_contact_a_unit_attacks_halts_evades_or_retreats() {
    let enemy = vec2(2800.0, 1900.0);
    let [before, after] = reaction(&mut meeting("on_contact = 'attack'"), "contact-attack", 500);
    assert!(after.distance(enemy) < 0.5 * before.distance(enemy), "{before} {after}");
    let [before, after] = reaction(&mut meeting("on_contact = 'halt'"), "contact-halt", 300);
    assert!(before.distance(after) < 80.0, "{before} {after}");
    let [before, after] = reaction(&mut meeting("on_contact = 'evade'"), "contact-evade", 150);
    assert!(after.x < 1480.0 && (after.y - before.y).abs() > 250.0, "{before} {after}");
    let [before, after] = reaction(&mut meeting("on_contact = 'retreat'"), "contact-retreat", 200);
    assert!(after.x < before.x - 500.0, "{before} {after}");
    let mut field = meeting("on_contact = 'continue'");
    field.until_progress(900, "A", Progress::Done, |_| {});
    assert_eq!(field.drills("A"), ["move", ""]);
}

#[test]
fn under_fire_a_unit_takes_cover_evades_or_retreats() {
    let shot_at = |procedure: &str| {
        let more = format!("on_contact = 'continue', on_fire = '{procedure}'");
        let units = [
            unit("blue", "A", "tank-platoon", [600, 1500], &more),
            unit("red", "R", "tank-platoon", [2800, 1500], ""),
        ];
        let mut field = Vignette::on(ridge(), TWO_SIDES, &units).with_harmless(BLUE).with_blanks();
        field.task("A", Mission::new("move").to(GOAL));
        field
    };
    let mut field = shot_at("cover");
    field.until(600, |field| field.started("A", "fire-cover").is_some());
    field.until(120, |field| {
        field.members("A").iter().all(|tank| tank.speed_mps == 0.0 && tank.at.x < 1480.0)
    });
    let mut field = shot_at("evade");
    let [before, after] = reaction(&mut field, "fire-evade", 70);
    assert!((after.y - before.y).abs() > 150.0, "{before} {after}{}", field.story());
    let [before, after] = reaction(&mut shot_at("retreat"), "fire-retreat", 105);
    assert!(after.x < before.x - 350.0, "{before} {after}");
}

#[test]
fn a_reaction_interrupts_a_task_which_then_resumes_and_the_reasons_are_recorded() {
    let units =
        [unit("blue", "A", "tank-platoon", [600, 1500], ""), unit("red", "R", "truck", [2500, 1900], "")];
    let mut field = Vignette::on(ridge(), TWO_SIDES, &units);
    field.task("A", Mission::new("move").to(GOAL));
    field.until_progress(1800, "A", Progress::Done, |_| {});
    let drills = field.drills("A");
    assert!(
        drills.starts_with(&["move", "contact-halt", "move"]) && all_within(&field.members("A"), GOAL, 150.0),
        "{drills:?}"
    );

    let decisions = field.decisions("A");
    let (_, halt) = decisions.iter().find(|(_, one)| one.stack == ["move", "contact-halt"]).unwrap();
    let won = halt.proposals.iter().find(|proposal| proposal.won).unwrap();
    assert_eq!((won.engine, won.action.as_str()), (Engine::Mission, "start the drill “contact-halt”"));
    assert!(won.reason.contains("standing procedure") && won.reason.contains(" m to the "), "{}", won.reason);
}

#[test]
fn weapons_hold_tight_and_free_open_fire_ever_sooner() {
    let units = [unit("blue", "A", "tank", [500, 1500], ""), unit("red", "R", "scout-car", [4000, 1500], "")];
    let first = Vignette::on(plain(), TWO_SIDES, &units).with_harmless(RED).with_blanks();
    let first_shots = |control| {
        let runs = (0..10).filter_map(|seed| {
            let (mut field, mut mission) = (first.again(seed), Mission::new("hold"));
            mission.procedures.weapons = Some(control);
            field.task("A", mission);
            field.order("R", Task::Move { to: vec2(900.0, 1500.0) });
            field.run(600);
            field.shots(BLUE).first().copied()
        });
        runs.collect::<Vec<u32>>()
    };
    let [hold, tight, free] =
        [WeaponsControl::Hold, WeaponsControl::Tight, WeaponsControl::Free].map(first_shots);
    let gain_s = tight.iter().sum::<u32>().saturating_sub(free.iter().sum()) / 10;
    assert!(hold.is_empty() && tight.len() == 10 && gain_s > 60, "{hold:?} {tight:?} {free:?}");
}

#[test]
fn under_weapons_hold_a_crew_still_defends_itself() {
    let units = [
        unit("blue", "A", "tank", [500, 1500], "weapons = 'hold'"),
        unit("red", "R", "tank", [1500, 1500], ""),
    ];
    let mut field = Vignette::on(plain(), TWO_SIDES, &units).with_blanks();
    field.run(400);
    assert!(field.shots(RED)[0] < field.shots(BLUE)[0]);
}

#[test]
fn an_order_replaces_interrupts_or_waits_for_the_task_in_hand() {
    let (first, second) = (vec2(2500.0, 500.0), vec2(500.0, 2000.0));
    let visits = |precedence| {
        let mut field = Vignette::on(plain(), TWO_SIDES, &[unit("blue", "A", "tank", [500, 500], "")]);
        field.task("A", Mission::new("move").to(first));
        field.run(90);
        let mut mission = Mission::new("move").to(second);
        mission.precedence = precedence;
        field.task("A", mission);
        let mut visits = Vec::new();
        field.watch(1200, |field| {
            visits.extend([first, second].into_iter().find(|at| at.distance(field.middle("A")) < 20.0))
        });
        visits.dedup();
        visits
    };
    assert_eq!(visits(Precedence::Replace), [second]);
    assert_eq!(visits(Precedence::Interrupt), [second, first]);
    assert_eq!(visits(Precedence::Queue), [first, second]);
}

#[test]
fn an_order_that_cannot_be_carried_out_is_answered_with_the_reason() {
    let map = || ridge().river(&[(4000.0, 0.0), (4000.0, 3000.0)]);
    let mut lost = Mission::new("follow");
    lost.follow = Some(defilade_base::UnitId(99));
    let cases = [
        (Mission::new("move"), "does not say where to"),
        (Mission::of(DrillId::of("dance")), "knows no such drill"),
        (Mission::new("fall-back"), "is a reaction"),
        (Mission::new("ambush").toward(vec2(-50.0, 0.0)), "off the map"),
        (Mission::new("move").to(vec2(5000.0, 1500.0)), "no nearer than 10"),
        (Mission::new("attack-by-fire").toward(vec2(5900.0, 1500.0)), "no ground from which it could fire"),
        (lost, "no word of the unit"),
    ];
    let first = Vignette::on(map(), TWO_SIDES, &[unit("blue", "A", "scout-platoon", [500, 1500], "")]);
    for (mission, reason) in cases {
        let mut field = first.again(1);
        field.task("A", mission);
        field.until(400, |field| !field.battle.world().side_picture(BLUE).refusals().is_empty());
        let answer = &field.battle.world().side_picture(BLUE).refusals()[0];
        assert!(answer.reason.contains(reason) && field.refusals() == [answer.reason.as_str()], "{answer:?}");
    }
}

#[test]
fn a_squad_that_is_given_an_order_goes_off_with_its_vehicle_and_its_platoon_stays() {
    let mut field =
        Vignette::on(plain(), TWO_SIDES, &[unit("blue", "A", "mechanized-platoon", [500, 1500], "")]);
    let post = vec2(1500.0, 2200.0);
    field.task("1/A", Mission::new("defend").to(post).toward(vec2(2500.0, 2200.0)));
    field.until_progress(900, "1/A", Progress::Ready, |_| {});
    field.run(60);
    let near = |at: Vec2| field.vehicles(BLUE).iter().filter(|ifv| ifv.at.distance(at) < 250.0).count();
    assert_eq!([near(post), near(vec2(500.0, 1500.0))], [1, 3]);
    assert!(field.members("1/A").len() == 8 && all_within(&field.members("1/A"), post, 260.0));
    assert!(
        field.morale("A").is_empty()
            && field.times(|kind| matches!(kind, EventKind::TookCommand { .. })).is_empty()
    );

    field.task("A", Mission::new("move").to(vec2(4000.0, 500.0)));
    field.run(900);
    assert!(all_within(&field.vehicles(BLUE), vec2(4000.0, 500.0), 250.0));
}

#[test]
fn a_drill_that_a_user_has_written_is_carried_out_and_can_call_another() {
    let text = format!("{TWO_SIDES} units = [{}]", unit("blue", "A", "tank-platoon", [500, 1500], ""));
    let mut field = Vignette::with(plain().build(), &text, |catalog| {
        let drill = "starts = 'ordered'\nends = 'done'\nsteps = ['do move until within 1 km of the goal', 'pop smoke', 'move to the start']";
        catalog.drills.insert("feint".to_owned(), toml::from_str(drill).unwrap());
    });
    field.task("A", Mission::new("feint").to(vec2(3000.0, 1500.0)));
    field.until_progress(900, "A", Progress::Done, |_| {});
    let smoke = field.events.iter().find(|event| matches!(event.kind, EventKind::Smoke { .. })).unwrap();
    assert!(
        (1950.0..2200.0).contains(&smoke.at.x) && all_within(&field.members("A"), vec2(500.0, 1500.0), 150.0)
    );
}

#[test]
fn readiness_climbs_through_called_drills_and_a_timed_repeat_ends() {
    let text = format!("{TWO_SIDES} units = [{}]", unit("blue", "A", "tank-platoon", [500, 1500], ""));
    let mut field = Vignette::with(plain().build(), &text, |catalog| {
        let inner = "'report ready', 'hold for 1 min', 'repeat until after 5 min'";
        for (name, steps) in [("outer", "'do middle'"), ("middle", "'do inner'"), ("inner", inner)] {
            let drill = format!("starts = 'ordered'\nends = 'done'\nsteps = [{steps}]");
            catalog.drills.insert(name.to_owned(), toml::from_str(&drill).unwrap());
        }
    });
    field.task("A", Mission::new("outer"));
    field.until_progress(60, "A", Progress::Ready, |_| {});
    field.until_progress(420, "A", Progress::Done, |_| {});
    assert!(field.battle.now().0 > 300, "{}", field.story());
}
