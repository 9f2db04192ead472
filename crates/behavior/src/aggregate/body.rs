//! What a closed aggregate does with its own troops: its task, its way and its morale.

use defilade_base::{Draws, Tick, Vec2};
use defilade_model::{Activity, Bulk, Charter, DrillId, Manner, Mission, Morale, Progress, WeaponsControl};
use defilade_terrain::Edits;
use serde::{Deserialize, Serialize};

use super::gist::Gist;
use super::{Outlook, approach};

/// It does not march to a place that is this near, and falls short of one that it gets no nearer to than that.
const THERE_M: f32 = 100.0;
const SHORT_M: f32 = 400.0;
/// A fire mission takes this long.
const SHELLING_S: u32 = 60;
/// One that breaks runs this far, and does so again when it has lost this share of what it then had.
const FLIGHT_M: f32 = 2500.0;
const SECOND_BREAK: f32 = 0.3;
/// The most willing bear this much more than middling troops.
const WILL: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Stage {
    /// It has yet to find its way.
    Unrouted,
    Going,
    Short,
    #[default]
    There,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Body {
    mission: Option<(Mission, Tick)>,
    stage: Stage,
    /// The places that it has yet to pass, the last first.
    stops: Vec<Vec2>,
    /// How many changes to the map it knew of when it chose its way.
    edits: usize,
    pub morale: Morale,
    /// The share of its value at whose loss it next breaks, if it has before.
    bearable: Option<f32>,
}

fn count(edits: &Edits) -> usize {
    edits.dropped_bridges().count() + edits.ditches().len() + edits.crossings().len()
}

/// The share of its value that it has lost.
fn losses(own: &Bulk) -> f32 {
    1.0 - own.value / own.whole.max(f32::EPSILON)
}

impl Body {
    pub fn mission(&self) -> Option<Mission> {
        self.mission.map(|(mission, _)| mission)
    }

    /// Takes up a task, or with none stands.
    pub fn begin(&mut self, charter: &Charter, outlook: &Outlook, mission: Option<Mission>) {
        self.mission = mission.map(|mission| (mission, outlook.now));
        if self.morale == Morale::Broken {
            return;
        }
        let route =
            mission.and_then(|mission| Some((charter.measures.get(&mission.via?)?, mission.via_omitted)));
        let via = route.map_or(&[][..], |(route, omitted)| {
            &route.points[..route.points.len().saturating_sub(omitted.into())]
        });
        let goal = mission.and_then(|mission| self.gist(outlook).goal(&mission, outlook.own.at));
        let enemy =
            mission.filter(|one| one.drill == DrillId::SECURE && via.is_empty()).and_then(|one| one.toward);
        let turn = enemy.and_then(|enemy| approach::turning_point(outlook, enemy));
        (self.stops, self.stage) =
            (goal.into_iter().chain(turn).chain(via.iter().rev().copied()).collect(), Stage::Unrouted);
    }

    /// Has it find its way anew, since it is not where it was, and leave out the stops that now lie behind it.
    pub fn find_itself(&mut self, at: Vec2) {
        if let Some(&goal) = self.stops.first() {
            while self.stops.pop_if(|stop| stop.distance(goal) > at.distance(goal)).is_some() {}
        }
        self.stage = Stage::Unrouted;
    }

    fn gist(&self, outlook: &Outlook) -> Gist {
        let drills = &outlook.setting.drills;
        let drill = self.mission().and_then(|mission| drills.get(mission.drill));
        drill.map(|drill| Gist::of(drills, drill)).unwrap_or_default()
    }

    /// Breaks, or rallies. Gives whether it has.
    pub fn weigh_losses(&mut self, charter: &Charter, outlook: &Outlook) -> bool {
        let own = &outlook.own;
        let first = || {
            let will = if charter.realism.profile {
                1.0 + WILL * charter.character.profile.motivation.edge()
            } else {
                1.0
            };
            outlook.setting.catalog.aggregate.play.breakpoint
                * will
                * Draws::new(charter.seed, "breakpoint").between(0.75, 1.25)
        };
        match (self.morale, own.threat) {
            (Morale::Broken, _)
                if matches!(self.stage, Stage::There | Stage::Short) || own.class.is_none() =>
            {
                self.rally(own);
            }
            (Morale::Steady | Morale::Spent, Some(threat))
                if charter.realism.friction
                    && own.value > 0.0
                    && losses(own) >= self.bearable.unwrap_or_else(first) =>
            {
                let refuge = own.at + (own.at - threat).normalize_or(Vec2::Y) * FLIGHT_M;
                self.stops = vec![outlook.setting.terrain.grid().clamp(refuge, THERE_M)];
                (self.morale, self.stage, self.mission) = (Morale::Broken, Stage::Unrouted, None);
            }
            _ => return false,
        }
        true
    }

    fn rally(&mut self, own: &Bulk) {
        (self.morale, self.bearable) =
            (Morale::Spent, Some(losses(own) + SECOND_BREAK * (1.0 - losses(own))));
        self.stops.clear();
        self.stage = Stage::Unrouted;
    }

    /// Ends the flight of one that has opened. Gives the place that its entities should withdraw to.
    pub fn rally_as_entities(&mut self, outlook: &Outlook) -> Option<Vec2> {
        let refuge = self.stops.first().copied().unwrap_or(outlook.own.at);
        (self.morale == Morale::Broken).then(|| {
            self.rally(&outlook.own);
            refuge
        })
    }

    /// Gets on with its march. Gives a new way, if it needs one.
    pub fn march(&mut self, outlook: &Outlook) -> Option<Vec<(Vec2, f32)>> {
        let (own, edits) = (&outlook.own, outlook.picture.edits());
        if self.stage == Stage::Going && !own.is_marching {
            let is_short = self.stops.pop().is_some_and(|stop| stop.distance(own.at) > SHORT_M);
            self.stage = if is_short && self.stops.is_empty() { Stage::Short } else { Stage::Unrouted };
        }
        let has_news = std::mem::replace(&mut self.edits, count(edits)) != self.edits;
        if !(self.stage == Stage::Unrouted || (self.stage == Stage::Going && has_news)) {
            return None;
        }
        while self.stops.pop_if(|stop| stop.distance(own.at) <= THERE_M).is_some() {}
        let Some(&stop) = self.stops.last() else {
            self.stage = Stage::There;
            return Some(Vec::new());
        };
        let route = outlook.router.route_toward(edits, own.class?, own.at, stop);
        let limit_kmh = self.mission().and_then(|mission| mission.speed_kmh);
        let limit_mps =
            limit_kmh.unwrap_or(f32::MAX).min(outlook.setting.catalog.doctrine.march_speed_kmh) / 3.6;
        self.stage = Stage::Going;
        let legs = route.iter().flat_map(|route| route.points.windows(2).zip(route.arrivals_s.windows(2)));
        let leg = |(ends, times): (&[Vec2], &[f32])| {
            (ends[1], (ends[0].distance(ends[1]) / (times[1] - times[0])).min(limit_mps))
        };
        Some(legs.map(leg).filter(|&(_, speed_mps)| speed_mps > 0.0).collect())
    }

    pub fn manner(&self, charter: &Charter, outlook: &Outlook) -> Manner {
        let (gist, mut manner) = (self.gist(outlook), Manner::default());
        let procedures = self.mission().map(|mission| mission.procedures).unwrap_or_default();
        manner.is_fleeing = self.morale == Morale::Broken;
        manner.is_deployed = gist.is_deployed;
        manner.digs = gist.digs;
        manner.holds_fire = gist.holds_fire
            || procedures.or(charter.character.procedures).weapons == Some(WeaponsControl::Hold);
        manner.toward = self.mission().and_then(|mission| mission.toward);
        manner.shells = gist.shells;
        manner.skill =
            if charter.realism.profile { charter.character.profile.weapon_skill.edge() } else { 0.0 };
        manner
    }

    pub fn is_short(&self) -> bool {
        self.stage == Stage::Short
    }

    pub fn progress(&self, outlook: &Outlook) -> Progress {
        let Some((mission, began)) = self.mission else { return Progress::Done };
        let drills = &outlook.setting.drills;
        match self.stage {
            Stage::Unrouted | Stage::Going => Progress::Working,
            _ if self.gist(outlook).shells && outlook.now.since(began) < SHELLING_S => Progress::Working,
            _ if drills.get(mission.drill).is_some_and(|drill| drills.is_standing(drill)) => Progress::Ready,
            _ => Progress::Done,
        }
    }

    pub fn activity(&self, outlook: &Outlook, has_orders: bool) -> Activity {
        let own = &outlook.own;
        match self.stage {
            _ if own.value <= 0.0 && own.whole > 0.0 => Activity::Destroyed,
            _ if self.morale != Morale::Steady => Activity::Broken,
            _ if own.threat.is_some() => Activity::Fighting,
            _ if own.class.is_none() && own.whole > 0.0 => Activity::Stranded,
            Stage::Going => Activity::Moving,
            _ if has_orders => Activity::Preparing,
            Stage::Short => Activity::Blocked,
            _ => Activity::Idle,
        }
    }
}
