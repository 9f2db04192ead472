//! The roads between settlements: which to build, and their finished lines.

use std::collections::BTreeSet;

use defilade_base::Vec2;
use defilade_terrain::{Road, RoadClass, Structure};

use super::capsules::{Capsule, Capsules};
use super::crossings::{self, Crossing};
use super::lattice::Lattice;
use super::router::{BANK_M, Router};
use super::settlements::{Rank, Settlement};
use super::{Land, line};

/// The most that a road may cost, in meters of easy road for each meter between its ends.
const WORTH: f32 = 7.0;
/// The steepest grade of a road.
const STEEPEST: f32 = 0.2;
/// The steepest grade of a mountain track, and of the only road to a village.
const STEEPEST_NEEDED: f32 = 0.26;
/// No stretch of river is much further than this from a crossing.
const CROSSING_SPACING_M: f32 = 1150.0;
/// Wider rivers are too deep to ford.
const WIDEST_FORD_M: f32 = 30.0;

/// Joins the settlements by road. Any that no road can reach is given up.
pub(super) fn link(land: &Land, settlements: &mut Vec<Settlement>) -> Vec<Road> {
    let mut router = Router::new(land, &crossings::survey(land));
    settlements.retain(|settlement| router.is_open(router.lattice.nearest(settlement.at)));
    let nodes_of = |router: &Router, lowest: Rank| -> Vec<usize> {
        let ranked = settlements.iter().filter(|settlement| settlement.rank <= lowest);
        ranked.map(|settlement| router.lattice.nearest(settlement.at)).collect()
    };
    let (towns, villages) = (nodes_of(&router, Rank::Town), nodes_of(&router, Rank::Village));
    join_neighbors(&mut router, &towns, RoadClass::Primary);
    leave_the_map(land, &mut router, &towns, 12_000.0, RoadClass::Primary);
    join_neighbors(&mut router, &villages, RoadClass::Secondary);
    leave_the_map(land, &mut router, &villages, 3000.0, RoadClass::Secondary);
    if let Some(&first) = villages.first() {
        keep_network_of(&mut router, first);
    }
    settlements.retain(|settlement| {
        let way = router.find(router.lattice.nearest(settlement.at), None, 12_000.0);
        let way = way.filter(|way| router.worst_grade(way) < STEEPEST);
        way.map(|way| router.build(&way, RoadClass::Street)).is_some()
    });
    add_crossings(land, &mut router, &towns);
    climb_mountains(land, &mut router);
    ease(land, &mut router);
    for settlement in settlements {
        settlement.at = router.positions[router.lattice.nearest(settlement.at)];
    }
    draw(&router)
}

/// Builds a road between each two of `nodes` that have no third between them, shortest first.
fn join_neighbors(router: &mut Router, nodes: &[usize], class: RoadClass) {
    let places: Vec<Vec2> = nodes.iter().map(|&node| router.positions[node]).collect();
    let mut groups: Vec<usize> = (0..nodes.len()).collect();
    for (first, second) in neighbor_pairs(&places) {
        let (kept, merged) = (groups[first], groups[second]);
        let distance_m = places[first].distance(places[second]);
        let budget = distance_m * if kept == merged { WORTH } else { 5.0 * WORTH };
        let Some(way) = router.find(nodes[first], Some(nodes[second]), budget) else { continue };
        let grade = router.worst_grade(&way);
        let is_shortcut = router.length_m(&way) < 1.8 * distance_m && grade < STEEPEST;
        if is_shortcut || kept != merged && grade < STEEPEST_NEEDED {
            router.build(&way, class);
            groups.iter_mut().filter(|group| **group == merged).for_each(|group| *group = kept);
        }
    }
}

/// Pairs of places, nearest first, between which a third is no short detour.
fn neighbor_pairs(places: &[Vec2]) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    for (first, &here) in places.iter().enumerate() {
        let mut near: Vec<(f32, usize)> = places.iter().map(|at| at.distance(here)).zip(0..).collect();
        let count = near.len().min(14);
        near.select_nth_unstable_by(count - 1, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for &(distance_m, second) in near[..count].iter().filter(|other| other.1 != first) {
            let between = |&(leg_m, third): &(f32, usize)| {
                third != first
                    && third != second
                    && leg_m + places[third].distance(places[second]) < 1.5 * distance_m
                    && leg_m.max(places[third].distance(places[second])) < distance_m
            };
            if !near[..count].iter().any(between) {
                pairs.push((distance_m.to_bits(), first.min(second), first.max(second)));
            }
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs.into_iter().map(|(_, first, second)| (first, second)).collect()
}

/// Leads roads off the map, from the nearest of `nodes`, about every `spacing_m` along its edge.
fn leave_the_map(land: &Land, router: &mut Router, nodes: &[usize], spacing_m: f32, class: RoadClass) {
    for exit in exits(land, router.lattice, spacing_m) {
        let at = router.lattice.position(exit);
        let is_served =
            |&node: &usize| !router.is_open(node) && router.positions[node].distance(at) < spacing_m / 3.0;
        if !router.links.keys().any(is_served)
            && let Some(&goal) = nodes.iter().min_by_key(|&&node| router.positions[node].distance(at) as u32)
            && let Some(way) =
                router.find(exit, Some(goal), WORTH * (router.positions[goal].distance(at) + 500.0))
            && router.worst_grade(&way) < STEEPEST
            && router.length_by_edge_m(&way, 200.0) < 600.0
        {
            router.build(&way, class);
            // Just beyond the edge, wherever the node had strayed to.
            router.positions[exit] = at + (at - land.plan.size_m / 2.0).normalize() * 5.0;
        }
    }
}

/// The easiest node in each stretch of the map's edge: dry, low and level.
fn exits(land: &Land, lattice: Lattice, spacing_m: f32) -> Vec<usize> {
    let side = lattice.side;
    let count = (land.plan.size_m / spacing_m).round().max(1.0) as usize;
    let trouble = |&node: &usize| {
        let at = lattice.position(node);
        (!land.water.is_dry(at, 70.0), (land.relief.heights_m.at(at) + 200.0 * land.relief.slope(at)) as i32)
    };
    let mut exits = Vec::new();
    for (corner, along) in [(0, 1), ((side - 1) * side, 1), (0, side), (side - 1, side)] {
        for part in 0..count {
            let middle = (5 * part + 1) * side / (5 * count)..(5 * part + 4) * side / (5 * count);
            exits.extend(middle.map(|index| corner + index * along).min_by_key(trouble));
        }
    }
    exits
}

/// Removes the roads that cannot be reached from `start`.
fn keep_network_of(router: &mut Router, start: usize) {
    let mut reached = BTreeSet::from([start]);
    let mut waiting = vec![start];
    while let Some(node) = waiting.pop() {
        let links = router.links.get(&node).into_iter().flatten();
        waiting.extend(links.map(|link| link.0).filter(|&next| reached.insert(next)));
    }
    router.retain(|node| reached.contains(&node));
}

/// Tries for a bridge at each town, and leads lanes and tracks over stretches of river with no crossing.
fn add_crossings(land: &Land, router: &mut Router, towns: &[usize]) {
    let spans: Vec<Span> = (router.spans.iter())
        .filter(|&(&left, &(right, _))| left < right)
        .map(|(&left, &(right, crossing))| Span { left, right, crossing })
        .collect();
    let mut built = Capsules::new(land.plan.size_m, CROSSING_SPACING_M);
    for span in spans.iter().filter(|span| router.is_linked(span.left, span.right)) {
        built.add(Capsule::disk(span.crossing.middle(), 0.0));
    }
    for &town in towns {
        let at = router.positions[town];
        let nearest = spans.iter().min_by_key(|span| span.crossing.middle().distance(at) as u32);
        if let Some(span) = nearest.filter(|span| built.clear(span.crossing.middle(), 500.0))
            && span.build(router, RoadClass::Secondary)
        {
            built.add(Capsule::disk(span.crossing.middle(), 0.0));
        }
    }
    let spacing_m = (land.plan.size_m / 6.0).clamp(600.0, CROSSING_SPACING_M);
    // Bridges come first, and then fords and bridges take turns.
    let mut fords_turn = spans.iter().filter(|span| router.is_linked(span.left, span.right)).count() >= 2;
    for span in spans {
        let is_ford = fords_turn && span.crossing.river_width_m <= WIDEST_FORD_M;
        let class = if is_ford { RoadClass::Track } else { RoadClass::Street };
        let gap_m = if is_ford { 0.75 * spacing_m } else { spacing_m };
        if built.clear(span.crossing.middle(), gap_m) && span.build(router, class) {
            built.add(Capsule::disk(span.crossing.middle(), 0.0));
            fords_turn = !is_ford;
        }
    }
}

/// A possible crossing, with the nodes on its two approaches.
struct Span {
    left: usize,
    right: usize,
    crossing: Crossing,
}

impl Span {
    /// Builds it, if each bank has a road that can be reached without another crossing.
    fn build(&self, router: &mut Router, class: RoadClass) -> bool {
        let [Some(left), Some(right)] = [self.left, self.right].map(|bank| router.find(bank, None, 5000.0))
        else {
            return false;
        };
        let is_sound = [&left, &right]
            .iter()
            .all(|way| !router.crosses_river(way) && router.worst_grade(way) < STEEPEST);
        if is_sound {
            for way in [left, vec![self.left, self.right], right] {
                router.build(&way, class);
            }
        }
        is_sound
    }
}

/// Leads tracks up ground that is too steep for them to find their own way.
fn climb_mountains(land: &Land, router: &mut Router) {
    for (at, _) in land.plan.scatter("high pastures", 1100.0) {
        let node = router.lattice.nearest(at);
        let is_mountainside = land.relief.steepness.at(at) > 0.22
            && land.relief.heights_m.at(at) < land.plan.character.tree_line_m + 60.0;
        if is_mountainside
            && router.is_open(node)
            && let Some(way) = router.find(node, None, 20_000.0)
            && way.len() > 14
            && !router.crosses_river(&way)
            && router.worst_grade(&way) < STEEPEST_NEEDED
        {
            router.build(&way, RoadClass::Track);
        }
    }
}

/// Takes the lattice's kinks out of the roads. At a junction the best road runs smoothly through.
fn ease(land: &Land, router: &mut Router) {
    let is_bridgehead =
        |node: usize| router.spans.get(&node).is_some_and(|span| router.is_linked(node, span.0));
    let movable = router.links.iter().filter(|&(&node, links)| links.len() > 1 && !is_bridgehead(node));
    let movable: Vec<(usize, [usize; 2])> =
        movable.map(|(&node, _)| (node, through_road(router, node))).collect();
    for _ in 0..6 {
        for &(node, through) in &movable {
            let [before, after] = through.map(|node| router.positions[node]);
            let eased = router.positions[node].midpoint(before.midpoint(after));
            let dry = |link: &(usize, RoadClass)| {
                land.water.barriers.clear_between(eased, router.positions[link.0], BANK_M)
            };
            let steepest = |at: Vec2| land.relief.grade(before, at).max(land.relief.grade(at, after));
            // Easing a hairpin shortens it, and must not make it too steep.
            let climbable = steepest(eased) < steepest(router.positions[node]).max(0.75 * STEEPEST);
            if climbable && router.links[&node].iter().all(dry) {
                router.positions[node] = eased;
            }
        }
    }
}

/// The two neighbors of `node` that lie on the best and straightest road through it.
fn through_road(router: &Router, node: usize) -> [usize; 2] {
    let links = &router.links[&node];
    let toward = |other: usize| (router.positions[other] - router.positions[node]).normalize_or_zero();
    let pairs =
        links.iter().enumerate().flat_map(|(index, a)| links[index + 1..].iter().map(move |b| (a, b)));
    let best = pairs.min_by_key(|(a, b)| (a.1.max(b.1), (1000.0 * toward(a.0).dot(toward(b.0))) as i32));
    best.map_or([node; 2], |(a, b)| [a.0, b.0])
}

/// The lines of the roads, from junction to junction, with their bridges.
fn draw(router: &Router) -> Vec<Road> {
    let span =
        |from: usize, to: usize| router.spans.get(&from).filter(|span| span.0 == to).map(|span| span.1);
    let is_end = |node: usize| match router.links[&node][..] {
        [(a, first), (b, second)] => first != second || span(node, a).or(span(node, b)).is_some(),
        _ => true,
    };
    let mut roads = Vec::new();
    for (&start, links) in router.links.iter().filter(|&(&node, _)| is_end(node)) {
        for &(second, class) in links {
            let mut nodes = vec![start, second];
            while let [.., before, here] = nodes[..]
                && !is_end(here)
            {
                nodes.extend(router.links[&here].iter().map(|link| link.0).find(|&next| next != before));
            }
            // Each stretch is met from both its ends.
            if (start, second) > (nodes[nodes.len() - 1], nodes[nodes.len() - 2]) {
                continue;
            }
            if let Some(crossing) = span(start, second) {
                roads.extend(cross(&crossing, class));
            } else {
                let points: Vec<Vec2> = nodes.iter().map(|&node| router.positions[node]).collect();
                roads.push(Road::new(class, Structure::Ground, line::resample(&line::round(&points), 24.0)));
            }
        }
    }
    roads
}

/// A bridge and its approaches. A track gets no bridge, which makes it a ford.
fn cross(crossing: &Crossing, class: RoadClass) -> Vec<Road> {
    let Crossing { approaches, abutments, .. } = *crossing;
    let structure = if class == RoadClass::Track { Structure::Ground } else { Structure::Bridge };
    vec![
        Road::new(class, Structure::Ground, vec![approaches[0], abutments[0]]),
        Road::new(class, structure, abutments.to_vec()),
        Road::new(class, Structure::Ground, vec![abutments[1], approaches[1]]),
    ]
}
