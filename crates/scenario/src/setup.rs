//! A scenario with its map and catalog.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use defilade_base::files::{self, FileError};
use defilade_model::{Catalog, Control, Resolution, Scenario, Temperament};
use defilade_terrain::Terrain;
use schemars::JsonSchema;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::catalog::drill_files::{self, DrillFiles};
use crate::file::{FORMAT, RecipeEntry, ScenarioFile, SideEntry, TerrainEntry, scenario_schema};
use crate::reading::{Document, Key, Mistake, check, without_nulls};
use crate::{Error, Switch, Uuids, bundled, bundled_catalog, catalog, elsewhere, resolve, uuids};

/// All that a battle starts from, resolved and checked.
#[derive(Clone)]
pub struct Setup {
    /// Who fights where, and for what.
    pub scenario: Scenario,
    /// The map.
    pub terrain: Arc<Terrain>,
    /// What the equipment can do.
    pub catalog: Arc<Catalog>,
    pub(crate) file: ScenarioFile,
    /// The terrain's file, if it came from one: packing a large map again takes a while.
    terrain_bytes: Option<Arc<Vec<u8>>>,
    /// What has gone with the sides that are elsewhere.
    left_out: Vec<String>,
}

/// Reads a scenario file, or the bundled scenario of that name.
pub fn load(name: &Path) -> Result<Setup, Error> {
    let document = match bundled::find(Path::new(""), name) {
        Some(bundled) => Document::new(bundled.name, bundled.text),
        None => Document::read(name).map_err(|error| bundled::with_hint(error, "scenario"))?,
    };
    let folder = name.parent().unwrap_or(Path::new(""));
    let mut file = parse(&document)?;
    let title = file.name.filter(|title| !title.trim().is_empty());
    file.name = title.or_else(|| Some(name.file_stem()?.to_string_lossy().into_owned()));
    let catalog = catalog_of(&file, &document, folder)?;
    let (terrain, bytes) = terrain_of(&file, folder).map_err(|mistake| document.trace(mistake))?;
    let setup = Setup::resolve(file, terrain.into(), catalog).map_err(|mistake| document.trace(mistake))?;
    Ok(Setup { terrain_bytes: bytes.map(Arc::new), ..setup })
}

/// Reads a scenario's text and sets it on `terrain`, whatever map the text names.
pub fn from_text(text: &str, terrain: Arc<Terrain>) -> Result<Setup, Error> {
    let document = Document::new("scenario", text);
    let file = parse(&document)?;
    let catalog = catalog_of(&file, &document, Path::new(""))?;
    Setup::resolve(file, terrain, catalog).map_err(|mistake| document.trace(mistake))
}

/// Reads a scenario's text as if it were a file `name` in `folder`, and sets it on `terrain`. With `catalog`, that
/// text stands in place of the catalog file that the scenario names.
pub fn compose(
    name: &str,
    text: &str,
    catalog: Option<&str>,
    folder: &Path,
    terrain: Arc<Terrain>,
) -> Result<Setup, Error> {
    let document = Document::new(name, text);
    let mut file = parse(&document)?;
    file.name = file.name.filter(|title| !title.trim().is_empty()).or_else(|| Some(name.to_owned()));
    let overrides = catalog.map(|text| Document::new("catalog", text));
    let catalog = catalog_with(overrides, &file, &document, folder)?;
    Setup::resolve(file, terrain, catalog).map_err(|mistake| document.trace(mistake))
}

/// Reads any TOML file as a scenario is read: against the schema of `T`, with each mistake traced to its line.
pub fn load_checked<T: DeserializeOwned + JsonSchema>(path: &Path) -> Result<T, Error> {
    checked_document(&Document::read(path)?)
}

/// The same for a text, which messages call `name`.
pub fn read_checked<T: DeserializeOwned + JsonSchema>(name: &str, text: &str) -> Result<T, Error> {
    checked_document(&Document::new(name, text))
}

fn checked_document<T: DeserializeOwned + JsonSchema>(document: &Document) -> Result<T, Error> {
    check(&document.values()?, schemars::schema_for!(T).as_value()).map_err(|mistake| document.trace(mistake))
}

/// The bundled catalog under the one that `text` holds.
pub fn catalog_from_text(text: &str) -> Result<Catalog, Error> {
    catalog::over_bundled(Some(Document::new("catalog", text)), &DrillFiles::new())
}

/// The country that the recipe of a scenario's `terrain` key invents.
pub fn invent_terrain(recipe: &Value) -> Result<Terrain, Error> {
    let schema = schemars::schema_for!(RecipeEntry).to_value();
    Ok(resolve::invent(&check(&without_nulls(recipe), &schema)?)?)
}

fn parse(document: &Document) -> Result<ScenarioFile, Error> {
    check(&document.values()?, scenario_schema()).map_err(|mistake| document.trace(mistake))
}

fn catalog_of(file: &ScenarioFile, document: &Document, folder: &Path) -> Result<Arc<Catalog>, Error> {
    catalog_with(None, file, document, folder)
}

fn catalog_with(
    given: Option<Document>,
    file: &ScenarioFile,
    document: &Document,
    folder: &Path,
) -> Result<Arc<Catalog>, Error> {
    if given.is_none() && file.catalog.is_none() && file.drills.is_none() {
        return Ok(bundled_catalog());
    }
    let help = "name a catalog file, relative to the scenario";
    let named = || file.catalog.as_ref().map(|name| Document::read(&folder.join(portable(name))));
    let overrides = given.map(Ok).or_else(named).transpose();
    let overrides = overrides.map_err(|cause| document.trace(Key::top("catalog").mistake(cause, help)))?;
    let mut drills = DrillFiles::new();
    for (name, key) in file.drills.iter().flat_map(|names| names.keyed(&Key::top("drills"))) {
        drill_files::add(&mut drills, &folder.join(portable(name)), document, &key)?;
    }
    catalog::over_bundled(overrides, &drills).map(Arc::new)
}

fn terrain_of(file: &ScenarioFile, folder: &Path) -> Result<(Terrain, Option<Vec<u8>>), Mistake> {
    let key = Key::top("terrain");
    let name = match &file.terrain {
        Some(TerrainEntry::Named(name)) => portable(name),
        Some(TerrainEntry::Invented(recipe)) => return Ok((resolve::invent(recipe)?, None)),
        None => {
            let help = "at the top, write terrain = \"my.terrain\" or terrain = { size_km = 8, seed = 1 }";
            return Err(key.mistake("`terrain` is missing", help));
        }
    };
    if let Some(bundled) = bundled::find(folder, Path::new(&name)) {
        return Ok((bundled.terrain(), None));
    }
    let path = folder.join(name);
    let bytes = files::read(&path).map_err(|cause| {
        key.mistake(
            cause,
            format_args!("{}. A path starts from the scenario's folder", bundled::hint(&path, "terrain")),
        )
    })?;
    let terrain = Terrain::from_bytes(&bytes).map_err(|cause| {
        let help = "`defilade terrain build` and `defilade terrain generate` make terrain files";
        key.mistake(FileError::new(&path, cause), help)
    })?;
    Ok((terrain, Some(bytes)))
}

/// A path as any system reads it, though it was written on Windows.
fn portable(path: &str) -> String {
    path.replace('\\', "/")
}

impl Setup {
    fn resolve(
        mut file: ScenarioFile,
        terrain: Arc<Terrain>,
        catalog: Arc<Catalog>,
    ) -> Result<Self, Mistake> {
        uuids::check(&file)?;
        let is_shared = file.sides.iter().any(SideEntry::is_elsewhere);
        if file.units.is_empty() && !is_shared {
            return Err(Key::top("units").mistake("`units` is empty", "list at least one"));
        }
        let mut scenario = resolve::scenario(&file, &terrain, &catalog)?;
        let mut left_out = Vec::new();
        if is_shared {
            left_out = elsewhere::take_out_their_forces(&mut file, &scenario);
            scenario = resolve::scenario(&file, &terrain, &catalog)?;
        }
        Ok(Self { scenario, terrain, catalog, file, terrain_bytes: None, left_out })
    }

    /// Leaves the sides of these names to other simulators, just as their key `elsewhere` does. Call it before any other
    /// change, for the scenario is resolved anew.
    pub fn leave_to_others(&mut self, sides: &[String]) -> Result<(), Error> {
        if sides.is_empty() {
            return Ok(());
        }
        let mut file = self.file.clone();
        for name in sides {
            let known = self.scenario.sides.iter().map(|side| &side.name);
            let entry = file.sides.iter_mut().find(|side| side.name == *name);
            entry.ok_or_else(|| Key::top("sides").unknown("side", name, known))?.elsewhere = Some(true);
        }
        let shared = Self::resolve(file, self.terrain.clone(), self.catalog.clone())?;
        (self.scenario, self.file) = (shared.scenario, shared.file);
        self.left_out.extend(shared.left_out);
        Ok(())
    }

    /// The names of the sides that other simulators own.
    pub fn sides_elsewhere(&self) -> impl Iterator<Item = &str> {
        self.file.sides.iter().filter(|side| side.is_elsewhere()).map(|side| side.name.as_str())
    }

    /// Switches a model off, just as its key in the file does.
    pub fn switch_off(&mut self, switch: Switch) {
        switch.turn_off(&mut self.scenario, &self.catalog);
    }

    /// Puts every unit at one resolution, reinforcements too, whatever the file says of each.
    pub fn set_resolution(&mut self, resolution: Resolution) {
        let (file, conduct) = (&mut self.file, &mut self.scenario.conduct);
        file.resolution = Some(resolution);
        file.sides.iter_mut().for_each(|side| side.resolution = None);
        let later = file.injects.iter_mut().flat_map(|inject| &mut inject.units);
        file.units.iter_mut().chain(later).for_each(|unit| unit.resolution = None);
        let for_all =
            |count: usize| vec![resolution; if resolution == Resolution::Entity { 0 } else { count }];
        conduct.resolutions = for_all(self.scenario.units.len());
        for act in conduct.injects.iter_mut().flat_map(|inject| &mut inject.acts) {
            if let Control::Reinforce(arrivals) = act {
                arrivals.resolutions = for_all(arrivals.units.len());
            }
        }
    }

    /// What other systems call its sides, units and measures.
    pub fn uuids(&self) -> Uuids {
        Uuids::of(&self.file)
    }

    /// What it allows but its writer can hardly have meant.
    pub fn warnings(&self) -> Vec<String> {
        [self.left_out.clone(), crate::warnings::of(self, &self.file)].concat()
    }

    /// Writes the scenario, its terrain and its whole catalog as three files of one folder, which
    /// [`load`] reads as the same battle wherever that folder is moved.
    ///
    /// Changes to the catalog and to the scenario's name, seed, time limit, sides' commanders with their
    /// temperaments, realism and models are kept. All else is written as it was read. Civilians, decoys and hazards follow the model `others`
    /// when a file is read, so change that one with [`Setup::switch_off`], which takes them out here too.
    pub fn write_resolved(&self, scenario: &Path, terrain: &Path, catalog: &Path) -> Result<(), FileError> {
        let beside = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match &self.terrain_bytes {
            Some(bytes) => files::write(terrain, bytes)?,
            None => self.terrain.save(terrain)?,
        }
        let texts = self.resolved_texts(&beside(terrain), &beside(catalog));
        let [own, whole_catalog] = texts.map_err(|cause| FileError::new(scenario, cause))?;
        files::write(catalog, whole_catalog.as_bytes())?;
        files::write(scenario, own.as_bytes())
    }

    /// The texts of the scenario and the catalog that [`write_resolved`](Self::write_resolved) writes, with these names for
    /// the files of the terrain and the catalog.
    pub fn resolved_texts(&self, terrain: &str, catalog: &str) -> Result<[String; 2], String> {
        let (realism, models) = (self.scenario.conduct.realism, self.scenario.environment.models);
        let mut file = ScenarioFile {
            format: Some(FORMAT),
            name: Some(self.scenario.name.clone()),
            terrain: Some(TerrainEntry::Named(terrain.to_owned())),
            catalog: Some(catalog.to_owned()),
            drills: None,
            profile: (!realism.profile).then_some(false),
            friction: (!realism.friction).then_some(false),
            communications: (!models.communications).then_some(false),
            sustainment: (!models.sustainment).then_some(false),
            environment: (!models.environment).then_some(false),
            others: (!models.others).then_some(false),
            seed: Some(self.scenario.seed),
            time_limit: Some(self.scenario.time_limit.to_string()),
            ..self.file.clone()
        };
        for (entry, side) in file.sides.iter_mut().zip(&self.scenario.sides) {
            entry.commander = Some(side.commander);
        }
        for (entry, temperament) in file.sides.iter_mut().zip(&self.scenario.conduct.temperaments) {
            entry.staff = Some(temperament.clone()).filter(|one| *one != Temperament::default());
        }
        let texts = toml::to_string(&file).and_then(|own| Ok([own, toml::to_string(&*self.catalog)?]));
        texts.map_err(|cause| cause.to_string())
    }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Setup").field("name", &self.scenario.name).finish_non_exhaustive()
    }
}
