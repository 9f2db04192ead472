//! Taking up what minds ask of their bodies.

use defilade_base::EntityId;
use defilade_model::{Intent, Setting};

use crate::flight::Course;
use crate::{GroupId, World};

impl World {
    /// Takes up what a group's mind asks of its bodies. What a body cannot do is ignored, as is anything
    /// asked of another group's.
    pub fn execute(&mut self, setting: &Setting, group: GroupId, intents: &[(EntityId, Intent)]) {
        for &(id, intent) in intents {
            if !self.is_afield_in(group, id) {
                continue;
            }
            match intent {
                Intent::Fly { .. } | Intent::Go { .. } | Intent::Halt { .. } | Intent::Reverse { .. }
                    if self.equipment(setting, id).flies() =>
                {
                    self.pilot(setting, id, intent)
                }
                Intent::Halt { .. } if self.entities.motion[id.index()].stepping().is_some() => {}
                Intent::Go { .. } | Intent::Reverse { .. } | Intent::Mount { .. }
                    if self.berth(id).is_some() => {}
                Intent::Step(to) => self.begin_step(setting, id, to),
                Intent::Throw { to, weapon } => self.throw(setting, id, to, weapon),
                Intent::Go { to, speed_mps } => self.entities.motion[id.index()].go(to, speed_mps),
                Intent::Halt { facing } => self.entities.motion[id.index()].halt(facing),
                Intent::Fire { track, weapon } => self.take_aim(setting, id, track, weapon),
                Intent::CeaseFire => {
                    (self.entities.arms[id.index()].aim, self.entities.condition[id.index()].rake) =
                        (None, None);
                }
                Intent::Rake { at, weapon } => {
                    self.entities.arms[id.index()].aim = None;
                    self.take_up_raking(setting, id, at, weapon);
                }
                Intent::Reverse { to } => self.entities.motion[id.index()].back(to),
                Intent::Work(work) => self.entities.condition[id.index()].works.working = work,
                Intent::Smoke { toward } => self.make_smoke(setting, id, toward),
                Intent::Surrender if self.entities.is_grounded(id) => self.surrender(setting, id),
                Intent::Perform(performance) => self.perform(id, performance),
                Intent::Unload => self.unload(setting, id),
                Intent::Embark(unit) => self.embark(setting, group, unit),
                Intent::Shell { at, weapon, mission, observer } => {
                    self.shell(setting, id, weapon, at, (mission, observer))
                }
                Intent::Exhaust => self.make_exhaust_smoke(setting, id),
                Intent::Emit(is_on) => self.switch_emitters(id, is_on),
                Intent::Mask(is_on) => self.mask(id, is_on),
                Intent::Undertake(job) => self.undertake(group, job),
                Intent::Mount { carrier } if self.is_afield_in(group, carrier) => {
                    self.mount(setting, id, carrier)
                }
                _ => {}
            }
        }
    }

    /// An aircraft that is told to halt stays where it is, in the air or on the ground. It does not drive.
    fn pilot(&mut self, setting: &Setting, id: EntityId, intent: Intent) {
        let (motion, grid) = (&mut self.entities.motion[id.index()], setting.terrain.grid());
        match (intent, motion.course()) {
            (Intent::Fly { to, speed_mps, height_m }, _) if to.is_finite() => motion.steer(Course {
                to: grid.clamp(to, 0.0),
                speed_mps: speed_mps.max(0.0),
                height_m: height_m.max(0.0),
            }),
            (Intent::Halt { .. }, Some(course)) if motion.is_airborne() && course.height_m > 0.0 => {
                motion.steer(Course { to: motion.at, speed_mps: 0.0, ..course })
            }
            _ => {}
        }
    }
}
