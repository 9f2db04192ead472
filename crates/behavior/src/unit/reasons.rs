//! Putting a decision into words, for the record.

use defilade_base::{Vec2, math};
use defilade_model::drill::Test;
use defilade_model::{DrillId, Engine, Morale};

use crate::Situation;
use crate::engines::Choice;
use crate::tasks::{Facts, Frame};

const COMPASS: [&str; 8] =
    ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
/// A cause that adds less fear than this is not named.
const LEAST_FEAR: f32 = 0.04;

/// A drill's name, as words: 'the drill “assault”'.
pub(super) fn drill(situation: Situation, id: DrillId) -> String {
    format!("the drill “{}”", situation.setting.drills.get(id).map_or("unknown", |drill| &drill.name))
}

/// What a unit goes on with, as words that follow "to".
pub(super) fn going_on(situation: Situation, top: Option<&Frame>, pace: f32) -> String {
    let Some(frame) = top else { return "stay where it is".to_owned() };
    let drill = drill(situation, frame.drill);
    match pace {
        0.0 => format!("stop and keep low, before going on with {drill}"),
        1.0 => format!("go on with {drill}"),
        _ => format!("go on with {drill} at {:.0}% of its speed", 100.0 * pace),
    }
}

/// Why an engine proposed something other than a new order, as words that follow "because".
pub(super) fn reason(facts: Facts, engine: Engine, choice: Choice) -> String {
    let (situation, beliefs) = (facts.situation, facts.beliefs);
    match (choice, engine) {
        (Choice::Start(id), _) => {
            let drill = situation.setting.drills.get(id);
            let tests = drill.and_then(|drill| facts.meet(&drill.starts)).map(|tests| clause(facts, tests));
            let is_standing = engine == Engine::Mission
                || drill.is_some_and(|drill| drill.kind == defilade_model::drill::DrillKind::Fire);
            let tests = tests.unwrap_or_else(|| "its start has come about".to_owned());
            if is_standing { format!("{tests}, and that is its standing procedure") } else { tests }
        }
        (_, Engine::Reflexive) => format!("{:.0}% of it have gone to ground", 100.0 * beliefs.own.down),
        (_, Engine::LongTerm) => format!("the enemy was last seen {}", whereabouts(facts)),
        _ if beliefs.spirit.morale == Morale::Broken => "it may yet get away".to_owned(),
        _ if facts.frame.is_none() => "it has no task".to_owned(),
        _ => {
            format!("that is its task, and its motivation is {}", beliefs.spirit.profile().motivation.term())
        }
    }
}

/// Tests that hold, as one sentence without its full stop.
pub(super) fn clause(facts: Facts, tests: &[(Test, bool)]) -> String {
    // These only say that the drill is open to it, and are no reason for it.
    let is_given = |&(test, is_true): &(Test, bool)| {
        is_true && matches!(test, Test::Moving | Test::FreeToReact | Test::AbleToMove)
    };
    let told = tests.iter().filter(|test| !is_given(test) || tests.iter().all(is_given));
    let parts: Vec<String> = told.map(|&(test, is_true)| test_in_words(facts, test, is_true)).collect();
    if parts.iter().any(|part| part.contains(" and ")) { parts.join("; and ") } else { listing(parts) }
}

fn test_in_words(facts: Facts, test: Test, is_true: bool) -> String {
    let own = &facts.beliefs.own;
    let either = |yes: &str, no: &str| if is_true { yes } else { no }.to_owned();
    match test {
        Test::Contact if is_true => format!("it is in contact with the enemy {}", whereabouts(facts)),
        Test::UnderFire if is_true => format!("it is under fire from {}", whereabouts(facts)),
        Test::Afraid if is_true => format!("it is frightened by {}", fears(facts)),
        Test::Contact => "it is out of contact".to_owned(),
        Test::UnderFire => "nobody is firing at it".to_owned(),
        Test::Afraid => "it is not afraid".to_owned(),
        Test::Calm => either("all has been quiet for a while", "it has lately been in contact"),
        Test::Pinned => either("it is pinned down", "it is not pinned down"),
        Test::Threatened => either("his weapons reach it", "no enemy that it sees can reach it"),
        Test::GoodShot if is_true => format!("it has a good shot at the enemy {}", whereabouts(facts)),
        Test::GoodShot => "it has no good shot".to_owned(),
        Test::EnemyWithin(range_m) => format!("{} enemy is within {range_m:.0} m", either("the", "no")),
        Test::InfantryWithin(range_m) => {
            format!("{}enemy infantry is within {range_m:.0} m", either("", "no "))
        }
        Test::EnemyInTarget => format!("{} enemy is in the target area", either("the", "no")),
        Test::NearGoal(range_m) => {
            format!("it is {} {range_m:.0} m of its goal", either("within", "not within"))
        }
        Test::Losses(_) => {
            format!("it has lost {}{:.0}% of its strength", either("", "only "), 100.0 * own.losses)
        }
        Test::CommandLosses(_) => {
            format!(
                "{:.0}% of its command is lost or out of the fight",
                100.0 * facts.beliefs.force.out_of_action
            )
        }
        Test::Bypassed => either("the enemy has got past it", "the enemy has not got past it"),
        Test::After(seconds) => format!("{seconds:.0} s have {}passed", either("", "not ")),
        Test::Shots(shots) => format!("it has {}fired {shots:.0} times", either("", "not ")),
        Test::Outnumbered => either("the enemy seems twice as strong", "it is not outnumbered"),
        Test::Superior => either("the enemy seems far weaker", "it is not clearly the stronger"),
        Test::Flanked => either("fire is coming from a flank", "its flanks are quiet"),
        Test::CutOff => either("the enemy is on its way back", "its way back is open"),
        Test::LowOnAmmunition => either("it is low on ammunition", "it has ammunition enough"),
        Test::Moving => either("it is on the move", "it is standing"),
        Test::FreeToReact => either("its task leaves it free to act", "its task binds it"),
        Test::AbleToMove => either("it can still move", "it cannot move"),
        Test::Mounted => either("it is mounted", "it is on foot"),
        Test::Airborne => either("it is in the air", "it is on the ground"),
        Test::Shelled => either("shells are falling on it", "it is not being shelled"),
        Test::Laden => either("it is due at the depot", "it has no need of the depot"),
        Test::LowOnFuel => either("it is low on fuel", "it has fuel enough"),
        Test::Unflyable => either("the weather is not fit to fly in", "the weather lets it fly"),
        Test::OutOfTouch => either("it is out of touch with its headquarters", "it is in touch"),
        Test::Dark => either("it is night", "it is day"),
        Test::Supporting => either("it is not meant to fight", "it is a fighting unit"),
        Test::Idle => either("it has nothing else to do", "it is busy"),
        _ => "it has had no new order".to_owned(),
    }
}

/// Where the enemy is believed to be: "about 1200 m to the east".
fn whereabouts(facts: Facts) -> String {
    let Some(at) = facts.beliefs.enemy.place(facts.situation) else { return "somewhere near".to_owned() };
    let offset: Vec2 = at - facts.beliefs.own.at;
    let point = COMPASS[(math::bearing_of(offset) / 45.0).round() as usize % COMPASS.len()];
    if facts.beliefs.enemy.nearest_m.is_none() && facts.is_true(Test::UnderFire) {
        return format!("somewhere to the {point}");
    }
    format!("about {:.0} m to the {point}", (offset.length() / 50.0).round().max(1.0) * 50.0)
}

/// What it fears, the most first.
fn fears(facts: Facts) -> String {
    let beliefs = facts.beliefs;
    let all = beliefs.spirit.fears(facts.situation, &beliefs.own, &beliefs.enemy, facts.look);
    let mut causes: Vec<(&str, f32)> =
        all.into_iter().flatten().filter(|cause| cause.1 >= LEAST_FEAR).collect();
    causes.sort_by(|a, b| b.1.total_cmp(&a.1));
    let words = causes.iter().map(|&(cause, _)| match cause {
        "its losses" => format!("its losses of {:.0}%", 100.0 * beliefs.own.losses),
        _ => cause.to_owned(),
    });
    listing(words.collect())
}

fn listing(mut parts: Vec<String>) -> String {
    match parts.pop() {
        Some(last) if !parts.is_empty() => format!("{} and {last}", parts.join(", ")),
        last => last.unwrap_or_default(),
    }
}
