//! It does not cheat, and it fights the same battle however that is run.

use defilade_model::{Event, EventKind};

use super::{attack, battle, downs, full, plans, sides};
use crate::invariants::assert_resumes_as;
use crate::vignette::{BLUE, Vignette, is_shot, unit};

/// Blue's orders, and all that its commanders have put on record, with the result of every rehearsal.
fn thoughts(field: &Vignette) -> Vec<&Event> {
    let is_blue = |event: &&Event| match event.kind {
        EventKind::Ordered { order } => field.scenario.units[order.unit.index()].side == BLUE,
        EventKind::Staff { side, .. } => side == BLUE,
        _ => false,
    };
    field.events.iter().filter(is_blue).collect()
}

fn has_contact(field: &Vignette) -> bool {
    let is_contact = |kind: &EventKind| match *kind {
        EventKind::Acquired { observer, .. } => field.side_of(observer) == BLUE,
        _ => is_shot(kind),
    };
    !field.times(is_contact).is_empty()
}

#[test]
fn where_and_what_an_unseen_enemy_is_changes_no_order_estimate_or_rehearsal() {
    for (blue, difficulty) in [("battalion", "hard"), ("battalion", "medium"), ("brigade", "hard")] {
        let with_red = |kind: &str, at: [u32; 2]| {
            let units = [unit("blue", "1", blue, [1200, 4000], ""), unit("red", "R", kind, at, "")].concat();
            let sides = sides(&full(&format!("difficulty = '{difficulty}'")), "commander = 'hold'");
            let text =
                format!("{sides}objectives = [{{ kind = 'occupy', at = [7000, 4000] }}]\nunits = [{units}]");
            Vignette::new(downs(), &text)
        };
        let (mut one, mut other) =
            (with_red("infantry-platoon", [7200, 4000]), with_red("infantry-company", [7500, 5200]));
        while !has_contact(&one) && !has_contact(&other) {
            let picture = |field: &Vignette| field.battle.world().side_picture(BLUE).clone();
            assert!(thoughts(&one) == thoughts(&other), "{blue} at {}", one.battle.now());
            assert!(picture(&one) == picture(&other) && one.vehicles(BLUE) == other.vehicles(BLUE));
            assert!(one.battle.now().0 < 5000, "no contact");
            one.run(20);
            other.run(20);
        }
        let rehearsed = plans(&one, (BLUE, None))[0].candidates.iter().filter(|one| one.rehearsed.is_some());
        assert!(one.battle.now().0 > 100 && rehearsed.count() > 1, "{blue} at {}", one.battle.now());
    }
}

#[test]
fn saves_and_threads_change_nothing_even_in_the_middle_of_a_plan() {
    let mut unbroken = battle(&sides(&full(""), &full("")), "tank-company", "");
    let mut broken = unbroken.again(unbroken.scenario.seed);
    let threads = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    for seconds in [2; 10].into_iter().chain([151; 14]) {
        unbroken.run(seconds);
        threads.install(|| broken.run(seconds));
        assert_resumes_as(&mut broken, &unbroken);
    }
    assert!(broken.events == unbroken.events && plans(&broken, (BLUE, None)).len() > 1);
}

#[test]
fn the_plan_that_is_shown_beforehand_is_the_one_that_opens_the_battle() {
    let mut field = attack("", "company");
    field.run(60);
    assert_eq!(*plans(&field, (BLUE, None))[0], super::first_plan(&field, BLUE, field.scenario.seed));
}
