//! A random map with random forces, limits, plans and orders, sensible or not.

use std::fmt::Write;

use defilade_base::{Draws, Vec2, math, vec2};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Surface, Terrain};

use super::support;

const SIZE_M: f32 = 4000.0;
const KINDS: [&str; 15] = [
    "company",
    "tank-company",
    "infantry-company",
    "motorized-company",
    "platoon",
    "tank-platoon",
    "infantry-platoon",
    "scout-platoon",
    "anti-tank-platoon",
    "transport-platoon",
    "rifle-squad",
    "tank",
    "amphibious-platoon",
    "robot-section",
    "irregular-band",
];
const TASKS: [&str; 23] = [
    "move",
    "road-march",
    "traveling-overwatch",
    "bounding-overwatch",
    "attack",
    "assault",
    "mounted-assault",
    "attack-by-fire",
    "support-by-fire",
    "occupy",
    "defend",
    "delay",
    "withdraw",
    "ambush",
    "screen",
    "reconnoiter",
    "follow",
    "hold",
    "mount",
    "dismount",
    "dig-in",
    "camouflage",
    "pop-smoke",
];
const FORMATIONS: [&str; 8] =
    ["column", "line", "wedge", "vee", "echelon-left", "echelon-right", "box", "diamond"];

pub struct Dice(pub Draws);

impl Dice {
    pub fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.0.index(choices.len())]
    }

    pub fn place(&mut self) -> Vec2 {
        vec2(self.0.between(100.0, SIZE_M - 100.0), self.0.between(100.0, SIZE_M - 100.0))
    }

    pub fn position(&mut self) -> String {
        format!("{:.0}", self.place())
    }

    /// Sometimes a key with one of `choices`, after a comma.
    fn maybe(&mut self, key: &str, choices: &[&str]) -> String {
        if self.0.chance(0.3) { format!(", {key} = '{}'", self.pick(choices)) } else { String::new() }
    }

    fn procedures(&mut self) -> String {
        self.maybe("formation", &FORMATIONS)
            + &self.maybe("weapons", &["hold", "tight", "free", "free"])
            + &self.maybe("on_contact", &["attack", "halt", "evade", "retreat", "continue"])
            + &self.maybe("on_fire", &["cover", "evade", "retreat", "continue"])
    }

    /// The keys of a task for the unit `number` of three.
    fn task(&mut self, number: usize) -> String {
        let task = self.pick(&TASKS);
        let mut keys = format!("task = '{task}'");
        let is_aimed = task.ends_with("by-fire") || task == "ambush";
        if task == "follow" {
            write!(keys, ", follow = 'U{}'", (number + 1) % 3).unwrap();
        } else if TASKS[..16].contains(&task) && (!is_aimed || self.0.chance(0.5)) {
            write!(keys, ", to = {}", self.position()).unwrap();
            keys += &self.maybe("via", &["Route"]);
        }
        if is_aimed || (TASKS[9..15].contains(&task) && self.0.chance(0.5)) {
            write!(keys, ", toward = {}", self.position()).unwrap();
        }
        keys + &self.procedures()
    }
}

fn map(dice: &mut Dice) -> Terrain {
    let (relief_m, wave_m) = (dice.0.between(0.0, 25.0), dice.0.between(200.0, 600.0));
    let hills =
        move |at: Vec2| 100.0 + relief_m * math::sin(at.x / wave_m) * math::cos(at.y / (1.3 * wave_m));
    let mut map = Sketch::new(SIZE_M, SIZE_M).cell(20.0).heights(hills);
    for surface in [Surface::Forest, Surface::Forest, Surface::Marsh, Surface::Scrub, Surface::Water] {
        let (low, size) = (dice.place(), dice.place() / if surface == Surface::Water { 16.0 } else { 5.0 });
        map = map.area(surface, low.into(), (low + size).min(Vec2::splat(SIZE_M)).into());
    }
    if dice.0.chance(0.5) {
        map = map.river(&[(2000.0, 0.0), (2000.0, SIZE_M)]);
    }
    for _ in 0..dice.0.index(3) {
        let Vec2 { x: east, y: north } = dice.place();
        map = map.road_with_bridge((0.0, north), (SIZE_M, north), 2000.0);
        for west in (0..6).map(|house| east - 90.0 + 28.0 * house as f32) {
            map = map.building((west, north + 8.0), (west + 16.0, north + 20.0));
        }
    }
    map.build()
}

/// The map and the scenario of one battle.
pub fn invent(seed: u64) -> (Terrain, String) {
    let mut dice = Dice(Draws::new(seed, "random battle"));
    let map = map(&mut dice);
    let is_dry = |at: Vec2| {
        (0..40).all(|n| {
            map.surface_at(map.grid().clamp(at + math::spiral(n as f32) * 10.0, 0.0)) != Surface::Water
        })
    };
    let [mut units, mut plans, mut orders, mut measures] = [const { String::new() }; 4];
    for (side, number) in
        ["blue", "red"].into_iter().flat_map(|side| (0..3).map(move |number| (side, number)))
    {
        let (kind, quality) = (dice.pick(&KINDS), dice.pick(&["green", "regular", "veteran"]));
        let is_firm = |at: Vec2| {
            kind.contains("infantry") || !matches!(map.surface_at(at), Surface::Marsh | Surface::Forest)
        };
        let at = std::iter::repeat_with(|| dice.place()).find(|&at| is_dry(at) && is_firm(at)).unwrap();
        let more = dice.maybe("doctrine", &["massed"]) + &dice.procedures() + &support::stocks(&mut dice);
        let names = format!("side = '{side}', name = 'U{number}'");
        writeln!(units, "{{ {names}, type = '{kind}', at = {at:.0}, quality = '{quality}'{more} }},")
            .unwrap();
        if dice.0.chance(0.6) {
            let when = dice.pick(&["'at 15m'", "['contact', 'at 25m']", "'losses over 20%'"]);
            if dice.0.chance(0.4) {
                let time = dice.0.index(3000);
                writeln!(orders, "{{ at = '{time}s', {}, task = 'resume' }},", names.replace("name", "unit"))
                    .unwrap();
            }
            let (first, second) = (dice.task(number), dice.task(number));
            writeln!(plans, "{{ side = '{side}', unit = 'U{number}', phases = [{{ {first} }}, {{ when = {when}, {second} }}] }},").unwrap();
        }
        for _ in 0..dice.0.index(3) {
            let part =
                if kind.ends_with("company") || kind == "platoon" { dice.pick(&["", "", "1/"]) } else { "" };
            let precedence = dice.pick(&["replace", "replace", "interrupt", "queue"]);
            let (time, task) = (dice.0.index(2000), dice.task(number));
            writeln!(orders, "{{ at = '{time}s', side = '{side}', unit = '{part}U{number}', precedence = '{precedence}', {task} }},").unwrap();
        }
        if dice.0.chance(0.15) {
            let shape = match dice.pick(&["no-fire", "out-of-bounds", "boundary"]) {
                "boundary" => format!(
                    "kind = 'boundary', points = [[0, {:.0}], [{SIZE_M}, {:.0}]]",
                    dice.place().y,
                    dice.place().y
                ),
                kind => format!(
                    "kind = '{kind}', at = {:.0}, radius_m = 300",
                    dice.place().clamp(Vec2::splat(400.0), Vec2::splat(3600.0))
                ),
            };
            writeln!(measures, "{{ side = '{side}', name = 'M{number}', {shape} }},").unwrap();
        }
    }
    let is_firm = |at: Vec2| is_dry(at) && !matches!(map.surface_at(at), Surface::Marsh | Surface::Forest);
    for kind in ["crowd", "traffic"] {
        let at = std::iter::repeat_with(|| dice.place()).find(|&at| is_firm(at)).unwrap();
        writeln!(units, "{{ side = 'people', type = '{kind}', at = {at:.0} }},").unwrap();
    }
    for side in ["blue", "red"] {
        support::add_units(&mut dice, side, is_firm, &mut units, &mut orders);
        let points = [(); 2].map(|()| dice.position()).join(", ");
        writeln!(measures, "{{ side = '{side}', name = 'Route', kind = 'route', points = [{points}] }},")
            .unwrap();
    }
    let (profile, friction) = (dice.0.chance(0.9), dice.0.chance(0.9));
    let environment = support::environment(&mut dice);
    let blue = ["rush", "full"][seed as usize % 2];
    let text = format!(
        "seed = {seed}\ntime_limit = '1h'\nprofile = {profile}\nfriction = {friction}\n{environment}
sides = [{{ name = 'blue', commander = '{blue}' }}, {{ name = 'red', commander = '{}' }}, {{ name = 'people' }}]
objectives = [{{ kind = 'occupy', at = {} }}]
units = [\n{units}]\nplans = [\n{plans}]\norders = [\n{orders}]\nmeasures = [\n{measures}]\n",
        dice.pick(&["rush", "hold", "full"]),
        dice.position(),
    );
    (map, text)
}
