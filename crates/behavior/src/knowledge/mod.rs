//! Small knowledge bases, each on one subject and open to every engine. Each gives its best answer where what
//! it has been told is stale, mistaken or missing.

mod bounds;
mod enemy;
mod force;
pub(crate) mod gaps;
mod own;
pub(crate) mod places;
pub(crate) mod positions;
pub(crate) mod routes;

pub(crate) use bounds::Bounds;
pub(crate) use enemy::{Enemy, is_enemy, present, presumed_kind};
pub(crate) use force::Force;
pub(crate) use own::{Own, rounds_left};
use serde::{Deserialize, Serialize};

use crate::spirit::Spirit;

/// What a unit believes of the enemy and of itself, as of its last round.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Beliefs {
    pub(crate) enemy: Enemy,
    pub(crate) own: Own,
    pub(crate) force: Force,
    pub(crate) spirit: Spirit,
}
