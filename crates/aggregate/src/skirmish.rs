//! A rehearsal: a whole fight between two sides' units, along ways that are laid down beforehand.

use defilade_base::{Draws, Vec2};
use defilade_model::Setting;

use crate::attrition::{Party, RAYS, REACH_M, Target, busy, share_fire};
use crate::strength::{CLASSES, SOLDIERS, VEHICLES};
use crate::{Stand, Strength, Way};

/// An objective is taken with this many times the enemy's value in it.
const TAKING_RATIO: f32 = 3.0;
/// A unit that breaks loses this share of what is left, in prisoners and on the run.
const ROUT: f32 = 0.25;
/// Units farther apart than this get a single ray in a step. Most pairs are, and their fire is slow enough for the
/// luck of the rays to even out.
const FAR_M: f32 = 1500.0;

/// One stretch of what a unit does.
#[derive(Clone, Debug)]
pub struct Leg {
    /// Its way.
    pub way: Way,
    /// It sets off no sooner than this.
    pub not_before_s: f32,
    /// It sets off together with all of its side who have a leg with the same gate.
    pub gate: Option<u32>,
    /// It sets off only once it has lost this share of its value.
    pub after_losses: f32,
    /// Whether it sets off in the middle of a fight too.
    pub breaks_contact: bool,
    /// Whether it is taken in line and ready to fight, and not in column.
    pub is_deployed: bool,
}

impl Leg {
    /// A way that is taken as soon as there is no fight.
    pub fn along(way: Way) -> Self {
        Self {
            way,
            not_before_s: 0.0,
            gate: None,
            after_losses: 0.0,
            breaks_contact: false,
            is_deployed: false,
        }
    }
}

/// One unit.
#[derive(Clone, Debug)]
pub struct Piece {
    /// 0 or 1.
    pub side: usize,
    /// Keys its luck, which is then the same whatever other units there are.
    pub key: u64,
    /// What it has at the start.
    pub strength: Strength,
    /// Where it starts.
    pub at: Vec2,
    /// How far it is spread around that.
    pub spread_m: f32,
    /// The way that it faces when it stands.
    pub facing: Vec2,
    /// How long it has stood there.
    pub stood_s: f32,
    /// What it does, in order.
    pub legs: Vec<Leg>,
}

/// An objective.
#[derive(Clone, Copy, Debug)]
pub struct Prize {
    /// Its middle.
    pub at: Vec2,
    /// How far it reaches.
    pub radius_m: f32,
    /// The side that has it.
    pub holder: Option<usize>,
}

/// A fight that is ready to begin.
#[derive(Clone, Debug)]
pub struct Skirmish<'a> {
    /// The units of both sides.
    pub pieces: Vec<&'a Piece>,
    /// The objectives.
    pub prizes: Vec<Prize>,
    /// When it ends.
    pub duration_s: f32,
}

/// How a fight ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Upshot {
    /// Who has each objective.
    pub holders: Vec<Option<usize>>,
    /// The value that each side has lost.
    pub lost: [f32; 2],
}

/// A unit in the fight.
struct Fighter<'a> {
    piece: &'a Piece,
    at: Vec2,
    facing: Vec2,
    /// The share that is left of each class.
    left: [f32; 3],
    breakpoint: f32,
    leg: usize,
    /// How far it has got along that leg, if it has set off.
    gone_s: Option<f32>,
    stood_s: f32,
    /// Whether it fired in the last step, and whether it was fired at.
    has_fired: bool,
    is_pressed: bool,
    is_broken: bool,
}

impl Fighter<'_> {
    fn value(&self) -> f32 {
        CLASSES.iter().map(|&class| self.left[class] * self.piece.strength.value[class]).sum()
    }

    fn stand(&self, setting: &Setting) -> Stand {
        let Self { at, facing, stood_s, has_fired, .. } = *self;
        let dug = (stood_s / (60.0 * setting.catalog.fieldcraft.vehicle_dig_min)).min(1.0);
        Stand { at, facing, spread_m: self.piece.spread_m, stood_s, dug, has_fired }
    }

    fn losses(&self) -> f32 {
        1.0 - self.value() / self.piece.strength.value()
    }

    fn waits_at(&self, gate: u32) -> bool {
        self.piece.legs.get(self.leg).is_some_and(|leg| leg.gate == Some(gate))
    }

    fn is_short_of(&self, gate: u32) -> bool {
        !self.is_broken
            && !self.waits_at(gate)
            && self.piece.legs.iter().skip(self.leg).any(|leg| leg.gate == Some(gate))
    }
}

impl Skirmish<'_> {
    /// Fights it out. Fights with the same `draws` have the same luck, as far as they have the same units.
    pub fn fight(&self, setting: &Setting, draws: Draws) -> Upshot {
        let rules = &setting.catalog.aggregate;
        let fighter = |piece| {
            let &Piece { key, at, facing, stood_s, .. } = piece;
            let breakpoint = rules.breakpoint * draws.key(key).between(0.75, 1.25);
            Fighter {
                piece,
                at,
                facing,
                left: [1.0; 3],
                breakpoint,
                leg: 0,
                gone_s: None,
                stood_s,
                has_fired: false,
                is_pressed: false,
                is_broken: false,
            }
        };
        let mut fighters: Vec<Fighter> =
            self.pieces.iter().copied().filter(|piece| piece.strength.value() > 0.0).map(fighter).collect();
        let (mut prizes, mut quiet_steps) = (self.prizes.clone(), 0);
        // A long battle is fought in longer steps.
        let step_s = rules.step_s.max(self.duration_s / 400.0);
        for step in 0..(self.duration_s / step_s).ceil() as u64 {
            let is_over = advance(setting, &mut fighters, step as f32 * step_s, step_s);
            exchange_fire(setting, &mut fighters, draws.key(step), step_s);
            prizes.iter_mut().for_each(|prize| judge(prize, &fighters));
            quiet_steps =
                if is_over && !fighters.iter().any(|one| one.has_fired) { quiet_steps + 1 } else { 0 };
            if quiet_steps > 3 {
                break;
            }
        }
        let lost = |side: usize| {
            fighters
                .iter()
                .filter(|one| one.piece.side == side)
                .map(|one| one.piece.strength.value() - one.value())
                .sum()
        };
        Upshot { holders: prizes.iter().map(|prize| prize.holder).collect(), lost: [0, 1].map(lost) }
    }
}

/// Moves everyone for a step. Gives whether nobody has anywhere left to go.
fn advance(setting: &Setting, fighters: &mut [Fighter], now_s: f32, step_s: f32) -> bool {
    let mut is_over = true;
    for index in 0..fighters.len() {
        let one = &fighters[index];
        let leg =
            one.piece.legs.get(one.leg).filter(|leg| !one.is_broken && one.losses() >= leg.after_losses);
        is_over &= leg.is_none();
        let is_due = |leg: &&Leg| {
            let is_awaited = |gate| {
                fighters.iter().any(|other| other.piece.side == one.piece.side && other.is_short_of(gate))
            };
            let is_free = leg.breaks_contact || !(one.has_fired || one.is_pressed);
            one.gone_s.is_some()
                || (now_s >= leg.not_before_s && is_free && !leg.gate.is_some_and(is_awaited))
        };
        let (leg, one) = (leg.filter(is_due), &mut fighters[index]);
        let Some(leg) = leg else {
            one.stood_s += step_s;
            continue;
        };
        let pace = if one.has_fired { setting.catalog.aggregate.fighting_pace } else { 1.0 };
        let gone_s = one.gone_s.unwrap_or(0.0) + pace * step_s;
        let at = leg.way.at(gone_s);
        (one.facing, one.at, one.stood_s) = ((at - one.at).normalize_or(one.facing), at, 0.0);
        one.gone_s = (gone_s < leg.way.time_s()).then_some(gone_s);
        if one.gone_s.is_none() {
            (one.leg, one.facing) = (one.leg + 1, one.piece.facing);
        }
    }
    is_over
}

/// What each unit has in its sights.
fn sense(setting: &Setting, fighters: &[Fighter], parties: &[Party], draws: Draws) -> Vec<Vec<Target>> {
    let mut targets = vec![Vec::new(); fighters.len()];
    let of_side = |side: usize| {
        (0..fighters.len())
            .filter(move |&index| fighters[index].piece.side == side && !fighters[index].is_broken)
    };
    for (first, second) in of_side(0).flat_map(|one| of_side(1).map(move |other| (one, other))) {
        let (one, other) = (&parties[first].stand, &parties[second].stand);
        let range_m = one.at.distance(other.at);
        if range_m > REACH_M {
            continue;
        }
        let mut draws = draws.key(fighters[first].piece.key).key(fighters[second].piece.key);
        let looks = [(first, second, other), (second, first, one)]
            .map(|(seer, index, seen)| seen.is_found(setting, range_m, &mut draws).then_some((seer, index)));
        // Rays cost the most, and those who lie in wait seldom make each other out.
        if looks == [None; 2] {
            continue;
        }
        let rays = if range_m > FAR_M { 1 } else { RAYS };
        let light: f32 = (0..rays).map(|_| one.ray(setting, other, &mut draws).0).sum();
        let sight = (light / rays as f32).max(one.least_sight(other));
        for (seer, index) in looks.into_iter().flatten().filter(|_| sight > 0.0) {
            targets[seer].push(Target { index, sight, range_m });
        }
    }
    targets
}

fn exchange_fire<'a>(setting: &Setting, fighters: &mut [Fighter<'a>], draws: Draws, step_s: f32) {
    let party = |one: &Fighter<'a>| Party {
        stand: one.stand(setting),
        strength: &one.piece.strength,
        left: one.left,
    };
    let parties: Vec<Party> = fighters.iter().map(party).collect();
    let (rules, targets) = (&setting.catalog.aggregate, sense(setting, fighters, &parties, draws));
    let mut harm = vec![[0.0; 3]; fighters.len()];
    for ((one, party), targets) in fighters.iter().zip(&parties).zip(&targets).filter(|one| !one.1.is_empty())
    {
        let readiness = match one.piece.legs.get(one.leg) {
            _ if one.stood_s > 0.0 => 1.0,
            Some(leg) if !leg.is_deployed => rules.column_fire,
            _ => rules.moving_fire,
        };
        let effort_s = rules.efficiency * busy(targets) * step_s * readiness;
        share_fire(&parties, party, targets, effort_s, |Target { index, .. }, [_, class], value| {
            harm[index][class] +=
                value * parties[index].stand.exposure(setting, one.at, rules.position_exposure);
        });
    }
    for ((one, harm), targets) in fighters.iter_mut().zip(harm).zip(&targets) {
        let mut shares = CLASSES.map(|class| harm[class] / one.piece.strength.value[class].max(f32::EPSILON));
        if one.stood_s == 0.0 {
            shares[SOLDIERS] += shares[VEHICLES] * setting.catalog.effects.occupant_loss;
        }
        one.left = CLASSES.map(|class| (one.left[class] - shares[class]).max(0.0));
        (one.has_fired, one.is_pressed) = (!targets.is_empty(), harm.iter().any(|&value| value > 0.0));
        if !one.is_broken && one.losses() >= one.breakpoint {
            (one.is_broken, one.left) = (true, one.left.map(|left| left * (1.0 - ROUT)));
        }
    }
}

fn judge(prize: &mut Prize, fighters: &[Fighter]) {
    let is_there =
        |one: &&Fighter| !one.is_broken && one.at.distance(prize.at) <= prize.radius_m + one.piece.spread_m;
    let values = [0, 1].map(|side| {
        fighters.iter().filter(is_there).filter(|one| one.piece.side == side).map(Fighter::value).sum::<f32>()
    });
    prize.holder = (0..2).find(|&side| values[side] > TAKING_RATIO * values[1 - side]).or(prize.holder);
}
