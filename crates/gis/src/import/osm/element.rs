//! What the readers of PBF and XML hand on.

use defilade_base::LatLon;

use crate::import::BoundingBox;

/// Keys and their values.
pub(super) type Pairs<'a> = &'a [(&'a str, &'a str)];

/// A place in OpenStreetMap's own unit, 10⁻⁷ degrees, so that every format gives the same bits.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) lat: i32,
    pub(super) lon: i32,
}

impl Position {
    pub(super) const PER_DEGREE: f64 = 1e7;

    pub(super) fn degrees(self) -> LatLon {
        LatLon { lat: f64::from(self.lat) / Self::PER_DEGREE, lon: f64::from(self.lon) / Self::PER_DEGREE }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Node,
    Way,
    Relation,
}

/// A way in a relation.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) way: i64,
    pub(super) inner: bool,
}

pub(super) enum Element<'a> {
    /// The area in which the file claims to be complete.
    Bounds(BoundingBox),
    Node {
        id: i64,
        at: Position,
        tags: Pairs<'a>,
    },
    Way {
        id: i64,
        nodes: &'a [i64],
        tags: Pairs<'a>,
    },
    Relation {
        id: i64,
        members: &'a [Member],
        tags: Pairs<'a>,
    },
    /// Something that an editor has removed.
    Deleted(Kind, i64),
}
