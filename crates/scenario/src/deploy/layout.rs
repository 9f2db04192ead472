//! A place and a heading for every unit.

use defilade_base::{Vec2, math, vec2};
use defilade_model::{Catalog, Echelon, Goal, Objective};
use defilade_terrain::{MobilityClass, Surface, Terrain};

use super::crowd::Crowd;
use super::footing::{Footing, class_on_ground};
use super::formation::{Formation, Stance, formations, in_ranks, usual_abreast};
use crate::reading::Mistake;
use crate::resolve::{Forces, Look, Node, written};

/// How far a unit is moved off a building, a bridge or ground that it cannot use.
const NUDGE_M: f32 = 150.0;
/// A position this close to the bank is on it: degrees are written to about a meter.
const BANK_M: f32 = 3.0;
/// How far to look for better ground, to suggest it or for a unit that the file does not place.
const SEARCH_M: f32 = 3000.0;
/// The lattice on which subunits look for their ground.
const STEP_M: f32 = 30.0;

/// Where a unit stands.
#[derive(Clone, Copy, Debug)]
pub struct Post {
    /// Its middle, on ground that holds it.
    pub at: Vec2,
    /// Which way it faces.
    pub heading: Vec2,
    /// The middle of what it holds directly: its headquarters, if it is above a platoon.
    pub own_at: Vec2,
}

/// The post of every unit, by id.
pub fn lay_out(
    forces: &Forces,
    objectives: &[Objective],
    terrain: &Terrain,
    catalog: &Catalog,
) -> Result<Vec<Post>, Mistake> {
    let nodes = &forces.nodes;
    let interval_m = catalog.doctrine.platoon_interval_m;
    let mut layout = Layout {
        nodes,
        terrain,
        catalog,
        formations: formations(nodes, interval_m),
        classes: classes(nodes, catalog),
        platoons: forces.sides.iter().map(|_| Crowd::new(0.7 * interval_m)).collect(),
        posts: vec![None; nodes.len()],
    };
    for node in nodes.iter().filter(|node| node.echelon <= Echelon::Platoon) {
        node.at.inspect(|&at| layout.platoons[node.side.index()].add(at));
    }
    for unit in 0..nodes.len() {
        if layout.posts[unit].is_none() {
            layout.anchor(unit, objectives)?;
        }
    }
    Ok(layout.posts.into_iter().flatten().collect())
}

/// For each unit, the class in it that is choosiest about ground; none if all of it is based off the map.
fn classes(nodes: &[Node], catalog: &Catalog) -> Vec<Option<MobilityClass>> {
    let choosiness =
        |class: &MobilityClass| (*class != MobilityClass::Foot, *class == MobilityClass::Wheeled);
    let mut classes = vec![None; nodes.len()];
    for (unit, node) in nodes.iter().enumerate().rev() {
        let own = node.holdings.iter().map(|one| class_on_ground(&catalog.equipment[&one.equipment]));
        let below =
            node.children.iter().filter(|&&child| nodes[child].at.is_none()).map(|&child| classes[child]);
        let mut parts = own.chain(below).peekable();
        classes[unit] = match parts.peek() {
            Some(_) => parts.flatten().max_by_key(choosiness),
            None => Some(MobilityClass::Foot),
        };
    }
    classes
}

struct Layout<'a> {
    nodes: &'a [Node],
    terrain: &'a Terrain,
    catalog: &'a Catalog,
    formations: Vec<Formation>,
    classes: Vec<Option<MobilityClass>>,
    /// For each side, the middles of its platoons so far.
    platoons: Vec<Crowd>,
    posts: Vec<Option<Post>>,
}

impl<'a> Layout<'a> {
    fn footing(&self, unit: usize) -> Footing<'a> {
        let class = self.classes[unit].unwrap_or(MobilityClass::Foot);
        Footing { ground: self.terrain.ground(), mobility: self.catalog.mobility.of(class) }
    }

    /// Posts a unit that has no place in another's formation, with the other copies of its entry.
    fn anchor(&mut self, unit: usize, objectives: &[Objective]) -> Result<(), Mistake> {
        let node = &self.nodes[unit];
        let at = self.ground_for(unit)?;
        let heading = self.told_heading(unit, at).unwrap_or_else(|| self.usual_heading(node, at, objectives));
        let same_entry = |other: &usize| {
            self.nodes[*other].entry == node.entry && self.nodes[*other].parent == node.parent
        };
        let next = |&copy: &usize| Some(self.after(copy)).filter(|&next| next < self.nodes.len());
        let copies: Vec<usize> = std::iter::successors(Some(unit), next).take_while(same_entry).collect();
        let stance = Stance::new(at, heading);
        if copies.len() == 1 {
            let fitted = stance.fitted(self.formations[unit].size_m.max(Vec2::ONE), self.terrain.grid());
            self.post(unit, at, fitted);
            return Ok(());
        }
        let ranks: Vec<_> =
            copies.chunks(usual_abreast(copies.len()).max(4)).map(<[usize]>::to_vec).collect();
        let formation = in_ranks(&ranks, |copy| self.formations[copy].size_m);
        let stance = stance.fitted(formation.size_m, self.terrain.grid());
        for (copy, offset) in formation.slots {
            self.post_near(copy, at, Stance { at: stance.point(offset), ..stance });
        }
        Ok(())
    }

    /// The first unit that follows `unit` and all below it.
    fn after(&self, unit: usize) -> usize {
        self.nodes[unit].children.last().map_or(unit + 1, |&last| self.after(last))
    }

    /// Usable ground at the unit's `at`, or among its subunits if only they have one.
    fn ground_for(&self, unit: usize) -> Result<Vec2, Mistake> {
        let (node, footing) = (&self.nodes[unit], self.footing(unit));
        let (name, key) = (&node.name, node.key().then("at"));
        let Some(at) = node.at else {
            let middle =
                math::centroid(self.nodes[unit..self.after(unit)].iter().filter_map(|below| below.at));
            let help = "add at = \"LAT,LON\", or give it a `parent` that has a position";
            let ground = middle.map(|middle| footing.nearest(middle, SEARCH_M).unwrap_or(middle));
            return ground.ok_or_else(|| key.mistake(format_args!("`{name}` has no position"), help));
        };
        let Some(class) = self.classes[unit] else { return Ok(at) };
        let afloat = self.terrain.surface_at(at) == Surface::Water
            && (class == MobilityClass::Amphibious || !footing.ground.can_stand(footing.mobility, at))
            && footing.nearest(at, BANK_M).is_none();
        let message = if afloat {
            format!("`{name}` would stand in a lake or river")
        } else if let Some(ground) = footing.nearest(at, NUDGE_M) {
            return Ok(ground);
        } else {
            format!("`{name}` would stand on ground that stops {} movers", class.name())
        };
        let help = footing.nearest(at, SEARCH_M).map_or_else(
            || "choose another position".to_owned(),
            |dry| {
                format!(
                    "the nearest usable ground is {:.0} m away, at {}",
                    dry.distance(at),
                    written(self.terrain, dry)
                )
            },
        );
        Err(key.mistake(message, help))
    }

    /// The heading at `at` by the `facing` of the unit, or of the nearest one above that has any.
    fn told_heading(&self, unit: usize, at: Vec2) -> Option<Vec2> {
        let mut chain = std::iter::successors(Some(unit), |&link| self.nodes[link].parent);
        match chain.find_map(|link| self.nodes[link].look)? {
            Look::Along(heading) => Some(heading),
            Look::Toward(point) => (point - at).try_normalize(),
        }
    }

    /// Toward the nearest objective of its side that it is not on, or else the middle of the map.
    fn usual_heading(&self, node: &Node, at: Vec2, objectives: &[Objective]) -> Vec2 {
        let own = objectives.iter().filter(|one| one.sides.contains(&node.side)).map(|one| one.goal);
        let ahead = own
            .filter(|goal| matches!(goal, Goal::Pass { .. }) || goal.center().distance(at) > goal.radius_m());
        let nearest =
            ahead.map(|goal| goal.center()).min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        (nearest.unwrap_or(self.terrain.grid().size_m() / 2.0) - at).normalize_or(Vec2::Y)
    }

    /// Posts a unit on the best ground for `stance` that is reached from `start`.
    fn post_near(&mut self, unit: usize, start: Vec2, stance: Stance) {
        let at = self.good_ground(unit, start, stance, self.nodes[unit].echelon <= Echelon::Platoon);
        let heading =
            self.nodes[unit].look.and_then(|_| self.told_heading(unit, at)).unwrap_or(stance.heading);
        self.post(unit, at, Stance { at, heading, ..stance });
    }

    /// Posts a unit at `at`, and its formation as `stance` says.
    fn post(&mut self, unit: usize, at: Vec2, stance: Stance) {
        let node = &self.nodes[unit];
        let mut post = Post { at, heading: stance.heading, own_at: at };
        if node.echelon <= Echelon::Platoon {
            for &child in node.children.iter().filter(|&&child| self.nodes[child].at.is_none()) {
                let heading = self.told_heading(child, at).unwrap_or(stance.heading);
                self.post(child, at, Stance { heading, ..stance });
            }
        }
        let slots = self.formations[unit].slots.clone();
        for &(part, offset) in &slots {
            let stance = Stance { at: stance.point(offset), ..stance };
            if part != unit {
                self.post_near(part, at, stance);
            } else if slots.len() > 1 || node.at.is_none() {
                post.own_at = self.good_ground(unit, at, stance, true);
            }
        }
        self.posts[unit] = Some(post);
    }

    /// Ground near `stance` that the unit can drive off readily. If it `fills` that ground itself, it
    /// also keeps clear of other platoons.
    fn good_ground(&mut self, unit: usize, start: Vec2, stance: Stance, fills: bool) -> Vec2 {
        let (footing, doctrine) = (self.footing(unit), &self.catalog.doctrine);
        let platoons = &mut self.platoons[self.nodes[unit].side.index()];
        let apart_m = 0.7 * doctrine.platoon_interval_m * stance.scale;
        let penalty_m = |at: Vec2| {
            let across =
                [-1.5, -0.5, 0.0, 0.5, 1.5].map(|place| vec2(place * doctrine.vehicle_interval_m, 0.0));
            let hardship: f32 = across
                .iter()
                .map(|&slot| footing.hardship(Stance::new(at, stance.heading).point(slot)))
                .sum();
            let crowding_m = if fills { (apart_m - platoons.room_m(at)).max(0.0) } else { 0.0 };
            Some(0.5 * doctrine.platoon_interval_m * hardship + 8.0 * crowding_m)
        };
        let wish = self.terrain.grid().clamp(stance.at, doctrine.vehicle_interval_m);
        let start =
            if footing.holds(start) { start } else { footing.nearest(start, NUDGE_M).unwrap_or(start) };
        let at = footing.settle(start, wish, STEP_M, penalty_m).unwrap_or(start);
        if fills {
            platoons.add(at);
        }
        at
    }
}
