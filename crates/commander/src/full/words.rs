//! Phrases for a commander's reasons.

use defilade_base::{Vec2, math};

const COMPASS: [&str; 8] =
    ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];

/// As "2.4 km to the northeast".
pub(super) fn whence(from: Vec2, at: Vec2) -> String {
    let point = COMPASS[(math::bearing_of(at - from) / 45.0).round() as usize % COMPASS.len()];
    format!("{:.1} km to the {point}", from.distance(at) / 1000.0)
}

/// As "12 minutes".
pub(super) fn minutes(seconds: f32) -> String {
    match (seconds / 60.0).round() {
        ..2.0 => "a minute".to_owned(),
        count => format!("{count:.0} minutes"),
    }
}
