//! Who commands what, in which manner, and what a commander is told before the battle.

use std::collections::BTreeMap;
use std::str::FromStr;

use defilade_base::{Draws, SideId, Tick, UnitId, Vec2, hash_text, math};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::charter::chain;
use crate::{Branch, Briefing, Echelon, KindId, Kinds, Objective, Scenario};

/// A way of fighting a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Playbook {
    /// Attack on several axes at once.
    BroadAttack,
    /// Go around the enemy, and attack from his rear.
    DeepAttack,
    /// Fix the enemy from the front, and attack his flank.
    Envelopment,
    /// Hold with a part, and strike back with the rest.
    Counterattack,
    /// Make straight for the objectives, and keep them.
    Securing,
    /// Stand on the objectives.
    StaticDefense,
    /// Meet the enemy in front of the objectives, and again on them.
    DefenseInDepth,
    /// Trade ground for time, back to the objectives.
    Delay,
}

impl Playbook {
    /// Every playbook.
    pub const ALL: [Self; 8] = [
        Self::BroadAttack,
        Self::DeepAttack,
        Self::Envelopment,
        Self::Counterattack,
        Self::Securing,
        Self::StaticDefense,
        Self::DefenseInDepth,
        Self::Delay,
    ];

    /// The name used in files and output.
    pub fn name(self) -> &'static str {
        match self {
            Self::BroadAttack => "broad-attack",
            Self::DeepAttack => "deep-attack",
            Self::Envelopment => "envelopment",
            Self::Counterattack => "counterattack",
            Self::Securing => "securing",
            Self::StaticDefense => "static-defense",
            Self::DefenseInDepth => "defense-in-depth",
            Self::Delay => "delay",
        }
    }
}

impl FromStr for Playbook {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|playbook| playbook.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| {
            format!("there is no playbook `{text}`; choose among {}", Self::ALL.map(Self::name).join(", "))
        })
    }
}

/// What a `full` commander is like. None of it tells the commander anything of the battle in hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Temperament {
    /// "easy", "medium", "hard" or another of the catalog's `staff.levels`.
    pub difficulty: String,
    /// From 0, which goes by the worst that could happen, to 1, which goes by the best.
    #[schemars(range(min = 0, max = 1))]
    pub boldness: f32,
    /// The share of its strength whose loss ends an attack, or drives a defender from a forward position.
    #[schemars(range(min = 0.01, max = 1))]
    pub acceptable_losses: f32,
    /// The odds that it wants at the point of attack.
    #[schemars(range(min = 0.5, max = 20))]
    pub attack_ratio: f32,
    /// The chance that it skips the opening.
    #[schemars(range(min = 0, max = 1))]
    pub skip_opening: f32,
    /// The chance that it skips the middle game.
    #[schemars(range(min = 0, max = 1))]
    pub skip_middle: f32,
    /// The playbook that it uses whenever that can be done.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub playbook: Option<Playbook>,
    /// Whether it fights its best plans out before it chooses.
    pub rehearsal: bool,
    /// Whether it chooses positions and approaches by what can be seen from them.
    pub terrain_analysis: bool,
    /// What it has learned in earlier battles.
    #[serde(skip_serializing_if = "Memory::is_empty")]
    pub memory: Memory,
}

impl Default for Temperament {
    fn default() -> Self {
        Self {
            difficulty: "hard".to_owned(),
            boldness: 0.5,
            acceptable_losses: 0.5,
            attack_ratio: 3.0,
            skip_opening: 0.15,
            skip_middle: 0.25,
            playbook: None,
            rehearsal: true,
            terrain_analysis: true,
            memory: Memory::default(),
        }
    }
}

/// What a commander has learned of one opponent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Memory {
    /// How the battles went that it opened with each playbook.
    pub playbooks: BTreeMap<Playbook, Experience>,
    /// The shares of the enemy that it saw on its left, in its center and on its right, summed over its battles.
    #[schemars(inner(range(min = 0, max = 1_000_000_000)))]
    pub lanes: [f32; 3],
    /// The places where it saw him, the latest last.
    #[schemars(length(max = 1000))]
    pub haunts: Vec<Haunt>,
}

impl Memory {
    /// It keeps no more places than this.
    const MOST_HAUNTS: usize = 200;

    /// Whether it has learned nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Adds what `other` holds.
    pub fn absorb(&mut self, other: &Self) {
        for (&playbook, more) in &other.playbooks {
            let known = self.playbooks.entry(playbook).or_default();
            *known = Experience {
                battles: known.battles.saturating_add(more.battles),
                margins: known.margins + more.margins,
            };
        }
        self.lanes = [0, 1, 2].map(|lane| self.lanes[lane] + other.lanes[lane]);
        self.haunts.extend(&other.haunts);
        self.haunts.drain(..self.haunts.len().saturating_sub(Self::MOST_HAUNTS));
    }
}

/// How some battles went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Experience {
    /// How many there were.
    pub battles: u32,
    /// The sum of their margins, each as a share of the points at stake.
    #[schemars(range(min = -1_000_000_000, max = 1_000_000_000))]
    pub margins: f32,
}

/// A place where the enemy was seen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Haunt {
    /// Its latitude.
    #[schemars(range(min = -90, max = 90))]
    pub lat: f64,
    /// Its longitude.
    #[schemars(range(min = -180, max = 180))]
    pub lon: f64,
    /// The share of all that was seen of him in that battle.
    #[schemars(range(min = 0, max = 1))]
    pub share: f32,
}

/// A unit that has a commander of its own, and that its side's leaves alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Appointment {
    /// The unit, with all below it.
    pub unit: UnitId,
    /// Its computer commander; none for a person, who gives orders from outside.
    pub temperament: Option<Temperament>,
    /// Its objectives, as places in the scenario's list.
    pub objectives: Vec<usize>,
}

/// What one side is told of another's unit before the battle: its strength, and about where it starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Revelation {
    /// The side that is told.
    pub to: SideId,
    /// The unit, with all below it.
    pub unit: UnitId,
    /// The place that it is told is wrong by up to this.
    pub error_m: f32,
}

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
        let mind_of = |unit: UnitId| chain(scenario, unit).find(|above| minds.binary_search(above).is_ok());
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
            for (spec, kind) in
                held().filter(|(spec, _)| chain(scenario, spec.unit).any(|unit| unit == revelation.unit))
            {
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
