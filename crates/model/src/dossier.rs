//! What a commander is told before the battle.

use std::collections::BTreeMap;

use defilade_base::{Draws, SideId, Tick, UnitId, Vec2, hash_text, math};
use serde::{Deserialize, Serialize};

use crate::{Branch, Briefing, Echelon, KindId, Kinds, Objective, Revelation, Scenario};

/// So many of each type, without the crews of vehicles.
pub type Inventory = BTreeMap<KindId, u32>;

/// One of a side's platoons or headquarters, as it starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Element {
    /// The unit.
    pub unit: UnitId,
    /// The headquarters above it.
    pub parent: Option<UnitId>,
    /// Its size.
    pub echelon: Echelon,
    /// What it is for.
    pub branch: Branch,
    /// Where it starts.
    pub start: Vec2,
    /// Which way it faces there.
    pub facing: Vec2,
    /// What it holds itself.
    pub inventory: Inventory,
}

/// An enemy force that a side has been told of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Intelligence {
    /// Where it is said to be.
    pub at: Vec2,
    /// What it holds.
    pub inventory: Inventory,
}

/// All that a side's `full` commanders are told before the battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dossier {
    /// The side.
    pub side: SideId,
    /// Keys their luck. The battle's own seed cannot be told from it.
    pub seed: u64,
    /// When the battle ends.
    pub time_limit: Tick,
    /// The points for destroying the whole enemy force.
    pub loss_points: f32,
    /// The side's objectives.
    pub objectives: Vec<Objective>,
    /// Its own forces, in order of id.
    pub elements: Vec<Element>,
    /// Those that go by a plan.
    pub planned: Vec<UnitId>,
    /// Those that have a commander of their own.
    pub appointed: Vec<UnitId>,
    /// What the scenario reveals of the enemy.
    pub intelligence: Vec<Intelligence>,
}

impl Dossier {
    /// What `side` may know of `scenario`. `minds` are all the units that have a mind, in order of id.
    pub fn of(scenario: &Scenario, kinds: &Kinds, side: SideId, minds: &[UnitId]) -> Self {
        let Briefing { seed, objectives, planned, .. } = Briefing::of(scenario, side);
        let is_own = |unit: &UnitId| scenario.units[unit.index()].side == side;
        let mind_of = |unit: UnitId| scenario.chain(unit).find(|above| minds.binary_search(above).is_ok());
        let element = |unit: UnitId| {
            let own = &scenario.units[unit.index()];
            let (parent, inventory) = (own.parent.and_then(mind_of), Inventory::new());
            (
                unit,
                Element {
                    unit,
                    parent,
                    echelon: own.echelon,
                    branch: own.branch,
                    start: own.at,
                    facing: Vec2::ZERO,
                    inventory,
                },
            )
        };
        let mut elements: BTreeMap<UnitId, Element> =
            minds.iter().copied().filter(is_own).map(element).collect();
        let held = || {
            scenario
                .entities
                .iter()
                .filter(|spec| !spec.crew)
                .filter_map(|spec| Some((spec, kinds.id(&spec.equipment)?)))
        };
        for (spec, kind) in held() {
            if let Some(element) = mind_of(spec.unit).and_then(|unit| elements.get_mut(&unit)) {
                // A headquarters' party does not stand in the middle of its formation.
                if element.inventory.is_empty() && element.echelon > Echelon::Platoon {
                    element.start = spec.at;
                }
                element.facing = spec.heading;
                *element.inventory.entry(kind).or_default() += 1;
            }
        }
        let told = |revelation: &Revelation| {
            let (mut inventory, mut places) = (Inventory::new(), Vec::new());
            for (spec, kind) in held().filter(|(spec, _)| scenario.is_within(spec.unit, revelation.unit)) {
                *inventory.entry(kind).or_default() += 1;
                places.push(spec.at);
            }
            let mut draws = Draws::new(scenario.seed, "intelligence")
                .key(hash_text(&scenario.units.get(revelation.unit.index())?.name));
            let error = draws.direction() * revelation.error_m * draws.uniform().sqrt();
            Some(Intelligence { at: math::centroid(places)? + error, inventory })
        };
        Self {
            side,
            seed,
            time_limit: scenario.time_limit,
            loss_points: scenario.sides[side.index()].loss_points,
            objectives,
            elements: elements.into_values().collect(),
            planned,
            appointed: scenario.conduct.appointments.iter().map(|one| one.unit).collect(),
            intelligence: scenario
                .conduct
                .revelations
                .iter()
                .filter(|one| one.to == side)
                .filter_map(told)
                .collect(),
        }
    }
}
