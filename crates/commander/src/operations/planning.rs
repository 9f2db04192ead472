//! A headquarters' plan: which objectives are its own, who is kept in reserve, and the order that each other unit gets.

use defilade_base::{UnitId, Vec2, math};
use defilade_model::{Bulk, DrillId, Mission, Order, Role, StaffNote};

use super::sectors::{self, MARCH_MPS, Sector};
use super::stakes::{self, Need, Stake};
use super::units::Unit;
use super::{Charge, HANDED_M, Headquarters, Occasion};
use crate::Directions;

/// A unit this near to an objective that its side has defends that from where it stands.
const COVERING_M: f32 = 1500.0;
/// Units are sent to places within this share of an objective's radius.
const INSIDE: f32 = 0.7;
/// One who has this many units and is less bold than that keeps a reserve, for at most that share of the battle.
const RESERVE_FROM: usize = 4;
const RESERVE_BELOW: f32 = 0.75;
const RESERVE_SHARE: f32 = 0.3;
/// It is no more than this share of his force.
const LARGEST_RESERVE: f32 = 0.26;
/// No unit waits longer than this for the others of an attack.
const LONGEST_WAIT_S: f32 = 1800.0;

impl Headquarters {
    /// Shares its objectives among its units. Gives the one that is kept in reserve.
    pub(super) fn plan(&mut self, occasion: &Occasion, out: &mut Directions) -> Option<UnitId> {
        let &Occasion { setting, now, picture, dossier, temperament, is_free } = occasion;
        self.set_stakes(occasion);
        stakes::appraise(setting, &mut self.stakes, &self.units, picture, dossier);
        let is_fit = |unit: &&Unit| {
            is_free(unit.id)
                && unit.value > 0.0
                && unit.value >= (1.0 - temperament.acceptable_losses) * unit.whole
        };
        let mut fit: Vec<&Unit> = self.fighters().filter(is_fit).collect();
        fit.sort_by(|a, b| self.forward.perp_dot(a.at).total_cmp(&self.forward.perp_dot(b.at)));
        let keeps_reserve = fit.len() >= RESERVE_FROM
            && temperament.boldness < RESERVE_BELOW
            && (now.0 as f32) < RESERVE_SHARE * dossier.time_limit.0 as f32
            && self.stakes.iter().all(|stake| stake.enemy == 0.0 && !stake.is_ours);
        let most = LARGEST_RESERVE * fit.iter().map(|unit| unit.value).sum::<f32>();
        let idle = (0..fit.len())
            .filter(|&index| keeps_reserve && fit[index].sector.is_none() && fit[index].value <= most);
        let reserve =
            idle.min_by(|&a, &b| self.forward.dot(fit[a].at).total_cmp(&self.forward.dot(fit[b].at)));
        let reserve = reserve.map(|index| fit.remove(index).id);
        if fit.is_empty() || self.stakes.is_empty() {
            return None;
        }
        if let Some(unit) = reserve.filter(|_| fit.iter().all(|unit| unit.sector.is_none())) {
            let reason = "the enemy has not been found yet".to_owned();
            out.notes.push(StaffNote::Mission { unit, role: Role::Reserve, objective: None, reason });
        }

        let is_all_done = self.stakes.iter().all(|stake| stake.is_done);
        let open: Vec<Stake> =
            self.stakes.iter().filter(|stake| is_all_done || !stake.is_done).cloned().collect();
        let count = fit.iter().filter(|unit| unit.plans).count();
        let count = if count == 0 { open.len() } else { count };
        let sectors =
            Sector::cut(&open, count, fit.iter().map(|unit| unit.value).sum(), temperament.attack_ratio);
        let shares = sectors::share_out(&sectors, &fit, dossier.time_limit.since(now) as f32, |unit| {
            unit.fighting.is_some()
        });
        let mut sent = Vec::new();
        for (number, sector) in sectors.iter().enumerate() {
            let units: Vec<&Unit> =
                fit.iter().zip(&shares).filter(|one| *one.1 == number).map(|one| *one.0).collect();
            for &unit in &units {
                sent.extend(send(occasion, sector, &units, (unit, self.station_of(unit)), out));
            }
        }
        for (id, to, sector) in sent {
            let unit = self.units.iter_mut().find(|unit| unit.id == id);
            unit.into_iter().for_each(|unit| (unit.sent, unit.sector) = (Some((now, to)), Some(sector)));
        }
        reserve
    }

    /// Makes its stakes those of its charge.
    fn set_stakes(&mut self, occasion: &Occasion) {
        let (Bulk { at: from, whole, .. }, before) = (self.force(), std::mem::take(&mut self.stakes));
        let stake = |name: &str, need: Need, ground @ (at, radius_m): (Vec2, f32), points: f32| {
            let known = before
                .iter()
                .find(|old| old.name == name && old.at.distance(at) <= 2.0 * radius_m + HANDED_M);
            known.cloned().unwrap_or_else(|| Stake::new(name, need, ground, points))
        };
        for objective in &occasion.dossier.objectives {
            let ground = crate::full::ground_of(occasion.setting, objective, from);
            let is_own = match &self.charge {
                Charge::Named(names) => names.contains(&objective.name),
                Charge::Sector(at, radius_m) => at.distance(ground.0) <= *radius_m,
                _ => true,
            };
            let need = Need::of(objective.goal, whole);
            self.stakes.extend(is_own.then(|| stake(&objective.name, need, ground, objective.points)));
        }
        if let (&Charge::Sector(at, radius_m), true) = (&self.charge, self.stakes.is_empty()) {
            self.stakes.push(stake("its assigned area", Need::Hold, (at, radius_m), 1.0));
        }
        if self.fighters().all(|unit| unit.sector.is_none()) {
            let middle = math::centroid(self.stakes.iter().map(|stake| stake.at)).unwrap_or(from);
            self.forward = (middle - from).normalize_or(Vec2::Y);
        }
        self.stakes.sort_by(|a, b| self.forward.perp_dot(a.at).total_cmp(&self.forward.perp_dot(b.at)));
    }

    /// Where in an objective of radius 1 a unit goes. No two of its units have the same place.
    fn station_of(&self, unit: &Unit) -> Vec2 {
        let rank = self.fighters().position(|other| other.id == unit.id).unwrap_or_default();
        math::spiral(rank as f32) * INSIDE / (self.fighters().count() as f32).sqrt()
    }
}

/// Orders one of a sector's `units` to its station there, unless it has been. Gives its goal and its sector.
fn send(
    occasion: &Occasion,
    sector: &Sector,
    units: &[&Unit],
    (unit, station): (&Unit, Vec2),
    out: &mut Directions,
) -> Option<(UnitId, Vec2, (Vec2, bool))> {
    let stake =
        sector.stakes.iter().min_by(|a, b| a.at.distance(unit.at).total_cmp(&b.at.distance(unit.at)))?;
    let distance_m = |unit: &Unit| unit.at.distance(stake.at);
    let is_nearest = units.iter().all(|other| distance_m(other) >= distance_m(unit));
    let stays = !unit.plans
        && stake.need == Need::Hold
        && (stake.inside <= stake.garrison || distance_m(unit) <= stake.radius_m)
        && unit.sector.is_none_or(|(at, stays)| stays && at == sector.at)
        && distance_m(unit)
            <= stake.radius_m + if is_nearest && stake.garrison == 0.0 { 0.0 } else { COVERING_M }
        && units.iter().any(|other| distance_m(other) <= stake.radius_m + COVERING_M / 2.0);
    if unit.sector == Some((sector.at, stays)) {
        return None;
    }

    let mut mission = Mission::of(DrillId::SECURE);
    let to = if unit.plans {
        mission.goal_radius_m = Some(sector.radius_m);
        sector.at
    } else if stays {
        unit.at
    } else {
        stake.at + station * stake.radius_m
    };
    if sector.has_enemy() && !sector.is_ours() && !unit.plans && unit.fighting.is_none() {
        let latest_m = units
            .iter()
            .filter(|other| other.sector.is_none())
            .map(|other| distance_m(other))
            .fold(0.0, f32::max);
        mission.toward = Some(stake.at);
        mission.wait_s = ((latest_m - distance_m(unit)) / MARCH_MPS).clamp(0.0, LONGEST_WAIT_S) as u16;
    }
    let to = occasion.setting.terrain.grid().clamp(to, 50.0);
    out.orders.push(Order::new(unit.id, mission.to(to).into()));
    let (role, reason) = match (sector.is_ours(), sector.has_enemy()) {
        _ if stays => (Role::Defend, "it covers that from where it stands"),
        (true, true) => (Role::Counterattack, "the enemy threatens that"),
        (true, false) => (Role::Defend, "that would otherwise be too weakly held"),
        (false, true) => (Role::Finish, "it adds the most to the odds against the enemy there"),
        (false, false) => (Role::Secure, "no enemy is known to be there"),
    };
    let names: Vec<&str> = sector.stakes.iter().map(|stake| stake.name.as_str()).collect();
    let objective = Some(if unit.plans { names.join(", ") } else { stake.name.clone() });
    out.notes.push(StaffNote::Mission { unit: unit.id, role, objective, reason: reason.to_owned() });
    Some((unit.id, to, (sector.at, stays)))
}
