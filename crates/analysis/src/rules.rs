//! Thresholds and weights. `data/rules.toml` says what each means.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use defilade_terrain::MobilityClass;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

/// No threshold or weight is larger. The limit keeps the work that a file can ask for in bounds.
const LARGEST: f64 = 50_000.0;
/// A key with one of these endings is a share, from 0 to 1.
const SHARES: [&str; 3] = ["_share", "_below", "_light"];
/// Tables whose keys are the user's own names. One that is given replaces the bundled one.
const OPEN_TABLES: [&str; 2] = ["weapons", "echelons"];

/// The thresholds and weights of the analysis.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) going: Going,
    pub(crate) landforms: Landforms,
    pub(crate) sight: Sight,
    weapons: BTreeMap<String, f32>,
    pub(crate) danger: Danger,
    echelons: BTreeMap<String, f32>,
    pub(crate) corridors: Corridors,
    pub(crate) key_terrain: KeyTerrain,
    pub(crate) scores: Scores,
    pub(crate) routes: Routes,
    pub(crate) positions: Positions,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Going {
    pub slow_go_below: f32,
    pub no_go_below: f32,
    pub town_width_m: f32,
    pub least_patch_ha: f32,
    foot: Slopes,
    wheeled: Slopes,
    tracked: Slopes,
    pub slope_classes: Vec<f32>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Slopes {
    pub slow_go_slope_percent: f32,
    pub no_go_slope_percent: f32,
}

impl Going {
    pub(crate) fn slopes(&self, class: MobilityClass) -> Slopes {
        match class {
            MobilityClass::Foot => self.foot,
            MobilityClass::Wheeled => self.wheeled,
            _ => self.tracked,
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Landforms {
    pub valley_catchment_km2: f32,
    pub ridge_catchment_km2: f32,
    pub least_relief_m: f32,
    pub least_length_m: f32,
    pub floor_height_m: f32,
    pub floor_slope_percent: f32,
    pub hilly_relief_m: f32,
    pub least_slope_height_m: f32,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Sight {
    pub eye_m: f32,
    pub target_m: f32,
    pub nearest_m: f32,
    pub farthest_m: f32,
    pub seen_from_share: f32,
    pub least_light: f32,
    pub veiled_light: f32,
    pub threat_range_m: f32,
    pub direction_ranges_m: Vec<f32>,
    pub least_patch_ha: f32,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Danger {
    pub open_width_m: f32,
    pub least_open_ha: f32,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Corridors {
    pub least_obstacle_ha: f32,
    pub bypassed_share: f32,
    pub least_go_share: f32,
    pub widest_gap_m: f32,
    pub gap_widening: f32,
    pub widest_minefield_m: f32,
    pub most_avenues: usize,
    pub busy_road_share: f32,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct KeyTerrain {
    pub range_m: f32,
    pub most_heights: usize,
    pub most_crossings: usize,
    pub most_passes: usize,
    pub most_junctions: usize,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Scores {
    pub objective_reach_m: f32,
    pub proximity_reach_m: f32,
    pub ambush_range_m: f32,
    pub defense: Defense,
    pub survivability: Survivability,
    pub valuable: Valuable,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Defense {
    pub line_of_sight: f32,
    pub elevation: f32,
    pub cover: f32,
    pub concealment: f32,
    pub obstacles: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Survivability {
    pub cover: f32,
    pub concealment: f32,
    pub defense: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Valuable {
    pub objectives: f32,
    pub avenues: f32,
    pub elevation: f32,
    pub defense: f32,
    pub contested: f32,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Routes {
    pub cramped: f32,
    pub crowded: f32,
    pub fastest: RouteWeights,
    pub road_march: RouteWeights,
    pub concealed: RouteWeights,
    pub observing: RouteWeights,
}

/// What a route avoids: each weight is the time added for every second spent so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct RouteWeights {
    /// In a threat's sight.
    pub exposed: f32,
    /// Off roads.
    pub off_road: f32,
    /// Out of sight of the threats.
    pub blind: f32,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Positions {
    pub hatch_m: f32,
    pub open_to_share: f32,
}

impl Rules {
    /// The bundled rules, as TOML with comments.
    pub const BUNDLED_TOML: &str = include_str!("../data/rules.toml");

    /// The bundled rules.
    pub fn bundled() -> &'static Self {
        static RULES: LazyLock<Rules> =
            LazyLock::new(|| Rules::with("").expect("the bundled rules are valid"));
        &RULES
    }

    /// How far a threat is taken to see.
    pub fn threat_range_m(&self) -> f32 {
        self.sight.threat_range_m
    }

    /// The bundled rules with the changes in the TOML `text`, or what is wrong with it and on which line.
    pub fn with(text: &str) -> Result<Self, String> {
        let mut table: Table = Self::BUNDLED_TOML.parse().map_err(|cause| format!("{cause}"))?;
        let changes = DeTable::parse(text).map_err(|cause| cause.to_string().trim_end().to_owned())?;
        amend(&mut table, changes.get_ref(), false)
            .map_err(|(at, cause)| format!("line {}: {cause}", text[..at].matches('\n').count() + 1))?;
        let mut rules = Self {
            going: part(&table, "going")?,
            landforms: part(&table, "landforms")?,
            sight: part(&table, "sight")?,
            weapons: part(&table, "weapons")?,
            danger: part(&table, "danger")?,
            echelons: part(&table, "echelons")?,
            corridors: part(&table, "corridors")?,
            key_terrain: part(&table, "key_terrain")?,
            scores: part(&table, "scores")?,
            routes: part(&table, "routes")?,
            positions: part(&table, "positions")?,
        };
        rules.going.slope_classes.sort_by(f32::total_cmp);
        let Self { going, sight, .. } = &rules;
        let pairs = [
            (going.no_go_below <= going.slow_go_below, "no_go_below", "slow_go_below"),
            (sight.nearest_m < sight.farthest_m, "nearest_m", "farthest_m"),
            (sight.least_light < sight.veiled_light, "least_light", "veiled_light"),
        ];
        if let Some((_, lesser, greater)) = pairs.into_iter().find(|pair| !pair.0) {
            let line =
                text.lines().take_while(|line| !line.contains(lesser) && !line.contains(greater)).count() + 1;
            return Err(format!("line {line}: `{lesser}` must be less than `{greater}`"));
        }
        Ok(rules)
    }

    /// The weapons that fields of fire are drawn for, with their ranges, shortest first.
    pub fn weapons(&self) -> Vec<(&str, f32)> {
        ascending(&self.weapons)
    }

    /// The echelons with the width of corridor that each needs, narrowest first.
    pub fn echelons(&self) -> Vec<(&str, f32)> {
        ascending(&self.echelons)
    }

    /// The largest echelon that fits in `width_m`, if any does.
    pub fn echelon_for(&self, width_m: f32) -> Option<&str> {
        self.echelons().into_iter().rfind(|echelon| echelon.1 <= width_m).map(|echelon| echelon.0)
    }
}

fn part<T: DeserializeOwned>(table: &Table, name: &str) -> Result<T, String> {
    table[name]
        .clone()
        .try_into()
        .map_err(|cause| format!("[{name}]: {}", cause.to_string().trim_end().replace('\n', " ")))
}

fn ascending(table: &BTreeMap<String, f32>) -> Vec<(&str, f32)> {
    let mut entries: Vec<_> = table.iter().map(|(name, &value)| (name.as_str(), value)).collect();
    entries.sort_by(|a, b| a.1.total_cmp(&b.1));
    entries
}

/// Puts `changes` into `table`. An error has the place in the text that it is about.
fn amend(table: &mut Table, changes: &DeTable<'_>, is_open: bool) -> Result<(), (usize, String)> {
    if is_open {
        *table = changes.keys().map(|key| (key.get_ref().to_string(), Value::Integer(0))).collect();
    }
    for (key, value) in changes {
        let (name, at) = (key.get_ref().as_ref(), key.span().start);
        let nearest = table.keys().min_by_key(|known| strsim::damerau_levenshtein(known, name)).cloned();
        let unknown =
            || (at, format!("there is no `{name}`; did you mean `{}`?", nearest.unwrap_or_default()));
        let wrong = |wanted: &str| (at, format!("`{name}` must be {wanted}"));
        match (table.get_mut(name).ok_or_else(unknown)?, value.get_ref()) {
            (Value::Table(_), DeValue::Table(new)) if new.is_empty() && OPEN_TABLES.contains(&name) => {
                return Err(wrong("left out, or hold at least one name"));
            }
            (Value::Table(old), DeValue::Table(new)) => amend(old, new, OPEN_TABLES.contains(&name))?,
            (Value::Table(_), _) => return Err(wrong("a table")),
            (Value::Array(old), new) => {
                let items = new.as_array().filter(|items| (1..=20).contains(&items.len()));
                let numbers = items
                    .and_then(|items| items.iter().map(|item| number(item.get_ref(), LARGEST)).collect());
                *old = numbers.ok_or_else(|| wrong("a list of 1 to 20 numbers, each 0 or more"))?;
            }
            (old, new) => {
                let most =
                    if !is_open && SHARES.iter().any(|end| name.ends_with(end)) { 1.0 } else { LARGEST };
                *old = number(new, most).ok_or_else(|| wrong(&format!("a number from 0 to {most}")))?;
            }
        }
    }
    Ok(())
}

fn number(value: &DeValue<'_>, most: f64) -> Option<Value> {
    let number = match value {
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok()? as f64,
        DeValue::Float(float) => float.as_str().parse().ok()?,
        _ => return None,
    };
    let value = if number.fract() == 0.0 { Value::Integer(number as i64) } else { Value::Float(number) };
    (0.0..=most).contains(&number).then_some(value)
}
