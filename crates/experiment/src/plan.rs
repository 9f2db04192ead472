//! A study as the list of its cases, each resolved and checked.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use defilade_base::SideId;
use defilade_model::{Catalog, CommanderKind, Scenario};
use defilade_scenario::{Contestant, Setup, suggest, toml_to_values, values_to_toml};
use rayon::prelude::*;
use serde_json::Value;

use crate::design::{self, Point};
use crate::measures::Measures;
use crate::study::{Changes, Study, Variant};
use crate::{Error, paths};

const MOST_CASES: usize = 1000;
const MOST_RUNS: usize = 200_000;
const USUAL_RUNS: u32 = 30;
const USUAL_RUNS_TO_PRECISION: u32 = 1000;
pub(crate) const TERRAIN: &str = "map.terrain";
pub(crate) const CATALOG: &str = "catalog.toml";

/// A scenario with who commands in it. Variants are compared within one.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    /// Its place in the study's list.
    pub scenario: usize,
    pub commander: Option<Contestant>,
    pub opponent: Option<Contestant>,
}

/// One variant in one setting, at one point of the design.
#[derive(Clone, Debug)]
pub struct Case {
    /// Its places in the plan's lists.
    pub(crate) setting: usize,
    pub(crate) variant: usize,
    pub(crate) point: usize,
    pub(crate) scenario: Scenario,
    pub(crate) catalog: Arc<Catalog>,
    /// Its scenario's file, and its catalog's unless that is its study scenario's own.
    pub(crate) text: String,
    pub(crate) catalog_text: Option<String>,
}

/// One of the study's scenarios, before any change.
pub(crate) struct Base {
    pub name: String,
    pub setup: Setup,
    pub catalog_text: String,
    values: Value,
}

/// All that a study is to fight.
pub struct Plan {
    pub(crate) study: Study,
    pub(crate) side: String,
    pub(crate) bases: Vec<Base>,
    pub(crate) settings: Vec<Setting>,
    pub(crate) variants: Vec<Variant>,
    pub(crate) points: Vec<Point>,
    /// By setting, then variant, then point.
    pub(crate) cases: Vec<Case>,
    pub(crate) measures: Measures,
    /// What its cases allow, but their writer can hardly have meant.
    pub warnings: Vec<String>,
}

fn check_unique<'a>(noun: &str, names: impl Iterator<Item = &'a str>) -> Result<(), String> {
    let names: Vec<&str> = names.collect();
    match (0..names.len()).find(|&at| names[at].trim().is_empty() || names[..at].contains(&names[at])) {
        Some(at) => Err(format!("the {noun} `{}` needs a name of its own", names[at])),
        None => Ok(()),
    }
}

fn contestants(texts: &[String]) -> Result<Vec<Option<Contestant>>, String> {
    check_unique("commander", texts.iter().map(String::as_str))?;
    if texts.is_empty() { Ok(vec![None]) } else { texts.iter().map(|text| text.parse().map(Some)).collect() }
}

impl Plan {
    /// Resolves every case, or says which cannot be and why. Nothing is fought or written.
    pub fn new(study: Study) -> Result<Self, Error> {
        let (commanders, opponents) = (contestants(&study.commanders)?, contestants(&study.opponents)?);
        let plain = || vec![Variant { name: "As written".to_owned(), ..Variant::default() }];
        let variants = if study.variants.is_empty() { plain() } else { study.variants.clone() };
        check_unique("variant", variants.iter().map(|variant| variant.name.as_str()))?;
        check_unique("factor", study.factors.iter().map(|factor| factor.name()))?;
        check_unique("factor", study.factors.iter().map(|factor| factor.path.as_str()))?;
        if let Some(factor) =
            study.factors.iter().find(|one| variants.iter().any(|its| its.set.contains_key(&one.path)))
        {
            return Err(format!("a variant sets `{}`, and a factor would undo that", factor.path).into());
        }
        let mut settings = Vec::new();
        for (scenario, commander) in
            (0..study.scenarios.len()).flat_map(|one| commanders.iter().map(move |c| (one, c)))
        {
            let setting = |opponent| Setting { scenario, commander: commander.clone(), opponent };
            settings.extend(opponents.iter().cloned().map(setting));
        }
        let points = design::count(&study)?;
        let (cases, runs) = (points.saturating_mul(settings.len() * variants.len()), runs_of(&study));
        if cases == 0 {
            return Err("the study needs a scenario, as [[scenarios]] with its `file`".to_owned().into());
        } else if cases > MOST_CASES || cases * runs as usize > MOST_RUNS {
            let limits = format!("{MOST_CASES} cases and {MOST_RUNS} battles are the limits");
            return Err(format!("the study has {cases} cases, each fought {runs} times; {limits}").into());
        }

        let bases: Vec<Base> =
            (0..study.scenarios.len()).map(|index| base(&study, index)).collect::<Result<_, _>>()?;
        check_unique("scenario", bases.iter().map(|base| base.name.as_str()))?;
        let side = study.side.clone().unwrap_or_else(|| usual_side(&bases[0].setup.scenario));
        let (points, measures) = (design::points(&study, points), Measures::default());
        let mut plan = Self {
            study,
            side,
            bases,
            settings,
            variants,
            points,
            cases: Vec::new(),
            measures,
            warnings: Vec::new(),
        };
        let resolved: Vec<_> = (0..cases).into_par_iter().map(|index| plan.resolve(index)).collect();
        let mut catalogs = BTreeMap::new();
        for (index, one) in resolved.into_iter().enumerate() {
            let (mut case, warnings) = one.map_err(|cause| format!("{}: {cause}", plan.describe(index)))?;
            if case.catalog_text.is_none() {
                let shared = catalogs.entry(plan.settings[case.setting].scenario).or_insert(case.catalog);
                case.catalog = shared.clone();
            }
            let name = &plan.bases[plan.settings[case.setting].scenario].name;
            let warnings = warnings.iter().map(|warning| format!("{name}: {warning}"));
            let fresh: Vec<String> = warnings.filter(|warning| !plan.warnings.contains(warning)).collect();
            plan.warnings.extend(fresh);
            plan.cases.push(case);
        }
        plan.measures = Measures::new(&plan.study, &plan.cases)?;
        Ok(plan)
    }

    /// Its cases.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// How often each is fought, at most.
    pub(crate) fn runs(&self) -> u32 {
        runs_of(&self.study)
    }

    /// The seed of each case's first run. The others follow it.
    pub(crate) fn first_seed(&self) -> u64 {
        self.study.seed.unwrap_or(1)
    }

    /// The setting, the variant and the point of a case.
    fn places(&self, case: usize) -> [usize; 3] {
        let (points, variants) = (self.points.len(), self.variants.len());
        [case / points / variants, case / points % variants, case % points]
    }

    pub(crate) fn setting_name(&self, setting: usize) -> String {
        let Setting { scenario, commander, opponent } = &self.settings[setting];
        let led = commander.iter().map(|commander| format!(", led by {commander}"));
        let faced = opponent.iter().map(|opponent| format!(", against {opponent}"));
        [self.bases[*scenario].name.clone()].into_iter().chain(led).chain(faced).collect()
    }

    /// A case in words.
    pub fn describe(&self, case: usize) -> String {
        let [setting, variant, point] = self.places(case);
        let variant = self.study.variants.get(variant).map(|variant| format!(", variant `{}`", variant.name));
        let values = self.study.factors.iter().zip(&self.points[point]);
        let values =
            values.map(|(factor, value)| format!(", {} = {}", factor.name(), design::in_words(value)));
        [self.setting_name(setting)].into_iter().chain(variant).chain(values).collect()
    }

    /// The file of a case within the archive, and that of its own catalog.
    pub(crate) fn files(&self, case: usize) -> (String, String) {
        (format!("case-{}.toml", case + 1), format!("catalog-{}.toml", case + 1))
    }

    fn resolve(&self, index: usize) -> Result<(Case, Vec<String>), String> {
        let [setting, variant, point] = self.places(index);
        let (who, factors) = (&self.settings[setting], &self.study.factors);
        let base = &self.bases[who.scenario];
        let varied: Changes =
            factors.iter().map(|factor| factor.path.clone()).zip(self.points[point].clone()).collect();
        let (mut values, mut catalog) = (base.values.clone(), None);
        for (path, value) in [&self.study.scenarios[who.scenario].set, &self.variants[variant].set, &varied]
            .into_iter()
            .flatten()
        {
            change(base, (&mut values, &mut catalog), path, value)
                .map_err(|cause| format!("`{path}`: {cause}"))?;
        }
        let catalog_text = catalog.as_ref().map(|catalog| values_to_toml(catalog, ""));
        let whole_catalog = catalog_text.as_ref().unwrap_or(&base.catalog_text);
        let (text, terrain) = (values_to_toml(&values, ""), base.setup.terrain.clone());
        let setup = defilade_scenario::compose("case", &text, Some(whole_catalog), Path::new(""), terrain);
        let mut setup = setup.map_err(|error| {
            [error.cause()].into_iter().chain(error.advice()).collect::<Vec<_>>().join("; ")
        })?;
        if let Some(side) = setup.sides_elsewhere().next() {
            return Err(format!("`{side}` is left to another simulator, and an experiment joins none"));
        }
        self.appoint(&mut setup, who)?;
        let own_catalog = self.files(index).1;
        let [text, _] =
            setup.resolved_texts(TERRAIN, if catalog.is_some() { &own_catalog } else { CATALOG })?;
        let warnings = setup.warnings();
        Ok((
            Case {
                setting,
                variant,
                point,
                scenario: setup.scenario,
                catalog: setup.catalog,
                text,
                catalog_text,
            },
            warnings,
        ))
    }

    fn appoint(&self, setup: &mut Setup, who: &Setting) -> Result<(), String> {
        let (scenario, catalog) = (&mut setup.scenario, &setup.catalog);
        let names = || scenario.sides.iter().map(|side| &side.name);
        let own = names().position(|name| *name == self.side).map(SideId::at);
        let own =
            own.ok_or_else(|| format!("there is no side `{}`; {}", self.side, suggest(&self.side, names())))?;
        for side in (0..scenario.sides.len()).map(SideId::at) {
            let opponent = who.opponent.as_ref().filter(|_| scenario.relations.hostile(own, side));
            if let Some(contestant) = if side == own { who.commander.as_ref() } else { opponent } {
                contestant.appoint(scenario, catalog, side)?;
            }
        }
        Ok(())
    }
}

fn runs_of(study: &Study) -> u32 {
    study.runs.unwrap_or(if study.precision.is_some() { USUAL_RUNS_TO_PRECISION } else { USUAL_RUNS })
}

fn usual_side(scenario: &Scenario) -> String {
    let forces = || scenario.sides.iter().filter(|side| side.commander != CommanderKind::Civilian);
    let side = forces().find(|side| side.name.eq_ignore_ascii_case("blue")).or_else(|| forces().next());
    side.unwrap_or(&scenario.sides[0]).name.clone()
}

fn base(study: &Study, index: usize) -> Result<Base, Error> {
    let entry = &study.scenarios[index];
    let (name, is_bundled) =
        (entry.file.replace('\\', "/"), defilade_scenario::bundled_scenario(&entry.file).is_ok());
    let beside = study.folder.join(&name);
    let setup =
        defilade_scenario::load(if is_bundled && !beside.is_file() { Path::new(&name) } else { &beside })?;
    let [text, catalog_text] = setup.resolved_texts(TERRAIN, CATALOG)?;
    let name = entry.name.clone().unwrap_or_else(|| setup.scenario.name.clone());
    Ok(Base { name, values: toml_to_values(&entry.file, &text)?, catalog_text, setup })
}

/// Changes one value of a scenario, or of its catalog, which is read when it is first needed.
fn change(
    base: &Base,
    (scenario, catalog): (&mut Value, &mut Option<Value>),
    path: &str,
    value: &Value,
) -> Result<(), String> {
    match path.split_once('.').unwrap_or((path, "")) {
        ("seed", _) => Err("every case has the same seeds; the study's `seed` sets the first".to_owned()),
        ("terrain" | "drills", _) => {
            Err("this cannot be changed; list another scenario that has it".to_owned())
        }
        ("catalog", rest) => {
            let whole = catalog.take().map_or_else(|| toml_to_values(CATALOG, &base.catalog_text), Ok);
            let whole = catalog.insert(whole.map_err(|error| error.to_string())?);
            match (rest, value) {
                ("", Value::Object(tables)) => {
                    tables.iter().try_for_each(|(key, value)| paths::set(whole, key, value))
                }
                ("", _) => Err("name a value in it, as catalog.weapons.tank-gun.range_m".to_owned()),
                _ => paths::set(whole, rest, value),
            }
        }
        _ => paths::set(scenario, path, value),
    }
}
