//! Direct fire between two aggregates of which at least one is closed, and what they report of each other.

use defilade_aggregate::{Combatant, REACH_M, Stand, Strength, Volley, engage, shots_per_s};
use defilade_base::{Draws, EntityId, Vec2, math};
use defilade_model::{AggregateEvent, Damage, Setting};

use super::AggregateId;
use crate::World;
use crate::effects::Cause;

/// An enemy who stays in sight is reported this often, and no more of his entities than that.
const TELLING_S: u32 = 240;
const MOST_TOLD: usize = 150;
/// A unit fights well or badly for this long. On average that changes nothing.
const SPELL_S: u32 = 3600;
/// The best shots fire this much more effectively than middling ones, and the worst that much less.
const SKILL: f32 = 0.5;

/// A shooter with one of its weapons.
type Shooter = (EntityId, u8);

impl World {
    fn combatant(&self, setting: &Setting, id: AggregateId) -> Combatant {
        let (one, rules) = (&self.aggregates[id], &setting.catalog.aggregate);
        let is_passive = one.manner.is_fleeing || (one.manner.holds_fire && self.bulk(id).threat.is_none());
        let bearing = match (one.stood_s > 0.0, one.manner.is_deployed) {
            _ if is_passive => 0.0,
            (true, _) => 1.0,
            (false, true) => rules.moving_fire,
            (false, false) => rules.column_fire,
        };
        let light = if self.sky.conditions.is_dark() { rules.play.night_fire } else { 1.0 };
        let (key, luck) = (self.groups[one.info.leader.index()].info.key, rules.play.luck);
        let spell = Draws::new(self.seed, "form").key(key).key((self.now.0 / SPELL_S).into()).normal_pair().x;
        let form = math::exp(luck * spell - luck * luck / 2.0);
        Combatant {
            key,
            strength: one.muster.strength,
            stand: Stand {
                at: one.at,
                facing: one.heading,
                spread_m: one.spread_m(setting),
                stood_s: one.stood_s,
                dug: one.dug,
                has_fired: one.has_fired,
            },
            readiness: bearing * light * form * (1.0 + SKILL * one.manner.skill),
        }
    }

    /// The enemies that may have each other in reach, unless both are open and fight as entities.
    fn opponents(&self, combatants: &[Combatant]) -> Vec<[usize; 2]> {
        let mut order: Vec<usize> =
            (0..combatants.len()).filter(|&one| combatants[one].strength.value() > 0.0).collect();
        let west_m = |index: usize| combatants[index].stand.at.x - combatants[index].stand.spread_m;
        order.sort_by(|&a, &b| west_m(a).total_cmp(&west_m(b)));
        let mut pairs = Vec::new();
        for (rank, &first) in order.iter().enumerate() {
            let (one, info) = (&combatants[first].stand, &self.aggregates.all[first].info);
            let reach_m = REACH_M + one.spread_m;
            for &second in order[rank + 1..].iter().take_while(|&&other| west_m(other) <= one.at.x + reach_m)
            {
                let (other, its) = (&combatants[second].stand, &self.aggregates.all[second].info);
                if one.at.distance(other.at) <= reach_m + other.spread_m
                    && self.relations.hostile(info.side, its.side)
                    && (info.is_closed || its.is_closed)
                {
                    pairs.push([first, second]);
                }
            }
        }
        pairs
    }

    /// Has all fire at once for one step. Gives who had whom in sight.
    pub(super) fn exchange_fire(&mut self, setting: &Setting) -> Vec<Volley> {
        let combatants: Vec<Combatant> =
            self.aggregates.ids().map(|id| self.combatant(setting, id)).collect();
        let (pairs, seeing_m) = (self.opponents(&combatants), self.sky.conditions.weather.seeing_m());
        let volleys = engage(setting, &combatants, &pairs, seeing_m, self.draws("engagement"));
        self.aggregates.all.iter_mut().for_each(|one| one.has_fired = false);
        volleys.iter().for_each(|volley| self.report_sighting(setting, volley));
        let firing: Vec<&Volley> =
            volleys.iter().filter(|one| one.harm.as_flattened().iter().any(|&value| value > 0.0)).collect();
        // All have fired before any fall.
        let shooters: Vec<_> = firing.iter().map(|volley| self.open_fire(setting, volley)).collect();
        for (volley, shooters) in firing.iter().zip(shooters) {
            self.take_losses(setting, volley, &shooters);
        }
        let mut changed: Vec<usize> =
            firing.iter().flat_map(|volley| [volley.firer, volley.target]).collect();
        changed.sort_unstable();
        changed.dedup();
        changed.into_iter().for_each(|index| self.take_muster(setting, AggregateId::at(index)));
        volleys
    }

    /// The draws of one aggregate's doings to another in this tick.
    pub(super) fn draws_between(&self, purpose: &str, pair: [AggregateId; 2]) -> Draws {
        let [first, second] = pair.map(|id| self.groups[self.aggregate(id).leader.index()].info.key);
        self.draws(purpose).key(first).key(second)
    }

    /// Spends the rounds of a volley. Gives those who fired, by class.
    fn open_fire(&mut self, setting: &Setting, volley: &Volley) -> [Vec<Shooter>; 3] {
        let pair @ [firer, target] = [volley.firer, volley.target].map(AggregateId::at);
        let (mut draws, mut shooters) = (self.draws_between("rounds", pair), [const { Vec::new() }; 3]);
        for member in self.troops(firer).collect::<Vec<_>>() {
            let equipment = self.equipment(setting, member);
            let class = Strength::class_of(equipment);
            let main = self.main_weapon(setting, member).filter(|_| volley.harm[class] != [0.0; 3]);
            if let Some((slot, weapon)) = main.filter(|(_, weapon)| volley.range_m <= weapon.range_m) {
                let shots = volley.effort_s * shots_per_s(weapon, equipment.weapons[slot].rounds);
                self.use_rounds(member, slot, weapon.burst, shots + draws.uniform());
                shooters[class].push((member, slot as u8));
            }
        }
        if let Some(&(shooter, _)) = shooters.iter().flatten().next() {
            self.note_fire(pair, shooter, volley.range_m, false);
            self.aggregates[firer].has_fired = true;
            for (own, other) in [(firer, target), (target, firer)] {
                let (now, enemy, one) = (self.now, self.aggregates[other].at, &mut self.aggregates[own]);
                let is_nearer =
                    |(time, at): (_, Vec2)| time < now || enemy.distance(one.at) < at.distance(one.at);
                if one.fought.is_none_or(is_nearer) {
                    one.fought = Some((now, enemy));
                }
            }
        }
        shooters
    }

    /// Takes the whole number of `shots` from one of an entity's weapons, as far as it has them. Gives the rounds.
    pub(super) fn use_rounds(&mut self, id: EntityId, slot: usize, burst: u16, shots: f32) -> u16 {
        let held = &mut self.entities.arms[id.index()].rounds[slot];
        let used = (shots as u16).min(*held / burst) * burst;
        *held -= used;
        used
    }

    pub(super) fn note_fire(
        &mut self,
        [firer, target]: [AggregateId; 2],
        shooter: EntityId,
        range_m: f32,
        is_indirect: bool,
    ) {
        let Some(target) = self.unmounted(target).next() else { return };
        self.tell_aggregate(firer, AggregateEvent::Fired { shooter, target, range_m, is_indirect });
        self.scoring.stir(self.now);
        if self.aggregate(firer).is_closed {
            self.group_mut(shooter).fired = Some(self.now);
        }
    }

    /// Destroys entities that are drawn by lot, so that their value is on average that of the volley's harm.
    fn take_losses(&mut self, setting: &Setting, volley: &Volley, shooters: &[Vec<Shooter>; 3]) {
        let pair @ [firer, target] = [volley.firer, volley.target].map(AggregateId::at);
        let (armory, mut draws) = (self.armory(setting), self.draws_between("losses", pair));
        let mut victims = [const { Vec::new() }; 3];
        for member in self.troops(target) {
            victims[Strength::class_of(self.equipment(setting, member))].push(member);
        }
        for (shooters, harm) in shooters.iter().zip(volley.harm).filter(|(shooters, _)| !shooters.is_empty())
        {
            for (victims, mut owed) in victims.iter_mut().zip(harm) {
                while owed > 0.0 && !victims.is_empty() {
                    let place = draws.index(victims.len());
                    let value = armory.of(self.entities.identity[victims[place].index()].kind).value();
                    if draws.chance(owed / value) {
                        let (shooter, slot) = shooters[draws.index(shooters.len())];
                        let victim = victims.swap_remove(place);
                        self.fell(setting, target, victim, Cause::Fire(shooter, slot));
                        if !self.equipment(setting, victim).is_soldier() {
                            self.sight_plainly(setting, self.aggregate(firer).leader, shooter, victim);
                        }
                    }
                    owed -= value;
                }
            }
        }
    }

    /// Where within its closed aggregate an entity is taken to be.
    fn scattered(&self, setting: &Setting, id: AggregateId, member: EntityId) -> Vec2 {
        let one = &self.aggregates[id];
        let mut draws = Draws::new(self.seed, "scatter").key(self.entities.identity[member.index()].key);
        let offset = draws.direction() * draws.uniform().sqrt() * one.spread_m(setting);
        setting.terrain.grid().clamp(one.at + offset, 0.0)
    }

    /// Destroys one of an aggregate's entities. That of a closed one is left behind at a place of its own.
    pub(super) fn fell(&mut self, setting: &Setting, id: AggregateId, victim: EntityId, cause: Cause) {
        if !self.entities.is_fighting(victim) {
            return;
        }
        if let Some(carrier) = self.entities.carrier[victim.index()] {
            self.entities.riders[carrier.index()].passengers.retain(|&rider| rider != victim);
            self.set_down(setting, carrier, &[victim]);
        }
        if !self.aggregate(id).is_closed {
            return self.harm(setting, cause, victim, Damage::Destroyed);
        }
        let (at, riders) =
            (self.scattered(setting, id, victim), self.entities.riders[victim.index()].clone());
        let motion = &mut self.entities.motion[victim.index()];
        (motion.at, motion.changed) = (at, self.now.after(1));
        self.harm(setting, cause, victim, Damage::Destroyed);
        for rider in riders.crew.into_iter().chain(riders.passengers) {
            self.entities.motion[rider.index()].at = self.aggregates[id].at;
        }
    }

    /// Has the firer of a volley report its target's vehicles, or its soldiers if it has few of those.
    fn report_sighting(&mut self, setting: &Setting, volley: &Volley) {
        let ([firer, target], now) = ([volley.firer, volley.target].map(AggregateId::at), self.now);
        let told = &mut self.aggregates[firer].told;
        told.retain(|(_, time)| now.since(*time) < TELLING_S);
        if told.iter().any(|(other, _)| *other == target) {
            return;
        }
        told.push((target, now));
        let Some(observer) = self.unmounted(firer).next() else { return };
        let is_afoot = self.aggregates[target].muster.strength.infantry_share() > 0.5;
        let shows = |&member: &EntityId| is_afoot || !self.equipment(setting, member).is_soldier();
        for member in self.unmounted(target).filter(shows).take(MOST_TOLD).collect::<Vec<_>>() {
            let at = self.entities.motion[member.index()].at;
            if self.aggregate(target).is_closed {
                self.entities.motion[member.index()].at = self.scattered(setting, target, member);
            }
            self.sight_plainly(setting, self.aggregate(firer).leader, observer, member);
            self.entities.motion[member.index()].at = at;
        }
    }
}
