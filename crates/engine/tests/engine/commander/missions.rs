//! What the groups do with a plan.

use defilade_model::{ArmsEvent, EventKind, Formation, GamePhase, Role, Service, StaffNote};
use defilade_terrain::sketch::Sketch;

use super::{ANVIL, attack, battle, blue_has_won, fight_out, full, missions, notes, plans, sides};
use crate::vignette::{BLUE, RED, Vignette, plain, unit};

#[test]
fn an_envelopment_finds_fixes_flanks_and_finishes() {
    let mut field = attack("playbook = 'envelopment', skip_opening = 0, skip_middle = 0", "platoon");
    fight_out(&mut field);
    let missions = missions(&field, BLUE);
    let began = |role: Role| missions.iter().find(|one| one.2 == role).map(|one| one.0).unwrap();
    assert!(
        began(Role::Reconnoiter) < began(Role::Fix) && began(Role::Fix) <= began(Role::Flank),
        "{missions:?}"
    );
    assert!(missions.iter().filter(|one| one.2 == Role::Flank && one.0 == began(Role::Flank)).count() >= 2);
    let phases = notes(&field, (BLUE, None)).into_iter().filter_map(|(_, note)| match note {
        StaffNote::Phase { phase, .. } => Some(*phase),
        _ => None,
    });
    assert_eq!(phases.take(2).collect::<Vec<_>>(), [GamePhase::Opening, GamePhase::Middle]);
    assert!(blue_has_won(&field));
}

#[test]
fn an_attack_is_broken_off_at_the_acceptable_losses_and_a_new_plan_is_made() {
    let mut field =
        attack("acceptable_losses = 0.05, playbook = 'broad-attack', attack_ratio = 0.5", "tank-battalion");
    // A group that is out of the fight by itself withdraws too.
    let is_broken_off =
        |one: &(_, _, Role, &str)| one.2 == Role::Withdraw && one.3.starts_with("the attack on");
    field.until(5000, |field| missions(field, BLUE).iter().any(is_broken_off));
    field.run(120);
    let is_smoke = |event: &ArmsEvent| match event {
        ArmsEvent::Requested { request } => request.service == Service::Smoke,
        _ => false,
    };
    let missions = missions(&field, BLUE);
    let broken_off = missions.iter().find(|one| is_broken_off(one)).unwrap().0;
    assert!(field.arms_times(is_smoke).iter().any(|&time| time.abs_diff(broken_off) <= 2), "{missions:?}");
    assert!(plans(&field, (BLUE, None)).iter().any(|plan| plan.reason.contains("out of the fight")));
}

#[test]
fn an_attack_from_afar_goes_into_line_only_near_its_goal() {
    let head = sides(&full("playbook = 'securing', skip_opening = 1"), "commander = 'hold'")
        + "objectives = [{ kind = 'clear', at = [9000, 1500], radius_m = 300, sides = ['blue'] }]";
    let units =
        [unit("blue", "A", "tank-platoon", [600, 1500], ""), unit("red", "R", "truck", [9000, 1500], "")];
    let mut field = Vignette::on(Sketch::new(10_000.0, 3000.0).cell(25.0), &head, &units);
    let attacks = |field: &Vignette, formation: Option<Formation>| {
        let is_it = |mission: defilade_model::Mission| {
            mission.drill == defilade_model::DrillId::of("attack")
                && mission.procedures.formation == formation
        };
        field.times(
            |kind| matches!(kind, EventKind::Ordered { order } if order.task.mission().is_some_and(is_it)),
        )
    };
    field.until(3000, |field| !attacks(field, Some(Formation::Line)).is_empty());
    assert_eq!(attacks(&field, None).len(), 1);
    assert!((5200.0..6200.0).contains(&field.middle("A").x), "{}", field.story());
}

#[test]
fn its_headquarters_keeps_its_distance_from_the_objective_that_is_attacked() {
    let mut field = attack("", "company");
    field.until(5000, |field| field.lost(RED) > 20.0);
    let seat = field.battle.world().side_picture(BLUE).friend(field.unit("1")).unwrap().at;
    assert!(seat.distance(ANVIL.map(|meters| meters as f32).into()) > 1500.0, "{seat}");
}

#[test]
fn a_defender_with_time_lays_mines_on_the_enemys_way() {
    let mut field =
        battle(&sides("commander = 'hold'", &full("playbook = 'static-defense'")), "battalion", "");
    let made = |field: &crate::vignette::Vignette| {
        field.arms(|event| match event {
            ArmsEvent::ObstacleMade { obstacle, .. } => Some(obstacle.from),
            _ => None,
        })
    };
    field.until(3000, |field| !made(field).is_empty());
    assert!((4000.0..5700.0).contains(&made(&field)[0].2.x));
}

#[test]
fn a_delaying_force_falls_back_to_the_objective() {
    let mut field = battle(&sides("commander = 'rush'", &full("playbook = 'delay'")), "tank-battalion", "");
    field.until(3000, |field| missions(field, RED).iter().any(|one| one.2 == Role::Withdraw));
    let missions = missions(&field, RED);
    let leaves = missions.iter().find(|one| one.2 == Role::Withdraw).unwrap();
    assert!(missions.iter().any(|one| (one.1, one.2) == (leaves.1, Role::Delay) && one.0 < leaves.0));
}

#[test]
fn it_learns_which_playbook_it_used_and_where_the_enemy_was() {
    let mut field = attack("playbook = 'broad-attack'", "platoon");
    fight_out(&mut field);
    let lesson = field.battle.lesson(BLUE).unwrap();
    let experience = lesson.playbooks[&defilade_model::Playbook::BroadAttack];
    assert!(experience.battles == 1 && experience.margins > 0.5);
    assert!(lesson.lanes[1] > 0.5 && !lesson.haunts.is_empty());
    assert_eq!(field.battle.lesson(RED), None);
}

#[test]
fn a_spent_platoon_is_sent_to_guard_what_has_been_won() {
    let orders = "orders = [{ at = '1s', side = 'red', unit = '1/R', task = 'retire' }, { at = '6m', side = 'red', unit = '1/R', task = 'resume' }]";
    let mut field = battle(&sides("commander = 'hold'", &full("")), "tank-company", orders);
    field.until(1500, |field| field.started("1/R", "occupy").is_some());
    field.until(1500, |field| {
        crate::vignette::all_within(&field.members("1/R"), ANVIL.map(|meters| meters as f32).into(), 600.0)
    });
}

#[test]
fn a_reserve_drives_off_an_outpost() {
    let units = [
        unit("blue", "1", "tank-battalion", [4000, 1500], "facing = 'west'"),
        unit("red", "Spy", "scout-car", [5500, 2300], ""),
    ];
    let head = format!(
        "{}objectives = [{{ name = 'Anvil', kind = 'occupy', at = [4000, 1500] }}]
        orders = [{{ at = '1s', side = 'red', unit = 'Spy', task = 'hold', weapons = 'hold' }}]",
        sides(&full("playbook = 'counterattack'"), "commander = 'hold'")
    );
    let mut field = Vignette::on(plain(), &head, &units);
    field.until(1500, |field| missions(field, BLUE).iter().any(|one| one.2 == Role::CounterReconnoiter));
    field.until(1500, |field| field.lost(RED) > 0.0);
}

#[test]
fn defenders_stand_behind_a_crest_that_hides_them_from_afar() {
    let ridge = plain().heights(|at| 100.0 + (15.0 - (at.x - 4900.0).abs() / 10.0).max(0.0));
    let units =
        [unit("blue", "1", "battalion", [600, 1500], ""), unit("red", "R", "tank-company", [5000, 1500], "")];
    let head = format!(
        "{}objectives = [{{ kind = 'occupy', at = [4900, 1500], radius_m = 400 }}]
        intelligence = [{{ to = 'red', side = 'blue', unit = '1' }}]",
        sides("commander = 'hold'", &full("playbook = 'static-defense'"))
    );
    let plan = super::first_plan(&Vignette::on(ridge, &head, &units), RED, 1);
    let posts: Vec<f32> = plan.assignments.iter().filter_map(|one| Some(one.way.last()?.x)).collect();
    assert!(posts.len() == 3 && posts.iter().all(|&x| x > 4900.0), "{posts:?}");
}
