//! What stays the same through a battle.

use std::sync::Arc;

use defilade_terrain::{Mobility, Terrain};

use crate::{Catalog, KindId, Kinds};

/// The map and the catalog: fixed, known to all, and shared between battles.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// The map.
    pub terrain: Arc<Terrain>,
    /// The catalog.
    pub catalog: Arc<Catalog>,
    /// The catalog's equipment by id.
    pub kinds: Kinds,
}

impl Setting {
    /// Joins a map and a catalog, or says which name the catalog lacks.
    pub fn new(terrain: Arc<Terrain>, catalog: Arc<Catalog>) -> Result<Self, String> {
        Ok(Self { kinds: Kinds::new(&catalog)?, terrain, catalog })
    }

    /// How one type of equipment goes.
    #[inline]
    pub fn mobility(&self, kind: KindId) -> &Mobility {
        self.catalog.mobility.of(self.kinds[kind].equipment.mobility)
    }
}
