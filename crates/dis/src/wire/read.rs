//! From a PDU to its message.

use dis_rs::detonation::model::{Detonation, DetonationDescriptor};
use dis_rs::enumerations::{AcknowledgeFlag, ResponseFlag, StopFreezeReason};
use dis_rs::fire::model::{Fire, FireDescriptor};
use dis_rs::model::{
    ClockTime, EntityId, EntityType, EventId, Location, MunitionDescriptor, Orientation, PduBody,
    VariableParameter, VectorF32,
};
use glam::{DQuat, DVec3};

use super::write::{AZIMUTH, ELEVATION, GUN, TURRET};
use super::{HOUR_S, Pdu, past_the_hour_s};
use crate::{
    Appearance, Collision, EntityState, Management, Message, Motion, Request, Shot, Tag, TypeCode, Warhead,
};

/// Entity State, Fire, Detonation, Collision, Start, Stop, Acknowledge and Entity State Update: the number of each, its
/// length without variable parameters, and where it counts those.
const KINDS: [(u8, usize, Option<usize>); 8] = [
    (1, 144, Some(19)),
    (2, 96, None),
    (3, 104, Some(101)),
    (4, 60, None),
    (13, 44, None),
    (14, 40, None),
    (15, 32, None),
    (67, 72, Some(19)),
];
const PARAMETER_BYTES: usize = 16;
/// Where the appearance lies in an Entity State and in an Entity State Update, and the marking in the first.
const APPEARANCE_AT: usize = 84;
const UPDATED_APPEARANCE_AT: usize = 68;
const MARKING: std::ops::Range<usize> = 129..140;

impl Pdu<'_> {
    /// What it says, or none if a battle has no use for its type; or why it makes no sense.
    pub fn message(&self) -> Result<Option<Message>, String> {
        let Some(&(_, fixed, count_at)) = KINDS.iter().find(|known| known.0 == self.kind()) else {
            return Ok(None);
        };
        if self.version() < 5 {
            return Err(format!("it is of version {}, and only 5 to 7 are read", self.version()));
        }
        // `dis-rs` would read what follows the last field as more PDUs, of any type.
        let parameters = count_at.and_then(|at| self.0.get(at)).map_or(0, |&count| usize::from(count));
        let mut bytes = self.0[..self.0.len().min(fixed + parameters * PARAMETER_BYTES)].to_vec();
        let length = bytes.len() as u16;
        bytes[8..10].copy_from_slice(&length.to_be_bytes());
        // These types are laid out alike in versions 5 and 6.
        bytes[0] = bytes[0].max(6);
        let pdu = dis_rs::parse(&bytes).ok().and_then(|all| all.into_iter().next());
        let message = self.translate(pdu.ok_or("it is too short for its type")?.body);
        let is_finite = match &message {
            Some(Message::Entity(EntityState { motion, .. }) | Message::Update { motion, .. }) => {
                motion.is_finite()
            }
            Some(Message::Fire { shot, .. } | Message::Detonation { shot, .. }) => {
                (shot.at + shot.velocity).is_finite()
            }
            Some(Message::Collision(collision)) => collision.velocity.is_finite(),
            _ => true,
        };
        if is_finite { Ok(message) } else { Err("its place or motion is not made of numbers".to_owned()) }
    }

    fn translate(&self, body: PduBody) -> Option<Message> {
        Some(match body {
            PduBody::EntityState(state) => Message::Entity(self.entity(&state)?),
            PduBody::EntityStateUpdate(update) => Message::Update {
                id: tag(update.entity_id),
                motion: Motion {
                    at: point(update.entity_location),
                    attitude: attitude(update.entity_orientation),
                    velocity: vector(update.entity_linear_velocity),
                    ..Motion::default()
                },
                appearance: self.word(UPDATED_APPEARANCE_AT)?,
            },
            PduBody::Fire(fire) => Message::Fire { shot: leaving(&fire), range_m: fire.range.max(0.0) },
            PduBody::Detonation(round) => {
                Message::Detonation { shot: landing(&round), result: round.detonation_result.into() }
            }
            PduBody::Collision(collision) => Message::Collision(Collision {
                issuer: tag(collision.issuing_entity_id),
                other: tag(collision.colliding_entity_id),
                event: event(collision.event_id),
                velocity: vector(collision.velocity),
            }),
            other => Message::Management(management(other)?),
        })
    }

    fn word(&self, at: usize) -> Option<u32> {
        Some(u32::from_be_bytes(*self.0.get(at..)?.first_chunk()?))
    }

    fn entity(&self, state: &dis_rs::entity_state::model::EntityState) -> Option<EntityState> {
        let (code, reckoning) = (code(state.entity_type), &state.dead_reckoning_parameters);
        let angle = |class: u32, metric: u32| {
            state.variable_parameters.iter().find_map(|one| match one {
                VariableParameter::Articulated(part) => {
                    let is_it = (u32::from(part.type_class), u32::from(part.type_metric)) == (class, metric);
                    is_it.then_some(part.parameter_value)
                }
                _ => None,
            })
        };
        let letters = self.0.get(MARKING)?.iter().take_while(|&&byte| byte != 0);
        let marking: String =
            letters.map(|&byte| char::from(byte)).filter(|letter| !letter.is_control()).collect();
        let algorithm = u8::from(reckoning.algorithm);
        // Some senders leave what their algorithm does not use unset.
        let rate = |rate: VectorF32| Some(vector(rate)).filter(|one| one.is_finite()).unwrap_or_default();
        Some(EntityState {
            id: tag(state.entity_id),
            force: state.force_id.into(),
            code,
            marking: marking.trim().to_owned(),
            motion: Motion {
                at: point(state.entity_location),
                attitude: attitude(state.entity_orientation),
                velocity: vector(state.entity_linear_velocity),
                acceleration: rate(reckoning.linear_acceleration),
                spin: rate(reckoning.angular_velocity),
                algorithm,
            },
            appearance: Appearance::of(self.word(APPEARANCE_AT)?, code),
            turret: angle(TURRET, AZIMUTH).map(|azimuth| [azimuth, angle(GUN, ELEVATION).unwrap_or(0.0)]),
        })
    }
}

fn leaving(fire: &Fire) -> Shot {
    let round = match &fire.descriptor {
        FireDescriptor::Munition(munition) => round(munition),
        FireDescriptor::Expendable(other) => single(other.entity_type, Warhead::Inert),
    };
    Shot {
        shooter: party(fire.firing_entity_id),
        target: party(fire.target_entity_id),
        event: event(fire.event_id),
        at: point(fire.location_in_world),
        velocity: vector(fire.velocity),
        ..round
    }
}

fn landing(detonation: &Detonation) -> Shot {
    let round = match &detonation.descriptor {
        DetonationDescriptor::Munition(munition) => round(munition),
        DetonationDescriptor::Explosion(other) => single(other.entity_type, Warhead::Explosive),
        DetonationDescriptor::Expendable(other) => single(other.entity_type, Warhead::Inert),
    };
    Shot {
        shooter: party(detonation.source_entity_id),
        target: party(detonation.target_entity_id),
        event: event(detonation.event_id),
        at: point(detonation.location_in_world_coordinates),
        velocity: vector(detonation.velocity),
        ..round
    }
}

fn round(munition: &MunitionDescriptor) -> Shot {
    Shot { rounds: munition.quantity, ..single(munition.entity_type, Warhead::of(munition.warhead.into())) }
}

fn single(kind: EntityType, warhead: Warhead) -> Shot {
    Shot { munition: code(kind), warhead, rounds: 1, ..Shot::default() }
}

fn management(body: PduBody) -> Option<Management> {
    let seconds = |time: ClockTime| f64::from(time.hour) * HOUR_S + past_the_hour_s(time.time_past_hour);
    let plain = |from: EntityId, to: EntityId, number: u32, request: Request| Management {
        from: tag(from),
        to: tag(to),
        number,
        request,
        unix_s: 0.0,
        answer: None,
    };
    Some(match body {
        PduBody::StartResume(one) => Management {
            unix_s: seconds(one.real_world_time),
            ..plain(one.originating_id, one.receiving_id, one.request_id, Request::Start)
        },
        PduBody::StopFreeze(one) => {
            let request =
                if one.reason == StopFreezeReason::Termination { Request::End } else { Request::Freeze };
            Management {
                unix_s: seconds(one.real_world_time),
                ..plain(one.originating_id, one.receiving_id, one.request_id, request)
            }
        }
        PduBody::Acknowledge(one) => {
            let request = match one.acknowledge_flag {
                AcknowledgeFlag::StartResume => Request::Start,
                AcknowledgeFlag::StopFreeze => Request::Freeze,
                _ => return None,
            };
            Management {
                answer: Some(one.response_flag == ResponseFlag::AbleToComply),
                ..plain(one.originating_id, one.receiving_id, one.request_id, request)
            }
        }
        _ => return None,
    })
}

fn tag(id: EntityId) -> Tag {
    [id.simulation_address.site_id, id.simulation_address.application_id, id.entity_id]
}

/// Number 0 is nobody.
fn party(id: EntityId) -> Option<Tag> {
    (id.entity_id != 0).then(|| tag(id))
}

fn event(id: EventId) -> Tag {
    [id.simulation_address.site_id, id.simulation_address.application_id, id.event_id]
}

fn code(kind: EntityType) -> TypeCode {
    let [first, domain] = [u8::from(kind.kind), u8::from(kind.domain)].map(u16::from);
    let [category, subcategory, specific, extra] =
        [kind.category, kind.subcategory, kind.specific, kind.extra].map(u16::from);
    TypeCode([first, domain, kind.country.into(), category, subcategory, specific, extra])
}

fn point(at: Location) -> DVec3 {
    DVec3::new(at.x_coordinate, at.y_coordinate, at.z_coordinate)
}

fn vector(one: VectorF32) -> DVec3 {
    [one.first_vector_component, one.second_vector_component, one.third_vector_component]
        .map(f64::from)
        .into()
}

fn attitude(angles: Orientation) -> DQuat {
    Motion::attitude_of([angles.psi, angles.theta, angles.phi].map(f64::from))
}
