//! From a scenario as it is written to one that can be fought.

mod bridges;
mod conduct;
mod forces;
mod hierarchy;
mod naming;
mod objectives;
mod positions;
mod recipe;
mod sides;

use defilade_base::Tick;
use defilade_model::{Catalog, Conduct, Scenario};
use defilade_terrain::Terrain;

pub use bridges::find_bridge;
pub use forces::{Forces, Node};
pub use naming::letter;
pub use positions::{Look, find_place, locate, written};
pub use recipe::invent;

use crate::deploy;
use crate::file::ScenarioFile;
use crate::reading::{Key, Mistake};

const USUAL_TIME_LIMIT: Tick = Tick(3600);
/// Thirty days.
pub const LONGEST_TIME_LIMIT: Tick = Tick(30 * 24 * 3600);
const LONGEST_NAME: usize = 80;

/// Looks up every name, expands every template and places every entity.
pub fn scenario(file: &ScenarioFile, terrain: &Terrain, catalog: &Catalog) -> Result<Scenario, Mistake> {
    let time_limit = file.time_limit.as_deref().map_or(Ok(USUAL_TIME_LIMIT), time_limit)?;
    let names = sides::SideNames::new(&file.sides)?;
    let relations = sides::relations(&file.sides, &names)?;
    let forces = forces::muster(&file.units, &names, terrain, catalog)?;
    let objectives = objectives::resolve(&file.objectives, &names, &relations, &forces, terrain)?;
    let dropped_bridges = bridges::resolve(&file.dropped_bridges, &names, terrain)?;
    let (units, entities) = deploy::deploy(&forces, &objectives, terrain, catalog)?;
    let mut scenario = Scenario {
        name: file.name.clone().unwrap_or_else(|| "Battle".to_owned()),
        description: file.description.as_deref().unwrap_or_default().trim().to_owned(),
        seed: file.seed.unwrap_or(1),
        time_limit,
        sides: sides::resolve(&file.sides, &objectives),
        relations,
        units,
        entities,
        objectives,
        dropped_bridges,
        conduct: Conduct::default(),
        environment: Default::default(),
    };
    scenario.conduct = conduct::resolve(file, &scenario, &names, &forces, terrain, catalog)?;
    Ok(scenario)
}

fn time_limit(text: &str) -> Result<Tick, Mistake> {
    let key = Key::top("time_limit");
    match text.parse() {
        Ok(_) if text.trim().parse::<f64>().is_ok() => {
            Err(key
                .mistake(format_args!("`{text}` has no unit"), format_args!("write \"{text}m\" for minutes")))
        }
        Ok(limit) if (Tick(1)..=LONGEST_TIME_LIMIT).contains(&limit) => Ok(limit),
        Ok(_) => {
            Err(key.mistake(format_args!("a battle cannot last {text}"), "choose from \"1s\" to \"720h\""))
        }
        Err(_) => {
            Err(key
                .mistake(format_args!("`{text}` is not a time"), "write \"90m\", \"1h30m\" or \"1:30:00\""))
        }
    }
}

/// Refuses a name that could not be shown on a map or typed again.
pub fn check_name(name: &str, key: &Key) -> Result<(), Mistake> {
    let fault = if name.trim().is_empty() {
        "is empty"
    } else if name.trim() != name {
        "starts or ends with a space"
    } else if name.chars().count() > LONGEST_NAME {
        "is too long"
    } else if name.contains(char::is_control) {
        "holds a line break or another control character"
    } else {
        return Ok(());
    };
    Err(key.mistake(format_args!("this name {fault}"), format_args!("write 1 to {LONGEST_NAME} characters")))
}
