//! The study file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use defilade_base::files;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::Error;

const BUNDLED: [(&str, &str); 1] = [("force-structures", include_str!("../data/force-structures.toml"))];

/// Values of a scenario, or after `catalog.` of its catalog, each by its path.
pub(crate) type Changes = Map<String, Value>;

/// A question, and the battles that are to answer it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Study {
    /// The version of this file format.
    #[schemars(range(min = 1, max = 1))]
    pub format: Option<u32>,
    /// The report's title.
    pub question: Option<String>,
    /// The side whose results are meant; "blue", or else the first, if left out.
    pub side: Option<String>,
    /// The measure that variants are ranked by; "margin" if left out.
    pub measure: Option<String>,
    /// How often each case is fought; with `precision`, at most.
    #[schemars(range(min = 1, max = 200_000))]
    pub runs: Option<u32>,
    /// The first seed; 1 if left out.
    #[schemars(range(max = 1_000_000_000_000_u64))]
    pub seed: Option<u64>,
    /// It stops once every 95% interval of the measure is within this much of its mean.
    #[schemars(range(min = 0))]
    pub precision: Option<f64>,
    /// Commanders of the side, each of which gets every variant.
    #[schemars(length(max = 20))]
    pub commanders: Vec<String>,
    /// The same of its enemies.
    #[schemars(length(max = 20))]
    pub opponents: Vec<String>,
    /// "factorial" or "latin-hypercube".
    pub(crate) design: Design,
    /// How many points a Latin hypercube has; ten for each factor if left out.
    #[schemars(range(min = 2, max = 1000))]
    pub points: Option<usize>,
    /// Where the variants are tried.
    #[schemars(length(max = 20))]
    pub(crate) scenarios: Vec<Vignette>,
    /// What is compared.
    #[schemars(length(max = 20))]
    pub(crate) variants: Vec<Variant>,
    /// What is varied to see how much it matters.
    #[schemars(length(max = 30))]
    pub(crate) factors: Vec<Factor>,
    /// What one of each type of equipment costs.
    pub costs: BTreeMap<String, f64>,
    /// Measures of the study's own, each a formula over the others.
    pub measures: BTreeMap<String, String>,
    /// Those of its own measures of which less is better.
    pub lower_is_better: Vec<String>,
    /// The folder that its files' names start from.
    #[serde(skip)]
    pub(crate) folder: PathBuf,
}

/// How the factors' values are combined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Design {
    /// Every combination.
    #[default]
    Factorial,
    /// Some points, among which each factor has each part of its range once.
    LatinHypercube,
}

/// One scenario of a study.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Vignette {
    /// Its file, or the name of a bundled one.
    pub file: String,
    /// What the report calls it; its title if left out.
    pub name: Option<String>,
    /// What is changed in it for every variant.
    #[serde(default)]
    pub set: Changes,
}

/// One of the things that are compared.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Variant {
    /// What the report calls it.
    pub name: String,
    /// What it changes.
    #[serde(default)]
    pub set: Changes,
}

/// One value that is varied.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Factor {
    /// Its path.
    pub path: String,
    /// What the report calls it; its path if left out.
    pub name: Option<String>,
    /// The values that it takes. The others are compared with the first.
    #[serde(default)]
    pub values: Vec<Value>,
    /// Or its lowest and its highest value.
    pub range: Option<[f64; 2]>,
    /// Whether the values in that range must be whole numbers.
    #[serde(default)]
    pub whole: bool,
}

impl Factor {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.path)
    }
}

impl Study {
    /// Reads a study's file, or the bundled study of that name. A scenario becomes the study that only repeats it.
    pub fn load(path: &Path) -> Result<Self, Error> {
        if let Some((name, text)) =
            BUNDLED.iter().find(|(name, _)| path == Path::new(name) && !path.is_file())
        {
            return Ok(defilade_scenario::read_checked(name, text)?);
        }
        // What is too large is left for the reader of scenarios to refuse.
        let is_small = path
            .metadata()
            .is_ok_and(|file| file.is_file() && file.len() <= defilade_scenario::LARGEST_FILE_BYTES);
        let text = is_small.then(|| files::read_text(path)).transpose()?.unwrap_or_default();
        let values = defilade_scenario::toml_to_values(&path.display().to_string(), &text)?;
        if ["question", "scenarios", "variants", "factors"].iter().all(|key| values.get(key).is_none()) {
            let file = path.to_string_lossy().into_owned();
            return Ok(Self {
                scenarios: vec![Vignette { file, name: None, set: Changes::new() }],
                ..Self::default()
            });
        }
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        Ok(Self { folder, ..defilade_scenario::load_checked(path)? })
    }
}
