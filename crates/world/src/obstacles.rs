//! Obstacles: how they are found, and what mines do to those who have not found them.

use defilade_base::{EntityId, SideId, math};
use defilade_model::catalog::Tool;
use defilade_model::{ArmsEvent, Damage, Mishap, Obstacle, Report, Setting};
use defilade_terrain::{Crossing, Ditch, ObstacleKind};

use crate::effects::Cause;
use crate::groups::Group;
use crate::sense::ROUND_S;
use crate::{GroupId, World};

/// A ruin is known by the gap above its heap, where the house stood.
const ABOVE_RUBBLE_M: f32 = 5.0;
/// Those with breaching tools notice mines this many times as quickly.
const SAPPER_RATE: f32 = 10.0;

/// The chance of setting off a mine in `distance_m` of a field: `1 - exp(-n w s / D)`, with `n` mines to a meter of
/// front, a swept width `w` and a field `D` deep.
fn strike_chance(field: &Obstacle, sweep_m: f32, distance_m: f32) -> f32 {
    1.0 - math::exp(-field.mines_per_m * sweep_m * distance_m / field.shape.width_m)
}

fn is_near(group: &Group, shape: &Ditch, margin_m: f32) -> bool {
    shape.covers(group.center, group.radius_m + margin_m)
}

impl World {
    /// Every obstacle, as it really is.
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }

    pub(crate) fn add_obstacle(&mut self, obstacle: Obstacle) {
        if obstacle.shape.kind != ObstacleKind::Minefield && self.edits.dig(obstacle.shape) {
            self.entities.motion.iter_mut().for_each(|motion| motion.doubt_the_way());
        }
        self.obstacles.push(obstacle);
    }

    /// Has a group learn of the obstacles, lanes and laid bridges that it sees.
    pub(crate) fn inspect_works(&mut self, setting: &Setting, id: GroupId) {
        let (group, known) = (&self.groups[id.index()], self.comms.group_pictures[id.index()].edits());
        let is_found = |shape: &Ditch| match shape.kind {
            ObstacleKind::Minefield => self.notices_mines(setting, group, shape),
            ObstacleKind::Rubble => self.sees_line_at(setting, id, &[shape.from, shape.to], ABOVE_RUBBLE_M),
            _ => self.sees_line(setting, id, &[shape.from, shape.to]),
        };
        let shapes = self.obstacles.iter().map(|obstacle| obstacle.shape);
        let near = shapes.filter(|shape| is_near(group, shape, setting.catalog.perception.bridge_range_m));
        let obstacles: Vec<Ditch> =
            near.filter(|shape| !known.ditches().contains(shape) && is_found(shape)).collect();
        let unknown = self.edits.crossings().iter().filter(|crossing| !known.crossings().contains(crossing));
        let crossings: Vec<Crossing> =
            unknown.filter(|one| self.sees_line(setting, id, &[one.from, one.to])).copied().collect();
        for obstacle in obstacles {
            self.find_obstacle(id, obstacle);
            self.recognize_ruin(setting, id, obstacle);
        }
        crossings.into_iter().for_each(|crossing| {
            self.discover(id, Report::Crossing(crossing));
        });
    }

    fn notices_mines(&self, setting: &Setting, group: &Group, field: &Ditch) -> bool {
        let rules = &setting.catalog.engineering;
        let is_close = |id: &&EntityId| {
            self.entities.is_grounded(**id) && field.covers(self.entities.place(**id), rules.mine_sight_m)
        };
        let keenness =
            |&id: &EntityId| if self.equipment(setting, id).has(Tool::Breaching) { SAPPER_RATE } else { 1.0 };
        let eyes: f32 = group.afield.iter().filter(is_close).map(keenness).sum();
        let chance = 1.0 - math::exp(-eyes * ROUND_S as f32 / rules.mine_search_s);
        self.draws("mines").key(group.info.key).key(field.from.x.to_bits().into()).chance(chance)
    }

    fn find_obstacle(&mut self, group: GroupId, obstacle: Ditch) {
        if self.discover(group, Report::Obstacle(obstacle)) {
            let Group { info, center, .. } = self.groups[group.index()];
            let at = obstacle.from.lerp(obstacle.to, math::nearest_share(center, obstacle.from, obstacle.to));
            self.tell(at, ArmsEvent::ObstacleFound { unit: info.unit, obstacle });
        }
    }

    /// Has the vehicles that have just moved in a minefield take their chance.
    pub(crate) fn set_off_mines(&mut self, setting: &Setting) {
        let (rules, mut strikes) = (&setting.catalog.engineering, Vec::new());
        for field in self.obstacles.iter().filter(|obstacle| obstacle.shape.kind == ObstacleKind::Minefield) {
            let Ditch { from, to, width_m, .. } = field.shape;
            let reach_m = from.distance(to) / 2.0 + width_m + 2.0 * rules.mine_sight_m;
            let groups = self
                .groups_near(from.midpoint(to), reach_m)
                .filter(|group| is_near(group, &field.shape, rules.mine_sight_m));
            for &id in groups.flat_map(|group| &group.afield) {
                let (motion, key) =
                    (&self.entities.motion[id.index()], self.entities.identity[id.index()].key);
                // One that backs out keeps to its own tracks.
                let is_at_risk = motion.velocity().dot(motion.heading) > 0.0
                    && !motion.is_airborne()
                    && !motion.is_hidden()
                    && !self.equipment(setting, id).is_soldier()
                    && field.shape.covers(motion.at, 0.0)
                    && !self.edits.is_on_crossing(motion.at);
                if is_at_risk
                    && self.draws("mine").key(key).chance(strike_chance(
                        field,
                        rules.mine_sweep_m,
                        motion.speed_mps,
                    ))
                {
                    strikes.push((id, field.shape, field.side));
                }
            }
        }
        for (id, shape, side) in strikes {
            if self.entities.is_afield(id) {
                self.blow_mine(setting, id, side);
                if !self.is_outside(id) {
                    self.find_obstacle(self.group_with(id), shape);
                }
            }
        }
    }

    /// Has a mine of `side` go off under an entity.
    pub(crate) fn blow_mine(&mut self, setting: &Setting, id: EntityId, side: Option<SideId>) {
        let key = self.entities.identity[id.index()].key;
        let survives = self.equipment(setting, id).armor_mm.side > 0.0
            && self.entities.damage[id.index()] == Damage::None
            && !self.draws("mine harm").key(key).chance(setting.catalog.engineering.mine_kill);
        self.tell(self.entities.place(id), ArmsEvent::MineStrike { entity: id });
        let damage = if survives { Damage::Mobility } else { Damage::Destroyed };
        self.harm(setting, Cause::Mishap(Mishap::Mine, side), id, damage);
    }
}

#[cfg(test)]
mod tests {
    use defilade_base::Vec2;

    use super::*;

    #[test]
    fn the_chance_of_crossing_unharmed_depends_on_the_density_and_not_on_the_speed() {
        let shape = Ditch::of(ObstacleKind::Minefield, Vec2::ZERO, Vec2::X, 60.0);
        let field = Obstacle { shape, side: None, known_to: Vec::new(), mines_per_m: 1.5 };
        for step_m in [2.0, 12.0] {
            let unharmed = math::pow(1.0 - strike_chance(&field, 1.0, step_m), 60.0 / step_m);
            assert!((unharmed - math::exp(-1.5)).abs() < 1e-4);
        }
    }
}
