//! Cutting and joining outlines.

use defilade_base::Vec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;

use crate::Polygon;

type Rings = Vec<Vec<[f64; 2]>>;

fn rings(polygon: &Polygon) -> Rings {
    let ring = |ring: &Vec<Vec2>| ring.iter().map(|at| at.as_dvec2().to_array()).collect();
    let is_sound = |ring: &&Vec<Vec2>| ring.len() > 2 && ring.iter().all(|at| at.is_finite());
    polygon.rings.iter().filter(is_sound).map(ring).collect()
}

fn polygons(shapes: Vec<Rings>) -> Vec<Polygon> {
    let ring = |ring: Vec<[f64; 2]>| ring.into_iter().map(|[x, y]| Vec2::new(x as f32, y as f32)).collect();
    shapes.into_iter().map(|shape| Polygon { rings: shape.into_iter().map(ring).collect() }).collect()
}

/// In all that these give, no ring crosses another or itself, and the inside is on the left of every edge.
impl Polygon {
    /// Its separate parts.
    pub fn parts(&self) -> Vec<Self> {
        polygons(rings(self).simplify_shape(FillRule::EvenOdd))
    }

    /// What lies in both.
    pub(crate) fn within(&self, other: &Self) -> Vec<Self> {
        polygons(rings(self).overlay(&rings(other), OverlayRule::Intersect, FillRule::EvenOdd))
    }

    /// What lies in this one alone.
    pub fn without(&self, other: &Self) -> Vec<Self> {
        polygons(rings(self).overlay(&rings(other), OverlayRule::Difference, FillRule::EvenOdd))
    }

    /// What lies in any of `all`, whose outer rings run counterclockwise and whose holes clockwise.
    pub fn joined<'a>(all: impl IntoIterator<Item = &'a Self>) -> Vec<Self> {
        polygons(all.into_iter().flat_map(rings).collect::<Rings>().simplify_shape(FillRule::NonZero))
    }
}
