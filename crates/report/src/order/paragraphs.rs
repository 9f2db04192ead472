//! The words of the five paragraphs.

use defilade_base::{UnitId, Vec2, math};
use defilade_model::{Assignment, Branch, Echelon, GamePhase, Holder, Playbook, Role, Sighting, Stake};

use super::{OperationOrder, Paragraph, odds};
use crate::words;

/// No more forces than this are listed.
const MOST_FORCES: usize = 5;
/// An attack comes from where its way is this far from its end.
const LAST_STRETCH_M: f32 = 800.0;

fn concept(playbook: Playbook) -> &'static str {
    match playbook {
        Playbook::BroadAttack => "We attack on a broad front, with the main effort at",
        Playbook::DeepAttack => "We go around the enemy, and come from the rear at",
        Playbook::Envelopment => "We fix the enemy from the front, and attack from a flank at",
        Playbook::Counterattack => "We let the enemy spend himself, and strike back at",
        Playbook::Securing => "We make straight for the objectives and keep them, above all",
        Playbook::DefenseInDepth => "We meet the enemy forward, and again at",
        Playbook::Delay => "We trade ground for time, back to",
        _ => "We stand and defend",
    }
}

fn item(heading: &str, sentences: impl IntoIterator<Item = String>) -> Option<(String, String)> {
    let text = sentences.into_iter().collect::<Vec<_>>().join(" ");
    (!text.is_empty()).then(|| (heading.to_owned(), text))
}

impl OperationOrder<'_> {
    pub(crate) fn paragraphs(&self) -> [Paragraph; 5] {
        let paragraph = |heading, items: Vec<Option<(String, String)>>| Paragraph {
            heading,
            items: items.into_iter().flatten().collect(),
        };
        let fighters = self.scheme.assignments.iter().filter(|one| !one.role.is_support());
        let tasks = fighters.map(|one| item(self.name(one.unit), [self.task(one)]));
        let support = [
            item(
                "Fires",
                self.standing(Role::FireSupport, "on call, and on what the commander locates")
                    .into_iter()
                    .chain(self.preparation()),
            ),
            item(
                "Aviation",
                self.standing(Role::Aviation, "on call, and against the largest force that is located"),
            ),
            item("Air defense", self.standing(Role::AirDefense, "covering the force")),
            item(
                "Engineers",
                self.standing(
                    Role::Engineering,
                    "obstacles and positions in a defense, and else lanes and bridges on call",
                ),
            ),
        ];
        let sustainment = self.standing(Role::Resupply, "following the force, on call");
        let headquarters =
            self.standing(Role::Headquarters, "behind the main body, and away from any enemy that is known");
        let review = "The plan is reviewed at each change of phase, on success, on failure and on surprise."
            .to_owned();
        [
            paragraph(
                "Situation",
                vec![
                    item("Enemy", self.enemy()),
                    item("Own troops", self.troops()),
                    item("Terrain", self.ground()),
                    item("Time", [self.time()]),
                    item("Civilians", [self.civilians()]),
                ],
            ),
            paragraph("Mission", vec![item("", [self.mission()])]),
            paragraph(
                "Execution",
                [item("Concept", self.concept())].into_iter().chain(tasks).chain(support).collect(),
            ),
            paragraph(
                "Sustainment",
                vec![item("", [sustainment.unwrap_or_else(|| "We have no trains of our own.".to_owned())])],
            ),
            paragraph(
                "Command and signal",
                vec![
                    item("Headquarters", headquarters),
                    item("Signals", self.standing(Role::Signals, "in general support")),
                    item("", [review]),
                ],
            ),
        ]
    }

    fn place(&self, at: Vec2) -> String {
        words::whereabouts(self.terrain, at)
    }

    fn grid(&self, at: Vec2) -> String {
        words::at_grid(&self.terrain.grid().frame, at)
    }

    fn enemy(&self) -> Vec<String> {
        let estimate = &self.scheme.estimate;
        let force = |one: &Sighting| {
            let how = match one.seen {
                Some(time) => format!("was seen at {time}"),
                None if estimate.is_supposed => "is supposed".to_owned(),
                None => "is reported to have started".to_owned(),
            };
            let size = match one.value / estimate.own_value {
                _ if estimate.own_value <= 0.0 => "A force".to_owned(),
                ..0.05 => "A handful".to_owned(),
                times @ 1.5.. => format!("A force {times:.1} times our size"),
                share => format!("A force {:.0}% of our size", 5.0 * (20.0 * share).round()),
            };
            format!("{size} {how} {}.", self.place(one.at))
        };
        let mut sentences: Vec<String> = estimate.enemies.iter().take(MOST_FORCES).map(force).collect();
        if estimate.enemies.iter().all(|one| one.seen.is_none() && estimate.is_supposed) {
            sentences.insert(0, "Nothing is known of him.".to_owned());
        }
        let mut likely: Vec<String> = estimate.likely.iter().take(3).map(|&at| self.place(at)).collect();
        likely.sort();
        likely.dedup();
        sentences.extend(
            (!likely.is_empty()).then(|| format!("The ground suggests positions {}.", words::list(likely))),
        );
        sentences
    }

    fn troops(&self) -> Vec<String> {
        let ratio = if self.scheme.estimate.own_value > 0.0 {
            format!("By match-up, our combat power to his is {}.", odds(self.scheme.estimate.ratio))
        } else {
            "None can fight.".to_owned()
        };
        let conduct = &self.scenario.conduct;
        let units =
            conduct.appointments.iter().map(|one| one.unit).chain(conduct.plans.iter().map(|one| one.unit));
        let is_neighbor =
            |unit: &UnitId| self.scenario.units[unit.index()].side == self.side && Some(*unit) != self.seat;
        let others = words::list(units.filter(is_neighbor).map(|unit| self.name(unit).to_owned()));
        let others = (!others.is_empty()).then(|| format!("Under other orders beside us: {others}."));
        let share = (others.is_some() || self.seat.is_some())
            .then(|| "The enemy above is our share of him.".to_owned());
        [ratio].into_iter().chain(others).chain(share).collect()
    }

    fn ground(&self) -> Vec<String> {
        let estimate = &self.scheme.estimate;
        let stake = |one: &Stake| {
            let march = match one.march_s {
                Some(..60) => "is at hand".to_owned(),
                Some(time_s) => format!("is {} away", words::duration(time_s)),
                None => "cannot be reached".to_owned(),
            };
            let view = match one.exposure {
                ..0.05 => "lies hidden from the ground around it",
                ..0.25 => "can be seen from a few places around it",
                _ => "lies open to view",
            };
            format!("{}, {}, {march}, and {view}.", one.name, self.grid(one.at))
        };
        let [left, right] = estimate.front.map(|at| self.place(at).trim_start_matches("at ").to_owned());
        estimate
            .objectives
            .iter()
            .map(stake)
            .chain([format!("The front runs from {left} to {right}.")])
            .collect()
    }

    fn time(&self) -> String {
        let (left_s, needed_s) = (self.scheme.estimate.left_s, self.scheme.estimate.needed_s);
        let [left, needed, spare] = [left_s, needed_s, left_s.saturating_sub(needed_s)].map(words::duration);
        match needed_s {
            0 => format!("The battle lasts {left} more."),
            _ if needed_s >= left_s => {
                format!("The objectives need {needed} of the {left} left: there is none to spare.")
            }
            _ => format!("The objectives need {needed} of the {left} left, which leaves {spare} to spare."),
        }
    }

    fn civilians(&self) -> String {
        match &self.scheme.estimate.civilians[..] {
            [] => "None has been seen.".to_owned(),
            crowds => format!(
                "Some are {}. No fire is planned near them.",
                words::list(crowds.iter().take(MOST_FORCES).map(|&at| self.place(at)))
            ),
        }
    }

    fn mission(&self) -> String {
        let part = |verb: &str, is_ours: bool| {
            let stakes =
                self.scheme.estimate.objectives.iter().filter(|one| (one.holder == Holder::Ours) == is_ours);
            let names =
                words::list(stakes.map(|one| format!("{} ({} points)", one.name, words::points(one.points))));
            (!names.is_empty()).then(|| format!("{verb} {names}"))
        };
        let parts: Vec<String> = [part("gain", false), part("keep", true)].into_iter().flatten().collect();
        let task = if parts.is_empty() { "preserve its force".to_owned() } else { parts.join(", and to ") };
        format!("By {}, {} is to {task}.", self.scenario.time_limit, self.author())
    }

    fn concept(&self) -> Vec<String> {
        let attacks = self.scheme.assignments.iter().any(|one| one.role.assaults());
        let phase = match self.scheme.phase {
            GamePhase::Opening if !attacks => {
                "This is the opening: we deploy, and wait for word of the enemy."
            }
            GamePhase::Middle if !attacks => "This is the middle game: we expect the enemy at any time.",
            GamePhase::End if !attacks => "This is the end game: what we hold is kept to the last.",
            GamePhase::Opening => {
                "This is the opening: no attack goes in before there is contact or the time for scouting is up."
            }
            GamePhase::Middle => "This is the middle game: we attack as soon as the groups are in place.",
            GamePhase::End => "This is the end game: everything goes for the objectives.",
        };
        let chosen =
            self.chosen().map(|one| format!("{} {}.", concept(self.scheme.playbook), one.main_effort));
        chosen.into_iter().chain(self.scheme.caveat.clone()).chain([phase.to_owned()]).collect()
    }

    /// One group's task, as a sentence.
    pub(super) fn task(&self, one: &Assignment) -> String {
        let objective = one.objective.as_deref().unwrap_or("its ground");
        let located = |&at: &Vec2| match (self.place(at), self.grid(at)) {
            (place, grid) if place == grid => place,
            (place, grid) => format!("{place} ({})", grid.trim_start_matches("at ")),
        };
        let place = one.way.last().map(located).unwrap_or_default();
        let unit = &self.scenario.units[one.unit.index()];
        let afterward = if unit.branch == Branch::AntiTank { "" } else { ", and then join the assault" };
        let task = match one.role {
            role if role.assaults() && unit.echelon >= Echelon::Battalion => {
                format!("Attack {objective}, by a plan of your own")
            }
            Role::Reconnoiter => format!("Find the enemy at {objective}, from a post {place}"),
            Role::Screen => format!("Screen {objective}, on a line {place}"),
            Role::Secure => format!("Secure {objective}, and keep it from a position {place}"),
            Role::Fix => format!("Fix the enemy at {objective} by fire, from a position {place}{afterward}"),
            Role::Feint => format!("Feint against {objective}, from a position {place}{afterward}"),
            Role::Flank | Role::Finish | Role::Counterattack => {
                let verb = if one.role == Role::Counterattack {
                    "Counterattack"
                } else if one.role == Role::Flank {
                    "Flank"
                } else {
                    "Assault"
                };
                let by = Some(&one.way).filter(|way| way.len() > 2).map(|way| {
                    format!(", passing {}", self.place(math::halfway(way)).trim_start_matches("at "))
                });
                // The direction is that of the last stretch of its way.
                let last = one.way.last().copied().unwrap_or_default();
                let from = one
                    .way
                    .iter()
                    .rev()
                    .find(|at| at.distance(last) >= LAST_STRETCH_M)
                    .map(|&at| format!(" from the {}", words::compass(at - last)));
                format!("{verb} {objective}{}{}", from.unwrap_or_default(), by.unwrap_or_default())
            }
            Role::Defend => format!("Defend {objective}, from a position {place}"),
            Role::Delay => format!("Delay in front of {objective}, from a position {place}"),
            Role::Reserve => format!("Wait in reserve for {objective}, {place}"),
            role => format!("{} to a position {place}", words::capitalized(role.name())),
        };
        match one.due.0 / 60 {
            ..2 => format!("{task}."),
            minutes => format!("{task}. Due at H+{minutes} min."),
        }
    }

    /// The units that have a standing `role`, and what that means.
    fn standing(&self, role: Role, meaning: &str) -> Option<String> {
        let units = self.scheme.assignments.iter().filter(|one| one.role == role);
        let names = words::list(units.map(|one| self.name(one.unit).to_owned()));
        (!names.is_empty()).then(|| format!("{names}: {meaning}."))
    }

    fn preparation(&self) -> Option<String> {
        let mut places: Vec<String> = self.scheme.fires.iter().map(|&at| self.place(at)).collect();
        places.sort();
        places.dedup();
        (!places.is_empty()).then(|| format!("Preparatory fire falls {}.", words::list(places)))
    }
}
