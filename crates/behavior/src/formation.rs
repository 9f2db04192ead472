//! The places in each formation, for vehicles, soldiers and whole units alike.

use defilade_model::Formation;

/// How far back a wedge's or a vee's arm falls for each step out.
const SWEEP: f32 = 0.6;

/// One place, in intervals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slot {
    /// To the left of the formation's middle.
    pub(crate) left: f32,
    /// Behind its front.
    pub(crate) back: f32,
}

/// The places of `count` in a formation, from right to left, and where two are in file, from front to back.
pub(crate) fn slots(formation: Formation, count: usize) -> Vec<Slot> {
    let middle = count.saturating_sub(1) as f32 / 2.0;
    let slot = |number: usize| {
        let left = number as f32 - middle;
        match formation {
            Formation::Column => Slot { left: 0.0, back: number as f32 },
            Formation::Wedge => Slot { left, back: SWEEP * left.abs() },
            Formation::Vee => Slot { left, back: -SWEEP * left.abs() },
            Formation::EchelonLeft => Slot { left, back: left },
            Formation::EchelonRight => Slot { left, back: -left },
            Formation::Box if count > 1 => {
                let (file, rank) = (number / count.div_ceil(2), number % count.div_ceil(2));
                Slot { left: file as f32 - 0.5, back: rank as f32 }
            }
            Formation::Diamond => diamond(number, count),
            _ => Slot { left, back: 0.0 },
        }
    };
    let mut slots: Vec<Slot> = (0..count).map(slot).collect();
    let front = slots.iter().map(|slot| slot.back).fold(f32::INFINITY, f32::min);
    slots.iter_mut().for_each(|slot| slot.back -= front);
    slots.sort_by(|a, b| a.left.total_cmp(&b.left).then(a.back.total_cmp(&b.back)));
    slots
}

/// Evenly around a diamond, from its point.
fn diamond(number: usize, count: usize) -> Slot {
    let (around, reach) = (4.0 * number as f32 / count as f32, (count as f32 / 4.0).max(1.0));
    let left = if around <= 2.0 { 1.0 - (around - 1.0).abs() } else { (around - 3.0).abs() - 1.0 };
    Slot { left: reach * left, back: reach * (2.0 - (around - 2.0).abs()) }
}
