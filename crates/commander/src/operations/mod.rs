//! The commanders above aggregates, up to those of divisions, corps and sides.
//!
//! Each shares its objectives among the units directly under it, by sectors, and keeps a reserve until the enemy is
//! found. Whoever gets a sector does the same, down to the aggregates that go and fight.

mod planning;
mod sectors;
mod stakes;
mod units;

use defilade_base::{Tick, UnitId, Vec2, math};
use defilade_model::{
    Branch, Bulk, Dossier, DrillId, Echelon, Mission, Order, Picture, Progress, Setting, Temperament,
};
use serde::{Deserialize, Serialize};

use crate::Directions;
use stakes::Stake;
use units::Unit;

/// Seconds between its looks at the picture, and until all its units have first reported.
const REVIEW_S: u32 = 240;
const MUSTER_S: u32 = 90;
/// The radius of an objective that is handed down without one.
const HANDED_M: f32 = 400.0;
/// Guns follow this far behind, and nothing that follows is sent this near to an enemy.
const GUNS_BEHIND_M: f32 = 5000.0;
const UNSAFE_M: f32 = 2500.0;

/// What a headquarters is at.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Charge {
    #[default]
    None,
    /// All of its side's objectives, or those of these names.
    All,
    Named(Vec<String>),
    /// The objectives in an area, or the area itself if it holds none.
    Sector(Vec2, f32),
    /// A task that it has yet to pass on, or has.
    Relay(Mission),
    Relayed,
}

/// All that a headquarters goes by in one step.
pub struct Occasion<'a> {
    /// The map and the catalog.
    pub setting: &'a Setting,
    /// The time.
    pub now: Tick,
    /// What it believes.
    pub picture: &'a Picture,
    /// What its side has been told.
    pub dossier: &'a Dossier,
    /// What its side's commanders are like.
    pub temperament: &'a Temperament,
    /// Whether it may give orders to a unit directly under it.
    pub is_free: &'a (dyn Fn(UnitId) -> bool + Sync),
}

/// The commander of a side or a unit that has aggregates under it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Headquarters {
    units: Vec<Unit>,
    charge: Charge,
    /// In order along the front.
    stakes: Vec<Stake>,
    /// The way to them when they were set.
    forward: Vec2,
    review: Tick,
    /// Where its own troops were last sent.
    post: Option<Vec2>,
}

impl Headquarters {
    /// Puts a unit directly under it. `plans` says that this has a commander who can be given a whole sector.
    pub fn enlist(&mut self, setting: &Setting, dossier: &Dossier, unit: UnitId, plans: bool) {
        if self.units.iter().all(|known| known.id != unit) {
            self.units.extend(Unit::new(setting, dossier, unit, plans));
            self.review = Tick(0);
        }
    }

    /// Whether it has companies or anything larger to carry out its tasks.
    pub fn leads(&self) -> bool {
        self.units.iter().any(|unit| unit.fights() && unit.echelon > Echelon::Platoon)
    }

    /// Has it fight for the objectives of these `names`, or with none for all of its side's.
    pub fn aim_at(&mut self, names: Option<Vec<String>>) {
        self.take_charge(names.map_or(Charge::All, Charge::Named));
    }

    /// The names of those of its side's objectives that it has been told to fight for.
    pub fn objectives(&self, dossier: &Dossier) -> Vec<String> {
        match &self.charge {
            Charge::All => dossier.objectives.iter().map(|objective| objective.name.clone()).collect(),
            Charge::Named(names) => names.clone(),
            _ => Vec::new(),
        }
    }

    /// Gives it a task. It plans for `secure`, and passes any other on to its units in the formation that they have.
    pub fn direct(&mut self, mission: Mission) {
        self.take_charge(match mission.to.filter(|_| mission.drill == DrillId::SECURE) {
            Some(at) => Charge::Sector(at, mission.goal_radius_m.unwrap_or(HANDED_M)),
            None => Charge::Relay(mission),
        });
    }

    /// Has it give no more orders until it has another task.
    pub fn stand_down(&mut self) {
        self.take_charge(Charge::None);
    }

    fn take_charge(&mut self, charge: Charge) {
        (self.charge, self.review) = (charge, Tick(0));
        self.units.iter_mut().for_each(|unit| (unit.sent, unit.sector) = (None, None));
    }

    fn fighters(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| unit.fights())
    }

    /// Its fighting units together, as they last reported.
    pub fn force(&self) -> Bulk {
        let value: f32 = self.fighters().map(|unit| unit.value).sum();
        let weighted: Vec2 = self.fighters().map(|unit| unit.at * unit.value).sum();
        let plain = || math::centroid(self.units.iter().map(|unit| unit.at)).unwrap_or_default();
        Bulk {
            at: if value > 0.0 { weighted / value } else { plain() },
            value,
            whole: self.fighters().map(|unit| unit.whole).sum(),
            class: None,
            is_marching: false,
            threat: self.fighters().find_map(|unit| unit.fighting),
            gun_range_m: 0.0,
        }
    }

    /// How far its units have got with its task.
    pub fn progress(&self, picture: &Picture) -> Progress {
        match self.charge {
            Charge::None => Progress::Done,
            Charge::Relayed => self.fighters().map(|unit| unit.progress(picture)).min().unwrap_or_default(),
            Charge::Relay(_) => Progress::Working,
            _ if !self.stakes.is_empty() && self.stakes.iter().all(|stake| stake.is_ours) => Progress::Ready,
            _ => Progress::Working,
        }
    }

    /// Thinks for one step. `seat` is the echelon of its unit, and where its own troops are. Gives what it has decided, and
    /// where those should move up to.
    pub fn think(
        &mut self,
        occasion: &Occasion,
        seat: Option<(Echelon, Vec2)>,
    ) -> (Directions, Option<Vec2>) {
        let (mut out, now) = (Directions::default(), occasion.now);
        for unit in &mut self.units {
            unit.update(occasion.picture, now.0 >= MUSTER_S);
            if !(occasion.is_free)(unit.id) {
                (unit.sent, unit.sector) = (None, None);
            }
        }
        if now < self.review || matches!(self.charge, Charge::None) {
            return (out, None);
        }
        self.review = now.after(if now.0 < MUSTER_S { MUSTER_S } else { REVIEW_S });
        let behind_m = match seat.map(|(echelon, _)| echelon) {
            Some(Echelon::Corps) => 15_000.0,
            Some(Echelon::Division) | None => 7000.0,
            Some(Echelon::Brigade) => 3000.0,
            Some(_) => 1200.0,
        };
        let reserve = match self.charge {
            Charge::Relay(mission) => {
                self.relay(occasion, mission, &mut out);
                None
            }
            Charge::Relayed => None,
            _ => self.plan(occasion, &mut out),
        };

        let front = self.force().at;
        for unit in self.units.iter_mut().filter(|unit| (occasion.is_free)(unit.id) && unit.value > 0.0) {
            let behind_m = if unit.branch == Branch::Artillery { GUNS_BEHIND_M } else { behind_m };
            let sent = unit.sent.map(|(_, to)| to);
            let post = post(occasion, front, (unit.at, sent), behind_m);
            if let Some(to) = post.filter(|_| !unit.fights() || reserve == Some(unit.id)) {
                unit.sent = Some((now, to));
                out.orders.push(Order::new(unit.id, Mission::new("move").to(to).into()));
            }
        }
        let own = seat
            .filter(|_| self.leads())
            .and_then(|(_, at)| post(occasion, front, (at, self.post), behind_m));
        self.post = own.or(self.post);
        (out, own)
    }

    fn relay(&mut self, occasion: &Occasion, mission: Mission, out: &mut Directions) {
        let middle = self.force().at;
        let widest_m = self.fighters().map(|unit| unit.at.distance(middle)).fold(1.0, f32::max);
        let scale = mission.goal_radius_m.map_or(1.0, |radius_m| (radius_m / widest_m).min(1.0));
        let takes_part = |unit: &&mut Unit| {
            let is_fit = match mission.drill == DrillId::of("shell") {
                true => unit.has_guns,
                false => unit.fights() || mission.to.is_none(),
            };
            is_fit && (occasion.is_free)(unit.id)
        };
        for unit in self.units.iter_mut().filter(takes_part) {
            let mut own = mission;
            own.to = mission
                .to
                .map(|to| occasion.setting.terrain.grid().clamp(to + (unit.at - middle) * scale, 50.0));
            own.goal_radius_m = None;
            unit.sent = Some((occasion.now, own.to.unwrap_or(unit.at)));
            out.orders.push(Order::new(unit.id, own.into()));
        }
        self.charge = Charge::Relayed;
    }
}

/// Where one who follows the `front` should move up to from where it is, unless it has been sent about there.
fn post(occasion: &Occasion, front: Vec2, (at, sent): (Vec2, Option<Vec2>), behind_m: f32) -> Option<Vec2> {
    let post = front.move_towards(at, behind_m);
    let is_lagging =
        [Some(at), sent].into_iter().flatten().all(|place| place.distance(post) > behind_m / 2.0);
    let is_safe = || {
        occasion.picture.tracks().iter().all(|track| track.destroyed || track.at.distance(post) > UNSAFE_M)
    };
    (is_lagging && is_safe()).then_some(post)
}
