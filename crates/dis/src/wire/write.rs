//! From a message to its PDU.

use bytes::BytesMut;
use dis_rs::acknowledge::model::Acknowledge;
use dis_rs::aggregate_state::model::{AggregateMarking, AggregateState, AggregateType};
use dis_rs::detonation::model::{Detonation, DetonationDescriptor};
use dis_rs::electromagnetic_emission::model::{
    Beam, ElectromagneticEmission, EmitterSystem, FundamentalParameterData,
};
use dis_rs::entity_state::model::{DrParameters, EntityAppearance, EntityMarking};
use dis_rs::enumerations::{
    AcknowledgeFlag, AggregateStateAggregateState, ElectromagneticEmissionBeamFunction,
    EntityMarkingCharacterSet, ResponseFlag, StopFreezeFrozenBehavior, StopFreezeReason,
};
use dis_rs::fire::model::{Fire, FireDescriptor};
use dis_rs::model::{
    ArticulatedPart, BeamData, ClockTime, EntityId, EntityType, EventId, Location, MunitionDescriptor,
    Orientation, Pdu, PduBody, PduHeader, Timestamp, VariableParameter, VectorF32,
};
use dis_rs::start_resume::model::StartResume;
use dis_rs::stop_freeze::model::StopFreeze;
use glam::DVec3;

use super::{HOUR_S, timestamp};
use crate::{
    Aggregate, Emission, EntityState, Management, Message, Motion, Request, Shot, Tag, Transmitter, TypeCode,
};

/// The classes and metrics of articulated parts.
pub(super) const TURRET: u32 = 4096;
pub(super) const GUN: u32 = 4416;
pub(super) const AZIMUTH: u32 = 11;
pub(super) const ELEVATION: u32 = 13;
/// An aggregate lists no more members of each sort than fit into one datagram of an Ethernet.
const MOST_MEMBERS: usize = 100;
/// A voice radio on land, and the width of its channel.
const RADIO: TypeCode = TypeCode([7, 1, 0, 1, 0, 0, 0]);
const CHANNEL_HZ: f32 = 25_000.0;
/// Half the height of a beam that sweeps all around, in radians.
const BEAM_HEIGHT: f32 = 0.35;

/// What all the PDUs of one sender begin with.
#[derive(Clone, Copy, Debug)]
pub struct Heading {
    /// 6 or 7.
    pub version: u8,
    /// The exercise.
    pub exercise: u8,
    /// Whether the sender's clock is set to UTC.
    pub is_absolute: bool,
}

impl Heading {
    /// The PDU of a message that holds at this moment. A message that is only read has none.
    pub fn encode(&self, message: &Message, unix_s: f64) -> Option<Vec<u8>> {
        let body = body(message)?;
        let kind = dis_rs::BodyInfo::body_type(&body);
        let header = PduHeader::new(self.version.into(), self.exercise, kind);
        let pdu = Pdu::finalize_from_parts(header, body, Timestamp::new(timestamp(unix_s, self.is_absolute)));
        let mut bytes = BytesMut::with_capacity(pdu.pdu_length().into());
        pdu.serialize(&mut bytes).ok()?;
        Some(bytes.into())
    }
}

fn body(message: &Message) -> Option<PduBody> {
    Some(match message {
        Message::Entity(state) => entity(state),
        Message::Update { .. } => return None,
        Message::Fire { shot, range_m } => PduBody::Fire(Fire {
            firing_entity_id: party(shot.shooter),
            target_entity_id: party(shot.target),
            entity_id: party(None),
            event_id: event(shot.event),
            fire_mission_index: 0,
            location_in_world: location(shot.at),
            descriptor: FireDescriptor::Munition(munition(shot)),
            velocity: vector(shot.velocity),
            range: *range_m,
        }),
        Message::Detonation { shot, result } => PduBody::Detonation(Detonation {
            source_entity_id: party(shot.shooter),
            target_entity_id: party(shot.target),
            exploding_entity_id: party(None),
            event_id: event(shot.event),
            velocity: vector(shot.velocity),
            location_in_world_coordinates: location(shot.at),
            descriptor: DetonationDescriptor::Munition(munition(shot)),
            detonation_result: (*result).into(),
            ..Detonation::default()
        }),
        Message::Collision(collision) => PduBody::Collision(dis_rs::collision::model::Collision {
            issuing_entity_id: id(collision.issuer),
            colliding_entity_id: id(collision.other),
            event_id: event(collision.event),
            velocity: vector(collision.velocity),
            ..Default::default()
        }),
        Message::Management(one) => management(one),
        Message::Aggregate(one) => aggregate(one),
        Message::Emission(one) => emission(one),
        Message::Transmitter(one) => transmitter(one),
    })
}

fn entity(state: &EntityState) -> PduBody {
    let part = |on: u16, class: u32, metric: u32, value: f32| {
        VariableParameter::Articulated(ArticulatedPart {
            // The standard asks for a number that changes whenever the value does.
            change_indicator: value.to_bits().to_be_bytes().into_iter().fold(0, u8::wrapping_add),
            attachment_id: on,
            type_metric: metric.into(),
            type_class: class.into(),
            parameter_value: value,
        })
    };
    let parts = state.turret.map(|[azimuth, elevation]| {
        vec![part(0, TURRET, AZIMUTH, azimuth), part(1, GUN, ELEVATION, elevation)]
    });
    PduBody::EntityState(dis_rs::entity_state::model::EntityState {
        entity_id: id(state.id),
        force_id: state.force.into(),
        entity_type: kind(state.code),
        alternative_entity_type: kind(state.code),
        entity_linear_velocity: vector(state.motion.velocity),
        entity_location: location(state.motion.at),
        entity_orientation: orientation(&state.motion),
        entity_appearance: EntityAppearance::Unspecified(state.appearance.bits(state.code).to_be_bytes()),
        dead_reckoning_parameters: DrParameters {
            algorithm: state.motion.algorithm.into(),
            linear_acceleration: vector(state.motion.acceleration),
            angular_velocity: vector(state.motion.spin),
            ..DrParameters::default()
        },
        entity_marking: EntityMarking::new_ascii(ascii(&state.marking, 11)),
        variable_parameters: parts.unwrap_or_default(),
        ..Default::default()
    })
}

fn management(one: &Management) -> PduBody {
    let (originating_id, receiving_id, request_id) = (id(one.from), id(one.to), one.number);
    let real_world_time = ClockTime::new((one.unix_s / HOUR_S) as i32, timestamp(one.unix_s, true));
    match (one.answer, one.request) {
        (Some(is_able), request) => PduBody::Acknowledge(Acknowledge {
            originating_id,
            receiving_id,
            acknowledge_flag: match request {
                Request::Start => AcknowledgeFlag::StartResume,
                Request::Freeze | Request::End => AcknowledgeFlag::StopFreeze,
            },
            response_flag: if is_able { ResponseFlag::AbleToComply } else { ResponseFlag::UnableToComply },
            request_id,
        }),
        (None, Request::Start) => PduBody::StartResume(StartResume {
            originating_id,
            receiving_id,
            real_world_time,
            simulation_time: real_world_time,
            request_id,
        }),
        (None, request) => PduBody::StopFreeze(StopFreeze {
            originating_id,
            receiving_id,
            real_world_time,
            reason: if request == Request::End {
                StopFreezeReason::Termination
            } else {
                StopFreezeReason::Recess
            },
            frozen_behavior: StopFreezeFrozenBehavior::default(),
            request_id,
        }),
    }
}

fn aggregate(one: &Aggregate) -> PduBody {
    let members = |tags: &[Tag]| tags.iter().copied().take(MOST_MEMBERS).map(id).collect();
    let like = kind(one.code);
    PduBody::AggregateState(AggregateState {
        aggregate_id: id(one.id),
        force_id: one.force.into(),
        aggregate_state: if one.is_aggregated() {
            AggregateStateAggregateState::Aggregated
        } else {
            AggregateStateAggregateState::Disaggregated
        },
        aggregate_type: AggregateType {
            aggregate_kind: u8::from(like.kind).into(),
            domain: like.domain,
            country: like.country,
            category: like.category,
            subcategory: like.subcategory.into(),
            specific: like.specific.into(),
            extra: like.extra,
        },
        aggregate_marking: AggregateMarking {
            marking_character_set: EntityMarkingCharacterSet::ASCII,
            marking_string: ascii(&one.marking, 31),
        },
        dimensions: VectorF32::new(one.size_m[0], one.size_m[1], 0.0),
        orientation: orientation(&one.motion),
        center_of_mass: location(one.motion.at),
        velocity: vector(one.motion.velocity),
        aggregates: members(&one.aggregates),
        entities: members(&one.entities),
        ..AggregateState::default()
    })
}

fn emission(one: &Emission) -> PduBody {
    let beam = Beam {
        number: 1,
        parameter_data: FundamentalParameterData {
            frequency: one.frequency_hz,
            effective_power: one.power_dbm,
            ..FundamentalParameterData::default()
        },
        beam_data: BeamData::new().with_azimuth_sweep(std::f32::consts::PI).with_elevation_sweep(BEAM_HEIGHT),
        beam_function: match one.is_jamming {
            true => ElectromagneticEmissionBeamFunction::Jamming,
            false => ElectromagneticEmissionBeamFunction::Search,
        },
        ..Beam::default()
    };
    let system = EmitterSystem {
        name: 0.into(),
        function: one.function.into(),
        number: 1,
        location: VectorF32::default(),
        beams: one.is_on.then_some(beam).into_iter().collect(),
    };
    PduBody::ElectromagneticEmission(ElectromagneticEmission {
        emitting_entity_id: id(one.id),
        event_id: event(one.event),
        emitter_systems: vec![system],
        ..ElectromagneticEmission::default()
    })
}

fn transmitter(one: &Transmitter) -> PduBody {
    PduBody::Transmitter(dis_rs::transmitter::model::Transmitter {
        radio_reference_id: id(one.id),
        radio_number: 1,
        radio_type: kind(RADIO),
        transmit_state: (u8::from(one.is_on) + u8::from(one.is_on && one.is_sending)).into(),
        antenna_location: location(one.at),
        relative_antenna_location: VectorF32::new(0.0, 0.0, -one.antenna_m),
        frequency: one.frequency_hz,
        transmit_frequency_bandwidth: CHANNEL_HZ,
        power: one.power_dbm,
        ..Default::default()
    })
}

/// Exactly `length` bytes, filled with zeros as the standard asks.
fn ascii(text: &str, length: usize) -> String {
    let letters = text.chars().map(|letter| if matches!(letter, ' '..='~') { letter } else { '?' });
    letters.chain(std::iter::repeat('\0')).take(length).collect()
}

fn munition(shot: &Shot) -> MunitionDescriptor {
    MunitionDescriptor::default()
        .with_entity_type(kind(shot.munition))
        .with_warhead(shot.warhead.code().into())
        .with_quantity(shot.rounds)
}

fn id([site, application, number]: Tag) -> EntityId {
    EntityId::new(site, application, number)
}

fn party(tag: Option<Tag>) -> EntityId {
    id(tag.unwrap_or_default())
}

fn event([site, application, number]: Tag) -> EventId {
    EventId::new(site, application, number)
}

fn kind(TypeCode(fields): TypeCode) -> EntityType {
    let [kind, domain, _, category, subcategory, specific, extra] = fields.map(|field| field as u8);
    let (kind, domain, country) = (kind.into(), domain.into(), fields[2].into());
    EntityType { kind, domain, country, category, subcategory, specific, extra }
}

fn location(at: DVec3) -> Location {
    Location::new(at.x, at.y, at.z)
}

fn vector(one: DVec3) -> VectorF32 {
    VectorF32::new(one.x as f32, one.y as f32, one.z as f32)
}

fn orientation(motion: &Motion) -> Orientation {
    let [psi, theta, phi] = motion.euler_angles().map(|angle| angle as f32);
    Orientation::new(psi, theta, phi)
}
