//! What a `full` commander thought and decided, as it goes on record. All of it is belief, and none of it truth.

use defilade_base::{Tick, UnitId, Vec2};
use serde::{Deserialize, Serialize};

use crate::Playbook;

/// A part of a battle, as in chess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GamePhase {
    /// Deploy, scout, and seize what is nearer than the enemy.
    Opening,
    /// Fight where the odds are good.
    Middle,
    /// Go for the objectives with everything.
    End,
}

impl GamePhase {
    /// Its name in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Opening => "opening",
            Self::Middle => "middle game",
            Self::End => "end game",
        }
    }
}

/// The mission of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Go to where its next mission begins.
    Move,
    /// Find the enemy.
    Reconnoiter,
    /// Drive off an outpost of the enemy's.
    CounterReconnoiter,
    /// Watch a flank or the front.
    Screen,
    /// Take an objective before the enemy does, and keep it.
    Secure,
    /// Hold the enemy down by fire.
    Fix,
    /// Attack from a flank or the rear.
    Flank,
    /// Attack from the front, and clear the objective.
    Finish,
    /// Show itself where no attack is meant.
    Feint,
    /// Keep a position.
    Defend,
    /// Fight back to the next position.
    Delay,
    /// Attack an enemy who has come onto an objective.
    Counterattack,
    /// Wait in hiding until it is needed.
    Reserve,
    /// Get out of a fight.
    Withdraw,
    /// Fire on call and by plan.
    FireSupport,
    /// Fly on call and by plan.
    Aviation,
    /// Cover the force against aircraft.
    AirDefense,
    /// Make obstacles and positions, or ways through the enemy's.
    Engineering,
    /// Supply, mend, evacuate or clean.
    Resupply,
    /// Relay, jam, listen or deceive.
    Signals,
    /// Command from a safe distance.
    Headquarters,
}

impl Role {
    /// Its name in output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Move => "move",
            Self::Reconnoiter => "reconnoiter",
            Self::CounterReconnoiter => "counter-reconnoiter",
            Self::Screen => "screen",
            Self::Secure => "secure",
            Self::Fix => "fix",
            Self::Flank => "flank",
            Self::Finish => "assault",
            Self::Feint => "feint",
            Self::Defend => "defend",
            Self::Delay => "delay",
            Self::Counterattack => "counterattack",
            Self::Reserve => "reserve",
            Self::Withdraw => "withdraw",
            Self::FireSupport => "fire support",
            Self::Aviation => "aviation",
            Self::AirDefense => "air defense",
            Self::Engineering => "engineering",
            Self::Resupply => "sustainment",
            Self::Signals => "signals",
            Self::Headquarters => "headquarters",
        }
    }

    /// Whether it closes with the enemy.
    pub fn assaults(self) -> bool {
        matches!(self, Self::Flank | Self::Finish | Self::Counterattack)
    }

    /// Whether it is a mission of a supporting arm or a headquarters.
    pub fn is_support(self) -> bool {
        self >= Self::FireSupport
    }
}

/// Whose an objective is believed to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    /// The commander's side has it, or has done it.
    Ours,
    /// The enemy is there, or has been.
    Theirs,
    /// Neither is known.
    Open,
}

/// An objective in an estimate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stake {
    /// Its name.
    pub name: String,
    /// Its middle.
    pub at: Vec2,
    /// How far it reaches.
    pub radius_m: f32,
    /// What it is worth.
    pub points: f32,
    /// Whose it is.
    pub holder: Holder,
    /// How long the nearest group would take to get there, if any can.
    pub march_s: Option<u32>,
    /// The share of the ground within 2.5 km from which it can be seen.
    pub exposure: f32,
}

/// An enemy force in an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    /// Where it was.
    pub at: Vec2,
    /// Its catalog value.
    pub value: f32,
    /// When it was last seen; none if it has only been told of or is supposed.
    pub seen: Option<Tick>,
}

/// One of the ten parts of the field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    /// As "screen left" or "center rear".
    pub name: String,
    /// Its corners, on the map.
    pub corners: [Vec2; 4],
}

/// A commander's estimate of the situation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Appreciation {
    /// The mission.
    pub objectives: Vec<Stake>,
    /// The enemy.
    pub enemies: Vec<Sighting>,
    /// Where the ground suggests that those who have not been seen are.
    pub likely: Vec<Vec2>,
    /// Whether the enemy's strength is a mere supposition.
    pub is_supposed: bool,
    /// The catalog value of its fighting troops.
    pub own_value: f32,
    /// Their combat power over the enemy's.
    pub ratio: f32,
    /// The ends of the front line.
    pub front: [Vec2; 2],
    /// The zones that lie on the map.
    pub zones: Vec<Zone>,
    /// The time that is left, and how much of it the objectives need.
    pub left_s: u32,
    /// The latter.
    pub needed_s: u32,
    /// Where civilians are known to be.
    pub civilians: Vec<Vec2>,
}

/// One course of action that was weighed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    /// Its playbook.
    pub playbook: Playbook,
    /// The objective of its main effort.
    pub main_effort: String,
    /// The odds there. The plan in hand has none.
    pub ratio: Option<f32>,
    /// Its score by rule of thumb, in points. Nor has it that.
    pub score: Option<f32>,
    /// Its mean margin in points and its mean share of losses in the rehearsals, if there were any.
    pub rehearsed: Option<(f32, f32)>,
    /// Whether it was chosen.
    pub is_chosen: bool,
}

/// One group's part in a plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    /// The group.
    pub unit: UnitId,
    /// Its main mission.
    pub role: Role,
    /// The objective that this serves.
    pub objective: Option<String>,
    /// About the way that it takes, from where it is.
    pub way: Vec<Vec2>,
    /// What it faces at the end.
    pub toward: Option<Vec2>,
    /// When it should be there.
    pub due: Tick,
}

/// A plan, with all that led to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scheme {
    /// The phase that it is for.
    pub phase: GamePhase,
    /// Why it was made, as words that follow "because".
    pub reason: String,
    /// The estimate.
    pub estimate: Appreciation,
    /// How many different courses were drawn up.
    pub generated: u32,
    /// How many of them passed the tests of time and odds.
    pub feasible: u32,
    /// The best of those.
    pub candidates: Vec<Candidate>,
    /// The playbook that was chosen.
    pub playbook: Playbook,
    /// What the commander had to settle for, as a sentence.
    pub caveat: Option<String>,
    /// Who does what.
    pub assignments: Vec<Assignment>,
    /// The targets of preparatory fire.
    pub fires: Vec<Vec2>,
}

/// Something that a commander puts on record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StaffNote {
    /// It has made a plan.
    Planned(Box<Scheme>),
    /// A phase has begun.
    Phase {
        /// The phase.
        phase: GamePhase,
        /// Why, as words that follow "because".
        reason: String,
    },
    /// A group has begun a mission.
    Mission {
        /// The group.
        unit: UnitId,
        /// The mission.
        role: Role,
        /// The objective that it serves.
        objective: Option<String>,
        /// Why, as words that follow "because".
        reason: String,
    },
}
