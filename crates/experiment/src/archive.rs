//! An experiment's folder, and the inputs that are kept in it.

use std::path::{Path, PathBuf};

use defilade_base::files::{self, FileError};
use defilade_base::{hash_text, mix};
use serde::{Deserialize, Serialize};

use crate::plan::{CATALOG, TERRAIN};
use crate::{Error, Plan, Run, ledger};

const FORMAT: u32 = 1;
const INPUTS: &str = "inputs";
const BASE: &str = "scenario.toml";

/// What decides whether runs belong together.
#[derive(PartialEq, Serialize, Deserialize)]
struct Manifest {
    format: u32,
    version: String,
    first_seed: u64,
    /// A hash of every case's scenario, catalog and map.
    inputs: String,
}

/// Where an experiment's files are.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The folder at `path`, which need not exist.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Itself.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Whether an experiment has been begun in it.
    pub fn is_in_use(&self) -> bool {
        self.ledger().exists()
    }

    /// A row for each run.
    pub fn csv(&self) -> PathBuf {
        self.0.join("runs.csv")
    }

    /// The same as Parquet.
    pub(crate) fn parquet(&self) -> PathBuf {
        self.0.join("runs.parquet")
    }

    /// The statistics.
    pub(crate) fn findings(&self) -> PathBuf {
        self.0.join("findings.json")
    }

    /// The report.
    pub fn report(&self) -> PathBuf {
        self.0.join("report.html")
    }

    /// Where a run goes that is fought again to be reviewed.
    pub fn replay(&self, number: usize) -> PathBuf {
        self.0.join("replays").join(number.to_string())
    }

    /// The run of this number, as it was last fought.
    pub fn run(&self, number: usize) -> Result<Run, FileError> {
        if !self.is_in_use() {
            return Err(FileError::new(&self.0, "this is no folder that `defilade experiment` wrote"));
        }
        let found = ledger::read(&self.ledger())?.0.remove(&number);
        found.ok_or_else(|| FileError::new(&self.0, format!("it has no run {number}; runs.csv lists them")))
    }

    pub(crate) fn ledger(&self) -> PathBuf {
        self.0.join("runs.jsonl")
    }

    fn manifest(&self) -> PathBuf {
        self.0.join("experiment.json")
    }

    /// The file of a case, as it is named within the folder.
    pub(crate) fn case_file(plan: &Plan, case: usize) -> String {
        format!("{INPUTS}/{}/{}", plan.settings[plan.cases[case].setting].scenario + 1, plan.files(case).0)
    }

    /// Refuses a plan whose runs would not belong with those that the folder has.
    pub(crate) fn check(&self, plan: &Plan) -> Result<(), Error> {
        let (path, new) = (self.manifest(), manifest(plan));
        let damaged = |cause| {
            FileError::new(
                &path,
                format!("it is damaged ({cause}); copy it again, or add --force to begin anew"),
            )
        };
        let old: Manifest = serde_json::from_str(&files::read_text(&path)?).map_err(damaged)?;
        let change = if (old.format, &old.version) != (new.format, &new.version) {
            format!("were fought by Defilade {}", old.version)
        } else if old.first_seed != new.first_seed {
            format!("begin with the seed {}", old.first_seed)
        } else if old.inputs != new.inputs {
            "are of other scenarios, variants, factors or commanders".to_owned()
        } else {
            return Ok(());
        };
        let cause = format!("the runs in this folder {change}; name another, or add --force to replace them");
        Err(FileError::new(&self.0, cause).into())
    }

    /// Removes the results and the replays of an earlier experiment. Files that are not its own stay.
    pub(crate) fn clear(&self) -> Result<(), FileError> {
        for path in [self.csv(), self.parquet(), self.findings(), self.report()]
            .into_iter()
            .filter(|path| path.exists())
        {
            std::fs::remove_file(&path)
                .map_err(|cause| FileError::new(&path, format!("cannot replace it: {cause}")))?;
        }
        for path in [INPUTS, "replays"].map(|name| self.0.join(name)).into_iter().filter(|path| path.exists())
        {
            std::fs::remove_dir_all(&path)
                .map_err(|cause| FileError::new(&path, format!("cannot replace it: {cause}")))?;
        }
        Ok(())
    }

    /// Writes every case as a scenario that `run` takes.
    pub(crate) fn write_inputs(&self, plan: &Plan) -> Result<(), FileError> {
        let folder = |scenario: usize| self.0.join(INPUTS).join((scenario + 1).to_string());
        for (index, base) in plan.bases.iter().enumerate() {
            let [scenario, terrain, catalog] = [BASE, TERRAIN, CATALOG].map(|name| folder(index).join(name));
            base.setup.write_resolved(&scenario, &terrain, &catalog)?;
        }
        for (index, case) in plan.cases.iter().enumerate() {
            let (folder, (own, catalog)) = (folder(plan.settings[case.setting].scenario), plan.files(index));
            files::write(&folder.join(own), case.text.as_bytes())?;
            case.catalog_text
                .iter()
                .try_for_each(|text| files::write(&folder.join(&catalog), text.as_bytes()))?;
        }
        let text = serde_json::to_string_pretty(&manifest(plan))
            .map_err(|cause| FileError::new(self.manifest(), cause))?;
        files::write(&self.manifest(), (text + "\n").as_bytes())
    }

    /// Writes the study so that it needs nothing outside the folder.
    pub(crate) fn write_study(&self, plan: &Plan) -> Result<(), FileError> {
        let (mut study, path) = (plan.study.clone(), self.0.join(INPUTS).join("study.toml"));
        (study.format, study.runs, study.seed) = (Some(1), Some(plan.runs()), Some(plan.first_seed()));
        for (index, (entry, base)) in study.scenarios.iter_mut().zip(&plan.bases).enumerate() {
            (entry.file, entry.name) = (format!("{}/{BASE}", index + 1), Some(base.name.clone()));
        }
        let mut values = serde_json::to_value(&study).map_err(|cause| FileError::new(&path, cause))?;
        let is_empty =
            |value: &serde_json::Value| *value == serde_json::json!([]) || *value == serde_json::json!({});
        values.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, value| !is_empty(value)));
        files::write(&path, defilade_scenario::values_to_toml(&values, "").as_bytes())
    }
}

fn manifest(plan: &Plan) -> Manifest {
    let maps = plan.bases.iter().map(|base| {
        mix(crc32fast::hash(&base.setup.terrain.to_bytes()).into(), hash_text(&base.catalog_text))
    });
    let cases = plan.cases.iter().map(|case| {
        let own = mix(hash_text(&case.text), hash_text(case.catalog_text.as_deref().unwrap_or_default()));
        mix(own, plan.settings[case.setting].scenario as u64)
    });
    Manifest {
        format: FORMAT,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        first_seed: plan.first_seed(),
        inputs: format!("{:016x}", maps.chain(cases).fold(0, mix)),
    }
}
