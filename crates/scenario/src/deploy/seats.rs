//! Who rides in which vehicle.

use defilade_base::{EntityId, UnitId};

/// A vehicle's seats for passengers.
pub struct Seats {
    /// The vehicle.
    pub vehicle: EntityId,
    /// The unit that holds it.
    pub unit: UnitId,
    /// How many are free.
    pub free: usize,
}

/// A carrier for each of the `count` soldiers of `unit`. They ride together if any vehicle has room for
/// all, in their own unit's for choice, and walk together if the seats are too few.
pub fn board(vehicles: &mut [Seats], unit: UnitId, count: usize) -> Option<Vec<EntityId>> {
    if vehicles.iter().map(|seats| seats.free).sum::<usize>() < count {
        return None;
    }
    let mut carriers = Vec::with_capacity(count);
    while carriers.len() < count {
        let waiting = count - carriers.len();
        let with_room = vehicles.iter_mut().rev().filter(|seats| seats.free > 0);
        let best = with_room.max_by_key(|seats| (seats.free >= waiting, seats.unit == unit, seats.free))?;
        let boarding = best.free.min(waiting);
        best.free -= boarding;
        carriers.extend(std::iter::repeat_n(best.vehicle, boarding));
    }
    Some(carriers)
}
