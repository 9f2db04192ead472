//! `defilade scenario check`

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use defilade_base::{LatLon, SideId, Tick, UnitId};
use defilade_model::catalog::Tactics;
use defilade_model::{Branch, CommanderKind, Echelon, Goal, Objective, Profile, Stocks, Unit};
use defilade_scenario::Setup;
use serde::Serialize;

use super::commanders::Commanders;
use super::conduct::Conduct;
use super::environment::Environment;
use super::listed;
use crate::outputs;

/// So many of a side's aggregates are named in the text.
const NAMED_AGGREGATES: usize = 8;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  defilade scenario check attack.toml
  defilade scenario check river-crossing --json")]
pub struct Args {
    /// A scenario file, or the name of a bundled scenario
    scenario: PathBuf,

    /// Print one JSON document, which lists every unit
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let setup = defilade_scenario::load(&self.scenario)?;
        let contents = Contents::of(&setup);
        if self.json { outputs::print_json(&contents) } else { outputs::print(contents) }
    }
}

#[derive(Serialize)]
struct Contents<'a> {
    name: &'a str,
    description: &'a str,
    seed: u64,
    time_limit_s: Tick,
    sides: Vec<SideRow<'a>>,
    objectives: Vec<ObjectiveRow<'a>>,
    dropped_bridges: Vec<BridgeRow<'a>>,
    units: Vec<UnitRow<'a>>,
    #[serde(flatten)]
    environment: Environment<'a>,
    #[serde(flatten)]
    conduct: Conduct<'a>,
    #[serde(flatten)]
    commanders: Commanders<'a>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct SideRow<'a> {
    name: &'a str,
    commander: CommanderKind,
    hostile_to: Vec<&'a str>,
    entities: usize,
    /// The units that can be one object.
    aggregates: Vec<&'a str>,
    equipment: BTreeMap<&'a str, usize>,
    /// How many entities have each.
    qualities: BTreeMap<&'a str, usize>,
    doctrines: BTreeMap<&'a str, usize>,
    /// The least and the greatest share that any of its units starts with.
    #[serde(skip)]
    stocks: [(&'static str, [f32; 2]); 2],
}

#[derive(Serialize)]
struct ObjectiveRow<'a> {
    name: &'a str,
    kind: &'static str,
    points: f32,
    sides: Vec<&'a str>,
    #[serde(flatten)]
    at: LatLon,
}

#[derive(Serialize)]
struct BridgeRow<'a> {
    known_to: Vec<&'a str>,
    #[serde(flatten)]
    at: LatLon,
}

#[derive(Serialize)]
struct UnitRow<'a> {
    name: &'a str,
    side: &'a str,
    parent: Option<&'a str>,
    echelon: Echelon,
    branch: Branch,
    quality: &'a str,
    profile: Profile,
    doctrine: &'a str,
    #[serde(flatten)]
    stocks: Stocks,
    #[serde(flatten)]
    at: LatLon,
}

impl<'a> Contents<'a> {
    fn of(setup: &'a Setup) -> Self {
        let (scenario, frame) = (&setup.scenario, setup.terrain.grid().frame);
        let side_name = |side: &SideId| scenario.sides[side.index()].name.as_str();
        let objective = |objective: &'a Objective| ObjectiveRow {
            name: &objective.name,
            kind: match objective.goal {
                Goal::Occupy { .. } => "occupy",
                Goal::Clear { .. } => "clear",
                Goal::Pass { .. } => "pass",
                Goal::Find { .. } => "find",
            },
            points: objective.points,
            sides: objective.sides.iter().map(side_name).collect(),
            at: frame.lat_lon(objective.goal.center()),
        };
        let unit = |(index, unit): (usize, &'a Unit)| UnitRow {
            name: &unit.name,
            side: side_name(&unit.side),
            parent: unit.parent.map(|parent| scenario.units[parent.index()].name.as_str()),
            echelon: unit.echelon,
            branch: unit.branch,
            quality: quality(setup, UnitId::at(index)),
            profile: scenario.conduct.characters[index].profile,
            doctrine: doctrine(setup, UnitId::at(index)),
            stocks: scenario.environment.stocks[index],
            at: frame.lat_lon(unit.at),
        };
        let bridges = scenario.dropped_bridges.iter().map(|bridge| BridgeRow {
            known_to: bridge.known_to.iter().map(side_name).collect(),
            at: frame.lat_lon(bridge.at),
        });
        Self {
            name: &scenario.name,
            description: &scenario.description,
            seed: scenario.seed,
            time_limit_s: scenario.time_limit,
            sides: (0..scenario.sides.len()).map(|side| SideRow::of(setup, SideId::at(side))).collect(),
            objectives: scenario.objectives.iter().map(objective).collect(),
            dropped_bridges: bridges.collect(),
            units: scenario.units.iter().enumerate().map(unit).collect(),
            environment: Environment::of(setup),
            conduct: Conduct::of(setup),
            commanders: Commanders::of(setup),
            warnings: setup.warnings(),
        }
    }
}

/// The catalog's name for a unit's profile.
fn quality(setup: &Setup, unit: UnitId) -> &str {
    let profile = setup.scenario.conduct.characters[unit.index()].profile;
    let found = setup.catalog.profiles.iter().find(|(_, known)| **known == profile);
    found.map_or("custom", |(name, _)| name)
}

fn doctrine(setup: &Setup, unit: UnitId) -> &str {
    setup.scenario.conduct.characters[unit.index()].doctrine.as_deref().unwrap_or(Tactics::USUAL)
}

/// The one name that all have, or else how many have each.
fn shares(counts: &BTreeMap<&str, usize>) -> String {
    let share = |(name, count): (&&str, &usize)| match counts.len() {
        1 => (*name).to_owned(),
        _ => format!("{name} ({count})"),
    };
    counts.iter().map(share).collect::<Vec<_>>().join(", ")
}

/// The least and the greatest of one share among a side's units.
fn span(setup: &Setup, side: SideId, share: impl Fn(&Stocks) -> f32) -> [f32; 2] {
    let units = setup.scenario.units.iter().zip(&setup.scenario.environment.stocks);
    let shares = units.filter(|(unit, _)| unit.side == side).map(|(_, stocks)| share(stocks));
    shares.fold([1.0, 0.0], |[least, most], share| [least.min(share), most.max(share)])
}

impl<'a> SideRow<'a> {
    fn of(setup: &'a Setup, side: SideId) -> Self {
        let scenario = &setup.scenario;
        let [mut equipment, mut qualities, mut doctrines] = [const { BTreeMap::new() }; 3];
        for entity in scenario.entities.iter().filter(|one| scenario.units[one.unit.index()].side == side) {
            *equipment.entry(entity.equipment.as_str()).or_default() += 1;
            *qualities.entry(quality(setup, entity.unit)).or_default() += 1;
            *doctrines.entry(doctrine(setup, entity.unit)).or_default() += 1;
        }
        let others = scenario.sides.iter().enumerate();
        let enemies = others.filter(|(other, _)| scenario.relations.hostile(side, SideId::at(*other)));
        let wholes = scenario.aggregates().into_iter().filter(|one| !one.is_pinned);
        let wholes = wholes.map(|one| &scenario.units[one.unit.index()]).filter(|unit| unit.side == side);
        Self {
            name: &scenario.sides[side.index()].name,
            aggregates: wholes.map(|unit| unit.name.as_str()).collect(),
            commander: scenario.sides[side.index()].commander,
            hostile_to: enemies.map(|(_, enemy)| enemy.name.as_str()).collect(),
            entities: equipment.values().sum(),
            equipment,
            qualities,
            doctrines,
            stocks: [
                ("fuel", span(setup, side, |stocks| stocks.fuel)),
                ("ammunition", span(setup, side, |stocks| stocks.ammunition)),
            ],
        }
    }
}

impl fmt::Display for Contents<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: time limit {}, seed {}", self.name, self.time_limit_s, self.seed)?;
        for side in &self.sides {
            let (commander, enemies) = (side.commander.name(), listed(&side.hostile_to));
            writeln!(f, "\n{} ({commander}, against {enemies}): {} entities", side.name, side.entities)?;
            if side.entities > 0 {
                writeln!(f, "  quality {}; doctrine {}", shares(&side.qualities), shares(&side.doctrines))?;
            }
            if !side.aggregates.is_empty() {
                let (first, rest) = side.aggregates.split_at(side.aggregates.len().min(NAMED_AGGREGATES));
                let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
                writeln!(f, "  as aggregates: {}{more}", first.join(", "))?;
            }
            for &(name, [least, most]) in side.stocks.iter().filter(|(_, [least, _])| *least < 1.0) {
                let up_to = if most > least { format!(" to {:.0}%", 100.0 * most) } else { String::new() };
                writeln!(f, "  {name} {:.0}%{up_to}", 100.0 * least)?;
            }
            for (equipment, count) in &side.equipment {
                writeln!(f, "{count:8} {equipment}")?;
            }
        }
        writeln!(f)?;
        for ObjectiveRow { name, kind, points, sides, at } in &self.objectives {
            writeln!(f, "{name}: {kind} at {at}, {points} points for {}", listed(sides))?;
        }
        for BridgeRow { known_to, at } in &self.dropped_bridges {
            writeln!(f, "Bridge down at {at}, known to {}", listed(known_to))?;
        }
        self.commanders.fmt(f)?;
        self.environment.fmt(f)?;
        self.conduct.fmt(f)?;
        self.warnings.iter().try_for_each(|warning| writeln!(f, "warning: {warning}"))?;
        f.write_str(if self.warnings.is_empty() {
            "No mistakes found."
        } else {
            "It can be fought as it is."
        })
    }
}
