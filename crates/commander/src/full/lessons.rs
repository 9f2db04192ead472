//! What is learned of an opponent, and how that sways the next battle.

use std::collections::BTreeMap;

use defilade_base::{LatLon, Vec2};
use defilade_model::{Experience, Haunt, Memory, Playbook, Setting};

use super::Staff;

/// Places are remembered in squares of this size, and so many of them from a battle.
const SQUARE_M: f32 = 400.0;
const MOST_HAUNTS: usize = 12;
/// A playbook's record is believed as if it had this many more battles of no note.
const DOUBT: f32 = 3.0;

/// How much better than the others a playbook has done, as a share of the points at stake.
pub(super) fn merit(memory: &Memory, playbook: Playbook) -> f32 {
    let (battles, margins) = memory
        .playbooks
        .values()
        .fold((0.0, 0.0), |sum, one| (sum.0 + one.battles as f32, sum.1 + one.margins));
    let own = memory.playbooks.get(&playbook).copied().unwrap_or_default();
    (own.margins - own.battles as f32 * margins / f32::max(battles, 1.0)) / (own.battles as f32 + DOUBT)
}

/// How many times as likely as another the enemy is to use a lane.
pub(super) fn liking(memory: &Memory, lane: usize) -> f32 {
    (3.0 * memory.lanes[lane] + 1.0) / (memory.lanes.iter().sum::<f32>() + 1.0)
}

/// The remembered places within `radius_m` of `at`, the most used first.
pub(super) fn haunts(setting: &Setting, memory: &Memory, at: Vec2, radius_m: f32) -> Vec<Vec2> {
    let grid = setting.terrain.grid();
    let mut near: Vec<(Vec2, f32)> = Vec::new();
    for haunt in &memory.haunts {
        let place = grid.frame.local(LatLon { lat: haunt.lat, lon: haunt.lon });
        match near.iter_mut().find(|one| one.0.distance(place) < SQUARE_M) {
            Some(one) => one.1 += haunt.share,
            None => near.extend(
                (grid.contains(place) && place.distance(at) <= radius_m).then_some((place, haunt.share)),
            ),
        }
    }
    near.sort_by(|a, b| b.1.total_cmp(&a.1));
    near.into_iter().take(MOST_HAUNTS / 2).map(|one| one.0).collect()
}

impl Staff {
    /// What it has learned in this battle from its own spot table, and from the `margin` in points that it ended with.
    pub fn lesson(&self, setting: &Setting, margin: f32) -> Memory {
        let mut lesson = Memory::default();
        let Some((playbook, axis)) = self.opened else { return lesson };
        let stakes = self.aims.iter().map(|aim| aim.points).sum::<f32>() + self.loss_points;
        lesson.playbooks.insert(playbook, Experience { battles: 1, margins: margin / stakes.max(1.0) });
        let value = |kind| setting.kinds[kind].equipment.value;
        let (whole, mut squares) = (
            self.spots.all().map(|spot| value(spot.kind)).sum::<f32>(),
            BTreeMap::<[i32; 2], (Vec2, f32)>::new(),
        );
        for spot in self.spots.all() {
            let share = value(spot.kind) / whole;
            lesson.lanes[axis.lane(spot.at)] += share;
            let square =
                squares.entry((spot.at / SQUARE_M).to_array().map(|index| index as i32)).or_default();
            *square = (square.0 + spot.at * share, square.1 + share);
        }
        let mut squares: Vec<(Vec2, f32)> = squares.into_values().collect();
        squares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let haunt = |(sum, share): (Vec2, f32)| {
            let LatLon { lat, lon } = setting.terrain.grid().frame.lat_lon(sum / share);
            Haunt { lat: (lat * 1e5).round() / 1e5, lon: (lon * 1e5).round() / 1e5, share: share.min(1.0) }
        };
        lesson.haunts = squares.into_iter().take(MOST_HAUNTS).map(haunt).collect();
        lesson
    }
}
