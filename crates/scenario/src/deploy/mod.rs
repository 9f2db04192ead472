//! From where a file puts units to where each vehicle and soldier stands.
//!
//! Nothing here depends on the seed, the commanders or where other sides' units are, save that two
//! entities never share a spot.

mod crowd;
mod footing;
mod formation;
mod layout;
mod party;
mod seats;

use std::collections::HashSet;

use defilade_base::UnitId;
use defilade_model::{Catalog, EntitySpec, Objective, Unit};
use defilade_terrain::Terrain;

pub use footing::{Footing, class_on_ground};
pub use formation::Stance;

use crate::reading::{Key, Mistake};
use crate::resolve::Forces;

/// A map with less ground than this for each vehicle is refused without a search for room.
const LEAST_GROUND_M2: f32 = 900.0;

/// The units and entities of a battle, by id.
pub fn deploy(
    forces: &Forces,
    objectives: &[Objective],
    terrain: &Terrain,
    catalog: &Catalog,
) -> Result<(Vec<Unit>, Vec<EntitySpec>), Mistake> {
    check_room(forces, terrain, catalog)?;
    let posts = layout::lay_out(forces, objectives, terrain, catalog)?;
    let entities = party::place(forces, &posts, terrain, catalog)?;
    let mut names = HashSet::new();
    if let Some(twin) = entities.iter().find(|entity| !names.insert(&entity.name)) {
        let key = forces.nodes[twin.unit.index()].key().then("name");
        return Err(
            key.mistake(format_args!("two entities would be called `{}`", twin.name), "rename this unit")
        );
    }
    let units = forces.nodes.iter().zip(&posts).map(|(node, post)| Unit {
        name: node.name.clone(),
        side: node.side,
        parent: node.parent.map(UnitId::at),
        echelon: node.echelon,
        branch: node.branch,
        at: post.at,
    });
    Ok((units.collect(), entities))
}

fn check_room(forces: &Forces, terrain: &Terrain, catalog: &Catalog) -> Result<(), Mistake> {
    let holdings = forces.nodes.iter().flat_map(|node| &node.holdings);
    let vehicles: u32 =
        holdings.filter(|one| !catalog.equipment[&one.equipment].is_soldier()).map(|one| one.count).sum();
    let size_m = terrain.grid().size_m();
    if vehicles as f32 * LEAST_GROUND_M2 > size_m.element_product() {
        let message = format!("a map of {} by {} m has no room for {vehicles} vehicles", size_m.x, size_m.y);
        return Err(Key::top("units").mistake(message, "use a larger map or smaller forces"));
    }
    Ok(())
}
