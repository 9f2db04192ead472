//! What a computer commander is like, and what it has learned in earlier battles.

use std::collections::BTreeMap;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
    fn is_empty(&self) -> bool {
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
