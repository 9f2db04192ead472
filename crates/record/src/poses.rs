//! Poses, packed as changes.
//!
//! Each tick is a count and then that many changes. A change is the step in entity id from the change
//! before, the steps east and north since that entity's last pose in this segment (or from zero), and a
//! heading. Counts and steps are zigzag LEB128; places are in eighths of a meter; a heading is one byte,
//! in 256ths of a turn counterclockwise from east.

use std::f32::consts::TAU;

use defilade_base::{EntityId, Vec2, math};

const STEPS_PER_M: f32 = 8.0;

/// Where an entity is and which way it faces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The entity.
    pub entity: EntityId,
    /// Where it is.
    pub at: Vec2,
    /// Which way it faces.
    pub heading: Vec2,
}

/// The last place of each entity in a segment, which the next is a step from.
#[derive(Clone, Debug, Default)]
pub(crate) struct PoseCodec {
    last: Vec<[i32; 2]>,
}

impl PoseCodec {
    pub(crate) fn write_tick(&mut self, poses: &[Pose], bytes: &mut Vec<u8>) {
        put(bytes, poses.len() as i32);
        let mut last_id = 0;
        for pose in poses {
            put(bytes, pose.entity.0 as i32 - last_id);
            last_id = pose.entity.0 as i32;
            let place = (pose.at * STEPS_PER_M + 0.5).to_array().map(|steps| steps as i32);
            let last = std::mem::replace(self.last_of(pose.entity), place);
            put(bytes, place[0] - last[0]);
            put(bytes, place[1] - last[1]);
            let turns = math::atan2(pose.heading.y, pose.heading.x) / TAU;
            bytes.push((turns * 256.0 + 256.5) as u32 as u8);
        }
    }

    /// Reads one tick from the front of `bytes`, giving each entity below `entities` its place and its
    /// heading's byte. Gives `None` if the bytes make no sense.
    pub(crate) fn read_tick(
        &mut self,
        bytes: &mut &[u8],
        entities: usize,
        mut visit: impl FnMut(EntityId, Vec2, u8),
    ) -> Option<()> {
        let mut id = 0_i32;
        for _ in 0..take(bytes)? {
            id = id.wrapping_add(take(bytes)?);
            let entity = EntityId::at(usize::try_from(id).ok().filter(|&index| index < entities)?);
            let last = self.last_of(entity);
            *last = [last[0].wrapping_add(take(bytes)?), last[1].wrapping_add(take(bytes)?)];
            visit(entity, Vec2::new(last[0] as f32, last[1] as f32) / STEPS_PER_M, *bytes.split_off_first()?);
        }
        Some(())
    }

    fn last_of(&mut self, entity: EntityId) -> &mut [i32; 2] {
        if entity.index() >= self.last.len() {
            self.last.resize(entity.index() + 1, [0; 2]);
        }
        &mut self.last[entity.index()]
    }
}

/// The unit vector of a heading's byte.
pub(crate) fn heading_of(byte: u8) -> Vec2 {
    static HEADINGS: std::sync::LazyLock<[Vec2; 256]> =
        std::sync::LazyLock::new(|| std::array::from_fn(|byte| Vec2::from_angle(byte as f32 / 256.0 * TAU)));
    HEADINGS[usize::from(byte)]
}

fn put(bytes: &mut Vec<u8>, value: i32) {
    let mut rest = ((value << 1) ^ (value >> 31)) as u32;
    while rest >= 0x80 {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

fn take(bytes: &mut &[u8]) -> Option<i32> {
    let mut zigzag = 0_u32;
    for shift in [0, 7, 14, 21, 28] {
        let byte = *bytes.split_off_first()?;
        zigzag |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some((zigzag >> 1) as i32 ^ -((zigzag & 1) as i32));
        }
    }
    None
}
