//! A task that is carried out by a drill, and the manner of it.

use defilade_base::{Tick, UnitId, Vec2, hash_text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::MeasureId;

/// A drill, as a hash of its name. It stays the same whatever other drills there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DrillId(u32);

impl DrillId {
    /// In place of a standing procedure: go on with the task. No drill has this name.
    pub const CONTINUE: Self = Self::of("continue");

    /// The task that hands a company or anything larger an objective, for a commander of its own to plan for.
    pub const SECURE: Self = Self::of("secure");

    /// The id of the drill called `name`.
    pub const fn of(name: &str) -> Self {
        let hash = hash_text(name);
        Self((hash ^ (hash >> 32)) as u32)
    }
}

/// How vehicles, soldiers or units stand to each other on the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Formation {
    /// One behind the other.
    Column,
    /// Side by side.
    Line,
    /// The middle forward.
    Wedge,
    /// The wings forward.
    Vee,
    /// Stepped back to the left.
    EchelonLeft,
    /// Stepped back to the right.
    #[serde(alias = "echelon")]
    EchelonRight,
    /// Two columns.
    Box,
    /// One in front, one behind and the rest on the flanks.
    Diamond,
}

impl Formation {
    /// Every formation.
    pub const ALL: [Self; 8] = [
        Self::Column,
        Self::Line,
        Self::Wedge,
        Self::Vee,
        Self::EchelonLeft,
        Self::EchelonRight,
        Self::Box,
        Self::Diamond,
    ];

    /// The name used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Column => "column",
            Self::Line => "line",
            Self::Wedge => "wedge",
            Self::Vee => "vee",
            Self::EchelonLeft => "echelon-left",
            Self::EchelonRight => "echelon-right",
            Self::Box => "box",
            Self::Diamond => "diamond",
        }
    }
}

/// What may be fired at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WeaponsControl {
    /// Nothing, except a known enemy by one who is being fired at.
    Hold,
    /// Only what is known to be hostile.
    Tight,
    /// Whatever is not known to be friendly or neutral.
    Free,
}

/// How a unit goes about its tasks. What is left out is up to the next authority: after an order the unit's
/// own procedures, then the drill, then the doctrine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Procedures {
    /// Its formation on the move.
    pub formation: Option<Formation>,
    /// What it may fire at.
    pub weapons: Option<WeaponsControl>,
    /// The drill for meeting the enemy, or [`DrillId::CONTINUE`].
    pub on_contact: Option<DrillId>,
    /// The drill for coming under fire, or [`DrillId::CONTINUE`].
    pub on_fire: Option<DrillId>,
}

impl Procedures {
    /// These, with whatever they leave out taken from `others`.
    #[must_use]
    pub fn or(self, others: Self) -> Self {
        Self {
            formation: self.formation.or(others.formation),
            weapons: self.weapons.or(others.weapons),
            on_contact: self.on_contact.or(others.on_contact),
            on_fire: self.on_fire.or(others.on_fire),
        }
    }
}

/// What an order does to the tasks that a unit already has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Precedence {
    /// It ends them, and sets the unit's plan aside.
    #[default]
    Replace,
    /// They wait, and go on when it is done.
    Interrupt,
    /// It waits until they are done.
    Queue,
}

/// A task for a drill to carry out.
///
/// ```
/// use defilade_base::{UnitId, vec2};
/// use defilade_model::{Formation, Mission, Order};
///
/// let mut mission = Mission::new("defend").to(vec2(900.0, 400.0)).toward(vec2(2200.0, 500.0));
/// mission.procedures.formation = Some(Formation::Column);
/// let order = Order::new(UnitId(0), mission.into());
/// assert_eq!(order.task.goal(), Some(vec2(900.0, 400.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mission {
    /// The drill.
    pub drill: DrillId,
    /// The goal: where the unit goes. If none, where it stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Vec2>,
    /// The target: what it faces, watches or fires at. If none, the enemy or the ground ahead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub toward: Option<Vec2>,
    /// How far the goal reaches: the radius of an area, or half the length of a line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal_radius_m: Option<f32>,
    /// How far the target reaches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target_radius_m: Option<f32>,
    /// A route whose points it passes on the way to the goal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub via: Option<MeasureId>,
    /// How many of that route's last points it leaves out, since its goal comes before them.
    #[serde(default)]
    pub via_omitted: u16,
    /// The unit to follow.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follow: Option<UnitId>,
    /// The most that its vehicles drive at.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed_kmh: Option<f32>,
    /// How it goes about it.
    #[serde(default)]
    pub procedures: Procedures,
    /// What becomes of its other tasks.
    #[serde(default)]
    pub precedence: Precedence,
    /// It starts this long after it has taken hold.
    #[serde(default)]
    pub wait_s: u16,
    /// Whether it is the next move of a task that the unit already knows, and so takes hold at once.
    #[serde(default)]
    pub expected: bool,
    /// Whether it stems from a plan, and so is not passed on to units that have their own.
    #[serde(default)]
    pub planned: bool,
    /// When the order from which it stems was given, if not just now. A unit goes by the later of two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub issued: Option<Tick>,
    /// The unit that it works for: the observer of its fire, or its passengers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub client: Option<UnitId>,
    /// Whether it answers a request, and so is of no use if it comes late.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pooled: bool,
}

impl Mission {
    /// The drill called `name`, where the unit stands.
    pub fn new(name: &str) -> Self {
        Self::of(DrillId::of(name))
    }

    /// A drill, where the unit stands.
    pub fn of(drill: DrillId) -> Self {
        Self {
            drill,
            to: None,
            toward: None,
            goal_radius_m: None,
            target_radius_m: None,
            via: None,
            via_omitted: 0,
            follow: None,
            speed_kmh: None,
            procedures: Procedures::default(),
            precedence: Precedence::Replace,
            wait_s: 0,
            expected: false,
            planned: false,
            issued: None,
            client: None,
            pooled: false,
        }
    }

    /// The same with a goal.
    #[must_use]
    pub fn to(self, goal: Vec2) -> Self {
        Self { to: Some(goal), ..self }
    }

    /// The same with a target.
    #[must_use]
    pub fn toward(self, target: Vec2) -> Self {
        Self { toward: Some(target), ..self }
    }
}
