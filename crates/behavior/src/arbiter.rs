//! Settling among the proposals of the three engines. Soldiers, crews and units all use it.

use defilade_base::Draws;
use defilade_model::{Engine, Level, Profile, Verdict};

/// Two unlike proposals whose weights are nearer than this leave the arbiter in doubt.
const CLOSE: f32 = 0.06;
/// Two like ones are blended if their weights are nearer than this.
const BLENDING: f32 = 0.25;
/// The chance of freezing at one decision, for somebody who is wholly overwhelmed.
const FREEZING: f32 = 0.2;
/// How far discipline, or the lack of it, sways a reflex.
const DISCIPLINE_SWAY: f32 = 0.12;
/// How far skill sways a long view, and how far stress clouds it.
const SKILL_SWAY: f32 = 0.15;
const STRESS_SWAY: f32 = 0.15;

/// Something that can be proposed.
pub(crate) trait Act: Copy {
    /// What lies `share` of the way to `other`, if the two are of one nature.
    fn blend(self, other: Self, share: f32) -> Option<Self>;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Proposal<A> {
    pub(crate) engine: Engine,
    pub(crate) act: A,
    pub(crate) merit: f32,
}

/// Each engine's proposal, if it has one.
pub(crate) type Proposals<A> = [Option<Proposal<A>>; 3];

/// How the engines are asked to look at things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    /// As they first seem.
    First,
    /// Again, and without the fright of the moment.
    Sober,
}

/// The state of whoever decides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Temper {
    pub(crate) profile: Profile,
    pub(crate) means: Level,
    pub(crate) stress: Level,
    pub(crate) can_freeze: bool,
}

/// The fuzzy rules: "and" is the lesser of two truths, and "or" the greater.
impl Temper {
    /// A proposal's merit as it feels to this one.
    pub(crate) fn weight<A>(&self, proposal: &Proposal<A>) -> f32 {
        let Profile { motivation, social_identification: belonging, maneuver_skill: skill, .. } =
            self.profile;
        let disciplined = motivation.high().max(belonging.high());
        let unruly = motivation.low().max(belonging.low());
        proposal.merit
            * match proposal.engine {
                Engine::Reflexive => 1.0 + DISCIPLINE_SWAY * (unruly - disciplined),
                Engine::Mission => 1.0,
                Engine::LongTerm => 1.0 + SKILL_SWAY * skill.edge() - STRESS_SWAY * self.stress.high(),
            }
    }

    /// Stress is high, and motivation, skill, means or condition is low.
    fn overwhelmed(&self) -> f32 {
        let Profile { motivation, maneuver_skill, physical_condition, .. } = self.profile;
        let wanting = [motivation, maneuver_skill, self.means, physical_condition].map(Level::low);
        self.stress.high().min(wanting.into_iter().fold(0.0, f32::max))
    }

    /// Skill is not low, and stress is not high.
    fn composed(&self) -> f32 {
        (1.0 - self.profile.maneuver_skill.low()).min(1.0 - self.stress.high())
    }

    /// It does not think itself the worse, and its motivation is not low, whatever its means.
    fn confident(&self) -> f32 {
        (1.0 - self.profile.perception_of_enemy.low()).min(1.0 - self.profile.motivation.low())
    }
}

/// What the arbiter made of the proposals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ruling<A> {
    /// None if it froze, or nothing was proposed.
    pub(crate) act: Option<A>,
    pub(crate) verdict: Verdict,
    /// Those that it went by, the weightiest first.
    pub(crate) proposals: Proposals<A>,
    /// Which of them won.
    pub(crate) won: [bool; 3],
}

/// Asks the engines, and settles what to do.
pub(crate) fn arbitrate<A: Act>(
    temper: &Temper,
    mut draws: Draws,
    ask: impl Fn(Look) -> Proposals<A>,
) -> Ruling<A> {
    let weight = |proposal: &Option<Proposal<A>>| proposal.as_ref().map_or(-1.0, |one| temper.weight(one));
    let ranked = |look| {
        let mut proposals = ask(look);
        proposals.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        proposals
    };
    let pick = |proposals: Proposals<A>, index: usize, verdict| Ruling {
        act: proposals[index].map(|proposal| proposal.act),
        verdict,
        proposals,
        won: std::array::from_fn(|one| one == index),
    };
    let proposals = ranked(Look::First);
    let [Some(best), Some(next), _] = proposals else { return pick(proposals, 0, Verdict::Picked) };
    if temper.can_freeze && draws.chance(FREEZING * temper.overwhelmed()) {
        return Ruling { act: None, verdict: Verdict::Froze, proposals, won: [false; 3] };
    }
    let lead = temper.weight(&best) - temper.weight(&next);
    if lead < BLENDING
        && let Some(act) = best.act.blend(next.act, 0.5 * (1.0 - lead / BLENDING))
    {
        return Ruling { act: Some(act), verdict: Verdict::Blended, proposals, won: [true, true, false] };
    }
    if lead >= CLOSE {
        return pick(proposals, 0, Verdict::Picked);
    }
    if draws.chance(temper.composed()) {
        return pick(ranked(Look::Sober), 0, Verdict::AskedAgain);
    }
    // The confident go with what they were told, and the rest with their instinct.
    let caution =
        |engine| [Engine::Mission, Engine::LongTerm, Engine::Reflexive].iter().position(|&one| one == engine);
    let next_is_bolder = caution(next.engine) < caution(best.engine);
    pick(proposals, usize::from(next_is_bolder == draws.chance(temper.confident())), Verdict::Leaned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Copy, Debug, PartialEq)]
    enum Move {
        Turn(f32),
        Flee,
    }

    impl Act for Move {
        fn blend(self, other: Self, share: f32) -> Option<Self> {
            match (self, other) {
                (Self::Turn(a), Self::Turn(b)) => Some(Self::Turn(a + (b - a) * share)),
                _ => None,
            }
        }
    }

    fn temper(all: f32, stress: f32) -> Temper {
        let mut profile = Profile::default();
        let level = Level::new(all);
        (profile.motivation, profile.maneuver_skill, profile.perception_of_enemy) = (level, level, level);
        Temper { profile, means: Level::FULL, stress: Level::new(stress), can_freeze: true }
    }

    /// The reflex has half its merit at a second look. The mission is a slight turn, of merit 0.6.
    fn rulings(temper: Temper, reflex: Move, merit: f32) -> Vec<(Option<Move>, Verdict)> {
        let ask = |look| {
            let merit = if look == Look::First { merit } else { merit / 2.0 };
            let mission = Proposal { engine: Engine::Mission, act: Move::Turn(10.0), merit: 0.6 };
            [Some(Proposal { engine: Engine::Reflexive, act: reflex, merit }), Some(mission), None]
        };
        let all = (0..100).map(|seed| arbitrate(&temper, Draws::new(seed, "test"), ask));
        all.map(|ruling| (ruling.act, ruling.verdict)).collect()
    }

    #[test]
    fn a_clear_best_is_picked_and_like_proposals_are_blended() {
        assert_eq!(rulings(temper(0.5, 0.0), Move::Flee, 0.9), [(Some(Move::Flee), Verdict::Picked); 100]);
        let blended = (Some(Move::Turn(50.0)), Verdict::Blended);
        assert_eq!(rulings(temper(0.5, 0.0), Move::Turn(90.0), 0.6), [blended; 100]);
    }

    #[test]
    fn in_doubt_the_composed_ask_again_the_confident_go_on_and_the_timid_flee() {
        let go_on = Some(Move::Turn(10.0));
        assert_eq!(rulings(temper(0.5, 0.0), Move::Flee, 0.63), [(go_on, Verdict::AskedAgain); 100]);
        assert_eq!(rulings(temper(0.5, 1.0), Move::Flee, 0.63), [(go_on, Verdict::Leaned); 100]);
        assert_eq!(rulings(temper(0.2, 0.0), Move::Flee, 0.52), [(Some(Move::Flee), Verdict::Leaned); 100]);
    }

    #[test]
    fn the_same_fright_moves_the_unruly_and_not_the_disciplined() {
        assert_eq!(rulings(temper(0.1, 0.0), Move::Flee, 0.6)[0], (Some(Move::Flee), Verdict::Picked));
        assert_eq!(rulings(temper(0.9, 0.0), Move::Flee, 0.6)[0], (Some(Move::Turn(10.0)), Verdict::Picked));
    }

    #[test]
    fn only_the_overwhelmed_freeze() {
        let frozen = |temper| rulings(temper, Move::Flee, 0.9).iter().filter(|one| one.0.is_none()).count();
        assert!((10..30).contains(&frozen(temper(0.1, 1.0))));
        assert_eq!(frozen(temper(0.1, 0.4)) + frozen(temper(0.6, 1.0)), 0);
    }
}
