//! The parts of a tick, for those who time them.

/// One part of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Phase {
    /// Orders from outside, controls and injects.
    Inputs,
    /// Weather, looking and detecting.
    Sensing,
    /// Links, nets and pictures.
    Radio,
    /// The commanders. Other threads get on with the minds meanwhile.
    Planning,
    /// Crews, platoons and headquarters, with their routes.
    Minds,
    /// Driving, walking and flying.
    Movement,
    /// Digging, engineering and sustainment.
    Work,
    /// Fire and its effects.
    Fire,
    /// Aggregates, with their commanders, and opening and closing them.
    Aggregates,
    /// Objectives and the end of the tick.
    Scoring,
}

impl Phase {
    /// What output calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Inputs => "inputs",
            Self::Sensing => "sensing",
            Self::Radio => "radio",
            Self::Planning => "planning",
            Self::Minds => "minds",
            Self::Movement => "movement",
            Self::Work => "work",
            Self::Fire => "fire",
            Self::Aggregates => "aggregates",
            Self::Scoring => "scoring",
        }
    }
}
