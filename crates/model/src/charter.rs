//! What one platoon or headquarters is told before the battle.

use std::collections::BTreeMap;
use std::sync::Arc;

use defilade_base::{UnitId, Vec2, hash_text, math, mix};
use defilade_terrain::Polygon;
use serde::{Deserialize, Serialize};

use crate::{
    Asset, Branch, Character, Echelon, Measure, MeasureId, MeasureKind, Models, Phase, Realism, Scenario,
    Service, Services, Signal, Trigger,
};

/// A control measure that binds a unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Limit {
    /// Its name.
    pub name: String,
    /// A boundary, or a no-fire or out-of-bounds area.
    pub kind: MeasureKind,
    /// Its one ring is the area's outline, or the boundary's line.
    pub shape: Polygon,
    /// Of a boundary: whether the unit belongs on its left, looking along it.
    pub keeps_left: bool,
}

impl Limit {
    fn of(measure: &Measure, start: Vec2) -> Self {
        let shape = Polygon::new(measure.points.clone());
        let mut limit = Self { name: measure.name.clone(), kind: measure.kind, shape, keeps_left: false };
        limit.keeps_left = limit.beside(start).0 > 0.0;
        limit
    }

    /// How far `at` is to the left of the boundary, and whether it lies abreast of it and not beyond an end.
    pub fn beside(&self, at: Vec2) -> (f32, bool) {
        let points = &self.shape.rings[0];
        let distance_m = |piece: &usize| math::distance_to_segment(at, points[*piece], points[*piece + 1]);
        let pieces = 0..points.len() - 1;
        let Some(piece) = pieces.min_by(|a, b| distance_m(a).total_cmp(&distance_m(b))) else {
            return (0.0, false);
        };
        let way = |piece: usize| (points[piece + 1] - points[piece]).normalize_or_zero();
        let (along, from, is_abreast) = match math::nearest_share(at, points[piece], points[piece + 1]) {
            // At a corner, the side goes by the mean direction of the two pieces.
            0.0 if piece > 0 => (way(piece - 1) + way(piece), points[piece], true),
            1.0 if piece + 2 < points.len() => (way(piece) + way(piece + 1), points[piece + 1], true),
            share => (way(piece), points[piece], share > 0.0 && share < 1.0),
        };
        (distance_m(&piece).copysign(along.perp_dot(at - from)), is_abreast)
    }
}

/// A platoon or headquarters somewhere below a headquarters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Junior {
    /// The unit.
    pub unit: UnitId,
    /// The unit directly below the headquarters that it is, or is part of.
    pub under: UnitId,
    /// What it is for.
    pub branch: Branch,
    /// Whether it has a plan of its own.
    pub planned: bool,
    /// Where it starts.
    pub start: Vec2,
}

/// What one platoon or headquarters is told before the battle. It holds nothing of any other side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Charter {
    /// Keys its luck. The battle's own seed cannot be told from it.
    pub seed: u64,
    /// Its size; a platoon if none.
    pub echelon: Option<Echelon>,
    /// Which human factors are modeled.
    pub realism: Realism,
    /// What it is like.
    pub character: Character,
    /// Its row of the execution matrix.
    pub phases: Vec<Phase>,
    /// What plans wait to hear of it, or of a part of it.
    pub watches: Vec<Signal>,
    /// Its side's control measures.
    pub measures: Arc<BTreeMap<MeasureId, Measure>>,
    /// Those that bind it.
    pub limits: Vec<Limit>,
    /// The platoons and headquarters below it.
    pub juniors: Vec<Junior>,
    /// Which models are on.
    pub models: Models,
    /// Where it starts, which is an aircraft's base.
    pub home: Vec2,
    /// Whether it is of a supporting arm.
    pub is_support: bool,
    /// What its side's pools can do for it.
    pub services: Services,
    /// The widest gap that its side can bridge.
    pub span_m: f32,
    /// Its side's supply points, workshops and aid stations, if it is of a supporting arm.
    pub depots: Vec<(Services, Vec2)>,
}

impl Charter {
    /// The charter of each of `units`, which are all the units of `scenario` that have a mind.
    pub fn all(scenario: &Scenario, units: &[UnitId]) -> Vec<Self> {
        let conduct = &scenario.conduct;
        let mut measures = vec![BTreeMap::new(); scenario.sides.len()];
        for (index, measure) in conduct.measures.iter().enumerate() {
            measures[measure.side.index()].insert(MeasureId::at(index), measure.clone());
        }
        let measures: Vec<Arc<_>> = measures.into_iter().map(Arc::new).collect();
        let own_measures = |unit: UnitId| measures[scenario.units[unit.index()].side.index()].clone();
        let mut charters: Vec<Self> =
            units.iter().map(|&unit| Self::of(scenario, unit, own_measures(unit))).collect();

        let places: BTreeMap<UnitId, usize> = units.iter().copied().zip(0..).collect();
        let minds_above = |unit| scenario.chain(unit).filter(|above| places.contains_key(above));
        for &unit in units {
            let (planned, start) = (conduct.plan_of(unit).is_some(), scenario.units[unit.index()].at);
            let branch = scenario.units[unit.index()].branch;
            // The supporting arms are led by the side's commander, and are no part of a headquarters' force.
            let is_led = |&(_, above): &(UnitId, UnitId)| {
                !branch.is_support() || scenario.units[above.index()].branch.is_support()
            };
            for (under, above) in minds_above(unit).zip(minds_above(unit).skip(1)).take_while(is_led) {
                charters[places[&above]].juniors.push(Junior { unit, under, branch, planned, start });
            }
        }
        for (trigger, _) in conduct.plans.iter().flat_map(|plan| &plan.phases).flat_map(|phase| &phase.when) {
            if let Trigger::Signal(signal) = trigger
                && let Some(watcher) = minds_above(signal.unit).next()
            {
                charters[places[&watcher]].watches.push(*signal);
            }
        }
        charters
    }

    /// Tells it of its side's supporting arms.
    pub fn learn_of(&mut self, assets: &[Asset]) {
        let (mobile, fixed): (Vec<&Asset>, Vec<&Asset>) = assets.iter().partition(|asset| asset.is_mobile);
        let guns = fixed.iter().filter(|asset| asset.services.has(Service::Fire));
        self.services = mobile.iter().chain(guns).fold(self.services, |all, asset| all.union(asset.services));
        self.span_m = mobile.iter().map(|asset| asset.span_m).fold(0.0, f32::max);
        if self.is_support {
            self.depots = fixed.iter().map(|asset| (asset.services, asset.start)).collect();
        }
    }

    /// The charter of a part that is detached from this unit, `parent`, during the battle.
    #[must_use]
    pub fn detached(&self, unit: UnitId, parent: UnitId) -> Self {
        Self {
            seed: mix(self.seed, unit.0.wrapping_sub(parent.0).into()),
            echelon: Some(Echelon::Squad),
            phases: Vec::new(),
            watches: self.watches.iter().copied().filter(|signal| signal.unit == unit).collect(),
            juniors: Vec::new(),
            ..self.clone()
        }
    }

    fn of(scenario: &Scenario, id: UnitId, measures: Arc<BTreeMap<MeasureId, Measure>>) -> Self {
        let (unit, conduct) = (&scenario.units[id.index()], &scenario.conduct);
        let limit = |measure: &Measure| {
            let binds = [MeasureKind::Boundary, MeasureKind::NoFire, MeasureKind::OutOfBounds];
            let mut above = scenario.chain(id);
            let named = above.find(|above| measure.units.is_empty() || measure.units.contains(above));
            let named = named.filter(|_| binds.contains(&measure.kind) && measure.points.len() > 1)?;
            Some(Limit::of(measure, scenario.units[named.index()].at))
        };
        let in_force = measures.iter().filter(|(id, _)| !conduct.erased.contains(id));
        let name = mix(hash_text(&scenario.sides[unit.side.index()].name), hash_text(&unit.name));
        Self {
            seed: mix(name, scenario.seed),
            echelon: Some(unit.echelon),
            realism: conduct.realism,
            character: conduct.characters.get(id.index()).cloned().unwrap_or_default(),
            phases: conduct.plan_of(id).map(|plan| plan.phases.clone()).unwrap_or_default(),
            watches: Vec::new(),
            limits: in_force.filter_map(|(_, measure)| limit(measure)).collect(),
            measures,
            juniors: Vec::new(),
            models: scenario.environment.models,
            home: unit.at,
            is_support: unit.branch.is_support(),
            ..Self::default()
        }
    }
}
