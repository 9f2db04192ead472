//! Counting what a group has left, and what else those who watch a battle may ask.

use defilade_base::{EntityId, SideId, TrackId, Vec2};
use defilade_model::{Business, Hazard, Setting, Standing};

use crate::kit::capacities;
use crate::{EntityView, GroupId, World};

/// A sum of what is left, and of what there is room for.
#[derive(Default)]
struct Gauge {
    left: f32,
    full: f32,
}

impl Gauge {
    fn add(&mut self, share: f32, weight: f32) {
        self.left += share * weight;
        self.full += weight;
    }

    fn percent(&self) -> Option<u8> {
        (self.full > 0.0).then(|| (100.0 * self.left / self.full).round() as u8)
    }
}

impl World {
    /// A group's numbers and stocks, now. Each entity's ammunition counts by the entity's value.
    pub fn standing(&self, setting: &Setting, group: GroupId, business: Business) -> Standing {
        self.standing_of(setting, &[group], Standing::new(self.groups[group.index()].info.unit, business))
    }

    /// Fills in the numbers and stocks of some groups together.
    pub(crate) fn standing_of(
        &self,
        setting: &Setting,
        groups: &[GroupId],
        mut standing: Standing,
    ) -> Standing {
        let unmounted = || groups.iter().flat_map(|group| self.groups[group.index()].members());
        let (mut fuel, mut ammunition) = (Gauge::default(), Gauge::default());
        let passengers = unmounted().flat_map(|id| &self.entities.riders[id.index()].passengers);
        let is_own = |id: &&EntityId| groups.contains(&self.entities.identity[id.index()].group);
        for &id in unmounted().chain(passengers.filter(is_own)) {
            let equipment = self.equipment(setting, id);
            let count = if equipment.is_soldier() { &mut standing.soldiers } else { &mut standing.vehicles };
            *count = count.saturating_add(1);
            let tank_ml = capacities(equipment)[0] as f32;
            if tank_ml > 0.0 {
                fuel.add(1.0 - self.entities.kit[id.index()].thirst_ml as f32 / tank_ml, tank_ml);
            }
            if let Some(main) = equipment.weapons.first().filter(|main| main.rounds > 0) {
                let rounds = self.entities.arms[id.index()].rounds[0];
                ammunition.add(f32::from(rounds) / f32::from(main.rounds), equipment.value);
            }
        }
        (standing.fuel, standing.ammunition) = (fuel.percent(), ammunition.percent());
        standing
    }

    /// One entity.
    pub fn entity(&self, id: EntityId) -> EntityView {
        self.entities.view(id)
    }

    /// How many entities have joined the battle.
    pub fn entity_count(&self) -> usize {
        self.entities.identity.len()
    }

    /// Whether an entity is of a vehicle's crew.
    pub fn is_crew(&self, id: EntityId) -> bool {
        self.entities.identity[id.index()].crew
    }

    /// The group that an entity is in. It is not always that of its unit: a vehicle goes with a detached squad.
    pub fn group_with(&self, id: EntityId) -> GroupId {
        self.entities.identity[id.index()].group
    }

    /// Whether an entity is off the map: at its airfield, or taken away.
    pub fn is_away(&self, id: EntityId) -> bool {
        self.entities.motion[self.entities.carrier[id.index()].unwrap_or(id).index()].is_away()
    }

    /// The middle of a group, or where it last was.
    pub fn center_of(&self, group: GroupId) -> Vec2 {
        self.groups[group.index()].center
    }

    /// The number under which a side knows an entity, if it has seen it.
    pub fn track_of(&self, side: SideId, id: EntityId) -> Option<TrackId> {
        self.track_books[side.index()].track_of(id)
    }

    /// All ground that is or will be contaminated.
    pub fn hazards(&self) -> &[Hazard] {
        &self.hazards
    }
}
