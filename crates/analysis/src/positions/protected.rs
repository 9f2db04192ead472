//! Hull-down, turret-down and concealed positions, against several threats at once.

use defilade_base::Vec2;
use defilade_terrain::sight::Spot;

use super::edges::Edge;
use super::{Position, Posture, Search};
use crate::{Analyst, Error, Threat};

/// Edges are looked for from at most this many of the threats' eyes.
const MOST_EYES: usize = 4;
/// A position is sound if it still protects from an eye that is this much higher.
const HIGHER_M: f32 = 4.0;
/// And better if backing up this far takes it out of sight.
const RETREAT_M: f32 = 25.0;

/// What is asked of a vehicle's heights.
#[derive(Clone, Copy)]
struct Wish<'a> {
    search: &'a Search,
    posture: Posture,
    /// What must be hidden, and the eye that is to see.
    hull_m: f32,
    top_m: f32,
}

impl Analyst<'_> {
    /// Places where `posture` holds toward at least one of `threats`, and none of them sees the vehicle
    /// plainly, best first. A concealed position may also be one that is hidden altogether; it ranks below
    /// those that see out. [`Posture::Open`] asks for the same as [`Posture::Concealed`].
    pub fn positions(
        &self,
        posture: Posture,
        search: &Search,
        threats: &[Threat],
    ) -> Result<Vec<Position>, Error> {
        self.check_search(search)?;
        self.require_threats(threats)?;
        let Search { hull_m, eye_m, area, .. } = *search;
        let wish = match posture {
            Posture::HullDown => Wish { search, posture, hull_m, top_m: eye_m },
            Posture::TurretDown => {
                Wish { search, posture, hull_m: eye_m, top_m: eye_m + self.rules.positions.hatch_m.max(0.1) }
            }
            _ => Wish { search, posture: Posture::Concealed, hull_m, top_m: eye_m },
        };
        let eyes: Vec<Vec<Spot>> = threats.iter().map(|&threat| self.eyes(threat, area)).collect();
        // Each threat's first eye, then each one's second, and so on.
        let in_turn = (0..MOST_EYES).flat_map(|rank| eyes.iter().filter_map(move |own| own.get(rank)));
        let lookers: Vec<Spot> = in_turn.copied().take(MOST_EYES.max(threats.len())).collect();
        let edge = if wish.posture == Posture::Concealed {
            Edge::Foliage
        } else {
            Edge::Solid { hull_m: wish.hull_m }
        };
        let effort = search.effort / lookers.len().max(1);
        let mut places: Vec<Vec2> =
            lookers.iter().flat_map(|&eye| self.edges(eye, area, wish.top_m, edge, effort)).collect();
        if wish.posture == Posture::Concealed {
            places.extend(area.points(self.grid(), search.effort / 8));
        }
        let found = places
            .into_iter()
            .filter(|&at| self.can_hold(search, threats, at))
            .filter_map(|at| self.judge(wish, &eyes, at));
        Ok(self.best(search, found.collect()))
    }

    fn judge(&self, wish: Wish, threats: &[Vec<Spot>], at: Vec2) -> Option<Position> {
        let Wish { search, posture: wanted, hull_m, top_m } = wish;
        let stance =
            |eye: Spot, at: Vec2| self.posture(self.ground.sight(eye, Spot::new(at, top_m)), hull_m, top_m);
        let (mut sees, mut open_to, mut faced) = (0.0, 0.0, None::<Spot>);
        for eyes in threats {
            let (mut served, mut open) = (0.0, 0.0);
            for &eye in eyes.iter().filter(|eye| eye.at.distance(at) <= self.rules.sight.threat_range_m) {
                match (stance(eye, at), wanted) {
                    (None, _) => {}
                    (Some(Posture::HullDown), Posture::HullDown) if !self.gun_bears(search, at, eye) => {}
                    (Some(Posture::HullDown), Posture::HullDown | Posture::TurretDown)
                    | (Some(Posture::Concealed), Posture::Concealed) => {
                        served += 1.0 / eyes.len() as f32;
                        faced = faced.or(Some(eye));
                    }
                    _ => open += 1.0 / eyes.len() as f32,
                }
            }
            if open > self.rules.positions.open_to_share {
                return None;
            }
            (sees, open_to) = (sees + served / threats.len() as f32, open_to + open / threats.len() as f32);
        }
        let may_be_blind = wanted == Posture::Concealed;
        let main = faced.or(threats.iter().flatten().next().copied().filter(|_| may_be_blind))?;
        let facing = (main.at - at).normalize_or(Vec2::Y);
        let is_sound = stance(Spot::new(main.at, main.height_m + HIGHER_M), at) != Some(Posture::Open);
        let behind = at - facing * RETREAT_M;
        let can_retreat = stance(main, behind).is_none()
            && self.ground.can_move(self.mobility.of(search.class), at, behind);
        let nearness = 1.0 - at.distance(search.area.center) / search.area.radius_m;
        let merit =
            0.5 * sees.sqrt() + 0.2 * f32::from(is_sound) + 0.15 * f32::from(can_retreat) + 0.15 * nearness;
        let in_range = if at.distance(main.at) <= search.range_m { 1.0 } else { 0.5 };
        let score = merit * (1.0 - open_to) * in_range;
        Some(Position {
            at,
            facing,
            posture: wanted,
            score,
            sees,
            open_to,
            gun_deg: self.gun_deg(search, at, main),
        })
    }
}
