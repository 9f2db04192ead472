//! From a scenario as it is written to one that can be fought.

mod branches;
mod bridges;
mod conduct;
mod environment;
mod forces;
mod hierarchy;
mod naming;
mod objectives;
mod positions;
mod recipe;
mod resolutions;
mod sides;
mod times;

use defilade_base::Tick;
use defilade_model::{Catalog, Conduct, Scenario};
use defilade_terrain::Terrain;

pub use bridges::find_bridge;
pub use conduct::{Clerk, WrittenMeasure, WrittenObjective, WrittenPhase, WrittenTask, WrittenUnit};
pub use environment::Start;
pub use forces::{Forces, Node};
pub use naming::letter;
pub use positions::{Look, find_place, locate, written};
pub use recipe::invent;
pub use times::LONGEST_TIME_LIMIT;

use crate::file::ScenarioFile;
use crate::reading::{Key, Mistake};
use crate::{Switch, deploy};

const USUAL_TIME_LIMIT: Tick = Tick(3600);
const LONGEST_NAME: usize = 80;

/// Looks up every name, expands every template and places every entity.
pub fn scenario(file: &ScenarioFile, terrain: &Terrain, catalog: &Catalog) -> Result<Scenario, Mistake> {
    let time_limit = file.time_limit.as_deref().map_or(Ok(USUAL_TIME_LIMIT), times::limit)?;
    let names = sides::SideNames::new(&file.sides)?;
    let forces = forces::muster(&file.units, &names, terrain, catalog)?;
    let civilians = sides::civilians(&file.sides, &forces, catalog);
    let relations = sides::relations(&file.sides, &names, &civilians)?;
    let objectives = objectives::resolve(&file.objectives, &names, &relations, &civilians, &forces, terrain)?;
    let dropped_bridges = bridges::resolve(&file.dropped_bridges, &names, terrain)?;
    let environment = environment::resolve(file, &names, &relations, &forces, terrain, catalog)?;
    let (units, entities) = deploy::deploy(&forces, &objectives, terrain, catalog)?;
    let mut scenario = Scenario {
        name: file.name.clone().unwrap_or_else(|| "Battle".to_owned()),
        description: file.description.as_deref().unwrap_or_default().trim().to_owned(),
        seed: file.seed.unwrap_or(1),
        time_limit,
        sides: sides::resolve(&file.sides, &civilians, &objectives),
        relations,
        units,
        entities,
        objectives,
        dropped_bridges,
        conduct: Conduct::default(),
        environment,
    };
    scenario.conduct = conduct::resolve(file, &scenario, &names, &forces, terrain, catalog)?;
    scenario.conduct.resolutions = resolutions::by_unit(file, &forces);
    scenario.conduct.detail = resolutions::detail(&file.detail, terrain)?;
    if !scenario.environment.models.others {
        Switch::Others.turn_off(&mut scenario, catalog);
    }
    Ok(scenario)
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
