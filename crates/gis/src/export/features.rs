//! Points, lines and areas with their attributes.

use defilade_base::Vec2;
use defilade_terrain::Polygon;
use serde_json::{Map, Value};

/// A feature's geometry, in the map's meters.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A place.
    Point(Vec2),
    /// A line of two or more points.
    Line(Vec<Vec2>),
    /// An area, with its outline counterclockwise and its holes clockwise.
    Area(Polygon),
}

/// One row of a vector layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    pub(super) shape: Option<Shape>,
    pub(super) attributes: Map<String, Value>,
}

impl Feature {
    /// A feature without attributes. One without a shape stands for an answer of "none".
    pub fn new(shape: impl Into<Option<Shape>>) -> Self {
        Self { shape: shape.into(), attributes: Map::new() }
    }

    /// Adds an attribute. A shapefile keeps the first 10 letters of its name, and leaves out lists.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.attributes.insert(name.to_owned(), value.into());
        self
    }

    /// Adds a number, rounded to `decimals`.
    #[must_use]
    pub fn with_number(self, name: &str, value: impl Into<Option<f32>>, decimals: u32) -> Self {
        self.with(name, value.into().map(|value| rounded(value, decimals)))
    }

    /// Adds a list of numbers, rounded to `decimals`.
    #[must_use]
    pub fn with_numbers(self, name: &str, values: &[f32], decimals: u32) -> Self {
        self.with(name, values.iter().map(|&value| rounded(value, decimals)).collect::<Value>())
    }
}

fn rounded(value: f32, decimals: u32) -> f64 {
    let scale = f64::from(10_u32.pow(decimals));
    // Adding zero takes the sign off a negative zero.
    (f64::from(value) * scale).round() / scale + 0.0
}
