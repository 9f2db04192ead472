//! What a drill comes to for a unit that is one object.

use defilade_base::Vec2;
use defilade_model::catalog::Payload;
use defilade_model::drill::{Action, Chore, Drill, Drills, Gait, Place, Urban};
use defilade_model::{Mission, WeaponsControl};

/// One that is to fire at a place, and is not told from where, goes this near to it.
const FIRING_M: f32 = 1200.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gist {
    /// Where it goes.
    place: Option<Place>,
    pub is_deployed: bool,
    pub digs: bool,
    pub holds_fire: bool,
    pub shells: bool,
    /// Whether it has a step that only entities can take.
    pub needs_entities: bool,
}

impl Gist {
    pub fn of(drills: &Drills, drill: &Drill) -> Self {
        let mut gist = Self::default();
        gist.read(drills, drill);
        gist
    }

    fn read(&mut self, drills: &Drills, drill: &Drill) {
        for step in &drill.steps {
            match step.action {
                Action::Do(id) => drills.get(id).into_iter().for_each(|called| self.read(drills, called)),
                Action::Go(
                    gait,
                    place @ (Place::Goal | Place::Onward(_) | Place::FiringPoint | Place::Target),
                ) => {
                    self.place = Some(place);
                    self.is_deployed |=
                        matches!(gait, Gait::Advance | Gait::Charge | Gait::Bounding | Gait::Traveling);
                }
                Action::Urban(Urban::Leave)
                | Action::Chore(Chore::StandBy | Chore::Adjust | Chore::Exhaust(_)) => {}
                Action::Scout | Action::Urban(_) => {
                    (self.place, self.is_deployed) = (Some(Place::Goal), true)
                }
                Action::Dig => self.digs = true,
                Action::Weapons(control) => self.holds_fire = control == WeaponsControl::Hold,
                Action::Chore(Chore::Volleys(_, Payload::Explosive)) => self.shells = true,
                Action::Chore(_) | Action::Follow(_) | Action::Surrender => self.needs_entities = true,
                _ => {}
            }
        }
    }

    /// Where `mission` sends a unit that is `at` a place, if anywhere.
    pub fn goal(&self, mission: &Mission, at: Vec2) -> Option<Vec2> {
        match self.place? {
            Place::Target => mission.toward.or(mission.to),
            Place::FiringPoint => {
                mission.to.or(mission.toward.map(|target| target.move_towards(at, FIRING_M)))
            }
            _ => mission.to,
        }
    }
}
