//! Where a headquarters puts its units.

use defilade_base::{UnitId, Vec2, math};
use defilade_model::drill::Drill;
use defilade_model::{Activity, Branch, Echelon, Formation, Status};

use crate::knowledge::places;
use crate::{Situation, formation};

/// Each unit of a second echelon is this many times as far behind as a company's, for each level above that.
const DEPTH_BY_LEVEL: f32 = 2.0;
/// Units that would have one place stand this far behind each other.
const QUEUE_M: f32 = 300.0;
/// No unit is sent this near to what is off limits.
const LIMIT_MARGIN_M: f32 = 60.0;

/// A unit directly below a headquarters, as the headquarters knows it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) unit: UnitId,
    pub(super) platoons: u32,
    pub(super) at: Vec2,
    pub(super) value: f32,
    pub(super) branch: Branch,
    /// Whether any part of it can take a task.
    pub(super) is_able: bool,
}

impl Member {
    /// Whether it is meant to close with the enemy, as scouts, missiles and trucks are not.
    pub(super) fn is_of_the_line(&self) -> bool {
        !matches!(self.branch, Branch::Reconnaissance | Branch::AntiTank | Branch::Transport)
    }
}

/// The last word from each part of a unit directly below.
pub(super) fn parts<'a>(situation: Situation<'a>, unit: UnitId) -> impl Iterator<Item = &'a Status> {
    let below =
        situation.charter.juniors.iter().filter(move |junior| junior.under == unit && junior.unit != unit);
    let units = std::iter::once(unit).chain(below.map(|junior| junior.unit));
    units.filter_map(move |unit| situation.percept.picture.friend(unit))
}

/// The units directly below, for `drill`. With `planned`, those that have a plan of their own are left out.
pub(super) fn members(situation: Situation, drill: &Drill, planned: bool, fallback: Vec2) -> Vec<Member> {
    let junior = |unit| situation.charter.juniors.iter().find(move |junior| junior.unit == unit);
    let free = situation
        .subordinates
        .iter()
        .filter(|one| !(planned && junior(one.unit).is_some_and(|it| it.planned)));
    let is_fit = |status: &&Status| {
        !status.activity.is_out_of_action() || (status.activity == Activity::Broken && !drill.is_offensive())
    };
    let member = |subordinate: &crate::Subordinate| {
        let unit = subordinate.unit;
        let able = || parts(situation, unit).filter(is_fit);
        let start = junior(unit).map_or(fallback, |junior| junior.start);
        Member {
            unit,
            platoons: subordinate.platoons,
            branch: junior(unit).map_or(Branch::Infantry, |junior| junior.branch),
            at: math::centroid(able().map(|status| status.at)).unwrap_or(start),
            value: able().map(|status| status.value).sum(),
            is_able: able().next().is_some() || parts(situation, unit).next().is_none(),
        }
    };
    free.map(member).collect()
}

/// How far a second echelon, or the headquarters itself, is behind.
pub(super) fn depth_m(situation: Situation) -> f32 {
    let levels = (situation.echelon() as u8).saturating_sub(Echelon::Company as u8);
    situation.tactics.echelon_depth_m * math::pow(DEPTH_BY_LEVEL, levels.into())
}

/// The ground that units are laid out on.
#[derive(Clone, Copy)]
pub(super) struct Front {
    pub(super) middle: Vec2,
    pub(super) forward: Vec2,
    /// If none, it goes by the doctrine.
    pub(super) width_m: Option<f32>,
    /// If none, the units stand in the doctrine's two echelons.
    pub(super) formation: Option<Formation>,
}

/// One unit's place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Station {
    pub(super) unit: UnitId,
    pub(super) at: Vec2,
    /// How far it lies behind the front, and how wide it is.
    pub(super) back_m: f32,
    pub(super) width_m: f32,
}

/// A place for each of `members`, in the order that they stand from right to left, so that no ways cross.
pub(super) fn stations(situation: Situation, members: &[Member], front: Front) -> Vec<Station> {
    let tactics = situation.tactics;
    let interval_m = situation.doctrine().platoon_interval_m * tactics.frontage;
    let width_m = |member: &Member| (member.platoons as f32 * tactics.first_echelon).ceil() * interval_m;
    let mean_m = members.iter().map(width_m).sum::<f32>() / members.len().max(1) as f32;
    let mut members = members.to_vec();
    // The strongest lead, and of equals those that are already in front.
    let rank = |member: &Member| {
        (member.is_of_the_line(), (member.value / 20.0).round(), front.forward.dot(member.at))
    };
    members.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));
    let share = if front.formation.is_some() { 1.0 } else { tactics.first_echelon };
    let leading = ((members.len() as f32 * share).round() as usize).max(1).min(members.len());
    let (first, second) = members.split_at_mut(leading);

    let mut stations = Vec::new();
    for (echelon, behind_m) in [(first, 0.0), (second, depth_m(situation))] {
        let step_m = front.width_m.map_or(mean_m, |width_m| width_m / echelon.len().max(leading) as f32);
        let slots = formation::slots(front.formation.unwrap_or(Formation::Line), echelon.len());
        echelon.sort_by(|a, b| front.forward.perp_dot(a.at).total_cmp(&front.forward.perp_dot(b.at)));
        let mut undealt = echelon;
        for lane in slots.chunk_by(|a, b| a.left == b.left) {
            let (file, rest) = undealt.split_at_mut(lane.len());
            file.sort_by(|a, b| front.forward.dot(b.at).total_cmp(&front.forward.dot(a.at)));
            for (member, slot) in file.iter().zip(lane) {
                let back_m = behind_m + slot.back * step_m;
                let offset = front.forward.rotate(Vec2::new(-back_m, slot.left * step_m));
                let mut at = fit(situation, front.middle, offset);
                // With no room beside those who have a place, it stays behind them.
                while stations.iter().any(|other: &Station| other.at == at) {
                    let behind = at - front.forward * QUEUE_M;
                    if !situation.setting.terrain.grid().contains(behind) {
                        break;
                    }
                    at = behind;
                }
                stations.push(Station { unit: member.unit, at, back_m, width_m: step_m });
            }
            undealt = rest;
        }
    }
    stations
}

/// As much of `offset` from `middle` as stays on the map, on this bank and within bounds.
pub(super) fn fit(situation: Situation, middle: Vec2, offset: Vec2) -> Vec2 {
    let mut places =
        [1.0, 0.8, 0.6, 0.4, 0.2].into_iter().map(|share| situation.on_map(middle + offset * share));
    let is_fit = |&at: &Vec2| {
        places::is_dry_between(situation, middle, at)
            && situation.bounds().forbidding(at, LIMIT_MARGIN_M).is_none()
    };
    places.find(is_fit).unwrap_or(middle)
}
