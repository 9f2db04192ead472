//! Which sides meet each objective, by where their entities are and what they have seen.

use defilade_base::{EntityId, SideId, UnitId, Vec2, math};
use defilade_model::{Acquisition, EventKind, Goal, Relation, Setting};

use super::Contest;
use crate::World;

/// A soldier in a building counts this many times toward holding a place, since driving past him takes nothing.
const GARRISON: f32 = 5.0;
/// How often objectives are judged.
const JUDGING_S: u32 = 10;
/// How many times its enemies' value a side needs in a place to take it.
const TAKING_RATIO: f32 = 3.0;

impl World {
    pub(crate) fn keep_score(&mut self, setting: &Setting) {
        if self
            .groups
            .iter()
            .filter(|group| !self.scoring.is_civilian(group.info.side))
            .any(|group| group.moving || group.fired == Some(self.now))
        {
            self.scoring.last_stir = self.now;
        }
        if !self.now.is_turn(JUDGING_S, 0) && self.now.after(1) != self.scoring.time_limit {
            return;
        }
        let mut contests = std::mem::take(&mut self.scoring.contests);
        for (objective, contest) in contests.iter_mut().enumerate() {
            let before: Vec<bool> = self.sides().map(|side| contest.scores(side)).collect();
            self.judge(setting, contest);
            for side in self.sides().filter(|&side| contest.scores(side) != before[side.index()]) {
                self.emit(
                    contest.objective.goal.center(),
                    EventKind::Objective { objective, side, held: contest.scores(side) },
                );
            }
        }
        self.scoring.contests = contests;
        self.scoring.last_places = self.entities.ids().map(|id| self.entities.place(id)).collect();
    }

    fn judge(&self, setting: &Setting, contest: &mut Contest) {
        let is_held = matches!(contest.objective.goal, Goal::Occupy { .. });
        let value_of = |id: EntityId| {
            self.equipment(setting, id).value
                * if is_held && self.berth(id).is_some() { GARRISON } else { 1.0 }
        };
        // Aircraft and decoys hold no ground.
        let holds_ground = |&id: &EntityId| {
            let equipment = self.equipment(setting, id);
            self.entities.is_fighting(id)
                && self.entities.is_grounded(id)
                && !equipment.flies()
                && !equipment.is_decoy()
        };
        let living = || self.entities.ids().filter(holds_ground);
        let by_side = |entities: &mut dyn Iterator<Item = EntityId>| {
            let mut values = vec![0.0; self.scoring.accounts.len()];
            entities.for_each(|id| values[self.side_of(id).index()] += value_of(id));
            values
        };
        let within = |at: Vec2, radius_m: f32| {
            let mut there = Vec::new();
            for &id in self.groups_near(at, radius_m).flat_map(|group| group.members()) {
                if self.entities.place(id).distance_squared(at) <= radius_m * radius_m {
                    let riders = &self.entities.riders[id.index()];
                    there.extend([&id].into_iter().chain(&riders.crew).chain(&riders.passengers));
                }
            }
            there.sort_unstable();
            by_side(&mut there.into_iter().filter(holds_ground))
        };
        let against =
            |side, values: &[f32]| self.enemies_of(side).map(|enemy| values[enemy.index()]).sum::<f32>();
        match contest.objective.goal {
            Goal::Occupy { at, radius_m } => {
                let values = within(at, radius_m);
                let allied = |a: SideId, b: SideId| self.relations.between(a, b) == Relation::Friendly;
                let backing = |side: SideId| {
                    self.sides()
                        .filter(|&ally| allied(side, ally))
                        .map(|ally| values[ally.index()])
                        .sum::<f32>()
                };
                let dominates = |&side: &SideId| {
                    let concerned = contest
                        .objective
                        .sides
                        .iter()
                        .any(|&one| one == side || self.relations.hostile(one, side));
                    concerned
                        && values[side.index()] > 0.0
                        && backing(side) >= TAKING_RATIO * against(side, &values)
                };
                let holder = self.sides().find(|side| contest.by_side[side.index()].met);
                // A place changes hands only between enemies.
                let ousts = |side: &SideId| holder.is_none_or(|holder| self.relations.hostile(holder, *side));
                let takers = self.sides().filter(dominates).filter(ousts);
                if let Some(taker) = takers.max_by(|a, b| values[a.index()].total_cmp(&values[b.index()])) {
                    self.sides().for_each(|side| contest.by_side[side.index()].met = allied(side, taker));
                }
            }
            Goal::Clear { at, radius_m } => {
                let values = within(at, radius_m);
                for (side, progress) in self.sides().zip(&mut contest.by_side) {
                    progress.entered |= values[side.index()] > 0.0;
                    progress.met = progress.entered && against(side, &values) == 0.0;
                }
            }
            Goal::Pass { from, to, share } => {
                let step = |id: EntityId| (self.scoring.last_places[id.index()], self.entities.place(id));
                contest.crossed.extend(
                    living().filter(|&id| math::crossing_share(step(id).0, step(id).1, from, to).is_some()),
                );
                contest.crossed.sort_unstable();
                contest.crossed.dedup();
                let counts = |id: &EntityId| {
                    self.scoring.support.binary_search(&self.entities.identity[id.index()].unit).is_err()
                };
                let values = by_side(&mut contest.crossed.iter().copied().filter(counts));
                for ((progress, value), account) in
                    contest.by_side.iter_mut().zip(values).zip(&self.scoring.accounts)
                {
                    // The margin keeps rounding from denying a whole force that has crossed.
                    progress.met |=
                        value > 0.0 && value * 1.0001 >= share * (account.fielded - account.trailing) as f32;
                }
            }
            Goal::Find { target, .. } => {
                for id in
                    self.entities.ids().filter(|&id| target.is_some_and(|unit| self.belongs_to(id, unit)))
                {
                    for (side, progress) in self.sides().zip(&mut contest.by_side) {
                        let track = self.track_books[side.index()].track_of(id);
                        let track = track.and_then(|track| self.side_picture(side).track(track));
                        let is_prisoner = self.entities.condition[id.index()].surrendered
                            && self.relations.hostile(side, self.side_of(id));
                        progress.met |=
                            is_prisoner || track.is_some_and(|track| track.level >= Acquisition::Recognized);
                    }
                }
            }
        }
    }

    fn belongs_to(&self, id: EntityId, unit: UnitId) -> bool {
        self.is_part_of(self.entities.identity[id.index()].unit, unit)
    }
}
