//! What each seat may see. All that is sent to a player about the field is made here.

use std::borrow::Cow;

use defilade_base::{SideId, UnitId};
use defilade_engine::{Battle, GroupId};
use defilade_model::{Picture, Report};
use defilade_terrain::Edits;

use super::table::{Role, Seat, Stage};
use super::{Game, LONGEST_WINDOW_S};
use crate::view::View;
use crate::view::belief::Belief;
use crate::view::truth::Truth;

/// Fire is shown for at least this long, and longer if the clock runs fast.
const SHORTEST_WINDOW_S: u32 = 5;

impl Game {
    /// The headquarters that a seat is with. The commander of a whole side is with its first unit, as on the radio.
    fn posts(&self, seat: &Seat) -> Vec<UnitId> {
        let mut units = seat.units_in(&self.scenario);
        units.truncate(if seat.units.is_empty() { 1 } else { units.len() });
        let all = units.clone();
        units.retain(|&unit| all.iter().all(|&other| other == unit || !self.scenario.is_within(unit, other)));
        units
    }

    pub(super) fn sees_side(&self, seat: &Seat) -> bool {
        seat.role == Role::Observer || seat.units.is_empty() || self.table.shares_picture
    }

    /// What a seat of `side` knows.
    pub fn picture_of<'a>(&self, battle: &'a Battle, seat: &Seat, side: SideId) -> Cow<'a, Picture> {
        let world = battle.world();
        let own = self
            .posts(seat)
            .into_iter()
            .filter_map(|unit| world.group_of(unit))
            .map(|group| world.group_picture(group));
        let mut pictures = self.sees_side(seat).then(|| world.side_picture(side)).into_iter().chain(own);
        let mut all = pictures.next().map_or_else(Cow::default, Cow::Borrowed);
        for other in pictures {
            merge(all.to_mut(), other);
        }
        // Nobody needs a radio to know how the party that he is with is doing.
        for group in self.posts(seat).into_iter().filter_map(|unit| world.group_of(unit)) {
            if let Some(status) = battle.last_status(group) {
                all.to_mut().learn(&Report::Status(status));
                all.to_mut().learn(&Report::Standing(battle.standing(group)));
            }
        }
        all
    }

    /// How a seat believes that the map has changed.
    pub fn edits_of(&self, seat: &Seat) -> Edits {
        match (self.battle(), seat.side_in(&self.scenario)) {
            (Some(battle), Some(side)) => self.picture_of(battle, seat, side).edits().clone(),
            (Some(battle), None) if seat.sees_truth() => battle.world().edits().clone(),
            _ => Edits::default(),
        }
    }

    /// The field as a seat sees it now.
    pub fn view_of(&self, seat: &Seat) -> View {
        let nothing = View { time: self.now().0, ..View::default() };
        let Some(battle) = self.battle().filter(|_| self.table.stage != Stage::Lobby) else { return nothing };
        let truth = Truth { battle, scenario: &self.scenario, roll: &self.roll };
        let window_s = (self.table.speed / 3).clamp(SHORTEST_WINDOW_S, LONGEST_WINDOW_S);
        let mut view = match seat.side_in(&self.scenario) {
            Some(side) => self.belief(&truth, seat, side, window_s),
            None if seat.sees_truth() => {
                let mut view = truth.view();
                view.add_effects(&self.lingering, window_s, &truth);
                view
            }
            None => nothing,
        };
        view.units.retain(|mark| {
            self.removed.is_empty() || !self.roll.find(&mark.id).is_some_and(|unit| self.is_removed(unit))
        });
        view.sky = battle.world().conditions().into();
        view
    }

    fn belief(&self, truth: &Truth, seat: &Seat, side: SideId, window_s: u32) -> View {
        let (world, scenario) = (truth.battle.world(), &*self.scenario);
        let (picture, posts) = (self.picture_of(truth.battle, seat, side), self.posts(seat));
        let look_up = |entity| (world.entity(entity).unit, world.track_of(side, entity));
        let belief = Belief {
            scenario,
            roll: &self.roll,
            side,
            now: world.now(),
            picture: &picture,
            look_up: &look_up,
        };
        let is_own = |unit| self.sees_side(seat) || posts.iter().any(|&post| scenario.is_within(unit, post));
        let mut view = belief.view(&self.setup.terrain, is_own);
        view.add_effects(&self.lingering, window_s, &belief);
        // Until H-hour everyone is where he was told to be, and after it a seat sees those that it is with.
        let is_near = |&(group, unit): &(GroupId, UnitId)| {
            let is_assembling =
                world.now().0 == 0 && scenario.units[unit.index()].side == side && is_own(unit);
            is_assembling || posts.iter().any(|&post| world.group_of(post) == Some(group))
        };
        let groups = world.groups().enumerate().map(|(index, info)| (GroupId::at(index), info.unit));
        let near: Vec<GroupId> = groups.filter(is_near).map(|(group, _)| group).collect();
        let marks: Vec<_> = near.iter().map(|&group| (truth.mark(group), world.is_absent(group))).collect();
        let replaced: std::collections::BTreeSet<&str> =
            marks.iter().map(|(mark, _)| mark.id.as_str()).collect();
        view.units.retain(|other| !replaced.contains(other.id.as_str()));
        view.units.extend(marks.into_iter().filter(|(_, is_absent)| !is_absent).map(|(mark, _)| mark));
        view.bodies = truth.bodies(|group| near.binary_search(&group).is_ok());
        view
    }
}

fn merge(all: &mut Picture, other: &Picture) {
    for status in other.friends() {
        if all.learn(&Report::Status(*status))
            && let Some(&standing) = other.standing(status.unit)
        {
            all.learn(&Report::Standing(standing));
        }
    }
    let edits = other.edits();
    let is_later = |new: &&defilade_model::Refusal| {
        all.refusals().iter().all(|old| old.unit != new.unit || old.time < new.time)
    };
    let refusals: Vec<Report> =
        other.refusals().iter().filter(is_later).map(|one| Report::Refusal(Box::new(one.clone()))).collect();
    let reports = (other.tracks().iter().copied().map(Report::Contact))
        .chain(edits.dropped_bridges().map(Report::BridgeDown))
        .chain(edits.ditches().iter().copied().map(Report::Obstacle))
        .chain(edits.ruins().map(Report::Ruin))
        .chain(edits.crossings().iter().copied().map(Report::Crossing))
        .chain(other.hazards().iter().copied().map(Report::Hazard));
    for report in reports.chain(refusals) {
        all.learn(&report);
    }
}
