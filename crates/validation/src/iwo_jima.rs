//! Engel's fit of the square law to Iwo Jima (1954), fought by aggregates with every man on their rolls.

use defilade_base::SideId;
use defilade_model::{Control, EntitySpec, Scenario};

use crate::range::{Range, plain};
use crate::{Case, theory};

const CATALOG: &str = include_str!("../data/iwo-jima.toml");
const DAY_S: u32 = 120;
const DAYS: u32 = 36;
const DEFENDERS: u32 = 21_500;
/// The day of each landing, and its men.
const LANDINGS: [(u32, u32); 3] = [(0, 54_000), (2, 6000), (5, 13_000)];
/// The attackers that a defender puts out of action in a day, and the other way around.
const RATES: [f64; 2] = [0.0544, 0.0106];
/// The luck of one battle moves its end by about 0.6%.
const TOLERANCE: f64 = 0.02;

fn text() -> String {
    let unit = |side: &str, kind: &str, name: u32, east_m: u32| {
        format!(
            "{{ side = '{side}', name = '{name}', type = '{kind}', echelon = 'battalion', at = [{east_m}, 1000] }}"
        )
    };
    let mut text = format!("resolution = 'battalion'\ntime_limit = '{}s'\n", DAYS * DAY_S);
    text += "sides = [{ name = 'blue' }, { name = 'red' }]\n";
    text +=
        &format!("units = [{}, {}]\n", unit("blue", "attacker", 0, 1000), unit("red", "defender", 0, 1400));
    for (day, _) in &LANDINGS[1..] {
        let landing = unit("blue", "attacker", *day, 1000 + day);
        text +=
            &format!("[[injects]]\nname = 'Day {day}'\nwhen = 'at {}s'\nunits = [{landing}]\n", day * DAY_S);
    }
    text
}

/// Makes a whole force of each unit's one man. They need no places, since their units never open.
fn fill_ranks(scenario: &mut Scenario) {
    let ranks = |man: &EntitySpec, count: u32| -> Vec<EntitySpec> {
        (0..count)
            .map(|number| EntitySpec { name: format!("{} {number}", man.name), ..man.clone() })
            .collect()
    };
    scenario.entities =
        [ranks(&scenario.entities[0], LANDINGS[0].1), ranks(&scenario.entities[1], DEFENDERS)].concat();
    for (act, (_, count)) in
        scenario.conduct.injects.iter_mut().flat_map(|one| &mut one.acts).zip(&LANDINGS[1..])
    {
        if let Control::Reinforce(arrivals) = act {
            arrivals.entities = ranks(&arrivals.entities[0], *count);
        }
    }
}

pub fn engel() -> Result<Vec<Case>, String> {
    let mut range = Range::ideal_with(plain(), &text(), CATALOG)?;
    fill_ranks(&mut range.scenario);
    let (mut battle, mut cases) = (range.battle(1)?, Vec::new());
    for (day, side, name) in [(12, 1, "defenders"), (18, 0, "attackers"), (DAYS, 0, "attackers")] {
        while battle.now().0 < day * DAY_S {
            battle.tick(&[]);
        }
        let world = battle.world();
        let own = world.aggregates().filter(|one| one.side == SideId::at(side));
        let left: f64 = own.map(|one| f64::from(world.value_of(one.leader))).sum();
        let expected = theory::engel(DEFENDERS, &LANDINGS, RATES, day)[side];
        cases.push(Case::new(
            format!("Iwo Jima: thousands of {name} on day {day}"),
            expected / 1000.0,
            left / 1000.0,
            TOLERANCE * expected / 1000.0,
            1,
        ));
    }
    Ok(cases)
}
