//! A fight between two sides' units, by heterogeneous Lanchester equations.

use defilade_base::{Draws, Vec2};
use defilade_model::Setting;
use defilade_terrain::sight::Spot;

use crate::strength::{BANDS_M, CLASSES, SOLDIERS, VEHICLES};
use crate::{Strength, Way};

/// So many rays are cast between two units in a step, between places this high.
const RAYS: u32 = 3;
const EYE_M: f32 = 2.5;
/// Soldiers are out of their vehicles with the enemy this near, and always at a halt.
const DISMOUNTED_M: f32 = 450.0;
/// Beyond that they make this share of a target.
const DISTANT_SOLDIERS: f32 = 0.15;
/// Fire comes from a flank below this cosine.
const FLANK_COSINE: f32 = 0.5;
/// A unit is in position after it has stood this long.
const SETTLING_S: f32 = 240.0;
/// An objective is taken with this many times the enemy's value in it.
const TAKING_RATIO: f32 = 3.0;
/// A unit that breaks loses this share of what is left, in prisoners and on the run.
const ROUT: f32 = 0.25;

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

/// A unit that another has in its sights.
struct Target {
    index: usize,
    /// The share of the rays that got through.
    sight: f32,
    range_m: f32,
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
fn sense(setting: &Setting, fighters: &[Fighter], draws: Draws) -> Vec<Vec<Target>> {
    let (terrain, mut targets) = (&setting.terrain, Vec::from_iter(fighters.iter().map(|_| Vec::new())));
    let of_side = |side: usize| {
        fighters.iter().enumerate().filter(move |(_, one)| one.piece.side == side && !one.is_broken)
    };
    for ((first, one), (second, other)) in
        of_side(0).flat_map(|one| of_side(1).map(move |other| (one, other)))
    {
        let range_m = one.at.distance(other.at);
        if range_m > BANDS_M[BANDS_M.len() - 1].0 {
            continue;
        }
        let mut draws = draws.key(one.piece.key).key(other.piece.key);
        let mut ray = || {
            let [eye, target] = [one, other].map(|end| {
                let at = end.at
                    + Vec2::new(draws.between(-1.0, 1.0), draws.between(-1.0, 1.0)) * end.piece.spread_m;
                Spot::new(terrain.grid().clamp(at, 0.0), EYE_M)
            });
            terrain.ground().visibility(eye, target)
        };
        // Those who are among each other fight, however thick the wood.
        let least =
            (1.0 - range_m / (DISMOUNTED_M + one.piece.spread_m + other.piece.spread_m)).max(0.0) / 2.0;
        let sight = ((0..RAYS).map(|_| ray()).sum::<f32>() / RAYS as f32).max(least);
        for (seer, index, seen) in [(first, second, other), (second, first, one)] {
            let is_plain = seen.has_fired || seen.stood_s < SETTLING_S;
            if sight > 0.0
                && (is_plain || draws.chance(setting.catalog.aggregate.finding * 1000.0 / range_m.max(1.0)))
            {
                targets[seer].push(Target { index, sight, range_m });
            }
        }
    }
    targets
}

/// What multiplies the losses of `one` to fire `from` a place.
fn exposure(setting: &Setting, one: &Fighter, from: Vec2) -> f32 {
    let (rules, fieldcraft) = (&setting.catalog.aggregate, &setting.catalog.fieldcraft);
    let is_flanked = (from - one.at).normalize_or(one.facing).dot(one.facing) < FLANK_COSINE;
    let aspect = if is_flanked && !one.has_fired {
        rules.flanked
    } else if is_flanked {
        rules.flanked.sqrt()
    } else {
        1.0
    };
    if one.stood_s < SETTLING_S {
        return aspect;
    }
    let dug = (one.stood_s / (60.0 * fieldcraft.vehicle_dig_min)).min(1.0);
    let cover = rules.cover.get(&setting.terrain.surface_at(one.at)).copied().unwrap_or(1.0);
    aspect * rules.position_exposure * cover * (1.0 - dug * (1.0 - fieldcraft.dug_in_exposure))
}

/// Each class of each unit shares its fire among the targets, by what they are worth and how easily they are killed.
fn exchange_fire(setting: &Setting, fighters: &mut [Fighter], draws: Draws, step_s: f32) {
    let (rules, targets) = (&setting.catalog.aggregate, sense(setting, fighters, draws));
    let mut harm = vec![[0.0; 3]; fighters.len()];
    let is_afoot = |one: &Fighter, range_m: f32| {
        one.stood_s > 0.0 || range_m <= DISMOUNTED_M || one.piece.strength.value[VEHICLES] == 0.0
    };
    for (one, targets) in fighters.iter().zip(&targets).filter(|(_, targets)| !targets.is_empty()) {
        let busy = targets.iter().map(|target| target.sight).sum::<f32>().min(1.0);
        let readiness = match one.piece.legs.get(one.leg) {
            _ if one.stood_s > 0.0 => 1.0,
            Some(leg) if !leg.is_deployed => rules.column_fire,
            _ => rules.moving_fire,
        };
        let efficiency = rules.efficiency * busy * step_s * readiness;
        for firers in CLASSES {
            let options = targets.iter().filter(|target| firers != SOLDIERS || is_afoot(one, target.range_m));
            let options =
                options.flat_map(|target| CLASSES.map(|class| (target, class))).map(|(target, class)| {
                    let (other, band) =
                        (&fighters[target.index], BANDS_M.partition_point(|band| band.0 < target.range_m));
                    let shows = match class {
                        SOLDIERS if !is_afoot(other, target.range_m) => 0.0,
                        SOLDIERS if target.range_m > DISMOUNTED_M => DISTANT_SOLDIERS,
                        _ => 1.0,
                    };
                    let rate = one.left[firers] * one.piece.strength.fire[firers][class][band];
                    (
                        target.index,
                        class,
                        rate,
                        rate * shows * target.sight * other.left[class] * other.piece.strength.value[class],
                    )
                });
            let weights: f32 = options.clone().map(|option| option.3).sum();
            for (index, class, rate, weight) in options.filter(|option| option.3 > 0.0) {
                harm[index][class] +=
                    efficiency * rate * weight / weights * exposure(setting, &fighters[index], one.at);
            }
        }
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
