//! The view of a running battle as it really is.

use defilade_base::{EntityId, Vec2};
use defilade_engine::{Battle, EntityView, GroupId};
use defilade_model::{Damage, Scenario};

use super::effects::Witness;
use super::forces::Roll;
use super::{Body, BodyState, Score, Shot, UnitMark, View, degrees, point, word};

pub struct Truth<'a> {
    pub battle: &'a Battle,
    pub scenario: &'a Scenario,
    pub roll: &'a Roll,
}

impl Truth<'_> {
    pub fn view(&self) -> View {
        let world = self.battle.world();
        let score = |result: defilade_model::SideResult| Score {
            points: Some(result.score()),
            objectives: result
                .objectives
                .iter()
                .map(|&index| self.scenario.objectives[index].name.clone())
                .collect(),
        };
        let there = (0..world.groups().count()).map(GroupId::at).filter(|&group| !world.is_absent(group));
        let mut view = View {
            time: world.now().0,
            units: there.map(|group| self.mark(group)).collect(),
            bodies: self.bodies(|_| true),
            scores: world.results().into_iter().map(score).collect(),
            ..View::default()
        };
        let hazards = world.hazards().iter().copied().filter(|hazard| hazard.from <= world.now());
        let obstacles = world.obstacles().iter().map(|obstacle| &obstacle.shape);
        view.add_ground(&self.battle.setting().terrain, world.edits(), obstacles, hazards);
        view
    }

    pub fn mark(&self, group: GroupId) -> UnitMark {
        let (world, standing, said) =
            (self.battle.world(), self.battle.standing(group), self.battle.last_status(group));
        let (deployed, value) =
            (self.roll.deployed(self.scenario, standing.unit), world.value_of(group).max(0.0));
        let is_gone =
            deployed.full > 0.0 && standing.vehicles + standing.soldiers == 0 && !world.is_aboard(group);
        let activity = said.map_or(deployed.activity.clone(), |status| word(self.roll.activity(&status)));
        let mark = UnitMark {
            at: point(world.center_of(group)),
            seen: world.now().0,
            value,
            full: (deployed.full - said.map_or(0.0, |status| status.detached)).max(value),
            activity: if is_gone && activity != "surrendered" { "destroyed".to_owned() } else { activity },
            morale: said.map_or(deployed.morale.clone(), |status| word(status.morale)),
            ..deployed
        };
        mark.with(&standing, |drill| self.roll.drill(drill))
    }

    /// The vehicles and the soldiers on foot of the groups that `is_shown`.
    pub fn bodies(&self, is_shown: impl Fn(GroupId) -> bool) -> Vec<Body> {
        let world = self.battle.world();
        let units: Vec<_> = world.groups().map(|group| group.unit).collect();
        let is_there = |one: &EntityView| {
            one.carrier.is_none()
                && !world.is_away(one.id)
                && !world.is_stowed(one.id)
                && is_shown(world.group_with(one.id))
        };
        let body = |one: EntityView| Body {
            unit: self.roll.id(units[world.group_with(one.id).index()]),
            kind: self.roll.kind(one.kind).unwrap_or_default(),
            at: point(one.at),
            heading: degrees(one.heading),
            state: BodyState::of(one.damage, one.surrendered),
            floor_m: one.building.map(|_| one.height_m),
        };
        world.entities().filter(is_there).map(body).collect()
    }
}

impl BodyState {
    pub fn of(damage: Damage, has_surrendered: bool) -> Self {
        match damage {
            Damage::Destroyed => Self::Destroyed,
            _ if has_surrendered => Self::Prisoner,
            Damage::None => Self::Fit,
            _ => Self::Damaged,
        }
    }
}

impl Witness for Truth<'_> {
    fn shot(&self, shooter: EntityId, target: EntityId) -> Option<Shot> {
        self.raking(shooter, self.battle.world().entity(target).at)
    }

    fn raking(&self, shooter: EntityId, aim: Vec2) -> Option<Shot> {
        let shooter = self.battle.world().entity(shooter);
        Some(Shot {
            from: point(shooter.at),
            to: point(aim),
            side: Some(self.scenario.units[shooter.unit.index()].side.0),
        })
    }

    fn notices(&self, _: Vec2) -> bool {
        true
    }
}
