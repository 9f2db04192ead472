//! Typed ids. None is ever reused within a battle.

use serde::{Deserialize, Serialize};

/// Declares a typed index.
#[macro_export]
macro_rules! id_type {
    ($(#[$doc:meta])* $name:ident($inner:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub $inner);

        impl $name {
            /// The id of the item at `index` of its list.
            #[inline]
            pub const fn at(index: usize) -> Self {
                Self(index as $inner)
            }

            /// The place of the item in its list.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

id_type! {
    /// One vehicle or soldier.
    EntityId(u32)
}

id_type! {
    /// One node of an order of battle, from squad to division.
    UnitId(u32)
}

id_type! {
    /// One party to a battle.
    SideId(u16)
}

id_type! {
    /// One contact, counted per side in the order of first sighting. It says nothing of which entity it is.
    TrackId(u32)
}
