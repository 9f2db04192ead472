//! What the pictures, the page and `explain` make of the supporting arms.

use defilade_base::{SideId, Tick, UnitId, Vec2, vec2};
use defilade_model::{ArmsEvent, Branch, Damage, Echelon, Mishap, SideResult, Unit};
use defilade_report::{Hindsight, battle_png};

use crate::combined::{BRIDGE_AT, FLARE_AT, GUN, HAZARD_AT, JET, MUNITION, SHELLED_AT, SMOKE_AT, combined};
use crate::explanations::{assert_says_in_order, told};
use crate::page::{assert_says, page};
use crate::pictures::{close_up, middle};
use crate::script::{Script, vale};

#[test]
fn each_sign_is_drawn_at_its_place_and_only_in_its_time() {
    let (terrain, script) = (vale("Aubach"), combined());
    let recording = script.record(&terrain);
    let color = |time_s, at| middle(&battle_png(&terrain, &recording, Tick(time_s), close_up(at)));
    let start = |entity: defilade_base::EntityId| script.scenario.entities[entity.index()].at;
    for (what, at, without_s, with_s) in [
        ("bridge", BRIDGE_AT, 199, 200),
        ("burst", SHELLED_AT, 325, 300),
        ("flare", FLARE_AT + 60.0, 350, 300),
        ("hazard", HAZARD_AT, 500, 499),
        ("smoke", SMOKE_AT + vec2(200.0, 0.0), 210, 300),
    ] {
        assert_ne!(color(without_s, at), color(with_s, at), "{what}");
    }
    let red = [0xc8, 0x1a, 0x1a];
    assert_eq!([239, 300, 420].map(|time_s| color(time_s, start(JET)) == red), [false, true, false]);
    assert!(color(400, start(MUNITION))[0] > 200, "an expended munition leaves no wreck");
}

#[test]
fn the_page_tells_of_each_arm() {
    assert_says(
        &page(&combined(), "Aubach"),
        &[
            "<h2>Supporting arms</h2>",
            "<th>From call to first round, median</th><td>1 min 35 s</td><td>–</td></tr>",
            "<th>Sorties</th><td>2</td><td>1</td></tr>",
            "<th>Of those, by jamming</th><td>1</td>",
            "<th>Fuel delivered, liters</th><td>1,201</td>",
            "<th>Decoys lost</th><td>–</td><td>1</td>",
            "At the start: daylight and fog, with a visibility of 400 m.",
            "Conditions changed to darkness.",
            "An engineer vehicle of Blue Sappers laid a bridge",
            "Blue’s first aircraft lost: a helicopter of Blue Hawk",
            "<tr><th>Mines</th>",
            "<tr><th>Howitzer</th>",
            "<dt>Optional models</dt><dd>all</dd>",
        ],
    );
}

#[test]
fn what_did_not_occur_is_neither_in_the_page_nor_in_the_key() {
    let (eventful, plain) = (page(&combined(), "Aubach"), page(&Script::victory(&["blue", "red"]), "Aubach"));
    let signs = [
        ">Minefield<",
        ">Ditch<",
        ">Wire<",
        ">Crater<",
        ">Lane<",
        ">Laid bridge<",
        ">Contaminated<",
        ">Aircraft in flight<",
        ">Artillery<",
        ">Civilian</text>",
        "Supporting arms",
        "Harm to civilians",
    ];
    assert_says(&eventful, &signs);
    assert!(signs.iter().all(|words| !plain.contains(words)));
    assert!(!eventful.contains("Treated") && !eventful.contains("Lost to contamination"));
}

#[test]
fn civilians_are_harmed_and_are_no_combatants() {
    let mut script = combined();
    let won = page(&script, "Aubach");
    assert_says(&won, &["Blue won, 115 points to 0", "1 civilian came to harm.", "<td>-5</td>"]);
    assert_says(&won, &["The first harm to civilians: a civilian, ", "to a howitzer of Blue Guns."]);
    assert_eq!(won.matches("Villagers").count(), 1, "only a column of the kill table names them");
    assert!(!won.contains(">Market</text>"));

    let scored = |harm_points| SideResult { loss_points: 10.0, harm_points, ..SideResult::default() };
    script.results = Some(vec![scored(15.0), scored(0.0), SideResult::default()]);
    assert_says(
        &page(&script, "Aubach"),
        &["Red won", "Harm to civilians decided it: Blue lost 15 points for that."],
    );
}

#[test]
fn a_battle_of_shells_and_mishaps_alone_is_not_told_as_peace() {
    let mut script = Script::new(&["blue", "red"]);
    script.platoon(0, "Guns", Branch::Artillery, "howitzer", vec2(300.0, 600.0));
    script.arms_at(10, GUN, ArmsEvent::IndirectFire { shooter: GUN, weapon: 0, aim: SHELLED_AT });
    assert_says(&page(&script, "Aubach"), &["Shots were fired, but nothing was lost."]);

    let (cause, damage) = (Mishap::Contamination, Damage::Destroyed);
    script.arms_at(20, GUN, ArmsEvent::Harmed { target: GUN, cause, by: None, damage });
    let page = page(&script, "Aubach");
    assert_says(&page, &["Blue lost 1 vehicle to contamination.", "Aubach, to contamination."]);
    assert!(!page.contains("Nothing was destroyed") && !page.contains("Friendly fire"));
}

#[test]
fn supporting_units_take_only_the_room_that_is_left() {
    let mut script = Script::new(&["blue", "red"]);
    let (battalion, at) = (UnitId::at(script.scenario.units.len()), vec2(600.0, 400.0));
    let (name, echelon) = ("Bn".to_owned(), Echelon::Battalion);
    script.scenario.units.push(Unit {
        name,
        side: SideId(0),
        parent: None,
        echelon,
        branch: Branch::Armor,
        at,
    });
    for number in 0..30 {
        let (name, branch) = if number < 3 { ("Tanks", Branch::Armor) } else { ("Trucks", Branch::Supply) };
        let at = at + vec2(100.0 * number as f32, 0.0) + Vec2::Y * 300.0 * (number % 3) as f32;
        script.platoon(0, &format!("{name} {number}"), branch, "tank", at);
        script.scenario.units.last_mut().unwrap().parent = Some(battalion);
    }
    let page = page(&script, "Aubach");
    let maps = page.matches(">Tanks 2</text>").count();
    let trucks = page.matches(">Trucks ").count() - page.matches(" <small>supply platoon").count();
    assert!(maps > 0 && (maps..=8 * maps).contains(&trucks), "{trucks} in {maps} maps");
}

#[test]
fn a_units_dealings_with_the_arms_are_explained() {
    let script = combined();
    let text = told(&script, "blue 1/A", 600, Hindsight::All);
    assert_says_in_order(
        &text,
        &[
            "The fuel of tank 0 ran out.",
            "Depot resupplied it.",
            "It asked for fire on the ground",
            "It found contaminated ground",
            "It corrected the fire of Guns.",
            "Jamming cut it off from its headquarters.",
            "It regained touch with its headquarters.",
            "A mine went off under tank 2",
            "It found a minefield",
        ],
    );
    assert_eq!(text.matches("resupplied").count(), 1);
    let is_cut_off =
        |time_s| told(&script, "blue 1/A", time_s, Hindsight::Recent).contains("was out of touch");
    assert_eq!([229, 230, 270].map(is_cut_off), [false, true, false]);
    for (name, time_s, words) in [
        ("Guns", 200, "for 1/A"),
        ("Sappers", 600, "It repaired a vehicle of Guns."),
        ("Eagle", 100, "It had nobody on the map. It had 1 vehicle and 1 soldier at its airfield"),
        ("Wasp", 400, "It had expended 1 munition."),
        ("tank 2", 600, "had been destroyed at 0:07:55 by a mine"),
        ("rifleman", 400, "and was in an ambulance"),
        ("helicopter", 100, "42 m above the ground"),
        ("Farm", 100, "a group of civilians"),
    ] {
        assert_says_in_order(&told(&script, name, time_s, Hindsight::Recent), &[words]);
    }
}
