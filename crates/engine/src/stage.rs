//! What battles on one map with one catalog share.

use std::sync::Arc;

use defilade_model::{Catalog, Setting};
use defilade_route::Router;
use defilade_terrain::Terrain;

/// A map and a catalog, with what is baked from them. It never changes, and many battles can share it.
pub struct Stage {
    pub(crate) setting: Setting,
    pub(crate) router: Router,
}

impl Stage {
    /// Joins a map and a catalog, or says which name the catalog lacks.
    pub fn new(terrain: Arc<Terrain>, catalog: Arc<Catalog>) -> Result<Self, String> {
        let router = Router::new(terrain.clone(), &catalog.mobility);
        Ok(Self { setting: Setting::new(terrain, catalog)?, router })
    }

    /// The map and the catalog.
    pub fn setting(&self) -> &Setting {
        &self.setting
    }
}
