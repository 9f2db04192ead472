//! Where engineers could make a way: a lane through an obstacle, or a bridge over a river.

use defilade_base::{Vec2, math};
use defilade_terrain::{Crossing, CrossingKind, Ditch, MobilityClass, Surface};

use crate::Situation;

/// A site is looked for this far to each side of the straight way, at steps of this length.
const SEARCH_M: f32 = 600.0;
const STEP_M: f32 = 20.0;
/// A crossing reaches this far onto firm ground at each end, and is measured by steps of this length.
const FOOTING_M: f32 = 6.0;
const PROBE_M: f32 = 2.0;
/// No lane is longer than this.
const LONGEST_LANE_M: f32 = 500.0;
/// A meter of crossing weighs as much as this many out of the way.
const LENGTH_WEIGHT: f32 = 8.0;
/// Only so many of the best sites are tried for a way to them.
const MOST_TRIES: usize = 8;

/// The best crossing of the first thing that bars the straight way between two places to a class of mover: of a
/// river only if it is no longer than `span_m`, and of an obstacle only with `lanes`.
pub(crate) fn site(
    situation: Situation,
    class: MobilityClass,
    [from, to]: [Vec2; 2],
    span_m: f32,
    lanes: bool,
) -> Option<Crossing> {
    let (ground, mobility) = (situation.ground(), situation.setting.catalog.mobility.of(class));
    let obstacles = ground.edits.obstacles_to(mobility).filter(|_| lanes).filter_map(|obstacle| {
        let share = obstacle.stretch(from, to, 0.0)?.start;
        Some((share, CrossingKind::Lane, center_line(obstacle, to - from)))
    });
    let is_wet = |at: Vec2| {
        ground.terrain.grid().contains(at)
            && matches!(ground.terrain.surface_at(at), Surface::Water | Surface::Bridge)
    };
    let rivers = ground
        .terrain
        .features()
        .waterways
        .iter()
        .filter(|_| span_m > 0.0 && mobility.on_surface(Surface::Water) == 0.0);
    let rivers = rivers.filter_map(|river| {
        let shares =
            river.points.windows(2).filter_map(|piece| math::crossing_share(from, to, piece[0], piece[1]));
        let share = shares.filter(|&share| is_wet(from.lerp(to, share))).reduce(f32::min)?;
        Some((share, CrossingKind::Bridge, river.points.clone()))
    });
    let mut bars: Vec<(f32, CrossingKind, Vec<Vec2>)> = obstacles.chain(rivers).collect();
    bars.sort_by(|a, b| a.0.total_cmp(&b.0));
    bars.into_iter().find_map(|(share, kind, line)| {
        let met = from.lerp(to, share);
        // One that has been opened near here is in the way no more.
        let is_open = |one: &Crossing| {
            one.center().distance(met) <= SEARCH_M + LONGEST_LANE_M
                && line
                    .windows(2)
                    .any(|piece| math::crossing_share(one.from, one.to, piece[0], piece[1]).is_some())
        };
        let longest_m = if kind == CrossingKind::Bridge { span_m } else { LONGEST_LANE_M };
        let mut sites = if ground.edits.crossings().iter().any(is_open) {
            Vec::new()
        } else {
            across(situation, class, kind, &line, [from, met])
        };
        sites.retain(|site| {
            site.from.distance(site.to) <= longest_m && (kind == CrossingKind::Lane || is_wet(site.center()))
        });
        let cost_m =
            |site: &Crossing| LENGTH_WEIGHT * site.from.distance(site.to) + site.center().distance(met);
        sites.sort_by(|a, b| cost_m(a).total_cmp(&cost_m(b)));
        sites
            .into_iter()
            .take(MOST_TRIES)
            .find(|site| situation.router.connected(ground.edits, class, from, site.from))
    })
}

/// The line that a lane must cut. That of a round obstacle lies square to the `way` of those who come to it.
fn center_line(obstacle: &Ditch, way: Vec2) -> Vec<Vec2> {
    if obstacle.from.distance(obstacle.to) >= obstacle.width_m {
        return vec![obstacle.from, obstacle.to];
    }
    let (middle, aside) = (obstacle.from.midpoint(obstacle.to), way.normalize_or(Vec2::Y).perp());
    vec![middle - aside, middle + aside]
}

/// The crossings square to `line` around the place where a unit that comes `from` somewhere has `met` it.
fn across(
    situation: Situation,
    class: MobilityClass,
    kind: CrossingKind,
    line: &[Vec2],
    [from, met]: [Vec2; 2],
) -> Vec<Crossing> {
    let (ground, table) = (situation.ground(), &situation.setting.catalog.mobility);
    // Both those who ask and the engineers must be able to stand there.
    let is_firm = |at: Vec2| {
        [class, MobilityClass::Tracked].iter().all(|&class| ground.can_stand(table.of(class), at))
            && !ground.edits.is_in_ditch(at)
    };
    let bank = |middle: Vec2, way: Vec2| {
        let mut places =
            (1..=(LONGEST_LANE_M / 2.0 / PROBE_M) as u32).map(|step| middle + way * (step as f32 * PROBE_M));
        places
            .find(|&at| [0.0, 0.5, 1.0, 2.0].iter().all(|share| is_firm(at + way * share * FOOTING_M)))
            .map(|at| at + way * FOOTING_M)
    };
    let pieces =
        line.windows(2).filter(|piece| math::distance_to_segment(met, piece[0], piece[1]) <= SEARCH_M);
    let sites = pieces.flat_map(|piece| {
        let (along, length_m) = (piece[1] - piece[0]).normalize_and_length();
        let onward = along.perp() * 1.0_f32.copysign(along.perp().dot(met - from));
        let count = (length_m / STEP_M).ceil() as u32;
        let middles = (0..count).map(move |step| piece[0].lerp(piece[1], (step as f32 + 0.5) / count as f32));
        middles.filter(|middle| middle.distance(met) <= SEARCH_M).filter_map(move |middle| {
            Some(Crossing::new(kind, bank(middle, -onward)?, bank(middle, onward)?))
        })
    });
    sites.collect()
}
