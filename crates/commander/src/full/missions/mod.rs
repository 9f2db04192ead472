//! The executors of the missions. Each group has a queue of jobs, and a reaction goes on the front of it.

mod attack;
mod defense;
mod movement;
mod outbox;
mod remnants;
mod scouts;
mod support;
mod villages;

use defilade_base::{Tick, UnitId, Vec2};
use defilade_model::{Holder, Picture, Role, Setting, StaffNote};
use serde::{Deserialize, Serialize};

pub(super) use self::outbox::Outbox;
pub(super) use self::support::Support;
use super::Directions;
use super::aims::Aim;
use super::phases::Phases;
use super::planning::Habits;
use super::roster::{Roster, Troop};
use super::spots::Spots;

/// One mission of one group.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Job {
    pub role: Role,
    /// What it serves, as that was when it was planned.
    pub aim: Option<Aim>,
    pub to: Vec2,
    pub toward: Vec2,
    /// When it should be there.
    pub due: Tick,
    /// The positions of a defense.
    pub posts: Vec<Post>,
    /// The share of the acceptable losses at which a position is given up, if it ever is.
    pub leaves_at: Option<f32>,
    /// The places to pass on the way.
    pub via: Vec<Vec2>,

    /// Of an attack: how long its last stretch takes, whether it has been let go, and when it then sets off.
    pub closing_s: f32,
    pub is_released: bool,
    pub sets_off: Tick,
    /// Why it comes about, if not by the plan.
    pub cause: Option<String>,
    pub began: Option<Tick>,
    /// The group's value when it began.
    pub value: f32,
    pub stations: Vec<Station>,
    /// How many places of an area have been dealt out to be searched.
    pub searched: u32,
    /// Whether its group has been put out of the fight.
    pub is_abandoned: bool,
    /// The middles of the blocks of houses that have been dealt out to be cleared, each with the platoon that
    /// is still at it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blocks: Vec<(Vec2, Option<UnitId>)>,
}

/// Where one platoon defends from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Post {
    pub at: Vec2,
    /// Its engagement area, if it has one of its own.
    pub toward: Option<Vec2>,
}

impl Post {
    pub fn at(at: Vec2) -> Self {
        Self { at, toward: None }
    }
}

/// Where one member of a group is going.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Station {
    pub unit: UnitId,
    pub to: Vec2,
    pub has_arrived: bool,
    /// How many of the job's places it has passed.
    pub passed: usize,
}

impl Job {
    pub fn new(role: Role, aim: Option<Aim>, to: Vec2, toward: Vec2, due: Tick) -> Self {
        Self {
            role,
            aim,
            to,
            toward,
            due,
            posts: Vec::new(),
            leaves_at: None,
            via: Vec::new(),

            closing_s: 0.0,
            is_released: false,
            sets_off: Tick(0),
            cause: None,
            began: None,
            value: 0.0,
            stations: Vec::new(),
            searched: 0,
            is_abandoned: false,
            blocks: Vec::new(),
        }
    }

    pub fn serves(&self, aim: &Aim) -> bool {
        self.aim
            .as_ref()
            .is_some_and(|own| own.purpose == aim.purpose && own.at.distance(aim.at) <= aim.radius_m)
    }

    /// Whether the way to it keeps out of danger. A race to a place does not.
    pub fn is_wary(&self) -> bool {
        matches!(self.role, Role::Move | Role::Reconnoiter | Role::Reserve | Role::Defend)
    }

    /// Whether it is part of an attack.
    pub fn attacks(&self) -> bool {
        self.role.assaults() || matches!(self.role, Role::Fix | Role::Feint)
    }

    /// Whether it waits for the other parts of its attack.
    pub fn is_gated(&self) -> bool {
        self.attacks() && !self.is_released
    }
}

/// What a look at the missions has brought to light, that calls for a new plan.
pub(super) enum Turn {
    Success(String),
    Failure(String),
}

/// One look at all the missions.
pub(super) struct Review<'a> {
    pub setting: &'a Setting,
    pub now: Tick,
    /// Until the time limit.
    pub left_s: u32,
    /// The share of the enemy that is known to have been destroyed.
    pub enemy_losses: f32,
    pub picture: &'a Picture,
    pub habits: Habits<'a>,
    pub roster: &'a Roster,
    pub troops: &'a [Troop],
    pub spots: &'a Spots,

    pub phases: &'a Phases,
    /// The way to the enemy.
    pub forward: Vec2,
    pub aims: &'a mut [Aim],
    pub queues: &'a mut [Vec<Job>],
    pub outbox: &'a mut Outbox,
    pub out: &'a mut Directions,
    pub turn: Option<Turn>,
}

impl Review<'_> {
    /// Has every group get on with its job.
    pub fn run(&mut self) {
        self.release_attacks();
        self.break_off_attacks();
        for group in (0..self.troops.len()).filter(|&group| self.troops[group].is_able()) {
            self.commit_reserve(group);
            self.hunt_scouts(group);
            // A job that is over gives way to the next at once.
            for _ in 0..3 {
                let mut job = self.take_job(group);
                if !self.carry_out(group, &mut job) {
                    self.bring_up_parties(group, &job);
                    self.queues[group].insert(0, job);
                    break;
                }
            }
        }
        for (queue, troop) in self
            .queues
            .iter_mut()
            .zip(self.troops)
            .filter(|(_, troop)| !troop.is_able() && troop.rallying == 0.0)
        {
            if queue
                .first_mut()
                .is_some_and(|job| job.began.is_some() && !std::mem::replace(&mut job.is_abandoned, true))
            {
                let reason = "it is out of the fight".to_owned();
                self.out.notes.push(StaffNote::Mission {
                    unit: troop.unit,
                    role: Role::Withdraw,
                    objective: None,
                    reason,
                });
            }
        }
        if self.habits.level.regroups {
            self.regroup();
        }
        self.keep_distance();
    }

    /// The first of a group's jobs. With none left, it defends where it stands.
    fn take_job(&mut self, group: usize) -> Job {
        let troop = &self.troops[group];
        if self.queues[group].is_empty() {
            let job = Job::new(Role::Defend, None, troop.at, troop.at + self.forward * 1000.0, self.now);
            let posts = troop.able.iter().map(|member| Post::at(member.1)).collect();
            self.queues[group].push(Job { posts, cause: Some("it has no other mission".to_owned()), ..job });
        }
        let mut job = self.queues[group].remove(0);
        if job.began.is_none()
            && !job.is_gated()
            && !(troop.is_delegated && job.role == Role::Move && !self.phases.holds_back(self.now))
        {
            (job.began, job.value) = (Some(self.now), troop.strength.value());

            let reason = job.cause.take().unwrap_or_else(|| "that is its part in the plan".to_owned());
            let objective = job.aim.as_ref().map(|aim| aim.name.clone());
            self.out.notes.push(StaffNote::Mission { unit: troop.unit, role: job.role, objective, reason });
        }
        job
    }

    /// Gives whether the job is over.
    fn carry_out(&mut self, group: usize, job: &mut Job) -> bool {
        match job.role {
            _ if job.is_gated() => false,
            _ if self.troops[group].is_delegated => self.delegate(group, job),

            Role::Move | Role::Withdraw => self.march(group, job),
            Role::Reconnoiter | Role::Screen => self.watch(group, job),
            Role::Fix | Role::Feint => self.fix(group, job),
            Role::Reserve => self.wait_in_reserve(group, job),
            Role::CounterReconnoiter => self.drive_off(group, job),
            role if role.assaults() => self.assault(group, job),
            _ => self.defend(group, job),
        }
    }

    /// Puts a reaction on the front of a group's queue. The job that it interrupts begins anew afterward.
    fn interrupt(&mut self, group: usize, reaction: Job) {
        let queue = &mut self.queues[group];
        (queue[0].began, queue[0].stations) = (None, Vec::new());
        queue.insert(0, reaction);
    }

    fn on_map(&self, at: Vec2) -> Vec2 {
        self.setting.terrain.grid().clamp(at, 30.0)
    }

    /// Whether what a job serves is believed to be won.
    fn is_won(&self, job: &Job) -> bool {
        self.aims.iter().any(|aim| job.serves(aim) && aim.holder == Holder::Ours)
    }

    /// The share of its strength that a group has lost on a job.
    fn losses(&self, group: usize, job: &Job) -> f32 {
        1.0 - self.troops[group].strength.value() / job.value.max(f32::EPSILON)
    }
}
