//! Places that are taken.

use std::collections::HashMap;

use defilade_base::Vec2;

/// Points, in squares as wide as the farthest that anyone asks about.
pub struct Crowd {
    reach_m: f32,
    squares: HashMap<[i32; 2], Vec<Vec2>>,
}

impl Crowd {
    /// No points yet.
    pub fn new(reach_m: f32) -> Self {
        Self { reach_m, squares: HashMap::new() }
    }

    /// Adds a point.
    pub fn add(&mut self, at: Vec2) {
        self.squares.entry(self.square(at)).or_default().push(at);
    }

    /// The distance from `at` to the nearest point, or the reach if that is less.
    pub fn room_m(&self, at: Vec2) -> f32 {
        let [x, y] = self.square(at);
        let around = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| [x + dx, y + dy]));
        let near = around.filter_map(|square| self.squares.get(&square)).flatten();
        near.map(|other| other.distance(at)).fold(self.reach_m, f32::min)
    }

    fn square(&self, at: Vec2) -> [i32; 2] {
        (at / self.reach_m).floor().to_array().map(|along| along as i32)
    }
}
