//! Writing the orders that share a task out, for each layout.

use defilade_base::{UnitId, Vec2, math};
use defilade_model::drill::{Action, Drill, Gait, Layout};
use defilade_model::{Activity, Branch, DrillId, Formation, Mission};
use defilade_terrain::MobilityClass;

use super::command::LEG_M;
use super::layout::{self, Front, Member};
use super::roaming::SCOUTED_M;
use crate::knowledge::routes::{self, Wish};
use crate::{Decisions, Situation};

/// A headquarters' own party sets off this long after an attack, so that it does not lead it.
const PARTY_LAG_S: u16 = 180;
/// A second echelon follows at about this speed.
const FOLLOWING_MPS: f32 = 5.0;
/// In column each platoon takes this much road, and sets off this long after the one before.
const ROAD_SPACE_M: f32 = 250.0;
const ROAD_TIME_S: u32 = 30;
/// In an assembly area companies are about this far apart.
const ASSEMBLY_M: f32 = 350.0;
/// Each platoon screens this width, unless the order says otherwise.
const SECTOR_M: f32 = 800.0;

/// A headquarters at work on one task.
pub(super) struct Staff<'a, 'b> {
    pub(super) situation: Situation<'a>,
    pub(super) drill: &'a Drill,
    /// As it is passed on.
    pub(super) mission: Mission,
    pub(super) members: Vec<Member>,
    pub(super) out: &'b mut Decisions,
}

impl Staff<'_, '_> {
    pub(super) fn is_fighting(&self) -> bool {
        let mut parts = self.members.iter().flat_map(|member| layout::parts(self.situation, member.unit));
        parts.any(|part| part.activity == Activity::Fighting)
    }

    /// The task of the headquarters' own party, behind the last of `stations`.
    pub(super) fn party(&self, drill: &str, front: Front, stations: &[layout::Station]) -> Mission {
        let back_m = stations.iter().map(|station| station.back_m).fold(0.0, f32::max);
        let behind_m = back_m + layout::depth_m(self.situation) / 2.0;
        let at = layout::fit(self.situation, front.middle, -front.forward * behind_m);
        self.errand(DrillId::of(drill)).to(at)
    }

    /// Another drill in the manner of the task, with no goal yet.
    pub(super) fn errand(&self, drill: DrillId) -> Mission {
        let mut mission = self.mission;
        (mission.drill, mission.to, mission.via, mission.goal_radius_m) = (drill, None, None, None);
        mission
    }

    pub(super) fn abreast(&self, front: Front) -> (Vec<(UnitId, Mission)>, Option<Mission>) {
        let (situation, layout) = (self.situation, self.drill.layout);
        let stays_back = |member: &Member| match layout {
            Layout::Waves => !member.is_of_the_line(),
            Layout::Abreast => member.branch == Branch::Transport,
            _ => false,
        };
        let has_line = !self.members.iter().all(stays_back);
        let (trains, line): (Vec<Member>, _) =
            self.members.iter().partition(|member| has_line && stays_back(member));
        let stations = layout::stations(situation, &line, front);
        let order = |station: &layout::Station| {
            let mut mission = self.mission.to(station.at);
            mission.goal_radius_m = front.width_m.map(|_| station.width_m / 2.0);
            mission.via.take_if(|_| layout != Layout::Abreast);
            if layout == Layout::Waves {
                // A second wave sets off later, and ends close behind the first.
                mission.to = Some(layout::fit(situation, station.at, front.forward * 0.7 * station.back_m));
                mission.wait_s = (station.back_m / FOLLOWING_MPS / 2.0) as u16;
            }
            (station.unit, mission)
        };
        let own_task = match situation.setting.drills.is_standing(self.drill) {
            true if self.drill.steps.iter().any(|step| step.action == Action::Dig) => "defend",
            true => "occupy",
            false => "move",
        };
        let mut party = self.party(own_task, front, &stations);
        party.wait_s = if layout == Layout::Waves { PARTY_LAG_S } else { 0 };
        let rear = Front {
            middle: party.to.unwrap_or(front.middle),
            width_m: None,
            formation: Some(Formation::Line),
            ..front
        };
        let rear = layout::stations(
            situation,
            &trains,
            Front { middle: layout::fit(situation, rear.middle, -front.forward * ROAD_SPACE_M), ..rear },
        );
        let following = rear.iter().map(|station| (station.unit, party.to(station.at)));
        (stations.iter().map(order).chain(following).collect(), Some(party))
    }

    /// The nearest leads. Platoons halt each short of the one before, and companies around the goal.
    pub(super) fn column(&self, from: Vec2, goal: Vec2) -> (Vec<(UnitId, Mission)>, Option<Mission>) {
        let way =
            way(self.situation, &self.mission, from, goal, Gait::Road).unwrap_or_else(|_| vec![from, goal]);
        let (mut members, length_m) = (self.members.clone(), math::line_length(&way));
        let ahead = routes::along(&way, LEG_M);
        members.sort_by(|a, b| a.at.distance(ahead).total_cmp(&b.at.distance(ahead)));
        let marks_m = marks_m(&way, self.situation.waypoints(&self.mission));
        let is_large = members.iter().any(|member| member.platoons > 1);
        let (mut platoons, mut places_left) = (0, members.len() + 1);
        let mut next = |count: u32| {
            let end_m = length_m - if is_large { 0.0 } else { platoons as f32 * ROAD_SPACE_M };
            places_left -= 1;
            let aside = math::spiral(places_left as f32) * if is_large { ASSEMBLY_M } else { 0.0 };
            let mut mission = self.mission.to(layout::fit(self.situation, routes::along(&way, end_m), aside));
            mission.via_omitted +=
                marks_m.iter().filter(|&&mark_m| mark_m > end_m - ROAD_SPACE_M / 2.0).count() as u16;
            mission.wait_s = (platoons * ROAD_TIME_S).min(u16::MAX.into()) as u16;
            platoons += count;
            mission
        };
        let orders = members.iter().map(|member| (member.unit, next(member.platoons))).collect();
        (orders, Some(next(1)))
    }

    /// A line is cut into lengths, and an area to be scouted into rounds.
    pub(super) fn sectors(&self, front: Front) -> (Vec<(UnitId, Mission)>, Option<Mission>) {
        let (situation, count) = (self.situation, self.members.len() as f32);
        let is_area = self.drill.steps.iter().any(|step| step.action == Action::Scout);
        let platoons = self.members.iter().map(|member| member.platoons).sum::<u32>() as f32;
        let usual_m = if is_area { 2.0 * SCOUTED_M * platoons.sqrt() } else { SECTOR_M * platoons };
        let width_m = front.width_m.unwrap_or(usual_m);
        let front = Front { width_m: Some(width_m), formation: Some(Formation::Line), ..front };
        let stations = layout::stations(situation, &self.members, front);
        let order = |(number, station): (usize, &layout::Station)| {
            let mut mission = self.mission.to(station.at);
            mission.goal_radius_m = Some(station.width_m / 2.0);
            mission.toward = Some(situation.on_map(station.at + front.forward * LEG_M));
            if is_area && count > 1.0 {
                let around = Vec2::from_angle(std::f32::consts::TAU * ((number as f32 + 0.5) / count - 0.5));
                mission.to =
                    Some(situation.on_map(front.middle + around.rotate(front.forward) * width_m / 4.0));
                mission.goal_radius_m = Some(width_m / 2.0 * (1.5 / count).sqrt().max(0.55));
            }
            (station.unit, mission)
        };
        let rear =
            layout::fit(situation, front.middle, -front.forward * if is_area { width_m } else { SECTOR_M });
        (
            stations.iter().enumerate().map(order).collect(),
            Some(self.party("move", Front { middle: rear, ..front }, &[])),
        )
    }
}

/// The way of the whole force, for the vehicles or the feet that its headquarters has.
pub(super) fn way(
    situation: Situation,
    mission: &Mission,
    from: Vec2,
    goal: Vec2,
    gait: Gait,
) -> Result<Vec<Vec2>, String> {
    let class =
        situation.leaders(false).map_or(MobilityClass::Tracked, |leaders| situation.class_of(&leaders));
    let mobility = situation.setting.catalog.mobility.of(class);
    let from = situation.ground().nearest_standing(mobility, from, LEG_M / 3.0).unwrap_or(from);
    let stops: Vec<Vec2> = situation.waypoints(mission).iter().copied().chain([goal]).collect();
    routes::through(situation, Wish::new(class, gait), from, &stops)
}

/// How far along `way` it passes each of `waypoints`, which it does in turn.
pub(super) fn marks_m(way: &[Vec2], waypoints: &[Vec2]) -> Vec<f32> {
    let mut index = 0;
    let mark_m = |waypoint: &Vec2| {
        let gap_m = |index: &usize| way[*index].distance(*waypoint);
        index = (index..way.len()).min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)))?;
        Some(math::line_length(&way[..=index]))
    };
    waypoints.iter().filter_map(mark_m).collect()
}
