//! A set-up that can be fought with many seeds.

use std::path::Path;
use std::sync::Arc;

use defilade_base::SideId;
use defilade_engine::{Battle, Stage};
use defilade_model::{Damage, Scenario};
use defilade_terrain::sketch::Sketch;
use rayon::prelude::*;

const CATALOG: &str = include_str!("../data/catalog.toml");
/// People who are as good as their equipment, in still air, with nothing to run out of.
const IDEAL: &str =
    "profile = false\nfriction = false\nsustainment = false\nenvironment = false\nothers = false";

pub struct Range {
    stage: Arc<Stage>,
    pub scenario: Scenario,
}

impl Range {
    /// With the catalog of ideal equipment.
    pub fn ideal(map: Sketch, text: &str) -> Result<Self, String> {
        Self::ideal_with(map, text, CATALOG)
    }

    pub fn ideal_with(map: Sketch, text: &str, catalog: &str) -> Result<Self, String> {
        Self::new(map, &format!("{IDEAL}\n{text}"), Some(catalog))
    }

    pub fn new(map: Sketch, text: &str, catalog: Option<&str>) -> Result<Self, String> {
        let setup = defilade_scenario::compose("set-up", text, catalog, Path::new(""), map.build().into());
        let setup = setup.map_err(|error| error.to_string())?;
        let stage = Arc::new(Stage::new(setup.terrain, setup.catalog)?);
        // This bakes the routes, which no battle may wait for while its thread has another battle to fight.
        Battle::new(stage.clone(), &setup.scenario)?;
        Ok(Self { stage, scenario: setup.scenario })
    }

    pub fn battle(&self, seed: u64) -> Result<Battle, String> {
        Battle::new(self.stage.clone(), &Scenario { seed, ..self.scenario.clone() })
    }

    /// What `fight` makes of the battles with the seeds from 1 to `runs`, which is at least 2.
    pub fn each<T: Send>(&self, runs: u32, fight: impl Fn(Battle) -> T + Sync) -> Result<Vec<T>, String> {
        self.each_from(1, runs, fight)
    }

    /// The same from another first seed.
    pub fn each_from<T: Send>(
        &self,
        first: u64,
        runs: u32,
        fight: impl Fn(Battle) -> T + Sync,
    ) -> Result<Vec<T>, String> {
        let seeds = first..first + u64::from(runs.max(2));
        seeds.into_par_iter().map(|seed| self.battle(seed).map(&fight)).collect()
    }

    /// Fights until `is_over` says so of the vehicles that the two sides have left, or to the time limit.
    pub fn survivors(&self, mut battle: Battle, is_over: impl Fn([u32; 2]) -> bool) -> [u32; 2] {
        loop {
            battle.tick(&[]);
            let world = battle.world();
            let left = [SideId(0), SideId(1)].map(|side| {
                let afield =
                    world.entities().filter(|one| one.damage != Damage::Destroyed && one.carrier.is_none());
                afield.filter(|one| self.scenario.units[one.unit.index()].side == side).count() as u32
            });
            if is_over(left) || world.ending().is_some() {
                return left;
            }
        }
    }
}

/// Level, bare ground.
pub fn plain() -> Sketch {
    Sketch::new(3000.0, 2000.0).cell(50.0)
}
