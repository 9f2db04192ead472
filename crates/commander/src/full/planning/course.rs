//! Courses of action: groups dealt out to objectives at random, within one playbook.

use defilade_base::Draws;
use defilade_model::{GamePhase, Holder, Playbook, Role};
use serde::{Deserialize, Serialize};

use super::appraisal::Tables;
use super::frontage;
use crate::full::aims::Purpose;
use crate::full::estimate::Estimate;
use crate::full::roster::Arm;

/// The sectors of an attack, as places in [`SECTORS_DEG`](super::ground::SECTORS_DEG).
pub(crate) const FRONT: usize = 0;
const FLANKS: [usize; 2] = [1, 2];
const DEEP: [usize; 2] = [3, 4];
/// The lines of a defense.
pub(crate) const MAIN: usize = 0;
const FORWARD: usize = 1;
const DELAYING: usize = 2;

/// One group's part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Part {
    pub aim: usize,
    pub role: Role,
    /// The sector of an attack, or the line of a defense.
    pub place: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Course {
    pub playbook: Playbook,
    /// The objective of the main effort.
    pub main: usize,
    /// By group. Those that cannot fight have none.
    pub parts: Vec<Option<Part>>,
}

impl Course {
    /// Whether no troops of the line are kept in reserve, or stand in front of the main position.
    pub fn is_in_one_line(&self, estimate: &Estimate) -> bool {
        let mut parts = estimate.of_arm(Arm::Line).filter_map(|group| self.parts[group]);
        parts.all(|part| part.role != Role::Reserve && (part.place == MAIN || part.role.assaults()))
    }
}

struct Dealer<'a> {
    estimate: &'a Estimate,
    tables: &'a Tables,
    draws: Draws,
    /// Whether it masses its groups.
    masses: bool,
    /// The groups of the line that have no part yet, in random order.
    hand: Vec<usize>,
    parts: Vec<Option<Part>>,
}

/// One course of a playbook, if the situation allows any.
pub(crate) fn deal(
    estimate: &Estimate,
    tables: &Tables,
    playbook: Playbook,
    masses: bool,
    mut draws: Draws,
) -> Option<Course> {
    let mut hand: Vec<usize> = estimate.of_arm(Arm::Line).collect();
    if hand.is_empty() {
        hand = (0..estimate.troops.len()).filter(|&group| estimate.troops[group].is_able()).collect();
    }
    (1..hand.len()).rev().for_each(|last| hand.swap(last, draws.index(last + 1)));
    let mut dealer =
        Dealer { estimate, tables, draws, masses, hand, parts: vec![None; estimate.troops.len()] };
    let main = match playbook {
        Playbook::Securing => dealer.securing(),
        Playbook::BroadAttack => dealer.broad_attack(),
        Playbook::Envelopment => dealer.envelopment(FLANKS, Role::Fix),
        Playbook::DeepAttack => dealer.envelopment(DEEP, Role::Feint),
        Playbook::Counterattack => dealer.counterattack(),
        Playbook::DefenseInDepth => dealer.defense(Some((Role::Defend, FORWARD))),
        Playbook::Delay => dealer.defense(Some((Role::Delay, DELAYING))),
        _ => dealer.defense(None),
    }?;
    dealer.deal_the_rest(main);
    dealer.leave_stragglers(main);
    Some(Course { playbook, main, parts: dealer.parts })
}

/// Everyone defends the ground that the force stands on, which is the last of the aims.
pub(crate) fn stand(estimate: &Estimate) -> Course {
    let main = estimate.aims.len() - 1;
    let part = |arm: Arm| Part {
        aim: main,
        role: if arm == Arm::Trucks { Role::Reserve } else { Role::Defend },
        place: MAIN,
    };
    let parts = estimate.troops.iter().map(|troop| troop.is_able().then(|| part(troop.arm))).collect();
    Course { playbook: Playbook::StaticDefense, main, parts }
}

impl Dealer<'_> {
    fn pick(&mut self, accepts: impl Fn(usize) -> bool) -> Option<usize> {
        let aims = (0..self.estimate.aims.len())
            .filter(|&aim| self.estimate.aims[aim].purpose != Purpose::Stand && accepts(aim));
        aims.clone().nth(self.draws.index(aims.count()))
    }

    /// The chance that a group goes to the main effort, and not to any objective.
    fn loyalty(&mut self) -> f32 {
        self.draws.uniform() * f32::from(self.masses)
    }

    fn pick_open(&mut self) -> Option<usize> {
        let aims = &self.estimate.aims;
        self.pick(|aim| aims[aim].holder != Holder::Ours)
    }

    /// An objective that is its own, or that it gets to first.
    fn pick_defensible(&mut self) -> Option<usize> {
        let tables = self.tables;
        self.pick(|aim| tables.is_defensible[aim])
    }

    /// Gives the next group a part, if that leaves `keep` in hand.
    fn give(&mut self, aim: usize, role: Role, place: usize, keep: usize) -> Option<()> {
        let group = self.hand.pop_if(|_| true).filter(|&group| {
            let is_spare = self.hand.len() >= keep;
            self.hand.extend((!is_spare).then_some(group));
            is_spare
        })?;
        self.parts[group] = Some(Part { aim, role, place });
        Some(())
    }

    /// Sometimes leaves a group on an objective that it has, and keeps one back.
    fn economize(&mut self, main: usize, keep: usize) {
        if let Some(aim) = self.pick_defensible().filter(|&aim| aim != main && self.draws.chance(0.4)) {
            self.give(aim, self.keeping(aim), MAIN, keep);
        }
        if self.estimate.phase != GamePhase::End && self.draws.chance(0.3) {
            self.give(main, Role::Reserve, FRONT, keep);
        }
    }

    fn keeping(&self, aim: usize) -> Role {
        if self.estimate.aims[aim].holder == Holder::Ours { Role::Defend } else { Role::Secure }
    }

    fn securing(&mut self) -> Option<usize> {
        let (main, aims, tables, masses) = (self.pick_open()?, &self.estimate.aims, self.tables, self.masses);
        let loyalty = self.loyalty();
        self.give(main, Role::Secure, MAIN, 0)?;
        while !self.hand.is_empty() {
            let aim = self
                .pick(|aim| {
                    aims[aim].purpose != Purpose::Destroy
                        && (tables.is_defensible[aim] || tables.is_empty[aim] || !masses)
                })
                .filter(|_| !self.draws.chance(loyalty))
                .unwrap_or(main);
            self.give(aim, self.keeping(aim), MAIN, 0);
        }
        frontage::spread(self.estimate, tables, &mut self.parts);
        Some(main)
    }

    fn broad_attack(&mut self) -> Option<usize> {
        let (main, loyalty) = (self.pick_open()?, self.loyalty());
        self.economize(main, 2);
        self.give(main, Role::Finish, FRONT, 0)?;
        while !self.hand.is_empty() {
            let aim = self.pick_open().filter(|_| !self.draws.chance(loyalty)).unwrap_or(main);
            let place = [FRONT, FLANKS[0], FLANKS[1]][self.draws.index(3)];
            self.give(aim, if place == FRONT { Role::Finish } else { Role::Flank }, place, 0);
        }
        Some(main)
    }

    /// One group keeps the enemy busy, and the rest come at him from one of two sectors.
    fn envelopment(&mut self, sectors: [usize; 2], diversion: Role) -> Option<usize> {
        let (main, sector) = (self.pick_open()?, sectors[self.draws.index(2)]);
        // Missiles fix the enemy by themselves.
        if diversion == Role::Fix && self.estimate.of_arm(Arm::Missiles).next().is_none() {
            self.give(main, diversion, FRONT, 1)?;
        } else if self.draws.chance(0.3) {
            self.give(main, diversion, FRONT, 2);
        }
        self.economize(main, 2);
        self.give(main, Role::Flank, sector, 0)?;
        while !self.hand.is_empty() {
            let (aim, place) =
                if self.masses { (main, sector) } else { (self.pick_open()?, sectors[self.draws.index(2)]) };
            self.give(aim, Role::Flank, place, 0);
        }
        Some(main)
    }

    fn counterattack(&mut self) -> Option<usize> {
        let aims = &self.estimate.aims;
        // What it has had and lost is attacked at once.
        if let Some(main) = self
            .pick(|aim| aims[aim].holder == Holder::Theirs && aims[aim].watched.0 > 0 && aims[aim].is_kept())
        {
            let sector = [FRONT, FLANKS[0], FLANKS[1]][self.draws.index(3)];
            while self.give(main, Role::Counterattack, sector, 0).is_some() {}
            return Some(main);
        }
        let main = self.pick_defensible()?;
        self.give(main, Role::Reserve, MAIN, 1)?;
        while self.draws.chance(0.4) && self.give(main, Role::Reserve, MAIN, 1).is_some() {}
        self.garrison(main)
    }

    fn defense(&mut self, forward: Option<(Role, usize)>) -> Option<usize> {
        let main = self.pick_defensible()?;
        if let Some((role, line)) = forward {
            self.give(main, role, line, 1)?;
            while self.draws.chance(0.4) && self.give(main, role, line, 1).is_some() {}
            if self.draws.chance(0.3) {
                self.give(main, Role::Reserve, MAIN, 2);
            }
        }
        self.garrison(main)
    }

    /// Puts the rest on the objectives that can be defended.
    fn garrison(&mut self, main: usize) -> Option<usize> {
        let loyalty = self.loyalty();
        self.give(main, self.keeping(main), MAIN, 0)?;
        while !self.hand.is_empty() {
            let aim = self.pick_defensible().filter(|_| !self.draws.chance(loyalty)).unwrap_or(main);
            self.give(aim, self.keeping(aim), MAIN, 0);
        }
        Some(main)
    }

    /// Those who cannot get there in time stay where they are, if others can.
    fn leave_stragglers(&mut self, main: usize) {
        let is_late = |group: usize, part: Part| self.tables.time_s(group, part) > self.estimate.left_s;
        let is_in_time = |group: usize| {
            self.parts[group].is_some_and(|part| {
                part.aim == main
                    && (part.role.assaults() || matches!(part.role, Role::Secure | Role::Defend))
                    && !is_late(group, part)
            })
        };
        if self.estimate.of_arm(Arm::Line).any(is_in_time) {
            for (group, part) in self.parts.iter_mut().enumerate() {
                part.take_if(|part| is_late(group, *part));
            }
        }
    }

    /// Scouts, missiles and trucks.
    fn deal_the_rest(&mut self, main: usize) {
        let attacks = self.parts.iter().flatten().any(|part| part.aim == main && part.role.assaults());
        let (aims, tables) = (&self.estimate.aims, self.tables);
        for (group, troop) in self.estimate.troops.iter().enumerate().filter(|(_, troop)| troop.is_able()) {
            let empty = self
                .pick(|aim| {
                    aim != main
                        && aims[aim].is_kept()
                        && aims[aim].holder != Holder::Ours
                        && tables.is_empty[aim]
                })
                .filter(|_| self.draws.chance(0.5));
            let is_bare = |aim: usize| {
                aims[aim].is_kept()
                    && aims[aim].holder == Holder::Ours
                    && self.parts.iter().flatten().all(|part| part.aim != aim)
            };
            let bare = (0..aims.len()).find(|&aim| aims[aim].purpose != Purpose::Stand && is_bare(aim));
            let (aim, role) = match (troop.arm, empty) {
                _ if self.parts[group].is_some() => continue,
                (Arm::Scouts | Arm::Missiles, Some(aim)) => (aim, Role::Secure),
                // No screen can be put out in time where the enemy may come first.
                (Arm::Scouts, _) if attacks || !tables.is_defensible[main] => (main, Role::Reconnoiter),
                (Arm::Scouts, _)
                    if self.estimate.is_behind()
                        && aims[main].holder == Holder::Ours
                        && let Some(aim) = self.pick_open() =>
                {
                    (aim, Role::Reconnoiter)
                }
                (Arm::Scouts, _) => (main, Role::Screen),
                (Arm::Missiles, _) if let Some(aim) = bare => (aim, Role::Defend),
                (Arm::Missiles, _) if attacks => (main, Role::Fix),
                (Arm::Missiles, _) => (main, self.keeping(main)),
                _ => (main, Role::Reserve),
            };
            self.parts[group] = Some(Part { aim, role, place: MAIN });
        }
    }
}
