//! The supporting arms and the environment of a random battle.

use std::fmt::Write;

use defilade_base::{Vec2, vec2};

use super::scenarios::Dice;

/// Each kind of unit, with the tasks that it is made for.
const KINDS: [(&str, &[&str]); 25] = [
    ("mortar-platoon", &["shell", "smoke-screen", "illuminate"]),
    ("howitzer-battery", &["shell", "precision-fire", "smoke-screen"]),
    ("rocket-battery", &["shell"]),
    ("locating-radar-section", &["silence"]),
    ("attack-helicopter-flight", &["air-strike"]),
    ("scout-helicopter-flight", &["air-watch"]),
    ("transport-helicopter-flight", &["lift"]),
    ("drone-section", &["air-watch"]),
    ("loitering-munition-section", &["air-strike"]),
    ("strike-flight", &["air-strike"]),
    ("fighter-flight", &["intercept"]),
    ("air-defense-platoon", &["silence", "stand-by"]),
    ("air-defense-team", &["stand-by"]),
    (
        "engineer-platoon",
        &["lay-mines", "lay-wire", "dig-ditch", "crater", "breach", "drop-bridge", "fortify"],
    ),
    ("bridging-section", &["lay-bridge"]),
    ("relay-section", &["stand-by"]),
    ("electronic-warfare-section", &["silence", "stand-by"]),
    ("supply-point", &["stand-by"]),
    ("recovery-section", &["repair"]),
    ("workshop", &["stand-by"]),
    ("aid-station", &["stand-by"]),
    ("decontamination-section", &["decontaminate"]),
    ("decoy-platoon", &["stand-by"]),
    ("supply-platoon", &["resupply"]),
    ("ambulance-section", &["evacuate"]),
];
/// The last so many of those are in most battles, so that the books have much to balance.
const USUAL: usize = 2;

/// Adds one side's supporting units, and orders to some of them.
pub fn add_units(
    dice: &mut Dice,
    side: &str,
    is_firm: impl Fn(Vec2) -> bool,
    units: &mut String,
    orders: &mut String,
) {
    for (number, (kind, tasks)) in KINDS.into_iter().enumerate() {
        if !dice.0.chance(if number >= KINDS.len() - USUAL { 0.7 } else { 0.2 }) {
            continue;
        }
        let at = std::iter::repeat_with(|| dice.place()).find(|&at| is_firm(at)).unwrap();
        let stocks = stocks(dice);
        writeln!(units, "{{ side = '{side}', name = '{kind}', type = '{kind}', at = {at:.0}{stocks} }},")
            .unwrap();
        if dice.0.chance(0.5) {
            let (time, task) = (dice.0.index(2000), dice.pick(tasks));
            let places = match task {
                "silence" => String::new(),
                "lift" => format!(", for = 'U0', to = {}", dice.position()),
                "shell" | "smoke-screen" | "illuminate" | "precision-fire" | "air-strike" | "intercept" => {
                    format!(", toward = {}", dice.position())
                }
                _ => format!(", to = {}", dice.position()),
            };
            writeln!(
                orders,
                "{{ at = '{time}s', side = '{side}', unit = '{kind}', task = '{task}'{places} }},"
            )
            .unwrap();
        }
    }
}

/// Sometimes the keys that leave a unit short of fuel and ammunition, after a comma.
pub fn stocks(dice: &mut Dice) -> String {
    if dice.0.chance(0.4) {
        format!(", fuel = {:.2}, ammunition = {:.2}", dice.0.between(0.01, 0.5), dice.0.between(0.0, 1.0))
    } else {
        String::new()
    }
}

/// The keys of the switches, the light, the weather, obstacles and hazards.
pub fn environment(dice: &mut Dice) -> String {
    let mut keys = String::new();
    for model in ["communications", "sustainment", "environment", "others"] {
        writeln!(keys, "{model} = {}", dice.0.chance(if model == "communications" { 0.6 } else { 0.85 }))
            .unwrap();
    }
    let kinds = ["clear", "clear", "overcast", "haze", "fog", "rain", "storm", "snow"];
    let (hour, first, second) = (dice.0.index(24), dice.pick(&kinds), dice.pick(&kinds));
    writeln!(keys, "start = '2026-05-01T{hour:02}:00'").unwrap();
    writeln!(keys, "weather = [{{ kind = '{first}' }}, {{ at = '30m', kind = '{second}' }}]").unwrap();
    let mut obstacles = String::new();
    for _ in 0..dice.0.index(4) {
        let (from, kind) = (dice.place(), dice.pick(&["minefield", "minefield", "ditch", "wire"]));
        let (to, known_to) =
            (from.move_towards(dice.place() + vec2(1.0, 0.0), 900.0), dice.pick(&["", "'blue'", "'red'"]));
        write!(obstacles, "{{ kind = '{kind}', points = [{from:.0}, {to:.0}], known_to = [{known_to}] }}, ")
            .unwrap();
    }
    writeln!(keys, "obstacles = [{obstacles}]").unwrap();
    if dice.0.chance(0.25) {
        writeln!(keys, "hazards = [{{ at = {}, radius_m = 250 }}]", dice.position()).unwrap();
    }
    keys
}
