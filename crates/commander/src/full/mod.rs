//! The `full` commander. It estimates, draws up courses, rehearses them, and runs the missions of the one it chooses.

mod aims;
mod atlas;
mod estimate;
mod instructions;
mod lessons;
mod missions;
mod phases;
mod planning;
mod replanning;
mod roster;
mod spots;
mod words;

use std::sync::Arc;

use defilade_aggregate::Armory;
use defilade_base::{Tick, UnitId, Vec2, hash_text, mix};
use defilade_model::catalog::Difficulty;
use defilade_model::{
    Dossier, GamePhase, Holder, Mission, Objective, Order, Picture, Playbook, Report, Request, Role, Setting,
    StaffNote, Temperament,
};
use serde::{Deserialize, Serialize};

use self::aims::{Aim, Purpose};
use self::atlas::Atlas;
use self::estimate::{Axis, Source};
use self::missions::{Job, Outbox, Review, Support};
use self::phases::Phases;
use self::planning::{Habits, Plan, Planning};
use self::replanning::Watch;
use self::roster::Roster;
use self::spots::Spots;

/// The points of an objective that is handed down, and its radius unless the order gives one.
const HANDED_POINTS: f32 = 100.0;
const HANDED_M: f32 = 400.0;

/// The middle and the radius of the ground that a force which starts at `from` must get to for an objective.
pub(crate) fn ground_of(setting: &Setting, objective: &Objective, from: Vec2) -> (Vec2, f32) {
    let aim = Aim::of(setting, objective, from, 0.0);
    (aim.at, aim.radius_m)
}

/// What a commander has decided in one second.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Directions {
    /// Its orders.
    pub orders: Vec<Order>,
    /// Its calls on the side's pool, each from the unit that it names.
    pub requests: Vec<Request>,
    /// What it tells the units below it that plan for themselves.
    pub briefs: Vec<(UnitId, Report)>,
    /// What it puts on record.
    pub notes: Vec<StaffNote>,
}

/// A `full` commander, of a side or of one unit. It knows its [`Dossier`] and the picture of its headquarters.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Staff {
    seat: Option<UnitId>,
    seed: u64,
    temperament: Temperament,
    level: Difficulty,
    time_limit: Tick,
    loss_points: f32,
    roster: Roster,
    /// What it was told of the enemy, and what it has supposed from the start.
    intelligence: Vec<Source>,
    supposed: Vec<Source>,
    aims: Vec<Aim>,
    /// Whether its objective was handed down.
    is_directed: bool,
    spots: Spots,
    phases: Phases,
    watch: Watch,
    /// How many plans it has begun, and the one that it is working on.
    plans: u32,
    planning: Option<Box<Planning>>,
    /// Of its last estimate.
    axis: Option<Axis>,

    corners: Option<[Vec2; 2]>,
    /// The playbook in hand, and the first with its axis.
    playbook: Option<Playbook>,
    opened: Option<(Playbook, Axis)>,
    /// By group.
    queues: Vec<Vec<Job>>,
    outbox: Outbox,
    support: Support,
    #[serde(skip)]
    atlas: Atlas,
    #[serde(skip)]
    armory: Option<Arc<Armory>>,
}

impl Staff {
    /// The commander of `seat` with all below it, or with none of the whole side; or why there cannot be one.
    pub fn new(
        setting: &Setting,
        dossier: &Dossier,
        seat: Option<UnitId>,
        objectives: &[Objective],
        temperament: Temperament,
    ) -> Result<Self, String> {
        let level = setting.catalog.staff.levels.get(&temperament.difficulty);
        let level =
            *level.ok_or_else(|| format!("the catalog lacks the difficulty `{}`", temperament.difficulty))?;
        let armory = Armory::new(setting);
        let roster = Roster::new(setting, &armory, dossier, seat);
        let start = estimate::middle(&roster.troops(&Picture::default())).unwrap_or_default();
        // Its luck goes by where it starts, which no other side's order of battle changes.
        let seed = mix(mix(dossier.seed, hash_text("staff")), seat.map_or(0, |_| start.x.to_bits().into()));
        let told = |one: &defilade_model::Intelligence| {
            let fighters = one.inventory.iter().filter(|&(&kind, _)| setting.kinds[kind].is_combatant());
            let strength =
                armory.of_all(&fighters.map(|(&kind, &count)| (kind, count)).collect()) * roster.share;
            Source { at: setting.terrain.grid().clamp(one.at, 0.0), strength }
        };
        let (phases, reason) = Phases::new(&temperament, seed);
        Ok(Self {
            seat,
            seed,
            level,
            time_limit: dossier.time_limit,
            loss_points: dossier.loss_points,
            intelligence: dossier.intelligence.iter().map(told).collect(),
            supposed: Vec::new(),
            aims: objectives
                .iter()
                .map(|objective| Aim::of(setting, objective, start, roster.strength().value()))
                .collect(),
            is_directed: false,
            spots: Spots::default(),
            phases,
            watch: Watch::new(reason),
            plans: 0,
            planning: None,
            axis: None,

            corners: None,
            playbook: None,
            opened: None,
            queues: vec![Vec::new(); roster.groups.len()],
            outbox: Outbox::default(),
            support: Support::default(),
            temperament,
            roster,
            atlas: Atlas::default(),
            armory: Some(Arc::new(armory)),
        })
    }

    /// The unit that it commands; none for a whole side.
    pub fn seat(&self) -> Option<UnitId> {
        self.seat
    }

    /// Whether it is in the middle of making a plan.
    pub fn is_planning(&self) -> bool {
        self.planning.is_some()
    }

    /// What it is like.
    pub fn temperament(&self) -> &Temperament {
        &self.temperament
    }

    /// Gives it the goal of `mission` as its one objective, which has a `name` if it is one of the scenario's.
    pub fn direct(&mut self, now: Tick, mission: &Mission, name: Option<&str>) {
        let Some(at) = mission.to else { return };
        let radius_m = mission.goal_radius_m.unwrap_or(HANDED_M);
        self.aims = vec![Aim::new(
            name.unwrap_or("its assigned area").to_owned(),
            Purpose::Occupy,
            at,
            radius_m,
            HANDED_POINTS,
        )];
        // Whoever hands an objective down has seen to the scouting and the timing.
        (self.phases.phase, self.phases.not_before) = (GamePhase::Middle, now.after(mission.wait_s.into()));
        (self.is_directed, self.planning) = (true, None);
        self.outbox.forget(|_| self.playbook.is_none());
        self.watch.demand("it has been given an objective".to_owned());
    }

    /// Leaves a unit and all below it alone, since they have orders from outside; or takes them back.
    pub fn set_taken(&mut self, unit: UnitId, is_taken: bool) {
        if self.roster.set_taken(unit, is_taken) {
            self.outbox.forget(|other| self.roster.is_under(other, unit));
            // What has been taken away is no loss, so the count of losses starts anew.
            let is_affected = |group: &roster::Group| {
                self.roster.is_under(group.unit, unit) || self.roster.is_under(unit, group.unit)
            };
            for (queue, _) in self.queues.iter_mut().zip(&self.roster.groups).filter(|one| is_affected(one.1))
            {
                queue.iter_mut().for_each(|job| job.began = None);
            }
            if self.playbook.is_some() {
                self.watch.suggest(
                    if is_taken {
                        "troops have been taken from it"
                    } else {
                        "troops have been given back to it"
                    }
                    .to_owned(),
                );
            }
        }
    }

    /// Whether `unit` is `above` or lies below it.
    pub fn is_under(&self, unit: UnitId, above: UnitId) -> bool {
        self.roster.is_under(unit, above)
    }

    /// Thinks for one second.
    pub fn think(&mut self, setting: &Setting, now: Tick, picture: &Picture) -> Directions {
        let mut out = Directions::default();
        let is_due = self.plans == 0 || now.is_turn(self.level.review_s, self.seed);
        let armory = self.armory.get_or_insert_with(|| Arc::new(Armory::new(setting))).clone();
        if is_due {
            self.spots.update(setting, picture);
            self.consider(setting, &armory, now, picture, &mut out);
        }
        let habits = Habits { temperament: &self.temperament, level: self.level };
        let plan =
            self.planning.as_mut().and_then(|planning| planning.work(setting, &mut self.atlas, habits));
        if plan.is_some() || (is_due && self.playbook.is_some()) {
            self.execute(setting, now, picture, plan, &mut out);
        }
        out
    }

    /// Takes up a new plan, if there is one, and gets on with the missions.
    fn execute(
        &mut self,
        setting: &Setting,
        now: Tick,
        picture: &Picture,
        mut plan: Option<Plan>,
        out: &mut Directions,
    ) {
        let is_new = plan.as_mut().is_some_and(|plan| self.adopt(setting, now, plan, out));
        let troops = self.roster.troops(picture);
        let destroyed = self.armory.as_ref().map_or(0.0, |armory| self.spots.destroyed(setting, armory));
        let enemy_losses = destroyed / self.watch.whole().max(1.0);
        let mut review = Review {
            setting,
            now,
            left_s: self.time_limit.since(now),
            enemy_losses,
            picture,
            habits: Habits { temperament: &self.temperament, level: self.level },
            roster: &self.roster,
            troops: &troops,
            spots: &self.spots,

            phases: &self.phases,
            forward: self.axis.map_or(self.roster.facing, |axis| axis.forward()),
            aims: &mut self.aims,
            queues: &mut self.queues,
            outbox: &mut self.outbox,
            out,
            turn: None,
        };
        if let Some(plan) = plan.filter(|_| is_new) {
            // Engineers work only behind troops who are there.
            let is_manned = |(job, troop): &(&Job, &roster::Troop)| {
                matches!(job.role, Role::Defend | Role::Secure)
                    && job.leaves_at.is_none()
                    && job
                        .aim
                        .as_ref()
                        .is_some_and(|aim| troop.at.distance(aim.at) <= aim.radius_m + estimate::NEAR_M)
            };
            let jobs =
                review.queues.iter().zip(&troops).filter_map(|(queue, troop)| Some((queue.first()?, troop)));
            let position = jobs.into_iter().find(is_manned).map(|(job, _)| job.to);
            self.support.employ_engineers(&mut review, plan.obstacle, position);
        }
        review.run();
        if let Some(caller) = self
            .seat
            .or(self.roster.headquarters.first().map(|party| party.unit))
            .or(troops.first().map(|troop| troop.unit))
        {
            self.support.review(&mut review, caller);
        }
        if let Some(turn) = review.turn {
            self.watch.note(turn);
        }
    }

    /// Puts a plan on record. Gives whether it replaces the one in hand.
    fn adopt(&mut self, setting: &Setting, now: Tick, plan: &mut Plan, out: &mut Directions) -> bool {
        let scheme = &mut plan.scheme;
        self.phases.budget(setting, now, self.time_limit, scheme.estimate.needed_s as f32);
        self.opened = self.opened.or(self.axis.map(|axis| (scheme.playbook, axis)));
        let standing: Vec<_> = Support::assignments(&self.roster, now).collect();
        scheme.assignments.extend(standing.iter().cloned());
        out.notes.push(StaffNote::Planned(Box::new(scheme.clone())));
        for one in standing.into_iter().filter(|_| self.playbook.is_none()) {
            out.notes.push(StaffNote::Mission {
                unit: one.unit,
                role: one.role,
                objective: None,
                reason: "it is its standing task".to_owned(),
            });
        }
        (self.planning, self.playbook) = (None, Some(scheme.playbook));
        let is_new = plan.queues.is_some();
        for (old, mut new) in self.queues.iter_mut().zip(plan.queues.take().into_iter().flatten()) {
            // Those who are to defend what they are defending stay in their holes.
            let keeps =
                |job: &Job| matches!(job.role, Role::Defend | Role::Secure) && job.leaves_at.is_none();
            let is_same = |job: &Job| {
                keeps(job)
                    && new.first().is_some_and(|next| {
                        keeps(next)
                            && next
                                .aim
                                .as_ref()
                                .is_some_and(|aim| job.serves(aim) && aim.holder == Holder::Ours)
                    })
            };
            if !old.first().is_some_and(is_same) {
                std::mem::swap(old, &mut new);
            }
        }
        // The plan in hand too is steered around what has been found since.
        for (queue, way) in self.queues.iter_mut().zip(&plan.ways) {
            if let (Some(job), Some((to, via))) = (queue.first_mut(), way)
                && job.to == *to
            {
                job.via.clone_from(via);
                job.stations.iter_mut().for_each(|station| station.passed = 0);
            }
        }
        if is_new {
            self.support.fires.clone_from(&scheme.fires);
        }
        is_new
    }
}
